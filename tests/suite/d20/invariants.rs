//! Random d20 fights, with the AI's choices and with random ones.

use std::fmt::Write;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use strum::VariantArray;
use winded::internals::board::{Facing, Hex};
use winded::internals::combat::d20::{Act, Aim, BasicAction};
use winded::internals::combat::{Choice, Engine, Event, FighterId, Host, Presence};
use winded::internals::content::{Design, FileKind, Library};
use winded::internals::narration::Transcript;
use winded::internals::replay::{Playthrough, Replay};

use crate::cases;

const MAP: &str = "\
. . . . . . . . . . .
 . . . . # . ~ ~ . . .
. . . . . . . . . . E
 . . . . . # . . . . .
. . . . . . . . . . .";

fn random_design(rng: &mut StdRng) -> Design {
    let library = Library::standard();
    let mut pick = |kind| library.list_for(kind, Host::D20).choose(rng).unwrap().name;
    let rules = pick(FileKind::Ruleset);
    let fighters = [(); 6].map(|()| pick(FileKind::Fighter));
    let doctrines = [(); 2].map(|()| pick(FileKind::Doctrine));
    let day = "stages = [{ name = 'One' }, { name = 'Two', rest = 'short' }]";
    let top =
        *["", "", day, "victory.escape = 'Side 0'", "victory.survive = 4"].choose(rng).unwrap();
    let mut text = format!(
        "host = 'd20'\nrules = '{rules}'\nvictory.round_limit = 25\n{top}\nmap.terrain = '''\n{MAP}'''\n"
    );
    for (side, (fighters, ai)) in fighters.chunks(3).zip(doctrines).enumerate() {
        let _ = writeln!(text, "[[sides]]\nname = 'Side {side}'\nai = '{ai}'");
        for (number, from) in (0..rng.random_range(1..=3)).zip(fighters) {
            let at = [6 * side as i32 - 3, number - 1];
            let stage = if top == day && side == 1 { 1 + number % 2 } else { 1 };
            let _ = writeln!(
                text,
                "[[sides.fighters]]\nname = '{side}-{number}'\nfrom = '{from}'\nat = {at:?}\nstage = {stage}"
            );
        }
    }
    library.scenario_from_text(&text).unwrap_or_else(|problems| panic!("{problems}\n{text}"))
}

fn random_choice(rng: &mut StdRng, fighters: u8) -> Choice {
    let target = FighterId(rng.random_range(0..=fighters));
    let hex = Hex::new(rng.random_range(-6..=6), rng.random_range(-3..=3));
    let aim = if rng.random() { Aim::Fighter(target) } else { Aim::Hex(hex) };
    Choice::Do(match rng.random_range(0..7) {
        0 => Act::Move(
            (0..rng.random_range(0..6)).map(|_| *Facing::ALL.choose(rng).unwrap()).collect(),
        ),
        1 => Act::Attack { attack: rng.random_range(0..4), target },
        2 | 3 => Act::Use { feature: rng.random_range(0..6), slot: rng.random_range(0..3), aim },
        4 => Act::Basic(*BasicAction::VARIANTS.choose(rng).unwrap()),
        5 => Act::StandUp,
        _ => return Choice::React(rng.random()),
    })
}

/// One who has read only the log knows where everyone is and how he is, and no two share a hex.
fn assert_the_log_tells_all(engine: &Engine) {
    let view = engine.view();
    for fighter in &view.fighters {
        let mut seen =
            (fighter.sheet.hp, Presence::Offstage, view.setup.entrant(fighter.id).pose.hex);
        for entry in engine.log() {
            match entry.event {
                Event::Hp { who, now, .. } if who == fighter.id => seen.0 = now,
                Event::Out { who, presence } if who == fighter.id => seen.1 = presence,
                Event::Revived { who } if who == fighter.id => seen.1 = Presence::Fighting,
                Event::Entered { who, pose } if who == fighter.id => {
                    seen = (seen.0, Presence::Fighting, pose.hex);
                }
                Event::Moved { who, pose, .. } if who == fighter.id => seen.2 = pose.hex,
                _ => {}
            }
        }
        assert_eq!(seen, (fighter.hp(), fighter.body.presence, fighter.pose.hex));
        assert!(
            fighter.hp() >= i32::from(fighter.is_fighting()) && fighter.hp() <= fighter.sheet.hp
        );
        assert!(view.fighting().filter(|other| other.pose.hex == fighter.pose.hex).count() <= 1);
    }
}

#[test]
fn any_legal_play_ends_keeps_the_log_true_and_is_saved_and_told() {
    cases::run(60, |case| {
        let mut rng = StdRng::seed_from_u64(case);
        let mut bout = Playthrough::new(random_design(&mut rng), case, 0).unwrap();
        let fighters = bout.setup().entrants.len() as u8;
        while bout.engine().question().is_some() {
            let is_random = case % 2 == 0 && bout.answer(random_choice(&mut rng, fighters)).is_ok();
            if !is_random {
                bout.step();
            }
            assert_the_log_tells_all(bout.engine());
        }
        let saved = bout.replay().to_json().unwrap();
        assert_eq!(Replay::parse("", &saved).unwrap().to_json().unwrap(), saved);
        let mut transcript = Transcript::of(&bout);
        transcript.explain(&bout);
        assert!(transcript.markdown().contains("initiative"));
    });
}
