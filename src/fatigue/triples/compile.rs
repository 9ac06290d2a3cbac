//! Triples' part of a fighter's table: what each roll costs one who pays off every rest.
//!
//! Serving a debt is a choice, so the systems play the rule's own cells and not these transitions,
//! which are made from the same cells. Triples on the fatigue checks themselves are left out.

use super::{Effect, FATIGUE_CHECK, TriplesRule};
use crate::combat::{Exertion, HostRules, Sheet};
use crate::table::{
    Amount, Change, EventSet, FatigueTable, Scale, Test, Track, TrackId, Transition,
};

pub(super) fn add_triples(
    rule: &TriplesRule,
    sheet: &Sheet,
    host: &HostRules,
    table: &mut FatigueTable,
) {
    use Exertion::{Climb, Defence, Feint, Power, Spell};
    table.add_track(Track::new(TriplesRule::KEY, TriplesRule::TITLE, Scale::Debt, 0));
    let physical = Exertion::ATTACKS.into_iter().chain([Feint, Defence, Climb, Power]);
    let fitness = Some(sheet.fitness.bonus(&host.fp));
    let check = Test::Check { attribute: sheet.ht, modifier: rule.check_bonus, fitness };
    let changes = |effect| match effect {
        Effect::Nothing => Vec::new(),
        Effect::LoseFp => vec![Change::lose(TrackId::Fp, Amount::Fixed(1))],
        Effect::RegainFp => vec![Change::gain(TrackId::Fp, Amount::Fixed(1))],
        Effect::RestOwed => vec![Change::lose(TrackId::Fp, Amount::Fixed(rule.fp_price))],
    };
    for (events, column) in
        [(EventSet::of(physical), rule.physical), (EventSet::of([Spell]), rule.mental)]
    {
        for (shows, cell) in column.cells() {
            let on = |name| Transition {
                shows: Some(shows),
                ..Transition::new(TriplesRule::KEY, name, events)
            };
            table.add_transition(Transition {
                on_failure: changes(cell.at_once),
                ..on(TriplesRule::KEY)
            });
            if cell.has_check() {
                let (on_success, on_failure) = (changes(cell.if_passed), changes(cell.if_failed));
                let test = check.clone();
                table.add_transition(Transition {
                    test,
                    on_failure,
                    on_success,
                    ..on(FATIGUE_CHECK)
                });
            }
        }
    }
}
