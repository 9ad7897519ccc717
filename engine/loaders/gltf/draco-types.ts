// What the loader uses of draco3dgltf, which has no types.

export interface DracoMesh {
  num_points(): number;
  num_faces(): number;
}

interface DracoAttribute {
  num_components(): number;
}

export interface DracoDecoder {
  DecodeArrayToMesh(
    bytes: Int8Array,
    length: number,
    mesh: DracoMesh,
  ): { ok(): boolean; error_msg(): string };
  GetAttributeByUniqueId(mesh: DracoMesh, id: number): DracoAttribute;
  GetAttributeDataArrayForAllPoints(
    mesh: DracoMesh,
    attribute: DracoAttribute,
    type: number,
    bytes: number,
    pointer: number,
  ): boolean;
  GetTrianglesUInt32Array(mesh: DracoMesh, bytes: number, pointer: number): boolean;
}

export type DracoType = 'DT_INT8' | 'DT_UINT8' | 'DT_INT16' | 'DT_UINT16' | 'DT_UINT32' | 'DT_FLOAT32';

export interface Draco extends Record<DracoType, number> {
  Decoder: new () => DracoDecoder;
  Mesh: new () => DracoMesh;
  HEAPU8: Uint8Array<ArrayBuffer>;
  _malloc(bytes: number): number;
  _free(pointer: number): void;
  getPointer(object: object): number;
  destroy(object: object): void;
}
