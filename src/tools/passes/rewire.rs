//! Where the likeliest wiring draws black, the next likeliest are tried in a small picture.

use anyhow::Result;
use glam::UVec2;

use super::Passes;
use super::buffers::Buffers;
use super::link::texture;
use super::run::Run;
use crate::finding::Finding;
use crate::gl::{Format, Framebuffer};
use crate::lesson::Frame;
use crate::tools::session::{FrameInput, Session, Wiring};

const SIZE: UVec2 = UVec2::new(96, 54);
/// The frames that are looked at. The first few may show only what a buffer starts with.
const LOOKS: [u32; 2] = [3, 30];

impl Passes {
    /// Whether a guessed channel has other inputs that have yet to be tried.
    pub fn has_alternatives(&self) -> bool {
        self.channels().any(|channel| !channel.alternatives.is_empty())
    }

    /// Keeps the first wiring that shows something, or else the likeliest.
    pub(super) fn choose_wiring(&mut self, session: &Session, frame: &Frame) -> Result<()> {
        let input = session.frame_input();
        let is_black = self.flat_color(session, frame, &input)? == Some([0; 3]);
        // One that waits for the user may be black with the right wiring.
        if is_black && !input.mouse_was_read.get() && !self.reads_keyboard() {
            self.try_alternatives(session, frame, &input)?;
        }
        self.list.iter_mut().flat_map(|it| &mut it.channels).for_each(|it| it.alternatives.clear());
        // The trials have left the session at another time.
        session.begin_pass(Wiring::default(), &input, None);
        Ok(())
    }

    fn try_alternatives(
        &mut self,
        session: &Session,
        frame: &Frame,
        input: &FrameInput,
    ) -> Result<()> {
        let likeliest: Vec<_> = self.channels().cloned().collect();
        let count = likeliest.iter().map(|it| it.alternatives.len()).max().unwrap_or_default();
        // The last round has no alternatives, and so puts the likeliest wiring back.
        for rank in 0..=count {
            let channels = self.list.iter_mut().flat_map(|pass| &mut pass.channels);
            for (channel, own) in channels.zip(&likeliest) {
                *channel = own.clone();
                if let Some(other) = own.alternatives.get(rank) {
                    (channel.input, channel.texture) = (other.clone(), texture(session, other)?);
                }
            }
            if rank < count && self.flat_color(session, frame, input)?.is_none() {
                self.restart();
                let note = "the likeliest guess of the channels draws black, so another is used";
                session.report(Finding::note(note));
                self.report(session);
                break;
            }
        }
        Ok(())
    }

    /// The one colour of a small picture, unless it comes to have several.
    fn flat_color(
        &mut self,
        session: &Session,
        frame: &Frame,
        given: &FrameInput,
    ) -> Result<Option<[u8; 3]>> {
        let gl = frame.gl;
        let picture = Framebuffer::new(gl, SIZE, Format::RGBA8)?;
        let mut buffers = Buffers {
            now: self.make_buffers(gl, SIZE, |index| self.has_buffer(index))?,
            before: self.make_buffers(gl, SIZE, |index| self.is_read_back(index))?,
            ..Buffers::default()
        };
        let (given, delta) =
            (given.scaled(SIZE.as_vec2() / frame.size.as_vec2()), FrameInput::FPS.recip());
        for number in 0..=LOOKS[1] {
            let run = Run {
                session,
                frame: &frame.onto(&picture),
                input: given.at_frame(f64::from(number) * delta, number, delta),
                inspector: None,
                switches: &[],
                now: &buffers.now,
                before: &buffers.before,
                multisampled: None,
                shown: None,
                is_traced: false,
            };
            self.run(&run, self.list.len())?;
            if LOOKS.contains(&number) {
                self.show(&run)?;
                if one_color(&picture).is_none() {
                    return Ok(None);
                }
            }
            buffers.advance(delta);
        }
        Ok(one_color(&picture))
    }
}

/// A few odd pixels do not count: buffers keep their variables in a corner.
fn one_color(picture: &Framebuffer) -> Option<[u8; 3]> {
    let bytes = picture.read_bytes();
    let colors = bytes.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]);
    let last = colors.clone().next_back()?;
    let differs = |color: &[u8; 3]| color.iter().zip(last).any(|(a, b)| a.abs_diff(b) > 2);
    (colors.filter(differs).count() <= 4).then_some(last)
}
