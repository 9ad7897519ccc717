// A skinned robot with the clips "Walk", "Wave", "Idle", "Run" and "Aim", as a .glb file.
import { Document, NodeIO } from '@gltf-transform/core';
import { mat4, quat } from 'gl-matrix';
import { add, range, scale, subtract } from './maths.mjs';
import { JOINTS, robotShapes, SIDES } from './robot-body.mjs';

const { abs, cos, max, sin, PI } = Math;
const KEYS = 32;

/** A pose of one joint, in degrees about X, Y and Z. */
const turned = (x, y, z) => ({ rotation: [...quat.fromEuler([], x, y, z)] });
const lifted = (height) => ({ translation: add(JOINTS.hips.at, [0, height, 0]) });

/** Two steps, as `phase` goes once round. They cover 0.55 m. */
function walk(phase) {
  const pose = {
    hips: { ...turned(3, 7 * sin(phase), 4 * cos(phase)), ...lifted(0.045 * abs(cos(phase)) - 0.035) },
    head: turned(3 * sin(2 * phase) - 5, -7 * sin(phase), -7 * cos(phase - 0.6)),
    aerial: turned(14 * sin(2 * phase - 1), 0, -20 * cos(phase - 1.6)),
  };
  for (const [side, x] of Object.entries(SIDES)) {
    const swing = 35 * x * sin(phase);
    pose[`${side} leg`] = turned(swing, 0, 0);
    pose[`${side} foot`] = turned(-0.6 * swing - 15 * max(-x * cos(phase), 0), 0, 0);
    pose[`${side} arm`] = turned(-1.2 * swing, 0, 18 * x);
    pose[`${side} forearm`] = turned(-35 - 0.6 * swing, 0, 0);
  }
  return pose;
}

/** Three waves of the right hand, and a blink. */
function wave(phase) {
  const flap = sin(3 * phase);
  return {
    hips: { ...turned(0, 0, -6 + 2 * flap), ...lifted(0.01 * flap) },
    head: turned(-10, 8 * sin(phase), -10 + 3 * sin(3 * phase - 1)),
    eyes: { scale: [1, 1 - 0.9 * max(-cos(phase), 0) ** 30, 1] },
    aerial: turned(0, 0, 22 * sin(3 * phase - 2)),
    'right arm': turned(-15, 0, -100 - 8 * flap),
    'right forearm': turned(0, 0, -32 - 28 * sin(3 * phase - 0.7)),
    'left arm': turned(0, 0, 35),
    'left forearm': turned(-25, 0, -20),
    'left leg': turned(0, 0, 9),
    'right leg': turned(0, 0, 3),
  };
}

/** Two bounds, with the left foot landing when it does in the walk. They cover 2.2 m. */
function run(phase) {
  const pose = {
    hips: { ...turned(15, 11 * sin(phase), 3 * cos(phase)), ...lifted(0.08 * abs(sin(phase)) - 0.04) },
    head: turned(4 * sin(2 * phase) - 12, -10 * sin(phase), 0),
    aerial: turned(12 * sin(2 * phase - 1) - 28, 0, -12 * cos(phase - 1.6)),
  };
  for (const [side, x] of Object.entries(SIDES)) {
    const swing = 62 * x * sin(phase);
    pose[`${side} leg`] = turned(swing - 10, 0, 0);
    pose[`${side} foot`] = turned(-0.4 * swing + 25 * max(x * cos(phase), 0), 0, 0);
    pose[`${side} arm`] = turned(-swing, 0, 22 * x);
    pose[`${side} forearm`] = turned(-75, 0, 0);
  }
  return pose;
}

function idle(phase) {
  return {
    hips: { ...turned(0, 0, sin(phase)), ...lifted(0.008 * cos(phase) - 0.008) },
    head: turned(2 * sin(phase - 1), 5 * sin(phase), 0),
    aerial: turned(0, 0, 6 * sin(phase - 2)),
    'left arm': turned(0, 0, 14 + 2 * cos(phase)),
    'right arm': turned(0, 0, -14 - 2 * cos(phase)),
  };
}

/** Both arms held out ahead, for a layer over any other clip. */
function aim() {
  return {
    'right arm': turned(-95, 0, 0),
    'right forearm': turned(0, 0, 0),
    'left arm': turned(-80, -35, 0),
    'left forearm': turned(-15, 0, -25),
  };
}

export function robotFile() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (rows, Type = Float32Array) =>
    document
      .createAccessor('', buffer)
      .setType({ 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' }[rows[0].length] ?? 'SCALAR')
      .setArray(new Type(rows.flat()));

  const scene = document.createScene('robot');
  const skin = document.createSkin('robot');
  const nodes = {};
  for (const [name, { parent, at }] of Object.entries(JOINTS)) {
    nodes[name] = document.createNode(name).setTranslation(parent ? subtract(at, JOINTS[parent].at) : at);
    (nodes[parent] ?? scene).addChild(nodes[name]);
    skin.addJoint(nodes[name]);
  }
  const inverseBinds = Object.values(JOINTS).map(({ at }) => mat4.fromTranslation([], scale(at, -1)));
  skin.setInverseBindMatrices(accessor(inverseBinds));

  const material = document.createMaterial('plastic').setMetallicFactor(0).setRoughnessFactor(0.4);
  for (const [name, { attributes, indices }] of Object.entries(robotShapes())) {
    const primitive = document.createPrimitive().setMaterial(material);
    primitive.setIndices(accessor(indices, Uint16Array));
    for (const [semantic, rows] of Object.entries(attributes)) {
      primitive.setAttribute(semantic, accessor(rows, semantic === 'JOINTS_0' ? Uint8Array : Float32Array));
    }
    const mesh = document.createMesh(name).addPrimitive(primitive);
    scene.addChild(document.createNode(name).setMesh(mesh).setSkin(skin));
  }

  function addClip(name, seconds, poseAt) {
    const animation = document.createAnimation(name);
    const shares = range(KEYS + 1).map((key) => key / KEYS);
    const times = accessor(scale(shares, seconds));
    const poses = shares.map((share) => poseAt(2 * PI * share));
    for (const [joint, properties] of Object.entries(poses[0])) {
      for (const path of Object.keys(properties)) {
        const values = accessor(poses.map((pose) => pose[joint][path]));
        const sampler = document.createAnimationSampler().setInput(times).setOutput(values);
        const channel = document.createAnimationChannel().setTargetNode(nodes[joint]).setTargetPath(path);
        animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
      }
    }
  }
  addClip('Walk', 0.7, walk);
  addClip('Wave', 1.8, wave);
  addClip('Idle', 2.4, idle);
  addClip('Run', 0.46, run);
  addClip('Aim', 1, aim);
  return new NodeIO().writeBinary(document);
}
