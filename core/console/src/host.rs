//! Where the VM's calls land: the natives that one cart binds, by their numbers.

use everett_lua::{Error, Quick, QuickArguments, QuickHeap, QuickRoots, Result, Step, Vm};

use crate::api::{self, Implementation};
use crate::devices::Devices;

/// A native function that the cart has bound. Its number in the VM is its position among them.
pub(crate) struct BoundFunction {
    pub native: &'static str,
    pub run: Implementation,
    pub read_only: Option<Implementation>,
}

pub(crate) struct Host {
    pub devices: Devices,
    functions: Vec<BoundFunction>,
    /// The numbers of the two natives that every process of a crowd calls in every frame.
    draw: usize,
    write: usize,
    /// And of the one that a loop over pixels calls.
    set_pixel: usize,
    /// Where the canvas that it last changed was among the handles.
    canvas_hint: usize,
}

impl Host {
    pub fn new(devices: Devices, functions: Vec<BoundFunction>) -> Host {
        let number = |name| functions.iter().position(|function| function.native == name).unwrap_or(usize::MAX);
        Host {
            draw: number("gfx.draw"),
            write: number("os.write"),
            set_pixel: number("internal.set_pixel"),
            canvas_hint: 0,
            devices,
            functions,
        }
    }

    /// A crafted state can call any number.
    #[inline]
    pub fn function(&self, number: usize) -> Result<&BoundFunction> {
        self.functions.get(number).ok_or_else(Error::corrupt)
    }

    fn offer(&self, hook: &mut dyn Hook, vm: &mut Vm, number: usize) -> Option<Result<Step>> {
        let native = self.functions.get(number)?.native;
        hook.intercept(Call { native, world_depth: self.devices.world.depth }, vm)
    }
}

impl everett_lua::Host for Host {
    #[inline]
    fn call(&mut self, vm: &mut Vm, number: usize) -> Result<Step> {
        (self.function(number)?.run)(&mut self.devices, vm)
    }

    fn call_quickly(&mut self, number: usize, arguments: QuickArguments, heap: QuickHeap, roots: &QuickRoots) -> Quick {
        if number == self.draw {
            draw_quickly(&mut self.devices, arguments)
        } else if number == self.write && arguments.exactly::<0>().is_some() {
            Quick::Block
        } else if number == self.set_pixel {
            api::canvas::set_quickly(arguments, heap, roots, &mut self.canvas_hint).map_or(Quick::Declined, Quick::Done)
        } else {
            Quick::Declined
        }
    }
}

/// Out of line, so that the other quick calls need not save the registers that this uses.
#[inline(never)]
fn draw_quickly(devices: &mut Devices, arguments: QuickArguments) -> Quick {
    api::gfx::draw_quickly(devices, arguments).map_or(Quick::Declined, Quick::Done)
}

/// A tool's one way into the machine: it may answer a call in a native's place.
pub trait Hook {
    /// `None` lets the call go on. The arguments are the VM's slots. A game's plain `gfx.draw`, `canvas:set` and empty
    /// `os.write` are not offered, since they take a shortcut.
    fn intercept(&mut self, call: Call, vm: &mut Vm) -> Option<Result<Step>>;
}

/// A call that is offered to a [`Hook`].
#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// The native's own name, whatever the cart has bound it as.
    pub native: &'static str,
    /// How many worlds are running or suspended.
    pub world_depth: u32,
}

/// The host of a game that a tool is running.
pub(crate) struct Hooked<'a> {
    pub host: &'a mut Host,
    pub hook: &'a mut dyn Hook,
}

impl everett_lua::Host for Hooked<'_> {
    fn call(&mut self, vm: &mut Vm, number: usize) -> Result<Step> {
        self.host.offer(self.hook, vm, number).unwrap_or_else(|| self.host.call(vm, number))
    }

    fn call_quickly(&mut self, number: usize, arguments: QuickArguments, heap: QuickHeap, roots: &QuickRoots) -> Quick {
        self.host.call_quickly(number, arguments, heap, roots)
    }
}

/// The host of a bot, which the game must not be able to notice.
pub(crate) struct ReadOnly<'a>(pub Hooked<'a>);

impl everett_lua::Host for ReadOnly<'_> {
    fn call(&mut self, vm: &mut Vm, number: usize) -> Result<Step> {
        let Hooked { host, hook } = &mut self.0;
        if let Some(answer) = host.offer(*hook, vm, number) {
            return answer;
        }
        let &BoundFunction { native, read_only, .. } = host.function(number)?;
        let refused = || match native.split_once('.') {
            Some((api::INTERNAL, _)) => "play or record a level".into(),
            _ => format!("call {native}"),
        };
        let run = read_only
            .ok_or_else(|| Error::new(format!("a bot may only look and write \"controller\", not {}", refused())))?;
        run(&mut host.devices, vm)
    }
}
