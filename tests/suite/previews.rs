//! The odds that the window shows before a click are the odds that the engine then rolls.

use winded::internals::board::{Facing, PathStride};
use winded::internals::combat::{
    Action, AllOut, BoutView, Choice, ChosenStrike, Engine, Event, FighterId, Maneuver, Purpose,
    Question,
};
use winded::internals::{ai::Ai, content::Library, replay::Playthrough};

const BOUTS: u64 = 2500;
const FOE: FighterId = FighterId(0);
const HERO: FighterId = FighterId(1);
const SWORD: ChosenStrike = ChosenStrike::plain(FOE, 0);
const SPEAR: ChosenStrike = ChosenStrike::plain(FOE, 1);
const BOW: ChosenStrike = ChosenStrike::plain(FOE, 2);

/// The hero acts first, `distance` hexes west of a foe who looks `facing` and never does a thing.
fn yard(distance: i32, facing: &str) -> Engine {
    let text = format!(
        r#"
name = "Yard"
rules = {{ extends = "stamina-die", fp = {{ effort_damage = 2 }} }}
map = {{ radius = 9 }}

[[sides]]
name = "Heroes"
[[sides.fighters]]
name = "Hero"
at = [{}, 0]
st = 12
dx = 14
iq = 12
ht = 12
stamina_die = "d8"
attacks = [
    {{ name = "Sword", skill = 14, damage = "1d+2 cut" }},
    {{ name = "Spear", skill = 11, damage = "1d+1 imp", reach = 2 }},
    {{ name = "Bow", skill = 13, damage = "1d imp", range = 20, accuracy = 2, reload = 1 }},
]
spells = [{{ name = "Bolt", skill = 14, cost = 1, range = 10, damage = "2d burn" }}]

[[sides]]
name = "Foes"
[[sides.fighters]]
name = "Foe"
at = [0, 0]
facing = "{facing}"
st = 7
dx = 10
iq = 10
ht = 10
dr = 1
shield = {{ skill = 12, bonus = 1 }}
attacks = [{{ name = "Club", skill = 14, damage = "1d cr" }}]
"#,
        -distance
    );
    Engine::new(Library::standard().scenario_from_text(&text).unwrap().matchup().unwrap().setup)
}

/// What was promised and what happened, over many tries whose odds may differ.
#[derive(Default)]
struct Reckoning {
    surprise: f64,
    variance: f64,
}

impl Reckoning {
    fn chance(&mut self, promised: f32, happened: bool) {
        self.surprise += f64::from(happened) - f64::from(promised);
        self.variance += f64::from(promised * (1.0 - promised));
    }

    fn amount(&mut self, promised: f32, happened: i32) {
        let error = f64::from(happened) - f64::from(promised);
        self.surprise += error;
        self.variance += error * error;
    }

    #[track_caller]
    fn assert_honest(&self, what: &str) {
        let spread = self.variance.sqrt();
        assert!(
            self.surprise.abs() <= 4.0 * spread,
            "{what}: off by {:.1}, with a standard error of {spread:.1}",
            self.surprise
        );
    }
}

/// Plays `before` and then `action` many times. The preview is of the first blow.
#[track_caller]
fn assert_preview_holds(mut engine: Engine, before: &[Maneuver], action: impl Into<Action>) {
    let action = action.into();
    let [mut hit, mut lands, mut drops, mut injury, mut tires] = <[Reckoning; 5]>::default();
    for index in 0..BOUTS {
        engine.start(11, index);
        for &maneuver in before {
            engine.answer(Choice::Act(maneuver.into())).unwrap();
            engine.answer(Choice::Act(Maneuver::DoNothing.into())).unwrap();
        }
        let (odds, fall) = {
            let view = engine.view();
            let hero = view.fighter(HERO);
            let preview = view.preview(hero, &action).unwrap();
            (
                preview.attack.unwrap(),
                hero.forecast(&preview.action_cost)
                    .chance(|it| it.levels[0] < hero.fatigue_state().levels[0])
                    as f32,
            )
        };
        let start = engine.log().len();
        engine.answer(Choice::Act(action.clone())).unwrap();
        while let Some(Question::Defence(blow)) = engine.question() {
            let from = engine.view().fighter(HERO).pose.hex;
            let best = engine.view().best_defence(blow, from).ok().map(|(defence, _)| defence);
            engine.answer(Choice::Defend(best)).unwrap();
        }

        let events: Vec<_> = engine.log()[start..].iter().map(|entry| &entry.event).collect();
        let is_attack = |event: &Event| matches!(event, Event::Roll(roll) if matches!(roll.purpose, Purpose::Attack | Purpose::Cast));
        let first = events.iter().position(|event| is_attack(event)).unwrap();
        let wound =
            events[first + 1..].iter().take_while(|event| !is_attack(event)).find_map(|event| {
                match event {
                    Event::Damage { injury, .. } => Some(*injury),
                    _ => None,
                }
            });
        hit.chance(odds.hit, matches!(events[first], Event::Roll(roll) if roll.result.success));
        lands.chance(odds.lands, wound.is_some());
        drops.chance(odds.drops, wound.is_some_and(|wound| wound >= 7));
        injury.amount(odds.lands * odds.harm.mean_injury, wound.unwrap_or(0));
        if !matches!(action.maneuver, Maneuver::AllOutAttack(_, AllOut::Double)) {
            tires.chance(
                fall,
                events.iter().any(|event| matches!(event, Event::LevelChanged { who: HERO, .. })),
            );
        }
    }
    hit.assert_honest("the chance to hit");
    lands.assert_honest("the chance to land");
    drops.assert_honest("the chance to drop him");
    injury.assert_honest("the mean injury");
    tires.assert_honest("the chance to tire");
}

#[test]
fn an_attack_from_any_side_is_as_likely_as_shown() {
    for facing in ["west", "north_east", "south_east", "east"] {
        assert_preview_holds(yard(1, facing), &[], Maneuver::Attack(SWORD));
    }
}

#[test]
fn a_deceptive_attack_and_extra_effort_are_as_likely_as_shown() {
    assert_preview_holds(
        yard(1, "west"),
        &[],
        Maneuver::Attack(ChosenStrike { deceptive: 2, ..SWORD }),
    );
    assert_preview_holds(
        yard(1, "west"),
        &[],
        Maneuver::Attack(ChosenStrike { effort: true, ..SWORD }),
    );
}

#[test]
fn each_all_out_attack_is_as_likely_as_shown() {
    for option in [AllOut::Determined, AllOut::Strong, AllOut::Double] {
        assert_preview_holds(yard(2, "west"), &[], Maneuver::AllOutAttack(SPEAR, option));
    }
}

#[test]
fn a_move_and_attack_is_as_likely_as_shown() {
    let path = std::iter::repeat_n(PathStride::forward(Facing::East), 2).collect();
    assert_preview_holds(
        yard(3, "west"),
        &[],
        Action { path, ..Maneuver::MoveAndAttack(SWORD).into() },
    );
}

#[test]
fn an_attack_after_evaluating_or_a_tiring_feint_is_as_likely_as_shown() {
    assert_preview_holds(yard(2, "west"), &[Maneuver::Evaluate(FOE); 2], Maneuver::Attack(SPEAR));
    assert_preview_holds(
        yard(1, "west"),
        &[Maneuver::Feint { target: FOE, weapon: 0 }; 2],
        Maneuver::Attack(SWORD),
    );
}

#[test]
fn a_shot_and_a_bolt_are_as_likely_as_shown() {
    let draw = Maneuver::Draw { weapon: 2 };
    let aim = Maneuver::Aim { target: FOE, weapon: 2 };
    assert_preview_holds(yard(7, "west"), &[draw], Maneuver::Attack(BOW));
    assert_preview_holds(yard(7, "west"), &[draw, aim], Maneuver::Attack(BOW));
    assert_preview_holds(yard(5, "west"), &[], Maneuver::Cast { target: FOE, spell: 0 });
}

/// What was shown for each plain Attack of the AI's own bouts, and whether it landed.
fn shown_and_landed(scenario: &str, rules: &str) -> Vec<(f32, f32, bool)> {
    let library = Library::standard();
    let matchup =
        library.scenario(scenario).unwrap().with_rules(&library, rules).unwrap().matchup().unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(&matchup);
    let mut attacks = Vec::new();
    for index in 0..120 {
        engine.start(5, index);
        while let Some(who) = engine.question().map(Question::who) {
            let choice = ai.choose(&engine);
            let shown = match &choice {
                Choice::Act(action) if matches!(action.maneuver, Maneuver::Attack(_)) => {
                    let view = engine.view();
                    view.preview(view.fighter(who), action)
                        .ok()
                        .and_then(|it| Some((it.attack?.lands, it.stays_up)))
                }
                _ => None,
            };
            let start = engine.log().len();
            engine.answer(choice).unwrap();
            let Some((lands, stays_up)) = shown else { continue };
            while matches!(engine.question(), Some(Question::Defence(_))) {
                engine.answer(ai.choose(&engine)).unwrap();
            }
            let mut events = engine.log()[start..].iter().map(|entry| &entry.event);
            attacks.push((
                lands,
                stays_up,
                events.any(|it| matches!(it, Event::Damage { by: Some(by), .. } if *by == who)),
            ));
        }
    }
    attacks
}

#[test]
fn against_the_ai_attacks_land_about_as_often_as_shown_even_from_below_0_hp() {
    // A foe does not always take his best defence, least of all when it costs FP, so more may land.
    for (scenario, rules, more) in
        [("duel", "stamina-die", 0.02), ("champion", "both", 0.02), ("duel", "by-the-book", 0.08)]
    {
        let attacks = shown_and_landed(scenario, rules);
        for is_reeling in [false, true] {
            let alike: Vec<_> = attacks.iter().filter(|it| (it.1 < 1.0) == is_reeling).collect();
            let shown = alike.iter().map(|it| it.0).sum::<f32>() / alike.len() as f32;
            let landed = alike.iter().filter(|it| it.2).count() as f32 / alike.len() as f32;
            println!(
                "{scenario}, {rules}, {is_reeling}: shown {shown:.3}, landed {landed:.3} of {}",
                alike.len()
            );
            let noise = 3.0 * (shown * (1.0 - shown) / alike.len() as f32).sqrt();
            assert!((-noise..noise + more).contains(&(landed - shown)), "{scenario}, {rules}");
        }
    }
}

#[test]
fn a_preview_is_against_the_defence_that_the_ai_will_choose_and_a_range_against_a_person() {
    let library = Library::standard();
    let design = library.scenario("duel").unwrap().with_rules(&library, "by-the-book").unwrap();
    let mut blows = 0;
    let mut foreseen = 0;
    let mut below_his_best = 0;
    for index in 0..20 {
        let mut bout = Playthrough::new(design.clone(), 1, index).unwrap();
        let mut expected = None;
        while let Some(decision) = bout.ai_decision() {
            let view = bout.engine().view();
            match &decision.choice {
                Choice::Act(action) => {
                    let attacker = view.fighter(view.question.unwrap().who());
                    let defenders = bout.defenders(&[]);
                    let knowing = BoutView { defenders: Some(&defenders), ..view.clone() };
                    let [known, unknown] = [&knowing, &view]
                        .map(|view| view.preview(attacker, action).unwrap().attack);
                    expected = known.zip(unknown);
                }
                Choice::Defend(chosen) if let Some((known, unknown)) = expected.take() => {
                    blows += 1;
                    foreseen +=
                        u32::from(known.defence.ok().map(|(defence, _)| defence) == *chosen);
                    below_his_best += u32::from(known.lands > unknown.lands);
                    assert!(chosen.is_none() || known.lands <= unknown.lands_at_most);
                }
                _ => {}
            }
            bout.follow(decision).unwrap();
        }
    }
    // A Wait may interrupt the attack, and change what the foe has to weigh.
    assert!(100 * foreseen >= 97 * blows && below_his_best > 20, "{foreseen} of {blows}");
}
