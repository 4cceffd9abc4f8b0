//! Says why a picture is empty, is black, has one colour or holds NaN. Each answer comes from an experiment: the
//! lesson is drawn again with one thing changed.

mod black;
mod empty;
mod flat;
mod guesses;
mod loops;
mod nan;
mod vertices;

use std::rc::Rc;

use anyhow::Result;
use glam::{UVec2, Vec2, Vec3, Vec4};

use super::Player;
use super::divert::{Draws, Faces, StandIn, has_value};
use crate::finding::Finding;
use crate::gl::{Format, Framebuffer};
use crate::picture::Picture;
use crate::tools::glsl::watch::experiments::Mark;
use crate::tools::glsl::{Shader, Stage};
use crate::tools::passes::{Aim, Passes};
use crate::tools::session::{FrameInput, LinkedProgram};
use guesses::Fault;

/// Other inputs to try: seconds after the start, and the mouse as a fraction of the picture.
const OTHER_INPUTS: [(f64, [f32; 2]); 6] = [
    (0.7, [0.8, 0.7]),
    (2.3, [0.2, 0.3]),
    (4.1, [0.9, 0.1]),
    (9.7, [0.1, 0.9]),
    (23.3, [0.5, 0.5]),
    (71.9, [0.6, 0.4]),
];

pub use black::writes_no_color;

/// Whether some pixel differs from both the background and black.
pub fn is_visible(picture: &Picture, background: Vec3) -> bool {
    let background = to_bytes(background);
    let pixels = picture.pixels.as_chunks::<4>().0;
    pixels.iter().any(|&[red, green, blue, _]| shows([red, green, blue], background))
}

fn shows(color: [u8; 3], background: [u8; 3]) -> bool {
    color != background && color != [0; 3]
}

/// As an 8-bit target stores it, where NaN becomes 0.
pub(super) fn to_bytes(color: Vec3) -> [u8; 3] {
    color.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
}

impl Player {
    /// What is wrong with the last picture, which was drawn at `input`.
    pub fn explain(&mut self, input: &FrameInput) -> Option<Finding> {
        if !self.is_loaded() || self.is_watching() {
            return None;
        }
        let size = self.canvas().ok()?.resolved.size();
        let programs = self.session.programs();
        let controls = self.session.controls.borrow_mut().clone();
        // A driver that refuses an experiment leaves the picture unexplained, but no worse.
        let found = Inquiry { player: self, programs, size, input }.run().ok().flatten();
        let _ = self.session.gl.check();
        self.session.controls.replace(controls);
        let doubt = "a wrongly guessed channel can cause this: check the list of the passes";
        let is_guessed = self.passes().is_some_and(Passes::has_guessed_channel);
        found.map(|finding| if is_guessed { finding.help(doubt) } else { finding })
    }
}

struct Inquiry<'a> {
    player: &'a mut Player,
    programs: Vec<Rc<LinkedProgram>>,
    size: UVec2,
    input: &'a FrameInput,
}

impl Inquiry<'_> {
    fn run(&mut self) -> Result<Option<Finding>> {
        let picture = self.player.picture()?;
        if let [program] = &self.programs[..]
            && let Some(finding) = black::unwritten_color(program)
        {
            return Ok(Some(finding));
        } else if let Some(finding) = self.nan(&picture)? {
            return self.excuse(finding, Fault::NotFinite).map(Some);
        } else if let Some(finding) = self.state_of_buffers(&picture) {
            return Ok(Some(finding));
        } else if is_visible(&picture, self.player.config.settings.background) {
            return self.flat(&picture);
        }
        // Memory and time for the experiments stay within those of a usual picture.
        if !self.player.feeds_back() {
            self.size = (self.size / self.size.max_element().div_ceil(1024)).max(UVec2::ONE);
        }
        for (time, input) in self.other_inputs() {
            if self.shows_something(&input)? {
                let hint = match self.input.time_was_read.get() {
                    // An experiment runs one frame, and not those that lead up to it.
                    true if self.player.feeds_back() => {
                        "nothing shows yet: try a later --time".to_owned()
                    }
                    true => {
                        format!("nothing shows at this moment, but it does at --time {time:.1}")
                    }
                    false => "nothing shows until the mouse moves".to_owned(),
                };
                let note = |program: &Rc<_>| about(program, Stage::Fragment, Finding::note(hint));
                return Ok(self.programs.first().map(note));
            }
        }
        let background = self.player.config.settings.background;
        let mut drawn = Vec::new();
        for program in self.programs.clone() {
            let (pixels, draws) = self.alone(&program, None, Faces::AsTheyAre)?;
            let fragments: Vec<_> = pixels.into_iter().filter(has_value).collect();
            if draws.any && fragments.is_empty() {
                let finding = self.empty(&program, draws)?;
                let finding = self.blame_inputs(&program, finding)?;
                return self.excuse(finding, Fault::NothingShows).map(Some);
            }
            drawn.push((program, fragments, draws));
        }
        for (program, fragments, draws) in drawn {
            if let Some(finding) = black::explain(&program, &fragments, draws, background) {
                let finding = self.blame_inputs(&program, finding)?;
                return self.excuse(finding, Fault::NothingShows).map(Some);
            }
        }
        Ok(None)
    }

    /// Why a picture has one colour, where no experiment with one frame can show it. A buffer may
    /// have filled with NaN, or may stay empty until the user has dragged or typed for a while.
    fn state_of_buffers(&self, picture: &Picture) -> Option<Finding> {
        let (passes, pixels) = (self.player.passes()?, picture.pixels.as_chunks::<4>().0);
        // A picture may show the few texels in which a buffer keeps its variables.
        let middle = pixels[pixels.len() / 2];
        let mut others = pixels.iter().filter(|it| it[..3] != middle[..3]);
        if !self.player.feeds_back() || others.nth(pixels.len() / 5000).is_some() {
            return None;
        }
        let mouse = self.input.mouse_was_read.get() && self.input.drag == Vec4::ZERO;
        let keys = passes.reads_keyboard();
        let mut note = match passes.first_not_finite() {
            Some((name, count, UVec2 { x, y })) => {
                Finding::warning(format!("{name} holds NaN or infinity in {count} of its texels"))
                    .help("in a buffer that feeds back, it stays or spreads from frame to frame")
                    .help(format!(
                        "find when it begins with --pass '{name}' --frames 30 --probe {x},{y}"
                    ))
            }
            None if mouse || keys => {
                let note = Finding::note("nothing shows yet: it may need input, or a later --time");
                about(self.programs.last()?, Stage::Fragment, note)
            }
            None => return None,
        };
        if mouse {
            note = note.help("it reads the mouse: drag in the window, or give --mouse X,Y");
        }
        if keys {
            note = note.help("it reads the keyboard, on which no key is ever down");
        }
        Some(note)
    }

    /// Each with its time. A picture that reads neither the clock nor the mouse has none.
    fn other_inputs(&self) -> Vec<(f64, FrameInput)> {
        let can_change = self.input.time_was_read.get() || self.input.mouse_was_read.get();
        let start = self.player.config.settings.time;
        let input = |&(later, mouse): &(f64, [f32; 2])| {
            let mouse = Vec2::from(mouse) * self.size.as_vec2();
            (start + later, FrameInput::new(start + later, Some(mouse)))
        };
        OTHER_INPUTS.iter().filter(|_| can_change).map(input).collect()
    }

    fn shows_something(&mut self, input: &FrameInput) -> Result<bool> {
        let background = to_bytes(self.player.config.settings.background);
        let pixels = self.player.draw_floats(self.size, input)?;
        Ok(pixels.iter().any(|pixel| shows(to_bytes(pixel.truncate()), background)))
    }

    /// What one program draws with no other and no blending, or what a rewrite of it draws.
    fn alone(
        &mut self,
        program: &Rc<LinkedProgram>,
        rewritten: Option<&[Shader]>,
        faces: Faces,
    ) -> Result<(Vec<Vec4>, Draws)> {
        let session = &self.player.session;
        let variant =
            rewritten.map_or(Ok(program.clone()), |shaders| session.variant(program, shaders))?;
        let screen = Framebuffer::new(&session.gl, self.size, Format::RGBA8)?;
        let floats = Framebuffer::new(&session.gl, self.size, Format::RGBA32F)?;
        let stand_in = StandIn { original: program.clone(), variant };
        let draws = self.player.divert(
            Aim::Experiment,
            vec![stand_in],
            faces,
            (&screen, &floats),
            self.input,
        )?;
        Ok((floats.read_floats(), draws))
    }
}

/// The mark that most of these pixels name, and how many name it.
fn commonest(marks: &[Mark], pixels: impl Iterator<Item = Vec4>) -> Option<(&Mark, usize)> {
    let mut counts = vec![0; marks.len()];
    for pixel in pixels.filter(has_value) {
        counts.get_mut(pixel.x as usize).into_iter().for_each(|count| *count += 1);
    }
    marks.iter().zip(counts).rev().filter(|(_, count)| *count > 0).max_by_key(|(_, count)| *count)
}

fn shaders_of(program: &LinkedProgram, stage: Stage) -> impl Iterator<Item = &Shader> {
    program.shaders.iter().filter(move |shader| shader.stage == stage)
}

/// Points a finding at the user's shader of that stage, or else at one of another.
fn about(program: &LinkedProgram, stage: Stage, finding: Finding) -> Finding {
    let own = shaders_of(program, stage).chain(&program.shaders).find(|shader| !shader.supplied);
    Finding { file: own.map(|shader| shader.name.clone()), ..finding }
}
