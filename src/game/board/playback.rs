//! Walks the log at a watchable pace, and keeps a figure on the board for each fighter.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*, window::RequestRedraw};

use super::{
    BoardSystems, Wind, cues, effects::Effects, figure::Figure, looks::Looks, terrain::Ground,
    token::Motion,
};
use crate::combat::{BoutView, Event, FatigueStatus, FighterId, LogEntry, Presence, Setup};
use crate::game::{Screen, Session, in_bout, preferences::Preferences};

/// A frame that follows a sleep or a hitch must not swallow a whole animation.
const LONGEST_STEP: f32 = 0.1;
/// How long the tired go on panting after the last event, before the window is let sleep.
const PANTING_SECONDS: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playback>()
        .init_resource::<Exhibit>()
        .init_resource::<Cast>()
        .add_systems(Update, (set_table, play.run_if(in_bout)).chain().in_set(BoardSystems::Follow))
        .add_systems(Update, hold_breath.run_if(not(in_bout)))
        .add_systems(PreUpdate, count_entries)
        .add_systems(PostUpdate, count_entries.before(bevy_egui::EguiPostUpdateSet::EndPass));
}

/// The scenario that the board shows, at its start, while the Edit screen is up.
#[derive(Resource, Default)]
pub struct Exhibit(pub Option<Arc<Setup>>);

/// How much of the log the board has shown.
#[derive(Resource, Debug)]
pub struct Playback {
    /// 1 is the usual pace.
    pub speed: f32,
    shown: usize,
    logged: usize,
    /// Seconds for which the last entry shown still holds the stage.
    lingering: f32,
    jump_to: Option<usize>,
    /// Whose turn it is, as far as shown.
    actor: Option<FighterId>,
    breaths: f32,
    panting_left: f32,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            speed: 1.0,
            shown: 0,
            logged: 0,
            lingering: 0.0,
            jump_to: None,
            actor: None,
            breaths: 0.0,
            panting_left: 0.0,
        }
    }
}

impl Playback {
    pub const SLOWEST: f32 = 0.25;
    pub const FASTEST: f32 = 64.0;

    /// How many entries have been shown.
    pub fn shown(&self) -> usize {
        self.shown.min(self.logged)
    }

    pub fn is_caught_up(&self) -> bool {
        self.shown >= self.logged && self.lingering <= 0.0 && self.jump_to.is_none()
    }

    /// Shows the rest of the log at once.
    pub fn skip(&mut self) {
        self.seek(usize::MAX);
    }

    /// Shows the board as it was after so many entries. The bout itself is untouched.
    pub fn seek(&mut self, entries: usize) {
        self.jump_to = Some(entries);
    }

    pub(super) fn actor(&self) -> Option<FighterId> {
        self.actor
    }
}

/// The clock that everything on the board moves by.
#[derive(SystemParam)]
pub struct Tempo<'w> {
    time: Res<'w, Time>,
    playback: Res<'w, Playback>,
    preferences: Res<'w, Preferences>,
    redraw: MessageWriter<'w, RequestRedraw>,
}

impl Tempo<'_> {
    /// Seconds of animation in this frame.
    pub fn step(&self) -> f32 {
        self.time.delta_secs().min(LONGEST_STEP) * self.playback.speed
    }

    /// The share of the way to go this frame, for something that closes on its goal at this rate.
    pub fn share(&self, briskness: f32) -> f32 {
        if self.is_calm() { 1.0 } else { 1.0 - (-briskness * self.step()).exp() }
    }

    pub fn is_calm(&self) -> bool {
        self.preferences.reduced_motion
    }

    /// The window sleeps unless something that is moving asks for another frame.
    pub fn keep_drawing(&mut self) {
        self.redraw.write(RequestRedraw);
    }

    /// Breaths taken so far, for a fighter who is panting.
    pub fn breathing(&mut self) -> f32 {
        if self.is_calm() {
            return 0.0;
        }
        if self.playback.panting_left > 0.0 {
            self.keep_drawing();
        }
        self.playback.breaths
    }
}

/// Each fighter's entity, by [`FighterId`].
#[derive(Resource, Default)]
pub struct Cast(Vec<Entity>);

#[derive(SystemParam)]
pub struct Figures<'w, 's> {
    cast: Res<'w, Cast>,
    query: Query<'w, 's, (&'static mut Figure, &'static mut Motion)>,
}

impl Figures<'_, '_> {
    pub fn get(&self, who: FighterId) -> Option<&Figure> {
        Some(self.query.get(*self.cast.0.get(who.index())?).ok()?.0)
    }

    pub fn get_mut(&mut self, who: FighterId) -> Option<(Mut<'_, Figure>, Mut<'_, Motion>)> {
        self.query.get_mut(*self.cast.0.get(who.index())?).ok()
    }

    fn apply(&mut self, event: &Event, view: &BoutView) {
        if let Event::Stage { .. } = event {
            // Those who go on to the next fight enter it again.
            self.query.iter_mut().for_each(|(mut figure, _)| figure.presence = Presence::Offstage);
        } else if let Some((mut figure, _)) =
            Figure::changed_by(event).and_then(|who| self.get_mut(who))
        {
            let fatigue = view.fighter(figure.id).fatigue;
            figure.apply(event, fatigue);
        }
    }

    /// Sets everyone as they were after `entries`, with no animation.
    fn redo(&mut self, entries: &[LogEntry], view: &BoutView) {
        for (mut figure, _) in &mut self.query {
            *figure = Figure::fresh(
                figure.id,
                view.setup.entrant(figure.id),
                view.fighter(figure.id).fatigue,
            );
        }
        for entry in entries {
            self.apply(&entry.event, view);
        }
        self.query.iter_mut().for_each(|(figure, mut motion)| *motion = Motion::at_rest(&figure));
    }
}

/// Panting that nobody can see would keep the window from sleeping.
fn hold_breath(mut playback: ResMut<Playback>) {
    playback.panting_left = 0.0;
}

fn count_entries(session: Res<Session>, mut playback: ResMut<Playback>) {
    playback.logged = session.log().len();
}

/// What is on the board, to tell when it has to be laid out again.
#[derive(PartialEq)]
struct Table {
    revision: Option<u32>,
    cast: Vec<(String, crate::combat::SideId, Looks)>,
}

#[derive(SystemParam)]
struct Subject<'w> {
    session: Res<'w, Session>,
    exhibit: Res<'w, Exhibit>,
    screen: Res<'w, State<Screen>>,
}

fn set_table(
    mut commands: Commands,
    Subject { session, exhibit, screen }: Subject,
    mut cast: ResMut<Cast>,
    mut ground: ResMut<Ground>,
    mut playback: ResMut<Playback>,
    mut laid: Local<Option<Table>>,
) {
    if !(session.is_changed() || exhibit.is_changed() || screen.is_changed()) {
        return;
    }
    let edited = exhibit.0.as_deref().filter(|_| *screen.get() == Screen::Edit);
    let setup = edited.unwrap_or(session.setup());
    if !ground.is(&setup.map) {
        *ground = Ground::new(setup.map.clone());
    }
    let roll_call = setup
        .entrants
        .iter()
        .map(|entrant| (entrant.sheet.name.clone(), entrant.side, Looks::of(&entrant.sheet)));
    let table = Some(Table {
        revision: edited.is_none().then(|| session.revision()),
        cast: roll_call.collect(),
    });
    if *laid == table && !(edited.is_some() && exhibit.is_changed()) {
        return;
    }
    *laid = table;
    cast.0.drain(..).for_each(|entity| commands.entity(entity).despawn());
    for (id, entrant) in setup.ids().zip(&setup.entrants) {
        let mut figure = Figure::fresh(id, entrant, &FatigueStatus::default());
        figure.wind = entrant.sheet.stamina_die.map(|die| Wind {
            label: die.to_string(),
            die: Some(die),
            level: 1.0,
        });
        let parts = (
            Motion::at_rest(&figure),
            Looks::of(&entrant.sheet),
            Transform::default(),
            Visibility::Hidden,
        );
        cast.0.push(commands.spawn((figure, parts)).id());
    }
    playback.actor = None;
    playback.jump_to.get_or_insert(usize::MAX);
}

fn play(
    time: Res<Time>,
    board_view: Res<super::BoardView>,
    session: Res<Session>,
    mut playback: ResMut<Playback>,
    mut figures: Figures,
    mut effects: Effects,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (log, seconds) = (session.log(), time.delta_secs().min(LONGEST_STEP));
    let view = session.view();
    let (before, was_caught_up) = (playback.shown, playback.is_caught_up());
    let jump = playback.jump_to.take();
    if let Some(entries) = jump {
        (playback.shown, playback.lingering) = (entries.min(log.len()), 0.0);
        figures.redo(&log[..playback.shown], &view);
        effects.clear();
    }
    playback.lingering =
        (playback.lingering - seconds * playback.speed).max(-seconds * playback.speed);
    while let Some(entry) =
        log.get(playback.shown).filter(|_| playback.lingering <= 0.0 && !session.paused)
    {
        playback.lingering +=
            cues::perform(&entry.event, session.setup(), &mut figures, &mut effects);
        figures.apply(&entry.event, &view);
        playback.shown += 1;
    }

    // Nobody should be asked to click on a board that is still sliding.
    if !board_view.is_still()
        && !was_caught_up
        && playback.shown >= log.len()
        && session.question_for_person().is_some()
    {
        playback.lingering = playback.lingering.max(f32::EPSILON);
    }

    let at_the_end = playback.shown >= log.len();
    let asked = session.question_for_person().filter(|_| at_the_end && playback.lingering <= 0.0);
    playback.actor =
        asked.map(crate::combat::Question::who).or(session.actor_before(playback.shown));
    let moved_on = playback.shown != before || jump.is_some();
    if at_the_end && (moved_on || session.is_changed()) {
        for (mut figure, _) in &mut figures.query {
            let corrected = figure.corrected(view.fighter(figure.id));
            figure.set_if_neq(corrected);
        }
    }

    playback.panting_left =
        if moved_on { PANTING_SECONDS } else { playback.panting_left - time.delta_secs() };
    if playback.panting_left > 0.0 {
        playback.breaths += seconds * 0.9;
    }
    // One frame more after catching up, for whoever was waiting on it.
    if moved_on || playback.lingering > 0.0 || (!was_caught_up && !session.paused) {
        redraw.write(RequestRedraw);
    }
}
