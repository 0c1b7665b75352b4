#version 460

layout(push_constant) uniform Lens { float aspect; };

layout(location = 0) out vec3 ray;

// One triangle covers the screen, and each pixel follows its ray to the floor.
void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, 0, 1);
    ray = vec3(0.55 * corner * vec2(aspect, 1) - vec2(0, 0.33), -1);
}
