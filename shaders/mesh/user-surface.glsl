#ifdef SC_READS_SCENE
#include "../transparency/scene-behind.glsl"
#endif

// Rows run downwards here. Negating dFdy keeps the usual cross(dFdx(p), dFdy(p)) in users' code facing the eye.
#define dFdy(value) (-dFdy(value))
#include "user-code"
#undef dFdy
