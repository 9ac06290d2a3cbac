//! The stamina die's part of a fighter's table.

use super::{SpentDefence, StaminaRule, TRACK, Trigger};
use crate::combat::{Exertion, FatigueEvent, RestKind};
use crate::dice::Die;
use crate::table::{
    Amount, Change, EventSet, FatigueEffects, FatigueTable, LevelRange, Test, Track, TrackEffect,
    Transition,
};

pub(super) fn add_die(rule: &StaminaRule, normal: Die, table: &mut FatigueTable) {
    let track = table.add_track(Track::die(StaminaRule::KEY, StaminaRule::TITLE, normal.sides()));
    assert_eq!(track, TRACK, "the stamina die is the first rule of a rulebook");
    for transition in transitions(rule) {
        table.add_transition(transition);
    }
    table.effects.extend(effects(rule));
}

/// For any event and die, only the first of these that applies can act.
fn transitions(rule: &StaminaRule) -> [Transition; 6] {
    let on = |events| Transition::new(StaminaRule::KEY, StaminaRule::KEY, events);
    let with_a_die =
        |events| Transition { conditions: vec![LevelRange::at_least(TRACK, 1)], ..on(events) };
    let acts = |trigger| {
        let acts = Exertion::ALL.into_iter().filter(|&act| rule.triggers.on(act) == trigger);
        with_a_die(EventSet::of(acts))
    };
    let rests = EventSet::of(RestKind::ALL.into_iter().filter(|&rest| rule.rests.include(rest)));
    let falls = || vec![Change::lose(TRACK, Amount::Fixed(1))];
    let rises = |sizes| vec![Change::gain(TRACK, sizes)];
    let test = Test::OwnDie { track: TRACK, fails_on: rule.drop_on.into() };
    [
        Transition { test, on_failure: falls(), ..acts(Trigger::Roll) },
        Transition { on_failure: falls(), ..acts(Trigger::Drop) },
        Transition { on_success: rises(Amount::Fixed(1)), ..acts(Trigger::Restore) },
        Transition {
            on_success: rises(Amount::Fixed(rule.rest_restores.into())),
            ..with_a_die(rests)
        },
        // Only his forced rest helps a spent fighter.
        Transition {
            conditions: vec![LevelRange::at_most(TRACK, 0)],
            on_success: rises(Amount::Fixed(1)),
            ..on(EventSet::of([RestKind::Forced]))
        },
        Transition {
            on_success: rises(Amount::All),
            ..on(EventSet::of([FatigueEvent::BetweenFights]))
        },
    ]
}

fn effects(rule: &StaminaRule) -> [TrackEffect; 2] {
    let for_each_size = FatigueEffects {
        actions: rule.penalty_per_size,
        defences: if rule.penalty_to_defence { rule.penalty_per_size } else { 0 },
        ..FatigueEffects::default()
    };
    let when_spent = FatigueEffects {
        reeling: Some(rule.spent_penalty),
        cannot_defend: rule.spent_defence == SpentDefence::Helpless,
        must_rest: true,
        ..FatigueEffects::default()
    };
    let effect = |conditions, each, effects| TrackEffect {
        source: StaminaRule::KEY.into(),
        conditions,
        each,
        effects,
    };
    [
        effect(Vec::new(), Some((TRACK, 1)), for_each_size),
        effect(vec![LevelRange::at_most(TRACK, 0)], None, when_spent),
    ]
}
