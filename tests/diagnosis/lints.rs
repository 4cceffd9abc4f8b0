//! Each lint on several spellings of its fault, and on shaders that only look like them.

use super::*;

fn expect_none(dialects: &str, cases: &[&str]) {
    expect_clean(&cases.iter().flat_map(|case| variants(dialects, case)).collect::<Vec<_>>());
}

#[test]
#[rustfmt::skip]
fn reversed_smoothstep() {
    expect(Level::Warning, &[
        (ALL, "OUT = vec4(smoothstep(0.5, 0.2, uv.x));", "smoothstep(0.5, 0.2, uv.x)", "1.0 - smoothstep(0.2, 0.5, uv.x)"),
        (ALL, "OUT = vec4(smoothstep(.01, -.01, uv.x));", "smoothstep(.01, -.01, uv.x)", "27_vignette"),
        (ALL, "const float FAR = 0.8;\n#define NEAR 0.3 | OUT = vec4(smoothstep(FAR, NEAR, uv.x));", "smoothstep(FAR, NEAR, uv.x)", "reversed"),
        (ALL, "float a = 0.6, b = a * 0.5; OUT = vec4(smoothstep(a, b, uv.x));", "smoothstep(a, b, uv.x)", "reversed"),
        (ALL, "uniform float r, soft; | OUT = vec4(smoothstep(r, r - soft, uv.x));", "smoothstep(r, r - soft, uv.x)", "reversed"),
        (ALL, "uniform float r; | OUT = vec4(smoothstep(r + 0.1, r, uv.x));", "smoothstep(r + 0.1, r, uv.x)", "reversed"),
        (ALL, "OUT = smoothstep(vec2(1.0), vec2(0.0), uv).xyxy;", "smoothstep(vec2(1.0), vec2(0.0), uv)", "reversed"),
        (ALL, "OUT = vec4(smoothstep(0.5, 0.5, uv.x));", "smoothstep(0.5, 0.5, uv.x)", "`step(0.5, uv.x)`"),
    ]);
    expect_none(ALL, &[
        "OUT = vec4(1.0 - smoothstep(-0.5, -0.2, -uv.x));",
        "uniform float a, b; | OUT = vec4(smoothstep(a, b, uv.x) + smoothstep(0.5, b, uv.y) + smoothstep(a, 0.5, uv.y));",
        "uniform float r, w; | OUT = vec4(smoothstep(r - w, r + w, uv.x) + smoothstep(-w, 0.0, uv.y));",
        "float a = 0.9; a = 0.1; OUT = vec4(smoothstep(a, 0.5, uv.x));",
        "float a = 0.9; a -= 0.8; OUT = vec4(smoothstep(a, 0.5, uv.x));",
        "float a = uv.y; float b = a; a -= 0.5; OUT = vec4(smoothstep(a, b, uv.x));",
        "float f(float a) { float b = a; a -= 0.5; return smoothstep(a, b, 0.3); } | OUT = vec4(f(uv.x));",
        "void low(out float a) { a = 0.1; } | float a = 0.9; low(a); OUT = vec4(smoothstep(a, 0.5, uv.x));",
        "// smoothstep(1.0, 0.0, x)\n#if 0\n    OUT = vec4(smoothstep(1.0, 0.0, uv.x));\n#endif\n    OUT = vec4(1.0);",
        "#define BAND(a, b, x) smoothstep(a, b, x)\nuniform float p, q; | OUT = vec4(BAND(p, q, uv.x));",
    ]);
}

#[test]
#[rustfmt::skip]
fn pow_of_a_negative_base() {
    expect(Level::Warning, &[
        (ALL, "uniform vec3 l; | vec3 n = normalize(vec3(uv, 1.0)); OUT = vec4(pow(dot(n, l), 8.0));", "pow(dot(n, l), 8.0)", "pow(max(dot(n, l), 0.0), 8.0)"),
        (ALL, "uniform vec3 l, v; | float s = dot(reflect(-l, vec3(uv, 1.0)), v);\n    OUT = vec4(pow(s, 32.0));", "pow(s, 32.0)", "max(s, 0.0)"),
        (ALL, "float gloss(vec3 N, vec3 H) { return max(pow(dot(N, H), 9.0), 0.0); } | OUT = vec4(gloss(uv.xyy, uv.xxy));", "pow(dot(N, H), 9.0)", "negative"),
        (ALL, "uniform float time; | OUT = vec4(pow(sin(time + uv.x), 2.0));", "pow(sin(time + uv.x), 2.0)", "pow(abs("),
        (NOT_TOY, "OUT = vec4(pow(uv.x - 0.5, 2.0));", "pow(uv.x - 0.5, 2.0)", "pow(abs(uv.x - 0.5), 2.0)"),
        (NOT_TOY, "vec2 p = uv * 2.0; p -= 1.0; OUT = vec4(pow(p.y, 3.0));", "pow(p.y, 3.0)", "negative"),
        (ALL, "uniform vec2 c; | OUT = vec4(pow(uv.x - c.x, 2.0));", "pow(uv.x - c.x, 2.0)", "pow(abs("),
        (ALL, "uniform vec3 n;\nfloat gloss(float c) { return pow(c, 9.0); } | OUT = vec4(gloss(dot(n, uv.xyy)));", "pow(c, 9.0)", "max(c, 0.0)"),
        ("toy", "vec2 p = (2.0 * gl_FragCoord.xy - iResolution.xy) / iResolution.y; OUT = vec4(pow(p.x, 2.0));", "pow(p.x, 2.0)", "abs"),
        (ALL, "OUT = vec4(pow(-2.0, uv.x));", "pow(-2.0, uv.x)", "negative"),
    ]);
    let lit = |body: &str| format!("uniform vec3 l, v; | vec3 n = normalize(vec3(uv, 1.0)); {body}");
    expect_none(ALL, &[
        &lit("OUT = vec4(pow(max(dot(n, l), 0.0), 8.0) + pow(max(0.0, dot(n, v)), 2.0) + pow(abs(dot(n, v)), 2.0));"),
        &lit("OUT = vec4(pow(clamp(dot(n, l), 0.0, 1.0), 8.0) + pow(1.0 - dot(n, v), 5.0));"),
        &lit("OUT = vec4(pow(dot(n, l) * 0.5 + 0.5, 2.0) + pow(dot(n, n), 0.5));"),
        &lit("float d = dot(n, l); d = max(d, 0.0); OUT = vec4(pow(d, 8.0));"),
        &lit("float d = dot(n, l); OUT = vec4(d > 0.0 ? pow(d, 8.0) : 0.0);"),
        &lit("float angle = acos(dot(n, l)); OUT = vec4(angle < 0.5 ? pow(dot(n, l), 8.0) : 0.1);"),
        &lit("float d = dot(n, l), k = max(d, 0.0); OUT = vec4(k > 0.0 ? pow(d, 8.0) : 0.1);"),
        &lit("float d = dot(n, l); if (d < 0.0) d = 0.0; OUT = vec4(pow(d, 8.0));"),
        &lit("OUT = vec4(0.5); if (dot(n, l) > 0.0) OUT = vec4(pow(dot(n, l), 8.0));"),
        "vec3 c = TEX(image, uv).rgb; OUT = vec4(pow(c, vec3(2.2)), pow(dot(c, vec3(0.3, 0.6, 0.1)), 0.5));",
        "uniform float time; | OUT = vec4(pow(0.5 + 0.5 * sin(time), 3.0) + pow(sin(uv.x * 3.14), 0.5));",
        "OUT = vec4(pow(uv.x - uv.x * uv.x, 0.5) + pow(1.0 - uv.y, 2.0) + pow(length(uv - 0.5), 2.0));",
    ]);
}

#[test]
#[rustfmt::skip]
fn unnormalised_normal() {
    let lit = |globals: &str, body: &str| format!("uniform vec3 l; {globals} | {body}");
    expect(Level::Warning, &[
        (NOT_TOY, &lit("IN vec3 vNormal;", "OUT = vec4(max(dot(l, vNormal), 0.0));"), "vNormal", "`normalize(vNormal)`"),
        (NOT_TOY, &lit("IN vec3 v_norm;", "vec3 n = -v_norm;\n    OUT = vec4(dot(n, l));"), "v_norm", "09_phong"),
        (NOT_TOY, &lit("IN vec3 Normal;", "OUT = vec4(reflect(l, Normal), 1.0);"), "Normal", "normalize"),
        (NOT_TOY, &lit("IN vec4 normal;", "OUT = vec4(dot(normal.xyz, l));"), "normal", "normalize"),
        (NOT_TOY, &lit("IN vec3 normal;\nfloat lambert(vec3 n) { return dot(n, l); }", "OUT = vec4(lambert(normal));"), "normal", "normalize"),
        ("330", &lit("in Data { vec3 normal; } data;", "OUT = vec4(dot(data.normal, l));"), "data.normal", "normalize"),
    ]);
    expect_none(NOT_TOY, &[
        &lit("IN vec3 normal;", "vec3 n = normal; n = normalize(n); OUT = vec4(dot(n, l));"),
        &lit("IN vec3 normal;", "OUT = vec4(normal * 0.5 + 0.5, 1.0);"),
        &lit("IN vec3 normal;", "OUT = vec4(dot(normal, l) / length(normal));"),
        &lit("IN vec3 normal;", "OUT = vec4(dot(normal, l) * inversesqrt(dot(normal, normal)));"),
        &lit("IN vec3 normal;", "OUT = vec4(dot(normal, l) / distance(normal, vec3(0.0)));"),
        &lit("IN vec3 normal;", "vec3 n = normal; OUT = vec4(dot(n, l) / sqrt(n.x * n.x + n.y * n.y + n.z * n.z));"),
        &lit("IN vec3 normal;", "float facing = dot(normal, l); OUT = vec4(facing < 0.0 ? 0.5 : 1.0);"),
        &lit("IN vec3 normal;\nfloat lambert(vec3 n) { n = normalize(n); return dot(n, l); }", "OUT = vec4(lambert(normal));"),
        &lit("IN vec3 normal;\nfloat lambert(vec3 normal) { return dot(normal, l); }", "OUT = vec4(lambert(normalize(normal)));"),
        &lit("uniform vec3 normal; IN vec3 color;", "OUT = vec4(dot(normal, l) + dot(color, l));"),
    ]);
    expect_none("300 330", &[&lit("flat in vec3 normal;", "OUT = vec4(dot(normal, l));")]);
}

#[test]
#[rustfmt::skip]
fn a_loop_that_leaves_its_array() {
    let sum = |body: &str| format!("const int N = 4; uniform float a[N]; uniform int n; | float s = 0.0; {body} OUT = vec4(s + 0.5);");
    expect(Level::Warning, &[
        ("330", &sum("for (int i = 0; i <= N; i++) s += a[i];"), "a[i]", "`a[4]`"),
        ("330", &sum("for (int i = N; i > 0; i = i - 1) s += a[i];"), "a[i]", "from 0 to 3"),
        ("330", &sum("for (int i = 0; i < N; i += 1) s += a[i - 1];"), "a[i - 1]", "`a[-1]`"),
        ("330", &sum("int i = 0; while (i < N) { i++; s += a[i]; }"), "a[i]", "`a[4]`"),
    ]);
    expect_none("330", &[
        &sum("for (int i = 1; i <= N; i++) s += a[i - 1];"),
        &sum("for (int i = 0; i <= N; i += 3) s += a[i];"),
        &sum("for (int i = 0; i <= n; i++) s += a[i];"),
        &sum("for (int i = 0; i < 9 && i < n; i++) s += a[i];"),
        &sum("for (int i = 0; i < 9; i++) { if (i == N) break; s += a[i]; }"),
        &sum("for (int i = 0; i < 9; i++) { if (i < N) s += a[i]; s += i < N ? a[i] : 0.0; }"),
        &sum("for (int i = 0; i < 9; i++) { s += a[i]; i += 9; }"),
        &sum("int i = 0; while (i < N) { s += a[i]; i++; }"),
        &sum("int i = N; while (i > 0) { i--; s += a[i]; }"),
        &sum("int i = N; while (i-- > 0) s += a[i];"),
    ]);
}

#[test]
#[rustfmt::skip]
fn read_before_write() {
    // Shadertoy starts every variable at zero.
    let undefined = "110 120 100 300 330";
    expect(Level::Warning, &[
        (undefined, "vec3 sum;\n    for (int i = 0; i < 4; i++) sum += uv.xyx;\n    OUT = vec4(sum, 1.0);", "sum", "`vec3 sum = vec3(0.0);`"),
        (undefined, "float total; total = total + uv.x; OUT = vec4(total);", "total", "`float total = 0.0;`"),
        (undefined, "float a = 1.0, best; for (int i = 0; i < 4; i++) best = min(best, uv.x); OUT = vec4(best * a);", "best", "10_many_lights"),
        (undefined, "int hits; for (int i = 0; i < 4; i++) if (uv.x > 0.5) hits++; OUT = vec4(hits);", "hits", "`int hits = 0;`"),
        (undefined, "vec4 c; OUT = c;", "c", "before anything"),
        (undefined, "vec4 c; c.rgb = uv.xyx; OUT = c;", "c", "`.w`"),
        (undefined, "float shine; if (uv.x > 0.5) shine = 1.0; OUT = vec4(shine);", "shine", "may be skipped"),
        ("300 330", "OUT += uv.xyxy;", "result", "`result = vec4(0.0);`"),
        ("110 120 100", "OUT += uv.xyxy;", "gl_FragColor", "`gl_FragColor = vec4(0.0);`"),
    ]);
    expect_none(ALL, &[
        "vec3 sum = vec3(0.0); for (int i = 0; i < 4; i++) sum += uv.xyx; OUT = vec4(sum, 1.0);",
        "float a; if (uv.x > 0.5) a = 1.0; else a = 0.5; a += 0.1; OUT = vec4(a);",
        "float a; if (uv.x > 0.5) a = 1.0; else if (uv.x <= 0.5) a = 0.5; OUT = vec4(a);",
        "float a; if (uv.x > 0.5) a = 1.0; else discard; OUT = vec4(a);",
        "void fill(out vec3 v) { v = vec3(1.0); } | vec3 c; fill(c); OUT = vec4(c, 1.0);",
        "vec4 c; c.rg = uv; c.b = c.r; c[3] = 1.0; OUT = c;",
        "float last; OUT = vec4(0.1); for (int i = 0; i < 4; i++) { if (i > 0) OUT += last; last = uv.x; }",
        "float k[2]; for (int i = 0; i < 2; i++) k[i] = uv.x; OUT = vec4(k[1]);",
        "struct S { float a; }; | S s; s.a = 1.0; OUT = vec4(s.a);",
        "float g; float get() { return g; } | g = 1.0; OUT = vec4(get());",
        "float a, b; a = b = uv.x; OUT = vec4(a + b);",
    ]);
    // WebGL 1 needs the counter to be declared in the loop.
    expect_none("110 120 300 330 toy", &["int i; OUT = vec4(0.0); for (i = 0; i < 2; i++) OUT += 0.3;"]);
}

#[test]
#[rustfmt::skip]
fn integer_division() {
    let lax = "120 330 toy";
    expect(Level::Warning, &[
        (ALL, "OUT = vec4(1 / 2);", "1 / 2", "`1.0 / 2.0`"),
        (ALL, "OUT = vec4(uv.x * float(16/9));", "16/9", "gives 1"),
        (ALL, "const int N = 8; | OUT = vec4(0.1); for (int i = 0; i < N; i++) OUT += float(i / N);", "i / N", "`float(i) / float(N)`"),
        (lax, "float third = 1/3; OUT = vec4(third);", "1/3", "gives 0"),
        (lax, "#define TAPS 9 | OUT = vec4(1.0); OUT *= 1 / TAPS;", "1 / TAPS", "integer division"),
        (lax, "OUT = vec4(pow(uv.x, 1/2));", "1/2", "gives 0"),
        (lax, "OUT = vec4(2 / 3 * uv.x);", "2 / 3", "gives 0"),
        (lax, "uniform int count; | OUT = vec4(uv.x * (1 / count));", "1 / count", "gives 0"),
        (lax, "int a = 1, b = 4; OUT = vec4(uv.x + a / b);", "a / b", "gives 0"),
    ]);
    expect_none(ALL, &[
        "OUT = vec4(1.0 / 2.0 + float(4 / 2));",
        "const int SIZE = 5; uniform float k[5]; | int middle = SIZE / 2; OUT = vec4(k[5 / 2] + float(SIZE / 2 + middle));",
        "OUT = vec4(0.1); for (int i = 0; i < 9; i++) OUT += float(i / 3);",
    ]);
    expect_none(lax, &["OUT = vec4(uv.x * 1 / 2 + 1 / 2.0 + 1. / 2);"]);
}

#[test]
#[rustfmt::skip]
fn mediump_time() {
    let phones = "100 300 330";
    expect(Level::Warning, &[
        (phones, "uniform mediump float u_time; | OUT = vec4(cos(u_time));", "uniform mediump float", "`uniform highp float`"),
        (phones, "uniform highp float time; | mediump float t = time * 2.0; OUT = vec4(cos(t));", "mediump float", "`highp float`"),
        (phones, "uniform lowp float uTime; | OUT = vec4(cos(uTime));", "uniform lowp float", "30_precision"),
        (phones, "precision mediump float;\nuniform float elapsedSeconds; | OUT = vec4(cos(elapsedSeconds));", "uniform float", "highp"),
        ("", "precision mediump float;\nuniform float time;\nvoid main() { gl_FragColor = vec4(cos(time)); }\n", "uniform float", "highp"),
    ]);
    expect_none(phones, &[
        "precision mediump float;\nuniform highp float time; | OUT = vec4(cos(time));",
        "precision mediump float;\nprecision highp float;\nuniform float time; | OUT = vec4(cos(time));",
        "uniform mediump float time; | OUT = vec4(1.0);",
        "uniform highp float time; | mediump float t = fract(time); OUT = vec4(cos(t));",
        "uniform mediump float deltaTime, wrapped_time, lifetime; | OUT = vec4(deltaTime + wrapped_time + lifetime);",
    ]);
}

#[test]
fn what_mesa_forgives_and_webgl_does_not() {
    expect(
        Level::Warning,
        &[
            ("100", "OUT = vec4(0.5f);", "0.5f", "`0.5`"),
            ("300", "OUT = texture2D(image, uv);", "texture2D", "`texture`"),
        ],
    );
}

#[test]
fn a_chain_of_branches_that_is_too_long_for_llvmpipe() {
    for (head, branch, tail, is_chain) in [
        ("switch (i) {", "case N: return V;", "}", true),
        ("switch (i) {", "case N: r = V; break;", "}", true),
        ("", "if (i == N) return V;", "", true),
        ("", "if (i == N) r = V; else", ";", true),
        ("", "if (i == N) r = V;", "", false),
    ] {
        for count in [79, 120] {
            let line = |n: u32| {
                branch.replace('N', &n.to_string()).replace('V', &format!("{}.0", n * 7 % 13))
            };
            let lines: Vec<_> = (0..count).map(line).collect();
            let sandbox = Sandbox::new();
            sandbox.write("a.frag", format!(
                "#version 330\nout vec4 c; float f(int i) {{ float r = -1.0; {head}\n{}\n{tail} return r; }}
                void main() {{ c = vec4(f(int(gl_FragCoord.x))); }}", lines.join("\n")
            ));
            let line = "view a.frag --size 128x1";
            let said = sandbox.run(&format!("{line} --out a.png")).stderr;
            let is_too_long = is_chain && count > 79;
            assert_eq!(said.contains("warning: a.frag:82"), is_too_long, "{branch} {said}");
            let is_right = sandbox.probe(line, count - 1, 0)[0] == ((count - 1) * 7 % 13) as f32;
            assert!(is_right || is_too_long, "{branch} {count}");
        }
    }
}
