//! Keeps a figure on the board for each fighter of the bout, or of the scenario being edited.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::appearance::Appearance;
use super::badges::FigureEmphasis;

use super::figure::Figure;
use super::figure_sprites::FigureMotion;
use super::pack_intent::PackIntent;
use super::schedule::BoardSystems;
use super::terrain::ShownMap;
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

/// The figures, by [`FighterId`].
#[derive(SystemParam)]
pub struct BoardFigures<'w, 's> {
    lineup: Res<'w, FigureLineup>,
    query: Query<'w, 's, (&'static mut Figure, &'static mut FigureMotion)>,
}

impl BoardFigures<'_, '_> {
    pub fn get(&self, who: FighterId) -> Option<&Figure> {
        Some(self.query.get(*self.lineup.entities.get(who.index())?).ok()?.0)
    }

    pub fn get_mut(&mut self, who: FighterId) -> Option<(Mut<'_, Figure>, Mut<'_, FigureMotion>)> {
        self.query.get_mut(*self.lineup.entities.get(who.index())?).ok()
    }

    pub fn is_occupied(&self, hex: Hex) -> bool {
        self.query.iter().any(|(figure, _)| figure.is_in_play() && figure.pose.hex == hex)
    }

    /// Applies this entry of the bout's log.
    pub fn apply(&mut self, bout: &CurrentBout, entry: usize) {
        match &bout.log()[entry].event {
            // Those who go on to the next fight enter it again.
            Event::Stage { .. } => {
                self.query
                    .iter_mut()
                    .for_each(|(mut figure, _)| figure.presence = Presence::Offstage);
            }
            Event::Edit { .. } => {
                self.query
                    .iter_mut()
                    .for_each(|(mut figure, _)| figure.adopt(bout.setup_at(entry)));
            }
            event => {
                if let Some((mut figure, _)) =
                    Figure::changed_by(event).and_then(|who| self.get_mut(who))
                {
                    figure.apply(event);
                }
            }
        }
    }

    /// Sets everyone as they were after so many `entries`, with no animation.
    pub fn jump_to(&mut self, bout: &CurrentBout, entries: usize) {
        for (mut figure, _) in &mut self.query {
            *figure = Figure::fresh(figure.id, bout.setup_at(0));
        }
        for entry in 0..entries {
            self.apply(bout, entry);
        }
        for (figure, mut motion) in &mut self.query {
            *motion = FigureMotion::at_rest(&figure);
        }
    }

    /// Takes in what the log does not tell, such as a number that a designer has changed.
    pub fn match_engine(&mut self, view: &BoutView) {
        for (mut figure, _) in &mut self.query {
            let current = figure.updated_from(view.fighter(figure.id));
            figure.set_if_neq(current);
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
        let look =
            (Appearance::of(&entrant.sheet), FigureEmphasis::default(), PackIntent::default());
        let place = (FigureMotion::at_rest(&figure), Transform::default(), Visibility::Hidden);
        commands.spawn((figure, look, place)).id()
    };
    let entities = setup.ids().zip(&setup.entrants).map(spawn).collect();
    *lineup = FigureLineup { entities, fighters, is_preview };
    playback.pending_jump.get_or_insert(usize::MAX);
}
