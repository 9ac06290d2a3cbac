use bevy_egui::egui::accesskit::Role;
use egui_kittest::{Harness, kittest::Queryable};

use super::study::{Study, StudySize};
use super::tab::LabTab;
use crate::content::Problems;
use crate::game::design::{LIBRARY, TunedDesign};
use crate::game::ui::{SettingInput, theme};

const SIZE: StudySize = StudySize { seed: 3, bouts: 4 };

fn tuned_duel() -> TunedDesign {
    let mut tuned = TunedDesign::new(LIBRARY.scenario("duel").unwrap());
    tuned.set("stamina.penalty_per_size", SettingInput::Text("-2".into()));
    tuned
}

fn lab(size: StudySize) -> Harness<'static, LabTab> {
    let (tuned, mut lab) = (tuned_duel(), LabTab::default());
    lab.form.size = size;
    theme::harness([1280.0, 720.0], move |ui, lab: &mut LabTab| _ = lab.show(ui, &tuned), lab)
}

fn click(screen: &mut Harness<LabTab>, label: &str) {
    screen.get_by_role_and_label(Role::Button, label).click();
    screen.run_steps(3);
}

fn await_page(screen: &mut Harness<LabTab>) {
    while screen.state_mut().run.as_mut().unwrap().poll() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    screen.run_steps(3);
}

#[test]
fn each_study_gives_the_command_line_that_repeats_it() {
    let tuned = tuned_duel();
    let command = |study: Result<Study, Problems>| study.unwrap().command.unwrap();
    let (set, size) = ("--set stamina.penalty_per_size=-2", "--seed 3 --bouts 4");
    assert_eq!(
        command(Study::changes(&tuned, SIZE)),
        format!("winded compare duel {set} {size} --styles")
    );
    assert_eq!(
        command(Study::rulesets(&tuned, &["none".into(), "both".into()], SIZE)),
        format!("winded compare duel --rules none,both {set} {size} --styles")
    );
    assert_eq!(
        command(Study::sweep(&tuned, &["stamina.drop_on=1..2".into()], SIZE)),
        format!("winded sweep duel {set} --vary stamina.drop_on=1..2 {size}")
    );
}

#[test]
fn a_design_that_no_command_line_gives_is_not_given_one() {
    let mut design = LIBRARY.scenario("duel").unwrap();
    design.scenario_mut().name = "Drawn in the editor".into();
    assert_eq!(Study::changes(&TunedDesign::new(design), SIZE).unwrap().command, None);
}

#[test]
fn a_sweep_is_shown_and_can_be_written_as_a_web_page() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sweep.html");
    let mut screen = lab(SIZE);
    click(&mut screen, "Sweep");
    click(&mut screen, "Run");
    await_page(&mut screen);
    let run = screen.state().run.as_ref().unwrap();
    let chart = run.simulation.latest().unwrap().charts().next().unwrap().title.clone();
    screen.run_steps(1);
    assert!(screen.query_all_by_label(&chart).next().is_some());
    click(&mut screen, "Save the page…");
    crate::game::ui::save_as(&mut screen, &path);
    let html = std::fs::read_to_string(path).unwrap();
    assert!(html.contains("<svg") && html.contains("winded sweep duel"));
}

#[test]
fn a_page_is_copied_as_markdown_for_a_forum() {
    let mut screen = lab(SIZE);
    click(&mut screen, "Run");
    await_page(&mut screen);
    screen.get_by_label("Copy for a forum").click_accesskit();
    screen.step();
    let commands = &screen.output().platform_output.commands;
    let [bevy_egui::egui::OutputCommand::CopyText(text)] = &commands[..] else {
        panic!("{commands:?}")
    };
    assert!(text.starts_with("# Duel") && text.contains("| --- |"), "{text}");
}

#[test]
fn a_fair_fight_is_asked_in_words_with_the_rule_and_without() {
    let champion = TunedDesign::new(LIBRARY.scenario("champion").unwrap());
    let mut screen = theme::harness(
        [1280.0, 720.0],
        move |ui, lab: &mut LabTab| _ = lab.show(ui, &champion),
        LabTab::default(),
    );
    screen.state_mut().form.size = StudySize { bouts: 1, ..SIZE };
    click(&mut screen, "Fair fight");
    click(&mut screen, "Run");
    await_page(&mut screen);
    screen.get_by_label("How many Goblins until someone goes down one time in four?");
    let command = "winded sweep champion --rules none,stamina-die --vary fighters.Goblin.count=1,2,3,4,6,8 --measure anyone_down --target 0.25";
    assert!(screen.query_all_by_label_contains(command).next().is_some());
}

#[test]
fn a_run_that_is_stopped_says_so() {
    let mut screen = lab(StudySize { bouts: crate::lab::MAX_BOUTS, ..SIZE });
    click(&mut screen, "Run");
    click(&mut screen, "Stop");
    await_page(&mut screen);
    screen.get_by_label_contains("Stopped early. These figures");
}

#[test]
fn the_ruleset_in_use_is_ticked_for_a_comparison() {
    let design = LIBRARY.scenario("duel").unwrap().with_rules(&LIBRARY, "house-pool").unwrap();
    let tuned = TunedDesign::new(design);
    let show = move |ui: &mut _, lab: &mut LabTab| _ = lab.show(ui, &tuned);
    let mut screen = theme::harness([1280.0, 720.0], show, LabTab::default());
    screen.state_mut().form.size = StudySize { bouts: 1, ..SIZE };
    click(&mut screen, "Run");
    await_page(&mut screen);
    screen.get_by_label("Duel: none, stamina-die, triples, house-pool");
}
