//! Names that are not UTF-8. Their bytes are those of the code pages' published tables.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use glam::Vec3;
use glprimer::mesh::{self, Loaded};

use super::SHEET;

/// Names that differ in their own encoding, and would not if they were read as UTF-8 text.
const PAIRS: [[&[u8]; 2]; 9] = [
    [b"\xea\xee\xf2", b"\xe4\xee\xec"], // Windows-1251: кот, дом
    [b"caf\xe9", b"caf\xe8"],           // Latin-1: café, cafè
    [b"\xba\xec", b"\xc0\xb6"],         // GBK: 红, 蓝
    [b"\xba\xec\xc2\xa0", b"\xba\xec"], // GBK: the last character is UTF-8's no-break space
    [b"\x83\x41", b"\x83\x61"],         // Shift-JIS: ア, ヂ, whose trail bytes are `A` and `a`
    [b"\x83\x5f", b"\x83"],             // Shift-JIS: ダ, whose trail byte is `_`
    [b"\x95\x5c", b"\x83\x5c"],         // Shift-JIS: 表, ソ, whose trail bytes are backslashes
    [b"\x95\x5c\x8e\x86", b"\x83\x5c\x8e\x86"], // Shift-JIS: 表紙, ソ紙
    [b"\x95\x5c a", b"\x83\x5c a"],     // Shift-JIS: 表 and ソ before a space, which is no escape
];

/// The text with each `{}` replaced by the next of the names.
fn fill(text: &str, names: &[&[u8]]) -> Vec<u8> {
    let names = names.iter().copied().chain([&b""[..]]);
    text.split("{}").zip(names).flat_map(|(text, name)| [text.as_bytes(), name].concat()).collect()
}

/// Loads `lines` after the sheet's vertices, beside the `files`. Also returns the contents of
/// each image that the materials use.
fn load(lines: &[u8], files: &[(&[u8], &[u8])]) -> (Loaded, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let obj = [SHEET.as_bytes(), lines].concat();
    for (name, contents) in files.iter().chain(&[(&b"test.obj"[..], &obj[..])]) {
        let path = folder.path().join(OsStr::from_bytes(name));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    let loaded = mesh::load(&folder.path().join("test.obj"), &|_, _| {}).unwrap();
    let images = loaded.mesh.maps().map(|path| fs::read_to_string(path).unwrap()).collect();
    (loaded, images)
}

/// Loads one material whose image is `written`, beside files that each contain their own index.
fn image(written: &[u8], files: &[&[u8]]) -> (Loaded, Vec<String>) {
    let library = fill("newmtl a\nmap_Kd {}", &[written]);
    let mut files: Vec<_> = files.iter().copied().zip(b"0123".chunks(1)).collect();
    files.push((b"m.mtl", &library));
    load(b"mtllib m.mtl\nusemtl a\nf 1 2 3", &files)
}

#[test]
fn each_name_has_its_own_library_material_and_images() {
    for [a, b] in PAIRS {
        let library = |name, color| {
            let text = format!(
                "newmtl {{}}\nKd {color}\nmap_Kd {{}}.png\nmap_Ks {{}}.PNG\nbump -bm 2 C:\\me\\{{}}.png"
            );
            fill(&text, &[name; 4])
        };
        let lines = "mtllib {}\nmtllib {}\nusemtl {}\nf 1 2 3\nusemtl {}\nf 1 3 4";
        let (loaded, images) = load(
            &fill(lines, &[a, b, a, b]),
            &[
                (a, &library(a, "1 0 0")),
                (b, &library(b, "0 0 1")),
                (&fill("{}.png", &[a]), b"a"),
                (&fill("{}.png", &[b]), b"b"),
            ],
        );
        let mesh = loaded.mesh;
        let colors = mesh.parts.iter().map(|part| mesh.materials[part.material.unwrap()].diffuse);
        assert_eq!((colors.collect(), loaded.findings), (vec![Vec3::X, Vec3::Z], vec![]));
        assert_eq!(images.concat(), "aaabbb");
        assert_ne!(mesh.materials[0].name, mesh.materials[1].name);
    }
}

#[test]
fn a_missing_name_is_not_taken_for_another() {
    for [a, b] in PAIRS {
        let library = fill("newmtl {}", &[b]);
        let (loaded, _) =
            load(&fill("mtllib m.mtl\nusemtl {}\nf 1 2 3", &[a]), &[(b"m.mtl", &library)]);
        assert_eq!((loaded.mesh.materials.len(), loaded.findings.len()), (0, 1), "{a:x?}");
        let (loaded, images) = image(&fill("{}.png", &[a]), &[&fill("{}.png", &[b])]);
        assert_eq!((images.len(), loaded.findings.len()), (0, 1), "{a:x?}");
    }
    let (loaded, images) = image(b"b\xe9ton.png", &["béton.png".as_bytes()]);
    assert!(images.is_empty() && loaded.findings[0].message.contains(r"`b\xe9ton.png`"));
}

#[test]
fn a_backslash_is_a_separator_or_a_trail_byte_as_the_files_show() {
    for (written, file) in [
        (&b"\xe4\xee\xec\\A.png"[..], &b"\xe4\xee\xec/a.png"[..]),
        (b"Maps\\\x95\x5c\\\x83\x5c.png", b"maps/\x95\x5c/\x83\x5c.png"),
        (b"\x83\x83\\\x95\x5ca.png", b"\x83\x83/\x95\x5ca.png"),
        (b"caf\xe9\\ noir.png", b"caf\xe9 noir.png"),
        ("C:\\дом\\b.png".as_bytes(), b"b.png"),
    ] {
        let (loaded, images) = image(written, &[file, b"a.png"]);
        assert_eq!((images.concat(), loaded.findings), ("0".into(), vec![]), "{written:x?}");
    }
    // No folder shows which it is here, so the user is told of the choice.
    let (loaded, images) = image(b"C:\\\xe4\xee\xec\\a.png", &[b"a.png"]);
    assert!(images == ["0"] && loaded.findings[0].message.contains("a.png is read in its place"));
}

#[test]
fn a_byte_order_mark_does_not_merge_names() {
    let library = b"\xef\xbb\xbfnewmtl \xe9\nKd 1 0 0\nnewmtl \xe8\nKd 0 0 1";
    let (loaded, _) = load(b"mtllib m.mtl\nusemtl \xe9\nf 1 2 3", &[(b"m.mtl", library)]);
    assert_eq!(loaded.mesh.materials[0].diffuse, Vec3::X);
}
