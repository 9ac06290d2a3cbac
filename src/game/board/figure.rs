//! What the board knows of a fighter, as far as the log has been played.

use bevy::prelude::*;
use smallvec::SmallVec;

use super::fatigue_indicator::FatigueIndicator;
use crate::board::{Hex, Pose};
use crate::combat::{Condition, Event, Fighter, FighterId, ManeuverKind, Presence, Setup, SideId};
use crate::table::{Shows, Track};

/// So many points left, of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PointPool {
    pub left: i32,
    pub full: i32,
}

impl PointPool {
    /// What has been lost stays lost.
    fn resized(self, full: i32) -> Self {
        Self { left: self.left + full - self.full, full }
    }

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
    /// The tracks of his table, under the rules that were in force at that point.
    tracks: Vec<Track>,
    /// The rounds of rest owed on each.
    owed: SmallVec<[u32; 4]>,
    /// One for each track that has levels.
    pub indicators: Vec<FatigueIndicator>,
    /// Whether any fatigue rule applies to him.
    pub has_rule: bool,
    /// Whether a rule goes by triples on the 3d6.
    pub shows_triples: bool,
    pub stunned: bool,
    pub prone: bool,
    /// The maneuver of the last turn, while it lasts.
    pub doing: Option<ManeuverKind>,
}

impl Figure {
    /// The figure before the first entry of the log.
    pub fn fresh(id: FighterId, setup: &Setup) -> Self {
        let entrant = setup.entrant(id);
        let mut figure = Self {
            id,
            name: entrant.sheet.name.clone(),
            side: entrant.side,
            pose: entrant.pose,
            presence: if entrant.stage == 0 { Presence::Fighting } else { Presence::Offstage },
            hp: PointPool::default(),
            fp: PointPool::default(),
            tracks: Vec::new(),
            owed: SmallVec::new(),
            indicators: Vec::new(),
            has_rule: false,
            shows_triples: false,
            stunned: false,
            prone: false,
            doing: None,
        };
        figure.adopt(setup);
        figure
    }

    /// Goes on under another setup. He is fresh until the log gives his levels, as it does after an edit.
    pub fn adopt(&mut self, setup: &Setup) {
        let sheet = &setup.entrant(self.id).sheet;
        let table = setup.fatigue_table(self.id);
        self.hp = self.hp.resized(sheet.hp);
        self.fp = self.fp.resized(sheet.fp);
        self.has_rule = !table.transitions().is_empty();
        self.shows_triples = table
            .transitions()
            .iter()
            .any(|transition| transition.shows.is_some_and(Shows::is_triple));
        self.tracks.clone_from(&table.tracks);
        self.owed = self.tracks.iter().map(|_| 0).collect();
        let shown = self.tracks.iter().enumerate().filter(|(_, track)| track.is_shown());
        self.indicators = shown.map(|track| FatigueIndicator::at(track, i32::MAX)).collect();
    }

    /// This figure with the engine's present numbers.
    pub fn updated_from(&self, fighter: &Fighter) -> Self {
        let table = fighter.table;
        let shown = table.tracks.iter().enumerate().filter(|(_, track)| track.is_shown());
        Self {
            pose: fighter.pose,
            presence: fighter.body.presence,
            hp: PointPool { left: fighter.hp(), full: fighter.sheet.hp },
            fp: PointPool { left: fighter.fp(), full: fighter.sheet.fp },
            owed: table.own_tracks().map(|(id, _)| fighter.fatigue.owed_on(table, id)).collect(),
            indicators: shown
                .map(|track| FatigueIndicator::at(track, fighter.stamina.levels[track.0]))
                .collect(),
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
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Entered { pose, .. } => {
                self.pose = pose;
                self.presence = Presence::Fighting;
                self.doing = None;
                self.stunned = false;
                self.prone = false;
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
                if let Some((indicator, details)) = shown.zip(self.tracks.get(track)) {
                    *indicator = FatigueIndicator::at((track, details), level);
                }
                if let Some(shown) = self.owed.get_mut(track) {
                    *shown = owed;
                }
            }
            _ => {}
        }
    }

    /// The indicator of a track as it is, and as it would be at `level`.
    pub fn indicator_change(
        &self,
        track: usize,
        level: i32,
    ) -> Option<(&FatigueIndicator, FatigueIndicator)> {
        let now = self.indicators.iter().find(|indicator| indicator.track == track)?;
        Some((now, FatigueIndicator::at((track, self.tracks.get(track)?), level)))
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

    /// "3" for Goblin 3, and "Fi" for Fi Tor.
    pub fn short_name(&self) -> String {
        let number = self.name.rsplit(' ').next().filter(|word| word.parse::<u8>().is_ok());
        number.map_or_else(|| self.name.chars().take(2).collect(), str::to_owned)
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
            let mut figures: Vec<_> =
                bout.setup().ids().map(|id| Figure::fresh(id, bout.setup())).collect();
            let mut read = 0;
            while bout.step() {
                let view = bout.engine().view();
                for entry in &bout.log()[std::mem::replace(&mut read, bout.log().len())..] {
                    if let Some(who) = Figure::changed_by(&entry.event) {
                        figures[who.index()].apply(&entry.event);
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
