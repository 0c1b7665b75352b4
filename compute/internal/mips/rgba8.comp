#define FORMAT rgba8
#include "mips.glsl"
