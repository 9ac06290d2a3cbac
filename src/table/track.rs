//! What a fighter keeps count of, and where he is on each count.

use std::ops::{Index, IndexMut, RangeInclusive};

use smallvec::SmallVec;

use super::{Label, key_as_title};

/// The sizes that a die falls through, smallest first.
pub const DIE_SIZES: [u8; 6] = [4, 6, 8, 10, 12, 20];

/// One of a fighter's tracks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TrackId {
    /// One that a rule has added, by its place in his table.
    Own(usize),
    /// His hit points.
    Hp,
    /// His fatigue points.
    Fp,
}

/// Something that a fighter keeps count of. As a rule he starts at the top, which is best.
#[derive(Debug, Clone, PartialEq)]
pub struct Track {
    /// The key of the rule that added it.
    pub(crate) rule: &'static str,
    /// Its name in files and saves.
    pub(crate) key: Label,
    pub(crate) title: Label,
    pub(crate) scale: Scale,
    pub(crate) top: i32,
    pub(crate) start: i32,
    /// It gets worse as it rises.
    pub(crate) counts_up: bool,
    /// It is never above that track.
    pub(crate) capped_by: Option<TrackId>,
    /// Injury comes off it before it comes off his HP.
    pub(crate) soaks: bool,
    /// He is asked how much it soaks.
    pub(crate) soaks_by_choice: bool,
    /// 0, except for the host's own points.
    pub(crate) bottom: i32,
    /// Each level that he loses below zero is lost from that track as well.
    pub(crate) overflow: Option<TrackId>,
    /// The greatest [height](Self::height) at which he counts as tired.
    pub(crate) tired_at: Option<i32>,
    /// The greatest height at which it keeps him from attacking as usual.
    pub(crate) spent_at: Option<i32>,
    pub(crate) refill: Option<FpRefill>,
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
    pub(crate) fn new(key: impl Into<Label>, scale: Scale, top: i32) -> Self {
        let key = key.into();
        let is_fatigue = top > 0 && scale != Scale::Count;
        Self {
            rule: "",
            title: key_as_title(&key).into(),
            key,
            scale,
            top: top.max(0),
            start: top.max(0),
            counts_up: false,
            capped_by: None,
            soaks: false,
            soaks_by_choice: false,
            bottom: 0,
            overflow: None,
            tired_at: is_fatigue.then_some((top - 1) / 2),
            spent_at: None,
            refill: None,
        }
    }

    /// A pool of so many points. `key` is its name in the log and in saves, such as `wind`.
    pub fn points(key: impl Into<Label>, points: i32) -> Self {
        Self::new(key, Scale::Points, points)
    }

    /// Levels with these names, best first. The last of them is level 0.
    pub fn levels(key: impl Into<Label>, names: &[impl AsRef<str>]) -> Self {
        let worst_first = names.iter().rev();
        let levels = worst_first.map(|name| Level { label: name.as_ref().into(), die: None });
        Self::new(key, Scale::Levels(levels.collect()), names.len() as i32 - 1)
    }

    /// A die of so many `sides`, which falls a size at a time. Level 1 is the d4, and at 0 he is spent.
    pub fn die(key: impl Into<Label>, sides: u8) -> Self {
        let no_larger = DIE_SIZES.into_iter().filter(|&size| size <= sides);
        let dice = no_larger.map(|size| Level { label: format!("d{size}"), die: Some(size) });
        let spent = Level { label: "spent".into(), die: None };
        let levels: Vec<_> = [spent].into_iter().chain(dice).collect();
        let top = levels.len() as i32 - 1;
        Self {
            tired_at: Some(top - 1),
            spent_at: Some(0),
            ..Self::new(key, Scale::Levels(levels), top)
        }
    }

    /// A count from `top` down to 0, such as of uses left. It is not shown as fatigue.
    pub fn count(key: impl Into<Label>, top: i32) -> Self {
        Self::new(key, Scale::Count, top)
    }

    /// The window calls it this, in place of its key.
    pub fn titled(self, title: impl Into<Label>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// He starts at `level`, and is tired once less than half of that is left.
    pub fn starting_at(self, level: i32) -> Self {
        let start = level.clamp(0, self.top);
        let tired_at = if self.is_die() { start - 1 } else { (start - 1).div_euclid(2) };
        Self { start, tired_at: self.tired_at.min(Some(tired_at)), ..self }
    }

    /// Injury comes off it, a level for each point, before any comes off his HP.
    pub fn soaking(self) -> Self {
        Self { soaks: true, ..self }
    }

    /// Its name in the log and in saves.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Its highest level.
    pub fn top(&self) -> i32 {
        self.top
    }

    /// How far it is from its bottom to its top.
    pub(crate) fn span(&self) -> i32 {
        self.top - self.bottom
    }

    /// How far `level` is from its worst. That is the level itself, unless it counts up.
    pub(crate) fn height(&self, level: i32) -> i32 {
        if self.counts_up { self.top - level } else { level }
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

    pub(crate) fn is_die(&self) -> bool {
        self.die_at(self.top).is_some()
    }

    /// Whether it has levels of fatigue to show on a badge or a chart.
    pub(crate) fn is_shown(&self) -> bool {
        self.top > 0 && self.scale != Scale::Count
    }

    pub(crate) fn is_tired(&self, level: i32) -> bool {
        self.tired_at >= Some(self.height(level)) || self.is_spent(level)
    }

    pub(crate) fn is_spent(&self, level: i32) -> bool {
        self.spent_at >= Some(self.height(level))
    }

    /// How he can buy levels with FP, if that gives him any.
    pub(crate) fn refill_on_offer(&self) -> Option<FpRefill> {
        self.refill.filter(|refill| refill.levels > 0)
    }

    /// Where a fighter now stands, who was at `level` when this track started at `old_start`.
    ///
    /// He keeps his losses. A die is never made to fall by a smaller top unless it is above that,
    /// and one who is spent stays so.
    pub(crate) fn level_after_resizing(&self, old_start: i32, level: i32) -> i32 {
        let lost = old_start.saturating_sub(level);
        let with_same_losses = self.start.saturating_sub(lost).clamp(0, self.top);
        match level {
            _ if !self.is_die() => with_same_losses,
            0 => 0,
            _ => with_same_losses.max(level).min(self.top),
        }
    }
}

/// A level for each of the rules' own tracks.
pub type Levels = SmallVec<[i32; 4]>;

/// A fighter's level on every track.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct FatigueState {
    pub levels: Levels,
    pub hp: i32,
    pub fp: i32,
    /// Levels on loan, which a transition that may borrow spends first.
    pub lent: i32,
}

impl Clone for FatigueState {
    /// A `SmallVec` clones its items one at a time, and states are copied for every outcome.
    fn clone(&self) -> Self {
        Self { levels: Levels::from_slice(&self.levels), ..*self }
    }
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
    /// The track.
    pub track: TrackId,
    /// The levels.
    pub levels: RangeInclusive<i32>,
}

impl LevelRange {
    /// `level`, and all below it.
    pub fn at_most(track: TrackId, level: i32) -> Self {
        Self { track, levels: i32::MIN..=level }
    }

    /// `level`, and all above it.
    pub fn at_least(track: TrackId, level: i32) -> Self {
        Self { track, levels: level..=i32::MAX }
    }

    /// Whether a fighter in `state` is within every one of `ranges`.
    pub(crate) fn all_hold(ranges: &[Self], state: &FatigueState) -> bool {
        ranges.iter().all(|range| range.levels.contains(&state[range.track]))
    }
}

/// Buying levels with FP, on a track where every exertion must be paid for in full.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FpRefill {
    /// Fatigue points burnt each time.
    pub fp: i32,
    /// Levels gained each time. With 0, an act that he cannot pay for is forbidden.
    pub levels: i32,
}
