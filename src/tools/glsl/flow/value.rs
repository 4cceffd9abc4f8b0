//! A value, as the inputs that it was made from.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Dependency, Factor, Input, ShareOfY};

/// The most dependencies in a value, and the most matrices in a product.
const MAX_LENGTH: usize = 24;

/// All the elements of an array are one value.
#[derive(Clone, Debug, Default)]
pub struct Value {
    pub dependencies: Vec<Dependency>,
    /// For a matrix, the inputs that it is the product of, rightmost first.
    pub product: Vec<Factor>,
    pub members: Rc<BTreeMap<String, Value>>,
}

impl Value {
    pub fn input(input: Input, is_matrix: bool) -> Self {
        let factor = Factor { matrix: input.clone(), inverted: false, transposed: false };
        let dependency = Dependency {
            input,
            direct: true,
            through: Vec::new(),
            negated: false,
            scale: 1.0,
            distance_power: 0,
            is_alpha: false,
            only_in_alpha: false,
            share_of_y: ShareOfY::Part,
            flips_y: false,
        };
        let product = if is_matrix { vec![factor] } else { Vec::new() };
        Self { dependencies: vec![dependency], product, ..Self::default() }
    }

    pub fn each(mut self, change: impl FnMut(&mut Dependency)) -> Self {
        self.dependencies.iter_mut().for_each(change);
        self
    }

    pub fn negated(self) -> Self {
        self.each(|dependency| dependency.negated ^= true)
    }

    pub fn flipped(self) -> Self {
        self.each(|it| it.flips_y ^= it.share_of_y != ShareOfY::None)
    }

    /// Some of a vector's components.
    pub fn swizzled(mut self, name: &str) -> Self {
        self.dependencies.retain(|it| !it.only_in_alpha || name.contains(['a', 'w', 'q']));
        let share = match name {
            "y" | "t" => ShareOfY::All,
            _ if name.contains(['y', 't']) => ShareOfY::Part,
            _ => ShareOfY::None,
        };
        self.each(|it| (it.is_alpha, it.share_of_y) = (matches!(name, "a" | "w"), share))
    }

    pub fn in_alpha(self, only_in_alpha: bool) -> Self {
        self.each(|dependency| dependency.only_in_alpha = only_in_alpha)
    }

    /// Something that depends on this value and is not it.
    pub fn derived(self) -> Self {
        let dependencies = self
            .each(|dependency| (dependency.direct, dependency.distance_power) = (false, 0))
            .dependencies;
        Self { dependencies, ..Self::default() }
    }

    /// The length of this vector, raised to a power.
    pub fn distance(self, power: u8) -> Self {
        self.each(|dependency| {
            dependency.distance_power = if dependency.direct { power } else { 0 };
            dependency.direct = false;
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
        let lists = self
            .dependencies
            .iter_mut()
            .filter(|dependency| dependency.direct)
            .map(|s| &mut s.through);
        for list in lists.chain([&mut self.product]) {
            list.extend(matrix.product.iter().take(MAX_LENGTH - list.len()).cloned());
        }
        self.with(matrix.derived())
    }

    /// A value made of both, or that may be either. Each input keeps its most telling dependency.
    pub fn with(mut self, other: Self) -> Self {
        let rank = |dependency: &Dependency| {
            (dependency.direct, dependency.through.len(), dependency.distance_power)
        };
        for dependency in other.dependencies {
            if let Some(own) = self.dependencies.iter_mut().find(|it| it.input == dependency.input)
            {
                let only_in_alpha = own.only_in_alpha && dependency.only_in_alpha;
                let (share_of_y, flips_y) = match own.share_of_y.cmp(&dependency.share_of_y) {
                    Ordering::Less => (ShareOfY::Part, dependency.flips_y),
                    Ordering::Equal => (own.share_of_y, own.flips_y && dependency.flips_y),
                    Ordering::Greater => (ShareOfY::Part, own.flips_y),
                };
                if rank(&dependency) > rank(own) {
                    *own = dependency;
                }
                (own.only_in_alpha, own.share_of_y, own.flips_y) =
                    (only_in_alpha, share_of_y, flips_y);
            } else if self.dependencies.len() < MAX_LENGTH {
                self.dependencies.push(dependency);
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
