//! From a record of the picture to the call that made it.

use everett_video::SpriteInfo;

use super::View;
use crate::devices::display::map_draws;
use crate::shared::roots::Root;

/// Something that a call has put into a frame.
#[derive(Clone, Debug)]
pub struct Draw(Kind);

#[derive(Clone, Debug)]
enum Kind {
    /// At this position among the frame's records.
    Record(usize, SpriteInfo),
    /// At this position among its maps.
    Map(usize, Vec<u8>),
    Background(u32),
}

impl View<'_> {
    /// What made a record of the finished frame, or with none its background.
    pub fn draw_of(self, record: Option<usize>) -> Draw {
        let (shown, rom) = (&self.devices.display.shown, &self.devices.rom);
        let Some(record) = record else { return Draw(Kind::Background(shown.background)) };
        let mut tiles_before = 0;
        for (position, tiles) in map_draws::shown_tiles(self.vm, rom, &self.devices.display).into_iter().enumerate() {
            if tiles.contains(&record) {
                return Draw(Kind::Map(position, map_draws::call(self.vm, Root::ShownMaps, position).to_vec()));
            }
            tiles_before += if tiles.end <= record { tiles.len() } else { 0 };
        }
        let position = record - tiles_before;
        Draw(
            shown
                .sprites
                .get(position)
                .map_or(Kind::Background(shown.background), |&info| Kind::Record(position, info)),
        )
    }

    /// Whether the frame in progress has a draw yet.
    pub fn has_drawn(self, Draw(kind): &Draw) -> bool {
        let display = &self.devices.display;
        match kind {
            Kind::Record(position, info) => {
                display.sprites.get(*position).is_some_and(|it| bytemuck::bytes_of(it) == bytemuck::bytes_of(info))
            }
            Kind::Map(position, call) => map_draws::call(self.vm, Root::Maps, *position) == call,
            Kind::Background(color) => display.draw_state.background == *color,
        }
    }
}
