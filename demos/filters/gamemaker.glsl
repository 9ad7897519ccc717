// An arcade tube, written as for GameMaker.
// It runs with dialect: 'gamemaker'.
varying vec2 v_vTexcoord;
varying vec4 v_vColour;
uniform float percent;

void main() {
  vec2 p = v_vTexcoord - 0.5;
  p *= 1.0 + 0.3 * percent * dot(p, p);
  vec2 uv = p + 0.5;

  // The three beams do not quite meet.
  vec2 miss = vec2(0.0015 * percent, 0.0);
  vec3 color = texture2D(gm_BaseTexture, uv).rgb;
  color.r = texture2D(gm_BaseTexture, uv + miss).r;
  color.b = texture2D(gm_BaseTexture, uv - miss).b;

  float lines = 0.97 + 0.15 * sin(900.0 * uv.y);
  vec2 glass = 1.0 - smoothstep(0.47, 0.5, abs(p));
  color *= mix(1.0, lines * glass.x * glass.y, percent);
  gl_FragColor = v_vColour * vec4(color, 1.0);
}
