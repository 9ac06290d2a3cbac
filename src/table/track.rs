//! What a fighter keeps count of, and where he is on each count.

use std::ops::{Index, IndexMut, RangeInclusive};

use smallvec::SmallVec;

use super::Label;

/// The sizes that a die falls through, smallest first.
pub const DIE_SIZES: [u8; 6] = [4, 6, 8, 10, 12, 20];

/// One of a fighter's tracks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TrackId {
    /// A place in [`FatigueTable::tracks`](super::FatigueTable::tracks).
    Own(usize),
    Hp,
    Fp,
}

/// Something that a fighter keeps count of. He starts at the top, which is best.
#[derive(Debug, Clone, PartialEq)]
pub struct Track {
    /// Its name in files and saves.
    pub key: Label,
    pub title: Label,
    pub scale: Scale,
    pub top: i32,
    /// 0, except for the host's own points.
    pub bottom: i32,
    /// The highest level at which he counts as tired.
    pub tired_at: Option<i32>,
    /// The highest level at which it keeps him from attacking as usual.
    pub spent_at: Option<i32>,
    pub refill: Option<FpRefill>,
    pub movement_cost: Option<MovementCost>,
}

/// What a track's levels are.
#[derive(Debug, Clone, PartialEq)]
pub enum Scale {
    Points,
    /// Named levels or die sizes, worst first.
    Levels(Vec<Level>),
    /// A count that the rule needs, such as uses left. It is not itself fatigue.
    Count,
    /// Rest owed, which has no levels.
    Debt,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Level {
    pub label: String,
    /// The sides of its die, if it is one.
    pub die: Option<u8>,
}

impl Track {
    /// A track from `top` down to 0. He is tired once less than half of it is left.
    pub fn new(key: impl Into<Label>, title: impl Into<Label>, scale: Scale, top: i32) -> Self {
        let is_fatigue = top > 0 && scale != Scale::Count;
        Self {
            key: key.into(),
            title: title.into(),
            scale,
            top,
            bottom: 0,
            tired_at: is_fatigue.then_some((top - 1) / 2),
            spent_at: None,
            refill: None,
            movement_cost: None,
        }
    }

    /// A die that falls a size at a time from one of `sides`. Any smaller die is tired, and below
    /// the d4 he is spent.
    pub fn die(key: impl Into<Label>, title: impl Into<Label>, sides: u8) -> Self {
        let no_larger = DIE_SIZES.into_iter().filter(|&size| size <= sides);
        let dice = no_larger.map(|size| Level { label: format!("d{size}"), die: Some(size) });
        let spent = Level { label: "spent".into(), die: None };
        let levels: Vec<_> = [spent].into_iter().chain(dice).collect();
        let top = levels.len() as i32 - 1;
        Self {
            tired_at: Some(top - 1),
            spent_at: Some(0),
            ..Self::new(key, title, Scale::Levels(levels), top)
        }
    }

    fn level(&self, level: i32) -> Option<&Level> {
        let Scale::Levels(levels) = &self.scale else { return None };
        levels.get(usize::try_from(level).ok()?)
    }

    /// What to call a level: "d6", "winded", "7".
    pub fn label(&self, level: i32) -> String {
        self.level(level).map_or_else(|| level.to_string(), |level| level.label.clone())
    }

    /// The sides of the die that he has at `level`, if he has one.
    pub fn die_at(&self, level: i32) -> Option<u8> {
        self.level(level)?.die
    }

    /// Whether a house rule declared it. The key of any other is compiled in.
    pub fn is_declared(&self) -> bool {
        matches!(self.key, Label::Owned(_))
    }

    pub fn is_die(&self) -> bool {
        self.die_at(self.top).is_some()
    }

    /// Whether it has levels of fatigue to show on a badge or a chart.
    pub fn is_shown(&self) -> bool {
        self.top > 0 && self.scale != Scale::Count
    }

    pub fn is_tired(&self, level: i32) -> bool {
        self.tired_at >= Some(level) || self.is_spent(level)
    }

    pub fn is_spent(&self, level: i32) -> bool {
        self.spent_at >= Some(level)
    }
}

/// A fighter's level on every track.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct FatigueState {
    pub levels: SmallVec<[i32; 4]>,
    pub hp: i32,
    pub fp: i32,
    /// Levels on loan, which a transition that may borrow spends first.
    pub lent: i32,
}

impl Index<TrackId> for FatigueState {
    type Output = i32;

    fn index(&self, track: TrackId) -> &i32 {
        match track {
            TrackId::Own(index) => &self.levels[index],
            TrackId::Hp => &self.hp,
            TrackId::Fp => &self.fp,
        }
    }
}

impl IndexMut<TrackId> for FatigueState {
    fn index_mut(&mut self, track: TrackId) -> &mut i32 {
        match track {
            TrackId::Own(index) => &mut self.levels[index],
            TrackId::Hp => &mut self.hp,
            TrackId::Fp => &mut self.fp,
        }
    }
}

/// Some of the levels of one track.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LevelRange {
    pub track: TrackId,
    pub levels: RangeInclusive<i32>,
}

impl LevelRange {
    pub fn at_most(track: TrackId, level: i32) -> Self {
        Self { track, levels: i32::MIN..=level }
    }

    pub fn at_least(track: TrackId, level: i32) -> Self {
        Self { track, levels: level..=i32::MAX }
    }

    /// Whether a fighter in `state` is within every one of `ranges`.
    pub fn all_hold(ranges: &[Self], state: &FatigueState) -> bool {
        ranges.iter().all(|range| range.levels.contains(&state[range.track]))
    }
}

/// Buying levels with FP, on a track where every exertion must be paid for in full.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FpRefill {
    /// Fatigue points burnt each time.
    pub fp: i32,
    /// Levels gained each time. With 0, an act that he cannot pay for is forbidden.
    pub rungs: i32,
}

/// What movement costs in levels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MovementCost {
    /// Hexes that are free.
    pub free_hexes: i32,
    /// Each further hex costs this much divided by his Move, and the total is rounded up.
    pub full_move: i32,
    /// What moving no further than last turn costs instead, if that is less.
    pub holding_speed: Option<i32>,
}

impl MovementCost {
    /// The cost of moving `hexes` at this Move, having moved `last_turn` the turn before.
    pub fn of(self, hexes: i32, movement: i32, last_turn: i32) -> i32 {
        let cost = |hexes: i32| {
            (self.full_move * (hexes - self.free_hexes).max(0) + movement.max(1) - 1)
                / movement.max(1)
        };
        match self.holding_speed {
            Some(holding) if hexes <= last_turn => cost(hexes).min(holding),
            _ => cost(hexes),
        }
    }
}
