//! The AI plays the fight that it is in: its ending, its allies and its foe.

use winded::internals::{
    ai::Ai,
    combat::{Choice, Engine, Event, FighterId, Maneuver, MoveKind, Question, SideId},
    content::{Design, Library},
};

use super::{scenario, sum, wins};

fn from_text(text: &str) -> Design {
    Library::standard().scenario_from_text(text).unwrap()
}

/// Each turn of the bout, with the index of its entry in the log.
fn turns(engine: &Engine) -> impl Iterator<Item = (usize, FighterId, Maneuver)> {
    engine.log().iter().enumerate().filter_map(|(at, entry)| match entry.event {
        Event::Turn { who, maneuver, .. } => Some((at, who, maneuver)),
        _ => None,
    })
}

#[test]
fn one_who_need_only_survive_keeps_away_from_a_slower_foe() {
    for (rules, own_move, foes_move) in
        [("stamina-die", 5, 0), ("stamina-die", 10, 2), ("none", 6, 3)]
    {
        let design = from_text(&format!(
            "rules = '{rules}'\nmap.radius = 20\nvictory.survive = 10
            [[sides]]\nname = 'A'\nfighters = [{{ from = 'goblin', at = [-2, 0], move = {own_move} }}]
            [[sides]]\nname = 'B'\nfighters = [{{ from = 'warlord', at = [4, 0], move = {foes_move} }}]"
        ));
        let won = wins(&design, 0, 50);
        assert!(won >= 46, "{won} of 50 with Move {own_move} against {foes_move}");
    }
}

#[test]
fn names_do_not_decide_a_fight_of_three_equals() {
    let side = |name, at| {
        format!(
            "[[sides]]\nname = '{name}'\nfighters = [{{ from = 'sellsword', name = '{name}', at = {at} }}]\n"
        )
    };
    let sides = [side("Anna", "[4, 0]"), side("Mia", "[-4, 4]"), side("Zoe", "[0, -4]")];
    let design = from_text(&format!("map.radius = 6\n{}", sides.concat()));
    let mut won = [0_u32; 3];
    sum(&design, 900, |engine| {
        if let Some(winner) = engine.outcome().unwrap().winner {
            won[winner.index()] += 1;
        }
        0
    });
    assert!(won.iter().all(|count| count.abs_diff(300) < 45), "{won:?}");
}

#[test]
fn one_who_cannot_be_hurt_does_not_lose_by_collapsing() {
    for rules in ["by-the-book", "action-points", "triples"] {
        let sides = [
            ("duelist", "{ from = 'sellsword', at = [-2, 0], dr = 50 }"),
            ("duelist", "{ from = 'fi-tor', at = [2, 0], dr = 6 }"),
        ];
        let lost = wins(&scenario(rules, sides), 1, 40);
        assert!(lost <= 1, "{lost} of 40 under {rules}");
    }
}

#[test]
fn the_only_potion_is_kept_for_the_real_fight() {
    let design = from_text(
        "map.radius = 4\nstages = [{ name = 'Pest' }, { name = 'Boss' }]
        [[sides]]\nname = 'A'
        [[sides.fighters]]\nfrom = 'sellsword'\nat = [-2, 0]\nhp = 20\ndr = 0
        potions = [{ name = 'Cure', restores = 'hp', amount = '3d' }]
        [[sides]]\nname = 'B'
        [[sides.fighters]]\nname = 'Pest'\nat = [2, 0]\nhp = 20
        attacks = [{ name = 'Pin', skill = 14, damage = '1 cr' }]
        [[sides.fighters]]\nfrom = 'fi-tor'\nat = [2, 0]\nstage = 2",
    );
    let mut by_stage = [0, 0];
    sum(&design, 100, |engine| {
        let is_boss = |event: &Event| matches!(event, Event::Stage { stage: 1 });
        let boss = engine.log().iter().position(|entry| is_boss(&entry.event));
        for (at, ..) in turns(engine).filter(|turn| matches!(turn.2, Maneuver::Drink { .. })) {
            by_stage[usize::from(boss.is_some_and(|boss| at > boss))] += 1;
        }
        0
    });
    assert!(by_stage[0] <= 2 && by_stage[1] >= 10, "drunk in each stage: {by_stage:?}");
}

#[test]
fn nobody_drinks_healing_before_he_is_hurt() {
    let design = Library::standard().scenario("warband").unwrap();
    let wasted = sum(&design, 8, |engine| {
        let is_unhurt = |at: usize, drinker| {
            !engine.log()[..at].iter().any(|it| matches!(it.event, Event::Hp { who, .. } | Event::Fp { who, .. } if who == drinker))
        };
        turns(engine)
            .filter(|&(at, who, maneuver)| {
                matches!(maneuver, Maneuver::Drink { .. }) && is_unhurt(at, who)
            })
            .count()
    });
    assert_eq!(wasted, 0);
}

#[test]
fn casters_and_archers_do_not_walk_ahead_of_their_knight() {
    let design = from_text(
        "map.radius = 12
        [[sides]]\nname = 'Party'\nfighters = [
            { from = 'fi-tor', at = [-9, 0], move = 3 },
            { from = 'hedge-mage', at = [-10, 1], move = 6 },
            { from = 'archer', at = [-10, 0] },
        ]
        [[sides]]\nname = 'Orcs'\nfighters = [{ from = 'orc', count = 8, at = [9, 0] }]",
    );
    let bouts_with_one_ahead = sum(&design, 30, |engine| {
        let knight = engine.setup().fighter_named("Fi Tor").unwrap();
        let mut knights_column = -9;
        let mut before_melee = engine.log().iter().map(|entry| &entry.event).take_while(|event| {
            !matches!(event, Event::Turn { maneuver, who, .. } if maneuver.strike().is_some()
                && (*who == knight || engine.setup().entrant(*who).side == SideId(1)))
        });
        usize::from(before_melee.any(|event| match *event {
            Event::Moved { who, pose, .. } if who == knight => {
                knights_column = pose.hex.x;
                false
            }
            Event::Moved { who, pose, how } if how != MoveKind::Retreat => {
                engine.setup().entrant(who).side == SideId(0) && pose.hex.x > knights_column + 2
            }
            _ => false,
        }))
    });
    assert!(bouts_with_one_ahead <= 3, "{bouts_with_one_ahead} of 30");
}

#[test]
fn a_party_heals_its_own_and_nobody_reloads_at_0_hp() {
    let mut heals = 0;
    let mut reloads = 0;
    sum(&Library::standard().scenario("cellar").unwrap(), 60, |engine| {
        let side_of = |who| engine.setup().entrant(who).side;
        let mut is_below = vec![false; engine.setup().entrants.len()];
        for entry in engine.log() {
            match entry.event {
                Event::Hp { who, now, .. } => is_below[who.index()] = now <= 0,
                Event::Turn { who, maneuver: Maneuver::Reload { .. }, .. } => {
                    assert!(!is_below[who.index()]);
                    reloads += 1;
                }
                Event::Turn { who, maneuver: Maneuver::Cast { target, .. }, .. } => {
                    heals += usize::from(target != who && side_of(target) == side_of(who));
                }
                _ => {}
            }
        }
        0
    });
    assert!(heals >= 5 && reloads >= 60, "{heals} heals, {reloads} reloads");
}

#[test]
fn the_pack_comes_at_a_player_who_only_waits() {
    let matchup = Library::standard().scenario("champion").unwrap().matchup().unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(&matchup);
    let champion = matchup.setup.fighter_named("Fi Tor").unwrap();
    for index in 0..20 {
        engine.start(1, index);
        while turns(&engine).all(|(.., maneuver)| maneuver.strike().is_none()) {
            let choice = match engine.question().unwrap() {
                Question::Maneuver(who) if *who == champion => {
                    Choice::Act(Maneuver::Wait { weapon: 0, deceptive: 0 }.into())
                }
                _ => ai.choose(&engine),
            };
            engine.answer(choice).unwrap();
        }
        assert!(engine.progress().round <= 7, "round {} of bout {index}", engine.progress().round);
    }
}

#[test]
fn a_pack_that_must_escape_does_not_stop_at_the_exit_to_tire_its_pursuer() {
    let library = Library::standard();
    let chase = library.scenario("cave-lion").unwrap();
    let [pack, default] =
        ["pack", "duelist"].map(|ai| wins(&chase.with_ai(&library, "Party", ai).unwrap(), 0, 200));
    assert!(pack + 20 >= default, "{pack} against {default}, of 200");
}

#[test]
fn a_pack_with_no_strong_foe_to_gang_up_on_has_no_quarry() {
    let has_quarry = |foes| {
        let sides = [("pack", "{ from = 'goblin', count = 4, at = [-3, 0] }"), ("duelist", foes)];
        let matchup = scenario("stamina-die", sides).matchup().unwrap();
        let mut engine = Engine::new(matchup.setup.clone());
        let mut ai = Ai::new(&matchup);
        engine.start(1, 0);
        (0..8).any(|_| {
            let decision = ai.explain(&engine);
            engine.answer(decision.choice).unwrap();
            decision.quarry.is_some()
        })
    };
    assert!(has_quarry("{ from = 'warlord', at = [3, 0] }, { from = 'psi', at = [4, 0] }"));
    assert!(!has_quarry("{ from = 'orc', count = 3, at = [3, 0] }"));
}

#[test]
fn two_sides_that_are_all_close_to_fainting_still_fight_it_out() {
    let side = |name, at| {
        format!(
            "{{ from = 'orc', name = '{name}', count = 2, at = {at}, hp = 3, ht = 16, dr = 0, attacks = [
                {{ name = 'Pin', skill = 14, damage = '3 cr' }},
            ] }}"
        )
    };
    let sides = [("duelist", &*side("A", "[-1, 0]")), ("duelist", &*side("B", "[1, 0]"))];
    let is_drawn = |engine: &Engine| usize::from(engine.outcome().unwrap().winner.is_none());
    assert_eq!(sum(&scenario("none", sides), 30, is_drawn), 0);
}
