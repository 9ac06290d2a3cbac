//! What a fighter's foes can do to him before his next turn, wherever and however he stands.

use std::cell::Cell;

use smallvec::SmallVec;

use super::constants::{
    CHARGER_EXPOSED, DOUBLE_ATTACK, HITS_PER_POINT, LUNGE, MOST_THREATS, SHOT_FROM,
};
use super::{
    harm::{Guard, any_blow, lands},
    threat_from_foe::ThreatFromFoe,
    valuation::Valuation,
};
use crate::{
    board::{AttackArc, Facing, Hex, Pose},
    combat::{BonusAgainst, Fighter, FighterTurnState, Maneuver, range_penalty},
};

const APPROACHES: [AttackArc; 4] =
    [AttackArc::Front, AttackArc::ShieldSide, AttackArc::WeaponSide, AttackArc::Rear];

/// How a foe can come at one hex.
#[derive(Debug, Clone, Copy, Default)]
struct Access {
    /// The sides of the hex that he can attack through with a step, a bit for each [`Facing`].
    stepping: u8,
    /// The side that he is on now.
    home: Facing,
    /// The sides that he can reach with an All-Out Attack.
    lunging: u8,
    /// He can get there with a Move and Attack.
    charging: bool,
    /// The worth of his missiles here.
    shot: f32,
    /// Coming here sets off his Wait.
    ambush: bool,
    /// There is room to retreat from him.
    room: bool,
}

/// How every foe can come at one hex.
#[derive(Debug, Clone, Default)]
pub struct Exposure(SmallVec<[Access; 4]>);

/// The same in brief.
#[derive(Debug, Clone, Copy, Default)]
pub struct Danger {
    /// How many foes could attack him with no more than a step, and how many more with half their Move.
    pub stepping: u8,
    pub lunging: u8,
    pub is_charged: bool,
    pub is_ambushed: bool,
    /// He has no room to retreat from one who could step up to him.
    pub is_cornered: bool,
    pub is_shot_at: bool,
}

impl Danger {
    /// Whether a foe could attack him at full skill.
    pub fn is_pressing(self) -> bool {
        self.stepping + self.lunging > 0 || self.is_shot_at
    }

    /// Whether a foe could get to him on one turn, and attack.
    pub fn can_be_reached(self) -> bool {
        self.stepping + self.lunging > 0 || self.is_charged
    }

    pub fn is_out_of_all_reach(self) -> bool {
        !(self.is_pressing() || self.is_charged || self.is_ambushed)
    }
}

impl Exposure {
    /// What missiles cost him a round there.
    pub fn under_fire(&self) -> f32 {
        self.0.iter().map(|access| access.shot).sum()
    }

    pub fn danger(&self) -> Danger {
        let mut danger = Danger::default();
        for access in &self.0 {
            danger.stepping += u8::from(access.stepping != 0);
            danger.lunging += u8::from(access.stepping == 0 && access.lunging != 0);
            danger.is_charged |= access.charging;
            danger.is_ambushed |= access.ambush;
            danger.is_cornered |= access.stepping != 0 && !access.room;
            danger.is_shot_at |= access.shot > 0.0;
        }
        danger
    }
}

/// What a foe nets from attacking him.
#[derive(Debug, Clone, Copy, Default)]
struct Blows {
    plain: f32,
    all_out: f32,
}

impl Blows {
    fn best(self) -> f32 {
        self.plain.max(self.all_out)
    }
}

/// A stance that he might take, with its defences worked out as they are needed.
pub struct Posture {
    turn_state: FighterTurnState,
    guards: [Cell<Option<Guard>>; 4],
    /// By foe, approach, and whether he meets it retreating, standing or late.
    blows: Vec<[[Cell<Option<Blows>>; 3]; 4]>,
}

impl Posture {
    fn is_open(&self) -> bool {
        matches!(self.turn_state.maneuver, Some(Maneuver::AllOutAttack(..)))
    }
}

pub struct Threats<'a> {
    valuation: &'a Valuation<'a>,
    from_foes: Vec<ThreatFromFoe<'a>>,
}

impl<'a> Threats<'a> {
    pub fn new(valuation: &'a Valuation<'a>) -> Self {
        let me = valuation.me;
        let acts_next_turn = |foe: &&&Fighter| !foe.body.stunned && foe.may_attack_next_turn();
        let could_matter = |foe: &&&Fighter| {
            foe.distance_to(me) <= me.sprint() + foe.sprint() + 3
                || valuation.stats.rates(foe, me).is_ranged()
        };
        let mut near: SmallVec<[_; 8]> =
            valuation.foes.iter().filter(acts_next_turn).filter(could_matter).copied().collect();
        near.sort_by_key(|foe| foe.distance_to(me));
        Self {
            valuation,
            from_foes: near
                .into_iter()
                .take(MOST_THREATS)
                .map(|foe| ThreatFromFoe::new(valuation, foe))
                .collect(),
        }
    }

    /// The stance that `maneuver` would leave him in.
    pub fn posture(&self, maneuver: Maneuver) -> Posture {
        let me = self.valuation.me;
        let attacked_with = maneuver.strike().map(|strike| strike.weapon);
        let turn_state =
            FighterTurnState { attacked_with, ..me.turn_state.taking(maneuver, me.pose.hex) };
        Posture {
            turn_state,
            guards: Default::default(),
            blows: vec![Default::default(); self.from_foes.len()],
        }
    }

    pub fn exposure(&self, hex: Hex) -> Exposure {
        let Valuation { view, stats, me, .. } = *self.valuation;
        let access = self.from_foes.iter().map(|threat| {
            let foe = threat.foe;
            let distance = threat.foe.pose.hex.distance_to(hex);
            let mut access =
                Access { home: Facing::towards(hex, foe.pose.hex), ..Access::default() };
            if threat.shot > 0.0
                && distance <= threat.range
                && view.setup.map.in_sight(foe.pose.hex, hex)
            {
                access.shot =
                    threat.shot * libm::powf(HITS_PER_POINT, (range_penalty(distance) + 2) as f32);
            }
            let Some(weapon) = threat.melee.map(|(weapon, ..)| foe.weapon(weapon)) else {
                return access;
            };
            access.ambush = foe.turn_state.waiting
                && hex != me.pose.hex
                && weapon.covers(distance)
                && foe.pose.faces(hex);
            if distance <= weapon.reach.farthest + 1 {
                for &step in threat.steps.iter().filter(|&&step| {
                    weapon.covers(step.distance_to(hex)) && view.setup.map.in_sight(step, hex)
                }) {
                    access.stepping |= 1 << Facing::towards(hex, step) as u8;
                }
            }
            let charge =
                if foe.turn_state.turns_running > 0 { foe.sprint() } else { foe.movement() };
            if !foe.is_prone() && distance <= weapon.reach.farthest + charge {
                let gap = stats.route(hex, foe.pose.hex) - weapon.reach.farthest;
                access.charging =
                    access.stepping == 0 && distance > weapon.reach.farthest + 1 && gap <= charge;
                if gap <= threat.half_move {
                    access.lunging = threat.lunges(view, hex, access.home, weapon.reach.farthest);
                }
            }
            if access.stepping != 0 || access.charging {
                let back = |sides| hex + access.home.turned(sides).offset();
                access.room = [3, 2, 4]
                    .into_iter()
                    .any(|sides| back(sides) == me.pose.hex || view.has_room(back(sides)));
            }
            access
        });
        Exposure(access.collect())
    }

    /// What his side stands to lose if he is so exposed, facing that way, in that posture.
    /// `hindered` names a foe who is likely to have lost that share of his attack.
    pub fn risk(
        &self,
        exposure: &Exposure,
        facing: Facing,
        posture: &Posture,
        hindered: Option<(&Fighter, f32)>,
    ) -> f32 {
        let mut total = 0.0;
        let mut attackers = 0;
        for (index, (threat, access)) in self.from_foes.iter().zip(&exposure.0).enumerate() {
            let hindrance =
                hindered.filter(|(foe, _)| foe.id == threat.foe.id).map_or(0.0, |(_, share)| share);
            if access.stepping | access.lunging == 0 && !access.charging && access.shot == 0.0 {
                total -= hindrance * threat.elsewhere;
                continue;
            }
            let home = access.home.turned(-(facing as i32)) as usize;
            let manner = if attackers > 0 { 2 } else { usize::from(!access.room) };
            let mut risk = access.shot * SHOT_FROM[home];
            for approach in approaches(access.stepping, facing, home) {
                risk = risk.max(self.blows(index, posture, approach, manner).best());
            }
            for approach in approaches(access.lunging, facing, home) {
                let blows = self.blows(index, posture, approach, manner);
                risk =
                    risk.max(if posture.is_open() { blows.all_out } else { LUNGE * blows.all_out });
            }
            if access.charging {
                risk = risk.max(self.risk_from_a_charge(
                    threat,
                    posture,
                    [0, 0, 2, 3, 1, 0][home],
                    access,
                ));
            }
            attackers += usize::from(access.stepping != 0);
            total += (1.0 - hindrance) * threat.either(risk) - threat.elsewhere;
            if access.ambush {
                total += self.blows(index, posture, 0, 1).plain;
            }
        }
        total
    }

    /// The facings worth considering on `hex`: towards the foes, and all six if they are about him.
    pub fn facings(&self, hex: Hex, exposure: &Exposure) -> SmallVec<[Facing; 6]> {
        if exposure.0.iter().filter(|access| access.stepping | access.lunging != 0).count() > 1 {
            return exposure.0[0].home.by_smallest_turn().into();
        }
        let pressing = exposure
            .0
            .iter()
            .position(|access| access.stepping | access.lunging != 0)
            .map(|index| self.from_foes[index].foe);
        let nearest = pressing.or_else(|| {
            self.valuation.foes.iter().copied().min_by_key(|foe| foe.pose.hex.distance_to(hex))
        });
        let Some(foe) = nearest else { return smallvec::smallvec![self.valuation.me.pose.facing] };
        let straight = Facing::towards(hex, foe.pose.hex);
        // A foe off the line of the hexes can be faced in two ways, and one guards the flank better.
        let off_line = pressing.is_some()
            && hex + straight.offset() * hex.distance_to(foe.pose.hex) != foe.pose.hex;
        let lean =
            if (Pose { hex, facing: straight }).flank_of(foe.pose.hex) == AttackArc::WeaponSide {
                1
            } else {
                -1
            };
        [straight, straight.turned(lean)].into_iter().take(1 + usize::from(off_line)).collect()
    }

    fn guard(&self, threat: &ThreatFromFoe, posture: &Posture, approach: usize) -> Guard {
        let known = &posture.guards[approach];
        known.get().unwrap_or_else(|| {
            let me = Fighter { turn_state: &posture.turn_state, ..*self.valuation.me };
            let guard = Guard::of(&me, &any_blow(threat.foe, &me, APPROACHES[approach], false));
            known.set(Some(guard));
            guard
        })
    }

    #[inline]
    fn blows(&self, index: usize, posture: &Posture, approach: usize, manner: usize) -> Blows {
        let known = &posture.blows[index][approach][manner];
        known.get().unwrap_or_else(|| {
            let blows = self.work_out_blows(&self.from_foes[index], posture, approach, manner);
            known.set(Some(blows));
            blows
        })
    }

    fn work_out_blows(
        &self,
        threat: &ThreatFromFoe,
        posture: &Posture,
        approach: usize,
        manner: usize,
    ) -> Blows {
        let Some((_, target, worth)) = threat.melee else { return Blows::default() };
        let guard = self.guard(threat, posture, approach);
        let feint = BonusAgainst::over(threat.foe.turn_state.feint, self.valuation.me.id);
        let defence =
            [guard.retreating, guard.standing, guard.later][manner].map(|defence| defence - feint);
        let plain = lands(threat.foe, target, defence, false);
        let all_out =
            lands(threat.foe, target + threat.foe.rules.combat.all_out_melee, defence, false)
                .max(DOUBLE_ATTACK * plain);
        Blows { plain: worth * plain, all_out: threat.all_out(worth, all_out) }
    }

    fn risk_from_a_charge(
        &self,
        threat: &ThreatFromFoe,
        posture: &Posture,
        approach: usize,
        access: &Access,
    ) -> f32 {
        let Some((_, target, worth)) = threat.melee else { return 0.0 };
        let guard = self.guard(threat, posture, approach);
        let rules = &threat.foe.rules.combat;
        let defence = if access.room { guard.retreating } else { guard.standing };
        worth
            * lands(
                threat.foe,
                (target + rules.moving_attack).min(rules.moving_attack_cap),
                defence,
                true,
            )
            - CHARGER_EXPOSED * threat.exposure
    }
}

/// The ways in which attacks through `sides` would count, as indices into [`APPROACHES`], from a
/// foe who starts `home` sides clockwise of `facing`.
fn approaches(sides: u8, facing: Facing, home: usize) -> impl Iterator<Item = usize> {
    let arcs = (u32::from(sides) * 0b100_0001) >> facing as u32;
    let reaches = |arc: usize| arcs >> arc & 1;
    // One who comes round behind him from in view is met as from the side.
    let round_the_back = reaches(3) << [2, 2, 2, 3, 1, 1][home];
    let mut open =
        reaches(0) | reaches(1) | reaches(5) | reaches(4) << 1 | reaches(2) << 2 | round_the_back;
    std::iter::from_fn(move || {
        let approach = (open != 0).then_some(open.trailing_zeros())?;
        open ^= 1 << approach;
        Some(approach as usize)
    })
}
