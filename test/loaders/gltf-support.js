import { Document, Logger, WebIO } from '@gltf-transform/core';
import { loadGLTF } from 'scengine-ts';
import { expect } from 'vitest';
import { serve } from './support.js';

export const CORNERS = [0, 0, 0, 1, 0, 0, 0, 1, 0];
export const FACING_Z = [0, 0, 1, 0, 0, 1, 0, 0, 1];

/** A glTF-Transform document with one node that holds one triangle. */
export function fixture(positions = CORNERS) {
  const logger = new Logger(Logger.Verbosity.ERROR);
  const io = new WebIO().setLogger(logger);
  const document = new Document().setLogger(logger);
  document.createBuffer().setURI('data.bin');
  const accessor = (type, values) =>
    document
      .createAccessor()
      .setType(type)
      .setArray(Array.isArray(values) ? new Float32Array(values) : values);
  const primitive = document.createPrimitive().setAttribute('POSITION', accessor('VEC3', positions));
  const mesh = document.createMesh().addPrimitive(primitive);
  const node = document.createNode('thing').setMesh(mesh);
  const scene = document.createScene().addChild(node);

  return {
    document,
    scene,
    node,
    mesh,
    primitive,
    accessor,
    /** Adds a clip of one channel. */
    animate(name, target, path, interpolation, times, values) {
      const type = { rotation: 'VEC4', weights: 'SCALAR' }[path] ?? 'VEC3';
      const sampler = document.createAnimationSampler().setInterpolation(interpolation);
      sampler.setInput(accessor('SCALAR', times)).setOutput(accessor(type, values));
      const channel = document.createAnimationChannel().setTargetNode(target).setTargetPath(path);
      document.createAnimation(name).addSampler(sampler).addChannel(channel.setSampler(sampler));
    },
    glb: () => io.writeBinary(document),
    /** `{ json, resources }` */
    split: () => io.writeJSON(document),
    async load() {
      return loadGLTF('model.glb', { fetch: serve({ 'model.glb': await this.glb() }) });
    },
    /** Loads it as model.gltf, after `edit` has changed its JSON or its other files. */
    async loadEdited(edit, options) {
      const { json, resources } = await this.split();
      edit(json, resources);
      const fetch = serve({ 'model.gltf': JSON.stringify(json), ...resources });
      return loadGLTF('model.gltf', { fetch, ...options });
    },
  };
}

/** Adds a buffer and a view of it to a file's JSON, and gives the view's index. */
export function addView(json, { buffer, byteOffset, byteLength }, options) {
  const base64 = btoa(String.fromCharCode(...new Uint8Array(buffer, byteOffset, byteLength)));
  json.buffers.push({ uri: `data:application/octet-stream;base64,${base64}`, byteLength });
  return json.bufferViews.push({ buffer: json.buffers.length - 1, byteLength, ...options }) - 1;
}

/** An uncompressed TGA file of one pixel, which Node can decode. */
export function pixelFile(red, green, blue) {
  return Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, blue, green, red);
}

export async function expectRefusal(loading, code, ...words) {
  const error = await loading.then(
    () => expect.unreachable('The file was loaded.'),
    (reason) => reason,
  );
  expect(error, error.stack).toMatchObject({ name: 'LoadError', code });
  expect(error.message).toContain(error.url);
  for (const word of words) expect(error.message).toContain(word);
  return error;
}
