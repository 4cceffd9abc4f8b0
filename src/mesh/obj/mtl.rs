//! MTL files, and which of their materials an OBJ means.

use std::fs::File;
use std::path::{Path, PathBuf};

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::filter::{Mention, Remarks};
use super::{Loaded, paths, words};
use crate::finding::{self, Finding};
use crate::mesh::Material;
use crate::text::Lines;

/// A material as tobj read it, and the file that it is in.
type Definition = (tobj::Material, PathBuf);

/// Reads the libraries of the OBJ file at `path` into `loaded`. Returns the material that each
/// number in a face's style stands for.
pub fn read(path: &Path, remarks: &Remarks, loaded: &mut Loaded) -> Vec<Option<usize>> {
    let complete = find_libraries(path, remarks, loaded);
    let mut definitions: Vec<Definition> = Vec::new();
    for library in &loaded.libraries {
        let mut warnings = Vec::new();
        match read_library(library, &mut warnings) {
            Ok(found) => definitions.extend(found.into_iter().map(|m| (m, library.clone()))),
            Err(failure) => warnings.push(Finding::warning(failure.message)),
        }
        loaded.findings.extend(warnings.into_iter().map(|w| w.in_file(library.display())));
    }

    // A name is matched as it is, and failing that without its case, its spacing or a comment.
    let loosely = |name: &str| name.to_lowercase().replace([' ', '\t', '_', '"'], "");
    let spellings: [&dyn Fn(&str) -> String; 3] =
        [&str::to_owned, &loosely, &|name| loosely(name.split("# ").next().unwrap_or(name))];
    let tables = spellings.map(|spelling| {
        let names = definitions.iter().map(|(material, _)| spelling(&material.name[1..]));
        (spelling, names.zip(0..).collect::<FxHashMap<_, usize>>())
    });

    let mut in_use = FxHashMap::default();
    let mut undefined = Vec::new();
    let mut meaning = vec![None];
    for mention in &remarks.materials {
        let found = tables.iter().find_map(|(spelling, table)| table.get(&spelling(&mention.name)));
        meaning.push(found.map(|&index| {
            *in_use.entry(index).or_insert_with(|| {
                loaded.mesh.materials.push(material(&definitions[index], &mut loaded.findings));
                loaded.mesh.materials.len() - 1
            })
        }));
        // Blender writes `(null)` or `None` for a face that has no material.
        if found.is_none() && !matches!(&*mention.name, "" | "(null)" | "None" | "default") {
            undefined.push(mention);
        }
    }
    if let ([Mention { name, line }, others @ ..], true) = (&undefined[..], complete) {
        let mut warning = Finding::warning(match others.len() {
            0 => format!("no MTL file defines the material `{name}`"),
            more => format!("no MTL file defines the material `{name}`, nor {more} more"),
        });
        if let Some(near) = finding::nearest(name, definitions.iter().map(|d| &d.0.name[1..])) {
            warning = warning.help(format!("did you mean `{near}`?"));
        }
        loaded.findings.push(warning.in_file(path.display()).at_line(*line));
    }
    meaning
}

/// Lists the MTL files in `loaded`, and says whether all that were named are there.
fn find_libraries(path: &Path, remarks: &Remarks, loaded: &mut Loaded) -> bool {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut missing = Vec::new();
    let mut seen = FxHashSet::default();
    for Mention { name, line } in remarks.libraries.iter().filter(|m| seen.insert(&m.name)) {
        // Spaces part several names, or are part of one.
        if let Some(library) = paths::find(folder, name) {
            loaded.libraries.push(library);
            continue;
        }
        let names: Vec<_> = words::split(name).collect();
        let is_last = |word: &&str| word.to_lowercase().trim_end_matches('"').ends_with(".mtl");
        for name in names.split_inclusive(is_last).map(|words| words.join(" ")) {
            match paths::find(folder, &name) {
                Some(library) => loaded.libraries.push(library),
                None => missing.push((name, *line)),
            }
        }
    }
    // When a pair of files is renamed, the `mtllib` line keeps the old name.
    let namesake = Some(path.with_extension("mtl")).filter(|namesake| {
        loaded.libraries.is_empty() && !remarks.materials.is_empty() && namesake.is_file()
    });
    for (name, line) in &missing {
        let warning = Finding::warning(format!("cannot find the material library `{name}`"));
        let warning = warning.in_file(path.display()).at_line(*line);
        loaded.findings.push(match &namesake {
            Some(namesake) => warning.help(format!("{} is read in its place", namesake.display())),
            None => warning.help("its materials are drawn in grey"),
        });
    }
    loaded.libraries.extend(namesake);
    let mut seen = FxHashSet::default();
    loaded.libraries.retain(|library| seen.insert(library.clone()));
    missing.is_empty()
}

/// tobj panics on a short colour and gives up on a whole file over one line, so it is given
/// only the lines that matter here, each in its plainest form.
fn read_library(path: &Path, warnings: &mut Vec<Finding>) -> Result<Vec<tobj::Material>, Finding> {
    let mut lines = Lines::new(File::open(path).map_err(Finding::unreadable)?);
    let mut plain = String::new();
    while let Some((number, line)) = lines.next_line().map_err(Finding::unreadable)? {
        let (keyword, rest) = words::keyword(line);
        let numbers = || {
            let numbers = words::numbers(rest.trim_start_matches("-halo")).ok()?;
            numbers.iter().all(|number| (*number as f32).is_finite()).then_some(numbers)
        };
        let color = |key| match numbers()?[..] {
            [grey] => Some(format!("{key} {grey} {grey} {grey}")),
            [red, green, blue] | [red, green, blue, _] => {
                Some(format!("{key} {red} {green} {blue}"))
            }
            _ => None,
        };
        let value = |key| Some(format!("{key} {}", numbers()?.first()?));
        // The line number rides along in front of the file name, for a warning to use.
        let map = |key| Some(format!("{key} {number} {rest}"));
        let mended = match &*keyword {
            // The mark lets a name be empty, as Blender's can be.
            "newmtl" => Some(format!("newmtl :{rest}")),
            _ if words::without_comment(rest).is_empty() => continue,
            "ka" => color("Ka"),
            "kd" => color("Kd"),
            "ks" => color("Ks"),
            "ke" => color("Ke"),
            "ns" => value("Ns"),
            "d" => value("d"),
            "tr" => value("Tr"),
            "map_kd" => map("map_Kd"),
            "map_ks" => map("map_Ks"),
            "map_bump" | "bump" => map("bump"),
            "norm" | "map_kn" | "map_norm" | "map_normal" => map("norm"),
            _ => continue,
        };
        match mended {
            Some(line) => plain.extend([&line, "\n"]),
            None => {
                let warning = Finding::warning("cannot read this value, so it is left out");
                warnings.push(warning.at_line(number).quoting(line, 0..line.len()));
            }
        }
    }
    let parsed = tobj::load_mtl_buf(&mut plain.as_bytes());
    Ok(parsed.map_err(|error| Finding::error(error.to_string()))?.0)
}

fn material((parsed, library): &Definition, findings: &mut Vec<Finding>) -> Material {
    let mut map = |statement: Option<&String>| image(statement?, library, findings);
    let diffuse_map = map(parsed.diffuse_texture.as_ref());
    let specular_map = map(parsed.specular_texture.as_ref());
    let normal_map = map(parsed.unknown_param.get("norm").or(parsed.normal_texture.as_ref()));

    // People write colours from 0 to 255 too.
    let color = |rgb: Option<[f32; 3]>| {
        rgb.map(Vec3::from).map(|rgb| if rgb.max_element() > 16.0 { rgb / 255.0 } else { rgb })
    };
    let default = Material::default();
    // Maya writes a black Kd where an image takes the colour's place.
    let diffuse = match color(parsed.diffuse) {
        None | Some(Vec3::ZERO) if diffuse_map.is_some() => Vec3::ONE,
        Some(Vec3::ZERO) if parsed.diffuse_texture.is_some() => default.diffuse,
        diffuse => diffuse.unwrap_or(default.diffuse),
    };
    // `Tr` is transparency, but some exporters mean opacity by it, and none means "invisible".
    let transparency = parsed.unknown_param.get("Tr").and_then(|value| value.parse::<f32>().ok());
    let opacity = parsed.dissolve.or(transparency.filter(|t| *t < 1.0).map(|t| 1.0 - t));
    Material {
        name: parsed.name[1..].to_owned(),
        ambient: color(parsed.ambient).unwrap_or(default.ambient * diffuse),
        diffuse,
        specular: color(parsed.specular).unwrap_or(default.specular),
        emission: parsed.emissive.map_or(default.emission, Vec3::from),
        // With an exponent of 0 the highlight would cover everything.
        shininess: parsed.shininess.map_or(default.shininess, |exponent| exponent.max(1.0)),
        opacity: opacity.map_or(default.opacity, |opacity| opacity.clamp(0.0, 1.0)),
        diffuse_map,
        specular_map,
        normal_map,
    }
}

/// The file of a map, given as `LINE [-option value...]... NAME`. Options may follow it too.
fn image(statement: &str, library: &Path, findings: &mut Vec<Finding>) -> Option<PathBuf> {
    let (line, statement) = words::keyword(statement);
    let mut report = |finding: Finding| {
        findings.push(finding.in_file(library.display()).at_line(line.parse().unwrap_or(1)));
    };
    let mut name = Vec::new();
    let mut words = statement.split([' ', '\t']).peekable();
    let mut moved = false;
    while let Some(word) = words.next() {
        let (most, neutral) = match word {
            "-s" => (3, Some(1.0)),
            "-o" => (3, Some(0.0)),
            "-t" => (3, None),
            "-mm" => (2, None),
            "-bm" | "-boost" | "-texres" => (1, None),
            "-blendu" | "-blendv" | "-cc" | "-clamp" | "-imfchan" | "-type" | "-colorspace" => {
                words.find(|word| !word.is_empty());
                continue;
            }
            _ => {
                name.push(word);
                continue;
            }
        };
        for _ in 0..most {
            while words.next_if_eq(&"").is_some() {}
            let value = words.next_if(|word| words::number(word).is_some()).and_then(words::number);
            moved |= value.zip(neutral).is_some_and(|(value, neutral)| value != neutral);
        }
    }
    let name = name.join(" ");
    let found = paths::find(library.parent().unwrap_or(Path::new("")), name.trim());
    if found.is_none() {
        let warning = Finding::warning(format!("cannot find the image `{}`", name.trim()));
        report(warning.help("the material is drawn without it"));
    } else if moved {
        report(Finding::note("`-s` and `-o` are not applied: a shader gets the uvs as they are"));
    }
    found
}
