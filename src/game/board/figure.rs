//! What the board knows of a fighter, as far as the log has been played.

use std::sync::Arc;

use bevy::prelude::*;
use smallvec::SmallVec;

use super::fatigue_indicator::FatigueIndicator;
use crate::board::{Hex, Pose};
use crate::combat::d20::{Act, BasicAction};
use crate::combat::{
    Condition, Event, Fighter, FighterId, Host, ManeuverKind, Presence, Setup, SideId,
};
use crate::table::{FatigueState, FatigueTable, Levels, Shows};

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

/// How a fighter's fatigue shows in his body, whatever the rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breath {
    Fresh,
    /// From 0 for barely, to 1 for all but spent.
    Tired(f32),
    Spent,
}

impl Breath {
    /// From 0 when he is fresh to 1 when he is spent.
    pub fn weariness(self) -> f32 {
        match self {
            Self::Fresh => 0.0,
            Self::Tired(degree) => 0.1 + 0.8 * degree,
            Self::Spent => 1.0,
        }
    }
}

/// A table that is the same as another only if they are one and the same.
#[derive(Clone, Debug, Deref)]
struct SharedTable(Arc<FatigueTable>);

impl PartialEq for SharedTable {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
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
    /// His table, under the rules that were in force at that point.
    table: SharedTable,
    levels: Levels,
    breath: Breath,
    /// The rounds of rest owed on each track.
    owed: SmallVec<[u32; 4]>,
    /// One for each track that has levels.
    pub indicators: Vec<FatigueIndicator>,
    /// Whether any fatigue rule applies to him.
    pub has_rule: bool,
    /// Whether a rule goes by triples on the 3d6.
    pub shows_triples: bool,
    pub stunned: bool,
    pub prone: bool,
    pub poisoned: bool,
    /// Those made and those failed, while he is dying.
    pub death_saves: [u8; 2],
    /// Whether the way that he faces decides anything.
    pub has_facing: bool,
    /// The maneuver of the last turn, while it lasts.
    pub doing: Option<ManeuverKind>,
    /// The attack on his sheet that he used last.
    pub last_weapon: Option<u8>,
}

impl Figure {
    /// The figure before the first entry of the log.
    pub fn fresh(id: FighterId, setup: &Setup) -> Self {
        let entrant = setup.entrant(id);
        let table = setup.fatigue_table(id);
        let shown = table.tracks.iter().enumerate().filter(|(_, track)| track.is_shown());
        let transitions = table.transitions();
        let sheet = &entrant.sheet;
        Self {
            id,
            name: entrant.sheet.name.clone(),
            side: entrant.side,
            pose: entrant.pose,
            presence: if entrant.stage == 0 { Presence::Fighting } else { Presence::Offstage },
            hp: PointPool { left: sheet.hp, full: sheet.hp },
            fp: PointPool { left: sheet.fp, full: sheet.fp },
            levels: table.fresh().levels,
            breath: Breath::Fresh,
            owed: table.tracks.iter().map(|_| 0).collect(),
            indicators: shown.map(|track| FatigueIndicator::at(track, i32::MAX)).collect(),
            has_rule: !transitions.is_empty(),
            shows_triples: transitions
                .iter()
                .any(|transition| transition.shows.is_some_and(Shows::is_triple)),
            stunned: false,
            prone: false,
            poisoned: false,
            death_saves: [0; 2],
            has_facing: setup.host() == Host::ThreeD6,
            doing: None,
            last_weapon: None,
            table: SharedTable(Arc::new(table)),
        }
    }

    /// Goes on under another setup. He is fresh until the log gives his levels, as it does after an edit.
    pub fn adopt(&mut self, setup: &Setup) {
        let fresh = Self::fresh(self.id, setup);
        *self = Self {
            pose: self.pose,
            presence: self.presence,
            hp: self.hp.resized(fresh.hp.full),
            fp: self.fp.resized(fresh.fp.full),
            stunned: self.stunned,
            prone: self.prone,
            poisoned: self.poisoned,
            death_saves: self.death_saves,
            doing: self.doing,
            last_weapon: self.last_weapon,
            ..fresh
        };
        self.breath = self.breath_now();
    }

    /// This figure with the engine's present numbers.
    pub fn updated_from(&self, fighter: &Fighter) -> Self {
        let table = fighter.table;
        let shown = table.tracks.iter().enumerate().filter(|(_, track)| track.is_shown());
        let mut updated = Self {
            table: SharedTable(table.clone()),
            levels: fighter.stamina.levels.clone(),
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
            poisoned: fighter.creature_state.poisoned_for > 0,
            ..self.clone()
        };
        updated.breath = updated.breath_now();
        updated
    }

    /// Whose figure an event changes.
    pub fn changed_by(event: &Event) -> Option<FighterId> {
        match *event {
            Event::Entered { who, .. }
            | Event::Turn { who, .. }
            | Event::TurnBegan { who, .. }
            | Event::Act { who, .. }
            | Event::DeathSaves { who, .. }
            | Event::Revived { who }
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
                self.join_fight();
            }
            Event::Revived { .. } => {
                self.join_fight();
                self.prone = true;
            }
            Event::Act { act: Act::Attack { attack, .. }, .. } => self.last_weapon = Some(attack),
            Event::Act { act: Act::Basic(BasicAction::Dodge), .. } => {
                self.doing = Some(ManeuverKind::AllOutDefence);
            }
            Event::DeathSaves { made, failed, .. } => self.death_saves = [made, failed],
            Event::Turn { action, maneuver, .. } => {
                self.doing = Some(action);
                self.last_weapon = maneuver.weapon().or(self.last_weapon);
            }
            Event::Moved { pose, .. } => self.pose = pose,
            Event::WaitTriggered { .. } | Event::TurnBegan { .. } => self.doing = None,
            Event::Hp { now, .. } => self.hp.left = now,
            Event::Fp { now, .. } => self.fp.left = now,
            Event::Condition { condition: Condition::Stunned, on, .. } => self.stunned = on,
            Event::Condition { condition: Condition::Prone, on, .. } => self.prone = on,
            Event::Condition { condition: Condition::Poisoned, on, .. } => self.poisoned = on,
            Event::Out { presence, .. } => {
                self.presence = presence;
                // One who is stable starts his count again if he is hurt.
                if presence == Presence::Unconscious {
                    self.death_saves = [0; 2];
                }
            }
            Event::LevelChanged { track, level, owed, .. } => {
                let shown = self.indicators.iter_mut().find(|indicator| indicator.track == track);
                if let Some((indicator, details)) = shown.zip(self.table.tracks.get(track)) {
                    *indicator = FatigueIndicator::at((track, details), level);
                }
                if track < self.levels.len() {
                    self.levels[track] = level;
                    self.owed[track] = owed;
                }
            }
            _ => {}
        }
        self.breath = self.breath_now();
    }

    fn join_fight(&mut self) {
        self.presence = Presence::Fighting;
        self.doing = None;
        self.stunned = false;
        self.prone = false;
        self.poisoned = false;
        self.death_saves = [0; 2];
    }

    /// Who is seen to stand on `hex`. While the board looks back, the engine knows only the present.
    pub fn fighter_at<'a>(
        hex: Hex,
        figures: impl IntoIterator<Item = &'a Self>,
        setup: &Setup,
    ) -> Option<FighterId> {
        let figure =
            figures.into_iter().find(|figure| figure.takes_turns() && figure.pose.hex == hex)?;
        // For one frame after a change of scenario, the figures are the old ones.
        (figure.id.index() < setup.entrants.len()).then_some(figure.id)
    }

    pub fn owed(&self) -> u32 {
        self.owed.iter().fold(0, |sum, &owed| sum.saturating_add(owed))
    }

    pub fn is_in_play(&self) -> bool {
        self.presence == Presence::Fighting
    }

    /// One who is dying still has his turn, for a death save.
    pub fn takes_turns(&self) -> bool {
        self.is_in_play() || self.presence == Presence::Dying
    }

    pub fn is_spent(&self) -> bool {
        self.breath == Breath::Spent
    }

    pub fn is_on_map(&self) -> bool {
        self.is_in_play() || self.presence.has_fallen()
    }

    pub fn breath(&self) -> Breath {
        self.breath
    }

    /// It goes by what his table does to him, so a house rule needs to say nothing of how he looks.
    fn breath_now(&self) -> Breath {
        /// The share of his FP that he must have lost to look tired for that alone.
        const DRAINED: f32 = 0.3;

        let state = FatigueState {
            levels: self.levels.clone(),
            hp: self.hp.left,
            fp: self.fp.left,
            lent: 0,
        };
        let effects = self.table.effects_at(&state);
        let is_exhausted = self.fp.full > 0 && self.fp.left <= 0;
        if effects.stop_attacks() || self.table.is_spent(&state) || is_exhausted {
            return Breath::Spent;
        }
        let tired_tracks = self.indicators.iter().filter(|indicator| indicator.is_tired);
        let signs = [
            tired_tracks.map(|indicator| 1.0 - indicator.fullness).reduce(f32::max),
            Some(1.0 - self.fp.share()).filter(|&lost| lost >= DRAINED),
            (self.owed() > 0).then_some(0.6),
            effects.harm().then_some(0.3),
        ];
        signs.into_iter().flatten().reduce(f32::max).map_or(Breath::Fresh, Breath::Tired)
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
            ("d20-pack", "stamina-die"),
            ("d20-day", "stamina-die"),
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
                    let in_engine = Figure { table: figure.table.clone(), ..in_engine };
                    assert_eq!(*figure, in_engine, "{scenario}, entry {read}");

                    let effects = view.fighter(figure.id).effects();
                    assert!(!effects.must_rest || figure.breath() == Breath::Spent);
                    if rules.starts_with("house") && effects.harm() {
                        assert_ne!(figure.breath(), Breath::Fresh, "{rules}, entry {read}");
                    }
                }
            }
        }
    }
}
