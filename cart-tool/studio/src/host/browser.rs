//! The studio in a web page. `site/browser.js` is the glue to the browser's storage, sound, gamepads and downloads.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail};
use everett_session::AudioQueue;
use everett_session::controls::{Controls, Gamepad};
use everett_web::{Module, Page};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::{Host, Listing, Subject, Task, numbered, title_of};
use crate::job::Job;
use crate::workspace::{FileMap, MemoryStore, Sources, Store, archive};
use crate::{Studio, replays};

/// What a sound card is taken to ask for at a time, with a tick in hand for a refresh that comes late.
const AUDIO_BLOCK: usize = 512 + everett_audio::FRAME_SAMPLES;

#[wasm_bindgen]
extern "C" {
    /// The class of that name in `site/browser.js`.
    #[derive(Clone)]
    pub type Browser;

    #[wasm_bindgen(method)]
    fn store(this: &Browser, game: &str, path: &str, bytes: Option<Uint8Array>);
    #[wasm_bindgen(method, js_name = storageError)]
    fn storage_error(this: &Browser, is_unsaved: bool) -> Option<String>;
    #[wasm_bindgen(method)]
    fn download(this: &Browser, name: &str, bytes: Uint8Array);
    #[wasm_bindgen(method, js_name = chooseFiles)]
    fn choose_files(this: &Browser);
    #[wasm_bindgen(method, js_name = soundBacklog)]
    fn sound_backlog(this: &Browser) -> Option<u32>;
    #[wasm_bindgen(method)]
    fn play(this: &Browser, left: &[f32], right: &[f32]);
    #[wasm_bindgen(method)]
    fn gamepads(this: &Browser) -> Vec<f64>;
}

#[derive(Default)]
struct Inbox {
    files: Vec<Result<(String, Vec<u8>)>>,
    context: Option<egui::Context>,
}

/// What the page holds.
#[wasm_bindgen]
#[derive(Default)]
pub struct Site {
    games: BTreeMap<String, FileMap>,
    inbox: Rc<RefCell<Inbox>>,
}

#[wasm_bindgen]
impl Site {
    /// One with no games.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Site {
        Site::default()
    }

    /// Takes a file from the browser's storage, before the start.
    pub fn restore(&mut self, game: String, path: String, bytes: Vec<u8>) {
        self.games.entry(game).or_default().insert(path, bytes);
    }

    /// Takes a file that the maker has dropped or chosen, or with no bytes one that could not be read.
    pub fn receive(&self, name: String, bytes: Option<Vec<u8>>) {
        self.inbox.borrow_mut().files.push(
            bytes
                .with_context(|| format!("Cannot read {name}. Put a folder in a zip file."))
                .map(|bytes| (name, bytes)),
        );
        self.wake();
    }

    /// Has the studio draw a frame.
    pub fn wake(&self) {
        self.inbox.borrow().context.iter().for_each(egui::Context::request_repaint);
    }

    /// Shows the studio. The last three are the console that goes into exported pages.
    pub fn start(
        &mut self,
        canvas: web_sys::HtmlCanvasElement,
        browser: Browser,
        wasm: Vec<u8>,
        bindings: String,
        licences: String,
    ) -> js_sys::Promise {
        let module = Module { wasm: wasm.leak(), bindings: bindings.leak(), licences: licences.leak() };
        let games =
            std::mem::take(&mut self.games).into_iter().map(|(name, files)| (name, MemoryStore::new(files))).collect();
        let inbox = self.inbox.clone();
        let start = Box::new(move |creation: &eframe::CreationContext| {
            let (context, queue) = (creation.egui_ctx.clone(), AudioQueue::new(everett_audio::SAMPLE_RATE));
            inbox.borrow_mut().context = Some(context.clone());
            let host = BrowserHost { browser, context, games, inbox, module, queue };
            Ok(Box::new(Studio::new(&creation.egui_ctx, Box::new(host))) as Box<dyn eframe::App>)
        });
        let options = eframe::WebOptions { dithering: false, ..Default::default() };
        wasm_bindgen_futures::future_to_promise(async move {
            eframe::WebRunner::new().start(canvas, options, start).await.map(|()| JsValue::NULL)
        })
    }
}

struct BrowserHost {
    browser: Browser,
    context: egui::Context,
    games: BTreeMap<String, MemoryStore>,
    inbox: Rc<RefCell<Inbox>>,
    module: Module,
    queue: AudioQueue,
}

/// A game in memory, each write to which goes on to the browser's storage.
struct BrowserStore {
    browser: Browser,
    name: String,
    memory: MemoryStore,
}

impl Store for BrowserStore {
    fn list(&self) -> Result<Vec<String>> {
        self.memory.list()
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.memory.read(path)
    }

    fn write(&mut self, path: &str, bytes: Option<&[u8]>) -> Result<()> {
        self.browser.store(&self.name, path, bytes.map(Uint8Array::from));
        self.memory.write(path, bytes)
    }

    fn take_changes(&mut self) -> Vec<String> {
        Vec::new()
    }

    fn sources(&self) -> Sources {
        self.memory.sources()
    }
}

impl BrowserHost {
    fn store(&self, name: &str) -> Result<BrowserStore> {
        let memory = self.games.get(name).context("There is no such game.")?.clone();
        Ok(BrowserStore { browser: self.browser.clone(), name: name.into(), memory })
    }

    fn download(&self, name: &str, extension: &str, bytes: &[u8]) -> String {
        self.browser.download(&format!("{name}.{extension}"), bytes.into());
        format!("Downloaded {name}.{extension} ({} bytes)", bytes.len())
    }
}

impl Host for BrowserHost {
    fn is_browser(&self) -> bool {
        true
    }

    fn games(&self) -> Vec<Listing> {
        let title = |files: &MemoryStore| title_of(&files.read("cart.toml").ok()??);
        self.games
            .iter()
            .map(|(name, files)| Listing { place: name.clone(), title: title(files).unwrap_or(name.clone()) })
            .collect()
    }

    fn default_folder(&self) -> String {
        String::new()
    }

    fn create(&mut self, _: &str, name: &str, files: FileMap) -> Result<String> {
        let name = numbered(name).find(|name| !self.games.contains_key(name)).expect("some number is free");
        self.games.insert(name.clone(), MemoryStore::default());
        let mut store = self.store(&name)?;
        files.iter().try_for_each(|(path, bytes)| store.write(path, Some(bytes))).map(|()| name)
    }

    fn open(&mut self, place: &str) -> Result<Box<dyn Store>> {
        Ok(Box::new(self.store(place)?))
    }

    fn forget(&mut self, place: &str) -> Result<()> {
        let mut store = self.store(place)?;
        let files = store.memory.files();
        self.download(place, "zip", &archive::pack(place, &files)?);
        self.games.remove(place);
        files.keys().try_for_each(|path| store.write(path, None))
    }

    fn tasks(&self) -> &'static [Task] {
        &[Task::Test, Task::Cart, Task::Page, Task::Zip]
    }

    fn run(&mut self, task: Task, Subject { place, workspace, cart }: Subject) -> Result<Job<String>> {
        let cart = cart.context("The game does not build. Mend it first.");
        let report = match task {
            Task::Test => replays::check(&*cart?, &workspace.files()?)?,
            Task::Cart => self.download(place, "cart", &cart?.to_bytes()?),
            Task::Zip => self.download(place, "zip", &archive::pack(place, &self.store(place)?.memory.files())?),
            Task::Page => {
                let (cart, mut html) = (cart?, Vec::new());
                let id = cart
                    .metadata
                    .id
                    .as_deref()
                    .context("Players' saves need an id: start cart.toml with a line such as id = \"my-game\"")?;
                let (title, save_key) =
                    (&cart.metadata.title, &format!("{:016x}", xxhash_rust::xxh3::xxh3_64(id.as_bytes())));
                Page { module: self.module, title, cart: &cart.to_bytes()?, save_key, former_keys: &[] }
                    .write(&mut html)?;
                self.download(place, "html", &html)
            }
            _ => bail!("That takes cart-tool, on a desktop."),
        };
        Ok(Job::start(&self.context, move || Ok(report)))
    }

    fn play(&mut self, samples: &[[i16; 2]]) {
        if let Some(backlog) = self.browser.sound_backlog() {
            let (left, right): (Vec<_>, Vec<_>) = self
                .queue
                .pass_through(samples, backlog as usize, AUDIO_BLOCK)
                .into_iter()
                .map(<(f32, f32)>::from)
                .unzip();
            self.browser.play(&left, &right);
        }
    }

    fn read_gamepads(&mut self, controls: &mut Controls) -> bool {
        let gamepad = |&[id, buttons, axes @ ..]: &[f64; 6]| {
            let [x, y, right_x, right_y] = axes.map(|axis| axis as f32);
            Gamepad { id: id as usize, buttons: buttons as u32, stick: [x, y], right_stick: [right_x, right_y] }
        };
        controls.set_gamepads(&Vec::from_iter(self.browser.gamepads().as_chunks().0.iter().map(gamepad)))
    }

    fn take_files(&mut self) -> Vec<Result<(String, Vec<u8>)>> {
        std::mem::take(&mut self.inbox.borrow_mut().files)
    }

    fn choose_files(&mut self) {
        self.browser.choose_files();
    }

    fn open_outside(&mut self, place: &str, path: &str) -> Result<()> {
        let bytes = self.store(place)?.read(path)?.with_context(|| format!("There is no {path}."))?;
        self.browser.download(crate::paths::file_name(path), bytes[..].into());
        Ok(())
    }

    fn sync(&mut self, is_unsaved: bool) -> Result<()> {
        let error = self.browser.storage_error(is_unsaved);
        error.map_or(Ok(()), |error| Err(anyhow!("The browser's storage says: {error}. Export a zip now.")))
    }
}
