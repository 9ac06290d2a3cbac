//! Changes that land at an awkward moment.

use super::*;
use crate::combat::{FighterId, Question};
use crate::dice::LoadedRoll;
use crate::replay::Replay;

/// Fighters are numbered in the order of their names.
const BLUE: FighterId = FighterId(0);
const RED: FighterId = FighterId(1);

impl Fixture {
    fn die_of(&self, who: FighterId) -> String {
        let fighter = *self.bout().view().fighter(who);
        fighter.table.tracks[0].label(fighter.stamina.levels[0])
    }

    fn force(&mut self, purpose: &str, faces: &[u8]) {
        self.bout_mut().force(LoadedRoll::next(purpose, faces));
    }
}

#[test]
fn a_die_lowered_below_its_present_size_shrinks_at_once_with_no_penalty() {
    let mut fixture = Fixture::new(spar());
    assert_eq!(fixture.die_of(BLUE), "d8");
    fixture.set("stamina.triggers.defence", "nothing");
    fixture.set("fighters.Blue.stamina_die", "d4");
    assert_eq!(fixture.die_of(BLUE), "d4");
    assert_eq!(stamina_modifier(&fixture.next_attack_by("Blue")), 0);
}

#[test]
fn rest_owed_is_forgiven_when_its_rule_is_turned_off() {
    let design = spar().with_rules(&LIBRARY, "triples").unwrap();
    let mut fixture = Fixture::new(design.with_ai(&LIBRARY, "Red", "paced-drill").unwrap());
    fixture.force("attack", &[5, 5, 5]);
    fixture.next_attack_by("Red");
    let owed = |fixture: &Fixture| fixture.bout().view().fighter(RED).fatigue.owed();
    assert!(owed(&fixture) > 0);
    fixture.set("triples.enabled", "false");
    assert_eq!(owed(&fixture), 0);
    fixture.set("triples.enabled", "true");
    assert_eq!(owed(&fixture), 0);
}

#[test]
fn wounds_stay_when_hit_points_are_cut_below_them() {
    let mut fixture =
        Fixture::new(LIBRARY.scenario_from_text(&SPAR.replace("touches = 5", "")).unwrap());
    fixture.force("attack", &[1, 1, 1]);
    fixture.force("damage", &[4]);
    fixture.next_attack_by("Red");
    let hp = |fixture: &Fixture| fixture.bout().view().fighter(BLUE).hp();
    assert_eq!(hp(&fixture), 6);
    fixture.set("fighters.Blue.hp", "3");
    assert_eq!(hp(&fixture), -1);
    fixture.bout_mut().play_out();
    assert!(fixture.bout().engine().outcome().is_some());
}

#[test]
fn a_change_at_a_defence_prompt_applies_to_that_defence() {
    let mut fixture = Fixture::new(spar());
    fixture.force("attack", &[3, 3, 4]);
    fixture.next_attack_by("Red");
    assert!(matches!(fixture.bout().engine().question(), Some(Question::Defence(_))));
    fixture.set("fighters.Blue.attacks.Practice sword.parry", "14");
    let defence = fixture.play_until(|event| {
        matches!(event, Event::Roll(_)).then(|| serde_json::to_value(event).unwrap())
    });
    assert_eq!((&defence["purpose"], &defence["target"]), (&"defence".into(), &14.into()));
}

#[test]
fn a_bout_with_edits_and_forced_dice_replays_exactly() {
    let mut fixture = Fixture::new(spar());
    for (key, value) in
        [("stamina.drop_on", "3"), ("triples.enabled", "true"), ("fighters.Blue.count", "2")]
    {
        fixture.next_attack_by("Red");
        fixture.set(key, value);
        fixture.force("attack", &[4, 4, 4]);
    }
    fixture.edit(Workbench::undo);
    fixture.bout_mut().play_out();
    let edits =
        fixture.bout().log().iter().filter(|entry| matches!(entry.event, Event::Edit { .. }));
    assert_eq!(edits.count(), 4);

    let replay = Replay::parse("bout.json", &fixture.bout().replay().to_json().unwrap()).unwrap();
    assert!(replay.verify().unwrap().is_none());
    assert_eq!(replay.log(), fixture.bout().log());
}
