//! What a game master counts, checked against the logs of the same bouts.

use winded::internals::combat::{Event, Presence, SideId};
use winded::internals::content::{Design, Library};
use winded::internals::lab::{Measure, MeasureScope, Variant, VariantStats};
use winded::internals::replay::Playthrough;

use crate::spar::play;

const BOUTS: u64 = 12;
const ORCS: MeasureScope = MeasureScope::Side(SideId(1));

fn cellar() -> Design {
    Library::standard().scenario("cellar").unwrap()
}

fn stats(design: Design) -> VariantStats {
    play(&[Variant::new("", design).unwrap()], 1, BOUTS).stats()[0].clone()
}

fn total(stats: &VariantStats, scope: MeasureScope, measure: Measure) -> usize {
    (stats.of(scope).get(measure).unwrap().value * BOUTS as f64).round() as usize
}

#[test]
fn those_who_went_down_are_those_whom_the_logs_show_falling() {
    let mut falls = Vec::new();
    let mut deaths = 0;
    let mut bouts_with_a_fall = 0;
    for index in 0..BOUTS {
        let mut bout = Playthrough::new(cellar(), 1, index).unwrap();
        bout.play_out();
        let mut fallen = Vec::new();
        for entry in bout.log() {
            if let Event::Out { who, presence } = entry.event
                && presence.has_fallen()
                && bout.setup().entrant(who).side == SideId::FIRST
            {
                deaths += usize::from(presence == Presence::Dead);
                fallen.extend((!fallen.contains(&who)).then_some(who));
            }
        }
        bouts_with_a_fall += usize::from(!fallen.is_empty());
        falls.extend(fallen);
    }
    let stats = stats(cellar());
    let party = [Measure::AnyoneDown, Measure::Downs, Measure::Deaths]
        .map(|it| total(&stats, MeasureScope::FIRST_SIDE, it));
    assert!(falls.len() > bouts_with_a_fall);
    assert_eq!(party, [bouts_with_a_fall, falls.len(), deaths]);
    let own_falls = falls.iter().filter(|&&who| who == falls[0]).count();
    assert_eq!(total(&stats, MeasureScope::Fighter(falls[0]), Measure::AnyoneDown), own_falls);
}

#[test]
fn mooks_who_quit_at_a_wound_leave_before_they_drop() {
    let mut timid = cellar();
    timid.set("fighters.Orc.quits_at_hp", "6").unwrap();
    let usual = stats(cellar());
    let timid = stats(timid);
    assert_eq!(total(&usual, ORCS, Measure::Quits), 0);
    assert!(total(&timid, ORCS, Measure::Quits) > 2 * total(&timid, ORCS, Measure::Downs));
    assert!(timid.get(Measure::Rounds).value < usual.get(Measure::Rounds).value);
}

#[test]
fn a_party_fight_has_lulls_for_each_fighter_and_pauses_only_under_a_fatigue_rule() {
    let tiring = stats(cellar());
    let tireless = stats(cellar().with_rules(&Library::standard(), "none").unwrap());
    let share = |stats: &VariantStats, measure| stats.get(measure).value;
    assert!(share(&tiring, Measure::OwnLulls) > 2.0 * share(&tiring, Measure::Lulls));
    assert!(share(&tiring, Measure::Pauses) > 0.02 && share(&tireless, Measure::Pauses) == 0.0);
    assert!(share(&tireless, Measure::StandOffs) > 0.0);
}

#[test]
fn breath_on_arrival_is_what_a_runner_has_left_as_he_begins_his_last_turn() {
    let race = Library::standard().scenario_from_text(
        "victory.escape = 'Runner'
        map.terrain = '. # . . . . . . . . . . . . . . E'
        rules.tracks.wind = { max = 10 }
        rules.when.time = { on = 'round_end', track = 'wind', lose = 2 }
        [[sides]]\nname = 'Runner'
        fighters = [{ from = 'goblin', at = [-6, 0], move = 5, facing = 'east' }]
        [[sides]]\nname = 'Walled in'
        fighters = [{ from = 'orc', at = [-8, 0] }]",
    );
    // Fourteen hexes take him three turns.
    let breath = stats(race.unwrap()).get(Measure::BreathOnArrival).value;
    assert!((breath - 0.6).abs() < 1e-9, "{breath}");
}

fn duel_under(rules: &str) -> Design {
    let library = Library::standard();
    let mut design = library.scenario("duel").unwrap().with_rules(&library, "none").unwrap();
    design.set("house_rule", rules).unwrap();
    design
}

#[test]
fn a_fighter_is_spent_once_he_has_run_out_of_something_that_he_needs() {
    let breath = r#"{ "tracks": { "breath": { "max": 1 } },
        "when": { "swing": { "on": "attack", "track": "breath", "lose": 1 } },
        "while": { "winded": { "track": "breath", "at_most": 0, "attack": -1 } } }"#;
    let fp = r#"{ "when": { "time": { "on": "turn_end", "track": "fp", "lose": "all" } } }"#;
    for rules in [breath, fp] {
        assert_eq!(total(&stats(duel_under(rules)), MeasureScope::Everyone, Measure::SpentBy5), 12);
    }
}

#[test]
fn a_walk_is_held_back_where_running_would_cost_breath_that_matters() {
    let held_back = |rules| {
        let library = Library::standard();
        let chase = library.scenario("cave-lion").unwrap().with_rules(&library, rules).unwrap();
        stats(chase).get(Measure::HeldBack).value
    };
    assert!(held_back("stamina-die") > 0.02 && held_back("none") == 0.0);
    let harmless = r#"{ "tracks": { "puff": { "max": 9 } },
        "when": { "running": { "on": "run", "track": "puff", "lose": 1 } } }"#;
    assert!(stats(duel_under(harmless)).get(Measure::HeldBack).value == 0.0);
}
