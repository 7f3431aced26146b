//! The requests that look: threads, stacks, variables and sources. A process is a thread.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use everett_debugger::{CallId, Debugger, Node, ProcessId, Variable};
use serde::Deserialize;
use serde_json::{Value, json};

use super::adapter::Adapter;
use super::breakpoints::Source;
use super::client::Request;

/// The thread that stands in while there is no process.
const CONSOLE_THREAD: i64 = 1;
/// An editor asks for the stack of each, at every stop.
const MAX_THREADS: usize = 500;
/// The calls or the variables in one answer, unless the editor asks for a page of them.
const MAX_ROWS: usize = 5_000;

pub(super) fn thread_id(process: Option<ProcessId>) -> i64 {
    process.map_or(CONSOLE_THREAD, |process| CONSOLE_THREAD + 1 + i64::from(process.serial))
}

/// What the editor's numbers mean at this stop. They count from 1.
#[derive(Default)]
pub(super) struct Handles {
    calls: Vec<CallId>,
    /// With the number of their list's items.
    nodes: Vec<(Node, usize)>,
}

impl Handles {
    pub fn call(&self, id: usize) -> Result<CallId> {
        self.calls.get(id.wrapping_sub(1)).copied().context("that call is from an earlier stop")
    }

    pub fn node(&self, reference: usize) -> Result<(Node, usize)> {
        self.nodes.get(reference.wrapping_sub(1)).copied().context("that value is from an earlier stop")
    }

    /// The fields that a variable, a scope and a result share.
    fn add(&mut self, variable: &Variable) -> Value {
        let Some(node) = variable.node else { return json!({ "variablesReference": 0 }) };
        self.nodes.push((node, variable.items));
        let mut fields = json!({ "variablesReference": self.nodes.len() });
        if variable.items > 0 {
            fields["indexedVariables"] = variable.items.into();
        }
        fields
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StackTrace {
    thread_id: i64,
    start_frame: Option<usize>,
    levels: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Scopes {
    frame_id: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Variables {
    variables_reference: usize,
    filter: Option<String>,
    start: Option<usize>,
    count: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Evaluate {
    expression: String,
    frame_id: Option<usize>,
    context: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SourceRequest {
    source: Option<Source>,
    source_reference: usize,
}

impl Adapter {
    pub(super) fn threads(&self, debugger: &Debugger) -> Value {
        let mut processes = Vec::from_iter(debugger.processes().take(MAX_THREADS));
        processes.extend(debugger.stop().process.filter(|it| !debugger.is_busy() && !processes.contains(it)));
        let thread = |&id: &ProcessId| json!({ "id": thread_id(Some(id)), "name": debugger.process(id).to_string() });
        let mut threads = Vec::from_iter(processes.iter().map(thread));
        let unlisted = debugger.processes().count().saturating_sub(processes.len());
        if threads.is_empty() || unlisted > 0 {
            let name = if unlisted > 0 { format!("and {unlisted} more processes") } else { "no process".into() };
            threads.push(json!({ "id": CONSOLE_THREAD, "name": name }));
        }
        json!({ "threads": threads })
    }

    pub(super) fn process(&self, debugger: &Debugger, thread: i64) -> Result<Option<ProcessId>> {
        let found = || debugger.processes().find(|&process| thread_id(Some(process)) == thread);
        (thread != CONSOLE_THREAD).then(|| found().context("that process does not exist at this moment")).transpose()
    }

    pub(super) fn stack_trace(&mut self, debugger: &Debugger, request: &Request) -> Result<Value> {
        self.check_stopped()?;
        let StackTrace { thread_id, start_frame, levels } = request.arguments()?;
        let Some(process) = self.process(debugger, thread_id)? else { return Ok(json!({ "stackFrames": [] })) };
        let (first, features) = (start_frame.unwrap_or(0), &self.client.features);
        let levels = first..first.saturating_add(levels.filter(|&levels| levels > 0).unwrap_or(MAX_ROWS));
        let mut frames = Vec::new();
        for (level, call) in levels.clone().zip(debugger.stack(process, levels)) {
            self.handles.calls.push(CallId { process, level });
            let mut frame = json!({ "id": self.handles.calls.len(), "name": call.name, "line": 0, "column": 0 });
            if debugger.cart().sources.contains_key(&call.place.file) {
                frame["source"] = self.source(debugger, &call.place.file);
                frame["line"] = call.place.line.saturating_sub(features.line_offset()).into();
                frame["column"] = features.first_column().into();
            }
            frames.push(frame);
        }
        Ok(json!({ "stackFrames": frames, "totalFrames": debugger.stack_depth(process) }))
    }

    pub(super) fn scopes(&mut self, debugger: &Debugger, request: &Request) -> Result<Value> {
        self.check_stopped()?;
        let call = self.handles.call(request.arguments::<Scopes>()?.frame_id)?;
        let scopes = debugger.scopes(call).into_iter().enumerate().map(|(position, scope)| {
            let mut fields = self.handles.add(&scope);
            (fields["name"], fields["expensive"]) = (scope.name.into(), false.into());
            if position == 0 {
                fields["presentationHint"] = "locals".into();
            }
            fields
        });
        Ok(json!({ "scopes": Vec::from_iter(scopes) }))
    }

    pub(super) fn variables(&mut self, debugger: &Debugger, request: &Request) -> Result<Value> {
        self.check_stopped()?;
        let Variables { variables_reference, filter, start, count } = request.arguments()?;
        let ((node, items), count) = (self.handles.node(variables_reference)?, count.filter(|&count| count > 0));
        let part = match filter.as_deref() {
            Some("indexed") => 0..items,
            Some("named") => items..usize::MAX,
            _ => 0..usize::MAX,
        };
        let first = part.start.saturating_add(start.unwrap_or(0));
        let end = first.saturating_add(count.unwrap_or(MAX_ROWS)).min(part.end);
        let mut variables = Vec::from_iter(debugger.children(node, first..end).into_iter().map(|variable| {
            let mut fields = self.handles.add(&variable);
            (fields["name"], fields["value"]) = (variable.name.into(), variable.value.into());
            fields["type"] = variable.kind.into();
            fields
        }));
        if count.is_none() && end < part.end && !debugger.children(node, end..end + 1).is_empty() {
            variables.push(json!({ "name": "...", "value": "there are more", "variablesReference": 0 }));
        }
        Ok(json!({ "variables": variables }))
    }

    pub(super) fn evaluate(&mut self, debugger: &mut Debugger, request: &Request) -> Result<Value> {
        self.check_stopped()?;
        let Evaluate { expression, frame_id, context } = request.arguments()?;
        let call = frame_id.map(|id| self.handles.call(id)).transpose()?;
        let text = |text: &str| json!({ "result": text, "variablesReference": 0 });
        if let Some(line) = expression.trim().strip_prefix(':').filter(|line| !line.starts_with(':')) {
            return super::console::run(debugger, call, line).map(|said| text(&said));
        } else if context.as_deref() == Some("clipboard") {
            let whole = debugger.evaluate_in_full(call, &expression).map_err(|error| anyhow!(error))?;
            return Ok(text(&String::from_utf8_lossy(&whole)));
        }
        let result = debugger.evaluate(call, &expression).map_err(|error| anyhow!(error))?;
        let mut fields = self.handles.add(&result);
        (fields["result"], fields["type"]) = (result.value.into(), result.kind.into());
        Ok(fields)
    }

    /// A file of the cart: by its path if the game is a folder, and otherwise by a number to ask for its text with.
    pub(super) fn source(&self, debugger: &Debugger, file: &str) -> Value {
        if let Some(path) = self.path_of(file) {
            return json!({ "name": file, "path": path.to_string_lossy() });
        }
        let position = debugger.cart().sources.keys().position(|known| known == file);
        json!({ "name": file, "sourceReference": position.map_or(0, |position| position + 1) })
    }

    /// A cart spells every `.lua` in lower case, whatever its folder does.
    fn path_of(&self, file: &str) -> Option<PathBuf> {
        let path = file.split('/').fold(self.launch().game.clone(), |path, part| path.join(part));
        let is_it = |other: &PathBuf| other.as_os_str().eq_ignore_ascii_case(&path);
        let in_another_case = || fs::read_dir(path.parent()?).ok()?.flatten().map(|entry| entry.path()).find(is_it);
        if path.is_file() { Some(path) } else { in_another_case() }
    }

    /// The name in the cart of an editor's file. One that the cart lacks keeps its own, which no cart has.
    pub(super) fn file_of(&self, debugger: &Debugger, source: &Source) -> String {
        let mut files = debugger.cart().sources.keys();
        if let Some(position) = source.source_reference.and_then(|reference| reference.checked_sub(1)) {
            return files.nth(position).cloned().unwrap_or_default();
        }
        // The editor may have reached the file through a link, or spell it in another case.
        let (given, game) = (source.path.clone().unwrap_or_default(), &self.launch().game);
        let real = fs::canonicalize(&given).or_else(|_| fs::canonicalize(game.join(&given))).unwrap_or(given);
        let found = files
            .find(|file| self.path_of(file).is_some_and(|path| fs::canonicalize(path).is_ok_and(|path| path == real)));
        let new = fs::canonicalize(game).ok().and_then(|game| Some(real.strip_prefix(game).ok()?.to_owned()));
        found.cloned().unwrap_or_else(|| new.unwrap_or(real).to_string_lossy().replace('\\', "/"))
    }

    pub(super) fn source_text(&self, debugger: &Debugger, request: &Request) -> Result<Value> {
        let SourceRequest { source, source_reference } = request.arguments()?;
        let source = source.unwrap_or(Source { path: None, source_reference: Some(source_reference) });
        let text =
            debugger.cart().sources.get(&self.file_of(debugger, &source)).context("the cart has no such file")?;
        Ok(json!({ "content": String::from_utf8_lossy(text), "mimeType": "text/x-lua" }))
    }
}
