//! Drafts: pictures with no multisampling, and perhaps fewer pixels, for a window that is slow.

use anyhow::Result;
use glam::{UVec2, Vec3};

use super::Player;
use crate::picture::Picture;
use crate::tools::passes::Aim;
use crate::tools::session::FrameInput;

/// Two pictures are compared by the mean colours of this many blocks.
const BLOCKS: UVec2 = UVec2::new(32, 20);
/// The largest root mean square of the differences between those, out of 255.
const TOLERANCE: f32 = 7.0;

impl Player {
    pub fn is_multisampled(&self) -> bool {
        self.has_edges() && self.config.settings.samples > 1
    }

    /// If the last picture is a draft, the fraction of the full width that it has.
    pub fn draft_scale(&self) -> Option<f32> {
        let canvas = self.canvas.as_ref()?;
        Some(canvas.resolved.size().x as f32 / canvas.draft_of?.x as f32)
    }

    /// Draws a picture of `size` with no multisampling, and with each side times `scale`. A
    /// watched expression is there to be read, and a new size would empty a buffer that feeds
    /// back, so those keep their size.
    pub fn draw_draft(&mut self, size: UVec2, scale: f32, input: &FrameInput) -> Result<()> {
        let scale = if self.feeds_back() { 1.0 } else { scale };
        // Rounding the height first keeps the shape of a wide picture better.
        let height = (size.y as f32 * scale).round().max(1.0);
        let draft = (size.as_vec2() * height / size.y as f32).round().as_uvec2().max(UVec2::ONE);
        if self.is_watching() || draft == size && !self.is_multisampled() {
            return self.draw(size, input);
        }
        let input = input.scaled(draft.as_vec2() / size.as_vec2());
        self.draw_on_canvas(Aim::Picture, size, Some(draft), &input)
    }

    /// If the last picture, which was drawn at `input`, is a draft, draws it again in full.
    pub fn replace_draft(&mut self, input: &FrameInput) -> Result<()> {
        let size = self.canvas.as_ref().and_then(|canvas| canvas.draft_of);
        size.map_or(Ok(()), |size| self.draw(size, input))
    }

    /// Draws the last picture again as a draft, and says whether it looks the same. It does not if
    /// the shader counts in pixels, as `gl_FragCoord.xy / 512.0` does.
    pub fn survives_scaling(&mut self, scale: f32, input: &FrameInput) -> Result<bool> {
        let before = block_means(&self.picture()?);
        self.draw_draft(self.canvas()?.full_size(), scale, input)?;
        let after = block_means(&self.picture()?);
        let squares = before.iter().zip(&after).map(|(a, b)| a.distance_squared(*b) / 3.0);
        Ok((squares.sum::<f32>() / before.len() as f32).sqrt() <= TOLERANCE)
    }
}

fn block_means(picture: &Picture) -> Vec<Vec3> {
    let mut sums = vec![[0; 4]; BLOCKS.element_product() as usize];
    // The block that holds the centre of a pixel.
    let block = |at: u32, side: u32, blocks: u32| ((2 * at + 1) * blocks / (2 * side)) as usize;
    for (y, row) in (0..).zip(picture.pixels.as_chunks::<4>().0.chunks(picture.width as usize)) {
        let sums = &mut sums[block(y, picture.height, BLOCKS.y) * BLOCKS.x as usize..];
        for (x, &[r, g, b, _]) in (0..).zip(row) {
            let sum = &mut sums[block(x, picture.width, BLOCKS.x)];
            *sum = [sum[0] + r as u32, sum[1] + g as u32, sum[2] + b as u32, sum[3] + 1];
        }
    }
    let mean = |[r, g, b, count]: [u32; 4]| glam::uvec3(r, g, b).as_vec3() / count.max(1) as f32;
    sums.into_iter().map(mean).collect()
}
