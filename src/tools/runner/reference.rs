//! The picture that `--compare` expects, and what `view` writes into a PNG of how it was drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::UVec2;
use png::text_metadata::{EncodableTextChunk, TEXtChunk};
use serde::{Deserialize, Serialize};

use super::tuning::Tuned;
use crate::finding::Finding;
use crate::lesson::Asset;
use crate::picture::Picture;
use crate::tools::bind::{Repairs, Role, without_indices};
use crate::tools::driver::from_top_left;
use crate::tools::session::LinkedProgram;

const KEYWORD: &str = "glprimer";

/// What the program that drew a picture needed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Provenance {
    pub repairs: Repairs,
    /// Checksums of the names and roles of its uniforms, so that sharing a picture gives none away.
    uniforms: BTreeSet<u32>,
    /// The guessed values of its open uniforms, by the checksums of their names.
    #[serde(default)]
    guesses: BTreeMap<u32, f64>,
}

impl Provenance {
    pub fn of(LinkedProgram { bindings, .. }: &LinkedProgram, tuned: &Tuned) -> Self {
        let uniforms = bindings.uniforms.iter();
        let uniforms = uniforms.flat_map(|(it, role)| [checksum(&it.name), of_role(role)]);
        let guesses = bindings.open.iter().map(|it| {
            (checksum(&it.name), tuned.get(&it.name).copied().unwrap_or(it.values[it.first]))
        });
        let guesses = guesses.chain(tuned.iter().map(|(name, &value)| (checksum(name), value)));
        let repairs = bindings.repairs.clone();
        Self { repairs, uniforms: uniforms.collect(), guesses: guesses.collect() }
    }

    pub fn has_guess(&self, uniform: &str) -> bool {
        self.guesses.contains_key(&checksum(uniform))
    }

    pub fn has_name(&self, uniform: &str) -> bool {
        self.uniforms.contains(&checksum(uniform))
    }

    pub fn has_role(&self, role: &Role) -> bool {
        self.uniforms.contains(&of_role(role))
    }

    /// A PNG with this in a text chunk.
    pub fn stamp(&self, mut png: Vec<u8>) -> Result<Vec<u8>> {
        // The signature and the header chunk come first, and their length is fixed.
        const HEADER: usize = 33;
        let mut chunk = Vec::new();
        TEXtChunk::new(KEYWORD, serde_json::to_string(self)?).encode(&mut chunk)?;
        png.splice(HEADER..HEADER, chunk);
        Ok(png)
    }

    fn read(png: &[u8]) -> Option<Self> {
        let reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
        let chunk =
            reader.info().uncompressed_latin1_text.iter().find(|it| it.keyword == KEYWORD)?;
        serde_json::from_str(&chunk.text).ok()
    }
}

pub fn checksum(uniform: &str) -> u32 {
    crc32fast::hash(without_indices(uniform).as_bytes())
}

fn of_role(role: &Role) -> u32 {
    !crc32fast::hash(role.to_string().as_bytes())
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub path: PathBuf,
    pub picture: Picture,
    /// `None` if `view` did not write it.
    pub provenance: Option<Provenance>,
    /// How far a channel may be off, out of 255.
    tolerance: u8,
}

impl Reference {
    pub fn load(path: &Path, tolerance: u8) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = Asset::on_disk(path).open()?.read_to_end(&mut bytes);
        read.map_err(|error| Finding::unreadable(error).in_file(path.display()))?;
        let picture = Picture::decode(&path.display().to_string(), &bytes, Picture::USUAL_LIMIT)?;
        Ok(Self { path: path.to_owned(), picture, provenance: Provenance::read(&bytes), tolerance })
    }

    /// The only repairs to make, where it is known which the reference needed.
    pub fn repairs(&self) -> Option<Repairs> {
        Some(self.provenance.as_ref()?.repairs.clone())
    }

    /// The values for a program that is compared with it. A search of its own could make up for a
    /// mistake in that program.
    pub fn guesses(&self) -> BTreeMap<u32, f64> {
        self.provenance.as_ref().map(|it| it.guesses.clone()).unwrap_or_default()
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.picture.width, self.picture.height)
    }

    pub fn check(&self, drawn: &Picture) -> Result<(), Finding> {
        let (expected, path) = (&self.picture, self.path.display());
        let Some(Difference { pixels, largest, at: [x, y] }) =
            Difference::of(drawn, expected, self.tolerance)
        else {
            let sizes =
                [drawn, expected].map(|picture| format!("{}x{}", picture.width, picture.height));
            return Err(Finding::error(format!(
                "the picture is {}, but {path} is {}",
                sizes[0], sizes[1]
            )));
        };
        let all = drawn.width * drawn.height;
        match pixels {
            0 => Ok(()),
            _ => Err(Finding::error(format!(
                "the picture differs from {path} in {pixels} of {all} pixels, by up to {largest}/255 at {x},{y}"
            ))),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Difference {
    /// How many are off by more than the tolerance.
    pub pixels: usize,
    /// The most that a channel is off, out of 255, and where, from the top left.
    pub largest: u8,
    pub at: [u32; 2],
}

impl Difference {
    /// `None` if the sizes differ.
    pub fn of(drawn: &Picture, expected: &Picture, tolerance: u8) -> Option<Self> {
        if (drawn.width, drawn.height) != (expected.width, expected.height) {
            return None;
        }
        let gaps: Vec<_> = drawn.differences(expected).collect();
        let (worst, &largest) = gaps.iter().enumerate().max_by_key(|(_, gap)| **gap)?;
        let at = from_top_left(worst, UVec2::new(drawn.width, drawn.height)).to_array();
        Some(Self { pixels: gaps.iter().filter(|gap| **gap > tolerance).count(), largest, at })
    }
}
