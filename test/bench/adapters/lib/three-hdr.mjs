import * as THREE from 'three';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js';
import { CopyShader } from 'three/addons/shaders/CopyShader.js';

const TO_LINEAR = `uniform sampler2D tDiffuse;
varying vec2 vUv;
void main() {
  vec3 c = texture2D(tDiffuse, vUv).rgb;
  gl_FragColor = vec4(mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)), 1.0);
}`;

/** The steps of scengine's adapter: a half-float target, its encoding for display, and one screen filter. */
export function hdrChain(renderer, { width, height }) {
  const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.HalfFloatType });
  const displayed = new THREE.WebGLRenderTarget(width, height, { depthBuffer: false });
  const output = new OutputPass();
  const filter = Object.assign(new ShaderPass({ ...CopyShader, fragmentShader: TO_LINEAR }), {
    renderToScreen: true,
  });
  renderer.outputColorSpace = THREE.SRGBColorSpace;
  return {
    target,
    finish() {
      output.render(renderer, displayed, target);
      filter.render(renderer, null, displayed);
    },
  };
}
