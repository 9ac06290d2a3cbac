//! Action points' part of a fighter's table. It has at most one transition for each event.

use std::sync::Arc;

use super::{ActionPointsRule, share_of_ht};
use crate::combat::{Exertion, FatigueEvent, HostRules, RestKind, Sheet};
use crate::table::{
    Amount, Change, EventSet, FatigueTable, FpRefill, LevelRange, MovementCost, Scale, Test, Track,
    Transition,
};

const KEY: &str = ActionPointsRule::KEY;

pub(super) fn add_pool(
    rule: &ActionPointsRule,
    sheet: &Sheet,
    host: &HostRules,
    table: &mut FatigueTable,
) {
    let top = share_of_ht(sheet, rule.pool_percent);
    let movement = MovementCost {
        free_hexes: rule.free_hexes,
        full_move: rule.full_move,
        holding_speed: rule.holding_speed.then_some(rule.holding_cost),
    };
    let pool = table.add_track(Track {
        spent_at: (top > 0).then_some(0),
        refill: Some(FpRefill { fp: rule.burn_fp, rungs: share_of_ht(sheet, rule.burn_percent) }),
        movement_cost: Some(movement),
        ..Track::new(KEY, ActionPointsRule::TITLE, Scale::Points, top)
    });

    let payment = |event: FatigueEvent, amount| Transition {
        on_failure: vec![Change::lose(pool, amount)],
        must_pay: true,
        ..Transition::new(KEY, KEY, EventSet::of([event]))
    };
    for act in Exertion::ALL.into_iter().filter(|&act| rule.costs.of(act) > 0) {
        let may_borrow = matches!(act, Exertion::Defence | Exertion::Retreat);
        let cost = Amount::Fixed(rule.costs.of(act));
        table.add_transition(Transition { may_borrow, ..payment(act.into(), cost) });
    }
    table.add_transition(payment(
        FatigueEvent::Move,
        Amount::Computed(Arc::new(move |on, _| movement.of(on.hexes, on.movement, on.last_hexes))),
    ));

    let fitness = Some(sheet.fitness.bonus(&host.fp));
    let check = |name, events, modifier| Transition {
        test: Test::Check { attribute: sheet.ht, modifier, fitness },
        ..Transition::new(KEY, name, events)
    };
    let idle = EventSet::of([RestKind::DoNothing, RestKind::Stunned, RestKind::Forced]);
    let watchful = EventSet::of([RestKind::Evaluate, RestKind::Wait]);
    for (rests, bonus) in [(idle, rule.do_nothing_bonus), (watchful, 0)] {
        let per_point = rule.margin_per_point.max(1);
        let regained = Amount::Computed(Arc::new(move |_, test| 1 + test.margin / per_point));
        table.add_transition(Transition {
            conditions: vec![LevelRange::at_most(pool, top - 1)],
            on_success: vec![Change::gain(pool, regained)],
            ..check("catch_breath", rests, bonus)
        });
    }
    if rule.wounds_drain {
        let drained = Amount::Computed(Arc::new(|wound, test| wound.injury - test.margin));
        let drain = vec![Change::lose(pool, drained)];
        table.add_transition(Transition {
            conditions: vec![LevelRange::at_least(pool, 1)],
            on_failure: drain.clone(),
            on_success: drain,
            ..check("absorb_wound", EventSet::of([Exertion::Wounded]), 0)
        });
    }
    table.add_transition(Transition {
        on_success: vec![Change::gain(pool, Amount::All)],
        ..Transition::new(KEY, KEY, EventSet::of([FatigueEvent::BetweenFights]))
    });
}
