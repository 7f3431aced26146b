//! The whole studio with no window, over games in memory.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use everett_studio::Studio;
use everett_studio::workspace::{FileMap, MemoryStore};

use crate::host::{Outside, TestHost};

pub struct Stage {
    pub harness: Harness<'static, Option<Studio>>,
    pub outside: Rc<RefCell<Outside>>,
}

impl Stage {
    /// With no files, it stays at the first screen.
    pub fn new(files: Option<FileMap>) -> Self {
        let outside = Rc::new(RefCell::new(Outside {
            store: MemoryStore::new(files.clone().unwrap_or_default()),
            ..Outside::default()
        }));
        let (shared, opens) = (outside.clone(), files.is_some());
        let show = move |ui: &mut egui::Ui, studio: &mut Option<Studio>| {
            let studio = studio.get_or_insert_with(|| {
                let mut studio = Studio::new(ui.ctx(), Box::new(TestHost(shared.clone())));
                opens.then(|| studio.open(ui.ctx(), "game"));
                studio
            });
            studio.work(ui.ctx());
            studio.show(ui);
        };
        let mut stage = Self {
            harness: Harness::builder().with_size([1400.0, 840.0]).with_step_dt(0.05).build_ui_state(show, None),
            outside,
        };
        opens.then(|| stage.settle());
        stage
    }

    pub fn wait(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.harness.run_steps(2);
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never came to {what}:\n{:#?}", self.harness.root());
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
    }

    /// The game's frame, if everything is saved, built and shown.
    pub fn frame(&self) -> Option<u64> {
        self.harness.state().as_ref()?.settled_frame()
    }

    pub fn settle(&mut self) {
        self.wait("rest", |stage| stage.frame().is_some());
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn see(&mut self, text: &str) {
        self.wait(text, |stage| stage.shows(text));
    }

    pub fn rect(&self, label: &str) -> Rect {
        self.harness.get_all_by_label(label).last().unwrap().rect()
    }

    pub fn rect_of(&self, label: &str, role: egui::Role) -> Rect {
        self.harness.get_by_role_and_label(role, label).rect()
    }

    pub fn click(&mut self, label: &str) {
        self.drag(&[self.rect(label).center()], PointerButton::Primary);
    }

    pub fn drag(&mut self, points: &[Pos2], button: PointerButton) {
        let click = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.harness.event(Event::PointerMoved(points[0]));
        self.harness.event(click(points[0], true));
        points[1..].iter().for_each(|&point| self.harness.event(Event::PointerMoved(point)));
        self.harness.event(click(points[points.len() - 1], false));
        self.harness.run_steps(4);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(3);
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.run_steps(2);
    }

    pub fn type_text(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            (index > 0).then(|| self.press(Modifiers::NONE, Key::Enter));
            (!line.is_empty()).then(|| self.send(Event::Text(line.into())));
        }
    }

    pub fn files(&mut self) -> FileMap {
        self.settle();
        self.outside.borrow().store.files()
    }

    pub fn text(&mut self, path: &str) -> String {
        String::from_utf8(self.files()[path].clone()).unwrap()
    }
}
