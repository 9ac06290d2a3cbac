//! A rule as it was written against the first release of `winded::rule`. Never update its names.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy_ecs::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use winded::rule::{
    Exerted, FatigueRule, HostRules, Ladder, Outlook, Pause, Price, Reactions, Reading, Recovered,
    Rested, Rulebook, Rung, Sheet, Strain,
};

#[test]
fn a_rule_written_for_the_first_release_still_compiles_and_plugs_in() {
    let rulebook = Rulebook::standard().with::<TallyRule>();
    assert_eq!(rulebook.kinds().last().unwrap().key, "tally");
}

#[test]
fn it_plays_beside_the_stamina_die_and_hears_acts_that_it_has_put_no_price_on() {
    use std::sync::Arc;
    use winded::internals::{
        ai::Ai,
        combat::{Engine, Event, Setup},
        content::Library,
    };

    let rulebook = Rulebook::standard().with::<TallyRule>();
    let settings = serde_json::json!({ "enabled": true, "per_penalty": 1, "rest_removes": 4 });
    let mut matchup = Library::standard().scenario("duel").unwrap().matchup().unwrap();
    let mut setup = Setup::clone(&matchup.setup);
    setup.rules.fatigue.push((rulebook.kinds().last().unwrap().parse)(settings).unwrap());
    matchup.setup = Arc::new(setup);
    let mut engine = Engine::new(matchup.setup.clone());
    engine.start(1, 0);
    Ai::new(&matchup).play_out(&mut engine);
    let is_penalised = |event: &Event| matches!(event, Event::Roll(roll) if roll.sum.modifiers.iter().any(|it| it.source == "tally"));
    assert!(engine.log().iter().any(|entry| is_penalised(&entry.event)));
    assert!(HEARD_A_ROUND_END.load(Ordering::Relaxed));
}

static HEARD_A_ROUND_END: AtomicBool = AtomicBool::new(false);

/// The rest of the first release's names.
#[expect(unused_imports, reason = "they only have to exist")]
use winded::rule::{Effects, Gauge, HostMessage, Refill, Subject, Telling, Toll};

/// Marks for exertion, which add up to a penalty.
// The comments, titles and ranges become the tooltips, the sliders and the checks on files.
#[derive(Resource, Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TallyRule {
    /// Whether fighters keep a tally.
    #[schemars(title = "Tally marks")]
    enabled: bool,
    /// How many marks make −1 to attacks.
    #[schemars(title = "Marks for each −1", range(min = 1, max = 12))]
    per_penalty: i32,
    /// How many marks a turn of rest rubs out.
    #[schemars(title = "Marks that a rest removes", range(min = 0, max = 12))]
    rest_removes: i32,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Marks(usize);

const MOST_MARKS: usize = 12;

impl FatigueRule for TallyRule {
    const KEY: &'static str = "tally";
    const TITLE: &'static str = "Tally marks";
    const DEFAULTS: &'static str = "enabled = false\nper_penalty = 3\nrest_removes = 4";

    type State = Marks;

    fn equip(&self, _: &Sheet, before: Option<Marks>) -> Marks {
        before.unwrap_or_default()
    }

    /// This is all that penalties, previews, badges and the AI know of the rule.
    fn ladder(&self, _: &Sheet, _: &HostRules) -> Ladder {
        let rung = |marks: usize| {
            let mut rung = Rung { label: marks.to_string(), ..Rung::default() };
            rung.effects.actions = -(marks as i32 / self.per_penalty);
            for act in [Strain::Attack, Strain::AllOutAttack, Strain::SecondAttack, Strain::Defence]
            {
                rung[act] = Price::certain(-1);
            }
            for rest in [Pause::DoNothing, Pause::Evaluate, Pause::AllOutDefence] {
                rung[rest] = Price::certain(self.rest_removes);
            }
            rung
        };
        Ladder { rungs: (0..=MOST_MARKS).rev().map(rung).collect(), ..Ladder::default() }
    }

    fn read(&self, marks: &Marks, ladder: &Ladder) -> Reading {
        let rung = MOST_MARKS.saturating_sub(marks.0);
        Reading { rung, effects: ladder.rungs[rung].effects, ..Reading::default() }
    }

    fn plugin(&self, reactions: &mut Reactions) {
        reactions.on::<Exerted, _>(mark).on::<Rested, _>(rub_out).on::<Recovered, _>(wipe_clean);
    }
}

/// Moves him as his present rung says that he would be moved.
fn pay((mut marks, outlook): (Mut<Marks>, &Outlook), price: impl Fn(&Rung) -> Price) {
    if let Some(gauge) = outlook.gauges.iter().find(|gauge| gauge.rule == TallyRule::KEY) {
        let regained = price(gauge.rung()).rungs as isize;
        marks.0 = marks.0.saturating_add_signed(-regained).min(MOST_MARKS);
    }
}

fn mark(mut acts: MessageReader<Exerted>, mut fighters: Query<(&mut Marks, &Outlook)>) {
    for act in acts.read() {
        HEARD_A_ROUND_END.fetch_or(act.strain == Strain::RoundEnd, Ordering::Relaxed);
        if let Ok(fighter) = fighters.get_mut(act.who.entity) {
            pay(fighter, |rung| rung[act.strain]);
        }
    }
}

fn rub_out(mut rests: MessageReader<Rested>, mut fighters: Query<(&mut Marks, &Outlook)>) {
    for rest in rests.read() {
        if let Ok(fighter) = fighters.get_mut(rest.who.entity) {
            pay(fighter, |rung| rung[rest.pause]);
        }
    }
}

/// A break between fights clears the tally.
fn wipe_clean(mut breaks: MessageReader<Recovered>, mut fighters: Query<&mut Marks>) {
    for pause in breaks.read() {
        if let Ok(mut marks) = fighters.get_mut(pause.who.entity) {
            marks.0 = 0;
        }
    }
}
