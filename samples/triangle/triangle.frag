#version 460

layout(location = 0) in vec3 color;
layout(location = 0) out vec4 pixel;

void main() {
    // Try color.bgr, or color * color, and save.
    pixel = vec4(color, 1);
}
