#define PACKED
#include "even.glsl"
