//! The hand-set weights. Worths are in turns: what one of his side does in an ordinary turn is 1.

/// The share of the harm that he could avoid this round which is really avoided, and not put off.
pub const RISK_SHARE: f32 = 0.5;
/// The same for one in the front, whose foes would only go for his friends instead.
pub const RISK_SHARE_IN_FRONT: f32 = 0.2;
/// What giving a foe a free blow costs besides the blow, since no table does so lightly.
pub const PROVOKING: f32 = 0.35;
/// A fight is an ordinary one if his side is this many times as strong. In an easier one, whatever
/// runs out is the dearer.
pub const USUAL_LEAD: f32 = 1.6;
/// What Dodge spares him of the attacks made on him.
pub const DODGE_SAVES: f32 = 0.4;
/// The chance that a foe goes for him: one who is busy with an ally, one for whom he is the nearest,
/// and any other who could.
pub const DRAWS_BUSY_FOE: f32 = 0.1;
pub const DRAWS_AS_NEAREST: f32 = 0.7;
pub const DRAWS_OTHERWISE: f32 = 0.25;
/// What each hex between him and where he should be costs.
pub const A_HEX_AWAY: f32 = 0.09;
/// The same in a race.
pub const A_HEX_IN_A_RACE: f32 = 0.4;
/// Keeps him from shuffling between hexes that are as good as each other.
pub const MOVING_AT_ALL: f32 = 0.03;
pub const MOVING_AFTER_ACTING: f32 = 0.12;
pub const A_HEX_MOVED: f32 = 0.004;
/// What one who should stay back loses by ending his turn beside a foe, besides the blows.
pub const CAUGHT_IN_MELEE: f32 = 0.35;
/// He considers only so many of the nearest foes.
pub const FOES_CONSIDERED: usize = 8;
/// What each point of a doctrine's `focus` adds to harm done to the strongest foe.
pub const FOCUS: f32 = 0.2;
/// What a foe's lost turn is worth, for each condition, as a share of what he does in a turn.
pub const PRONE: f32 = 0.15;
pub const POISONED: f32 = 0.35;
/// What advantage on an ally's next attack is worth.
pub const MARK: f32 = 0.15;
/// What bringing round one who is dying is worth for his life's sake, and more for each failed save.
pub const A_LIFE: f32 = 1.0;
/// The rounds for which one who is brought round is expected to stay up.
pub const ROUNDS_AFTER_REVIVAL: f32 = 1.5;
/// The share of its worth that healing has for one who is in no danger yet.
pub const EARLY_HEALING: f32 = 0.3;
/// What a slot would be worth in a later fight: this, and more for each level.
pub const A_SLOT: f32 = 0.35;
pub const A_SLOT_LEVEL: f32 = 0.55;
/// The same for one use of a feature.
pub const A_USE: f32 = 0.7;
/// The slots that he would like to have for each later fight.
pub const SLOTS_A_FIGHT: f32 = 2.0;
/// What is never worth spending for nothing, even in the day's last fight.
pub const LEAST_PRICE: f32 = 0.03;
/// What each later fight adds to the rounds for which he needs his breath.
pub const ROUNDS_A_LATER_FIGHT: f32 = 1.5;
/// How often an ordinary attack hits.
pub const USUAL_HIT: f32 = 0.55;
/// After so many idle turns in a row, rest is not getting him anywhere.
pub const MOST_RESTS_IN_A_ROW: u8 = 4;
/// Of two weapons that would each be enough, he takes the heavier.
pub const A_POINT_TO_SPARE: f32 = 0.002;
