#define FORMAT rgba16f
#include "mips.glsl"
