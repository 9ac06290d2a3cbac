//! What the board knows of a fighter, as far as the log has been played.

use bevy::prelude::*;
use smallvec::SmallVec;

use super::fatigue_indicator::FatigueIndicator;
use crate::board::{Hex, Pose};
use crate::combat::{
    Condition, Entrant, Event, FatigueStatus, Fighter, FighterId, ManeuverKind, Presence, Setup,
    SideId,
};
use crate::table::Shows;

/// So many points left, of so many.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointPool {
    pub left: i32,
    pub full: i32,
}

impl PointPool {
    pub fn share(self) -> f32 {
        if self.full > 0 { (self.left as f32 / self.full as f32).clamp(0.0, 1.0) } else { 1.0 }
    }
}

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Figure {
    pub id: FighterId,
    pub name: String,
    pub side: SideId,
    pub pose: Pose,
    pub presence: Presence,
    pub hp: PointPool,
    pub fp: PointPool,
    /// The rounds of rest owed on each track of his table.
    owed: SmallVec<[u32; 4]>,
    /// One for each track that has levels.
    pub indicators: Vec<FatigueIndicator>,
    /// Whether a rule goes by triples on the 3d6.
    pub shows_triples: bool,
    pub stunned: bool,
    pub prone: bool,
    /// The maneuver of the last turn, while it lasts.
    pub doing: Option<ManeuverKind>,
}

impl Figure {
    /// The figure before the first entry of the log.
    pub fn fresh(id: FighterId, entrant: &Entrant, fatigue: &FatigueStatus) -> Self {
        let sheet = &entrant.sheet;
        Self {
            id,
            name: sheet.name.clone(),
            side: entrant.side,
            pose: entrant.pose,
            presence: if entrant.stage == 0 { Presence::Fighting } else { Presence::Offstage },
            hp: PointPool { left: sheet.hp, full: sheet.hp },
            fp: PointPool { left: sheet.fp, full: sheet.fp },
            owed: fatigue.table().tracks.iter().map(|_| 0).collect(),
            indicators: FatigueIndicator::shown_tracks(fatigue)
                .map(|it| FatigueIndicator::at(it, i32::MAX))
                .collect(),
            shows_triples: shows_triples(fatigue),
            stunned: false,
            prone: false,
            doing: None,
        }
    }

    /// This figure with the engine's present numbers, which a designer may have changed.
    pub fn updated_from(&self, fighter: &Fighter) -> Self {
        let (fatigue, shown) = (fighter.fatigue, FatigueIndicator::shown_tracks(fighter.fatigue));
        Self {
            pose: fighter.pose,
            presence: fighter.body.presence,
            hp: PointPool { left: fighter.hp(), full: fighter.sheet.hp },
            fp: PointPool { left: fighter.fp(), full: fighter.sheet.fp },
            owed: fatigue.table().own_tracks().map(|(id, _)| fatigue.owed_on(id)).collect(),
            indicators: shown
                .map(|it| FatigueIndicator::at(it, fatigue.state().levels[it.0]))
                .collect(),
            shows_triples: shows_triples(fighter.fatigue),
            stunned: fighter.body.stunned,
            prone: fighter.is_prone(),
            ..self.clone()
        }
    }

    /// Whose figure an event changes.
    pub fn changed_by(event: &Event) -> Option<FighterId> {
        match *event {
            Event::Entered { who, .. }
            | Event::Turn { who, .. }
            | Event::Moved { who, .. }
            | Event::WaitTriggered { who, .. }
            | Event::Hp { who, .. }
            | Event::Fp { who, .. }
            | Event::Condition { who, .. }
            | Event::Out { who, .. }
            | Event::LevelChanged { who, .. } => Some(who),
            _ => None,
        }
    }

    /// Applies an event for which [`Self::changed_by`] gives this figure.
    pub fn apply(&mut self, event: &Event, fatigue: &FatigueStatus) {
        match *event {
            Event::Entered { pose, .. } => {
                (self.pose, self.presence, self.doing) = (pose, Presence::Fighting, None);
                (self.stunned, self.prone) = (false, false);
            }
            Event::Turn { action, .. } => self.doing = Some(action),
            Event::Moved { pose, .. } => self.pose = pose,
            Event::WaitTriggered { .. } => self.doing = None,
            Event::Hp { now, .. } => self.hp.left = now,
            Event::Fp { now, .. } => self.fp.left = now,
            Event::Condition { condition: Condition::Stunned, on, .. } => self.stunned = on,
            Event::Condition { condition: Condition::Prone, on, .. } => self.prone = on,
            Event::Out { presence, .. } => self.presence = presence,
            Event::LevelChanged { track, level, owed, .. } => {
                let shown = self.indicators.iter_mut().find(|indicator| indicator.track == track);
                if let Some((indicator, details)) = shown.zip(fatigue.table().tracks.get(track)) {
                    *indicator = FatigueIndicator::at((track, details), level);
                }
                if let Some(shown) = self.owed.get_mut(track) {
                    *shown = owed;
                }
            }
            _ => {}
        }
    }

    /// Who is seen to stand on `hex`. While the board looks back, the engine knows only the present.
    pub fn fighter_at<'a>(
        hex: Hex,
        figures: impl IntoIterator<Item = &'a Self>,
        setup: &Setup,
    ) -> Option<FighterId> {
        let figure =
            figures.into_iter().find(|figure| figure.is_in_play() && figure.pose.hex == hex)?;
        // For one frame after a change of scenario, the figures are the old ones.
        (figure.id.index() < setup.entrants.len()).then_some(figure.id)
    }

    pub fn owed(&self) -> u32 {
        self.owed.iter().fold(0, |sum, &owed| sum.saturating_add(owed))
    }

    pub fn is_in_play(&self) -> bool {
        self.presence == Presence::Fighting
    }

    pub fn is_on_map(&self) -> bool {
        self.is_in_play() || self.presence.has_fallen()
    }

    /// How tired the figure should look, from 0 to 1.
    pub fn weariness(&self) -> f32 {
        let tired = self.indicators.iter().filter(|indicator| indicator.is_tired);
        let tiredness = tired.map(|indicator| 1.0 - indicator.fullness).fold(0.0, f32::max);
        let drained = Some(1.0 - self.fp.share()).filter(|lost| *lost >= 0.3).unwrap_or(0.0);
        tiredness.max(drained).max(if self.owed() > 0 { 0.6 } else { 0.0 })
    }
}

fn shows_triples(fatigue: &FatigueStatus) -> bool {
    fatigue.table().transitions().iter().any(|it| it.shows.is_some_and(Shows::is_triple))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{content::Library, replay::Playthrough};

    #[test]
    fn figures_that_follow_the_log_agree_with_the_engine() {
        let library = Library::standard();
        for (scenario, rules) in [
            ("champion", "both"),
            ("warband", "stamina-die"),
            ("duel", "action-points"),
            ("warband", "house-rally"),
            ("duel", "house-exhaustion"),
        ] {
            let design = library.scenario(scenario).unwrap().with_rules(&library, rules).unwrap();
            let mut bout = Playthrough::new(design, 3, 0).unwrap();
            let view = bout.engine().view();
            let fresh = |id| Figure::fresh(id, view.setup.entrant(id), view.fighter(id).fatigue);
            let mut figures: Vec<_> = bout.setup().ids().map(fresh).collect();
            drop(view);
            let mut read = 0;
            while bout.step() {
                let view = bout.engine().view();
                for entry in &bout.log()[std::mem::replace(&mut read, bout.log().len())..] {
                    if let Some(who) = Figure::changed_by(&entry.event) {
                        figures[who.index()].apply(&entry.event, view.fighter(who).fatigue);
                    }
                }
                for figure in figures.iter().filter(|figure| figure.is_in_play()) {
                    let in_engine = figure.updated_from(view.fighter(figure.id));
                    assert_eq!(*figure, in_engine, "{scenario}, entry {read}");
                }
            }
        }
    }
}
