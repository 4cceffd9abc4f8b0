//! The options that only a window has a use for.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec2;

use crate::lesson::Asset;
use crate::tools::runner::Progress;
use crate::tools::runner::config::{Config, Maker};
use crate::tools::session::{Chapter, pages::text_of};
use crate::window::event_loop::USE_OUT;

#[derive(Clone)]
pub struct Options {
    /// The lessons to step through.
    pub course: Vec<Chapter>,
    /// The exercises to step through instead.
    pub exercises: Option<Rc<RefCell<Progress>>>,
    pub hide_panel: bool,
    pub is_paused: bool,
    /// Where the cursor is until it moves, in pixels from the top left.
    pub mouse: Option<Vec2>,
    /// Offer watches and overlays, which make no sense on a picture of other pictures.
    pub can_inspect: bool,
    /// Leave out multisampling and lower the resolution while the picture moves, if it is slow.
    pub may_draft: bool,
    /// Close after this many frames, which are `1 / fps` apart on the lesson's clock.
    pub frames: Option<u32>,
    pub fps: f64,
    /// What to do instead where there is no display.
    pub without_display: &'static str,
}

impl Options {
    /// The text of the lesson that is running. An example finds its own in the checkout.
    pub fn text_of(&self, Config { title, maker, .. }: &Config) -> Option<String> {
        let Maker::Lesson(_) = maker else { return None };
        if let Some(chapter) = self.course.iter().find(|chapter| chapter.name == title) {
            return Some(text_of(chapter.source));
        }
        let source = Asset::of_lesson("examples", &format!("{title}.rs"));
        Some(text_of(&std::fs::read_to_string(source.path).ok()?))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            course: Vec::new(),
            exercises: None,
            hide_panel: false,
            is_paused: false,
            mouse: None,
            can_inspect: true,
            may_draft: false,
            frames: None,
            fps: 30.0,
            without_display: USE_OUT,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_finds_its_text_with_no_course() {
        let config = Config {
            title: "08_gouraud".to_owned(),
            maker: Maker::Lesson(|_, _| anyhow::bail!("it is not run")),
            assets: Default::default(),
            inputs: Default::default(),
            settings: Default::default(),
        };
        assert!(Options::default().text_of(&config).unwrap().starts_with("# Gouraud shading\n"));
    }
}
