//! The plan of a side that gangs up: pick the strongest foe, gather, surround him, take turns at
//! tiring him, and then kill him.

use std::cell::OnceCell;

use super::constants::{
    ENGAGED, MOST_ATTACK, MOST_TOGETHER, NEARNESS_AFAR, NEARNESS_AT_THREE, OPENING,
    ROUNDS_TO_GATHER, TOGETHER, TOO_NEAR, WORTH_GOING_ROUND, WORTH_TIRING,
};
use super::valuation::Valuation;
use crate::ai::{PackPart, objective::WinCondition};
use crate::board::{Facing, Hex};
use crate::combat::{Exertion, Fighter, Role};

/// One member's view of the plan. Each works it out afresh from the board, and they agree.
pub struct Pack<'a> {
    valuation: &'a Valuation<'a>,
    pub quarry: &'a Fighter<'a>,
    /// Some of it have yet to come up, and the rest are waiting for them.
    pub is_gathering: bool,
    /// How much is still to be had by tiring the quarry before going for the kill, from 0 to 1.
    pub left_to_wear: f32,
    /// How far a fresher ally at hand frees him to rest, from 0 to 1.
    pub relief: f32,
    /// What it is worth to have him on each side of the quarry.
    ring: OnceCell<[f32; 6]>,
}

impl<'a> Pack<'a> {
    /// The plan, if his doctrine has one, he has allies, and one foe is stronger than the rest together.
    pub fn new(valuation: &'a Valuation<'a>) -> Option<Self> {
        let Valuation { view, stats, doctrine, me, allies, foes, win_condition, .. } = valuation;
        if doctrine.focus == 0.0 || allies.is_empty() {
            return None;
        }
        let strength = |foe: &Fighter| stats.of(foe.id).strength;
        let stronger = |best, foe| if strength(foe) > strength(best) { foe } else { best };
        let quarry = foes.iter().copied().reduce(stronger)?;
        let the_rest = foes.iter().filter(|foe| foe.id != quarry.id);
        if strength(quarry) < the_rest.map(|foe| strength(foe)).sum() {
            return None;
        }
        let mut pack = Self {
            valuation,
            quarry,
            is_gathering: false,
            left_to_wear: 0.0,
            relief: 0.0,
            ring: OnceCell::new(),
        };
        let has_time =
            *win_condition == WinCondition::Defeat && valuation.rounds_to_survive().is_none();
        let members = || allies.iter().chain([me]);
        pack.is_gathering = doctrine.muster > 0.0
            && has_time
            && view.progress.quiet_rounds() < ROUNDS_TO_GATHER
            && members().all(|member| member.distance_to(quarry) >= pack.gathering_distance())
            && members().any(|member| pack.is_straggler(member));
        if doctrine.wear_down > 0.0 && doctrine.attrition > 0.0 {
            pack.left_to_wear = left_to_wear(valuation, quarry);
            pack.relief = pack.left_to_wear * lead_in_freshness(valuation, quarry);
        }
        Some(pack)
    }

    /// How far from the quarry it gathers: just beyond a step and a blow of his.
    pub fn gathering_distance(&self) -> i32 {
        let Valuation { stats, me, .. } = self.valuation;
        stats.rates(self.quarry, me).melee_reach + 2
    }

    /// Whether `member` is fit to fight hand to hand, and is more than a Move from where the pack gathers.
    pub fn is_straggler(&self, member: &Fighter) -> bool {
        let stats = self.valuation.stats;
        member.can_move()
            && member.hp() > 0
            && stats.of(member.id).role == Role::Front
            && stats.route(member.pose.hex, self.quarry.pose.hex)
                > self.gathering_distance() + member.movement()
    }

    /// What harm to `foe` counts for, against 1 for the quarry.
    pub fn focus(&self, foe: &Fighter) -> f32 {
        if foe.id == self.quarry.id { 1.0 } else { 1.0 / (1.0 + self.valuation.doctrine.focus) }
    }

    /// What harm to himself counts for: more, while he has the eye of a quarry who is still fresh.
    pub fn caution(&self) -> f32 {
        let Valuation { doctrine, me, .. } = self.valuation;
        let is_bait = self.quarry.pose.faces(me.pose.hex);
        if is_bait { 1.0 + doctrine.wear_down * self.left_to_wear } else { 1.0 }
    }

    /// What pressing in is worth. The quarry can strike only one of those who close together, so
    /// they share one risk.
    pub fn urge(&self) -> f32 {
        let together = if self.is_gathering { 0 } else { self.allies_ready().min(MOST_TOGETHER) };
        TOGETHER * self.valuation.doctrine.muster * together as f32 * (1.0 - self.relief)
    }

    /// What the plan makes of his standing on `hex`.
    pub fn worth(&self, hex: Hex) -> f32 {
        let distance = hex.distance_to(self.quarry.pose.hex);
        let too_near = if self.is_gathering { self.gathering_distance() - distance } else { 0 };
        self.surrounding(hex) - self.valuation.doctrine.muster * TOO_NEAR * too_near.max(0) as f32
    }

    /// What he adds to the ring round the quarry by standing on `hex`.
    pub fn surrounding(&self, hex: Hex) -> f32 {
        let centre = self.quarry.pose.hex;
        self.ring()[Facing::towards(centre, hex) as usize] * nearness(hex.distance_to(centre))
    }

    /// Whether `member` could strike the quarry at full skill on his next turn.
    fn is_ready(&self, member: &Fighter) -> bool {
        member.distance_to(self.quarry) <= member.movement() / 2 + 1
            && !member.body.stunned
            && !member.is_prone()
    }

    pub fn allies_ready(&self) -> usize {
        self.valuation.allies.iter().filter(|ally| self.is_ready(ally)).count()
    }

    /// Whether another side of the quarry would serve much better than his own.
    pub fn could_close_the_ring(&self) -> bool {
        let here = self.worth(self.valuation.me.pose.hex);
        self.ring().iter().any(|&there| there > here + WORTH_GOING_ROUND)
    }

    fn ring(&self) -> &[f32; 6] {
        self.ring.get_or_init(|| ring(self.valuation, self.quarry))
    }

    /// His part in the plan, to judge by what he has chosen.
    pub fn part(&self, hex: Hex, attacks: bool, rests: bool) -> PackPart {
        let distance = hex.distance_to(self.quarry.pose.hex);
        let is_in_view = self.quarry.pose.faces(hex);
        match () {
            () if attacks && self.left_to_wear < 0.5 => PackPart::Finish,
            () if attacks && is_in_view => PackPart::Harry,
            () if rests => PackPart::Recover,
            () if self.is_gathering => PackPart::Muster,
            () if !is_in_view && distance <= ENGAGED + 1 => PackPart::Flank,
            () if distance <= ENGAGED => PackPart::Bait,
            () => PackPart::Close,
        }
    }
}

fn left_to_wear(valuation: &Valuation, quarry: &Fighter) -> f32 {
    if quarry.is_badly_wounded() || quarry.body.stunned || quarry.is_prone() {
        return 0.0;
    }
    let per_blow = valuation.of_tiring(quarry, Exertion::Defence)
        + valuation.of_tiring(quarry, Exertion::Attacked);
    (per_blow / WORTH_TIRING).clamp(0.0, 1.0) * (1.0 - valuation.tiredness(quarry))
}

/// How much fresher than he is the freshest ally who could keep the quarry busy, from 0 to 1.
fn lead_in_freshness(valuation: &Valuation, quarry: &Fighter) -> f32 {
    let own = valuation.tiredness(valuation.me);
    if own == 0.0 {
        return 0.0;
    }
    let can_step_in =
        |ally: &&&Fighter| !ally.body.stunned && ally.distance_to(quarry) <= ENGAGED + 1;
    let at_hand = valuation.allies.iter().filter(can_step_in);
    at_hand.map(|ally| own - valuation.tiredness(ally)).fold(0.0, f32::max)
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
fn ring(valuation: &Valuation, quarry: &Fighter) -> [f32; 6] {
    let opening = |facing: usize, side: usize| OPENING[(side + 6 - facing) % 6];
    let mut open = [0.0; 6];
    for ally in valuation.allies.iter().filter(|ally| !ally.body.stunned && !ally.is_prone()) {
        let side = Facing::towards(quarry.pose.hex, ally.pose.hex) as usize;
        for (facing, open) in open.iter_mut().enumerate() {
            *open += nearness(ally.distance_to(quarry)) * opening(facing, side);
        }
    }
    // A soft minimum: he has blows of his own to strike, so he cannot always take the safest facing.
    let left_open = |safety: [f32; 6]| -libm::logf(safety.iter().sum());
    let safety = open.map(|open| libm::expf(-open));
    let spoiled = OPENING.map(|opening| libm::expf(-opening));
    let with_him_at = |side: usize| {
        left_open(std::array::from_fn(|facing| safety[facing] * spoiled[(side + 6 - facing) % 6]))
    };
    let scale = valuation.doctrine.surround * valuation.of(valuation.me).attack.min(MOST_ATTACK);
    let without_him = left_open(safety);
    std::array::from_fn(|side| scale * (with_him_at(side) - without_him))
}
