//! `init`, `grade` and the exercise window.

mod blank;
mod class;
#[cfg(target_os = "linux")]
mod window;

use std::fs;
use std::sync::LazyLock;

use serde_json::Value;

use crate::common::{Image, Outcome, Sandbox};

/// A right answer with a warning that is not what its exercise is about.
const BESIDE_THE_POINT: (&str, &str, &str) =
    ("34_threshold", "= peak;", "= max(peak - threshold, 0.0) + 1 / 2;");

fn course() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("init course").expect(0, &[]);
    sandbox
}

struct Exercise {
    name: String,
    file: String,
    solution: String,
    starter: String,
}

static EXERCISES: LazyLock<Vec<Exercise>> = LazyLock::new(|| {
    let course = course();
    let exercise = |row: &Value| {
        let [name, file, solution] =
            ["name", "file", "solution"].map(|key| row[key].as_str().unwrap().to_owned());
        let starter = fs::read_to_string(course.path(&file)).unwrap();
        Exercise { name, file, solution, starter }
    };
    grade(&with_no_answers()).1.iter().map(exercise).collect()
});

/// A folder in which a test puts only the answers that it is about, since each takes time to mark.
fn with_no_answers() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("course/exercises/.keep", "");
    sandbox
}

fn named(name: &str) -> &'static Exercise {
    EXERCISES.iter().find(|exercise| exercise.name == name).unwrap()
}

fn answer(exercise: &Exercise) -> String {
    fs::read_to_string(format!("{}/{}", env!("CARGO_MANIFEST_DIR"), exercise.solution)).unwrap()
}

/// The exit status, and a row for each exercise.
fn grade(sandbox: &Sandbox) -> (i32, Vec<Value>) {
    let outcome = sandbox.run("grade course --json");
    let report: Value = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    (outcome.code, report["exercises"].as_array().unwrap().clone())
}

fn names(rows: &[Value], is_wanted: impl Fn(&Value) -> bool) -> Vec<String> {
    rows.iter()
        .filter(|row| is_wanted(row))
        .map(|row| row["name"].as_str().unwrap().to_owned())
        .collect()
}

fn passes(row: &Value) -> bool {
    row["passed"] == true
}

fn is_broken(row: &Value) -> bool {
    row["findings"].as_array().unwrap().iter().any(|finding| finding["level"] == "error")
}

/// Each row is an exercise, a piece of its starter and what to put there.
fn edit(sandbox: &Sandbox, edits: &[(&str, &str, &str)]) {
    for (name, old, new) in edits {
        let Exercise { file, starter, .. } = named(name);
        assert!(starter.contains(old), "{name} has no `{old}`");
        sandbox.write(file, starter.replace(old, new));
    }
}

/// Edits the starters, each of which must still compile, and names those that pass.
fn attempt(edits: &[(&str, &str, &str)]) -> Vec<String> {
    let sandbox = with_no_answers();
    edit(&sandbox, edits);
    let rows = grade(&sandbox).1;
    assert_eq!(names(&rows, |row| !is_broken(row)).len(), edits.len());
    names(&rows, passes)
}

#[test]
fn every_starter_fails_and_only_one_by_not_compiling() {
    assert!(EXERCISES.len() >= 24 && EXERCISES.iter().is_sorted_by_key(|exercise| &*exercise.name));
    let (code, rows) = grade(&course());
    assert_eq!((code, names(&rows, is_broken)), (1, vec!["06_compile_errors".to_owned()]));
    assert_eq!(names(&rows, passes), [""; 0]);
}

#[test]
fn every_answer_passes_whatever_became_of_the_lessons_copies() {
    let sandbox = course();
    for exercise in EXERCISES.iter() {
        sandbox
            .write(&exercise.file, answer(exercise))
            .write(&format!("course/{}", exercise.solution), "ruined");
    }
    let (code, rows) = grade(&sandbox);
    assert_eq!(
        names(&rows, passes),
        EXERCISES.iter().map(|exercise| &*exercise.name).collect::<Vec<_>>()
    );
    assert_eq!(code, 0);
}

#[test]
fn a_right_answer_passes_however_it_is_written() {
    let right = [
        (
            "00e_spaces",
            "= vec4(position, 1.0);",
            "= (projection * view * model) * vec4(position, 1.0);",
        ),
        ("00h_normals", "vec4(normal, 1.0)", "vec4((normal + 1.0) / 2.0, 1.0)"),
        ("01_place", "= gl_Vertex;", "= gl_ProjectionMatrix * (gl_ModelViewMatrix * gl_Vertex);"),
        ("07_hsv", "return pure;", "return value - value * saturation * (1.0 - pure);"),
        (
            "08_diffuse",
            "intensity = 0.0;",
            "intensity = clamp(dot(to_light, normal_eye), 0.0, 1.0);",
        ),
        (
            "09_highlight",
            "float specular = 0.0;",
            "float specular = pow(clamp(dot(normalize(reflection), to_viewer), 0.0, 1.0), shininess);",
        ),
        (
            "10_lights_add",
            "total += diffuse_from(lights[0]",
            "for (int i = 1; i <= light_count; i++) total += diffuse_from(lights[i - 1]",
        ),
        ("11_ring", "= false;", "= abs(length(vPosition.xz) - 3.25) < 0.25;"),
        (
            "15_normal_map",
            "(normal_map, uv).rgb;",
            "(normal_map, uv).rgb * 255.0 / 127.0 - 128.0 / 127.0;",
        ),
        (
            "17_fog",
            "return color;",
            "return color + (fog_color - color) * (1.0 - pow(2.7182818, -density * thickness));",
        ),
        (
            "20_gravity",
            "velocity * age;",
            "velocity * age; position.y -= gravity / 2.0 * age * age;",
        ),
        ("24_specks", "cut = amount;", "cut = mix(-edge, 1.0, amount);"),
        (
            "25_rim",
            "0.2 * rim_color",
            "rim_color * pow(max(1.0 - max(dot(world_normal, view_dir), 0.0) / length(world_normal) / length(view_dir), 0.0), power)",
        ),
        (
            "29_step",
            "vec4(dark_color, 1.0)",
            "vec4(dark_color + floor(ring * 2.0) * (light_color - dark_color), 1.0)",
        ),
    ];
    assert_eq!(attempt(&right), right.map(|(name, ..)| name));
}

#[test]
fn a_near_miss_fails() {
    let near = [
        (
            "00e_spaces",
            "= vec4(position, 1.0);",
            "= projection * model * view * vec4(position, 1.0);",
        ),
        ("00h_normals", "vec4(normal, 1.0)", "vec4(abs(normal), 1.0)"),
        ("00j_two_bugs", "(position, 0.0)", "(position, 1.0)"),
        (
            "01_place",
            "= gl_Vertex;",
            "= gl_ProjectionMatrix * (gl_Vertex - vec4(0.0, 0.0, 3.9, 0.0));",
        ),
        ("08_diffuse", "intensity = 0.0;", "intensity = abs(dot(to_light, normal_eye));"),
        (
            "09_highlight",
            "float specular = 0.0;",
            "float specular = pow(max(dot(reflection, to_viewer), 0.0), 30.0);",
        ),
        ("11_ring", "= false;", "= abs(length(vPosition) - 3.25) < 0.25;"),
        ("17_fog", "return color;", "return mix(color, fog_color, min(density * thickness, 1.0));"),
        (
            "18_morph",
            "position = gl_Vertex.xyz;",
            "position = mix(gl_Vertex.xyz, next_position, blend);",
        ),
        ("23_scroll", "texture(tex, uv)", "texture(tex, fract(uv + time * scroll_speed))"),
        ("24_specks", "cut = amount;", "cut = amount - edge;"),
        (
            "25_rim",
            "0.2 * rim_color",
            "rim_color * pow(1.0 - clamp(dot(world_normal, view_dir), 0.0, 1.0), power)",
        ),
        ("27_vignette", "light = 1.0;", "light = 1.0 - 0.9 * smoothstep(0.3, 1.0, from_center);"),
    ];
    assert_eq!(attempt(&near), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn the_mistake_that_an_exercise_is_about_fails_even_where_it_does_not_show() {
    let sandbox = with_no_answers();
    let wrong = [
        ("09_highlight", "float specular = 0.0;", "float specular = max(pow(dot(reflection, to_viewer), shininess), 0.0);"),
        ("10_lights_add", "total += diffuse_from(lights[0]", "for (int i = 0; i <= light_count; i++) total += diffuse_from(lights[i]"),
        ("25_rim", "0.2 * rim_color", "rim_color * pow(1.0 - clamp(dot(world_normal, normalize(view_dir)), 0.0, 1.0), power)"),
        ("27_vignette", "light = 1.0;", "light = mix(1.0 - strength, 1.0, smoothstep(radius + softness, radius, from_center));"),
    ];
    edit(&sandbox, &wrong);
    edit(&sandbox, &[BESIDE_THE_POINT]);
    // A lint sees an included file too.
    let file = "course/exercises/09_highlight.frag";
    sandbox.write("course/exercises/part.glsl", fs::read(sandbox.path(file)).unwrap());
    sandbox.write(file, "#include \"part.glsl\"");

    let rows = grade(&sandbox).1;
    assert_eq!(names(&rows, passes), ["34_threshold"]);
    let looks_right = |row: &Value| row["reason"].to_string().contains("looks right");
    assert_eq!(names(&rows, looks_right), wrong.map(|(name, ..)| name));
}

#[test]
fn any_cut_that_is_even_and_right_at_both_ends_passes() {
    let cuts = [
        ("mix(-edge, 1.0 + edge, amount)", true),
        ("2.0 * amount - 1.0", true),
        ("mix(-0.12, 1.0, amount)", false),
        ("mix(-edge, 1.0, amount * amount)", false),
        ("amount == 0.0 ? -1.0 : amount", false),
    ];
    for (cut, is_right) in cuts {
        let passed = attempt(&[("24_specks", "cut = amount;", &format!("cut = {cut};"))]);
        assert_eq!(passed == ["24_specks"], is_right, "{cut}");
    }
}

#[test]
fn init_keeps_a_learners_work_and_restores_what_is_gone() {
    let sandbox = course();
    let (first, second) = (&EXERCISES[0].file, &EXERCISES[1].file);
    let starter = fs::read_to_string(sandbox.path(second)).unwrap();
    assert!(starter.starts_with("// TASK") && starter.contains("// HINT"));
    fs::remove_dir_all(sandbox.path("course/exercises")).unwrap();
    sandbox.write(first, answer(&EXERCISES[0]) + "// Mine.");

    let outcome = sandbox.run("grade course");
    let gone = EXERCISES.len() - 1;
    outcome.expect(1, &[second, "cannot read", &format!("lacks {gone} of"), "glprimer init ."]);
    assert!(
        outcome.stdout.contains(&format!("done   {first}\nnext   {second}\nto do")),
        "{}",
        outcome.stdout
    );

    assert!(sandbox.run("init course").stdout.contains(&format!("Wrote {gone} files")));
    assert!(fs::read_to_string(sandbox.path(first)).unwrap().contains("// Mine."));
    assert_eq!(fs::read_to_string(sandbox.path(second)).unwrap(), starter);
    sandbox.run("grade").expect(2, &["glprimer init"]);
    #[cfg(target_os = "linux")]
    sandbox.run("exercise course").expect(2, &["display", "glprimer grade"]);
}

/// `tests/cases/course_1` is a folder in format 1, with its exercises solved. Its `models/` are
/// left out, since they are still the shipped ones.
#[test]
fn a_folder_of_format_1_runs_every_lesson_and_keeps_its_marks() {
    let (sandbox, old) = (course(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/course_1"));
    for folder in ["course/shaders", "course/exercises"] {
        fs::remove_dir_all(sandbox.path(folder)).unwrap();
    }
    for entry in
        walkdir::WalkDir::new(old).into_iter().map(Result::unwrap).filter(|e| e.path().is_file())
    {
        let name = entry.path().strip_prefix(old).unwrap().display();
        sandbox.write(&format!("course/{name}"), fs::read(entry.path()).unwrap());
    }
    let solved = fs::read_dir(sandbox.path("course/exercises")).unwrap();
    let mut solved: Vec<_> = solved
        .map(|file| file.unwrap().path().file_stem().unwrap().display().to_string())
        .collect();
    solved.sort();
    assert_eq!((solved.len(), &names(&grade(&sandbox).1, passes)), (31, &solved));
    let lacks = format!("lacks {} of", EXERCISES.len() - 31);
    sandbox.run("exercise course").expect(2, &[&lacks, "run `glprimer init .`"]);

    for lesson in 1..=35 {
        let line = format!("run {lesson} --size 96x60");
        let mut command = sandbox.command(&format!("{line} --out ../old.png"));
        let outcome = Outcome::of(command.current_dir(sandbox.path("course")));
        assert!(
            outcome.code == 0 && !outcome.stderr.contains("warning"),
            "{lesson}: {}",
            outcome.stderr
        );
        assert_eq!(
            Image::open(&sandbox.path("old.png")).difference(&sandbox.draw(&line)),
            0,
            "{lesson}"
        );
    }

    sandbox.run("init course").expect(0, &[]);
    assert_eq!(names(&grade(&sandbox).1, passes), solved);
    assert!(!sandbox.run("exercise course").stderr.contains("lacks"));
}

#[test]
fn a_starter_points_to_a_text_that_leaves_out_the_shaders() {
    let sandbox = course();
    for exercise in EXERCISES.iter() {
        let starter = &exercise.starter;
        let between = |from, to| starter.split_once(from).unwrap().1.split_once(to).unwrap().0;
        let page = fs::read_to_string(sandbox.path(&format!("course/{}", between("Read ", ","))));
        let shown = sandbox.run(&format!("show {}", between("`glprimer show ", "`")));
        assert_eq!(shown.stdout.trim(), page.unwrap().trim());
        assert!(!shown.stdout.contains(answer(exercise).trim()), "{}", exercise.name);
    }
}
