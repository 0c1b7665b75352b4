#include "even.glsl"
