//! OpenGL's switches, which each frame must find the same whatever the last one left on.

use glam::Vec4;

use crate::gl::{Framebuffer, Gl, Profile, classic};

/// Runs `draws` with these switches off, and then puts them back as they were.
pub fn without<T>(gl: &Gl, switches: &[u32], draws: impl FnOnce() -> T) -> T {
    let were_on: Vec<_> = switches.iter().filter(|switch| gl.is_enabled(**switch)).collect();
    were_on.iter().for_each(|switch| gl.disable(**switch));
    let outcome = draws();
    were_on.iter().for_each(|switch| gl.enable(**switch));
    outcome
}

/// Undoes whatever the last frame or the panel switched, and clears the target.
pub fn begin(gl: &Gl, target: &Framebuffer, background: Vec4, blend: bool, has_depth: bool) {
    for switch in [glow::BLEND, glow::CULL_FACE, glow::SCISSOR_TEST, glow::DITHER] {
        gl.disable(switch);
    }
    gl.enable(glow::DEPTH_TEST);
    // With `LEQUAL`, a sky that a shader puts exactly on the far plane still shows.
    gl.depth_func(glow::LEQUAL);
    // With the mask off, a clear passes over the depth buffer too.
    gl.depth_mask(has_depth);
    gl.cull_face(glow::BACK);
    gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
    if blend {
        gl.enable(glow::BLEND);
    }
    // These make the three profiles behave alike.
    if gl.profile() != Profile::Es {
        gl.enable(glow::PROGRAM_POINT_SIZE);
        gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
    }
    if let Ok(fixed) = gl.classic() {
        use classic::{
            COLOR_MATERIAL, FOG, LIGHT0, LIGHTING, NORMALIZE, TEXTURE_GEN_S, TEXTURE_GEN_T,
        };
        gl.enable(classic::POINT_SPRITE);
        let switches = [
            LIGHTING,
            COLOR_MATERIAL,
            NORMALIZE,
            FOG,
            glow::TEXTURE_2D,
            TEXTURE_GEN_S,
            TEXTURE_GEN_T,
        ];
        switches.into_iter().chain(LIGHT0..LIGHT0 + 8).for_each(|switch| gl.disable(switch));
        fixed.color(Vec4::ONE);
    }
    target.bind();
    gl.clear(background);
}
