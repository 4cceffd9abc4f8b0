//! # Outlining a sprite
//!
//! You will see three tries at a fox with an amber outline. The first is cut off at the ears,
//! cheek, tail and feet. The second has scraps of other foxes at its sides. The third is right.
//!
//! ## Why it works
//!
//! A sprite's shape is in its alpha. A clear pixel belongs to the outline if there is something
//! solid nearby, so the shader looks round a circle of radius `width` and keeps the largest alpha
//! that it finds. The radius is in texels, so the outline grows and shrinks with the sprite.
//!
//! But a fragment shader runs only where there is a triangle. Games trim their sprites to the last
//! solid texel, and an outline lies outside that. So the first cure is a margin: the quad grows by
//! the width of the outline.
//!
//! That uncovers the second trap. Games also pack many sprites into one texture, an atlas, to draw
//! them all in one call. Past the edge of our cell lies the next sprite, and `GL_CLAMP_TO_EDGE` is
//! no help, since it knows only the edge of the whole texture. The shader has to clamp to the cell
//! itself. Each cell has a border of one clear texel, so all that lies beyond it reads as clear.
//!
//! ## Try it
//!
//! A circle of twelve samples is only nearly a circle. Make it wide, and sharp corners fray:
//!
//! ```sh
//! glprimer run sprite_outline --set width=24
//! glprimer run sprite_outline --set width=2 --set outline_color=1,1,1
//! ```

use glprimer::picture::Picture;
use glprimer::prelude::*;

pub struct SpriteOutline {
    program: Program,
    atlas: Texture,
}

impl Lesson for SpriteOutline {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let atlas = pack_three(&*files.picture("sprite.png")?);
        let size = UVec2::new(atlas.width, atlas.height).extend(1);
        Ok(Self {
            program: files
                .program(&["26_sprite_outline/sprite.vert", "26_sprite_outline/outline.frag"])?,
            // No mipmaps: in the smaller ones, neighbouring cells would run together.
            atlas: Texture::new(gl, glow::TEXTURE_2D, Format::RGBA8, size, Some(&atlas.pixels))?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let width = frame.slider("width", 6.0, 0.0..=24.0);
        let atlas_size = self.atlas.size().as_vec2();
        let cell_size = atlas_size / vec2(3.0, 1.0);

        self.program.set_texture("atlas", 0, &self.atlas)?;
        self.program.set("atlas_size", atlas_size)?;
        self.program.set("cell_corner", vec2(cell_size.x, 0.0))?;
        self.program.set("cell_size", cell_size)?;
        self.program.set("span", cell_size.max_element() + 2.0 * width)?;
        self.program.set("width", width)?;
        self.program.set("outline_color", frame.color("outline_color", AMBER))?;

        frame.gl.enable(glow::BLEND);
        frame.gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
        let tries = [(0.0, true), (width, false), (width, true)];
        for (card, (margin, stay_in_cell)) in frame.cards::<3>(1).iter().zip(tries) {
            self.program.set("margin", margin)?;
            self.program.set("stay_in_cell", stay_in_cell)?;
            card.fill(&self.program)?;
        }
        Ok(())
    }
}

/// A small atlas: three copies of a sprite in a row, each trimmed and given a clear border.
fn pack_three(sprite: &Picture) -> Picture {
    let texels = (0..sprite.height).flat_map(|y| (0..sprite.width).map(move |x| UVec2::new(x, y)));
    let solid: Vec<_> = texels.filter(|at| sprite.pixel(at.x, at.y)[3] > 0).collect();
    let first = solid.iter().copied().reduce(UVec2::min).unwrap_or_default();
    let last = solid.iter().copied().reduce(UVec2::max).unwrap_or_default();
    let cell = last - first + 3;

    Picture::from_fn(3 * cell.x, cell.y, |x, y| {
        let in_cell = UVec2::new(x % cell.x, y);
        let inside = in_cell.clamp(UVec2::ONE, cell - 2);
        let from = first + inside - 1;
        // The border keeps its neighbour's colour, or filtering would darken the sprite's edge.
        let [red, green, blue, alpha] = sprite.pixel(from.x, from.y);
        [red, green, blue, if in_cell == inside { alpha } else { 0 }]
    })
}

fn main() -> ExitCode {
    glprimer::run::<SpriteOutline>()
}
