// The fast kernel, for two to six levels that each halve exactly. A group takes 64x64 texels.
// Texture fetches bound it, and they are fastest when neighbouring threads fetch neighbouring
// texels; so threads lie on a Z curve, and each four of them, a quad, cover a 2x2 square.
#extension GL_KHR_shader_subgroup_quad : require
#include "common.glsl"

layout(local_size_x_id = 0) in; // 64 to 256

// Six levels halve exactly only if no tile hangs over an edge.
const bool WHOLE_TILES = KNOWN_COUNT == 6;

shared vec4 second[16][16];
shared vec4 fourth[4][4];

ivec2 zCurve(int i) {
    return ivec2((i & 1) | (i >> 1 & 2) | (i >> 2 & 4) | (i >> 3 & 8), (i >> 1 & 1) | (i >> 2 & 2) | (i >> 3 & 4) | (i >> 4 & 8));
}

ivec2 inLevel(int level, ivec2 local) { return ivec2(gl_WorkGroupID.xy) * (64 >> level) + local; }

// Threads past the image's edge carry on, for their quad's sake, with values that nothing keeps.
void keep(int level, ivec2 local, vec4 value) {
    ivec2 p = inLevel(level, local);
    if (WHOLE_TILES || level <= count && all(lessThan(p, sourceSize >> level))) store(level, p, value);
}

ivec2 sourceOf(ivec2 local) {
    ivec2 p = 2 * inLevel(1, local);
    return WHOLE_TILES ? p : min(p, sourceSize - 2);
}

vec4 firstLevel(ivec2 local) {
    ivec2 p = sourceOf(local);
    return reduce(fetch(p), fetch(p + ivec2(1, 0)), fetch(p + ivec2(0, 1)), fetch(p + 1));
}

#ifdef PACKED
// One gather brings four texels as they are stored. Decoding a quarter of the
// image this way moves work from the busy texture units to the idle arithmetic ones.
uniform usampler2DArray packedSource;

vec4 decode(uint bits) {
    vec4 c = unpackUnorm4x8(bits);
    return weighted(vec4(mix(pow(c.rgb / 1.055 + 0.055 / 1.055, vec3(2.4)), c.rgb / 12.92, lessThan(c.rgb, vec3(0.04045))), c.a));
}

vec4 firstLevelByGather(ivec2 local) {
    uvec4 bits = textureGather(packedSource, vec3(vec2(sourceOf(local) + 1) / sourceSize, gl_WorkGroupID.z));
    return reduce(decode(bits.x), decode(bits.y), decode(bits.z), decode(bits.w));
}
#else
#define firstLevelByGather firstLevel
#endif

vec4 reduceQuad(vec4 value) {
    value = combine(value, subgroupQuadSwapHorizontal(value));
    return finish(combine(value, subgroupQuadSwapVertical(value)));
}

#define SQUARE(level, p) reduce(level[2 * p.y][2 * p.x], level[2 * p.y][2 * p.x + 1], level[2 * p.y + 1][2 * p.x], level[2 * p.y + 1][2 * p.x + 1])

// makeTwoLevels is the work of the ith of 256 threads.
void makeTwoLevels(int i) {
    bvec2 side = bvec2(i & 1, i & 2);

    // Each 32 threads make four patches of 8x4 texels of the first level, a texel of each a thread.
    ivec2 lane = zCurve(i & 31), corner = zCurve(i & ~31), p = 2 * corner + lane;
    vec4 a = firstLevelByGather(p), b = firstLevel(p + ivec2(8, 0)), c = firstLevel(p + ivec2(0, 4)), d = firstLevel(p + ivec2(8, 4));
    keep(1, p, a);
    keep(1, p + ivec2(8, 0), b);
    keep(1, p + ivec2(0, 4), c);
    keep(1, p + ivec2(8, 4), d);

    // A quad trades values so that each of its threads ends up with the sum for one patch.
    vec4 top = combine(side.x ? b : a, subgroupQuadSwapHorizontal(side.x ? a : b));
    vec4 bottom = combine(side.x ? d : c, subgroupQuadSwapHorizontal(side.x ? c : d));
    vec4 value = finish(combine(side.y ? bottom : top, subgroupQuadSwapVertical(side.y ? top : bottom)));
    p = corner + lane / 2 + ivec2(side) * ivec2(4, 2);
    second[p.y][p.x] = value;
    keep(2, p, value);
}

void main() {
    int i = int(gl_LocalInvocationIndex);
    for (int first = 0; first < 256; first += int(gl_WorkGroupSize.x)) makeTwoLevels(first + i);
    ivec2 p = zCurve(i);
    barrier();
    if (i < 64) {
        vec4 value = SQUARE(second, p);
        keep(3, p, value);
        value = reduceQuad(value);
        if ((i & 3) == 0) {
            fourth[p.y / 2][p.x / 2] = value;
            keep(4, p / 2, value);
        }
    }
    if (count <= 4) return;
    barrier();
    if (i < 4) {
        vec4 value = SQUARE(fourth, p);
        keep(5, p, value);
        value = reduceQuad(value);
        if (i == 0) keep(6, ivec2(0), value);
    }
}
