#version 460

uniform sampler2D tiles;

uniform Floor {
    float time;
    bool tintLevels;
};

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 pixel;

void main() {
    const vec3 haze = vec3(0.85, 0.68, 0.52), zenith = vec3(0.12, 0.28, 0.62);
    float reach = 1.0 / max(-ray.y, 1e-4);
    vec2 size = textureSize(tiles, 0);
    vec2 ground = mat2(0.96, 0.28, -0.28, 0.96) * (reach * ray.xz - vec2(0, 0.4 * time));
    vec2 uv = 0.5 * ground * vec2(size.y / size.x, 1);

    vec4 texel = texture(tiles, uv);
    vec3 color = mix(vec3(0.2), texel.rgb, texel.a);
    if (tintLevels) {
        color *= 0.6 + 0.4 * cos(2.0 * floor(textureQueryLod(tiles, uv).x) + vec3(0, 2, 4));
    }
    color = mix(haze, color, exp(-0.012 * reach));
    pixel = vec4(ray.y < 0.0 ? color : mix(zenith, haze, exp(-9.0 * ray.y)), 1);
}
