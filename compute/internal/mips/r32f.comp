#define FORMAT r32f
#include "mips.glsl"
