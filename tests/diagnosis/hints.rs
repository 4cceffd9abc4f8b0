//! One mistake gives one error, with the caret on the cause and a fix that works.

use super::*;

const STRICT: &str = "110 100 300";

#[test]
#[rustfmt::skip]
fn names() {
    expect(Level::Error, &[
        (ALL, "uniform float u_speed; | OUT = vec4(sin(u_sped), 0.5, 0.0, 1.0);", "u_sped", "`u_speed`"),
        (ALL, "vec3 lightDir = vec3(1.0); OUT = vec4(lightdir * 0.5, 1.0);", "lightdir", "`lightDir`"),
        (ALL, "#define RADIUS 0.5 | OUT = vec4(RADUIS);", "RADUIS", "`RADIUS`"),
        (ALL, "OUT = vec4(gl_Fragcoord.xy, 0.0, 1.0);", "gl_Fragcoord", "`gl_FragCoord`"),
        (ALL, "OUT = vec4(smoothStep(0.0, 1.0, uv.x));", "smoothStep", "`smoothstep`"),
        (ALL, "OUT = vec4(normalise(uv), 0.0, 1.0);", "normalise", "`normalize`"),
        (ALL, "OUT = vec4(lenght(uv));", "lenght", "`length`"),
        (ALL, "OUT = Vec4(uv, 0.0, 1.0);", "Vec4", "`vec4`"),
        (ALL, "float ring(vec2 p) { return p.x; } | OUT = vec4(rign(uv));", "rign", "`ring`"),
        ("110 120 100", "OUT = texture2d(image, uv);", "texture2d", "`texture2D`"),
        ("300 330 toy", "OUT = Texture(image, uv);", "Texture", "`texture`"),
        (ALL, "OUT = vec4(sin(uv.x * PI));", "PI", "3.14159"),
        (ALL, "const int MAX_TAPS = 2;\nuniform float k[MAX_TAP]; | OUT = vec4(k[0]);", "MAX_TAP", "`MAX_TAPS`"),
        (ALL, "const int rings = RINGS; | OUT = vec4(1.0);", "RINGS", "`#define RINGS"),
        ("toy", "OUT = vec4(cos(iTme));", "iTme", "`iTime`"),
        (ALL, "OUT = vec4(snoise(uv));", "snoise", "define it above"),
        (ALL, "OUT = vec4(late);\n    float late = 1.0;", "late", "not declared until line"),
        (ALL, "if (uv.x > 0.5) { float inner = 1.0; }\n    OUT = vec4(inner);", "inner", "ends with its block"),
        (ALL, "float f() { return g(1.0); }\nfloat g(float x) { return x; } | OUT = vec4(f());", "g", "`float g(float);`"),
        (ALL, "struct Light { vec3 color; };\nuniform Light sun; | OUT = vec4(sun.colour, 1.0);", "colour", "`color`"),
        ("110 120", "OUT = gl_LightSource[0].difuse;", "difuse", "`diffuse`"),
        (NOT_TOY, "OUT = vec4(gl_Normal, 1.0);", "gl_Normal", "only a vertex shader"),
        (ALL, "OUT = vec4(tint);\n    OUT += vec4(tint.x);\n    OUT *= tint;", "tint", "declare it"),
    ]);
}

#[test]
#[rustfmt::skip]
fn habits_from_other_languages() {
    expect(Level::Error, &[
        (ALL, "OUT = vec4(lerp(0.2, 1.0, uv.x));", "lerp", "`mix`"),
        (ALL, "OUT = vec4(frac(uv * 4.0), 0.0, 1.0);", "frac", "`fract`"),
        (ALL, "OUT = vec4(saturate(uv.x + 0.1));", "saturate(uv.x + 0.1)", "`clamp(uv.x + 0.1, 0.0, 1.0)`"),
        (ALL, "uniform mat4 m; | OUT = mul(m, vec4(1.0) + 0.5);", "mul(m, vec4(1.0) + 0.5)", "m * (vec4(1.0) + 0.5)"),
        (ALL, "OUT = vec4(atan2(uv.y, uv.x));", "atan2", "`atan`"),
        (ALL, "OUT = vec4(fmod(uv.x, 0.5));", "fmod(uv.x, 0.5)", "`mod`"),
        (ALL, "OUT = vec4(rsqrt(uv.x));", "rsqrt", "`inversesqrt`"),
        ("300 330 toy", "OUT = image.Sample(uv);", "image.Sample(uv)", "`texture(image, uv)`"),
        (ALL, "OUT = tex2D(image, uv);", "tex2D", "`texture"),
        (ALL, "OUT = float4(uv, 0.0, 1.0);", "float4", "`vec4`"),
        (ALL, "float3 c = vec3(1.0); OUT = c.xyzx;", "float3", "`vec3`"),
        (ALL, "uniform float4x4 m; | OUT = m[0];", "float4x4", "`mat4`"),
        (ALL, "half h = 1.0; OUT = vec4(h);", "half", "`float`"),
        (ALL, "static const float k = 1.0; | OUT = vec4(k);", "static", "remove"),
        (ALL, "int n = 1; OUT = vec4((float)n);", "(float)n", "`float(n)`"),
        ("300 330 toy", "OUT = vec4(uv.x % 0.5);", "uv.x % 0.5", "`mod(uv.x, 0.5)`"),
        (ALL, "OUT = vec4(1.0); if (uv.x) OUT *= 0.5;", "uv.x", "`uv.x != 0.0`"),
        (ALL, "float a = uv.x; if (a = 1.0) discard; OUT = vec4(a);", "a = 1.0", "`a == 1.0`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn types() {
    expect(Level::Error, &[
        (ALL, "void dim(inout vec2 c) { c *= 0.5; } | vec2 c = uv; c = dim(c); OUT = c.xyxy;", "dim(c)", "return `void`"),
        (ALL, "void dim(inout vec2 c) { c *= 0.5; } | vec2 c = mix(uv, uv.yx, 0.5);\n    OUT = mix(c, dim(c), 0.5).xyxy;", "dim(c)", "return `void`"),
        ("300 330 toy", "mat2 m = transpose(mat2(1.0));\n    OUT = vec4(m * transpose(uv), uv);", "transpose", "takes these arguments"),
        ("110 120 100", "OUT = texture2D(uv, image);", "texture2D", "takes these arguments"),
        ("100", "OUT = texture2DLod(image, uv, 0.0);", "texture2DLod", "does not have"),
        (STRICT, "float shade = 1; OUT = vec4(shade);", "1", "`1.0`"),
        (STRICT, "const float k = -3; | OUT = vec4(k);", "-3", "`-3.0`"),
        (STRICT, "OUT = vec4(uv * 2, 0.0, 1.0);", "2", "`2.0`"),
        (STRICT, "OUT = vec4(1.0); OUT.a *= 2;", "2", "`2.0`"),
        (STRICT, "OUT = vec4(max(uv.x, 0));", "0", "`0.0`"),
        (STRICT, "OUT = vec4(pow(uv.x, 2));", "2", "`2.0`"),
        (STRICT, "OUT = vec4(uv.x > 0 ? 1.0 : 0.5);", "0", "`0.0`"),
        (STRICT, "float one() { return 1; } | OUT = vec4(one());", "1", "`1.0`"),
        (STRICT, "float twice(float x) { return x + x; } | OUT = vec4(twice(3));", "3", "`3.0`"),
        (STRICT, "OUT = vec4(0.0);\n    for (int i = 0; i < 4; i++) OUT.r += 0.1 * i;", "i", "`float(i)`"),
        (ALL, "int n = uv.x * 4.0; OUT = vec4(n);", "uv.x * 4.0", "`int(uv.x * 4.0)`"),
        (ALL, "vec3 c = vec3(1.0); OUT = c * 0.5;", "c * 0.5", "`vec4(c * 0.5, 1.0)`"),
        (ALL, "vec4 t = TEX(image, uv); vec3 c = t; OUT = c.xyzx;", "t", "`t.xyz`"),
        (ALL, "vec3 c = 0.5; OUT = vec4(c, 1.0);", "0.5", "`vec3(0.5)`"),
        (ALL, "OUT = vec4(uv, 1.0);", "vec4(uv, 1.0)", "4 numbers, and these are 3"),
        (ALL, "vec4 c = vec4(1.0); OUT = vec4(c, 1.0);", "vec4(c, 1.0)", "`vec4(c.xyz, 1.0)`"),
        (ALL, "vec4 p = vec4(1.0); OUT = vec4(dot(p, vec3(0.3)));", "p", "`p.xyz`"),
        (ALL, "OUT = vec4(pow(vec3(0.5), 2.2), 1.0);", "2.2", "`vec3(2.2)`"),
        (ALL, "uniform mat4 m; | vec3 p = vec3(1.0); OUT = m * p;", "p", "`vec4(p, 1.0)`"),
        (ALL, "vec3 p = vec3(0.5); OUT = TEX(image, p);", "p", "`p.xy`"),
        (ALL, "OUT = vec4(mix(uv.x, 1.0));", "mix", "takes 3 arguments"),
        (ALL, "OUT = vec4(uv.z);", "z", "is a vec2"),
        (ALL, "OUT = vec4(uv.xg, 0.0, 1.0);", "xg", "`xy`"),
        ("110 120 300 330", "uniform float k[2]; | OUT = vec4(k[uv.x]);", "uv.x", "`int(uv.x)`"),
        ("110 120", "OUT = gl_TexCoord;", "gl_TexCoord", "`gl_TexCoord[0]`"),
        (NOT_TOY, "uv.x *= 2.0; OUT = vec4(uv.x);", "uv", "an input"),
        (ALL, "uniform float k; | k = 1.0; OUT = vec4(k);", "k", "a uniform"),
        (ALL, "OUT = vec4(1.0,\n        0.5,\n        uv.w, 1.0);", "w", "is a vec2"),
    ]);
}

#[test]
#[rustfmt::skip]
fn punctuation() {
    expect(Level::Error, &[
        (ALL, "float a = 0.5\n    OUT = vec4(a);", "0.5", "`;`"),
        (ALL, "float a = uv.x // left to right\n\n    float b = a; OUT = vec4(b);", "x", "`;`"),
        (ALL, "OUT = vec4(1.0)", ")", "`;`"),
        (ALL, "uniform float gain | OUT = vec4(gain);", "gain", "`;`"),
        (ALL, "struct S { float a; } | OUT = vec4(1.0);", "}", "`;`"),
        (ALL, "if (uv.x > 0.5) discard\n    OUT = vec4(1.0);", "discard", "`;`"),
        (ALL, "OUT = vec4(sin(uv.x);", ")", "never closes"),
        (ALL, "OUT = vec4(${red});", "${red}", "placeholder"),
        (ALL, "float a[{{ count }}]; OUT = vec4(a[0]);", "{{ count }", "placeholder"),
        (ALL, "OUT = vec4(uv.x));", ")", "closes nothing"),
        (ALL, "OUT = vec4(uv 0.0, 1.0);", "uv", "comma"),
        (ALL, "OUT = vec4(uv, 0.0, 1.0,);", ",", "remove"),
        (ALL, "if (uv.x > 0.5) {\n        discard;\n    OUT = vec4(1.0);", "{", "never closed"),
        (ALL, "float f() {\n    return 1.0; | OUT = vec4(f());", "{", "never closed"),
        (ALL, "if (uv.x > 0.5)\n        discard;\n    }\n    OUT = vec4(1.0);", "}", "has no `{`"),
        (ALL, "float f(vec2 p)\n    return p.x;\n} | OUT = vec4(f(uv));", ")", "add ` {`"),
        (ALL, "struct Lamp\n    vec3 color;\n}; | OUT = vec4(1.0);", "Lamp", "add ` {`"),
        ("", "#version 330\nlayout(loaction = 0) out vec4 c;\nvoid main() { c = vec4(1.0); }\n", "loaction", "`location`"),
        ("", "#version 330\nlayout(location = 0 out vec4 c;\nvoid main() { c = vec4(1.0); }\n", "0", "add `)`"),
        (ALL, "OUT = vec4(1.0); if (uv.x > 2.0\n        discard;", "2.0", "add `)`"),
        (ALL, "unifrom float k; | OUT = vec4(k);", "unifrom", "`uniform`"),
        (ALL, "flaot k = 1.0; OUT = vec4(k);", "flaot", "`float`"),
        (ALL, "uniform sampler2d other; | OUT = TEX(other, uv);", "sampler2d", "`sampler2D`"),
        (ALL, "float f() { retrun 1.0; } | OUT = vec4(f());", "retrun", "`return`"),
        (ALL, "#define K 0.5; | OUT = vec4(K);", ";", "pastes"),
        (ALL, "#ifdef FAST | OUT = vec4(1.0);", "#ifdef FAST", "`#endif`"),
        (ALL, "/* not yet\n    OUT = vec4(1.0);", "/*", "never closed"),
    ]);
}

#[test]
#[rustfmt::skip]
fn versions() {
    expect(Level::Error, &[
        ("110 120 100", "in vec3 tint; | OUT = vec4(tint, 1.0);", "in", "`varying`"),
        ("300", "varying vec3 tint; | OUT = vec4(tint, 1.0);", "varying", "`in`"),
        (NOT_TOY, "attribute vec3 tint; | OUT = vec4(tint, 1.0);", "attribute", "only a vertex shader"),
        ("110 120 100", "OUT = texture(image, uv);", "texture", "`texture2D`"),
        ("300", "gl_FragColor = vec4(1.0);", "gl_FragColor", "`result`"),
        ("110 120", "OUT = vec4(round(uv.x));", "round", "`#version 130`"),
        ("100", "OUT = vec4(inverse(mat2(1.0)));", "inverse", "`#version 300 es`"),
        ("110 120 100", "int n = 5 % 2; OUT = vec4(n);", "%", "`mod(a, b)`"),
        ("", "#version 120\nout vec4 c;\nvoid main() { c = vec4(1.0); }\n", "out", "`gl_FragColor`"),
        ("", "#version 300 es\nout vec4 c;\nvoid main() {\n  vec3 a = vec3(1.0);\n  c = a.xxxx;\n}\n", "vec4", "precision highp float"),
        ("", "out vec4 c;\n#version 330\nvoid main() { c = vec4(1.0); }\n", "#version 330", "first line"),
        ("", "#version 300\nprecision highp float;\nout vec4 c;\nvoid main() { c = vec4(1.0); }\n", "#version 300", "`#version 300 es`"),
        ("", "#version 3.3 core\nout vec4 c;\nvoid main() { c = vec4(1.0); }\n", "#version 3.3 core", "`#version 330 core`"),
        ("", "#version 330;\nout vec4 c;\nvoid main() { c = vec4(1.0); }\n", "#version 330;", "`#version 330`"),
        ("", "#version 210\nin vec2 uv;\nout vec4 c;\nvoid main() { c = uv.xyxy; }\n", "#version 210", "`#version 330`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn lost_line_breaks() {
    expect(Level::Error, &[
        ("", "// a red shape void main() { gl_FragColor = vec4(1.0); }", "//", "`main` is inside this comment"),
        ("", "void main() { // red gl_FragColor = vec4(1.0); }", "//", "inside this comment"),
        ("", "#version 330\nout vec4 c; // colour void main( void ) { c = vec4(1.0); }\n", "//", "inside this comment"),
        ("", "#version 300 es\nprecision highp float; // a\nout vec4 c; // b void main() { c = vec4(1.0); }\n", "//", "inside this comment"),
        ("", "float k = 1.0; // gain void mainImage(out vec4 c, in vec2 p) { c = vec4(k); }", "//", "inside this comment"),
        ("", "void mainImage(out vec4 c, in vec2 p) { // white c = vec4(1.0); }", "//", "inside this comment"),
        ("", "#version 330 core out vec4 c; // colour void main() { c = vec4(1.0); }", "//", "inside this comment"),
        ("", "#version 330 core out vec4 c; void main() { c = vec4(1.0); }", "#version 330 core", "line breaks"),
        ("", "#ifdef GL_ES precision mediump float; #endif void main() { gl_FragColor = vec4(1.0); }", "#ifdef GL_ES", "line breaks"),
        ("", "void MainImage(out vec4 c, in vec2 p) { c = vec4(1.0); }", "MainImage", "`mainImage`"),
        ("", "void Main() { gl_FragColor = vec4(1.0); }", "Main", "`main`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_nvidia_accepts() {
    if is_mesa() {
        expect(Level::Error, &[
            (ALL, "float f(float k = 1.0) { return k; } | OUT = vec4(f());", "=", "default arguments"),
            (ALL, "OUT = vec4(uv.x * 2f);", "2f", "`2.0`"),
            (ALL, "vec4 input = vec4(1.0); OUT = input;", "input", "keeps the word"),
            ("110", "precision highp float; | OUT = vec4(1.0);", "precision", "`#ifdef GL_ES`"),
        ]);
    }
}

#[test]
fn independent_errors_are_all_kept() {
    let case =
        "vec3 a = vec3(lerp(0.0, 1.0, uv.x) + u_nope);\n    float b = uv.z;\n    OUT = a * b;";
    for found in check_each(&variants(ALL, case)) {
        assert_eq!(found.iter().map(caret).collect::<Vec<_>>(), ["lerp", "u_nope", "z", "a * b"]);
    }
}

#[test]
fn with_no_hint_the_caret_still_finds_the_token() {
    let found =
        check_each(&variants("330", "float    a   =  1.0;      else   OUT = vec4(a);")).remove(0);
    assert_eq!(found.iter().map(caret).collect::<Vec<_>>(), ["else"]);
}
