//! The shaders that the four tutorials print, which live outside the project.

use super::{TARGETS, assert_ports};
use crate::common::Sandbox;

#[test]
#[ignore = "needs ../shared"]
fn every_working_shader_ports_to_every_target() {
    let programs = "@gouraud.vert @gouraud.frag, @selection.vert @selection.frag, @selection.frag, \
        @dissolve.frag, @fresnel.frag, @hue_shift.frag, @red.frag, @scroll.frag, @sprite.frag, \
        @tint.frag";
    for program in programs.replace('@', "$ROOT/../shared/documents/shaders/").split(", ") {
        for target in TARGETS {
            assert_ports(&Sandbox::new(), program, "--time 0.4", target);
        }
    }
}
