//! An X server of the test's own, the player in it, and what is on its screen.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a failure waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A process that ends with the test, even one that fails.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Unlike `Child::kill`, this lets Xvfb remove its socket.
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            _ = Command::new("sh").args(["-c", "kill $0", &self.0.id().to_string()]).status();
            _ = self.0.wait();
        }
    }
}

/// A scratch folder with a source folder named `game`, and a home of its own.
pub struct Folder(TempDir);

impl Folder {
    pub fn new(main: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.save("cart.toml", "title = 'Window test'\nmouse = true");
        folder.save("main.lua", main);
        folder
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    /// Saves one of the game's files by rename, as many editors do.
    pub fn save(&self, file: &str, text: &str) {
        let path = self.path("game").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path.with_extension("tmp"), text).unwrap();
        fs::rename(path.with_extension("tmp"), path).unwrap();
    }

    /// The command, with no display and no sound device.
    pub fn cart_tool(&self, args: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_cart-tool"), args)
    }

    /// The same for any program.
    pub fn program(&self, program: impl AsRef<OsStr>, args: &str) -> Command {
        let mut command = Command::new(program);
        command.env_remove("WAYLAND_DISPLAY");
        command
            .args(args.split_whitespace())
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env("ALSA_CONFIG_PATH", "/dev/null");
        command.envs(["HOME", "XDG_DATA_HOME"].map(|name| (name, self.path("home")))).env("TMPDIR", self.0.path());
        command
    }
}

pub struct Stage<'a> {
    player: Process,
    _server: Process,
    display: String,
    folder: &'a Folder,
    /// The window's id.
    pub window: String,
}

impl<'a> Stage<'a> {
    /// Starts the player, whose window is at the top left with a scale of 2.
    pub fn open(folder: &'a Folder, player: Command) -> Self {
        Self::open_titled(folder, player, "Window.test")
    }

    /// The same for a game whose title matches this pattern.
    pub fn open_titled(folder: &'a Folder, mut player: Command, title: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24 -fbdir".split(' ')).arg(folder.path(""));
        let mut server = Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is needed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        player.env("DISPLAY", &display).stderr(File::create(folder.path("stderr")).unwrap());
        let player = Process(player.spawn().unwrap());
        let mut stage = Self { player, _server: server, display, folder, window: String::new() };
        stage.window =
            stage.wait_for("a window", || stage.try_xdotool(&format!("search --onlyvisible --name ^{title}$")));
        stage.xdotool(&format!("windowfocus --sync {}", stage.window));
        stage
    }

    #[track_caller]
    pub fn xdotool(&self, args: &str) {
        self.try_xdotool(args).expect("xdotool failed");
    }

    fn try_xdotool(&self, args: &str) -> Option<String> {
        let output = Command::new("xdotool").args(args.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("xdotool is needed");
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap().trim().to_owned())
    }

    /// Gives the keyboard a layout, such as `de`.
    pub fn set_layout(&self, layout: &str) {
        let status = Command::new("setxkbmap").arg(layout).env("DISPLAY", &self.display).status();
        assert!(status.expect("setxkbmap is needed").success());
    }

    /// Puts text on the clipboard, for as long as the result lives.
    pub fn copy(&self, text: &str) -> impl Drop + use<> {
        let mut xclip = Command::new("xclip");
        xclip.args(["-quiet", "-selection", "clipboard"]).env("DISPLAY", &self.display);
        let mut xclip = Process(xclip.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("xclip is needed"));
        xclip.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        BufReader::new(xclip.0.stderr.as_mut().unwrap()).lines().next();
        xclip
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.folder.path("stderr")).unwrap()
    }

    pub fn screen(&self) -> Vec<u8> {
        fs::read(self.folder.path("Xvfb_screen0")).unwrap()
    }

    /// A pixel of the X screen, as `0xRRGGBB`. Xvfb keeps the screen as an XWD file: a header, colours, and rows.
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        let file = self.screen();
        let word = |offset: usize| file[offset..][..4].try_into().unwrap();
        let [header, pitch, colors] = [0, 48, 76].map(|offset| u32::from_be_bytes(word(offset)) as usize);
        u32::from_ne_bytes(word(header + 12 * colors + y * pitch + 4 * x)) & 0xFF_FFFF
    }

    #[track_caller]
    pub fn wait_for<T>(&self, what: &str, mut look: impl FnMut() -> Option<T>) -> T {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(Instant::now() < deadline, "gave up waiting for {what}:\n{}", self.stderr());
            thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut is_so: impl FnMut() -> bool) {
        self.wait_for(what, || is_so().then_some(()));
    }

    /// Quits as a player does, and checks that the exit is clean.
    pub fn quit(self) {
        self.xdotool("key ctrl+q");
        assert_eq!(self.exit_status(), Some(0));
    }

    /// Asks the player to end as a system that is shutting down does.
    pub fn terminate(&self) {
        assert!(
            Command::new("sh").args(["-c", "kill $0", &self.player.0.id().to_string()]).status().unwrap().success()
        );
    }

    /// Waits for the player to end.
    pub fn exit_status(mut self) -> Option<i32> {
        let deadline = Instant::now() + TIMEOUT;
        while self.player.0.try_wait().unwrap().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(20));
        }
        print!("{}", self.stderr());
        self.player.0.try_wait().unwrap()?.code()
    }
}
