//! The planes in which a camera or a decoder hands over a picture: luma, and two differences of
//! colour, by BT.601 over the full range.

use glam::Vec3;

use crate::tools::glsl::names::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plane {
    Y,
    U,
    V,
    /// U is in red. V is in green, and in alpha for a shader that expects `GL_LUMINANCE_ALPHA`.
    Uv,
}

impl Plane {
    /// The columns of the matrix from Y, U and V to red, green and blue.
    pub const TO_RGB: [f64; 9] = [1.0, 1.0, 1.0, 0.0, -0.344, 1.772, 1.402, -0.714, 0.0];

    /// Nearly any name may begin with `u`, so that plane is what is left.
    pub fn named(name: &Name) -> Option<Self> {
        name.look_up(&[
            ("y|luma|luminance", Self::Y),
            ("uv|vu|chroma|chrominance", Self::Uv),
            ("v|cr", Self::V),
            ("u|cb", Self::U),
        ])
    }

    /// The texel for a pixel of a picture.
    pub fn of(self, [red, green, blue, _]: [u8; 4]) -> [u8; 4] {
        let color = Vec3::from([red, green, blue].map(f32::from));
        let y = color.dot(Vec3::new(0.299, 0.587, 0.114));
        let [y, u, v] = [y, 128.0 + (color.z - y) / 1.772, 128.0 + (color.x - y) / 1.402]
            .map(|level| level.round() as u8);
        match self {
            Self::Y => [y; 4],
            Self::U => [u; 4],
            Self::V => [v; 4],
            Self::Uv => [u, v, u, v],
        }
    }
}
