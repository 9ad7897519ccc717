// A program needs a fragment stage even when nothing is rasterised.
out vec4 scFragment;

void main() {
  scFragment = vec4(0.0);
}
