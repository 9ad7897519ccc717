// Every text that a mesh's shader can have, but for users' own code, of which one sample stands for all.
import * as engine from '../../../engine/index.js';
import { DECAL_PASS } from '../../../engine/features/decals/decals.js';
import { MOTION_PASS } from '../../../engine/features/taa/motion.js';
import { LAMP_SHADOW_PASS } from '../../../engine/features/lamps/lamp-shadow-map.js';
import { TINT_PASS } from '../../../engine/features/glass/tinted-shadows.js';
import { EXTENSION_MAPS } from '../../../engine/features/lighting/material-extensions.js';
import { G_BUFFER_PASS } from '../../../engine/features/prepass/prepass.js';
import { PEEL_PASS, SLAB_PASS } from '../../../engine/features/transparency/peeling.js';
import {
  COLOR_VARIANT,
  definesOf,
  DEPTH_VARIANT,
  readMeshSource,
} from '../../../engine/render/draw/mesh-shaders.js';
import { OMISSIONS } from '../../../engine/render/draw/mesh-programs.js';
import { MAP_NAMES } from '../../../engine/resources/map-transforms.js';
import { joinLines } from '../../../engine/shader/source-line.js';

// Exported, so that the bundler keeps every feature and its chunks.
export { engine, OMISSIONS };

const { ShadowMaterial, StandardMaterial, Texture, UnlitMaterial } = engine;
// These add their chunks when the first is made.
for (const effect of [engine.indirectLight, engine.softShadows, engine.volumetricFog]) effect();
const VARIANTS = {
  color: COLOR_VARIANT,
  lean: { ...COLOR_VARIANT, defines: OMISSIONS },
  someLights: {
    ...COLOR_VARIANT,
    defines: ['SC_NO_LAMP_SHADOWS', 'SC_NO_SECOND_SUN_SHADOW', 'SC_NO_DITHERED_CASTERS'],
  },
  static: { ...COLOR_VARIANT, defines: ['SC_STATIC', 'SC_COARSE_SUBPIXELS'] },
  depth: DEPTH_VARIANT,
  lampDepth: LAMP_SHADOW_PASS.variant,
  gBuffer: G_BUFFER_PASS.variant,
  peel: PEEL_PASS.variant,
  slab: SLAB_PASS.variant,
  tint: TINT_PASS.variant,
  decal: DECAL_PASS.variant,
  motion: MOTION_PASS.variant,
};

const texture = new Texture({ width: 1, height: 1, data: new Uint8Array(4) });
const vertex = 'uniform mat3 bend[2]; void vertex(inout Vertex v) { v.position = bend[1] * v.position; }';
const surface = `uniform sampler2D paint; uniform bvec2 on;
  void surface(inout Surface s) { if (on.x) s.color = texture(paint, s.uv).rgb + dFdy(s.position); }`;

const ANY_MATERIAL = [
  { map: texture },
  { mapTransforms: { map: { rotation: 1 } } },
  { alphaCutoff: 0.5 },
  { vertex },
  { surface },
];
const LIT_MATERIAL = [
  ...MAP_NAMES.slice(1)
    .filter((name) => !EXTENSION_MAPS[name])
    .map((name) => ({ [name]: texture })),
  { specularChannel: 'a' },
  { specularColor: [1, 0, 0] },
  { clearcoat: 1 },
];
/** These are too many to combine with all else, so each subset of one extension is tried alone, and with everything. */
const EXTENSIONS = [
  [
    { transmission: 1 },
    { transmissionMap: texture },
    { thickness: 1 },
    { thicknessMap: texture },
    { dispersion: 1 },
    { opacity: 0.5 },
  ],
  [{ sheenColor: '#fff' }, { sheenColorMap: texture }, { sheenRoughnessMap: texture }],
  [{ iridescence: 1 }, { iridescenceMap: texture }, { iridescenceThicknessMap: texture }],
  [{ anisotropy: 1 }, { anisotropyMap: texture }, { lightMap: texture }],
];
const DEVICE_DEFINES = ['SC_AVOIDS_EYE_PLANE', 'SC_SKEWED_CENTROID'];

function* subsetsOf(items) {
  for (let bits = 0; bits < 2 ** items.length; bits++) yield items.filter((_, bit) => bits & (1 << bit));
}

/** The defines of every material, and of the depth that all plain ones share. */
function* materialDefines() {
  yield ['SC_DEPTH_ONLY'];
  yield ['SC_SURFACE', 'SC_READS_SCENE'];
  yield ['SC_LIT', 'SC_SURFACE', 'SC_READS_SCENE'];
  yield ['SC_MIRROR'];
  yield ['SC_MIRROR', 'SC_SURFACE'];
  for (const [Material, choices] of [
    [UnlitMaterial, ANY_MATERIAL],
    [ShadowMaterial, ANY_MATERIAL],
    [StandardMaterial, [...ANY_MATERIAL, ...LIT_MATERIAL]],
  ]) {
    for (const chosen of subsetsOf(choices)) {
      const material = new Material(Object.assign({}, ...chosen));
      yield definesOf(material, material._mapsInUse());
    }
  }
  yield ['SC_MAP 0', 'SC_MAPS', 'SC_STRAIGHT_MAP', 'SC_CUTOUT'];
  for (const choices of EXTENSIONS) {
    const others = [
      ...ANY_MATERIAL,
      ...LIT_MATERIAL,
      ...EXTENSIONS.filter((other) => other !== choices).flat(),
    ];
    for (const chosen of subsetsOf(choices)) {
      for (const base of [[], others]) {
        const material = new StandardMaterial(Object.assign({}, ...base, ...chosen));
        yield definesOf(material, material._mapsInUse());
      }
    }
  }
}

/** A stage's text with no material's defines. The preprocessor leaves `#if` alone, so they change nothing else. */
class Template {
  constructor(stage, variant, hasVertex, hasSurface) {
    const source = readMeshSource(
      [],
      hasVertex ? vertex : null,
      hasSurface ? surface : null,
      () => undefined,
      16,
    );
    const [version, ...body] = source.stages(VARIANTS[variant])[stage];
    this.extension = stage.slice(0, 4);
    this.version = version.text;
    this.body = joinLines(body);
    this.names = new Set(this.body.match(/\bSC_\w+/g));
    this.variants = new Set();
  }

  add(defines) {
    const read = defines.filter((define) => this.names.has(define.split(' ')[0]));
    const readsChannel = defines.some((define) => define.startsWith('SC_SPECULAR_MAP'));
    this.variants.add(read.filter((define) => readsChannel || !define.includes('CHANNEL')).join());
  }

  sourceOf(variant) {
    const defines = variant ? variant.split(',').map((define) => `#define ${define}`) : [];
    return [this.version, ...defines, this.body].join('\n');
  }
}

/** Gives `{ extension, defines, source() }` for each shader that differs from the others. */
export function meshVariants() {
  const templates = new Map();
  const templateOf = (...key) => {
    if (!templates.has(`${key}`)) templates.set(`${key}`, new Template(...key));
    return templates.get(`${key}`);
  };
  const devices = [...subsetsOf(DEVICE_DEFINES)];
  for (const defines of materialDefines()) {
    const [hasVertex, hasSurface] = ['SC_VERTEX', 'SC_SURFACE'].map((name) => defines.includes(name));
    for (const device of devices)
      for (const variant of [
        'color',
        'static',
        'motion',
        ...(defines.includes('SC_DEPTH_ONLY') ? [] : ['decal']),
      ])
        templateOf('vertex', variant, hasVertex, false).add([...defines, ...device]);
    const variants = defines.includes('SC_DEPTH_ONLY')
      ? ['depth', 'lampDepth', 'motion']
      : Object.keys(VARIANTS).filter((name) => name !== 'tint' || defines.includes('SC_TRANSMISSION'));
    for (const variant of variants) templateOf('fragment', variant, false, hasSurface).add(defines);
  }
  return [...templates.values()].flatMap((template) =>
    [...template.variants].map((defines) => ({
      extension: template.extension,
      defines,
      source: () => template.sourceOf(defines),
    })),
  );
}
