//! Evaluating in a copy of the VM, beside devices that it may only read.

use everett_lua::debug::{Call, Symbols};
use everett_lua::{Error, Step, Value, Vm};

use super::{Paused, ProcessId};
use crate::devices::world::ProcessTag;
use crate::host::{BoundFunction, Host};
use crate::shared::roots::Root;

impl Paused<'_> {
    /// The values of `source` in a call of a process, or with none at the top level of the main file. They are in
    /// `copy`, which is made or reused.
    pub fn evaluate(
        &mut self,
        symbols: &Symbols,
        (process, call): (Option<ProcessId>, Option<&Call>),
        source: &str,
        copy: &mut Option<Vm>,
    ) -> Result<Vec<Value>, String> {
        copy.iter_mut().for_each(|copy| copy.copy_from(self.vm));
        let copy = copy.get_or_insert_with(|| self.vm.fork());
        let (rom, before) = (self.host.devices.rom.clone(), (self.host.devices.world, self.host.devices.running));
        if let Some(process) = process
            && let Some(world) = self.view().world(process.world)
        {
            Root::OF_WORLD.into_iter().for_each(|root| root.set(copy, world.root(self.vm, root)));
            (self.host.devices.world, self.host.devices.running) = (world.world, ProcessTag::new(process.pid, 0));
        }
        let values = symbols.evaluate(copy, &mut Looker(self.host), (call, rom.main()), source);
        (self.host.devices.world, self.host.devices.running) = before;
        values
    }
}

/// A host with only the natives that change no device.
struct Looker<'a>(&'a mut Host);

impl everett_lua::Host for Looker<'_> {
    fn call(&mut self, vm: &mut Vm, number: usize) -> everett_lua::Result<Step> {
        let &BoundFunction { native, run, read_only } = self.0.function(number)?;
        // A bot is no process, which is the only reason why it may not ask.
        let run = read_only.or((native == "os.pid").then_some(run));
        run.ok_or_else(|| Error::new(format!("an expression may only look, and cannot call {native}")))?(
            &mut self.0.devices,
            vm,
        )
    }
}
