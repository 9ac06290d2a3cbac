//! Changes that land at an awkward moment.

use super::*;
use crate::combat::{FighterId, Question};
use crate::dice::LoadedRoll;
use crate::replay::Replay;

/// Fighters are numbered in the order of their names.
const BLUE: FighterId = FighterId(0);
const RED: FighterId = FighterId(1);

impl Table {
    fn die_of(&self, who: FighterId) -> String {
        self.session.view().fighter(who).fatigue.statuses()[0].level().label.clone()
    }

    fn force(&mut self, purpose: &str, faces: &[u8]) {
        self.session.playthrough_mut().force(LoadedRoll::next(purpose, faces));
    }
}

#[test]
fn a_die_lowered_below_its_present_size_shrinks_at_once_with_no_penalty() {
    let mut table = Table::new(spar());
    assert_eq!(table.die_of(BLUE), "d8");
    table.set("stamina.triggers.defence", "nothing");
    table.set("fighters.Blue.stamina_die", "d4");
    assert_eq!(table.die_of(BLUE), "d4");
    assert_eq!(stamina_modifier(&table.next_attack_by("Blue")), 0);
}

#[test]
fn rest_owed_is_forgiven_when_its_rule_is_turned_off() {
    let design = spar().with_rules(&LIBRARY, "triples").unwrap();
    let mut table = Table::new(design.with_ai(&LIBRARY, "Red", "paced-drill").unwrap());
    table.force("attack", &[5, 5, 5]);
    table.next_attack_by("Red");
    let owed = |table: &Table| table.session.view().fighter(RED).fatigue.owed();
    assert!(owed(&table) > 0);
    table.set("triples.enabled", "false");
    assert_eq!(owed(&table), 0);
    table.set("triples.enabled", "true");
    assert_eq!(owed(&table), 0);
}

#[test]
fn wounds_stay_when_hit_points_are_cut_below_them() {
    let mut table =
        Table::new(LIBRARY.scenario_from_text(&SPAR.replace("touches = 5", "")).unwrap());
    table.force("attack", &[1, 1, 1]);
    table.force("damage", &[4]);
    table.next_attack_by("Red");
    let hp = |table: &Table| table.session.view().fighter(BLUE).hp();
    assert_eq!(hp(&table), 6);
    table.set("fighters.Blue.hp", "3");
    assert_eq!(hp(&table), -1);
    table.session.playthrough_mut().play_out();
    assert!(table.session.engine().outcome().is_some());
}

#[test]
fn a_change_at_a_defence_prompt_applies_to_that_defence() {
    let mut table = Table::new(spar());
    table.force("attack", &[3, 3, 4]);
    table.next_attack_by("Red");
    assert!(matches!(table.session.engine().question(), Some(Question::Defence(_))));
    table.set("fighters.Blue.attacks.Practice sword.parry", "14");
    let defence = table.play_until(|event| {
        matches!(event, Event::Roll(_)).then(|| serde_json::to_value(event).unwrap())
    });
    assert_eq!((&defence["purpose"], &defence["target"]), (&"defence".into(), &14.into()));
}

#[test]
fn a_bout_with_edits_and_forced_dice_replays_exactly() {
    let mut table = Table::new(spar());
    for (key, value) in
        [("stamina.drop_on", "3"), ("triples.enabled", "true"), ("fighters.Blue.count", "2")]
    {
        table.next_attack_by("Red");
        table.set(key, value);
        table.force("attack", &[4, 4, 4]);
    }
    table.bench.undo();
    table.sync();
    table.session.playthrough_mut().play_out();
    let edits =
        table.session.log().iter().filter(|entry| matches!(entry.event, Event::Edit { .. }));
    assert_eq!(edits.count(), 4);

    let replay = Replay::parse("bout.json", &table.session.playthrough().replay().text()).unwrap();
    assert!(replay.verify().unwrap().is_none());
    assert_eq!(replay.log(), table.session.log());
}
