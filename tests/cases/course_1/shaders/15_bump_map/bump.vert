uniform vec3 to_light_eye;
uniform vec2 repeats;

// The way u grows along the surface. w is -1 where the image is mirrored, and otherwise 1.
attribute vec4 tangent;

varying vec2 uv;
varying vec3 to_light_tangent;
varying vec3 to_viewer_tangent;

void main() {
    // A tangent lies in the surface, so it moves as the surface does, not as a normal does.
    vec3 tangent_eye = normalize((gl_ModelViewMatrix * vec4(tangent.xyz, 0.0)).xyz);
    vec3 normal_eye = normalize(gl_NormalMatrix * gl_Normal);
    vec3 bitangent_eye = cross(normal_eye, tangent_eye) * tangent.w;

    // A vector on the left of a matrix is dotted with each column. That measures it along the
    // three axes, which is to say that it carries it into their space.
    mat3 axes = mat3(tangent_eye, bitangent_eye, normal_eye);
    to_light_tangent = to_light_eye * axes;
    to_viewer_tangent = -(gl_ModelViewMatrix * gl_Vertex).xyz * axes;

    uv = gl_MultiTexCoord0.xy * repeats;
    gl_Position = ftransform();
}
