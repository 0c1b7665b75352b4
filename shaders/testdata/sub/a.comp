layout(local_size_x = 3) in;
void main() {}
