// TASK: Find the bug. From the front this looks nearly right, but turn the sphere and the
// light goes astray.
//
// Lesson 8 explains it: `glprimer show 8`. There is a hint at the end.

const vec4 light_position_world = vec4(4.0, 4.0, 4.0, 1.0);
const float shininess = 6.0;

// The rasteriser blends these between the three corners of each triangle.
varying float diffuse_intensity;
varying float specular_intensity;

void main() {
    // A dot product means something only if both vectors are in one space. Eye space is the
    // handy one, since there the viewer sits at the origin.
    vec3 position_eye = (gl_ModelViewMatrix * gl_Vertex).xyz;
    vec3 light_eye = (gl_ModelViewMatrix * light_position_world).xyz;
    vec3 normal_eye = normalize(gl_NormalMatrix * gl_Normal);

    vec3 to_light = normalize(light_eye - position_eye);
    vec3 to_viewer = normalize(-position_eye);

    // reflect() wants the ray that arrives, which runs against to_light.
    vec3 bounce = reflect(-to_light, normal_eye);

    // A surface that faces away gets no light, rather than negative light.
    diffuse_intensity = max(dot(normal_eye, to_light), 0.0);
    specular_intensity = pow(max(dot(bounce, to_viewer), 0.0), shininess);

    // Short for gl_ModelViewProjectionMatrix * gl_Vertex.
    gl_Position = ftransform();
}












// HINT: Every vector in a dot product must be in the same space. Does each name that ends in
// _eye tell the truth?
