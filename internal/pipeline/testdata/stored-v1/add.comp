uniform Inputs { int count; };
buffer Out { uint values[]; };

void main() { values[gl_GlobalInvocationID.x] += count; }
