// The floor behind the thinnest API of one node per object, to price that API: setters, a dirty list and a
// gather. Nodes are handles into typed arrays.
import { build as buildFloor } from './floor.mjs';

export function build(scene, canvas) {
  const { count } = scene;
  const positions = scene.position.slice();
  const rotations = scene.rotation.slice();
  const isDirty = new Uint8Array(count);
  const dirty = new Uint32Array(count);
  let dirtyCount = 0;

  function touch(id) {
    if (isDirty[id]) return;
    isDirty[id] = 1;
    dirty[dirtyCount++] = id;
  }

  class Handle {
    constructor(id) {
      this.id = id;
    }

    setPosition(x, y, z) {
      const at = 3 * this.id;
      positions[at] = x;
      positions[at + 1] = y;
      positions[at + 2] = z;
      touch(this.id);
    }

    setRotation(x, y, z, w) {
      const at = 4 * this.id;
      rotations[at] = x;
      rotations[at + 1] = y;
      rotations[at + 2] = z;
      rotations[at + 3] = w;
      touch(this.id);
    }
  }
  const nodes = Array.from({ length: count }, (_, id) => new Handle(id));

  function apply({ moved, position, rotation }) {
    for (let k = 0; k < moved.length; k++) {
      const node = nodes[moved[k]];
      node.setPosition(position[3 * k], position[3 * k + 1], position[3 * k + 2]);
      node.setRotation(rotation[4 * k], rotation[4 * k + 1], rotation[4 * k + 2], rotation[4 * k + 3]);
    }
  }

  const gathered = { position: new Float32Array(3 * count), rotation: new Float32Array(4 * count) };
  function gather() {
    const { position, rotation } = gathered;
    for (let k = 0; k < dirtyCount; k++) {
      const id = dirty[k];
      isDirty[id] = 0;
      for (let c = 0; c < 3; c++) position[3 * k + c] = positions[3 * id + c];
      for (let c = 0; c < 4; c++) rotation[4 * k + c] = rotations[4 * id + c];
    }
  }

  function step(i) {
    dirtyCount = 0;
    apply(scene.step(i));
    gather();
    return { cameras: scene.step(i).cameras, moved: dirty.subarray(0, dirtyCount), ...gathered };
  }
  return buildFloor({ ...scene, step }, canvas);
}
