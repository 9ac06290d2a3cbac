//! Action points, after Douglas Cole's *The Last Gasp*.
//!
//! Every exertion draws on a pool the size of HT. Rest refills it slowly, and a fighter who cannot
//! pay for an act must burn a fatigue point or forgo it.

mod notes;
mod settings;
mod words;

use bevy_ecs::prelude::*;
use serde_json::{Value, json};

use self::notes::PointsNote;
pub use self::settings::ActionPointsRule;
use crate::combat::{
    Declared, EventText, Exertion, FatigueEvent, FatigueRule, FighterTable, Happened, ManeuverKind,
    RestKind, RuleSystems, Sheet, Stamina, TrackNote,
};
use crate::table::{
    Amount, Check, FpRefill, LevelRange, Occasion, TableBuilder, Test, Track, TrackId, Transition,
};

impl FatigueRule for ActionPointsRule {
    const KEY: &'static str = "action_points";
    const TITLE: &'static str = "Action points";
    const DEFAULTS: &'static str = include_str!("../../../assets/rules/action_points.toml");

    fn build_table(&self, sheet: &Sheet, table: &mut TableBuilder) {
        let points = share_of_ht(sheet, self.pool_percent);
        let pool = table.add_track(Track {
            spent_at: (points > 0).then_some(0),
            refill: Some(FpRefill {
                fp: self.burn_fp,
                levels: share_of_ht(sheet, self.burn_percent),
            }),
            ..Track::points(Self::KEY, points)
        });
        table.set_loan(self.all_out_defence_lends);
        self.add_costs(pool, table);
        self.add_recovery(pool, points, sheet, table);
        if self.wounds_drain {
            table.add_transition(wounds_drain(pool, sheet));
        }
    }

    fn in_words(&self) -> String {
        words::in_words(self)
    }

    fn add_systems(&self, systems: &mut RuleSystems) {
        systems
            .on_declared(lend_points_for_all_out_defence)
            .on_events([FatigueEvent::BetweenFights], end_loan);
    }

    fn note_text(note: &TrackNote) -> EventText {
        PointsNote::of(note).text()
    }

    fn note_fields(note: &TrackNote) -> Value {
        json!(PointsNote::of(note))
    }
}

impl ActionPointsRule {
    /// The cost of a move. Each hex past the free ones costs a share of a whole Move, rounded up.
    fn cost_of_moving(&self, moved: &Occasion) -> i32 {
        let movement = moved.movement.max(1);
        let hexes_paid_for = (moved.hexes - self.free_hexes).max(0);
        let cost = (self.full_move * hexes_paid_for + movement - 1) / movement;
        let holds_speed = self.holding_speed && moved.hexes <= moved.last_hexes;
        if holds_speed { cost.min(self.holding_cost) } else { cost }
    }

    fn add_costs(&self, pool: TrackId, table: &mut TableBuilder) {
        let payment = || Transition::new(Self::KEY).must_pay();
        for act in Exertion::ALL.into_iter().filter(|&act| self.costs.of(act) > 0) {
            let may_borrow = matches!(act, Exertion::Defence | Exertion::Retreat);
            let cost = payment().on([act]).lose(pool, self.costs.of(act));
            table.add_transition(Transition { may_borrow, ..cost });
        }
        let rule = self.clone();
        let by_the_hex = Amount::computed(move |moved, _| rule.cost_of_moving(moved));
        table.add_transition(payment().on([FatigueEvent::Move]).lose(pool, by_the_hex));
    }

    fn add_recovery(&self, pool: TrackId, points: i32, sheet: &Sheet, table: &mut TableBuilder) {
        let idle = &[RestKind::DoNothing, RestKind::Stunned, RestKind::Forced][..];
        let watchful = &[RestKind::Evaluate, RestKind::Wait][..];
        let margin_per_point = self.margin_per_point.max(1);
        for (rests, bonus) in [(idle, self.do_nothing_bonus), (watchful, 0)] {
            let check = Check::new("catch_breath", sheet.ht).counting_condition();
            table.add_transition(
                Transition::new(Self::KEY)
                    .on(rests.iter().copied())
                    .only_if(LevelRange::at_most(pool, points - 1))
                    .tested_by(Test::Check(check.with_modifier(bonus)))
                    .gain(
                        pool,
                        Amount::computed(move |_, test| 1 + test.margin / margin_per_point),
                    ),
            );
        }
        let between_fights = Transition::new(Self::KEY).on([FatigueEvent::BetweenFights]);
        table.add_transition(between_fights.gain(pool, Amount::All));
    }
}

/// A wound costs a point for each HP, less the margin of a HT roll.
fn wounds_drain(pool: TrackId, sheet: &Sheet) -> Transition {
    let drain = Transition::new(ActionPointsRule::KEY)
        .on([Exertion::Wounded])
        .only_if(LevelRange::at_least(pool, 1))
        .tested_by(Test::Check(Check::new("absorb_wound", sheet.ht).counting_condition()))
        .lose(pool, Amount::computed(|wound, test| wound.injury - test.margin));
    // Passing the check only lessens the loss.
    Transition { on_success: drain.on_failure.clone(), ..drain }
}

/// Rounded up.
fn share_of_ht(sheet: &Sheet, percent: i32) -> i32 {
    (sheet.ht.max(0) * percent + 99) / 100
}

/// All-Out Defence lends him points until his next turn.
fn lend_points_for_all_out_defence(
    In(turn): In<Declared>,
    mut fighters: Query<(&mut Stamina, &FighterTable)>,
) {
    if let Ok((mut stamina, table)) = fighters.get_mut(turn.who.entity) {
        stamina.lent = if turn.maneuver == ManeuverKind::AllOutDefence { table.loan } else { 0 };
    }
}

fn end_loan(In(rest): In<Happened>, mut fighters: Query<&mut Stamina>) {
    if let Ok(mut stamina) = fighters.get_mut(rest.who.entity) {
        stamina.lent = 0;
    }
}
