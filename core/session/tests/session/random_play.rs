//! Two windows do everything at random, and no save that was made may go without the player's consent.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use everett_cart::Cart;
use everett_console::{Input, Mouse, save_fields};
use everett_session::saves::{Slot, Stored};
use everett_session::{Motion, OtherBuild, Session};
use fastrand::Rng;

use crate::memory::Memory;
use crate::{click, open, tick};

/// Each click adds its place to the saved list, and no place is clicked twice. So one save descends from another
/// exactly if it starts with it, which the code under test cannot know.
type List = Vec<String>;

fn build(number: u32) -> Arc<Cart> {
    let main = format!(
        "local list = save.read() or {{}} -- build {number}
        while true do
          local mouse = os.read1('mouse')
          if mouse.left then list[#list + 1] = mouse.x + 448 * mouse.y + {} save.write(list) end
          os.write()
        end",
        number % 2 * 1_000_000
    );
    let mut cart = everett_library::cart("Test", main);
    cart.metadata.mouse = true;
    Arc::new(cart)
}

fn list(save: &[u8]) -> List {
    save_fields(save).unwrap_or_default()
}

fn is_kept(save: &List, slots: &BTreeMap<Slot, Stored>) -> bool {
    slots.iter().any(|(&slot, stored)| slot != Slot::Spare && list(&stored.bytes).starts_with(save))
}

#[derive(Default)]
struct Model {
    memory: Memory,
    /// Every save that the game made under a player's hands, and those that have reached storage.
    made: BTreeSet<List>,
    stored: BTreeSet<List>,
    main: List,
    /// The saves that a player has chosen to be the main one, whatever that was.
    choices: usize,
    clicks: i16,
    states: Vec<Vec<u8>>,
    answers: BTreeSet<String>,
}

impl Model {
    /// After every single write, so that a crash at any moment would lose nothing that had been stored.
    fn check_writes(&mut self) {
        for slots in std::mem::take(&mut self.memory.disk().history) {
            let lists = Vec::from_iter(slots.iter().filter(|it| *it.0 != Slot::Spare).map(|it| list(&it.1.bytes)));
            for save in &self.stored {
                assert!(lists.iter().any(|list| list.starts_with(save)), "{save:?} has been written over");
            }
            self.stored = lists.into_iter().collect();
            let main = slots.get(&Slot::Main).map(|main| list(&main.bytes)).unwrap_or_default();
            if !main.starts_with(&self.main) {
                self.choices = self.choices.checked_sub(1).expect("the save was replaced without asking");
            }
            self.main = main;
        }
    }

    fn flush(&mut self, windows: &mut [Session]) {
        self.memory.disk().is_full = false;
        windows.iter_mut().for_each(|window| window.saves.as_mut().unwrap().flush().unwrap());
        self.check_writes();
        self.choices = 0;
        for save in &self.made {
            assert!(is_kept(save, &self.memory.disk().slots), "{save:?} is gone");
        }
    }

    fn answer(&mut self, windows: &mut [Session], index: usize, rng: &mut Rng) {
        let choices = windows[index].prompt().unwrap().choices.clone();
        let choice =
            rng.choice(Vec::from_iter(choices.iter().filter(|choice| !choice.contains("let rewinding")))).unwrap();
        self.answers.insert(choice.clone());
        let is_deletion = choice.starts_with("Delete");
        if is_deletion {
            self.flush(windows);
        }
        // A write that finishes meanwhile may bring another question.
        while !windows[index].prompt().unwrap().is_ready() {
            tick(&mut windows[index], Input::default(), Motion::Normal);
        }
        if windows[index].prompt().unwrap().choices != choices {
            return;
        }
        self.choices += usize::from(choice.starts_with("Use this") || choice.starts_with("Make it"));
        click(&mut windows[index], choice);
        if is_deletion {
            windows[index].saves.as_mut().unwrap().flush().unwrap();
            let slots = &self.memory.disk().slots;
            self.made.retain(|save| is_kept(save, slots));
            self.stored.clear();
        }
    }

    fn act(&mut self, window: &mut Session, rng: &mut Rng) {
        match rng.u32(..20) {
            0..8 => {
                self.clicks += 1;
                let mouse = Mouse { x: self.clicks % 448, y: self.clicks / 448, buttons: 1 };
                if tick(window, Input { mouse, ..Input::default() }, Motion::Normal) {
                    self.made.insert(list(window.console().save_ram()));
                }
            }
            8 | 9 => (0..rng.u32(1..70)).for_each(|_| _ = tick(window, Input::default(), Motion::Hold)),
            10 | 11 => (0..rng.u32(1..4)).for_each(|_| _ = tick(window, Input::default(), Motion::Rewind)),
            12 => self.states.extend(window.save_state()),
            13 if let Some(state) = rng.choice(&self.states) => window.load_state(state, OtherBuild::Replay).unwrap(),
            14 => window.reload(build(rng.u32(..4))).unwrap(),
            15 => window.restart().unwrap(),
            16 => window.saves.as_mut().unwrap().toggle_backups(),
            17 if window.saves.as_mut().unwrap().may_quit() => *window = open(build(0), &self.memory),
            _ => {
                let disk = &mut *self.memory.disk();
                (disk.is_full, disk.delay) = (rng.u32(..3) == 0, rng.u32(..4));
            }
        }
    }
}

#[test]
fn no_save_is_ever_gone_without_the_players_consent() {
    let seeds = std::env::var("EVERETT_SEEDS").map_or(50, |count| count.parse().unwrap());
    let mut answers = BTreeSet::new();
    for seed in 0..seeds {
        // A failure shows the last of these.
        println!("seed {seed}");
        let (mut rng, mut model) = (Rng::with_seed(seed), Model::default());
        let mut windows = [(); 2].map(|()| open(build(0), &model.memory));
        let mut index = 0;
        for _ in 0..200 {
            index ^= usize::from(rng.u32(..6) == 0);
            if windows[index].prompt().is_some() {
                model.answer(&mut windows, index, &mut rng);
            } else {
                model.act(&mut windows[index], &mut rng);
            }
            model.check_writes();
        }
        model.flush(&mut windows);
        assert!(!model.made.is_empty());
        answers.append(&mut model.answers);
    }
    for start in ["Use this play's", "Keep the stored", "Make it your save", "Delete", "Stay"] {
        assert!(answers.iter().any(|answer| answer.starts_with(start)), "nobody ever chose {start:?}");
    }
}
