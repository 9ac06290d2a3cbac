//! One who knows a bout only from its log, as the window and the lab do, and holds the engine to it.

use winded::internals::{
    board::Pose,
    combat::{BoutView, Condition, Engine, Event, Fighter, Maneuver, Presence, Question, Setup},
    table::FatigueState,
};

/// What the log tells of one fighter.
#[derive(Debug, Clone, PartialEq)]
struct Seen {
    pose: Pose,
    presence: Presence,
    hp: i32,
    fp: i32,
    stunned: bool,
    prone: bool,
    /// His level and the rest that he owes, on each track.
    levels: Vec<(i32, u32)>,
}

impl Seen {
    fn of(fighter: &Fighter) -> Self {
        let state = fighter.fatigue_state();
        Self {
            pose: fighter.pose,
            presence: fighter.body.presence,
            hp: fighter.hp(),
            fp: fighter.fp(),
            stunned: fighter.body.stunned,
            prone: fighter.is_prone(),
            levels: (fighter.table.own_tracks())
                .map(|(id, _)| (state[id], fighter.fatigue.owed_on(fighter.table, id)))
                .collect(),
        }
    }
}

pub struct Onlooker {
    fighters: Vec<Seen>,
    entries_read: usize,
}

impl Onlooker {
    /// One who is there from before the first die.
    pub fn early(setup: &std::sync::Arc<Setup>) -> Self {
        Self::late(&Engine::new(setup.clone())).placing(setup)
    }

    /// One who takes the bout as it stands.
    pub fn late(engine: &Engine) -> Self {
        let fighters = engine.view().fighters.iter().map(Seen::of).collect();
        Self { fighters, entries_read: engine.log().len() }
    }

    fn placing(mut self, setup: &Setup) -> Self {
        for (seen, entrant) in self.fighters.iter_mut().zip(&setup.entrants) {
            seen.pose = entrant.pose;
        }
        self
    }

    /// Reads what is new in the log, and checks it and the bout against each other.
    pub fn check(&mut self, engine: &Engine) {
        let view = engine.view();
        for entry in &engine.log()[self.entries_read..] {
            self.read(&entry.event, &view);
        }
        self.entries_read = engine.log().len();
        for (seen, fighter) in self.fighters.iter().zip(&view.fighters) {
            assert_eq!(*seen, Seen::of(fighter), "the log is enough to redraw the board");
            check_fighter(fighter, &view);
        }
        assert_ne!(engine.question().is_some(), engine.outcome().is_some(), "it asks, or is over");
        if let Some(question) = engine.question() {
            assert!(view.fighter(question.who()).is_fighting(), "the fallen are asked nothing");
        }
    }

    fn read(&mut self, event: &Event, view: &BoutView) {
        let fighters = &mut self.fighters;
        match *event {
            Event::Entered { who, pose } => {
                let seen = &mut fighters[who.index()];
                assert!(!seen.presence.has_fallen(), "the fallen stay down");
                seen.pose = pose;
                seen.presence = Presence::Fighting;
                seen.stunned = false;
                seen.prone = false;
            }
            Event::Turn { who, maneuver, forced, .. } => {
                let seen = &fighters[who.index()];
                let levels = seen.levels.iter().map(|&(level, _)| level).collect();
                let state = FatigueState { levels, hp: seen.hp, fp: seen.fp, lent: 0 };
                let spent = view.fighter(who).table.effects_at(&state).must_rest;
                assert_eq!(forced, spent || seen.stunned, "the spent and the stunned lose a turn");
                assert!(!forced || maneuver == Maneuver::DoNothing, "a lost turn is a rest");
            }
            Event::Moved { who, pose, .. } => fighters[who.index()].pose = pose,
            Event::Roll(ref roll) => {
                let presence = fighters[roll.who.index()].presence;
                assert_eq!(presence, Presence::Fighting, "the fallen roll nothing");
            }
            Event::Hp { who, change, .. } => fighters[who.index()].hp += change,
            Event::Fp { who, change, .. } => fighters[who.index()].fp += change,
            Event::Condition { who, condition: Condition::Stunned, on } => {
                fighters[who.index()].stunned = on;
            }
            Event::Condition { who, condition: Condition::Prone, on } => {
                fighters[who.index()].prone = on;
            }
            Event::Out { who, presence } => fighters[who.index()].presence = presence,
            Event::LevelChanged { who, track, level, owed } => {
                fighters[who.index()].levels[track] = (level, owed);
            }
            _ => {}
        }
    }
}

fn check_fighter(fighter: &Fighter, view: &BoutView) {
    let sheet = fighter.sheet;
    assert!(
        fighter.hp() <= sheet.hp && fighter.fp().abs() <= sheet.fp,
        "points stay in their pools"
    );
    let table = fighter.table;
    let state = &fighter.fatigue_state();
    assert_eq!((state.hp, state.fp), (fighter.hp(), fighter.fp()), "the rules see his points");
    let effects = table.effects_at(state);
    assert_eq!(
        (fighter.effects().actions, fighter.effects().checks, fighter.must_rest),
        (effects.actions, effects.checks, effects.must_rest),
        "his penalties and his forced rest follow from his levels and his points"
    );
    for (id, track) in table.own_tracks() {
        assert!(
            (0..=track.top()).contains(&state[id]),
            "nothing takes him past the end of a track"
        );
    }
    if fighter.is_fighting() {
        let sharing = view.fighting().filter(|other| other.pose.hex == fighter.pose.hex);
        assert_eq!(sharing.count(), 1, "no two fighters share a hex");
        assert!(view.setup.map.is_ground(fighter.pose.hex), "nobody stands in a wall");
        if let Some(Question::Maneuver(_)) = view.question {
            assert!(sheet.fp == 0 || fighter.fp() > -sheet.fp, "nobody fights on at -FP");
        }
    }
}
