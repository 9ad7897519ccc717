uniform sampler2D reflection;

// The reflection is drawn flipped left to right, so that faces keep their winding.
void surface(inout Surface s) {
  vec2 uv = gl_FragCoord.xy / view.size;
  s.color *= textureLod(reflection, vec2(1.0 - uv.x, uv.y), 0.0).rgb;
}
