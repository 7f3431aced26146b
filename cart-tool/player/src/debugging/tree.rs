//! The inspector's page of variables: every world's processes, their calls, and tables that open.

use std::collections::HashMap;
use std::fmt;

use everett_console::Input;
use everett_debugger::{CallId, Debugger, Node, Place, ProcessId, Variable, Watch};
use everett_session::controls::button_bit;

use crate::hud::{COLUMNS, GOLD, MIST, Page, ROWS, WHITE};

const FIRST_ROW: usize = 1;
/// The lines under the tree that show the selected row whole, or its line of source.
const DETAIL_ROWS: usize = 3;
/// The foot of the screen is left for messages and the timeline.
pub const PAGE_ROWS: usize = ROWS - FIRST_ROW - DETAIL_ROWS - 4;
/// The rows that opening something shows, and that its last row adds.
const BATCH: usize = 100;
/// The ticks for which a button is held before it repeats, and then between repeats.
const REPEAT: (u32, u32) = (18, 3);

#[derive(Clone, Copy)]
enum Contents {
    Everything,
    Process(ProcessId),
    Call(CallId),
    Node(Node),
    /// The next batch of its parent's rows.
    More,
}

/// The names of a row and its parents. It means the same at another moment, where addresses do not.
type Path = Vec<String>;

pub struct Row {
    path: Path,
    label: String,
    value: String,
    contents: Option<Contents>,
    /// What it is a variable or a field of.
    owner: Option<Node>,
    is_open: bool,
    /// The line that a process or a call is at.
    source: String,
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.is_open {
            '-'
        } else if self.contents.is_some() {
            '+'
        } else {
            ' '
        };
        write!(f, "{}{sign} {}{}", "  ".repeat(self.path.len() - 1), self.label, self.value)
    }
}

impl Row {
    fn new(name: String, label: String, contents: Option<Contents>) -> Row {
        Row {
            path: vec![name],
            label,
            value: String::new(),
            contents,
            owner: None,
            is_open: false,
            source: String::new(),
        }
    }

    fn at(self, debugger: &Debugger, place: Option<Place>) -> Row {
        let Some(place) = place else { return self };
        Row { value: format!("  {}:{}", place.file, place.line), source: debugger.source_line(&place), ..self }
    }

    fn of(owner: Option<Node>, Variable { name, value, node, .. }: Variable) -> Row {
        let value = if value.is_empty() { value } else { format!(" = {value}") };
        Row { owner, value, ..Row::new(name.clone(), name, node.map(Contents::Node)) }
    }
}

#[derive(Default)]
pub struct Tree {
    pub rows: Vec<Row>,
    /// How many rows each open one shows.
    open: HashMap<Path, usize>,
    selected: usize,
    first_shown: usize,
    ticks_held: u32,
}

impl Tree {
    /// Opens the call that a debugger has stopped in. At a moment between frames, what was open stays so.
    pub fn show_stop(&mut self, debugger: &Debugger) {
        let stop = debugger.stop();
        let running = stop.process.filter(|_| !stop.moment.is_between_frames() || self.rows.is_empty());
        let path = running.map(|process| vec![process_key(process), call_key(debugger.stack_depth(process), 0)]);
        for length in 1..=path.as_ref().map_or(0, Vec::len) {
            self.open.entry(path.iter().flatten().take(length).cloned().collect()).or_insert(BATCH);
        }
        self.rebuild(debugger);
        let position = self.rows.iter().position(|row| path.as_ref().is_some_and(|path| row.path == path[..1]));
        if let Some(position) = position {
            (self.selected, self.first_shown) = (position, position.min(self.rows.len().saturating_sub(PAGE_ROWS)));
        }
    }

    fn rebuild(&mut self, debugger: &Debugger) {
        self.rows.clear();
        self.add_rows(debugger, &Path::new(), Contents::Everything);
        self.select(self.selected);
    }

    fn add_rows(&mut self, debugger: &Debugger, parent: &Path, contents: Contents) {
        let count = self.open.get(parent).copied().unwrap_or(BATCH);
        let mut rows = children(debugger, contents, count);
        if rows.len() > count && !matches!(contents, Contents::Call(_)) {
            rows[count] = Row::new("...".into(), "more...".into(), Some(Contents::More));
            // The process that has stopped may be far down the list.
            rows.truncate(count + if parent.is_empty() { 2 } else { 1 });
        }
        for mut row in rows {
            row.path.splice(..0, parent.iter().cloned());
            let (path, inside) = (row.path.clone(), row.contents.filter(|_| self.open.contains_key(&row.path)));
            self.rows.push(Row { is_open: inside.is_some(), ..row });
            inside.into_iter().for_each(|inside| self.add_rows(debugger, &path, inside));
        }
    }

    fn select(&mut self, row: usize) {
        self.selected = row.min(self.rows.len().saturating_sub(1));
        self.first_shown = self.first_shown.clamp((self.selected + 1).saturating_sub(PAGE_ROWS), self.selected);
    }

    pub fn move_by(&mut self, rows: isize) {
        self.select(self.selected.saturating_add_signed(rows));
    }

    /// The cross moves, opens and closes. A click selects the row at its height, and a left one opens or closes it.
    pub fn use_controls(
        &mut self,
        debugger: &Debugger,
        (before, input): (Input, Input),
        click: Option<usize>,
        is_left: bool,
    ) {
        self.ticks_held = if input.pads[0] == before.pads[0] { self.ticks_held.saturating_add(1) } else { 0 };
        let repeats = self.ticks_held >= REPEAT.0 && self.ticks_held.is_multiple_of(REPEAT.1);
        let pressed = input.pads[0] & if repeats { u16::MAX } else { !before.pads[0] };
        let is_pressed = |name| pressed & button_bit(name) != 0;
        self.move_by(isize::from(is_pressed("down")) - isize::from(is_pressed("up")) - 3 * isize::from(input.wheel));
        let clicked = click.and_then(|y| Page::row_at(y).checked_sub(FIRST_ROW)).filter(|&row| row < PAGE_ROWS);
        let clicked = clicked.map(|row| self.first_shown + row).filter(|&row| row < self.rows.len());
        clicked.into_iter().for_each(|row| self.select(row));

        let Some(row) = self.rows.get(self.selected) else { return };
        let (toggles, parent) = (clicked.is_some() && is_left, &row.path[..row.path.len() - 1]);
        match row.contents {
            Some(Contents::More) if toggles || is_pressed("right") => {
                *self.open.entry(parent.to_vec()).or_insert(BATCH) += BATCH
            }
            Some(_) if !row.is_open && (toggles || is_pressed("right")) => {
                _ = self.open.insert(row.path.clone(), BATCH)
            }
            Some(_) if row.is_open && (toggles || is_pressed("left")) => _ = self.open.remove(&row.path),
            _ if is_pressed("left") => {
                return self.select(self.rows.iter().position(|row| row.path == parent).unwrap_or(self.selected));
            }
            _ => return,
        }
        self.rebuild(debugger);
    }

    pub fn watch_selected(&self, debugger: &mut Debugger) -> Result<Watch, String> {
        let row = self.rows.get(self.selected).and_then(|row| Some((row.owner?, &row.label)));
        let (owner, name) = row.ok_or("only a variable or a field has changes to find")?;
        debugger.watch_child(owner, name)
    }

    pub fn draw(&self, page: &mut Page) {
        page.shade();
        page.text(0, 0, MIST, "Click or Right opens a row. A right click finds its last change.");
        for (line, (position, row)) in
            (FIRST_ROW..).zip(self.rows.iter().enumerate().skip(self.first_shown).take(PAGE_ROWS))
        {
            if position == self.selected {
                page.highlight(line);
            }
            let text: Vec<char> = row.to_string().chars().collect();
            let (label, value) = text.split_at(text.len() - row.value.chars().count());
            page.text(
                0,
                line,
                if row.owner.is_some() { WHITE } else { GOLD },
                &String::from_iter(label.iter().take(COLUMNS)),
            );
            page.text(
                label.len(),
                line,
                MIST,
                &String::from_iter(value.iter().take(COLUMNS.saturating_sub(label.len()))),
            );
        }
        let whole = Vec::from_iter(
            match self.rows.get(self.selected) {
                Some(row) if !row.source.is_empty() => row.source.clone(),
                Some(row) if row.to_string().chars().count() > COLUMNS => format!("{}{}", row.label, row.value),
                _ => String::new(),
            }
            .chars(),
        );
        for (line, text) in (FIRST_ROW + PAGE_ROWS..).zip(whole.chunks(COLUMNS).take(DETAIL_ROWS)) {
            page.text(0, line, WHITE, &String::from_iter(text));
        }
    }
}

fn process_key(process: ProcessId) -> String {
    process.serial.to_string()
}

/// Calls are counted from the outermost, which stays the same from one moment to the next.
fn call_key(depth: usize, level: usize) -> String {
    depth.saturating_sub(level).to_string()
}

/// At least one more than `count`, if there are so many.
fn children(debugger: &Debugger, contents: Contents, count: usize) -> Vec<Row> {
    let inside =
        |node: Node, count| debugger.children(node, 0..count).into_iter().map(move |it| Row::of(Some(node), it));
    let scopes = |call, of_call: bool| {
        let scopes = debugger.scopes(call).into_iter();
        scopes.filter(move |scope| of_call == matches!(scope.name.as_str(), "Locals" | "Upvalues"))
    };
    match contents {
        Contents::Everything => {
            let mut processes = Vec::from_iter(debugger.processes().take(count + 1));
            processes.extend(
                debugger.stop().process.filter(|process| !processes[..count.min(processes.len())].contains(process)),
            );
            let row = |process| {
                let row = Row::new(
                    process_key(process),
                    debugger.process(process).to_string(),
                    Some(Contents::Process(process)),
                );
                row.at(debugger, debugger.stack(process, 0..1).pop().map(|call| call.place))
            };
            processes.into_iter().map(row).collect()
        }
        Contents::Process(process) => {
            let depth = debugger.stack_depth(process);
            let calls = debugger.stack(process, 0..count + 1).into_iter().enumerate().map(|(level, call)| {
                let contents = Some(Contents::Call(CallId { process, level }));
                Row::new(call_key(depth, level), format!("in {}", call.name), contents).at(debugger, Some(call.place))
            });
            calls.chain(scopes(CallId { process, level: 0 }, false).map(|scope| Row::of(None, scope))).collect()
        }
        Contents::Call(call) => {
            scopes(call, true).flat_map(|scope| scope.node).flat_map(|it| inside(it, usize::MAX)).collect()
        }
        Contents::Node(node) => inside(node, count + 1).collect(),
        Contents::More => Vec::new(),
    }
}
