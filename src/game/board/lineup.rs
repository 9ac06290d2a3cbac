//! Keeps a figure on the board for each fighter of the bout, or of the scenario being edited.

use std::sync::Arc;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::posing::{BodyPlacement, Gesture, Gestures, Panting, StanceChange};
use super::{
    appearance::Appearance, blow::LatestBlows, figure::Figure, figure_sprites::FacialExpression,
    footing::Footing, geometry::centre, pack_intent::PackIntent, plates::Plate,
    schedule::BoardSystems, skeleton::Skeleton, terrain::ShownMap, walking::Walking,
};
use crate::board::Hex;
use crate::combat::{BoutView, Entrant, Event, FighterId, Presence, Setup, SideId};
use crate::game::bout::{CurrentBout, LogReplaced, Playback};
use crate::game::ui::Screen;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<CurrentBout>
        .or_eager(resource_changed::<EditorPreview>)
        .or_eager(state_changed::<Screen>);
    app.init_resource::<EditorPreview>()
        .init_resource::<FigureLineup>()
        .init_resource::<LatestBlows>()
        .add_observer(|_: On<LogReplaced>, mut lineup: ResMut<FigureLineup>| {
            lineup.fighters.clear();
        })
        .add_systems(Update, spawn_figures.run_if(is_stale).in_set(BoardSystems::SpawnFigures));
}

/// The scenario that the board shows, at its start, while the Edit screen is up.
#[derive(Resource, Default)]
pub struct EditorPreview(pub Option<Arc<Setup>>);

#[derive(Resource, Default)]
struct FigureLineup {
    /// Each fighter's entity, by [`FighterId`].
    entities: Vec<Entity>,
    /// What they were spawned from, to tell when they must be spawned again.
    fighters: Vec<(String, SideId, Appearance)>,
    is_preview: bool,
}

/// All that a figure needs in order to be drawn, beside his [`Figure`] and his [`Appearance`].
#[derive(Bundle, Default)]
struct AnimatedFigure {
    gestures: Gestures,
    stance_change: StanceChange,
    panting: Panting,
    skeleton: Skeleton,
    placement: BodyPlacement,
    expression: FacialExpression,
    footing: Footing,
    plate: Plate,
    intent: PackIntent,
    transform: Transform,
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Actor {
    figure: &'static mut Figure,
    appearance: &'static Appearance,
    walking: &'static mut Walking,
    gestures: &'static mut Gestures,
    stance_change: &'static mut StanceChange,
}

/// The figures, by [`FighterId`].
#[derive(SystemParam)]
pub struct BoardFigures<'w, 's> {
    lineup: Res<'w, FigureLineup>,
    actors: Query<'w, 's, Actor>,
    pub blows: ResMut<'w, LatestBlows>,
}

impl<'s> BoardFigures<'_, 's> {
    fn actor(&self, who: FighterId) -> Option<ActorReadOnlyItem<'_, 's>> {
        self.actors.get(*self.lineup.entities.get(who.index())?).ok()
    }

    fn actor_mut(&mut self, who: FighterId) -> Option<ActorItem<'_, 's>> {
        self.actors.get_mut(*self.lineup.entities.get(who.index())?).ok()
    }

    pub fn get(&self, who: FighterId) -> Option<&Figure> {
        Some(self.actor(who)?.figure)
    }

    /// The world position at this share of his height.
    fn point_on(&self, who: FighterId, share: f32) -> Vec2 {
        self.actor(who).map_or(Vec2::ZERO, |actor| {
            centre(actor.figure.pose.hex) + Vec2::Y * actor.appearance.bounds().height() * share
        })
    }

    pub fn feet(&self, who: FighterId) -> Vec2 {
        self.point_on(who, 0.0)
    }

    pub fn chest(&self, who: FighterId) -> Vec2 {
        self.point_on(who, 0.55)
    }

    pub fn over_head(&self, who: FighterId) -> Vec2 {
        self.point_on(who, 1.1)
    }

    pub fn perform(&mut self, who: FighterId, gestures: impl IntoIterator<Item = Gesture>) {
        if let Some(mut actor) = self.actor_mut(who) {
            actor.gestures.perform(gestures);
        }
    }

    pub fn is_occupied(&self, hex: Hex) -> bool {
        self.actors.iter().any(|actor| actor.figure.is_in_play() && actor.figure.pose.hex == hex)
    }

    pub fn is_anyone_walking(&self) -> bool {
        self.actors.iter().any(|actor| actor.walking.distance_so_far().is_some())
    }

    /// Applies this entry of the bout's log.
    pub fn apply(&mut self, bout: &CurrentBout, entry: usize) {
        match &bout.log()[entry].event {
            // Those who go on to the next fight enter it again.
            Event::Stage { .. } => {
                for mut actor in &mut self.actors {
                    actor.figure.presence = Presence::Offstage;
                }
            }
            Event::Edit { .. } => {
                for mut actor in &mut self.actors {
                    actor.figure.adopt(bout.setup_at(entry));
                }
            }
            event => {
                let Some(mut actor) = Figure::changed_by(event).and_then(|who| self.actor_mut(who))
                else {
                    return;
                };
                actor.figure.apply(event);
                match *event {
                    Event::Entered { pose, .. } => *actor.walking = Walking::standing_on(pose.hex),
                    Event::Moved { pose, .. } => actor.walking.go_through(pose.hex),
                    _ => {}
                }
            }
        }
    }

    /// Sets everyone as they were after so many `entries`, with no animation.
    pub fn jump_to(&mut self, bout: &CurrentBout, entries: usize) {
        for mut actor in &mut self.actors {
            *actor.figure = Figure::fresh(actor.figure.id, bout.setup_at(0));
        }
        for entry in 0..entries {
            self.apply(bout, entry);
        }
        for mut actor in &mut self.actors {
            *actor.walking = Walking::standing_on(actor.figure.pose.hex);
            *actor.gestures = default();
            *actor.stance_change = default();
        }
        *self.blows = default();
    }

    /// Takes in what the log does not tell, such as a number that a designer has changed.
    pub fn match_engine(&mut self, view: &BoutView) {
        for mut actor in &mut self.actors {
            let fighter = view.fighter(actor.figure.id);
            // Those who fell in an earlier fight of the day were left there.
            if actor.figure.presence == Presence::Offstage && fighter.body.presence.has_fallen() {
                continue;
            }
            let current = actor.figure.updated_from(fighter);
            actor.figure.set_if_neq(current);
        }
    }
}

fn spawn_figures(
    mut commands: Commands,
    bout: Res<CurrentBout>,
    preview: Res<EditorPreview>,
    screen: Res<State<Screen>>,
    mut lineup: ResMut<FigureLineup>,
    mut map: ResMut<ShownMap>,
    mut playback: ResMut<Playback>,
) {
    let edited = preview.0.as_deref().filter(|_| *screen.get() == Screen::Edit);
    let setup = edited.unwrap_or(bout.setup());
    let is_preview = edited.is_some();
    if !map.is(&setup.map) {
        *map = ShownMap::new(setup.map.clone());
    }
    let identity = |entrant: &Entrant| {
        (entrant.sheet.name.clone(), entrant.side, Appearance::of(&entrant.sheet))
    };
    let fighters: Vec<_> = setup.entrants.iter().map(identity).collect();
    let is_same = lineup.fighters == fighters && lineup.is_preview == is_preview;
    if is_same && !(is_preview && preview.is_changed()) {
        return;
    }
    for &entity in &lineup.entities {
        commands.entity(entity).despawn();
    }
    let spawn = |(id, entrant): (FighterId, &Entrant)| {
        let figure = Figure::fresh(id, setup);
        let walking = Walking::standing_on(figure.pose.hex);
        let appearance = Appearance::of(&entrant.sheet);
        commands
            .spawn((figure, appearance, walking, AnimatedFigure::default(), Visibility::Hidden))
            .id()
    };
    let entities = setup.ids().zip(&setup.entrants).map(spawn).collect();
    *lineup = FigureLineup { entities, fighters, is_preview };
    playback.pending_jump.get_or_insert(usize::MAX);
}
