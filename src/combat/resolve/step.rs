//! Everything that can be pending, and which function resolves it.

use super::d20::{D20Step, LatestDamage};
use super::{Check, Resolver, RollInProgress};
use crate::{
    board::Walk,
    combat::{
        Action, Answered, AttackStyle, BonusOffer, Bout, Choice, ChosenStrike, Defence, Dilemma,
        Exertion, FatigueEvent, FighterId, Happened, IncomingBlow, Label, Maneuver, OptionUse,
        Outcome, Presence, Question, RolledDamage, fatigue::QueuedMessage,
    },
    dice::SuccessRoll,
};

/// One thing that is still to happen. Each checks, when its time comes, that it still applies.
#[derive(Debug, Clone)]
pub(in crate::combat) enum Step {
    BeginStage(usize),
    Trial { who: FighterId, trial: usize, tries_left: u8 },
    TrialDamage(FighterId, usize),
    SpendMinutes(FighterId, u32),
    Recover(FighterId),
    BeginFight,
    BeginRound,
    NextTurn,
    NextRound,
    ApplyShock(FighterId),
    OfferTurn(FighterId),
    Choose(FighterId),
    TakeOption(FighterId, OptionUse),
    Declare { who: FighterId, held_back: bool },
    Advance(FighterId),
    Enter(FighterId, Walk),
    TriggerWait { waiter: FighterId, mover: FighterId },
    Arrive(FighterId),
    Perform(FighterId),
    Rest(FighterId),
    EndTurn(FighterId),
    Attack { who: FighterId, strike: ChosenStrike, style: AttackStyle, exertion: Exertion },
    ResistFeint { who: FighterId, feinter: FighterId, margin: i32 },
    ApplySpell { who: FighterId, target: FighterId, spell: u8, margin: i32, critical: bool },
    Shove { who: FighterId, by: FighterId, hexes: i32 },
    AskForDefence { blow: IncomingBlow, critical: bool },
    Defend(IncomingBlow, Option<Defence>),
    RollDefence(IncomingBlow, Defence),
    OfferBonus(Box<RollInProgress>),
    AnswerOffer(Box<BonusOffer>, Option<usize>),
    Retreat(FighterId, crate::board::Facing),
    Land(IncomingBlow),
    RollDamage(IncomingBlow),
    AskToSoak(Box<RolledDamage>),
    TakeDamage(Box<RolledDamage>, i32),
    Injure { who: FighterId, injury: i32, by: Option<FighterId>, cause: &'static str },
    Stun(FighterId),
    Unstun(FighterId),
    Fall { who: FighterId, presence: Presence, by: Option<FighterId> },
    Check(FighterId, Check),
    ChangeFp { who: FighterId, change: i32, cause: Label },
    ChangeHp { who: FighterId, change: i32, cause: Label },
    Announce(FighterId, FatigueEvent),
    Exert(FighterId, Exertion),
    MakeWaitingChecks(Box<Happened>),
    CollapseIfOut(FighterId),
    Ask(Box<Dilemma>),
    Answer(Box<Dilemma>, usize),
    Finish(Outcome),
    D20(D20Step),
}

/// The turn being played out.
#[derive(Debug, Clone)]
pub(in crate::combat) struct TurnInProgress {
    pub action: Action,
    /// How far along the path he has got.
    pub walked: Walk,
    /// How far he moved the turn before.
    pub last_turn: i32,
    /// Whether he had no choice.
    pub forced: bool,
    /// Whether he has run, waded or climbed, so that the turn is no rest.
    pub was_strenuous: bool,
    /// Whether he has been stopped short of where he meant to go.
    pub stopped: bool,
    /// The latest roll to attack or to cast.
    pub attack_roll: Option<SuccessRoll>,
    pub latest_damage: LatestDamage,
    /// The round's end is happening to everyone, and victory is not judged until it has.
    pub is_round_ending: bool,
}

impl TurnInProgress {
    pub fn new(action: Action) -> Self {
        Self {
            action,
            walked: Walk::default(),
            last_turn: 0,
            forced: false,
            was_strenuous: false,
            stopped: false,
            attack_roll: None,
            latest_damage: LatestDamage::default(),
            is_round_ending: false,
        }
    }
}

impl Default for TurnInProgress {
    fn default() -> Self {
        Self::new(Maneuver::DoNothing.into())
    }
}

impl Bout {
    /// Turns a legal answer to the pending question into a step.
    pub(super) fn accept(&mut self, choice: Choice, held_back: bool) {
        let step = match (self.question.take(), choice) {
            (Some(Question::Maneuver(who)), Choice::Act(action)) => {
                self.current_turn = TurnInProgress::new(action);
                Step::Declare { who, held_back }
            }
            (Some(Question::Maneuver(who)), Choice::Use(chosen)) => {
                self.steps.push(Step::Choose(who));
                Step::TakeOption(who, chosen)
            }
            (Some(Question::Defence(blow)), Choice::Defend(defence)) => Step::Defend(blow, defence),
            (Some(Question::Dilemma(dilemma)), Choice::Pick(pick)) => Step::Answer(dilemma, pick),
            (Some(Question::Bonus(offer)), Choice::Buy(place)) => Step::AnswerOffer(offer, place),
            (Some(Question::Soak(damage)), Choice::Soak(points)) => {
                Step::TakeDamage(damage, points)
            }
            (Some(Question::Maneuver(who)), Choice::Do(act)) => D20Step::Act(who, act).into(),
            (Some(Question::Reaction(offer)), Choice::React(does)) => {
                D20Step::React(offer, does).into()
            }
            _ => unreachable!("the choice was checked against the question"),
        };
        self.steps.push(step);
    }

    /// Withdraws the pending question, to be asked again if it still arises.
    pub(in crate::combat) fn withdraw_question(&mut self) {
        self.steps.extend(self.question.take().map(|question| match question {
            Question::Maneuver(who) => Step::Choose(who),
            Question::Defence(blow) => Step::AskForDefence { blow, critical: false },
            Question::Dilemma(dilemma) => Step::Ask(dilemma),
            Question::Bonus(offer) => Step::OfferBonus(Box::new(offer.roll)),
            Question::Soak(damage) => Step::AskToSoak(damage),
            Question::Reaction(offer) => D20Step::Offer(offer).into(),
        }));
    }
}

impl Resolver<'_, '_> {
    pub(super) fn resolve(&mut self, step: Step) {
        match step {
            Step::BeginStage(stage) => self.begin_stage(stage),
            Step::Trial { who, trial, tries_left } => self.trial(who, trial, tries_left),
            Step::TrialDamage(who, trial) => self.trial_damage(who, trial),
            Step::SpendMinutes(who, minutes) => self.spend_minutes(who, minutes),
            Step::Recover(who) => self.recover(who),
            Step::BeginFight => self.begin_fight(),
            Step::BeginRound => self.begin_turn_from(0),
            Step::NextTurn => self.begin_turn_from(self.bout.progress.turn + 1),
            Step::NextRound => self.next_round(),
            Step::ApplyShock(who) => self.apply_shock(who),
            Step::OfferTurn(who) => self.offer_turn(who),
            Step::Choose(who) => self.choose(who),
            Step::TakeOption(who, chosen) => self.take_option(who, chosen),
            Step::Declare { who, held_back } => self.declare(who, held_back),
            Step::Advance(who) => self.advance(who),
            Step::Enter(who, walk) => self.enter(who, walk),
            Step::TriggerWait { waiter, mover } => self.trigger_wait(waiter, mover),
            Step::Arrive(who) => self.arrive(who),
            Step::Perform(who) => self.perform(who),
            Step::Rest(who) => self.rest_if_not_strenuous(who),
            Step::EndTurn(who) => self.end_turn(who),
            Step::Attack { who, strike, style, exertion } => {
                self.attack(who, strike, style, exertion);
            }
            Step::ResistFeint { who, feinter, margin } => self.resist_feint(who, feinter, margin),
            Step::ApplySpell { who, target, spell, margin, critical } => {
                self.apply_spell(who, target, spell, margin, critical);
            }
            Step::Shove { who, by, hexes } => self.shove(who, by, hexes),
            Step::AskForDefence { blow, critical } => self.ask_for_defence(blow, critical),
            Step::Defend(blow, defence) => self.defend(blow, defence),
            Step::RollDefence(blow, defence) => self.roll_defence(blow, defence),
            Step::OfferBonus(roll) => self.offer_bonus(*roll),
            Step::AnswerOffer(offer, place) => self.answer_offer(*offer, place),
            Step::Retreat(who, way) => self.retreat(who, way),
            Step::Land(blow) => self.land(blow),
            Step::RollDamage(blow) => self.roll_damage(blow),
            Step::AskToSoak(damage) => self.ask_to_soak(*damage),
            Step::TakeDamage(damage, soaked) => self.take_damage(*damage, soaked),
            Step::Injure { who, injury, by, cause } => self.injure(who, injury, by, cause),
            Step::Stun(who) => self.stun(who),
            Step::Unstun(who) => self.unstun(who),
            Step::Fall { who, presence, by } => self.fall(who, presence, by),
            Step::Check(who, check) => self.check(who, check),
            Step::ChangeFp { who, change, cause } => self.change_fp(who, change, cause),
            Step::ChangeHp { who, change, cause } => self.change_hp(who, change, cause),
            Step::Announce(who, event) => self.announce(who, event),
            Step::Exert(who, exertion) => self.exert(who, exertion),
            Step::MakeWaitingChecks(happened) => self.make_waiting_checks(*happened),
            Step::CollapseIfOut(who) => self.collapse_if_out(who),
            Step::Ask(dilemma) => self.ask(dilemma),
            Step::Answer(dilemma, pick) => self.pass_on_answer(*dilemma, pick),
            Step::Finish(outcome) => self.finish(outcome),
            Step::D20(step) => self.resolve_d20(step),
        }
    }

    fn pass_on_answer(&mut self, dilemma: Dilemma, pick: usize) {
        let Dilemma { who, rule, topic, mut alternatives, .. } = dilemma;
        let picked = alternatives.swap_remove(pick);
        self.send(who, |who| {
            QueuedMessage::Answered(Box::new(Answered { who, rule, topic, pick, picked }))
        });
    }

    fn ask(&mut self, dilemma: Box<Dilemma>) {
        let fighter = self.fighter(dilemma.who);
        let rule_is_on =
            self.setup.rules_of(dilemma.who).iter().any(|rule| rule.key() == dilemma.rule);
        if fighter.is_fighting() && rule_is_on && !dilemma.alternatives.is_empty() {
            self.bout.question = Some(Question::Dilemma(dilemma));
        }
    }
}
