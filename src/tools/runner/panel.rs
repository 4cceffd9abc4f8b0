//! The panel: sliders, the frame time and the current error. It is painted over the window after
//! the picture, so it is never in a screenshot.

mod inspector;

use std::sync::{Arc, Mutex};
use std::time::Instant;

use egui::{Align2, Color32, RichText, Ui};
use egui_glow::EguiGlow;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{Key, NamedKey};
use winit::window::Window;

use super::action::{Action, KEYS};
use super::status::Status;
use super::{Player, Progress};
use crate::finding::Level;
use crate::lesson::frame::Widget;
use crate::tools::session::Control;
use crate::window::context::Screen;

pub struct Panel {
    egui: EguiGlow,
    /// When egui wants to be drawn again, to finish an animation.
    repaint_at: Arc<Mutex<Option<Instant>>>,
    inspector: inspector::Inspector,
}

impl Panel {
    pub fn new(event_loop: &ActiveEventLoop, screen: &Screen) -> Self {
        let scale = screen.window().scale_factor() as f32;
        let egui = EguiGlow::new(event_loop, screen.gl.raw().clone(), None, Some(scale), false);
        egui.egui_ctx.set_theme(egui::Theme::Dark);
        egui.egui_ctx.all_styles_mut(|style| {
            style.animation_time = 0.0;
            style.visuals.text_cursor.blink = false;
            style.visuals.window_shadow = egui::Shadow::NONE;
        });
        let repaint_at = Arc::new(Mutex::new(None::<Instant>));
        let shared = repaint_at.clone();
        egui.egui_ctx.set_request_repaint_callback(move |request| {
            if let Ok(mut due) = shared.lock() {
                *due = due.into_iter().chain(Instant::now().checked_add(request.delay)).min();
            }
        });
        Self { egui, repaint_at, inspector: Default::default() }
    }

    /// True if the event was the panel's, and so is not the camera's.
    pub fn on_event(&mut self, window: &Window, event: &WindowEvent, status: &Status) -> bool {
        let is_key = |key| matches!(event, WindowEvent::KeyboardInput { event, .. } if event.logical_key == Key::Named(key));
        // egui would take Tab to move its focus, and answers each redraw by asking for another.
        if is_key(NamedKey::Tab) || *event == WindowEvent::RedrawRequested {
            return false;
        }
        let response = self.egui.on_window_event(window, event);
        if response.repaint && (!status.is_hidden || has_error(status)) {
            window.request_redraw();
        }
        response.consumed
    }

    pub fn repaint_at(&self) -> Option<Instant> {
        *self.repaint_at.lock().ok()?
    }

    pub fn draw(&mut self, window: &Window, player: &Player, status: &Status) -> Vec<Action> {
        if let Ok(mut due) = self.repaint_at.lock() {
            *due = None;
        }
        let mut actions = Vec::new();
        self.egui.run(window, |ui| {
            let room = ui.ctx().content_rect().size();
            if !status.is_hidden {
                egui::Window::new(RichText::new(&player.config.title).size(14.0))
                    .id(egui::Id::unique("panel"))
                    .default_pos([8.0, 8.0])
                    .auto_sized()
                    .show(ui.ctx(), |ui| {
                        main_box(ui, player, status, room.y, &mut actions);
                        if status.can_inspect {
                            self.inspector.show(ui, player, status, &mut actions);
                        }
                    });
            }
            if let Some(exercises) = status.exercises.as_ref().filter(|_| !status.is_hidden) {
                plain_box(ui, "exercise", Align2::CENTER_TOP, |ui| {
                    heading(ui, &exercises.borrow())
                });
            }
            if status.shows_keys {
                plain_box(ui, "keys", Align2::RIGHT_TOP, key_list);
            }
            // An error shows even when the panel is hidden: the picture behind it is out of date.
            if has_error(status)
                || (!status.is_hidden && status.findings.iter().any(|f| f.level > Level::Note))
            {
                plain_box(ui, "findings", Align2::LEFT_BOTTOM, |ui| findings(ui, status, room));
            }
            if let Some(progress) = status.progress {
                let bar =
                    egui::ProgressBar::new(progress).desired_width(240.0).text("reading the mesh");
                plain_box(ui, "progress", Align2::CENTER_CENTER, |ui| drop(ui.add(bar)));
            }
        });
        self.egui.paint(window);
        actions
    }
}

impl Drop for Panel {
    fn drop(&mut self) {
        self.egui.destroy();
    }
}

fn has_error(status: &Status) -> bool {
    status.findings.iter().any(|finding| finding.level == Level::Error)
}

fn plain_box(ui: &Ui, id: &str, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    egui::Window::new(id)
        .title_bar(false)
        .auto_sized()
        .anchor(corner, corner.to_sign() * -8.0)
        .show(ui.ctx(), contents);
}

fn main_box(ui: &mut Ui, player: &Player, status: &Status, height: f32, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        let steps = [("<", Action::Step(-1)), (">", Action::Step(1))]
            .into_iter()
            .filter(|_| status.can_step);
        let pause = (if status.is_paused { "play" } else { "pause" }, Action::Pause);
        for (label, action) in steps.chain([pause, ("keys", Action::ListKeys)]) {
            if ui.button(label).clicked() {
                actions.push(action);
            }
        }
        ui.monospace(format!("{:5.1} ms", status.frame_time.as_secs_f64() * 1000.0));
    });
    egui::ScrollArea::vertical().max_height(height * 0.6).show(ui, |ui| {
        for control in &player.session.controls.borrow().offered {
            let mut numbers = control.numbers.clone();
            if edit(ui, control, &mut numbers) {
                actions.push(Action::Choose(control.name.clone(), numbers));
            }
        }
    });
}

/// Shows one control. True if the user changed its numbers.
fn edit(ui: &mut Ui, Control { name, widget, .. }: &Control, numbers: &mut [f64]) -> bool {
    if *widget == Widget::Color {
        return ui.horizontal(|ui| (edit_color(ui, numbers), ui.label(name)).0).inner;
    }
    let (count, mut changed) = (numbers.len(), false);
    for (index, number) in numbers.iter_mut().enumerate() {
        let label = match count {
            1 => name.clone(),
            2..=4 => format!("{name}.{}", &"xyzw"[index..=index]),
            _ => format!("{name} {index}"),
        };
        let slider = |number, range| {
            egui::Slider::new(number, range).clamping(egui::SliderClamping::Never).text(&label)
        };
        changed |= match widget {
            Widget::Slider(range) => {
                ui.add(slider(number, range.clone()).max_decimals_opt(None)).changed()
            }
            Widget::Steps(range) => ui.add(slider(number, range.clone()).integer()).changed(),
            _ => {
                let mut is_on = *number != 0.0;
                let clicked = ui.checkbox(&mut is_on, &label).changed();
                *number = is_on.into();
                clicked
            }
        };
    }
    changed
}

/// A shader's colour goes to the screen as it is, so the picker must not apply a gamma either.
fn edit_color(ui: &mut Ui, numbers: &mut [f64]) -> bool {
    let mut bytes = [255; 4];
    bytes
        .iter_mut()
        .zip(&*numbers)
        .for_each(|(byte, number)| *byte = (number * 255.0).round() as u8);
    let changed = match &mut bytes {
        [rgb @ .., _] if numbers.len() == 3 => ui.color_edit_button_srgb(rgb).changed(),
        rgba => ui.color_edit_button_srgba_unmultiplied(rgba).changed(),
    };
    numbers.iter_mut().zip(bytes).for_each(|(number, byte)| *number = f64::from(byte) / 255.0);
    changed
}

/// Which exercise this is, whether it passes, and what comes next.
fn heading(ui: &mut Ui, progress: &Progress) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let color = if progress.passes() { Color32::from_rgb(110, 220, 140) } else { Color32::WHITE };
    ui.label(RichText::new(progress.verdict()).size(20.0).color(color));
    ui.label(RichText::new(progress.prompt()).size(14.0));
}

fn key_list(ui: &mut Ui) {
    egui::Grid::new("keys").show(ui, |ui| {
        for (key, meaning) in KEYS {
            ui.strong(*key);
            ui.label(*meaning);
            ui.end_row();
        }
    });
}

fn findings(ui: &mut Ui, status: &Status, room: egui::Vec2) {
    ui.set_max_width(room.x - 32.0);
    egui::ScrollArea::vertical().max_height(room.y * 0.4).min_scrolled_height(room.y * 0.4).show(
        ui,
        |ui| {
            for finding in &status.findings {
                let color = match finding.level {
                    Level::Error => Color32::from_rgb(255, 140, 120),
                    Level::Warning => Color32::from_rgb(245, 184, 65),
                    Level::Note => continue,
                };
                ui.add(
                    egui::Label::new(RichText::new(finding.render(false)).monospace().color(color))
                        .wrap(),
                );
            }
        },
    );
}
