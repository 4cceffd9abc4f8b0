//! What marking and the check of a guess change about the scene that `view` draws.

use std::collections::HashMap;

use glam::{Mat4, Vec2};

use crate::camera::Camera;
use crate::mesh::Material;
use crate::tools::bind::{Lamp, Role, StandIns, Subject};

/// What is the same for a solution and for all that are drawn beside it.
#[derive(Clone, Copy, Debug)]
pub struct Staging {
    pub subject: Subject,
    pub stand_ins: StandIns,
    pub light_distance: f32,
}

/// What changes from one trial to the next, apart from the values of uniforms.
#[derive(Clone, Default)]
pub struct Variation {
    pub model: Mat4,
    /// In place of the mesh's own materials.
    pub material: Option<Material>,
    pub lamp: Lamp,
    /// In place of the roles that these uniforms were given.
    pub roles: HashMap<String, Role>,
    pub adjustments: Adjustments,
}

/// What `view` changes about its own scene, so that a shader's effect shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Adjustments {
    /// These six are factors.
    pub mesh_size: f32,
    pub camera_distance: f32,
    pub light_distance: f32,
    pub brightness: f64,
    pub image_brightness: f32,
    pub color_brightness: f32,
    /// Whether the test images hold linear light, with highlights above 1.
    pub has_hdr_images: bool,
    /// Where the pointer rests until it is moved, from 0 to 1.
    pub pointer: Vec2,
    /// Whether the directions of lights point the other way.
    pub reverses_light: bool,
    /// Whether the camera is half a turn around the mesh.
    pub looks_from_behind: bool,
    pub blends: bool,
    /// Whether that blending is additive.
    pub adds: bool,
    pub planes: Planes,
    /// Whether the test images go to the driver with their top row first.
    pub flips_images: bool,
    /// Whether those of a filter repeat, and are not clamped.
    pub repeats_images: bool,
}

/// Where the near and the far plane are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Planes {
    Usual,
    /// They touch the sphere around the mesh.
    Tight,
    /// As 0.1 is to 100, which many shaders have written into them, with the mesh before the far one.
    Wide,
}

impl Adjustments {
    /// The near and the far plane.
    pub fn depth_range(&self, camera: &Camera) -> (f32, f32) {
        let ((center, radius), usual) = (camera.scene, camera.depth_range());
        let distance = camera.eye.distance(center);
        // A filter has no mesh, and its scene then reaches the eye.
        let reach = if radius < 0.99 * distance { 1.05 * radius } else { distance / 3.0 };
        match self.planes {
            Planes::Usual => usual,
            Planes::Tight => ((distance - reach).max(usual.0), distance + reach),
            Planes::Wide => ((distance + reach) / 1000.0, distance + reach),
        }
    }

    /// A perspective projection of this camera, with those planes.
    pub fn projection(&self, camera: &Camera, mut projection: Mat4) -> Mat4 {
        if self.planes != Planes::Usual {
            let (near, far) = self.depth_range(camera);
            projection.z_axis.z = (far + near) / (near - far);
            projection.w_axis.z = 2.0 * far * near / (near - far);
        }
        projection
    }
}

impl Default for Adjustments {
    fn default() -> Self {
        Self {
            mesh_size: 1.0,
            camera_distance: 1.0,
            light_distance: 1.0,
            brightness: 1.0,
            image_brightness: 1.0,
            color_brightness: 1.0,
            has_hdr_images: false,
            pointer: Vec2::splat(0.5),
            reverses_light: false,
            looks_from_behind: false,
            blends: false,
            adds: false,
            planes: Planes::Usual,
            flips_images: false,
            repeats_images: false,
        }
    }
}
