//! Keeps a figure on the board for each fighter of the bout, or of the scenario being edited.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::appearance::Appearance;
use super::badges::FigureEmphasis;
use super::fatigue_indicator::FatigueIndicator;
use super::figure::Figure;
use super::figure_sprites::FigureMotion;
use super::pack_intent::PackIntent;
use super::schedule::BoardSystems;
use super::terrain::ShownMap;
use crate::combat::{
    BoutView, Entrant, Event, FatigueStatus, FighterId, LogEntry, Presence, Setup, SideId,
};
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

    pub fn apply(&mut self, event: &Event, view: &BoutView) {
        if let Event::Stage { .. } = event {
            // Those who go on to the next fight enter it again.
            self.query.iter_mut().for_each(|(mut figure, _)| figure.presence = Presence::Offstage);
        } else if let Some(who) = Figure::changed_by(event)
            && let Some((mut figure, _)) = self.get_mut(who)
        {
            figure.apply(event, view.fighter(who).fatigue);
        }
    }

    /// Sets everyone as they were after `entries`, with no animation.
    pub fn jump_to(&mut self, entries: &[LogEntry], view: &BoutView) {
        for (mut figure, _) in &mut self.query {
            let id = figure.id;
            *figure = Figure::fresh(id, view.setup.entrant(id), view.fighter(id).fatigue);
        }
        for entry in entries {
            self.apply(&entry.event, view);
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
    let (setup, is_preview) = (edited.unwrap_or(bout.setup()), edited.is_some());
    if !map.is(&setup.map) {
        *map = ShownMap::new(setup.map.clone());
    }
    let identity = |it: &Entrant| (it.sheet.name.clone(), it.side, Appearance::of(&it.sheet));
    let fighters: Vec<_> = setup.entrants.iter().map(identity).collect();
    let is_same = lineup.fighters == fighters && lineup.is_preview == is_preview;
    if is_same && !(is_preview && preview.is_changed()) {
        return;
    }
    for &entity in &lineup.entities {
        commands.entity(entity).despawn();
    }
    let spawn = |(id, entrant): (FighterId, &Entrant)| {
        let mut figure = Figure::fresh(id, entrant, &FatigueStatus::default());
        figure.indicators.extend(entrant.sheet.stamina_die.map(FatigueIndicator::fresh));
        let look =
            (Appearance::of(&entrant.sheet), FigureEmphasis::default(), PackIntent::default());
        let place = (FigureMotion::at_rest(&figure), Transform::default(), Visibility::Hidden);
        commands.spawn((figure, look, place)).id()
    };
    let entities = setup.ids().zip(&setup.entrants).map(spawn).collect();
    *lineup = FigureLineup { entities, fighters, is_preview };
    playback.pending_jump.get_or_insert(usize::MAX);
}
