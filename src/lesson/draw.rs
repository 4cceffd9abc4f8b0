//! Drawing a model: the short form of the calls that lessons 8 and 22 write out.

use anyhow::Result;
use glam::Mat4;

use super::frame::Frame;
use super::model::Model;
use crate::gl::{Program, classic};
use crate::mesh::shapes;

impl Frame<'_> {
    /// Draws a model through a program, with `glDrawElements`.
    ///
    /// It feeds these attributes, and those that [`Model::with_attribute`] added:
    ///
    /// | Name | Built-in name | Values |
    /// |---|---|---|
    /// | `position` | `gl_Vertex` | The mesh's positions |
    /// | `normal` | `gl_Normal` | Its normals |
    /// | `texcoord` or `uv` | `gl_MultiTexCoord0` | Its texture coordinates |
    /// | `color` | `gl_Color` | Its colours, if it has any; otherwise `color` is white |
    /// | `tangent` | | Its tangents, after [`with_tangents`](crate::mesh::Mesh::with_tangents) |
    ///
    /// For a program that reads built-ins, it also loads the model-view and projection matrices.
    /// It sets no other uniform, and no light or material.
    pub fn draw(&self, program: &Program, model: &Model) -> Result<()> {
        self.prepare(program)?;
        self.host.will_draw(model);
        let array = model.vertex_array(program.attributes())?;
        // Both sides of an open mesh from the command line can be seen, so neither may be culled.
        let shows_backs = model.mesh.two_sided
            && self.gl.is_enabled(glow::CULL_FACE)
            && self.gl.limit(glow::CULL_FACE_MODE) == glow::BACK;
        if shows_backs {
            self.gl.disable(glow::CULL_FACE);
        }
        let drawn =
            array.draw_elements(glow::TRIANGLES, &model.indices, 0..model.mesh.indices.len());
        if shows_backs {
            self.gl.enable(glow::CULL_FACE);
        }
        Ok(drawn?)
    }

    /// Runs a program on every pixel of the frame, as lesson 22 does: it draws a quad from -1 to
    /// 1, with texture coordinates from 0 to 1, no camera and no depth test.
    pub fn fill(&self, program: &Program) -> Result<()> {
        let quad = match self.quad.get() {
            Some(quad) => quad,
            None => {
                Model::new(self.gl, shapes::quad()).map(|quad| self.quad.get_or_init(|| quad))?
            }
        };
        self.placed(Mat4::IDENTITY)
            .seen_through(Mat4::IDENTITY, Mat4::IDENTITY)
            .prepare(program)?;
        self.host.will_draw(quad);
        let array = quad.vertex_array(program.attributes())?;
        let had_depth_test = self.gl.is_enabled(glow::DEPTH_TEST);
        self.gl.disable(glow::DEPTH_TEST);
        let drawn = array.draw_elements(glow::TRIANGLES, &quad.indices, 0..6);
        if had_depth_test {
            self.gl.enable(glow::DEPTH_TEST);
        }
        Ok(drawn?)
    }

    /// [`Self::bind`] and `glUseProgram`, and [`Self::load_matrices`] if the program reads
    /// built-ins. After this, a lesson can draw a vertex array of its own.
    pub fn prepare(&self, program: &Program) -> Result<()> {
        self.bind();
        program.bind();
        // A program that lists no attribute has left its vertex stage to fixed function.
        let reads_built_ins = program.attributes().is_empty()
            || program.attributes().iter().any(|attribute| attribute.name == "gl_Vertex")
            || program.uniforms().iter().any(|uniform| uniform.name.starts_with("gl_"));
        if reads_built_ins && self.gl.classic().is_ok() {
            self.load_matrices()?;
        }
        Ok(())
    }

    /// Hands this frame's matrices to the fixed-function pipeline, with `glLoadMatrixf`.
    pub fn load_matrices(&self) -> Result<()> {
        let fixed = self.gl.classic()?;
        fixed.load_matrix(classic::PROJECTION, self.projection);
        fixed.load_matrix(classic::MODELVIEW, self.view * self.model);
        Ok(())
    }
}
