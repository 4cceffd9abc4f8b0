//! `#include`, which GLSL does not have and most engines add.

use std::io;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashSet;

use super::clean::clean;
use super::dialect::chunks;
use super::syntax::{Directive, Token, TokenKind, directives, tokens};
use super::{Origin, Shader, Source, limits};
use crate::finding::Finding;
use crate::output::folder_of;

pub type Read<'a> = &'a dyn Fn(&Path) -> io::Result<String>;

/// The source, cleaned and with its includes in place, and a phrase for each thing that was done.
pub fn expand(
    source: &Source,
    folders: &[PathBuf],
    read: Read,
) -> Result<(Shader, Vec<String>), Finding> {
    let mut expansion = Expansion {
        read,
        folders,
        whole: Shader::new(&source.name, source.stage, ""),
        open: Vec::new(),
        once: FxHashSet::default(),
        bytes_read: 0,
        cleaned: false,
        included: false,
    };
    expansion.whole.origins.clear();
    expansion.file(Path::new(&source.name), &source.text)?;
    let done = [
        (expansion.cleaned, "made pasted characters plain"),
        (expansion.included, "expanded #include"),
    ];
    let done = done.iter().filter(|(happened, _)| *happened).map(|(_, what)| what.to_string());
    Ok((expansion.whole, done.collect()))
}

struct Expansion<'a> {
    read: Read<'a>,
    folders: &'a [PathBuf],
    whole: Shader,
    /// The files being expanded, outermost first, each as it is shown and by its [`identity`].
    open: Vec<(PathBuf, PathBuf)>,
    /// The files that need no second reading: they have a guard or `#pragma once`.
    once: FxHashSet<PathBuf>,
    bytes_read: usize,
    cleaned: bool,
    included: bool,
}

impl Expansion<'_> {
    fn file(&mut self, path: &Path, text: &str) -> Result<(), Finding> {
        self.bytes_read += text.len();
        if self.bytes_read > limits::SIZE {
            let message =
                format!("the shader is larger than the limit of {} MiB", limits::SIZE >> 20);
            return Err(Finding::error(message).in_file(&self.whole.name));
        }
        let plain = clean(text.trim_start_matches('\u{feff}'));
        self.cleaned |= plain != text.trim_start_matches('\u{feff}');
        // webpack-glsl-loader's spelling, at the start of any line.
        let plain = format!("\n{plain}").replace("\n@import ", "\n#import ");
        let file = Shader::new(path.to_string_lossy(), self.whole.stage, &plain[1..]);
        if self.open.is_empty() && !file.text.contains("include") && !file.text.contains("#import")
        {
            self.whole = file;
            return Ok(());
        }
        let tokens = tokens(&file.text);
        let lines: Vec<_> = directives(&tokens).collect();
        if has_guard(&lines) {
            self.once.insert(identity(path));
        }
        self.open.push((tidy(path), identity(path)));
        let mut origins = file.origins.iter().cloned();
        let (mut done, mut conditions) = (0, 0usize);
        for directive in &lines {
            match directive.name {
                "if" | "ifdef" | "ifndef" => conditions += 1,
                "endif" => conditions = conditions.saturating_sub(1),
                _ => {}
            }
            let target = included_name(&file.text, directive);
            // An included file may state a version, for an editor's sake. Only the first counts.
            let is_second_version = directive.name == "version"
                && self.open.len() > 1
                && !self.whole.text.trim().is_empty();
            if target.is_none() && !is_second_version {
                continue;
            }
            self.copy(&file.text[done..directive.span.start], &mut origins);
            // A comment on the line stays, since it may be one that is warned of.
            let last = directive.arguments.iter().rfind(|token| token.kind != TokenKind::Comment);
            done = last.map_or(directive.span.end, Token::end);
            let skipped = file.text[directive.span.start..done].matches('\n').count();
            let Some(name) = target else { continue };
            self.included = true;
            let at = |finding| file.point(directive.span.clone(), finding);
            match self.find(path, name).map_err(at)? {
                Ok(None) => {}
                Ok(Some((found, text))) => {
                    self.file(&found, &text)?;
                    self.whole.text.push('\n');
                }
                Err(error) => {
                    let failure = match chunks::named(name) {
                        Some((host, Some(chunk))) => {
                            self.whole.host = Some(host);
                            self.copy(&format!("{chunk}\n"), &mut std::iter::repeat(None));
                            None
                        }
                        Some((host, None)) => Some(
                            Finding::error(format!(
                                "<{name}> is a piece of {} for which glprimer has no stand-in",
                                host.name
                            ))
                            .help(format!("save its text in a file called {name}, beside the shader or in a folder that -I names")),
                        ),
                        None => Some(
                            Finding::error(format!("cannot include {name}: {error}"))
                                .help("-I DIR adds a folder to look in"),
                        ),
                    };
                    match failure {
                        // Only the driver knows whether this branch is taken.
                        Some(failure) if conditions > 0 => {
                            let plain =
                                |c: &char| c.is_ascii_alphanumeric() || " _.:<>".contains(*c);
                            self.whole.text += "#error ";
                            self.whole.text.extend(failure.message.chars().filter(plain));
                        }
                        Some(failure) => return Err(at(failure)),
                        None => {}
                    }
                }
            }
            origins.by_ref().take(skipped).for_each(drop);
        }
        self.copy(&file.text[done..], &mut origins);
        self.whole.origins.push(origins.next().flatten());
        self.open.pop();
        Ok(())
    }

    fn copy(&mut self, text: &str, origins: &mut impl Iterator<Item = Option<Origin>>) {
        self.whole.text += text;
        self.whole.origins.extend(origins.take(text.matches('\n').count()));
    }

    /// Reads the file beside the one that names it, else beside the shader, else in one of the
    /// folders, else in a folder above. A file that is already in place gives `None`.
    fn find(
        &self,
        from: &Path,
        name: &str,
    ) -> Result<io::Result<Option<(PathBuf, String)>>, Finding> {
        let name = name.replace('\\', "/");
        let beside = |file: &Path| tidy(&file.with_file_name(name.trim_start_matches('/')));
        let mut missing = io::ErrorKind::NotFound.into();
        let further = self.folders.iter().map(|it| tidy(&it.join(name.trim_start_matches('/'))));
        // An engine looks from its project's folder, or from that of all its shaders. Far above, a
        // bare name is more likely another project's file.
        let (own, relative) = (identity(from), name.trim_start_matches(['.', '/']));
        let reach = if relative.contains('/') { usize::MAX } else { 2 };
        let above = own.ancestors().skip(2).take(reach).map(|folder| tidy(&folder.join(relative)));
        let above = above.filter(|path| *path != own && chunks::named(&name).is_none());
        let near = [beside(from), beside(Path::new(&self.whole.name))];
        let exact = near.into_iter().chain(further).chain(above);
        // Bundlers add the ending.
        let ended = exact.clone().map(|path| path.with_added_extension("glsl"));
        let alike = exact.clone().chain(ended).filter_map(|path| in_any_case(&path));
        for path in exact.chain(alike) {
            let real = identity(&path);
            if self.open.iter().any(|(_, open)| *open == real) {
                if self.once.contains(&real) {
                    return Ok(Ok(None));
                }
                let chain = self.open.iter().map(|(shown, _)| shown).chain([&path]);
                let chain = chain.map(|file| file.display().to_string());
                let chain = chain.collect::<Vec<_>>().join(" → ");
                return Err(Finding::error(format!("{name} includes itself: {chain}")));
            } else if self.open.len() > limits::INCLUDE_DEPTH {
                let limit = limits::INCLUDE_DEPTH;
                return Err(Finding::error(format!(
                    "includes nest deeper than the limit of {limit}"
                )));
            }
            match (self.read)(&path) {
                // A guard is left to the driver, as the first inclusion may be in a dead branch.
                Ok(text) if self.once.contains(&real) && text.contains("#pragma once") => {
                    return Ok(Ok(None));
                }
                Ok(text) => return Ok(Ok(Some((path, text)))),
                Err(error) => missing = error,
            }
        }
        Ok(Err(missing))
    }
}

fn has_guard(lines: &[Directive]) -> bool {
    let once = lines.iter().any(|line| line.name == "pragma" && line.word(0) == "once");
    once || lines.windows(2).any(|pair| {
        (pair[0].name, pair[1].name) == ("ifndef", "define") && pair[0].word(0) == pair[1].word(0)
    })
}

/// The file in `#include "a"`, `#include <a>` or `#pragma include "a"`.
pub fn included_name<'a>(text: &'a str, directive: &Directive) -> Option<&'a str> {
    let arguments = match (directive.name, directive.word(0)) {
        ("include" | "import", _) => directive.arguments,
        ("pragma", "include") => &directive.arguments[1..],
        _ => return None,
    };
    let last = arguments.iter().rfind(|token| token.kind != TokenKind::Comment)?;
    // In quotes, `//` is a part of the name.
    let end = if arguments[0].text.starts_with('"') { directive.span.end } else { last.end() };
    let name = text[arguments[0].start..end].trim_start_matches(['"', '<', '\'', '(']);
    let name = name.trim_start_matches("file://");
    // vite-plugin-glsl takes `#include ../a.glsl;` too.
    Some(name.split(['"', '>', '\'']).next()?.trim_end_matches([';', ' ']))
}

/// The file that this path would open on Windows or macOS.
pub fn in_any_case(path: &Path) -> Option<PathBuf> {
    let wanted = path.file_name()?;
    let path = match folder_of(path).is_dir() {
        true => path.to_owned(),
        false => in_any_case(path.parent()?)?.join(wanted),
    };
    let mut names = folder_of(&path).read_dir().ok()?.flatten().map(|entry| entry.file_name());
    names.find(|name| name.eq_ignore_ascii_case(wanted)).map(|name| path.with_file_name(name))
}

/// The same path for every way to a file. An embedded file has only its name.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| tidy(path))
}

/// The path without `.` and `folder/..`. After a symbolic link the `..` stays, since it leads to the
/// parent of the link's target.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() && !tidy.is_symlink() => {
                tidy.pop();
            }
            _ => tidy.push(component),
        }
    }
    tidy
}
