//! Makes a choice as [`Chooser::answer`] does, and keeps what it was weighed against.

use super::candidate::Candidate;
use super::deliberation::{Chooser, Deliberation, deliberate};
use super::gurps::{PlannedAction, Turn, Valuation, choice_label, ranked_reactions};
use super::{Decision, RunnerUp, lookahead::LookAhead, scorer::highest};
use crate::combat::{BoutView, Choice, Maneuver, Question};

/// How many maneuvers are kept for looking ahead, and how many runners-up are given.
const SHORTLIST: usize = 7;
const RUNNERS_UP: usize = 3;
/// A reaction more turns than this behind the best is not played out.
const WORTH_A_TRIAL: f32 = 0.5;

pub fn explain(
    valuation: &Valuation,
    question: &Question,
    chooser: Chooser,
    look_ahead: Option<LookAhead>,
) -> Decision {
    if matches!(question, Question::Maneuver(_)) {
        return explain_turn(&Turn::new(valuation), chooser, look_ahead);
    }
    let mut options = ranked_reactions(valuation, question);
    let mut chosen = 0;
    if let Some(look_ahead) = look_ahead {
        let least = options[0].1 - WORTH_A_TRIAL;
        // Where the stakes are vast, rounding leaves even the best no higher than that.
        options.truncate(options.iter().filter(|option| option.1 > least).count().max(1));
        chosen = revise(&mut options, look_ahead);
    }
    let choice = options[chosen].0.clone();
    Decision {
        runners_up: runners_up(valuation.view, &options, chosen),
        ..Decision::plain(choice.clone(), valuation.reason_for_reaction(question, &choice))
    }
}

fn explain_turn(turn: &Turn, chooser: Chooser, look_ahead: Option<LookAhead>) -> Decision {
    let deliberation = deliberate(turn, chooser);
    if let Some(option) = chooser.free_option(turn, &deliberation) {
        return Decision::plain(Choice::Use(option), turn.valuation.reason_for_option(option));
    }
    let (candidates, mut options): (Vec<_>, Vec<_>) = shortlist(turn, &deliberation).unzip();
    if candidates.is_empty() {
        return Decision::plain(
            Choice::Act(Maneuver::DoNothing.into()),
            "can do nothing else".to_owned(),
        );
    }
    let chosen = look_ahead.map_or(0, |look_ahead| revise(&mut options, look_ahead));
    Decision {
        choice: options[chosen].0.clone(),
        reason: turn.reason(&candidates[chosen]),
        runners_up: runners_up(turn.valuation.view, &options, chosen),
        plan: Some(turn.plan()),
        part: turn.part_in_pack(&candidates[chosen]),
        quarry: turn.quarry(),
    }
}

/// Plays `options` out, and gives the position of the one that does best.
fn revise(options: &mut [(Choice, f32)], look_ahead: LookAhead) -> usize {
    look_ahead.revise(options);
    highest(options.iter().map(|option| option.1)).unwrap_or(0)
}

/// The maneuver that he picked, then the best legal others. So that they differ, there is one of
/// each kind, and a second of the kind that he picked.
fn shortlist(
    turn: &Turn,
    deliberation: &Deliberation<PlannedAction>,
) -> impl Iterator<Item = (Candidate<PlannedAction>, (Choice, f32))> + use<> {
    let mut shortlist: Vec<(Candidate<PlannedAction>, _)> = Vec::new();
    if let Some((picked, Choice::Act(action))) = &deliberation.picked {
        let mut others = deliberation.candidates.clone();
        shortlist.push((others.remove(*picked), action.clone()));
        others.sort_by(|a, b| b.score.total_cmp(&a.score));
        for other in others {
            let kind = other.action.maneuver.kind();
            let is_new =
                shortlist[1..].iter().all(|(known, _)| known.action.maneuver.kind() != kind);
            if is_new && shortlist.len() < SHORTLIST {
                shortlist.extend(turn.legal_action(&other.action).map(|action| (other, action)));
            }
        }
    }
    let with_score = |(candidate, action): (Candidate<_>, _)| {
        (candidate, (Choice::Act(action), candidate.score))
    };
    shortlist.into_iter().map(with_score)
}

fn runners_up(view: &BoutView, options: &[(Choice, f32)], chosen: usize) -> Vec<RunnerUp> {
    let (choice, score) = &options[chosen];
    let mut others: Vec<_> = options.iter().collect();
    others.sort_by(|a, b| b.1.total_cmp(&a.1));

    let mut labels = vec![choice_label(view, choice)];
    let mut runners_up = Vec::new();
    for (other, other_score) in others {
        let label = choice_label(view, other);
        if !labels.contains(&label) && runners_up.len() < RUNNERS_UP {
            labels.push(label.clone());
            runners_up.push(RunnerUp { label, behind: score - other_score });
        }
    }
    runners_up
}
