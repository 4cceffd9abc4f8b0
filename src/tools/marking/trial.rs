//! One set of circumstances in which two pictures must agree.

use anyhow::Result;
use glam::{UVec2, Vec2};

use crate::camera::Camera;
use crate::picture::Picture;
use crate::tools::runner::Player;
use crate::tools::session::FrameInput;

pub const SIZE: UVec2 = UVec2::new(192, 120);

/// How far a channel may be off, out of 255. Two right answers round differently.
pub const TOLERANCE: u8 = 3;

/// One pixel in this many may be off by more. Rounding moves a hard edge here and there.
const STRAYS: usize = 1920;

/// The seconds on the clock and the drag of the camera for each trial. The first changes nothing.
const VIEWS: [(f64, Vec2); 5] = [
    (0.0, Vec2::ZERO),
    (0.7, Vec2::new(0.09, -0.04)),
    (2.3, Vec2::new(-0.16, -0.07)),
    (5.9, Vec2::new(0.37, 0.02)),
    (13.1, Vec2::new(-0.61, -0.03)),
];

#[derive(Clone)]
pub struct Trial {
    pub size: UVec2,
    pub camera: Camera,
    pub time: f64,
    pub mouse: Option<Vec2>,
    /// For sliders and uniforms.
    pub values: Vec<(String, Vec<f64>)>,
}

impl Trial {
    /// The usual trials, with no values yet. The first is the scene as it opens.
    pub fn all(camera: Camera) -> impl Iterator<Item = Self> {
        VIEWS.into_iter().map(move |(time, drag)| {
            let mut camera = camera;
            camera.turn(drag);
            Self { size: SIZE, camera, time, mouse: None, values: Vec::new() }
        })
    }

    pub fn draw(&self, player: &mut Player) -> Result<Picture> {
        player.moved_camera = Some(self.camera);
        player.session.controls.borrow_mut().chosen = self.values.iter().cloned().collect();
        player.draw(self.size, &FrameInput::new(self.time, self.mouse))?;
        player.picture()
    }

    /// In words, so that the reader can set the values and see it.
    pub fn circumstances(&self) -> String {
        let mut words = String::new();
        if self.time != 0.0 {
            words += &format!(" from another side, at {} seconds", self.time);
        }
        for (nth, (name, numbers)) in self.values.iter().enumerate() {
            let numbers: Vec<_> = numbers.iter().map(|&one| (one as f32).to_string()).collect();
            let opening = if nth == 0 { ", with" } else { "" };
            words += &format!("{opening} {name}={}", numbers.join(","));
        }
        words
    }
}

/// How many pixels of two pictures differ by more than a tolerance.
#[derive(Clone, Copy)]
pub struct Comparison {
    wrong: usize,
    all: usize,
    /// The sum of the gaps, which tells a near miss from a far one.
    pub total: usize,
}

impl Comparison {
    pub fn new(drawn: &Picture, expected: &Picture, tolerance: u8) -> Self {
        let gaps = drawn.differences(expected).filter(|&gap| gap > tolerance);
        let (wrong, total) =
            gaps.fold((0, 0), |(wrong, total), gap| (wrong + 1, total + usize::from(gap)));
        Self { wrong, all: drawn.pixels.len() / 4, total }
    }

    pub fn agrees(self) -> bool {
        self.wrong <= self.all / STRAYS
    }

    pub fn percent(self) -> f64 {
        100.0 * self.wrong as f64 / self.all as f64
    }
}

/// Numbers from 0 to 1. Steps of the golden ratio spread evenly, and are the same on every machine.
pub struct Fractions(f64);

impl Fractions {
    pub fn for_trial(number: usize) -> Self {
        Self(number as f64 * 0.29)
    }

    pub fn take(&mut self) -> f64 {
        self.0 = (self.0 + 0.618).fract();
        self.0
    }
}
