//! A value, as the inputs that it was made from.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Factor, Input, Strand};

/// The most strands in a value, and the most matrices in a product.
const MOST: usize = 24;

/// All the elements of an array are one value.
#[derive(Clone, Debug, Default)]
pub struct Value {
    pub strands: Vec<Strand>,
    /// For a matrix, the inputs that it is the product of, rightmost first.
    pub product: Vec<Factor>,
    pub members: Rc<BTreeMap<String, Value>>,
}

impl Value {
    pub fn input(input: Input, is_matrix: bool) -> Self {
        let factor = Factor { matrix: input.clone(), inverted: false, transposed: false };
        let strand = Strand {
            input,
            direct: true,
            through: Vec::new(),
            negated: false,
            scale: 1.0,
            distance_power: 0,
        };
        let product = if is_matrix { vec![factor] } else { Vec::new() };
        Self { strands: vec![strand], product, ..Self::default() }
    }

    pub fn each(mut self, change: impl FnMut(&mut Strand)) -> Self {
        self.strands.iter_mut().for_each(change);
        self
    }

    pub fn negated(self) -> Self {
        self.each(|strand| strand.negated ^= true)
    }

    /// Something that depends on this value and is not it.
    pub fn derived(self) -> Self {
        let strands =
            self.each(|strand| (strand.direct, strand.distance_power) = (false, 0)).strands;
        Self { strands, ..Self::default() }
    }

    /// The length of this vector, raised to a power.
    pub fn distance(self, power: u8) -> Self {
        self.each(|strand| {
            strand.distance_power = if strand.direct { power } else { 0 };
            strand.direct = false;
        })
    }

    pub fn inverted(mut self) -> Self {
        self.product.reverse();
        self.product.iter_mut().for_each(|factor| factor.inverted ^= true);
        self
    }

    pub fn transposed(mut self) -> Self {
        self.product.reverse();
        self.product.iter_mut().for_each(|factor| factor.transposed ^= true);
        self
    }

    /// This vector or matrix, multiplied from the left by `matrix`.
    pub fn transformed(mut self, matrix: Self) -> Self {
        let lists = self.strands.iter_mut().filter(|strand| strand.direct).map(|s| &mut s.through);
        for list in lists.chain([&mut self.product]) {
            list.extend(matrix.product.iter().take(MOST - list.len()).cloned());
        }
        self.with(matrix.derived())
    }

    /// A value made of both, or that may be either. Each input keeps its most telling strand.
    pub fn with(mut self, other: Self) -> Self {
        let rank = |strand: &Strand| (strand.direct, strand.through.len(), strand.distance_power);
        for strand in other.strands {
            match self.strands.iter().position(|own| own.input == strand.input) {
                Some(own) if rank(&strand) > rank(&self.strands[own]) => self.strands[own] = strand,
                None if self.strands.len() < MOST => self.strands.push(strand),
                _ => {}
            }
        }
        if other.product.len() > self.product.len() {
            self.product = other.product;
        }
        if self.members.is_empty() {
            self.members = other.members;
        }
        self
    }
}
