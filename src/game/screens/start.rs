//! The start screen: pick a scenario, its rules, and who commands each side.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Rect, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::challenges::ChallengeProgress;
use super::menu_cards::{self, COLUMNS, ChosenCard};
use super::scenario_menu::{MenuGroup, MenuScenario, ScenarioMenu};
use super::{history::BoutHistory, thumbnail, tutorial::StartLesson};
use crate::combat::SideId;
use crate::content::FileKind;
use crate::game::bout::{CurrentBout, LogReplaced, OpenBout, open_saved_bout};
use crate::game::input::{Controls, InputAction};
use crate::game::storage::Preferences;
use crate::game::ui::{
    PanelDrawer, PanelSlot, Screen, UserLibrary, big_button, main_button, theme, widgets,
};
use crate::narration::describe_endings;
use crate::replay::Playthrough;

const LARGEST_PAGE: egui::Vec2 = vec2(1360.0, 1000.0);
const DETAILS_WIDTH: f32 = 340.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (load_menu, show_start_screen).chain().run_if(in_state(Screen::Start));
    app.init_resource::<NextBoutIndex>()
        .add_observer(|_: On<LogReplaced>, mut index: ResMut<NextBoutIndex>| index.0 += 1)
        .add_systems(
            OnExit(Screen::Start),
            forget_own_scenarios.run_if(resource_exists::<ScenarioMenu>),
        )
        .add_systems(EguiPrimaryContextPass, systems);
}

/// The bout that the start screen will begin, so that a player never meets the same dice twice.
#[derive(Resource, Default)]
struct NextBoutIndex(u64);

fn load_menu(
    mut commands: Commands,
    mut panels: PanelDrawer,
    menu: Option<Res<ScenarioMenu>>,
) -> Result {
    let own_files = UserLibrary::own(&panels.context()?, Some(FileKind::Scenario));
    if menu.is_none_or(|menu| menu.own_files != own_files) {
        commands.insert_resource(ScenarioMenu::load(own_files)?);
    }
    Ok(())
}

/// They may be edited before the screen is seen again.
fn forget_own_scenarios(mut menu: ResMut<ScenarioMenu>) {
    menu.own_files.clear();
}

#[derive(Clone, Copy, PartialEq)]
enum MenuAction {
    Begin,
    Watch,
    Tutorial,
    History,
}

fn show_start_screen(
    mut commands: Commands,
    mut panels: PanelDrawer,
    controls: Controls,
    mut menu: ResMut<ScenarioMenu>,
    preferences: Res<Preferences>,
    progress: Res<ChallengeProgress>,
    mut history: ResMut<BoutHistory>,
    bout: Res<CurrentBout>,
    index: Res<NextBoutIndex>,
) -> Result {
    // Enter and the arrows belong to whichever control Tab has reached.
    let keys_free =
        !history.is_open && panels.context()?.memory(|memory| memory.focused().is_none());
    let picked = menu.picked;
    let mut action = if keys_free { read_menu_keys(&controls, &mut menu) } else { None };
    panels.show(PanelSlot::Page, |ui| {
        let page =
            Rect::from_center_size(ui.max_rect().center(), ui.max_rect().size().min(LARGEST_PAGE));
        let (list, details) = page.split_left_right_at_x(page.right() - DETAILS_WIDTH);
        let list =
            &mut ui.new_child(UiBuilder::new().max_rect(list.with_max_x(list.right() - 22.0)));
        list.label(theme::heading("Fights are won on breath.").size(28.0));
        list.horizontal(|ui| {
            if ui.button(format!("Bouts you have played ({})", history.len())).clicked() {
                action = Some(MenuAction::History);
            }
            let saved = UserLibrary::own(ui.ctx(), None);
            ui.menu_button(format!("Bouts you have saved ({})", saved.len()), |ui| {
                for bout in saved.iter().filter(|bout| ui.button(&bout.label).clicked()) {
                    menu.problem = open_saved_bout(bout.source.as_ref(), &mut commands).err();
                }
                if let Some(folder) = UserLibrary::folder(ui.ctx()) {
                    ui.label(theme::muted(format!("What you save goes in {}", folder.display())));
                }
            });
        });
        let cards = ScrollArea::vertical().auto_shrink(false).show(list, |ui| {
            ui.set_max_width(ui.available_width() - 12.0);
            let (key, has_moved) = (controls.key(InputAction::Next), menu.picked != picked);
            menu_cards::show(ui, &mut menu, &progress, &key, preferences.tutorial_done, has_moved)
        });
        action = match cards.inner {
            Some(ChosenCard::Tutorial) => Some(MenuAction::Tutorial),
            Some(ChosenCard::Scenario) => Some(MenuAction::Begin),
            None => action,
        };
        ui.painter().add(theme::card().inner_margin(0).paint(details));
        let details = &mut ui.new_child(UiBuilder::new().max_rect(details.shrink(18.0)));
        action = show_details(details, &mut menu, &controls).or(action);
    })?;

    match action {
        Some(MenuAction::Tutorial) => commands.trigger(StartLesson(0)),
        Some(MenuAction::History) => history.is_open = true,
        Some(MenuAction::Begin | MenuAction::Watch) => {
            let humans =
                if action == Some(MenuAction::Begin) { menu.humans.clone() } else { default() };
            match Playthrough::new(menu.current().design.clone(), bout.seed(), index.0) {
                Ok(playthrough) => commands.trigger(OpenBout::new(playthrough, humans)),
                Err(problems) => menu.problem = Some(problems),
            }
        }
        None => {}
    }
    Ok(())
}

fn read_menu_keys(controls: &Controls, menu: &mut ScenarioMenu) -> Option<MenuAction> {
    let row = COLUMNS.cast_signed();
    for (input, by) in [
        (InputAction::Left, -1),
        (InputAction::Right, 1),
        (InputAction::Up, -row),
        (InputAction::Down, row),
    ] {
        if controls.just_pressed(input) {
            menu.pick(menu.picked.saturating_add_signed(by));
        }
    }
    let keys = [
        (InputAction::Confirm, MenuAction::Begin),
        (InputAction::Wait, MenuAction::Watch),
        (InputAction::Next, MenuAction::Tutorial),
    ];
    keys.into_iter().find(|(input, _)| controls.just_pressed(*input)).map(|(_, action)| action)
}

fn show_details(ui: &mut Ui, menu: &mut ScenarioMenu, controls: &Controls) -> Option<MenuAction> {
    let MenuScenario { design, matchup, group } = menu.current().clone();
    let setup = &matchup.setup;
    ui.label(theme::heading(&setup.name));
    let size = vec2(ui.available_width(), (ui.available_height() - 420.0).clamp(60.0, 260.0));
    let (picture, _) = ui.allocate_exact_size(size, Sense::hover());
    thumbnail::paint(ui.painter(), picture, setup);
    ui.add_space(4.0);

    widgets::section(ui, "Fatigue rules");
    widgets::drop_down("rules", &design.rules().name, ui.available_width()).height(340.0).show_ui(
        ui,
        |ui| {
            if matches!(group, MenuGroup::Challenge(_))
                && ui.selectable_label(false, "The challenge’s own").clicked()
            {
                menu.use_own_rules();
            }
            if let Some(source) = UserLibrary::pick(ui, FileKind::Ruleset, &design.rules().name) {
                menu.use_rules(&source);
            }
        },
    );
    ui.label(theme::muted(&design.rules().description));
    ui.add_space(4.0);

    widgets::section(ui, "Who commands");
    for (side, plan) in (0..).map(SideId).zip(&design.scenario().sides) {
        let fighters = setup.entrants.iter().filter(|entrant| entrant.side == side).count();
        let row = vec2(ui.available_width(), 27.0);
        ui.allocate_ui_with_layout(row, egui::Layout::left_to_right(Align::Center), |ui| {
            ui.label(theme::bold(&plan.name).color(theme::side(side.index())));
            if fighters > 1 {
                ui.label(theme::muted(format!("× {fighters}")));
            }
            widgets::right_aligned(ui, |ui| commander_picker(ui, menu, side, &plan.ai));
        });
    }
    ui.add_space(4.0);
    widgets::section(ui, "How it ends");
    ui.label(theme::muted(describe_endings(setup)));
    widgets::error_label(ui, menu.problem.as_ref());

    let foot = ui.max_rect().with_min_y(ui.max_rect().bottom() - 36.0);
    let layout = egui::Layout::left_to_right(Align::Center);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(foot).layout(layout));
    let begin = ui.add(main_button(if menu.humans.is_empty() { "Watch" } else { "Fight" }));
    let begin = begin.on_hover_text(controls.key(InputAction::Confirm)).clicked();
    let watch = (!menu.humans.is_empty()).then(|| ui.add(big_button("Watch the AI play it")));
    let watch = watch.is_some_and(|it| it.on_hover_text(controls.key(InputAction::Wait)).clicked());
    begin.then_some(MenuAction::Begin).or(watch.then_some(MenuAction::Watch))
}

fn commander_picker(ui: &mut Ui, menu: &mut ScenarioMenu, side: SideId, doctrine: &str) {
    let is_human = menu.humans.contains(&side);
    let current = if is_human { "A person".to_owned() } else { format!("AI: {doctrine}") };
    let list = widgets::drop_down(&format!("side {}", side.index()), current, 150.0);
    list.height(300.0).show_ui(ui, |ui| {
        if ui.selectable_label(is_human, "A person").clicked() {
            menu.set_commander(side, None);
        }
        widgets::section(ui, "The AI, as");
        if let Some(source) =
            UserLibrary::pick(ui, FileKind::Doctrine, if is_human { "" } else { doctrine })
        {
            menu.set_commander(side, Some(&source));
        }
    });
}
