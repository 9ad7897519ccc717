// The parts of glTF 2.0 that the loader reads, in the notation of shape.ts. They give both the checks and the types.
import type { Shaped } from './shape.js';

export const SUPPORTED_EXTENSIONS = [
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_webp',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_clearcoat',
  'KHR_materials_emissive_strength',
  'KHR_materials_specular',
  'KHR_materials_unlit',
  'KHR_mesh_quantization',
  'KHR_texture_basisu',
  'KHR_texture_transform',
];

/** Checked first, since another version or an unknown extension may change all the rest. */
export const HEADER = {
  'asset!': { 'version!': 'string', minVersion: 'string' },
  extensionsUsed: ['string'],
  extensionsRequired: ['string'],
} as const;

const ATTRIBUTES = { '*': '#accessors' } as const;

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

const BUFFER_VIEW = {
  'buffer!': '#buffers',
  byteOffset: 'whole',
  'byteLength!': 'whole',
  byteStride: 'whole',
  extensions: {
    EXT_meshopt_compression: {
      'buffer!': '#buffers',
      byteOffset: 'whole',
      'byteLength!': 'whole',
      'byteStride!': 'whole',
      'count!': 'whole',
      'mode!': 'string',
      filter: 'string',
    },
  },
} as const;

const PRIMITIVE = {
  'attributes!': ATTRIBUTES,
  indices: '#accessors',
  material: '#materials',
  mode: 'whole',
  targets: [ATTRIBUTES],
  extensions: {
    KHR_draco_mesh_compression: { 'bufferView!': '#bufferViews', 'attributes!': { '*': 'whole' } },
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
    KHR_materials_unlit: {},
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
    EXT_mesh_gpu_instancing: { 'attributes!': ATTRIBUTES },
  },
} as const;

const CAMERA = {
  name: 'string',
  perspective: { 'yfov!': 'number', 'znear!': 'number', zfar: 'number' },
  orthographic: { 'ymag!': 'number', 'znear!': 'number', 'zfar!': 'number' },
} as const;

const LIGHT = {
  name: 'string',
  'type!': 'string',
  color: 3,
  intensity: 'number',
  range: 'number',
  spot: { innerConeAngle: 'number', outerConeAngle: 'number' },
} as const;

const ANIMATION = {
  name: 'string',
  'channels!': [{ 'sampler!': 'whole', 'target!': { node: '#nodes', 'path!': 'string' } }],
  'samplers!': [{ 'input!': '#accessors', 'output!': '#accessors', interpolation: 'string' }],
} as const;

export const DOCUMENT = {
  extensionsRequired: ['string'],
  buffers: [{ uri: 'string', 'byteLength!': 'whole' }],
  bufferViews: [BUFFER_VIEW],
  accessors: [ACCESSOR],
  images: [{ name: 'string', uri: 'string', bufferView: '#bufferViews' }],
  samplers: [{ magFilter: 'number', wrapS: 'number', wrapT: 'number' }],
  textures: [
    {
      sampler: '#samplers',
      source: '#images',
      extensions: { EXT_texture_webp: { source: '#images' }, KHR_texture_basisu: { source: '#images' } },
    },
  ],
  materials: [MATERIAL],
  meshes: [{ name: 'string', 'primitives!': [PRIMITIVE], weights: ['number'] }],
  cameras: [CAMERA],
  nodes: [NODE],
  skins: [{ 'joints!': ['#nodes'], inverseBindMatrices: '#accessors' }],
  animations: [ANIMATION],
  scenes: [{ nodes: ['#nodes'] }],
  scene: '#scenes',
  extensions: { KHR_lights_punctual: { lights: [LIGHT] } },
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
