//! The acts of a d20 turn that one order stands for, such as a walk and two attacks.

use crate::board::{Hex, Pose};
use crate::combat::d20::{
    Act, Aim, BasicAction, CreatureState, Damage, Feature, PartOfTurn, StrikeWith, cost_to_enter,
};
use crate::combat::{ActionCost, Body, BoutView, Exertion, Fighter, FighterId, Refusal};
use crate::table::Outcomes;

/// Each act is legal if those before it go as planned.
#[derive(Clone, Debug)]
pub struct Plan {
    pub acts: Vec<Act>,
    /// The hexes that he goes through, from the one that he stands on.
    pub path: Vec<Hex>,
    /// The index in `path` of the first hex that only a planned Dash gets him to.
    pub dashes_from: Option<usize>,
    /// Those who may strike at him on the way.
    pub provoked: Vec<FighterId>,
    /// What it does to his foes on average, less what it does to his friends.
    pub mean_damage: f32,
    costs: Vec<ActionCost>,
    pose: Pose,
    body: Body,
    state: CreatureState,
}

impl Plan {
    pub fn empty(me: &Fighter) -> Self {
        Self {
            acts: Vec::new(),
            path: vec![me.pose.hex],
            dashes_from: None,
            provoked: Vec::new(),
            mean_damage: 0.0,
            costs: Vec::new(),
            pose: me.pose,
            body: *me.body,
            state: me.creature_state.clone(),
        }
    }

    /// Him as the plan leaves him, but for his fatigue.
    pub fn fighter<'a>(&'a self, me: &Fighter<'a>) -> Fighter<'a> {
        Fighter { pose: self.pose, body: &self.body, creature_state: &self.state, ..*me }
    }

    /// The same plan, with `act` at its end.
    pub fn then(&self, view: &BoutView, me: &Fighter, act: Act) -> Result<Self, Refusal> {
        let now = self.fighter(me);
        view.check_act(&now, &act)?;
        let mut next = self.clone();
        if !is_paid_for_at_the_end(&act) {
            next.costs.push(ActionCost { hexes: 0, ..view.cost_of(&now, &act) });
        }
        match act {
            Act::Move(ref steps) => {
                next.provoked.extend(view.provoked_by(&now, steps).map(|foe| foe.id));
                for step in steps {
                    next.step_to(view, me, next.pose.hex + step.offset());
                }
            }
            Act::StandUp => {
                next.body.turns_to_stand = 0;
                next.state.turn.movement_spent += now.cost_to_stand();
            }
            Act::Attack { attack, target } => next.attack(view, &now, attack, target),
            Act::Use { feature, slot, aim } => {
                next.mean_damage += mean_damage_of_feature(view, &now, feature, slot, aim);
            }
            Act::Basic(BasicAction::Dash) => {
                next.state.turn.dashes += 1;
                next.state.turn.is_strenuous = true;
            }
            Act::Basic(BasicAction::Dodge) => next.state.is_dodging = true,
            Act::Basic(BasicAction::Disengage) | Act::Option(_) | Act::EndTurn => {}
        }
        next.acts.push(act);
        Ok(next)
    }

    fn step_to(&mut self, view: &BoutView, me: &Fighter, hex: Hex) {
        let is_prone = self.body.turns_to_stand > 0;
        let cost = cost_to_enter(&view.setup.map, self.pose.hex, hex, is_prone);
        let turn = &mut self.state.turn;
        turn.movement_spent += cost.unwrap_or_default();
        turn.hexes += 1;
        if turn.movement_spent > me.creature_state.turn.movement_spent + me.movement_left() {
            self.dashes_from.get_or_insert(self.path.len());
        }
        self.pose.hex = hex;
        self.path.push(hex);
    }

    fn attack(&mut self, view: &BoutView, now: &Fighter, attack: u8, target: FighterId) {
        let foe = view.fighter(target);
        let with = StrikeWith::Attack(attack);
        let edge = view.attack_test::<i32>(now, foe, with).edge();
        let turn = &mut self.state.turn;
        if let Some((damage, traits)) = view.damage_of_hit(now, foe, with, edge, &turn.traits_used)
        {
            self.mean_damage += mean_damage_of_roll(view, now, foe, with, &damage);
            turn.traits_used.extend(traits);
        }
        match now.part_taken_by_attack(attack, target) {
            PartOfTurn::Action => {
                turn.actions_taken += 1;
                turn.attacks.clear();
                turn.attacks.push(attack);
            }
            PartOfTurn::BonusAction => turn.has_taken_bonus_action = true,
            PartOfTurn::Nothing => turn.attacks.push(attack),
        }
    }

    /// What it is for: its first attack or feature, and otherwise its last act.
    pub fn main_act(&self) -> Option<&Act> {
        let is_aimed = |act: &&Act| matches!(act, Act::Attack { .. } | Act::Use { .. });
        self.acts.iter().find(is_aimed).or(self.acts.last())
    }

    /// The weapon of each of its attacks.
    pub fn attacks(&self) -> impl Iterator<Item = u8> {
        self.acts.iter().filter_map(|act| match *act {
            Act::Attack { attack, .. } => Some(attack),
            _ => None,
        })
    }

    /// Every state that it can leave his fatigue in.
    pub fn forecast(&self, me: &Fighter) -> Outcomes {
        let turn = &self.state.turn;
        let is_moving = self.path.len() > 1 || self.acts.iter().any(is_paid_for_at_the_end);
        let at_the_end = is_moving.then(|| ActionCost {
            hexes: turn.hexes,
            exertions: (0..turn.dashes).map(|_| Exertion::Run).collect(),
            rest: self.state.rest_so_far().filter(|_| self.acts.contains(&Act::EndTurn)),
            ..ActionCost::default()
        });
        let now = Outcomes::certain(me.fatigue_state());
        let costs = self.costs.iter().chain(&at_the_end);
        costs.fold(now, |so_far, cost| so_far.then(|state| me.forecast_from(state.clone(), cost)))
    }
}

/// The rules hear of a turn's movement, its Dashes and its rest together, as it ends.
fn is_paid_for_at_the_end(act: &Act) -> bool {
    matches!(act, Act::Basic(BasicAction::Dash) | Act::EndTurn)
}

fn mean_damage_of_roll(
    view: &BoutView,
    me: &Fighter,
    foe: &Fighter,
    with: StrikeWith,
    damage: &Damage,
) -> f32 {
    let test = view.attack_test::<i32>(me, foe, with);
    let critical = test.edge().critical_chance();
    (test.chance_to_hit() - critical) * foe.mean_damage_taken(damage, 1.0)
        + critical * foe.mean_damage_taken(damage, 2.0)
}

/// The chance that `victim` makes no save against `feature`, or fails it.
pub fn chance_to_fail_save(victim: &Fighter, feature: &Feature) -> f32 {
    let ability = feature.save.filter(|&ability| victim.gets_a_save(ability));
    ability
        .map_or(1.0, |_| 1.0 - victim.save_test::<i32>(feature.save, feature.dc).chance_to_save())
}

fn mean_damage_of_feature(view: &BoutView, me: &Fighter, index: u8, slot: u8, aim: Aim) -> f32 {
    let feature = me.creature().feature(index);
    let Some(damage) = feature.damage_with(slot) else { return 0.0 };
    let after_save = |victim: &Fighter| {
        let fails = chance_to_fail_save(victim, feature);
        let share = if feature.half_on_success { f32::midpoint(fails, 1.0) } else { fails };
        let sign = if victim.side == me.side { -1.0 } else { 1.0 };
        sign * share * victim.mean_damage_taken(&damage, 1.0)
    };
    let rays = f32::from(feature.rays_with(slot));
    match aim {
        Aim::Hex(hex) => view.caught_in(me, feature, hex).map(after_save).sum(),
        Aim::Fighter(target) if feature.to_hit.is_some() => {
            let with = StrikeWith::Feature { feature: index, slot };
            rays * mean_damage_of_roll(view, me, view.fighter(target), with, &damage)
        }
        Aim::Fighter(target) => rays * after_save(view.fighter(target)),
    }
}
