#ifdef GL_ES
precision highp float;
#endif

uniform mat4 worldViewProjection;

attribute vec3 position;
attribute vec2 uv;

// A varying cannot share its attribute's name. A leading v is the usual way out.
varying vec3 vPosition;
varying vec2 vUV;

void main() {
    // Passed on before the matrix, so the ring stays on the ground wherever the camera goes.
    vPosition = position;
    vUV = uv;
    gl_Position = worldViewProjection * vec4(position, 1.0);
}
