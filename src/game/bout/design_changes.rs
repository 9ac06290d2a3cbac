//! Keeps the bout under the open rule and fight, or knows that it is not.

use bevy::prelude::*;

use super::autosave::PlaytestFolder;
use super::design_status::{ApplyDesign, CompareDesigns, DesignStatus};
use super::lifecycle::{OpenBout, OpenedAs};
use super::{current::CurrentBout, human_sides::HumanSides, playback_controls::AdvanceBout};
use crate::game::ui::{Screen, Toast, in_bout};
use crate::game::workbench::{DesignChanged, Workbench};
use crate::replay::{EditTiming, Playthrough};

pub fn plugin(app: &mut App) {
    let is_due = in_bout.and_then(resource_exists::<UnseenChange>);
    app.init_resource::<DesignStatus>()
        // A file that the command line named may have a draft.
        .insert_resource(UnseenChange { is_another_fight: false })
        .add_observer(follow_change)
        .add_observer(apply_design)
        .add_observer(compare_designs)
        .add_systems(Update, catch_up.run_if(is_due).before(AdvanceBout));
}

/// Present while the bout has yet to hear of a change that was made on another screen.
#[derive(Resource)]
struct UnseenChange {
    is_another_fight: bool,
}

fn follow_change(
    change: On<DesignChanged>,
    mut commands: Commands,
    screen: Res<State<Screen>>,
    status: Res<DesignStatus>,
    unseen: Option<Res<UnseenChange>>,
    playtest: Option<Res<PlaytestFolder>>,
) {
    if change.is_another_fight || unseen.is_some() || playtest.is_some() || !in_bout(screen) {
        let was_another_fight = unseen.is_some_and(|unseen| unseen.is_another_fight);
        let is_another_fight = change.is_another_fight || was_another_fight;
        commands.insert_resource(UnseenChange { is_another_fight });
    } else {
        match *status {
            DesignStatus::NotApplied => commands.trigger(CompareDesigns),
            _ => commands.trigger(ApplyDesign),
        }
    }
}

/// A bout that a person is in the middle of is not changed behind his back. A playtest's is never
/// changed: it is left where it is, for another bout.
fn catch_up(
    mut commands: Commands,
    unseen: Res<UnseenChange>,
    bout: Res<CurrentBout>,
    humans: Res<HumanSides>,
    bench: Res<Workbench>,
    playtest: Option<Res<PlaytestFolder>>,
) {
    commands.trigger(CompareDesigns);
    let is_under_way = humans.have_begun(&bout) && !bout.is_over();
    let is_no_news = is_under_way || bout.design().plays_like(bench.committed());
    if bout.design() == bench.committed() {
        return;
    } else if playtest.is_some() {
        commands.insert_resource(Toast::new(
            "You have left the playtest. Its link takes you back to it.",
        ));
    } else if is_no_news && !unseen.is_another_fight {
        return;
    }
    let index = bout.index().wrapping_add(bout.has_human_choice().into());
    if let Ok(fresh) = Playthrough::new(bench.committed().clone(), bout.seed(), index) {
        let mut humans = humans.clone();
        humans.retain(|side| side.index() < fresh.setup().sides.len());
        commands.trigger(OpenBout::new(fresh, humans, OpenedAs::Own));
    }
}

/// What cannot be played is passed over, and the workbench says why.
fn apply_design(
    _: On<ApplyDesign>,
    mut bout: ResMut<CurrentBout>,
    bench: Res<Workbench>,
    mut status: ResMut<DesignStatus>,
) {
    *status = match bout.edit_design(bench.committed().clone()) {
        Ok(EditTiming::NextBout) if bout.initial_design() != bout.design() => {
            DesignStatus::WaitsForNextBout
        }
        Ok(_) => DesignStatus::InForce,
        Err(_) => *status,
    };
}

fn compare_designs(
    _: On<CompareDesigns>,
    mut commands: Commands,
    bout: Res<CurrentBout>,
    bench: Res<Workbench>,
    mut status: ResMut<DesignStatus>,
) {
    commands.remove_resource::<UnseenChange>();
    let is_in_force = bout.design().plays_like(bench.committed());
    *status = if is_in_force { DesignStatus::InForce } else { DesignStatus::NotApplied };
}
