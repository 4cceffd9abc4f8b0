//! # Materials
//!
//! You will see a courtyard of tiles, plaster, brass and pottery. It is one OBJ file with fifteen
//! materials, and one program draws them all.
//!
//! It builds on lesson 0h, lesson 15 and lesson 40.
//!
//! ## Why it works
//!
//! So far each mesh has had one colour or one texture, which the lesson chose. A real model is made
//! of several materials, and its file says which triangles have which.
//!
//! ### The MTL file
//!
//! In an OBJ file, `mtllib courtyard.mtl` names a library of materials, and `usemtl floor` gives
//! one of them to all the faces that follow. The library is text too:
//!
//! ```text
//! newmtl floor
//! Kd 1 1 1
//! Pr 0.32
//! map_Kd courtyard_floor.png
//! norm courtyard_floor_normal.png
//! ```
//!
//! | In the file | In the shader | Meaning |
//! |---|---|---|
//! | `Kd` | `base_color` | The albedo, or for a metal the colour of its reflection |
//! | `Ke` | `emission` | Light that the surface gives off |
//! | `Pr` | `roughness` | As in lesson 13 |
//! | `Pm` | `metallic` | 1 for a metal, and 0 for anything else |
//! | `map_Kd` | `color_map` | An image that multiplies `Kd` |
//! | `norm` | `normal_map` | As in lesson 15 |
//!
//! An image that varies a property over a surface is called a **map**. Its path is relative to the
//! MTL file. `Pr`, `Pm` and `norm` are later additions to the format. Older files describe the
//! highlight as lesson 8 does, with a colour `Ks` and a shininess `Ns`.
//!
//! ### One draw for each part
//!
//! Uniforms and textures cannot change during a draw call, so each material needs a call of its
//! own. The loader sorts the triangles by material, however they were mixed in the file. Those of
//! one material are a **part**, or submesh, and take up one range of the index buffer.
//!
//! All the parts share the vertex buffers and the vertex array. To draw one, set its uniforms, bind
//! its textures, and pass its range to `glDrawElements`. That call takes the start of the range in
//! bytes, so a part that starts at index 600 has the offset 2,400.
//!
//! ![Each part is a range of the one index buffer, and is drawn with its own material.](../docs/figures/41_parts.svg)
//!
//! A uniform keeps its value until it is set again. If you skip a value because a material lacks
//! it, the part gets that of the part before. So `draw_part` sets all of them, every time.
//!
//! ### Missing maps
//!
//! Most materials here have no maps. Instead of a second shader, or a switch for each map, they get
//! a **default texture** of one texel that changes nothing. For a colour map that is white, since
//! the shader multiplies by it. For a normal map it is (0.5, 0.5, 1), the normal of a flat surface.
//!
//! The two kinds need different formats. A colour map is sRGB, and the GPU must decode it, as in
//! lesson 40. A normal map is not: decoded, its 0.5 would become 0.21, and every normal would lean.
//! The MTL format does not say how `Kd` is encoded, and we take it to be linear.
//!
//! ### The shading
//!
//! `material.frag` uses Blinn-Phong, with a shininess that it works out from the roughness. A metal
//! has no diffuse light, and its base colour tints its reflection instead. **Emission** is simply
//! added, so the lanterns are bright but light nothing else. Lesson 47 shades the same values by
//! PBR, and lesson 58 adds shadows.
//!
//! Later lessons do all this with `files.parts` and `frame.draw_parts`. Those also upload an image
//! only once if several materials use it.
//!
//! ## Try it
//!
//! Give every part the default textures, and the floor and the mosaic turn white. Then draw one
//! part alone:
//!
//! ```sh
//! glprimer run materials --set maps=false
//! glprimer run materials --set only_part=3
//! ```
//!
//! Change a `Kd` in `models/courtyard.mtl` and save it. To see an OBJ or glTF file of your own, put
//! it on the command line. With `--no-fit` it keeps its size, and the camera moves to suit it.
//!
//! ## Further reading
//!
//! - [Loading .obj with .mtl files](https://webgl2fundamentals.org/webgl/lessons/webgl-load-obj-w-mtl.html),
//!   from WebGL2 Fundamentals, writes the parser, and tries it on downloaded models.
//! - [Materials](https://github.com/KhronosGroup/glTF-Tutorials/blob/main/gltfTutorial/gltfTutorial_010_Materials.md),
//!   in Khronos's glTF tutorial: the same ideas in a newer format.

use std::ops::Range;

use glam::uvec3;
use glprimer::mesh::{MapKind, Material};
use glprimer::picture::Picture;
use glprimer::prelude::*;

pub struct Materials {
    program: Program,
    array: VertexArray,
    indices: IndexBuffer,
    parts: Vec<Part>,
    is_two_sided: bool,
    white: Texture,
    flat: Texture,
}

struct Part {
    indices: Range<usize>,
    material: Material,
    color_map: Option<Texture>,
    normal_map: Option<Texture>,
}

fn upload(gl: &Gl, picture: &Picture, format: Format) -> Result<Texture> {
    let size = uvec3(picture.width, picture.height, 1);
    let texture = Texture::new(gl, glow::TEXTURE_2D, format, size, Some(&picture.pixels))?;
    texture.set_wrap(glow::REPEAT);
    texture.generate_mipmaps();
    // Reading one mipmap level, and not blending two, halves the number of texels.
    texture.set_filter(glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR);
    Ok(texture)
}

impl Lesson for Materials {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let shaders =
            ["41_materials/world.vert", "41_materials/material.frag", "40_gamma/display.frag"];
        let program = files.program(&shaders)?;
        let mesh = files.mesh("courtyard.obj")?.with_tangents();

        let mut array = VertexArray::new(gl)?;
        for (name, buffer) in [
            ("position", VertexBuffer::new(gl, &mesh.positions)?),
            ("normal", VertexBuffer::new(gl, &mesh.normals)?),
            ("texcoord", VertexBuffer::new(gl, &mesh.uvs)?),
            ("tangent", VertexBuffer::new(gl, &mesh.tangents)?),
        ] {
            if let Some(location) = program.attribute_location(name) {
                array.attribute(location, &buffer);
            }
        }

        let mut parts = Vec::new();
        for part in &mesh.parts {
            // Faces that come before any `usemtl` have no material, and get a grey one.
            let material = part.material.map(|index| mesh.materials[index].clone());
            // A value that is meant to multiply some other map, which is not read, is left out.
            let material =
                material.unwrap_or_default().with_only_maps(&[MapKind::Diffuse, MapKind::Normal]);
            let map = |kind, format| {
                files.map(&material, kind).map(|picture| upload(gl, &picture, format)).transpose()
            };
            parts.push(Part {
                indices: part.indices.clone(),
                color_map: map(MapKind::Diffuse, Format::SRGB8_ALPHA8)?,
                normal_map: map(MapKind::Normal, Format::RGBA8)?,
                material,
            });
        }

        let one_texel = |texel| upload(gl, &Picture::from_fn(1, 1, |_, _| texel), Format::RGBA8);
        let indices = IndexBuffer::new(gl, &mesh.indices)?;
        let (white, flat) = (one_texel([255; 4])?, one_texel([128, 128, 255, 255])?);
        // A single texel has no neighbours to be blended with.
        white.set_filter(glow::NEAREST, glow::NEAREST);
        flat.set_filter(glow::NEAREST, glow::NEAREST);
        Ok(Self { program, array, indices, is_two_sided: mesh.two_sided, parts, white, flat })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        self.program.set("view_projection", frame.projection * frame.view)?;
        self.program.set("eye_world", frame.eye())?;
        self.program.set("exposure", frame.slider("exposure", -0.75, -4.0..=4.0))?;
        frame.prepare(&self.program)?;
        if !self.is_two_sided {
            frame.gl.enable(glow::CULL_FACE);
        }

        let uses_maps = frame.switch("maps", true);
        match frame.steps("only_part", 0, 0..=self.parts.len() as i32) {
            0 => self.parts.iter().try_for_each(|part| self.draw_part(part, uses_maps)),
            number => {
                let part = &self.parts[number as usize - 1];
                frame.label(format!("{}: indices {:?}", part.material.name, part.indices));
                self.draw_part(part, uses_maps)
            }
        }
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(3.6, 1.5, 4.6), vec3(-0.7, 1.4, -1.5)).with_fov(40.0).with_min_aspect(1.5)
    }
}

impl Materials {
    fn draw_part(&self, part: &Part, uses_maps: bool) -> Result<()> {
        let (program, material) = (&self.program, &part.material);
        program.set("base_color", material.diffuse)?;
        program.set("emission", material.emission)?;
        program.set("roughness", material.roughness)?;
        program.set("metallic", material.metallic)?;

        let color_map = part.color_map.as_ref().filter(|_| uses_maps);
        let normal_map = part.normal_map.as_ref().filter(|_| uses_maps);
        program.set_texture("color_map", 0, color_map.unwrap_or(&self.white))?;
        program.set_texture("normal_map", 1, normal_map.unwrap_or(&self.flat))?;

        Ok(self.array.draw_elements(glow::TRIANGLES, &self.indices, part.indices.clone())?)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Materials>()
}
