#define FORMAT r32f
#include "any_size.glsl"
