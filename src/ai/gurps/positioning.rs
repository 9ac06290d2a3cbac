//! Where a fighter wants to be, beyond the next exchange of blows: near his foe, at his post, behind
//! his friends, or at the exit.

use std::cell::OnceCell;

use super::constants::{
    CAUTION_IN_A_BAND, CAUTION_IN_A_DUEL, CAUTION_OUTNUMBERED, CAUTION_SURVIVING, CHASE,
    CHASE_URGE, CONTACT, DOOR_LEFT_OPEN, ENGAGED, FLIGHT, FOE_FURTHER_OFF, FOLLOWING_DISTANCE,
    HURRY, LEAST_RATE, LONGEST_JOURNEY, MOST_SPARE_FOES, OFF_POST, OPEN_SIDE, OPEN_SIDE_SURVIVING,
    PARTING_SHOT, QUEUE_LENGTH, ROOM_TO_SHOOT, SHORT_RANGE, SIEGE_URGE, SIEGE_URGE_GROWTH,
    STAND_OFF, STROLL,
};
use super::duty::{Duty, Post, PostKind, can_afford};
use super::{pack::Pack, valuation::Valuation};
use crate::ai::objective::WinCondition;
use crate::board::{Hex, Terrain};
use crate::combat::{Fighter, Role};
use crate::table::TrackId;

pub struct Positioning<'a> {
    valuation: &'a Valuation<'a>,
    pub duty: Duty<'a>,
    /// His side's plan, if it gangs up.
    pub pack: Option<Pack<'a>>,
    /// The foe whom he is making for.
    pub main_foe: Option<&'a Fighter<'a>>,
    /// Whether he means to use missiles or bolts on that foe.
    pub shoots: bool,
    /// The distance from which he can attack that foe next turn.
    pub striking_distance: i32,
    /// If his place is behind the front line, the route to that foe from the nearest of it.
    pub screen: Option<i32>,
    /// What forcing the fight is worth.
    pub urge: f32,
    /// What staying within striking distance is worth, if he is there already.
    contact: f32,
    /// What a turn of delay costs.
    haste: f32,
    /// What hurting a foe counts for, given what his side is after.
    blow_worth: f32,
    movement: i32,
    /// The track that movement draws on, and what it costs there.
    moved_by_moving: Option<TrackId>,
    /// What a level is worth on that track.
    level_worth: OnceCell<f32>,
}

impl<'a> Positioning<'a> {
    /// `under_fire` is what missiles cost him a round where he stands.
    pub fn new(valuation: &'a Valuation<'a>, under_fire: f32) -> Self {
        let Valuation { stats, me, win_condition, .. } = *valuation;
        let duty = Duty::new(valuation);
        let pack = Pack::new(valuation);
        let main_foe = main_foe(valuation, &duty, pack.as_ref());

        let shoots = main_foe.is_some_and(|foe| means_to_shoot(valuation, foe));
        let striking_distance = main_foe.map_or(ENGAGED, |foe| {
            let rates = stats.rates(me, foe);
            if shoots { rates.range.min(STAND_OFF) } else { rates.melee_reach + 1 }
        });
        let is_in_contact = main_foe.is_some_and(|foe| foe.distance_to(me) <= striking_distance);
        let holds_on =
            win_condition.is_to_fight() && !shoots && duty.role == Role::Front && is_in_contact;
        let share_of_the_work = 1.0 - pack.as_ref().map_or(0.0, |pack| pack.relief);

        let urge = urge(valuation, pack.as_ref());
        let haste = match win_condition {
            WinCondition::Escape => FLIGHT,
            WinCondition::Catch => CHASE,
            _ if duty.post.is_some() || duty.patient_to_reach().is_some() => HURRY,
            WinCondition::Survive => 0.0,
            WinCondition::Defeat if pack.as_ref().is_some_and(|pack| !pack.is_gathering) => {
                HURRY + urge
            }
            WinCondition::Defeat if valuation.allies_are_engaged() => HURRY + urge,
            WinCondition::Defeat => STROLL + urge + if shoots { 0.0 } else { under_fire },
        };
        // An archer who has drawn steel fights with it, as the front line does.
        let stays_back = duty.role != Role::Front && (shoots || duty.role != Role::Archer);
        Self {
            valuation,
            screen: main_foe.filter(|_| stays_back).and_then(|foe| screen(valuation, foe)),
            duty,
            pack,
            main_foe,
            shoots,
            striking_distance,
            urge,
            contact: if holds_on { CONTACT * share_of_the_work } else { 0.0 },
            haste,
            blow_worth: blow_worth(valuation),
            movement: me.movement().max(1),
            moved_by_moving: me.track_moved_by_moving(),
            level_worth: OnceCell::new(),
        }
    }

    /// What harm to `foe` counts for, given his plan and what he is after.
    pub fn focus(&self, foe: &Fighter) -> f32 {
        self.pack.as_ref().map_or(1.0, |pack| pack.focus(foe)) * self.blow_worth
    }

    /// What harm to himself counts for.
    pub fn caution(&self) -> f32 {
        let Valuation { doctrine, allies, foes, win_condition, .. } = self.valuation;
        let company = match (allies.len(), foes.len()) {
            (0, 1) => CAUTION_IN_A_DUEL,
            (0, _) => CAUTION_OUTNUMBERED,
            _ => CAUTION_IN_A_BAND,
        };
        let ending = if *win_condition == WinCondition::Survive { CAUTION_SURVIVING } else { 1.0 };
        doctrine.caution * company * ending * self.pack.as_ref().map_or(1.0, Pack::caution)
    }

    /// How many hexes it is from `hex` to where he should be.
    pub fn distance_to_go(&self, hex: Hex) -> i32 {
        let Valuation { stats, win_condition, me, .. } = *self.valuation;
        if let Some(post) = self.duty.post {
            return self.distance_to_post(hex, post);
        }
        if win_condition == WinCondition::Escape {
            return stats.route_to_exit(hex);
        }
        if let Some(patient) = self.duty.patient_to_reach().filter(|patient| patient.id != me.id) {
            let cures = me.sheet.spells.iter().filter(|spell| spell.heals.is_some());
            let range = cures.map(|spell| spell.range).max().unwrap_or(1);
            return self.distance_to_reach(hex, patient, range + 1, true);
        }
        let Some(foe) = self.main_foe else { return 0 };
        let route = stats.route(hex, foe.pose.hex);
        let to_strike = self.distance_to_reach(hex, foe, self.striking_distance, self.shoots);
        if let Some(screen) = self.screen {
            // He gains nothing by going ahead of the front line, and each hex ahead is one to go back.
            let behind = route - screen - 1;
            return match (behind, self.shoots) {
                (..0, _) => to_strike.min(1) - behind,
                (_, true) => to_strike.min(behind + 1),
                (_, false) => (behind - FOLLOWING_DISTANCE).max(0),
            };
        }
        match self.pack.as_ref().filter(|pack| pack.is_gathering && !self.shoots) {
            Some(pack) => (route - pack.gathering_distance()).max(0),
            None => to_strike,
        }
    }

    fn distance_to_post(&self, hex: Hex, post: Post) -> i32 {
        if post.is_held_from(hex) {
            return 0;
        }
        (self.valuation.stats.route(hex, post.hex) - post.radius()).max(1)
    }

    /// The hexes from `hex` to within `reach` of `other`. To act at range he needs only to see him.
    fn distance_to_reach(&self, hex: Hex, other: &Fighter, reach: i32, at_range: bool) -> i32 {
        let Valuation { view, stats, .. } = self.valuation;
        let distance = hex.distance_to(other.pose.hex);
        let route = stats.route(hex, other.pose.hex);
        let sees_him = || view.setup.map.in_sight(hex, other.pose.hex);
        let is_clear = if at_range {
            sees_him()
        } else {
            route <= distance + 2 && (distance > reach || sees_him())
        };
        match is_clear {
            true if distance <= reach => 0,
            true => (route - reach).max(1),
            false => (route - 1).max(1),
        }
    }

    /// The worth of ending his turn on `hex`, which is `to_go` from his place, having moved `hexes`.
    pub fn worth(&self, hex: Hex, to_go: i32, hexes: i32) -> f32 {
        let Valuation { view, win_condition, .. } = *self.valuation;
        if win_condition == WinCondition::Escape {
            let is_out = view.setup.map.terrain(hex) == Some(Terrain::Exit);
            return if is_out { FLIGHT } else { -self.journey(to_go, hexes) };
        }
        let Some(foe) = self.main_foe else { return 0.0 };
        let distance = hex.distance_to(foe.pose.hex);
        if let Some(post) = self.duty.post {
            return worth_at_post(hex, post, foe) - self.journey(to_go, hexes);
        }
        // A runner will be a whole move further on by the time that he can be struck again.
        let lead = match win_condition {
            WinCondition::Catch => foe.movement() + distance.min(self.striking_distance),
            _ => 0,
        };
        let in_the_pack = self.pack.as_ref().filter(|_| self.duty.role == Role::Front);
        let in_place = if to_go == 0 { self.urge + self.contact } else { 0.0 };
        in_the_pack.map_or(0.0, |pack| pack.worth(hex)) + in_place
            - self.journey(to_go + lead, hexes)
            - self.openness(hex)
    }

    /// The cost in time and breath of going `length` further, having just moved `hexes`.
    fn journey(&self, length: i32, hexes: i32) -> f32 {
        let length = length.min(LONGEST_JOURNEY) as f32;
        let Some(track) = self.moved_by_moving else {
            return self.haste * (length / self.movement as f32);
        };
        // Where movement is paid by the hex, he may amble, hold the speed he has, or speed up.
        let level_worth = *self
            .level_worth
            .get_or_init(|| self.valuation.doctrine.pacing * self.valuation.of_level(track));
        let cost = |hexes, last_hexes| {
            self.valuation.me.levels_lost_by_moving(track, hexes, last_hexes) as f32
        };
        let at_speed = |speed: i32| {
            let turns = length / speed as f32;
            let levels =
                turns.min(1.0) * cost(speed, hexes) + (turns - 1.0).max(0.0) * cost(speed, speed);
            self.haste * turns + level_worth * levels
        };
        let speeds = [1, hexes.clamp(1, self.movement), self.movement];
        speeds.map(at_speed).into_iter().fold(f32::INFINITY, f32::min)
    }

    /// What it costs an outnumbered fighter to stand where many can get at him.
    fn openness(&self, hex: Hex) -> f32 {
        let Valuation { view, allies, foes, win_condition, .. } = self.valuation;
        let spare_foes = foes.len().saturating_sub(allies.len() + 1).min(MOST_SPARE_FOES);
        if spare_foes == 0 {
            return 0.0;
        }
        let is_approachable = |hex: &Hex| {
            matches!(
                view.setup.map.terrain(*hex),
                Some(Terrain::Open | Terrain::Rough | Terrain::Mud | Terrain::Exit)
            )
        };
        let open_sides = hex.all_neighbors().into_iter().filter(is_approachable).count();
        let ending =
            if *win_condition == WinCondition::Survive { OPEN_SIDE_SURVIVING } else { 1.0 };
        OPEN_SIDE * spare_foes as f32 * open_sides as f32 * ending
    }
}

/// A guard stands between the foe and his ward, and any other holder on the very hex.
fn worth_at_post(hex: Hex, post: Post, foe: &Fighter) -> f32 {
    match post.kind {
        PostKind::Guarding(_) => {
            let ahead = post.hex.distance_to(foe.pose.hex) - hex.distance_to(foe.pose.hex).max(1);
            OFF_POST * ahead as f32
        }
        PostKind::Ordered => -OFF_POST * hex.distance_to(post.hex) as f32,
        PostKind::Door => -DOOR_LEFT_OPEN * f32::from(hex != post.hex),
    }
}

/// The foe whom his orders pick out, or the nearest runner, or else the one whom he can hurt most
/// for the least walking.
fn main_foe<'a>(
    valuation: &Valuation<'a>,
    duty: &Duty<'a>,
    pack: Option<&Pack>,
) -> Option<&'a Fighter<'a>> {
    let Valuation { stats, me, .. } = *valuation;
    let foes = valuation.foes.iter().copied();
    if duty.ordered_target.is_some() || valuation.foes.len() == 1 {
        return duty.ordered_target.or(valuation.foes.first().copied());
    }
    if let Some(post) = duty.post {
        return foes.min_by_key(|foe| stats.route(foe.pose.hex, post.hex));
    }
    if valuation.win_condition == WinCondition::Catch {
        return foes.min_by_key(|foe| stats.route(me.pose.hex, foe.pose.hex));
    }
    let appeal = |foe: &Fighter| {
        let focus = pack.map_or(1.0, |pack| pack.focus(foe));
        let gain = stats.rates(me, foe).best() * valuation.of(foe).per_hp * focus;
        let route = stats.route(me.pose.hex, foe.pose.hex);
        let queue = if is_hemmed_in(valuation, foe) { QUEUE_LENGTH } else { 0 };
        (gain + LEAST_RATE) / (1.0 + FOE_FURTHER_OFF * (route + queue) as f32)
    };
    let rated = foes.map(|foe| (foe, appeal(foe)));
    rated.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(foe, _)| foe)
}

/// Whether his own friends and the walls leave him no hex from which to strike `foe`.
fn is_hemmed_in(valuation: &Valuation, foe: &Fighter) -> bool {
    let Valuation { view, stats, me, allies, .. } = valuation;
    let rates = stats.rates(me, foe);
    let is_taken_on = allies.iter().any(|ally| ally.distance_to(foe) == 1);
    if !is_taken_on || rates.is_ranged() || me.distance_to(foe) <= rates.melee_reach {
        return false;
    }
    let route = stats.route(foe.pose.hex, me.pose.hex);
    let mut sides = foe.pose.hex.all_neighbors().into_iter();
    !sides.any(|hex| view.has_room(hex) && stats.route(hex, me.pose.hex) <= route)
}

/// Whether he fights at range and has the means to. One who has drawn steel keeps it while foes are near.
fn means_to_shoot(valuation: &Valuation, foe: &Fighter) -> bool {
    let me = valuation.me;
    let rates = valuation.stats.rates(me, foe);
    match rates.missile {
        _ if !rates.is_ranged() => false,
        Some(missile) if rates.melee.is_some() && !me.is_in_hand(missile) => {
            valuation.foes.iter().all(|foe| foe.distance_to(me) > ROOM_TO_SHOOT)
        }
        Some(_) => true,
        None => me.sheet.spells.iter().any(|spell| {
            spell.damage.is_some()
                && spell.range >= rates.range.min(SHORT_RANGE)
                && can_afford(me, spell)
        }),
    }
}

/// The route to `foe` from the nearest of his side's front line, if it has one.
fn screen(valuation: &Valuation, foe: &Fighter) -> Option<i32> {
    let Valuation { stats, allies, win_condition, .. } = valuation;
    let front_line = allies.iter().filter(|ally| {
        *win_condition != WinCondition::Escape
            && stats.of(ally.id).role == Role::Front
            && ally.can_move()
    });
    front_line.map(|ally| stats.route(ally.pose.hex, foe.pose.hex)).min()
}

fn urge(valuation: &Valuation, pack: Option<&Pack>) -> f32 {
    let siege = valuation.view.setup.victory.survive;
    let clock = match (valuation.win_condition, siege) {
        (WinCondition::Escape | WinCondition::Survive, _) => return 0.0,
        (WinCondition::Catch, _) => CHASE_URGE,
        (WinCondition::Defeat, Some(rounds)) => {
            SIEGE_URGE + SIEGE_URGE_GROWTH * (valuation.rounds_fought() + 1) as f32 / rounds as f32
        }
        (WinCondition::Defeat, None) => 0.0,
    };
    clock + pack.map_or(0.0, Pack::urge)
}

fn blow_worth(valuation: &Valuation) -> f32 {
    match (valuation.win_condition, valuation.rounds_to_survive()) {
        (WinCondition::Escape, _) => PARTING_SHOT,
        // Harm is no use to one who will have won before it tells.
        (WinCondition::Survive, Some(left)) => {
            (left * valuation.foes.len() as f32 / valuation.they_last).min(1.0)
        }
        _ => 1.0,
    }
}
