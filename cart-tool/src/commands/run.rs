//! `cart-tool run`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use everett_console::Status;
use everett_video::atlas::Viewer;

use crate::capture::{self, Gif, Wav};
use crate::hashes::{FrameHash, Hashes};
use crate::output::Draft;
use crate::renderer::{Renderer, RendererKind};
use crate::session::{self, Session};
use crate::{project, report, state_file, text};

/// Plays a game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cart-tool run my-game --headless --input my-game/tests/win.input --gif win.gif")]
pub struct Args {
    /// A source folder or a .cart
    #[arg(default_value = ".")]
    game: PathBuf,
    /// Play with no window, as fast as possible
    #[arg(long)]
    headless: bool,
    /// How many frames to play [default: as long as the replay, or 600 without one]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// A replay to take the input from
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Start from this state, which may be RetroArch's
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// What draws the PNG and the GIF
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    renderer: RendererKind,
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

/// Plays the game, and touches no output unless it gets to the end.
pub fn run(args: Args) -> Result<()> {
    let replay = args.input.as_deref().map(text::read).transpose()?.unwrap_or_default();
    let mut session = Session::new(&project::load(&args.game)?, replay)?;
    if let Some(path) = &args.state {
        session.load_state(&state_file::read(path)?).with_context(|| path.display().to_string())?;
        session::check(&session.console)?;
    }
    if !args.headless {
        report::note("this cart-tool has no window, so the game plays headless");
    }

    session.console.show_statistics(args.overlay == Some(Overlay::Statistics));
    session.console.show_atlas(args.overlay == Some(Overlay::Atlas));

    let frames = args.frames.unwrap_or_else(|| session.default_frames());
    let mut outputs = Outputs::new(&args, &session, frames)?;
    let out = &mut io::stdout().lock();
    for _ in 0..frames {
        if session.is_over() {
            break;
        }
        session.play_frame(out)?;
        outputs.add_frame(&session)?;
    }
    outputs.finish(&session)?;
    if let Status::Ended(Some(result)) = session.console.status() {
        writeln!(out, "{result}")?;
    }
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
    fn new(args: &Args, session: &Session, frames: u64) -> Result<Self> {
        let draft = |path: &Option<PathBuf>| path.as_deref().map(Draft::new).transpose();
        let hashes = Hashes { first: session.console.frame_count(), frames: Vec::new() };
        Ok(Self {
            renderer: Renderer::new(args.renderer)?,
            png: draft(&args.png)?,
            atlas: draft(&args.atlas)?.map(|file| (file, Viewer::new())),
            gif: args.gif.as_deref().map(Gif::new).transpose()?,
            wav: args.wav.as_deref().map(|path| Wav::new(path, frames)).transpose()?,
            hashes: draft(&args.hashes)?.map(|file| (file, hashes, Renderer::software())),
            state: draft(&args.save_state)?,
        })
    }

    fn add_frame(&mut self, session: &Session) -> Result<()> {
        let frame = &session.console.frame();
        if let Some((_, viewer)) = &mut self.atlas {
            viewer.observe(&session.console.cart_frame());
        }
        if let Some(gif) = &mut self.gif {
            gif.add(|| self.renderer.render(frame))?;
        }
        if let Some(wav) = &mut self.wav {
            wav.add(session.samples())?;
        }
        if let Some((_, hashes, software)) = &mut self.hashes {
            hashes.frames.push(FrameHash::new(software.render(frame), session.samples()));
        }
        Ok(())
    }

    fn finish(mut self, session: &Session) -> Result<()> {
        let frame = &session.console.frame();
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
            file.finish_with(&session.save_state()?)?;
        }
        Ok(())
    }
}
