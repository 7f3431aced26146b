//! The running game, its timeline, and the panes below it.

use egui::{
    Align2, Color32, CursorIcon, Event, EventFilter, Id, Key, Label, PointerButton, Rect, Response, RichText, Role,
    Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo, vec2,
};
use everett_debugger::{Command, Moment};
use everett_session::controls::{Controls, Modifiers};
use everett_video::{HEIGHT, Picture, SoftwareRenderer, WIDTH};

use super::canvas::fit;
use super::debugger::DebuggerPane;
use super::measures::{Atlas, Profile};
use super::shared::{Request, Shared};
use super::textures::{self, SCREEN_FILTER, WHOLE};
use super::widgets::{self, CTRL, PLAIN, SHIFT, take_key, tool};
use super::{icons, theme};
use crate::game::Problem;
use crate::workspace::Asset;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Pane {
    #[default]
    Output,
    Debugger,
    Profile,
    Atlas,
}

/// A console's picture on the graphics card.
pub struct Screen {
    renderer: SoftwareRenderer,
    picture: Picture,
    texture: Option<TextureHandle>,
}

impl Default for Screen {
    fn default() -> Self {
        Self { renderer: SoftwareRenderer::new(), picture: Picture::new(), texture: None }
    }
}

impl Screen {
    pub fn render(&mut self, context: &egui::Context, frame: &everett_video::Frame) {
        self.renderer.render(frame, &mut self.picture);
        match &mut self.texture {
            Some(texture) => texture.set(textures::screen(&self.picture), SCREEN_FILTER),
            None => self.texture = Some(context.load_texture("screen", textures::screen(&self.picture), SCREEN_FILTER)),
        }
    }

    /// Gives where it went.
    pub fn paint(&self, ui: &Ui, room: Rect) -> Rect {
        let rect = fit(ui, vec2(WIDTH as f32, HEIGHT as f32), room);
        ui.painter().rect_filled(rect, 0, Color32::BLACK);
        self.texture.iter().for_each(|texture| _ = ui.painter().image(texture.id(), rect, WHOLE, Color32::WHITE));
        rect
    }
}

/// The console's pixel at a position.
pub fn pixel_at(screen: Rect, position: egui::Pos2) -> [i16; 2] {
    let part = (position - screen.min) / screen.size();
    [(part.x, WIDTH), (part.y, HEIGHT)].map(|(part, side)| ((part * side as f32) as i16).clamp(0, side as i16 - 1))
}

#[derive(Default)]
pub struct GamePanel {
    /// Whether it takes the whole window.
    pub is_large: bool,
    pub wants_keys: bool,
    screen: Screen,
    /// The frame and the debugger's stop that the picture is of.
    drawn: Option<(u64, u64)>,
    pane: Pane,
    debugger: DebuggerPane,
    profile: Profile,
    atlas: Atlas,
}

/// A key's name as browsers have it, which is how the controls know it.
fn code(key: Key) -> String {
    match format!("{key:?}") {
        letter if letter.len() == 1 => format!("Key{letter}"),
        name => match name.as_str() {
            "Backtick" => "Backquote".into(),
            "Equals" => "Equal".into(),
            "OpenBracket" => "BracketLeft".into(),
            "CloseBracket" => "BracketRight".into(),
            _ => name
                .strip_prefix("Num")
                .filter(|digit| digit.len() == 1)
                .map_or(name.clone(), |digit| format!("Digit{digit}")),
        },
    }
}

/// A game may have keys of its own, and may take Escape and R.
fn keys_hint(controls: &Controls) -> String {
    let back = if controls.is_for_game("Escape") { "Shift+Esc" } else { "Esc" };
    let legend = controls.legend().into_iter().take(3).map(|(_, keys)| keys);
    let keys = Vec::from_iter(legend.map(|keys| if keys.contains('↑') { "Arrows".into() } else { keys })).join(", ");
    match keys.is_empty() || controls.is_for_game("KeyR") {
        true => format!("The game has the keys. {back} gives them back."),
        false => format!("{keys} play. Hold R to rewind. {back} gives the keys back."),
    }
}

impl GamePanel {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let game = &mut shared.game;
        let shown = Some((game.console().frame_count(), game.debugging.stops));
        let has_arrived = game.session.progress().is_none() && !game.debugging.is_working();
        if game.has_built
            && (has_arrived || game.is_paused() && game.debugging.console().is_some())
            && (game.session.take_redraw() || self.drawn != shown)
        {
            // The console's own screen would hide the game at an error, and at a stop in the middle of a frame.
            let (console, has_stopped) =
                (game.console(), game.session.failure().is_some() || game.debugging.console().is_some());
            self.screen.render(ui.ctx(), &if has_stopped { console.cart_frame() } else { console.frame() });
            self.atlas.observe(self.pane == Pane::Atlas, &console.cart_frame());
            self.drawn = shown;
        }
        let height = if self.is_large {
            ui.available_height() - 62.0
        } else {
            (ui.available_width() * 9.0 / 16.0).min(ui.available_height() * 0.6)
        };
        let height = fit(
            ui,
            vec2(WIDTH as f32, HEIGHT as f32),
            Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), height)),
        )
        .height();
        let (room, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), if self.is_large { ui.available_height() - 62.0 } else { height }),
            Sense::hover(),
        );
        let screen = self.screen.paint(ui, room.expand(0.1));
        let response = ui.interact(screen, Id::unique("game"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Game"));
        self.transport(ui, shared);
        self.take_input(ui, shared, &response);
        overlay(ui, shared, &response);
        if std::mem::take(&mut shared.game.debugging.has_news) {
            (self.pane, self.is_large) = (Pane::Debugger, false);
            let place =
                shared.game.debugging.place.clone().filter(|place| shared.workspace.paths().contains(&place.file));
            shared.requests.extend(place.map(|place| Request::Show(Asset::File(place.file), Some(place.line))));
        }
        if self.is_large {
            return;
        }
        ui.horizontal(|ui| {
            let count = shared.game.warnings.len() + usize::from(shared.game.error().is_some());
            let output = if count > 0 { format!("Output ({count})") } else { "Output".into() };
            for (pane, name) in [
                (Pane::Output, &*output),
                (Pane::Debugger, "Debugger"),
                (Pane::Profile, "Profile"),
                (Pane::Atlas, "Atlas"),
            ] {
                if widgets::tab(ui, name, self.pane == pane).clicked() {
                    (self.pane, self.drawn) = (pane, None);
                }
            }
        });
        egui::Frame::new().fill(theme::PAGE).corner_radius(theme::RADIUS).inner_margin(8).show(ui, |ui| {
            ui.take_available_space();
            match self.pane {
                Pane::Output => self.output(ui, shared),
                Pane::Debugger => self.debugger.show(ui, shared),
                Pane::Profile => self.profile.show(ui, shared),
                Pane::Atlas => self.atlas.show(ui),
            }
        });
    }

    fn take_input(&mut self, ui: &Ui, shared: &mut Shared, response: &Response) {
        let is_pressed = response.contains_pointer() && ui.input(|input| input.pointer.any_pressed());
        if let Some(position) =
            response.interact_pointer_pos().filter(|_| response.clicked() && shared.game.is_paused())
        {
            let (game, [x, y]) = (&mut shared.game, pixel_at(response.rect, position));
            let frame = game.console().frame_count();
            if let Ok(Some(debugger)) = game.debugging.open(&game.session) {
                debugger.finish();
                game.debugging.start(Command::FindDraw { frame, x: x as usize, y: y as usize });
            }
        }
        if std::mem::take(&mut self.wants_keys) || is_pressed && !shared.game.is_paused() {
            response.request_focus();
        }
        let has_escape = shared.game.controls.is_for_game("Escape");
        if response.has_focus() && (take_key(ui, SHIFT, Key::Escape) || !has_escape && take_key(ui, PLAIN, Key::Escape))
        {
            response.surrender_focus();
            self.is_large = false;
        }
        let had_keys = std::mem::replace(&mut shared.game.has_keys, response.has_focus());
        let controls = &mut shared.game.controls;
        if !response.has_focus() {
            if had_keys {
                controls.release_all();
            }
            return;
        }
        let filter = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        ui.memory_mut(|memory| {
            memory.set_focus_lock_filter(response.id, filter);
            // The filter holds only from the next frame, and an arrow may be down already.
            memory.move_focus(egui::FocusDirection::None);
        });
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, physical_key, pressed: false, .. } => {
                    controls.release(&code(physical_key.unwrap_or(key)))
                }
                Event::Key { key, physical_key, repeat, modifiers, .. } => {
                    let modifiers = Modifiers { ctrl: modifiers.ctrl, alt: modifiers.alt, meta: modifiers.mac_cmd };
                    controls.key_down(&code(physical_key.unwrap_or(key)), modifiers, repeat);
                }
                Event::Text(text) if controls.wants_text() => controls.type_text(&text),
                Event::Paste(text) if controls.wants_text() => controls.paste(&text),
                Event::MouseWheel { unit, delta, .. } if response.hovered() => {
                    controls.scroll(if unit == egui::MouseWheelUnit::Point {
                        delta.y / super::canvas::NOTCH
                    } else {
                        delta.y
                    });
                }
                Event::WindowFocused(false) => controls.release_all(),
                Event::PointerMoved(position) => controls.pointer = pixel_at(response.rect, position),
                Event::PointerButton { pos, button, pressed, .. } if !pressed || response.rect.contains(pos) => {
                    let buttons = [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle];
                    controls.pointer = pixel_at(response.rect, pos);
                    if let Some(index) = buttons.iter().position(|&it| it == button) {
                        controls.hold_mouse(index as i32, u8::from(pressed) << index);
                    }
                }
                _ => {}
            }
        }
    }

    fn transport(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let (game, mut result) = (&mut shared.game, Ok(()));
        let (frame, end) = (game.frame(), game.session.place());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let (icon, name) = if game.is_paused() { (icons::PLAY, "Go on") } else { (icons::PAUSE, "Pause") };
            if tool(icon, name).key(PLAIN, Key::F5).anywhere().on(game.is_paused()).show(ui) {
                if game.is_paused() { result = game.resume() } else { game.pause() }
            }
            if tool(icons::RESTART, "Restart").key(CTRL, Key::R).anywhere().show(ui) {
                (result, self.wants_keys) = (game.restart(), true);
            }
            let mut wanted = frame;
            wanted -= u64::from(
                tool(icons::PREVIOUS, "Back one frame").key(PLAIN, Key::F6).anywhere().enabled(frame > 0).show(ui),
            );
            wanted += u64::from(tool(icons::NEXT, "On one frame").key(PLAIN, Key::F7).anywhere().show(ui));
            ui.add_space(6.0);
            ui.spacing_mut().slider_width = ui.available_width() - 34.0;
            let mut dragged = frame.min(end);
            let timeline = ui.add(egui::Slider::new(&mut dragged, 0..=end.max(1)).show_value(false).smart_aim(false));
            if timeline
                .accessible_name("Timeline")
                .on_hover_text("Drag to go back in time. Edits then show at that moment.")
                .changed()
            {
                wanted = dragged.min(end);
            }
            if wanted != frame {
                result = game.go_to(Moment::start_of(wanted));
            }
            ui.add_space(4.0);
            if tool(icons::FIT, "Fill the window").key(PLAIN, Key::F4).anywhere().on(self.is_large).show(ui) {
                self.is_large ^= true;
                self.wants_keys = self.is_large;
            }
        });
        let hint = match () {
            _ if game.is_paused() => "Paused. Click a pixel to find the line that drew it.".into(),
            _ if game.has_keys => keys_hint(&game.controls),
            _ => "Click the game, or press Ctrl+Enter, to play and hear it.".into(),
        };
        let small = |text: String| RichText::new(text).small().weak();
        egui::Sides::new().shrink_left().truncate().height(16.0).show(
            ui,
            |ui| ui.label(small(hint)),
            |ui| ui.label(small(format!("frame {frame}"))),
        );
        shared.check(result);
    }

    fn output(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let (error, warnings) = (shared.game.error().cloned(), shared.game.warnings.clone());
        let problems = error
            .iter()
            .map(|error| (error, theme::RED))
            .chain(warnings.iter().map(|warning| (warning, theme::ORANGE)));
        egui::ScrollArea::both().id_salt("problems").max_height(ui.available_height() * 0.75).show(ui, |ui| {
            for (Problem { place, report, .. }, color) in problems {
                // A report of several lines points at a column of the line above.
                let wrap = if report.contains('\n') { egui::TextWrapMode::Extend } else { egui::TextWrapMode::Wrap };
                let label = ui.add(
                    Label::new(RichText::new(report).monospace().color(color)).wrap_mode(wrap).sense(Sense::CLICK),
                );
                if let Some((path, line)) =
                    place.clone().filter(|_| label.on_hover_cursor(CursorIcon::PointingHand).clicked())
                {
                    shared.requests.push(Request::Show(Asset::File(path), line));
                }
            }
        });
        if shared.game.builds()
            && error.is_some()
            && widgets::action(ui, icons::SEARCH, "Look at the variables", false).clicked()
        {
            self.pane = Pane::Debugger;
        }
        let (lines, mut chosen) = (&shared.game.output, None);
        if lines.is_empty() && error.is_none() && warnings.is_empty() {
            ui.weak("Errors, and what the game prints, show here.");
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        egui::ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            height,
            lines.len(),
            |ui, rows| {
                for (text, moment) in lines.range(rows) {
                    let text = moment.map_or(RichText::new(text), |moment| {
                        RichText::new(format!("{:>5}  {text}", moment.frame)).color(theme::BLUE)
                    });
                    if ui.add(Label::new(text.monospace()).extend().sense(Sense::CLICK)).clicked() {
                        chosen = *moment;
                    }
                }
            },
        );
        let result = chosen.map_or(Ok(()), |moment| shared.game.go_to(moment));
        shared.check(result);
    }
}

fn overlay(ui: &Ui, shared: &Shared, response: &Response) {
    let (game, rect, painter) = (&shared.game, response.rect, ui.painter());
    let color = if response.has_focus() { theme::ACCENT } else { theme::LINE };
    painter.rect_stroke(rect, 1, Stroke::new(2.0, color), StrokeKind::Outside);
    if let Some(progress) = game.session.progress() {
        painter.hline(
            rect.left()..=rect.lerp_inside([progress.done as f32 / progress.total.max(1) as f32, 0.0]).x,
            rect.bottom() - 1.5,
            Stroke::new(3.0, theme::ACCENT),
        );
    }
    if let Some(Problem { place, message, .. }) = game.error() {
        let place = place
            .as_ref()
            .map_or(String::new(), |(path, line)| line.map_or(format!("{path}: "), |line| format!("{path}:{line}: ")));
        let text = painter.layout(format!("{place}{message}"), theme::small_font(), theme::BRIGHT, rect.width() - 16.0);
        let strip = rect.with_min_y((rect.bottom() - text.size().y - 12.0).max(rect.top()));
        painter.rect_filled(strip, 0, theme::RED.lerp_to_gamma(Color32::BLACK, 0.45).gamma_multiply(0.94));
        painter.with_clip_rect(strip).galley(strip.min + vec2(8.0, 6.0), text, theme::BRIGHT);
    } else if !game.has_built {
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            "Building...",
            egui::FontId::proportional(16.0),
            theme::FAINT,
        );
    }
}
