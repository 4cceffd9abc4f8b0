//! `--out`: three pictures for each program, and a page that shows the whole class.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use html_escape::encode_safe;

use super::report::{Line, Report};
use crate::finding::{Finding, UsageError};
use crate::output::printable;
use crate::picture::Picture;
use crate::window::write_file;

const HEAD: &str = include_str!("page.html");
const SIGNATURE: &str = r#"<meta name="generator" content="glprimer">"#;
const KINDS: [&str; 3] = ["student", "solution", "difference"];

/// Makes the folder. One that holds anything but earlier results is refused, so that nothing is lost.
pub fn prepare(folder: &Path) -> Result<()> {
    let page = folder.join("index.html");
    let is_ours = std::fs::read_to_string(&page).is_ok_and(|text| text.contains(SIGNATURE));
    if !is_ours && folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        let folder = folder.display();
        return Err(
            UsageError(format!("--out: {folder} holds other files\nname a new folder")).into()
        );
    }
    std::fs::create_dir_all(folder).map_err(|error| Finding::unwritable(folder, error))?;
    Ok(write_file(&page, HEAD.as_bytes())?)
}

/// The pictures go by number, since a student's name could be anything.
fn name(number: usize, kind: &str) -> PathBuf {
    format!("{:04}_{kind}.png", number + 1).into()
}

pub fn write_pictures(
    folder: &Path,
    number: usize,
    [drawn, expected]: [&Picture; 2],
    tolerance: u8,
) -> Result<()> {
    // Any gap that counts is plain to see, and a large one is brighter still.
    let mut gaps = drawn.differences(expected);
    let difference = Picture::from_fn(drawn.width, drawn.height, |_, _| match gaps.next() {
        Some(gap) if gap > tolerance => [gap.saturating_add(170), 40 + gap / 4 * 3, 50, 255],
        _ => [0, 0, 0, 255],
    });
    for (kind, picture) in KINDS.into_iter().zip([drawn, expected, &difference]) {
        write_file(&folder.join(name(number, kind)), &picture.encode_png()[..])?;
    }
    Ok(())
}

pub fn write(folder: &Path, report: &Report) -> Result<()> {
    let text = |text: &str| encode_safe(&printable(text)).into_owned();
    let mut page = format!("{HEAD}<h1>{}</h1>\n<main>\n", text(&report.summary()));
    let mut lines: Vec<_> = report.lines.iter().collect();
    lines.sort_by_key(|line| std::cmp::Reverse(line.result));
    for Line { result, submission, files, reason, pictures, .. } in lines {
        let word = result.word().to_lowercase();
        writeln!(page, "<article class={word}>\n<h2><b>{word}</b> {}</h2>", text(submission))?;
        for (number, kind) in pictures.iter().flat_map(|number| KINDS.map(|kind| (*number, kind))) {
            let file = name(number, kind).display().to_string();
            let image = format!(r#"<img src="{file}" alt="{kind}" loading=lazy>"#);
            writeln!(page, r#"<figure><a href="{file}">{image}</a><figcaption>{kind}</figure>"#)?;
        }
        for paragraph in reason.lines() {
            writeln!(page, "<p>{}</p>", text(paragraph))?;
        }
        writeln!(page, "<p><small>{}</small></p>\n</article>", text(&files.join(" ")))?;
    }
    Ok(write_file(&folder.join("index.html"), (page + "</main>\n").as_bytes())?)
}
