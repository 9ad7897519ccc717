// The parts of glTF 2.0 that the loader reads, in the notation of shape.ts. They give both the checks and the types.
import type { Shaped } from './shape.js';

export const SUPPORTED_EXTENSIONS = [
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_animation_pointer',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_anisotropy',
  'KHR_materials_clearcoat',
  'KHR_materials_dispersion',
  'KHR_materials_emissive_strength',
  'KHR_materials_ior',
  'KHR_materials_iridescence',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_sheen',
  'KHR_materials_specular',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_materials_variants',
  'KHR_materials_volume',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
  'KHR_xmp_json_ld',
];

/** Checked first, since another version or an unknown extension may change all the rest. */
export const HEADER = {
  'asset!': { 'version!': 'string', minVersion: 'string' },
  extensionsUsed: ['string'],
  extensionsRequired: ['string'],
} as const;

const ATTRIBUTES = { '*': '#accessors' } as const;

/** What becomes `userData`. */
const ANNOTATED = { extras: 'any' } as const;
const XMP = { KHR_xmp_json_ld: { 'packet!': '#extensions.KHR_xmp_json_ld.packets' } } as const;

const ACCESSOR = {
  bufferView: '#bufferViews',
  byteOffset: 'whole',
  'componentType!': 'whole',
  normalized: 'boolean',
  'count!': 'whole',
  'type!': 'string',
  sparse: {
    'count!': 'whole',
    'indices!': { 'bufferView!': '#bufferViews', byteOffset: 'whole', 'componentType!': 'whole' },
    'values!': { 'bufferView!': '#bufferViews', byteOffset: 'whole' },
  },
} as const;

const MESHOPT = {
  'buffer!': '#buffers',
  byteOffset: 'whole',
  'byteLength!': 'whole',
  'byteStride!': 'whole',
  'count!': 'whole',
  'mode!': 'string',
  filter: 'string',
} as const;

const BUFFER_VIEW = {
  'buffer!': '#buffers',
  byteOffset: 'whole',
  'byteLength!': 'whole',
  byteStride: 'whole',
  extensions: {
    EXT_meshopt_compression: MESHOPT,
    KHR_meshopt_compression: MESHOPT,
  },
} as const;

const PRIMITIVE = {
  ...ANNOTATED,
  'attributes!': ATTRIBUTES,
  indices: '#accessors',
  material: '#materials',
  mode: 'whole',
  targets: [ATTRIBUTES],
  extensions: {
    KHR_draco_mesh_compression: { 'bufferView!': '#bufferViews', 'attributes!': { '*': 'whole' } },
    KHR_materials_variants: {
      'mappings!': [
        { 'material!': '#materials', 'variants!': ['#extensions.KHR_materials_variants.variants'] },
      ],
    },
  },
} as const;

const MAP = {
  'index!': '#textures',
  texCoord: 'whole',
  scale: 'number',
  strength: 'number',
  extensions: { KHR_texture_transform: { offset: 2, rotation: 'number', scale: 2, texCoord: 'whole' } },
} as const;

const MATERIAL = {
  ...ANNOTATED,
  name: 'string',
  pbrMetallicRoughness: {
    baseColorFactor: 4,
    baseColorTexture: MAP,
    metallicFactor: 'number',
    roughnessFactor: 'number',
    metallicRoughnessTexture: MAP,
  },
  normalTexture: MAP,
  occlusionTexture: MAP,
  emissiveTexture: MAP,
  emissiveFactor: 3,
  alphaMode: 'string',
  alphaCutoff: 'number',
  doubleSided: 'boolean',
  extensions: {
    ...XMP,
    KHR_materials_unlit: {},
    KHR_materials_ior: { ior: 'number' },
    KHR_materials_transmission: { transmissionFactor: 'number', transmissionTexture: MAP },
    KHR_materials_volume: {
      thicknessFactor: 'number',
      thicknessTexture: MAP,
      attenuationDistance: 'number',
      attenuationColor: 3,
    },
    KHR_materials_dispersion: { dispersion: 'number' },
    KHR_materials_sheen: {
      sheenColorFactor: 3,
      sheenColorTexture: MAP,
      sheenRoughnessFactor: 'number',
      sheenRoughnessTexture: MAP,
    },
    KHR_materials_iridescence: {
      iridescenceFactor: 'number',
      iridescenceTexture: MAP,
      iridescenceIor: 'number',
      iridescenceThicknessMinimum: 'number',
      iridescenceThicknessMaximum: 'number',
      iridescenceThicknessTexture: MAP,
    },
    KHR_materials_anisotropy: {
      anisotropyStrength: 'number',
      anisotropyRotation: 'number',
      anisotropyTexture: MAP,
    },
    KHR_materials_pbrSpecularGlossiness: {
      diffuseFactor: 4,
      diffuseTexture: MAP,
      specularFactor: 3,
      glossinessFactor: 'number',
      specularGlossinessTexture: MAP,
    },
    KHR_materials_emissive_strength: { emissiveStrength: 'number' },
    KHR_materials_specular: {
      specularFactor: 'number',
      specularTexture: MAP,
      specularColorFactor: 3,
      specularColorTexture: MAP,
    },
    KHR_materials_clearcoat: {
      clearcoatFactor: 'number',
      clearcoatTexture: MAP,
      clearcoatRoughnessFactor: 'number',
      clearcoatRoughnessTexture: MAP,
      clearcoatNormalTexture: MAP,
    },
  },
} as const;

const NODE = {
  ...ANNOTATED,
  name: 'string',
  children: ['#nodes'],
  matrix: 16,
  translation: 3,
  rotation: 4,
  scale: 3,
  mesh: '#meshes',
  skin: '#skins',
  camera: '#cameras',
  weights: ['number'],
  extensions: {
    KHR_lights_punctual: { 'light!': '#extensions.KHR_lights_punctual.lights' },
    ...XMP,
    KHR_node_visibility: { visible: 'boolean' },
    EXT_mesh_gpu_instancing: { 'attributes!': ATTRIBUTES },
  },
} as const;

const CAMERA = {
  ...ANNOTATED,
  extensions: XMP,
  name: 'string',
  perspective: { 'yfov!': 'number', 'znear!': 'number', zfar: 'number' },
  orthographic: { 'ymag!': 'number', 'znear!': 'number', 'zfar!': 'number' },
} as const;

const LIGHT = {
  ...ANNOTATED,
  extensions: XMP,
  name: 'string',
  'type!': 'string',
  color: 3,
  intensity: 'number',
  range: 'number',
  spot: { innerConeAngle: 'number', outerConeAngle: 'number' },
} as const;

const ANIMATION = {
  name: 'string',
  'channels!': [
    {
      'sampler!': 'whole',
      'target!': {
        node: '#nodes',
        'path!': 'string',
        extensions: { KHR_animation_pointer: { 'pointer!': 'string' } },
      },
    },
  ],
  'samplers!': [{ 'input!': '#accessors', 'output!': '#accessors', interpolation: 'string' }],
} as const;

export const DOCUMENT = {
  ...ANNOTATED,
  'asset!': { ...ANNOTATED, extensions: XMP },
  extensionsRequired: ['string'],
  buffers: [{ uri: 'string', 'byteLength!': 'whole' }],
  bufferViews: [BUFFER_VIEW],
  accessors: [ACCESSOR],
  images: [{ name: 'string', uri: 'string', bufferView: '#bufferViews' }],
  samplers: [{ magFilter: 'number', minFilter: 'number', wrapS: 'number', wrapT: 'number' }],
  textures: [
    {
      sampler: '#samplers',
      source: '#images',
      extensions: {
        EXT_texture_avif: { source: '#images' },
        EXT_texture_webp: { source: '#images' },
        KHR_texture_basisu: { source: '#images' },
      },
    },
  ],
  materials: [MATERIAL],
  meshes: [
    { ...ANNOTATED, extensions: XMP, name: 'string', 'primitives!': [PRIMITIVE], weights: ['number'] },
  ],
  cameras: [CAMERA],
  nodes: [NODE],
  skins: [{ 'joints!': ['#nodes'], inverseBindMatrices: '#accessors' }],
  animations: [ANIMATION],
  scenes: [{ ...ANNOTATED, extensions: XMP, nodes: ['#nodes'] }],
  scene: '#scenes',
  extensions: {
    KHR_lights_punctual: { lights: [LIGHT] },
    KHR_materials_variants: { variants: [{ name: 'string' }] },
    KHR_xmp_json_ld: { packets: [{}] },
  },
} as const;

export type HeaderJSON = Shaped<typeof HEADER>;
export type DocumentJSON = Shaped<typeof DOCUMENT>;
export type AccessorJSON = Shaped<typeof ACCESSOR>;
export type PrimitiveJSON = Shaped<typeof PRIMITIVE>;
export type MapJSON = Shaped<typeof MAP>;
export type MaterialJSON = Shaped<typeof MATERIAL>;
export type NodeJSON = Shaped<typeof NODE>;
export type CameraJSON = Shaped<typeof CAMERA>;
export type LightJSON = Shaped<typeof LIGHT>;
export type AnimationJSON = Shaped<typeof ANIMATION>;
