//! Tells a defence that is a real choice from one that anybody would make, so that only the first is asked.

use super::{prompts::ranked_defences, state::OrderState};
use crate::combat::{BoutView, Defence, Fighter, IncomingBlow, success_chance};
use crate::table::Outcomes;

/// A smaller chance of a bad turn is not worth a question.
const SLIGHT: f64 = 0.1;
/// A defence that is less likely than this may not be worth its breath.
const LONG_SHOT: f32 = 0.3;
/// Nor may one against a blow of fewer HP than this.
const SCRATCH: f32 = 1.5;
/// With fewer hexes of ground than this within two of him, he is in a doorway or a corner.
const NARROW: u8 = 12;

/// His likeliest defence, unless there is something to weigh against it.
pub fn obvious_defence(view: &BoutView, blow: &IncomingBlow) -> Option<Defence> {
    let me = view.fighter(blow.target);
    let way_back = OrderState::default().way_back(view, blow);
    let defences = ranked_defences(view, blow, way_back, false);
    let chance_of = |defence| me.defence_target(blow, defence).map_or(0.0, success_chance);
    let standing = defences.iter().copied().find(|defence| defence.retreat.is_none());
    let likeliest = *defences.first()?;
    let best = standing
        .filter(|&standing| chance_of(standing) > chance_of(likeliest) - 0.05)
        .unwrap_or(likeliest);

    let harm = blow.harm_to(me);
    let is_for_touches = view.setup.victory.touches.is_some();
    let outcomes = outcomes_of(me, blow, best);
    let may_be_wasted = chance_of(best) < LONG_SHOT
        || (harm.mean_injury + harm.mean_soaked < SCRATCH && !is_for_touches);
    let may_want_effort = f64::from(harm.drops) > SLIGHT
        && !is_for_touches
        && !ranked_defences(view, blow, way_back, true).is_empty();
    let is_real_choice = me.must_stay_up_to_defend()
        || chance_of_worst(me, &outcomes) > SLIGHT
        || (may_be_wasted && breath_lost(me, &outcomes) > 0.0)
        || may_want_effort
        || gives_up_something(view, blow, best);
    (!is_real_choice).then_some(best)
}

fn outcomes_of(me: &Fighter, blow: &IncomingBlow, defence: Defence) -> Outcomes {
    me.forecast(&me.cost_of_defending(blow, defence))
}

/// The chance that it leaves him unable to attack, or takes HP or FP.
fn chance_of_worst(me: &Fighter, outcomes: &Outcomes) -> f64 {
    let is_stopped = |state| me.table.is_spent(state) || me.table.effects_at(state).stop_attacks();
    let now = me.fatigue_state();
    let was_stopped = is_stopped(&now);
    let worse = outcomes.iter().filter(|(state, _)| {
        (is_stopped(state) && !was_stopped) || state.fp < now.fp || state.hp < now.hp
    });
    worse.map(|(_, chance)| chance).sum()
}

/// The levels that he can expect to lose, on all the tracks that are shown.
fn breath_lost(me: &Fighter, outcomes: &Outcomes) -> f64 {
    let now = me.fatigue_state();
    let shown = me.table.own_tracks().filter(|(_, track)| track.is_shown());
    shown.map(|(id, _)| outcomes.mean(|state| f64::from(now[id] - state[id]))).sum()
}

/// Whether `defence` gives ground at a price: more breath, a narrow place, a worse crowd, or his way out.
fn gives_up_something(view: &BoutView, blow: &IncomingBlow, defence: Defence) -> bool {
    let Some(way) = defence.retreat else { return false };
    let me = view.fighter(blow.target);
    let here = me.pose.hex;
    let there = here + way.offset();
    let map = &view.setup.map;
    let foes_beside =
        |hex| view.foes_of(me).filter(|foe| foe.pose.hex.distance_to(hex) == 1).count();
    let [giving, standing] = [defence, Defence { retreat: None, ..defence }]
        .map(|defence| breath_lost(me, &outcomes_of(me, blow, defence)));

    giving > standing + 0.01
        || (map.ground_around(here) < NARROW && map.ground_around(there) > map.ground_around(here))
        || foes_beside(there) > foes_beside(here)
        || view.setup.runners() == Some(me.side)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        combat::{Question, SideId},
        content::Library,
        replay::Playthrough,
    };

    #[test]
    fn most_defences_in_a_duel_are_obvious_but_never_one_that_may_leave_him_spent() {
        let design = Library::standard().scenario("duel").unwrap();
        let mut obvious = 0;
        let mut at_d4 = 0;
        let mut all = 0;
        for index in 0..40 {
            let mut bout = Playthrough::new(design.clone(), 1, index).unwrap();
            while bout.step() {
                let view = bout.engine().view();
                let Some(Question::Defence(blow)) = view.question else { continue };
                let me = view.fighter(blow.target);
                if me.side != SideId::FIRST {
                    continue;
                }
                let defence = obvious_defence(&view, blow);
                assert!(defence.is_none_or(|defence| view.check_defence(blow, defence).is_ok()));
                let is_at_d4 = me.table.tracks[0].die_at(me.stamina.levels[0]) == Some(4);
                assert!(!is_at_d4 || defence.is_none());
                at_d4 += usize::from(is_at_d4);
                obvious += usize::from(defence.is_some());
                all += 1;
            }
        }
        println!("{obvious} of {all} defences are obvious");
        assert!(at_d4 > 0 && 2 * obvious > all, "{obvious} of {all}");
    }
}
