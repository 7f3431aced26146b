//! Every world's processes and keys.

use everett_lua::debug::Symbols;
use everett_lua::{Thread, Value, Vm};

use crate::devices::Devices;
use crate::devices::extras::Extra;
use crate::devices::multiverse::AnyWorld;
use crate::devices::world::ProcessTag;
use crate::inspect::{function_name, process_name};
use crate::shared::roots::Root;

/// Names a process at any time of a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProcessId {
    /// Its world's depth, which is 1 for the outermost.
    pub world: u32,
    /// What `os.pid` gives it.
    pub pid: u64,
    /// Tells it from the processes of other worlds that have had the same depth.
    pub serial: u32,
}

/// A machine that is not running. Looking changes nothing.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// Its Lua.
    pub vm: &'a Vm,
    pub(super) devices: &'a Devices,
}

impl<'a> View<'a> {
    /// The lines and variables of the game's own files.
    pub fn symbols(self) -> Symbols {
        Symbols::new(self.vm, self.devices.rom.sources.iter().map(|(path, source)| (path.as_str(), &source[..])))
    }

    /// The path of the file that runs first.
    pub fn main(self) -> &'a str {
        self.devices.rom.main()
    }

    /// The depth of the running world, or 0 if there is none.
    pub fn world_depth(self) -> u32 {
        self.devices.world.depth
    }

    /// The process that is having its turn. Ask as the turn begins, since it may start another world.
    pub fn running(self) -> ProcessId {
        let serial = self.vm.serial_of(self.vm.process().into());
        ProcessId { world: self.world_depth(), pid: self.devices.running.pid(), serial }
    }

    /// The processes of the running world, and then of each suspended one, outwards.
    pub fn processes(self) -> impl Iterator<Item = ProcessId> {
        let vm = self.vm;
        AnyWorld::all(self.devices, vm).flat_map(move |world| {
            let entries = world.root(vm, Root::Processes).as_table().into_iter().flat_map(|list| vm.pairs(list));
            entries.filter(|(_, entry)| entry.as_thread().is_some()).map(move |(_, entry)| ProcessId {
                world: world.world.depth,
                pid: ProcessTag::of(vm, entry).pid(),
                serial: vm.serial_of(entry),
            })
        })
    }

    /// A process's thread, unless it has ended or is yet to start.
    pub fn thread(self, process: ProcessId) -> Option<Thread> {
        let (vm, list) = (self.vm, self.world(process.world)?.root(self.vm, Root::Processes).as_table()?);
        let (mut low, mut high) = (1, vm.len(list) as i64);
        while low < high {
            let middle = low.midpoint(high);
            let is_before = ProcessTag::of(vm, vm.item(list, middle)).pid() < process.pid;
            (low, high) = if is_before { (middle + 1, high) } else { (low, middle) };
        }
        vm.item(list, low).as_thread().filter(|&thread| vm.serial_of(thread.into()) == process.serial)
    }

    /// Whether `os.wait` keeps a process out of its world's present frame.
    pub fn is_asleep(self, process: ProcessId) -> bool {
        let found = self.world(process.world).zip(self.thread(process));
        found.is_some_and(|(world, thread)| !world.world.is_awake(self.vm, thread))
    }

    /// A world's tables from keys to lists of values: those that can be read, and those that this frame has written.
    pub fn keys(self, depth: u32) -> [Value; 2] {
        [Root::Reads, Root::Writes].map(|root| self.world(depth).map_or(Value::NIL, |world| world.root(self.vm, root)))
    }

    /// The list of the messages that a process has yet to receive, or nil.
    pub fn mailbox(self, process: ProcessId) -> Value {
        let mailboxes = Extra::Mailboxes.get(self.vm, process.world).as_table();
        let mailbox = mailboxes.and_then(|mailboxes| self.vm.item(mailboxes, process.pid as i64).as_table());
        mailbox.map_or(Value::NIL, |mailbox| self.vm.item(mailbox, 1))
    }

    /// What `os.name` has called a process, or else the name of its function.
    pub fn process_name(self, process: ProcessId) -> Option<String> {
        process_name(self.vm, &self.devices.rom, (process.world, process.pid), self.thread(process)?)
    }

    /// The name that a function is defined with.
    pub fn function_name(self, function: Value) -> Option<String> {
        function_name(&self.devices.rom, self.vm.definition(function)?)
    }

    /// The state of the voices, which every call that affects the sound changes.
    pub fn voices(self) -> &'a [u8] {
        bytemuck::bytes_of(&self.devices.speaker.mixer)
    }

    pub(super) fn world(self, depth: u32) -> Option<AnyWorld> {
        AnyWorld::all(self.devices, self.vm).find(|world| world.world.depth == depth)
    }
}
