//! `os.send` and `os.receive`.
//!
//! A mailbox is a list of three: its messages, the frame in which the last was sent, and how many came before that frame.

use everett_lua::{Error, Result, Step, Table, Value, Vm};

use crate::devices::Devices;
use crate::devices::extras::Extra;
use crate::devices::world::World;
use crate::shared::prices;
use crate::shared::roots::{Root, stored_count};

struct Mailbox {
    messages: Table,
    /// How many of them were sent before this frame.
    delivered: usize,
}

impl Mailbox {
    fn open(vm: &Vm, world: &World, pid: Value) -> Option<Mailbox> {
        let mailbox = vm.get(Extra::Mailboxes.get(vm, world.depth).as_table()?, pid).as_table()?;
        let messages = vm.item(mailbox, 1).as_table()?;
        let has_fresh = vm.item(mailbox, 2).as_small() == Some(world.frame as i64);
        let delivered = if has_fresh { stored_count(vm, vm.item(mailbox, 3))? } else { usize::MAX };
        Some(Mailbox { messages, delivered: delivered.min(vm.len(messages)) })
    }

    fn store(self, vm: &mut Vm, world: &World, pid: Value) -> Result<()> {
        let mailboxes = Extra::Mailboxes.table(vm, world.depth)?;
        let items = [self.messages.into(), vm.integer(world.frame as i64)?, Value::count(self.delivered)];
        match vm.get(mailboxes, pid).as_table() {
            Some(mailbox) => (1..).zip(items).try_for_each(|(item, value)| vm.set(mailbox, Value::count(item), value)),
            None => vm.new_list(&items).and_then(|mailbox| vm.set(mailboxes, pid, mailbox.into())),
        }
    }
}

pub(super) fn send(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    let (number, message) = (vm.integer_argument(1)?, vm.any_argument(2)?);
    vm.charge(prices::MAIL);
    let (pid, is_there) = (vm.integer(number)?, World::has_process(vm, number as u64)?);
    if is_there && !message.is_nil() {
        let mailbox = match Mailbox::open(vm, &devices.world, pid) {
            Some(mailbox) => mailbox,
            None => Mailbox { messages: vm.new_table(1, 0)?, delivered: 0 },
        };
        vm.append(mailbox.messages, message)?;
        mailbox.store(vm, &devices.world, pid)?;
    }
    Ok(Step::One(is_there.into()))
}

pub(super) fn receive(devices: &mut Devices, vm: &mut Vm) -> Result<Step> {
    vm.charge(prices::MAIL);
    let (world, pid) = (&devices.world, vm.integer(devices.running.pid() as i64)?);
    let Some(Mailbox { mut messages, delivered }) = Mailbox::open(vm, world, pid).filter(|it| it.delivered > 0) else {
        return Ok(Step::One(Root::NoValues.get(vm)));
    };
    let count = vm.len(messages);
    if delivered == count {
        let mailboxes = Extra::Mailboxes.table(vm, world.depth)?;
        vm.set(mailboxes, pid, Value::NIL)?;
    } else {
        // A crafted list can claim any length.
        vm.check_size(count).map_err(|_| Error::corrupt())?;
        vm.charge(count);
        let all = Vec::from_iter((1..=count as i64).map(|position| vm.item(messages, position)));
        messages = vm.new_list(&all[..delivered])?;
        Mailbox { messages: vm.new_list(&all[delivered..])?, delivered: 0 }.store(vm, world, pid)?;
    }
    vm.freeze(messages);
    Ok(Step::One(messages.into()))
}
