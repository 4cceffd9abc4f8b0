//! Marking by pixels, for `grade` and for `check --against`: a solution and an answer are drawn
//! side by side in several trials.

mod trial;

pub use trial::{Comparison, Fractions, SIZE, TOLERANCE, Trial};
