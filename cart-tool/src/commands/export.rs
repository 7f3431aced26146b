//! `cart-tool export`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use everett_storage::{Identity, data_folder};
use everett_web::{Module, Page};

use crate::{output, project, report};

/// The console for browsers, or why the build script could not make it.
static MODULE: Result<Module, &str> = include!(concat!(env!("OUT_DIR"), "/web_module.rs"));

/// Makes one web page that plays a game, from disk or on any site
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cart-tool export --web   the game in the current folder
  cart-tool export my-game --web -o index.html")]
pub struct Args {
    /// A source folder, a .cart or a PNG cart
    #[arg(default_value = ".")]
    game: PathBuf,
    /// Export for browsers
    #[arg(long, required = true)]
    web: bool,
    /// Where to write the page [default: the game's name plus .html, in the current folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Touches the output only once the page is complete.
pub fn run(args: Args) -> Result<()> {
    let module = MODULE.map_err(|why| anyhow!("this cart-tool cannot export for the web: {why}"))?;
    let cart = project::load(&args.game)?;
    let game = fs::canonicalize(&args.game)?;
    let path = args.output.map_or_else(|| default_output(&game), Ok)?;
    ensure!(
        is_html(&path) || output::is_standard(&path),
        "{} does not end in .html, which browsers need: choose another name",
        path.display()
    );

    let bytes = cart.to_bytes().with_context(|| args.game.display().to_string())?;
    let mut html = Vec::new();
    // A build server may have no home folder, and then has no record of the game either.
    let data_folder = data_folder().ok();
    let identity = Identity::find(data_folder.as_deref().unwrap_or(&game), &cart.metadata, &game)?;
    if cart.metadata.id.is_none() {
        data_folder.iter().for_each(|folder| identity.remember(folder));
        report::note(&format!(
            "the game has no id, so players' saves are under one that only this computer knows. \
             To keep them when you export from another, start cart.toml with: id = \"{}\"",
            identity.id
        ));
    }
    let (save_key, former_keys) = (&identity.page_key(), &Vec::from_iter(identity.former_page_keys()));
    Page { module, title: &cart.metadata.title, cart: &bytes, save_key, former_keys }.write(&mut html)?;
    output::draft(&path)?.finish_with(&html)?;
    writeln!(output::messages([&path])?, "Exported {} ({} bytes)", path.display(), html.len())?;
    Ok(())
}

fn default_output(game: &Path) -> Result<PathBuf> {
    let name = if game.is_dir() { game.file_name() } else { game.file_stem() };
    let name = name.context("the folder has no name to give the page: choose one with -o")?;
    Ok(Path::new(name).with_added_extension("html"))
}

/// This also guards against a slip such as `-o main.lua`.
fn is_html(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["html", "htm"].iter().any(|html| extension.eq_ignore_ascii_case(html)))
}
