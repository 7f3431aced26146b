//! Browses the levels of a game that has a series.

use std::sync::Arc;

use anyhow::Result;
use egui::{Color32, ColorImage, Role, Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo, vec2};
use everett_cart::Cart;
use everett_console::Input;
use everett_levels::{Parameter, Series};
use everett_video::{Picture, SoftwareRenderer};

use super::shared::{Request, Shared};
use super::textures::{self, SCREEN_FILTER, WHOLE};
use super::widgets::{self, action};
use super::{icons, theme};
use crate::job::Job;

const PAGE: u64 = 6;
/// A level is shown as it is after this many frames with no input.
const FRAMES: u32 = 30;

#[derive(Default)]
pub struct Levels {
    /// The build that was last asked about, and its generator's parameters if it has a series.
    cart: Option<Arc<Cart>>,
    parameters: Option<Vec<Parameter>>,
    asking: Option<Job<Vec<Parameter>>>,
    /// A value for each parameter that the maker has chosen.
    chosen: Vec<(String, String)>,
    next_seed: u64,
    job: Option<Job<Vec<(String, ColorImage)>>>,
    shown: Vec<(String, TextureHandle)>,
    typed: String,
}

fn generate(cart: &Cart, chosen: &[(String, String)], first_seed: u64) -> Result<Vec<(String, ColorImage)>> {
    let (mut series, mut renderer, mut picture) = (Series::open(cart)?, SoftwareRenderer::new(), Picture::new());
    let (version, chosen) =
        (series.latest().number, Vec::from_iter(chosen.iter().map(|(name, value)| (&**name, &**value))));
    let level = |seed| {
        let code = series.generate(version, &chosen, seed)?;
        let mut play = series.start(&code, None);
        (0..FRAMES).try_for_each(|_| play.step(Input::NONE).map(drop))?;
        renderer.render(&play.frame(), &mut picture);
        Ok((code.to_string(), textures::screen(&picture)))
    };
    (first_seed..first_seed + PAGE).map(level).collect()
}

impl Levels {
    pub fn are_there(&mut self, ui: &Ui, shared: &Shared) -> bool {
        let cart = shared.game.cart();
        if self.asking.is_none() && self.cart.replace(cart.clone()).is_none_or(|old| !Arc::ptr_eq(&old, &cart)) {
            self.asking = Some(Job::start(ui.ctx(), move || Ok(Series::open(&cart)?.latest().parameters.clone())));
        }
        if let Some(result) = Job::finish(&mut self.asking) {
            self.parameters = result.ok();
        }
        self.parameters.is_some() || shared.game.level().is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if let Some(levels) = Job::finish(&mut self.job).and_then(|result| shared.check(result)) {
            self.shown = levels
                .into_iter()
                .map(|(code, image)| (code, ui.ctx().load_texture("level", image, SCREEN_FILTER)))
                .collect();
        }
        let mut start = None;
        ui.horizontal_wrapped(|ui| {
            if action(ui, icons::DICE, "Generate levels", false).clicked() && self.job.is_none() {
                let (cart, chosen, seed) = (shared.game.cart(), self.chosen.clone(), self.next_seed);
                (self.job, self.next_seed) =
                    (Some(Job::start(ui.ctx(), move || generate(&cart, &chosen, seed))), seed + PAGE);
            }
            for Parameter { name, choices } in self.parameters.iter().flatten() {
                let shown = self.chosen.iter().find(|(other, _)| other == name).map_or(name, |(_, value)| value);
                if let Some(index) = widgets::choice(ui, name, shown, 100.0, choices) {
                    self.chosen.retain(|(other, _)| other != name);
                    self.chosen.push((name.clone(), choices[index].clone()));
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            let width = ((ui.available_width() - 14.0) / 3.0).floor();
            for (code, texture) in &self.shown {
                let (rect, response) = ui.allocate_exact_size(vec2(width, width * 9.0 / 16.0), Sense::CLICK);
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Play level {code}")));
                ui.painter().image(texture.id(), rect, WHOLE, Color32::WHITE);
                if response.hovered() || shared.game.level() == Some(code) {
                    ui.painter().rect_stroke(rect, 0, Stroke::new(2.0, theme::ACCENT), StrokeKind::Inside);
                }
                if response.on_hover_text(format!("Click to play {code}.")).clicked() {
                    start = Some(Some(code.clone()));
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.add(widgets::field(&mut self.typed, "A level's code or number").desired_width(200.0))
                .accessible_name("Level");
            if action(ui, icons::PLAY, "Play it", false).clicked() && !self.typed.trim().is_empty() {
                start = Some(Some(self.typed.trim().to_owned()));
            }
            if shared.game.level().is_some() && action(ui, icons::RESTART, "Back to the whole game", false).clicked() {
                start = Some(None);
            }
        });
        if let Some(level) = start {
            self.typed = level.clone().unwrap_or_default();
            shared.game.start_in(level);
            shared.requests.push(Request::Play);
        }
    }
}
