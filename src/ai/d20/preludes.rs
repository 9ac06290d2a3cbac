//! What he does before planning the rest of his turn, since it takes neither his action nor a move.

use super::Situation;
use super::constants::{RISK_SHARE, ROUNDS_AFTER_REVIVAL};
use super::features::cost_of;
use super::harm::UsualDamage;
use super::places::risk_at;
use crate::ai::candidate::{Forecast, NEGLIGIBLE};
use crate::combat::d20::{Act, Aim, Feature, PartOfTurn};
use crate::combat::{Choice, Fighter, OptionUse};
use crate::table::{Occasion, Outcomes};

impl Situation<'_> {
    /// The free or quick thing that is worth most, if any is worth doing, and the reason for it.
    pub(in crate::ai) fn prelude(&self) -> Option<(Choice, &'static str)> {
        let Self { view, me, .. } = *self;
        if me.is_prone() && view.check_act(me, &Act::StandUp).is_ok() {
            return Some((Choice::Do(Act::StandUp), "gets up"));
        }
        let weights = self.weights();
        let mut best = (NEGLIGIBLE, None);
        let mut consider = |forecast: Forecast, choice: Choice, reason| {
            let worth = weights.rate(&forecast);
            if worth > best.0 && view.check(&choice).is_ok() {
                best = (worth, Some((choice, reason)));
            }
        };
        if !me.table.options.is_empty() {
            for chosen in view.open_options(me, false) {
                consider(self.of_free_option(chosen), Choice::Use(chosen), "is the better for it");
            }
        }
        for (index, feature, slot) in self.open_features().filter(|(_, own, _)| !own.is_hostile()) {
            let mut consider_on = |target: &Fighter, offence, reason| {
                let of_breath = self.of_cost(&cost_of(feature));
                let gain = Forecast {
                    offence,
                    fp: -self.price_of_feature(index, slot),
                    breath: of_breath.breath.min(0.0),
                    ..of_breath
                };
                let act = Act::Use { feature: index, slot, aim: Aim::Fighter(target.id) };
                consider(gain, Choice::Do(act), reason);
            };
            match feature.healing_with(slot) {
                Some(_) if feature.takes == PartOfTurn::Action => {}
                Some(dice) => {
                    for patient in self.patients() {
                        let is_wasteful = patient.is_fighting() && !patient.is_bloodied();
                        let reason = if patient.is_fighting() {
                            "heals a bad wound"
                        } else {
                            "brings round a fallen friend"
                        };
                        if !is_wasteful {
                            consider_on(
                                patient,
                                self.worth_of_healing(patient, dice.mean() as f32),
                                reason,
                            );
                        }
                    }
                }
                None if feature.extra_action => {
                    consider_on(
                        me,
                        self.worth_of_another_action(),
                        "has a foe in reach for a second action",
                    );
                }
                None => consider_on(
                    me,
                    self.worth_of_trait(index, feature),
                    "gains more by it than it costs",
                ),
            }
        }
        best.1
    }

    fn of_free_option(&self, chosen: OptionUse) -> Forecast {
        let me = self.me;
        let Some(option) = me.option(chosen.option) else { return Forecast::default() };
        let now = Outcomes::certain(me.fatigue_state());
        let own = self
            .of_outcomes(me, &me.table.after_one(now, &option.transition, &Occasion::default()));
        let is_too_late = me.creature_state.turn.actions_taken > 0;
        let breath = if is_too_late { own.breath.min(0.0) } else { own.breath };
        Forecast { breath: breath + self.of_gift(chosen).breath, ..own }
    }

    /// What an option does for the ally whom it helps, if it helps one.
    pub(super) fn of_gift(&self, chosen: OptionUse) -> Forecast {
        let gift = chosen.ally.zip(self.me.option(chosen.option)).and_then(|(ally, option)| {
            let ally = self.view.fighter(ally);
            let now = Outcomes::certain(ally.fatigue_state());
            let after =
                ally.table.after_one(now, &option.for_ally(ally.table)?, &Occasion::default());
            Some(self.of_outcomes(ally, &after))
        });
        gift.unwrap_or_default()
    }

    /// The foe whom he could strike with no more than so many `hexes` of movement.
    fn foe_within(&self, hexes: i32) -> Option<&Fighter<'_>> {
        let reach = self.me.creature().melee_reach() + hexes;
        self.foes.first().copied().filter(|foe| self.me.distance_to(foe) <= reach)
    }

    fn worth_of_another_action(&self) -> f32 {
        let me = self.me;
        let attacks = 0..me.creature().attacks.len() as u8;
        let is_done = !me.has_left(PartOfTurn::Action)
            && self.foes.first().is_some_and(|foe| {
                attacks
                    .into_iter()
                    .all(|own| me.part_taken_by_attack(own, foe.id) == PartOfTurn::Action)
            });
        let has_target = self.foe_within(me.movement_left()).is_some() && me.is_fit_to_attack();
        let share_left = (self.theirs.hp / self.stats.of(me).damage / 2.0).min(1.0);
        f32::from(is_done && has_target) * share_left * self.turn_of(me)
    }

    /// What the trait that a feature starts adds to his blows and spares him, for as long as it lasts.
    fn worth_of_trait(&self, index: u8, feature: &Feature) -> f32 {
        let me = self.me;
        let is_brief = feature.rounds == 1;
        let foe = self.foe_within(if is_brief { 0 } else { me.movement_left() });
        let will_attack = me.has_left(PartOfTurn::Action) && me.is_fit_to_attack();
        let Some(foe) = foe.filter(|_| will_attack) else { return 0.0 };
        let mut state = me.creature_state.clone();
        state.active.push((index, feature.rounds));
        let under_it = Fighter { creature_state: &state, ..*me };

        let deals = |me: &Fighter| UsualDamage::of(self.view, me, foe).best() * self.hp_price(foe);
        let takes = |me: &Fighter| risk_at(foe.pose.hex, &self.threats_to(me));
        let each_round = deals(&under_it)
            - deals(me)
            - self.doctrine.caution * RISK_SHARE * (takes(&under_it) - takes(me));
        each_round * f32::from(feature.rounds).min(self.rounds_left().max(ROUNDS_AFTER_REVIVAL))
    }
}
