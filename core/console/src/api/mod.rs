//! The functions and devices that carts use. `docs/api.md` is their one description.

mod animation;
mod camera;
mod controls;
mod fields;
mod gfx;
mod making;
mod map;
mod mem;
pub(crate) mod modules;
mod near;
mod nearest;
mod os;
mod palettes;
mod save;
mod shapes;
mod snd;
mod sprites;
mod text;

use everett_lua::{Builder, Outcome, Quick, QuickArguments, Result, Step, Value, Vm};

pub(crate) use near::near_for_bot;
pub(crate) use sprites::SpriteIndex;

use crate::hardware::{Hardware, Root};
use crate::input::{BUTTONS, MOUSE_BUTTONS};
use crate::memory;

type Function = fn(&mut Hardware, &mut Vm) -> Result<Step>;

/// A function's number in the VM is its position here.
pub(crate) const FUNCTIONS: &[(&str, Function)] = &[
    ("os.thread", os::thread),
    ("os.write", os::write),
    ("os.post", os::post),
    ("os.read", os::read),
    ("os.read1", os::read1),
    ("os.near", near::near),
    ("os.exit", os::exit),
    ("os.kill", os::kill),
    ("os.pid", os::pid),
    ("os.frame", os::frame),
    ("os.wait", os::wait),
    ("os.run", os::run),
    ("os.clock", os::clock),
    ("os.time", os::time),
    ("os.rumble", controls::rumble),
    ("gfx.sprite", sprites::sprite),
    ("gfx.size", sprites::size),
    ("gfx.draw", gfx::draw),
    ("gfx.layer", gfx::layer),
    ("gfx.clear", gfx::clear),
    ("gfx.backdrop", gfx::backdrop),
    ("gfx.rect", shapes::rect),
    ("gfx.line", shapes::line),
    ("gfx.circle", shapes::circle),
    ("gfx.ellipse", shapes::ellipse),
    ("gfx.text", text::text),
    ("gfx.measure", text::measure),
    ("gfx.animate", animation::animate),
    ("gfx.frames", animation::frames),
    ("gfx.duration", animation::duration),
    ("gfx.palette", palettes::palette),
    ("gfx.palette_of", sprites::palette_of),
    ("gfx.new_palette", palettes::new_palette),
    ("gfx.color", palettes::color),
    ("gfx.set_color", palettes::set_color),
    ("gfx.cycle", palettes::cycle),
    ("gfx.new_sprite", making::new_sprite),
    ("gfx.pixel", sprites::pixel),
    ("gfx.invader", making::invader),
    ("gfx.batch", making::batch),
    ("gfx.camera", camera::camera),
    ("gfx.project", camera::project),
    ("gfx.unproject", camera::unproject),
    ("gfx.map", map::draw),
    ("map.info", map::info),
    ("map.get", map::get),
    ("map.set", map::set),
    ("map.tile", map::tile),
    ("map.value", map::value),
    ("map.set_value", map::set_value),
    ("map.objects", map::objects),
    ("map.reset", map::reset),
    ("snd.play", snd::play),
    ("snd.music", snd::music),
    ("snd.set", snd::set),
    ("snd.stop", snd::stop),
    ("snd.pause", snd::pause),
    ("snd.resume", snd::resume),
    ("snd.playing", snd::playing),
    ("snd.duration", snd::duration),
    ("save.read", save::read),
    ("save.write", save::write),
    ("mem.peek", mem::peek),
    ("mem.poke", mem::poke),
];

/// The two calls that every process of a crowd makes in every frame.
#[inline(always)]
pub(crate) fn call_quickly(hardware: &mut Hardware, function: usize, arguments: QuickArguments) -> Quick {
    const DRAW: usize = number_of("gfx.draw");
    const WRITE: usize = number_of("os.write");
    match function {
        DRAW => gfx::draw_quickly(hardware, arguments).map_or(Quick::Declined, Quick::Done),
        WRITE if arguments.exactly::<0>().is_some() => Quick::Block,
        _ => Quick::Declined,
    }
}

const fn number_of(name: &str) -> usize {
    let mut number = 0;
    while !FUNCTIONS[number].0.eq_ignore_ascii_case(name) {
        number += 1;
    }
    number
}

const CONSTANTS: &[(&str, usize)] = &[
    ("mem.WORK_RAM", memory::WORK_RAM),
    ("mem.SAVE_RAM", memory::SAVE_RAM),
    ("mem.PALETTES", memory::PALETTES),
    ("mem.SPRITE_INFO", memory::SPRITE_INFO),
];

/// Makes the VM know the functions and the modules, and returns each member of a library with its full name.
pub(crate) fn declare(builder: &mut Builder) -> Vec<(&'static str, Value)> {
    modules::declare(builder);
    let functions = FUNCTIONS.iter().map(|&(name, _)| (name, builder.host_function(name)));
    functions.chain(CONSTANTS.iter().map(|&(name, number)| (name, Value::count(number)))).collect()
}

/// Puts what [`declare`] returned in global tables, and makes the values that all worlds share.
pub(crate) fn open(vm: &mut Vm, hardware: &mut Hardware, members: &[(&str, Value)]) -> Result<()> {
    for &(full_name, value) in members {
        let (library, name) = full_name.split_once('.').expect("a member's name starts with its library's");
        let table = match vm.field(vm.globals(), library)?.as_table() {
            Some(table) => table,
            None => vm.new_table(0, 0)?,
        };
        vm.add_library(library, table)?;
        vm.set_field(table, name, value)?;
    }
    let no_values = vm.new_table(0, 0)?;
    vm.freeze(no_values);
    Root::NoValues.set(vm, no_values);
    let no_buttons = controls::frozen_buttons(vm, &hardware.names.buttons, 0, &[])?;
    Root::NoButtons.set(vm, no_buttons);
    open_handles(vm, hardware)
}

/// Makes the table with weak keys. Only Lua can give a table a metatable.
fn open_handles(vm: &mut Vm, hardware: &mut Hardware) -> Result<()> {
    let (handles, metatable, weak_keys) = (Root::Handles.table(vm)?, vm.new_table(0, 1)?, vm.string("k")?);
    vm.set_field(metatable, "__mode", weak_keys)?;
    let setmetatable = vm.field(vm.globals(), "setmetatable")?;
    let process = vm.new_process(setmetatable, &[handles.into(), metatable.into()])?;
    vm.set_steps(i32::MAX.into());
    assert!(matches!(vm.run(process, hardware), Outcome::Returned(_)), "a plain table takes a metatable");
    vm.set_steps(0);
    Ok(())
}

macro_rules! names {
    ($($name:ident)*) => {
        /// The strings that the console looks for. They are in the ROM, so each is one word that never changes.
        pub(crate) struct Names {
            $(pub $name: Value,)*
            pub index: Value,
            pub looping: Value,
            pub buttons: [Value; BUTTONS.len()],
            pub mouse_buttons: [Value; MOUSE_BUTTONS.len()],
        }

        impl Names {
            pub fn new(builder: &mut Builder) -> Names {
                Names {
                    $($name: builder.string(stringify!($name)),)*
                    index: builder.string("__index"),
                    looping: builder.string("loop"),
                    buttons: BUTTONS.map(|name| builder.string(name)),
                    mouse_buttons: MOUSE_BUTTONS.map(|name| builder.string(name)),
                }
            }
        }
    };
}

names! {
    done controller mouse gfx sound
    dx dy pressed released
    spr x y angle sx sy ox oy pal tint flash alpha layer
    scale align left center right font shadow outline thickness layers time
    cx cy wrap_x wrap_y clip height horizon fov
    name volume pan pitch fade music effects
}
