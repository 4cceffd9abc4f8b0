//! A test image as an earlier pass of a renderer would have left it.

use glam::{UVec2, Vec3, Vec4};
use image::{Rgba32FImage, imageops};

use crate::tools::formats::Raster;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// Whether it holds linear light, with highlights far above 1.
    pub is_hdr: bool,
    pub brightness: f32,
    pub blur: Option<Blur>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blur {
    Whole,
    /// Only the highlights are kept, as for bloom.
    Highlights,
}

impl Grade {
    pub const NONE: Self = Self { is_hdr: false, brightness: 1.0, blur: None };

    pub fn apply(self, image: &Raster) -> Raster {
        let size = image.size();
        let texels = Rgba32FImage::from_fn(size.x, size.y, |x, y| {
            let texel = image.texel(UVec2::new(x, y));
            self.color(texel.truncate()).extend(texel.w).to_array().into()
        });
        let texels = match self.blur {
            Some(_) => imageops::fast_blur(&texels, size.y as f32 / 40.0),
            None => texels,
        };
        Raster::Floats(size, texels.into_raw())
    }

    fn color(self, color: Vec3) -> Vec3 {
        let highlight = ((color.element_sum() / 3.0 - 0.7) / 0.25).clamp(0.0, 1.0);
        let color = match self.blur {
            Some(Blur::Highlights) => color * highlight,
            _ if self.is_hdr => linear(color.extend(1.0)).truncate() * (1.0 + 3.0 * highlight),
            _ => color,
        };
        color * self.brightness
    }
}

/// The light that a colour on a screen stands for. It is a little more, since tone mapping dims it.
pub fn linear(color: Vec4) -> Vec4 {
    (1.5 * color.truncate().powf(2.2)).extend(color.w)
}
