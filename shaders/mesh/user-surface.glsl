// Rows run downwards here. This keeps the usual cross(dFdx(p), dFdy(p)) of users' code facing the eye.
#define dFdy(value) (-dFdy(value))
#include "user-code"
#undef dFdy
