//! The plan of a side that gangs up: pick the strongest foe, gather, surround him, take turns at
//! tiring him, and then kill him.

use super::{
    Role,
    constants::{
        APART, MOST_ATTACK, MOST_TOGETHER, MUSTER_PATIENCE, NEARNESS_AFAR, NEARNESS_AT_THREE,
        OPENING, TOGETHER, TOO_NEAR, WORTH_GOING_ROUND,
    },
    stakes::Stakes,
};
use crate::{
    board::{Facing, Hex},
    combat::Fighter,
};

/// How far a pack has got with arriving together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Muster {
    /// It does not try to, or there is no time.
    Skipped,
    Gathering,
    Gathered,
}

/// One member's view of the plan. Each works it out afresh from the board, and they agree.
pub(super) struct Pack<'a> {
    stakes: &'a Stakes<'a>,
    pub quarry: &'a Fighter<'a>,
    pub muster: Muster,
    /// What it is worth to have him on each side of the quarry.
    ring: [f32; 6],
}

impl<'a> Pack<'a> {
    /// The plan, if his doctrine has one and it fits: he has allies, and one foe is stronger than the rest together.
    pub fn new(stakes: &'a Stakes<'a>, has_time: bool) -> Option<Self> {
        let Stakes { view, appraisal, doctrine, .. } = *stakes;
        let strength = |foe: &Fighter| appraisal.of(foe.id).strength;
        let foes = stakes.foes.iter().copied().filter(|_| doctrine.focus > 0.0);
        let quarry =
            foes.reduce(|best, foe| if strength(foe) > strength(best) { foe } else { best })?;
        let the_rest: f32 =
            stakes.foes.iter().filter(|foe| foe.id != quarry.id).map(|foe| strength(foe)).sum();
        if stakes.allies.is_empty() || strength(quarry) < the_rest {
            return None;
        }
        let patient = view.progress.quiet_rounds() as f32 <= doctrine.patience + MUSTER_PATIENCE;
        let muster = if doctrine.muster == 0.0 || !has_time {
            Muster::Skipped
        } else if patient
            && !stakes.allies_are_engaged()
            && stakes.allies.iter().any(|ally| is_straggler(stakes, ally, quarry))
        {
            Muster::Gathering
        } else {
            Muster::Gathered
        };
        Some(Self {
            stakes,
            quarry,
            muster,
            ring: if doctrine.surround > 0.0 { ring(stakes, quarry) } else { [0.0; 6] },
        })
    }

    pub fn is_straggler(&self, member: &Fighter) -> bool {
        is_straggler(self.stakes, member, self.quarry)
    }

    /// What harm to `foe` counts for, against 1 for the quarry.
    pub fn focus(&self, foe: &Fighter) -> f32 {
        if foe.id == self.quarry.id { 1.0 } else { 1.0 / (1.0 + self.stakes.doctrine.focus) }
    }

    /// What harm to himself counts for: more, while he has the eye of a quarry who is still fresh.
    pub fn caution(&self) -> f32 {
        let Stakes { doctrine, me, .. } = self.stakes;
        let baiting = !is_worn(self.quarry) && self.quarry.pose.faces(me.pose.hex);
        if baiting { 1.0 + doctrine.wear_down } else { 1.0 }
    }

    /// What pressing in is worth. The quarry can strike only one of those who close together, so
    /// they share one risk.
    pub fn urge(&self) -> f32 {
        let presses = self.muster == Muster::Gathered && !self.is_relieved();
        if presses {
            TOGETHER
                * self.stakes.doctrine.muster
                * self.stakes.allies.len().min(MOST_TOGETHER) as f32
        } else {
            0.0
        }
    }

    /// Whether he is tired, and a fresh ally is at hand to keep the quarry busy while he rests.
    pub fn is_relieved(&self) -> bool {
        let Stakes { doctrine, me, allies, .. } = self.stakes;
        let can_step_in = |ally: &&Fighter| {
            !ally.fatigue.is_tired() && !ally.body.stunned && ally.distance_to(self.quarry) <= 3
        };
        doctrine.wear_down > 0.0
            && me.fatigue.is_tired()
            && !is_worn(self.quarry)
            && allies.iter().any(can_step_in)
    }

    /// What the plan makes of his standing on `hex`.
    pub fn worth(&self, hex: Hex) -> f32 {
        let Stakes { doctrine, allies, .. } = self.stakes;

        let centre = self.quarry.pose.hex;
        let distance = hex.distance_to(centre);
        let surrounding = self.ring[Facing::towards(centre, hex) as usize] * nearness(distance);
        let safe = safe_distance(self.quarry);
        if self.muster != Muster::Gathering || distance > safe + 1 {
            return surrounding;
        }
        // Too near the quarry he falls back, and towards the others.
        let straggler = allies.iter().map(|ally| ally.pose.hex.distance_to(hex)).max().unwrap_or(0);
        surrounding
            - doctrine.muster
                * (TOO_NEAR * (safe - distance).max(0) as f32 + APART * straggler as f32)
    }

    /// Whether another side of the quarry would serve much better than his own.
    pub fn could_close_the_ring(&self) -> bool {
        let here = self.worth(self.stakes.me.pose.hex);
        self.ring.iter().any(|&there| there > here + WORTH_GOING_ROUND)
    }

    /// His part in the plan, to judge by what he has chosen.
    pub fn role(&self, hex: Hex, attacks: bool, rests: bool) -> Role {
        let (distance, in_view) =
            (hex.distance_to(self.quarry.pose.hex), self.quarry.pose.faces(hex));
        match () {
            () if attacks && is_worn(self.quarry) => Role::Finish,
            () if attacks && in_view => Role::Harry,
            () if rests => Role::Recover,
            () if self.muster == Muster::Gathering => Role::Muster,
            () if !in_view && distance <= 3 => Role::Flank,
            () if distance <= 2 => Role::Bait,
            () => Role::Close,
        }
    }
}

/// Whether `member` fights hand to hand, and has yet to come up to where the pack gathers.
fn is_straggler(stakes: &Stakes, member: &Fighter, quarry: &Fighter) -> bool {
    member.sheet.movement > 0
        && !stakes.appraisal.rates(member, quarry).prefers_range()
        && stakes.appraisal.route(member.pose.hex, quarry.pose.hex) > safe_distance(quarry) + 1
}

/// Just beyond the quarry's All-Out Attack.
fn safe_distance(quarry: &Fighter) -> i32 {
    quarry.movement() / 2 + 2
}

/// How much of a threat a fighter is next turn, from this many hexes away.
fn nearness(distance: i32) -> f32 {
    match distance {
        ..=2 => 1.0,
        3 => NEARNESS_AT_THREE,
        far => NEARNESS_AFAR / far as f32,
    }
}

/// What he would add to the ring round the quarry from each of its sides, given that the quarry
/// will turn to whichever facing leaves him least open.
fn ring(stakes: &Stakes, quarry: &Fighter) -> [f32; 6] {
    let from_ahead = |facing: usize, side: usize| (side + 6 - facing) % 6;
    let mut open = [0.0; 6];
    for ally in stakes.allies.iter().filter(|ally| !ally.body.stunned && !ally.is_prone()) {
        let side = Facing::towards(quarry.pose.hex, ally.pose.hex) as usize;
        for (facing, open) in open.iter_mut().enumerate() {
            *open += nearness(ally.distance_to(quarry)) * OPENING[from_ahead(facing, side)];
        }
    }
    // A soft minimum: he has blows of his own to strike, so he cannot always take the safest facing.
    let left_open = |safety: [f32; 6]| -libm::logf(safety.iter().sum());
    let (safety, spoiled) = (open.map(|it| libm::expf(-it)), OPENING.map(|it| libm::expf(-it)));
    let with_him_at = |side| {
        left_open(std::array::from_fn(|facing| safety[facing] * spoiled[from_ahead(facing, side)]))
    };
    let (scale, without) = (
        stakes.doctrine.surround * stakes.of(stakes.me).attack.min(MOST_ATTACK),
        left_open(safety),
    );
    std::array::from_fn(|side| scale * (with_him_at(side) - without))
}

/// Whether the time for tiring him is over: he is tired, or cannot be, or is badly hurt or down.
pub(super) fn is_worn(fighter: &Fighter) -> bool {
    let can_tire = fighter.fatigue.table().has_levels();
    fighter.fatigue.is_tired()
        || !can_tire
        || 3 * fighter.hp() < fighter.sheet.hp
        || fighter.body.stunned
        || fighter.is_prone()
}
