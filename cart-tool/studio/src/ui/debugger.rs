//! The debugger's pane: stepping either way, processes, calls, variables and a prompt.

use egui::{Key, Label, RichText, Sense, Ui};
use everett_debugger::{CallId, Command, Debugger, Direction, Node, Reason, Stride, Variable};

use super::shared::Shared;
use super::widgets::{self, PLAIN, SHIFT, action, row, section, take_key, tool};
use super::{icons, theme};

/// The rows of a table that are shown at first, and that each click adds.
const PAGE: usize = 100;

#[derive(Default)]
pub struct DebuggerPane {
    prompt: String,
    /// Expressions, with their values at the stop and in the call that `evaluated` names.
    expressions: Vec<(String, Result<Variable, String>)>,
    evaluated: Option<(u64, Option<CallId>)>,
}

impl DebuggerPane {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let game = &mut shared.game;
        if !game.is_paused() && game.session.failure().is_none() {
            ui.weak("Pause the game to look at its processes and variables, and to step forwards or backwards. A click beside a line of code sets a breakpoint.");
            if action(ui, icons::PAUSE, "Pause and look", false).clicked() {
                game.pause();
            }
            return;
        }
        let opened = game.debugging.open(&game.session).map(|debugger| debugger.map(|it| it.progress()));
        let progress = shared.check(opened).flatten();
        let debugging = &mut shared.game.debugging;
        let (call, stops) = (debugging.call, debugging.stops);
        let Some(debugger) = debugging.stopped() else {
            let part = progress.flatten().map_or(0.0, |progress| progress.done as f32 / progress.total.max(1) as f32);
            ui.add(egui::ProgressBar::new(part).desired_height(6.0));
            if ui.button("Stop looking").clicked() {
                debugging.pause();
            }
            return;
        };

        let (mut command, mut chosen, mut error) = (steps(ui, call), None, None);
        ui.label(RichText::new(describe(debugger)).color(theme::ACCENT));
        if self.evaluated.replace((stops, call)) != self.evaluated {
            self.expressions.iter_mut().for_each(|(source, value)| *value = debugger.evaluate(call, source));
        }
        egui::Panel::bottom("prompt")
            .frame(egui::Frame::new().inner_margin(egui::Margin { top: 6, ..Default::default() }))
            .show(ui, |ui| {
                let field = widgets::field(&mut self.prompt, "A Lua expression, such as hero.x")
                    .font(egui::TextStyle::Monospace);
                let response =
                    ui.add(field.desired_width(f32::INFINITY).return_key(None)).accessible_name("Expression");
                if response.has_focus() && take_key(ui, PLAIN, Key::Enter) && !self.prompt.trim().is_empty() {
                    let value = debugger.evaluate(call, &self.prompt);
                    self.expressions.insert(0, (std::mem::take(&mut self.prompt), value));
                }
            });
        egui::Panel::left("processes")
            .default_size(150.0)
            .frame(egui::Frame::new().inner_margin(egui::Margin { right: 6, ..Default::default() }))
            .show(ui, |ui| {
                chosen = processes(ui, debugger, call);
            });
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y, ui.spacing_mut().indent) =
                (1.0, 18.0, 14.0);
            let mut tree = Tree { debugger, call, found: None };
            self.expressions.retain(|(source, value)| {
                ui.horizontal_top(|ui| {
                    let is_kept = !tool(icons::CLOSE, "Remove the expression").small().show(ui);
                    ui.vertical(|ui| match value {
                        Ok(value) => {
                            tree.variable(ui, None, &Variable { name: source.clone(), ..value.clone() }, false)
                        }
                        Err(why) => {
                            _ = ui.add(
                                Label::new(RichText::new(format!("{source}: {why}")).monospace().color(theme::RED))
                                    .extend(),
                            )
                        }
                    });
                    is_kept
                })
                .inner
            });
            for (index, scope) in call.map(|call| tree.debugger.scopes(call)).unwrap_or_default().iter().enumerate() {
                tree.variable(ui, None, scope, index == 0);
            }
            match tree.found {
                Some(Ok(found)) => command = Some(found),
                found => error = found.and_then(Result::err),
            }
        });
        if chosen.is_some() {
            debugging.choose(chosen);
            debugging.has_news = true;
        }
        if let Some(command) = command {
            shared.game.pause();
            shared.game.debugging.start(command);
        }
        error.map(|why| shared.check::<()>(Err(anyhow::anyhow!(why))));
    }
}

fn steps(ui: &mut Ui, call: Option<CallId>) -> Option<Command> {
    let step = |stride, direction| call.map(|call| Command::Step(call.process, stride, direction));
    let tools = [
        (icons::REVERSE, "Back to a breakpoint", SHIFT, Key::F8, Some(Command::Continue(Direction::Backward))),
        (icons::STEP_BACK, "Step back", SHIFT, Key::F10, step(Stride::Over, Direction::Backward)),
        (icons::STEP_OVER, "Step over", PLAIN, Key::F10, step(Stride::Over, Direction::Forward)),
        (icons::STEP_IN, "Step in", PLAIN, Key::F11, step(Stride::In, Direction::Forward)),
        (icons::STEP_OUT, "Step out", SHIFT, Key::F11, step(Stride::Out, Direction::Forward)),
        (icons::PLAY, "On to a breakpoint", PLAIN, Key::F8, Some(Command::Continue(Direction::Forward))),
    ];
    let show = |ui: &mut Ui| {
        let clicked = tools.map(|(icon, name, modifiers, key, command)| {
            tool(icon, name)
                .key(modifiers, key)
                .anywhere()
                .enabled(command.is_some())
                .show(ui)
                .then_some(command)
                .flatten()
        });
        clicked.into_iter().flatten().next()
    };
    ui.horizontal(show).inner
}

fn describe(debugger: &Debugger) -> String {
    let frame = debugger.stop().moment.frame;
    match &debugger.stop().reason {
        Reason::Breakpoint(_, Some(error)) => format!("The breakpoint's condition failed: {error}"),
        Reason::Breakpoint(..) => format!("At a breakpoint in frame {frame}."),
        Reason::Change(change) => format!("In frame {frame}: {change}"),
        Reason::Error(_) => format!("The game failed in frame {frame}."),
        Reason::Start => "This is the start of the play.".into(),
        Reason::End => "This is the end of the play so far.".into(),
        Reason::NotFound => "Nothing was found.".into(),
        _ => format!("In frame {frame}."),
    }
}

/// Gives the call that was clicked.
fn processes(ui: &mut Ui, debugger: &Debugger, call: Option<CallId>) -> Option<CallId> {
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    if let Some(call) = call {
        section(ui, "Calls", |_| {});
        egui::ScrollArea::vertical().id_salt("calls").max_height(96.0).show(ui, |ui| {
            for (level, frame) in debugger.stack(call.process, 0..PAGE).iter().enumerate() {
                let response = row(ui, icons::CODE, theme::FAINT, &frame.name, level == call.level);
                if response.on_hover_text(format!("{}:{}", frame.place.file, frame.place.line)).clicked() {
                    chosen = Some(CallId { level, ..call });
                }
            }
        });
    }
    let ids = Vec::from_iter(debugger.processes());
    section(ui, &format!("Processes ({})", ids.len()), |_| {});
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, 24.0, ids.len(), |ui, rows| {
        for process in ids[rows].iter().map(|&id| debugger.process(id)) {
            let (icon, tint) = if process.is_suspended || process.is_asleep {
                (icons::PAUSE, theme::FAINT)
            } else {
                (icons::PLAY, theme::GREEN)
            };
            if row(ui, icon, tint, &process.name, call.is_some_and(|call| call.process == process.id)).clicked() {
                chosen = Some(CallId { process: process.id, level: 0 });
            }
        }
    });
    chosen
}

struct Tree<'a> {
    debugger: &'a mut Debugger,
    call: Option<CallId>,
    /// A search that the maker has asked for, or why it cannot be made.
    found: Option<Result<Command, String>>,
}

impl Tree<'_> {
    fn variable(&mut self, ui: &mut Ui, parent: Option<Node>, variable: &Variable, starts_open: bool) {
        let mut text = egui::text::LayoutJob::default();
        let format = |color| egui::TextFormat::simple(egui::TextStyle::Monospace.resolve(ui.style()), color);
        text.append(&variable.name, 0.0, format(if variable.kind.is_empty() { theme::TEXT } else { theme::BLUE }));
        let color = if variable.kind == "string" {
            theme::GREEN
        } else if variable.node.is_some() {
            theme::FAINT
        } else {
            theme::ORANGE
        };
        text.append(&variable.value, 8.0, format(color));
        let response = match variable.node {
            Some(node) => {
                let header = egui::CollapsingHeader::new(text).id_salt(&variable.name).default_open(starts_open);
                header.show(ui, |ui| self.children(ui, node)).header_response
            }
            None => ui.add(Label::new(text).extend().sense(Sense::CLICK)),
        };
        if variable.kind.is_empty() {
            return;
        }
        response.on_hover_text("Right-click to find what changed it.").context_menu(|ui| {
            for (name, direction) in
                [("Find its last change", Direction::Backward), ("Find its next change", Direction::Forward)]
            {
                if ui.button(name).clicked() {
                    let watch = match parent {
                        Some(parent) => self.debugger.watch_child(parent, &variable.name),
                        None => self.debugger.watch(self.call, &variable.name),
                    };
                    self.found = Some(watch.map(|watch| Command::FindChange(watch, direction)));
                }
            }
        });
    }

    fn children(&mut self, ui: &mut Ui, node: Node) {
        let id = ui.make_persistent_id("rows");
        let count = ui.data(|data| data.get_temp(id)).unwrap_or(PAGE);
        let children = self.debugger.children(node, 0..count);
        children.iter().for_each(|child| self.variable(ui, Some(node), child, false));
        if children.len() == count && ui.small_button("More").clicked() {
            ui.data_mut(|data| data.insert_temp(id, count + PAGE));
        }
    }
}
