// The linker joins this to the vertex shader's varying of the same name. What arrives is a blend
// of the triangle's three corners; lesson 5 shows how it is blended.
varying vec4 color;

void main() {
    gl_FragColor = color;
}
