//! Which file each sampler reads, and how it is wrapped and filtered.

use std::path::{Path, PathBuf};

use super::feed::Feed;
use super::program::elements;
use super::{LinkedProgram, Session};
use crate::gl::Variable;
use crate::lesson::Asset;
use crate::tools::bind::{Image, Role, Sampler, share_images, without_indices};
use crate::tools::driver::Sampling;

impl Session {
    /// The file that `--texture` names for a sampler, or for an element of an array of them.
    pub(super) fn named_image(&self, linked: &LinkedProgram, element: &str) -> Option<&PathBuf> {
        let is_it = |name: &str| name.trim_end_matches("[0]") == element.trim_end_matches("[0]");
        let named = self.inputs.textures.iter().rfind(|(name, _)| is_it(&linked.spelling(name)));
        named.map(|(_, path)| path)
    }

    /// The samplers that get one of the images on the command line, each with its file.
    pub fn images_of<'a>(&self, linked: &'a LinkedProgram) -> &'a [(String, PathBuf)] {
        linked.images.get_or_init(|| {
            let (mut names, mut kinds) = (Vec::new(), Vec::new());
            for (uniform, role) in &linked.bindings.uniforms {
                if let (Some(sampler), Role::Image(image)) = (Sampler::of(uniform.ty), role)
                    && linked.is_guessed(&uniform.name)
                    && !linked.is_set_by_lesson(&uniform.name)
                {
                    names.extend(
                        elements(uniform).filter(|it| self.named_image(linked, it).is_none()),
                    );
                    let is_sky = sampler.suited(*image) == Image::Sky;
                    kinds.resize(names.len(), if is_sky { Image::Sky } else { *image });
                }
            }
            let shares = share_images(&kinds, self.spare_images(), |file| self.is_panorama(file));
            let given = names.into_iter().zip(shares);
            given.filter_map(|(name, file)| Some((name, file?.clone()))).collect()
        })
    }

    pub fn is_panorama(&self, file: &Path) -> bool {
        self.raster(&Asset::on_disk(file)).is_ok_and(|raster| raster.is_panorama())
    }

    /// The panorama that one of a program's samplers takes for the sky, if there is one.
    pub fn sky_of<'a>(&'a self, linked: &'a LinkedProgram) -> Option<&'a PathBuf> {
        linked.bindings.uniforms.iter().find_map(|(uniform, role)| {
            let Role::Image(image) = role else { return None };
            Sampler::of(uniform.ty).filter(|sampler| sampler.suited(*image) == Image::Sky)?;
            let share = self.images_of(linked).iter().find(|(name, _)| *name == uniform.name);
            let file = self.named_image(linked, &uniform.name).or(share.map(|(_, file)| file));
            file.filter(|file| self.is_panorama(file))
        })
    }
}

impl Feed<'_> {
    /// What `--wrap` and `--filter` say for a sampler, or else what suits its use.
    pub fn sampling(&self, uniform: &Variable, image: Image, is_stand_in: bool) -> Sampling {
        let (inputs, linked) = (&self.session.inputs, self.linked);
        let chosen = |choices: &[(Option<String>, u32)]| {
            let is_it = |name: &str| {
                without_indices(&linked.spelling(name)) == without_indices(&uniform.name)
            };
            let named = choices.iter().rfind(|(name, _)| name.as_deref().is_some_and(is_it));
            named.or(choices.iter().rfind(|(name, _)| name.is_none())).map(|(_, choice)| *choice)
        };
        // What a pass has drawn does not repeat, and has no mipmaps.
        let is_picture = image.is_color() || matches!(image, Image::Video(_));
        let is_of_a_pass =
            is_picture && self.is_post_process() && !self.adjustments().repeats_images;
        let is_plain = is_stand_in && !linked.bindings.stand_ins.reads_mipmaps;
        let usual = match (is_of_a_pass, is_plain) {
            (true, true) => Sampling::LINEAR,
            (true, false) => Sampling { wrap: Sampling::LINEAR.wrap, ..Sampling::default() },
            (false, _) => Sampling::default(),
        };
        usual.overruled(chosen(&inputs.wraps), chosen(&inputs.filters))
    }
}
