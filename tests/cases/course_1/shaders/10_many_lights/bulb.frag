uniform vec3 color;

void main() {
    // A bulb makes its own light, and is bright enough to look nearly white.
    gl_FragColor = vec4(color + 0.45, 1.0);
}
