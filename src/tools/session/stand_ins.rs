//! The test image for a sampler that has no image from the user or from a material.

use std::rc::Rc;

use anyhow::Result;
use glam::UVec2;

use super::feed::Feed;
use crate::gl::Texture;
use crate::lesson::files::Reader;
use crate::picture::Picture;
use crate::tools::bind::{Blur, Cutout, Grade, Image, Role, Sampler, Space, Subject};
use crate::tools::formats::Raster;
use crate::tools::glsl::names::Name;

impl Feed<'_> {
    /// Whether this draw filters a picture, on a quad.
    pub fn is_post_process(&self) -> bool {
        let bindings = &self.linked.bindings;
        bindings.stand_ins.is_post_process
            && (self.viewpoint.is_flat() || matches!(bindings.subject, Subject::Vertices(_)))
    }

    /// The form of an image that the program expects of an earlier pass.
    fn form_of(&self, image: Image, sampler: &str) -> Image {
        let bindings = &self.linked.bindings;
        match image {
            Image::Sky if !bindings.stand_ins.expects_linear_light => image,
            Image::Sky if Name::new(sampler).is("irradiance") => Image::Irradiance,
            Image::Sky => Image::LinearSky,
            // It projects them with no view matrix, as ambient occlusion does.
            Image::Positions
                if bindings
                    .has_any(|role| matches!(role, Role::Matrix(it) if it.from == Space::Eye))
                    && !bindings.has_any(
                        |role| matches!(role, Role::Matrix(it) if it.from == Space::World),
                    )
                    && !bindings.has_any(|role| role.space() == Some(Space::World)) =>
            {
                Image::EyePositions
            }
            _ => image,
        }
    }

    fn grade_of(&self, sampler: &str) -> Grade {
        let (bindings, adjustments) = (&self.linked.bindings, self.adjustments());
        let mut pictures =
            bindings.uniforms.iter().filter(|it| matches!(it.1, Role::Image(it) if it.is_color()));
        let is_blurred = self.is_post_process()
            && pictures.nth(1).is_some()
            && Name::new(sampler).is("blur|blurred|bloom");
        let blur = if bindings.stand_ins.adds_images { Blur::Highlights } else { Blur::Whole };
        Grade {
            is_hdr: adjustments.has_hdr_images,
            brightness: adjustments.image_brightness,
            blur: is_blurred.then_some(blur),
        }
    }

    pub fn stand_in(
        &self,
        (uniform, sampler): (&str, Sampler),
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
        let image = self.form_of(image, uniform);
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
            _ if cutout == Some(Cutout::Holes) => {
                return textures.get_or_make(sampler, format!("holes {is_flipped}"), || {
                    let grid = session.picture(&find("grid.png"))?;
                    make(with_holes(&stretched(
                        &grid,
                        UVec2::new(grid.width, grid.height),
                        is_flipped,
                    )))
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
                // What a pass has stored has the shape of the picture.
                let small =
                    (512 * self.viewpoint.size / self.viewpoint.size.max_element()).max(UVec2::ONE);
                let is_stored = image.is_of_a_pass() && sampler.is_2d();
                let size = of_rectangle.or(size).or(is_stored.then_some(small));
                let make = || sampler.of_formula(gl, image, size);
                return Ok(textures.get_or_remake(sampler, name, size, make)?);
            }
        };
        let size = of_rectangle.or(size.filter(|_| image.is_color() && sampler.is_2d()));
        let grade = if image.is_color() { self.grade_of(uniform) } else { Grade::NONE };
        if size.is_none() && grade == Grade::NONE {
            return self.picture(sampler, &find(shipped), is_flipped);
        }
        textures.get_or_remake(sampler, format!("{name} {is_flipped} {grade:?}"), size, || {
            let picture = session.picture(&find(shipped))?;
            let size = size.unwrap_or(UVec2::new(picture.width, picture.height));
            let picture = stretched(&picture, size, is_flipped);
            match grade {
                Grade::NONE => make(picture),
                _ => Ok(sampler.of_raster(gl, &grade.apply(&Raster::Bytes(picture)))?),
            }
        })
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

/// A picture with eight rows of eight round holes.
fn with_holes(picture: &Picture) -> Picture {
    Picture::from_fn(picture.width, picture.height, |x, y| {
        let cell = (8.0 * UVec2::new(x, y).as_vec2() / picture.width as f32).fract();
        let [red, green, blue, _] = picture.pixel(x, y);
        [red, green, blue, if (cell - 0.5).length() < 0.2 { 0 } else { 255 }]
    })
}

fn stretched(picture: &Picture, size: UVec2, is_flipped: bool) -> Picture {
    Picture::from_fn(size.x, size.y, |x, y| {
        let y = if is_flipped { size.y - 1 - y } else { y };
        picture.pixel(x * picture.width / size.x, y * picture.height / size.y)
    })
}
