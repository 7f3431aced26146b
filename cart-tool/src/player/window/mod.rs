//! Joins a [`Deck`] to a display, a clock, a speaker and controllers.

mod clock;
mod gamepads;
mod keys;
mod screen;
mod speaker;
mod viewport;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use everett_video::{HEIGHT, WIDTH};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Fullscreen, Window, WindowId};

use self::clock::{Clock, TICK};
use self::gamepads::Gamepads;
use self::keys::Controls;
use self::screen::Screen;
use self::speaker::Speaker;
use self::viewport::Viewport;
use super::deck::{Command, Deck};
use super::hud::Hud;
use super::watcher::Watcher;
use crate::renderer::RendererKind;
use crate::report;

/// Between pictures while the console catches up. So a short way shows nothing, and a long one is not slowed.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(150);

/// A connection to the user's display.
pub struct Desktop(EventLoop<()>);

impl Desktop {
    /// None if there is no display.
    pub fn connect() -> Option<Self> {
        EventLoop::new().ok().map(Self)
    }

    pub(super) fn run(self, deck: Deck, watcher: Watcher, renderer: Option<RendererKind>) -> Result<()> {
        let mut app = App {
            deck,
            watcher,
            renderer,
            hud: Hud::default(),
            screen: None,
            title: String::new(),
            speaker: Speaker::open()
                .inspect_err(|_| report::note("there is no sound device, so the game is silent"))
                .ok(),
            gamepads: Gamepads::open(),
            controls: Controls::default(),
            modifiers: ModifiersState::empty(),
            clock: Clock::new(Instant::now()),
            last_drawn: Instant::now(),
            outcome: Ok(()),
        };
        self.0.run_app(&mut app)?;
        app.outcome
    }
}

struct App {
    deck: Deck,
    watcher: Watcher,
    renderer: Option<RendererKind>,
    hud: Hud,
    screen: Option<Screen>,
    title: String,
    speaker: Option<Speaker>,
    gamepads: Option<Gamepads>,
    controls: Controls,
    modifiers: ModifiersState,
    clock: Clock,
    last_drawn: Instant,
    outcome: Result<()>,
}

impl App {
    fn tick(&mut self) -> Result<()> {
        let (mut input, motion) = self.controls.take();
        if let Some(gamepads) = &mut self.gamepads {
            input.pads.iter_mut().zip(gamepads.read()).for_each(|(pad, held)| *pad |= held);
        }
        let has_played = self.deck.tick(input, motion);
        let console = self.deck.console();
        if let Some(speaker) = self.speaker.as_ref().filter(|_| has_played) {
            speaker.play(console.samples());
        }
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.rumble(if has_played { console.rumble() } else { Default::default() });
        }
        Ok(io::stdout().write_all(&std::mem::take(&mut self.deck.printed))?)
    }

    fn run_due_ticks(&mut self) -> Result<()> {
        if let Some(build) = self.watcher.latest() {
            self.deck.take_build(build);
        }
        // Slow ticks must not keep the window from its events.
        let start = Instant::now();
        while start.elapsed() < TICK && self.clock.take(start) {
            self.tick()?;
            self.screen.iter().for_each(|screen| screen.window.request_redraw());
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        if self.deck.progress().is_some() && self.last_drawn.elapsed() < PROGRESS_INTERVAL {
            return Ok(());
        }
        self.last_drawn = Instant::now();
        let title = &self.deck.console().metadata().title;
        if self.title != *title {
            screen.window.set_title(title);
            self.title.clone_from(title);
        }
        screen.show(&self.hud.compose(&self.deck))
    }

    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        if !event.state.is_pressed() {
            return self.controls.keys.set(key, false);
        }
        let is_shortcut = !self.modifiers.difference(ModifiersState::SHIFT).is_empty();
        match (key, keys::command(key)) {
            (_, command) if event.repeat && command != Some(Command::Step) => {}
            (KeyCode::KeyQ, _) if self.modifiers.control_key() => events.exit(),
            (KeyCode::Enter, _) if self.modifiers.alt_key() => self.toggle_fullscreen(),
            // Alt+Tab and Alt+F4 are the desktop's.
            _ if is_shortcut => {}
            (KeyCode::F11, _) => self.toggle_fullscreen(),
            (_, Some(command)) => self.deck.command(command),
            (_, None) => self.controls.keys.set(key, true),
        }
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
        let opened = Screen::open(events, attributes, self.renderer).map(|screen| self.screen = Some(screen));
        self.clock = Clock::new(Instant::now());
        self.stop_on_error(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(Screen { window, .. }) = self.screen.as_ref().filter(|screen| screen.window.id() == id) else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => {
                let drawn = self.draw();
                self.stop_on_error(events, drawn);
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(events, &event),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(false) => {
                self.controls = Controls { pointer: self.controls.pointer, ..Controls::default() };
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.controls.pointer = Viewport::new(window.inner_size()).pixel_at(position);
            }
            WindowEvent::MouseInput { state, button, .. } => self.controls.clicks.set(button, state.is_pressed()),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let ran = self.run_due_ticks();
        self.stop_on_error(events, ran);
        events.set_control_flow(ControlFlow::WaitUntil(self.clock.next()));
    }

    /// GL must let go of the window while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
