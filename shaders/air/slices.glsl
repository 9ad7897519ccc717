// The air in front of a view is cut into 64 slices by distance, which lie in one image as 8 x 8 tiles. The first 48 reach to the
// fog's range, and the others on to the haze's. A texel holds the light and the clarity of all the air up to the far side of its slice.

layout(std140) uniform ScAirBlock {
  // The fog's range, which is 0 where there is no air, the log2 of the haze's range over that, and the size of a tile.
  vec4 scAirSlicing;
};

const float SC_NEAR_SLICES = 48.0;
const float SC_FAR_SLICES = 16.0;

float scDistanceOfSlice(float slice) {
  float near = min(slice / SC_NEAR_SLICES, 1.0);
  return scAirSlicing.x * near * near * exp2(scAirSlicing.y * max(slice - SC_NEAR_SLICES, 0.0) / SC_FAR_SLICES);
}

float scSliceAt(float distance) {
  float share = distance / scAirSlicing.x;
  return share < 1.0 ? SC_NEAR_SLICES * sqrt(share) : SC_NEAR_SLICES + SC_FAR_SLICES * min(log2(share) / scAirSlicing.y, 1.0);
}
