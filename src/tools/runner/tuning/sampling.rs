//! Drawing a few pixels of the picture, with the shader told of its real size.

use std::rc::Rc;

use anyhow::Result;
use glam::{UVec2, Vec2, Vec4, uvec2};

use super::sample::Sample;
use crate::tools::bind::{Primitive, Subject};
use crate::tools::glsl::syntax::words;
use crate::tools::passes::Aim;
use crate::tools::runner::Player;
use crate::tools::runner::canvas::Canvas;
use crate::tools::runner::explain::to_bytes;
use crate::tools::session::{Draw, FrameInput, Inspector, LinkedProgram};

/// The budget of one load: so many draws, with so many triangles in all.
const DRAWS: usize = 160;
const TRIANGLES: usize = 1_500_000;

/// A shader with a loop may be slow, so it gets at most so many pixels in all, and at most those of
/// two pictures.
const PIXELS_WITH_LOOPS: usize = 300_000;

/// Any time will do at which a speed shows. It is always the same, so that the choice is too.
const TIME: f64 = 1.3;

/// A shader with one of these would notice that its target is small.
const IN_PIXELS: [&str; 6] =
    ["gl_FragCoord", "gl_PointSize", "gl_PointCoord", "dFdx", "dFdy", "fwidth"];

pub struct Sampling {
    canvas: Canvas,
    /// The corner and size of each part of the canvas that is drawn: all of a small one, or five
    /// strips of one of the real size.
    parts: Vec<(UVec2, UVec2)>,
    real_size: UVec2,
    draws_left: usize,
    has_points: bool,
}

impl Sampling {
    pub fn new(player: &Player, linked: &LinkedProgram, size: UVec2) -> Result<Self> {
        // In a small target, the mipmaps of a user's image would hide a filter of a few pixels.
        let is_post_process = linked.bindings.stand_ins.is_post_process;
        let counts_pixels = is_post_process && player.session.inputs.has_images()
            || linked.bindings.subject == Subject::Pixels
            || linked.reachable.iter().any(|shader| {
                let words = words(&shader.text);
                IN_PIXELS.iter().any(|word| words.contains(word))
            });
        Self::of(player, linked, size, counts_pixels)
    }

    /// One that shows the whole outline, unless that is made of points, whose size is in pixels.
    pub fn of_outline(player: &Player, linked: &LinkedProgram, size: UVec2) -> Result<Self> {
        match linked.bindings.primitive {
            Primitive::Points => Self::new(player, linked, size),
            _ => Self::of(player, linked, size, false),
        }
    }

    fn of(
        player: &Player,
        linked: &LinkedProgram,
        size: UVec2,
        counts_pixels: bool,
    ) -> Result<Self> {
        let within = |side: u32| (size / size.max_element().div_ceil(side)).max(UVec2::ONE);
        let (real_size, has_loop) = (within(2048), linked.has_loop());
        // llvmpipe compiles a shader anew for each kind of target, so this is the picture's kind.
        // Only the strips go without multisampling, since they would resolve the whole canvas.
        let (samples, in_floats) = player.kind_of_canvas(size);
        let (canvas_size, samples) = match counts_pixels {
            true => (real_size, 1),
            false => (within(if has_loop { 32 } else { 64 }), samples),
        };
        let UVec2 { x: width, y: height } = canvas_size;
        let strip = |index: u32| (uvec2(0, height * (2 * index + 1) / 20 * 2), uvec2(width, 2));
        let parts: Vec<_> = match counts_pixels && height > 20 {
            true => (0..5).map(strip).collect(),
            false => vec![(UVec2::ZERO, canvas_size)],
        };

        let meshes = player.session.record().framed.clone();
        let triangles: usize = meshes.iter().map(|geometry| geometry.mesh.triangles()).sum();
        let mut draws_left = DRAWS.min(TRIANGLES / (triangles * parts.len()).max(1));
        if has_loop {
            let area = |size: UVec2| size.element_product() as usize;
            let pixels = PIXELS_WITH_LOOPS.min(2 * area(real_size));
            draws_left = draws_left.min(pixels / (area(parts[0].1) * parts.len()));
        }
        anyhow::ensure!(draws_left > 2, "the budget allows no comparison");
        let canvas =
            Canvas::new(&player.session.gl, &player.copier, canvas_size, samples, in_floats)?;
        let has_points = linked.bindings.primitive == Primitive::Points;
        Ok(Self { canvas, parts, real_size, draws_left, has_points })
    }

    /// Where the pixels of a sample lie in the picture, from 0 to 1.
    pub fn places(&self) -> impl Iterator<Item = Vec2> {
        let pixels = self.parts.iter().flat_map(|&(corner, size)| {
            (0..size.element_product()).map(move |at| corner + uvec2(at % size.x, at / size.x))
        });
        pixels.map(|pixel| (pixel.as_vec2() + 0.5) / self.canvas.target().size().as_vec2())
    }

    /// `None` once the budget is spent, or if the draw fails.
    pub fn draw(&mut self, player: &mut Player) -> Option<Sample> {
        self.draws_left = self.draws_left.checked_sub(1)?;
        let (parts, size) = (self.parts.clone(), self.real_size);
        let inspector: Inspector = Rc::new(move |session, draw, linked| {
            let mut draw = Draw::clone(draw);
            draw.viewpoint.size = size;
            parts.iter().try_for_each(|&(corner, size)| {
                session.gl.within(corner, size, || session.execute(&draw, linked.map(|it| &**it)))
            })
        });
        let (canvas, input) = (&self.canvas, FrameInput::new(TIME, None));
        player.draw_into(Aim::SceneAlone, canvas.target(), &input, Some(inspector)).ok()?;
        if !canvas.holds_floats {
            canvas.resolve(&player.copier).ok()?;
        }
        let mut pixels = Vec::new();
        for &(corner, size) in &self.parts {
            if canvas.holds_floats {
                let floats = canvas.target().read::<Vec4>(glow::FLOAT, corner, size);
                pixels.extend(floats.iter().map(|color| to_bytes(color.truncate())));
            } else {
                let bytes = canvas.resolved.read::<[u8; 4]>(glow::UNSIGNED_BYTE, corner, size);
                pixels.extend(bytes.iter().map(|&[red, green, blue, _]| [red, green, blue]));
            }
        }
        let width = (self.parts.len() == 1).then_some(self.parts[0].1.x as usize);
        let sample = Sample::new(pixels, width, to_bytes(player.config.settings.background));
        Some(if self.has_points { sample.of_points() } else { sample })
    }
}
