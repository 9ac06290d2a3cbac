//! What follows from the fighters' numbers and the rules alone, worked out once for a matchup.

use std::sync::Arc;

use super::breath::CostEffect;
use super::breath_model::BreathModel;
use super::constants::{LEAST_ACCURACY, LEAST_SHARE, SAMPLED_FOES, UNDECEPTIVE_SKILL};
use super::doors::Room;
use super::harm::CombatRates;
use super::harm::{Arsenal, EffectiveHp, HarmRates};
use crate::ai::cache::Cache;
use crate::board::{Hex, Routes};
use crate::combat::{
    AllOut, BoutView, ChosenStrike, Entrant, Fighter, FighterId, FighterTurnState, Maneuver,
    Orders, Penalties, Role, Sheet, SideId, Stamina, UsedItems, compile_table, success_chance,
};

/// About 2 MB of them.
const COST_EFFECTS_KEPT: usize = 50_000;

/// One fighter's standing figures. Only his [`BreathModel`]s know of the fatigue rules.
pub struct FighterStats {
    /// His role, or the one that the weapon in his orders calls for.
    pub role: Role,
    /// Those whom his orders tell him to go for, and to guard.
    pub ordered_targets: Vec<FighterId>,
    pub wards: Vec<FighterId>,
    pub arsenal: Arsenal,
    /// Against each fighter, by id.
    rates: Vec<HarmRates>,
    /// The same, once he has thrown all that he can.
    pub rates_after_throwing: Vec<HarmRates>,
    /// How dangerous he is, from his numbers alone: what he deals times how long he lasts.
    pub strength: f32,
    /// The hit points that he is likely to last for, when unhurt.
    pub life: f32,
    /// The chance that his usual attack calls for a defence.
    pub accuracy: f32,
    /// How much more he suffers with no defence, as a share of what he usually does.
    pub openness: f32,
    /// The chance that he collapses each turn with no FP left.
    pub collapses: f32,
    /// What fatigue does to his fighting. Copies of one fighter share this.
    pub fighting: Arc<BreathModel>,
    /// What it does to his running, if the bout is a race.
    pub running: Option<Arc<BreathModel>>,
}

pub struct MatchupStats {
    fighters: Vec<FighterStats>,
    /// By side: the room that it starts in, if it has enough fighters to hold the doors.
    rooms: Vec<Option<Room>>,
    routes: Routes,
    pub(super) cost_effects: Cache<CostEffect>,
}

impl MatchupStats {
    /// The figures of a scene in which nobody has yet been hurt.
    pub fn new(view: &BoutView) -> Self {
        let tables_with_no_rule: Vec<_> = (view.fighters.iter())
            .map(|fighter| Arc::new(compile_table(&[], fighter.sheet, fighter.rules)))
            .collect();
        let no_levels = Stamina::default();
        let no_penalties = Penalties::default();
        let untired =
            view.fighters.iter().zip(&tables_with_no_rule).map(|(fighter, table)| Fighter {
                table,
                stamina: &no_levels,
                penalties: &no_penalties,
                must_rest: false,
                ..*fighter
            });
        let routes = Routes::new(&view.setup.map, view.setup.rules.host.combat.hex_costs());
        let roster = Roster::new(view, untired.collect(), &routes);

        let mut fighters: Vec<FighterStats> = Vec::new();
        for (index, fighter) in view.fighters.iter().enumerate() {
            let entrants = &view.setup.entrants;
            let copy =
                fighters.last().filter(|_| are_copies(&entrants[index - 1], &entrants[index]));
            fighters.push(roster.stats_of(fighter, copy));
        }
        let sides = (0..=u8::MAX).map(SideId).take(view.setup.sides.len());
        let rooms = sides.map(|side| Room::of(view.setup, side, &fighters, &routes)).collect();
        Self { fighters, rooms, routes, cost_effects: Cache::new(COST_EFFECTS_KEPT) }
    }

    pub(super) fn of(&self, id: FighterId) -> &FighterStats {
        &self.fighters[id.index()]
    }

    pub(super) fn room(&self, side: SideId) -> Option<&Room> {
        self.rooms[side.index()].as_ref()
    }

    pub(super) fn rates(&self, attacker: &Fighter, defender: &Fighter) -> &HarmRates {
        let stats = self.of(attacker.id);
        let rates = &stats.rates[defender.id.index()];
        let UsedItems { thrown, fired, .. } = attacker.used_items;
        let is_disarmed = !(thrown.is_empty() && fired.is_empty())
            && rates.weapons().any(|weapon| !attacker.has_weapon(weapon));
        if is_disarmed { &stats.rates_after_throwing[defender.id.index()] } else { rates }
    }

    /// Movement points from one hex to another.
    pub(super) fn route(&self, from: Hex, to: Hex) -> i32 {
        self.routes.between(from, to)
    }

    /// How much shorter the route to `goal` is from `to` than from `from`.
    pub(super) fn route_gained(&self, from: Hex, to: Hex, goal: Hex) -> i32 {
        self.route(from, goal) - self.route(to, goal)
    }

    /// Whether `fighter` came nearer to `hex` on his last turn.
    pub(super) fn is_closing_on(&self, fighter: &Fighter, hex: Hex) -> bool {
        fighter.turn_state.hexes_moved > 0
            && self.route_gained(fighter.turn_state.began_at, fighter.pose.hex, hex) > 0
    }

    pub(super) fn route_to_exit(&self, from: Hex) -> i32 {
        self.routes.to_exit(from)
    }

    pub(super) fn turns_to_exit(&self, fighter: &Fighter) -> f32 {
        self.route_to_exit(fighter.pose.hex) as f32 / fighter.movement().max(1) as f32
    }

    /// Forgets routes that have gone unused, if it holds too many.
    pub fn trim(&mut self) {
        self.routes.trim();
    }
}

/// Everyone as his sheet has him, with no fatigue rule. Each list is by id.
struct Roster<'a> {
    view: &'a BoutView<'a>,
    untired: Vec<Fighter<'a>>,
    arsenals: Vec<Arsenal>,
    effective_hp: Vec<EffectiveHp>,
}

impl<'a> Roster<'a> {
    fn new(view: &'a BoutView<'a>, untired: Vec<Fighter<'a>>, routes: &Routes) -> Self {
        let start = |fighter: &Fighter| view.setup.entrant(fighter.id).pose.hex;
        let arsenal = |fighter: &Fighter| {
            let foe = untired.iter().find(|other| other.side != fighter.side);
            let can_close = fighter.sheet.movement > 0
                && foe.is_some_and(|foe| routes.connects(start(fighter), start(foe)));
            Arsenal::new(fighter.sheet, role_under_orders(fighter.sheet), can_close)
        };
        let effective_hp = |fighter| match view.setup.victory.touches {
            Some(touches) => EffectiveHp::touches(touches as f32),
            None => EffectiveHp::of(fighter),
        };
        Self {
            view,
            arsenals: untired.iter().map(arsenal).collect(),
            effective_hp: untired.iter().map(effective_hp).collect(),
            untired,
        }
    }

    fn rates(&self, attacker: &Fighter, defender: &Fighter) -> HarmRates {
        let arsenal = &self.arsenals[attacker.id.index()];
        arsenal.rates(attacker, defender, self.effective_hp[defender.id.index()])
    }

    fn rates_against_each(&self, me: &Fighter) -> Vec<HarmRates> {
        let against = |other: &Fighter| {
            if other.side == me.side { HarmRates::default() } else { self.rates(me, other) }
        };
        self.untired.iter().map(against).collect()
    }

    /// The shares of his foes' lives that he takes in a turn, and of his own that he loses.
    fn exchange(&self, me: &Fighter, foes: &[&Fighter]) -> CombatRates {
        let share = |attacker: &Fighter, defender: &Fighter| {
            self.rates(attacker, defender).best() / self.effective_hp[defender.id.index()].life
        };
        CombatRates {
            deals: foes.iter().map(|foe| share(me, foe)).sum(),
            takes: foes.iter().map(|foe| share(foe, me)).sum(),
        }
    }

    /// The figures of `fighter`. If he is a `copy` of another, he shares what is slow to work out.
    fn stats_of(&self, fighter: &Fighter, copy: Option<&FighterStats>) -> FighterStats {
        let me = &self.untired[fighter.id.index()];
        let foes: Vec<_> = self.untired.iter().filter(|other| other.side != me.side).collect();
        // A few foes spread over the list stand for all, so that a horde takes no longer.
        let spacing = foes.len().div_ceil(SAMPLED_FOES).max(1);
        let sample: Vec<_> = foes.iter().copied().step_by(spacing).collect();
        let ordinary = self.exchange(me, &sample);
        let deals = ordinary.deals.max(LEAST_SHARE);
        let takes = ordinary.takes.max(LEAST_SHARE);
        let relative = |me: &Fighter| {
            let now = self.exchange(me, &sample);
            CombatRates { deals: now.deals / deals, takes: now.takes / takes }
        };

        let all_out = Maneuver::AllOutAttack(ChosenStrike::plain(me.id, 0), AllOut::Double);
        let all_out = FighterTurnState { maneuver: Some(all_out), ..FighterTurnState::default() };
        let all_thrown = with_everything_used_up(me);
        let accuracies = me.sheet.attacks.iter().map(|weapon| weapon.skill.min(UNDECEPTIVE_SKILL));
        let foe = sample.first().copied().unwrap_or(me);
        let is_for_touches = self.view.setup.victory.touches.is_some();
        let is_race = self.view.setup.runners().is_some();
        FighterStats {
            role: role_under_orders(me.sheet),
            ordered_targets: self.named(me.sheet.orders.target.as_deref()),
            wards: self.named(me.sheet.orders.guard.as_deref()),
            arsenal: self.arsenals[me.id.index()].clone(),
            rates: self.rates_against_each(me),
            rates_after_throwing: self
                .rates_against_each(&Fighter { used_items: &all_thrown, ..*me }),
            strength: deals / takes,
            life: EffectiveHp::of(me).life,
            accuracy: accuracies.map(success_chance).fold(LEAST_ACCURACY, f32::max),
            openness: relative(&Fighter { turn_state: &all_out, ..*me }).takes - 1.0,
            collapses: 1.0 - success_chance(me.sheet.will),
            fighting: match copy {
                Some(copy) => copy.fighting.clone(),
                None => BreathModel::fighting(
                    fighter,
                    me,
                    foe,
                    &self.rates(me, foe),
                    is_for_touches,
                    relative,
                )
                .into(),
            },
            running: match copy {
                Some(copy) => copy.running.clone(),
                None => is_race.then(|| BreathModel::running(fighter, me).into()),
            },
        }
    }

    /// Those whom an order means by `name`.
    fn named(&self, name: Option<&str>) -> Vec<FighterId> {
        let is_meant =
            |other: &&Fighter| name.is_some_and(|name| Orders::means(name, &other.sheet.name));
        self.untired.iter().filter(is_meant).map(|other| other.id).collect()
    }
}

fn role_under_orders(sheet: &Sheet) -> Role {
    let ordered = sheet.attacks.iter().find(|weapon| sheet.is_ordered_to_use(weapon));
    match (sheet.role(), ordered) {
        (role, None) | (role @ Role::Healer, _) => role,
        (_, Some(weapon)) if weapon.is_missile() => Role::Archer,
        (_, Some(_)) => Role::Front,
    }
}

fn with_everything_used_up(me: &Fighter) -> UsedItems {
    let throwable = (0..=u8::MAX).zip(&me.sheet.attacks).filter(|(_, weapon)| weapon.thrown);
    let thrown =
        throwable.flat_map(|(index, _)| std::iter::repeat_n(index, me.weapons_left(index)));
    let unreloadable =
        (0..=u8::MAX).zip(&me.sheet.attacks).filter(|(_, weapon)| weapon.reload == 0);
    let fired = unreloadable
        .flat_map(|(index, _)| std::iter::repeat_n(index, me.shots_left(index).unwrap_or(0)));
    UsedItems { thrown: thrown.collect(), fired: fired.collect(), ..UsedItems::default() }
}

fn are_copies(one: &Entrant, other: &Entrant) -> bool {
    (one.side, &one.own_rules) == (other.side, &other.own_rules)
        && one.sheet == Sheet { name: one.sheet.name.clone(), ..other.sheet.clone() }
}
