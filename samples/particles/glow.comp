#version 460

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D light;
layout(rgba8) uniform writeonly image2D screen;

// blurred reads a mip level through two diagonal taps, which hides its texels' edges.
vec3 blurred(vec2 uv, int level) {
    vec2 step = 0.4 * vec2(1, (level & 1) * 2 - 1) * float(1 << level) / textureSize(light, 0);
    return 0.5 * (textureLod(light, uv + step, level).rgb + textureLod(light, uv - step, level).rgb);
}

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    vec2 uv = (p + 0.5) / imageSize(screen);
    vec3 c = 0.45 * texelFetch(light, p, 0).rgb + 0.3 * blurred(uv, 1) + 0.25 * blurred(uv, 4) + vec3(0.001, 0.001, 0.003);
    c = 1.0 - exp(-c);
    // A storage image holds the bytes themselves, so the sRGB encoding is ours to do.
    imageStore(screen, p, vec4(mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308))), 1));
}
