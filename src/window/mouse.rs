//! How the mouse moves the camera.

use glam::Vec2;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};

use crate::camera::Camera;

/// A drag is in pixels, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Turn(Vec2),
    Pan(Vec2),
    Zoom(f32),
}

impl Gesture {
    /// Moves the camera of a picture that is `height` pixels high.
    pub fn apply(self, camera: &mut Camera, height: u32) {
        match self {
            Self::Turn(drag) => camera.turn(drag / height as f32),
            Self::Pan(drag) => camera.pan(drag / height as f32),
            Self::Zoom(steps) => camera.zoom(steps),
        }
    }
}

#[derive(Default)]
pub struct Mouse {
    /// In pixels from the top left.
    pub cursor: Option<Vec2>,
    dragging: Option<MouseButton>,
    shift: bool,
}

impl Mouse {
    /// `taken` says that a widget has used the event. A drag that began outside it goes on.
    pub fn read(&mut self, event: &WindowEvent, taken: bool) -> Option<Gesture> {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.shift = modifiers.state().shift_key(),
            WindowEvent::Focused(false) => self.dragging = None,
            WindowEvent::MouseInput { state, button, .. } => {
                self.dragging = (state.is_pressed() && !taken).then_some(*button);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let now = Vec2::new(position.x as f32, position.y as f32);
                let drag = (now - self.cursor.replace(now)?) * Vec2::new(1.0, -1.0);
                let turns = self.dragging? == MouseButton::Left && !self.shift;
                return Some(if turns { Gesture::Turn(drag) } else { Gesture::Pan(drag) });
            }
            WindowEvent::MouseWheel { delta, .. } if !taken => {
                return Some(Gesture::Zoom(match delta {
                    MouseScrollDelta::LineDelta(_, lines) => *lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 40.0,
                }));
            }
            WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => {
                return Some(Gesture::Zoom(*delta as f32 * 10.0));
            }
            _ => {}
        }
        None
    }

    /// The cursor as a shader counts it: from the bottom left.
    pub fn position(&self, height: u32) -> Option<Vec2> {
        self.cursor.map(|cursor| Vec2::new(cursor.x, height as f32 - cursor.y))
    }
}
