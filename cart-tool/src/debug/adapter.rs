//! Running and stopping, and the events that tell the editor of it.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use everett_debugger::Direction::{Backward, Forward};
use everett_debugger::{Command, Debugger, Direction, Output, Reason, Stop, Stride};
use serde::Deserialize;
use serde_json::{Value, json};

use super::breakpoints::Breakpoints;
use super::client::{Client, Request};
use super::inspection::{Handles, thread_id};
use super::launch::Launch;

/// How long a search goes on before its progress is shown, and then between reports.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);
const PROGRESS_ID: &str = "search";
/// The requests that are answered even while the debugger is on its way back to where the editor thinks that it is.
const URGENT: [&str; 4] = ["cancel", "pause", "disconnect", "terminate"];

/// What the editor has been told.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// The game has not been let go yet.
    Starting {
        is_configured: bool,
    },
    Running,
    Stopped,
    Terminated,
}

pub struct Adapter {
    pub client: Client,
    pub(super) launch: Option<Launch>,
    pub(super) breakpoints: Breakpoints,
    pub(super) handles: Handles,
    phase: Phase,
    /// Whether the debugger has left the stop only so that log points can go through the past.
    is_logging_past: bool,
    is_pausing: bool,
    /// When the search began or was last reported, and whether it has been.
    progress: Option<(Instant, bool)>,
    /// In a window: the frame to pause at, once.
    pause_at: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Thread {
    thread_id: i64,
}

impl Adapter {
    pub(super) fn new(client: Client) -> Adapter {
        Adapter {
            client,
            launch: None,
            breakpoints: Breakpoints::default(),
            handles: Handles::default(),
            phase: Phase::Starting { is_configured: false },
            is_logging_past: false,
            is_pausing: false,
            progress: None,
            pause_at: None,
        }
    }

    pub(super) fn launch(&self) -> &Launch {
        self.launch.as_ref().expect("a game has been launched")
    }

    /// Answers the editor and works the debugger for a while. Says whether the editor is still there.
    pub fn exchange(&mut self, debugger: &mut Debugger, has_time: impl Fn() -> bool) -> Result<bool> {
        let mut is_there = self.client.poll()?;
        self.place_early_breakpoints(debugger);
        if self.phase == Phase::Stopped && debugger.is_busy() && !self.is_logging_past {
            // The window has set it going.
            self.report_running(debugger);
        }
        while let Some(request) = self.next_request() {
            is_there &= request.command != "disconnect";
            let was_stopped = self.phase == Phase::Stopped && !self.is_logging_past;
            let result = self.answer(debugger, &request);
            self.client.respond(&request, result);
            match request.command.as_str() {
                "terminate" => self.terminate(0),
                "evaluate" if was_stopped && debugger.is_busy() => self.report_running(debugger),
                "continue" if was_stopped && !debugger.is_busy() => self.terminate(failure(debugger.stop()).into()),
                _ => {}
            }
        }
        if self.phase == Phase::Stopped && !debugger.is_busy() && debugger.has_past_to_count() && !self.is_pausing {
            debugger.start(Command::GoTo(debugger.stop().moment));
            self.is_logging_past = true;
        }
        if self.phase != Phase::Terminated {
            self.work(debugger, has_time);
        }
        self.client.flush()?;
        Ok(is_there && !(self.phase == Phase::Terminated && debugger.is_live))
    }

    fn next_request(&mut self) -> Option<Request> {
        let is_due = |request: &Request| !self.is_logging_past || URGENT.contains(&request.command.as_str());
        self.client.requests.remove(self.client.requests.iter().position(is_due)?)
    }

    fn work(&mut self, debugger: &mut Debugger, has_time: impl Fn() -> bool) {
        if debugger.is_waiting() && self.pause_at.take_if(|frame| debugger.frames().end >= *frame).is_some() {
            debugger.work(|| true);
            self.pause(debugger);
        }
        let stop = debugger.work(has_time);
        self.report_output(debugger);
        self.report_progress(debugger);
        match (self.phase, stop) {
            (Phase::Starting { is_configured: true }, _) if !debugger.is_busy() => self.let_go(debugger),
            (Phase::Stopped, Some(_)) => self.is_logging_past = false,
            (Phase::Running, Some(stop)) => self.report_stop(debugger, &stop),
            _ => {}
        }
    }

    fn let_go(&mut self, debugger: &mut Debugger) {
        let stop = debugger.stop().clone();
        self.pause_at =
            self.launch().frames.filter(|_| debugger.is_live).map(|frames| stop.moment.frame.saturating_add(frames));
        if self.launch().stop_on_entry || self.is_pausing || failure(&stop) {
            self.report_stop(debugger, &stop);
        } else {
            debugger.start(Command::Continue(Forward));
            self.phase = Phase::Running;
        }
    }

    fn answer(&mut self, debugger: &mut Debugger, request: &Request) -> Result<Value> {
        let mut step =
            |stride, direction| self.step(debugger, request.arguments::<Thread>()?.thread_id, stride, direction);
        match request.command.as_str() {
            "next" => step(Stride::Over, Forward),
            "stepIn" => step(Stride::In, Forward),
            "stepOut" => step(Stride::Out, Forward),
            "stepBack" => step(Stride::Over, Backward),
            // Headless, nothing comes after the end.
            "continue" if !debugger.is_live && self.phase == Phase::Stopped && is_last(debugger.stop()) => {
                Ok(json!({}))
            }
            "continue" => self.resume(debugger, Command::Continue(Forward)),
            "reverseContinue" => self.resume(debugger, Command::Continue(Backward)),
            "pause" => Ok(self.pause(debugger)),
            "cancel" if request.arguments::<Value>()?["progressId"] == PROGRESS_ID => Ok(self.pause(debugger)),
            "configurationDone" => Ok(self.finish_configuration()),
            "setBreakpoints" => {
                // A pause that is over must not keep a new log point from the past.
                self.is_pausing &= debugger.is_busy();
                self.set_breakpoints(debugger, request)
            }
            "dataBreakpointInfo" => self.describe_data_breakpoint(debugger, request),
            "setDataBreakpoints" => self.set_data_breakpoints(debugger, request),
            "threads" => Ok(self.threads(debugger)),
            "stackTrace" => self.stack_trace(debugger, request),
            "scopes" => self.scopes(debugger, request),
            "variables" => self.variables(debugger, request),
            "evaluate" => self.evaluate(debugger, request),
            "source" => self.source_text(debugger, request),
            "exceptionInfo" => match &debugger.stop().reason {
                Reason::Error(report) => Ok(json!({
                    "exceptionId": "error",
                    "description": report.lines().next(),
                    "breakMode": "unhandled",
                    "details": { "stackTrace": report },
                })),
                _ => bail!("the game is not at an error"),
            },
            // Every other request has been answered by the time that it could be cancelled.
            "cancel" | "setExceptionBreakpoints" | "disconnect" | "terminate" => Ok(json!({})),
            command => bail!("{command} is not supported here"),
        }
    }

    pub(super) fn finish_configuration(&mut self) -> Value {
        if let Phase::Starting { is_configured } = &mut self.phase {
            *is_configured = true;
        }
        json!({})
    }

    pub(super) fn check_stopped(&self) -> Result<()> {
        ensure!(self.phase != Phase::Terminated, "the game has ended");
        ensure!(self.phase == Phase::Stopped, "the game is running: pause it first");
        Ok(())
    }

    fn step(&mut self, debugger: &mut Debugger, thread: i64, stride: Stride, direction: Direction) -> Result<Value> {
        self.check_stopped()?;
        let command = match self.process(debugger, thread)? {
            Some(process) => Command::Step(process, stride, direction),
            None => Command::StepAnywhere(direction),
        };
        self.resume(debugger, command)
    }

    fn resume(&mut self, debugger: &mut Debugger, command: Command) -> Result<Value> {
        self.check_stopped()?;
        debugger.start(command);
        (self.phase, self.is_pausing) = (Phase::Running, false);
        Ok(json!({ "allThreadsContinued": true }))
    }

    fn pause(&mut self, debugger: &mut Debugger) -> Value {
        self.is_pausing = debugger.is_busy();
        debugger.pause();
        json!({})
    }

    /// For a move that the editor has not asked for as such.
    fn report_running(&mut self, debugger: &Debugger) {
        (self.phase, self.is_pausing) = (Phase::Running, false);
        let thread = thread_id(debugger.stop().process);
        self.client.event("continued", json!({ "threadId": thread, "allThreadsContinued": true }));
    }

    fn report_stop(&mut self, debugger: &Debugger, stop: &Stop) {
        let mut body = json!({ "threadId": thread_id(stop.process), "allThreadsStopped": true });
        let at = if stop.moment.is_between_frames() { "before frame" } else { "in frame" };
        let when = format!("{at} {}", stop.moment.frame);
        let (reason, note) = match &stop.reason {
            Reason::Arrived if self.is_pausing => ("pause", None),
            Reason::Arrived if matches!(self.phase, Phase::Starting { .. }) => ("entry", None),
            Reason::Arrived => ("goto", None),
            Reason::Step => ("step", None),
            Reason::Breakpoint(id, error) => {
                body["hitBreakpointIds"] = json!([self.breakpoints.client_id(*id)]);
                ("breakpoint", error.as_ref().map(|error| format!("The breakpoint's condition has failed: {error}")))
            }
            Reason::Change(text) => ("data breakpoint", Some(format!("[{}] {text}", stop.moment))),
            Reason::Draw => ("goto", Some(format!("[{}] This line draws that pixel.", stop.moment))),
            Reason::Error(report) => {
                body["text"] = report.lines().next().into();
                self.client.say("stderr", report);
                ("exception", None)
            }
            Reason::Start => ("entry", Some("This is the start of the play.".into())),
            Reason::End => ("pause", Some(format!("The play ends here, {when}. Go back, or continue to quit."))),
            Reason::NotFound => ("goto", Some("The play has no such moment.".into())),
        };
        if self.launch().no_debug && !debugger.is_live && is_last(stop) {
            return self.terminate(failure(stop).into());
        }
        note.inspect(|note| self.client.say("console", note));
        (body["reason"], body["description"]) = (reason.into(), format!("Paused {when}").into());
        self.client.event("stopped", body);
        (self.phase, self.handles) = (Phase::Stopped, Handles::default());
    }

    fn report_output(&mut self, debugger: &mut Debugger) {
        for output in debugger.take_output() {
            let body = match output {
                Output::Printed(bytes) => json!({ "category": "stdout", "output": String::from_utf8_lossy(&bytes) }),
                Output::Logged { moment, place, text } => json!({
                    "category": "console",
                    "output": format!("[{moment}] {text}\n"),
                    "source": self.source(debugger, &place.file),
                    "line": place.line - self.client.features.line_offset(),
                }),
            };
            self.client.event("output", body);
        }
    }

    fn report_progress(&mut self, debugger: &Debugger) {
        let Some(progress) = debugger.progress().filter(|_| self.client.features.supports_progress_reporting) else {
            if self.progress.take().is_some_and(|(_, is_shown)| is_shown) {
                self.client.event("progressEnd", json!({ "progressId": PROGRESS_ID }));
            }
            return;
        };
        let (since, is_shown) = self.progress.get_or_insert((Instant::now(), false));
        if since.elapsed() >= PROGRESS_INTERVAL {
            let mut body = json!({
                "progressId": PROGRESS_ID,
                "message": format!("{} of {} frames", progress.done, progress.total),
                "percentage": 100.0 * progress.done as f64 / progress.total.max(1) as f64,
            });
            if !*is_shown {
                (body["title"], body["cancellable"]) = ("Searching the play".into(), true.into());
            }
            self.client.event(if *is_shown { "progressUpdate" } else { "progressStart" }, body);
            (*since, *is_shown) = (Instant::now(), true);
        }
    }

    pub(super) fn terminate(&mut self, status: i32) {
        if std::mem::replace(&mut self.phase, Phase::Terminated) != Phase::Terminated {
            self.client.event("exited", json!({ "exitCode": status }));
            self.client.event("terminated", json!({}));
        }
    }

    /// Whether there is work to do without a word from the editor.
    pub(super) fn has_work(&self, debugger: &Debugger) -> bool {
        debugger.is_busy() && self.phase != Phase::Terminated
    }
}

fn failure(stop: &Stop) -> bool {
    matches!(stop.reason, Reason::Error(_))
}

fn is_last(stop: &Stop) -> bool {
    failure(stop) || stop.reason == Reason::End
}
