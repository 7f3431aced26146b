//! A RetroArch process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::carts::Report;

/// How long a test waits for anything. Only a failing one waits it out, so it allows for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(90);

/// Polls for something that RetroArch does not log, such as a file being whole.
#[track_caller]
pub fn wait_until<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// RetroArch, until it quits or this is dropped.
pub struct Running {
    child: Child,
    incoming: Receiver<String>,
    /// The lines that have been waited through.
    pub log: Vec<String>,
}

impl Running {
    pub(super) fn start(command: &mut Command) -> Running {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).split(b'\n').map_while(Result::ok);
        let (sender, incoming) = mpsc::channel();
        thread::spawn(move || {
            lines.map(|line| String::from_utf8_lossy(&line).into()).try_for_each(|line| sender.send(line))
        });
        Running { child, incoming, log: Vec::new() }
    }

    /// Sends one of the commands of RetroArch's standard input, such as `SAVE_STATE`.
    pub fn send(&mut self, command: &str) {
        self.child.stdin.as_mut().unwrap().write_all(format!("{command}\n").as_bytes()).unwrap();
    }

    /// None once RetroArch has ended.
    #[track_caller]
    fn read_line(&mut self, what: &str, deadline: Instant) -> Option<&str> {
        match deadline.checked_duration_since(Instant::now()).map(|left| self.incoming.recv_timeout(left)) {
            Some(Ok(line)) => Some(self.log.push_mut(line)),
            Some(Err(RecvTimeoutError::Disconnected)) => None,
            Some(Err(RecvTimeoutError::Timeout)) | None => panic!("gave up waiting for {what}"),
        }
    }

    /// Reads the log on, until `find` makes something of a line.
    #[track_caller]
    pub fn wait_for<T>(&mut self, what: &str, mut find: impl FnMut(&str) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        while let Some(line) = self.read_line(what, deadline) {
            if let Some(found) = find(line) {
                return found;
            }
        }
        panic!("RetroArch ended before {what}");
    }

    /// Reads on to a line that has this text.
    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str) {
        self.wait_for(text, |line| line.contains(text).then_some(()));
    }

    /// Reads on to a report of the probe cart that is wanted.
    #[track_caller]
    pub fn wait_for_report(&mut self, is_wanted: impl Fn(&Report) -> bool) -> Report {
        self.wait_for("a report of the probe's", |line| Report::parse(line).filter(&is_wanted))
    }

    /// Waits for RetroArch to end, and gives its exit status and whole log.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> (bool, String) {
        let deadline = Instant::now() + PATIENCE;
        while self.read_line("RetroArch to end", deadline).is_some() {}
        (self.child.wait().unwrap().success(), self.log.join("\n"))
    }

    /// Waits for RetroArch to end well, and gives its whole log.
    #[track_caller]
    pub fn finish(mut self) -> String {
        let (succeeded, log) = self.wait_for_exit();
        assert!(succeeded, "RetroArch failed");
        log
    }

    /// Quits as a player would, so that the save is written.
    #[track_caller]
    pub fn quit(mut self) -> String {
        self.send("QUIT");
        self.finish()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        _ = self.child.kill();
        _ = self.child.wait();
        if thread::panicking() {
            let (reports, others): (Vec<_>, Vec<_>) =
                self.log.drain(..).partition(|line| Report::parse(line).is_some());
            eprintln!("RetroArch's log:\n{}\nThe probe's last report: {:?}", others.join("\n"), reports.last());
        }
    }
}
