precision highp float;
precision highp int;

uniform highp sampler2D scScreen;
#define gm_BaseTexture scScreen
