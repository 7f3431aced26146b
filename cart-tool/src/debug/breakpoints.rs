//! The requests about breakpoints.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use everett_debugger::{Breakpoint, BreakpointId, Debugger, Placed, Watch};
use serde::Deserialize;
use serde_json::{Value, json};

use super::adapter::Adapter;
use super::client::Request;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Source {
    pub path: Option<PathBuf>,
    pub source_reference: Option<usize>,
}

#[derive(Deserialize)]
struct SetBreakpoints {
    source: Source,
    #[serde(default)]
    breakpoints: Vec<SourceBreakpoint>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SourceBreakpoint {
    line: u32,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DataBreakpointInfo {
    name: String,
    variables_reference: Option<usize>,
    frame_id: Option<usize>,
}

#[derive(Deserialize)]
struct SetDataBreakpoints {
    breakpoints: Vec<DataBreakpoint>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DataBreakpoint {
    data_id: String,
    access_type: Option<String>,
    condition: Option<String>,
    hit_condition: Option<String>,
}

/// The editor's names for breakpoints.
#[derive(Default)]
pub(super) struct Breakpoints {
    /// Those that were set before the launch, with the first of the ids that they were given.
    early: Vec<(SetBreakpoints, u32)>,
    ids: HashMap<BreakpointId, u32>,
    last_id: u32,
    /// By `dataId`.
    watches: HashMap<String, Watch>,
    /// The ids of the data breakpoints that are set.
    data_ids: Vec<u32>,
}

impl Breakpoints {
    fn next_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    pub fn client_id(&mut self, id: BreakpointId) -> u32 {
        let known = self.ids.get(&id).copied().unwrap_or_else(|| self.next_id());
        *self.ids.entry(id).or_insert(known)
    }
}

impl Adapter {
    pub(super) fn set_early_breakpoints(&mut self, request: &Request) -> Result<Value> {
        let (arguments, first): (SetBreakpoints, _) = (request.arguments()?, self.breakpoints.last_id + 1);
        let pending = |_| json!({ "id": self.breakpoints.next_id(), "verified": false, "reason": "pending" });
        let breakpoints = Vec::from_iter(arguments.breakpoints.iter().map(pending));
        self.breakpoints.early.push((arguments, first));
        Ok(json!({ "breakpoints": breakpoints }))
    }

    pub(super) fn place_early_breakpoints(&mut self, debugger: &mut Debugger) {
        for (arguments, first) in std::mem::take(&mut self.breakpoints.early) {
            for (id, placed) in (first..).zip(self.place(debugger, arguments)) {
                self.breakpoints.ids.insert(placed.id, id);
                self.report_change(placed);
            }
        }
    }

    pub(super) fn set_breakpoints(&mut self, debugger: &mut Debugger, request: &Request) -> Result<Value> {
        let placed = self.place(debugger, request.arguments()?);
        Ok(json!({ "breakpoints": Vec::from_iter(placed.into_iter().map(|placed| self.describe(placed))) }))
    }

    fn place(&self, debugger: &mut Debugger, SetBreakpoints { source, breakpoints }: SetBreakpoints) -> Vec<Placed> {
        let breakpoints = breakpoints.into_iter().filter(|_| !self.launch().no_debug).map(|it| Breakpoint {
            line: it.line.saturating_add(self.client.features.line_offset()),
            condition: it.condition,
            hits: it.hit_condition,
            message: it.log_message,
        });
        debugger.set_breakpoints(&self.file_of(debugger, &source), breakpoints.collect())
    }

    fn describe(&mut self, Placed { id, line }: Placed) -> Value {
        let id = self.breakpoints.client_id(id);
        match line {
            Ok(line) => json!({ "id": id, "verified": true, "line": line - self.client.features.line_offset() }),
            Err(why) => json!({ "id": id, "verified": false, "reason": "failed", "message": why }),
        }
    }

    fn report_change(&mut self, placed: Placed) {
        let breakpoint = self.describe(placed);
        self.client.event("breakpoint", json!({ "reason": "changed", "breakpoint": breakpoint }));
    }

    /// For a reload, a restart or a loaded state.
    #[cfg(feature = "window")]
    pub(super) fn report_new_play(&mut self, debugger: &Debugger) {
        debugger.breakpoints().into_iter().for_each(|placed| self.report_change(placed));
        self.breakpoints.watches.clear();
        for id in std::mem::take(&mut self.breakpoints.data_ids) {
            let breakpoint = json!({ "id": id, "verified": false, "message": "its value was in an earlier play" });
            self.client.event("breakpoint", json!({ "reason": "changed", "breakpoint": breakpoint }));
        }
    }

    pub(super) fn describe_data_breakpoint(&mut self, debugger: &mut Debugger, request: &Request) -> Result<Value> {
        self.check_stopped()?;
        let DataBreakpointInfo { name, variables_reference, frame_id } = request.arguments()?;
        let watch = match variables_reference.filter(|&reference| reference > 0) {
            Some(reference) => debugger.watch_child(self.handles.node(reference)?.0, &name),
            None => debugger.watch(frame_id.map(|id| self.handles.call(id)).transpose()?, &name),
        };
        Ok(match watch {
            Ok(watch) => {
                // An editor may keep an id from an earlier run, and that must not name another value now.
                let id = format!("{}-{}", std::process::id(), self.breakpoints.next_id());
                self.breakpoints.watches.insert(id.clone(), watch);
                json!({ "dataId": id, "description": name, "accessTypes": ["write"], "canPersist": false })
            }
            Err(why) => json!({ "dataId": null, "description": why }),
        })
    }

    pub(super) fn set_data_breakpoints(&mut self, debugger: &mut Debugger, request: &Request) -> Result<Value> {
        let (mut watches, mut described) = (Vec::new(), Vec::new());
        self.breakpoints.data_ids.clear();
        for breakpoint in request.arguments::<SetDataBreakpoints>()?.breakpoints {
            let id = self.breakpoints.next_id();
            let refused = |why| json!({ "id": id, "verified": false, "reason": "failed", "message": why });
            let has_condition =
                [breakpoint.condition, breakpoint.hit_condition].iter().flatten().any(|it| !it.is_empty());
            described.push(match self.breakpoints.watches.get(&breakpoint.data_id) {
                None => refused("its value was in an earlier play"),
                Some(_) if breakpoint.access_type.is_some_and(|it| it != "write") => {
                    refused("only changes are watched")
                }
                Some(_) if has_condition => refused("a data breakpoint takes no condition"),
                Some(watch) => {
                    watches.push(watch.clone());
                    self.breakpoints.data_ids.push(id);
                    json!({ "id": id, "verified": true })
                }
            });
        }
        debugger.set_watches(watches);
        Ok(json!({ "breakpoints": described }))
    }
}
