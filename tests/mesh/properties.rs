//! Seeded random files.

use fastrand::Rng;
use glprimer::mesh::{self, Mesh, shapes};
use glprimer::text;

use super::{assert_sound, corners, parse};

/// A mesh in OBJ text, with a random choice wherever the format leaves one.
fn write(mesh: &Mesh, random: &mut Rng) -> Vec<u8> {
    let mut lines: Vec<Vec<String>> = Vec::new();
    let comma = random.bool();
    for vertex in 0..mesh.positions.len() {
        let (position, uv, normal) =
            (mesh.positions[vertex], mesh.uvs[vertex], mesh.normals[vertex]);
        let attributes: [(_, &[f32]); 3] =
            [("v", position.as_ref()), ("vt", uv.as_ref()), ("vn", normal.as_ref())];
        for (keyword, numbers) in attributes {
            let spell = |x: &f32| match random.u8(..3) {
                0 => format!("{x:e}"),
                1 => format!("{x:+}"),
                _ => x.to_string().replace('.', if comma { "," } else { "." }),
            };
            lines.push([keyword.to_owned()].into_iter().chain(numbers.iter().map(spell)).collect());
        }
    }
    for triangle in mesh.indices.chunks(3) {
        let mut index =
            |i: u32| i as i64 + if random.u8(..8) > 0 { 1 } else { -(mesh.positions.len() as i64) };
        let corners = triangle.iter().map(|&i| format!("{}/{}/{}", index(i), index(i), index(i)));
        lines.push(["f".to_owned()].into_iter().chain(corners).collect());
    }

    let end = random.choice(["\n", "\r\n", "\r"]).unwrap();
    let mut text = String::new();
    for words in lines {
        text += random.choice(["", "", "", " ", "\t", "\n", "g part\n", "# f 1 2 3 \\\n"]).unwrap();
        text +=
            &words.join(random.choice([" ", " ", " ", "\t", "   ", "\u{a0}", " \\\n"]).unwrap());
        text += random.choice(["\n", "\n", "\n", " \n", " # one two\n"]).unwrap();
    }
    let text = text.replace('\n', end);
    let marked = format!("\u{feff}{text}");
    match random.u8(..4) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into_bytes(),
        _ => text.trim_end().into(),
    }
}

#[test]
fn spacing_line_ends_and_index_style_change_nothing() {
    let original = shapes::torus(5, 4);
    for seed in 0..60 {
        let loaded =
            mesh::parse("torus.obj", &write(&original, &mut Rng::with_seed(seed))).unwrap();
        let mesh = loaded.mesh;
        assert_eq!(
            (mesh.triangles(), loaded.findings),
            (original.triangles(), vec![]),
            "seed {seed}"
        );
        for (a, b) in corners(&mesh).zip(corners(&original)) {
            assert_eq!((mesh.positions[a], mesh.uvs[a]), (original.positions[b], original.uvs[b]));
            assert!(mesh.normals[a].distance(original.normals[b]) < 1e-6);
        }
    }
}

pub fn damage(text: &str, random: &mut Rng) -> Vec<u8> {
    let scraps = [
        "",
        "",
        " ",
        "\n",
        "\r",
        "\\",
        "\\\n",
        "/",
        "-",
        "#",
        ",",
        ".",
        "0",
        "7",
        "é",
        "\0",
        "nan",
        "1e39",
        "e30",
        "e-30",
        "99999999999",
        "\nf ",
        "\nv ",
        "\u{a0}",
        "\u{85}",
        " 1",
        " -1",
    ];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=bytes.len());
        let end = (start + random.usize(..3)).min(bytes.len());
        bytes.splice(start..end, random.choice(scraps).unwrap().bytes());
    }
    bytes
}

#[test]
fn damaged_text_gives_a_sound_mesh_or_an_error_with_a_line() {
    let text = "v 0 0 0\nv 2 0 0 1 0 0\nv 1 1 0.5\nv 2 3 0\nv 0 3 1\nvt 0 0\nvt 1 1\nvn 0 0 1\n\
        f 1 2 3 4 5\ns 1\nusemtl a\nf 1/1 2/2 -1/-1\ns off\nf 1//1 3//1 4//1\nf 5/1/1 4/2/1 3/2/1 1/1/1\n";
    parse(text);
    let mut random = Rng::with_seed(2);
    let mut errors = 0;
    for _ in 0..4000 {
        let damaged = damage(text, &mut random);
        match mesh::parse("damaged.obj", &damaged) {
            Ok(loaded) => {
                assert_sound(&loaded.mesh);
                assert_sound(&loaded.mesh.with_tangents());
            }
            Err(error) => {
                assert!(error.line.is_some() || error.to_string().contains("no faces"), "{error}");
                assert!(error.to_string().contains("damaged.obj"));
                errors += 1;
            }
        }
    }
    assert!((400..3600).contains(&errors), "{errors} errors leave one of the two ways untested");
}

#[test]
fn lines_are_the_same_wherever_a_block_ends() {
    for length in (1 << 16) - 4..(1 << 16) + 2 {
        let long = "x".repeat(length);
        let text = format!("{long}\r\né\r\r{long}{long}\nend");
        let mut lines = text::Lines::new(text.as_bytes());
        for expected in (1..).zip([&long, "é", "", &long.repeat(2), "end"]) {
            let expected = (expected.0, expected.1.as_bytes());
            assert!(lines.next_line().unwrap() == Some(expected), "{length}: line {}", expected.0);
        }
        assert_eq!(lines.next_line().unwrap(), None);
    }
}

#[test]
fn a_tangled_polygon_gives_no_more_triangles_than_a_simple_one() {
    let mut random = Rng::with_seed(3);
    for _ in 0..100 {
        let (count, size) = (random.usize(4..100), random.u8(2..20));
        let mut vertex = |_| format!("v {} {} 0\n", random.u8(..size), random.u8(..size));
        let vertices: String = (0..count).map(&mut vertex).collect();
        let face: String = (1..=count).map(|index| format!(" {index}")).collect();
        assert!(parse(&format!("{vertices}f{face}\nf 1 2 3")).mesh.triangles() < count);
    }
}
