//! The editor of a sound effect: a `[sound.NAME]` table with a preset.

use std::sync::Arc;

use anyhow::{Context, Result};
use egui::{Key, Rect, Sense, Stroke, Ui, vec2};
use everett_project::editing::{self, EffectKey, PRESETS, Samples, WAVES};

use super::shared::Shared;
use super::widgets::{self, PLAIN, section, tool};
use super::{icons, theme};
use crate::documents::manifest::Manifest;
use crate::workspace::Asset;

/// Each key's group, name for people and unit, and whether its slider gives small values more room.
const SLIDERS: [(&str, &str, &str, &str, bool); 13] = [
    ("Pitch", "frequency", "Frequency", " Hz", true),
    ("Pitch", "slide", "Slide", " /s", true),
    ("Pitch", "jump", "Jump", "", false),
    ("Pitch", "jump_time", "Jump after", " s", true),
    ("Pitch", "repeat", "Repeat every", " s", true),
    ("Pitch", "vibrato", "Vibrato", "", true),
    ("Pitch", "vibrato_rate", "Vibrato rate", " Hz", true),
    ("Shape", "attack", "Attack", " s", true),
    ("Shape", "sustain", "Sustain", " s", true),
    ("Shape", "decay", "Decay", " s", true),
    ("Shape", "duty", "Duty", "%", false),
    ("Shape", "lowpass", "Low-pass", " Hz", true),
    ("Shape", "volume", "Volume", "", true),
];

/// While a slider is dragged, the sound starts again no more often than this, in seconds.
const REPLAY_TIME: f64 = 0.25;

#[derive(Default)]
pub struct EffectEditor {
    /// The table that `sound` was made from.
    table: String,
    sound: Arc<Samples>,
    waveform: Waveform,
    is_unheard: bool,
    last_played: f64,
}

/// A sound's picture.
#[derive(Default)]
pub struct Waveform {
    /// The lowest and highest sample of each column, and the sound that they are of.
    columns: Vec<[i16; 2]>,
    sound: Arc<Samples>,
}

impl Waveform {
    pub fn show(&mut self, ui: &mut Ui, shared: &Shared, sound: &Arc<Samples>, height: f32) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
        let (count, samples, painter) = (rect.width() as usize / 2, &sound.samples, ui.painter());
        if !Arc::ptr_eq(&self.sound, sound) || self.columns.len() != count {
            let extremes = |column: usize| {
                let [start, end] =
                    [column, column + 1].map(|it| (it as u64 * samples.len() as u64 / count as u64) as usize);
                samples[start..end]
                    .iter()
                    .fold([0, 0], |[low, high], [sample, _]| [*sample.min(&low), *sample.max(&high)])
            };
            *self = Self { columns: (0..count).map(extremes).collect(), sound: sound.clone() };
        }
        painter.rect_filled(rect, 8, theme::WELL);
        painter.hline(rect.x_range(), rect.center().y, Stroke::new(1.0, theme::LINE));
        let peak =
            self.columns.as_flattened().iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0).max(16_000);
        let heard =
            shared.listener.position_in(sound).map_or(0.0, |position| position as f32 / samples.len().max(1) as f32);
        for (column, extremes) in self.columns.iter().enumerate() {
            let [low, high] =
                extremes.map(|sample| rect.center().y - f32::from(sample) / f32::from(peak) * (height / 2.0 - 6.0));
            let (x, color) = (
                rect.left() + 2.0 * column as f32,
                if (column as f32) < heard * count as f32 { theme::ACCENT } else { theme::BLUE },
            );
            painter.rect_filled(Rect::from_x_y_ranges(x..=x + 1.5, high..=low), 0, color);
        }
        let seconds = format!("{:.2} s", samples.len() as f32 / everett_audio::SAMPLE_RATE as f32);
        painter.text(
            rect.right_bottom() - vec2(8.0, 6.0),
            egui::Align2::RIGHT_BOTTOM,
            seconds,
            theme::small_font(),
            theme::FAINT,
        );
        response
    }
}

/// The keys of an effect's table, as a file of their own.
fn table_of(manifest: &Manifest, name: &str) -> Result<String> {
    let table =
        manifest.get(&["sound", name]).and_then(|table| table.as_table_like()).context("There is no such effect.")?;
    Ok(table
        .iter()
        .filter_map(|(key, item)| Some(format!("{key:?} = {}\n", item.as_value()?.clone().decorated("", ""))))
        .collect())
}

/// Three digits are as fine as a slider or an ear can go.
fn tidy(value: f64) -> toml_edit::Value {
    match format!("{value:.2e}").parse::<f64>().unwrap_or(value) {
        value if value.fract() == 0.0 => (value as i64).into(),
        value => value.into(),
    }
}

impl EffectEditor {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, name: &str) -> Result<()> {
        let manifest = shared.workspace.manifest()?;
        let table = table_of(&manifest, name)?;
        let (wave, keys) = editing::effect_keys(&table).context("This effect's table in cart.toml has a mistake")?;
        if table != self.table {
            self.is_unheard |= !self.table.is_empty();
            (self.sound, self.table) = (Arc::new(editing::effect(&table)?), table);
        }
        let (mut new, mut label) = (Manifest::clone(&manifest), "");
        let get = |key: &str| manifest.get(&["sound", name, key]);
        let reshape = |new: &mut Manifest| {
            keys.iter()
                .map(|key| key.name)
                .chain(["wave"])
                .filter(|&key| key != "volume")
                .for_each(|key| new.remove(&["sound", name, key]))
        };

        widgets::toolbar(ui, |ui| {
            self.is_unheard |= tool(icons::PLAY, "Listen").key(PLAIN, Key::Space).show(ui);
            let mut seed = get("seed").and_then(|seed| seed.as_integer()).unwrap_or(0);
            let is_rolled = tool(icons::DICE, "Another seed")
                .key(PLAIN, Key::R)
                .note("Another sound of the same kind. Sliders that you have set stay.")
                .show(ui);
            ui.weak("Seed");
            if widgets::number(ui, "Seed", &mut seed, 0..=999_999, "").changed() || is_rolled {
                new.set(&["sound", name, "seed"], seed.saturating_add(is_rolled.into()));
                label = "Seed";
            }
        });
        widgets::status_bar(ui, &format!("In the code: snd.play({name:?})"), "");
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Frame::new().inner_margin(16).show(ui, |ui| {
                self.is_unheard |= self.waveform.show(ui, shared, &self.sound, 150.0).clicked();
                ui.add_space(8.0);
                if let Some(preset) =
                    chips(ui, "Preset", &PRESETS, get("preset").and_then(|it| it.as_str()).unwrap_or_default())
                {
                    reshape(&mut new);
                    new.set(&["sound", name, "preset"], preset);
                    (label, self.is_unheard) = ("Preset", true);
                }
                if let Some(wave) = chips(ui, "Wave", &WAVES, wave) {
                    new.set(&["sound", name, "wave"], wave);
                    label = "Wave";
                }
                let mut group = |ui: &mut Ui, group: &str| {
                    section(ui, group, |_| {});
                    for &(_, key, title, unit, is_logarithmic) in SLIDERS.iter().filter(|slider| slider.0 == group) {
                        let Some(found) = keys.iter().find(|found| found.name == key) else { continue };
                        if let Some(value) = slider(ui, found, title, unit, is_logarithmic, get(key).is_some()) {
                            new.set_or_remove(&["sound", name, key], value.map(tidy));
                            label = title;
                        }
                    }
                };
                if ui.available_width() > 600.0 {
                    ui.columns(2, |columns| {
                        columns.iter_mut().zip(["Pitch", "Shape"]).for_each(|(ui, name)| group(ui, name))
                    });
                } else {
                    ["Pitch", "Shape"].into_iter().for_each(|name| group(ui, name));
                }
            });
        });

        let now = ui.input(|input| input.time);
        if !label.is_empty() {
            let changes = shared.workspace.change_manifest(|manifest| *manifest = new);
            shared.edit(ui, &Asset::Effect(name.into()), label, changes);
            ui.ctx().request_repaint();
        } else if self.is_unheard {
            ui.ctx().request_repaint();
        }
        let is_dragging = ui.input(|input| input.pointer.any_down());
        if self.is_unheard && if is_dragging { now > self.last_played + REPLAY_TIME } else { label.is_empty() } {
            (self.is_unheard, self.last_played) = (false, now);
            shared.listener.play(self.sound.clone(), 0, false);
        }
        Ok(())
    }
}

fn chips(ui: &mut Ui, title: &str, choices: &[&'static str], chosen: &str) -> Option<&'static str> {
    section(ui, title, |_| {});
    let clicked = ui.horizontal_wrapped(|ui| {
        Vec::from_iter(choices.iter().filter(|&&it| ui.add(egui::Button::new(it).selected(it == chosen)).clicked()))
    });
    ui.add_space(6.0);
    clicked.inner.first().map(|choice| **choice)
}

/// Gives a new value, or a request to go back to the preset's.
fn slider(
    ui: &mut Ui,
    key: &EffectKey,
    title: &str,
    unit: &str,
    is_logarithmic: bool,
    is_set: bool,
) -> Option<Option<f64>> {
    let show = |ui: &mut Ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(86.0, 24.0), Sense::hover());
        ui.painter().text(
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            title,
            egui::FontId::proportional(14.0),
            if is_set { theme::ACCENT } else { theme::TEXT },
        );
        (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size) =
            (ui.available_width() - 122.0, vec2(76.0, 20.0));
        let (mut value, smallest) = (key.value, if *key.range.end() > 100.0 { 1.0 } else { key.range.end() / 1000.0 });
        let slider =
            egui::Slider::new(&mut value, key.range.clone()).logarithmic(is_logarithmic).smallest_positive(smallest);
        let slider = slider
            .clamping(egui::SliderClamping::Edits)
            .suffix(unit)
            .custom_formatter(|value, _| tidy(value).to_string());
        let is_changed = ui.add(slider).accessible_name(title).changed() && value != key.value;
        let is_reset = is_set && tool(icons::UNDO, "Back to the preset's value").small().show(ui);
        (is_changed || is_reset).then_some(is_changed.then_some(value))
    };
    ui.horizontal(show).inner
}
