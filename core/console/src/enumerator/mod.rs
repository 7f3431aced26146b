//! The `enum` and `series` libraries' way into a cart, and `enum` itself.
//!
//! Their callbacks are Lua and may block, so both are written in Lua, over a few natives. `boot.lua` is all that runs
//! at power-on; a library's other files run when a cart first looks into it.

pub(crate) mod big;

use everett_lua::{Builder, Error, Host, Outcome, Result, Step, Value, Vm};

use crate::api::modules;
use crate::hardware::Hardware;
use crate::levels::{deck, natives};
use crate::limits::{MAX_BIG_BITS, MAX_DEP_HEADS, MAX_VERSIONS};

type Native = fn(&mut Hardware, &mut Vm) -> Result<Step>;

/// What the files get as `natives`. Their numbers in the VM follow those of the API's functions.
pub(crate) const NATIVES: &[(&str, Native)] = &[
    ("file", file),
    ("search_modules", modules::search),
    ("add", |_, vm| big::add(vm)),
    ("subtract", |_, vm| big::subtract(vm)),
    ("multiply", |_, vm| big::multiply(vm)),
    ("divide", |_, vm| big::divide(vm)),
    ("power", |_, vm| big::power(vm)),
    ("shift", |_, vm| big::shift(vm)),
    ("bitwise", |_, vm| big::bitwise(vm)),
    ("compare", |_, vm| big::compare(vm)),
    ("bits", |_, vm| big::bits(vm)),
    ("parse", |_, vm| big::parse(vm)),
    ("digits", |_, vm| big::digits(vm)),
    ("random", |_, vm| big::random(vm)),
    ("write_code", natives::write_code),
    ("read_code", natives::read_code),
    ("emblem", natives::emblem),
    ("metadata", natives::metadata),
    ("run_level", natives::run_level),
    ("set_caption", natives::set_caption),
    ("take_errand", natives::take_errand),
    ("answer", natives::answer),
    ("start_bot", natives::start_bot),
    ("reserve_deck", deck::reserve),
    ("read_deck", deck::read),
    ("write_deck", deck::write),
];

const CONSTANTS: &[(&str, usize)] = &[
    ("MAX_BIG_BITS", MAX_BIG_BITS),
    ("MAX_DEP_HEADS", MAX_DEP_HEADS),
    ("MAX_VERSIONS", MAX_VERSIONS as usize),
    ("DECK_ROOM", deck::ROOM),
];

/// The files, by the names that `import` takes.
const FILES: &[(&str, &str)] = &[
    ("boot", include_str!("boot.lua")),
    ("exact", include_str!("exact.lua")),
    ("values", include_str!("values.lua")),
    ("enumeration", include_str!("enumeration.lua")),
    ("pairing", include_str!("pairing.lua")),
    ("scalars", include_str!("scalars.lua")),
    ("products", include_str!("products.lua")),
    ("sums", include_str!("sums.lua")),
    ("collections", include_str!("collections.lua")),
    ("adapters", include_str!("adapters.lua")),
    ("enum", include_str!("enum.lua")),
    ("versions", include_str!("../levels/versions.lua")),
    ("scores", include_str!("../levels/scores.lua")),
    ("deck", include_str!("../levels/deck.lua")),
    ("errands", include_str!("../levels/errands.lua")),
    ("series", include_str!("../levels/series.lua")),
    ("look", include_str!("../levels/menu/look.lua")),
    ("screens", include_str!("../levels/menu/screens.lua")),
    ("keyboard", include_str!("../levels/menu/keyboard.lua")),
    ("menu", include_str!("../levels/menu/menu.lua")),
];

/// No file of a cart has a path like this.
fn path(name: &str) -> String {
    format!("/console/{name}")
}

/// Puts the files in the ROM, and returns the members of `natives`. Call it right after the API is declared.
pub(crate) fn declare(builder: &mut Builder) -> Vec<(&'static str, Value)> {
    for (name, source) in FILES {
        builder.add_built_in_file(&path(name), source);
    }
    // The VM keeps a native whose name starts so out of tracebacks.
    let natives = NATIVES.iter().map(|&(name, _)| (name, builder.host_function(&format!("internal.{name}"))));
    natives.chain(CONSTANTS.iter().map(|&(name, number)| (name, Value::count(number)))).collect()
}

/// Makes the globals `enum` and `series`, once the other libraries are open.
pub(crate) fn open(vm: &mut Vm, host: &mut dyn Host, members: &[(&str, Value)]) -> Result<()> {
    let natives = vm.new_table(0, members.len())?;
    members.iter().try_for_each(|&(name, value)| vm.set_field(natives, name, value))?;
    let boot = vm.file(&path("boot"))?.ok_or_else(Error::corrupt)?;
    let process = vm.new_process(boot, &[natives.into()])?;
    vm.set_steps(i32::MAX.into());
    let outcome = vm.run(process, host);
    assert!(matches!(outcome, Outcome::Returned(_)), "boot.lua failed: {outcome:?}");
    vm.set_steps(0);
    Ok(())
}

/// The function that runs one of the files.
fn file(_: &mut Hardware, vm: &mut Vm) -> Result<Step> {
    let name = vm.string_argument(1)?;
    vm.file(&path(&vm.text(name)))?.map(Step::One).ok_or_else(Error::corrupt)
}
