/**
 * The bits of `SceneStore.flags`. The lowest go to the shader unchanged, and must match mesh/varyings.glsl,
 * which uses 1 << 3 for a flag of its own.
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

  /** The dirty flag of the world transform. If it is set, it is set on every descendant too. */
  Stale = 1 << 6,
  /** The slot is on the dirty list for the next refresh. */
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
  /**
   * A mesh directly under the scene that has changed only in position or rotation since the last refresh. It
   * takes the fast path of plain-moves.ts.
   */
  Plain = 1 << 16,
  /** A plain mesh's sphere is not centred on its origin. */
  OffCenter = 1 << 17,
  /** A feature draws the mesh, so it goes in no queue. */
  Unqueued = 1 << 18,

  OfBatchKey = Mirrored | Hidden | CastsShadows | OwnFaceOrder | UnderLod | Unqueued,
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

/** Changes are versioned in blocks of 2^Shift slots. */
export const enum Block {
  Shift = 4,
}
