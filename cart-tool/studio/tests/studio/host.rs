//! A system for the studio to run on, whose games are in memory.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, bail};
use everett_session::controls::Controls;
use everett_studio::host::{Host, Listing, Subject, Task};
use everett_studio::workspace::{FileMap, MemoryStore, Store};
use everett_studio::{Job, replays};

#[derive(Default)]
pub struct Outside {
    pub store: MemoryStore,
    pub dropped: Vec<(String, Vec<u8>)>,
    pub opened: Vec<String>,
    pub loudest: i16,
}

pub struct TestHost(pub Rc<RefCell<Outside>>);

impl Host for TestHost {
    fn is_browser(&self) -> bool {
        false
    }

    fn games(&self) -> Vec<Listing> {
        Vec::new()
    }

    fn default_folder(&self) -> String {
        "games".into()
    }

    fn create(&mut self, _: &str, name: &str, files: FileMap) -> Result<String> {
        self.0.borrow_mut().store = MemoryStore::new(files);
        Ok(name.into())
    }

    fn open(&mut self, _: &str) -> Result<Box<dyn Store>> {
        Ok(Box::new(self.0.borrow().store.clone()))
    }

    fn forget(&mut self, _: &str) -> Result<()> {
        bail!("it lists no games")
    }

    fn tasks(&self) -> &'static [Task] {
        &[Task::Test]
    }

    fn run(&mut self, _: Task, subject: Subject) -> Result<Job<String>> {
        let report = replays::check(&subject.cart.unwrap(), &subject.workspace.files()?);
        Ok(Job::start(&egui::Context::default(), || report))
    }

    fn play(&mut self, samples: &[[i16; 2]]) {
        let loudest = &mut self.0.borrow_mut().loudest;
        *loudest = samples.iter().map(|pair| pair[0]).fold(*loudest, i16::max);
    }

    fn read_gamepads(&mut self, _: &mut Controls) -> bool {
        false
    }

    fn take_files(&mut self) -> Vec<Result<(String, Vec<u8>)>> {
        self.0.borrow_mut().dropped.drain(..).map(Ok).collect()
    }

    fn open_outside(&mut self, _: &str, path: &str) -> Result<()> {
        self.0.borrow_mut().opened.push(path.into());
        Ok(())
    }
}
