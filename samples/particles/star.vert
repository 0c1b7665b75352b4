#version 460
#include "galaxy.glsl"

layout(push_constant) uniform Draw {
    mat4 camera;
    float time;
    float brightness;
};

layout(location = 0) out vec3 light;

void main() {
    uint i = gl_VertexIndex;
    Star s = stars[i];
    vec3 home = orbit(i, time);
    gl_Position = camera * vec4(home + s.offset, 1);
    gl_PointSize = 1.0;

    vec3 color = mix(vec3(1.0, 0.58, 0.26), vec3(0.42, 0.4, 0.8), smoothstep(0.1, 0.7, length(home)));
    if (isYoung(i)) {
        color = clusterOf(i) % 11u == 0u ? vec3(1.6, 0.25, 0.55) : vec3(0.2, 0.5, 1.3);
    }
    color = mix(color, vec3(2.5, 0.9, 0.25), min(1.5 * length(s.velocity), 1.0)); // stirred stars heat up
    light = 0.22 * brightness * color;
}
