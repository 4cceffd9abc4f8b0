//! Reads the values of options. clap prints each error under the option that it came from.

use std::path::PathBuf;
use std::time::Duration;

use glam::{UVec2, Vec3};

type Parsed<T> = Result<T, String>;

const LONGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u32 = 8192 * 8192;

pub fn finite(text: &str) -> Parsed<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| (*number as f32).is_finite());
    number.ok_or_else(|| format!("`{text}` is not a number"))
}

fn between(text: &str, least: f64, most: f64) -> Parsed<f64> {
    Some(finite(text)?)
        .filter(|number| (least..=most).contains(number))
        .ok_or(format!("it must be from {least} to {most}"))
}

pub fn fov(text: &str) -> Parsed<f32> {
    Ok(between(text, 0.01, 179.0)? as f32)
}

pub fn fps(text: &str) -> Parsed<f64> {
    between(text, 0.001, 10_000.0)
}

pub fn seconds(text: &str) -> Parsed<Duration> {
    between(text, 0.001, 86_400.0).map(Duration::from_secs_f64)
}

pub fn vec3(text: &str) -> Parsed<Vec3> {
    let numbers =
        text.split(',').map(|part| Ok(finite(part)? as f32)).collect::<Parsed<Vec<_>>>()?;
    numbers
        .try_into()
        .map(Vec3::from_array)
        .map_err(|_| "it takes three numbers, such as 1,0.5,0".to_owned())
}

pub fn color(text: &str) -> Parsed<Vec3> {
    Some(vec3(text)?)
        .filter(|color| color.saturate() == *color)
        .ok_or("each number must be from 0 to 1".to_owned())
}

fn pair(text: &str, separators: &[char]) -> Option<UVec2> {
    let (x, y) = text.split_once(separators)?;
    Some(UVec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

pub fn pixel(text: &str) -> Parsed<UVec2> {
    pair(text, &[',']).ok_or("it takes two whole numbers, such as 10,20".to_owned())
}

pub fn size(text: &str) -> Parsed<UVec2> {
    let size =
        pair(text, &['x', 'X', '×']).ok_or("it takes a width and a height, such as 1280x720")?;
    if size.min_element() == 0
        || size.max_element() > LONGEST_SIDE
        || size.element_product() > MOST_PIXELS
    {
        return Err(format!(
            "the limits are 1 to {LONGEST_SIDE} pixels along a side, and 8192x8192 in all"
        ));
    }
    Ok(size)
}

pub fn out(text: &str) -> Parsed<PathBuf> {
    let is_known = [".png", ".gif"].iter().any(|ending| text.to_lowercase().ends_with(ending));
    is_known.then(|| text.into()).ok_or("the name must end in .png or .gif".to_owned())
}

pub fn named<T: for<'a> From<&'a str>>(text: &str) -> Parsed<(String, T)> {
    let parts =
        text.split_once('=').filter(|(name, value)| !name.trim().is_empty() && !value.is_empty());
    let (name, value) = parts.ok_or("it takes a name, then `=`, then a value")?;
    Ok((name.trim().to_owned(), value.into()))
}

pub fn setting(text: &str) -> Parsed<(String, Vec<f64>)> {
    let (name, list) = named::<String>(text)?;
    let number = |word: &str| word.trim().parse::<bool>().map(f64::from).or_else(|_| finite(word));
    Ok((name, list.split(',').map(number).collect::<Parsed<_>>()?))
}
