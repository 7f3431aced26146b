//! The music editor: a piano roll over a tune's MML. Either can be edited, and the other follows.

mod roll;

use std::sync::Arc;

use anyhow::Result;
use egui::{Key, RichText, Ui};
use everett_project::editing::{self, Samples, Step, StepKind};

use super::code::CodeEditor;
use super::shared::Shared;
use super::widgets::{self, PLAIN, choice, number, tool};
use super::{icons, theme};
use crate::background;
use crate::documents::text::Text;
use crate::documents::tune::{self, BAR, BEAT, Note, Tune};
use crate::job::Job;

const STEPS: [(&str, i64); 6] = [
    ("1/4", BEAT),
    ("1/8", BEAT / 2),
    ("1/16", BEAT / 4),
    ("1/32", BEAT / 8),
    ("1/8 triplets", BEAT / 3),
    ("1/16 triplets", BEAT / 6),
];

pub struct MusicEditor {
    pub code: CodeEditor,
    /// The last text that was MML, and each channel's notes.
    tune: Option<(Tune, Vec<Vec<Note>>)>,
    /// The text that was last read, and what is wrong with it.
    read: (Text, Option<String>),
    channel: usize,
    step: usize,
    roll: roll::Roll,
    /// The sound, and the text that it was made from.
    sound: (Arc<Samples>, Text),
    /// The next sound, and its text.
    rendering: (Option<Job<Samples>>, Text),
    is_playing: bool,
}

/// A tune as the widgets change it in one frame, and the name of the change.
struct Draft {
    tune: Tune,
    label: &'static str,
    error: Result<()>,
}

impl Draft {
    fn change(&mut self, label: &'static str, change: impl FnOnce(&mut Tune) -> Result<()>) {
        let mut tune = self.tune.clone();
        self.error = change(&mut tune).map(|()| (self.tune, self.label) = (tune, label));
    }

    fn instrument(&self, channel: usize) -> String {
        let step = self.tune.setup(channel).rfind(|step| step.kind == StepKind::Instrument);
        step.map_or("square".into(), |step| {
            self.tune.text.as_str()[step.span.start + 1..step.span.end].trim().to_lowercase()
        })
    }
}

fn color(channel: usize) -> egui::Color32 {
    theme::SERIES[(channel + theme::SERIES.len() - 1) % theme::SERIES.len()]
}

impl MusicEditor {
    pub fn new(path: &str, text: &Text) -> Self {
        let (code, roll) = (CodeEditor::new(path, text), roll::Roll::default());
        Self {
            code,
            tune: None,
            read: Default::default(),
            channel: 1,
            step: 1,
            roll,
            sound: Default::default(),
            rendering: (None, Text::default()),
            is_playing: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, path: &str, text: Text) {
        if !self.read.0.is(&text) {
            let parsed = Tune::parse(text.clone())
                .map(|tune| self.tune = Some((tune.clone(), tune.outline.channels.iter().map(tune::notes).collect())));
            self.read = (text.clone(), parsed.err().map(|error| error.to_string()));
        }
        let panel = egui::Panel::bottom("mml")
            .resizable(true)
            .default_size(170.0)
            .size_range(60.0..=ui.available_height() - 200.0);
        panel.frame(egui::Frame::new()).show(ui, |ui| self.code.show(ui, shared, text));
        let hint =
            "Click for a note, and drag to lengthen it. The right button erases. Click the ruler to move the cursor.";
        match &self.read.1 {
            Some(error) => {
                _ = egui::Panel::bottom("status")
                    .frame(theme::panel(5))
                    .show(ui, |ui| ui.add(egui::Label::new(RichText::new(error).small().color(theme::RED)).truncate()))
            }
            None => widgets::status_bar(ui, hint, &format!("snd.music({:?})", crate::paths::asset_name(path))),
        }
        let Some((tune, notes)) = self.tune.take() else { return };
        self.channel = self.channel.min(notes.len() - 1);
        let mut draft = Draft { tune: tune.clone(), label: "", error: Ok(()) };
        ui.add_enabled_ui(self.read.1.is_none(), |ui| {
            widgets::toolbar(ui, |ui| self.tools(ui, shared, &mut draft));
            egui::Panel::top("channels")
                .frame(theme::panel(6))
                .show(ui, |ui| ui.horizontal_wrapped(|ui| self.channels(ui, &mut draft, &notes)));
            let heard = shared.listener.position_in(&self.sound.0).map(|sample| beat_at(&tune, sample));
            self.show_roll(ui, shared, &mut draft, &notes, heard);
        });
        self.keep_playing(ui, shared, path, &tune);
        self.tune = Some((tune, notes));
        shared.check(draft.error);
        if !draft.label.is_empty() && draft.tune.text != self.read.0 {
            shared.edit_file(ui, path, draft.label, draft.tune.text);
            ui.ctx().request_repaint();
        }
    }

    fn tools(&mut self, ui: &mut Ui, shared: &mut Shared, draft: &mut Draft) {
        let (icon, name) = if self.is_playing { (icons::STOP, "Stop") } else { (icons::PLAY, "Play from the cursor") };
        if tool(icon, name).key(PLAIN, Key::Space).on(self.is_playing).show(ui) {
            self.is_playing ^= true;
            self.sound = Default::default();
            shared.listener.stop();
        }
        if tool(icons::PREVIOUS, "Cursor to the start").key(PLAIN, Key::Home).show(ui) {
            self.roll.cursor = 0;
        }
        if tool(icons::LOOP, "Loop from the cursor")
            .key(PLAIN, Key::L)
            .note("The tune goes back there when it ends.")
            .show(ui)
        {
            draft.change("Loop point", |tune| tune.set_loop(self.roll.cursor));
        }
        ui.separator();
        let (mut tempo, mut bars) = (draft.tune.tempo(), (draft.tune.end() + BAR - 1) / BAR);
        ui.weak("Tempo");
        if number(ui, "Tempo", &mut tempo, 10..=999, "").changed() {
            draft.change("Tempo", |tune| tune.set_tempo(tempo));
        }
        ui.weak("Bars");
        if number(ui, "Bars", &mut bars, 1..=256, "").changed() {
            draft.change("Length", |tune| tune.set_bars(bars));
        }
        ui.weak("Step");
        self.step = choice(ui, "Step", STEPS[self.step].0, 70.0, &STEPS.map(|(name, _)| name)).unwrap_or(self.step);
    }

    fn channels(&mut self, ui: &mut Ui, draft: &mut Draft, notes: &[Vec<Note>]) {
        for (index, channel) in draft.tune.outline.channels.iter().enumerate().take(notes.len()) {
            if index == 0 && notes[0].is_empty() && notes.len() > 1 {
                continue;
            }
            let (name, is_chosen) = (if index == 0 { "tune" } else { &channel.name }, index == self.channel);
            let button =
                egui::Button::new(RichText::new(name).color(if is_chosen { theme::BRIGHT } else { color(index) }));
            let button = if is_chosen {
                button.fill(color(index).gamma_multiply(0.3)).stroke((1.5, color(index)))
            } else {
                button
            };
            let key = Key::from_name(&index.to_string()).filter(|_| index < 10);
            if ui.add(button).on_hover_text(format!("Channel {index}")).clicked()
                || key.is_some_and(|key| widgets::pressed(ui, PLAIN, key))
            {
                self.channel = index;
                self.roll.begin_channel();
            }
        }
        if tool(icons::PLUS, "Add a channel").small().show(ui) {
            draft.change("Add a channel", |tune| tune.add_channel("voice", "@pluck"));
            self.channel = draft.tune.outline.channels.len() - 1;
            self.roll.begin_channel();
        }
        ui.separator();
        let (channel, instruments) = (self.channel, Vec::from_iter(editing::instruments()));
        if let Some(index) = choice(ui, "Instrument", &draft.instrument(channel), 90.0, &instruments) {
            draft.change("Instrument", |tune| tune.set_instrument(channel, instruments[index]));
        }
        let volume_of = |step: &Step| if let StepKind::Volume(volume) = step.kind { Some(volume) } else { None };
        let mut volume = draft.tune.setup(channel).rev().find_map(volume_of).unwrap_or(12);
        ui.weak("Volume");
        if number(ui, "Volume", &mut volume, 0..=15, "").changed() {
            draft.change("Volume", |tune| tune.set_volume(channel, volume));
        }
    }

    /// A tune that is edited as it plays goes on from the same sample, once its new sound is ready.
    fn keep_playing(&mut self, ui: &Ui, shared: &mut Shared, path: &str, tune: &Tune) {
        let position = shared.listener.position_in(&self.sound.0);
        if let Some(result) = Job::finish(&mut self.rendering.0).filter(|_| self.is_playing) {
            let rendered = shared.check(result);
            self.is_playing = rendered.is_some();
            if let Some(sound) = rendered {
                self.sound = (Arc::new(sound), self.rendering.1.clone());
                let cursor = tune.outline.sample(self.roll.cursor as f64 / BEAT as f64);
                shared.listener.play(self.sound.0.clone(), position.unwrap_or(cursor), true);
            }
        } else if position.is_none() && self.sound.1.is(&tune.text) {
            self.is_playing = false;
        }
        if self.is_playing
            && self.rendering.0.is_none()
            && !self.sound.1.is(&tune.text)
            && !ui.input(|input| input.pointer.any_down())
        {
            self.rendering = (Some(background::sound(ui.ctx(), path, tune.text.write())), tune.text.clone());
        }
    }
}

/// The beat that is heard at a sample.
fn beat_at(tune: &Tune, sample: usize) -> f64 {
    let halve = |(low, high): (f64, f64), _| {
        if tune.outline.sample(low.midpoint(high)) < sample {
            (low.midpoint(high), high)
        } else {
            (low, low.midpoint(high))
        }
    };
    (0..24).fold((0.0, tune.outline.beats), halve).0
}
