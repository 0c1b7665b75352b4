// A dispatch takes each tile of its source through several levels without rounding them.
// The last level also goes to a float buffer, the carry, as the source of the next dispatch.

layout(constant_id = 1) const int MAX_LEVELS = 6;
layout(constant_id = 2) const int REDUCTION = 0;
layout(constant_id = 3) const bool SRGB = false;
layout(constant_id = 4) const bool FROM_CARRY = false;
// The levels to make, if that is known here. Knowing spares each store its checks.
layout(constant_id = 5) const int KNOWN_COUNT = 0;

const int AVERAGE = 0, AVERAGE_CHANNELS = 1, MIN = 2, MAX = 3;

uniform sampler2DArray source;
#ifdef FORMAT
layout(FORMAT)
#endif
uniform writeonly image2DArray levels[MAX_LEVELS];
buffer Carry { vec4 carry[]; };

layout(push_constant) uniform Step {
    ivec2 sourceSize;
    int levelCount;
    int tile;      // a group's side at the last level
    int carryFrom; // where the source starts in carry
    int carryTo;   // and where the last level does, or -1
};

#define count (KNOWN_COUNT > 0 ? KNOWN_COUNT : levelCount)

ivec2 sizeOf(int level) { return max(sourceSize >> level, 1); }

int carryIndex(int start, ivec2 size, ivec2 p) {
    return start + (int(gl_WorkGroupID.z) * size.y + p.y) * size.x + p.x;
}

vec4 weighted(vec4 texel) {
    if (REDUCTION != AVERAGE) return texel;
    // A weight that never quite reaches zero lets wholly clear areas keep their plain average.
    float weight = max(texel.a, 1e-20);
    return vec4(texel.rgb * weight, weight);
}

vec4 fetch(ivec2 p) {
    if (FROM_CARRY) return carry[carryIndex(carryFrom, sourceSize, p)];
    return weighted(texelFetch(source, ivec3(p, gl_WorkGroupID.z), 0));
}

vec3 encodeSRGB(vec3 c) {
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
}

void store(int level, ivec2 p, vec4 value) {
    if (level == count && carryTo >= 0) carry[carryIndex(carryTo, sizeOf(level), p)] = value;
    if (REDUCTION == AVERAGE) value.rgb /= value.a;
    if (SRGB) value.rgb = encodeSRGB(value.rgb);
    // Some devices index arrays of images with constants only.
    #define STORE(i) case i + 1: imageStore(levels[i < MAX_LEVELS ? i : 0], ivec3(p, gl_WorkGroupID.z), value); break;
    switch (level) { STORE(0) STORE(1) STORE(2) STORE(3) STORE(4) STORE(5) }
}

vec4 combine(vec4 a, vec4 b) {
    if (REDUCTION == MIN) return min(a, b);
    if (REDUCTION == MAX) return max(a, b);
    return a + b;
}

// finish turns four combined texels into one.
vec4 finish(vec4 four) { return REDUCTION < MIN ? 0.25 * four : four; }

vec4 reduce(vec4 a, vec4 b, vec4 c, vec4 d) { return finish(combine(combine(a, b), combine(c, d))); }
