//! The list of a game's assets.

use egui::{Color32, Ui};

use super::dialogs::Dialog;
use super::icons::{self, Icon};
use super::shared::{Request, Shared};
use super::theme;
use super::widgets::{row, section, tool};
use crate::workspace::{Asset, Kind};

/// More assets of one kind than this can be folded away.
const LONG_LIST: usize = 6;

/// A kind's heading, the name of one of them, its icon and its colour.
pub fn look(kind: Kind) -> (&'static str, &'static str, Icon, Color32) {
    match kind {
        Kind::Code => ("Code", "code file", icons::CODE, theme::VIOLET),
        Kind::Sprite => ("Sprites", "sprite", icons::PICTURE, theme::ACCENT),
        Kind::Map => ("Maps", "map", icons::MAP, theme::GREEN),
        Kind::Effect => ("Effects", "effect", icons::WAVE, theme::BLUE),
        Kind::Music => ("Music", "tune", icons::MUSIC, theme::RED),
        Kind::Other => ("Other files", "file", icons::FILE, theme::FAINT),
    }
}

pub fn icon(asset: &Asset) -> (Icon, Color32) {
    let (.., icon, color) = look(asset.kind());
    if *asset == Asset::Project { (icons::SETTINGS, theme::ORANGE) } else { (icon, color) }
}

/// Gives any dialog that the maker has asked for.
pub fn show(ui: &mut Ui, shared: &mut Shared, assets: &[Asset], shown: &Asset) -> Option<Dialog> {
    let mut dialog = None;
    ui.spacing_mut().item_spacing.y = 1.0;
    let (project_icon, color) = icon(&Asset::Project);
    if row(ui, project_icon, color, "Project", *shown == Asset::Project)
        .on_hover_text("Settings, exports and tests")
        .clicked()
    {
        shared.requests.push(Request::Show(Asset::Project, None));
    }
    for kind in [Kind::Code, Kind::Sprite, Kind::Map, Kind::Effect, Kind::Music, Kind::Other] {
        let (heading, one, icon, color) = look(kind);
        ui.add_space(8.0);
        let (id, count) = (ui.make_persistent_id(heading), assets.iter().filter(|it| it.kind() == kind).count());
        let mut is_folded = count > LONG_LIST && ui.data(|data| data.get_temp(id)) == Some(true);
        section(ui, heading, |ui| {
            if kind == Kind::Other {
                if tool(icons::IMPORT, "Import files").note("You can also drop them on the window.").small().show(ui) {
                    dialog = Some(Dialog::import(shared.workspace.store().sources().1));
                }
            } else if tool(icons::PLUS, &format!("New {one}")).small().show(ui) {
                dialog = Some(Dialog::create(kind, assets));
            }
            let (icon, name) = if is_folded { (icons::RIGHT, "Show the list") } else { (icons::DOWN, "Fold the list") };
            if count > LONG_LIST && tool(icon, name).small().show(ui) {
                is_folded ^= true;
                ui.data_mut(|data| data.insert_temp(id, is_folded));
            }
        });
        let own = assets.iter().filter(|asset| asset.kind() == kind && (!is_folded || *asset == shown));
        if count == 0 && kind != Kind::Other {
            let invitation = egui::Button::new(egui::RichText::new(format!("Make your first {one}")).small().weak())
                .frame_when_inactive(false);
            if ui.add(invitation).clicked() {
                dialog = Some(Dialog::create(kind, assets));
            }
        }
        for asset in own {
            let is_broken = shared
                .game
                .error()
                .and_then(|error| error.place.as_ref())
                .is_some_and(|(path, _)| *asset == Asset::File(path.clone()));
            let (icon, color) = if is_broken { (icons::WARNING, theme::RED) } else { (icon, color) };
            let response = row(ui, icon, color, asset.name(), asset == shown)
                .on_hover_text(format!("{}\nRight-click to rename or delete it.", asset.path()));
            if response.double_clicked() && !asset.is_essential() {
                dialog = Some(Dialog::rename(asset));
            } else if response.clicked() {
                shared.requests.push(Request::Show(asset.clone(), None));
            }
            response.context_menu(|ui| dialog = menu(ui, shared, asset));
        }
    }
    dialog
}

fn menu(ui: &mut Ui, shared: &mut Shared, asset: &Asset) -> Option<Dialog> {
    let renames = ui.add_enabled(!asset.is_essential(), egui::Button::new("Rename")).clicked();
    if ui.add_enabled(!asset.is_essential(), egui::Button::new("Delete")).clicked() {
        let result = shared.workspace.delete(asset);
        if shared.check(result).is_some() {
            shared.say(format!("Deleted {}. Ctrl+Z brings it back.", asset.name()));
        }
    }
    if ui.button(shared.outside_label()).clicked() {
        shared.requests.push(Request::OpenOutside(asset.path().into()));
    }
    renames.then(|| Dialog::rename(asset))
}
