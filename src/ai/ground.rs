//! Where a fighter wants to be, beyond the next exchange of blows: near his foe, at the exit, or
//! in his place in the pack.

use std::cell::OnceCell;

use super::{
    constants::{
        CAUTION_IN_A_BAND, CAUTION_IN_A_DUEL, CAUTION_OUTNUMBERED, CAUTION_SURVIVING, CHASE,
        CONTACT, FLIGHT, FOE_FURTHER_OFF, HURRY, LEAST_RATE, LONGEST_JOURNEY, MOST_RESTLESS_ALLIES,
        MOST_SPARE_FOES, OPEN_SIDE, OPEN_SIDE_SURVIVING, PARTING_SHOT, RESTLESS_ALLY,
        RESTLESS_ROUND, RESTLESSNESS, SIEGE_URGE, SIEGE_URGE_GROWTH, STAND_OFF, STROLL, WEARING,
    },
    pack::{Muster, Pack},
    stakes::Stakes,
};
use crate::{
    board::{Hex, Terrain},
    combat::Fighter,
    table::{MovementCost, TrackId},
};

/// What his side is after.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Win,
    Escape,
    Survive,
}

pub(super) struct Ground<'a> {
    stakes: &'a Stakes<'a>,
    pub aim: Aim,
    /// His side's plan, if it gangs up.
    pub pack: Option<Pack<'a>>,
    /// The foe whom he is making for.
    pub goal: Option<&'a Fighter<'a>>,
    /// The distance from which he can attack that foe next turn.
    pub striking_distance: i32,
    pub shoots: bool,
    /// What forcing the fight is worth, after too long without a blow.
    pub urge: f32,
    /// What staying within striking distance is worth, if he is there already.
    contact: f32,
    /// What a turn of delay costs.
    haste: f32,
    /// If he shoots, the route to that foe from the nearest of his allies who fight hand to hand.
    screen: Option<i32>,
    /// What hurting a foe counts for, given what his side is after.
    blow_worth: f32,
    movement: i32,
    /// The track that movement draws on, its top level, and what movement costs.
    toll: Option<(TrackId, i32, MovementCost)>,
    /// What a level is worth on that track.
    level_worth: OnceCell<f32>,
}

impl<'a> Ground<'a> {
    pub fn new(stakes: &'a Stakes<'a>, under_fire: f32) -> Self {
        let Stakes { view, appraisal, me, .. } = *stakes;
        let (setup, progress) = (view.setup, view.progress);
        let aim = if setup.runners() == Some(me.side) {
            Aim::Escape
        } else if stakes.need_only_survive() {
            Aim::Survive
        } else {
            Aim::Win
        };
        let hunting = aim == Aim::Win && setup.runners().is_some();
        let share_of =
            |rounds: u32| (progress.round - progress.fight_began + 1) as f32 / rounds as f32;
        let time_gone = setup.victory.survive.map(share_of);
        let pack = Pack::new(stakes, !hunting && time_gone.is_none());
        let muster = pack.as_ref().map_or(Muster::Skipped, |pack| pack.muster);

        let goal = likeliest_foe(stakes, pack.as_ref());
        let rates = goal.map(|foe| appraisal.rates(me, foe)).unwrap_or_default();
        let shoots = rates.prefers_range();
        let reach = rates.melee.map_or(1, |(weapon, _)| me.weapon(weapon).reach.farthest);
        let striking_distance = if shoots { rates.range.min(STAND_OFF) } else { reach + 1 };

        let clock = if hunting {
            1.0
        } else {
            time_gone.map_or(0.0, |gone| SIEGE_URGE + SIEGE_URGE_GROWTH * gone)
        };
        let urge = match aim {
            Aim::Win if muster != Muster::Gathering => {
                restlessness(stakes) + pack.as_ref().map_or(0.0, Pack::urge) + clock
            }
            _ => 0.0,
        };
        let holds_on = aim == Aim::Win && !shoots && !pack.as_ref().is_some_and(Pack::is_relieved);
        let in_contact = goal.is_some_and(|goal| goal.distance_to(me) <= striking_distance);
        let contact = if holds_on && in_contact { CONTACT } else { 0.0 };
        let haste = match aim {
            Aim::Escape => FLIGHT,
            Aim::Survive => 0.0,
            Aim::Win if hunting => CHASE,
            Aim::Win if muster == Muster::Gathered || stakes.allies_are_engaged() => HURRY + urge,
            Aim::Win => STROLL + urge + if shoots { 0.0 } else { under_fire },
        };
        let screen = goal.filter(|_| shoots && aim == Aim::Win).and_then(|goal| {
            let in_front = stakes.allies.iter().filter(|ally| {
                ally.hp() > 0
                    && ally.sheet.movement > 0
                    && !appraisal.rates(ally, goal).prefers_range()
            });
            in_front.map(|ally| appraisal.route(ally.pose.hex, goal.pose.hex)).min()
        });
        let blow_worth = match (aim, stakes.rounds_to_survive()) {
            (Aim::Escape, _) => PARTING_SHOT,
            // Harm is no use to one who will have won before it tells.
            (Aim::Survive, Some(left)) => {
                (left * stakes.foes.len() as f32 / stakes.lasting[1]).min(1.0)
            }
            _ => 1.0,
        };
        let mut tracks = me.fatigue.table().own_tracks();
        Self {
            stakes,
            aim,
            pack,
            goal,
            striking_distance,
            shoots,
            urge,
            contact,
            haste,
            screen,
            blow_worth,
            movement: me.movement().max(1),
            toll: tracks.find_map(|(id, it)| Some((id, it.top, it.movement_cost?))),
            level_worth: OnceCell::new(),
        }
    }

    /// What harm to `foe` counts for, given his plan and what he is after.
    pub fn focus(&self, foe: &Fighter) -> f32 {
        self.pack.as_ref().map_or(1.0, |pack| pack.focus(foe)) * self.blow_worth
    }

    /// Whether he shoots, and has an ally to stand between him and his foe.
    pub fn is_screened(&self) -> bool {
        self.screen.is_some()
    }

    /// What harm to himself counts for.
    pub fn caution(&self) -> f32 {
        let company = match (self.stakes.allies.len(), self.stakes.foes.len()) {
            (0, 1) => CAUTION_IN_A_DUEL,
            (0, _) => CAUTION_OUTNUMBERED,
            _ => CAUTION_IN_A_BAND,
        };
        let aim = if self.aim == Aim::Survive { CAUTION_SURVIVING } else { 1.0 };
        self.stakes.doctrine.caution * company * aim * self.pack.as_ref().map_or(1.0, Pack::caution)
    }

    /// The worth of ending his turn on `hex`, having moved `hexes` to get there.
    pub fn worth(&self, hex: Hex, hexes: i32) -> f32 {
        let Stakes { view, appraisal, .. } = *self.stakes;
        if self.aim == Aim::Escape {
            let out = view.setup.map.terrain(hex) == Some(Terrain::Exit);
            return if out { FLIGHT } else { -self.journey(appraisal.route_to_exit(hex), hexes) };
        }
        let Some(goal) = self.goal else { return 0.0 };
        let (distance, route) =
            (hex.distance_to(goal.pose.hex), appraisal.route(hex, goal.pose.hex));
        let clear = if self.shoots {
            view.setup.map.in_sight(hex, goal.pose.hex)
        } else {
            route <= distance + 2
                && (distance > self.striking_distance
                    || view.setup.map.in_sight(hex, goal.pose.hex))
        };
        let to_go = if clear && distance <= self.striking_distance {
            0
        } else {
            (route - if clear { self.striking_distance } else { 1 }).max(1)
        };
        // He gains nothing by going ahead of those who screen him, and each hex ahead is one to go back.
        let to_go = self.screen.map_or(to_go, |screen| {
            let behind = route - screen - 1;
            if behind < 0 { to_go.min(1) - behind } else { to_go.min(behind + 1) }
        });
        // A runner will be a whole move further on by the time that he can be struck again.
        let lead = if view.setup.runners() == Some(goal.side) {
            goal.movement() + distance.min(self.striking_distance)
        } else {
            0
        };
        let planned =
            self.pack.as_ref().filter(|_| !self.shoots).map_or(0.0, |pack| pack.worth(hex));
        planned - self.journey(to_go + lead, hexes) - self.openness(hex)
            + if to_go == 0 { self.urge + self.contact } else { 0.0 }
    }

    /// The cost in time and breath of going `length` further, having just moved `hexes`.
    fn journey(&self, length: i32, hexes: i32) -> f32 {
        let me = self.stakes.me;
        let (length, movement) = (length.min(LONGEST_JOURNEY) as f32, self.movement);
        let Some((id, top, toll)) = self.toll else {
            return self.haste * length / movement as f32;
        };
        // Where movement is paid by the hex, he may amble, hold the speed he has, or speed up.
        let level = *self.level_worth.get_or_init(|| {
            let shortfall = |level| {
                let mut state = me.fatigue.state().clone();
                state[id] = level;
                self.stakes.shortfall(me, state)
            };
            self.stakes.doctrine.pacing * (shortfall(top) - shortfall(0)) / top.max(1) as f32
        });
        let at_speed = |speed: i32| {
            let turns = length / speed as f32;
            let rungs = turns.min(1.0) * toll.of(speed, movement, hexes) as f32
                + (turns - 1.0).max(0.0) * toll.of(speed, movement, speed) as f32;
            self.haste * turns + level * rungs
        };
        [1, hexes.max(1), movement].map(at_speed).into_iter().fold(f32::INFINITY, f32::min)
    }

    /// What it costs an outnumbered fighter to stand where many can get at him.
    fn openness(&self, hex: Hex) -> f32 {
        let Stakes { view, allies, foes, .. } = self.stakes;
        let spare = foes.len().saturating_sub(allies.len() + 1);
        if spare == 0 {
            return 0.0;
        }
        let approachable = |hex: &Hex| {
            matches!(
                view.setup.map.terrain(*hex),
                Some(Terrain::Open | Terrain::Rough | Terrain::Mud | Terrain::Exit)
            )
        };
        let open = hex.all_neighbors().into_iter().filter(approachable).count();
        OPEN_SIDE
            * spare.min(MOST_SPARE_FOES) as f32
            * open as f32
            * if self.aim == Aim::Survive { OPEN_SIDE_SURVIVING } else { 1.0 }
    }
}

/// The foe whom he can hurt most for the least walking.
fn likeliest_foe<'a>(stakes: &Stakes<'a>, pack: Option<&Pack>) -> Option<&'a Fighter<'a>> {
    let Stakes { appraisal, me, .. } = *stakes;
    let appeal = |foe: &Fighter| {
        let gain = appraisal.rates(me, foe).best()
            * stakes.of(foe).worth
            * pack.map_or(1.0, |pack| pack.focus(foe));
        (gain + LEAST_RATE)
            / (1.0 + FOE_FURTHER_OFF * appraisal.route(me.pose.hex, foe.pose.hex) as f32)
    };
    let rated = stakes.foes.iter().map(|&foe| (foe, appeal(foe)));
    rated.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(foe, _)| foe)
}

/// His urge to force the fight, which grows with each quiet round past his patience.
fn restlessness(stakes: &Stakes) -> f32 {
    let progress = stakes.view.progress;
    let patience =
        stakes.doctrine.patience - (progress.round - progress.fight_began) as f32 / WEARING;
    let overdue = (progress.quiet_rounds() as f32 - patience.max(0.0)).max(0.0);
    // The risk to each of many is priced as the whole side's, so their restlessness must be too.
    let crowd = 1.0 + RESTLESS_ALLY * stakes.allies.len().min(MOST_RESTLESS_ALLIES) as f32;
    RESTLESSNESS * overdue * (1.0 + RESTLESS_ROUND * overdue) * crowd
}
