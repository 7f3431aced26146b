//! The editor's end: JSON messages, each after a `Content-Length` header.

use std::collections::VecDeque;
use std::io::{BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const MAX_HEADER_BYTES: u64 = 4 << 10;
const MAX_MESSAGE_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
pub struct Request {
    pub seq: i64,
    pub command: String,
    #[serde(default)]
    arguments: Value,
}

impl Request {
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T> {
        let arguments = if self.arguments.is_null() { json!({}) } else { self.arguments.clone() };
        serde_json::from_value(arguments).with_context(|| format!("the arguments of {} are wrong", self.command))
    }
}

/// What an editor says of itself in `initialize`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Features {
    lines_start_at1: Option<bool>,
    columns_start_at1: Option<bool>,
    pub path_format: Option<String>,
    pub supports_progress_reporting: bool,
}

impl Features {
    /// What the editor subtracts from a line that counts from 1.
    pub fn line_offset(&self) -> u32 {
        u32::from(self.lines_start_at1 == Some(false))
    }

    pub fn first_column(&self) -> u32 {
        u32::from(self.columns_start_at1 != Some(false))
    }
}

pub struct Client {
    pub features: Features,
    /// Those that have come and not been answered.
    pub requests: VecDeque<Request>,
    incoming: Receiver<Result<Value>>,
    /// Once no more will come: why, unless the editor has simply closed its end.
    closed: Option<Result<()>>,
    output: Box<dyn Write>,
    unsent: Vec<u8>,
    last_seq: i64,
}

impl Client {
    pub fn new(mut input: impl BufRead + Send + 'static, output: impl Write + 'static) -> Client {
        let (sender, incoming) = mpsc::channel();
        thread::spawn(move || {
            while let Some(message) = read_message(&mut input).transpose() {
                let is_broken = message.is_err();
                if sender.send(message).is_err() || is_broken {
                    break;
                }
            }
        });
        let (features, requests, output) = (Features::default(), VecDeque::new(), Box::new(output));
        Client { features, requests, incoming, closed: None, output, unsent: Vec::new(), last_seq: 0 }
    }

    /// Takes in the requests that have come, and says whether there are any or may be more.
    pub fn poll(&mut self) -> Result<bool> {
        while self.closed.is_none() {
            match self.incoming.try_recv() {
                Err(TryRecvError::Empty) => return Ok(true),
                message => self.take_in(message.ok()),
            }
        }
        if !self.requests.is_empty() {
            return Ok(true);
        }
        self.closed.replace(Ok(())).transpose().map(|_| false)
    }

    /// Sleeps until there is a request, or there will be none.
    pub fn wait(&mut self) {
        if self.requests.is_empty() && self.closed.is_none() {
            let message = self.incoming.recv().ok();
            self.take_in(message);
        }
    }

    fn take_in(&mut self, message: Option<Result<Value>>) {
        match message.transpose() {
            // Nothing is asked of the editor, so its other messages need no answer.
            Ok(Some(message)) if message["type"] != "request" => {}
            Ok(Some(message)) => match serde_json::from_value(message) {
                Ok(request) => self.requests.push_back(request),
                Err(error) => self.closed = Some(Err(error).context("the editor has sent a malformed request")),
            },
            end => self.closed = Some(end.map(drop)),
        }
    }

    pub fn respond(&mut self, request: &Request, result: Result<Value>) {
        let mut response = json!({ "type": "response", "request_seq": request.seq, "command": request.command });
        response["success"] = result.is_ok().into();
        match result {
            Ok(body) => response["body"] = body,
            Err(error) => (response["message"], response["body"]) = (format!("{error:#}").into(), json!({})),
        }
        self.send(response);
    }

    pub fn event(&mut self, event: &str, body: Value) {
        self.send(json!({ "type": "event", "event": event, "body": body }));
    }

    /// A line for the debug console.
    pub fn say(&mut self, category: &str, text: &str) {
        self.event("output", json!({ "category": category, "output": format!("{text}\n") }));
    }

    fn send(&mut self, mut message: Value) {
        self.last_seq += 1;
        message["seq"] = self.last_seq.into();
        let text = message.to_string();
        self.unsent.extend(format!("Content-Length: {}\r\n\r\n{text}", text.len()).bytes());
    }

    pub fn flush(&mut self) -> Result<()> {
        self.output.write_all(&std::mem::take(&mut self.unsent))?;
        Ok(self.output.flush()?)
    }
}

/// The next message of the protocol, or none at the end of the input.
pub fn read_message(input: &mut impl BufRead) -> Result<Option<Value>> {
    const NOT_AN_EDITOR: &str = "the input is not the Debug Adapter Protocol: this command is for an editor to start";
    let (mut header, mut length) = (input.take(MAX_HEADER_BYTES), None);
    loop {
        let mut line = String::new();
        if header.read_line(&mut line).context(NOT_AN_EDITOR)? == 0 {
            ensure!(length.is_none() && header.limit() > 0, NOT_AN_EDITOR);
            return Ok(None);
        }
        match line.trim().split_once(':') {
            Some((name, value)) if name.trim().eq_ignore_ascii_case("Content-Length") => {
                length = Some(value.trim().parse::<usize>().context(NOT_AN_EDITOR)?);
            }
            Some(_) => {}
            None if line.trim().is_empty() && length.is_some() => break,
            None => ensure!(line.trim().is_empty(), NOT_AN_EDITOR),
        }
    }
    let length = length.expect("the header has ended");
    ensure!(length <= MAX_MESSAGE_BYTES, "a message has {length} bytes, and the limit is {MAX_MESSAGE_BYTES}");
    let mut body = vec![0; length];
    input.read_exact(&mut body).context("the input ends within a message")?;
    serde_json::from_slice(&body).context("a message is not JSON").map(Some)
}
