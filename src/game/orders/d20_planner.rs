//! Fills in what a d20 player leaves out: getting up, the walk into reach, the weapon, and the rest of a Multiattack.

use super::d20_plan::Plan;
use crate::board::Hex;
use crate::combat::d20::{Act, Aim, BasicAction, Feature, PartOfTurn, Reach, hexes};
use crate::combat::{BoutView, Fighter, Refusal};

/// What a click on a fighter is done with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Means {
    /// The weapon or the cantrip that does most damage.
    #[default]
    Any,
    Attack(u8),
    Feature(u8),
}

/// What he has picked so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActDraft {
    pub means: Means,
    /// The lowest that he has, if he has picked none.
    pub slot: Option<u8>,
    /// He makes one attack, and is asked again before the next.
    pub is_single_attack: bool,
}

#[derive(Clone, Copy)]
pub struct ActPlanner<'a, 's> {
    pub view: &'a BoutView<'s>,
    pub me: &'a Fighter<'s>,
    pub draft: ActDraft,
}

impl<'a, 's> ActPlanner<'a, 's> {
    /// The same with other `means`, for which he has picked no slot.
    pub fn using(self, means: Means) -> Self {
        let slot = self.draft.slot.filter(|_| means == self.draft.means);
        Self { draft: ActDraft { means, slot, ..self.draft }, ..self }
    }

    pub fn picked_feature(self) -> Option<&'s Feature> {
        let Means::Feature(index) = self.draft.means else { return None };
        Some(self.me.creature().feature(index))
    }

    /// The level of slot that he would use for a feature.
    pub fn slot_for(self, feature: u8) -> u8 {
        let lowest = self.me.creature().feature(feature).lowest_slot();
        self.draft.slot.or_else(|| self.me.slots_for(lowest).next()).unwrap_or(lowest)
    }

    /// Whether the Attack action that he is in the middle of has an attack left.
    pub fn has_attack_left(self) -> bool {
        let creature = self.me.creature();
        let made = &self.me.creature_state.turn.attacks;
        !made.is_empty()
            && creature.numbered_attacks().any(|(own, _)| creature.allows_attack(made, own))
    }

    /// Whether anything is left of his turn with which to attack, or to use what he has picked.
    pub fn can_attack(self) -> bool {
        let me = self.me;
        let has_bonus_attack =
            me.creature_state.turn.bonus_attack.is_some() && me.has_left(PartOfTurn::BonusAction);
        self.picked_feature().is_some()
            || me.has_left(PartOfTurn::Action)
            || self.has_attack_left()
            || has_bonus_attack
    }

    /// Just these acts, with nothing filled in.
    pub fn only(self, acts: impl IntoIterator<Item = Act>) -> Result<Plan, Refusal> {
        acts.into_iter().try_fold(Plan::empty(self.me), |plan, act| self.add(&plan, act))
    }

    pub fn click_on(self, hex: Hex) -> Result<Plan, Refusal> {
        match (self.draft.means, self.fighter_at(hex)) {
            (Means::Feature(index), _) if self.me.creature().feature(index).area.is_some() => {
                self.only([self.use_of(index, Aim::Hex(hex))])
            }
            (_, None) => self.move_to(hex),
            (Means::Feature(index), Some(other)) => self.use_on(index, other),
            (_, Some(foe)) if foe.side != self.me.side => {
                self.attack(foe).or_else(|refusal| self.close_in_on(foe).ok_or(refusal))
            }
            (_, Some(friend)) if friend.can_be_revived() => self.revive(friend),
            (_, Some(_)) => Err(Refusal::Occupied),
        }
    }

    /// The hexes of those whom his means are for, the likeliest choice first.
    pub fn targets(self) -> Vec<Hex> {
        let Self { view, me, .. } = self;
        let mut targets: Vec<&Fighter> = match self.picked_feature() {
            Some(feature) if feature.is_hostile() => view.foes_of(me).collect(),
            Some(feature) if feature.heals.is_some() && feature.range > 0 => {
                let friends = view.fighters.iter().filter(|other| other.side == me.side);
                let mut patients: Vec<_> = friends.filter(|own| can_be_picked(own)).collect();
                patients.sort_by_key(|patient| 100 * patient.hp() / patient.sheet.hp);
                return patients.iter().map(|patient| patient.pose.hex).collect();
            }
            Some(_) => vec![me],
            None => view.foes_of(me).collect(),
        };
        targets.sort_by_key(|target| (me.distance_to(target), target.hp()));
        targets.iter().map(|target| target.pose.hex).collect()
    }

    /// Where he would most likely click, and what would come of it.
    pub fn likeliest(self) -> Result<(Hex, Plan), Refusal> {
        if let Means::Feature(index) = self.draft.means {
            self.me.check_feature(index, self.slot_for(index))?;
            if self.me.creature().feature(index).area.is_some() {
                return self.best_area(index);
            }
        }
        let mut fallback = None;
        for hex in self.targets() {
            match self.click_on(hex) {
                Ok(plan) if !matches!(plan.main_act(), Some(Act::Move(_))) => {
                    return Ok((hex, plan));
                }
                other => _ = fallback.get_or_insert(other.map(|plan| (hex, plan))),
            }
        }
        fallback.unwrap_or(Err(Refusal::NotAFoe))
    }

    /// On his feet, if he is prone and can get up.
    pub fn standing(self) -> Plan {
        self.only([Act::StandUp]).unwrap_or_else(|_| Plan::empty(self.me))
    }

    /// Where he can walk to after `plan`.
    pub fn reach_after(self, plan: &Plan) -> Reach {
        let walker = plan.fighter(self.me);
        self.view.reach_of(&walker, walker.movement_left())
    }

    pub fn fighter_at(self, hex: Hex) -> Option<&'a Fighter<'s>> {
        self.view.fighters.iter().find(|other| other.pose.hex == hex && can_be_picked(other))
    }

    fn add(self, plan: &Plan, act: Act) -> Result<Plan, Refusal> {
        plan.then(self.view, self.me, act)
    }

    fn use_of(self, feature: u8, aim: Aim) -> Act {
        Act::Use { feature, slot: self.slot_for(feature), aim }
    }

    /// He dashes if he cannot get there otherwise.
    fn move_to(self, hex: Hex) -> Result<Plan, Refusal> {
        let walk_after = |plan: &Plan| {
            let reach = self.reach_after(plan);
            Some(self.add(plan, Act::Move(reach.steps(reach.route_to(hex)?))))
        };
        let standing = self.standing();
        let dash = || walk_after(&self.add(&standing, Act::Basic(BasicAction::Dash)).ok()?);
        let is_ground = self.view.setup.map.is_ground(hex);
        let refusal = if is_ground { Refusal::NoMovementLeft } else { Refusal::Blocked };
        walk_after(&standing).or_else(dash).unwrap_or(Err(refusal))
    }

    /// `plan`, and the safest and then shortest walk in `reach` to within `range` of `target`.
    fn walk_within(self, plan: &Plan, reach: &Reach, target: Hex, range: i32) -> Option<Plan> {
        let is_near = |hex: Hex| {
            let distance = hex.distance_to(target);
            distance <= range && (distance <= 1 || self.view.setup.map.in_sight(hex, target))
        };
        let routes = reach.routes().filter(|route| is_near(route.hex));
        let route = routes.min_by_key(|route| (route.provokes, route.cost))?;
        if route.hexes == 0 {
            return Some(plan.clone());
        }
        self.add(plan, Act::Move(reach.steps(route))).ok()
    }

    /// As far along the way to `foe` as he can walk.
    fn close_in_on(self, foe: &Fighter) -> Option<Plan> {
        /// How far out of his way he will look for a way round, in hexes.
        const DETOUR: i32 = 24;

        let standing = self.standing();
        let reach =
            self.view.reach_of(&standing.fighter(self.me), self.me.distance_to(foe) + DETOUR);
        let nearest = reach.routes().min_by_key(|to| (to.hex.distance_to(foe.pose.hex), to.cost));
        let steps = reach.steps(nearest?);
        let mut beginnings = (1..=steps.len()).rev().map(|length| steps[..length].into());
        beginnings.find_map(|steps| self.add(&standing, Act::Move(steps)).ok())
    }

    /// Of the ways that provoke nobody, if there are any, the one that does most damage.
    fn attack(self, foe: &Fighter) -> Result<Plan, Refusal> {
        let creature = self.me.creature();
        let standing = self.standing();
        let reach = self.reach_after(&standing);
        let mut tries = Vec::new();
        for (index, attack) in creature.numbered_attacks() {
            if ![Means::Any, Means::Attack(index)].contains(&self.draft.means) {
                continue;
            }
            let ranges = [attack.melee_reach(), attack.normal_range(), attack.farthest()];
            let walks =
                ranges.map(|range| self.walk_within(&standing, &reach, foe.pose.hex, range));
            let starts = std::iter::once(&standing).chain(walks.iter().flatten());
            tries.extend(starts.map(|start| self.attacks_after(start, index, foe)));
        }
        let cantrips = creature.numbered_features().filter(|(_, feature)| is_at_will(feature));
        let cantrips = cantrips.filter(|_| self.draft.means == Means::Any);
        tries.extend(cantrips.map(|(index, _)| self.use_on(index, foe)));

        let worth = |plan: &Plan| (plan.provoked.is_empty(), plan.mean_damage);
        let legal = tries.iter().flatten();
        let best = legal.reduce(|best, next| if worth(next) > worth(best) { next } else { best });
        let refusal = || tries.iter().find_map(|plan| plan.as_ref().err().copied());
        best.cloned().ok_or_else(|| refusal().unwrap_or(Refusal::NoSuchItem))
    }

    /// `start`, an attack with `first`, and whatever other attacks the same action gives him.
    fn attacks_after(self, start: &Plan, first: u8, foe: &Fighter) -> Result<Plan, Refusal> {
        let attack_with = |attack| Act::Attack { attack, target: foe.id };
        let with_one_more = |plan: &Plan| {
            let attacker = plan.fighter(self.me);
            let attacks = attacker.creature().numbered_attacks().map(|(attack, _)| attack);
            let free = attacks
                .filter(|&own| attacker.part_taken_by_attack(own, foe.id) == PartOfTurn::Nothing);
            let longer = free.filter_map(|attack| {
                let plan = self.add(plan, attack_with(attack)).ok()?;
                Some(((self.draft.means == Means::Attack(attack), plan.mean_damage), plan))
            });
            longer.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|best| best.1)
        };
        let mut plan = self.add(start, attack_with(first))?;
        while let Some(longer) = with_one_more(&plan).filter(|_| !self.draft.is_single_attack) {
            plan = longer;
        }
        Ok(plan)
    }

    fn use_on(self, feature: u8, other: &Fighter) -> Result<Plan, Refusal> {
        let act = self.use_of(feature, Aim::Fighter(other.id));
        let details = self.me.creature().feature(feature);
        // Lying down spoils only an attack roll.
        let start = if details.to_hit.is_some() { self.standing() } else { Plan::empty(self.me) };
        match self.add(&start, act.clone()) {
            Err(refusal @ (Refusal::OutOfReach | Refusal::OutOfSight)) => {
                let standing = self.standing();
                let range = hexes(details.range).max(1);
                let reach = self.reach_after(&standing);
                let walk = self.walk_within(&standing, &reach, other.pose.hex, range);
                self.add(&walk.ok_or(refusal)?, act)
            }
            planned => planned,
        }
    }

    /// With the first of his features that can heal `friend`.
    fn revive(self, friend: &Fighter) -> Result<Plan, Refusal> {
        let features = self.me.creature().numbered_features();
        let healing = features.filter(|(_, feature)| feature.heals.is_some() && feature.range > 0);
        let tries = healing.map(|(index, _)| self.use_on(index, friend));
        tries.reduce(Result::or).unwrap_or(Err(Refusal::Occupied))
    }

    /// The aim that catches most foes, of those that catch fewest friends.
    fn best_area(self, index: u8) -> Result<(Hex, Plan), Refusal> {
        let Self { view, me, .. } = self;
        let feature = me.creature().feature(index);
        let to_nearest_foe =
            |hex: Hex| view.foes_of(me).map(|foe| foe.pose.hex.distance_to(hex)).min();
        let worth = |hex: Hex| {
            let distance = to_nearest_foe(hex).filter(|&near| near <= hexes(feature.size))?;
            view.check_aim(me, index, Aim::Hex(hex)).ok()?;
            let (friends, foes): (Vec<&Fighter>, Vec<&Fighter>) =
                view.caught_in(me, feature, hex).partition(|victim| victim.side == me.side);
            (!foes.is_empty()).then(|| (std::cmp::Reverse(friends.len()), foes.len(), -distance))
        };
        let aims = view.setup.map.hexes().filter_map(|(hex, _)| Some((hex, worth(hex)?)));
        let (hex, _) = aims.max_by_key(|&(_, worth)| worth).ok_or(Refusal::OutOfReach)?;
        Ok((hex, self.click_on(hex)?))
    }
}

fn can_be_picked(fighter: &Fighter) -> bool {
    fighter.is_fighting() || fighter.can_be_revived()
}

/// Whether it harms one foe and uses nothing up, so that a click may choose it unasked.
fn is_at_will(feature: &Feature) -> bool {
    feature.damage.is_some()
        && feature.area.is_none()
        && feature.lowest_slot() == 0
        && feature.most_uses().is_none()
}

/// Whether there is anyone to aim it at but himself.
pub fn needs_aim(feature: &Feature) -> bool {
    feature.is_hostile() || (feature.heals.is_some() && feature.range > 0)
}
