//! Joins the files of a stage into one, for targets that cannot link several.

use rustc_hash::FxHashSet;

use super::place::{Edit, code, insert, on_top, remove};
use crate::tools::glsl::syntax::{StatementKind, directives};
use crate::tools::glsl::{Shader, Stage};

/// One shader for each stage, named after the file with the `main`, which comes last.
pub fn stages(shaders: &[Shader]) -> Vec<Shader> {
    let stage = |stage| {
        let mut files: Vec<_> = shaders.iter().filter(|shader| shader.stage == stage).collect();
        if let [only] = files[..] {
            return only.clone();
        }
        files.sort_by_key(|file| file.syntax().is_some_and(|s| s.function("main").is_some()));
        join(&files)
    };
    let mut merged = [Stage::Vertex, Stage::Fragment].map(stage);
    // A joined shader has no single original, and half of a program's would not link.
    if shaders.len() > merged.len() {
        merged.iter_mut().for_each(|shader| shader.original = None);
    }
    merged.into()
}

fn join(files: &[&Shader]) -> Shader {
    let (mut text, mut origins) = (String::new(), Vec::new());
    let (mut declared, mut extensions) = (FxHashSet::default(), String::new());
    for (index, file) in files.iter().enumerate() {
        let mut edits = repeats(file, &mut declared);
        let tokens = code(&file.text);
        let mut ending = String::from("\n");
        for line in directives(&tokens) {
            match line.name {
                "version" if index > 0 => edits.push(remove(&file.text, line.span)),
                "extension" if index > 0 => {
                    extensions += &format!("{}\n", &file.text[line.span.clone()]);
                    edits.push(remove(&file.text, line.span));
                }
                // A macro reached only to the end of its own file.
                "define" if index + 1 < files.len() => {
                    ending += &format!("#undef {}\n", line.word(0))
                }
                _ => {}
            }
        }
        edits.push(insert(file.text.len(), ending));
        let part = file.edited(edits);
        origins.extend_from_slice(&part.origins[..part.origins.len() - 1]);
        text += &part.text;
    }
    let last = files[files.len() - 1];
    let mut whole = Shader::new(&last.name, last.stage, text);
    whole.origins = origins;
    on_top(&whole, &extensions)
}

/// The edits that take out the variables and structs which an earlier file has declared.
fn repeats(file: &Shader, declared: &mut FxHashSet<String>) -> Vec<Edit> {
    let Some(syntax) = file.syntax() else { return Vec::new() };
    let mut edits = Vec::new();
    for statement in &syntax.declarations {
        let StatementKind::Declare(variables) = &statement.kind else { continue };
        let mut structs = syntax.structs.iter().filter(|s| statement.span.contains(&s.span.start));
        let old_struct = structs.find(|structure| !declared.insert(structure.name.clone()));
        let is_new: Vec<_> =
            variables.iter().map(|(id, _)| declared.insert(syntax[*id].name.clone())).collect();
        if !is_new.contains(&true) && (old_struct.is_some() || !variables.is_empty()) {
            edits.push(remove(&file.text, statement.span.clone()));
            continue;
        }
        edits.extend(old_struct.map(|old| (old.span.clone(), old.name.clone())));
        if is_new.contains(&false) {
            // `uniform float a, b;` where only `b` is new.
            let starts = variables.iter().map(|(id, _)| syntax[*id].name_span.start);
            let bounds: Vec<_> = starts.chain([statement.span.end]).collect();
            let new = bounds.windows(2).zip(is_new).filter(|(_, is_new)| *is_new);
            let new =
                new.map(|(at, _)| file.text[at[0]..at[1]].trim_end().trim_end_matches([',', ';']));
            edits.push((bounds[0]..statement.span.end, new.collect::<Vec<_>>().join(", ") + ";"));
        }
    }
    edits
}
