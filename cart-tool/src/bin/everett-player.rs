//! The program that `cart-tool export` makes an executable game from. It links nothing of cart-tool's.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    everett_player::play_exported_game(include_str!(concat!(env!("OUT_DIR"), "/player-licences.txt")))
}
