#ifdef SC_RELIEF
// The tangent and the bitangent around the normal of the front side.
mat2x3 scTangents(vec3 normal, vec2 uv) {
  // Without tangents, the directions of u and v on the surface follow from their screen-space derivatives.
  vec3 positionX = dFdx(scPosition);
  vec3 positionY = dFdy(scPosition);
  vec2 uvX = dFdx(uv);
  vec2 uvY = dFdy(uv);
  float orientation = sign(uvX.x * uvY.y - uvY.x * uvX.y);
  vec3 alongU = (positionX * uvY.y - positionY * uvX.y) * orientation;
  vec3 alongV = (positionY * uvX.x - positionX * uvY.x) * orientation;

  bool given = scTangent.w != 0.0;
  vec3 tangent = given ? scTangent.xyz : alongU;
  tangent = scUnit(tangent - normal * dot(normal, tangent));
  vec3 bitangent = cross(normal, tangent);
  // Green points up the image, against v.
  return mat2x3(tangent, bitangent * (given ? sign(scTangent.w) : -sign(dot(bitangent, alongV))));
}
#endif
