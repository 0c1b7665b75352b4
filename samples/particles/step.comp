#version 460
#include "galaxy.glsl"

layout(local_size_x = 128) in;

layout(push_constant) uniform Step {
    vec3 hand;
    float time;
    vec3 handMotion;
    float dt;
    bool pull;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    Star s = stars[i];
    vec3 toHand = hand - (orbit(i, time) + s.offset);
    float squared = dot(toHand, toHand);

    // Stars differ in weight, so a stir smears them out instead of moving them as one.
    float lightness = 0.3 + random(i, 7u);
    s.velocity += 5.0 * lightness * exp(-60.0 * squared) * handMotion;
    if (pull) {
        vec3 swirl = cross(vec3(0, 1, 0), toHand);
        s.velocity += dt * lightness * (toHand + 0.25 * swirl) / (squared + 0.02);
    }
    // A damped spring leads each star back to its orbit.
    s.velocity -= dt * (1.2 * s.offset + 1.6 * s.velocity);
    s.offset += dt * s.velocity;
    stars[i] = s;
}
