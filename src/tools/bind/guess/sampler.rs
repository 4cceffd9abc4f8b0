//! What kind of image a sampler expects.

use super::*;

const KINDS: &[(&str, Image)] = &[
    ("noise|random|rand|dissolve|jitter|perlin|dither|dudv|distortion", Image::Noise),
    ("shadow|ao|ssao|occlusion|opacity|mask|lightmap|visibility", Image::White),
    ("light texture", Image::White),
    ("diffuse|color|base", Image::Color),
    ("normal|bump|n", Image::NormalMap),
    ("position|p", Image::Positions),
    ("height|displacement|disp|parallax|elevation", Image::Height),
    ("depth|z", Image::Depths),
    ("specular|shininess", Image::Specular),
    ("roughness|brdf|ltc|velocity|motion", Image::Grey),
    ("metallic|emission|glow", Image::Black),
    ("matcap", Image::Matcap),
    ("ramp|gradient|lut|lookup|bone|toon|transfer|tf", Image::Ramp),
    ("sky|skybox|environment|equirectangular|equirect|panorama|irradiance|reflection", Image::Sky),
];

impl Guesser<'_> {
    pub(super) fn sampler(&self, input: &Input) -> Guess {
        let (flow, key) = (|| self.flow(), input.key.as_str());
        let has_lights =
            self.has(|role| matches!(role, Role::LightPosition(_) | Role::LightMatrix { .. }));
        let has_normals = self.has(|role| *role == Role::Attribute(Attribute::Normal))
            || self.mentions("gl_Normal");
        let moves_uv = || flow().facts(key, Usage::Coordinate).next().is_some();
        let image = match input.leaf.look_up(KINDS) {
            // On a mesh, a depth map either shades it from a light or carves it.
            Some(Image::Depths) if has_normals && moves_uv() => Image::Height,
            Some(Image::Depths) if has_normals && has_lights => Image::White,
            Some(Image::NormalMap)
                if self
                    .uniforms
                    .iter()
                    .any(|u| u.variable.ty.is_sampler() && u.leaf.is("position|p|depth"))
                    && !has_normals =>
            {
                Image::Normals
            }
            // A shader that samples nothing else is there to show this one.
            Some(Image::White | Image::Black)
                if !has_normals
                    && self.uniforms.iter().filter(|u| u.variable.ty.is_sampler()).count() == 1 =>
            {
                Image::Height
            }
            Some(image) => image,
            // What is looked up through a light's matrix and compared is a shadow map.
            None if self.has(|role| matches!(role, Role::LightMatrix { .. }))
                && flow().is(key, Usage::Compared)
                && !flow().is(key, Usage::Multiplied) =>
            {
                return by_use(Role::Image(Image::White));
            }
            None if self.mentions("normalize")
                && flow().is(key, Usage::Normalized)
                && flow().is(key, Usage::Dotted)
                && !flow().is(key, Usage::Output) =>
            {
                return by_use(Role::Image(Image::NormalMap));
            }
            None if self.has(|role| *role == Role::Image(Image::Color))
                && input.leaf.is("1|2|3|second|b|other") =>
            {
                Image::SecondColor
            }
            None => Image::Color,
        };
        by_name(Role::Image(image))
    }
}
