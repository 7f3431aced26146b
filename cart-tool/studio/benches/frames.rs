//! The processor time that the studio's own thread takes for a frame, with a 1024x1024 map and with a 5,000-line file.
//! The game runs meanwhile, and is saved, built and reloaded. It leaves out only the graphics card's part. For Linux.

#[path = "../tests/studio/host.rs"]
mod host;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use everett_studio::Studio;
use everett_studio::documents::grid::Grid;
use everett_studio::documents::map;
use everett_studio::workspace::{Asset, FileMap, Kind, MemoryStore, Workspace};

const FRAMES: u32 = 240;
/// Where the map is in the list of assets, and the middle of the editor.
const MAP_ROW: Pos2 = pos2(60.0, 235.0);
const MIDDLE: Pos2 = pos2(420.0, 450.0);

/// The count is brought up to date when the thread sleeps.
fn cpu_time() -> Duration {
    std::thread::sleep(Duration::from_millis(4));
    let counts = std::fs::read_to_string("/proc/thread-self/schedstat").expect("this is Linux");
    Duration::from_nanos(
        counts.split(' ').next().and_then(|count| count.parse().ok()).expect("it starts with a number"),
    )
}

struct Window {
    context: Context,
    studio: Studio,
    frames: u32,
}

impl Window {
    fn open(store: MemoryStore) -> Self {
        let (context, outside) = (Context::default(), host::Outside { store, ..Default::default() });
        let mut studio = Studio::new(&context, Box::new(host::TestHost(Rc::new(RefCell::new(outside)))));
        studio.open(&context, "game");
        let mut window = Self { context, studio, frames: 0 };
        while window.studio.settled_frame() < Some(5) {
            window.frame(Vec::new());
        }
        window
    }

    fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1400.0, 840.0)));
        let input = RawInput { screen_rect, events, time: Some(f64::from(self.frames) / 60.0), ..Default::default() };
        let start = cpu_time();
        let mut output = self.context.run_ui(input, |ui| {
            self.studio.work(ui.ctx());
            self.studio.show(ui);
        });
        std::hint::black_box(self.context.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.textures_delta.clear();
        cpu_time() - start
    }

    fn click(&mut self, position: Pos2) {
        for events in [vec![Event::PointerMoved(position)], button(position, true), button(position, false), vec![]] {
            self.frame(events);
        }
    }

    fn measure(&mut self, name: &str, events: impl Fn(u32) -> Vec<Event>) {
        let mut times = Vec::from_iter((0..FRAMES).map(|frame| self.frame(events(frame)).as_secs_f64() * 1e3));
        times.sort_by(f64::total_cmp);
        let [median, slow, slowest] = [times.len() / 2, times.len() * 95 / 100, times.len() - 1].map(|at| times[at]);
        println!("{name:<34} {median:>6.1} {slow:>6.1} {slowest:>7.1}");
    }
}

fn button(pos: Pos2, pressed: bool) -> Vec<Event> {
    vec![Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }]
}

fn tap(key: Key) -> Vec<Event> {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
    vec![event(true), event(false)]
}

/// A stroke of a second, and then a second of rest, in which it is saved and built.
fn stroke(frame: u32) -> Vec<Event> {
    let position = MIDDLE + vec2((frame % 120) as f32 * 3.0 - 90.0, (frame / 120) as f32 * 40.0);
    match frame % 120 {
        1 => button(position, true),
        60 => button(position, false),
        _ => vec![Event::PointerMoved(position)],
    }
}

fn game(main: String) -> MemoryStore {
    MemoryStore::new(FileMap::from([("cart.toml".into(), b"title = 'Bench'".into()), ("main.lua".into(), main.into())]))
}

fn large_map() -> anyhow::Result<MemoryStore> {
    let store = game("while true do gfx.map('level') os.write() end".into());
    let mut workspace = Workspace::open(Box::new(store.clone()))?;
    let path = workspace.create(Kind::Map, "level", [1024, 1024], 16)?.path().to_owned();
    let mut level = workspace.xml(&path).expect("it has just been made");
    let address = map::layers(&level.root).remove(0).address;
    let cells = Grid::from_fn([1024, 1024], |[x, y]| ((x / 3 + y * y) % 7) as u32);
    map::set_cells(level.root.at_mut(&address).expect("it has a layer"), cells);
    workspace.edit(&Asset::Project, "Fill", vec![(path, Some(level.into()))])?;
    workspace.save().map(|()| store)
}

fn main() -> anyhow::Result<()> {
    println!("{:<34} {:>6} {:>6} {:>7}", "ms a frame", "median", "95%", "slowest");
    let store = large_map()?;
    let (before, mut window) = (store.files(), Window::open(store.clone()));
    window.click(MAP_ROW);
    window.measure("map: painting, all in view", stroke);
    window.frame(tap(Key::Num1));
    window.frame(tap(Key::Minus));
    window.measure("map: painting at 50%", stroke);
    anyhow::ensure!(store.files() != before, "the strokes missed the map");

    let function =
        |number| format!("function f{number}(a)\n  -- One of many.\n  return a * {number} + #'text'\nend\n\n");
    let store = game(String::from_iter((0..1000).map(function)) + "while true do gfx.text(f9(1), 8, 8) os.write() end");
    let (before, mut window) = (store.files(), Window::open(store.clone()));
    window.click(pos2(MIDDLE.x, 107.0));
    let typing = |frame| if frame % 120 < 60 && frame % 5 == 0 { vec![Event::Text("x".into())] } else { Vec::new() };
    window.measure("code: typing", typing);
    window
        .measure("code: a new page in each frame", |frame| tap(if frame < 120 { Key::PageDown } else { Key::PageUp }));
    anyhow::ensure!(store.files() != before, "the typing missed the code");
    Ok(())
}
