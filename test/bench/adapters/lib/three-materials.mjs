import * as THREE from 'three';

/** The custom shaders of `level`: where each goes in three.js's own, and its code. */
const SHADERS = {
  stripes: ['fragmentShader', 'color_fragment', 'diffuseColor.rgb *= 0.75 + 0.25 * sin(40.0 * vMapUv.x);'],
  sway: ['vertexShader', 'begin_vertex', 'transformed.x += 0.1 * sin(4.0 * transformed.y);'],
  rim: [
    'fragmentShader',
    'emissivemap_fragment',
    'totalEmissiveRadiance += 0.3 * (1.0 - abs(dot(normal, normalize(vViewPosition))));',
  ],
};

export function material({ color, opacity, map, alphaCutoff = 0, shader }) {
  const result = new THREE.MeshStandardMaterial({
    color: new THREE.Color(...color),
    opacity,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
    map: map ? texture(map) : null,
    alphaTest: alphaCutoff,
  });
  if (!shader) return result;
  const [stage, chunk, code] = SHADERS[shader];
  result.customProgramCacheKey = () => shader;
  result.onBeforeCompile = (stages) => {
    stages[stage] = stages[stage].replace(`#include <${chunk}>`, `$&\n${code}`);
  };
  return result;
}

function texture({ data, width, height }) {
  return Object.assign(new THREE.DataTexture(data, width, height), {
    colorSpace: THREE.SRGBColorSpace,
    generateMipmaps: true,
    minFilter: THREE.LinearMipmapLinearFilter,
    magFilter: THREE.LinearFilter,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    anisotropy: 8,
    needsUpdate: true,
  });
}
