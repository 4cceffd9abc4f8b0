//! Each file in `tests/cases/obj` gives the result in `EXPECTED.tsv`.

use std::path::Path;

use glprimer::finding::Level;
use glprimer::mesh::{self, Mesh};

use super::{assert_sound, corners, distinct_normals};

#[test]
fn every_case_gives_its_expected_result() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/obj");
    let table = std::fs::read_to_string(folder.join("EXPECTED.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(2).map(|row| row.split('\t').collect()).collect();
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(rows.len(), files.filter(|file| file.extension() == Some("obj".as_ref())).count());

    for row in rows {
        let [file, triangles, area, other, note, ..] = row[..] else { panic!("{row:?}") };
        let result = mesh::load(&folder.join(file), &|_, _| {});
        if triangles == "error" {
            let error = result.expect_err(file);
            assert!(error.file.as_ref().unwrap().ends_with(file));
            if let Some(words) = note.strip_prefix("say: ") {
                assert!(error.message.contains(words), "{error}");
            } else {
                let lines = std::fs::read_to_string(folder.join(file)).unwrap().lines().count();
                assert_eq!(error.line, Some(lines), "{error}");
            }
            continue;
        }
        let loaded = result.unwrap_or_else(|error| panic!("{error}"));
        assert_sound(&loaded.mesh);
        let claims = format!("triangles={triangles} area={area} {other}");
        for (what, expected) in claims.split(' ').filter_map(|claim| claim.split_once('=')) {
            let expected: f64 = expected.replace("True", "1").parse().unwrap();
            let found = measure(&loaded.mesh, what);
            assert!((found - expected).abs() < 1e-5, "{file}: {what} is {found}, not {expected}");
        }
        let warned = loaded.findings.iter().any(|finding| finding.level == Level::Warning);
        assert_eq!(warned, note.contains("warn") || file == "ka_spectral.obj", "{file}");
    }
}

fn measure(mesh: &Mesh, what: &str) -> f64 {
    let material = || &mesh.materials[mesh.parts[0].material.unwrap()];
    let sum = |factor: &dyn Fn(usize) -> f32| -> f64 {
        corners(mesh).map(|vertex| f64::from(factor(vertex) * mesh.positions[vertex].x)).sum()
    };
    match what {
        "triangles" => mesh.triangles() as f64,
        "area" => mesh.area(),
        "normals" => distinct_normals(mesh) as f64,
        "ux" => sum(&|vertex| mesh.uvs[vertex].x),
        "rx" => sum(&|vertex| mesh.colors[vertex].x),
        "kd" => material().diffuse.x.into(),
        "tex" => material().diffuse_map.as_ref().is_some_and(|path| path.is_file()).into(),
        other => panic!("EXPECTED.tsv has a new measure, {other}"),
    }
}
