// TASK: This shader does not compile. Mend it, one message at a time, until it draws the
// texture times gl_Color.
//
// Lesson 6 explains it: `glprimer show 6`. There is a hint at the end.

// Mind the capital D, here and in texture2D. Later versions of GLSL have a function called
// `texture`, but in 1.10 the name is free.
uniform sampler2D texture;

void main() {
    // gl_TexCoord is an array of vec4, one for each set of coordinates. A flat image needs the
    // first two numbers of the first set, and .st is another way to write .xy.
    vec2 uv = gl_TexCoord[0].st;

    // uv seldom hits the middle of a texel, so the sampler blends the nearest ones.
    vec4 texel = texture2D(texture, uv);

    // Vectors multiply part by part: red by red, green by green, and alpha by alpha too.
    gl_FragColor = texel * gl_Color;
}












// HINT: There are three mistakes. GLSL minds capitals, an array needs an index, and a flat
// image takes two coordinates.
