//! The roles that a recognised host gives to its own names. They come before any guess.

use super::{Image, Role, Sampler};
use crate::gl::Variable;
use crate::tools::glsl::syntax::{item_length, tokens};
use crate::tools::glsl::{Host, Shader};

/// A name whose type does not suit the role is the shader's own, and is left to be guessed.
pub fn roles(host: &Host, attributes: &[Variable], uniforms: &[Variable]) -> Vec<(String, Role)> {
    let with_role = |(input, is_attribute): (&Variable, bool)| {
        let meaning = host.meaning(&input.name)?;
        let numbers: Result<Vec<f64>, _> = meaning.split(',').map(str::parse).collect();
        let role = match (numbers, meaning.strip_prefix("size of ")) {
            (Ok(numbers), _) => Role::Constant(numbers),
            (_, Some(sampler)) => Role::ImageSize(sampler.into()),
            _ => Role::named(meaning)?,
        };
        let is_constant = matches!(role, Role::Constant(_));
        role.suits(input.ty, is_attribute && !is_constant).then(|| (input.name.clone(), role))
    };
    let attributes = attributes.iter().map(|attribute| (attribute, true));
    attributes
        .chain(uniforms.iter().map(|uniform| (uniform, false)))
        .filter_map(with_role)
        .collect()
}

/// The source does not say which of Shadertoy's images a channel has. One whose coordinates are
/// divided by 256 is its noise.
pub fn noise(shaders: &[Shader], channel: &Variable) -> Option<Image> {
    let is_channel =
        channel.name.starts_with("iChannel") && Sampler::of(channel.ty) == Some(Sampler::PLAIN);
    let mut with_size = shaders.iter().filter(|shader| is_channel && shader.text.contains("256."));
    with_size.find_map(|shader| {
        let code: Vec<_> = tokens(&shader.text).iter().map(|token| token.text).collect();
        let is_number = |text: &str, number: f32| text.parse() == Ok(number);
        let divides = |pair: &[&str]| pair[0] == "/" && is_number(pair[1], 256.0);
        let is_read_so = (0..code.len()).any(|index| match &code[index..] {
            [name, ",", rest @ ..] if *name == channel.name => {
                rest[..item_length(rest)].windows(2).any(divides)
            }
            _ => false,
        });
        let is_flipped =
            code.windows(3).any(|it| is_number(it[0], 37.0) && is_number(it[2], 239.0));
        is_read_so
            .then_some(Image::WhiteNoise { side: 256, rise: if is_flipped { 239 } else { 17 } })
    })
}
