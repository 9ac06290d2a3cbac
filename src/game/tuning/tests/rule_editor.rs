use super::*;
use crate::game::design::SaveScope;

fn editing(template: &str) -> Harness<'static, Fixture> {
    let mut screen = Fixture::new(spar()).with_room_beside(950.0);
    click(&mut screen, "Write a rule");
    click(&mut screen, template);
    screen
}

fn click_last(screen: &mut Harness<Fixture>, label: &str) {
    screen.get_all_by_label(label).last().unwrap().click();
    screen.run();
}

#[test]
fn a_word_picked_in_a_sentence_changes_the_bout_and_can_be_undone() {
    let mut screen = editing("A pool of points");
    assert_eq!(screen.state().get("when.attacking.lose"), 5);
    click_last(&mut screen, "5");
    click(&mut screen, "1d6");
    assert_eq!(screen.state().get("when.attacking.lose"), "1d6");
    screen.state_mut().edit(TunedDesign::undo);
    screen.run();
    assert!(screen.query_by_label("1d6").is_none());
    assert_eq!(screen.state().get("when.attacking.lose"), 5);
}

#[test]
fn a_rule_with_a_problem_stays_on_the_screen_and_out_of_play() {
    let mut screen = editing("A pool of points");
    click(&mut screen, "Remove wind");
    screen.get_by_label_contains("Not in play yet: there is no track called wind");
    assert_eq!(screen.state().get("tracks.wind.max"), "HT");
}

#[test]
fn tables_that_are_added_and_removed_are_saved_as_toml() {
    let mut screen = editing("A die that falls");
    for label in ["Add a “may”", "Remove breather", "Close"] {
        click(&mut screen, label);
    }
    let folder = tempfile::tempdir().unwrap();
    let (fixture, path) = (screen.state_mut(), folder.path().join("mine.toml"));
    let file = path.clone();
    fixture.edit(move |tuned| tuned.save_as(SaveScope::Ruleset, &file)).unwrap();
    let text = || std::fs::read_to_string(&path).unwrap();
    assert!(text().contains("[may.dig_deep]") && !text().contains("breather"), "{}", text());

    click(&mut screen, "Write a rule");
    for label in ["Edit this house rule", "Remove dig_deep", "Add a “while”", "Save"] {
        click(&mut screen, label);
    }
    assert!(text().contains("[while.tired]") && !text().contains("dig_deep"), "{}", text());
    assert!(screen.state().tuned().changes().is_empty());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1, "it was edited, not replaced");
}
