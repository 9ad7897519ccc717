/** What a morph target adds to each vertex: xyz of each. */
export interface Deltas {
  positions?: Float32Array;
  normals?: Float32Array;
  tangents?: Float32Array;
}

interface Attributes extends Deltas {
  positions: Float32Array;
  uvs?: Float32Array;
  uvs2?: Float32Array;
  colors?: Float32Array;
  joints?: Float32Array;
  weights?: Float32Array;
}

/** A primitive on its way to being a geometry. */
export interface Vertices {
  attributes: Attributes;
  morphTargets: Deltas[];
  indices: Uint32Array | undefined;
}

export function countOf({ attributes }: Vertices): number {
  return attributes.positions.length / 3;
}

/** The bytes that so many such vertices take. */
export function bytesFor(vertices: Vertices, count: number): number {
  const arrays = [vertices.attributes, ...vertices.morphTargets].flatMap((each) => Object.values(each));
  const bytes = arrays.reduce((sum, array) => sum + (array?.byteLength ?? 0), 0);
  return (bytes / countOf(vertices)) * count;
}

/** New vertices, each a copy of the one that `sources` names. They have no indices. */
export function select(vertices: Vertices, sources: ArrayLike<number>): Vertices {
  const pick = <T extends Deltas>(arrays: T): T => {
    const present = Object.entries(arrays).filter(([, array]) => array);
    const picked = present.map(([name, array]) => [
      name,
      gather(array, array.length / countOf(vertices), sources),
    ]);
    return Object.fromEntries(picked);
  };
  return {
    attributes: pick(vertices.attributes),
    morphTargets: vertices.morphTargets.map(pick),
    indices: undefined,
  };
}

export function gather(values: Float32Array, size: number, sources: ArrayLike<number>): Float32Array {
  const gathered = new Float32Array(size * sources.length);
  for (let to = 0; to < sources.length; to++) {
    for (let i = 0; i < size; i++) gathered[size * to + i] = values[size * sources[to] + i];
  }
  return gathered;
}
