//! From an outside rule's summary to a fighter's table, and back.

use std::borrow::Cow;

use super::{
    LevelEffects, LevelSummary, MeanChange, RuleStatus, RuleStatuses, TrackState, TrackSummary,
};
use crate::combat::{Exertion, FatigueEvent, FatigueStatus, RestKind};
use crate::dice::Die;
use crate::table::{
    Amount, Change, EventSet, FatigueEffects, FatigueTable, Level, LevelRange, Occasion, Outcomes,
    Scale, Track, TrackEffect, TrackId, Transition,
};

impl From<LevelEffects> for FatigueEffects {
    fn from(effects: LevelEffects) -> Self {
        let LevelEffects { actions, defences, reeling, defenceless, must_rest, must_idle } =
            effects;
        let cannot_defend = defenceless;
        Self { actions, defences, reeling, cannot_defend, must_rest, must_idle, ..Self::default() }
    }
}

impl From<FatigueEffects> for LevelEffects {
    fn from(effects: FatigueEffects) -> Self {
        let FatigueEffects { actions, defences, reeling, must_rest, must_idle, .. } = effects;
        Self {
            actions,
            defences,
            reeling,
            defenceless: effects.cannot_defend,
            must_rest,
            must_idle,
        }
    }
}

pub(super) fn add_to_table(
    key: &'static str,
    title: &'static str,
    summary: &TrackSummary,
    table: &mut FatigueTable,
) {
    let (levels, top) = (summary.levels(), summary.top() as i32);
    let names =
        levels.iter().map(|it| Level { label: it.label.clone(), die: it.die.map(Die::sides) });
    let harms =
        |level: &LevelSummary| level.die.is_some() || FatigueEffects::from(level.effects).harm();
    let plain = Track::new(key, title, Scale::Levels(names.collect()), top);
    let track = table.add_track(Track {
        tired_at: plain
            .tired_at
            .max(levels[..summary.top()].iter().rposition(harms).map(|at| at as i32)),
        spent_at: (top > 0).then_some(0),
        refill: summary.refill,
        movement_cost: summary.toll,
        ..plain
    });
    for (at, level) in (0..).zip(levels).filter(|(_, it)| it.effects != LevelEffects::default()) {
        let (conditions, effects) =
            (vec![LevelRange { track, levels: at..=at }], level.effects.into());
        table.effects.push(TrackEffect { source: key.into(), conditions, each: None, effects });
    }

    let mut add = |event: FatigueEvent, changes: Vec<Change>| {
        if !changes.is_empty() {
            let is_chosen = !matches!(event, FatigueEvent::Exertion(it) if !it.is_chosen());
            let (on_success, on_failure) = changes.into_iter().partition(|change| change.is_gain);
            table.add_transition(Transition {
                on_failure,
                on_success,
                must_pay: summary.refill.is_some() && is_chosen,
                may_borrow: [Exertion::Defence, Exertion::Retreat].map(Into::into).contains(&event),
                ..Transition::new(key, key, EventSet::of([event]))
            });
        }
    };
    for act in Exertion::ALL {
        add(
            act.into(),
            estimates(track, &levels.iter().map(|level| level[act]).collect::<Vec<_>>()),
        );
    }
    for rest in RestKind::ALL {
        add(
            rest.into(),
            estimates(track, &levels.iter().map(|level| level[rest]).collect::<Vec<_>>()),
        );
    }
    if let Some(cost) = summary.toll {
        let levels = move |on: &Occasion, _| cost.of(on.hexes, on.movement, on.last_hexes);
        add(
            FatigueEvent::Move,
            vec![Change::lose(track, Amount::Computed(std::sync::Arc::new(levels)))],
        );
    }
}

/// The changes to FP and to `track` that one event makes, from its mean effect at each level.
fn estimates(track: TrackId, means: &[MeanChange]) -> Vec<Change> {
    let estimate = |moved, is_gain, size: fn(&MeanChange) -> (f32, f32)| {
        let clamped = |(chance, levels): (f32, f32)| match levels {
            levels if levels > 0.0 && chance > 0.0 => {
                (chance.min(1.0), levels.min(i16::MAX.into()))
            }
            _ => (0.0, 0.0),
        };
        let by_level: Vec<_> = means.iter().map(size).map(clamped).collect();
        let moves = by_level.iter().any(|&(chance, _)| chance > 0.0);
        moves.then_some(Change {
            track: moved,
            is_gain,
            amount: Amount::Estimated { track, by_level },
        })
    };
    let estimates = [
        estimate(TrackId::Fp, false, |mean| (mean.fp, mean.fp.abs().max(1.0))),
        estimate(track, false, |mean| (mean.chance, -mean.rungs)),
        estimate(track, true, |mean| (mean.chance, mean.rungs)),
    ];
    estimates.into_iter().flatten().collect()
}

/// A status for each track of a rule that is written in Rust. `own` gives one rule's summary, and
/// another outside rule's is kept from `before` until it gives its own.
pub(super) fn statuses(
    table: &FatigueTable,
    own: (&str, TrackSummary),
    before: RuleStatuses,
) -> RuleStatuses {
    let statuses = table.own_tracks().filter_map(|(id, track)| {
        let (&Cow::Borrowed(rule), &Cow::Borrowed(title)) = (&track.key, &track.title) else {
            return None;
        };
        let is_estimated =
            table.transitions().iter().filter(|it| it.rule == rule).any(|it| {
                it.changes().any(|change| matches!(change.amount, Amount::Estimated { .. }))
            });
        let known = before.gauges.iter().find(|it| it.rule == rule && is_estimated);
        let ladder = match known.filter(|known| known.ladder.top() as i32 == track.top) {
            _ if rule == own.0 => own.1.clone(),
            Some(known) => known.ladder.clone(),
            None => summarise(table, id),
        };
        let now = TrackState { rung: ladder.top(), ..TrackState::default() };
        Some(RuleStatus { rule, title, ladder, now })
    });
    RuleStatuses { gauges: statuses.collect() }
}

fn summarise(table: &FatigueTable, id: TrackId) -> TrackSummary {
    let track = table.track(id);
    let level = |level: i32| {
        let mut state = table.fresh();
        state[id] = level;
        let change = |event: FatigueEvent| {
            let after = table.after(Outcomes::certain(state.clone()), event, &Occasion::default());
            let chance = after.chance(|it| it[id] != level);
            let rungs = after.mean(|it| f64::from(it[id] - level)) / chance.max(f64::MIN_POSITIVE);
            MeanChange { chance: chance as f32, rungs: rungs as f32, fp: 0.0 }
        };
        LevelSummary {
            label: track.label(level),
            die: track.die_at(level).and_then(Die::with_sides),
            effects: table.effects_of(id, level).into(),
            strains: Exertion::ALL.map(|act| change(act.into())),
            pauses: RestKind::ALL.map(|rest| change(rest.into())),
        }
    };
    let rungs = (0..=track.top).map(level).collect();
    TrackSummary { rungs, refill: track.refill, toll: track.movement_cost }
}

/// Copies one rule's status into the fighter's own.
pub(super) fn report(status: &RuleStatus, fatigue: &mut FatigueStatus) {
    let Some(track) = fatigue.table().track_named(status.rule) else { return };
    fatigue.set_level(track, status.now.rung.min(status.ladder.top()) as i32);
    fatigue.impose(track, status.rule, status.now.effects.into(), status.now.owed);
    if status.ladder.refill.is_some() {
        fatigue.set_lent(status.now.lent);
    }
}

/// The reverse of [`report`].
pub(super) fn read(status: &mut RuleStatus, fatigue: &FatigueStatus) {
    let Some(track) = fatigue.table().track_named(status.rule) else { return };
    let mut effects = FatigueEffects::default();
    let own = fatigue.effects_by_source().filter(|(source, _)| *source == status.rule);
    own.for_each(|(_, &more)| effects += more);
    status.now = TrackState {
        rung: fatigue.state()[track] as usize,
        effects: effects.into(),
        owed: fatigue.owed_on(track),
        lent: status.ladder.refill.map_or(0, |_| fatigue.state().lent),
    };
}
