//! Passes that draw a cube map, such as Shadertoy's Cube A. The buffer is a flat one, with the six
//! faces in two rows of three. They are copied into a cube map for each pass that reads them.

use std::rc::Rc;

use anyhow::Result;
use glam::UVec3;

use super::{Pass, Passes, Size};
use crate::gl::{Format, Gl, Scalar, Texture, Variable};
use crate::tools::glsl::Source;

pub const NAME: &str = "Cube A";

/// The directions are those of the table of faces in OpenGL's specification.
const ENTRY: &str = "

void mainImage(out vec4 cube_color, vec2 cube_pixel) {
    vec2 cube_cell = floor(cube_pixel / iResolution.xy);
    cube_pixel -= cube_cell * iResolution.xy;
    vec2 cube_at = 2.0 * cube_pixel / iResolution.xy - 1.0;
    float cube_s = cube_at[0], cube_t = cube_at[1];
    vec3 cube_rays[6] = vec3[6](
        vec3(1.0, -cube_t, -cube_s), vec3(-1.0, -cube_t, cube_s), vec3(cube_s, 1.0, cube_t),
        vec3(cube_s, -1.0, -cube_t), vec3(cube_s, -cube_t, 1.0), vec3(-cube_s, -cube_t, -1.0));
    vec3 cube_ray = normalize(cube_rays[int(cube_cell[0] + 3.0 * cube_cell[1])]);
    mainCubemap(cube_color, cube_pixel, vec3(0.0), cube_ray);
}
";

/// The tab with a `mainImage` that draws all the faces.
pub fn with_entry(tab: Source) -> Source {
    Source { text: tab.text + ENTRY, ..tab }
}

/// Shadertoy's faces are 1024 wide. That is slow without a GPU, so only a project that has the
/// number in its code gets it.
pub fn size<'a>(mut tabs: impl Iterator<Item = &'a Source>) -> Size {
    Size::Faces(if tabs.any(|tab| tab.text.contains("1024")) { 1024 } else { 256 })
}

impl Passes {
    /// Makes a cube map for each buffer of faces, and gives it to each `samplerCube` that reads that.
    pub(super) fn make_cubes(&mut self, gl: &Gl) -> Result<()> {
        for index in 0..self.list.len() {
            let Size::Faces(side) = self.list[index].size else { continue };
            let (name, size) = (self.list[index].name.clone(), UVec3::new(side, side, 6));
            let make = || Texture::new(gl, glow::TEXTURE_CUBE_MAP, Format::RGBA16F, size, None);
            let mut cube = None;
            for Pass { program, channels, .. } in &mut self.list {
                for channel in channels.iter_mut().filter(|it| it.pass() == Some(&name)) {
                    let uniform =
                        program.as_ref().and_then(|it| it.program.uniform(&channel.sampler));
                    if uniform.is_some_and(is_cube) {
                        channel.texture = Some(cube.map_or_else(|| make().map(Rc::new), Ok)?);
                        cube = channel.texture.clone();
                    }
                }
            }
        }
        Ok(())
    }
}

pub fn is_cube(sampler: &Variable) -> bool {
    sampler.ty.scalar == Scalar::Sampler(glow::SAMPLER_CUBE)
}
