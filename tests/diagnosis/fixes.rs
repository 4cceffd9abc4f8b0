//! The code that a hint or a lint offers must draw the picture of the shader that was meant.

use super::*;

/// Applies each fix that is offered, until there is nothing to report.
fn mend(sandbox: &Sandbox, file: &str, mut shader: String) -> Result<(), String> {
    for round in 0..6 {
        let mut found = findings(sandbox.write(file, &shader), file);
        found.retain(is_about_text);
        let Some(first) = found.first() else {
            return if round > 0 { Ok(()) } else { Err(format!("no finding for\n{shader}")) };
        };
        let fixed = follow(&shader, first).or_else(|| declare(&shader, first));
        shader = fixed.ok_or_else(|| show(&shader, &found))?;
    }
    Err(format!("the fixes do not end:\n{shader}"))
}

/// Follows "declare it as `float sum = 0.0;`".
fn declare(shader: &str, finding: &Finding) -> Option<String> {
    let new = finding.message.split("declare it as `").nth(1)?.split('`').next()?;
    Some(shader.replace(&format!("{};", new.split(" = ").next()?), new))
}

fn compare(file: &str, written: String, meant: String) -> Result<(), String> {
    let sandbox = Sandbox::new();
    let draw = || sandbox.draw(&format!("view {file} --size 16x16 --samples 1 --time 1"));
    mend(&sandbox, file, written)?;
    let (fixed, text) = (draw(), std::fs::read_to_string(sandbox.path(file)).unwrap());
    sandbox.write(file, meant);
    // Alpha counts too.
    let pairs = fixed.0.pixels.into_iter().zip(draw().0.pixels);
    match pairs.map(|(a, b)| a.abs_diff(b)).max() {
        Some(0 | 1) => Ok(()),
        _ => Err(format!("this draws another picture:\n{text}")),
    }
}

/// Each row is a dialect and a case, in which `«a¦b»` is `a` as written and `b` as meant.
fn expect_pictures(rows: &[(&str, &str)]) {
    let wrong = rows.iter().filter_map(|(dialect, case)| {
        let [written, meant] = [0, 1].map(|side| {
            let parts = case.split(['«', '¦', '»']).enumerate();
            let kept = parts.filter(|(index, _)| index % 3 != 2 - side).map(|(_, part)| part);
            let case: String = kept.collect();
            if dialect.contains('.') { case } else { variants(dialect, &case).remove(0) }
        });
        compare(if dialect.contains('.') { dialect } else { "a.frag" }, written, meant).err()
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[rustfmt::skip]
fn names_and_keywords() {
    expect_pictures(&[
        ("330", "float shade = uv.x; OUT = vec4(«shdae¦shade»);"),
        ("330", "#define HALF(x) (0.5 * abs(x)) | float shade = uv.x; OUT = vec4(HALF(«shdae¦shade»));"),
        ("330", "float tone = uv.x; { float tones = 1.0; } OUT = vec4(«toness¦tone»);"),
        ("330", "OUT = vec4(«lenght¦length»(uv));"),
        ("330", "struct S { float red, rod; }; | S s = S(uv.x, uv.y); OUT = vec4(s.«reed¦red»);"),
        ("330", "«extern¦uniform» float u_time; | OUT = vec4(uv * u_time, 0.0, 1.0);"),
        ("330", "«static ¦»const «flaot¦float» k = 0.5; | OUT = vec4(k);"),
        ("330", "#define K 0.5\n#«undefine¦undef» K\nfloat K = 0.2; | OUT = vec4(K);"),
        ("120", "OUT = «texture¦texture2D»(image, uv);"),
        ("120", "uniform sampler2DShadow depths; | OUT = «texture¦shadow2D»(depths, uv.xyx);"),
        ("300", "uniform samplerCube sky; | OUT = «texture2D¦texture»(sky, vec3(uv, 0.5));"),
        ("300", "«gl_FragColor¦OUT» = vec4(uv.«xg¦xy», «1f¦1.0», 1.0);"),
        ("toy", "OUT = vec4(uv * «iTme¦iTime», 0.0, 1.0);"),
        ("a.vert", "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(«positon¦position», 1.0); }"),
        ("a.vert", "void main() { gl_Position = vec4(«postion¦position» * 0.5, 1.0); }"),
        ("a.frag", "#version «3.2¦150»\nin vec2 uv; out vec4 c; void main() { c = uv.xyxy; }"),
        ("a.frag", "#version «200 es¦100»\nvarying highp vec2 uv; void main() { gl_FragColor = uv.xyxy; }"),
        ("a.frag", "#version 120\n«in¦varying» vec2 uv; void «Main¦main»() { gl_FragColor = uv.xyxy; }"),
    ]);
}

#[test]
#[rustfmt::skip]
fn other_languages() {
    expect_pictures(&[
        ("330", "OUT = vec4(«lerp(0.2, 1.0, uv.x)¦0.2 + 0.8 * uv.x», «frac(uv.y * 2.0)¦mod(uv.y * 2.0, 1.0)», 0.0, 1.0);"),
        ("330", "OUT = vec4(0.5 * «saturate(uv.x * 2.0)¦min(uv.x * 2.0, 1.0)»);"),
        ("330", "float x = uv.x - 0.5; OUT = vec4(0.5 + «fmod(x, 0.3)¦x - 0.3 * trunc(x / 0.3)»);"),
        ("330", "OUT = vec4(«mul(uv, uv.yx)¦2.0 * uv.x * uv.y»);"),
        ("330", "OUT = vec4(«mul(float2x2(1.0, 0.5, 0.0, 1.0), uv)¦uv.x + 0.5 * uv.y, uv.y», 0.0, 1.0);"),
        ("330", "OUT = vec4(«mad(uv.x + 0.1, 0.5, 0.2)¦uv.x * 0.5 + 0.25», «rcp(1.0 + uv.y)¦1.0 / (1.0 + uv.y)», «log10(2.0)¦0.30103», 1.0);"),
        ("330", "«clip(uv - 0.5)¦if (min(uv.x, uv.y) < 0.5) discard»; OUT = vec4(1.0);"),
        ("330", "int n = 3; OUT = vec4(«(float)n / 4.0¦0.75»);"),
    ]);
}

#[test]
#[rustfmt::skip]
fn operators() {
    expect_pictures(&[
        ("110", "float d = length(uv); OUT = vec4(«0.2 < d < 0.6¦abs(d - 0.4) < 0.2» ? 1.0 : 0.3);"),
        ("330", "int a = int(uv.x * 3.0), b = int(uv.y * 3.0); OUT = vec4(«a == b == 2¦a + b == 4»);"),
        ("330", "int n = int(uv.x * 4.0); OUT = vec4(«n == 1 || 2¦n > 0 && n < 3»);"),
        ("330", "int n = int(uv.x * 4.0); OUT = vec4(«n & 2 == 2¦n > 1»);"),
        ("330", "OUT = vec4(«(uv.x < 0.5) * uv.y¦uv.x < 0.5 ? uv.y : 0.0»);"),
        ("330", "OUT = vec4(«2.0 * (uv.x - 0.5)^2.0 + uv.y^2.0¦2.0 * (uv.x - 0.5) * (uv.x - 0.5) + uv.y * uv.y»);"),
        ("330", "OUT = vec4(«1.0 - uv^(0.25 * 2.0) / 2.0¦1.0 - sqrt(uv) / 2.0», 0.0, 1.0);"),
        ("330", "OUT = vec4(«uv.x * 3.0 % 1¦fract(uv.x * 3.0)»);"),
        ("330", "float a = floor(uv.x * 2.0); OUT = vec4(0.2); if («a = 1.0¦uv.x > 0.5») OUT.r = 1.0;"),
        ("300", "uint n = uint(uv.x * 2.0); OUT = vec4(0.2); if («n¦uv.x > 0.5») OUT.r = 1.0;"),
    ]);
}

#[test]
#[rustfmt::skip]
fn conversions_and_punctuation() {
    expect_pictures(&[
        ("300", "float k = «1 / 2¦0.5»; OUT = vec4(k);"),
        ("300", "OUT = vec4(uv.x / «010¦8.0»);"),
        ("330", "OUT = vec4(«uv, 1.0¦uv, 0.0, 1.0»);"),
        ("330", "OUT = vec4(«uv.x, 1.0¦uv.xxx, 1.0»);"),
        ("330", "vec3 normal = uv.xyx; OUT = «normal¦vec4(normal, 1.0)»;"),
        ("330", "mat4 m = mat4(1.0); m[3].x = 0.3; vec3 normal = uv.xyx; OUT = «m * normal¦vec4(normal, 0.0)»;"),
        ("330", "mat4 m = mat4(1.0); m[3].x = 0.3; vec3 p = uv.xyx, normal = p; OUT = m * «(p + normal)¦vec4(p + p, 1.0)»;"),
        ("330", "vec3 c = «TEX(image, uv)¦TEX(image, uv).rgb»; OUT = vec4(pow(c, «2.0¦vec3(2.0)»), 1.0);"),
        ("330", "float k[2]; OUT = vec4(float(«k.length¦2») / 4.0);"),
        ("330", "OUT = texelFetch(image, «gl_FragCoord.xy¦ivec2(uv * 16.0)», 0);"),
        ("120", "OUT = «gl_TexCoord¦gl_TexCoord[0]»;"),
        ("330", "float a = uv.x«¦;»\n    OUT = vec4(a, a, 0.0, 1.0«¦)»;"),
        ("330", "#define K 0.5«;¦» | OUT = vec4(K);"),
        ("330", "OUT = vec4(sin(uv.x))«)¦»;"),
    ]);
}

#[test]
#[rustfmt::skip]
fn lints() {
    expect_pictures(&[
        ("330", "float t = clamp((uv.x - 0.8) / -0.6, 0.0, 1.0); OUT = vec4(0.5 * «smoothstep(0.8, 0.2, uv.x)¦t * t * (3.0 - 2.0 * t)»);"),
        ("330", "OUT = vec4(«smoothstep(0.5, 0.5, uv.x)¦uv.x > 0.5»);"),
        ("330", "float x = uv.x * 2.0 - 1.0, y = x * x * x; OUT = vec4(«pow(x, 6.0)¦y * y», 0.5 + «pow(x, 3.0)¦y», 0.0, 1.0);"),
        ("330", "vec2 p = uv * 2.0 - 1.0; OUT = vec4(«pow(p, vec2(2.0))¦p * p», 0.0, 1.0);"),
        ("330", "vec3 n = normalize(vec3(uv - 0.5, 0.1)), l = vec3(1, 0, 0); OUT = vec4(«pow(dot(n, l), 2.0)¦n.x * max(n.x, 0.0)»);"),
        ("330", "OUT = vec4(uv.x * «(1 / 2)¦0.5»);"),
        ("330", "float sum«¦ = 0.0»; for (int i = 0; i < 2; i++) sum += uv.x; OUT = vec4(sum);"),
        ("330", "float product«¦ = 1.0»; for (int i = 0; i < 2; i++) product *= uv.x; OUT = vec4(product);"),
        ("330", "IN vec4 normal; | OUT = vec4(dot(«normal.xyz¦normalize(normal.xyz)», vec3(0.5)));"),
        ("300", "uniform «mediump¦highp» float u_time; | OUT = vec4(fract(u_time * 1000.3));"),
        ("100", "OUT = vec4(«0.5f¦0.5»);"),
    ]);
}

#[test]
#[rustfmt::skip]
fn no_code_is_offered_where_the_source_does_not_show_what_was_meant() {
    let cases = [
        "float light1 = 0.5; OUT = vec4(light2);",
        "OUT = matrix * vec4(1.0);",
        "long n = 1; OUT = vec4(n);",
        "#region lights | OUT = vec4(1.0);",
        "int n = 4; n *= 0.5; OUT = vec4(n);",
        "int k = 0.5; OUT = vec4(k);",
        "int i = 1, n = 4; float t = i / n; OUT = vec4(t);",
        "uniform vec4 tints[2]; | for (int i = 0; i < 2; i++) OUT = tints;",
        "OUT = texelFetch(image, uv, 0);",
        "OUT = vec4(0.2, 0.4);",
        "int n = 1; OUT = vec4((float)-n);",
        "float a = (uv.x + uv.y * 0.5; OUT = vec4(a);",
        "float a = uv.x + uv.y) * 0.5; OUT = vec4(a);",
        "float a = uv.x * 0.5\n    uv.y * 0.5; OUT = vec4(a);",
        "#define CLAMPED(x) saturate(x) | OUT = vec4(CLAMPED(uv.x));",
        "#define FADE(x) smoothstep(0.8, 0.2, x) | OUT = vec4(FADE(uv.x));",
        "OUT = vec4(pow(uv.x - 0.5, 0.7));",
        "float best; for (int i = 0; i < 4; i++) best = min(best, uv.x); OUT = vec4(best);",
    ];
    let shaders: Vec<_> = cases.iter().flat_map(|case| variants("300", case)).collect();
    for (shader, found) in shaders.iter().zip(check_each(&shaders)) {
        let offers = |one| follow(shader, one).or_else(|| declare(shader, one)).is_some();
        assert!(!found.is_empty() && !found.iter().any(offers), "{}", show(shader, &found));
    }
}
