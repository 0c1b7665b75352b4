#version 460

layout(push_constant) uniform Inputs {
    float time;
    float aspect;
};

layout(location = 0) out vec3 color;

void main() {
    float angle = radians(90.0 + 120.0 * gl_VertexIndex) + 0.5 * time;
    gl_Position = vec4(0.8 * cos(angle) / aspect, 0.8 * sin(angle), 0, 1);
    color = vec3(equal(ivec3(gl_VertexIndex), ivec3(0, 1, 2)));
}
