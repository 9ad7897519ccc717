/** Position xyz, rotation xyzw, scale xyz. */
export const enum Local {
  Rotation = 3,
  Scale = 7,
  Size = 10,
}

/** X axis xyz, Y axis xyz, Z axis xyz, translation xyz. */
export const enum Affine {
  Translation = 9,
  Size = 12,
}
