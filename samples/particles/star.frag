#version 460

layout(location = 0) in vec3 light;
layout(location = 0) out vec4 pixel;

void main() { pixel = vec4(light, 0); }
