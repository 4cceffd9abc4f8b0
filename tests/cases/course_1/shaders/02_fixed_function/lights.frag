void main() {
    // Here gl_Color is the vertex shader's gl_FrontColor, blended between a triangle's corners.
    gl_FragColor = gl_Color;
}
