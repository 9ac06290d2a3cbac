//! Where he was, so that a reload puts him back there and a new window opens what he last had open.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::tutorial::{StartLesson, Tutorial};
use crate::game::bout::{Autosave, CurrentBout, GoOnWith, OpenedAs, SwitchTab};
use crate::game::orders::StandingOrders;
use crate::game::playtest::{ActivePlaytest, OpenLink, first_bout_of};
use crate::game::storage::{UserFolders, json_file};
use crate::game::ui::{Screen, WindowLayout};
use crate::game::workbench::{Baseline, Source, WorkKind, Workbench};
use crate::platform::files;
use crate::platform::window::{keep_for_reload, kept_for_reload};

const LAST_OPEN_FILE: &str = "last-open.json";

pub(super) fn plugin(app: &mut App) {
    let has_folders = resource_exists::<UserFolders>;
    app.add_systems(PostStartup, return_to_place.run_if(resource_exists::<ReturnToPlace>))
        .add_systems(Last, keep_place.run_if(has_folders));
}

/// Present at the start, unless a command line has said what to open.
#[derive(Resource)]
pub struct ReturnToPlace {
    /// A link to a fight or a result, which comes before any bout that he was in.
    pub link: Option<String>,
    /// What the tab kept before it was reloaded.
    pub kept: Option<String>,
}

impl ReturnToPlace {
    pub fn or_open(link: Option<String>) -> Self {
        Self { link, kept: kept_for_reload() }
    }
}

/// Every window shares this.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct LastOpen {
    rule: Source,
    fight: Source,
}

/// Each tab has its own.
#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    open: LastOpen,
    baseline: Baseline,
    screen: Screen,
    is_writing_rule: bool,
    /// The file of the bout that he is in.
    bout: Option<PathBuf>,
    /// Whether that bout brought its own rule or fight.
    is_visiting: bool,
    standing_orders: StandingOrders,
    tutorial: Option<Tutorial>,
    /// The text of the shared fight that he is playing.
    playtest: Option<String>,
}

#[derive(SystemParam)]
struct Whereabouts<'w> {
    bench: Res<'w, Workbench>,
    screen: Res<'w, State<Screen>>,
    layout: Res<'w, WindowLayout>,
    autosave: Res<'w, Autosave>,
    standing_orders: Res<'w, StandingOrders>,
    tutorial: Option<Res<'w, Tutorial>>,
    playtest: Option<Res<'w, ActivePlaytest>>,
}

impl Whereabouts<'_> {
    fn place(&self) -> Place {
        let [rule, fight] = WorkKind::ALL.map(|kind| &self.bench.opened(kind).0.item.source);
        let chosen = self.bench.chosen_rule();
        Place {
            open: LastOpen { rule: chosen.clone(), fight: fight.clone() },
            baseline: self.bench.baseline().clone(),
            screen: **self.screen,
            is_writing_rule: self.layout.is_writing_rule,
            bout: self.autosave.file().map(PathBuf::from),
            is_visiting: rule != chosen || [rule, fight].contains(&&Source::Visitor),
            standing_orders: *self.standing_orders,
            tutorial: self.tutorial.as_deref().copied(),
            playtest: self.playtest.as_ref().map(|playtest| playtest.text.clone()),
        }
    }
}

/// Failing to keep it costs him a click, so nothing is said of that.
fn keep_place(
    mut commands: Commands,
    whereabouts: Whereabouts,
    kept: Option<Res<Place>>,
    folders: Res<UserFolders>,
) {
    let place = whereabouts.place();
    if kept.as_deref() == Some(&place) {
        return;
    }
    serde_json::to_string(&place).map(|text| keep_for_reload(&text)).ok();
    if kept.is_some_and(|kept| kept.open != place.open) && !place.is_visiting {
        json_file::save(&folders.data.join(LAST_OPEN_FILE), &place.open).ok();
    }
    commands.insert_resource(place);
}

fn return_to_place(
    mut commands: Commands,
    request: Res<ReturnToPlace>,
    mut bench: ResMut<Workbench>,
    folders: Option<Res<UserFolders>>,
    bout: Res<CurrentBout>,
) {
    let place: Option<Place> =
        request.kept.as_ref().and_then(|kept| serde_json::from_str(kept).ok());
    let last_open = || json_file::load(&folders?.data.join(LAST_OPEN_FILE)).ok()?;
    if let Some(open) = place.as_ref().map(|place| place.open.clone()).or_else(last_open) {
        reopen(&mut bench, WorkKind::Fight, &open.fight);
        reopen(&mut bench, WorkKind::Rule, &open.rule);
    }
    if let Some(link) = &request.link {
        commands.trigger(OpenLink(link.clone()));
    }
    let Some(place) = place else { return };
    bench.measure_against(place.baseline.clone());
    if request.link.is_none() {
        return_to_bout(&mut commands, &place, bout.seed());
    }
    commands.insert_resource(place.standing_orders);
}

/// One that has been deleted since is passed over.
fn reopen(bench: &mut Workbench, kind: WorkKind, source: &Source) {
    let is_on_the_shelf = bench.manage(kind, |shelf| shelf.open(source)).is_ok();
    if let Some(path) = source.file().filter(|_| !is_on_the_shelf) {
        bench.manage(kind, |shelf| shelf.open_file(path)).ok();
    }
}

fn return_to_bout(commands: &mut Commands, place: &Place, seed: u64) {
    let bout = place.bout.clone().filter(|file| files::exists(file));
    let playtest = place.playtest.as_ref().and_then(|text| first_bout_of(text, seed).ok());
    match (playtest, bout, place.tutorial) {
        (Some(playtest), ..) => commands.trigger(playtest),
        (None, Some(file), tutorial) => {
            let opened_as = if place.is_visiting { OpenedAs::Visit } else { OpenedAs::Own };
            commands.trigger(GoOnWith(file, opened_as));
            if let Some(tutorial) = tutorial {
                commands.insert_resource(tutorial);
            }
        }
        (None, None, Some(tutorial)) => commands.trigger(StartLesson(tutorial.lesson)),
        (None, None, None) => {}
    }
    commands.trigger(SwitchTab(place.screen));
    let is_writing_rule = place.is_writing_rule;
    commands.queue(move |world: &mut World| {
        world.resource_mut::<WindowLayout>().is_writing_rule = is_writing_rule;
    });
}
