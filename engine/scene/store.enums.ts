/**
 * The bits of `SceneStore.flags`. The lowest go to the shader as they are, and mesh/varyings.glsl has them too. It
 * keeps 1 << 3 for itself.
 */
export const enum Flag {
  /** The world transform turns front faces into back faces. */
  Mirrored = 1 << 0,
  /** The mesh has a `tint`, `custom`, pose or roll of its own. */
  Styled = 1 << 1,
  ReceivesShadows = 1 << 2,
  /** A skin or morphs deform the mesh. */
  Posed = 1 << 4,
  FacesCamera = 1 << 5,
  ShaderBits = 6,
  ForShader = (1 << ShaderBits) - 1,

  /** The world transform is out of date, and then so is that of every descendant. */
  Stale = 1 << 6,
  /** The slot is on the list for the next refresh. */
  Listed = 1 << 7,
  /** The node's own `visible` is false. */
  SwitchedOff = 1 << 8,
  /** The node or an ancestor is switched off. */
  Hidden = 1 << 9,
  CastsShadows = 1 << 10,
  /** The mesh's `faceOrder` is not `'auto'`. */
  OwnFaceOrder = 1 << 11,
  IsLod = 1 << 12,
  UnderLod = IsLod << 1,
  /** The mesh's batch key may be out of date. */
  KeyStale = 1 << 14,
  /** The LOD's sphere is out of date. */
  Unmeasured = 1 << 15,
  /** A mesh directly under the scene, of which nothing but the position and rotation has changed since a refresh. */
  Plain = 1 << 16,
  /** A plain mesh's sphere is not centred on its origin. */
  OffCenter = 1 << 17,

  OfBatchKey = Mirrored | Hidden | CastsShadows | OwnFaceOrder | UnderLod,
  /** The node and all its descendants are waiting for the next refresh. */
  Moved = Stale | Listed,
}

/** The words of one key in `BatchKeys.fields`. */
export const enum KeyField {
  Geometry = 0,
  Material = 1,
  Flags = 2,
  Layers = 3,
  Size = 4,
}

/** The record of changes has one entry for each block of 2^Shift slots. */
export const enum Block {
  Shift = 4,
}
