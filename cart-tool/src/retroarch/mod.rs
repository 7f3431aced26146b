//! The user's RetroArch, and the files that it needs from us.

mod setup;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use directories::{BaseDirs, ProjectDirs};
use everett_cart::Cart;
use everett_console::Console;

pub use self::setup::Setup;
use crate::output;

const CORE: &str = "everett_libretro";
/// RetroArch keeps rewind and run-ahead off for a core that has none.
const INFO: &str = include_str!("everett_libretro.info");

const FLATPAK: &str = "org.libretro.RetroArch";
const MAC_PROGRAM: &str = "Applications/RetroArch.app/Contents/MacOS/RetroArch";

/// For one play. Without the first, RetroArch would write them all into the user's configuration as it quits.
const SETTINGS: &str = r#"config_save_on_exit = "false"
core_info_cache_enable = "false"
input_auto_game_focus = "2"
rewind_enable = "true"
video_smooth = "false"
video_scale_integer = "true"
"#;

/// RetroArch's rewind buffer must have room for a whole state, and only what is left over holds the past.
const REWIND_HISTORY_BYTES: usize = 64 << 20;

/// One of the core's two files, under the name that RetroArch wants.
pub struct CoreFile {
    /// With no folder.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl CoreFile {
    /// The library at `path`, or else the one beside this program, and its `.info` file.
    pub fn both(path: Option<&Path>) -> Result<[CoreFile; 2]> {
        let path = path.map_or_else(library_beside_us, |path| Ok(path.to_owned()))?;
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let info = CoreFile { name: format!("{CORE}.info"), bytes: INFO.into() };
        Ok([CoreFile { name: format!("{CORE}{DLL_SUFFIX}"), bytes }, info])
    }

    /// Returns its path. A RetroArch that is running keeps the old file.
    pub fn write_into(&self, folder: &Path) -> Result<PathBuf> {
        let path = folder.join(&self.name);
        output::write_atomically(&path, &self.bytes).map(|()| path)
    }
}

fn library_beside_us() -> Result<PathBuf> {
    let program = env::current_exe().and_then(fs::canonicalize).context("cannot tell where cart-tool is")?;
    let [built, renamed] = [DLL_PREFIX, ""].map(|prefix| program.with_file_name(format!("{prefix}{CORE}{DLL_SUFFIX}")));
    let missing = format!(
        "the core is not beside cart-tool, at {}: `cargo build --release` in Everett's source makes both",
        built.display()
    );
    [built, renamed].into_iter().find(|path| path.is_file()).context(missing)
}

/// Where we keep files for RetroArch. It is no cache, because RetroArch may put a game's save beside its cart.
pub fn own_folder() -> Result<PathBuf> {
    Ok(ProjectDirs::from("", "", "everett").context("there is no home folder")?.data_dir().join("retroarch"))
}

/// Plays a cart until RetroArch quits, with nothing installed and no setting changed. RetroArch names
/// the saves after the cart's file, so `name` must be this game's alone.
pub fn play(cart: &Cart, name: &str) -> Result<()> {
    let folder = own_folder()?;
    let mut command = launcher(&folder)?;
    let [library, info] = CoreFile::both(None)?;
    let library = library.write_into(&folder)?;
    info.write_into(&folder)?;

    let (content, settings) = (folder.join(format!("{name}.cart")), folder.join("play.cfg"));
    output::write_atomically(&content, &cart.to_bytes()?)?;
    // RetroArch has no way to escape a quote in a setting, or a bar in the name of a file of settings.
    let text = folder.to_str().filter(|text| !text.contains(['"', '|', '\n']));
    let text = text.with_context(|| format!("RetroArch cannot be told of a folder named {}", folder.display()))?;
    let folders = format!("libretro_directory = \"{text}\"\nlibretro_info_path = \"{text}\"\n");
    let rewind = format!("rewind_buffer_size = \"{}\"\n", Console::new(cart)?.state_size() + REWIND_HISTORY_BYTES);
    output::write_atomically(&settings, [SETTINGS, &rewind, &folders].concat().as_bytes())?;

    command.arg("--appendconfig").arg(settings).arg("-L").arg(library).arg(content);
    let status = command.status().with_context(|| format!("cannot start {}", command.get_program().display()))?;
    ensure!(status.success(), "RetroArch ended with {status}. This shows why:\n  {command:?} --verbose");
    Ok(())
}

/// A command that starts a RetroArch which can reach `folder`.
fn launcher(folder: &Path) -> Result<Command> {
    let home = BaseDirs::new().context("there is no home folder")?.home_dir().to_owned();
    let usual =
        [Path::new("/").join(MAC_PROGRAM), home.join(MAC_PROGRAM), setup::windows_folder().join("retroarch.exe")];
    let Some(program) = on_path("retroarch").or_else(|| usual.into_iter().find(|program| program.is_file())) else {
        let flatpak = on_path("flatpak").context("RetroArch is not installed, or `retroarch` is not on the PATH")?;
        let mut command = Command::new(flatpak);
        command.arg("run").arg(format!("--filesystem={}", folder.display())).arg(FLATPAK);
        return Ok(command);
    };
    // Debian's RetroArch aborts without a session bus.
    let needs_bus = cfg!(target_os = "linux") && env::var_os("DBUS_SESSION_BUS_ADDRESS").is_none();
    let Some(session) = on_path("dbus-run-session").filter(|_| needs_bus) else { return Ok(Command::new(program)) };
    let mut command = Command::new(session);
    command.arg("--").arg(program);
    Ok(command)
}

fn on_path(program: &str) -> Option<PathBuf> {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&name)).find(|path| path.is_file())
}
