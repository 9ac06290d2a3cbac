//! Forecasts defences, and the answers to a fatigue rule's dilemma.

use smallvec::SmallVec;

use super::constants::{
    ABLE_TO_ANSWER, BESET_BEHIND, BESET_IN_FRONT, ELBOW_ROOM, ENGAGED, IDLING_IN_THE_THICK,
    IDLING_OUT_OF_IT, IN_RESERVE, LEAST_TURN, MOST_TO_COME, PARRY_RESERVE, RETREAT_POSITION,
    ROUNDS_OF_NEXT_FIGHT, STANDING_TO_BE_HIT,
};
use super::harm::DamageOdds;
use super::{breath::Moment, positioning::Positioning, turn::Turn, valuation::Valuation};
use crate::ai::{Tactic, candidate::Forecast};
use crate::board::{Facing, Hex, Pose};
use crate::combat::{
    Alternative, Choice, Defence, DefenceKind, Dilemma, Fighter, IncomingBlow, Question,
    success_chance,
};

pub(super) type Reactions = SmallVec<[(Choice, Forecast); 5]>;

impl Valuation<'_> {
    /// Each sensible answer to any question but that of his maneuver. There is at least one.
    pub fn reactions(&self, question: &Question) -> Reactions {
        match question {
            Question::Defence(blow) => self.defences(blow),
            Question::Dilemma(dilemma) => self.alternatives(dilemma),
            Question::Bonus(offer) => self.purchases(offer),
            Question::Soak(damage) => self.soaks(damage),
            Question::Maneuver(_) | Question::Reaction(_) => {
                unreachable!("that is no 3d6 reaction")
            }
        }
    }

    /// Letting `blow` land, and his best defence with and without a retreat and extra effort.
    fn defences(&self, blow: &IncomingBlow) -> Reactions {
        let Valuation { view, doctrine, me, .. } = *self;
        let hurt = self.worth_of_landing(blow);
        let still_to_come = self.still_to_come(blow);
        let weights = self.weights();
        let mut reactions = Reactions::new();
        let setup = if self.could_be_hurt_by(blow) { -STANDING_TO_BE_HIT } else { 0.0 };
        reactions
            .push((Choice::Defend(None), Forecast { risk: hurt, setup, ..Forecast::default() }));

        let retreat =
            doctrine.allows(Tactic::Retreating).then(|| self.best_retreat(blow)).flatten();
        let retreat =
            retreat.map(|(way, position)| (Some(way), position - IN_RESERVE * still_to_come));
        let may_use_effort = doctrine.allows(Tactic::ExtraEffort) && me.rules.fp.effort_defence > 0;
        for (retreat, position) in [(None, 0.0)].into_iter().chain(retreat) {
            for effort in [false].into_iter().chain(may_use_effort.then_some(true)) {
                let usable = DefenceKind::ALL.into_iter().filter_map(|kind| {
                    let defence = Defence { kind, retreat, effort };
                    let fails = 1.0 - success_chance(me.defence_target(blow, defence).ok()?);
                    let setup = -self.cost_of_using(kind, blow, still_to_come);
                    Some((
                        defence,
                        Forecast { risk: hurt * fails, setup, position, ..Forecast::default() },
                    ))
                });
                // The first of equals is the dodge, which uses nothing up.
                let best = usable.min_by(|a, b| weights.rate(&b.1).total_cmp(&weights.rate(&a.1)));
                if let Some((defence, forecast)) = best
                    && view.check_defence(blow, defence).is_ok()
                    && self.may_pay(|| me.defence_cost(defence))
                {
                    let Forecast { breath, fp, health, .. } =
                        self.of_cost(me.defence_cost(defence), Moment::BeforeHisTurn);
                    reactions.push((
                        Choice::Defend(Some(defence)),
                        Forecast { breath, fp, health, ..forecast },
                    ));
                }
            }
        }
        reactions
    }

    pub(super) fn could_be_hurt_by(&self, blow: &IncomingBlow) -> bool {
        blow.damage.injury(blow.damage.dice.highest() + blow.bonus, self.me.sheet.dr) > 0
            || self.view.setup.victory.touches.is_some()
    }

    /// What `blow` takes from its target if it lands, whichever side he is on.
    pub(super) fn worth_of_landing(&self, blow: &IncomingBlow) -> f32 {
        let target = self.view.fighter(blow.target);
        let worth = self.of(target);
        let arsenal = &self.stats.of(blow.attacker).arsenal;
        let mut known = arsenal.weapons.iter().chain(arsenal.bolts.iter().flatten());
        let harm = match known.find(|odds| odds.is_for(blow.damage)) {
            Some(odds) => odds.harm(blow.bonus, target, worth.hp),
            None => DamageOdds::new(blow.damage).harm(blow.bonus, target, worth.hp),
        };
        harm.life * worth.per_hp + harm.hinders * worth.attack
    }

    /// What he gives up by using a defence of this kind now.
    fn cost_of_using(&self, kind: DefenceKind, blow: &IncomingBlow, still_to_come: f32) -> f32 {
        let me = self.me;
        let used_up = IN_RESERVE * PARRY_RESERVE * still_to_come;
        match kind {
            DefenceKind::Dodge => 0.0,
            DefenceKind::Parry => used_up,
            DefenceKind::Block => {
                // A block keeps him from a two-handed weapon on his next turn.
                let mut weapons = self.stats.rates(me, self.view.fighter(blow.attacker)).weapons();
                let needs_both_hands = weapons
                    .any(|weapon| me.is_in_hand(weapon) && me.weapon(weapon).is_two_handed());
                used_up + if needs_both_hands { self.of(me).attack } else { 0.0 }
            }
        }
    }

    /// The worth of the attacks that other foes may yet make on him before his turn.
    pub(super) fn still_to_come(&self, blow: &IncomingBlow) -> f32 {
        let Valuation { view, me, .. } = *self;
        let order = &view.progress.order;
        let later = order.iter().cycle().skip(view.progress.turn + 1).take(order.len());
        let before_him = later.take_while(|&&id| id != me.id).map(|&id| view.fighter(id));
        let pressing = before_him.filter(|foe| {
            foe.is_fighting()
                && foe.side != me.side
                && foe.id != blow.attacker
                && foe.distance_to(me) <= ENGAGED
                && !foe.body.stunned
        });
        pressing.map(|foe| self.of(foe).attack).sum::<f32>().min(MOST_TO_COME)
    }

    /// The best way to give ground, and what standing there is worth against staying put.
    fn best_retreat(&self, blow: &IncomingBlow) -> Option<(Facing, f32)> {
        let Valuation { view, me, .. } = *self;
        let mut ways = view.retreats(blow).peekable();
        ways.peek()?;
        let positioning = Positioning::new(self, 0.0);
        let here = self.worth_after_defending(me.pose.hex, blow, &positioning);
        let keeps_post = |way: &Facing| {
            let post = positioning.duty.post.filter(|post| post.is_held_from(me.pose.hex));
            post.is_none_or(|post| post.is_held_from(me.pose.hex + way.offset()))
        };
        let rated = ways.filter(keeps_post).map(|way| {
            (way, self.worth_after_defending(me.pose.hex + way.offset(), blow, &positioning) - here)
        });
        rated.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    fn worth_after_defending(
        &self,
        hex: Hex,
        blow: &IncomingBlow,
        positioning: &Positioning,
    ) -> f32 {
        let me = self.me;
        let is_near = |foe: &Fighter, distance: i32| foe.pose.hex.distance_to(hex) <= distance;
        let others = self.foes.iter().filter(|foe| foe.id != blow.attacker && !foe.body.stunned);
        let beset = others.filter(|foe| is_near(foe, ENGAGED)).map(|foe| {
            let is_in_front = Pose { hex, ..me.pose }.faces(foe.pose.hex);
            self.of(foe).attack * if is_in_front { BESET_IN_FRONT } else { BESET_BEHIND }
        });
        let can_answer =
            positioning.main_foe.is_some_and(|foe| is_near(foe, positioning.striking_distance));
        let answer = if can_answer { ABLE_TO_ANSWER * self.of(me).attack } else { 0.0 };
        let room =
            hex.all_neighbors().into_iter().filter(|&next| self.view.setup.map.is_ground(next));
        let position =
            positioning.worth(hex, positioning.distance_to_go(hex), me.turn_state.hexes_moved);
        RETREAT_POSITION * position + answer + ELBOW_ROOM * room.count() as f32 - beset.sum::<f32>()
    }

    /// A dilemma's alternatives, less those that his doctrine forbids, if that leaves any.
    fn alternatives(&self, dilemma: &Dilemma) -> Reactions {
        let Valuation { view, doctrine, me, .. } = *self;
        let is_allowed = |alternative: &Alternative| {
            (alternative.idle_turns == 0.0 || doctrine.allows(Tactic::Resting))
                && (alternative.fp <= 0 || doctrine.allows(Tactic::PayingFp))
        };
        let is_any_allowed = dilemma.alternatives.iter().any(is_allowed);
        let at_least = if view.progress.in_combat { 0.0 } else { ROUNDS_OF_NEXT_FIGHT };
        let rounds_to_lose = self.rounds_left().max(at_least);
        let forecast = |alternative: &Alternative| {
            let turns = alternative.idle_turns;
            let (this_turn, later_turn) =
                if turns > 0.0 { self.cost_of_idling() } else { (0.0, 0.0) };
            let idling =
                turns.min(1.0) * this_turn + (turns - 1.0).clamp(0.0, rounds_to_lose) * later_turn;
            let recovery = me.sheet.fitness.fp_regained(alternative.minutes, &me.rules.fp);
            let recovery_missed = if me.fatigue.fp_lost > 0 { recovery } else { 0.0 };
            Forecast {
                setup: -idling,
                ..self.of_losing_fp(alternative.fp as f32 + recovery_missed)
            }
        };
        let open = dilemma.alternatives.iter().enumerate();
        let open = open.filter(|(_, alternative)| is_allowed(alternative) || !is_any_allowed);
        open.map(|(index, alternative)| (Choice::Pick(index), forecast(alternative))).collect()
    }

    /// What he gives up by idling this turn, and what each later turn of it is likely to cost.
    fn cost_of_idling(&self) -> (f32, f32) {
        let usual = self.of(self.me).attack.max(LEAST_TURN);
        if self.view.progress.acting() != Some(self.me.id) || self.foes.is_empty() {
            return (IDLING_IN_THE_THICK * usual, IDLING_IN_THE_THICK * usual);
        }
        let turn = Turn::new(self);
        let candidates = turn.candidates();
        let best = |must_be_idle: bool| {
            let open = candidates
                .iter()
                .filter(|open| !must_be_idle || open.action.maneuver.kind().is_idle());
            open.map(|open| turn.weights.rate(&open.forecast)).reduce(f32::max)
        };
        let now = best(false).zip(best(true)).map_or(usual, |(any, idle)| any - idle);
        let share =
            if turn.here().danger.stepping > 0 { IDLING_IN_THE_THICK } else { IDLING_OUT_OF_IT };
        (now, now.max(share * usual))
    }
}
