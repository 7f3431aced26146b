//! From a cart to a VM that is ready to run it.
//!
//! A state points into the ROM by address and names natives by number. So all that is done here, and its order, must
//! depend on the cart's bytes alone, and can never change: `tests/frozen` fails if it does.

use std::sync::Arc;

use everett_cart::{Binding, Error};
use everett_lua::{Builder, LoadError, Value, Vm};
use xxhash_rust::xxh3::xxh3_64;

use crate::api::canvas::add_canvas_metatable;
use crate::api::controls::frozen_buttons;
use crate::api::{INTERNAL, NATIVES, Native};
use crate::devices::Devices;
use crate::devices::sprite_index::SpriteIndex;
use crate::host::{BoundFunction, Host};
use crate::shared::names::Names;
use crate::shared::rom::Rom;
use crate::shared::roots::Root;
use crate::shared::status::Status;

/// The folder of the library's files that complete Lua's standard library.
const STANDARD_FOLDER: &str = "/stdlib/";
/// The file that runs at power-on, with the table of internal natives.
const BOOT_FILE: &str = "/console/boot";

pub(super) struct Booted {
    pub vm: Vm,
    pub host: Host,
    /// Why the game cannot start, if its own Lua does not compile.
    pub compile_error: Option<Status>,
}

/// A value that Lua finds as a field of a table.
struct Member<'a> {
    table: &'a str,
    field: &'a str,
    value: Value,
}

pub(super) fn boot(rom: &Arc<Rom>) -> Result<Booted, Error> {
    let library = &rom.library;
    let files = library.files.iter().map(|(path, source)| (path.as_str(), source.as_str()));
    let standard = files.clone().filter_map(|(path, source)| Some((path.strip_prefix(STANDARD_FOLDER)?, source)));
    let mut builder = Builder::new(&Vec::from_iter(standard)).map_err(does_not_start)?;
    let (members, functions) = bind(&mut builder, &library.natives)?;
    if let Some(unknown) = library.names.iter().find(|name| !Names::all().any(|known| known == *name)) {
        return Err(Error::NewerNative(unknown.clone()));
    }
    for (path, source) in files.filter(|(path, _)| !path.starts_with(STANDARD_FOLDER)) {
        builder.add_built_in_file(path, source).map_err(does_not_start)?;
    }
    let names = Names::new(&mut builder, &library.names);
    let sprite_index = SpriteIndex::new(rom, &mut builder);
    if let Some(read_file) = rom.script.as_ref().map(|script| script.read_file.clone()) {
        builder.read_files_with(Box::new(move |path| read_file(path)));
    }
    let compile_error = rom.sources.iter().find_map(|(path, source)| {
        builder.add_file(path, source).err().map(|error| Status::from_load_error(&error, path, source))
    });

    let mut vm = builder.build(rom.ram()).map_err(does_not_start)?;
    open(&mut vm, &names, &members).map_err(does_not_start)?;
    Ok(Booted { vm, host: Host::new(Devices::new(rom.clone(), names, sprite_index), functions), compile_error })
}

/// Identifies all that a heap points to without holding it: the compiled code, and the numbers of the natives.
///
/// It is the same in every release. A state with another one is refused, where it would have run as nonsense. The
/// constants are part of the format.
pub(super) fn program_id(vm: &Vm) -> u64 {
    xxh3_64(bytemuck::bytes_of(&[0x7E4A_4095_0A65_B22E, vm.program_hash(), 16_000_000, 0]))
}

fn does_not_start(error: LoadError) -> Error {
    Error::Invalid(format!("its library does not start: {}", error.to_string().escape_debug()))
}

fn bind<'a>(builder: &mut Builder, bindings: &'a [Binding]) -> Result<(Vec<Member<'a>>, Vec<BoundFunction>), Error> {
    let (mut members, mut functions) = (Vec::new(), Vec::new());
    for Binding { lua_name, native } in bindings {
        let found = NATIVES.iter().find(|(name, _)| name == native);
        let value = match *found.ok_or_else(|| Error::NewerNative(native.clone()))? {
            (_, Native::Constant(number)) => Value::count(number),
            (native, Native::Function { run, read_only }) => {
                functions.push(BoundFunction { native, run, read_only });
                builder.host_function(lua_name)
            }
        };
        let misnamed = || Error::Invalid(format!("it binds a native as {lua_name:?}, which names no table"));
        let (table, field) = lua_name.split_once('.').ok_or_else(misnamed)?;
        members.push(Member { table, field, value });
    }
    Ok((members, functions))
}

/// Fills the global tables, makes the values that all worlds share, and runs the library's boot file.
fn open(vm: &mut Vm, names: &Names, members: &[Member]) -> Result<(), LoadError> {
    let (internal, public): (Vec<&Member>, _) = members.iter().partition(|member| member.table == INTERNAL);
    let failed = |_| LoadError::Boot("it does not fit the RAM, or has spoilt the globals".into());
    add_globals(vm, &public).and_then(|()| add_shared_values(vm, names)).map_err(failed)?;

    if let Some(index) = internal.iter().find(|member| member.field == "no_such_button") {
        report_misspelt_buttons(vm, index.value).map_err(failed)?;
    }

    let [setmetatable, handles, metatable] = weak_handles(vm).map_err(failed)?;
    vm.run_at_boot(setmetatable, &[handles, metatable])?;

    let natives = vm.new_table(0, internal.len()).map_err(failed)?;
    internal.iter().try_for_each(|member| vm.set_field(natives, member.field, member.value)).map_err(failed)?;
    if internal.iter().any(|member| member.field == "paint_canvas") {
        add_canvas_metatable(vm, natives).map_err(failed)?;
    }
    if let Some(boot_file) = vm.file(BOOT_FILE).map_err(failed)? {
        vm.run_at_boot(boot_file, &[natives.into()])?;
    }
    // A state can be saved before the first tick, and has room only for the RAM.
    if vm.state_len() > Vm::STATE_OVERHEAD + vm.ram() {
        return Err(LoadError::Boot("it does not fit the RAM".into()));
    }
    Ok(())
}

fn add_globals(vm: &mut Vm, members: &[&Member]) -> everett_lua::Result<()> {
    for member in members {
        let table = match vm.field(vm.globals(), member.table)?.as_table() {
            Some(table) => table,
            None => vm.new_table(0, 0)?,
        };
        vm.add_library(member.table, table)?;
        vm.set_field(table, member.field, member.value)?;
    }
    Ok(())
}

fn add_shared_values(vm: &mut Vm, names: &Names) -> everett_lua::Result<()> {
    let no_values = vm.new_table(0, 0)?;
    vm.freeze(no_values);
    Root::NoValues.set(vm, no_values);
    // A cart that binds no natives need not list the buttons either.
    let buttons = Vec::from_iter(names.buttons.iter().filter_map(|name| name.non_nil()));
    let no_buttons = frozen_buttons(vm, &buttons, 0, &[])?;
    Root::NoButtons.set(vm, no_buttons);
    Ok(())
}

/// Every device's tables share the metatable of [`Root::NoButtons`].
fn report_misspelt_buttons(vm: &mut Vm, index: Value) -> everett_lua::Result<()> {
    let (metatable, no_buttons) = (vm.new_table(0, 1)?, Root::NoButtons.table(vm)?);
    vm.set_field(metatable, "__index", index)?;
    vm.freeze(metatable);
    vm.set_metatable(no_buttons, metatable);
    Ok(())
}

/// The call that makes the keys of [`Root::Handles`] weak.
fn weak_handles(vm: &mut Vm) -> everett_lua::Result<[Value; 3]> {
    let (handles, metatable, weak_keys) = (Root::Handles.table(vm)?, vm.new_table(0, 1)?, vm.string("k")?);
    vm.set_field(metatable, "__mode", weak_keys)?;
    Ok([vm.field(vm.globals(), "setmetatable")?, handles.into(), metatable.into()])
}
