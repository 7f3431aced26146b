//! Suggesting the nearest name to one that is misspelt.

use crate::shared::prices;
use everett_cart::limits::MAX_NAME_BYTES;
use everett_lua::{Error, Value, Vm};

/// The steps after which the search for the nearest name settles for the best so far.
const SUGGESTION_WORK: usize = 8_000_000;
/// How alike two names must be, from 0 to 1, for one to be suggested.
const LEAST_LIKENESS: f64 = 0.5;
/// When no name is near and there are no more than this, they are all listed.
const MOST_LISTED: usize = 16;

/// The error for a key that is not among the `known` options.
#[cold]
pub(super) fn no_such_option(vm: &mut Vm, argument: usize, key: Value, known: &[Value]) -> Error {
    let known: Vec<String> = known.iter().filter(|name| name.is_string()).map(|&name| vm.text(name).into()).collect();
    let wanted = shortened(vm, key);
    let hint = match nearest(vm, &wanted, known.iter().map(String::as_str)) {
        Some(name) => format!("; did you mean '{name}'?"),
        None if known.len() <= MOST_LISTED => format!("; the options are {}", known.join(", ")),
        None => String::new(),
    };
    if key.is_string() {
        vm.argument_error(argument, format_args!("there is no option '{wanted}'{hint}"))
    } else {
        vm.argument_error(argument, format_args!("an option has no name{hint}"))
    }
}

pub(super) fn shortened(vm: &Vm, name: Value) -> String {
    let bytes = vm.bytes(name);
    String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_NAME_BYTES)]).into_owned()
}

pub(super) fn nearest<'a>(vm: &mut Vm, wanted: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = wanted.to_lowercase();
    let (mut work, mut nearest) = (0, None);
    for name in names {
        work += prices::SUGGESTION;
        if name.len() <= MAX_NAME_BYTES {
            work += prices::SUGGESTION_PAIR * name.len() * wanted.len();
            // A name without its folder is as likely a slip as a wrong letter.
            let spellings = [name, name.rsplit('/').next().unwrap_or(name)].map(str::to_lowercase);
            for likeness in spellings.map(|name| strsim::normalized_damerau_levenshtein(&name, &wanted)) {
                if nearest.map_or(likeness >= LEAST_LIKENESS, |(best, _)| likeness > best) {
                    nearest = Some((likeness, name));
                }
            }
        }
        if work > SUGGESTION_WORK {
            break;
        }
    }
    vm.charge(work);
    nearest.map(|(_, name)| name)
}
