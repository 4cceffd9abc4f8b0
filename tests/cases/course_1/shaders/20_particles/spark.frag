#version 120

varying vec3 glow;

void main() {
    // Brightest in the middle of the square, and black, which adds nothing, outside its circle.
    vec2 from_center = gl_PointCoord * 2.0 - 1.0;
    float inside = max(1.0 - dot(from_center, from_center), 0.0);
    gl_FragColor = vec4(0.7 * glow * inside * inside, 1.0);
}
