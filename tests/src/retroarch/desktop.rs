//! A display and a network of a test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// An X server in a new network namespace that has only loopback, because a netplay host listens on every interface.
/// A user namespace makes that possible without being root.
pub struct Desktop {
    server: Child,
}

impl Desktop {
    /// Returns once the server is ready.
    pub fn start() -> Desktop {
        // It listens only on an abstract socket, which belongs to the namespace. Its number must be unique all the same,
        // as it names the file of the compiled keymap, so it is the process's id.
        let server = "Xvfb :$$ -displayfd 1 -nolisten unix -nolisten tcp -noreset -screen 0 640x480x24";
        let server = Command::new("unshare")
            .args(["--user", "--map-root-user", "--net", "sh", "-c", &format!("ip link set lo up && exec {server}")])
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .expect("these tests need unshare, from util-linux");
        let mut desktop = Desktop { server };
        let ready = BufReader::new(desktop.server.stdout.as_mut().unwrap()).lines().next();
        assert!(ready.is_some(), "these tests need xvfb, iproute2 and permission to make a user namespace");
        desktop
    }

    /// Sends real key and pointer events.
    #[track_caller]
    pub fn xdotool(&self, arguments: &str) {
        assert!(self.command("xdotool").args(arguments.split(' ')).status().unwrap().success());
    }

    /// Runs a program on this desktop. Its processes get a namespace too, so killing the one child ends them all.
    pub(super) fn command(&self, program: &str) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--target", &self.server.id().to_string(), "--user", "--net", "--preserve-credentials"]);
        command.args(["unshare", "--pid", "--fork", "--kill-child"]);
        // Debian's RetroArch aborts without a session bus.
        command.args(["dbus-run-session", "--", program]);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("DISPLAY", format!(":{}", self.server.id()));
        command
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // It may have ended already.
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
