//! What the keys and the mouse mean.

use glam::Vec2;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, NamedKey};

pub const KEYS: &[(&str, &str)] = &[
    ("drag", "turn"),
    ("right drag, Shift drag", "pan"),
    ("wheel", "zoom"),
    ("R", "reset the camera"),
    ("Space", "pause"),
    ("S", "save a screenshot"),
    ("W, N", "wireframe, normals"),
    ("Tab", "hide or show the panel"),
    ("Left, Right", "previous or next lesson"),
    ("drop a file", "use that shader, mesh or image"),
    ("H, ?, F1", "list these keys"),
    ("Q, Esc", "quit"),
];

/// Something that the user asks for, through a key, the mouse or the panel.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A drag, in pixels, with +Y up.
    Turn(Vec2),
    Pan(Vec2),
    Zoom(f32),
    ResetCamera,
    Pause,
    Screenshot,
    TogglePanel,
    ListKeys,
    ToggleWireframe,
    ToggleNormals,
    /// `FILE:LINE:EXPR`, or nothing to stop.
    #[cfg_attr(not(feature = "panel"), allow(dead_code))]
    Watch(String),
    /// Forwards or backwards through the course.
    Step(isize),
    #[cfg_attr(not(feature = "panel"), allow(dead_code))]
    Choose(String, Vec<f64>),
    Quit,
}

#[derive(Default)]
pub struct Input {
    /// In pixels from the top left.
    pub cursor: Option<Vec2>,
    dragging: Option<MouseButton>,
    shift: bool,
}

impl Input {
    /// `taken` says that the panel has used the event. A drag that began outside it goes on.
    pub fn read(&mut self, event: &WindowEvent, taken: bool) -> Option<Action> {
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
                return Some(if turns { Action::Turn(drag) } else { Action::Pan(drag) });
            }
            WindowEvent::MouseWheel { delta, .. } if !taken => {
                return Some(Action::Zoom(match delta {
                    MouseScrollDelta::LineDelta(_, lines) => *lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 40.0,
                }));
            }
            WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => {
                return Some(Action::Zoom(*delta as f32 * 10.0));
            }
            // A synthetic press is a key that was already down when the window got the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() && !event.repeat && !taken =>
            {
                return key(&event.logical_key);
            }
            WindowEvent::CloseRequested => return Some(Action::Quit),
            _ => {}
        }
        None
    }
}

fn key(key: &Key) -> Option<Action> {
    Some(match key {
        Key::Named(NamedKey::Space) => Action::Pause,
        Key::Named(NamedKey::Tab) => Action::TogglePanel,
        Key::Named(NamedKey::ArrowLeft) => Action::Step(-1),
        Key::Named(NamedKey::ArrowRight) => Action::Step(1),
        Key::Named(NamedKey::F1) => Action::ListKeys,
        Key::Named(NamedKey::Escape) => Action::Quit,
        Key::Character(letter) => match letter.to_lowercase().as_str() {
            "r" => Action::ResetCamera,
            "s" => Action::Screenshot,
            "w" => Action::ToggleWireframe,
            "n" => Action::ToggleNormals,
            "h" | "?" => Action::ListKeys,
            "q" => Action::Quit,
            _ => return None,
        },
        _ => return None,
    })
}
