//! `check --against` and `--compare`: no wrong program passes, no right one fails, nobody is lost.

use std::collections::BTreeMap;

use glam::{Mat4, Vec3, vec4};
use serde_json::{Value, json};

use crate::common::Sandbox;

const VERT: &str = "#version 330
in vec3 position; in vec3 normal; out vec3 n; uniform mat4 model, view, projection;
void main() {
    n = transpose(inverse(mat3(model))) * normal;
    gl_Position = projection * view * model * vec4(position, 1.0);
}";
const FRAG: &str = "#version 330
in vec3 n; out vec4 color; uniform vec3 lightDir; uniform float gain, lift;
void main() { color = vec4(vec3(gain * max(dot(normalize(n), lightDir), 0.0) + lift), 1.0); }";
const PRODUCT: &str = "projection * view * model * vec4(position, 1.0)";

/// A solution, and a student for each edit of it.
fn class(edits: &[(&str, &str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("solution/a.vert", VERT).write("solution/a.frag", FRAG);
    for (name, from, to) in edits {
        assert!(VERT.contains(from) || FRAG.contains(from), "{from}");
        sandbox.write(&format!("class/{name}/a.vert"), VERT.replace(from, to));
        sandbox.write(&format!("class/{name}/a.frag"), FRAG.replace(from, to));
    }
    sandbox
}

fn report(sandbox: &Sandbox, line: &str) -> Value {
    let outcome = sandbox.run(&format!("check --json {line}"));
    serde_json::from_str(&outcome.stdout).expect(&outcome.stderr)
}

/// Each program's entry, by the last part of its submission's name.
fn entries(report: &Value) -> BTreeMap<String, Value> {
    let name = |entry: &Value| {
        entry["submission"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap().to_owned()
    };
    report["programs"].as_array().unwrap().iter().map(|it| (name(it), it.clone())).collect()
}

fn marks(sandbox: &Sandbox, line: &str) -> Value {
    entries(&report(sandbox, line))
        .into_iter()
        .map(|(name, it)| (name, it["matches"].clone()))
        .collect()
}

/// A name that begins with R is right, and one with W wrong. Gives how many were undecided.
fn assert_fair(class: &str, students: usize) -> usize {
    let line = format!("{class}/submissions --against {class}/solution --timeout 10");
    let marks = marks(&Sandbox::new(), &line);
    let marks = marks.as_object().unwrap();
    assert_eq!(marks.len(), students);
    for (name, matches) in marks {
        assert_ne!(*matches, json!(name.starts_with('W')), "{class} {name}");
    }
    marks.values().filter(|matches| matches.is_null()).count()
}

#[test]
fn three_classes_get_no_wrong_mark() {
    // These many have a name of their own that says nothing to glprimer, or need the task's words.
    for (class, unclear) in [("toon", 10), ("classic", 6), ("filter", 11)] {
        assert!(assert_fair(&format!("$ROOT/tests/cases/classes/{class}"), 22) <= unclear);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn documents_class() {
    assert!(assert_fair("$ROOT/../shared/cases/class", 37) <= 2);
}

#[test]
fn a_matrix_keeps_the_meaning_of_its_name() {
    let sandbox = Sandbox::new();
    let vertex = |product: &str| {
        format!(
            "#version 330\nin vec3 position; uniform mat4 model, view, projection; out vec4 clip;
            void main() {{ clip = {product}; gl_Position = clip; }}"
        )
    };
    sandbox.write("p.obj", "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n");
    sandbox.write(
        "a.frag",
        "#version 330\nuniform mat4 view; out vec4 color; void main() { color = view[3]; }",
    );
    let line = "view a.vert a.frag p.obj --eye 0,0,2 --look-at 0,0,0 --size 8x8";

    sandbox.write("a.vert", vertex("model * view * projection * vec4(position, 1.0)"));
    let outcome = sandbox.run(&format!("{line} --probe 4,4"));
    outcome.expect(
        0,
        &["a.vert:3: the matrices are in the wrong order", "projection * view * model * position"],
    );
    let row = |name: &str| {
        outcome.stderr.lines().any(|line| line.split_whitespace().eq(["mat4", name, name]))
    };
    assert!(["model", "view", "projection"].into_iter().all(row), "{}", outcome.stderr);

    // An early tutorial has no model matrix, and a row vector needs the transposes.
    let translation = Mat4::from_translation(Vec3::NEG_Z * 2.0);
    for (product, note, column) in [
        ("projection * view * vec4(position, 1.0)", "there is no model matrix", translation.w_axis),
        (
            "vec4(position, 1.0) * model * view * projection",
            "are transposed",
            vec4(0.0, 0.0, 0.0, 1.0),
        ),
    ] {
        sandbox.write("a.vert", vertex(product));
        sandbox.run(&format!("{line} --probe 4,4")).expect(0, &[note]);
        assert_eq!(sandbox.probe(line, 4, 4), column.to_array());
    }
}

#[test]
fn nothing_is_repaired_that_the_reference_did_not_need() {
    let sandbox = class(&[
        ("same", "n =", "n  ="),
        ("no_view", "projection * view *", "projection *"),
        ("row", PRODUCT, "model * vec4(position, 1.0) * view * projection"),
        ("no_version", "#version 330", ""),
    ]);
    sandbox.write("class/lone/a.frag", FRAG);
    sandbox
        .run("view solution/a.vert solution/a.frag --size 64x64 --out strict.png")
        .expect(0, &[]);
    let strict =
        json!({"same": true, "no_view": false, "row": false, "lone": false, "no_version": false});
    assert_eq!(marks(&sandbox, "class --against solution"), strict);
    assert_eq!(marks(&sandbox, "class --compare strict.png"), strict);
    sandbox
        .run("view class/row/a.vert class/row/a.frag --compare strict.png")
        .expect(1, &["on the left"]);

    sandbox.run("view class/row/a.vert class/row/a.frag --size 64x64 --out row.png").expect(0, &[]);
    for reference in ["--against class/row", "--compare row.png"] {
        let marks = marks(&sandbox, &format!("class {reference}"));
        assert_eq!([&marks["same"], &marks["row"], &marks["no_view"]], [true, true, false]);
    }

    // Another program's PNG does not say what was needed.
    let bare = crate::common::Image::open(&sandbox.path("strict.png")).0.encode_png();
    let marks = marks(sandbox.write("bare.png", bare), "class --compare bare.png");
    assert_eq!((&marks["same"], &marks["row"]), (&json!(true), &Value::Null));
}

#[test]
fn trials_vary_the_model_and_every_uniform() {
    let sandbox = class(&[
        (
            "combined",
            "model, view, projection;\nvoid main() {\n    n = transpose(inverse(mat3(model))) * normal;\n    gl_Position = projection * view * model",
            "model, uMVP;\nvoid main() {\n    n = transpose(inverse(mat3(model))) * normal;\n    gl_Position = uMVP",
        ),
        ("no_model", "view * model *", "view *"),
        ("even_scale", "transpose(inverse(mat3(model)))", "mat3(model)"),
        ("position_as_normal", ") * normal;", ") * position;"),
        ("fixed_gain", "gain * max", "1.0 * max"),
        (
            "swapped",
            "gain * max(dot(normalize(n), lightDir), 0.0) + lift",
            "lift * max(dot(normalize(n), lightDir), 0.0) + gain",
        ),
        ("backwards", "normalize(n), lightDir", "normalize(n), -lightDir"),
    ]);
    let marks = marks(&sandbox, "class --against solution");
    assert_eq!(marks.as_object().unwrap().len(), 7);
    for (name, matches) in marks.as_object().unwrap() {
        assert_eq!(*matches, name == "combined", "{name}");
    }
    // What the instructor sets stays as it is.
    assert_eq!(self::marks(&sandbox, "class --against solution --set gain=1")["fixed_gain"], true);
}

#[test]
fn a_guess_at_a_name_decides_nothing_and_bind_settles_it() {
    let sandbox = class(&[("extra", "gain, lift;", "gain, lift, more;")]);
    let renamed = FRAG.replace("gain", "zwei").replace("lift", "eins");
    for (name, fragment) in [
        ("right", renamed.clone()),
        ("wrong", renamed.replace("+ eins", "- eins")),
        ("extra", FRAG.replace("gain, lift;", "gain, lift, least;").replace("0.0)", "least)")),
    ] {
        sandbox
            .write(&format!("class/{name}/a.vert"), VERT)
            .write(&format!("class/{name}/a.frag"), fragment);
    }
    sandbox.write("class/wrong/a.vert", VERT.replace("position", "ort"));
    let entries = entries(&report(&sandbox, "class --against solution"));
    assert!(entries.values().all(|entry| entry["matches"].is_null() && entry["undecided"] == true));
    assert_eq!(entries["right"]["settle"], json!(["--bind zwei=gain", "--bind eins=lift"]));
    assert_eq!(entries["extra"]["settle"], json!(["--set least=VALUE"]));
    sandbox.draw("view solution/a.vert solution/a.frag --size 64x64 --set gain=0.3");
    assert!(
        !String::from_utf8_lossy(&std::fs::read(sandbox.path("drawn.png")).unwrap())
            .contains("gain")
    );
    assert!(marks(&sandbox, "class/right --compare drawn.png")["right"].is_null());
    assert_eq!(marks(&sandbox, "solution --compare drawn.png")["solution"], false);
    sandbox.run("check class/right --against solution").expect(1, &["undecided", "`zwei`"]);

    let settled =
        "--against solution --bind zwei=gain --bind eins=lift --bind ort=position --set least=0";
    let expected = json!({"right": true, "wrong": false, "extra": true});
    assert_eq!(marks(&sandbox, &format!("class {settled}")), expected);
    sandbox.run(&format!("check class/right {settled}")).expect(0, &[]);
}

#[test]
fn a_solution_that_cannot_judge_says_so() {
    let sandbox = class(&[
        ("broken", "gain *", "gian *"),
        ("blank", "color = vec4(", "color = 0.0 * vec4("),
        ("idle", "+ lift", "+ 1e-6 * lift"),
    ]);
    sandbox.run("check class --against class/broken").expect(1, &["gian", "nobody was marked"]);
    sandbox.run("check class --against class/blank").expect(1, &["shows nothing"]);
    sandbox.run("check class --against class").expect(2, &["one program, and this is 3"]);
    sandbox.run("check class --against missing.frag").expect(1, &["missing.frag"]);
    sandbox.run("check class/idle --against class/idle").expect(0, &["`lift` changes no trial"]);
}

#[test]
fn every_folder_gets_a_line_and_every_shader_a_reason() {
    let sandbox = class(&[("ada", "n =", "n  =")]);
    sandbox.write("class/ada/report/a.pdf", "").write("class/ada/.old.frag", FRAG);
    sandbox.write("class/essay/a.docx", "").write("class/deep/er/a.zip", "");
    sandbox.write("class/misspelt/a.glsl", FRAG.replace("main", "mian"));
    sandbox.write("class/text/vshader.txt", VERT).write("class/text/fshader.txt", FRAG);
    sandbox.write("class/unnamed/work.txt", FRAG);
    std::fs::create_dir(sandbox.path("class/empty")).unwrap();
    let expected = json!({"ada": true, "text": true, "essay": false, "deep": false, "misspelt": false, "unnamed": false, "empty": false});
    assert_eq!(marks(&sandbox, "class --against solution"), expected);
    for line in ["check class --against solution", "check class"] {
        let outcome = sandbox.run(line);
        for folder in ["report", "essay", "deep", "misspelt", "unnamed"] {
            assert!(
                outcome.stdout.contains(&format!("{folder}: has no program")),
                "{}",
                outcome.stdout
            );
        }
        for file in [".old.frag", "a.glsl", "work.txt"] {
            assert!(outcome.stderr.contains(&format!("{file}: left out")), "{}", outcome.stderr);
        }
    }
}

#[test]
fn files_in_one_folder_stay_with_their_student() {
    let sandbox = class(&[]);
    for (name, text) in [
        ("hw_s1_101_a.vert", VERT),
        ("hw_s1_102_a.frag", FRAG),
        ("hw_s2_201_a.vert", &VERT.replace(" n;", " m;").replace(" n =", " m =")),
        ("hw_s2_202_a.frag", FRAG),
    ] {
        sandbox.write(&format!("flat/{name}"), text);
    }
    let plain = report(&sandbox, "flat");
    assert_eq!([&plain["programs"][0]["linked"], &plain["programs"][1]["linked"]], [true, false]);

    sandbox.write("flat/hw_s3_301_a.frag", FRAG).write("flat/hw_s4_401_a.docx", "");
    sandbox.write("flat/hw_s5_501_a.vert", VERT);
    sandbox.write("flat/hw_s5_502_a.frag", "#include \"hw_s1_102_a.frag\"");
    let expected =
        json!({"hw_s1": true, "hw_s2": false, "hw_s3": false, "hw_s4": false, "hw_s5": false});
    assert_eq!(marks(&sandbox, "flat --against solution"), expected);
}

#[test]
fn a_submission_reads_only_its_own_files() {
    let sandbox = class(&[("own", "n =", "n  ="), ("mesh", "n =", "n  =")]);
    sandbox.write("secret.txt", "hidden_word\n").write("common.glsl", FRAG);
    sandbox
        .write("class/own/a.frag", "#version 330\n#include \"lib/all.glsl\"")
        .write("class/own/lib/all.glsl", FRAG);
    sandbox.write("class/victim/v.glsl", VERT).write("class/victim/f.glsl", FRAG);
    sandbox
        .write("class/mesh/a.obj", "mtllib ../../secret.txt\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let mut expected = json!({"own": true, "mesh": true, "victim": true});
    for (name, path) in [
        ("solution", "../../solution/a.frag"),
        ("classmate", "../victim/f.glsl"),
        ("private", "../../secret.txt"),
        ("common", "../../common.glsl"),
    ] {
        sandbox.write(&format!("class/{name}/a.vert"), VERT);
        sandbox
            .write(&format!("class/{name}/a.frag"), format!("#version 330\n#include \"{path}\""));
        expected[name] = json!(false);
    }
    #[cfg(unix)]
    for (name, link, target) in [
        ("link", "a.frag", "../../solution/a.frag"),
        ("peek", "a.frag", "../../secret.txt"),
        ("folder", "work", "../../solution"),
    ] {
        sandbox.write(&format!("class/{name}/a.vert"), VERT);
        std::os::unix::fs::symlink(target, sandbox.path(&format!("class/{name}/{link}"))).unwrap();
        expected[name] = json!(false);
    }
    assert_eq!(marks(&sandbox, "class --against solution"), expected);
    let outcome = sandbox.run("check class --against solution --print-source");
    assert!(!(outcome.stdout + &outcome.stderr).contains("hidden_word"));
    sandbox
        .run("check class/solution/a.vert class/solution/a.frag --against solution")
        .expect(1, &["leads outside"]);

    sandbox.write("a.vert", VERT).write("a.frag", "#version 330\n#include \"solution/a.frag\"");
    sandbox.run("check a.vert a.frag --against solution").expect(1, &["leads outside"]);

    expected["common"] = json!(true);
    assert_eq!(marks(&sandbox, "class --against solution --allow common.glsl"), expected);
    sandbox.run("check class/common").expect(0, &[]);
}

#[test]
fn the_page_and_the_table_keep_names_as_text() {
    let name = "=1+1,&amp;'x";
    let sandbox = class(&[(name, "n =", "n  ="), ("dim", "gain *", "0.5 * gain *")]);
    let mut command = sandbox.command("check --against ../solution --csv --out ../marks dim");
    let outcome = crate::common::Outcome::of(command.arg(name).current_dir(sandbox.path("class")));
    let rows: Vec<_> = outcome.stdout.lines().collect();
    assert_eq!(rows.len(), 3, "{}", outcome.stdout);
    assert!(rows[1].starts_with(r#""'=1+1,&amp;'x","ok","","'=1+1"#), "{}", rows[1]);
    assert!(rows[2].starts_with(r#""dim","failed","it differs"#));

    let page = std::fs::read_to_string(sandbox.path("marks/index.html")).unwrap();
    assert!(page.contains("=1+1,&amp;amp;&#x27;x") && !page.contains(name));
    let [student, solution, difference] = ["student", "solution", "difference"].map(|kind| {
        assert!(page.contains(&format!("0001_{kind}.png")));
        crate::common::Image::open(&sandbox.path(&format!("marks/0001_{kind}.png")))
    });
    let mut differing = 0;
    for (((_, drawn), (_, expected)), (_, mark)) in
        student.pixels().zip(solution.pixels()).zip(difference.pixels())
    {
        assert!(drawn.x <= expected.x);
        assert_eq!(mark != Vec3::ZERO, expected.x - drawn.x > 2.5 / 255.0);
        differing += usize::from(mark != Vec3::ZERO);
    }
    assert!(differing > 1000);

    sandbox.run("check class --against solution --out marks").expect(1, &[]);
    sandbox.write("site/index.html", "mine");
    sandbox.run("check class --against solution --out site").expect(2, &["holds other files"]);
    assert_eq!(std::fs::read(sandbox.path("site/index.html")).unwrap(), b"mine");
}

#[test]
fn a_loop_that_never_ends_fails_whatever_llvmpipe_draws() {
    let endless = "float x = 0.0; while (x < 1.0) x *= 2.0;";
    let sandbox = class(&[
        ("per_pixel", "color = vec4(vec3(", &format!("{endless} color = vec4(x + vec3(")),
        ("per_vertex", " n = ", &format!("{endless} n = x + ")),
        (
            "ends",
            "color = vec4(vec3(",
            "float x = 9.0; do x--; while (x > 0.0); color = vec4(x + vec3(",
        ),
    ]);
    if crate::common::is_mesa() {
        let outcome = sandbox.run("check class --against solution");
        outcome
            .expect(1, &["a.frag:3: this loop has not ended", "a.vert:4: this loop has not ended"]);
        assert!(outcome.stdout.contains("3 programs: 1 ok, 0 with warnings, 2 failed"));
    }
}

#[test]
fn samplers_with_other_names_are_told_apart() {
    let blend = |first: &str, second: &str| {
        format!(
            "#version 330\nin vec2 uv; out vec4 color; uniform sampler2D {second}, {first};
            void main() {{ color = mix(texture({first}, uv), texture({second}, uv), 0.2); }}"
        )
    };
    let sandbox = Sandbox::new();
    sandbox.write("solution.frag", blend("texture1", "texture2"));
    sandbox.write("class/swapped/a.frag", blend("texture2", "texture1"));
    sandbox.write("class/own/a.frag", blend("unten", "oben"));
    sandbox
        .write("class/array/a.frag", blend("all[0]", "all[1]").replace("all[1], all[0]", "all[2]"));
    sandbox.write(
        "class/reversed/a.frag",
        blend("all[1]", "all[0]").replace("all[0], all[1]", "all[2]"),
    );
    let line = "class --against solution.frag";
    assert_eq!(
        marks(&sandbox, line),
        json!({"own": null, "swapped": false, "array": true, "reversed": null})
    );
    assert_eq!(
        entries(&report(&sandbox, line))["reversed"]["settle"],
        json!(["--texture all=FILE"])
    );
    assert_eq!(marks(&sandbox, &format!("{line} --bind unten=texture1"))["own"], true);
}
