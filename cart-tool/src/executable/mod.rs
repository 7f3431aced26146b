//! A game as one program: the player that lies beside cart-tool, with the cart and an icon added.

mod icon;
mod resources;

use std::{env, fs, io};

use anyhow::{Context, Result, bail};
use everett_cart::Cart;
use everett_storage::bundle::{Bundle, ICON_SIDE};

pub use self::icon::Icon;

/// What a game can be exported for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// With X11 or Wayland.
    Linux,
    /// Windows 10 or later.
    Windows,
}

impl System {
    /// The file of the bare player.
    pub fn player(self) -> Result<Vec<u8>> {
        let (name, magic, is_ours): (_, &[u8], _) = match self {
            Self::Linux => ("everett-player", b"\x7FELF", cfg!(target_os = "linux")),
            Self::Windows => ("everett-player.exe", b"MZ", cfg!(windows)),
        };
        let program = env::current_exe().and_then(fs::canonicalize).context("cannot tell where cart-tool is")?;
        let path = program.with_file_name(name);
        match fs::read(&path) {
            Ok(player) if player.starts_with(magic) => Ok(player),
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(error).with_context(|| format!("cannot read {}", path.display()))
            }
            _ => bail!(
                "exporting for {self:?} needs the player for {self:?} beside cart-tool, at {}: {}",
                path.display(),
                match is_ours {
                    true => "`cargo build --release` in Everett's source makes both",
                    false => "copy it there from a release archive of this version, or use that archive's cart-tool",
                }
            ),
        }
    }
}

/// The file of a program that plays the cart. The same game gives the same bytes.
pub fn build(system: System, player: Vec<u8>, cart: &Cart, icon: &Icon) -> Result<Vec<u8>> {
    let mut program = match system {
        System::Linux => player,
        System::Windows => resources::add(&player, &cart.metadata.title, icon).context("the player is damaged")?,
    };
    Bundle { cart: cart.to_bytes()?, icon: icon.rgba(ICON_SIDE) }.append_to(&mut program);
    Ok(program)
}
