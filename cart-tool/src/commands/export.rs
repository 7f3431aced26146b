//! `cart-tool export`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use everett_cart::Cart;
use everett_storage::bundle::Bundle;
use everett_storage::{Identity, data_folder};
use everett_web::{Module, Page};

use crate::executable::{self, Icon, System};
use crate::{label, output, project, report};

/// The console for browsers, or why the build script could not make it.
static MODULE: Result<Module, &str> = include!(concat!(env!("OUT_DIR"), "/web_module.rs"));

/// Makes one file that plays a game: a web page, or a program for Linux or Windows
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true), after_help = "Examples:
  cart-tool export --web   the game in the current folder
  cart-tool export my-game --web -o index.html
  cart-tool export my-game --windows -o my-game.exe")]
pub struct Args {
    /// A source folder, a .cart or a PNG cart
    #[arg(default_value = ".")]
    game: PathBuf,
    /// Export for browsers
    #[arg(long, group = "target")]
    web: bool,
    /// Export for Linux
    #[arg(long, group = "target")]
    linux: bool,
    /// Export for Windows
    #[arg(long, group = "target")]
    windows: bool,
    /// Where to write it [default: the game's name plus .html, .x86_64 or .exe, in the current folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Touches the output only once it is complete.
pub fn run(args: Args) -> Result<()> {
    let (path, file) = match (args.linux, args.windows) {
        (true, _) => program(&args, System::Linux),
        (_, true) => program(&args, System::Windows),
        _ => page(&args),
    }?;
    output::draft(&path)?.finish_with(&file)?;
    if args.linux && !output::is_standard(&path) {
        allow_running(&path)?;
    }
    writeln!(output::messages([&path])?, "Exported {} ({} bytes)", path.display(), file.len())?;
    Ok(())
}

fn page(args: &Args) -> Result<(PathBuf, Vec<u8>)> {
    let module = MODULE.map_err(|why| anyhow!("this cart-tool cannot export for the web: {why}"))?;
    let cart = project::load(&args.game)?;
    let path = output_path(args, "html")?;
    // This also guards against a slip such as `-o main.lua`.
    ensure!(
        ["html", "htm"].contains(&project::extension(&path).as_str()) || output::is_standard(&path),
        "{} does not end in .html, which browsers need: choose another name",
        path.display()
    );

    let bytes = cart.to_bytes().with_context(|| args.game.display().to_string())?;
    let (identity, mut html) = (identity(&args.game, &cart)?, Vec::new());
    let (save_key, former_keys) = (&identity.page_key(), &Vec::from_iter(identity.former_page_keys()));
    Page { module, title: &cart.metadata.title, cart: &bytes, save_key, former_keys }.write(&mut html)?;
    Ok((path, html))
}

fn program(args: &Args, system: System) -> Result<(PathBuf, Vec<u8>)> {
    let player = system.player()?;
    let mut cart = project::load(&args.game)?;
    let path = output_path(args, if system == System::Windows { "exe" } else { "x86_64" })?;
    if output::is_standard(&path) {
        output::check_replaceable(&path, "exe")?;
    } else {
        let (name, is_exe) = (path.display(), project::extension(&path) == "exe");
        ensure!(
            is_exe || system != System::Windows,
            "{name} does not end in .exe, which Windows needs: choose another name"
        );
        ensure!(
            !is_exe || system == System::Windows,
            "{name} would be taken for a Windows program: choose another name"
        );
        let has_contents = fs::metadata(&path).is_ok_and(|file| file.is_file() && file.len() > 0);
        ensure!(
            !has_contents || Bundle::read(&path)?.is_some(),
            "{name} exists and is not an exported game: remove it or choose another name"
        );
    }

    let icon =
        Icon::of_sprite(&cart).map_or_else(|| label::art(&args.game, &cart).map(|art| Icon::of_picture(&art)), Ok)?;
    // The saves must follow the game wherever its file is put.
    cart.metadata.id = Some(identity(&args.game, &cart)?.id);
    Ok((path, executable::build(system, player, &cart, &icon)?))
}

/// What players' saves will be kept under.
fn identity(game: &Path, cart: &Cart) -> Result<Identity> {
    // A build server may have no home folder, and then has no record of the game either.
    let data_folder = data_folder().ok();
    let identity = Identity::find(data_folder.as_deref().unwrap_or(game), &cart.metadata, game)?;
    if cart.metadata.id.is_none() {
        data_folder.iter().for_each(|folder| identity.remember(folder));
        report::note(&format!(
            "the game has no id, so players' saves are under one that only this computer knows. \
             To keep them when you export from another, start cart.toml with: id = \"{}\"",
            identity.id
        ));
    }
    Ok(identity)
}

fn output_path(args: &Args, extension: &str) -> Result<PathBuf> {
    if let Some(path) = &args.output {
        return Ok(path.clone());
    }
    let game = fs::canonicalize(&args.game)?;
    let name = if game.is_dir() { game.file_name() } else { game.file_stem() };
    let name = name.context("the folder has no name to give the file: choose one with -o")?;
    Ok(Path::new(name).with_added_extension(extension))
}

/// Whoever may read the file may run it.
#[cfg(unix)]
fn allow_running(path: &Path) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(path)?.permissions().mode();
    let allowed = fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2));
    allowed.with_context(|| format!("cannot mark {} as a program", path.display()))
}

#[cfg(not(unix))]
fn allow_running(path: &Path) -> Result<()> {
    report::note(&format!(
        "Windows cannot mark a file as a Linux program, so on Linux run: chmod +x {}",
        path.display()
    ));
    Ok(())
}
