//! Opening, restarting and rewinding the bout.
//!
//! Each is an event. Its observer and those of `LogReplaced` all run before any other system does,
//! so no system meets a new bout with something left over from the old one.

use bevy::prelude::*;

use super::current::{CurrentBout, LogReplaced, ScenarioOpened, UserForcesRolls};
use super::design_status::{ApplyDesign, CompareDesigns, DesignStatus};
use super::{human_sides::HumanSides, playback::Playback, take_back::MoveHistory};
use crate::game::ui::{Screen, Toast};
use crate::game::workbench::Workbench;
use crate::{content::Design, replay::Playthrough};

pub fn plugin(app: &mut App) {
    app.init_resource::<HumanSides>()
        .init_resource::<Playback>()
        .init_resource::<MoveHistory>()
        .add_observer(open_bout)
        .add_observer(restart_bout)
        .add_observer(rewind_bout)
        .add_observer(jump_to_end_of_new_log);
}

/// Shows another bout.
#[derive(Event)]
pub struct OpenBout {
    pub playthrough: Playthrough,
    pub humans: HumanSides,
    pub opened_as: OpenedAs,
    /// Whether to play the log from its first entry, and not to jump to its end.
    pub from_the_start: bool,
}

/// What a bout has to do with the rule and the fight that are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenedAs {
    /// It is a bout of those.
    Own,
    /// It brings its own, as a challenge or a saved bout does, and they become the open ones.
    Visit,
    /// The same, for a fight that has been shared.
    Playtest,
    /// It is only looked at, as one from the Lab is. What is open stays open.
    Example,
    /// It is the person's own bout again, after an example.
    Return,
}

impl OpenBout {
    pub fn new(playthrough: Playthrough, humans: HumanSides, opened_as: OpenedAs) -> Self {
        Self { playthrough, humans, opened_as, from_the_start: false }
    }

    /// A bout for the AI to play, or to be watched again.
    pub fn example(playthrough: Playthrough) -> Self {
        Self { from_the_start: true, ..Self::new(playthrough, default(), OpenedAs::Example) }
    }
}

/// A person's unfinished bout, while he looks at an example.
#[derive(Resource)]
pub struct WaitingBout(pub Option<OpenBout>);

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

/// Winds the bout back to just before an entry of its log, to go on under the open rule and fight.
#[derive(Event)]
pub struct RewindBout {
    pub entry: usize,
    /// Whether to go on at once with fresh choices, and not to wait with the recorded ones ahead.
    pub play_on: bool,
}

fn open_bout(
    mut open: On<OpenBout>,
    mut commands: Commands,
    mut bout: ResMut<CurrentBout>,
    mut humans: ResMut<HumanSides>,
    mut bench: ResMut<Workbench>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let open = open.event_mut();
    std::mem::swap(&mut bout.0, &mut open.playthrough);
    std::mem::swap(&mut *humans, &mut open.humans);
    let last_bout = &mut open.playthrough;
    let last_humans = &open.humans;
    match open.opened_as {
        OpenedAs::Visit => bench.visit(bout.design()),
        OpenedAs::Playtest => bench.visit_playtest(bout.design()),
        OpenedAs::Example if !last_humans.is_empty() && !last_bout.is_over() => {
            let stand_in = Playthrough::new(bout.initial_design().clone(), 0, 0);
            let waiting = std::mem::replace(last_bout, stand_in.expect("it is being played"));
            let back = OpenBout::new(waiting, last_humans.clone(), OpenedAs::Return);
            commands.insert_resource(WaitingBout(Some(back)));
        }
        OpenedAs::Own | OpenedAs::Example | OpenedAs::Return => {}
    }
    screen.set(humans.screen());
    commands
        .insert_resource(Playback { pending_jump: open.from_the_start.then_some(0), ..default() });
    commands.insert_resource(MoveHistory::default());
    commands.trigger(CompareDesigns);
    if open.opened_as != OpenedAs::Example {
        commands.remove_resource::<WaitingBout>();
    }
    if !matches!(open.opened_as, OpenedAs::Example | OpenedAs::Return) {
        commands.remove_resource::<UserForcesRolls>();
        commands.trigger(ScenarioOpened { is_playtest: open.opened_as == OpenedAs::Playtest });
    }
    commands.trigger(LogReplaced);
}

fn restart_bout(restart: On<RestartBout>, mut commands: Commands, mut bout: ResMut<CurrentBout>) {
    match Playthrough::new(restart.design.clone(), bout.seed(), restart.index) {
        Ok(playthrough) => bout.0 = playthrough,
        Err(problems) => return commands.insert_resource(Toast::new(problems.in_words())),
    }
    commands.insert_resource(Playback::default());
    commands.insert_resource(MoveHistory::default());
    commands.trigger(CompareDesigns);
    commands.trigger(LogReplaced);
}

fn rewind_bout(
    rewind: On<RewindBout>,
    mut commands: Commands,
    mut bout: ResMut<CurrentBout>,
    humans: Res<HumanSides>,
    bench: Res<Workbench>,
    status: Res<DesignStatus>,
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
    if *status != DesignStatus::NotApplied && !bout.design().plays_like(bench.committed()) {
        commands.trigger(ApplyDesign);
    }
}

fn jump_to_end_of_new_log(
    _: On<LogReplaced>,
    bout: Res<CurrentBout>,
    mut playback: ResMut<Playback>,
) {
    playback.delegated_at = None;
    playback.shown = bout.log().len().min(*playback.pending_jump.get_or_insert(usize::MAX));
}
