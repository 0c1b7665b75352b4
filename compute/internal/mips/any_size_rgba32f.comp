#define FORMAT rgba32f
#include "any_size.glsl"
