//! Joins a [`Player`] to a display, a clock, a speaker and controllers.

mod gamepads;
mod screen;
mod speaker;
mod viewport;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;
use everett_session::controls::{Controls, Hotkey};
use everett_session::{Clock, TICK};
use everett_video::{HEIGHT, WIDTH};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Fullscreen, Window, WindowId};

use self::gamepads::Gamepads;
pub use self::screen::Graphics;
use self::screen::Screen;
use self::speaker::Speaker;
use self::viewport::Viewport;
use crate::hud::Hud;
use crate::{Command, Panel, Player};

/// In the console's order.
const MOUSE_BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A connection to the user's display.
pub struct Desktop(EventLoop<()>);

impl Desktop {
    /// None if there is no display.
    pub fn connect() -> Option<Self> {
        EventLoop::new().ok().map(Self)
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
            speaker: Speaker::open().inspect_err(|_| note("there is no sound device, so the game is silent")).ok(),
            gamepads: Gamepads::open(),
            controls: Controls::default(),
            modifiers: ModifiersState::empty(),
            clock: Clock::default(),
            started: Instant::now(),
            outcome: Ok(()),
        };
        self.0.run_app(&mut app)?;
        app.outcome
    }
}

struct App {
    player: Player,
    graphics: Graphics,
    hud: Hud,
    screen: Option<Screen>,
    title: String,
    speaker: Option<Speaker>,
    gamepads: Option<Gamepads>,
    controls: Controls,
    modifiers: ModifiersState,
    clock: Clock,
    /// What the clock counts from.
    started: Instant,
    outcome: Result<()>,
}

impl App {
    fn tick(&mut self) -> Result<()> {
        if let Some(gamepads) = &mut self.gamepads {
            self.controls.set_gamepads(&gamepads.read());
        }
        let (input, motion) = self.controls.take();
        let has_played = self.player.tick(input, motion);
        let console = self.player.session.console();
        if let Some(speaker) = self.speaker.as_ref().filter(|_| has_played) {
            speaker.play(console.samples());
        }
        if let Some(gamepads) = &mut self.gamepads {
            gamepads
                .rumble(self.controls.gamepad_ids(), if has_played { console.rumble() } else { Default::default() });
        }
        Ok(io::stdout().write_all(&std::mem::take(&mut self.player.session.printed))?)
    }

    fn run_due_ticks(&mut self) -> Result<()> {
        // Slow ticks must not keep the window from its events.
        let start = Instant::now();
        for _ in (0..self.clock.take(start - self.started)).take_while(|&tick| tick == 0 || start.elapsed() < TICK) {
            self.tick()?;
            if self.player.progress().is_none()
                || self.player.session.prompt().is_some()
                || self.player.panel == Panel::Help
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
        screen.show(&self.hud.compose(&self.player))
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        // winit names its keys as browsers do.
        let code = format!("{key:?}");
        if !event.state.is_pressed() {
            return self.controls.release(&code);
        }
        let is_shortcut = !self.modifiers.difference(ModifiersState::SHIFT).is_empty();
        match (key, Command::of_key(&code)) {
            (_, command) if event.repeat && command != Some(Command::Hotkey(Hotkey::Step)) => {}
            (KeyCode::KeyQ, _) if self.modifiers.control_key() => self.player.ask_to_quit(),
            (KeyCode::Enter, _) if self.modifiers.alt_key() => self.toggle_fullscreen(),
            // Alt+Tab and Alt+F4 are the desktop's.
            _ if is_shortcut => {}
            (KeyCode::F11, _) => self.toggle_fullscreen(),
            (_, Some(command)) => self.player.command(command),
            (_, None) => _ = self.controls.press(&code),
        }
    }

    /// Each button counts as a pointer of its own.
    fn click(&mut self, button: MouseButton, is_down: bool) {
        let Some(index) = MOUSE_BUTTONS.iter().position(|&known| known == button) else { return };
        self.controls.hold_mouse(index as i32, u8::from(is_down) << index);
    }

    fn toggle_fullscreen(&self) {
        if let Some(Screen { window, .. }) = &self.screen {
            window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
        }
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
        let size = |scale| PhysicalSize::new(WIDTH as u32 * scale, HEIGHT as u32 * scale);
        let attributes = Window::default_attributes().with_inner_size(size(scale)).with_min_inner_size(size(1));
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
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(false) => self.controls.release_all(),
            WindowEvent::CursorMoved { position, .. } => {
                self.controls.pointer = Viewport::new(window.inner_size()).pixel_at(position);
            }
            WindowEvent::MouseInput { state, button, .. } => self.click(button, state.is_pressed()),
            _ => {}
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
