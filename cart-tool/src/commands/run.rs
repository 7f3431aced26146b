//! `cart-tool run`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use everett_cart::Cart;
use everett_console::{SavedState, Status};
use everett_session::playback::{self, Playback};
use everett_session::{FrameHash, Hashes};
use everett_storage::{Identity, data_folder, state_file};
use everett_video::atlas::Viewer;

use crate::capture::{self, Gif, Wav};
use crate::output::{self, Draft};
use crate::renderer::{Renderer, RendererKind};
use crate::{project, report, retroarch, testing, text};

/// Plays a game in a window, and reloads it whenever you save one of its files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool run my-game
  cart-tool run my-game --retroarch
  cart-tool run my-game --headless --input my-game/tests/win.input --gif win.gif")]
pub struct Args {
    /// A source folder, a .cart or a PNG cart
    #[arg(default_value = ".")]
    game: PathBuf,
    /// Play with no window, as fast as possible. --frames and every option that writes a file imply it
    #[arg(long)]
    headless: bool,
    /// Play in RetroArch
    #[arg(long, conflicts_with_all = [
        "headless", "frames", "input", "state", "renderer", "overlay", "atlas", "png", "gif", "wav", "hashes", "save_state"
    ])]
    retroarch: bool,
    /// How many frames to play [default: as long as the replay, or 600 without one]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// A replay to take the input from
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Start from this state, which may be RetroArch's
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// What draws the picture [default: gl in a window if there is a GPU, or else software]
    #[arg(long, value_enum, ignore_case = true)]
    renderer: Option<RendererKind>,
    /// Show this over the picture
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "hashes")]
    overlay: Option<Overlay>,
    /// Write the sprite cache after the last frame, with its hits, misses and evictions
    #[arg(long, value_name = "FILE")]
    atlas: Option<PathBuf>,
    /// Write the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write the play as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Write the sound
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Write each frame's hashes
    #[arg(long, value_name = "FILE")]
    hashes: Option<PathBuf>,
    /// Write the state at the end
    #[arg(long, value_name = "FILE")]
    save_state: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Overlay {
    /// The steps, Lua RAM, sprites and processes in use
    Statistics,
    /// The sprite cache
    Atlas,
}

impl Args {
    /// The files to write, each with its usual extension.
    fn files(&self) -> impl Iterator<Item = (&PathBuf, &str)> {
        let files = [
            (&self.png, "png"),
            (&self.gif, "gif"),
            (&self.wav, "wav"),
            (&self.hashes, "hashes"),
            (&self.atlas, "png"),
            (&self.save_state, "state"),
        ];
        files.into_iter().filter_map(|(path, extension)| Some((path.as_ref()?, extension)))
    }
}

/// Plays the game in RetroArch, in a window or headless.
pub fn run(args: Args) -> Result<()> {
    args.files().try_for_each(|(path, extension)| output::check_replaceable(path, extension))?;
    if args.retroarch {
        let cart = project::load(&args.game)?;
        let data_folder = data_folder()?;
        let identity = Identity::find(&data_folder, &cart.metadata, &args.game)?;
        identity.remember(&data_folder);
        retroarch::play(&cart, &identity.name)
    } else if args.headless || args.frames.is_some() || args.files().next().is_some() {
        play_headless(&project::load(&args.game)?, &args)
    } else {
        play_in_window(args)
    }
}

#[cfg(not(feature = "window"))]
fn play_in_window(args: Args) -> Result<()> {
    record_demo(args, "this cart-tool was built with no window")
}

#[cfg(feature = "window")]
fn play_in_window(args: Args) -> Result<()> {
    use everett_player::{Desktop, Panel};

    let Some(desktop) = Desktop::connect() else { return record_demo(args, "there is no display") };
    let start = crate::window::start(args.input.as_deref(), args.state.as_deref())?;
    let panel = args.overlay.map_or(Panel::None, |overlay| match overlay {
        Overlay::Statistics => Panel::Processes,
        Overlay::Atlas => Panel::Atlas,
    });
    crate::window::play(desktop, &args.game, start, panel, args.renderer)
}

fn record_demo(mut args: Args, reason: &str) -> Result<()> {
    project::check_is_game(&args.game)?;
    let cart = project::load(&args.game)?;
    if args.input.is_none() && args.state.is_none() {
        args.input = testing::demo(&args.game);
    }
    let with = args.input.as_ref().map(|replay| format!(" with {}", replay.display())).unwrap_or_default();
    report::note(&format!("{reason}, so the game plays headless{with}"));
    let gif = capture::new_capture(&args.game.clone(), "demo", "gif", |path| {
        play_headless(&cart, &Args { gif: Some(path.to_owned()), ..args })
    })?;
    report::note(&format!("wrote {}", gif.display()));
    Ok(())
}

/// It touches no output unless it gets to the end.
fn play_headless(cart: &Cart, args: &Args) -> Result<()> {
    let replay = args.input.as_deref().map(text::read).transpose()?.unwrap_or_default();
    let state = args.state.as_deref().map(state_file::read).transpose()?;
    // A state of release 0.1.0 plays on the cart that that release built from the same sources.
    let matching = state.as_ref().and_then(|state| cart.matching(SavedState::parse(state).ok()?.cart()));
    let mut playback = Playback::new(matching.as_deref().unwrap_or(cart), replay)?;
    if let Some((path, state)) = args.state.as_ref().zip(state) {
        playback.load_state(&state).with_context(|| path.display().to_string())?;
        playback::check(&playback.console)?;
    }
    playback.console.mute(args.wav.is_none() && args.hashes.is_none());
    playback.console.show_statistics(args.overlay == Some(Overlay::Statistics));
    playback.console.show_atlas(args.overlay == Some(Overlay::Atlas));

    let frames = args.frames.unwrap_or_else(|| playback.default_frames());
    let mut outputs = Outputs::new(args, &playback, frames)?;
    let out = &mut output::messages(args.files().map(|(path, _)| path))?;
    for _ in 0..frames {
        if playback.is_over() {
            break;
        }
        playback.play_frame(out)?;
        outputs.add_frame(&playback)?;
    }
    outputs.finish(&playback, args.state.is_none())?;
    if let Status::Ended(Some(result)) = playback.console.status() {
        writeln!(out, "{result}")?;
    }
    playback.console.advice().into_iter().for_each(report::note);
    Ok(())
}

/// The files that a run writes. A frame is drawn only if one of them needs it.
struct Outputs {
    renderer: Renderer,
    png: Option<Draft>,
    atlas: Option<(Draft, Viewer)>,
    gif: Option<Gif>,
    wav: Option<Wav>,
    /// With a renderer of their own, as hashes are always of the software picture.
    hashes: Option<(Draft, Hashes, Renderer)>,
    state: Option<Draft>,
}

impl Outputs {
    fn new(args: &Args, playback: &Playback, frames: u64) -> Result<Self> {
        let draft = |path: &Option<PathBuf>| path.as_deref().map(output::draft).transpose();
        let hashes = Hashes { first: playback.console.frame_count(), frames: Vec::new() };
        Ok(Self {
            renderer: Renderer::new(args.renderer.unwrap_or_default())?,
            png: draft(&args.png)?,
            atlas: draft(&args.atlas)?.map(|file| (file, Viewer::new())),
            gif: args.gif.as_deref().map(Gif::new).transpose()?,
            wav: args.wav.as_deref().map(|path| Wav::new(path, frames)).transpose()?,
            hashes: draft(&args.hashes)?.map(|file| (file, hashes, Renderer::software())),
            state: draft(&args.save_state)?,
        })
    }

    fn add_frame(&mut self, playback: &Playback) -> Result<()> {
        let frame = || playback.console.frame();
        if let Some((_, viewer)) = &mut self.atlas {
            viewer.observe(&playback.console.cart_frame());
        }
        if let Some(gif) = &mut self.gif {
            gif.add(|| self.renderer.render(&frame()))?;
        }
        if let Some(wav) = &mut self.wav {
            wav.add(playback.samples())?;
        }
        if let Some((_, hashes, software)) = &mut self.hashes {
            hashes.frames.push(FrameHash::new(software.render(&frame()), playback.samples()));
        }
        Ok(())
    }

    fn finish(mut self, playback: &Playback, is_from_power_on: bool) -> Result<()> {
        let frame = &playback.console.frame();
        if let Some(file) = self.png {
            file.finish_with(&capture::png(self.renderer.render(frame))?)?;
        }
        if let Some((file, viewer)) = self.atlas {
            file.finish_with(&capture::rgb_png(Viewer::WIDTH, Viewer::HEIGHT, &viewer.to_rgb())?)?;
        }
        if let Some(mut gif) = self.gif {
            if gif.is_empty() {
                gif.add(|| self.renderer.render(frame))?;
            }
            gif.finish()?;
        }
        if let Some(wav) = self.wav {
            wav.finish()?;
        }
        if let Some((file, hashes, _)) = self.hashes {
            file.finish_with(hashes.to_string().as_bytes())?;
        }
        if let Some(file) = self.state {
            file.finish_with(&if is_from_power_on {
                playback.save_state_with_input()
            } else {
                playback.save_state()
            }?)?;
        }
        Ok(())
    }
}
