//! The targets of the passes, and what they keep from one frame to the next.

use std::time::Duration;

use anyhow::{Result, ensure};
use glam::{UVec2, Vec4};

use super::{Kind, Pass, Passes, Size};
use crate::finding::Finding;
use crate::gl::{Format, Framebuffer, Gl};
use crate::tools::driver::from_top_left;

/// The most frames that are run to lead up to the first one that is shown: a minute of a window.
const MOST_LEAD_IN: f64 = 3600.0;
/// The most texels in all buffers together, which at 20 bytes each is 5 GiB.
const MOST_TEXELS: u64 = 1 << 28;

/// When buffers that feed back have their first frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    /// The clock in the first frame that is shown.
    pub start: f64,
    pub fps: f64,
    /// Whether to run the frames from time 0 up to that one.
    pub leads_in: bool,
    /// Whether a made-up drag takes the place of the mouse.
    pub drags: bool,
    /// When the lead-in is cut short. A user who has named the time gets all of it.
    pub patience: Option<Duration>,
}

impl Schedule {
    /// The earliest clock of a still picture without `--time`. At 0, most buffers hold only their seed.
    pub const STILL: f64 = 1.0;
    /// How long such a picture may spend on its earlier frames.
    pub const PATIENCE: Duration = Duration::from_secs(20);

    /// The frames from time 0 up to the first one that is shown.
    fn frames(&self) -> f64 {
        (self.start * self.fps).round()
    }

    pub fn lead_in(&self) -> u32 {
        if self.leads_in { self.frames().min(MOST_LEAD_IN) as u32 } else { 0 }
    }

    /// Whether more frames come before the first one that is shown than are run.
    pub(super) fn skips(&self) -> bool {
        self.frames() > MOST_LEAD_IN
    }

    /// Says that this many frames of the lead-in were run.
    pub fn note(&self, frames: u32) -> Finding {
        let (all, start) = (self.lead_in(), self.start);
        let note = match frames < all {
            true => Finding::note(format!(
                "a buffer feeds back, but there was time for only {frames} of its {all} earlier frames"
            ))
            .help(format!("--time {start} waits for all, and a smaller --size is quicker")),
            false => Finding::note(format!(
                "a buffer feeds back, so {all} frames were run first, up to --time {start}"
            )),
        };
        let skip =
            self.skips().then_some("that is the limit, so the clock skipped halfway through");
        // The buffers do not show whether more is to come: some wait, and some grow by one texel.
        let later = self.patience.map(
            |_| "a simulation may need more: --time 20 --fps 60 gives 20 seconds of a fast window",
        );
        skip.into_iter().chain(later).fold(note, Finding::help)
    }
}

/// The buffers of a frame, which keep their contents while others are drawn.
pub struct SetAside(Buffers);

#[derive(Default)]
pub(super) struct Buffers {
    /// The size of the picture that they were made for.
    pub size: UVec2,
    /// For each pass, what it has drawn in this frame, and in the last one if that is read.
    pub now: Vec<Option<Framebuffer>>,
    pub before: Vec<Option<Framebuffer>>,
    /// Where the scene is drawn first, with the number of samples.
    pub multisampled: Option<(u32, Framebuffer)>,
    /// How many frames came before this one, and the seconds since the last.
    pub frame: u32,
    pub delta: f64,
    /// The player's clock in this frame, and how far ahead of it the passes' clock is.
    pub time: f64,
    pub offset: f64,
}

impl Buffers {
    /// Makes this frame the last one.
    pub fn advance(&mut self, delta: f64) {
        for (now, before) in self.now.iter_mut().zip(&mut self.before) {
            if before.is_some() {
                std::mem::swap(now, before);
            }
        }
        (self.frame, self.delta) = (self.frame + 1, delta);
    }
}

impl Passes {
    /// A buffer of zeros for each pass that `is_wanted`.
    pub(super) fn make_buffers(
        &self,
        gl: &Gl,
        picture: UVec2,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<Vec<Option<Framebuffer>>> {
        let texels = |(index, pass): (usize, &Pass)| {
            let UVec2 { x, y } = pass.size.in_pixels(picture);
            let one = u64::from(x) * u64::from(y);
            one.saturating_mul(1 + u64::from(self.is_read_back(index)))
        };
        let all = self.list.iter().enumerate().map(texels).fold(0, u64::saturating_add);
        ensure!(
            all <= MOST_TEXELS,
            "the buffers would have {all} texels in all, and the limit is {MOST_TEXELS}"
        );
        let make = |pass: &Pass| {
            let format = match (pass.kind, pass.size) {
                (Kind::Shadow | Kind::LightDepths | Kind::Depth, _) => Format::DEPTH,
                (_, Size::Faces(_)) => Format::RGBA16F,
                _ => gl.filterable_floats(),
            };
            let buffer = Framebuffer::new(gl, pass.size.in_pixels(picture), format)?;
            buffer.bind();
            gl.clear(Vec4::ZERO);
            Ok(buffer)
        };
        let passes = self.list.iter().enumerate();
        passes.map(|(index, pass)| is_wanted(index).then(|| make(pass)).transpose()).collect()
    }

    /// How many frames came before this one.
    pub fn earlier_frames(&self) -> u32 {
        self.buffers.borrow().frame
    }

    /// Whether a buffer that feeds back is in motion. One that only keeps a camera changes in a few texels.
    pub fn is_moving(&self) -> bool {
        let Buffers { now, before, .. } = &*self.buffers.borrow();
        let has_changed = |(now, before): (&Framebuffer, &Framebuffer)| {
            let (now, before) = (now.read_floats(), before.read_floats());
            let changed = now.iter().zip(&before).filter(|(a, b)| a != b && !a.is_nan());
            100 * changed.count() > now.len()
        };
        let pairs = now.iter().zip(before);
        pairs.filter_map(|(now, before)| now.as_ref().zip(before.as_ref())).any(has_changed)
    }

    /// Whether each buffer that feeds back holds one value, as calm water does, or two that stay
    /// where they are, as calm water and its walls do.
    pub fn is_at_rest(&self) -> bool {
        let Buffers { now, before, .. } = &*self.buffers.borrow();
        let kept =
            now.iter().zip(before).filter_map(|(now, before)| before.as_ref().and(now.as_ref()));
        let mut has_walls = false;
        for texels in kept.map(Framebuffer::read_floats) {
            let others = texels.iter().filter(|it| **it != texels[0]);
            let Some(second) = others.clone().next() else { continue };
            if others.clone().any(|it| it != second) {
                return false;
            }
            // A few texels that differ are variables, such as a camera's, and not walls.
            let count = others.count();
            if 100 * count.min(texels.len() - count) <= texels.len() {
                return false;
            }
            has_walls = true;
        }
        self.feeds_back() && !(has_walls && self.is_moving())
    }

    /// The first pass whose buffer holds NaN or infinity, the number of such texels, and the place
    /// of one from the top left.
    pub fn first_not_finite(&self) -> Option<(&str, usize, UVec2)> {
        let buffers = self.buffers.borrow();
        let mut passes = self.list.iter().zip(&buffers.now).filter(|(it, _)| it.kind == Kind::Fill);
        passes.find_map(|(pass, buffer)| {
            let (texels, size) = buffer.as_ref().map(|it| (it.read_floats(), it.size()))?;
            let spoilt: Vec<_> = (0..texels.len()).filter(|&at| !texels[at].is_finite()).collect();
            Some((&*pass.name, spoilt.len(), from_top_left(*spoilt.get(spoilt.len() / 2)?, size)))
        })
    }

    /// Empties the buffers, so that the next frame is the first.
    pub fn restart(&self) -> SetAside {
        SetAside(self.buffers.take())
    }

    /// Goes back to the frame before a [`restart`](Self::restart).
    pub fn resume(&self, SetAside(buffers): SetAside) {
        self.buffers.replace(buffers);
    }

    /// Goes on from the buffers of the passes that these replace, if an edit was made only to the
    /// passes that show them. Any other edit could change how the buffers start.
    pub fn inherit(&mut self, old: &Self) {
        let texts = |pass: &Pass| {
            let shaders = pass.program.iter().flat_map(|program| &program.shaders);
            shaders.map(|shader| shader.text.clone()).collect::<Vec<_>>()
        };
        let layout = |passes: &Self| {
            let each = |(index, pass): (usize, &Pass)| {
                let read: Vec<_> = passes.names().map(|name| pass.reads(name)).collect();
                (pass.name.clone(), pass.size, passes.is_read_back(index), read)
            };
            passes.list.iter().enumerate().map(each).collect::<Vec<_>>()
        };
        let edited = self.list.iter().zip(&old.list).position(|(a, b)| texts(a) != texts(b));
        let only_shows = edited.is_some_and(|first| first >= self.fed_back().len());
        if self.feeds_back() && only_shows && layout(self) == layout(old) {
            self.buffers = old.buffers.clone();
        }
    }

    /// The first passes, as far as they have an effect on the next frame.
    pub(super) fn fed_back(&self) -> &[Pass] {
        let last = (0..self.list.len()).rfind(|&index| self.is_read_back(index));
        &self.list[..last.map_or(0, |last| last + 1)]
    }
}
