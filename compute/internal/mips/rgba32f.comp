#define FORMAT rgba32f
#include "mips.glsl"
