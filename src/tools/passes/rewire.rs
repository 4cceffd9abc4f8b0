//! Where the likeliest wiring draws a flat picture, the next likeliest are tried in a small picture.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::UVec2;

use super::buffers::Buffers;
use super::link::texture;
use super::run::Run;
use super::trial::{detail, drag};
use super::{Channel, Passes};
use crate::finding::Finding;
use crate::gl::{Format, Framebuffer};
use crate::lesson::Frame;
use crate::tools::session::{FrameInput, Session, Wiring};

const SIZE: UVec2 = UVec2::new(96, 54);
/// The frames that are looked at. The first few may show only what a buffer starts with.
const LOOKS: [u32; 2] = [15, 45];
/// With less [`detail`] than this, a picture is flat. Buffers keep their variables in a corner.
const FLAT: f32 = 0.002;
/// What a less likely wiring has to show.
const CONVINCING: f32 = 0.02;
/// A frame that takes this long, at a hundredth of the usual size, has a loop whose bound comes from
/// the wrong buffer.
const RUNAWAY: Duration = Duration::from_secs(1);

impl Passes {
    /// Whether a guessed channel has other inputs that have yet to be tried.
    pub fn has_alternatives(&self) -> bool {
        self.channels().any(|channel| !channel.alternatives.is_empty())
    }

    /// Keeps the first wiring that shows something, or else the likeliest.
    pub(super) fn choose_wiring(&mut self, session: &Session, frame: &Frame) -> Result<()> {
        let input = session.frame_input();
        if let Some(pixels) = self.flat_picture(FLAT, session, frame, &input)? {
            let is_black = pixels.as_chunks::<4>().0.last().is_some_and(|it| it[..3] == [0; 3]);
            self.try_alternatives(session, frame, &input, is_black)?;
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
        is_black: bool,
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
            // One colour may be what the author meant, and any stand-in would show more than that.
            let keeps_buffer =
                |(it, own): (&Channel, &Channel)| it.pass().is_some() || own.pass().is_none();
            let is_fair = is_black || self.channels().zip(&likeliest).all(keeps_buffer);
            if rank < count
                && is_fair
                && self.flat_picture(CONVINCING, session, frame, input)?.is_none()
            {
                self.restart();
                let note =
                    "the likeliest guess of the channels draws a flat picture, so another is used";
                session.report(Finding::note(note));
                self.report(session);
                break;
            }
        }
        Ok(())
    }

    /// A small picture, unless it comes to have this much detail with time and a drag of the mouse.
    fn flat_picture(
        &mut self,
        least: f32,
        session: &Session,
        frame: &Frame,
        given: &FrameInput,
    ) -> Result<Option<Vec<u8>>> {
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
            // The last frames hurry on, to get past a fade from black.
            let time = f64::from(number) * delta + f64::from(number.saturating_sub(30)) / 2.0;
            let mut input = given.at_frame(time, number, delta);
            input.drag = drag(number.into(), SIZE);
            let run = Run {
                session,
                frame: &frame.onto(&picture),
                input,
                inspector: None,
                switches: &[],
                now: &buffers.now,
                before: &buffers.before,
                multisampled: None,
                shown: None,
                is_traced: false,
            };
            if !LOOKS.contains(&number) {
                let started = Instant::now();
                self.run(&run, self.fed_back().len())?;
                gl.finish();
                // The driver compiles in the first frame.
                if number > 0 && started.elapsed() > RUNAWAY {
                    break;
                }
            } else {
                self.run(&run, self.list.len())?;
                self.show(&run)?;
                if detail(&picture.read_bytes()) >= least {
                    return Ok(None);
                }
            }
            buffers.advance(delta);
        }
        Ok(Some(picture.read_bytes()))
    }
}
