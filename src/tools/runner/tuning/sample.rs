//! A few pixels of a picture, and what they say of it. No OpenGL here.

use glam::Vec3;

/// What being seen at all adds to [`Sample::quality`].
pub const SEEN: f32 = 0.03;

/// A picture of a lower quality is flat, dark, washed out or empty.
pub const GOOD_QUALITY: f32 = SEEN + 0.07;

pub struct Sample {
    pixels: Vec<[u8; 3]>,
    /// How many of them differ from the background.
    drawn: usize,
    /// Mostly the contrast of what is drawn, from 0 to 1. It does not prefer smooth shading to
    /// flat bands, so it has nothing against toon shading or a threshold.
    pub quality: f32,
    /// The share of what is drawn that is white, and the level that its brightest fiftieth reaches.
    pub white: f32,
    pub peak: f32,
    /// The mean level of what is drawn.
    pub mean: f32,
    /// Whether more than a speck is drawn, and all of it inside the edges of the picture.
    pub is_framed: bool,
}

impl Sample {
    /// `width` is that of a row, if the pixels are a whole picture.
    pub fn new(pixels: Vec<[u8; 3]>, width: Option<usize>, background: [u8; 3]) -> Self {
        let drawn = pixels.iter().filter(|pixel| **pixel != background);
        let seen = drawn.clone().filter(|pixel| **pixel != [0; 3]).count();
        // A pixel on an outline is partly background, and would lend contrast to a flat shape.
        let inner = pixels.array_windows::<3>().filter(|row| !row.contains(&background));
        let inner: Vec<_> = inner.map(|row| row[1]).collect();
        let white = inner.iter().filter(|pixel| **pixel == [255; 3]).count();
        let white = white as f32 / inner.len().max(1) as f32;
        let mut levels: Vec<_> = inner.iter().map(|&[r, g, b]| r.max(g).max(b)).collect();
        levels.sort_unstable();
        let peak = levels.get(levels.len() * 49 / 50).map_or(0.0, |&it| f32::from(it) / 255.0);
        let mean = levels.iter().map(|&it| f32::from(it) / 255.0).sum::<f32>()
            / levels.len().max(1) as f32;
        let is_on_edge = |(at, pixel): (usize, &[u8; 3])| {
            *pixel != background
                && width.is_some_and(|width| {
                    at < width || at + width >= pixels.len() || (at + 1) % width < 2
                })
        };
        let drawn = drawn.count();
        let is_framed = 200 * drawn > pixels.len() && !pixels.iter().enumerate().any(is_on_edge);
        let presence = (20.0 * seen as f32 / pixels.len() as f32).min(1.0);
        let quality = presence * (SEEN + (1.0 - white) * contrast(&inner));
        Self { drawn, pixels, quality, white, peak, mean, is_framed }
    }

    /// The same of a picture of points, which is poor if they cover so much that they merge.
    pub fn of_points(self) -> Self {
        let is_crowded = 5 * self.drawn > 2 * self.pixels.len();
        Self { quality: if is_crowded { self.quality.min(SEEN) } else { self.quality }, ..self }
    }

    /// How closely its colours follow others or their negative, from 0 to 1: the size of Pearson's
    /// correlation, in the channel where that is greatest.
    pub fn likeness(&self, others: impl Iterator<Item = Vec3>) -> f32 {
        let centered = |colors: Vec<Vec3>| {
            let mean = colors.iter().sum::<Vec3>() / colors.len() as f32;
            colors.into_iter().map(|color| color - mean).collect::<Vec<_>>()
        };
        let own = centered(self.pixels.iter().map(|it| Vec3::from(it.map(f32::from))).collect());
        let others = centered(others.collect());
        let dot = |a: &[Vec3], b: &[Vec3]| a.iter().zip(b).map(|(a, b)| a * b).sum::<Vec3>();
        let spread = (dot(&own, &own) * dot(&others, &others)).map(f32::sqrt).max(Vec3::ONE);
        (dot(&own, &others).abs() / spread).max_element()
    }

    /// Whether nine pixels in ten are the other's, to the eye. The rest may lie on edges.
    pub fn resembles(&self, other: &Self) -> bool {
        let is_near = |(own, other): &(&[u8; 3], &[u8; 3])| {
            own.iter().zip(*other).all(|(a, b)| a.abs_diff(*b) <= 3)
        };
        10 * self.pixels.iter().zip(&other.pixels).filter(is_near).count() > 9 * self.pixels.len()
    }

    /// The root mean square of the difference over what is drawn, from 0 to 1.
    pub fn difference(&self, other: &Self) -> f32 {
        let square = |(a, b): (&[u8; 3], &[u8; 3])| {
            u64::from(a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))).pow(2)
        };
        let sum: u64 = self.pixels.iter().zip(&other.pixels).map(square).sum();
        let area = self.drawn.max(other.drawn).max(self.pixels.len() / 4).max(1);
        (sum as f32 / area as f32).sqrt() / 255.0
    }
}

/// The mean distance from the mean, in the channel that varies most.
fn contrast(pixels: &[[u8; 3]]) -> f32 {
    let mean = |sum: f32| sum / pixels.len().max(1) as f32;
    let of_channel = |channel: usize| {
        let levels = pixels.iter().map(|pixel| f32::from(pixel[channel]));
        let middle = mean(levels.clone().sum());
        mean(levels.map(|level| (level - middle).abs()).sum()) / 255.0
    };
    (0..3).map(of_channel).fold(0.0, f32::max)
}
