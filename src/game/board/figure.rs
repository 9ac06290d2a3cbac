//! What the board knows of a fighter, as far as the log has been played.

use bevy::prelude::*;
use smallvec::SmallVec;

use super::Wind;
use crate::board::{Hex, Pose};
use crate::combat::{
    Condition, Entrant, Event, FatigueStatus, Fighter, FighterId, ManeuverKind, Presence, Setup,
    SideId,
};

/// So many points left, of so many.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Points {
    pub left: i32,
    pub full: i32,
}

impl Points {
    pub fn share(self) -> f32 {
        if self.full > 0 { (self.left as f32 / self.full as f32).clamp(0.0, 1.0) } else { 1.0 }
    }
}

#[derive(Component, Clone, Debug, PartialEq)]
#[require(super::badges::Attention, super::intent::Intent)]
pub struct Figure {
    pub id: FighterId,
    pub name: String,
    pub side: SideId,
    pub pose: Pose,
    pub presence: Presence,
    pub hp: Points,
    pub fp: Points,
    pub wind: Option<Wind>,
    /// Rounds of rest owed, by gauge.
    owed: SmallVec<[u32; 4]>,
    /// Whether he is under a rule with no levels, which goes by the 3d6 themselves.
    pub minds_triples: bool,
    pub stunned: bool,
    pub prone: bool,
    /// The maneuver that he is still in from his last turn.
    pub doing: Option<ManeuverKind>,
}

impl Figure {
    /// As he is before the first entry of the log.
    pub fn fresh(id: FighterId, entrant: &Entrant, fatigue: &FatigueStatus) -> Self {
        let sheet = &entrant.sheet;
        Self {
            id,
            name: sheet.name.clone(),
            side: entrant.side,
            pose: entrant.pose,
            presence: if entrant.stage == 0 { Presence::Fighting } else { Presence::Offstage },
            hp: Points { left: sheet.hp, full: sheet.hp },
            fp: Points { left: sheet.fp, full: sheet.fp },
            wind: Wind::gauge_in(fatigue).map(|(_, status)| Wind::at(status, status.track().top())),
            owed: fatigue.statuses().iter().map(|_| 0).collect(),
            minds_triples: minds_triples(fatigue),
            stunned: false,
            prone: false,
            doing: None,
        }
    }

    /// As the engine has him now, which takes in any numbers that a designer has changed.
    pub fn corrected(&self, fighter: &Fighter) -> Self {
        Self {
            pose: fighter.pose,
            presence: fighter.body.presence,
            hp: Points { left: fighter.hp(), full: fighter.sheet.hp },
            fp: Points { left: fighter.fp(), full: fighter.sheet.fp },
            wind: Wind::gauge_in(fighter.fatigue)
                .map(|(_, status)| Wind::at(status, status.level_index())),
            owed: fighter.fatigue.statuses().iter().map(|status| status.now.owed).collect(),
            minds_triples: minds_triples(fighter.fatigue),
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

    /// Takes in an event that is [`Self::changed_by`] him.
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
            Event::LevelChanged { rule, level, owed, .. } => {
                if let Some((_, shown)) =
                    Wind::gauge_in(fatigue).filter(|(index, _)| *index == rule)
                {
                    self.wind = Some(Wind::at(shown, level));
                }
                if let Some(debt) = self.owed.get_mut(rule) {
                    *debt = owed;
                }
            }
            _ => {}
        }
    }

    /// Who is seen to stand on `hex`. While the board looks back, the engine knows only the present.
    pub fn on<'a>(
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
        self.owed.iter().sum()
    }

    pub fn is_in_play(&self) -> bool {
        self.presence == Presence::Fighting
    }

    pub fn is_on_map(&self) -> bool {
        self.is_in_play() || self.presence.has_fallen()
    }

    /// How tired he should look, from 0 to 1.
    pub fn weariness(&self) -> f32 {
        let winded =
            self.wind.as_ref().filter(|wind| wind.is_tired()).map_or(0.0, |wind| 1.0 - wind.level);
        let drained = Some(1.0 - self.fp.share()).filter(|lost| *lost >= 0.3).unwrap_or(0.0);
        winded.max(drained).max(if self.owed() > 0 { 0.6 } else { 0.0 })
    }
}

fn minds_triples(fatigue: &FatigueStatus) -> bool {
    fatigue.statuses().iter().any(|status| status.track().top() == 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{content::Library, replay::Playthrough};

    #[test]
    fn figures_that_follow_the_log_agree_with_the_engine() {
        let library = Library::standard();
        for (scenario, rules) in
            [("champion", "both"), ("warband", "stamina-die"), ("duel", "action-points")]
        {
            let design = library.scenario(scenario).unwrap().with_rules(&library, rules).unwrap();
            let mut bout = Playthrough::new(design, 3, 0).unwrap();
            let fresh = |id| {
                Figure::fresh(
                    id,
                    bout.setup().entrant(id),
                    bout.engine().view().fighter(id).fatigue,
                )
            };
            let mut figures: Vec<_> = bout.setup().ids().map(fresh).collect();
            let mut read = 0;
            while bout.step() {
                let view = bout.engine().view();
                for entry in &bout.log()[std::mem::replace(&mut read, bout.log().len())..] {
                    if let Some(who) = Figure::changed_by(&entry.event) {
                        figures[who.index()].apply(&entry.event, view.fighter(who).fatigue);
                    }
                }
                for figure in figures.iter().filter(|figure| figure.is_in_play()) {
                    assert_eq!(
                        *figure,
                        figure.corrected(view.fighter(figure.id)),
                        "{scenario}, entry {read}"
                    );
                }
            }
        }
    }
}
