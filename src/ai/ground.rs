//! Where a fighter wants to be, beyond the next exchange of blows: near his foe, at the exit, or
//! in his place in the pack.

use super::{Role, stakes::Stakes};
use crate::{
    board::{Facing, Hex, Terrain},
    combat::Fighter,
};

/// What a turn of delay costs when nobody is fighting yet, and so nothing is lost but time.
const STROLL: f32 = 0.35;
/// What it costs when others are fighting.
const HURRY: f32 = 1.0;
/// What it costs when he is running for an exit.
const FLIGHT: f32 = 3.0;
/// What it costs when his prey is running for one.
const CHASE: f32 = 5.0;
/// What hurting a foe counts for when he wins by getting away.
const PARTING_SHOT: f32 = 0.3;
/// How much his urge to fight grows with each round past his patience.
const RESTLESSNESS: f32 = 0.4;
/// What it costs to break off: somebody must close again, and whoever does is struck first.
const CONTACT: f32 = 0.5;
/// Rounds of a fight that wear away one round of his patience.
const WEARING: f32 = 8.0;
/// The range that an archer or a caster likes.
const STAND_OFF: i32 = 6;
/// What closing with the quarry is worth, for each ally who will close with him.
const TOGETHER: f32 = 0.25;
/// Extra rounds that a pack will wait for its stragglers.
const MUSTER_PATIENCE: f32 = 5.0;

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
    /// The foe whom his side is ganging up on.
    pub quarry: Option<&'a Fighter<'a>>,
    /// The foe whom he is making for.
    pub goal: Option<&'a Fighter<'a>>,
    /// The distance from which he can attack that foe next turn.
    pub striking_distance: i32,
    pub shoots: bool,
    /// What forcing the fight is worth, after too long without a blow.
    pub urge: f32,
    /// What staying within striking distance is worth, if he is there already.
    contact: f32,
    /// The pack is still gathering.
    pub mustering: bool,
    /// What a turn of delay costs.
    haste: f32,
    /// What it is worth to the pack to have him on each side of the quarry.
    encirclement: [f32; 6],
}

impl<'a> Ground<'a> {
    pub fn new(stakes: &'a Stakes<'a>, under_fire: f32) -> Self {
        let Stakes { scene, appraisal, doctrine, me, .. } = *stakes;
        let (setup, progress) = (scene.setup, scene.progress);
        let aim = if setup.runners() == Some(me.side) {
            Aim::Escape
        } else if setup.victory.survive.is_some() && setup.survivors() == me.side {
            Aim::Survive
        } else {
            Aim::Win
        };
        let strength = |foe: &&Fighter| appraisal.of(foe.id).strength;
        let quarry = stakes
            .foes
            .iter()
            .copied()
            .filter(|_| doctrine.focus > 0.0)
            .reduce(|best, foe| if strength(&foe) > strength(&best) { foe } else { best });
        let appeal = |foe: &Fighter| {
            let gain =
                appraisal.rates(me, foe).best() * stakes.of(foe).worth * focus(stakes, quarry, foe);
            (gain + 0.01) / (1.0 + 0.3 * appraisal.route(me.pose.hex, foe.pose.hex) as f32)
        };
        let goal = stakes
            .foes
            .iter()
            .map(|&foe| (foe, appeal(foe)))
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
            .map(|(foe, _)| foe);
        let rates = goal.map(|foe| appraisal.rates(me, foe)).unwrap_or_default();
        let shoots = rates.prefers_range();
        let striking_distance = if shoots {
            rates.range.min(STAND_OFF)
        } else {
            rates.melee.map_or(1, |(weapon, _)| me.weapon(weapon).reach.farthest) + 1
        };

        let quiet = (progress.round - progress.last_attack) as f32;
        let hunting = aim == Aim::Win && setup.runners().is_some();
        // How much of the time that his side has to win in is gone.
        let time_gone = setup
            .victory
            .survive
            .map(|rounds| (progress.round - progress.fight_began + 1) as f32 / rounds as f32);
        let engaged = |ally: &&Fighter| stakes.foes.iter().any(|foe| foe.distance_to(ally) <= 2);
        let fighting = stakes.allies.iter().any(engaged);
        let musters =
            doctrine.muster > 0.0 && !stakes.allies.is_empty() && !hunting && time_gone.is_none();
        let mustering = musters
            && !fighting
            && quiet <= doctrine.patience + MUSTER_PATIENCE
            && quarry.is_some_and(|quarry| has_stragglers(stakes, quarry));
        // The risk to each of many is priced as the whole side's, so their restlessness must be too.
        let overdue = (quiet
            - (doctrine.patience - (progress.round - progress.fight_began) as f32 / WEARING)
                .max(0.0))
        .max(0.0);
        let restless = RESTLESSNESS
            * overdue
            * (1.0 + 0.3 * overdue)
            * (1.0 + 0.3 * stakes.allies.len().min(5) as f32);
        // The quarry can strike only one of those who close together, so they share one risk.
        let together = if musters {
            TOGETHER * doctrine.muster * stakes.allies.len().min(4) as f32
        } else {
            0.0
        };
        let urge = match aim {
            Aim::Win if !mustering => {
                restless
                    + together
                    + if hunting { 1.0 } else { time_gone.map_or(0.0, |gone| 0.5 + 2.0 * gone) }
            }
            _ => 0.0,
        };
        let in_contact = aim == Aim::Win
            && !shoots
            && goal.is_some_and(|goal| goal.distance_to(me) <= striking_distance);
        let contact = if in_contact { CONTACT } else { 0.0 };
        let haste = match aim {
            Aim::Escape => FLIGHT,
            Aim::Survive => 0.0,
            Aim::Win if hunting => CHASE,
            Aim::Win if fighting || (musters && !mustering) => HURRY + urge,
            Aim::Win => STROLL + urge + if shoots { 0.0 } else { under_fire },
        };
        Self {
            stakes,
            aim,
            quarry,
            goal,
            striking_distance,
            shoots,
            urge,
            contact,
            mustering,
            haste,
            encirclement: quarry
                .filter(|_| doctrine.surround > 0.0)
                .map_or([0.0; 6], |quarry| encirclement(stakes, quarry)),
        }
    }

    /// What harm to `foe` counts for under his doctrine, against 1 for the quarry.
    pub fn focus(&self, foe: &Fighter) -> f32 {
        focus(self.stakes, self.quarry, foe)
            * if self.aim == Aim::Escape { PARTING_SHOT } else { 1.0 }
    }

    /// What harm to himself counts for.
    pub fn caution(&self) -> f32 {
        let Stakes { doctrine, me, .. } = *self.stakes;
        let baiting = self.quarry.is_some_and(|quarry| {
            !self.stakes.allies.is_empty() && !is_worn(quarry) && quarry.pose.faces(me.pose.hex)
        });
        // Found by play: in a duel nothing hurries him, while in a band others pay for his care.
        let company = match (self.stakes.allies.len(), self.stakes.foes.len()) {
            (0, 1) => 1.1,
            (0, _) => 0.9,
            _ => 0.75,
        };
        doctrine.caution
            * company
            * if self.aim == Aim::Survive { 1.5 } else { 1.0 }
            * if baiting { 1.0 + doctrine.wear_down } else { 1.0 }
    }

    /// The worth of ending his turn on `hex`, having moved `hexes` to get there.
    pub fn worth(&self, hex: Hex, hexes: i32) -> f32 {
        let Stakes { scene, appraisal, .. } = *self.stakes;
        if self.aim == Aim::Escape {
            let out = scene.setup.map.terrain(hex) == Some(Terrain::Exit);
            return if out { FLIGHT } else { -self.journey(appraisal.route_to_exit(hex), hexes) };
        }
        let Some(goal) = self.goal else { return 0.0 };
        let (distance, route) =
            (hex.distance_to(goal.pose.hex), appraisal.route(hex, goal.pose.hex));
        let clear = if self.shoots {
            scene.setup.map.in_sight(hex, goal.pose.hex)
        } else {
            route <= distance + 2
                && (distance > self.striking_distance
                    || scene.setup.map.in_sight(hex, goal.pose.hex))
        };
        let to_go = if clear && distance <= self.striking_distance {
            0
        } else {
            (route - if clear { self.striking_distance } else { 1 }).max(1)
        };
        // A runner will be a whole move further on by the time that he can be struck again.
        let lead = if scene.setup.runners() == Some(goal.side) {
            goal.movement() + distance.min(self.striking_distance)
        } else {
            0
        };
        self.plan(hex) - self.journey(to_go + lead, hexes) - self.openness(hex)
            + if to_go == 0 { self.urge + self.contact } else { 0.0 }
    }

    /// The cost in time and breath of going `length` further, having just moved `hexes`.
    fn journey(&self, length: i32, hexes: i32) -> f32 {
        let me = self.stakes.me;
        let (length, movement) = (length.min(200) as f32, me.movement().max(1));
        let mut tolls = me
            .outlook
            .gauges
            .iter()
            .enumerate()
            .filter_map(|(index, gauge)| Some((index, gauge, gauge.ladder.toll?)));
        let Some((index, gauge, toll)) = tolls.next() else {
            return self.haste * length / movement as f32;
        };
        // Where movement is paid by the hex, he may amble, hold the speed he has, or speed up.
        let rung =
            self.stakes.doctrine.pacing * self.stakes.rung_values(me, index).mean_rung(gauge);
        let at_speed = |speed: i32| {
            let turns = length / speed as f32;
            let rungs = turns.min(1.0) * toll.of(speed, movement, hexes) as f32
                + (turns - 1.0).max(0.0) * toll.of(speed, movement, speed) as f32;
            self.haste * turns + rung * rungs
        };
        [1, hexes.max(1), movement].map(at_speed).into_iter().fold(f32::INFINITY, f32::min)
    }

    /// What it costs an outnumbered fighter to stand where many can get at him.
    fn openness(&self, hex: Hex) -> f32 {
        let Stakes { scene, allies, foes, .. } = self.stakes;
        let spare = foes.len().saturating_sub(allies.len() + 1);
        if spare == 0 {
            return 0.0;
        }
        let approachable = |hex: &Hex| {
            matches!(
                scene.setup.map.terrain(*hex),
                Some(Terrain::Open | Terrain::Rough | Terrain::Mud | Terrain::Exit)
            )
        };
        let open = hex.all_neighbors().into_iter().filter(approachable).count();
        0.02 * spare.min(3) as f32 * open as f32 * if self.aim == Aim::Survive { 2.0 } else { 1.0 }
    }

    /// Whether another side of the quarry would serve the pack much better than his own.
    pub fn could_close_the_ring(&self) -> bool {
        let here = self.plan(self.stakes.me.pose.hex);
        self.encirclement.iter().any(|&there| there > here + 0.4)
    }

    /// What the pack's plan makes of his standing on `hex`.
    pub fn plan(&self, hex: Hex) -> f32 {
        let Stakes { doctrine, allies, .. } = self.stakes;
        let Some(quarry) = self.quarry.filter(|_| !allies.is_empty() && !self.shoots) else {
            return 0.0;
        };
        let distance = hex.distance_to(quarry.pose.hex);
        let spread =
            self.encirclement[Facing::towards(quarry.pose.hex, hex) as usize] * nearness(distance);
        let safe = safe_distance(quarry);
        if !self.mustering {
            return spread;
        }
        // Too near the quarry he falls back, and towards the others.
        let straggler = allies.iter().map(|ally| ally.pose.hex.distance_to(hex)).max().unwrap_or(0);
        spread
            - doctrine.muster
                * (0.3 * (safe - distance).max(0) as f32
                    + if distance <= safe + 1 { 0.05 * straggler as f32 } else { 0.0 })
    }

    /// His part in the plan, to judge by what he has chosen.
    pub fn role(&self, hex: Hex, attacks: bool, rests: bool) -> Option<Role> {
        let quarry = self.quarry.filter(|_| !self.stakes.allies.is_empty())?;
        let (distance, in_view) = (hex.distance_to(quarry.pose.hex), quarry.pose.faces(hex));
        Some(match () {
            () if attacks && is_worn(quarry) => Role::Finish,
            () if attacks && in_view => Role::Harry,
            () if rests => Role::Recover,
            () if self.mustering => Role::Muster,
            () if !in_view && distance <= 3 => Role::Flank,
            () if distance <= 2 => Role::Bait,
            () => Role::Close,
        })
    }
}

fn has_stragglers(stakes: &Stakes, quarry: &Fighter) -> bool {
    let comes_to_grips = |ally: &&&Fighter| {
        ally.sheet.movement > 0 && !stakes.appraisal.rates(ally, quarry).prefers_range()
    };
    stakes.allies.iter().filter(comes_to_grips).any(|ally| {
        stakes.appraisal.route(ally.pose.hex, quarry.pose.hex) > safe_distance(quarry) + 1
    })
}

/// Just beyond the quarry's All-Out Attack.
fn safe_distance(quarry: &Fighter) -> i32 {
    quarry.movement() / 2 + 2
}

/// How much of a threat a fighter is next turn, from this many hexes away.
fn nearness(distance: i32) -> f32 {
    match distance {
        ..=2 => 1.0,
        3 => 0.8,
        far => 1.6 / far as f32,
    }
}

/// What he would add to the ring round the quarry from each of its sides, given that the quarry
/// will turn to whichever facing leaves him least open.
fn encirclement(stakes: &Stakes, quarry: &Fighter) -> [f32; 6] {
    /// What an attack is worth from each side of a fighter, clockwise from straight ahead.
    const OPENING: [f32; 6] = [0.0, 0.0, 1.0, 3.0, 1.0, 0.0];
    let opening = |facing: usize, side: usize| OPENING[(side + 6 - facing) % 6];
    let mut open = [0.0; 6];
    for ally in stakes.allies.iter().filter(|ally| !ally.body.stunned && !ally.is_prone()) {
        let side = Facing::towards(quarry.pose.hex, ally.pose.hex) as usize;
        for (facing, open) in open.iter_mut().enumerate() {
            *open += nearness(ally.distance_to(quarry)) * opening(facing, side);
        }
    }
    // He has blows of his own to strike, so he cannot always take the very safest facing.
    let left_open = |open: [f32; 6]| -(open.iter().map(|open| (-open).exp()).sum::<f32>()).ln();
    let scale = stakes.doctrine.surround * stakes.of(stakes.me).attack.min(1.5);
    std::array::from_fn(|side| {
        scale
            * (left_open(std::array::from_fn(|facing| open[facing] + opening(facing, side)))
                - left_open(open))
    })
}

fn focus(stakes: &Stakes, quarry: Option<&Fighter>, foe: &Fighter) -> f32 {
    if quarry.is_none_or(|quarry| quarry.id == foe.id) {
        1.0
    } else {
        1.0 / (1.0 + stakes.doctrine.focus)
    }
}

/// Whether the time for tiring him is over: he is half out of breath, or badly hurt, or down.
pub(super) fn is_worn(fighter: &Fighter) -> bool {
    let winded = fighter
        .outlook
        .gauges
        .iter()
        .any(|gauge| gauge.below_top() > 0 && 2 * gauge.below_top() >= gauge.ladder.top());
    let can_tire = fighter.outlook.gauges.iter().any(|gauge| gauge.ladder.top() > 0);
    winded
        || !can_tire
        || 3 * fighter.hp() < fighter.sheet.hp
        || fighter.body.stunned
        || fighter.is_prone()
}
