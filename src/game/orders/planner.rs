//! A turn that a player is still making up, and the legal action that comes closest to it.
//!
//! The player says only what matters. The step that brings a foe within reach, the safest facing
//! and a suitable weapon are filled in, and the engine checks the result.

use super::maneuver_option::{ManeuverOption, defence_score};
use crate::board::{AttackArc, Facing, Hex, Pose, ReachableHexes, Routes};
use crate::combat::{
    Action, AttackStyle, BoutView, ChosenStrike, DefenceKind, Fighter, Maneuver, MoveAllowance,
    Refusal,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TurnDraft {
    pub option: ManeuverOption,
    /// Where the fighter is to go first. Nothing has happened until the turn is confirmed.
    pub destination: Option<Hex>,
    /// `None` here and below leaves the choice to the planner.
    pub facing: Option<Facing>,
    pub weapon: Option<u8>,
    pub deceptive: Option<u8>,
    pub effort: bool,
}

impl TurnDraft {
    /// What a click on a fighter would do: the selected maneuver if it takes a target, or an Attack.
    pub fn targeted_option(self) -> ManeuverOption {
        if self.option.needs_target() { self.option } else { ManeuverOption::Attack }
    }
}

type PlannedAction = Result<Action, Refusal>;

/// Turns one fighter's [`TurnDraft`] into actions.
#[derive(Clone, Copy)]
pub struct TurnPlanner<'a, 's> {
    pub view: &'a BoutView<'s>,
    pub me: &'a Fighter<'s>,
    pub draft: TurnDraft,
}

impl<'a, 's> TurnPlanner<'a, 's> {
    /// What a click on `hex` would do: use the maneuver on whoever is there, or else go there.
    pub fn click_on(self, hex: Hex) -> PlannedAction {
        let option = self.draft.targeted_option();
        let Some(other) = self.view.occupant(hex).filter(|other| option.can_target(self.me, other))
        else {
            return self.move_to(hex);
        };
        match (self.against(option, other), self.draft.destination) {
            (plan, _) if option != ManeuverOption::Attack => plan,
            (Err(Refusal::TooFar), Some(_)) => self.against(ManeuverOption::MoveAndAttack, other),
            (Err(why @ (Refusal::OutOfReach | Refusal::OutOfSight)), None) => {
                self.close_in(other).ok_or(why)
            }
            (Err(why @ (Refusal::Unloaded | Refusal::Unready)), _) => self.reload().ok_or(why),
            (Err(why @ Refusal::NotInHand), _) => self.draw_against(other).ok_or(why),
            (plan, _) => plan,
        }
    }

    pub fn move_to(self, hex: Hex) -> PlannedAction {
        if self.view.occupant(hex).is_some_and(|other| other.id != self.me.id) {
            return Err(Refusal::Occupied);
        }
        let facing = self.draft.facing.filter(|_| self.draft.destination == Some(hex));
        Self { draft: TurnDraft { destination: Some(hex), facing, ..self.draft }, ..self }
            .at_nearest_legal_hex(Maneuver::Move)
    }

    /// Everyone `option` is meant for: those it can be used on first, the likeliest to be hurt
    /// of them, and then the nearest.
    pub fn targets(self, option: ManeuverOption) -> Vec<&'a Fighter<'s>> {
        let from = self.draft.destination.unwrap_or(self.me.pose.hex);
        let mut targets: Vec<_> =
            self.view.fighting().filter(|other| option.can_target(self.me, other)).collect();
        targets.sort_by_key(|other| {
            (from.distance_to(other.pose.hex), !self.me.pose.faces(other.pose.hex), other.hp())
        });
        targets.sort_by_cached_key(|other| {
            let action = self.against(option, other).ok();
            std::cmp::Reverse(
                action.map(|action| (self.chance_to_land(&action) * 100.0).round() as u8),
            )
        });
        targets
    }

    /// It is 0 for an action that is no attack.
    fn chance_to_land(self, action: &Action) -> f32 {
        let odds = self.view.preview(self.me, action).ok().and_then(|preview| preview.attack);
        odds.map_or(0.0, |odds| odds.lands)
    }

    /// `option`, on its first target if it needs one.
    pub fn plan(self, option: ManeuverOption) -> PlannedAction {
        match option {
            ManeuverOption::Move => {
                self.move_to(self.draft.destination.unwrap_or(self.me.pose.hex))
            }
            ManeuverOption::Rest => self.rest(),
            ManeuverOption::Wait => self.with_each_weapon(|weapon| {
                let deceptive = self.draft.deceptive.unwrap_or(0);
                self.at_nearest_legal_hex(Maneuver::Wait { weapon, deceptive })
            }),
            ManeuverOption::Defend(kind) => {
                let best =
                    DefenceKind::ALL.into_iter().max_by_key(|&kind| defence_score(self.me, kind));
                self.at_nearest_legal_hex(Maneuver::AllOutDefence(
                    kind.or(best).unwrap_or(DefenceKind::Dodge),
                ))
            }
            ManeuverOption::Reload(weapon) => {
                self.at_nearest_legal_hex(Maneuver::Reload { weapon })
            }
            ManeuverOption::Draw(weapon) => self.at_nearest_legal_hex(Maneuver::Draw { weapon }),
            ManeuverOption::Drink(potion) => self.at_nearest_legal_hex(Maneuver::Drink { potion }),
            ManeuverOption::StandUp => self.at_nearest_legal_hex(Maneuver::StandUp),
            ManeuverOption::DoNothing => self.at_nearest_legal_hex(Maneuver::DoNothing),
            _ => {
                let target = *self.targets(option).first().ok_or(Refusal::NotAFoe)?;
                Self { draft: TurnDraft { option, ..self.draft }, ..self }.click_on(target.pose.hex)
            }
        }
    }

    /// `option` used on `other`, with nothing put in its place if that cannot be done.
    pub fn against(self, option: ManeuverOption, other: &Fighter) -> PlannedAction {
        let target = other.id;
        match option {
            ManeuverOption::Attack => self.strike(other, Maneuver::Attack),
            ManeuverOption::AllOut(option) => {
                self.strike(other, |strike| Maneuver::AllOutAttack(strike, option))
            }
            ManeuverOption::MoveAndAttack => self.strike(other, Maneuver::MoveAndAttack),
            ManeuverOption::Feint => self.with_each_weapon(|weapon| {
                self.at_nearest_legal_hex(Maneuver::Feint { target, weapon })
            }),
            ManeuverOption::Aim => self.with_each_weapon(|weapon| {
                self.at_nearest_legal_hex(Maneuver::Aim { target, weapon })
            }),
            ManeuverOption::Evaluate => self.at_nearest_legal_hex(Maneuver::Evaluate(target)),
            ManeuverOption::Cast(spell) => {
                self.at_nearest_legal_hex(Maneuver::Cast { target, spell })
            }
            _ => Err(Refusal::NotAsked),
        }
    }

    fn strike(self, foe: &Fighter, maneuver: impl Fn(ChosenStrike) -> Maneuver) -> PlannedAction {
        self.with_each_weapon(|weapon| {
            let is_melee = !self.me.weapon(weapon).is_missile();
            let plain = ChosenStrike {
                effort: self.draft.effort && is_melee,
                ..ChosenStrike::plain(foe.id, weapon)
            };
            let action = self.at_nearest_legal_hex(maneuver(plain))?;
            let (_, pose) = self.view.check_action(self.me, &action)?;
            let best = || {
                self.view.best_deception(&self.me.at(pose), plain, AttackStyle::of(action.maneuver))
            };
            let deceptive = if is_melee { self.draft.deceptive.unwrap_or_else(best) } else { 0 };
            self.checked(Action {
                maneuver: maneuver(ChosenStrike { deceptive, ..plain }),
                ..action
            })
        })
    }

    fn with_each_weapon(self, plan: impl Fn(u8) -> PlannedAction) -> PlannedAction {
        let weapons = (0..=u8::MAX).take(self.me.sheet.attacks.len());
        let is_allowed = |&weapon: &u8| self.draft.weapon.is_none_or(|chosen| chosen == weapon);
        first_legal(weapons.filter(is_allowed).map(plan), Refusal::NoSuchItem)
    }

    fn reload(self) -> Option<Action> {
        let mut unloaded = self.me.used_items.unloaded.iter();
        unloaded.find_map(|&weapon| self.at_nearest_legal_hex(Maneuver::Reload { weapon }).ok())
    }

    /// Changes to the weapon that the player has picked. If he has picked none, one who holds a
    /// melee weapon closes in with it.
    fn draw_against(self, foe: &Fighter) -> Option<Action> {
        let holds_melee =
            self.me.used_items.in_hand.is_some_and(|held| !self.me.weapon(held).is_missile());
        if self.draft.weapon.is_none()
            && holds_melee
            && let Some(closing) = self.close_in(foe)
        {
            return Some(closing);
        }
        self.with_each_weapon(|weapon| self.at_nearest_legal_hex(Maneuver::Draw { weapon })).ok()
    }

    /// The Move that ends nearest to `foe`.
    fn close_in(self, foe: &Fighter) -> Option<Action> {
        self.move_towards(true, |routes, hex| routes.between(hex, foe.pose.hex))
    }

    /// The Move that ends nearest to an exit, if his side wins by getting away and he has planned no other.
    pub fn towards_exit(self, may_run: bool) -> Option<Action> {
        let is_fleeing = self.view.setup.runners() == Some(self.me.side);
        (is_fleeing && self.draft == TurnDraft::default())
            .then(|| self.move_towards(may_run, Routes::to_exit))?
    }

    fn move_towards(self, may_run: bool, distance: impl Fn(&Routes, Hex) -> i32) -> Option<Action> {
        let routes = Routes::new(&self.view.setup.map, self.me.rules.combat.hex_costs());
        let reach = self.view.reach(self.me, MoveAllowance::FullMove);
        let mut stops: Vec<_> =
            reach.stops().filter(|walk| may_run || !self.me.runs(walk)).collect();
        stops.sort_by_cached_key(|walk| (distance(&routes, walk.end.hex), walk.cost));
        let mut better = stops.iter().take_while(|walk| walk.hexes > 0);
        better.find_map(|walk| self.move_to(walk.end.hex).ok())
    }

    /// Of the maneuvers that recover the most, the one that is otherwise most useful.
    fn rest(self) -> PlannedAction {
        let from = self.draft.destination.unwrap_or(self.me.pose.hex);
        let nearest = self.view.foes_of(self.me).min_by_key(|foe| from.distance_to(foe.pose.hex));
        let is_pressed = nearest.is_some_and(|foe| from.distance_to(foe.pose.hex) <= 2);
        let candidates = [
            is_pressed.then(|| self.plan(ManeuverOption::Defend(None))),
            self.reload().map(Ok),
            nearest.map(|foe| self.against(ManeuverOption::Aim, foe)),
            nearest.map(|foe| self.against(ManeuverOption::Evaluate, foe)),
            Some(self.plan(if self.draft.destination.is_some() {
                ManeuverOption::Move
            } else {
                ManeuverOption::DoNothing
            })),
        ];
        let gain = |action: &Action| -> f32 {
            let Ok(preview) = self.view.preview(self.me, action) else { return f32::MIN };
            let tracks = || self.me.table.own_tracks().filter(|(_, track)| track.is_shown());
            self.me
                .forecast(&preview.action_cost)
                .mean(|state| tracks().map(|(id, _)| f64::from(state[id])).sum()) as f32
        };
        let legal = candidates.into_iter().flatten().flatten();
        legal.min_by(|a, b| gain(b).total_cmp(&gain(a))).ok_or(Refusal::TooFar)
    }

    /// `maneuver` from the draft's destination, or else from the nearest hex where it is legal.
    pub fn at_nearest_legal_hex(self, maneuver: Maneuver) -> PlannedAction {
        let target = maneuver.target().map(|target| self.view.fighter(target).pose.hex);
        let reach = self.view.reach(self.me, maneuver.kind().allowance());
        if let Some(hex) = self.draft.destination.or(target.is_none().then_some(self.me.pose.hex)) {
            return self.at_hex(hex, maneuver, target, &reach);
        }
        let mut stops: Vec<_> = reach.stops().collect();
        stops.sort_by_key(|walk| (walk.strenuous_hexes(), walk.cost));
        // Legality is cheap to ask of a pose, and finding paths and facings is not.
        let plans = stops.iter().map(|walk| {
            let pose = Pose::looking_at(walk.end.hex, target.unwrap_or(walk.end.hex));
            self.view.check_maneuver(&self.me.at(pose), maneuver)?;
            self.at_hex(walk.end.hex, maneuver, target, &reach)
        });
        first_legal(plans, Refusal::OutOfReach)
    }

    fn at_hex(
        self,
        hex: Hex,
        maneuver: Maneuver,
        target: Option<Hex>,
        reach: &ReachableHexes,
    ) -> PlannedAction {
        let mut facings = Facing::ALL.to_vec();
        facings.retain(|&facing| self.draft.facing.is_none_or(|chosen| chosen == facing));
        let foes = self.view.foes_of(self.me).map(|foe| foe.pose.hex);
        let nearest = foes.min_by_key(|&foe| hex.distance_to(foe));
        let towards =
            target.or(nearest).map_or(self.me.pose.facing, |there| Facing::towards(hex, there));
        let is_fleeing = self.view.setup.runners() == Some(self.me.side)
            && maneuver == Maneuver::Move
            && hex != self.me.pose.hex;
        if is_fleeing {
            facings.sort_by_key(|facing| facing.sides_to(Facing::towards(self.me.pose.hex, hex)));
        } else {
            facings.sort_by_cached_key(|&facing| {
                (self.exposure(Pose { hex, facing }), facing.sides_to(towards))
            });
        }
        let plans = facings.into_iter().map(|facing| {
            let (_, path) = reach.path_to(hex, facing).ok_or_else(|| self.why_unreachable(hex))?;
            self.checked(Action { maneuver, path, facing: Some(facing) })
        });
        first_legal(plans, Refusal::CannotTurn)
    }

    fn why_unreachable(self, hex: Hex) -> Refusal {
        match self.view.setup.map.is_ground(hex) {
            false => Refusal::Blocked,
            true if self.me.is_prone() => Refusal::Prone,
            true => Refusal::TooFar,
        }
    }

    /// How open to attack `pose` is: near foes count for most, and those behind most of all.
    fn exposure(self, pose: Pose) -> i32 {
        let danger = |foe: &Fighter| {
            let arc = match pose.arc_of(foe.pose.hex) {
                AttackArc::Front => 0,
                AttackArc::ShieldSide | AttackArc::WeaponSide => 1,
                AttackArc::Rear => 3,
            };
            arc * 1000 / pose.hex.distance_to(foe.pose.hex).max(1).pow(2)
        };
        self.view.foes_of(self.me).map(danger).sum()
    }

    fn checked(self, action: Action) -> PlannedAction {
        self.view.check_action(self.me, &action).map(|_| action)
    }
}

/// The first plan that is legal or, failing that, the refusal that tells a player most.
fn first_legal(plans: impl Iterator<Item = PlannedAction>, if_none: Refusal) -> PlannedAction {
    let helpfulness = |refusal: &Refusal| match refusal {
        Refusal::MeleeOnly | Refusal::MissileOnly => 0,
        Refusal::OutOfReach => 1,
        Refusal::NotInFront | Refusal::CannotTurn | Refusal::NotInHand => 2,
        _ => 3,
    };
    let mut refusals = Vec::new();
    for plan in plans {
        match plan {
            Ok(action) => return Ok(action),
            Err(refusal) => refusals.push(refusal),
        }
    }
    Err(refusals.into_iter().rev().max_by_key(helpfulness).unwrap_or(if_none))
}
