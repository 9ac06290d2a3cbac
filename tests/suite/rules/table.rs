//! A bout in the real engine, with every die in the test's hands.

use std::sync::Arc;

use serde_json::Value;
use winded::internals::{
    board::{Facing, PathStride},
    combat::{
        Action, Choice, ChosenStrike, Defence, Engine, Event, Fighter, FighterId, Maneuver,
        Purpose, Question, Refusal, Roll, Setup,
    },
    dice::LoadedRoll,
};

/// 9, which hits.
pub const HIT: [u8; 3] = [2, 3, 4];
/// 6, which passes any ordinary check or defence.
pub const PASS: [u8; 3] = [1, 2, 3];
/// 13, which fails any ordinary roll, but not by much.
pub const FAIL: [u8; 3] = [3, 4, 6];

/// What dice show unless a test says otherwise: attacks miss, and nothing else goes wrong.
const UNEVENTFUL: [(&str, &[u8]); 9] = [
    ("attack", &[5, 5, 6]),
    ("defence", &PASS),
    ("check", &PASS),
    ("damage", &[3]),
    ("stamina", &[12]),
    ("fatigue_check", &PASS),
    ("triples", &[3]),
    ("catch_breath", &[5, 6, 6]),
    ("absorb_wound", &[5, 6, 6]),
];
/// More than any one answer rolls for one purpose.
const SPARES: usize = 12;

pub fn attack(foe: FighterId) -> Maneuver {
    Maneuver::Attack(ChosenStrike::plain(foe, 0))
}

/// An attack with the bow.
pub fn shoot(foe: FighterId) -> Maneuver {
    Maneuver::Attack(ChosenStrike::plain(foe, 1))
}

pub const WAIT: Maneuver = Maneuver::Wait { weapon: 0, deceptive: 0 };

/// `maneuver`, after turning into each of these ways for one hex.
pub fn after(ways: &[Facing], maneuver: Maneuver) -> Action {
    Action { path: ways.iter().copied().map(PathStride::forward).collect(), ..maneuver.into() }
}

/// A Move straight ahead to the east.
pub fn go_east(hexes: usize) -> Action {
    after(&vec![Facing::East; hexes], Maneuver::Move)
}

pub struct Table {
    pub engine: Engine,
    script: Vec<LoadedRoll>,
}

fn spares() -> impl Iterator<Item = LoadedRoll> {
    UNEVENTFUL
        .into_iter()
        .flat_map(|(purpose, faces)| vec![LoadedRoll::next(purpose, faces); SPARES])
}

impl Table {
    pub fn start(setup: Arc<Setup>, script: &[(&str, &[u8])]) -> Self {
        let mut engine = Engine::new(setup);
        let script = script.iter().map(|&(purpose, faces)| LoadedRoll::next(purpose, faces));
        engine.start_loaded(1, 0, script.chain(spares()));
        Self { engine, script: Vec::new() }
    }

    /// Fixes a roll that the next answer must lead to.
    pub fn dice(&mut self, purpose: &str, faces: impl Into<Vec<u8>>) -> &mut Self {
        self.script.push(LoadedRoll::next(purpose, faces));
        self
    }

    /// Has everyone else do nothing until `who` is asked something.
    #[track_caller]
    pub fn until(&mut self, who: FighterId) -> &mut Self {
        let script = std::mem::take(&mut self.script);
        while self.engine.question().expect("the bout is over").who() != who {
            self.answer(Choice::Act(Maneuver::DoNothing.into()));
        }
        self.script = script;
        self
    }

    /// Takes his next turn.
    #[track_caller]
    pub fn act(&mut self, who: FighterId, action: impl Into<Action>) -> &mut Self {
        self.until(who).answer(Choice::Act(action.into()))
    }

    #[track_caller]
    pub fn pass(&mut self, who: FighterId) -> &mut Self {
        self.act(who, Maneuver::DoNothing)
    }

    /// Takes his next turn, with an attack roll of 9.
    #[track_caller]
    pub fn hit(&mut self, who: FighterId, action: impl Into<Action>) -> &mut Self {
        self.dice("attack", HIT).act(who, action)
    }

    #[track_caller]
    pub fn defend(&mut self, defence: impl Into<Defence>) -> &mut Self {
        self.answer(Choice::Defend(Some(defence.into())))
    }

    /// Makes no defence against a blow that then rolls `face` for damage.
    #[track_caller]
    pub fn suffer(&mut self, face: u8) -> &mut Self {
        self.dice("damage", [face]).answer(Choice::Defend(None))
    }

    #[track_caller]
    pub fn answer(&mut self, choice: Choice) -> &mut Self {
        let script = std::mem::take(&mut self.script);
        self.engine.unload_dice();
        script.iter().cloned().chain(spares()).for_each(|loaded| self.engine.load_dice(loaded));
        let asked = self.engine.question().cloned();
        if let Err(refusal) = self.engine.answer(choice) {
            panic!("{asked:?} refused the answer: {refusal}");
        }
        for loaded in script {
            let left =
                self.engine.still_loaded().iter().filter(|left| left.stream == loaded.stream);
            assert!(left.count() <= SPARES, "{:?} was never rolled", loaded.faces);
        }
        self
    }

    /// Sets part of a fighter's saved state, such as `body.fp_lost`, and empties the log.
    pub fn arrange(&mut self, who: FighterId, part: &str, value: impl Into<Value>) -> &mut Self {
        let mut state = serde_json::to_value(self.engine.checkpoint().unwrap()).unwrap();
        let path = format!("/fighters/{}/{}", who.0, part.replace('.', "/"));
        *state.pointer_mut(&path).expect("the state has that part") = value.into();
        self.engine.resume(&serde_json::from_value(state).unwrap(), 1, 0).unwrap();
        self
    }

    pub fn fighter(&self, who: FighterId) -> Fighter<'_> {
        *self.engine.view().fighter(who)
    }

    /// Where he is on his first track: `d6`, `spent`, or a number of points.
    pub fn level_label(&self, who: FighterId) -> String {
        let fighter = self.fighter(who);
        fighter.table.tracks[0].label(fighter.fatigue_state().levels[0])
    }

    /// His level on the track with this key, which may be `hp` or `fp`.
    pub fn level(&self, who: FighterId, track: &str) -> i32 {
        let fighter = self.fighter(who);
        fighter.fatigue_state()[fighter.table.track_named(track).expect("he has that track")]
    }

    /// The bonus of each purchase that is on offer now, if any is.
    pub fn bonuses_on_offer(&self) -> Vec<i32> {
        let Some(Question::Bonus(offer)) = self.engine.question() else { return Vec::new() };
        offer.purchases.iter().map(|purchase| purchase.bonus).collect()
    }

    #[track_caller]
    pub fn buy(&mut self) -> &mut Self {
        self.answer(Choice::Buy(Some(0)))
    }

    /// Why he could not take `action`, were it his turn.
    pub fn refusal(&self, who: FighterId, action: impl Into<Action>) -> Option<Refusal> {
        self.engine.view().check_action(&self.fighter(who), &action.into()).err()
    }

    /// Why the blow that is pending cannot be met with `defence`.
    pub fn defence_refusal(&self, defence: impl Into<Defence>) -> Option<Refusal> {
        self.engine.view().check(&Choice::Defend(Some(defence.into()))).err()
    }

    pub fn asks_for_a_defence(&self) -> bool {
        matches!(self.engine.question(), Some(Question::Defence(_)))
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.engine.log().iter().map(|entry| &entry.event)
    }

    pub fn logged(&self, event: Event) -> bool {
        self.events().any(|logged| *logged == event)
    }

    /// The 3d6 rolls made for `purpose`, in order.
    pub fn rolls(&self, purpose: Purpose) -> Vec<&Roll> {
        let rolls = self.events().filter_map(|event| match event {
            Event::Roll(roll) if roll.purpose == purpose => Some(roll),
            _ => None,
        });
        rolls.collect()
    }

    /// What each of the rolls for `purpose` had to make.
    pub fn targets(&self, purpose: Purpose) -> Vec<i32> {
        self.rolls(purpose).iter().map(|roll| roll.result.target).collect()
    }

    /// One field of each note of his that is named `event`.
    pub fn notes(&self, who: FighterId, event: &str, field: &str) -> Vec<Value> {
        let notes = self.events().filter_map(|logged| match logged {
            Event::Note(note) if note.who == who => Some(note.fields()),
            _ => None,
        });
        notes
            .filter(|fields| fields["event"] == event)
            .map(|fields| fields[field].clone())
            .collect()
    }

    /// For each of his turns, whether it was forced on him.
    pub fn forced_turns(&self, fighter: FighterId) -> Vec<bool> {
        let turns = self.events().filter_map(|event| match *event {
            Event::Turn { who, forced, .. } if who == fighter => Some(forced),
            _ => None,
        });
        turns.collect()
    }
}
