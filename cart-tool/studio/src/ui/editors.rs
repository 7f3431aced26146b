//! Chooses the editor for an asset.

use anyhow::{Result, bail};
use egui::Ui;

use super::code::CodeEditor;
use super::effect::EffectEditor;
use super::map::MapEditor;
use super::music::MusicEditor;
use super::shared::Shared;
use super::sprite::SpriteEditor;
use super::theme;
use super::viewers::{MapViewer, SoundViewer};
use crate::documents::{Document, map};
use crate::paths;
use crate::workspace::{Asset, Kind};

/// What one tab remembers. A file may change its sort from outside, so it has room for each editor.
#[derive(Default)]
pub struct Editors {
    /// A line to go to.
    pub line: Option<u32>,
    pub wants_keys: bool,
    code: Option<CodeEditor>,
    music: Option<MusicEditor>,
    sprite: SpriteEditor,
    map: MapEditor,
    effect: EffectEditor,
    map_viewer: Option<MapViewer>,
    sound_viewer: SoundViewer,
}

impl Editors {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, asset: &Asset) {
        if let Err(error) = self.try_to_show(ui, shared, asset) {
            ui.centered_and_justified(|ui| ui.colored_label(theme::FAINT, format!("{error:#}")));
        }
    }

    fn try_to_show(&mut self, ui: &mut Ui, shared: &mut Shared, asset: &Asset) -> Result<()> {
        let Asset::File(path) = asset else { return self.effect.show(ui, shared, asset.name()) };
        let (version, extension) = (shared.workspace.get(path)?, paths::extension(path));
        let (line, wants_keys) = (self.line.take(), std::mem::take(&mut self.wants_keys));
        match &version.document {
            Document::Text(text) if extension == "mml" => {
                let editor = self.music.get_or_insert_with(|| MusicEditor::new(path, text));
                editor.code.follow(shared, text);
                line.inspect(|&line| editor.code.go_to_line(line));
                editor.show(ui, shared, path, text.clone());
            }
            Document::Text(text) => {
                let editor = self.code.get_or_insert_with(|| CodeEditor::new(path, text));
                editor.follow(shared, text);
                line.inspect(|&line| editor.go_to_line(line));
                editor.wants_keys |= wants_keys;
                editor.show(ui, shared, text.clone());
            }
            Document::Picture(picture) => self.sprite.show(ui, shared, path, picture.clone()),
            Document::Xml(xml) if xml.root.name == "map" && map::read_only(&xml.root).is_none() => {
                self.map.show(ui, shared, path, xml.clone())
            }
            document => {
                let reason = match document {
                    Document::Xml(xml) => {
                        map::read_only(&xml.root).unwrap_or("It is edited through a map that uses it.").into()
                    }
                    Document::Other(_, Some(why)) => format!("The studio cannot read it: {why}."),
                    _ => format!("The studio does not write .{extension} files."),
                };
                shared.read_only_banner(ui, path, &reason);
                match asset.kind() {
                    Kind::Map => self.map_viewer.get_or_insert_default().show(ui, shared, path)?,
                    Kind::Music => self.sound_viewer.show(ui, shared, path, &version),
                    _ => bail!("{path}"),
                }
            }
        }
        Ok(())
    }
}
