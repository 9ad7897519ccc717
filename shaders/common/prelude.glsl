// Included again after users' code, which may have lowered the default.
#if defined(SC_MULTI_DRAW) && !defined(SC_HAS_EXTENSIONS)
#define SC_HAS_EXTENSIONS
#extension GL_ANGLE_multi_draw : require
#endif
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
precision highp samplerCube;
precision highp sampler2DArrayShadow;
