//! The AI plays well, plays the rules that it is given, and gets on with it.

mod learning;
mod orders;
mod paying;
mod situations;

use std::fmt::Write;

use bevy_rand::prelude::WyRand;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use winded::internals::{
    ai::Ai,
    board::Hex,
    combat::{Checkpoint, Choice, Engine, Event, Host, Purpose, SideId},
    content::{Design, FileKind, Library},
};

use crate::house_rules::{EXAMPLES, design_under, example};

const RULESETS: [&str; 7] =
    ["none", "stamina-die", "stamina-brutal", "triples", "both", "action-points", "by-the-book"];

/// Plays `bouts` bouts, and sums what `measure` makes of each.
fn sum(design: &Design, bouts: u64, mut measure: impl FnMut(&Engine) -> usize) -> usize {
    let matchup = design.matchup().unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(&matchup);
    let mut play = |index| {
        engine.start(1, index);
        ai.play_out(&mut engine);
        measure(&engine)
    };
    (0..bouts).map(&mut play).sum()
}

fn wins(design: &Design, side: u8, bouts: u64) -> usize {
    sum(design, bouts, |engine| usize::from(engine.outcome().unwrap().winner == Some(SideId(side))))
}

/// A scenario on open ground. Each side is a doctrine, and its fighters as inline TOML.
fn scenario(rules: &str, sides: [(&str, &str); 2]) -> Design {
    let mut text = format!("name = 'Test'\nrules = '{rules}'\nmap.radius = 5\n");
    for (index, (ai, fighters)) in sides.into_iter().enumerate() {
        writeln!(text, "[[sides]]\nname = 'Side {index}'\nai = '{ai}'\nfighters = [{fighters}]")
            .unwrap();
    }
    Library::standard().scenario_from_text(&text).unwrap()
}

fn mirror(rules: &str, [first, second]: [&str; 2]) -> Design {
    scenario(
        rules,
        [
            (first, "{ from = 'fi-tor', name = 'A', at = [-2, 0] }"),
            (second, "{ from = 'fi-tor', name = 'B', at = [2, 0] }"),
        ],
    )
}

#[test]
fn the_duelist_beats_both_drills_under_every_ruleset() {
    for rules in RULESETS {
        for drill in ["drill", "paced-drill"] {
            let won = wins(&mirror(rules, ["duelist", drill]), 0, 40)
                + wins(&mirror(rules, [drill, "duelist"]), 1, 40);
            assert!(won >= 48, "{won} of 80 against {drill} under {rules}");
        }
    }
}

#[test]
fn the_duelist_beats_both_drills_under_every_house_rule() {
    let gallery = Library::standard()
        .list_for(FileKind::Ruleset, Host::ThreeD6)
        .into_iter()
        .map(|it| it.name.to_owned());
    let rulesets: Vec<_> =
        gallery.filter(|it| it.starts_with("house-")).chain(EXAMPLES.map(example)).collect();
    rulesets.par_iter().for_each(|rules| {
        for drill in ["drill", "paced-drill"] {
            let won = wins(&mirror(rules, ["duelist", drill]), 0, 40)
                + wins(&mirror(rules, [drill, "duelist"]), 1, 40);
            assert!(won >= 48, "{won} of 80 against {drill} under {rules}");
        }
    });
}

#[test]
fn points_that_lapse_by_his_next_turn_are_no_reason_to_hold_off() {
    let rounds = |rules| {
        let library = Library::standard();
        let duel = library.scenario("duel").unwrap().with_rules(&library, rules).unwrap();
        sum(&duel, 200, |engine| engine.progress().round as usize)
    };
    let [built_in, as_tables] = ["action-points", "house-full-action-points"].map(rounds);
    assert!(as_tables * 4 < built_in * 5, "{as_tables} rounds against {built_in}");
}

#[test]
fn rests_that_only_make_up_for_the_turn_are_no_reason_to_hold_off() {
    let rules =
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/published-rules/harder-saves.toml");
    let library = Library::standard();
    let duel = library.scenario("duel").unwrap().with_rules(&library, rules).unwrap();
    let draws = sum(&duel, 200, |engine| engine.outcome().unwrap().winner.is_none().into());
    assert!(draws <= 4, "{draws} of 200 bouts ran out of rounds");
}

fn options_taken(engine: &Engine, option: &str) -> usize {
    let is_taken =
        |event: &Event| matches!(event, Event::OptionTaken { name, .. } if name == option);
    engine.log().iter().filter(|entry| is_taken(&entry.event)).count()
}

#[test]
fn a_second_wind_is_worth_having_to_the_ai_and_the_drills_never_take_one() {
    let mut design = mirror(&example("second-wind"), ["duelist"; 2]);
    design.set("stamina.drop_on", "3").unwrap();
    design.set("may.second_wind.uses", "4").unwrap();
    let even = wins(&design, 0, 500);
    design.set("fighters.B.may.second_wind.uses", "0").unwrap();
    assert!(wins(&design, 0, 500) > even + 15);
    let drills = mirror(&example("second-wind"), ["drill", "paced-drill"]);
    assert_eq!(sum(&drills, 5, |engine| options_taken(engine, "may.second_wind")), 0);
}

#[test]
fn a_leader_rallies_his_friends() {
    let library = Library::standard();
    let warband = library.scenario("warband").unwrap().with_rules(&library, "house-rally").unwrap();
    assert!(sum(&warband, 10, |engine| options_taken(engine, "may.rally")) >= 10);
}

#[test]
fn the_ai_pays_for_an_option_only_in_order_to_use_what_it_buys() {
    let mut design = mirror(&example("overdraw"), ["duelist"; 2]);
    for (key, value) in [("tracks.endurance.max", "5"), ("may.push_through.pay.lose", "1")] {
        design.set(key, value).unwrap();
    }
    let wasted = |engine: &Engine| {
        let mut events = engine.log().iter().map(|entry| &entry.event);
        let next_turns = std::iter::from_fn(|| {
            events.find(|event| matches!(event, Event::OptionTaken { .. }))?;
            events.find(|event| matches!(event, Event::Turn { .. }))
        });
        next_turns.filter(|turn| matches!(turn, Event::Turn { maneuver, .. } if maneuver.rest_kind().is_some())).count()
    };
    let taken = sum(&design, 100, |engine| options_taken(engine, "may.push_through"));
    assert!(taken > 10 && sum(&design, 100, wasted) * 10 < taken, "of {taken}");
}

#[test]
fn the_ai_pays_for_a_boost_only_on_a_turn_that_it_attacks() {
    let design = design_under(
        "duel",
        "tracks.force = { max = 1 }
        when.clear = { on = ['fight_start', 'turn_end'], track = 'force', lose = 'all' }
        may.hard_blow = { takes = 'nothing', pay = { track = 'fp', lose = 1 }, track = 'force', gain = 1 }
        while.hard = { track = 'force', at_least = 1, damage = 3 }",
    );
    let taken = sum(&design, 30, |engine| {
        let mut is_boosted = false;
        for entry in engine.log() {
            match entry.event {
                Event::OptionTaken { .. } => is_boosted = true,
                Event::Turn { maneuver, .. } if std::mem::take(&mut is_boosted) => {
                    assert!(maneuver.strike().is_some(), "{maneuver:?}");
                }
                _ => {}
            }
        }
        options_taken(engine, "may.hard_blow")
    });
    assert!(taken > 30, "{taken}");
}

#[test]
fn the_pack_wins_the_champion_more_often_than_goblins_who_have_learned_nothing() {
    let library = Library::standard();
    let champion = library.scenario("champion").unwrap();
    let [pack, classic] = ["pack", "classic"]
        .map(|ai| wins(&champion.with_ai(&library, "Goblins", ai).unwrap(), 1, 400));
    assert!(pack > classic, "{pack} against {classic}, of 400");
}

#[test]
fn the_pack_knows_the_strongest_foe_by_his_numbers_alone() {
    let weak = |name: &str, at: &str| format!("{{ from = 'goblin', name = '{name}', at = {at} }}");
    for (name, place) in [("Aaron", 0), ("Weakling", 1), ("Zed", 2)] {
        let mut foes = vec![weak("Hero", "[-3, 3]"), weak("Chief", "[0, -3]")];
        foes.insert(place, format!("{{ from = 'fi-tor', name = '{name}', at = [-2, 0] }}"));
        let design = scenario(
            "stamina-die",
            [
                ("duelist", &foes.join(", ")),
                ("pack", "{ from = 'goblin', count = 6, at = [3, 0] }"),
            ],
        );
        let mut attacks = 0;
        let mut on_him = 0;
        sum(&design, 25, |engine| {
            let strongest = engine.setup().fighter_named(name).unwrap();
            for entry in engine.log().iter().take_while(
                |entry| !matches!(entry.event, Event::Out { who, .. } if who == strongest),
            ) {
                if let Event::Roll(roll) = &entry.event
                    && roll.purpose == Purpose::Attack
                    && engine.setup().entrant(roll.who).side == SideId(1)
                {
                    attacks += 1;
                    on_him += usize::from(roll.against == Some(strongest));
                }
            }
            0
        });
        println!("{on_him} of {attacks} attacks were on {name}");
        assert!(2 * on_him > attacks);
    }
}

#[test]
fn in_the_same_positions_a_harsher_penalty_makes_a_tired_fighter_rest_more() {
    // With a d6 he is so near to being spent that he rests whatever the penalty is.
    let mut duel = Library::standard().scenario("duel").unwrap();
    for name in ["Fi Tor", "Sellsword"] {
        duel.set(&format!("fighters.{name}.stamina_die"), "d12").unwrap();
    }
    let mut positions = Vec::new();
    let matchup = duel.matchup().unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(&matchup);
    for index in 0..200 {
        engine.start(1, index);
        while let Some(question) = engine.question() {
            let tired = engine.view().fighter(question.who()).is_tired();
            positions.extend(engine.checkpoint().filter(|_| tired));
            engine.answer(ai.choose(&engine)).unwrap();
        }
    }
    let rests = ["0", "-1", "-2", "-3"].map(|penalty| {
        let mut design = duel.clone();
        design.set("stamina.penalty_per_size", penalty).unwrap();
        let matchup = design.matchup().unwrap();
        let mut engine = Engine::new(matchup.setup.clone());
        let mut ai = Ai::new(&matchup);
        let rests_in = |position: &&Checkpoint| {
            engine.resume(position, 1, 0).unwrap();
            matches!(ai.choose(&engine), Choice::Act(action) if action.maneuver.rest_kind().is_some())
        };
        positions.iter().filter(rests_in).count()
    });
    println!("he rested in {rests:?} of {} positions", positions.len());
    assert!(rests[0] < rests[1] && rests[0] < rests[2] && rests[0] < rests[3]);
}

#[test]
fn with_no_fatigue_rule_nobody_rests_for_breath() {
    let library = Library::standard();
    let mentions = |rules: &str| {
        let matchup = library
            .scenario("champion")
            .unwrap()
            .with_rules(&library, rules)
            .unwrap()
            .matchup()
            .unwrap();
        let mut engine = Engine::new(matchup.setup.clone());
        let mut ai = Ai::new(&matchup);
        let mut mentions = 0;
        for index in 0..10 {
            engine.start(1, index);
            while engine.question().is_some() {
                let decision = ai.explain(&engine);
                assert_eq!(decision.choice, ai.choose(&engine), "explaining changes nothing");
                mentions += usize::from(decision.reason.contains("breath"));
                engine.answer(decision.choice).unwrap();
            }
        }
        mentions
    };
    assert_eq!(mentions("none"), 0);
    assert!(mentions("stamina-die") > 0);
}

#[test]
fn bouts_open_in_different_ways() {
    let mut openings = std::collections::BTreeSet::new();
    sum(&Library::standard().scenario("champion").unwrap(), 20, |engine| {
        let first_rounds = engine.log().iter().filter(|entry| entry.round <= 2);
        let moves = first_rounds.filter(|entry| matches!(entry.event, Event::Moved { .. }));
        usize::from(openings.insert(format!("{:?}", moves.collect::<Vec<_>>())))
    });
    assert!(openings.len() >= 10, "{} in 20 bouts", openings.len());
}

#[test]
fn every_maneuver_comes_with_its_sides_plan_in_a_sentence() {
    let library = Library::standard();
    for (scenario, expected) in [
        ("champion", "Gather, and then close on Fi Tor together."),
        ("cellar", "Hold the doors"),
        ("cave-lion", "Run for the exit."),
    ] {
        let matchup = library.scenario(scenario).unwrap().matchup().unwrap();
        let mut engine = Engine::new(matchup.setup.clone());
        let mut ai = Ai::new(&matchup);
        let mut plans = Vec::new();
        engine.start(1, 0);
        while engine.question().is_some() {
            let decision = ai.explain(&engine);
            if matches!(decision.choice, Choice::Act(_)) {
                plans.push(decision.plan.unwrap());
            }
            engine.answer(decision.choice).unwrap();
        }
        assert!(plans.iter().all(|plan| plan.ends_with('.')));
        assert!(plans.iter().any(|plan| plan.starts_with(expected)), "{plans:?}");
    }
}

#[test]
fn the_tactician_sees_no_future_dice() {
    let mut design = mirror("both", ["tactician"; 2]);
    design.set("doctrines.tactician.budget", "300").unwrap();
    let matchup = design.matchup().unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    let mut other_dice = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(&matchup);
    engine.start(1, 0);
    while engine.question().is_some() {
        other_dice.copy_from(&engine, 99, 99);
        let choice = ai.choose(&engine);
        assert_eq!(choice, ai.choose(&other_dice));
        engine.answer(choice).unwrap();
    }
}

/// Two bands of the built-in roster, on a map strewn with every kind of ground.
fn random_scenario(seed: u64) -> Design {
    const ROSTER: [&str; 9] = [
        "fi-tor",
        "sellsword",
        "goblin",
        "orc",
        "spearman",
        "archer",
        "hedge-mage",
        "psi",
        "cave-lion",
    ];
    let mut rng = WyRand::seed_from_u64(seed);
    let mut text = format!(
        "name = 'Random'\nrules = '{}'\nmap.terrain = '''\n",
        RULESETS[rng.random_range(0..7_u32) as usize]
    );
    for row in -5..=5_i32 {
        text += &" ".repeat(row.unsigned_abs() as usize);
        for _ in 0..11 - row.abs() {
            // The middle row is kept clear, so that the two sides can always meet.
            let ground = if row == 0 { 0 } else { rng.random_range(0..20_u32) };
            text += ["# ", "# ", ": ", "~ ", "^ "].get((19 - ground) as usize).unwrap_or(&". ");
        }
        text += "\n";
    }
    text += "'''\n";
    for (side, q) in [("West", -4), ("East", 4)] {
        let ai = ["duelist", "pack", "rush"][rng.random_range(0..3_u32) as usize];
        let kind = rng.random_range(0..9_u32);
        writeln!(text, "[[sides]]\nname = '{side}'\nai = '{ai}'").unwrap();
        for (place, kind) in
            [(q, kind), (q * 3 / 4, rng.random_range(0..9)), (q * 5 / 4, rng.random_range(0..9))]
                .into_iter()
                .take(rng.random_range(1..=3_u32) as usize)
        {
            writeln!(
                text,
                "[[sides.fighters]]\nfrom = '{}'\nname = '{side} {place}'\nat = [{place}, 0]",
                ROSTER[kind as usize]
            )
            .unwrap();
        }
    }
    Library::standard().scenario_from_text(&text).unwrap()
}

/// Whether anyone goes to and fro between two hexes three times over with no blow struck.
fn dithers(engine: &Engine) -> bool {
    let mut trails: Vec<Vec<Hex>> = vec![Vec::new(); engine.setup().entrants.len()];
    engine.log().iter().any(|entry| match &entry.event {
        Event::Roll(roll) if roll.against.is_some() => {
            trails.iter_mut().for_each(Vec::clear);
            false
        }
        Event::Moved { who, pose, .. } => {
            let trail = &mut trails[who.index()];
            trail.push(pose.hex);
            trail.dedup();
            trail.len() >= 7
                && trail[trail.len() - 7..].windows(3).all(|hexes| hexes[0] == hexes[2])
        }
        _ => false,
    })
}

#[test]
fn on_random_ground_few_bouts_stall_and_nobody_dithers() {
    let mut stalled = Vec::new();
    let mut dithered = Vec::new();
    for seed in 0..200 {
        sum(&random_scenario(seed), 1, |engine| {
            stalled.extend(engine.outcome().unwrap().winner.is_none().then_some(seed));
            dithered.extend(dithers(engine).then_some(seed));
            0
        });
    }
    println!("of 200, {stalled:?} stalled and {dithered:?} dithered");
    assert!(stalled.len() < 4 && dithered.is_empty());
}

#[test]
fn only_by_the_book_has_extra_effort() {
    let library = Library::standard();
    for rules in RULESETS {
        let design = library.scenario("champion").unwrap().with_rules(&library, rules).unwrap();
        let efforts = sum(&design, 10, |engine| {
            let is_effort =
                |event: &Event| matches!(event, Event::Fp { cause, .. } if cause == "extra_effort");
            engine.log().iter().filter(|entry| is_effort(&entry.event)).count()
        });
        assert_eq!(efforts > 0, rules == "by-the-book", "{efforts} under {rules}");
    }
}

#[test]
fn with_no_fatigue_rule_a_tireless_fighter_plays_the_very_same_bouts() {
    let library = Library::standard();
    for scenario in ["duel", "champion", "bridge", "cave-lion"] {
        let usual = library.scenario(scenario).unwrap().with_rules(&library, "none").unwrap();
        let mut tireless = usual.clone();
        tireless.set("fighters.Fi Tor.stamina_die", "none").unwrap();
        let [usual, tireless] = [usual, tireless].map(|design| {
            let mut logs = Vec::new();
            sum(&design, 10, |engine| {
                logs.push(engine.log().to_vec());
                0
            });
            logs
        });
        assert!(usual == tireless, "{scenario}");
    }
}

/// How often the first side's fighter, with these attacks, uses each in bouts against a sellsword.
fn uses_of(attacks: &str) -> [usize; 2] {
    let fighter = format!("{{ from = 'fi-tor', at = [-3, 0], attacks = [{attacks}] }}");
    let foe = "{ from = 'sellsword', at = [3, 0] }";
    let mut design = scenario("none", [("duelist", &fighter), ("duelist", foe)]);
    // With a Ready before it and another after, one throw would never be worth while.
    design.set("combat.ready_to_change_weapons", "false").unwrap();
    [0, 1].map(|attack| {
        sum(&design, 20, |engine| {
            let me = engine.setup().fighter_named("Fi Tor").unwrap();
            let is_use = |event: &Event| {
                matches!(event, Event::Turn { who, maneuver, .. }
                    if *who == me && maneuver.strike().is_some_and(|strike| strike.weapon == attack))
            };
            engine.log().iter().filter(|entry| is_use(&entry.event)).count()
        })
    })
}

#[test]
fn the_ai_keeps_its_only_weapon_and_throws_a_spare() {
    let axe = "{ name = 'Axe', skill = 14, damage = '2d cut' }";
    let throw = |name| {
        format!(
            "{axe}, {{ name = '{name}', skill = 14, damage = '2d cut', range = 9, thrown = true }}"
        )
    };
    let [swung, thrown] = uses_of(&throw("Axe (thrown)"));
    let [_, spares_thrown] = uses_of(&throw("Hatchet"));
    assert!(swung > 40 && thrown <= 2 && spares_thrown >= 10, "{swung}, {thrown}, {spares_thrown}");
}

#[test]
fn the_ai_does_not_hide_behind_a_shield_that_keeps_it_from_its_only_weapon() {
    let [swung, _] =
        uses_of("{ name = 'Maul', skill = 14, damage = '2d+3 cr', two_handed = true }");
    assert!(swung > 40, "{swung}");
}
