//! The panel: any error, the controls and the lesson's text. It stands to the right of the
//! picture, and is never in a screenshot.

mod controls;
mod inspector;
mod markdown;

use std::sync::{Arc, Mutex};
use std::time::Instant;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, FontId, RichText, Ui};
use egui_glow::EguiGlow;
use glam::{Vec4, vec4};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{Key, NamedKey};
use winit::window::Window;

use super::action::{Action, KEYS};
use super::status::Status;
use super::{Player, Progress};
use crate::finding::{Excerpt, Finding, Level};
use crate::output::printable;
use crate::window::context::Screen;

pub struct Panel {
    egui: EguiGlow,
    /// When egui wants to be drawn again, to finish an animation.
    repaint_at: Arc<Mutex<Option<Instant>>>,
    inspector: inspector::Inspector,
    text: Option<Arc<LayoutJob>>,
}

impl Panel {
    /// In logical pixels.
    pub const WIDTH: f64 = 360.0;
    /// The window is cleared to this, which costs less than having egui paint it.
    pub const BACKGROUND: Vec4 = vec4(0.13, 0.14, 0.17, 1.0);

    pub fn new(event_loop: &ActiveEventLoop, screen: &Screen) -> Self {
        let scale = screen.window().scale_factor() as f32;
        let egui = EguiGlow::new(event_loop, screen.gl.raw().clone(), None, Some(scale), false);
        egui.egui_ctx.set_theme(egui::Theme::Dark);
        egui.egui_ctx.all_styles_mut(|style| {
            style.animation_time = 0.0;
            style.visuals.text_cursor.blink = false;
            style.spacing.scroll = egui::style::ScrollStyle::solid();
            style.visuals.window_shadow = egui::Shadow::NONE;
        });
        let repaint_at = Arc::new(Mutex::new(None::<Instant>));
        let shared = repaint_at.clone();
        egui.egui_ctx.set_request_repaint_callback(move |request| {
            if let Ok(mut due) = shared.lock() {
                *due = due.into_iter().chain(Instant::now().checked_add(request.delay)).min();
            }
        });
        Self { egui, repaint_at, inspector: Default::default(), text: None }
    }

    /// Gives it a lesson's text, in Markdown.
    pub fn set_text(&mut self, text: Option<String>) {
        self.text = text.map(|text| markdown::typeset(&text).into());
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

    /// `width` is in real pixels.
    pub fn draw(
        &mut self,
        window: &Window,
        width: u32,
        player: &Player,
        status: &Status,
    ) -> Vec<Action> {
        if let Ok(mut due) = self.repaint_at.lock() {
            *due = None;
        }
        let mut actions = Vec::new();
        self.egui.run(window, |ui| {
            if !status.is_hidden {
                let panel = egui::Panel::right("panel").frame(egui::Frame::NONE.inner_margin(10));
                panel.resizable(false).exact_size(width as f32 / ui.pixels_per_point()).show(
                    ui,
                    |ui| {
                        buttons(ui, status, player.draft_scale(), &mut actions);
                        // Another lesson starts at the top.
                        egui::ScrollArea::vertical()
                            .id_salt(&player.config.title)
                            .auto_shrink(false)
                            .show(ui, |ui| {
                                messages(ui, status);
                                for (control, limits) in &player.session.panel_controls() {
                                    let mut numbers = control.numbers.clone();
                                    if controls::edit(ui, control, *limits, &mut numbers) {
                                        actions.push(Action::Choose(control.name.clone(), numbers));
                                    }
                                }
                                if status.can_inspect {
                                    self.inspector.show(ui, player, status, &mut actions);
                                }
                                if let Some(text) = &self.text {
                                    let text =
                                        egui::Label::new(text.clone()).wrap().selectable(false);
                                    let header = egui::CollapsingHeader::new("the lesson's text");
                                    header
                                        .default_open(true)
                                        .show_unindented(ui, |ui| ui.add(text));
                                }
                            });
                    },
                );
            } else if has_error(status) || status.shows_keys {
                // An error must show even now, since the picture behind it is out of date.
                let room = ui.ctx().content_rect().size();
                plain_box(ui, "messages", Align2::LEFT_BOTTOM, |ui| {
                    ui.set_max_width(room.x - 32.0);
                    let height = room.y * 0.4;
                    let area = egui::ScrollArea::vertical().max_height(height);
                    area.min_scrolled_height(height).show(ui, |ui| messages(ui, status));
                });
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

fn buttons(ui: &mut Ui, status: &Status, draft_scale: Option<f32>, actions: &mut Vec<Action>) {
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
        let lowered = draft_scale.map(|scale| match scale {
            1.0 => "no multisampling".to_owned(),
            _ => format!("{:.0}% resolution", 100.0 * scale),
        });
        ui.colored_label(ui.visuals().warn_fg_color, lowered.unwrap_or_default());
    });
}

fn messages(ui: &mut Ui, status: &Status) {
    if let Some(exercises) = &status.exercises {
        heading(ui, &exercises.borrow());
    }
    if status.shows_keys {
        key_list(ui);
    }
    status.findings.iter().for_each(|finding| message(ui, finding));
}

/// Which exercise this is, whether it passes, and what comes next.
fn heading(ui: &mut Ui, progress: &Progress) {
    let color = if progress.passes() { Color32::from_rgb(110, 220, 140) } else { Color32::WHITE };
    ui.label(RichText::new(progress.verdict()).size(17.0).color(color));
    ui.label(RichText::new(progress.prompt()).size(14.0));
}

fn key_list(ui: &mut Ui) {
    egui::Grid::new("keys").max_col_width(190.0).show(ui, |ui| {
        for (key, meaning) in KEYS {
            ui.strong(*key);
            ui.label(*meaning);
            ui.end_row();
        }
    });
}

/// Long lines wrap here, so the place in the source is highlighted and gets no caret.
fn message(ui: &mut Ui, finding: &Finding) {
    let color = match finding.level {
        Level::Error => Color32::from_rgb(255, 140, 120),
        Level::Warning => Color32::from_rgb(245, 184, 65),
        Level::Note => return,
    };
    let words = Finding { excerpt: None, ..finding.clone() }.render(false);
    let (title, help) = words.split_once('\n').unwrap_or((&words, ""));
    let mut job = LayoutJob::default();
    let prose = |color| TextFormat::simple(FontId::proportional(14.0), color);
    job.append(&format!("{title}\n"), 0.0, prose(color));
    if let Some(Excerpt { text, span }) = finding.excerpt.as_deref() {
        let code = TextFormat::simple(FontId::monospace(12.0), Color32::WHITE);
        let marked = TextFormat { color: Color32::BLACK, background: color, ..code.clone() };
        let part = |range| printable(text.get(range).unwrap_or_default());
        job.append(part(0..span.start).trim_start(), 0.0, code.clone());
        job.append(&part(span.clone()), 0.0, marked);
        job.append(&(part(span.end..text.len()) + "\n"), 0.0, code);
    }
    for line in help.lines() {
        job.append(&format!("{}\n", line.trim_start()), 0.0, prose(Color32::from_gray(205)));
    }
    ui.add(egui::Label::new(job).wrap());
}
