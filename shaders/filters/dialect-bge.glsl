precision highp float;
precision highp int;

uniform highp sampler2D scScreen;
#define bgl_RenderedTexture scScreen
uniform float bgl_RenderedTextureWidth;
uniform float bgl_RenderedTextureHeight;
uniform vec2 bgl_TextureCoordinateOffset[9];

varying vec4 scTexCoord[4];
