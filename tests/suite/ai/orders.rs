//! Fighters keep to their roles and follow their orders.

use winded::internals::{
    ai::Ai,
    board::{Hex, Pose},
    combat::{BoutView, Choice, Engine, Event, Fighter, Maneuver, MoveKind, Role},
    content::{Design, Library},
};

use super::{scenario, sum};

const HALL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/hall.toml");

fn hall() -> Design {
    Library::standard().scenario(HALL).unwrap()
}

/// Shows `watch` each maneuver that the fighter called `name` chooses, and the bout as it stands.
fn watch_turns(design: &Design, name: &str, mut watch: impl FnMut(&BoutView, &Fighter, Maneuver)) {
    let matchup = design.matchup().unwrap();
    let watched = matchup.setup.fighter_named(name).unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(&matchup);
    for index in 0..20 {
        engine.start(1, index);
        while let Some(question) = engine.question() {
            let choice = ai.choose(&engine);
            if let Choice::Act(action) = &choice
                && question.who() == watched
            {
                let view = engine.view();
                watch(&view, view.fighter(watched), action.maneuver);
            }
            engine.answer(choice).unwrap();
        }
    }
}

/// Fi Tor, with these orders and a mage to look after, against two goblins and an orc behind them.
fn ordered(orders: &str) -> Design {
    let heroes = format!(
        "{{ from = 'fi-tor', at = [-2, 0], orders = {{ {orders} }}, attacks = [
            {{ name = 'Axe', skill = 15, damage = '2d+1 cut' }},
            {{ name = 'Knife', skill = 11, damage = '1d-1 cut' }},
        ] }}, {{ from = 'hedge-mage', at = [-4, 0] }}"
    );
    let foes = "{ from = 'goblin', count = 2, at = [1, 0] }, { from = 'orc', at = [4, 0] }";
    scenario("stamina-die", [("duelist", &heroes), ("duelist", foes)])
}

#[test]
fn a_role_comes_from_the_sheet_unless_the_file_gives_one() {
    let mut design = hall();
    let roles = |design: &Design| {
        let party = design.scenario().sides[0].fighters.iter();
        party.map(|fighter| (fighter.name.clone(), fighter.sheet().role())).collect::<Vec<_>>()
    };
    for (name, role) in [
        ("Knight", Role::Front),
        ("Scout", Role::Archer),
        ("Wizard", Role::Caster),
        ("Priestess", Role::Healer),
    ] {
        assert!(roles(&design).contains(&(name.to_owned(), role)), "{name}");
    }
    design.set("fighters.Scout.role", "front").unwrap();
    assert!(roles(&design).contains(&("Scout".to_owned(), Role::Front)));
}

#[test]
fn the_knight_never_reloads_his_bow_with_a_foe_beside_him() {
    let mut blows = 0;
    watch_turns(&hall(), "Knight", |view, knight, maneuver| {
        let is_beside = |other: &Fighter| {
            other.side != knight.side && other.is_fighting() && other.distance_to(knight) == 1
        };
        let uses_bow = maneuver.weapon().is_some_and(|weapon| knight.weapon(weapon).is_missile());
        assert!(!(uses_bow && view.fighters.iter().any(is_beside)), "{maneuver:?}");
        blows += usize::from(maneuver.strike().is_some());
    });
    assert!(blows > 40, "{blows}");
}

#[test]
fn the_wizard_casts_and_strikes_no_blow_while_he_has_fp() {
    let mut spells = 0;
    watch_turns(&hall(), "Wizard", |_, wizard, maneuver| {
        assert!(maneuver.strike().is_none() || wizard.fp() < 5, "with {} FP", wizard.fp());
        spells += usize::from(matches!(maneuver, Maneuver::Cast { .. }));
    });
    assert!(spells > 40, "{spells}");
}

#[test]
fn the_priestess_heals_whoever_is_worst_hurt() {
    let mut cures = 0;
    watch_turns(&hall(), "Priestess", |view, priestess, maneuver| {
        let Maneuver::Cast { target, .. } = maneuver else { return };
        let share_left = |fighter: &Fighter| fighter.hp() as f32 / fighter.sheet.hp as f32;
        let patient = view.fighter(target);
        let mut side =
            view.fighters.iter().filter(|it| it.side == priestess.side && it.is_fighting());
        if patient.side == priestess.side {
            assert!(side.all(|other| share_left(other) >= share_left(patient)));
            cures += 1;
        }
    });
    assert!(cures > 10, "{cures}");
}

#[test]
fn he_goes_for_his_target_while_it_stands() {
    let share_on_the_orc = |orders| {
        let mut on_him = 0;
        let mut blows = 0;
        watch_turns(&ordered(orders), "Fi Tor", |view, _, maneuver| {
            let orc = view.fighter(view.setup.fighter_named("Orc").unwrap());
            if let Some(strike) = maneuver.strike().filter(|_| orc.is_fighting()) {
                blows += 1;
                on_him += u32::from(strike.target == orc.id);
            }
        });
        f64::from(on_him) / f64::from(blows)
    };
    let [told, free] = ["target = 'Orc'", ""].map(share_on_the_orc);
    assert!(told > 0.9 && free < 0.7, "{told} against {free}");
}

#[test]
fn he_fights_with_the_weapon_that_he_is_told_to_even_if_it_is_the_worse() {
    let mut blows = 0;
    watch_turns(&ordered("weapon = 'Knife'"), "Fi Tor", |_, hero, maneuver| {
        if let Some(strike) = maneuver.strike() {
            assert_eq!(hero.weapon(strike.weapon).name, "Knife");
            blows += 1;
        }
    });
    assert!(blows > 20, "{blows}");
}

#[test]
fn he_stays_within_a_step_of_the_hex_that_he_holds() {
    let post = Hex::new(-2, 0);
    let strays = |orders| {
        sum(&ordered(orders), 20, |engine| {
            let hero = engine.setup().fighter_named("Fi Tor").unwrap();
            let is_stray = |event: &Event| {
                matches!(event, Event::Moved { who, pose: Pose { hex, .. }, how }
                    if *who == hero && *how != MoveKind::Retreat && hex.distance_to(post) > 1)
            };
            engine.log().iter().filter(|entry| is_stray(&entry.event)).count()
        })
    };
    let [told, free] = ["hold = [-2, 0]", ""].map(strays);
    assert!(told * 10 < free, "{told} against {free}");
}

#[test]
fn a_guard_keeps_nearer_to_his_ward() {
    let turns_away = |orders: &str| {
        let heroes = format!(
            "{{ from = 'fi-tor', at = [-1, 0], orders = {{ {orders} }} }},
            {{ from = 'hedge-mage', at = [-5, 0], orders = {{ hold = [-5, 0] }} }}"
        );
        let sides = [("duelist", &*heroes), ("duelist", "{ from = 'orc', at = [5, 0] }")];
        let mut away = 0;
        watch_turns(&scenario("stamina-die", sides), "Fi Tor", |view, hero, _| {
            let mage = view.fighter(view.setup.fighter_named("Hedge mage").unwrap());
            let has_had_time = view.progress.round > 1;
            away += u32::from(has_had_time && mage.is_fighting() && mage.distance_to(hero) > 3);
        });
        away
    };
    let [told, free] = ["guard = 'Hedge mage'", ""].map(turns_away);
    assert!(told * 2 < free, "{told} against {free}");
}

#[test]
fn the_party_of_the_cellar_takes_its_doors_however_near_the_orcs_and_dear_a_run() {
    let library = Library::standard();
    for (start, rules) in
        [("[4, 0]", "stamina-die"), ("[2, 0]", "stamina-die"), ("[4, 0]", "action-points")]
    {
        let mut cellar = library.scenario("cellar").unwrap().with_rules(&library, rules).unwrap();
        cellar.set("fighters.Orc.at", start).unwrap();
        let held = doors_held_after_three_rounds(&cellar);
        assert!(held >= 20, "{rules}, orcs at {start}: {held} of 40");
    }
}

fn doors_held_after_three_rounds(design: &Design) -> usize {
    let matchup = design.matchup().unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(&matchup);
    let is_in_a_door = |fighter: &&Fighter| {
        let walls = fighter.pose.hex.all_neighbors().into_iter();
        walls.filter(|&hex| !matchup.setup.map.is_ground(hex)).count() >= 2
    };
    let mut doors_held = 0;
    for index in 0..20 {
        engine.start(1, index);
        while engine.question().is_some() && engine.progress().round <= 3 {
            engine.answer(ai.choose(&engine)).unwrap();
        }
        let view = engine.view();
        doors_held +=
            view.fighters.iter().filter(|it| it.side.index() == 0).filter(is_in_a_door).count();
    }
    doors_held
}
