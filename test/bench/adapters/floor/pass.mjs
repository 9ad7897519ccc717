// One pass: cull, sort, upload four bytes for each visible object, draw. Opaque objects are bucketed into one
// instanced draw per geometry. Blended or unique ones go out as one multi-draw, in order.
import { countsToOffsets, createDepthSort } from './sorting.mjs';
import { ENTRIES_PER_ROW, UNITS, createTexture } from './textures.mjs';

export function createPass(gl, scene, world, { visible, cull }, { blended, multiDraw }) {
  const { count, geometries } = scene;
  const extension = gl.getExtension('WEBGL_multi_draw');
  const sortByDepth = createDepthSort(world);
  const geometryOf = Uint16Array.from(world.ids, (id) => scene.geometry[id]);
  const entryOf = world.ids.map((id, slot) => slot | (scene.material[id] << 20));
  const sizes = Int32Array.from(geometries, (geometry) => geometry.indices.length);
  const stride = Math.max(...sizes);
  uploadVertices(gl, geometries, stride);

  // Each view and the shadow map has its own rows, so that no pass overwrites what another is reading.
  const rows = Math.ceil(count / ENTRIES_PER_ROW);
  createTexture(gl, UNITS.list, gl.R32UI, ENTRIES_PER_ROW, rows * (scene.views.length + 1));
  const list = new Uint32Array(ENTRIES_PER_ROW * rows);
  const ends = new Uint32Array(geometries.length);
  const firsts = new Int32Array(count);
  const counts = new Int32Array(count);

  function uploadList(firstRow, length) {
    const height = Math.ceil(length / ENTRIES_PER_ROW);
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      firstRow,
      ENTRIES_PER_ROW,
      height,
      gl.RED_INTEGER,
      gl.UNSIGNED_INT,
      list,
    );
  }

  function drawInOrder(program, firstRow, length) {
    for (let i = 0; i < length; i++) {
      const slot = visible[i];
      const geometry = geometryOf[slot];
      list[i] = entryOf[slot];
      firsts[i] = geometry * stride;
      counts[i] = sizes[geometry];
    }
    uploadList(firstRow, length);
    gl.uniform1i(program.base, firstRow * ENTRIES_PER_ROW);
    extension.multiDrawArraysWEBGL(gl.TRIANGLES, firsts, 0, counts, 0, length);
  }

  function drawByGeometry(program, firstRow, length) {
    ends.fill(0);
    for (let i = 0; i < length; i++) ends[geometryOf[visible[i]]]++;
    countsToOffsets(ends);
    for (let i = 0; i < length; i++) list[ends[geometryOf[visible[i]]]++] = entryOf[visible[i]];
    uploadList(firstRow, length);
    for (let geometry = 0; geometry < ends.length; geometry++) {
      const start = geometry === 0 ? 0 : ends[geometry - 1];
      if (start === ends[geometry]) continue;
      gl.uniform1i(program.base, firstRow * ENTRIES_PER_ROW + start);
      gl.drawArraysInstanced(gl.TRIANGLES, geometry * stride, sizes[geometry], ends[geometry] - start);
    }
  }

  const draw = multiDraw ? drawInOrder : drawByGeometry;
  return (index, program, clip, far) => {
    const length = cull(clip);
    if (length === 0) return;
    if (blended) sortByDepth(visible, length, clip[3], far);
    gl.useProgram(program.handle);
    gl.uniformMatrix4fv(program.clip, false, [...clip[0], ...clip[1], ...clip[2], ...clip[3]]);
    draw(program, index * rows, length);
  };
}

/** All geometries share one buffer of positions and normals, each padded to `stride` vertices. */
function uploadVertices(gl, geometries, stride) {
  const vertices = new Float32Array(8 * stride * geometries.length);
  geometries.forEach(({ positions, normals, indices }, geometry) => {
    indices.forEach((vertex, k) => {
      const at = 8 * (geometry * stride + k);
      vertices.set(positions.subarray(3 * vertex, 3 * vertex + 3), at);
      vertices.set(normals.subarray(3 * vertex, 3 * vertex + 3), at + 4);
    });
  });
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
  for (const attribute of [0, 1]) {
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribPointer(attribute, 3, gl.FLOAT, false, 32, 16 * attribute);
  }
}
