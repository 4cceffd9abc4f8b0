//! From tabs to passes, each with the Common that it takes.

use std::path::Path;

use anyhow::Result;

use super::{Draft, Tab};
use crate::finding::Finding;
use crate::tools::glsl::syntax::{tokens, words};
use crate::tools::glsl::{Code, Prelude, Source, live_includes};
use crate::tools::passes::{Kind, Size, cube};
use crate::tools::session::Session;

/// A pass for each buffer, for Cube A and for the Image, with no channels yet. The last is the scene.
pub(super) fn drafts(session: &Session, tabs: Vec<(Tab, Source)>) -> Result<Vec<Draft>> {
    let first = tabs.first().map(|(_, source)| source.name.clone()).unwrap_or_default();
    let (mut common, mut drafts) = (Vec::<Source>::new(), Vec::new());
    let faces = cube::size(tabs.iter().map(|(_, source)| source));
    for (tab, source) in tabs {
        match tab {
            Tab::Common => common.extend((!source.text.trim().is_empty()).then_some(source)),
            Tab::Sound => {
                let note = Finding::note("left out: glprimer plays no sound");
                session.report(note.in_file(&source.name));
            }
            Tab::Buffer(_) | Tab::Cube | Tab::Image => {
                let (source, size) = match tab {
                    Tab::Cube => (cube::with_entry(source), faces),
                    _ => (source, Size::Picture),
                };
                // A host of the author's own may have left a Common unused, which would clash.
                let has_main = !source.text.contains("mainImage");
                let is_wanted = |common: &&Source| {
                    !(includes(session, &source, common)
                        || has_main && needs_nothing_of(session, &source, common))
                };
                let common = common.iter().filter(is_wanted).cloned().collect();
                let is_hosted =
                    ["mainImage", "void main("].iter().all(|it| source.text.contains(it));
                let prelude = Prelude { common, is_hosted, ..Prelude::default() };
                drafts.push(Draft {
                    prelude,
                    size,
                    ..Draft::new(tab.to_string(), Kind::Fill, vec![source])
                });
            }
        }
    }
    let nothing = || Finding::error("this project has no Image and no buffer").in_file(first);
    drafts.last_mut().ok_or_else(nothing)?.kind = Kind::Scene;
    Ok(drafts)
}

/// Whether a tab includes Common itself, or through another file.
fn includes(session: &Session, tab: &Source, common: &Source) -> bool {
    let Some(name) = Path::new(&common.name).file_name() else { return false };
    let is_common = |file: &str| Path::new(file).file_name() == Some(name);
    let live = live_includes(&tab.text);
    // An `#include` in a branch that is not taken is expanded too.
    if live.is_empty() || tab.text.contains(&*name.to_string_lossy()) {
        return live.into_iter().any(is_common);
    }
    session.expanded(tab).is_ok_and(|all| all.files().into_iter().any(is_common))
}

/// Whether a shader uses no name that only this Common declares.
pub(super) fn needs_nothing_of(session: &Session, shader: &Source, common: &Source) -> bool {
    let (Ok(shader), Ok(common)) = (session.expanded(shader), session.expanded(common)) else {
        return false;
    };
    let (own, common) = (Code::new(tokens(&shader.text)), Code::new(tokens(&common.text)));
    let is_needed =
        |word: &&str| common.has(word) && common.may_declare(word) && !own.may_declare(word);
    !common.has("mainImage") && !words(&shader.text).iter().any(is_needed)
}
