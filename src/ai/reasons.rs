//! Why a choice was made: the part of its score by which it most beat its nearest rival.

use super::{
    ground::Aim,
    options::option_reason,
    pack::{Muster, Pack},
    stakes::Stakes,
    turn::{Candidate, Planner, Score},
};
use crate::combat::{Defence, Fighter, IncomingBlow, Maneuver};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ScorePart {
    Offence,
    Setup,
    Attrition,
    Safety,
    Ground,
    Breath,
    Fp,
}

/// The hand-weighted part in which `score` leads `rival` most, if it leads in any.
fn leading_part(score: Score, rival: Score) -> Option<ScorePart> {
    let leads = [
        (ScorePart::Fp, score.fp - rival.fp),
        (ScorePart::Breath, score.breath - rival.breath),
        (ScorePart::Ground, score.ground - rival.ground),
        (ScorePart::Safety, score.safety - rival.safety),
        (ScorePart::Attrition, score.attrition - rival.attrition),
        (ScorePart::Setup, score.setup - rival.setup),
        (ScorePart::Offence, score.offence - rival.offence),
    ];
    let largest = leads.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    largest.filter(|&(_, lead)| lead > 0.0).map(|(part, _)| part)
}

/// Why he makes `chosen`. `rival` is the next best maneuver that is not the same thing, with its label.
pub(super) fn turn_reason(
    planner: &Planner,
    chosen: &Candidate,
    rival: Option<(&Candidate, &str)>,
) -> String {
    let me = planner.stakes.me;
    if me.fatigue.effects().must_idle {
        return "serves a round of rest".to_owned();
    } else if me.fatigue.must_rest() && !matches!(chosen.maneuver, Maneuver::Use(_)) {
        return "rests, and keeps any options for later".to_owned();
    } else if planner.would_rather_idle() {
        return "has held off long enough, and comes to fight".to_owned();
    }
    let staying = Score { ground: planner.steps[0].ground, ..Score::default() };
    let rival_score = rival.map_or(staying, |(rival, _)| rival.score);
    let reason = leading_part(chosen.score, rival_score).map(|part| {
        let subject = chosen.maneuver.target().map(|id| planner.stakes.view.fighter(id));
        match subject.filter(|_| chosen.maneuver.strike().is_some()) {
            Some(foe) => attack_reason(planner, chosen, foe, part, rival.map(|(rival, _)| rival)),
            None => other_reason(planner, chosen, part),
        }
    });
    let by_hand = |candidate: &Candidate| candidate.total - candidate.score.learned;
    match (
        reason,
        rival.filter(|(rival, _)| by_hand(rival) > by_hand(chosen) && rival.total <= chosen.total),
    ) {
        (Some(reason), Some((_, label))) => format!("{reason}; training favours that over {label}"),
        (None, Some((_, label))) => format!("training favours this over {label}"),
        (Some(reason), None) => reason,
        (None, None) => "nothing else is better".to_owned(),
    }
}

fn attack_reason(
    planner: &Planner,
    chosen: &Candidate,
    foe: &Fighter,
    part: ScorePart,
    rival: Option<&Candidate>,
) -> String {
    let (name, ground, effects) = (&foe.sheet.name, &planner.ground, foe.fatigue.effects());
    let is_winded = effects.reeling.is_some() || effects.cannot_defend || effects.defences < 0;
    let beat_another_target =
        rival.and_then(|it| it.maneuver.strike()).is_some_and(|it| it.target != foe.id);
    let beat_a_rest =
        rival.is_some_and(|it| it.score.breath > 0.0) && planner.stakes.me.fatigue.is_tired();
    let is_quarry = ground.pack.as_ref().is_some_and(|pack| pack.quarry.id == foe.id);
    match part {
        ScorePart::Attrition => format!("makes {name} spend breath on a defence"),
        ScorePart::Safety => "it is the safest way to strike".to_owned(),
        ScorePart::Breath => "it is the blow that costs least breath".to_owned(),
        ScorePart::Fp => "it is the blow that costs least FP".to_owned(),
        ScorePart::Setup if ground.urge > 0.0 => "it is time to press the fight".to_owned(),
        ScorePart::Setup => format!("puts {name} on the defensive"),
        ScorePart::Ground => "strikes from the best place to stand".to_owned(),
        _ if matches!(foe.turn_state.maneuver, Some(Maneuver::AllOutAttack(..))) => {
            format!("{name} has no defence left")
        }
        _ if is_winded => format!("presses {name}, who is out of breath"),
        _ if foe.body.stunned || foe.is_prone() => format!("strikes while {name} is down"),
        _ if !foe.pose.faces(chosen.pose.hex) => format!("{name} is looking the other way"),
        _ if beat_another_target && is_quarry => format!("{name} is the strongest foe"),
        _ if beat_another_target => format!("{name} is the best target in reach"),
        _ if matches!(chosen.maneuver, Maneuver::AllOutAttack(..)) => {
            "the blow is worth dropping guard for".to_owned()
        }
        _ if beat_a_rest => "tired, but a blow is worth more than a rest".to_owned(),
        ScorePart::Offence => format!("it is the best chance to hurt {name}"),
    }
}

fn other_reason(planner: &Planner, chosen: &Candidate, part: ScorePart) -> String {
    let Stakes { view, me, .. } = *planner.stakes;
    let subject = chosen.maneuver.target().map_or(me, |id| view.fighter(id));
    let name = &subject.sheet.name;
    match (part, chosen.maneuver) {
        (_, Maneuver::Use(option)) => option_reason(planner.stakes, option),
        (ScorePart::Breath, _) => breath_reason(planner, chosen).to_owned(),
        (ScorePart::Fp, _) => "saves FP".to_owned(),
        (ScorePart::Safety, _) => safety_reason(planner, chosen).to_owned(),
        (ScorePart::Ground, _) => ground_reason(planner, chosen),
        (_, Maneuver::Feint { .. }) => format!("{name}'s guard is too good for a plain attack"),
        (_, Maneuver::Evaluate(_)) if chosen.score.setup > 0.0 => {
            format!("sizes up {name} for the next blow")
        }
        (_, Maneuver::Aim { .. }) => "a better shot is worth the turn".to_owned(),
        (_, Maneuver::Cast { .. }) if subject.side == me.side => format!("{name} needs healing"),
        (_, Maneuver::Cast { .. }) => format!("it is the best way to get at {name}"),
        (_, Maneuver::Reload { .. }) => "gets ready to shoot again".to_owned(),
        (_, Maneuver::Drink { .. }) => "the potion will do more good than a blow".to_owned(),
        (_, Maneuver::StandUp) => "cannot fight well from the ground".to_owned(),
        (_, Maneuver::Wait { .. }) if chosen.score.offence > 0.0 => {
            "lets the foe come on to the weapon".to_owned()
        }
        (_, Maneuver::DoNothing) if me.hp() <= 0 || me.is_exhausted() => {
            "anything more would risk fainting".to_owned()
        }
        _ if !me.is_fit_to_attack() => "has too little breath to attack".to_owned(),
        _ => "nothing else is worth the turn".to_owned(),
    }
}

fn breath_reason(planner: &Planner, chosen: &Candidate) -> &'static str {
    let [is_pressed, will_be_pressed] =
        [planner.steps[0].danger, chosen.danger].map(|it| it.stepping > 0);
    match chosen.maneuver {
        _ if chosen.score.breath <= 0.0 => "saves breath",
        _ if planner.ground.pack.as_ref().is_some_and(Pack::is_relieved) => {
            "catches breath while a fresher ally takes over"
        }
        _ if is_pressed && !will_be_pressed => "steps out of reach to catch breath",
        Maneuver::AllOutDefence(_) => "catches breath behind a guard",
        _ if !will_be_pressed => "catches breath while nobody is in reach",
        _ => "breath is worth more than a tired blow",
    }
}

fn safety_reason(planner: &Planner, chosen: &Candidate) -> &'static str {
    let Stakes { me, allies, .. } = planner.stakes;
    match chosen.maneuver {
        _ if planner.steps[0].danger.stepping > 0 && chosen.danger.stepping == 0 => {
            "gets out of reach"
        }
        Maneuver::AllOutDefence(_) if chosen.score.breath > 0.0 => "catches breath behind a guard",
        Maneuver::AllOutDefence(_) if me.body.shock < 0 => "guards until the shock passes",
        Maneuver::AllOutDefence(_) if !allies.is_empty() && planner.stakes.allies_are_engaged() => {
            "stays safe and lets the others strike"
        }
        Maneuver::AllOutDefence(_) => "a guard is the safest thing here",
        _ if chosen.danger.stepping == 0 => "keeps out of reach",
        _ => "it is the safest place to stand",
    }
}

fn ground_reason(planner: &Planner, chosen: &Candidate) -> String {
    let (me, ground, hex) = (planner.stakes.me, &planner.ground, chosen.pose.hex);
    let Some(goal) = ground.goal.filter(|_| ground.aim != Aim::Escape) else {
        return if me.runs(&chosen.walk) { "runs for the exit" } else { "edges towards the exit" }
            .to_owned();
    };
    let (name, distance) = (&goal.sheet.name, hex.distance_to(goal.pose.hex));
    let is_nearer = planner.stakes.appraisal.route_gained(me.pose.hex, hex, goal.pose.hex) > 0;
    match () {
        () if ground.aim == Aim::Survive => "stands where fewest can come".to_owned(),
        () if !is_nearer
            && ground.pack.as_ref().is_some_and(|pack| pack.muster == Muster::Gathering) =>
        {
            "waits for the others".to_owned()
        }
        () if !is_nearer && ground.is_screened() => "stays behind the others".to_owned(),
        () if chosen.walk.hexes > 0
            && !goal.pose.faces(hex)
            && distance <= ground.striking_distance + 1 =>
        {
            format!("works round behind {name}")
        }
        () if is_nearer => format!("closes on {name}"),
        () if chosen.walk.hexes > 0 => "moves to better ground".to_owned(),
        () => "holds this ground".to_owned(),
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
