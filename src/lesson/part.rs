//! A mesh of several materials, drawn one part at a time: the short form of lesson 41.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use glam::UVec3;

use super::{Asset, Files, Frame, Model};
use crate::finding::{Finding, Level};
use crate::gl::{Format, Program, Texture};
use crate::mesh::{MapKind, Material, Mesh};
use crate::picture::Picture;

/// The triangles that share a material, with that material and its images.
pub struct Part {
    pub model: Model,
    pub material: Material,
    /// An sRGB texture, so that a shader reads linear colours. White if the material has none.
    pub color_map: Rc<Texture>,
    /// Normals in tangent space. Flat if the material has none.
    pub normal_map: Rc<Texture>,
}

impl Files<'_> {
    /// [`Self::mesh`], split into a model for each material. Every model has tangents.
    pub fn parts(&self, name: &str) -> Result<Vec<Part>> {
        let mesh = self.mesh(name)?;
        // Materials often share an image.
        let mut textures = BTreeMap::new();
        let mut texture = |material: &Material, kind, format, otherwise| -> Result<Rc<Texture>> {
            let key = (kind, material.map(kind).map(|map| (map.file, map.embedded)));
            if !textures.contains_key(&key) {
                let plain = || Picture::from_fn(1, 1, |_, _| otherwise).into();
                let picture = self.map(material, kind).unwrap_or_else(plain);
                let (size, texels) =
                    (UVec3::new(picture.width, picture.height, 1), &picture.pixels);
                let texture = Texture::new(self.gl, glow::TEXTURE_2D, format, size, Some(texels))?;
                texture.set_wrap(glow::REPEAT);
                texture.generate_mipmaps();
                texture.set_filter(glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR);
                textures.insert(key.clone(), Rc::new(texture));
            }
            Ok(textures[&key].clone())
        };
        let mut parts = Vec::new();
        for part in &mesh.parts {
            let material = part.material.map(|index| mesh.materials[index].clone());
            let material =
                material.unwrap_or_default().with_only_maps(&[MapKind::Diffuse, MapKind::Normal]);
            let mut own = excerpt(&mesh, &mesh.indices[part.indices.clone()]);
            if material.map(MapKind::Normal).is_some() {
                own = own.with_tangents();
            } else {
                // With a flat normal map, any direction along the surface will do.
                let along = own.normals.iter().map(|normal| normal.any_orthonormal_vector());
                own.tangents = along.map(|tangent| tangent.extend(1.0)).collect();
            }
            parts.push(Part {
                model: Model::new(self.gl, own)?,
                color_map: texture(&material, MapKind::Diffuse, Format::SRGB8_ALPHA8, [255; 4])?,
                normal_map: texture(
                    &material,
                    MapKind::Normal,
                    Format::RGBA8,
                    [128, 128, 255, 255],
                )?,
                material,
            });
        }
        Ok(parts)
    }

    /// The image of one of a material's maps, if it has that map. An image that cannot be read
    /// gets a warning, and counts as none.
    pub fn map(&self, material: &Material, kind: MapKind) -> Option<Rc<Picture>> {
        let map = material.map(kind)?;
        let picture = match &map.embedded {
            Some(bytes) => {
                let limit = self.gl.limit(glow::MAX_TEXTURE_SIZE);
                let name = map.file.display().to_string();
                Picture::decode(&name, bytes, limit).map(Rc::new).map_err(Into::into)
            }
            None => self.reader.picture(&Asset::on_disk(&map.file)),
        };
        let warn = |error| {
            for finding in Finding::from_error(&error) {
                self.reader.report(Finding { level: Level::Warning, ..finding });
            }
        };
        let picture = picture.map_err(warn).ok()?;
        Some(if kind == MapKind::Normal { self.reader.normals(&map, picture) } else { picture })
    }
}

impl Frame<'_> {
    /// [`Self::draw`] for each part, after setting these uniforms from its material:
    ///
    /// | Uniform | In an MTL file |
    /// |---|---|
    /// | `vec3 base_color`, `vec3 emission` | `Kd`, `Ke` |
    /// | `float roughness`, `float metallic` | `Pr`, `Pm` |
    /// | `sampler2D color_map`, on unit 0 | `map_Kd` |
    /// | `sampler2D normal_map`, on unit 1 | `norm` |
    pub fn draw_parts(&self, program: &Program, parts: &[Part]) -> Result<()> {
        for Part { model, material, color_map, normal_map } in parts {
            program.set("base_color", material.diffuse)?;
            program.set("emission", material.emission)?;
            program.set("roughness", material.roughness)?;
            program.set("metallic", material.metallic)?;
            program.set_texture("color_map", 0, color_map)?;
            program.set_texture("normal_map", 1, normal_map)?;
            self.draw(program, model)?;
        }
        Ok(())
    }
}

/// A mesh of just these triangles, and the vertices that they use.
fn excerpt(mesh: &Mesh, indices: &[u32]) -> Mesh {
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    fn pick<T: Copy>(values: &[T], used: &[u32]) -> Vec<T> {
        used.iter().filter_map(|&index| values.get(index as usize).copied()).collect()
    }
    Mesh {
        positions: pick(&mesh.positions, &used),
        normals: pick(&mesh.normals, &used),
        uvs: pick(&mesh.uvs, &used),
        colors: pick(&mesh.colors, &used),
        indices: indices.iter().map(|index| used.partition_point(|it| it < index) as u32).collect(),
        two_sided: mesh.two_sided,
        ..Mesh::default()
    }
}
