// Each workgroup takes a tile of the source through several levels, which stay in shared
// memory, unrounded. The last goes on to the next dispatch through a float buffer.
//
// At an odd size a texel covers three of the level above, so a tile needs a margin on its
// right and bottom. Neighbouring groups both compute that margin; only its owner stores it.

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int MAX_LEVELS = 6;
layout(constant_id = 2) const int SHARED_TEXELS = 512;
layout(constant_id = 3) const int REDUCTION = 0;
layout(constant_id = 4) const bool SRGB = false;
layout(constant_id = 5) const bool FROM_CARRY = false;
// The first two levels halve exactly, so a thread can take a 4x4 block through both.
layout(constant_id = 6) const bool BLOCKS = false;

const int AVERAGE = 0, AVERAGE_CHANNELS = 1, MIN = 2, MAX = 3;

uniform sampler2DArray source;
layout(FORMAT) uniform writeonly image2DArray levels[MAX_LEVELS];
buffer Carry { vec4 carry[]; };

layout(push_constant) uniform Step {
    ivec2 sourceSize;
    int count;     // of levels to make
    int tile;      // a group's side at the last of them
    int carryFrom; // where the source starts in carry
    int carryTo;   // and the last level, or -1
};

shared vec4 texels[SHARED_TEXELS];

// A Region is the part of a level that this group computes.
struct Region {
    ivec2 size, origin, extent, owned;
    int start; // in texels
};

Region regionOf(int level, int start) {
    int below = count - level, side = tile << below;
    Region r;
    r.size = max(sourceSize >> level, 1);
    r.origin = ivec2(gl_WorkGroupID.xy) * side;
    // Each odd level further down adds to the margin, so it is the low bits of the size.
    r.extent = min(side + (r.size & ((1 << below) - 1)), r.size - r.origin);
    r.owned = mix(ivec2(side), r.extent, equal(gl_WorkGroupID.xy + 1, gl_NumWorkGroups.xy));
    r.start = start;
    return r;
}

// positionIn is i % width and i / width, without the integer division that GPUs lack.
ivec2 positionIn(Region r, int i) {
    int y = int((float(i) + 0.5) / float(r.extent.x));
    return ivec2(i - y * r.extent.x, y);
}

int carryIndex(int start, ivec2 size, ivec2 p) {
    return start + (int(gl_WorkGroupID.z) * size.y + p.y) * size.x + p.x;
}

vec4 fetch(ivec2 p) {
    if (FROM_CARRY) return carry[carryIndex(carryFrom, sourceSize, p)];
    vec4 texel = texelFetch(source, ivec3(p, gl_WorkGroupID.z), 0);
    if (REDUCTION != AVERAGE) return texel;
    // A weight that never quite reaches zero lets wholly clear areas keep their plain average.
    float weight = max(texel.a, 1e-20);
    return vec4(texel.rgb * weight, weight);
}

vec3 encodeSRGB(vec3 c) {
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
}

void store(int level, Region r, ivec2 local, vec4 value) {
    if (any(greaterThanEqual(local, r.owned))) return;
    ivec3 p = ivec3(r.origin + local, gl_WorkGroupID.z);
    if (level == count && carryTo >= 0) carry[carryIndex(carryTo, r.size, p.xy)] = value;
    if (REDUCTION == AVERAGE) value.rgb /= value.a;
    if (SRGB) value.rgb = encodeSRGB(value.rgb);
    // Some devices index arrays of images with constants only.
    #define STORE(i) case i + 1: imageStore(levels[i < MAX_LEVELS ? i : 0], p, value); break;
    switch (level) { STORE(0) STORE(1) STORE(2) STORE(3) STORE(4) STORE(5) }
}

vec4 combine(vec4 a, vec4 b, vec4 c, vec4 d) {
    if (REDUCTION == MIN) return min(min(a, b), min(c, d));
    if (REDUCTION == MAX) return max(max(a, b), max(c, d));
    return 0.25 * (a + b + c + d);
}

vec4 combine(vec4 a, vec4 b, vec4 c, vec3 weights) {
    if (REDUCTION == MIN) return min(min(a, b), c);
    if (REDUCTION == MAX) return max(max(a, b), c);
    return a * weights.x + b * weights.y + c * weights.z;
}

// weightsOf gives the shares that texel i takes of texels 2i, 2i+1 and 2i+2 of a row of n.
vec3 weightsOf(int i, int n) {
    return (n & 1) == 0 ? vec3(0.5, 0.5, 0) : vec3(n / 2 - i, n / 2, i + 1) / float(n);
}

vec4 read(bool fromSource, Region above, ivec2 local) {
    return fromSource ? fetch(above.origin + local) : texels[above.start + local.y * above.extent.x + local.x];
}

vec4 reduceEven(bool fromSource, Region above, ivec2 local) {
    #define TAP(x, y) read(fromSource, above, 2 * local + ivec2(x, y))
    return combine(TAP(0, 0), TAP(1, 0), TAP(0, 1), TAP(1, 1));
}

vec4 reduce(bool fromSource, Region above, ivec2 local) {
    if (((above.size.x | above.size.y) & 1) == 0) return reduceEven(fromSource, above, local);
    // Along a side that is even, or just one texel, spare taps repeat the last.
    ivec2 second = min(above.size - 1, 1), third = second + (above.size & second);
    ivec2 p = above.origin / 2 + local;
    vec3 across = weightsOf(p.x, above.size.x);
    #define ROW(y) combine(TAP(0, y), TAP(second.x, y), TAP(third.x, y), across)
    return combine(ROW(0), ROW(second.y), ROW(third.y), weightsOf(p.y, above.size.y));
}

#define EACH(i, r) for (int i = int(gl_LocalInvocationIndex); i < r.extent.x * r.extent.y; i += int(gl_WorkGroupSize.x))

void reduceLevel(bool fromSource, Region above, int level, Region r) {
    EACH(i, r) {
        ivec2 local = positionIn(r, i);
        vec4 value = reduce(fromSource, above, local);
        texels[r.start + i] = value;
        store(level, r, local, value);
    }
}

void reduceBlocks(Region top, Region middle, Region r) {
    EACH(i, r) {
        ivec2 local = positionIn(r, i), p = 2 * local;
        vec4 a = reduceEven(true, top, p), b = reduceEven(true, top, p + ivec2(1, 0));
        vec4 c = reduceEven(true, top, p + ivec2(0, 1)), d = reduceEven(true, top, p + ivec2(1, 1));
        store(1, middle, p, a);
        store(1, middle, p + ivec2(1, 0), b);
        store(1, middle, p + ivec2(0, 1), c);
        store(1, middle, p + ivec2(1, 1), d);
        vec4 value = combine(a, b, c, d);
        texels[i] = value;
        store(2, r, local, value);
    }
}

void main() {
    int level = BLOCKS ? 2 : 1;
    Region r = regionOf(level, 0);
    if (BLOCKS) {
        reduceBlocks(regionOf(0, 0), regionOf(1, 0), r);
    } else {
        reduceLevel(true, regionOf(0, 0), 1, r);
    }
    while (level++ < count) {
        barrier();
        Region above = r;
        r = regionOf(level, above.start + above.extent.x * above.extent.y);
        reduceLevel(false, above, level, r);
    }
}
