//! The lints for what works on one GPU only.

use super::*;

/// The words of each warning for a fragment shader.
fn warnings(text: &str) -> String {
    let found = check_each([&text.to_owned()]).remove(0);
    assert!(found.iter().all(|finding| finding.level != Level::Error), "{found:?}");
    let warnings = found.iter().filter(|finding| finding.level == Level::Warning);
    warnings.map(ToString::to_string).collect()
}

#[track_caller]
fn assert_warnings(header: &str, cases: &[(&str, &str)]) {
    for (code, words) in cases {
        let said = warnings(&format!("{header}\n{code}\n"));
        assert!(said.contains(words) && said.is_empty() == words.is_empty(), "{code}\n{said}");
    }
}

const CORE: &str = "#version 330\nin vec2 uv; out vec4 c; uniform sampler2D t; uniform int n;";

#[test]
#[rustfmt::skip]
fn a_value_that_only_some_paths_give() {
    assert_warnings(CORE, &[
        ("float f(float x) { if (x > 0.5) return 1.0; } void main() { c = vec4(f(uv.x)); }", "`f` can reach its end"),
        ("float f(float x) { for (int i = 0; i < 4; i++) { x *= 2.0; if (x > 1.0) return x; } } void main() { c = vec4(f(uv.x)); }", "`f` can reach its end"),
        ("float f(float x) { while (true) { if (x < 0.1) break; x *= 2.0; if (uv.y < x) return x; } } void main() { c = vec4(f(uv.x)); }", "`f` can reach its end"),
        ("int f(int k) { for (int i = 0; i < 4; i++) if (i == k) return i; } void main() { c = vec4(f(2)); }", ""),
        ("float f(float x) { for (int i = 1; i < 5; i++) { float end = float(i) / 4.0; if (x <= end) return end; } } void main() { c = vec4(f(uv.x)); }", ""),
        ("float f(float id) { if (int(id) == 1) return 1.0; } void main() { c = vec4(f(1.0)); }", ""),
        ("float f() { switch (n) { case 0: return 0.0; case 1: return 1.0; } } void main() { c = vec4(f()); }", ""),
        ("uniform bool is_depth_pass; void main() { if (is_depth_pass) return; c = vec4(1); }", ""),
        ("void main() { for (int i = 0; i < 4; i++) if (uv.x < float(i)) c = vec4(i); }", ""),
        ("void main() { if (uv.x > 0.5) c = vec4(1); }", "without writing `c`"),
        ("void main() { if (uv.x > 0.5) return; c = vec4(1); }", "without writing `c`"),
        ("void f(out vec4 o) { if (uv.x > 0.5) o = vec4(1); } void main() { f(c); }", "without writing `o`"),
        ("float f(float x) { if (x > 0.5) return 1.0; else return x; } void main() { c = vec4(f(uv.x)); }", ""),
        ("float f(float x) { while (true) { x += 0.1; if (x > 1.0) return x; } } void main() { c = vec4(f(uv.x)); }", ""),
        ("void main() { if (uv.x > 0.5) c = vec4(1); else discard; }", ""),
        ("void main() { if (uv.x > 0.5) c = vec4(1); else if (uv.x <= 0.5) c = vec4(0); }", ""),
        ("void f() { c = vec4(0); } void main() { if (uv.x > 0.5) c = vec4(1); else f(); }", ""),
        ("void f(out float t, out vec4 o) { t = uv.x; if (t < 0.0) return; o = vec4(1); } void main() { float t; vec4 o; f(t, o); c = t < 0.0 ? vec4(0) : o; }", ""),
        ("bool f(out vec4 o) { if (uv.x > 0.5) return false; o = vec4(1); return true; } void main() { vec4 o; c = f(o) ? o : vec4(0); }", ""),
    ]);
    assert_warnings("#version 120", &[("void main() { if (gl_FragCoord.x > 9.0) gl_FragColor = vec4(1); }", "without writing `gl_FragColor`")]);
    assert_warnings("", &[("void mainImage(out vec4 c, vec2 p) { if (p.x > 9.0) c = vec4(1); }", "")]);
}

#[test]
#[rustfmt::skip]
fn a_derivative_in_a_branch_that_differs_between_pixels() {
    assert_warnings(CORE, &[
        ("void main() { c = vec4(0); if (uv.x > uv.y) c = texture(t, uv * 8.0); }", "`texture` compares"),
        ("void main() { float d = length(uv); c = vec4(d < 0.5 ? fwidth(d) : 0.0); }", "`fwidth` compares"),
        ("void main() { c = vec4(0); if (n > 0) c = texture(t, uv * 8.0) + fwidth(uv.x); }", ""),
        ("void main() { c = vec4(0); if (uv.x > uv.y) c = textureLod(t, uv * 8.0, 0.0); }", ""),
        ("void main() { c = texture(t, uv * 8.0); if (uv.x > uv.y) c *= 0.5; }", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_limits_of_webgl_1() {
    let counting = "uniform int n; void main() { float s = 0.0; for (int i = 0; i < n; i++) s += 0.25; gl_FragColor = vec4(s); }";
    for header in ["#version 100\nprecision highp float;", "precision highp float;"] {
        assert_warnings(header, &[
            (counting, "only a `for` loop"),
            ("void main() { float s = 0.0; while (s < 1.0) s += 0.25; gl_FragColor = vec4(s); }", "only a `for` loop"),
            ("uniform int n; uniform vec4 a[4]; void main() { gl_FragColor = a[n]; }", "in this index"),
            ("const int N = 2; uniform vec4 a[4]; void main() { vec4 s = vec4(0); for (int i = 0; i < N; i++) s += a[2 * i]; gl_FragColor = s; }", ""),
        ]);
    }
    assert_warnings("#version 120", &[(counting, "")]);
}

#[test]
fn a_uniform_with_two_precisions() {
    for (precision, is_wrong) in [("mediump", true), ("highp", false)] {
        let sandbox = Sandbox::new();
        let vertex =
            "attribute vec4 p; uniform float gain; void main() { gl_Position = p * gain; }";
        let fragment = "uniform float gain; void main() { gl_FragColor = vec4(gain); }";
        sandbox.write("a.vert", vertex);
        sandbox.write("a.frag", format!("precision {precision} float;\n{fragment}"));
        let outcome = sandbox.run("check a.vert a.frag");
        let said = outcome.stdout + &outcome.stderr;
        assert_eq!(said.contains("`gain` is mediump here, and highp in"), is_wrong, "{said}");
    }
}
