//! The browser has 32-bit words and its own compiler, and must play exactly as this machine does.

use std::fs;
use std::io;
use std::path::Path;

use base64::prelude::*;
use cart_tool::project;
use cart_tool::testing::Suite;
use everett_cart::Cart;
use everett_session::{Hashes, Playback, Replay};
use serde_json::json;

use crate::browser::{Browser, WITHOUT_WEBGL};
use crate::{Site, assert_has, carts};

/// Frames in one call to the browser, which must answer in good time.
const BATCH: usize = 500;

const HELPERS: &str = "
    player.game.toggle_pause();
    function play(frames) {
      return frames.map(([input, isHashed]) => {
        for (let ticks = 0; !game.tick(input); ticks++) {
          // No timeout can end a script that never yields.
          const error = game.take_error() ?? (ticks > 10000 && `no frame finishes: ${game.status()}`);
          if (error) throw new Error(error);
        }
        game.take_printed();
        return isHashed ? game.hashes() : null;
      });
    }
    async function start(replay) {
      window.game?.free();
      window.game = wasm_bindgen.Game.for_replay(await unpack('cart'), replay);
    }
    async function packedState() {
      const packed = new Blob([game.save_state()]).stream().pipeThrough(new CompressionStream('gzip'));
      return (await new Response(packed).bytes()).toBase64();
    }
    async function loadPacked(text) {
      const state = new Blob([Uint8Array.fromBase64(text)]).stream().pipeThrough(new DecompressionStream('gzip'));
      return game.load_state(await new Response(state).bytes());
    }";

fn open(browser: &mut Browser, url: &str) {
    browser.open(url);
    browser.eval(HELPERS);
}

/// States are mostly zeros, and too large to pass as they are.
fn state_of(browser: &mut Browser) -> Vec<u8> {
    let packed = BASE64_STANDARD.decode(browser.eval("packedState()").as_str().unwrap()).unwrap();
    let mut state = Vec::new();
    io::copy(&mut flate2::read::GzDecoder::new(&packed[..]), &mut state).unwrap();
    state
}

fn restore(browser: &mut Browser, state: &[u8]) {
    let mut packed = Vec::new();
    io::copy(&mut flate2::read::GzEncoder::new(state, flate2::Compression::fast()), &mut packed).unwrap();
    browser.eval(&format!("loadPacked('{}')", BASE64_STANDARD.encode(packed)));
}

/// Plays these frames in the browser, and gives the hashes of every `stride`th.
fn play(browser: &mut Browser, replay: &Replay, frames: &[u64], stride: u64) -> Vec<(u64, String)> {
    let mut hashes = Vec::new();
    for batch in frames.chunks(BATCH) {
        let inputs = batch.iter().map(|&frame| {
            assert!(replay.writes(frame).is_empty(), "the page has no cheats");
            let mut input = Replay::default();
            input.record(0, replay.input(frame));
            json!([input.to_string(), frame % stride == 0])
        });
        let answers = browser.eval(&format!("play({})", json!(Vec::from_iter(inputs))));
        let answers = batch.iter().zip(answers.as_array().unwrap());
        hashes.extend(answers.filter_map(|(&frame, hashes)| Some((frame, hashes.as_str()?.to_owned()))));
    }
    hashes
}

/// Half way, the two machines must have the same state, and each goes on in a new console from the other's.
fn play_on_both(browser: &mut Browser, cart: &Cart, replay: &Replay, frames: u64, stride: u64) -> Vec<(u64, String)> {
    let start = |browser: &mut Browser| {
        browser
            .eval(&format!("start({})", json!(Replay::with_save(replay.save()).with_seed(replay.seed()).to_string())));
        Playback::new(cart, replay.clone()).unwrap()
    };
    let (mut here, mut hashes) = (start(browser), Vec::new());
    for half in [0..frames / 2, frames / 2..frames] {
        hashes.extend(play(browser, replay, &Vec::from_iter(half.clone()), stride));
        half.clone().for_each(|_| here.play_frame(&mut io::sink()).unwrap());
        let (ours, theirs) = (here.save_state().unwrap(), state_of(browser));
        assert!(ours == theirs, "the states of {} differ after {} frames", cart.metadata.title, half.end);
        here = start(browser);
        assert_eq!(here.console.load_state(&theirs), Ok(()));
        restore(browser, &ours);
    }
    hashes
}

fn check_replays(browser: &mut Browser, folder: &Path, most_frames: usize, stride: u64) {
    let (site, cart) = (Site::new(), project::load(folder).unwrap());
    fs::write(site.path("game.cart"), cart.to_bytes().unwrap()).unwrap();
    open(browser, &site.export("game.cart"));
    for test in Suite::open(folder).unwrap().tests() {
        let replay = fs::read_to_string(&test.input).unwrap().parse().unwrap();
        let wanted: Hashes = fs::read_to_string(&test.hashes).unwrap().parse().unwrap();
        let frames = wanted.frames.len().min(most_frames) as u64;
        let hashes = play_on_both(browser, &cart, &replay, frames, stride);
        assert_eq!(hashes.len() as u64, frames.div_ceil(stride));
        for (frame, hashes) in &hashes {
            let wanted = wanted.frames[*frame as usize];
            let wanted = format!("{:016x} {:016x}", wanted.video, wanted.audio);
            assert_eq!(hashes, &wanted, "frame {frame} of {}", test.input.display());
        }
        println!("{}: {} frames match", test.input.display(), hashes.len());
    }
}

fn check_every_cart(most_frames: usize, stride: u64) {
    let mut browser = Browser::start(WITHOUT_WEBGL);
    let entries = [carts(), carts().join("examples")].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let folders =
        Vec::from_iter(entries.map(|entry| entry.unwrap().path()).filter(|path| path.join("cart.toml").exists()));
    assert!(folders.len() >= 2);
    folders.iter().for_each(|folder| check_replays(&mut browser, folder, most_frames, stride));
}

#[test]
fn the_start_of_every_replay_has_its_hashes_and_states() {
    check_every_cart(400, 7);
}

#[test]
#[ignore = "it takes minutes"]
fn every_frame_of_every_replay_has_its_hashes() {
    check_every_cart(usize::MAX, 1);
}

#[test]
fn the_states_of_the_first_release_open_at_once_whatever_their_journals_hold() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    let folder = fs::canonicalize(carts().join("../tests/frozen/v1/states")).unwrap();
    for name in ["clicker-full-journal", "tangle-mid-frame", "invaders-level-menu"] {
        let wanted: Hashes = fs::read_to_string(folder.join(name).with_extension("hashes")).unwrap().parse().unwrap();
        open(&mut browser, &site.export(folder.join(name.split('-').next().unwrap()).with_extension("cart")));
        // The page's own loop is stopped, so the state's frame can only have come from loading it.
        browser.eval("player.refresh = () => {}; window.game = player.game; window.before = game.status()");
        browser.choose_state(&folder.join(name).with_extension("state"));
        browser.wait_for("game.status() !== before");
        assert_has(browser.eval("game.status()").as_str().unwrap(), &format!("frame {}", wanted.first));
        browser.eval("game.toggle_pause(); game.wake()");
        let hashes = play(&mut browser, &Replay::default(), &Vec::from_iter(0..60), 1);
        let wanted = wanted.frames.iter().map(|hash| format!("{:016x} {:016x}", hash.video, hash.audio));
        assert!(hashes.into_iter().map(|(_, hashes)| hashes).eq(wanted), "{name}");
    }
    browser.assert_clean();
}

/// A state holds every value that the script keeps, and the steps that it took.
#[test]
fn numbers_past_32_bits_and_nans_leave_the_same_state() {
    let (site, mut browser) = (Site::new(), Browser::start(WITHOUT_WEBGL));
    open(&mut browser, &site.game("edges", "title = 'Edges'\nram = 16", include_str!("edges.lua")));
    let cart = project::load(&site.path("edges")).unwrap();
    let mut playback = Playback::new(&cart, Replay::default()).unwrap();
    while !playback.is_over() {
        playback.play_frame(&mut io::sink()).unwrap();
    }
    play_on_both(&mut browser, &cart, &Replay::default(), playback.console.frame_count(), u64::MAX);
}
