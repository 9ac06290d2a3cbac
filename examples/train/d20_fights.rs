//! Random d20 fights to practise on: parties and monsters, in one fight or a day of them.

use std::fmt::Write;

use rand::{RngExt, seq::IndexedRandom};
use winded::internals::ai::{Ai, Matchup, Player, PracticeFight};
use winded::internals::combat::{Engine, Host, SideId};
use winded::internals::content::{FileKind, Library};

use crate::random::Random;

const CLASSES: [&str; 5] = ["fighter", "barbarian", "rogue", "cleric", "wizard"];
const RULES: [&str; 8] = [
    "none",
    "none",
    "stamina-die",
    "stamina-die",
    "stamina-brutal",
    "house-pool",
    "d20-exhaustion-2024",
    "d20-exhaustion-at-zero",
];
const BOUTS_IN_A_BATCH: u64 = 2;
/// So many bouts are played to see whether a fight can go either way.
const TRIAL_BOUTS: u64 = 4;
const MOST_FOES: u32 = 9;

/// A fight that either side may win. So often, one side plays with nothing learned.
pub fn practice_fight(random: &mut Random, against_classic: f64) -> PracticeFight {
    let classic_side = random.0.random_bool(against_classic).then(|| random.0.random_range(0..2));
    let matchup = loop {
        if let Some(matchup) = open_fight(&Cast::new(random), classic_side) {
            break matchup;
        }
    };
    let player =
        |side| if classic_side == Some(side) { Player::AsWritten } else { Player::Learner(0) };
    PracticeFight::new(&matchup, vec![player(0), player(1)], BOUTS_IN_A_BATCH, random.seed())
}

/// Adds foes until the first side does not always win. `None` if by then it never does.
fn open_fight(cast: &Cast, classic_side: Option<usize>) -> Option<Matchup> {
    for foes in 1..=MOST_FOES {
        let design = Library::standard().scenario_from_text(&cast.scenario(foes, classic_side));
        let matchup = design.and_then(|design| design.matchup()).expect("the fight is valid");
        let mut engine = Engine::new(matchup.setup.clone());
        let mut ai = Ai::new(&matchup);
        let is_won = |&index: &u64| {
            engine.start(0, index);
            ai.play_out(&mut engine).winner == Some(SideId::FIRST)
        };
        match (0..TRIAL_BOUTS).filter(is_won).count() as u64 {
            0 => return None,
            TRIAL_BOUTS => {}
            _ => return Some(matchup),
        }
    }
    None
}

/// All of a fight but how many foes it has.
struct Cast {
    rules: &'static str,
    distance: i32,
    /// The keys of each of the first side.
    friends: Vec<String>,
    /// The monster of each stage.
    foes: Vec<&'static str>,
    foes_ai: &'static str,
}

impl Cast {
    fn new(Random(rng): &mut Random) -> Self {
        let listed = Library::standard().list_for(FileKind::Fighter, Host::D20).into_iter();
        let is_monster = |name: &&str| !CLASSES.iter().any(|class| name.ends_with(class));
        let monsters: Vec<_> = listed.map(|fighter| fighter.name).filter(is_monster).collect();
        let is_a_party = rng.random_bool(0.7);
        let level = rng.random_range(1..=5);
        let size = rng.random_range(1..=5).min(4);
        let stages = if is_a_party { rng.random_range(0..=3).max(1) } else { 1 };
        let mut pick = |names: &[&'static str]| *names.choose(rng).expect("there are some");
        let friend = |_| {
            if is_a_party {
                format!("class = '{}', level = {level}", pick(&CLASSES))
            } else {
                format!("from = '{}'", pick(&monsters))
            }
        };
        let friends = (0..size).map(friend).collect();
        Self {
            friends,
            foes: (0..stages).map(|_| pick(&monsters)).collect(),
            rules: pick(&RULES),
            foes_ai: pick(&["duelist", "duelist", "pack"]),
            distance: rng.random_range(1..=6),
        }
    }

    fn scenario(&self, foes: u32, classic_side: Option<usize>) -> String {
        let Self { rules, distance, .. } = self;
        let ai = |side, usual| if classic_side == Some(side) { "classic" } else { usual };
        let mut text = format!("host = 'd20'\nrules = '{rules}'\nmap.radius = 9\n");
        if self.foes.len() > 1 {
            let stage =
                |number| format!("{{ name = 'Fight {number}', minutes = {} }}", 30 * number);
            let stages: Vec<_> = (0..self.foes.len()).map(stage).collect();
            let _ = writeln!(text, "stages = [{}]", stages.join(", "));
        }
        let _ =
            write!(text, "[[sides]]\nname = 'Friends'\nai = '{}'\nfighters = [", ai(0, "duelist"));
        for (number, keys) in (0..).zip(&self.friends) {
            let _ = write!(
                text,
                "{{ name = 'Friend {number}', at = [-{distance}, {}], {keys} }},",
                number - 1
            );
        }
        let _ = write!(
            text,
            "]\n[[sides]]\nname = 'Foes'\nai = '{}'\nfighters = [",
            ai(1, self.foes_ai)
        );
        for (stage, monster) in (1..).zip(&self.foes) {
            let keys = format!("from = '{monster}', count = {foes}, stage = {stage}");
            let _ = write!(text, "{{ name = 'Foe of {stage}', at = [{distance}, 0], {keys} }},");
        }
        text + "]"
    }
}
