//! What the engine asks, and what a person, an AI or a replay may answer.

use serde::{Deserialize, Serialize};

use super::d20::{Act, ReactionOffer};
use super::{Action, BonusOffer, Defence, FighterId, IncomingBlow, Label, RolledDamage};

/// What the bout is waiting for.
#[derive(Debug, Clone, PartialEq)]
pub enum Question {
    /// What does he do with his turn? Answered by [`Choice::Act`], or under the d20 host by one
    /// [`Choice::Do`] after another. A [`Choice::Use`] may come first.
    Maneuver(FighterId),
    /// How does the defender meet a blow that would hit? Answered by [`Choice::Defend`].
    Defence(IncomingBlow),
    /// A fatigue rule's own question, such as rest or pay. Answered by [`Choice::Pick`].
    Dilemma(Box<Dilemma>),
    /// Does he pay for a bonus to this roll? Answered by [`Choice::Buy`].
    Bonus(Box<BonusOffer>),
    /// How much of this damage does he soak? Answered by [`Choice::Soak`].
    Soak(Box<RolledDamage>),
    /// Does he use his reaction? Answered by [`Choice::React`].
    Reaction(ReactionOffer),
}

impl Question {
    /// Who must answer.
    pub fn who(&self) -> FighterId {
        match self {
            Self::Maneuver(who) => *who,
            Self::Defence(blow) => blow.target,
            Self::Dilemma(dilemma) => dilemma.who,
            Self::Bonus(offer) => offer.who(),
            Self::Soak(damage) => damage.who,
            Self::Reaction(offer) => offer.who,
        }
    }
}

/// An answer to a [`Question`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Act(Action),
    /// A defence, or none.
    Defend(Option<Defence>),
    /// The index of one of a dilemma's alternatives.
    Pick(usize),
    /// An option that is free. He is then asked for his maneuver again.
    Use(OptionUse),
    /// The index of one of an offer's purchases, or none.
    Buy(Option<usize>),
    /// The points of injury that his tracks take.
    Soak(i32),
    /// One part of a d20 turn.
    Do(Act),
    /// Whether he uses the reaction that he is offered.
    React(bool),
}

/// One of the options of a fighter's fatigue table, and the ally whom it helps, if any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OptionUse {
    pub option: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ally: Option<FighterId>,
}

/// A choice that a fatigue rule puts to a fighter.
#[derive(Debug, Clone, PartialEq)]
pub struct Dilemma {
    /// Who chooses.
    pub who: FighterId,
    /// The key of the rule that asks.
    pub rule: Label,
    /// Which of that rule's questions it is. It comes back with the answer, and nobody is shown it.
    pub topic: &'static str,
    /// What is being decided, to follow his name: "owes 3 rounds of rest".
    pub prompt: String,
    /// What he may pick; never empty.
    pub alternatives: Vec<Alternative>,
}

/// One answer to a [`Dilemma`], with its price in terms that any player can weigh.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Alternative {
    /// What a button would say.
    pub label: String,
    /// Fatigue points that it costs now.
    pub fp: i32,
    /// Turns of idling, on average, that it would take to be free this way.
    pub idle_turns: f32,
    /// Minutes of rest between fights that it uses up.
    pub minutes: f32,
}
