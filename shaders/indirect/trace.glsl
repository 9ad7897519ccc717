// Rays through a snapshot of the scene: a BVH of meshes, each with a BVH of triangles. features/indirect/snapshot.ts,
// traced-shapes.ts and threaded-bvh.ts have the layouts, and light-block.ts fills the block.
#include "../common/table.glsl"
#include "rays.glsl"

const int MOST_LIGHTS = 64;
const int MOST_EMITTERS = 16;
const int INSTANCE_TEXELS = 5;

const int CASTS_SHADOWS = 1;
const int DOUBLE_SIDED = 2;
const int CUT_OUT = 4;

layout(std140) uniform ScLightBlock {
  // Of lights, of emitters, and of the nodes in the BVH of meshes.
  ivec4 counts;
  vec4 ambientAndReach;
  // The environment's intensity, and the cosine and sine of its rotation.
  vec4 sky;
  vec4 lights[3 * MOST_LIGHTS];
  // Its sphere. Then its power, and the texel of its instance.
  vec4 emitters[2 * MOST_EMITTERS];
};

uniform isampler2D scInstances;
uniform isampler2D scShapes;

// What the last ray hit: the texels of the instance, or -1, and of the triangle, and how far it went.
int hitInstance;
int hitTriangle;
float hitDistance;

mat3x4 intoBoxOf(int instance) {
  return mat3x4(scTableFloats(scInstances, instance), scTableFloats(scInstances, instance + 1), scTableFloats(scInstances, instance + 2));
}

// The columns are its vertices.
mat3 verticesOf(int triangle) {
  ivec3 first = scTableInts(scShapes, triangle).xyz;
  ivec3 second = scTableInts(scShapes, triangle + 1).xyz;
  ivec3 z = (first >> 21 & 2047) | (second >> 21 & 1023) << 11;
  return transpose(mat3(first & 0x1fffff, second & 0x1fffff, z)) / 2097151.0;
}

vec3 inverseOf(vec3 direction) {
  return 1.0 / (direction + vec3(equal(direction, vec3(0.0))) * 1e-20);
}

// Walks on from `node` to the next leaf that a ray meets, and returns its link, or 0 at the end. The tree spans 0 to 1.
int nextLeaf(isampler2D table, int root, int count, inout int node, vec3 origin, vec3 inverse) {
  int leaf = 0;
  while (leaf == 0 && node < count) {
    ivec4 words = scTableInts(table, root + node);
    vec3 low = (vec3(words.xyz & 65535) / 65535.0 - origin) * inverse;
    vec3 high = (vec3(words.xyz >> 16 & 65535) / 65535.0 - origin) * inverse;
    bool isMet = max(scLargest(min(low, high)), 0.0) <= min(-scLargest(-max(low, high)), hitDistance);
    node = isMet || words.w < 0 ? node + 1 : words.w;
    leaf = isMet ? min(words.w, 0) : 0;
  }
  return leaf;
}

// Möller and Trumbore 1997, with edges a hair wider, so that no ray slips between two triangles. Negative for a miss.
float distanceTo(mat3 vertices, vec3 origin, vec3 direction) {
  vec3 first = vertices[1] - vertices[0];
  vec3 second = vertices[2] - vertices[0];
  vec3 across = cross(direction, second);
  vec3 lever = cross(origin - vertices[0], first);
  vec3 found = vec3(dot(origin - vertices[0], across), dot(direction, lever), dot(second, lever)) / dot(first, across);
  return min(found.x, found.y) >= -2e-5 && found.x + found.y <= 1.00002 ? found.z : -1.0;
}

// A ray for a shadow stops at the first caster. Half of a cut-out's triangles let each ray through, by `seed`, and all do if that is 0.
void trace(vec3 origin, vec3 direction, float range, bool isForShadow, int seed) {
  hitInstance = -1;
  hitDistance = range;
  vec3 inTree = 0.5 + 0.5 * origin / ambientAndReach.w;
  vec3 inverseInTree = inverseOf(0.5 * direction / ambientAndReach.w);
  int node = range > 0.0 ? 0 : counts.z;
  // The mesh that the ray is in: its texel, its record, the next node of its shape, and the ray in its box.
  int instance = 0;
  ivec4 record = ivec4(0);
  int shapeNode = 0;
  vec3 from, along;
  while (node < counts.z || shapeNode < record.y - record.x) {
    if (shapeNode >= record.y - record.x) {
      int leaf = nextLeaf(scInstances, 0, counts.z, node, inTree, inverseInTree);
      if (leaf == 0) return;
      instance = counts.z + INSTANCE_TEXELS * (~leaf >> 3);
      mat3x4 intoBox = intoBoxOf(instance);
      from = vec4(origin, 1.0) * intoBox;
      along = vec4(direction, 0.0) * intoBox;
      record = scTableInts(scInstances, instance + 3);
      bool isPassed = (isForShadow && (record.z & CASTS_SHADOWS) == 0) || (seed == 0 && (record.z & CUT_OUT) != 0);
      shapeNode = isPassed ? record.y : 0;
    }
    int leaf = nextLeaf(scShapes, record.x, record.y - record.x, shapeNode, from, inverseOf(along));
    for (int i = leaf == 0 ? 0 : ~leaf & 7; i > 0; i--) {
      int triangle = record.y + 2 * ((~leaf >> 3) + i - 1);
      float found = distanceTo(verticesOf(triangle), from, along);
      bool isHole = (record.z & CUT_OUT) != 0 && ((triangle + seed) * 0x2c1b3c6d & 0x10000) != 0;
      if (found <= 0.0 || found >= hitDistance || isHole) continue;
      hitInstance = instance;
      hitTriangle = triangle;
      hitDistance = found;
    }
    if (isForShadow && hitInstance >= 0) return;
  }
}

// The unit normal of what was hit, on the side of the ray's origin. `isBack` if that side is not drawn.
vec3 hitNormal(vec3 direction, out bool isBack) {
  mat3 vertices = verticesOf(hitTriangle);
  vec3 normal = normalize(mat3(intoBoxOf(hitInstance)) * normalize(cross(vertices[1] - vertices[0], vertices[2] - vertices[0])));
  bool facesAway = dot(normal, direction) > 0.0;
  isBack = facesAway && (scTableInts(scInstances, hitInstance + 3).z & DOUBLE_SIDED) == 0;
  return facesAway ? -normal : normal;
}
