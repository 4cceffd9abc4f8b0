//! # Shadow maps
//!
//! You will see a knot that casts a shadow on the floor and on itself, as the sun goes round. In
//! the corner is what the sun sees: the shadow map, brighter where the knot is nearer to it.
//!
//! ## Why it works
//!
//! A point is in shadow if the light cannot see it, and finding what can be seen is just what the
//! depth test does. So the first pass draws the scene from the light, into a texture that keeps
//! only depth. The second draws it from the camera, and puts each point through the light's
//! matrices as well. That gives a place in the map and a depth. If the map holds a smaller depth
//! there, something else got the light first.
//!
//! The sun's rays are parallel, so its projection is orthographic: a box, with no perspective.
//! The tighter the box fits whatever casts shadows, the more texels each shadow gets.
//!
//! Two things go wrong, both because texels have a size. A texel holds one depth for a whole
//! patch of sloping surface, so half of the patch is behind it and shadows itself, in stripes
//! called acne. The cure is a *bias*: count each point as a little nearer than it is. Too much,
//! and shadows come loose from what casts them.
//!
//! And the edges are stairs. Blurring the map would not help, since the average of two depths is
//! the depth of nothing. Instead, compare first and average the answers. This is called
//! percentage-closer filtering. With a linear filter, a `sampler2DShadow` does it for four texels.
//!
//! ## Try it
//!
//! See the acne, then too much of its cure, then a coarse map with and without filtering:
//!
//! ```sh
//! glprimer run shadow_map --set bias=0
//! glprimer run shadow_map --set bias=0.15
//! glprimer run shadow_map --set map_size=64 --set bias=0.03
//! glprimer run shadow_map --set map_size=64 --set bias=0.03 --set filtered=false
//! ```

use glam::camera::rh::proj::opengl::orthographic;
use glprimer::prelude::*;

pub struct ShadowMap {
    lit: Program,
    depth: Program,
    inset: Program,
    knot: Model,
    quad: Model,
    map: Framebuffer,
}

impl Lesson for ShadowMap {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            lit: files.program(&["33_shadow_map/lit.vert", "33_shadow_map/lit.frag"])?,
            depth: files.program(&["33_shadow_map/depth.vert", "33_shadow_map/depth.frag"])?,
            inset: files.program(&["33_shadow_map/inset.vert", "33_shadow_map/inset.frag"])?,
            knot: Model::new(gl, files.mesh_or(shapes::knot(130, 14))?)?,
            quad: Model::new(gl, shapes::quad())?,
            map: Framebuffer::new(gl, UVec2::splat(768), Format::DEPTH)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let size = UVec2::splat(frame.steps("map_size", 768, 32..=2048) as u32);
        if self.map.size() != size {
            self.map = Framebuffer::new(frame.gl, size, Format::DEPTH)?;
        }

        let to_sun = Quat::from_rotation_y(0.3 * frame.time()) * vec3(-0.6, 0.8, 0.0);
        // The sun is a second camera, whose box just holds the knot.
        let (center, radius) = self.knot.bounds();
        let reach = 1.05 * radius;
        let view = Camera::new(center + to_sun * reach, center).view();
        let projection = orthographic(-reach, reach, -reach, reach, 0.0, 2.0 * reach);

        // The knot leans back, so that the sun shines through its loops.
        let lean = Mat4::from_translation(center)
            * Mat4::from_rotation_x(-1.1)
            * Mat4::from_translation(-center);
        let frame = &frame.placed(lean);

        frame.gl.enable(glow::CULL_FACE);

        // The floor has nothing to cast a shadow on, so it sits this pass out.
        let sun = frame.onto(&self.map).seen_through(view, projection);
        sun.clear(Vec4::ONE);
        self.depth.set("model_view_projection", sun.model_view_projection())?;
        sun.draw(&self.depth, &self.knot)?;

        self.draw_scene(frame, to_sun, projection * view)?;
        self.draw_inset(frame)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.4, 4.5, 5.2), vec3(0.4, -0.55, 0.0)).with_fov(32.0)
    }
}

impl ShadowMap {
    fn draw_scene(&self, frame: &Frame, to_sun: Vec3, world_to_sun: Mat4) -> Result<()> {
        let (lit, map) = (&self.lit, self.map.texture());
        let filter = if frame.switch("filtered", true) { glow::LINEAR } else { glow::NEAREST };
        map.set_filter(filter, filter);
        // From now on a read gives the answer to "is my depth at most the stored one?".
        map.set_parameter(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE);
        lit.set_texture("shadow_map", 0, map)?;
        lit.set("bias", frame.slider("bias", 0.005, 0.0..=0.2))?;
        lit.set("to_sun_world", to_sun)?;
        lit.set("world_to_sun", world_to_sun)?;
        lit.set("view_projection", frame.projection * frame.view)?;
        lit.set("backdrop", frame.background.truncate())?;

        let (center, radius) = self.knot.bounds();
        let floor = Mat4::from_scale_rotation_translation(
            Vec3::splat(2.5 * radius),
            Quat::from_rotation_arc(Vec3::Z, Vec3::Y),
            center - Vec3::Y * radius,
        );
        for (model, place, paint, is_floor) in
            [(&self.knot, frame.model, CORAL, false), (&self.quad, floor, PAPER, true)]
        {
            lit.set("model", place)?;
            lit.set("paint", paint)?;
            lit.set("is_floor", is_floor)?;
            frame.placed(place).draw(lit, model)?;
        }
        Ok(())
    }

    fn draw_inset(&self, frame: &Frame) -> Result<()> {
        // A plain sampler needs the comparison off, to read the depths themselves.
        self.map.texture().set_parameter(glow::TEXTURE_COMPARE_MODE, glow::NONE);
        self.inset.set_texture("depths", 0, self.map.texture())?;
        let corner = frame.size.as_vec2() / frame.size.min_element() as f32 - 0.33;
        let place =
            Mat4::from_translation(corner.extend(0.0)) * Mat4::from_scale(Vec3::splat(0.27));
        let inset = frame.flat().placed(place);
        self.inset.set("model_view_projection", inset.model_view_projection())?;
        inset.draw(&self.inset, &self.quad)
    }
}

fn main() -> ExitCode {
    glprimer::run::<ShadowMap>()
}
