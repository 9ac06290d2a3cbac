//! Opens a link to a fight or a result, or says what is wrong with it.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::inbox::AddResults;
use crate::content::{Link, LinkKind, Problems};
use crate::game::bout::{CurrentBout, HumanSides, OpenBout, OpenedAs};
use crate::game::ui::{PanelDrawer, theme, widgets};
use crate::game::workbench::LIBRARY;
use crate::{platform::window::forget_link, replay::Playthrough, table::capitalised};

pub fn plugin(app: &mut App) {
    app.add_observer(open_link)
        .add_systems(EguiPrimaryContextPass, show_refusal.run_if(resource_exists::<LinkRefusal>));
}

#[derive(Event)]
pub struct OpenLink(pub String);

#[derive(Resource)]
struct LinkRefusal(Problems);

fn open_link(open: On<OpenLink>, mut commands: Commands, bout: Res<CurrentBout>) {
    let opened = Link::parse(&open.0).and_then(|Link { kind, text }| {
        match kind {
            LinkKind::Fight => commands.trigger(first_bout_of(&text, bout.seed())?),
            LinkKind::Result => {
                commands.trigger(AddResults::Links(open.0.clone()));
                forget_link();
            }
        }
        Ok(())
    });
    if let Err(problems) = opened {
        commands.insert_resource(LinkRefusal(problems));
    }
}

/// What begins the playtest that was shared as `text`, or goes on with it.
pub fn first_bout_of(text: &str, seed: u64) -> Result<OpenBout, Problems> {
    let bout = Playthrough::new(LIBRARY.shared_scenario(text)?, seed, 0)?;
    Ok(OpenBout::new(bout, HumanSides::first_side(), OpenedAs::Playtest))
}

fn show_refusal(
    mut commands: Commands,
    mut panels: PanelDrawer,
    refusal: Res<LinkRefusal>,
) -> Result {
    const MOST_SHOWN: usize = 3;

    let shown = widgets::dialogue(&panels.context()?, "link refusal", 520.0, |ui| {
        ui.label(theme::heading("This link cannot be opened"));
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for problem in refusal.0.iter().take(MOST_SHOWN) {
                ui.label(capitalised(&format!("{problem}.")));
            }
        });
        ui.add_space(8.0);
        if ui.add(widgets::big_button("Close")).clicked() {
            ui.close();
        }
    });
    if shown.should_close() {
        commands.remove_resource::<LinkRefusal>();
    }
    Ok(())
}
