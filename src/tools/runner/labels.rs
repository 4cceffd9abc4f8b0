//! Paints a lesson's labels over its finished picture.

use anyhow::Result;
use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Rect, pos2, vec2};
use glam::{UVec2, Vec2};

use crate::gl::Gl;
use crate::lesson::frame::Label;

/// In a narrower picture, labels would hide what they name.
pub const LEAST_WIDTH: u32 = 400;

pub struct Labeller {
    gl: Gl,
    context: egui::Context,
    painter: egui_glow::Painter,
}

impl Labeller {
    pub fn new(gl: &Gl) -> Result<Self> {
        let painter = egui_glow::Painter::new(gl.raw().clone(), "", None, false)?;
        Ok(Self { gl: gl.clone(), context: egui::Context::default(), painter })
    }

    /// Paints into the bound framebuffer, whose bottom left holds a picture of `size`. The labels
    /// were placed in one of `drawn_size`.
    pub fn paint(&mut self, labels: &[Label], (drawn_size, size): (UVec2, UVec2)) {
        let stretch = size.as_vec2() / drawn_size.as_vec2();
        let Vec2 { x: width, y: height } = size.as_vec2();
        let picture = Rect::from_min_size(egui::Pos2::ZERO, vec2(width, height));
        // Type grows with a large picture, and shrinks a little with a narrow one.
        let scale = (width / 960.0).min(height / 600.0).max((width / 640.0).clamp(0.8, 1.0));
        let (font, padding) = (FontId::proportional(14.0 * scale), vec2(5.0, 1.0) * scale);

        let input = egui::RawInput { screen_rect: Some(picture), ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| {
            for Label { text, at, caption_width } in labels {
                let room = caption_width.map_or(width, |own| own * stretch.x) - 3.0 * padding.x;
                let job = LayoutJob::simple(text.clone(), font.clone(), Color32::WHITE, room);
                let text = ui.painter().layout_job(LayoutJob { halign: Align::Center, ..job });
                let (anchor, lift) = match caption_width {
                    Some(_) => (Align2::CENTER_BOTTOM, 6.0 * scale),
                    None => (Align2::CENTER_CENTER, 0.0),
                };
                let at = pos2(at.x * stretch.x, height - at.y * stretch.y - lift);
                let plate = anchor.anchor_size(at, text.size() + 2.0 * padding);
                ui.painter().rect_filled(plate, 4.0 * scale, Color32::from_black_alpha(190));
                ui.painter().galley(
                    plate.center_top() + vec2(0.0, padding.y),
                    text,
                    Color32::WHITE,
                );
            }
        });
        let meshes = self.context.tessellate(output.shapes, 1.0);
        self.painter.paint_and_update_textures(
            size.into(),
            1.0,
            &meshes,
            &mut output.textures_delta,
        );
        self.gl.reset();
    }
}

impl Drop for Labeller {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}
