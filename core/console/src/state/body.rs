//! The part of a state that means something only beside its cart.
//!
//! ```text
//! | plain data | sound | work and save RAM | palettes | shown palettes | VM | shown sprites | sprites | text |
//! | peripherals, if the cart knows of them |
//! ```

use bytemuck::{Pod, Zeroable};
use everett_video::{LAYERS, Layer, Palettes, SpriteInfo};

use super::envelope::SavedState;
use super::error::StateError;
use crate::devices::Devices;
use crate::devices::display::DrawState;
use crate::devices::journal::JournalCursor;
use crate::devices::peripherals::Peripherals;
use crate::devices::registers::Registers;
use crate::devices::speaker::SavedSpeaker;
use crate::devices::world::World;
use crate::machine::{Machine, shared_room};
use crate::shared::limits::{JOURNAL_BYTES, MAX_REPORT_BYTES};
use crate::shared::memory::SHARED_BYTES;
use crate::shared::rom::Rom;
use crate::shared::status::Status;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Plain {
    registers: Registers,
    world: World,
    draw_state: DrawState,
    layers: [Layer; LAYERS],
    shown_layers: [Layer; LAYERS],
    cursor: JournalCursor,
    shown_background: u32,
    status: u32,
    vm_len: u32,
    shown_sprites: u32,
    sprites: u32,
    text_len: u32,
}

const RUNNING: u32 = 0;
const ENDED: u32 = 1;
const ENDED_WITH_RESULT: u32 = 2;
const FAILED: u32 = 3;

const FIXED_BYTES: usize = size_of::<Plain>() + size_of::<SavedSpeaker>() + SHARED_BYTES + 2 * size_of::<Palettes>();

pub(super) fn capacity(rom: &Rom) -> usize {
    FIXED_BYTES + shared_room(rom) + MAX_REPORT_BYTES + peripheral_bytes(rom)
}

fn peripheral_bytes(rom: &Rom) -> usize {
    if rom.has_peripherals { size_of::<Peripherals>() } else { 0 }
}

/// A body, taken apart and checked.
struct Parts<'a> {
    plain: Plain,
    speaker: &'a [u8],
    ram: &'a [u8],
    palettes: &'a Palettes,
    shown_palettes: &'a Palettes,
    vm: &'a [u8],
    shown_sprites: &'a [u8],
    sprites: &'a [u8],
    status: Status,
    peripherals: Peripherals,
}

impl<'a> Parts<'a> {
    fn new(mut body: &'a [u8], rom: &Rom) -> Option<Parts<'a>> {
        let mut take = |len: usize| body.split_off(..len);
        let plain: Plain = bytemuck::pod_read_unaligned(take(size_of::<Plain>())?);
        let records =
            |count: u32| (count as usize <= rom.record_capacity()).then(|| count as usize * size_of::<SpriteInfo>());
        let (speaker, ram) = (take(size_of::<SavedSpeaker>())?, take(SHARED_BYTES)?);
        let palettes = bytemuck::from_bytes(take(size_of::<Palettes>())?);
        let shown_palettes = bytemuck::from_bytes(take(size_of::<Palettes>())?);
        let vm = take(plain.vm_len as usize)?;
        let (shown_sprites, sprites) = (take(records(plain.shown_sprites)?)?, take(records(plain.sprites)?)?);
        let text = str::from_utf8(take(plain.text_len as usize)?).ok()?;
        let peripherals = bytemuck::try_pod_read_unaligned(take(peripheral_bytes(rom))?).unwrap_or(Zeroable::zeroed());
        let fits = vm.len() + shown_sprites.len() + sprites.len() <= shared_room(rom) && text.len() <= MAX_REPORT_BYTES;
        let status = match plain.status {
            RUNNING => Status::Running,
            ENDED => Status::Ended(None),
            ENDED_WITH_RESULT => Status::Ended(Some(text.into())),
            FAILED => Status::Failed(text.into()),
            _ => return None,
        };
        fits.then_some(Parts {
            plain,
            speaker,
            ram,
            palettes,
            shown_palettes,
            vm,
            shown_sprites,
            sprites,
            status,
            peripherals,
        })
    }
}

fn encode(status: &Status) -> (u32, &str) {
    match status {
        Status::Running => (RUNNING, ""),
        Status::Ended(None) => (ENDED, ""),
        Status::Ended(Some(result)) => (ENDED_WITH_RESULT, result),
        Status::Failed(report) => (FAILED, report),
    }
}

/// What [`save`] would write now.
pub(super) fn len(machine: &Machine) -> usize {
    let Devices { display, rom, .. } = &machine.host.devices;
    let records = size_of_val(&display.shown.sprites[..]) + size_of_val(&display.sprites[..]);
    FIXED_BYTES + machine.vm.state_len() + records + encode(&machine.status).1.len() + peripheral_bytes(rom)
}

/// Writes the body, and returns its length.
pub(super) fn save(machine: &Machine, mut out: &mut [u8]) -> usize {
    let Devices { registers, peripherals, world, display, speaker, ram, rom, .. } = &machine.host.devices;
    let ((status, text), speaker) = (encode(&machine.status), &speaker.save(rom));
    let plain = Plain {
        registers: *registers,
        world: *world,
        draw_state: display.draw_state,
        layers: display.layers,
        shown_layers: display.shown.layers,
        cursor: machine.journal.cursor,
        shown_background: display.shown.background,
        status,
        vm_len: machine.vm.state_len() as u32,
        shown_sprites: display.shown.sprites.len() as u32,
        sprites: display.sprites.len() as u32,
        text_len: text.len() as u32,
    };
    let room = out.len();
    let mut take = |len: usize| out.split_off_mut(..len).expect("each tick leaves the machine within a state");
    let palettes = [display.palettes(), &display.shown.palettes].map(bytemuck::bytes_of);
    for part in [bytemuck::bytes_of(&plain), bytemuck::bytes_of(speaker), &*ram.cart, palettes[0], palettes[1]] {
        take(part.len()).copy_from_slice(part);
    }
    machine.vm.save(take(machine.vm.state_len()));
    for part in [bytemuck::cast_slice(&display.shown.sprites), bytemuck::cast_slice(&display.sprites), text.as_bytes()]
    {
        take(part.len()).copy_from_slice(part);
    }
    let peripherals = &bytemuck::bytes_of(peripherals)[..peripheral_bytes(rom)];
    take(peripherals.len()).copy_from_slice(peripherals);
    room - out.len()
}

/// Goes to a state of this cart. On an error nothing has changed.
pub(super) fn load(machine: &mut Machine, state: &SavedState) -> Result<(), StateError> {
    let body = state.body_for(machine.host.devices.rom.identity, machine.program_id)?;
    let Devices { registers, peripherals, world, display, speaker, ram, rom, .. } = &mut machine.host.devices;
    let parts = Parts::new(body, rom).filter(|_| state.journal_bytes().len() <= JOURNAL_BYTES);
    let parts @ Parts { plain, .. } = parts.ok_or(StateError::Damaged)?;
    // The last check, since passing it changes the VM.
    machine.vm.restore(parts.vm).map_err(|_| StateError::Damaged)?;

    (*registers, *world, display.draw_state) = (plain.registers, plain.world, plain.draw_state);
    (display.layers, display.shown.layers, display.is_loaded) = (plain.layers, plain.shown_layers, true);
    *peripherals = parts.peripherals;
    speaker.load(bytemuck::pod_read_unaligned(parts.speaker));
    ram.cart_mut().copy_from_slice(parts.ram);
    ram.frontend_mut().copy_from_slice(state.shared_ram());
    *display.palettes_mut() = *parts.palettes;
    *display.shown.palettes = *parts.shown_palettes;
    display.shown.background = plain.shown_background;
    for (list, bytes) in [(&mut display.shown.sprites, parts.shown_sprites), (&mut display.sprites, parts.sprites)] {
        list.resize(bytes.len() / size_of::<SpriteInfo>(), SpriteInfo::zeroed());
        bytemuck::cast_slice_mut(list).copy_from_slice(bytes);
    }
    machine.journal.cursor = plain.cursor;
    machine.journal.power_on_save.copy_from_slice(state.power_on_save());
    state.journal_bytes().clone_into(&mut machine.journal.bytes);
    machine.status = parts.status;
    let is_corrupt = display.repeat_maps(&machine.vm, rom).is_err() || display.shows_too_much(&machine.vm, rom);
    if is_corrupt && !matches!(machine.status, Status::Failed(_)) {
        machine.fail(Status::Failed("the saved state is corrupt".into()));
    }
    Ok(())
}
