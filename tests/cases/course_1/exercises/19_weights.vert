// TASK: Each vertex follows just one bone, so the joints crease. Make `skin` the weighted
// sum of all three bones' matrices.
//
// Lesson 19 explains it: `glprimer show 19`. There is a hint at the end.

uniform mat4 bones[5];
uniform vec3 bone_colors[5];

// GLSL 1.10 has no integer attributes, so the bones' numbers travel as floats.
attribute vec3 bone_numbers;
attribute vec3 bone_weights;

varying vec3 normal_eye;
varying vec3 paint;

void main() {
    ivec3 bone = ivec3(bone_numbers);

    // Averaging the matrices comes to the same as averaging where they put the vertex, and the
    // result serves for the normal too.
    mat4 skin = bone_weights.x * bones[bone.x]
              + bone_weights.y * bones[bone.y]
              + bone_weights.z * bones[bone.z];
    gl_Position = gl_ModelViewProjectionMatrix * (skin * gl_Vertex);

    // With w = 0 a vector is turned but not moved. That will do while the bones do not stretch.
    normal_eye = gl_NormalMatrix * (skin * vec4(gl_Normal, 0.0)).xyz;

    // The same weights on colours show who pulls where.
    paint = mat3(bone_colors[bone.x], bone_colors[bone.y], bone_colors[bone.z]) * bone_weights;
}












// HINT: Matrices can be scaled and added. bone.x goes with bone_weights.x, and so on.
