//! The textures for the samplers that the tools may guess, and for those that `--texture` names.

use std::rc::Rc;

use anyhow::Result;
use glam::{UVec2, Vec3};

use super::feed::Feed;
use super::maps::LastImage;
use super::program::elements;
use crate::gl::Texture;
use crate::lesson::Asset;
use crate::mesh::Material;
use crate::tools::bind::{Image, Role, Sampler};
use crate::tools::driver::Sampling;

/// The units below this one are the lesson's.
pub(super) const FIRST_FREE_UNIT: usize = 8;

impl Feed<'_> {
    /// Each sampler gets the image named for it, else its share of those on the command line, else
    /// the material's, else a test image.
    pub fn samplers(&mut self, material: Option<&Material>) -> Result<()> {
        let (session, linked) = (self.session, self.linked);
        let wired = session.wired_textures();
        let mut samplers = Vec::new();
        for (uniform, role) in &linked.bindings.uniforms {
            if let Some(index) = wired.iter().position(|(name, _)| *name == uniform.name) {
                self.set_image_size(&uniform.name, wired[index].1, index == 0);
                self.set(&uniform.name, uniform, &[(FIRST_FREE_UNIT + index) as f64]);
                continue;
            }
            let (sampler, image, file) = match (Sampler::of(uniform.ty), self.role(uniform, role)) {
                (Some(sampler), Role::Image(image)) => (sampler, image, None),
                (Some(sampler), Role::File(path)) => (sampler, Image::Color, Some(path)),
                _ => continue,
            };
            let sampler =
                linked.program.uniform(&uniform.name).map_or(sampler, |u| sampler.stored_for(u.ty));
            for (index, element) in elements(uniform).enumerate() {
                // An array of pictures takes the two test images in turn.
                let is_second = image == Image::Color && index % 2 == 1;
                let image = if is_second { Image::SecondColor } else { image };
                let named = session.named_image(linked, &element);
                if named.is_some()
                    || linked.is_guessed(&uniform.name) && !linked.is_set_by_lesson(&uniform.name)
                {
                    let share = session.images_of(linked).iter().find(|(name, _)| *name == element);
                    let file = named.or(file.as_ref()).or(share.map(|(_, path)| path)).cloned();
                    samplers.push(((element, uniform), sampler, image, file));
                }
            }
        }
        // The first image, which some hosts measure, is one of colour if there is one.
        samplers.sort_by_key(|(_, _, image, _)| !image.is_color());
        self.sampler_objects.clear();
        let last = LastImage::default();
        let mut bound: Vec<(Rc<Texture>, Sampling)> = Vec::new();
        for ((name, uniform), sampler, image, file) in samplers {
            let texture = match &file {
                Some(path) => self.picture(sampler, &Asset::on_disk(path), self.v_runs_down)?,
                None => {
                    self.default_texture((&name, sampler), sampler.suited(image), material, &last)?
                }
            };
            let sampling = sampler.allowed(self.sampling(uniform, image, file.is_none()));
            let shared =
                bound.iter().position(|it| Rc::ptr_eq(&it.0, &texture) && it.1 == sampling);
            let unit = (FIRST_FREE_UNIT + wired.len() + shared.unwrap_or(bound.len())) as u32;
            texture.bind(unit);
            if sampling != Sampling::default() {
                self.sampler_objects.push(sampling.apply(&session.gl, unit, sampler.storage)?);
            }
            self.set_image_size(&name, texture.size(), bound.is_empty() && wired.is_empty());
            bound.extend(shared.is_none().then_some((texture, sampling)));
            self.set_for_this_draw(&name, uniform, &[unit.into()]);
        }
        Ok(())
    }

    fn set_image_size(&mut self, sampler: &str, size: UVec2, is_first: bool) {
        for (uniform, role) in self.unset() {
            if is_first && *role == Role::ImageTexel {
                let texel = size.as_dvec2().recip().extend(0.0).extend(0.0).to_array();
                self.set(&uniform.name, uniform, &texel[..uniform.ty.rows]);
            }
            let Role::ImageSize(stem) = role else { continue };
            let name = match sampler.strip_prefix(stem).map(|index| (index, index.parse::<usize>()))
            {
                Some(("", _)) => uniform.name.clone(),
                Some((_, Ok(index))) if index < uniform.len => format!("{}[{index}]", uniform.name),
                _ => continue,
            };
            let size = size.as_dvec2().extend(1.0).extend(1.0).to_array();
            self.set(&name, uniform, &size[..uniform.ty.rows]);
        }
    }

    fn default_texture(
        &self,
        (name, sampler): (&str, Sampler),
        image: Image,
        material: Option<&Material>,
        last: &LastImage,
    ) -> Result<Rc<Texture>> {
        if let Some(material) = material.filter(|_| sampler == Sampler::PLAIN)
            && let Some(texture) = self.material_texture(image, material, last)?
        {
            return Ok(texture);
        }
        let image = match (image, material) {
            (Image::Color, Some(_)) if self.linked.bindings.takes_factor(image) => Image::White,
            (Image::Specular, Some(material)) if material.specular == Vec3::ZERO => Image::Black,
            _ => image,
        };
        self.stand_in((name, sampler), image, material.is_some())
    }

    pub fn picture(&self, sampler: Sampler, file: &Asset, is_flipped: bool) -> Result<Rc<Texture>> {
        let (session, is_flipped) = (self.session, is_flipped && sampler.has_rows());
        if sampler == Sampler::PLAIN && !is_flipped {
            return session.texture_at(file);
        }
        self.linked.bindings.textures.get_or_make(sampler, format!("{file} {is_flipped}"), || {
            let raster = session.raster(file)?;
            let flipped = is_flipped.then(|| raster.upside_down());
            let raster = flipped.as_ref().unwrap_or(&raster);
            match sampler {
                Sampler::PLAIN => Ok(Texture::of_raster(&session.gl, raster)?),
                _ => Ok(sampler.of_raster(&session.gl, raster)?),
            }
        })
    }
}
