struct Star {
    vec3 offset;
    vec3 velocity;
};

// scalar packs a vec3 into 12 bytes, as Go does.
layout(scalar) buffer Stars { Star stars[]; };

// random returns the nth of a star's numbers, between 0 and 1.
float random(uint star, uint n) {
    uint h = star * 8u + n;
    h = (h ^ h >> 16) * 0x7feb352du;
    h = (h ^ h >> 15) * 0x846ca68bu;
    return (float((h ^ h >> 16) >> 8) + 0.5) / 16777216.0;
}

vec2 bell(uint star, uint n) {
    float angle = 6.2831853 * random(star, n);
    return sqrt(-2.0 * log(random(star, n + 1u))) * vec2(cos(angle), sin(angle));
}

// Three stars in ten are young and blue, and huddle in clusters that share an orbit.
bool isYoung(uint star) { return star % 10u < 3u; }
uint clusterOf(uint star) { return 0x10000000u + star / 10u % 2500u; }

// Each orbit is an ellipse, turned a little further than the one inside it. Where
// ellipses crowd there is an arm, which lasts although the stars pass through it.
vec3 orbit(uint star, float time) {
    bool young = isYoung(star);
    uint leader = young ? clusterOf(star) : star;
    float radius = young ? 0.22 + 0.85 * random(leader, 0u) : -0.2 * log(random(leader, 0u) * random(leader, 1u));
    radius *= star % 10u == 9u ? 0.25 : 1.0; // the bulge
    float phase = 6.2831853 * random(leader, 2u) - time * 0.12 / (radius + 0.15);
    vec2 p = radius * vec2(1.1 * cos(phase), 0.8 * sin(phase));
    float turn = 3.4 * log(radius + 0.12) - 0.04 * time;
    p = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * p;
    p += bell(star, 3u) * (young ? 0.002 + 0.02 * random(leader, 5u) : 0.008);
    return vec3(p.x, bell(star, 5u).x * (0.006 + 0.035 * exp(-9.0 * radius)), p.y);
}
