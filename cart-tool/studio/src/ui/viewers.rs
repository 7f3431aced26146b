//! Files that the studio shows or plays, and does not edit.

use std::sync::Arc;

use anyhow::Result;
use egui::{Key, Sense, Ui};
use everett_cart::{Cart, MAIN_SOURCE};
use everett_console::{Console, Input, Mouse};
use everett_project::editing::Samples;

use super::effect::Waveform;
use super::game_panel::{Screen, pixel_at};
use super::shared::Shared;
use super::widgets::{self, PLAIN, tool};
use super::{icons, theme};
use crate::job::Job;
use crate::workspace::Version;
use crate::{background, paths};

/// The console draws the map, so it looks as it does in the game, whatever made it.
const MAP_VIEWER: &str = r#"
local x, y, last = 0, 0, os.read1("mouse")
gfx.clear(0x2A2F4B)
while true do
  local mouse = os.read1("mouse")
  if mouse.left and last.left then x, y = x + mouse.x - last.x, y + mouse.y - last.y end
  last = mouse
  gfx.map(NAME, x, y)
  os.write()
end"#;

#[derive(Default)]
pub struct MapViewer {
    chosen: usize,
    /// With the build and the map that it shows.
    console: Option<(Console, Arc<Cart>, String)>,
    screen: Screen,
}

impl MapViewer {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, path: &str) -> Result<()> {
        let (cart, name) = (shared.game.cart(), paths::asset_name(path));
        let names = Vec::from_iter(
            cart.maps
                .keys()
                .filter(|map| map.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))),
        );
        let Some(&map) = names.get(self.chosen).or(names.first()) else {
            anyhow::bail!("The map shows here once the game builds.")
        };
        if names.len() > 1 {
            self.chosen =
                widgets::toolbar(ui, |ui| widgets::choice(ui, "Level", map, 240.0, &names)).unwrap_or(self.chosen);
        }
        widgets::status_bar(ui, "Drag to look around.", "");
        self.console.take_if(|(_, built, shown)| !Arc::ptr_eq(built, &cart) || shown != map);
        let (console, ..) = match &mut self.console {
            Some(console) => console,
            empty => {
                let escaped = String::from_iter(map.bytes().map(|byte| format!("\\{byte:03}")));
                let sources = [(MAIN_SOURCE.into(), MAP_VIEWER.replace("NAME", &format!("'{escaped}'")).into())].into();
                let mut viewer = Cart { sources, sounds: Default::default(), ..Cart::clone(&cart) };
                (viewer.metadata.mouse, viewer.metadata.level) = (true, None);
                everett_library::link(&mut viewer);
                empty.insert((Console::new(&viewer)?, cart.clone(), map.clone()))
            }
        };
        let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::DRAG);
        let screen =
            super::canvas::fit(ui, egui::vec2(everett_video::WIDTH as f32, everett_video::HEIGHT as f32), room);
        if response.dragged() || response.drag_stopped() || console.frame_count() == 0 {
            let [x, y] = response.interact_pointer_pos().map_or([0, 0], |position| pixel_at(screen, position));
            console.tick(Input { mouse: Mouse { x, y, buttons: response.dragged().into() }, ..Input::NONE });
            self.screen.render(ui.ctx(), &console.frame());
        }
        self.screen.paint(ui, room);
        Ok(())
    }
}

#[derive(Default)]
pub struct SoundViewer {
    version: Option<Arc<Version>>,
    decoding: Option<Job<Samples>>,
    sound: Arc<Samples>,
    waveform: Waveform,
}

impl SoundViewer {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, path: &str, version: &Arc<Version>) {
        if self.version.replace(version.clone()).is_none_or(|old| !Arc::ptr_eq(&old, version)) {
            self.decoding = Some(background::sound(ui.ctx(), path, version.document.write()));
        }
        if let Some(sound) = Job::finish(&mut self.decoding).and_then(|result| shared.check(result)) {
            self.sound = Arc::new(sound);
        }
        let is_playing = shared.listener.position_in(&self.sound).is_some();
        if widgets::toolbar(ui, |ui| {
            tool(if is_playing { icons::STOP } else { icons::PLAY }, "Listen").key(PLAIN, Key::Space).show(ui)
        }) {
            if is_playing { shared.listener.stop() } else { shared.listener.play(self.sound.clone(), 0, false) }
        }
        theme::panel(16).fill(theme::PAGE).show(ui, |ui| {
            let response = self.waveform.show(ui, shared, &self.sound, 220.0);
            if let Some(position) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                let part = (position.x - response.rect.left()) / response.rect.width();
                shared.listener.play(self.sound.clone(), (part * self.sound.samples.len() as f32) as usize, false);
            }
        });
    }
}
