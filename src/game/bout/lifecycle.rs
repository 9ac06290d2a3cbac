//! Opening, restarting and rewinding the bout, and giving it the tuned design.
//!
//! Each is an event. Its observer and those of `LogReplaced` all run before any other system does,
//! so no system meets a new bout with something left over from the old one.

use bevy::prelude::*;

use super::current::{CurrentBout, LogReplaced, ScenarioOpened, UserForcesRolls};
use super::{human_sides::HumanSides, playback::Playback, take_back::MoveHistory};
use crate::content::Design;
use crate::game::design::{DesignChanged, DesignWriter, TunedDesign};
use crate::game::ui::Screen;
use crate::replay::{EditTiming, Playthrough};

pub fn plugin(app: &mut App) {
    app.init_resource::<HumanSides>()
        .init_resource::<Playback>()
        .init_resource::<MoveHistory>()
        .init_resource::<DesignStatus>()
        .add_observer(open_bout)
        .add_observer(restart_bout)
        .add_observer(rewind_bout)
        .add_observer(adopt_replayed_edit)
        .add_observer(jump_to_end_of_new_log)
        .add_observer(apply_changed_design);
}

/// Shows a bout of another scenario, whose design becomes the one that is tuned.
#[derive(Event)]
pub struct OpenBout {
    pub playthrough: Playthrough,
    pub humans: HumanSides,
    /// Whether to play the log from its first entry, and not to jump to its end.
    pub from_the_start: bool,
}

impl OpenBout {
    pub fn new(playthrough: Playthrough, humans: HumanSides) -> Self {
        Self { playthrough, humans, from_the_start: false }
    }
}

/// Starts the bout with this index of the same seed, with the same people playing.
#[derive(Event)]
pub struct RestartBout {
    pub design: Design,
    pub index: u64,
}

impl RestartBout {
    /// The same fight with new dice.
    pub fn rematch(bout: &Playthrough) -> Self {
        Self { design: bout.design().clone(), index: bout.index().wrapping_add(1) }
    }
}

/// Winds the bout back to just before an entry of its log, to go on under the tuned design.
#[derive(Event)]
pub struct RewindBout {
    pub entry: usize,
    /// Whether to go on at once with fresh choices, and not to wait with the recorded ones ahead.
    pub play_on: bool,
}

/// The bout has played an edit from its record, as one that was saved or wound back does.
#[derive(Event)]
pub struct EditReplayed;

/// How the tuned design stands with the bout.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DesignStatus {
    #[default]
    InForce,
    /// Some of it, such as a head count, cannot change in mid-bout.
    WaitsForNextBout,
    /// The bout was started under other settings, and keeps them until the next change.
    NotApplied,
}

fn open_bout(
    mut open: On<OpenBout>,
    mut commands: Commands,
    mut bout: ResMut<CurrentBout>,
    mut screen: ResMut<NextState<Screen>>,
) {
    std::mem::swap(&mut bout.0, &mut open.playthrough);
    screen.set(open.humans.screen());
    commands.insert_resource(TunedDesign::new(bout.design().clone()));
    commands.insert_resource(DesignStatus::InForce);
    commands.insert_resource(open.humans.clone());
    commands
        .insert_resource(Playback { pending_jump: open.from_the_start.then_some(0), ..default() });
    commands.insert_resource(MoveHistory::default());
    commands.remove_resource::<UserForcesRolls>();
    commands.trigger(ScenarioOpened);
    commands.trigger(LogReplaced);
}

fn restart_bout(
    restart: On<RestartBout>,
    mut commands: Commands,
    mut bout: ResMut<CurrentBout>,
    mut tuned: ResMut<TunedDesign>,
) {
    match Playthrough::new(restart.design.clone(), bout.seed(), restart.index) {
        Ok(playthrough) => bout.0 = playthrough,
        Err(problems) => return tuned.refusal = Some(problems),
    }
    let is_tuned = bout.design() == tuned.committed();
    commands.insert_resource(if is_tuned {
        DesignStatus::InForce
    } else {
        DesignStatus::NotApplied
    });
    commands.insert_resource(Playback::default());
    commands.insert_resource(MoveHistory::default());
    commands.trigger(LogReplaced);
}

fn rewind_bout(
    rewind: On<RewindBout>,
    mut commands: Commands,
    mut bout: ResMut<CurrentBout>,
    humans: Res<HumanSides>,
) {
    let position = bout.position_before(rewind.entry);
    bout.seek(position);
    if rewind.play_on {
        bout.drop_inputs_ahead();
    }
    let paused = !rewind.play_on && humans.question(&bout).is_none();
    commands.insert_resource(Playback { paused, ..default() });
    commands.insert_resource(MoveHistory::default());
    commands.trigger(LogReplaced);
    commands.run_system_cached(apply_tuned_design);
}

fn apply_changed_design(_: On<DesignChanged>, mut commands: Commands) {
    commands.run_system_cached(apply_tuned_design);
}

fn apply_tuned_design(
    mut bout: ResMut<CurrentBout>,
    mut tuned: ResMut<TunedDesign>,
    mut status: ResMut<DesignStatus>,
) {
    *status = match bout.edit_design(tuned.committed().clone()) {
        Ok(EditTiming::NextBout) if bout.initial_design() != bout.design() => {
            DesignStatus::WaitsForNextBout
        }
        Ok(_) => DesignStatus::InForce,
        Err(problems) => {
            tuned.refusal = Some(problems);
            DesignStatus::NotApplied
        }
    };
}

/// The tuning panel shows what is being played, and Undo brings back what it showed before.
fn adopt_replayed_edit(_: On<EditReplayed>, bout: Res<CurrentBout>, mut tuned: DesignWriter) {
    tuned.edit(|tuned| tuned.adopt_from_bout(bout.design().clone()));
}

fn jump_to_end_of_new_log(
    _: On<LogReplaced>,
    bout: Res<CurrentBout>,
    mut playback: ResMut<Playback>,
) {
    playback.delegated_at = None;
    playback.shown = bout.log().len().min(*playback.pending_jump.get_or_insert(usize::MAX));
}
