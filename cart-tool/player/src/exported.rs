//! The program of an exported game, which plays the cart at the end of its own file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches, Parser};
use everett_cart::Cart;
use everett_session::{Playback, Replay};
use everett_storage::bundle::Bundle;
use everett_video::{HEIGHT, Picture, SoftwareRenderer, WIDTH};

use crate::{Desktop, Graphics, Log, Player, Setup};

const LOG: Log = Log {
    note: |text| _ = writeln!(io::stderr(), "note: {text}"),
    error: |error| _ = writeln!(io::stderr(), "error: {error:#}"),
};

#[derive(Parser)]
struct Args {
    /// Play with no window, no input and no save, as fast as possible. --frames and --png imply it
    #[arg(long)]
    headless: bool,
    /// How many frames to play [default: 600]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Write the last frame
    #[arg(long, value_name = "FILE", value_parser = png_path)]
    png: Option<PathBuf>,
    /// Print the licences of Everett and of the libraries in this program
    #[arg(long, alias = "licences", exclusive = true)]
    licenses: bool,
}

/// Guards against a slip that would replace some other file.
fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    text.to_ascii_lowercase().ends_with(".png").then(|| text.into()).ok_or("it must end in .png")
}

/// The whole of an exported game's `main`. `licences` is the text for `--licenses`.
pub fn play_exported_game(licences: &str) -> ExitCode {
    let has_arguments = std::env::args_os().len() > 1;
    #[cfg(windows)]
    if has_arguments {
        windows::attach_console();
    }
    let Err(error) = play(licences) else { return ExitCode::SUCCESS };
    (LOG.error)(&error);
    // It was most likely started by a click, and then nobody reads standard error.
    if !has_arguments {
        #[cfg(windows)]
        windows::show_error(&format!("{error:#}"));
    }
    ExitCode::FAILURE
}

fn play(licences: &str) -> Result<()> {
    let program = std::env::current_exe().context("cannot find this program's file")?;
    let bundle = Bundle::read(&program)?.context(
        "this file has no game in it: it is cut short, or is the bare player that `cart-tool export` adds a game to",
    )?;
    let cart = Cart::from_bytes(&bundle.cart).context("the game in this file cannot be played")?;
    let args = Args::from_arg_matches(&Args::command().about(cart.metadata.title.clone()).get_matches())?;
    if args.licenses {
        // It is long, so a pager may well be closed before the end.
        _ = io::stdout().write_all(licences.as_bytes());
        return Ok(());
    }
    if args.headless || args.frames.is_some() || args.png.is_some() {
        return play_headless(&cart, &args);
    }
    let mut desktop = Desktop::connect().context("there is no display: --headless plays without one")?;
    desktop.set_icon(bundle.icon);
    let setup =
        Setup { game: program, data_folder: everett_storage::data_folder()?, start: None, tools: None, log: LOG };
    desktop.run(Player::new(Ok(cart), setup)?, Graphics::Best)
}

fn play_headless(cart: &Cart, args: &Args) -> Result<()> {
    let mut playback = Playback::muted(cart, Replay::default())?;
    for _ in 0..args.frames.unwrap_or_else(|| playback.default_frames()) {
        if playback.is_over() {
            break;
        }
        playback.play_frame(&mut io::stdout())?;
    }
    args.png.as_ref().map_or(Ok(()), |path| write_png(&playback, path))
}

fn write_png(playback: &Playback, path: &Path) -> Result<()> {
    let (mut picture, mut file) = (Picture::new(), Vec::new());
    SoftwareRenderer::new().render(&playback.console.frame(), &mut picture);
    let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&picture.to_rgb())?;
    everett_storage::write_atomically(path, &file)
}

/// The program has no console of its own there.
#[cfg(windows)]
#[allow(unsafe_code, reason = "these are calls to the system")]
mod windows {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    /// Lets it print in the terminal that started it, if one did.
    pub fn attach_console() {
        // SAFETY: it takes no pointer.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }

    pub fn show_error(text: &str) {
        let text = Vec::from_iter(text.encode_utf16().chain([0]));
        // SAFETY: the text ends in a zero, and the owner and the caption may be null.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), std::ptr::null(), MB_ICONERROR) };
    }
}
