// A velvet pouf, a brass table with a glass top, and a vase, in three variants, as a .glb file.
import { Document, NodeIO } from '@gltf-transform/core';
import { cross, range, rgb, subtract, unit } from './maths.mjs';

const { abs, cos, exp, sign, sin, PI } = Math;
const linear = (hex) => rgb(hex).map((channel) => +(channel ** 2.2).toFixed(4));
/** A cosine or sine that is pushed towards a square wave, which turns a circle into a rounded box. */
const squared = (value, power) => (abs(value) < 1e-9 ? 0 : sign(value) * abs(value) ** power);

const VARIANTS = {
  Emerald: { cloth: '#0d4a38', sheen: '#6fd6a8', glass: '#ffb340', metal: '#e8bf73' },
  Rose: { cloth: '#8f3f4c', sheen: '#ffc9c9', glass: '#5fd0c4', metal: '#f0ab88' },
  Midnight: { cloth: '#131d4d', sheen: '#7f9bff', glass: '#e0566e', metal: '#dfe2e8' },
};

const velvet = ({ cloth, sheen }) => ({
  pbrMetallicRoughness: { baseColorFactor: [...linear(cloth), 1], metallicFactor: 0, roughnessFactor: 1 },
  extensions: {
    KHR_materials_specular: { specularFactor: 0.1 },
    KHR_materials_sheen: { sheenColorFactor: linear(sheen), sheenRoughnessFactor: 0.4 },
  },
});
const brushed = ({ metal }) => ({
  pbrMetallicRoughness: { baseColorFactor: [...linear(metal), 1], roughnessFactor: 0.25 },
  extensions: { KHR_materials_anisotropy: { anisotropyStrength: 0.6, anisotropyRotation: PI / 2 } },
});
const glass = (color, thicknessFactor) => ({
  pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.03 },
  extensions: {
    KHR_materials_transmission: { transmissionFactor: 1 },
    KHR_materials_volume: { thicknessFactor, attenuationColor: linear(color), attenuationDistance: 0.08 },
  },
});

/** Each is turned from an outline: for a share of the way from bottom to top, and an angle, a radius and a height. */
const PARTS = {
  pouf: {
    at: [-0.3, 0.06, 0.06],
    material: velvet,
    steps: [32, 112],
    outline(t, angle) {
      const radius = 0.28 * squared(sin(PI * t), 0.5);
      const pleat = (abs(sin(7 * angle)) - 1) * Math.min(radius / 0.1, 1);
      const button = 0.035 * exp(-((radius / 0.07) ** 2));
      return [
        radius * (1 + 0.06 * pleat),
        0.15 - (0.15 + 0.012 * pleat - button) * squared(cos(PI * t), 0.6),
      ];
    },
  },
  plinth: {
    at: [-0.3, 0, 0.06],
    material: brushed,
    steps: [12, 48],
    outline: (t) => [0.22 * squared(sin(PI * t), 0.1), 0.045 - 0.045 * squared(cos(PI * t), 0.2)],
  },
  stem: {
    at: [0.3, 0, -0.04],
    material: brushed,
    steps: [32, 40],
    outline: (t) => [
      squared(sin(PI * t), 0.02) * (0.016 + 0.16 * exp(-13 * t) + 0.05 * exp(20 * (t - 1))),
      0.42 * t * t * (3 - 2 * t),
    ],
  },
  top: {
    at: [0.3, 0.42, -0.04],
    material: () => glass('#8fd6c4', 0.018),
    steps: [12, 64],
    outline: (t) => [0.27 * squared(sin(PI * t), 0.03), 0.009 - 0.009 * squared(cos(PI * t), 0.25)],
  },
  vase: {
    at: [0.36, 0.439, -0.08],
    material: (variant) => glass(variant.glass, 0.06),
    steps: [28, 40],
    outline: (t) => [
      squared(sin(PI * t), 0.1) * (0.022 + 0.075 * exp(-(((t - 0.36) / 0.21) ** 2))),
      0.14 - 0.14 * cos(PI * t),
    ],
  },
  pearl: {
    at: [0.19, 0.439, 0.07],
    material: () => ({
      pbrMetallicRoughness: { baseColorFactor: [0.55, 0.55, 0.55, 1], roughnessFactor: 0.15 },
      extensions: { KHR_materials_iridescence: { iridescenceFactor: 1, iridescenceIor: 1.7 } },
    }),
    steps: [14, 28],
    outline: (t) => [0.04 * sin(PI * t), 0.04 - 0.04 * cos(PI * t)],
  },
};

function turn({ outline, steps: [rows, columns] }) {
  const pointAt = (t, share) => {
    const [radius, y] = outline(Math.min(Math.max(t, 0), 1), 2 * PI * share);
    return [radius * sin(2 * PI * share), y, radius * cos(2 * PI * share)];
  };
  const places = range(rows + 1).flatMap((row) =>
    range(columns + 1).map((column) => [row / rows, column / columns]),
  );
  const normalAt = (t, share) => {
    if (t === 0 || t === 1) return [0, 2 * t - 1, 0];
    const around = subtract(pointAt(t, share + 0.1 / columns), pointAt(t, share - 0.1 / columns));
    return unit(cross(around, subtract(pointAt(t + 0.1 / rows, share), pointAt(t - 0.1 / rows, share))));
  };
  const indices = range(rows * columns).flatMap((cell) => {
    const corner = cell + Math.floor(cell / columns);
    const above = corner + columns + 1;
    return [corner, corner + 1, above + 1, corner, above + 1, above];
  });
  return {
    indices,
    POSITION: places.map((place) => pointAt(...place)),
    NORMAL: places.map((place) => normalAt(...place)),
    TEXCOORD_0: places.map(([t, share]) => [share, 1 - t]),
  };
}

export async function loungeFile() {
  const document = new Document();
  const buffer = document.createBuffer().setURI('data');
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const scene = document.createScene('lounge');
  for (const [name, part] of Object.entries(PARTS)) {
    const { indices, ...attributes } = turn(part);
    const primitive = document.createPrimitive().setIndices(accessor('SCALAR', new Uint16Array(indices)));
    for (const [semantic, rows] of Object.entries(attributes))
      primitive.setAttribute(semantic, accessor(`VEC${rows[0].length}`, new Float32Array(rows.flat())));
    const mesh = document.createMesh(name).addPrimitive(primitive);
    scene.addChild(document.createNode(name).setMesh(mesh).setTranslation(part.at));
  }

  // glTF-Transform's core has no extensions, so the materials go straight into the JSON.
  const { json, resources } = await new NodeIO().writeJSON(document);
  json.materials = [];
  for (const {
    name,
    primitives: [primitive],
  } of json.meshes) {
    const mappings = Object.values(VARIANTS).map((variant, index) => ({
      material: json.materials.push({ name, ...PARTS[name].material(variant) }) - 1,
      variants: [index],
    }));
    Object.assign(primitive, {
      material: mappings[0].material,
      extensions: { KHR_materials_variants: { mappings } },
    });
  }
  json.extensions = { KHR_materials_variants: { variants: Object.keys(VARIANTS).map((name) => ({ name })) } };
  json.extensionsUsed = [
    ...new Set([json, ...json.materials].flatMap(({ extensions }) => Object.keys(extensions))),
  ];
  delete json.buffers[0].uri;
  return glbOf(json, resources.data);
}

function glbOf(json, data) {
  const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
  const chunk = (type, bytes, padding) => {
    const padded = Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, padding)]);
    return [words(padded.length), Buffer.from(type), padded];
  };
  const chunks = Buffer.concat([
    ...chunk('JSON', Buffer.from(JSON.stringify(json)), ' '),
    ...chunk('BIN\0', data, 0),
  ]);
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + chunks.length), chunks]);
}
