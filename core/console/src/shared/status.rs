//! How a run stands, and the text of how it ended.

use everett_lua::compile::{excerpt, strip_preamble};
use everett_lua::{Cursor, Fault, LoadError, Result, Value, Vm};

use crate::shared::limits::MAX_REPORT_BYTES;
use crate::shared::rom::Rom;

/// How deep into a result's tables its text goes.
const RESULT_DEPTH: usize = 4;

/// How a run stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The outermost world has not ended, or not begun.
    Running,
    /// The outermost world has ended, with the text of its result unless that was nil. Frames go on, showing it, until
    /// Start plays again.
    Ended(Option<String>),
    /// An error has stopped the cart until a reset or a load. The report has the message, the line of source and the
    /// traceback.
    Failed(String),
}

impl Status {
    pub(crate) fn from_fault(fault: &Fault, rom: &Rom) -> Status {
        let line = fault.place.as_ref().and_then(|place| {
            rom.source(&place.file).map(|source| excerpt(&place.file, strip_preamble(&source), place.line))
        });
        // A long message must not push out where it came from.
        let parts = [&cut(&fault.message, MAX_REPORT_BYTES / 2), &line.unwrap_or_default(), &fault.traceback];
        let parts: Vec<&str> = parts.iter().map(|part| part.as_str()).filter(|part| !part.is_empty()).collect();
        Status::Failed(cut(&parts.join("\n"), MAX_REPORT_BYTES))
    }

    pub(crate) fn from_load_error(error: &LoadError, path: &str, source: &[u8]) -> Status {
        let report = match error {
            LoadError::Syntax(error) => error.render(path, strip_preamble(source)),
            LoadError::Boot(_) | LoadError::TooLarge => format!("{path}: {error}"),
        };
        Status::Failed(cut(&report, MAX_REPORT_BYTES))
    }

    pub(crate) fn from_result(vm: &mut Vm, result: Value) -> Result<Status> {
        let mut text = Vec::new();
        describe(vm, result, RESULT_DEPTH, &mut text)?;
        Ok(Status::Ended(result.non_nil().map(|_| cut(&String::from_utf8_lossy(&text), MAX_REPORT_BYTES))))
    }
}

fn cut(text: &str, most: usize) -> String {
    const MARK: &str = "...";
    if text.len() > most { [&text[..text.floor_char_boundary(most - MARK.len())], MARK].concat() } else { text.into() }
}

/// Appends a value as `tostring` shows it, but a table by its contents: a result is often a list of scores.
fn describe(vm: &mut Vm, value: Value, depth: usize, text: &mut Vec<u8>) -> Result<()> {
    let Some(table) = value.as_table() else { return vm.write_plain(value, text) };
    text.push(b'{');
    let (mut cursor, mut position) = (Cursor::default(), 0);
    while let Some((key, item)) = vm.next(table, &mut cursor) {
        position += 1;
        if position > 1 {
            text.extend(b", ");
        }
        if depth == 0 || text.len() > MAX_REPORT_BYTES {
            text.extend(b"...");
            break;
        }
        if key != Value::count(position) {
            describe(vm, key, 0, text)?;
            text.extend(b" = ");
        }
        describe(vm, item, depth - 1, text)?;
    }
    text.push(b'}');
    Ok(())
}
