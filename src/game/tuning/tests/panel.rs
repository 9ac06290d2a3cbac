use bevy_egui::egui::{self, vec2};

use super::*;
use crate::content::{Setting, SettingKind};
use crate::{dice::LoadedRoll, game::bout::DesignStatus};

#[test]
fn a_slider_changes_the_modifier_logged_with_the_next_roll() {
    let mut fixture = Fixture::new(spar());
    fixture.set("fighters.Red.stamina_die", "d12");
    fixture.trigger(RestartBout::rematch(fixture.bout()));
    fixture.set("stamina.drop_on", "4");
    while stamina_modifier(&fixture.next_attack_by("Red")) == 0 {}
    let back = fixture.bout().position_before(fixture.bout().log().len() - 1);
    let with_penalty = |nudges: usize, mut fixture: Fixture| {
        fixture.bout_mut().seek(back);
        let mut screen = fixture.on_screen();
        for _ in 0..nudges {
            screen.get_by_label("stamina.penalty_per_size").focus();
            screen.run();
            screen.key_press(Key::ArrowLeft);
            screen.run();
        }
        let mut fixture = screen.into_state();
        (stamina_modifier(&fixture.next_attack_by("Red")), fixture)
    };
    let (usual, fixture) = with_penalty(0, fixture);
    let (doubled, _) = with_penalty(1, fixture);
    assert!(usual < 0);
    assert_eq!(doubled, 2 * usual);
}

#[test]
fn a_drag_reaches_the_bout_when_it_is_let_go_and_undoes_in_one_step() {
    let mut screen = Fixture::new(spar()).on_screen();
    let slider = screen.get_by_label("stamina.drop_on").rect();
    screen.drag_at(slider.center());
    screen.run();
    screen.hover_at(slider.right_center() + vec2(30.0, 0.0));
    screen.run();
    let dragged_to = screen.state().bench().design().get("stamina.drop_on").unwrap();
    assert!(dragged_to != 1 && screen.state().get("stamina.drop_on") == 1);

    screen.drop_at(slider.right_center());
    screen.run();
    assert_eq!(screen.state().get("stamina.drop_on"), dragged_to);
    click(&mut screen, "Undo");
    assert_eq!(screen.state().get("stamina.drop_on"), 1);
    click(&mut screen, "Redo");
    assert_eq!(screen.state().get("stamina.drop_on"), dragged_to);
}

#[test]
fn a_search_finds_a_control_in_every_group() {
    let mut screen = Fixture::new(spar()).on_screen();
    let settings = spar().settings();
    let is_labelled = |kind: &SettingKind| {
        matches!(kind, SettingKind::Flag | SettingKind::Integer { .. } | SettingKind::Number { .. })
    };
    let has_control = |setting: &&Setting| is_labelled(&setting.kind) && !setting.value.is_null();
    for setting in settings
        .chunk_by(|a, b| a.group == b.group)
        .filter_map(|group| group.iter().rfind(has_control))
    {
        search(&mut screen, &setting.key);
        assert!(screen.query_by_label(&setting.key).is_some(), "{}", setting.key);
    }
    assert!(
        screen.state().bench().changed_settings().is_empty(),
        "looking at a setting changed it"
    );
}

#[test]
fn a_head_count_waits_for_the_next_bout() {
    let mut fixture = Fixture::new(spar());
    fixture.set("fighters.Blue.count", "3");
    assert_eq!(fixture.bout().setup().entrants.len(), 2);
    assert_eq!(*fixture.0.world().resource::<DesignStatus>(), DesignStatus::WaitsForNextBout);
    fixture.trigger(RestartBout::rematch(fixture.bout()));
    assert_eq!(fixture.bout().setup().entrants.len(), 4);
    assert_eq!(*fixture.0.world().resource::<DesignStatus>(), DesignStatus::InForce);
}

#[test]
fn a_bad_value_is_refused_with_its_cause_and_changes_nothing() {
    let mut fixture = Fixture::new(spar());
    fixture.edit(|bench| bench.set("stamina.drop_on", SettingInput::Text("plenty".into())));
    assert!(fixture.bench().refusal.as_ref().unwrap().in_words().contains("plenty"));
    assert_eq!(*fixture.bout().design(), spar());
}

#[test]
fn a_forced_roll_comes_up_and_is_marked() {
    let mut screen = Fixture::new(spar()).on_screen();
    click(&mut screen, "What if…");
    screen.get_all_by_label("4s").next().unwrap().click();
    screen.run();
    assert_eq!(screen.state().bout().engine().still_loaded(), [LoadedRoll::next("attack", [4; 3])]);
    let roll = screen.state_mut().next_attack_by("Red");
    assert!(roll.forced);
    assert_eq!(serde_json::to_value(roll).unwrap()["dice"], serde_json::json!([4, 4, 4]));
}

#[test]
fn going_back_keeps_the_dice_and_the_tweaks_made_since() {
    let mut fixture = Fixture::new(spar());
    let first = fixture.next_attack_by("Red");
    fixture.set("fighters.Red.attacks.Practice sword.skill", "9");
    let mut screen = fixture.on_screen();
    click(&mut screen, "What if…");
    screen.get_all_by_label_contains("Round 1: Red").last().unwrap().click();
    screen.run();
    let [first, again] = [first, screen.state_mut().next_attack_by("Red")]
        .map(|roll| serde_json::to_value(roll).unwrap());
    assert_eq!(again["dice"], first["dice"]);
    assert_eq!([&first["target"], &again["target"]], [13, 9]);
}

#[test]
fn a_number_can_be_typed_past_the_end_of_its_slider() {
    let mut screen = Fixture::new(spar()).on_screen();
    search(&mut screen, "victory.touches");
    screen.get_by_role(Role::SpinButton).click();
    screen.run();
    screen.get_by_role(Role::SpinButton).type_text("40");
    screen.run();
    screen.key_press(Key::Enter);
    screen.run();
    assert_eq!(screen.state().get("victory.touches"), 40);
}

#[test]
fn a_slider_stays_where_it_was_let_go_however_fast_the_pointer_moves_on() {
    let mut screen = Fixture::new(spar()).on_screen();
    let slider = screen.get_by_label("stamina.drop_on").rect();
    let pos = slider.center();
    screen.drag_at(pos);
    screen.run();
    let held_at = screen.state().bench().design().get("stamina.drop_on").unwrap();
    let button = egui::PointerButton::Primary;
    let modifiers = egui::Modifiers::NONE;
    screen.input_mut().events.extend([
        egui::Event::PointerButton { pos, button, pressed: false, modifiers },
        egui::Event::PointerMoved(slider.right_center()),
    ]);
    screen.run();
    assert_eq!(screen.state().get("stamina.drop_on"), held_at);
}
