//! The panes that show how hard the game works the console: the profile and the atlas.

use std::io;

use egui::{Align2, Color32, ColorImage, Sense, TextureHandle, Ui, vec2};
use everett_console::FRAME_RATE;
use everett_console::inspect::FunctionCost;
use everett_video::Frame;
use everett_video::atlas::Viewer as AtlasViewer;

use super::shared::{Request, Shared};
use super::textures::{SCREEN_FILTER, WHOLE};
use super::widgets::{action, at_right, tool};
use super::{icons, theme};
use crate::job::Job;
use crate::workspace::Asset;

const PROFILE_FRAMES: u64 = 5 * FRAME_RATE;

#[derive(Default)]
pub struct Profile {
    job: Option<Job<Vec<FunctionCost>>>,
    costs: Vec<FunctionCost>,
}

/// A bar with a name and a figure on it.
fn meter(ui: &mut Ui, name: &str, figure: &str, part: f32) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, name));
    let (painter, font) = (ui.painter(), theme::small_font());
    painter.rect_filled(rect, 3, theme::PANEL);
    painter.rect_filled(rect.with_max_x(rect.lerp_inside([part.min(1.0), 0.0]).x), 3, theme::SELECTED);
    painter.text(rect.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, name, font.clone(), theme::TEXT);
    painter.text(rect.right_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, figure, font, theme::TEXT);
    response
}

impl Profile {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if let Some(costs) = Job::finish(&mut self.job).and_then(|result| shared.check(result)) {
            self.costs = costs;
        }
        ui.spacing_mut().item_spacing.y = 3.0;
        let now = shared.game.console().statistics();
        for (name, used, most) in [
            ("Steps in this frame", now.steps, now.steps_per_tick),
            ("KiB of Lua RAM, with garbage", now.lua_used_bytes as u64 >> 10, now.lua_capacity as u64 >> 10),
            ("Sprite records", now.sprites as u64, now.sprite_capacity as u64),
        ] {
            meter(ui, name, &format!("{used} of {most}"), used as f32 / most.max(1) as f32);
        }
        ui.add_space(6.0);
        if ui
            .add_enabled_ui(self.job.is_none(), |ui| action(ui, icons::SEARCH, "Profile the last five seconds", false))
            .inner
            .clicked()
        {
            let recording = shared.game.session.recent_recording(PROFILE_FRAMES);
            self.job = Some(Job::start(ui.ctx(), move || {
                let mut playback = recording.open()?;
                let frames = playback.default_frames();
                for left in (1..=frames).rev() {
                    if left == frames.min(PROFILE_FRAMES) {
                        playback.console.start_profile();
                    }
                    // A play that ends in an error still has a profile.
                    _ = playback.play_frame(&mut io::sink());
                }
                Ok(playback.console.inspect().profile())
            }));
        }
        ui.add_space(6.0);
        let total = self.costs.iter().map(|cost| cost.steps).sum::<u64>().max(1) as f32;
        egui::ScrollArea::vertical().show_rows(ui, 20.0, self.costs.len(), |ui, rows| {
            for FunctionCost { place, steps, .. } in &self.costs[rows] {
                let part = *steps as f32 / total;
                let name = match (place.line, shared.workspace.text(&place.file)) {
                    (0, _) => format!("{}, outside its functions", place.file),
                    (line, text) => {
                        let code = text.as_ref().map_or("", |text| text.as_str()[text.line(line as usize - 1)].trim());
                        format!("{}:{line}    {}", place.file, String::from_iter(code.chars().take(36)))
                    }
                };
                let response = meter(ui, &name, &format!("{:.1}%", 100.0 * part), part);
                if response.clicked() && shared.workspace.paths().contains(&place.file) {
                    shared.requests.push(Request::Show(Asset::File(place.file.clone()), Some(place.line)));
                }
            }
        });
    }
}

#[derive(Default)]
pub struct Atlas {
    viewer: Option<AtlasViewer>,
    /// With the misses that had happened when it was made, and the time.
    texture: Option<(TextureHandle, u64, f64)>,
    is_whole: bool,
}

impl Atlas {
    /// It follows the frames only while it is shown.
    pub fn observe(&mut self, is_shown: bool, frame: &Frame) {
        if is_shown {
            self.viewer.get_or_insert_with(AtlasViewer::new).observe(frame);
        } else {
            *self = Self::default();
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let Some(viewer) = &self.viewer else { return ui.ctx().request_repaint() };
        let (counters, now) = (viewer.counters(), ui.input(|input| input.time));
        ui.horizontal(|ui| {
            let (hits, misses, evictions) = (counters.hits, counters.misses, counters.evictions);
            ui.weak(format!("Since this was opened: {hits} hits, {misses} misses, {evictions} evictions."));
            at_right(ui, |ui| tool(icons::FIT, "Show all of it").small().toggle(ui, &mut self.is_whole));
        });
        if self.texture.as_ref().is_none_or(|&(_, misses, time)| misses != counters.misses && now > time + 0.5) {
            let rgb = viewer.to_rgb();
            let image = ColorImage::from_rgb([AtlasViewer::WIDTH, AtlasViewer::HEIGHT], &rgb);
            self.texture = Some((ui.ctx().load_texture("atlas", image, SCREEN_FILTER), counters.misses, now));
        }
        let Some((texture, ..)) = &self.texture else { return };
        let (size, pixel) = (texture.resolution_vec2(), 1.0 / ui.pixels_per_point());
        let scale = if self.is_whole { (ui.available_size() / size).min_elem() } else { (2.0 / pixel).round() * pixel };
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let (rect, _) = ui.allocate_exact_size(size * scale, Sense::hover());
            ui.painter().image(texture.id(), rect, WHOLE, Color32::WHITE);
        });
    }
}
