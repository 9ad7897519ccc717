// Included again after users' code, which may have lowered the default.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp sampler3D;
precision highp isampler2D;
precision highp samplerCube;
precision highp sampler2DArrayShadow;
