//! A d20 bout that a test plays by hand.

use winded::internals::combat::d20::{Act, Aim, BasicAction};
use winded::internals::combat::{
    Choice, Engine, Event, FighterId, Presence, Purpose, Question, Refusal, Roll,
};
use winded::internals::{ai::Matchup, board::Facing, content::Library, dice::LoadedRoll};

pub const ANN: FighterId = FighterId(0);
pub const BOB: FighterId = FighterId(1);
pub const CAT: FighterId = FighterId(2);

/// The keys of one with AC 15, 20 HP, and +5 for 1d8+3.
pub const SWORDSMAN: &str =
    "ac = 15, hp = 20, attacks = [{ name = 'Sword', to_hit = 5, damage = '1d8+3 slashing' }]";

/// Ann at the centre, Bob east of her on the other side, and perhaps Cat. They act in that order.
pub struct Scene {
    pub top: String,
    pub ann: String,
    pub bob: String,
    pub bob_at: i32,
    /// Her keys, with `at`, and whether she is on Ann's side.
    pub cat: Option<(String, bool)>,
}

pub fn scene(ann: &str, bob: &str) -> Scene {
    Scene { top: "rules = 'none'".into(), ann: ann.into(), bob: bob.into(), bob_at: 1, cat: None }
}

impl Scene {
    pub fn top(self, top: &str) -> Self {
        Self { top: top.into(), ..self }
    }

    pub fn apart(self, hexes: i32) -> Self {
        Self { bob_at: hexes, ..self }
    }

    pub fn with_friend(self, keys: &str, [q, r]: [i32; 2]) -> Self {
        Self { cat: Some((format!("{keys}, at = [{q}, {r}]"), true)), ..self }
    }

    pub fn with_foe(self, keys: &str, [q, r]: [i32; 2]) -> Self {
        Self { cat: Some((format!("{keys}, at = [{q}, {r}]"), false)), ..self }
    }

    pub fn text(&self) -> String {
        let Self { top, ann, bob, bob_at, cat } = self;
        let cat_with = |is_friend| match cat {
            Some((keys, side)) if *side == is_friend => {
                format!("{{ name = 'Cat', initiative = -20, {keys} }}")
            }
            _ => String::new(),
        };
        let [friend, foe] = [true, false].map(cat_with);
        format!(
            "host = 'd20'\nmap.radius = 14\nsides = [\n\
             {{ name = 'Red', fighters = [{{ name = 'Ann', at = [0, 0], initiative = 40, {ann} }}, {friend}] }},\n\
             {{ name = 'Blue', fighters = [{{ name = 'Bob', at = [{bob_at}, 0], initiative = 10, {bob} }}, {foe}] }},\n\
             ]\n{top}"
        )
    }

    pub fn matchup(&self) -> Matchup {
        let design = Library::standard().scenario_from_text(&self.text());
        design.and_then(|design| design.matchup()).unwrap_or_else(|problems| panic!("{problems}"))
    }

    pub fn start(&self) -> Table {
        let mut engine = Engine::new(self.matchup().setup);
        engine.start(1, 0);
        Table { engine }
    }
}

pub struct Table {
    pub engine: Engine,
}

impl Table {
    /// Fixes the next roll for `purpose`.
    pub fn dice<const N: usize>(&mut self, purpose: &str, faces: [u8; N]) -> &mut Self {
        self.engine.load_dice(LoadedRoll::next(purpose, faces));
        self
    }

    #[track_caller]
    pub fn answer(&mut self, choice: Choice) -> &mut Self {
        self.engine.answer(choice).unwrap();
        self
    }

    #[track_caller]
    pub fn act(&mut self, act: Act) -> &mut Self {
        self.answer(Choice::Do(act))
    }

    /// An attack with his first weapon, on which the die shows `face`.
    #[track_caller]
    pub fn attack(&mut self, target: FighterId, face: u8) -> &mut Self {
        self.dice("attack", [face]).act(Act::Attack { attack: 0, target })
    }

    #[track_caller]
    pub fn take(&mut self, action: BasicAction) -> &mut Self {
        self.act(Act::Basic(action))
    }

    #[track_caller]
    pub fn walk(&mut self, way: Facing, hexes: usize) -> &mut Self {
        self.act(steps(way, hexes))
    }

    pub fn feature(&self, name: &str, slot: u8, aim: Aim) -> Act {
        let view = self.engine.view();
        let mut features = view.fighter(self.acting()).creature().numbered_features();
        let (feature, _) = features.find(|(_, feature)| feature.name == name).unwrap();
        Act::Use { feature, slot, aim }
    }

    #[track_caller]
    pub fn uses(&mut self, name: &str, slot: u8, target: FighterId) -> &mut Self {
        self.act(self.feature(name, slot, Aim::Fighter(target)))
    }

    #[track_caller]
    pub fn end(&mut self) -> &mut Self {
        self.act(Act::EndTurn)
    }

    pub fn refusal(&self, act: Act) -> Option<Refusal> {
        self.engine.view().check(&Choice::Do(act)).err()
    }

    pub fn acting(&self) -> FighterId {
        self.engine.question().unwrap().who()
    }

    pub fn is_offered_a_reaction(&self) -> bool {
        matches!(self.engine.question(), Some(Question::Reaction(_)))
    }

    pub fn hp(&self, who: FighterId) -> i32 {
        self.engine.view().fighter(who).hp()
    }

    pub fn presence(&self, who: FighterId) -> Presence {
        self.engine.view().fighter(who).body.presence
    }

    /// His level on the first track of the rules.
    pub fn level(&self, who: FighterId) -> String {
        let view = self.engine.view();
        let fighter = view.fighter(who);
        let (id, track) = fighter.table.own_tracks().next().unwrap();
        track.label(fighter.fatigue_state()[id])
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.engine.log().iter().map(|entry| &entry.event)
    }

    pub fn last_roll(&self, purpose: &Purpose) -> &Roll {
        let mut rolls = self.events().filter_map(|event| match event {
            Event::Roll(roll) if roll.purpose == *purpose => Some(roll),
            _ => None,
        });
        rolls.next_back().unwrap()
    }

    /// The reasons for and against advantage on the latest attack.
    pub fn edge_of_last_attack(&self) -> [String; 2] {
        let versus = self.last_roll(&Purpose::Attack).versus.as_ref().unwrap();
        [versus.advantage.join(", "), versus.disadvantage.join(", ")]
    }

    /// How often he has rolled the dice of a fatigue rule.
    pub fn fatigue_rolls(&self, fighter: FighterId) -> usize {
        let is_his = |event: &&Event| matches!(event, Event::Note(note) if note.who == fighter && !note.dice().is_empty());
        self.events().filter(is_his).count()
    }
}

pub fn steps(way: Facing, hexes: usize) -> Act {
    Act::Move(std::iter::repeat_n(way, hexes).collect())
}

/// A swordsman with more keys.
pub fn swordsman(keys: &str) -> String {
    format!("{SWORDSMAN}, {keys}")
}
