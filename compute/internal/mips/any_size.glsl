// The kernel for any size and any device. A group's levels stay in shared memory.
//
// At an odd size a texel covers three of the level above, so a tile needs a margin on its
// right and bottom. Neighbouring groups both compute that margin; only its owner stores it.
#include "common.glsl"

layout(local_size_x_id = 0) in;

// 16 KiB is what every device has. Twice as much also halved the speed, by leaving room for fewer groups.
shared vec4 texels[1024];

// A Region is the part of a level that this group computes.
struct Region {
    ivec2 size, origin, extent, owned;
    int start; // in texels
};

Region regionOf(int level, int start) {
    int below = count - level, side = tile << below;
    Region r;
    r.size = sizeOf(level);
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

vec4 blend(vec4 a, vec4 b, vec4 c, vec3 weights) {
    return REDUCTION < MIN ? a * weights.x + b * weights.y + c * weights.z : combine(combine(a, b), c);
}

// weightsOf gives the shares that texel i takes of texels 2i, 2i+1 and 2i+2 of a row of n.
vec3 weightsOf(int i, int n) {
    return (n & 1) == 0 ? vec3(0.5, 0.5, 0) : vec3((n >> 1) - i, n >> 1, i + 1) / float(n);
}

vec4 read(bool fromSource, Region above, ivec2 local) {
    return fromSource ? fetch(above.origin + local) : texels[above.start + local.y * above.extent.x + local.x];
}

vec4 texelBelow(bool fromSource, Region above, ivec2 local) {
    #define TAP(x, y) read(fromSource, above, 2 * local + ivec2(x, y))
    if (((above.size.x | above.size.y) & 1) == 0) return reduce(TAP(0, 0), TAP(1, 0), TAP(0, 1), TAP(1, 1));
    // Along a side that is even, or just one texel, spare taps repeat the last.
    ivec2 second = min(above.size - 1, 1), third = second + (above.size & second);
    ivec2 p = (above.origin >> 1) + local;
    vec3 across = weightsOf(p.x, above.size.x);
    #define ROW(y) blend(TAP(0, y), TAP(second.x, y), TAP(third.x, y), across)
    return blend(ROW(0), ROW(second.y), ROW(third.y), weightsOf(p.y, above.size.y));
}

void makeLevel(int level, Region r, bool fromSource, Region above) {
    for (int i = int(gl_LocalInvocationIndex); i < r.extent.x * r.extent.y; i += int(gl_WorkGroupSize.x)) {
        ivec2 local = positionIn(r, i);
        vec4 value = texelBelow(fromSource, above, local);
        texels[r.start + i] = value;
        if (all(lessThan(local, r.owned))) store(level, r.origin + local, value);
    }
}

void main() {
    Region r = regionOf(1, 0);
    makeLevel(1, r, true, regionOf(0, 0));
    for (int level = 2; level <= count; level++) {
        barrier();
        Region above = r;
        r = regionOf(level, above.start + above.extent.x * above.extent.y);
        makeLevel(level, r, false, above);
    }
}
