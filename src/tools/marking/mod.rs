//! Marking by pixels, for `grade` and for `check --against`: a solution and an answer are drawn
//! side by side in several trials.
//!
//! An exercise has its lesson to feed both. For `check`, a [`Solution`] has the values, and each
//! of a student's uniforms gets those of the [`counterparts`] that it has there.

mod case;
mod counterparts;
mod search;
mod solution;
mod trial;
mod values;
mod verdict;

pub use solution::Solution;
pub use trial::{Comparison, Fractions, SIZE, TOLERANCE, Trial};
pub use verdict::Verdict;
