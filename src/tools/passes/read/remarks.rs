//! What an author has written down about a tab's channels: in a comment, a name or a README.

use std::path::{Component, Path};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::file_names::{buffer_number, heading};
use super::{Draft, Tab, stand_ins};
use crate::tools::driver::Sampling;
use crate::tools::passes::{Channel, Input, cube};
use crate::tools::session::Session;

/// `iChannel1: Buffer A` is the surest form. `#define BUF_A iChannel1` is the other.
static STATEMENTS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let buffer = r"buf(?:f|fer)?[ _-]?(?<letter>[a-d])\b|(?<cube>cube(?:map)? ?a\b)|(?:it)?self\b|keyboard\b";
    let other = r"(?:[a-z]+[ -])?(?:texture|noise|cubemap|video|webcam|music|font)\b[^(]";
    let file = r"(?<file>[\w./-]+\.(?:png|jpe?g))\b";
    let (channel, gap) = (r"i?channel ?(?<number>[0-3])", r#"(?:;\s*//)?[\s:=<>→"'`*|\[(-]+"#);
    let verb = "(?:(?:is|to|as|should be|must be|reads) ['\"]?)?(?:misc/)?";
    [
        format!(r"(?i){channel}{gap}{verb}(?<what>{buffer}|{file}|{other})"),
        format!(r"(?i)(?<what>{buffer}){gap}(?:(?:in|on|to|as|into) |tex\w+\(\s*)?{channel}"),
    ]
    .map(|pattern| Regex::new(&pattern).expect("it is valid"))
});

/// The channels of a tab about which there is a remark, in any of `all` tabs or in the texts
/// `beside` them. `buffers` are the names of those there are.
pub fn channels(
    session: &Session,
    draft: &Draft,
    (all, beside): (&[Draft], &[String]),
    buffers: &[String],
) -> Vec<Channel> {
    let source = &draft.sources[0];
    let tab_of = |it: &Draft| match buffer_number(&it.name) {
        None if it.name == cube::NAME => Tab::Cube,
        number => number.map_or(Tab::Image, Tab::Buffer),
    };
    let tab = tab_of(draft);
    let tabs = [draft].into_iter().chain(all).map(|it| (&it.sources[0].text, Some(tab_of(it))));
    let common = draft.prelude.common.iter().map(|it| (&it.text, Some(Tab::Common)));
    let texts = tabs.chain(common).chain(beside.iter().map(|text| (text, None)));
    let lines = texts.flat_map(|(text, owner)| section(text, owner, tab));
    let lines: Vec<_> = lines.map(|it| format!("{it} ")).collect();
    let mut channels = Vec::<Channel>::new();
    for (statement, line) in
        STATEMENTS.iter().flat_map(|it| lines.iter().map(move |line| (it, line)))
    {
        for found in statement.captures_iter(line) {
            let (sampler, what) =
                (format!("iChannel{}", &found["number"]), found["what"].to_lowercase());
            // The Image has no buffer, so there `self` is the name of something else.
            if tab == Tab::Image && what.ends_with("self")
                || channels.iter().any(|channel| channel.sampler == sampler)
            {
                continue;
            }
            // A remark leads nowhere but beside the tab, or below it.
            let named =
                found.name("file").map(|it| Path::new(it.as_str().trim_start_matches("./")));
            let below =
                named.filter(|it| it.components().all(|it| matches!(it, Component::Normal(_))));
            let names = below.into_iter().chain(named.and_then(Path::file_name).map(Path::new));
            let mut files = names.map(|name| Path::new(&source.name).with_file_name(name));
            let input = if let Some(path) = files.find(|path| session.has_file(path)) {
                Input::File(path)
            } else if what.ends_with("self") {
                Input::Pass(draft.name.clone())
            } else if found.name("cube").is_some() && all.iter().any(|it| it.name == cube::NAME) {
                Input::Pass(cube::NAME.into())
            } else if let Some(letter) = found.name("letter") {
                let letter = letter.as_str().to_uppercase();
                let Some(name) = buffers.iter().find(|name| name.ends_with(&letter)) else {
                    continue;
                };
                Input::Pass(name.clone())
            } else {
                let kinds = ["keyboard", "noise", "cubemap", "video", "webcam", "music", "font"];
                let kind = kinds.into_iter().find(|kind| what.contains(kind)).unwrap_or("texture");
                let address = line.split([' ', '(', ')']).find(|word| word.contains("/media/"));
                let (input, note) = stand_ins::of(&sampler, kind, address.unwrap_or_default());
                session.report(note.in_file(&source.name));
                input
            };
            let mut channel = Channel::new(sampler, input);
            let says = |word: &str| line.to_lowercase().contains(word);
            let filters = [("nearest", Sampling::NEAREST), ("mipmap", Sampling::IMAGE)];
            if let Some((_, filter)) = filters.into_iter().find(|(word, _)| says(word)) {
                channel.sampling = Sampling { wrap: channel.sampling.wrap, ..filter };
            }
            if says("repeat") {
                channel.sampling.wrap = Some(glow::REPEAT);
            }
            channels.push(channel);
        }
    }
    channels
}

/// The lines of a text that are about this tab. Those under no heading are about `owner`.
fn section(text: &str, owner: Option<Tab>, tab: Tab) -> impl Iterator<Item = &str> {
    let mut current = owner;
    text.lines().filter_map(move |line| {
        // In a shader, a heading holds until the next line of code.
        if owner.is_some() && (line.contains(';') || line.starts_with('#')) {
            current = owner;
        }
        if !line.contains("hannel") {
            current = heading(line).or(current);
            return None;
        }
        let (head, rest) = line.split_at(STATEMENTS[0].find(line).map_or(0, |it| it.start()));
        let named = heading(if head.is_empty() { line } else { head });
        current = named.or(current);
        (current == Some(tab)).then_some(if named.is_some() { rest } else { line })
    })
}
