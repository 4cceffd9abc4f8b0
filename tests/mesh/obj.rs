//! More OBJ files of the kinds in `tests/cases/obj`.

use std::sync::Mutex;

use glam::{Vec2, Vec3, vec3};
use glprimer::finding::Level;
use glprimer::mesh;

use super::{SHEET, corners, parse};

#[test]
fn other_spellings_give_the_same_mesh() {
    let clean = parse(&format!("{SHEET}f 1 2 3 4\n")).mesh;
    for text in [
        "V 0 0 0\nV 2 0 0\nV 2 3 0\nV 0 3 0\nF 1 2 3 4",
        "v 0, 0, 0\nv 2, 0, 0\nv 2,3,0\nv 0.0,3.0,0.0;\nf 1, 2, 3, 4",
        "v\u{a0}0\u{a0}0 0\nv 2 \u{2212}0 0\n\u{feff}v 2 3 0\u{200b}\nv 0 3 0\nf 1\u{a0}2 3 4\n\u{1a}",
        "v 0. .0 +0\nv 2e0 0 0\nv 0.2D+01 30E-1 0\nv 0 3 0 0\nf 1.0 2.000e+00 +3 04",
        "v 0 0 \\\r\n0\r\nv \\ \n2 0\\\n0\nv 2 3 0#x\nv 0 3 0\nf 1 2 3 4 \\",
        "f 1 2 3 4\ng later\nv 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0",
        "o C:\\models\\\nv 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nvp 1\nf 1/0/0 2/0/0 3/-1/ 4/",
    ] {
        let loaded = parse(text);
        assert_eq!((&loaded.mesh, &loaded.findings[..]), (&clean, &[][..]), "{text}");
    }
}

#[test]
fn a_broken_line_is_named_with_its_cause() {
    for (line, cause, culprit) in [
        ("v 1 two 3", "`two` is not a number", "two"),
        ("v 1.2.3 0 0", "`1.2.3` is not a number", "1.2.3"),
        ("vn 0 - 1", "`-` is not a number", "-"),
        ("v 1,234.5 0 0", "`1,234.5` is not a number", "1,234.5"),
        ("v 1 2", "a vertex is x y z", "v 1 2"),
        ("vt", "a texture coordinate is u v", "vt"),
        ("f 1 2 x", "`x` is not a corner", "x"),
        ("f 1 2 2.5", "`2.5` is not a corner", "2.5"),
        ("f 1 2 3/1/1/1", "is not a corner", "3/1/1/1"),
        ("f 1 2 /1", "is not a corner", "/1"),
        ("f 1 2 0", "no vertex 0", "0"),
        ("f 1/1 2/0 3/1", "no texture coordinate 0", "2/0"),
        ("f 1/1 2/-2 3/1", "no texture coordinate -2", "2/-2"),
        ("f 1/1 2/2 3/1", "no texture coordinate 2: the file has 1", "f 1/1 2/2 3/1"),
        ("f 1 2 999999999", "no vertex 999999999: the file has 4", "f 1 2 999999999"),
        ("f 1 2 4294967297", "no vertex 4294967297", "4294967297"),
    ] {
        let text = format!("{SHEET}vt 0 0\r\n\r{line}\nf 1//-1 2//-1 -1//-1\n");
        let error = mesh::parse("test.obj", text.as_bytes()).expect_err(line);
        assert_eq!((error.file.as_deref(), error.line), (Some("test.obj"), Some(7)), "{error}");
        assert!(error.message.contains(cause), "{error}");
        let excerpt = error.excerpt.unwrap();
        assert_eq!(&excerpt.text[excerpt.span], culprit);
    }
}

#[test]
fn what_is_left_out_gets_one_warning_with_its_line() {
    for (line, cause) in [
        ("f 1 2", "fewer than three corners"),
        ("v1 2 3", "not an OBJ statement"),
        ("v -1.#IND00 1.#QNAN0 0\nf 1 2 -1", "2 faces are left out"),
        ("v inf 0 0\nf 1 2 -1", "2 faces are left out"),
    ] {
        let loaded = parse(&format!("{SHEET}f 1 2 3 4\n{line}\n{line}\n"));
        let [warning] = &loaded.findings[..] else { panic!("{:?}", loaded.findings) };
        assert!(warning.message.contains(cause) && warning.line == Some(6), "{warning}");
        assert_eq!(loaded.mesh.area(), 6.0);
    }
    let loaded = parse(&format!("{SHEET}f 1/1/1 2/2/2 3/3/3 4/4/4"));
    assert_eq!((loaded.findings.len(), loaded.mesh.area()), (2, 6.0));
}

#[test]
fn a_file_that_is_no_mesh_says_what_it_is() {
    for (text, cause) in [
        ("version https://git-lfs.github.com/spec/v1\nsize 12\n", "git lfs pull"),
        ("<!DOCTYPE html>\n<html>", "web page"),
        ("d\u{86}\0\0\u{1}\0", "binary"),
    ] {
        let error = mesh::parse("test.obj", text.as_bytes()).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
    for path in ["no such file.obj", "."] {
        assert_eq!(mesh::load(path.as_ref(), &|_, _| {}).unwrap_err().file.unwrap(), path);
    }
}

#[test]
fn concave_polygons_keep_their_area_and_their_front() {
    // An L of three unit squares, from every first corner, both ways round, in every plane.
    let outline = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]];
    for (axis, first, way) in (0..36).map(|n| (n % 3, n / 3 % 6, [1, 5][n / 18])) {
        let vertices = outline.map(|[a, b]| {
            let mut point = [0, a, b];
            point.rotate_right(axis);
            format!("v {} {} {}\n", point[0], point[1], point[2])
        });
        let face: String = (0..6).map(|n| format!(" {}", (first + n * way) % 6 + 1)).collect();
        let mesh = parse(&format!("{}f{face}", vertices.concat())).mesh;
        assert_eq!(mesh.area(), 3.0);
        let front = Vec3::AXES[axis] * if way == 1 { 1.0 } else { -1.0 };
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
            assert!((b - a).cross(c - a).dot(front) >= 0.0);
        }
    }
}

#[test]
fn a_concave_polygon_may_have_fifty_thousand_corners() {
    // A star of radii 1 and 2 is a ring of triangles, each with an area of sin(2π / count).
    let polygon = |count: u32| {
        let vertex = |n: u32| {
            let angle = std::f64::consts::TAU * f64::from(n) / f64::from(count);
            let radius = [2.0, 1.0][n as usize % 2];
            format!("v {} {} 0\n", radius * angle.cos(), radius * angle.sin())
        };
        let face: String = (1..=count).map(|index| format!(" {index}")).collect();
        format!("f{face}\n{}", (0..count).map(vertex).collect::<String>())
    };
    let star = parse(&polygon(50_000));
    assert!((star.mesh.area() - std::f64::consts::TAU).abs() < 1e-3 && star.findings.is_empty());
    let error = mesh::parse("test.obj", polygon(50_002).as_bytes()).unwrap_err();
    assert!(error.message.contains("the limit is 50000") && error.line == Some(1), "{error}");
}

#[test]
fn a_quad_that_crosses_itself_keeps_both_triangles_and_gets_a_warning() {
    let loaded = parse("v 0 0 0\nv 4 0 0\nv 1 2 0\nv 2 2 0\nf 1 2 3 4\nf 1 2 3 4");
    let [warning] = &loaded.findings[..] else { panic!("{:?}", loaded.findings) };
    assert!(warning.message.contains("crosses itself") && warning.line == Some(5), "{warning}");
    assert_eq!(loaded.mesh.triangles(), 4);
}

#[test]
fn points_lines_and_curves_get_one_note() {
    for line in ["p 1", "l 1 2", "curv 0 1 1 2", "surf 0 1 0 1 1 2 3 4"] {
        let loaded = parse(&format!("{SHEET}{line}\n{line}\nf 1 2 3"));
        let [note] = &loaded.findings[..] else { panic!("{:?}", loaded.findings) };
        assert_eq!((note.level, note.line), (Level::Note, Some(5)));
    }
}

#[test]
fn vertex_colours_may_be_bytes_and_may_have_alpha() {
    let mesh = parse("v 0 0 0 255 0 51 255\nv 1 0 0 0 0 0\nv 0 1 0\nf 1 2 3").mesh;
    assert_eq!(mesh.colors, [vec3(1.0, 0.0, 0.2), Vec3::ZERO, Vec3::ONE]);
    assert!(parse(&format!("{SHEET}f 1 2 3")).mesh.colors.is_empty());
}

#[test]
fn a_face_whose_corners_differ_in_form_keeps_what_they_share() {
    let mesh = parse(&format!("{SHEET}vt 1 1\nvn 0 2 0\nf 1/1/1 2//1 3/1/1")).mesh;
    assert_eq!((mesh.uvs, mesh.normals), (Vec::<Vec2>::new(), vec![Vec3::Y; 3]));
}

#[test]
fn only_a_mesh_that_floats_would_ruin_is_recentred() {
    let at = |x: f64| parse(&format!("v {x} 0 0\nv {} 0 0\nv {x} 1 0\nv 0 0 0\nf 1 2 3", x + 1.3));
    let near = at(1000.0);
    assert_eq!((near.mesh.positions[0].x, near.findings.len()), (1000.0, 0));
    for far in [at(-6e6), at(1e10)] {
        assert!((far.mesh.area() - 0.65).abs() < 1e-4);
        assert!(
            far.findings[0].level == Level::Note && far.findings[0].message.contains("centred")
        );
    }
}

/// A file large enough to be shared among threads: a flat grid whose `u` is its `x`.
fn large_grid(random: &mut fastrand::Rng) -> (Vec<String>, Vec<String>) {
    const SIDE: usize = 160;
    let vertex =
        |n: usize| format!("v {0} {1} 0.000000000000\nvt {0} 0.000000000000", n % SIDE, n / SIDE);
    let cells = (1..=SIDE * (SIDE - 1)).filter(|n| n % SIDE != 0);
    let faces = cells.map(|n| {
        let corners = [n, n + 1, n + SIDE + 1, n + SIDE].map(|index| format!("{index}/{index}"));
        format!("f {}", corners.join(if random.u8(..) == 0 { " \\\n" } else { " " }))
    });
    ((0..SIDE * SIDE).map(vertex).collect(), faces.collect())
}

#[test]
fn a_large_file_loads_whole_in_any_order_of_lines() {
    let mut random = fastrand::Rng::with_seed(1);
    let (vertices, mut faces) = large_grid(&mut random);
    let (vertices, ordered) = (vertices.join("\r\n"), faces.join("\r\n"));
    random.shuffle(&mut faces);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.obj");
    for [first, second] in
        [[&vertices, &ordered], [&ordered, &vertices], [&vertices, &faces.join("\r")]]
    {
        let text = format!("{first}\n{second}\n");
        assert!(text.len() > 2 << 20);
        std::fs::write(&path, &text).unwrap();
        let reports = Mutex::new(Vec::new());
        let loaded = mesh::load(&path, &|done, all| reports.lock().unwrap().push((done, all)));
        let mesh::Loaded { mesh, findings, .. } = loaded.unwrap();
        assert_eq!(
            (mesh.triangles(), mesh.area(), findings),
            (2 * 159 * 159, 159.0 * 159.0, vec![])
        );
        assert!(corners(&mesh).all(|vertex| mesh.uvs[vertex].x == mesh.positions[vertex].x));
        let reports = reports.into_inner().unwrap();
        assert!(reports.len() > 10 && reports.is_sorted());
        assert_eq!(reports.last(), Some(&(text.len() as u64, text.len() as u64)));
    }
    for bad in ["f 1 2 99999", "f 9000 2 99999", "f 9000 2 x", "v 1 2 -\nf 1 2 -1"] {
        let text = format!("{vertices}\n{bad}\n{ordered}");
        let error = mesh::parse("large.obj", text.as_bytes()).unwrap_err();
        assert_eq!(error.line, Some(2 * 160 * 160 + 1), "{error}");
    }
}
