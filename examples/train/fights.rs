//! Random fights to practise on: every kind of side, ending, ground and rule.

use std::{fmt::Write, sync::Arc};

use winded::internals::ai::{Ai, Correction, Doctrine, Matchup, Player, PracticeFight};
use winded::internals::combat::Engine;
use winded::internals::content::Library;

use crate::fighters::{Calling, Rank, any_calling, fighter};
use crate::random::Random;

/// Keys, each with values to try.
type Settings = &'static [(&'static str, &'static [&'static str])];

/// Each ruleset with how often it is played, and settings that a slider might vary.
const RULESETS: [(i32, (&str, Settings)); 16] = [
    (8, ("none", &[])),
    (24, ("stamina-die", STAMINA_SETTINGS)),
    (5, ("stamina-brutal", STAMINA_SETTINGS)),
    (6, ("triples", &[("triples.fp_price", &["2", "3"])])),
    (5, ("both", STAMINA_SETTINGS)),
    (
        12,
        (
            "action-points",
            &[
                ("action_points.pool_percent", &["60", "150"]),
                ("action_points.costs.attack", &["2"]),
            ],
        ),
    ),
    (11, ("by-the-book", &[("fp.graded", &["true"]), ("stamina.enabled", &["true"])])),
    (
        6,
        (
            "house-pool",
            &[("when.attacking.lose", &["3", "4", "7"]), ("when.breathing.gain", &["1", "2"])],
        ),
    ),
    (
        4,
        (
            "house-exhaustion",
            &[("when.toil.every", &["2", "3"]), ("when.pause.every", &["1", "4"])],
        ),
    ),
    (4, ("house-usage-die", &[("when.swing.fails_on", &["1", "3"])])),
    (3, ("house-second-wind", STAMINA_SETTINGS)),
    (2, ("house-armour", STAMINA_SETTINGS)),
    (2, ("house-rally", STAMINA_SETTINGS)),
    (3, ("house-clock", &[("when.time_passes.every", &["2", "6"])])),
    (1, ("house-stamina-die", &[("when.effort.fails_on", &["2"])])),
    (4, ("house-action-points", &[("when.acting.lose", &["2"])])),
];
const STAMINA_SETTINGS: Settings = &[
    ("stamina.drop_on", &["2", "2", "3"]),
    ("stamina.penalty_per_size", &["0", "-2", "-3"]),
    ("stamina.rest_restores", &["2"]),
    ("stamina.spent_penalty", &["-2", "-6"]),
];
/// A fight in which this many bouts all go one way teaches little.
const TRIAL_BOUTS: u64 = 4;
/// This share of fights is played all the same, so that it learns not to throw away a won fight.
const LOPSIDED: f64 = 0.12;
/// A small fight is played more often, since its bouts are quicker and their lessons clearer.
const FIGHTERS_IN_A_BATCH: u64 = 18;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    MirrorDuel,
    Duel,
    MirrorBands,
    Bands,
    Champion,
    Party,
    Siege,
    Escape,
    ThreeWay,
    LongDay,
}

/// Fighters that are all alike, and how many there are.
type Group = (String, i32);

/// A fight that either side could win, as a rule. One side plays as `classic` with the chance `against_classic`.
pub fn practice_fight(random: &mut Random, against_classic: f64) -> PracticeFight {
    use Kind::{
        Bands, Champion, Duel, Escape, LongDay, MirrorBands, MirrorDuel, Party, Siege, ThreeWay,
    };
    let kind = random.weighted(&[
        (10, MirrorDuel),
        (10, Duel),
        (6, MirrorBands),
        (4, Bands),
        (44, Champion),
        (36, Party),
        (8, Siege),
        (6, Escape),
        (2, ThreeWay),
        (1, LongDay),
    ]);
    let library = Library::standard();
    let may_be_lopsided = random.chance(LOPSIDED);
    loop {
        let design = library.scenario_from_text(&scenario(random, kind));
        // The ground may leave a group no room to stand.
        let Ok(mut matchup) = design.expect("the text is well formed").matchup() else { continue };
        let sides = matchup.setup.sides.len();
        let classic = (0..sides).fold(matchup.clone(), without_correction);
        if !may_be_lopsided && !is_a_contest(&classic, random.seed()) {
            continue;
        }
        let mut players = vec![Player::Learner(0); sides];
        if random.chance(against_classic) {
            let side = random.within(0..=1) as usize;
            matchup = without_correction(matchup, side);
            players[side] = Player::AsWritten;
        }
        let bouts = (FIGHTERS_IN_A_BATCH / matchup.setup.entrants.len() as u64).max(1);
        return PracticeFight::new(&matchup, players, bouts, random.seed());
    }
}

fn without_correction(mut matchup: Matchup, side: usize) -> Matchup {
    let fighters = matchup.setup.entrants.iter().zip(&mut matchup.doctrines);
    for (_, doctrine) in fighters.filter(|(entrant, _)| entrant.side.index() == side) {
        *doctrine =
            Arc::new(Doctrine { correction: Correction::None, ..Doctrine::clone(doctrine) });
    }
    matchup
}

fn is_a_contest(matchup: &Matchup, seed: u64) -> bool {
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(matchup);
    let mut winners = (0..TRIAL_BOUTS).map_while(|index| {
        engine.start(seed, index);
        ai.play_out(&mut engine).winner
    });
    winners.next().is_some_and(|first| winners.any(|winner| winner != first))
}

fn scenario(random: &mut Random, kind: Kind) -> String {
    let (ruleset, settings) = random.weighted(&RULESETS);
    let mut text = format!("rules.extends = '{ruleset}'\nvictory.round_limit = 60\n");
    for (key, values) in settings {
        if random.chance(0.2) {
            let _ = writeln!(text, "rules.{key} = {}", random.one_of(values));
        }
    }
    let ending = match kind {
        Kind::Siege => format!("victory.survive = {}\n", random.within(6..=25)),
        Kind::Escape => "victory.escape = 'Side 0'\n".to_owned(),
        Kind::LongDay => {
            "stages = [{ name = 'First' }, { name = 'Second', minutes = 10 }]\n".to_owned()
        }
        Kind::Duel | Kind::MirrorDuel if random.chance(0.08) => {
            format!("victory.touches = {}\n", random.within(2..=5))
        }
        _ => String::new(),
    };
    text += &ending;

    let sides = sides(random, kind);
    let is_duel = matches!(kind, Kind::Duel | Kind::MirrorDuel);
    let half_width = if kind == Kind::Escape {
        random.within(12..=36)
    } else {
        random.within(4 + i32::from(!is_duel)..=8)
    };
    let start = random.within(2..=(half_width - 2).min(14));
    let columns = if kind == Kind::Escape {
        [start - half_width + 5, 2 - half_width, 0]
    } else {
        [-start, start, 0]
    };
    let mut taken = Vec::new();
    for ((number, groups), column) in sides.iter().enumerate().zip(columns) {
        let is_band = groups.iter().map(|(_, count)| count).sum::<i32>() > 1;
        let doctrine = random.weighted(&[
            (3, "duelist"),
            (4 * i32::from(is_band), "pack"),
            (is_band.into(), "rush"),
        ]);
        let _ = writeln!(text, "[[sides]]\nname = 'Side {number}'\nai = '{doctrine}'");
        for (place, (keys, count)) in groups.iter().enumerate() {
            let [back, row] = if number == 2 {
                [1, -2]
            } else {
                [[0, 0], [0, 1], [1, -1], [1, 0], [0, -1]][place]
            };
            let at = [column + back * if column < 0 { -1 } else { 1 }, row];
            let stage = if kind == Kind::LongDay && number == 1 { place + 1 } else { 1 };
            let spread = random.weighted(&[(3, 0), (1, 1), (1, 2)]);
            let _ = writeln!(
                text,
                "[[sides.fighters]]\nname = 'F{number}{place}'\nat = {at:?}\nstage = {stage}"
            );
            let _ = write!(text, "count = {count}\nspread = {spread}\n{keys}");
            taken.push(at);
        }
    }
    format!("map.terrain = '''\n{}'''\n{text}", terrain(random, kind, half_width, &taken))
}

fn sides(random: &mut Random, kind: Kind) -> Vec<Vec<Group>> {
    use Rank::{Hero, Mook, Soldier};
    let rank = random.weighted(&[(1, Mook), (3, Soldier), (3, Hero)]);
    let one = |random: &mut Random, rank| {
        let calling = if random.chance(0.8) { Calling::Warrior } else { any_calling(random) };
        vec![(fighter(random, rank, calling), 1)]
    };
    let band = |random: &mut Random, rank, size: i32| -> Vec<Group> {
        let member = |place| {
            let calling = match place {
                0 => Calling::Warrior,
                2.. if kind == Kind::Party => {
                    random.one_of(&[Calling::Archer, Calling::Caster, Calling::Healer])
                }
                _ => any_calling(random),
            };
            (fighter(random, rank, calling), 1)
        };
        (0..size).map(member).collect()
    };
    let mob = |random: &mut Random, size: i32| {
        let soldiers = if kind == Kind::Party { 5 } else { 1 };
        let rank = random.weighted(&[(3, Mook), (soldiers, Soldier)]);
        let mut groups = vec![(fighter(random, rank, Calling::Warrior), size)];
        let rank = random.one_of(&[Mook, Soldier, Hero]);
        let calling = any_calling(random);
        let leader = if random.chance(0.3) { Calling::Brute } else { calling };
        groups.extend(random.chance(0.35).then(|| (fighter(random, rank, leader), 1)));
        groups
    };
    let size = random.within(2..=4);
    let more = random.within(0..=2);
    let upper = random.one_of(&[Soldier, Hero]);
    match kind {
        Kind::MirrorDuel => vec![one(random, rank); 2],
        Kind::ThreeWay => vec![one(random, rank); 3],
        Kind::Duel => vec![one(random, rank), one(random, rank)],
        Kind::MirrorBands if more > 0 => {
            vec![vec![(fighter(random, rank, Calling::Warrior), size)]; 2]
        }
        Kind::MirrorBands => vec![band(random, rank, size); 2],
        Kind::Bands => vec![band(random, rank, size), band(random, rank, size + more / 2)],
        Kind::Champion => vec![one(random, Hero), mob(random, size + more / 2)],
        Kind::Party => {
            let size = size.max(random.within(3..=4));
            let more = more + random.within(0..=1);
            vec![band(random, upper, size), mob(random, size + more)]
        }
        Kind::Siege if more == 0 => {
            vec![one(random, rank), vec![(fighter(random, Hero, Calling::Beast), 1)]]
        }
        Kind::Siege => vec![band(random, upper, more), mob(random, size + more - 1)],
        Kind::Escape if more > 0 => {
            vec![band(random, Soldier, size - 1), vec![(fighter(random, Hero, Calling::Beast), 1)]]
        }
        Kind::Escape => vec![band(random, Soldier, size - 1), mob(random, size)],
        Kind::LongDay => vec![
            band(random, upper, 2),
            [mob(random, 2)[0].clone(), mob(random, size)[0].clone()].into(),
        ],
    }
}

/// A long hexagon that is open, strewn with obstacles, or cut in two by a wall with doors in it.
fn terrain(random: &mut Random, kind: Kind, half_width: i32, taken: &[[i32; 2]]) -> String {
    let half_height = random.within(2..=if kind == Kind::Escape { 3 } else { half_width.min(6) });
    let clutter = random.one_of(&[0.0, 0.0, 0.08, 0.2]);
    let has_wall = kind != Kind::Escape
        && random.chance(if matches!(kind, Kind::Party | Kind::Siege) { 0.45 } else { 0.1 });
    let doors = [(); 2].map(|()| random.within(-half_height..=half_height));
    let mut drawing = String::new();
    for row in -half_height..=half_height {
        drawing += &" ".repeat(row.unsigned_abs() as usize);
        let last = half_width - row.max(0);
        for q in -half_width - row.min(0)..=last {
            let ground = match () {
                () if taken.contains(&[q, row]) => '.',
                () if kind == Kind::Escape && q == last => 'E',
                () if has_wall && (0..=1).contains(&(2 * q + row)) => {
                    if doors.contains(&row) {
                        '.'
                    } else {
                        '#'
                    }
                }
                () if row != 0 && random.chance(clutter) => {
                    random.one_of(&['#', '#', ':', '%', '~', '^'])
                }
                () => '.',
            };
            drawing.extend([ground, ' ']);
        }
        drawing += "\n";
    }
    drawing
}
