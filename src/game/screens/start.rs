//! The start screen: pick a scenario, its rules, and who commands each side.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Rect, Sense, Stroke, Ui, UiBuilder, vec2};

use super::scenario_menu::{MenuScenario, ScenarioMenu};
use super::{history::BoutHistory, thumbnail, tutorial::StartLesson};
use crate::combat::SideId;
use crate::game::bout::{CurrentBout, LogReplaced, OpenBout};
use crate::game::input::{Controls, InputAction};
use crate::game::storage::Preferences;
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, big_button, main_button, theme, widgets};
use crate::narration::describe_endings;
use crate::replay::Playthrough;

const COLUMNS: usize = 2;
const LARGEST_PAGE: egui::Vec2 = vec2(1360.0, 800.0);
const DETAILS_WIDTH: f32 = 370.0;
const GAP: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    let is_loaded = resource_exists::<ScenarioMenu>;
    let is_shown = in_state(Screen::Start).and_then(is_loaded);
    app.init_resource::<NextBoutIndex>()
        .add_observer(|_: On<LogReplaced>, mut index: ResMut<NextBoutIndex>| index.0 += 1)
        .add_systems(OnEnter(Screen::Start), load_menu.run_if(not(is_loaded)))
        .add_systems(EguiPrimaryContextPass, show_start_screen.run_if(is_shown));
}

/// The bout that the start screen will begin, so that a player never meets the same dice twice.
#[derive(Resource, Default)]
struct NextBoutIndex(u64);

fn load_menu(mut commands: Commands) -> Result {
    commands.insert_resource(ScenarioMenu::load()?);
    Ok(())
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
    mut history: ResMut<BoutHistory>,
    bout: Res<CurrentBout>,
    index: Res<NextBoutIndex>,
) -> Result {
    // Enter and the arrows belong to whichever control Tab has reached.
    let keys_free =
        !history.is_open && panels.context()?.memory(|memory| memory.focused().is_none());
    let mut action = if keys_free { read_menu_keys(&controls, &mut menu) } else { None };
    panels.show(PanelSlot::Page, |ui| {
        let page =
            Rect::from_center_size(ui.max_rect().center(), ui.max_rect().size().min(LARGEST_PAGE));
        let (list, details) = page.split_left_right_at_x(page.right() - DETAILS_WIDTH);
        let list =
            &mut ui.new_child(UiBuilder::new().max_rect(list.with_max_x(list.right() - 22.0)));
        list.label(theme::heading("Fights are won on breath.").size(28.0));
        let introduction = "Each scenario asks a question about a fatigue rule. \
                            Play it, watch it, or change the rule and see.";
        list.label(theme::muted(introduction).size(14.0));
        list.add_space(6.0);
        action = show_cards(list, &mut menu, &controls, preferences.tutorial_done).or(action);
        list.horizontal(|ui| {
            if ui.button(format!("Bouts you have played ({})", history.len())).clicked() {
                action = Some(MenuAction::History);
            }
            let [fight, watch] =
                [InputAction::Confirm, InputAction::Wait].map(|input| controls.key(input));
            let keys = format!("Arrows pick a scenario, {fight} fights it, {watch} watches it.");
            ui.label(theme::muted(keys));
        });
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

fn show_cards(
    ui: &mut Ui,
    menu: &mut ScenarioMenu,
    controls: &Controls,
    tutorial_done: bool,
) -> Option<MenuAction> {
    const FOOTER_HEIGHT: f32 = 30.0;
    let rows = (menu.scenarios.len() + 1).div_ceil(COLUMNS);
    let (area, _) =
        ui.allocate_exact_size(ui.available_size() - vec2(0.0, FOOTER_HEIGHT), Sense::hover());
    let pitch = (area.size() + vec2(GAP, 0.0)) / vec2(COLUMNS as f32, rows as f32);
    let cell = |index: usize| {
        let place = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        Rect::from_min_size(area.min + pitch * place, pitch - vec2(GAP, GAP))
    };

    let mut action = None;
    let invitation = if tutorial_done { "Tutorial" } else { "New here? Start with this" };
    let blurb = format!(
        "Three short lessons: the stamina die, triples, and facing a pack. Click, or press {}.",
        controls.key(InputAction::Next)
    );
    let outline = if tutorial_done { theme::LINE } else { theme::FRESH };
    let (response, picture) = menu_card(ui, cell(0), invitation, &blurb, outline);
    for (place, sides, colour) in
        [(-1.0, 8, theme::FRESH), (0.05, 6, theme::TIRED), (1.0, 4, theme::SPENT)]
    {
        let size = picture.width() * (0.33 - 0.05 * place);
        widgets::DieIcon::new(sides, colour)
            .size(size)
            .paint(ui.painter(), picture.center() + picture.size() * vec2(0.31, 0.14) * place);
    }
    if response.clicked() {
        action = Some(MenuAction::Tutorial);
    }
    for index in 0..menu.scenarios.len() {
        let setup = &menu.scenarios[index].matchup.setup;
        let outline = if index == menu.picked { theme::ACCENT } else { theme::LINE };
        let (response, picture) =
            menu_card(ui, cell(index + 1), &setup.name, &setup.question, outline);
        thumbnail::paint(ui.painter(), picture, setup);
        if response.clicked() && index != menu.picked {
            menu.pick(index);
        } else if response.double_clicked() {
            action = Some(MenuAction::Begin);
        }
    }
    action
}

/// Returns the card's response, and the space left for its picture.
fn menu_card(
    ui: &mut Ui,
    rect: Rect,
    title: &str,
    blurb: &str,
    outline: egui::Color32,
) -> (egui::Response, Rect) {
    let response = ui
        .interact(rect, ui.id().with(title), Sense::click())
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title));
    let fill = match outline {
        theme::ACCENT => theme::SELECTED,
        _ if response.hovered() || response.has_focus() => theme::RAISED,
        _ => theme::PANEL,
    };
    ui.painter().rect(rect, 10, fill, Stroke::new(1.0, outline), egui::StrokeKind::Inside);
    let (picture, words) =
        rect.shrink(10.0).split_left_right_at_x(rect.left() + rect.width() * 0.32);
    ui.painter().rect_filled(picture, theme::CORNER, theme::BACKDROP);
    let lay_out = |text: &str, font, colour| {
        ui.painter().layout(text.to_owned(), font, colour, words.width() - 16.0)
    };
    let title = lay_out(title, theme::bold_font(16.0), theme::TEXT);
    let blurb = lay_out(blurb, theme::font(13.5), theme::MUTED);
    let corner = words.left_center() + vec2(14.0, -(title.size().y + blurb.size().y + 5.0) / 2.0);
    let painter = ui.painter().with_clip_rect(rect);
    painter.galley(corner + vec2(0.0, title.size().y + 5.0), blurb, theme::MUTED);
    painter.galley(corner, title, theme::TEXT);
    (response, picture.shrink(6.0))
}

fn show_details(ui: &mut Ui, menu: &mut ScenarioMenu, controls: &Controls) -> Option<MenuAction> {
    let MenuScenario { design, matchup } = menu.current().clone();
    let setup = &matchup.setup;
    ui.label(theme::heading(&setup.name));
    let size = vec2(ui.available_width(), (ui.available_height() - 390.0).clamp(60.0, 260.0));
    let (picture, _) = ui.allocate_exact_size(size, Sense::hover());
    thumbnail::paint(ui.painter(), picture, setup);
    ui.add_space(4.0);

    widgets::section(ui, "Fatigue rules");
    widgets::drop_down("rules", &design.rules().name, ui.available_width()).show_ui(ui, |ui| {
        if let Some(name) = widgets::pick_built_in(ui, &menu.rulesets, &design.rules().name) {
            menu.use_rules(name);
        }
    });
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
        for listing in menu.doctrines.clone() {
            let is_current = !is_human && listing.name == doctrine;
            let option = ui.selectable_label(is_current, format!("AI: {}", listing.name));
            if option.on_hover_text(&listing.summary).clicked() {
                menu.set_commander(side, Some(listing.name));
            }
        }
    });
}
