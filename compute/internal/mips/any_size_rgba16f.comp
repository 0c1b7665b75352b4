#define FORMAT rgba16f
#include "any_size.glsl"
