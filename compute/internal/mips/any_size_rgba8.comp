#define FORMAT rgba8
#include "any_size.glsl"
