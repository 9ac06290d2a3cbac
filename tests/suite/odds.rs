//! `odds` against drills in the engine.

use winded::internals::ai::Ai;
use winded::internals::combat::{
    Engine, Event, FighterId, Purpose, Question, Sheet, success_chance,
};
use winded::internals::content::{Design, Library};
use winded::internals::dice::LoadedRoll;
use winded::internals::lab::{ExactOdds, Measure, MeasureScope, Variant};

use crate::spar::play;

const ROUNDS: u32 = 10;
const BOUTS: u64 = 600;
const SKILL: i32 = 12;
const DODGE: i32 = 8;
const ANN: FighterId = FighterId(0);

const ATTACKS_COST_FP: &str =
    "fp.graded = true, when.s = { on = 'attack', track = 'fp', lose = 1 }";
const WIND: &str = "tracks.wind = { max = 'HT' }, \
    when.swing = { on = 'attack', track = 'wind', lose = 3, must_pay = true }, \
    when.breather = { on = 'rest', track = 'wind', gain = '1d6' }, \
    while.blown = { track = 'wind', at_most = 3, defence = -2 }";

/// Ann, who has 10 in everything, faces so many tireless foes. Nobody can be hurt.
fn drill(rules: &str, foes: usize) -> Design {
    let weapon = format!(
        "attacks = [{{ name = 'Reed', skill = {SKILL}, damage = '1d-9 cr', parries = false }}]"
    );
    let foe = |(number, at)| {
        format!("{{ name = 'Foe {number}', at = {at}, speed = 1, stamina_die = 'none', {weapon} }}")
    };
    let foes: Vec<_> =
        ["[1, 0]", "[1, -1]", "[0, 1]"].iter().take(foes).enumerate().map(foe).collect();
    let text = format!(
        "rules = {{ {rules} }}
        map.radius = 2
        victory.round_limit = {ROUNDS}
        [[sides]]\nname = 'Ann'\nai = 'drill'
        fighters = [{{ name = 'Ann', at = [0, 0], facing = 'east', {weapon} }}]
        [[sides]]\nname = 'Foes'\nai = 'drill'
        fighters = [{}]",
        foes.join(", ")
    );
    Library::standard().scenario_from_text(&text).unwrap()
}

fn exact(design: &Design, rounds: u32) -> Result<ExactOdds, String> {
    let rules = &design.matchup().unwrap().setup.rules;
    ExactOdds::new(rules, &Sheet::new("", 10, 10, 10, 10), SKILL, rounds)
        .map_err(|it| it.to_string())
}

/// Ann's share of turns lost, change in hits, and mean defence modifier, when every foe's blow is a plain hit.
fn played(design: &Design) -> [f64; 3] {
    let matchup = design.matchup().unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(&matchup);
    let mut attacks = Vec::new();
    let mut defences = Vec::new();
    for index in 0..BOUTS {
        engine.start(1, index);
        while let Some(question) = engine.question() {
            if matches!(question, Question::Maneuver(who) if *who != ANN) {
                engine.load_dice(LoadedRoll::next("attack", [2, 3, 4]));
            }
            engine.answer(ai.choose(&engine)).unwrap();
        }
        for entry in engine.log() {
            match &entry.event {
                Event::Roll(roll) if roll.who != ANN => {}
                Event::Roll(roll) if roll.purpose == Purpose::Attack => {
                    attacks.push(roll.result.target);
                }
                Event::Roll(roll) if roll.purpose == Purpose::Defence => {
                    defences.push(roll.result.target);
                }
                _ => {}
            }
        }
    }
    let turns = BOUTS as f64 * f64::from(ROUNDS);
    let hits: f64 = attacks.iter().map(|&target| f64::from(success_chance(target))).sum();
    [
        1.0 - attacks.len() as f64 / turns,
        hits / turns - f64::from(success_chance(SKILL)),
        f64::from(defences.iter().sum::<i32>()) / defences.len() as f64 - f64::from(DODGE),
    ]
}

#[test]
fn a_fight_goes_as_the_odds_say_under_every_kind_of_rule() {
    let built_in = [
        "stamina-brutal",
        "both",
        "action-points",
        "house-stamina-die",
        "house-exhaustion",
        "house-clock",
        "house-rising-strain",
        "house-full-action-points",
    ];
    let built_in = built_in.map(|name| format!("extends = '{name}'"));
    let collapsing = "when.s = { on = ['attack', 'defence'], track = 'fp', lose = 1 }";
    for rules in built_in.iter().map(String::as_str).chain([ATTACKS_COST_FP, WIND, collapsing]) {
        for foes in [1, 3] {
            let design = drill(rules, foes);
            let pace = &exact(&design, ROUNDS).unwrap().table.unwrap().paces[foes];
            let exact = [pace.turns_lost, pace.hits_3d6, pace.defence_penalty];
            let played = played(&design);
            for (at, allowance) in [0.02, 0.02, 0.1].into_iter().enumerate() {
                let error = (exact[at] - played[at]).abs();
                assert!(
                    error < allowance,
                    "{rules}, {foes} foes: {exact:.3?}, played {played:.3?}"
                );
            }
        }
    }
}

#[test]
fn lost_fp_cost_hits_and_more_attackers_cost_more_defence() {
    let paces = |rules| exact(&drill(rules, 1), ROUNDS).unwrap().table.unwrap().paces;
    let pace = &paces(ATTACKS_COST_FP)[0];
    assert_eq!(format!("{:.2} {:.2}", pace.hits_3d6, pace.hits_d20), "-0.24 -0.10");
    let modifiers: Vec<_> =
        paces("extends = 'house-stamina-die'").iter().map(|pace| pace.defence_penalty).collect();
    assert_eq!(format!("{:.2?}", &modifiers[1..]), "[-0.45, -0.75, -1.03]");
}

#[test]
fn a_turn_that_he_cannot_pay_for_is_lost_and_a_penalty_is_counted() {
    let design = drill(WIND, 1);
    let lost = exact(&design, ROUNDS).unwrap().table.unwrap().paces[1].turns_lost;
    let results = play(&[Variant::new("", design).unwrap()], 1, BOUTS);
    let of_ann = |measure| results.stats()[0].of(MeasureScope::Fighter(ANN)).get(measure).unwrap();
    assert!(lost > 0.25 && (of_ann(Measure::TurnsLost).value - lost).abs() < 0.02, "{lost}");
    assert!(of_ann(Measure::Penalised).low > lost);
}

#[test]
fn a_fight_with_too_many_ways_to_go_is_refused_by_name() {
    let rules = "tracks.wind = { max = 1000 }, \
        when.a = { on = ['attack', 'defence'], track = 'wind', lose = '10d6' }, \
        when.b = { on = 'turn_end', track = 'wind', gain = '20d6' }, \
        when.c = { on = 'attack', track = 'fp', lose = '1d6-1' }, \
        when.d = { on = 'round_end', track = 'hp', gain = '1d6' }";
    assert!(exact(&drill(rules, 1), 1000).unwrap_err().contains("too many ways"));
}

#[test]
fn a_bonus_and_an_event_that_bites_only_when_he_is_run_down_each_have_their_row() {
    let table_of = |name: &str| {
        exact(&drill(&format!("extends = '{name}'"), 1), ROUNDS).unwrap().table.unwrap()
    };
    let push = &table_of("house-push").bonuses[0];
    assert_eq!((push.bonus, push.chance_with), (8, success_chance(16)));

    let events = table_of("house-rising-strain").events;
    let tiring =
        events.iter().find(|odds| odds.track == "weariness" && odds.mean_change < 0.0).unwrap();
    assert!(
        tiring.others_at_worst && (tiring.chance - 1.0 + f64::from(success_chance(4))).abs() < 1e-6
    );
}
