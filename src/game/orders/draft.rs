//! A turn that a player is still making up, and the legal action that comes closest to it.
//!
//! He says only what he cares about. The step that brings a foe within reach, the facing that
//! guards his back and the weapon that suits are filled in, and the engine checks the result.

use super::tool::{Tool, defence_score};
use crate::board::{AttackArc, Facing, Hex, Pose, ReachableHexes, Routes};
use crate::combat::{
    Action, AttackStyle, BoutView, DefenceKind, Fighter, Maneuver, MoveAllowance, Refusal, Strike,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Draft {
    pub tool: Tool,
    /// Where he means to go first. Nothing has happened until the turn is confirmed.
    pub destination: Option<Hex>,
    /// `None` here and below leaves the choice to the planner.
    pub facing: Option<Facing>,
    pub weapon: Option<u8>,
    pub deceptive: Option<u8>,
    pub effort: bool,
}

pub type Plan = Result<Action, Refusal>;

/// Turns one fighter's [`Draft`] into actions.
#[derive(Clone, Copy)]
pub struct Planner<'a, 's> {
    pub view: &'a BoutView<'s>,
    pub me: &'a Fighter<'s>,
    pub draft: Draft,
}

impl<'a, 's> Planner<'a, 's> {
    /// What a click on `hex` would do: use the tool on whoever is there, or else go there.
    pub fn at(self, hex: Hex) -> Plan {
        let tool = if self.draft.tool.needs_target() { self.draft.tool } else { Tool::Attack };
        let Some(other) = self.view.occupant(hex).filter(|other| tool.suits(self.me, other)) else {
            return self.move_to(hex);
        };
        match (self.on(tool, other), tool, self.draft.destination) {
            (Err(Refusal::TooFar), Tool::Attack, Some(_)) => self.on(Tool::MoveAndAttack, other),
            (Err(why @ (Refusal::OutOfReach | Refusal::OutOfSight)), Tool::Attack, None) => {
                self.close_in(other).ok_or(why)
            }
            (Err(why @ Refusal::Unloaded), Tool::Attack, _) => self.reload().ok_or(why),
            (plan, ..) => plan,
        }
    }

    pub fn move_to(self, hex: Hex) -> Plan {
        if self.view.occupant(hex).is_some_and(|other| other.id != self.me.id) {
            return Err(Refusal::Occupied);
        }
        let facing = self.draft.facing.filter(|_| self.draft.destination == Some(hex));
        Self { draft: Draft { destination: Some(hex), facing, ..self.draft }, ..self }
            .fit(Maneuver::Move)
    }

    /// Everyone `tool` is meant for: those it can be used on first, and then the nearest.
    pub fn targets(self, tool: Tool) -> Vec<&'a Fighter<'s>> {
        let from = self.draft.destination.unwrap_or(self.me.pose.hex);
        let mut targets: Vec<_> =
            self.view.fighting().filter(|other| tool.suits(self.me, other)).collect();
        targets.sort_by_key(|other| {
            (from.distance_to(other.pose.hex), !self.me.pose.faces(other.pose.hex), other.hp())
        });
        targets.sort_by_cached_key(|other| self.on(tool, other).is_err());
        targets
    }

    /// `tool`, on its first target if it needs one.
    pub fn plan(self, tool: Tool) -> Plan {
        match tool {
            Tool::Move => self.move_to(self.draft.destination.unwrap_or(self.me.pose.hex)),
            Tool::Rest => self.rest(),
            Tool::Wait => self.with_each_weapon(|weapon| {
                let deceptive = self.draft.deceptive.unwrap_or(0);
                self.fit(Maneuver::Wait { weapon, deceptive })
            }),
            Tool::Defend(kind) => {
                let best =
                    DefenceKind::ALL.into_iter().max_by_key(|&kind| defence_score(self.me, kind));
                self.fit(Maneuver::AllOutDefence(kind.or(best).unwrap_or(DefenceKind::Dodge)))
            }
            Tool::Reload(weapon) => self.fit(Maneuver::Reload { weapon }),
            Tool::Drink(potion) => self.fit(Maneuver::Drink { potion }),
            Tool::StandUp => self.fit(Maneuver::StandUp),
            Tool::DoNothing => self.fit(Maneuver::DoNothing),
            _ => {
                let target = *self.targets(tool).first().ok_or(Refusal::NotAFoe)?;
                Self { draft: Draft { tool, ..self.draft }, ..self }.at(target.pose.hex)
            }
        }
    }

    /// `tool` used on `other`, with nothing put in its place if that cannot be done.
    pub fn on(self, tool: Tool, other: &Fighter) -> Plan {
        let target = other.id;
        match tool {
            Tool::Attack => self.strike(other, Maneuver::Attack),
            Tool::AllOut(option) => {
                self.strike(other, |strike| Maneuver::AllOutAttack(strike, option))
            }
            Tool::MoveAndAttack => self.strike(other, Maneuver::MoveAndAttack),
            Tool::Feint => {
                self.with_each_weapon(|weapon| self.fit(Maneuver::Feint { target, weapon }))
            }
            Tool::Aim => self.with_each_weapon(|weapon| self.fit(Maneuver::Aim { target, weapon })),
            Tool::Evaluate => self.fit(Maneuver::Evaluate(target)),
            Tool::Cast(spell) => self.fit(Maneuver::Cast { target, spell }),
            _ => Err(Refusal::NotAsked),
        }
    }

    fn strike(self, foe: &Fighter, maneuver: impl Fn(Strike) -> Maneuver) -> Plan {
        self.with_each_weapon(|weapon| {
            let is_melee = !self.me.weapon(weapon).is_missile();
            let plain =
                Strike { effort: self.draft.effort && is_melee, ..Strike::plain(foe.id, weapon) };
            let action = self.fit(maneuver(plain))?;
            let (_, pose) = self.view.check_action(self.me, &action)?;
            let best = || {
                self.view.best_deception(&self.me.at(pose), plain, AttackStyle::of(action.maneuver))
            };
            let deceptive = if is_melee { self.draft.deceptive.unwrap_or_else(best) } else { 0 };
            self.checked(Action { maneuver: maneuver(Strike { deceptive, ..plain }), ..action })
        })
    }

    fn with_each_weapon(self, plan: impl Fn(u8) -> Plan) -> Plan {
        let weapons = (0..=u8::MAX).take(self.me.sheet.attacks.len());
        first_legal(
            weapons
                .filter(|&weapon| self.draft.weapon.is_none_or(|chosen| chosen == weapon))
                .map(plan),
            Refusal::NoSuchItem,
        )
    }

    fn reload(self) -> Option<Action> {
        self.fit(Maneuver::Reload { weapon: *self.me.used_items.unloaded.first()? }).ok()
    }

    /// The Move that leaves least ground between him and `foe`.
    fn close_in(self, foe: &Fighter) -> Option<Action> {
        let routes = Routes::new(&self.view.setup.map, self.me.rules.combat.hex_costs());
        let reach = self.view.reach(self.me, MoveAllowance::FullMove);
        let mut stops: Vec<_> = reach.stops().collect();
        stops.sort_by_cached_key(|walk| (routes.between(walk.end.hex, foe.pose.hex), walk.cost));
        stops
            .iter()
            .take_while(|walk| walk.hexes > 0)
            .find_map(|walk| self.move_to(walk.end.hex).ok())
    }

    /// Of the maneuvers that give most breath back, the one that is most use besides.
    fn rest(self) -> Plan {
        let from = self.draft.destination.unwrap_or(self.me.pose.hex);
        let nearest = self.view.foes_of(self.me).min_by_key(|foe| from.distance_to(foe.pose.hex));
        let is_pressed = nearest.is_some_and(|foe| from.distance_to(foe.pose.hex) <= 2);
        let candidates = [
            is_pressed.then(|| self.plan(Tool::Defend(None))),
            self.reload().map(Ok),
            nearest.map(|foe| self.on(Tool::Aim, foe)),
            nearest.map(|foe| self.on(Tool::Evaluate, foe)),
            Some(self.plan(if self.draft.destination.is_some() {
                Tool::Move
            } else {
                Tool::DoNothing
            })),
        ];
        let gain = |action: &Action| -> f32 {
            let Ok(preview) = self.view.preview(self.me, action) else { return f32::MIN };
            let quotes = self
                .me
                .fatigue
                .statuses()
                .iter()
                .map(|status| self.me.forecast(status, &preview.action_cost));
            quotes.map(|forecast| forecast.gain - forecast.loss).sum()
        };
        let legal = candidates.into_iter().flatten().flatten();
        legal.min_by(|a, b| gain(b).total_cmp(&gain(a))).ok_or(Refusal::TooFar)
    }

    /// `maneuver` from the draft's destination, or else from the nearest hex where it is legal.
    fn fit(self, maneuver: Maneuver) -> Plan {
        let target = maneuver.target().map(|target| self.view.fighter(target).pose.hex);
        let reach = self.view.reach(self.me, maneuver.kind().allowance());
        if let Some(hex) = self.draft.destination.or(target.is_none().then_some(self.me.pose.hex)) {
            return self.made_from(hex, maneuver, target, &reach);
        }
        let mut stops: Vec<_> = reach.stops().collect();
        stops.sort_by_key(|walk| (walk.strenuous_hexes(), walk.cost));
        // Legality is cheap to ask of a pose, and finding paths and facings is not.
        let plans = stops.iter().map(|walk| {
            let pose = Pose::looking_at(walk.end.hex, target.unwrap_or(walk.end.hex));
            self.view.check_maneuver(&self.me.at(pose), maneuver)?;
            self.made_from(walk.end.hex, maneuver, target, &reach)
        });
        first_legal(plans, Refusal::OutOfReach)
    }

    fn made_from(
        self,
        hex: Hex,
        maneuver: Maneuver,
        target: Option<Hex>,
        reach: &ReachableHexes,
    ) -> Plan {
        let mut facings = Facing::ALL.to_vec();
        facings.retain(|&facing| self.draft.facing.is_none_or(|chosen| chosen == facing));
        let nearest = self
            .view
            .foes_of(self.me)
            .map(|foe| foe.pose.hex)
            .min_by_key(|&foe| hex.distance_to(foe));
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

    /// How badly `pose` lays him open: near foes count for most, and behind him most of all.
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

    fn checked(self, action: Action) -> Plan {
        self.view.check_action(self.me, &action).map(|_| action)
    }
}

/// The first plan that is legal or, failing that, the refusal that tells a player most.
fn first_legal(plans: impl Iterator<Item = Plan>, if_none: Refusal) -> Plan {
    let telling = |refusal: &Refusal| match refusal {
        Refusal::MeleeOnly | Refusal::MissileOnly => 0,
        Refusal::OutOfReach => 1,
        Refusal::NotInFront | Refusal::CannotTurn => 2,
        _ => 3,
    };
    let mut refusals = Vec::new();
    for plan in plans {
        match plan {
            Ok(action) => return Ok(action),
            Err(refusal) => refusals.push(refusal),
        }
    }
    Err(refusals.into_iter().rev().max_by_key(telling).unwrap_or(if_none))
}
