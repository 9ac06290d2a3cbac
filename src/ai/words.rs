//! Saying what a choice is, and why it was made.

use super::{
    Role,
    ground::Aim,
    options::{option_name, option_reason},
    pack::{Muster, Pack, is_worn},
    stakes::Stakes,
    threat::Threats,
    turn::{Candidate, Planner},
};
use crate::combat::{
    Action, AllOut, BoutView, Choice, Defence, Fighter, IncomingBlow, Maneuver, Question,
};

/// Breath counts as a reason only if it is worth this much, in turns.
const WORTH_A_MENTION: f32 = 0.02;

/// A choice in a few words.
pub(super) fn label(view: &BoutView, choice: &Choice) -> String {
    match (choice, view.question) {
        (
            &Choice::Use(chosen) | &Choice::Act(Action { maneuver: Maneuver::Use(chosen), .. }),
            question,
        ) => {
            let name = question.map(|question| option_name(view.fighter(question.who()), chosen));
            let ally = chosen.ally.map(|ally| format!(" on {}", view.setup.name_of(ally)));
            format!("Use {}{}", name.unwrap_or_default(), ally.unwrap_or_default())
        }
        (Choice::Act(action), _) => {
            let what = match action.maneuver {
                Maneuver::AllOutAttack(_, AllOut::Determined) => "All-Out Attack (determined) on",
                Maneuver::AllOutAttack(_, AllOut::Strong) => "All-Out Attack (strong) on",
                Maneuver::AllOutAttack(_, AllOut::Double) => "All-Out Attack (double) on",
                Maneuver::Feint { .. } => "Feint at",
                Maneuver::Aim { .. } => "Aim at",
                Maneuver::Cast { .. } => "Cast on",
                Maneuver::Move if action.path.is_empty() => "Turn on the spot",
                Maneuver::Move => {
                    return format!(
                        "Move {} {}",
                        action.path.len(),
                        if action.path.len() == 1 { "hex" } else { "hexes" }
                    );
                }
                maneuver => maneuver.kind().title(),
            };
            let effort = if action.maneuver.strike().is_some_and(|strike| strike.effort) {
                " with extra effort"
            } else {
                ""
            };
            action.maneuver.target().map_or_else(
                || what.to_owned(),
                |target| format!("{what} {}{effort}", view.setup.name_of(target)),
            )
        }
        (Choice::Defend(None), _) => "No defence".to_owned(),
        (Choice::Defend(Some(Defence { kind, retreat, effort })), _) => {
            format!(
                "{kind:?}{}{}",
                retreat.map_or("", |_| " and retreat"),
                if *effort { " with extra effort" } else { "" }
            )
        }
        (Choice::Pick(pick), Some(Question::Dilemma(dilemma))) => {
            dilemma.alternatives[*pick].label.clone()
        }
        (Choice::Pick(pick), _) => format!("Alternative {pick}"),
    }
}

pub(super) fn role(planner: &Planner, chosen: &Candidate) -> Option<Role> {
    planner.ground.pack.as_ref()?.role(
        chosen.pose.hex,
        chosen.maneuver.strike().is_some(),
        chosen.score.breath > WORTH_A_MENTION,
    )
}

pub(super) fn turn_reason(planner: &Planner, chosen: &Candidate) -> String {
    let Stakes { view, me, .. } = *planner.stakes;
    let subject = chosen.maneuver.target().map(|id| view.fighter(id));
    match (chosen.maneuver, subject) {
        (maneuver, Some(foe)) if maneuver.strike().is_some() => attack_reason(planner, chosen, foe),
        (Maneuver::Feint { .. }, Some(foe)) => {
            format!("{}'s guard is too good for a plain attack", foe.sheet.name)
        }
        (Maneuver::Aim { .. }, _) => "a better shot is worth the turn".to_owned(),
        (Maneuver::Cast { .. }, Some(friend)) if friend.side == me.side => {
            format!("{} needs healing", friend.sheet.name)
        }
        (Maneuver::Cast { .. }, _) => "it is worth the FP".to_owned(),
        (Maneuver::Reload { .. }, _) => "gets ready to shoot again".to_owned(),
        (Maneuver::Drink { .. }, _) => "the potion will do more good than a blow".to_owned(),
        (Maneuver::Use(option), _) => option_reason(planner.stakes, option),
        (Maneuver::StandUp, _) => "cannot fight well from the ground".to_owned(),
        _ => quiet_reason(planner, chosen),
    }
}

fn attack_reason(planner: &Planner, chosen: &Candidate, foe: &Fighter) -> String {
    let (name, score) = (&foe.sheet.name, chosen.score);
    let effects = foe.fatigue.effects();
    let winded = effects.reeling.is_some() || effects.cannot_defend || effects.defences < 0;
    let all_out = matches!(chosen.maneuver, Maneuver::AllOutAttack(..));
    match () {
        () if matches!(foe.turn_state.maneuver, Some(Maneuver::AllOutAttack(..))) => {
            format!("{name} has no defence left")
        }
        () if winded => format!("presses {name}, who is out of breath"),
        () if foe.body.stunned || foe.is_prone() => format!("strikes while {name} is down"),
        () if !foe.pose.faces(chosen.pose.hex) => format!("{name} is looking the other way"),
        () if all_out && score.safety > -0.3 => "there is little to fear in return".to_owned(),
        () if all_out => "the blow is worth dropping guard for".to_owned(),
        () if score.attrition > 0.3 * score.offence && !is_worn(foe) => {
            format!("makes {name} spend breath on a defence")
        }
        () if planner.ground.pack.as_ref().is_some_and(|pack| pack.quarry.id == foe.id)
            && planner.stakes.foes.len() > 1 =>
        {
            format!("{name} is the strongest foe")
        }
        () if planner.stakes.me.fatigue.effects().actions < 0 => {
            "tired, but a blow is worth more than a rest".to_owned()
        }
        () if planner.stakes.foes.len() > 1 => format!("{name} is the best target in reach"),
        () => "keeps up the attack".to_owned(),
    }
}

fn quiet_reason(planner: &Planner, chosen: &Candidate) -> String {
    let (me, ground, score) = (planner.stakes.me, &planner.ground, chosen.score);
    let pressed_now = Threats::attackers(&planner.steps[0].exposure) > 0;
    let pressed_then = Threats::attackers(&planner.threats.exposure(chosen.pose.hex)) > 0;
    let goal = ground.goal.map_or("the foe", |goal| goal.sheet.name.as_str());
    let nearer = ground
        .goal
        .is_some_and(|goal| chosen.pose.hex.distance_to(goal.pose.hex) < me.distance_to(goal));
    match chosen.maneuver {
        _ if me.fatigue.effects().must_idle => "serves a round of rest".to_owned(),
        _ if me.fatigue.must_rest() => "rests, and keeps his options for later".to_owned(),
        _ if !me.is_fit_to_attack() && ground.aim == Aim::Win => {
            "has too little breath to attack".to_owned()
        }
        _ if ground.aim == Aim::Escape
            && chosen.walk.hexes > 0
            && chosen.walk.cost < me.movement()
            && !pressed_then
            && score.ground < 0.0
            && me.fatigue.table().tracks.iter().any(|track| track.movement_cost.is_some()) =>
        {
            "makes for the exit, saving breath".to_owned()
        }
        _ if ground.aim == Aim::Escape && me.runs(&chosen.walk) => "runs for the exit".to_owned(),
        _ if ground.aim == Aim::Escape && chosen.walk.hexes > 0 => {
            "edges towards the exit".to_owned()
        }
        Maneuver::AllOutDefence(_) if ground.aim == Aim::Escape => {
            format!("dares not turn away from {goal}")
        }
        _ if score.breath > WORTH_A_MENTION
            && ground.pack.as_ref().is_some_and(Pack::is_relieved) =>
        {
            "catches breath while a fresher ally takes over".to_owned()
        }
        _ if score.breath > WORTH_A_MENTION && pressed_now && !pressed_then => {
            "steps out of reach to catch breath".to_owned()
        }
        Maneuver::AllOutDefence(_) if score.breath > WORTH_A_MENTION => {
            "catches breath behind a guard".to_owned()
        }
        _ if score.breath > WORTH_A_MENTION && !pressed_then => {
            "catches breath while nobody is in reach".to_owned()
        }
        _ if score.breath > WORTH_A_MENTION => "breath is worth more than a tired blow".to_owned(),
        _ if ground.pack.as_ref().is_some_and(|pack| pack.muster == Muster::Gathering)
            && !nearer =>
        {
            "waits for the others".to_owned()
        }
        Maneuver::AllOutDefence(_) if me.body.shock < 0 => {
            "guards until the shock passes".to_owned()
        }
        Maneuver::AllOutDefence(_) if nearer => format!("closes on {goal} behind a guard"),
        Maneuver::AllOutDefence(_) if !planner.stakes.allies.is_empty() => {
            "stays safe and lets the others strike".to_owned()
        }
        Maneuver::AllOutDefence(_) => "a guard is worth more than a blow here".to_owned(),
        Maneuver::Wait { .. } => "lets the foe come on to the weapon".to_owned(),
        Maneuver::Evaluate(_) if score.setup > 0.0 => format!("sizes up {goal} for the next blow"),
        _ if pressed_now && !pressed_then => "gets out of reach".to_owned(),
        _ if chosen.walk.hexes > 0
            && ground.goal.is_some_and(|goal| {
                !goal.pose.faces(chosen.pose.hex) && chosen.pose.hex.distance_to(goal.pose.hex) <= 3
            }) =>
        {
            format!("works round behind {goal}")
        }
        _ if nearer => format!("closes on {goal}"),
        _ if chosen.walk.hexes > 0 => "looks for better ground".to_owned(),
        _ => "holds this ground".to_owned(),
    }
}

pub(super) fn defence_reason(
    stakes: &Stakes,
    blow: &IncomingBlow,
    defence: Option<Defence>,
) -> &'static str {
    match defence {
        None => "a defence would cost more than it is likely to save",
        Some(Defence { effort: true, .. }) => "this blow is worth an FP to stop",
        Some(Defence { retreat: Some(_), .. }) => "gives ground for the better odds",
        Some(_) if stakes.view.retreats(blow).next().is_some() => {
            "a retreat would cost more than it gains"
        }
        Some(_) => "the best defence left",
    }
}
