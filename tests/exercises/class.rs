//! An instructor's own exercises, and a class of students' folders.

use serde_json::json;

use super::*;

const PLACE: &str = "void main() { gl_Position = ftransform(); }";
const WHITE: &str = "void main() { gl_FragColor = vec4(1.0); }";

fn dimmed(by: &str) -> String {
    format!("uniform float gain; void main() {{ gl_FragColor = vec4({by}, 0.0, 0.0, 1.0); }}")
}

/// A course with two exercises added. Lesson 12 has two fragment shaders.
fn instructor() -> Sandbox {
    let sandbox = course();
    // A built-in exercise with no file takes no time to mark.
    fs::remove_dir_all(sandbox.path("course/exercises")).unwrap();
    sandbox
        .write(
            "course/exercises/01_dim.frag",
            format!("// TASK: Dim the\n// red.\n//\n// HINT: gain\n{WHITE}"),
        )
        .write("course/solutions/01_dim.frag", dimmed("gain"))
        .write("course/exercises/12_hull.frag", WHITE)
        .write(
            "course/solutions/12_hull.frag",
            format!("// REPLACES: hull.frag\n{}", dimmed("1.0")),
        );
    sandbox
}

fn report(outcome: &Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).expect(&outcome.stderr)
}

fn passed(student: &Value) -> Vec<String> {
    names(student["exercises"].as_array().unwrap(), passes)
}

#[test]
fn an_added_exercise_is_marked_and_any_other_file_is_told_why_not() {
    let sandbox = instructor();
    sandbox
        .write("course/exercises/12_hull.frag", dimmed("sqrt(1.0)"))
        .write("course/exercises/30_alone.frag", WHITE)
        .write("course/exercises/03_sun.frag.txt", WHITE)
        .write("course/solutions/01_place.vert", &named("01_place").starter)
        .write("course/solutions/99_lost.frag", WHITE);
    let mut done = 1;
    for exercise in EXERCISES.iter().filter(|exercise| exercise.name.starts_with("00")) {
        sandbox.write(&exercise.file, answer(exercise));
        done += 1;
    }
    let outcome = sandbox.run("grade course");
    outcome.expect(
        1,
        &[
            "30_alone.frag: this is not marked",
            "no course/solutions/30_alone.frag",
            "an answer to 03_sun.frag",
            "one called 01_place already",
            "99_lost.frag: this is not an exercise",
            "--course",
        ],
    );
    for words in [
        "next   course/exercises/01_dim.frag",
        "done   course/exercises/12_hull.frag",
        &format!("{done} of {} done", EXERCISES.len() + 2),
        "\nDim the red.\n",
    ] {
        assert!(outcome.stdout.contains(words), "{}", outcome.stdout);
    }

    // A broken solution stops the marking of a class, which would otherwise all lose that mark.
    sandbox.write("course/solutions/12_hull.frag", format!("// REPLACES: hul.frag\n{WHITE}"));
    let outcome = sandbox.run("grade course --course course --csv");
    outcome.expect(1, &["solutions/12_hull.frag", "did you mean `hull.frag`"]);
    assert_eq!(outcome.stdout, "");
    sandbox.run("grade course --course gone").expect(2, &["gone"]);
}

#[test]
fn only_the_instructors_solutions_count_and_every_student_gets_a_row() {
    let sandbox = instructor();
    sandbox
        .write("ann/exercises/01_dim.frag", dimmed("1.0 * gain"))
        .write("ann/exercises/01_place.vert", PLACE)
        .write("bob/exercises/01_dim.frag", WHITE)
        .write("bob/solutions/01_dim.frag", WHITE)
        .write("=cy.zip", "");
    let outcome = sandbox.run("grade ann bob =cy.zip --course course --csv");
    assert_eq!(outcome.code, 1);
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(outcome.stdout.as_bytes());
    let rows: Vec<_> = rows.into_records().map(Result::unwrap).collect();
    let column = |name| rows[0].iter().position(|heading| heading == name).unwrap();
    let columns = ["student", "passed", "total", "01_dim", "01_place"].map(column);
    let cells: Vec<_> = rows[1..].iter().map(|row| columns.map(|column| &row[column])).collect();
    let total = &*(EXERCISES.len() + 2).to_string();
    assert_eq!(columns[..3], [0, 1, 2]);
    assert_eq!(
        cells,
        [
            ["ann", "2", total, "1", "1"],
            ["bob", "0", total, "0", "0"],
            ["'=cy.zip", "0", total, "0", "0"]
        ]
    );
    assert!(rows[3][column("remarks")].contains("cannot read this folder"));

    let outcome = sandbox.run("grade bob gone");
    outcome.expect(1, &["bob/exercises/01_dim.frag: this is not marked", "--course", "gone"]);
    let line = |who| format!("  0 of {}  {who} (next: {})\n", EXERCISES.len(), EXERCISES[0].name);
    assert_eq!(outcome.stdout, line("bob") + &line("gone"));
}

#[test]
fn an_answer_that_never_ends_is_stopped_and_the_rest_are_marked() {
    let sandbox = Sandbox::new();
    let endless = "uniform float wind; void main() { float x = gl_FragCoord.x;
        for (int i = 0; i < 60000; i++) for (int j = 0; j < 60000; j++) x = sin(x) + wind;
        gl_FragColor = vec4(x); }";
    sandbox.write("ann/exercises/03_sun.frag", endless);
    sandbox.write("ann/exercises/05_qualifiers.frag", answer(named("05_qualifiers")));
    let report = report(&sandbox.run("grade ann --json --jobs 1 --timeout 4"));
    assert_eq!(passed(&report), ["05_qualifiers"]);
    assert!(report["findings"][0]["message"].as_str().unwrap().contains("time limit"));
    assert_eq!(report["findings"][0]["file"], json!("ann/exercises/03_sun.frag"));
}

#[cfg(unix)]
#[test]
fn an_answer_reads_only_inside_its_own_exercises() {
    let sandbox = instructor();
    let include = |name: &str| format!("#include \"{name}\"\n");
    let link = |to: &str, name: &str| {
        std::os::unix::fs::symlink(sandbox.path(to), sandbox.path(name)).unwrap()
    };
    sandbox
        .write("private/secret_name", "secret line\n")
        .write("ann/exercises/01_place.vert", include("parts/place.glsl"))
        .write("ann/exercises/parts/place.glsl", PLACE)
        .write("bob/shaders/sun.frag", answer(named("03_sun")))
        .write("bob/exercises/01_dim.frag", include("../../course/solutions/01_dim.frag"))
        .write("bob/exercises/01_place.vert", include("../../ann/exercises/parts/place.glsl"))
        .write("bob/exercises/03_sun.frag", include("../shaders/sun.frag"))
        .write("bob/exercises/05_qualifiers.frag", include("../../shaders/05_varyings/three.frag"))
        .write("bob/exercises/07_hsv.frag", include("../../private/secret_name"))
        .write("bob/exercises/09_highlight.frag", include("door/09_phong/phong.frag"))
        .write("cy/readme.txt", "")
        .write("dee/readme.txt", "");
    link("course/shaders", "bob/exercises/door");
    link("course/shaders/22_tint/tint.frag", "bob/exercises/22_flipped_v.frag");
    link("private/secret_name", "bob/exercises/11_ring.frag");
    link("ann/exercises", "cy/exercises");
    link("private", "dee/exercises");
    let outcome = sandbox.run("grade ann bob cy dee --course course --json");
    let students = report(&outcome)["students"].as_array().unwrap().clone();
    assert_eq!(
        students.iter().map(passed).collect::<Vec<_>>(),
        [vec!["01_place"], vec![], vec![], vec![]]
    );
    assert!(
        !format!("{outcome:?}").contains("secret line")
            && !students[3].to_string().contains("secret")
    );

    // A student's own solutions are the student's files too.
    sandbox.write("ann/solutions/01_leak.frag", include("../../private/secret_name"));
    let outcome = sandbox.run("grade ann --json");
    assert!(outcome.stdout.contains("leads outside") && !outcome.stdout.contains("secret line"));
}
