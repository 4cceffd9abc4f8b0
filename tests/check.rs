//! `glprimer check`: pairing, the report, and carrying on after a bad file.

use serde_json::{Value, json};

use crate::common::Sandbox;

const VERT: &str = "#version 330\nin vec3 position; out vec2 uv;
void main() { uv = position.xy; gl_Position = vec4(position, 1.0); }";
const FRAG: &str = "#version 330\nin vec2 uv; out vec4 color;
void main() { color = vec4(uv, 1.0, 1.0); }";
const RED: &str = "void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }";
/// A driver may cap each loop, so there are several.
const ENDLESS: &str = "uniform float u_time; void main() { float x = gl_FragCoord.x;
        for (int i = 0; i < 60000; i++) for (int j = 0; j < 60000; j++) x = sin(x) + u_time;
        gl_FragColor = vec4(x); }";
const TRIANGLE: &str = "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n";

/// The exit status and the report.
fn check(sandbox: &Sandbox, line: &str) -> (i32, Value) {
    let outcome = sandbox.run(&format!("check --json {line}"));
    (outcome.code, serde_json::from_str(&outcome.stdout).expect(&outcome.stderr))
}

fn column(report: &Value, list: &str, key: &str) -> Value {
    report[list].as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

fn errors(report: &Value) -> Vec<&Value> {
    report["findings"].as_array().unwrap().iter().filter(|f| f["level"] == "error").collect()
}

/// Each program of a folder, as its file names with spaces between.
fn programs(files: &[(&str, &str)]) -> Vec<String> {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        sandbox.write(&format!("d/{name}"), text);
    }
    let (code, report) = check(&sandbox, "d --size 8x8");
    assert_eq!(code, 0, "{report:#}");
    let lists: Vec<Vec<String>> =
        serde_json::from_value(column(&report, "programs", "files")).unwrap();
    let short = |path: &String| path[2..].replace('\\', "/");
    lists.iter().map(|files| files.iter().map(short).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn pairs_go_by_name_in_every_habit() {
    let pairs = [
        ["SkyVertexShader.glsl", "SkyFragmentShader.glsl"],
        ["a.vert", "a.frag"],
        ["b_vs.glsl", "b_fs.glsl"],
        ["c.VertexShader", "c.FragmentShader"],
        ["d.vert.glsl", "d.frag.glsl"],
        ["per_vertex.vsh", "per_vertex.fsh"],
        ["vertex.glsl", "fragment.glsl"],
        ["vs_water.glsl", "fs_water.glsl"],
        ["x/vertexShader.txt", "x/fragmentShader.txt"],
        ["y/vertex/e.glsl", "y/fragment/e.glsl"],
        ["z/one.glsl", "z/two.glsl"],
    ];
    let files: Vec<_> = pairs.iter().flat_map(|[v, f]| [(*v, VERT), (*f, FRAG)]).collect();
    assert_eq!(programs(&files), pairs.map(|pair| pair.join(" ")));
}

#[test]
fn a_shader_may_be_shared_but_not_borrowed_from_a_stranger() {
    let toy = "void mainImage(out vec4 c, vec2 p) { c = vec4(1.0); }";
    let shared = [("quad.vert", VERT), ("a.frag", FRAG), ("b.frag", FRAG), ("toy.glsl", toy)];
    assert_eq!(programs(&shared), ["quad.vert a.frag", "quad.vert b.frag", "toy.glsl"]);
    let shared = [("a.vert", VERT), ("b.vert", VERT), ("a.frag", FRAG)];
    assert_eq!(programs(&shared), ["a.vert a.frag", "b.vert a.frag"]);
    let class =
        [("a.vert", VERT), ("a.frag", FRAG), ("b.vert", VERT), ("b.frag", FRAG), ("c.frag", FRAG)];
    assert_eq!(programs(&class), ["a.vert a.frag", "b.vert b.frag", "c.frag"]);
}

#[test]
fn helpers_and_clutter_are_not_programs() {
    let helper = "float one() { return 1.0; }";
    let files = [
        ("a.frag", "#include \"lib/one.frag\"\nvoid main() { gl_FragColor = vec4(one()); }"),
        ("b.frag", "float one();\nvoid main() { gl_FragColor = vec4(one()); }"),
        ("linked.frag", helper),
        ("lib/one.frag", helper),
        ("lib/unused.glsl", helper),
        ("notes.txt", "void main() is where it starts"),
        ("._a.frag", "\0\0"),
    ];
    assert_eq!(programs(&files), ["a.frag", "b.frag linked.frag"]);
}

#[test]
fn a_bad_file_keeps_its_entry_and_stops_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .write("d/a.frag", "void main() {\n oops;\n}")
        .write("d/b.frag", RED)
        .write("d/c.frag", "");
    sandbox.write("d/bad.obj", "v 0 0 0\nf 1 2 9\n").write("d/good.obj", TRIANGLE);
    let (code, report) = check(&sandbox, "d");
    assert_eq!(code, 1);
    assert_eq!(column(&report, "programs", "linked"), json!([false, true, false]));
    assert_eq!(column(&report, "programs", "visible"), json!([false, true, false]));
    assert_eq!(column(&report, "meshes", "area"), json!([3.0]));
    let first = errors(&report)[0];
    assert_eq!((&first["line"], &first["program"]), (&json!(2), &json!(0)));
    assert!(errors(&report).last().unwrap()["file"].as_str().unwrap().ends_with("bad.obj"));

    let lines = sandbox.run("check d").stdout;
    assert_eq!(lines.lines().count(), 6, "{lines}");
    assert!(
        lines.ends_with("3 programs and 2 meshes: 2 ok, 0 with warnings, 3 failed\n"),
        "{lines}"
    );
}

#[test]
fn missing_files_and_empty_folders_still_give_one_object() {
    let sandbox = Sandbox::new();
    sandbox.write("empty/readme.md", "").write("a.frag", RED);
    let (code, report) = check(&sandbox, "gone.frag");
    assert_eq!((code, column(&report, "programs", "linked")), (1, json!([false])));
    for line in ["empty", "gone", "a.frag --compare gone.png", "a.frag gone.obj"] {
        let (code, report) = check(&sandbox, line);
        assert_eq!((code, errors(&report).len()), (1, 1), "{line}: {report:#}");
    }
    assert_eq!(check(&sandbox, "a.frag --set typo=1").0, 2);
    assert_eq!(check(&sandbox, "a.frag --print-source").0, 0);
}

#[test]
fn a_shader_that_never_ends_is_reported_and_the_next_is_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.frag", ENDLESS).write("d/b.frag", RED);
    let (code, report) = check(&sandbox, "d --jobs 1 --timeout 2 --size 1024x1024");
    assert_eq!((code, column(&report, "programs", "visible")), (1, json!([false, true])));
    assert_eq!(column(&report, "programs", "stopped"), json!([true, false]));
    assert!(errors(&report)[0]["message"].as_str().unwrap().contains("time limit"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_worker_that_crashes_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.frag", ENDLESS).write("d/b.frag", RED);
    let mut command = sandbox.command("check d --json --jobs 1 --size 1024x1024");
    let parent = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let script = format!("kill -KILL $(cat /proc/{}/task/*/children) 2>/dev/null", parent.id());
    let kill = || std::process::Command::new("sh").args(["-c", &script]).status();
    assert!((0..1000).any(|_| kill().unwrap().success()), "no worker was started");
    let report: Value = serde_json::from_slice(&parent.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(column(&report, "programs", "visible"), json!([false, true]));
    assert!(errors(&report)[0]["message"].as_str().unwrap().contains("crashed"));
}

#[test]
fn options_and_files_beside_a_folder_reach_every_program() {
    let sandbox = Sandbox::new();
    let tinted = "uniform vec3 paint; void main() { gl_FragColor = vec4(paint, 1.0); }";
    sandbox
        .write("d/a.frag", tinted)
        .write("d/b.frag", RED)
        .write("d/c.frag", RED.replace("(1.0", "(0.6"));
    sandbox.image("red.png", 8, |_, _| [255, 0, 0, 255]).write("t.obj", TRIANGLE);
    let (code, report) = check(&sandbox, "d --set paint=1,0,0 --set typo=1 --compare red.png");
    assert_eq!((code, column(&report, "programs", "matches")), (1, json!([true, true, false])));
    assert_eq!(report["programs"][2]["difference"]["largest"], 255 - 153);
    assert_eq!(errors(&report).len(), 1);
    assert!(report.to_string().contains("no program has `typo`"));

    // The triangle does not fill the picture as the quad did.
    let (_, report) = check(&sandbox, "d t.obj --set paint=1,0,0 --compare red.png");
    assert_eq!(column(&report, "programs", "matches"), json!([false, false, false]));
    assert_eq!(column(&report, "meshes", "triangles"), json!([1]));
}
