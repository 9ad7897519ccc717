/** The weights of the two values in {@link mix}. V8 would box a float argument on the heap. */
export const shares = /* @__PURE__ */ new Float64Array(2);

/** Fills `out` with a blend of two values, by {@link shares}. Unit quaternions are slerped along the shorter arc. */
export function mix(
  out: Float64Array,
  a: Float64Array,
  aAt: number,
  b: Float64Array,
  bAt: number,
  isRotation: boolean,
): void {
  let ofA = shares[0];
  let ofB = shares[1];
  if (isRotation) {
    let cosine = 0;
    for (let i = 0; i < 4; i++) cosine += a[aAt + i] * b[bAt + i];
    // For a smaller angle, slerp equals lerp.
    if (Math.abs(cosine) < 1 - 1e-9) {
      const angle = Math.acos(Math.abs(cosine));
      const sine = Math.sqrt(1 - cosine * cosine);
      ofA = Math.sin(ofA * angle) / sine;
      ofB = Math.sin(ofB * angle) / sine;
    }
    if (cosine < 0) ofB = -ofB;
  }
  for (let i = 0; i < out.length; i++) out[i] = ofA * a[aAt + i] + ofB * b[bAt + i];
}
