uniform sampler2D image;

varying vec2 uv;
varying float brightness;

void main() {
    gl_FragColor = vec4(texture2D(image, uv).rgb * brightness, 1.0);
}
