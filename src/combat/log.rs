//! The one ordered record of a bout, which feeds the window, the narration and the statistics.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    FighterId, Label, Maneuver, ManeuverKind, Note, Presence, RestKind, RollTarget, SideId,
    d20::{Ability, Act, Edge, Versus},
    fighter::is_zero,
    success_chance, with_bonus,
};
use crate::{board::Pose, dice::SuccessRoll};

/// An event, and the round in which it happened.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LogEntry {
    /// Counted from 1, and on through every stage.
    pub round: u32,
    #[serde(flatten)]
    pub event: Event,
}

impl LogEntry {
    /// Whether both tell of the same play. What a turn's entry says for the lab's measures is no part
    /// of that, and the version that saved a bout may have judged it otherwise.
    pub fn is_same_play(&self, other: &Self) -> bool {
        self == other || self.unmeasured() == other.unmeasured()
    }

    fn unmeasured(&self) -> Self {
        let mut entry = self.clone();
        if let Event::Turn { held_back, too_tired, .. } = &mut entry.event {
            *held_back = false;
            *too_tired = false;
        }
        entry
    }
}

/// Something that happened in a bout.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// A stage of a long day begins, counted from 0.
    Stage {
        stage: usize,
    },
    /// He takes his place for a fight, on his feet and not stunned.
    Entered {
        who: FighterId,
        pose: Pose,
    },
    /// He takes his turn, setting out to go `hexes`. It is `held_back` if it is a Move that stops
    /// short of his allowance and of any foe or exit, where a rule would charge for going on.
    /// He is `too_tired` if the choice was his, but fatigue ruled out an attack and he made no other.
    Turn {
        who: FighterId,
        action: ManeuverKind,
        maneuver: Maneuver,
        forced: bool,
        hexes: i32,
        held_back: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        too_tired: bool,
    },
    /// His d20 turn begins, and its first act follows. He has no choice if it is `forced`, and he is
    /// `too_tired` if the choice is his but fatigue rules out an attack.
    TurnBegan {
        who: FighterId,
        forced: bool,
        too_tired: bool,
    },
    /// He sets out to do one part of a d20 turn.
    Act {
        who: FighterId,
        act: Act,
    },
    /// He uses the reaction at this place on his sheet, or with none makes an opportunity attack.
    Reacted {
        who: FighterId,
        against: FighterId,
        reaction: Option<u8>,
    },
    /// The trait at this place on his sheet adds to the damage that follows.
    TraitUsed {
        who: FighterId,
        index: u8,
    },
    /// His roll for the order of play. A fight's are logged together, in that order.
    Initiative {
        who: FighterId,
        face: u8,
        total: i32,
    },
    /// His roll to get a feature back.
    Recharge {
        who: FighterId,
        feature: u8,
        face: u8,
        is_ready: bool,
    },
    /// His death saves now stand so.
    DeathSaves {
        who: FighterId,
        made: u8,
        failed: u8,
    },
    /// He is back in the fight from 0 HP. He is prone, and has no other condition.
    Revived {
        who: FighterId,
    },
    /// He is now here: one event a hex, and one for a turn on the spot.
    Moved {
        who: FighterId,
        pose: Pose,
        how: MoveKind,
    },
    Roll(Roll),
    /// His Wait triggers on a foe who has come within reach.
    WaitTriggered {
        who: FighterId,
        against: FighterId,
    },
    /// A blow that would hit meets no defence.
    Undefended {
        who: FighterId,
        why: Undefended,
    },
    /// A feint takes `margin`, which may be 0, off the foe's defence against the next attack.
    Feinted {
        who: FighterId,
        against: FighterId,
        margin: i32,
    },
    /// He scores a touch, and his side now has `score`.
    Touch {
        who: FighterId,
        against: FighterId,
        score: u32,
    },
    /// He is hit for `basic` damage, which costs him `injury` HP, and `soaked` levels of the tracks
    /// that soak. `by` is `None` in a trial.
    Damage {
        who: FighterId,
        by: Option<FighterId>,
        dice: SmallVec<[u8; 8]>,
        basic: i32,
        dr: i32,
        #[serde(default, skip_serializing_if = "is_zero")]
        soaked: i32,
        injury: i32,
    },
    /// His hit points change.
    Hp {
        who: FighterId,
        change: i32,
        now: i32,
        cause: Label,
    },
    /// His fatigue points change. The host's causes: `extra_effort`, `spell`, `sprint`,
    /// `long_fight`, `potion`, `recovery`. Rules add their own.
    Fp {
        who: FighterId,
        change: i32,
        now: i32,
        cause: Label,
    },
    /// A condition begins or ends.
    Condition {
        who: FighterId,
        condition: Condition,
        on: bool,
    },
    /// He is out of the fight.
    Out {
        who: FighterId,
        presence: Presence,
    },
    /// He has spent his turn on a rest that could give him a level back.
    Rested {
        who: FighterId,
        pause: RestKind,
    },
    /// He rests for the minutes left before a fight.
    Recovered {
        who: FighterId,
        minutes: u32,
    },
    /// His level, or the rest that he owes, changes on one of the tracks of his table.
    /// Everyone begins the bout where the track starts.
    #[serde(rename = "breath")]
    LevelChanged {
        who: FighterId,
        #[serde(rename = "gauge")]
        track: usize,
        #[serde(rename = "rung")]
        level: i32,
        owed: u32,
    },
    /// He takes an option of a fatigue rule, as his maneuver or for free.
    #[serde(rename = "may")]
    OptionTaken {
        who: FighterId,
        name: Label,
        free: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ally: Option<FighterId>,
    },
    /// He has paid for a bonus to the roll just logged: before he threw it, or `after`.
    #[serde(rename = "bonus")]
    BonusBought {
        who: FighterId,
        name: Label,
        bonus: i32,
        after: bool,
    },
    /// A fatigue rule's own event.
    Note(Note),
    /// A designer changed something mid-bout.
    Edit {
        change: String,
        /// The same with no key. A replay in format 1 has none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        words: Option<String>,
    },
    /// The bout is over; with no winner it is a draw.
    End {
        winner: Option<SideId>,
        ending: Ending,
    },
}

impl Event {
    /// The causes of [`Self::Fp`] that a fighter chooses under any ruleset, and so are not fatigue's.
    pub const CHOSEN_FP_COSTS: [&str; 3] = ["extra_effort", "spell", "sprint"];

    /// The causes of [`Self::Hp`] that are the host game's. Any other is a house rule's table.
    pub const HOST_HP_CAUSES: [&str; 11] = [
        "wound",
        "exhaustion",
        "potion",
        "spell",
        "healing",
        "regeneration",
        "staying_up",
        "death_save",
        "coming_round",
        "hit_die",
        "long_rest",
    ];

    /// Whose turn begins with it, under either host.
    pub fn turn_of(&self) -> Option<FighterId> {
        let (Self::Turn { who, .. } | Self::TurnBegan { who, .. }) = *self else { return None };
        Some(who)
    }

    /// Who defends, if it is a defence roll.
    pub fn defender(&self) -> Option<FighterId> {
        let Self::Roll(Roll { who, purpose: Purpose::Defence, .. }) = self else { return None };
        Some(*who)
    }

    pub fn rolls_dice(&self) -> bool {
        match self {
            Self::Roll(_) | Self::Damage { .. } => true,
            Self::Note(note) => !note.dice().is_empty(),
            _ => false,
        }
    }
}

/// Why a fighter changed hex or facing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveKind {
    Walk,
    Run,
    Turn,
    Retreat,
    Shoved,
}

/// Why a blow met no defence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Undefended {
    Critical,
    FromBehind,
    AllOut,
    #[serde(rename = "out_of_breath")]
    TooTired,
    Declined,
}

/// A passing state of the body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Stunned,
    Prone,
    Poisoned,
}

/// How a bout was decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    LastStanding,
    Touches,
    Escaped,
    Survived,
    RoundLimit,
}

/// A success roll, with all that went into it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub who: FighterId,
    pub purpose: Purpose,
    pub physical: bool,
    /// The faces, the target after modifiers, and how it went.
    #[serde(flatten)]
    pub result: SuccessRoll,
    /// The skill or attribute, and what was added to it.
    #[serde(flatten)]
    pub sum: RollTarget,
    /// What a d20 had to reach. Its `sum` is then its bonus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub versus: Option<Box<Versus>>,
    /// The foe, for an attack, a defence, a feint or a spell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<FighterId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub using: Option<RolledWith>,
    /// How much of the target he bought once he had seen the dice.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub bought_after: i32,
    /// Whether the dice were loaded.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forced: bool,
}

impl Roll {
    /// Whether it is aimed at somebody: an attack, a feint or a spell.
    pub fn is_attack(&self) -> bool {
        matches!(self.purpose, Purpose::Attack | Purpose::Feint | Purpose::Cast)
            && self.against.is_some()
    }

    /// How the dice fell, before he paid to make them good. Luck is judged by this.
    pub fn as_thrown(&self) -> SuccessRoll {
        with_bonus(self.result, -self.bought_after)
    }

    /// The chance that it had, before he paid to make it good.
    pub fn chance(&self) -> f32 {
        let target = self.as_thrown().target;
        match self.versus.as_deref().map(Versus::edge) {
            None => success_chance(target),
            Some(edge) if self.purpose == Purpose::Attack => edge.chance_to_hit(target),
            Some(edge) => Edge::chance_of_highest(edge, target),
        }
    }

    /// A physical roll against nobody, with dice that were not loaded.
    pub(super) fn new(
        who: FighterId,
        purpose: Purpose,
        result: SuccessRoll,
        sum: RollTarget,
    ) -> Self {
        Self {
            who,
            purpose,
            physical: true,
            result,
            sum,
            versus: None,
            against: None,
            using: None,
            bought_after: 0,
            forced: false,
        }
    }
}

/// What a roll is for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// To hit with a weapon.
    Attack,
    /// To dodge, parry or block.
    Defence,
    /// To feint.
    Feint,
    /// To see through a feint.
    ResistFeint,
    /// To cast a spell or use a power.
    Cast,
    /// To keep his feet against a shove.
    ResistShove,
    /// To get up a ledge.
    Climb,
    /// HT, against being stunned by a major wound.
    MajorWound,
    /// HT, to shake off a stun.
    RecoverFromStun,
    /// HT, to stay conscious at 0 HP or less.
    StayUp,
    /// HT, against death.
    Death,
    /// Will, to act at 0 FP or less.
    KeepGoing,
    /// HT, to keep sprinting without losing FP.
    Sprint,
    /// A stressful roll outside combat.
    Trial,
    /// A d20 save against a spell, a breath or a rider.
    Save,
    /// A fatigue rule's own roll, such as `fatigue_check`.
    #[serde(untagged)]
    Rule(Label),
}

/// What a roll was made with, by its index on the sheet or in the stage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RolledWith {
    Weapon(u8),
    Spell(u8),
    Trial(usize),
    Defence(super::DefenceKind),
    Ability(Ability),
}
