//! Lua values that belong to a world, and that most worlds do without. One that is not used takes no memory.

use everett_lua::{Result, Table, Value, Vm};

use crate::shared::roots::Root;

/// A key in the table of a world's extras. States hold these numbers.
#[derive(Clone, Copy)]
pub(crate) enum Extra {
    /// What `"keyboard"` gives in this frame, once it has been read.
    Keyboard = 1,
    /// From pids to mailboxes.
    Mailboxes,
    /// From pids to what `os.name` has called them.
    Names,
    /// The keys and sticks of the frame that the world was suspended in.
    SuspendedInput,
    /// The metatable of the keyboard's tables. It is kept at depth 0, which no world has.
    KeysMetatable,
    /// The code that `series.link` was last given. It is at depth 0 too.
    LinkedLevel,
}

fn of_world(vm: &Vm, depth: u32) -> Option<Table> {
    vm.item(Root::Extras.get(vm).as_table()?, depth.into()).as_table()
}

impl Extra {
    /// Of the world at some depth.
    #[inline]
    pub fn get(self, vm: &Vm, depth: u32) -> Value {
        of_world(vm, depth).map_or(Value::NIL, |extras| vm.item(extras, self as i64))
    }

    pub fn set(self, vm: &mut Vm, depth: u32, value: impl Into<Value>) -> Result<()> {
        let value = value.into();
        let extras = match of_world(vm, depth) {
            Some(extras) => extras,
            None if value.is_nil() => return Ok(()),
            None => {
                let (worlds, extras) = (Root::Extras.table(vm)?, vm.new_table(0, 0)?);
                vm.set(worlds, Value::count(depth as usize), extras.into()).map(|()| extras)?
            }
        };
        vm.set(extras, Value::count(self as usize), value)
    }

    /// The table that it holds, which is made at its first use.
    pub fn table(self, vm: &mut Vm, depth: u32) -> Result<Table> {
        if let Some(table) = self.get(vm, depth).as_table() {
            return Ok(table);
        }
        let table = vm.new_table(0, 0)?;
        self.set(vm, depth, table).map(|()| table)
    }
}

/// Drops all that a world has, as it ends.
pub(super) fn forget_world(vm: &mut Vm, depth: u32) -> Result<()> {
    match Root::Extras.get(vm).as_table() {
        Some(worlds) => vm.set(worlds, Value::count(depth as usize), Value::NIL),
        None => Ok(()),
    }
}

/// Drops the mailbox and the name of a process that has ended.
pub(super) fn forget_process(vm: &mut Vm, depth: u32, pid: u64) -> Result<()> {
    for extra in [Extra::Mailboxes, Extra::Names] {
        if let Some(by_pid) = extra.get(vm, depth).as_table() {
            let pid = vm.integer(pid as i64)?;
            vm.set(by_pid, pid, Value::NIL)?;
        }
    }
    Ok(())
}
