#version 460

layout(local_size_x = 16, local_size_y = 8) in;

layout(rgba8) uniform writeonly image2D canvas;
layout(push_constant) uniform Paint { float time; };

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    vec2 grid = 4.0 * (p + 0.5) / imageSize(canvas);
    vec2 cell = floor(grid), inside = fract(grid) - 0.5;

    // Fine rings and thin joints are what shimmers without mips. These colours are sRGB, as stored.
    vec3 glaze = 0.55 + 0.4 * cos(0.6 * time + 0.55 * (cell.x + 2.0 * cell.y) + vec3(0, 1.1, 2.2));
    float rings = smoothstep(-0.4, 0.4, sin(60.0 * length(inside) - 3.0 * time));
    vec3 color = mod(cell.x + cell.y, 2.0) == 0.0 ? mix(vec3(0.08, 0.1, 0.16), glaze, rings) : vec3(0.92, 0.89, 0.82);
    color = mix(color, vec3(0.1), smoothstep(0.475, 0.49, max(abs(inside.x), abs(inside.y))));
    imageStore(canvas, p, vec4(color, 1));
}
