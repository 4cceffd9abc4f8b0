//! The course's colours, which its images share.

use glam::Vec3;

pub const INK: Vec3 = rgb(0x14, 0x17, 0x1f);
pub const PAPER: Vec3 = rgb(0xf2, 0xea, 0xd9);
pub const CORAL: Vec3 = rgb(0xf2, 0x65, 0x4b);
pub const AMBER: Vec3 = rgb(0xf5, 0xb8, 0x41);
pub const TEAL: Vec3 = rgb(0x2b, 0xb3, 0xa3);
pub const BLUE: Vec3 = rgb(0x3d, 0x7b, 0xe0);
pub const VIOLET: Vec3 = rgb(0x8a, 0x63, 0xd2);

const fn rgb(red: u8, green: u8, blue: u8) -> Vec3 {
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}
