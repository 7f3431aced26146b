//! `cart-tool new`, `install` and the rest of what a new maker meets, run as they would run it.

mod command_line;
#[cfg(target_os = "linux")]
mod install;
mod links;
mod new;
mod profile;
mod stubs;
mod tutorial;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const CART_TOOL: &str = env!("CARGO_BIN_EXE_cart-tool");

/// A scratch home folder, on a machine with no display and no programs.
struct Home(TempDir);

impl Home {
    /// It is on the disk that cart-tool is on, so that it can hold a link to it.
    fn new() -> Self {
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    #[track_caller]
    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.env_clear().env("HOME", self.0.path()).env("PATH", self.path("bin")).current_dir(&self.0);
        command
    }

    /// Runs cart-tool in a folder.
    #[track_caller]
    fn succeeds(&self, folder: &str, args: &str) -> String {
        printed(self.command(CART_TOOL).current_dir(self.path(folder)).args(args.split(' ')), 0)
    }

    #[track_caller]
    fn fails(&self, args: &str, expected: &[&str]) {
        assert_has(&printed(self.command(CART_TOOL).args(args.split(' ')), 1), expected);
    }
}

/// Standard output and then standard error.
#[track_caller]
fn printed(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{text}");
    text
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn page(name: &str) -> String {
    fs::read_to_string(in_repository(&format!("docs/{name}.md"))).unwrap()
}
