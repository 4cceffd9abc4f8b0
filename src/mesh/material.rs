//! What a surface is made of, in the terms of an MTL file and of `glMaterial`.

use std::path::PathBuf;

use glam::Vec3;

#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub name: String,
    pub ambient: Vec3,
    pub diffuse: Vec3,
    pub specular: Vec3,
    pub emission: Vec3,
    /// The specular exponent. MTL goes up to 1000, where `glMaterial` stops at 128.
    pub shininess: f32,
    /// 1 is solid and 0 is invisible.
    pub opacity: f32,
    /// Each map is the path of a file that exists.
    pub diffuse_map: Option<PathBuf>,
    pub specular_map: Option<PathBuf>,
    pub normal_map: Option<PathBuf>,
}

impl Default for Material {
    /// Light grey plastic, on which both the shading and the highlight show.
    fn default() -> Self {
        Self {
            name: String::new(),
            ambient: Vec3::splat(0.2),
            diffuse: Vec3::splat(0.8),
            specular: Vec3::splat(0.5),
            emission: Vec3::ZERO,
            shininess: 32.0,
            opacity: 1.0,
            diffuse_map: None,
            specular_map: None,
            normal_map: None,
        }
    }
}
