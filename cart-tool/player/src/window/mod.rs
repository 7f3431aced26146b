//! Joins a [`Player`] to a display, a clock, a speaker and controllers.

mod gamepads;
mod screen;
mod speaker;
mod viewport;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;
use everett_session::controls::{KeyUse, Modifiers};
use everett_session::{Clock, TICK};
use everett_storage::bundle::ICON_SIDE;
use everett_video::{HEIGHT, WIDTH};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, Ime, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::{Fullscreen, Icon, Window, WindowId};

pub use self::gamepads::Gamepads;
pub use self::screen::Graphics;
use self::screen::Screen;
pub use self::speaker::Speaker;
use self::viewport::Viewport;
use crate::hud::Hud;
use crate::keys::{LEGEND_HEIGHT, Legend};
use crate::{Panel, Player, Settings};

/// In the console's order.
const MOUSE_BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];

/// How far a touchpad scrolls for a notch of a wheel.
const NOTCH_PIXELS: f64 = 50.0;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A connection to the user's display.
pub struct Desktop {
    events: EventLoop<()>,
    icon: Option<Icon>,
}

impl Desktop {
    /// None if there is no display.
    pub fn connect() -> Option<Self> {
        EventLoop::new().ok().map(|events| Self { events, icon: None })
    }

    pub(crate) fn set_icon(&mut self, rgba: Vec<u8>) {
        self.icon = Icon::from_rgba(rgba, ICON_SIDE as u32, ICON_SIDE as u32).ok();
    }

    /// Plays until the window is closed.
    pub fn run(self, player: Player, graphics: Graphics) -> Result<()> {
        let note = player.log.note;
        // Ctrl+C in the terminal, or the system shutting down, must not cut a save short. A second signal is obeyed.
        _ = ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        let mut app = App {
            player,
            graphics,
            hud: Hud::default(),
            screen: None,
            title: String::new(),
            speaker: Speaker::open(note),
            icon: self.icon,
            is_fullscreen: false,
            gamepads: Gamepads::open(),
            legend: Legend::default(),
            takes_text: false,
            is_wheel_release: false,
            modifiers: ModifiersState::empty(),
            clock: Clock::default(),
            started: Instant::now(),
            outcome: Ok(()),
        };
        self.events.run_app(&mut app)?;
        app.outcome
    }
}

struct App {
    player: Player,
    graphics: Graphics,
    hud: Hud,
    screen: Option<Screen>,
    title: String,
    speaker: Speaker,
    icon: Option<Icon>,
    /// What the window was last asked to be.
    is_fullscreen: bool,
    gamepads: Option<Gamepads>,
    legend: Legend,
    /// Whether the window has asked for the system's input method.
    takes_text: bool,
    is_wheel_release: bool,
    modifiers: ModifiersState,
    clock: Clock,
    /// What the clock counts from.
    started: Instant,
    outcome: Result<()>,
}

impl App {
    fn tick(&mut self) -> Result<()> {
        if let Some(gamepads) = &mut self.gamepads {
            self.player.controls.set_gamepads(&gamepads.read());
        }
        let (input, motion) = self.player.controls.take();
        let has_played = self.player.tick(input, motion);
        let (console, wants_text) = (self.player.session.console(), self.player.controls.wants_text());
        if let Some(screen) = self.screen.as_ref().filter(|_| self.takes_text != wants_text) {
            screen.window.set_ime_allowed(wants_text);
            self.takes_text = wants_text;
        }
        if has_played {
            self.speaker.play(console.samples(), self.player.settings().gain());
        }
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.rumble(
                self.player.controls.gamepad_ids(),
                if has_played { console.rumble() } else { Default::default() },
            );
        }
        Ok(io::stdout().write_all(&std::mem::take(&mut self.player.session.printed))?)
    }

    fn run_due_ticks(&mut self) -> Result<()> {
        // Slow ticks must not keep the window from its events.
        let start = Instant::now();
        for _ in (0..self.clock.take(start - self.started)).take_while(|&tick| tick == 0 || start.elapsed() < TICK) {
            self.tick()?;
            if self.player.error().is_some()
                || self.player.session.prompt().is_some()
                || matches!(self.player.panel, Panel::Help | Panel::Menu)
                || self.player.session.is_worth_drawing()
            {
                self.screen.iter().for_each(|screen| screen.window.request_redraw());
            }
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let title = &self.player.session.console().metadata().title;
        if self.title != *title {
            screen.window.set_title(title);
            self.title.clone_from(title);
        }
        let Settings { fullscreen, crt, .. } = self.player.settings();
        if std::mem::replace(&mut self.is_fullscreen, fullscreen) != fullscreen {
            screen.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        screen.show(&self.hud.compose(&self.player), crt, self.legend.pixels(&self.player.controls))
    }

    fn key(&mut self, event: &KeyEvent) {
        // winit names its keys as browsers do.
        let code = if let PhysicalKey::Code(key) = event.physical_key { format!("{key:?}") } else { String::new() };
        if !event.state.is_pressed() {
            return self.player.controls.release(&code);
        }
        self.player.controls.learn_label(&code, event.key_without_modifiers().to_text().unwrap_or_default());
        let held = self.modifiers;
        let modifiers = Modifiers { ctrl: held.control_key(), alt: held.alt_key(), meta: held.super_key() };
        let is = |key: KeyCode| event.physical_key == key;
        // With Alt too it is AltGr, with which a German keyboard types @ there.
        let quits = is(KeyCode::KeyQ) && modifiers.ctrl && !modifiers.alt;
        match (quits, is(KeyCode::Enter) && modifiers.alt || is(KeyCode::F11)) {
            (true, _) | (_, true) if event.repeat => {}
            (true, _) => self.player.ask_to_quit(),
            (_, true) => self.toggle_fullscreen(),
            _ => match self.player.key_down(&code, modifiers, event.repeat) {
                KeyUse::Typing => self.player.controls.type_text(event.text.as_deref().unwrap_or_default()),
                KeyUse::Paste => {
                    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
                    self.player.controls.paste(&text.unwrap_or_default());
                }
                KeyUse::Taken | KeyUse::Shortcut | KeyUse::Ignored => {}
            },
        }
    }

    /// Each button counts as a pointer of its own.
    fn click(&mut self, button: MouseButton, is_down: bool) {
        let Some(index) = MOUSE_BUTTONS.iter().position(|&known| known == button) else { return };
        self.player.controls.hold_mouse(index as i32, u8::from(is_down) << index);
    }

    fn toggle_fullscreen(&mut self) {
        // The desktop may have changed it too.
        self.is_fullscreen = self.screen.as_ref().is_some_and(|screen| screen.window.fullscreen().is_some());
        self.player.set_settings(Settings { fullscreen: !self.is_fullscreen, ..self.player.settings() });
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.outcome = result;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        // Up to three quarters of the monitor each way.
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let scale = monitor.map_or(2, |monitor| {
            let PhysicalSize { width, height } = monitor.size();
            Viewport::new(PhysicalSize::new(width * 3 / 4, height * 3 / 4)).scale as u32
        });
        let size = |height: usize, scale| PhysicalSize::new(WIDTH as u32 * scale, height as u32 * scale);
        let attributes = Window::default_attributes()
            .with_inner_size(size(HEIGHT + LEGEND_HEIGHT, scale))
            .with_min_inner_size(size(HEIGHT, 1));
        self.title.clone_from(&self.player.session.console().metadata().title);
        let attributes = attributes.with_title(&self.title).with_window_icon(self.icon.clone());
        #[cfg(windows)]
        let attributes =
            winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, self.icon.clone());
        let opened =
            Screen::open(events, attributes, self.graphics, self.player.log).map(|screen| self.screen = Some(screen));
        self.stop_on_error(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(Screen { window, .. }) = self.screen.as_ref().filter(|screen| screen.window.id() == id) else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => self.player.ask_to_quit(),
            WindowEvent::RedrawRequested => {
                let drawn = self.draw();
                self.stop_on_error(events, drawn);
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::Ime(Ime::Commit(text)) => self.player.controls.type_text(&text),
            WindowEvent::MouseWheel { .. } if std::mem::take(&mut self.is_wheel_release) => {}
            WindowEvent::MouseWheel { delta, .. } => self.player.controls.scroll(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(distance) => (distance.y / NOTCH_PIXELS) as f32,
            }),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(has_focus) => self.player.set_focus(has_focus),
            WindowEvent::CursorMoved { position, .. } => {
                self.player.controls.pointer = Viewport::new(window.inner_size()).pixel_at(position);
            }
            WindowEvent::MouseInput { state, button, .. } => self.click(button, state.is_pressed()),
            _ => {}
        }
    }

    /// Under VNC and in some virtual machines, X11 has the wheel as buttons 4 and 5, and winit takes both a press and
    /// its release for a notch.
    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::Button { button: 4 | 5, state } = event {
            self.is_wheel_release = cfg!(target_os = "linux") && !state.is_pressed();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let ran = self.run_due_ticks();
        self.stop_on_error(events, ran);
        if self.player.wants_to_quit || IS_INTERRUPTED.load(Ordering::Relaxed) {
            events.exit();
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.started + self.clock.next()));
    }

    /// After Cmd+Q on macOS the process ends here: `run_app` never returns, and nothing is dropped.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        // GL must let go of the window while the display is still connected.
        self.screen = None;
        if let Err(error) = self.player.finish() {
            if cfg!(target_os = "macos") {
                (self.player.log.error)(&error);
                std::process::exit(1);
            }
            self.outcome = Err(error);
        }
    }
}
