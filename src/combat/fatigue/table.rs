//! Compiling a fighter's rules into his table, and what the table is told of this host game.

use std::sync::Arc;

use super::{ActiveRule, Exertion, FatigueEvent, NoteWording, RestKind};
use crate::combat::{Host, HostRules, Sheet};
use crate::table::{
    EventSet, FatigueTable, FinerEvent, OwnRoll, TableBuilder, TableHost, Track, TrackId,
};

/// The table of the fighter on `sheet`, under `rules`.
pub fn compile_table(
    rules: &[Arc<dyn ActiveRule>],
    sheet: &Sheet,
    host: &HostRules,
) -> FatigueTable {
    let with_rules = || {
        let mut table = TableBuilder::new(table_host(sheet, host));
        for rule in rules {
            rule.add_to_table(sheet, &mut table);
        }
        table
    };
    let usual = with_rules().finish();
    if !sheet.starts_tired {
        return usual;
    }
    // Only a finished table knows at which levels he is tired.
    let mut table = with_rules();
    table.begin_rule(NoteWording::OF_NO_RULE.rule);
    for tiring in usual.transitions_that_tire() {
        table.add_transition(tiring.on([FatigueEvent::FightStart]));
    }
    table.finish()
}

fn table_host(sheet: &Sheet, host: &HostRules) -> TableHost {
    use Exertion::{Climb, Defence, Feint, Power, Spell};

    let (other_rolled_acts, lowest_hp): (&[_], _) = match sheet.host() {
        Host::ThreeD6 => (&[Feint, Defence, Climb, Power], -host.combat.certain_death * sheet.hp),
        Host::D20 => (&[], 0),
    };
    let physical_acts = Exertion::ATTACKS.iter().chain(other_rolled_acts).copied();
    TableHost {
        hp: Track { bottom: lowest_hp, ..Track::points("hp", sheet.hp).titled("HP") },
        fp: Track {
            bottom: -sheet.fp,
            overflow: Some(TrackId::Hp),
            ..Track::points("fp", sheet.fp).titled("FP")
        },
        terms: sheet.host().terms(),
        dice: sheet.host().dice(),
        attack: Exertion::Attack.into(),
        rolls: vec![
            (FatigueEvent::PhysicalRoll.into(), EventSet::of(physical_acts)),
            (FatigueEvent::MentalRoll.into(), EventSet::of([Spell])),
        ],
        rests: EventSet::of(RestKind::ALL),
        finer_events: finer_events(),
    }
}

fn finer_events() -> Vec<FinerEvent> {
    let attacks = EventSet::of(Exertion::ATTACKS);
    let of_attacks = |event: FatigueEvent, holds| FinerEvent {
        id: event.into(),
        of: attacks,
        holds,
        reads_the_roll: false,
    };
    let critical_hit = of_attacks(
        FatigueEvent::CriticalHit,
        |attack| matches!(attack.roll, OwnRoll::Made(roll) if roll.is_critical_success()),
    );
    let extra_effort = of_attacks(FatigueEvent::ExtraEffort, |act| act.has_extra_effort);
    vec![
        of_attacks(FatigueEvent::MeleeAttack, |attack| !attack.is_missile),
        of_attacks(FatigueEvent::MissileAttack, |attack| attack.is_missile),
        FinerEvent { reads_the_roll: true, ..critical_hit },
        FinerEvent { of: attacks.union(EventSet::of([Exertion::Defence])), ..extra_effort },
    ]
}
