//! The test image for a sampler that has no image from the user or from a material.

use std::rc::Rc;

use anyhow::Result;
use glam::UVec2;

use super::feed::Feed;
use crate::gl::Texture;
use crate::lesson::files::Reader;
use crate::picture::Picture;
use crate::tools::bind::{Cutout, Image, Sampler, Subject};
use crate::tools::formats::Raster;

impl Feed<'_> {
    /// Whether this draw filters a picture, on a quad.
    pub fn is_post_process(&self) -> bool {
        let bindings = &self.linked.bindings;
        bindings.stand_ins.is_post_process
            && (self.viewpoint.is_flat() || matches!(bindings.subject, Subject::Vertices(_)))
    }

    pub fn stand_in(
        &self,
        sampler: Sampler,
        image: Image,
        has_material: bool,
    ) -> Result<Rc<Texture>> {
        let (session, bindings) = (self.session, &self.linked.bindings);
        let (gl, textures) = (&session.gl, &bindings.textures);
        let (is_plain, is_post_process) = (sampler == Sampler::PLAIN, self.is_post_process());
        let size =
            (is_post_process && bindings.stand_ins.counts_texels).then_some(self.viewpoint.size);
        // One uv counts the texels of all rectangle textures, so they are as large as the colour image.
        let of_rectangle = sampler.is_rectangle().then(|| size.unwrap_or(UVec2::splat(512)));
        let find = |name| session.assets.find("models", name);
        let make = |picture: Picture| match sampler {
            Sampler::PLAIN => anyhow::Ok(Texture::of_picture(gl, &picture)?),
            _ => Ok(sampler.of_raster(gl, &Raster::Bytes(picture))?),
        };
        let name = format!("{image:?}");

        // The user's own mesh or images are not to be spotted with a map that they do not have.
        let given = &session.inputs;
        let is_all_made_up = given.files.meshes.is_empty() && !given.has_images();
        if let Some(texel) = from_noise(image, is_all_made_up && !has_material && size.is_none())
            .filter(|_| is_plain)
        {
            return textures.get_or_make(sampler, name + " from noise", || {
                let noise = session.picture(&find("noise.png"))?;
                make(Picture::from_fn(noise.width, noise.height, |x, y| {
                    texel(noise.pixel(x, y)[0])
                }))
            });
        }
        let is_flipped = self.v_runs_down != self.adjustments().flips_images;
        let cutout = bindings.stand_ins.cutout.filter(|it| it.0 == image).map(|it| it.1);
        let shipped = match image {
            _ if cutout == Some(Cutout::Particle) => {
                return textures.get_or_make(sampler, "particle".into(), || make(particle()));
            }
            _ if cutout == Some(Cutout::Font) => {
                return textures.get_or_make(sampler, format!("font {is_flipped}"), || {
                    let font = session.picture(&find("font_coverage.png"))?;
                    make(Picture::from_fn(font.width, font.height, |x, y| {
                        [font.pixel(x, if is_flipped { font.height - 1 - y } else { y })[0]; 4]
                    }))
                });
            }
            Image::Video(plane) => {
                return textures.get_or_make(sampler, format!("{name} {is_flipped}"), || {
                    let picture = session.picture(&find("landscape.png"))?;
                    make(Picture::from_fn(picture.width, picture.height, |x, y| {
                        plane
                            .of(picture
                                .pixel(x, if is_flipped { picture.height - 1 - y } else { y }))
                    }))
                });
            }
            _ if cutout == Some(Cutout::Sprite) => "sprite.png",
            // It has gradients, edges, and both dark and bright parts, for a filter to work on.
            Image::Color if is_post_process => "landscape.png",
            Image::Color => "grid.png",
            Image::SecondColor if is_post_process => "grid.png",
            Image::SecondColor if bindings.subject == Subject::Sphere => "bricks.png",
            Image::SecondColor => "landscape.png",
            Image::NormalMap if (is_plain || sampler.is_rectangle()) && !has_material => {
                "bricks_normal.png"
            }
            _ => {
                let size = size.filter(|_| {
                    is_plain
                        && (image.is_of_a_pass() || image.is_uniform() || image == Image::Specular)
                });
                let size = of_rectangle.or(size);
                let make = || sampler.of_formula(gl, image, size);
                return Ok(textures.get_or_remake(sampler, name, size, make)?);
            }
        };
        match of_rectangle.or(size.filter(|_| image.is_color() && sampler.is_2d())) {
            None => self.picture(sampler, &find(shipped), is_flipped),
            Some(size) => textures.get_or_remake(
                sampler,
                format!("{name} of a pass {is_flipped}"),
                Some(size),
                || make(stretched(&*session.picture(&find(shipped))?, size, is_flipped)),
            ),
        }
    }
}

/// How a map's texel is made from a level of noise. A shader may read a grey map from any channel.
fn from_noise(image: Image, may_vary_the_material: bool) -> Option<fn(u8) -> [u8; 4]> {
    Some(match image {
        Image::Noise | Image::Height => |level| [level; 4],
        _ if !may_vary_the_material => return None,
        Image::Opacity | Image::Specular => |level| [level; 4],
        Image::Occlusion => |level| [96_u8.saturating_add(level); 4],
        Image::Emission => |level| {
            let glow = level.saturating_sub(192) * 4;
            [glow, glow / 2, 0, 255]
        },
        _ => return None,
    })
}

/// A white disc that fades towards its edge, in every channel.
fn particle() -> Picture {
    Picture::from_fn(64, 64, |x, y| {
        let from_center = (UVec2::new(x, y).as_vec2() - 31.5).length() / 32.0;
        [(400.0 * (1.0 - from_center)) as u8; 4]
    })
}

fn stretched(picture: &Picture, size: UVec2, is_flipped: bool) -> Picture {
    Picture::from_fn(size.x, size.y, |x, y| {
        let y = if is_flipped { size.y - 1 - y } else { y };
        picture.pixel(x * picture.width / size.x, y * picture.height / size.y)
    })
}
