//! Saying what a plan is, and why he took it.

use super::Situation;
use super::turn::{Deed, Turn, TurnPlan};
use crate::ai::candidate::{Candidate, NEGLIGIBLE};
use crate::ai::deliberation::Deliberation;
use crate::ai::objective::WinCondition;
use crate::ai::{Decision, RunnerUp};
use crate::combat::d20::{Aim, BasicAction, PartOfTurn, ReactionTrigger};
use crate::combat::{Choice, Question};
use crate::table::key_as_words;

const RUNNERS_UP: usize = 3;
/// Breath is given as the reason for a pause if it is worth this many turns.
const WORTH_A_MENTION: f32 = 0.05;

impl Turn<'_> {
    pub(in crate::ai) fn explain(&self, deliberation: &Deliberation<TurnPlan>) -> Decision {
        let Some((picked, choice)) = &deliberation.picked else {
            return Decision::plain(
                Choice::Do(Deed::Nothing.act()),
                "can do nothing else".to_owned(),
            );
        };
        let chosen = &deliberation.candidates[*picked];
        let mut others: Vec<_> =
            deliberation.candidates.iter().filter(|own| own.score > f32::MIN).collect();
        others.sort_by(|one, other| other.score.total_cmp(&one.score));
        let mut runners_up: Vec<RunnerUp> = Vec::new();
        for other in others {
            let label = self.label(other.action.deed);
            let is_new = label != self.label(chosen.action.deed)
                && runners_up.iter().all(|own| own.label != label);
            if is_new && runners_up.len() < RUNNERS_UP {
                runners_up.push(RunnerUp { label, behind: chosen.score - other.score });
            }
        }
        Decision {
            runners_up,
            plan: Some(self.side_plan()),
            quarry: self.situation.quarry,
            ..Decision::plain(choice.clone(), self.reason(chosen))
        }
    }

    fn label(&self, deed: Deed) -> String {
        let Situation { view, me, .. } = *self.situation;
        let creature = me.creature();
        let on = deed.act().target().map(|target| format!(" on {}", view.setup.name_of(target)));
        let what = match deed {
            Deed::Attack { attack, .. } => creature.attack(attack).name.clone(),
            Deed::Use { feature, slot, .. } if slot > creature.feature(feature).lowest_slot() => {
                format!("{} at level {slot}", creature.feature(feature).name)
            }
            Deed::Use { feature, .. } => creature.feature(feature).name.clone(),
            Deed::Basic(action) => action.to_string(),
            Deed::Option(chosen) => me
                .option(chosen.option)
                .map(|own| key_as_words(&own.transition.name))
                .unwrap_or_default(),
            Deed::Nothing => "End turn".to_owned(),
        };
        what + &on.unwrap_or_default()
    }

    fn reason(&self, chosen: &Candidate<TurnPlan>) -> String {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let TurnPlan { place, deed, chance_to_fell } = chosen.action;
        let Candidate { forecast, conduct, .. } = chosen;
        let is_escaping = situation.win_condition() == WinCondition::Escape;
        if let Some(target) = deed.act().target().map(|target| view.fighter(target)) {
            let name = &target.sheet.name;
            return match () {
                () if target.can_be_revived() => format!("brings {name} round"),
                () if target.side == me.side => format!("helps {name}"),
                () if situation.is_ordered_target(target) => {
                    format!("has been told to go for {name}")
                }
                () if chance_to_fell > 0.5 => format!("has a good chance to finish {name}"),
                () if forecast.attrition > forecast.offence / 2.0 => {
                    format!("wears down {name}'s breath")
                }
                () if target.body.injury > 0 && situation.theirs.fighters > 1.0 => {
                    format!("keeps on at {name}, who is already hurt")
                }
                () => format!("can do most against {name}"),
            };
        }
        match deed {
            Deed::Use { feature, aim: Aim::Hex(aim), .. } => {
                let there = situation.me_at(&place);
                let caught = view.caught_in(&there, me.creature().feature(feature), aim);
                return format!(
                    "can catch {} of them at once",
                    caught.filter(|own| own.side != me.side).count()
                );
            }
            _ if is_escaping && conduct.progress > 0 => "makes for the exit",
            _ if forecast.breath > WORTH_A_MENTION && me.has_left(PartOfTurn::Action) => {
                "needs to catch his breath"
            }
            _ if conduct.progress > 0 => "closes in",
            _ if place.route.hexes > 0 && place.risk < self.here.risk - NEGLIGIBLE => {
                "gets out of harm's way"
            }
            _ if place.route.hexes > 0 => "finds a better place",
            Deed::Basic(BasicAction::Dodge) if me.is_fit_to_attack() && self.here.distance == 0 => {
                "gains more by a guard than by a blow"
            }
            Deed::Basic(_) => "has no blow to strike",
            _ => "has done all that is worth doing",
        }
        .to_owned()
    }

    fn side_plan(&self) -> String {
        let situation = self.situation;
        match (situation.win_condition(), situation.quarry) {
            (WinCondition::Escape, _) => "Run for the exits.".to_owned(),
            (WinCondition::Catch, _) => "Stop them before they get out.".to_owned(),
            (WinCondition::Survive, _) => "Stay alive until time is up.".to_owned(),
            (WinCondition::Defeat, Some(quarry)) => {
                format!("Gang up on {}.", situation.view.setup.name_of(quarry))
            }
            (WinCondition::Defeat, None) if situation.theirs.fighters > 1.0 => {
                "Bring them down one at a time.".to_owned()
            }
            (WinCondition::Defeat, None) => "Close in and fight it out.".to_owned(),
        }
    }
}

impl Situation<'_> {
    pub(in crate::ai) fn reason_for_reaction(question: &Question, choice: &Choice) -> &'static str {
        let is_opportunity = matches!(question, Question::Reaction(offer) if matches!(offer.trigger, ReactionTrigger::Opportunity(_)));
        match choice {
            Choice::React(true) if is_opportunity => "will not let a foe walk away",
            Choice::React(false) if is_opportunity => "saves his breath",
            Choice::React(true) => "would rather not take that blow",
            Choice::React(false) => "keeps the slot for worse than this",
            Choice::Buy(Some(_)) => "the hit is worth the price",
            Choice::Buy(None) => "the hit is not worth the price",
            _ => "loses least that way",
        }
    }
}
