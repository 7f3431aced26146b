//! From `initialize` to a game that is being debugged.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use everett_cart::Cart;
use everett_debugger::Debugger;
use everett_session::playback::DEFAULT_FRAMES;
use everett_session::{Playback, Replay, Session, Start};
use everett_storage::state_file;
use serde::Deserialize;
use serde_json::{Value, json};

use super::adapter::Adapter;
use super::client::{Client, Features, Request};
use crate::{project, text};

/// The arguments of `launch`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Launch {
    pub game: PathBuf,
    input: Option<PathBuf>,
    state: Option<PathBuf>,
    pub frames: Option<u64>,
    #[serde(default)]
    headless: bool,
    #[serde(default)]
    pub stop_on_entry: bool,
    #[serde(default)]
    pub no_debug: bool,
}

/// A play with nobody at the controls.
pub struct DebuggedPlay {
    /// It is on its way to the state, or else at power-on.
    pub debugger: Debugger,
    /// The frames that had finished in the state, or 0.
    pub start: u64,
}

/// Opens a game as `run --headless` does, with `frames` to play after any state. A state that comes alone brings its
/// past too, if `wants_past` says so of the frames that it has finished. One that has failed always does.
pub fn open(
    cart: Cart,
    (input, state): (Option<&Path>, Option<&Path>),
    frames: Option<u64>,
    wants_past: impl Fn(u64) -> bool,
) -> Result<DebuggedPlay> {
    let replay: Replay = input.map(text::read).transpose()?.unwrap_or_default();
    let (mut playback, cart) = (Playback::new(&cart, replay)?, Arc::new(cart));
    if let Some(path) = state {
        let (bytes, named) = (state_file::read(path)?, || path.display().to_string());
        if input.is_none() {
            let session = Session::new(cart.clone(), Start::State(bytes.clone())).with_context(named)?;
            let start = session.place();
            if session.failure().is_some() || session.progress().is_some() || wants_past(start) {
                let mut debugger = Debugger::of(&session)?;
                debugger.add_frames(frames.unwrap_or(DEFAULT_FRAMES));
                return Ok(DebuggedPlay { debugger, start });
            }
        }
        playback.load_state(&bytes).with_context(named)?;
        everett_session::playback::check(&playback.console)?;
    }
    let (start, frames) = (playback.console.frame_count(), frames.unwrap_or_else(|| playback.default_frames()));
    Ok(DebuggedPlay { debugger: Debugger::new(cart, playback, frames), start })
}

/// Answers requests until a launch succeeds, and then debugs that game.
pub(super) fn serve(client: Client) -> Result<()> {
    let mut adapter = Adapter::new(client);
    loop {
        adapter.client.flush()?;
        adapter.client.wait();
        if !adapter.client.poll()? {
            return Ok(());
        }
        let Some(request) = adapter.client.requests.pop_front() else { continue };
        let result = match request.command.as_str() {
            "initialize" => initialize(&mut adapter.client, &request),
            "launch" => match prepare(&mut adapter, &request) {
                Ok(game) => {
                    adapter.client.respond(&request, Ok(json!({})));
                    return game(adapter);
                }
                Err(error) => Err(error),
            },
            "setBreakpoints" => adapter.set_early_breakpoints(&request),
            "configurationDone" => Ok(adapter.finish_configuration()),
            "setExceptionBreakpoints" | "disconnect" => Ok(json!({})),
            "threads" => Ok(json!({ "threads": [] })),
            "attach" => Err(anyhow!("there is nothing to attach to: use a `launch` configuration")),
            command => Err(anyhow!("{command} needs a game, and none has been launched")),
        };
        let is_initialized = request.command == "initialize" && result.is_ok();
        adapter.client.respond(&request, result);
        if is_initialized {
            adapter.client.event("initialized", json!({}));
        } else if request.command == "disconnect" {
            return adapter.client.flush();
        }
    }
}

fn initialize(client: &mut Client, request: &Request) -> Result<Value> {
    let features: Features = request.arguments()?;
    ensure!(features.path_format.as_deref() != Some("uri"), "files must be named by their paths, and not by URIs");
    client.features = features;
    Ok(json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsHitConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsDataBreakpoints": true,
        "supportsStepBack": true,
        "supportsEvaluateForHovers": true,
        "supportsClipboardContext": true,
        "supportsExceptionInfoRequest": true,
        "supportsDelayedStackTraceLoading": true,
        "supportsCancelRequest": true,
        "supportsTerminateRequest": true,
    }))
}

/// Debugs a game until the editor has gone.
type Game = Box<dyn FnOnce(Adapter) -> Result<()>>;

fn prepare(adapter: &mut Adapter, request: &Request) -> Result<Game> {
    let mut launch: Launch = request.arguments()?;
    launch.game = std::path::absolute(&launch.game).context("`game` is empty")?;
    // A launch configuration does not know which folder the editor starts us in.
    for path in [&mut launch.input, &mut launch.state] {
        *path = path.take().filter(|path| !path.as_os_str().is_empty()).map(|path| match launch.game.join(&path) {
            beside_game if !path.exists() && beside_game.exists() => beside_game,
            _ => path,
        });
    }
    let game = match in_window(adapter, &launch)? {
        Some(game) => game,
        None => {
            let files = (launch.input.as_deref(), launch.state.as_deref());
            let debugger = open(project::load(&launch.game)?, files, launch.frames, |_| true)?.debugger;
            Box::new(|adapter| super::serve_headless(adapter, debugger))
        }
    };
    adapter.launch = Some(launch);
    Ok(game)
}

#[cfg(not(feature = "window"))]
fn in_window(adapter: &mut Adapter, launch: &Launch) -> Result<Option<Game>> {
    if !launch.headless {
        adapter.client.say("important", "This cart-tool was built with no window, so the game plays headless.");
    }
    Ok(None)
}

#[cfg(feature = "window")]
fn in_window(adapter: &mut Adapter, launch: &Launch) -> Result<Option<Game>> {
    if launch.headless {
        return Ok(None);
    }
    // Connecting can be done only once, so all that may fail comes first.
    let start = crate::window::start(launch.input.as_deref(), launch.state.as_deref())?;
    let mut player = crate::window::open(&launch.game, start)?;
    if let Some(error) = player.build_error() {
        anyhow::bail!("{error}");
    }
    let Some(desktop) = everett_player::Desktop::connect() else {
        adapter.client.say("important", "There is no display, so the game plays headless.");
        return Ok(None);
    };
    Ok(Some(Box::new(|adapter| {
        player.attach(Box::new(adapter))?;
        desktop.run(player, everett_player::Graphics::Best)
    })))
}
