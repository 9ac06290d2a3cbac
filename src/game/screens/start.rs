//! The start screen: pick a scenario, its rules, and who commands each side.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Rect, Sense, Stroke, Ui, UiBuilder, vec2};

use super::menu::{Menu, Offer};
use super::{
    Door, big_button, history, main_button, show_problem, thumbnail, tutorial::StartLesson,
};
use crate::combat::{Setup, SideId};
use crate::game::input::{Controls, Input};
use crate::game::layout::{Panels, Slot};
use crate::game::{Screen, preferences::Preferences, theme, widgets};
use crate::replay::Playthrough;

const COLUMNS: usize = 2;
const LARGEST_PAGE: egui::Vec2 = vec2(1360.0, 800.0);
const DETAILS_WIDTH: f32 = 370.0;
const GAP: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Start), load_menu.run_if(not(resource_exists::<Menu>)))
        .add_systems(
            EguiPrimaryContextPass,
            show.run_if(in_state(Screen::Start).and_then(resource_exists::<Menu>)),
        );
}

fn load_menu(mut commands: Commands) -> Result {
    commands.insert_resource(Menu::load()?);
    Ok(())
}

#[derive(Clone, Copy)]
enum Wish {
    Begin,
    Watch,
    Tutorial,
    History,
}

fn show(
    mut commands: Commands,
    mut panels: Panels,
    controls: Controls,
    mut menu: ResMut<Menu>,
    preferences: Res<Preferences>,
    mut history: ResMut<history::History>,
    mut door: Door,
) -> Result {
    // Enter and the arrows belong to whichever control Tab has reached.
    let keys_free =
        !history.is_open && panels.context()?.memory(|memory| memory.focused().is_none());
    let mut wish = if keys_free { read_keys(&controls, &mut menu) } else { None };
    panels.show(Slot::Page, |ui| {
        let page = Rect::from_center_size(ui.max_rect().center(), ui.max_rect().size().min(LARGEST_PAGE));
        let (list, details) = page.split_left_right_at_x(page.right() - DETAILS_WIDTH);
        let list = &mut ui.new_child(UiBuilder::new().max_rect(list.with_max_x(list.right() - 22.0)));
        list.label(theme::heading("Fights are won on breath.").size(28.0));
        list.label(theme::muted("Each scenario asks a question about a fatigue rule. Play it, watch it, or change the rule and see.").size(14.0));
        list.add_space(6.0);
        wish = cards(list, &mut menu, &controls, preferences.tutorial_done).or(wish);
        list.horizontal(|ui| {
            if ui.button(format!("Bouts you have played ({})", history.len())).clicked() {
                wish = Some(Wish::History);
            }
            ui.label(theme::muted(format!("Arrows pick a scenario, {} fights it, {} watches it.", controls.key(Input::Confirm), controls.key(Input::Wait))));
        });
        ui.painter().add(theme::card().inner_margin(0).paint(details));
        wish = describe(&mut ui.new_child(UiBuilder::new().max_rect(details.shrink(18.0))), &mut menu, &controls).or(wish);
    })?;

    let people = match wish {
        Some(Wish::Begin) => menu.people.clone(),
        Some(Wish::Watch) => Vec::new(),
        Some(Wish::Tutorial) => {
            commands.trigger(StartLesson(0));
            return Ok(());
        }
        Some(Wish::History) => {
            history.is_open = true;
            return Ok(());
        }
        None => return Ok(()),
    };
    // Whatever has been played since the window opened, this is a bout not seen before.
    let (seed, index) = (door.session.playthrough().seed(), door.session.revision());
    match Playthrough::new(menu.offer().design.clone(), seed, index.into()) {
        Ok(playthrough) => door.enter(playthrough, people),
        Err(problems) => menu.problem = Some(problems.to_string()),
    }
    Ok(())
}

fn read_keys(controls: &Controls, menu: &mut Menu) -> Option<Wish> {
    let row = COLUMNS.cast_signed();
    for (input, by) in [(Input::Left, -1), (Input::Right, 1), (Input::Up, -row), (Input::Down, row)]
    {
        if controls.just_pressed(input) {
            menu.pick(menu.picked.saturating_add_signed(by));
        }
    }
    let wishes =
        [(Input::Confirm, Wish::Begin), (Input::Wait, Wish::Watch), (Input::Next, Wish::Tutorial)];
    wishes.into_iter().find(|(input, _)| controls.just_pressed(*input)).map(|(_, wish)| wish)
}

fn cards(ui: &mut Ui, menu: &mut Menu, controls: &Controls, tutorial_done: bool) -> Option<Wish> {
    const FOOTER_HEIGHT: f32 = 30.0;
    let rows = (menu.offers.len() + 1).div_ceil(COLUMNS);
    let (area, _) =
        ui.allocate_exact_size(ui.available_size() - vec2(0.0, FOOTER_HEIGHT), Sense::hover());
    let pitch = (area.size() + vec2(GAP, 0.0)) / vec2(COLUMNS as f32, rows as f32);
    let cell = |index: usize| {
        Rect::from_min_size(
            area.min + pitch * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32),
            pitch - vec2(GAP, GAP),
        )
    };

    let mut wish = None;
    let invitation = if tutorial_done { "Tutorial" } else { "New here? Start with this" };
    let blurb = format!(
        "Three short lessons: the stamina die, triples, and facing a pack. Click, or press {}.",
        controls.key(Input::Next)
    );
    let outline = if tutorial_done { theme::LINE } else { theme::FRESH };
    let (response, picture) = card(ui, cell(0), invitation, &blurb, outline);
    for (place, sides, colour) in
        [(-1.0, 8, theme::FRESH), (0.05, 6, theme::TIRED), (1.0, 4, theme::SPENT)]
    {
        let size = picture.width() * (0.33 - 0.05 * place);
        widgets::Die::new(sides, colour)
            .size(size)
            .paint(ui.painter(), picture.center() + picture.size() * vec2(0.31, 0.14) * place);
    }
    if response.clicked() {
        wish = Some(Wish::Tutorial);
    }
    for index in 0..menu.offers.len() {
        let setup = &menu.offers[index].matchup.setup;
        let outline = if index == menu.picked { theme::ACCENT } else { theme::LINE };
        let (response, picture) = card(ui, cell(index + 1), &setup.name, &setup.question, outline);
        thumbnail::paint(ui.painter(), picture, setup);
        if response.clicked() && index != menu.picked {
            menu.pick(index);
        } else if response.double_clicked() {
            wish = Some(Wish::Begin);
        }
    }
    wish
}

/// Returns the card's response, and the space left for its picture.
fn card(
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
    let title = ui.painter().layout(
        title.to_owned(),
        theme::bold_font(16.0),
        theme::TEXT,
        words.width() - 16.0,
    );
    let blurb = ui.painter().layout(
        blurb.to_owned(),
        theme::font(13.5),
        theme::MUTED,
        words.width() - 16.0,
    );
    let corner = words.left_center() + vec2(14.0, -(title.size().y + blurb.size().y + 5.0) / 2.0);
    let painter = ui.painter().with_clip_rect(rect);
    painter.galley(corner + vec2(0.0, title.size().y + 5.0), blurb, theme::MUTED);
    painter.galley(corner, title, theme::TEXT);
    (response, picture.shrink(6.0))
}

fn describe(ui: &mut Ui, menu: &mut Menu, controls: &Controls) -> Option<Wish> {
    let Offer { design, matchup } = menu.offer().clone();
    let setup = &matchup.setup;
    ui.label(theme::heading(&setup.name));
    let (picture, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), (ui.available_height() - 390.0).clamp(60.0, 260.0)),
        Sense::hover(),
    );
    thumbnail::paint(ui.painter(), picture, setup);
    ui.add_space(4.0);

    widgets::section(ui, "Fatigue rules");
    egui::ComboBox::from_id_salt("rules")
        .width(ui.available_width())
        .selected_text(&design.rules().name)
        .show_ui(ui, |ui| {
            for ruleset in menu.rulesets.clone() {
                if ui
                    .selectable_label(ruleset.name == design.rules().name, ruleset.name)
                    .on_hover_text(&ruleset.summary)
                    .clicked()
                {
                    menu.use_rules(ruleset.name);
                }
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
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                commander(ui, menu, side, &plan.ai);
            });
        });
    }
    ui.add_space(4.0);
    widgets::section(ui, "How it ends");
    ui.label(theme::muted(goal(setup)));
    show_problem(ui, menu.problem.as_ref());

    let foot = ui.max_rect().with_min_y(ui.max_rect().bottom() - 36.0);
    ui.scope_builder(
        UiBuilder::new().max_rect(foot).layout(egui::Layout::left_to_right(Align::Center)),
        |ui| {
            let begin = main_button(ui, if menu.people.is_empty() { "Watch" } else { "Fight" });
            let watch = (!menu.people.is_empty()).then(|| {
                ui.add(big_button("Watch the AI play it")).on_hover_text(controls.key(Input::Wait))
            });
            let begin =
                begin.on_hover_text(controls.key(Input::Confirm)).clicked().then_some(Wish::Begin);
            begin.or(watch.filter(egui::Response::clicked).map(|_| Wish::Watch))
        },
    )
    .inner
}

fn goal(setup: &Setup) -> String {
    let victory = &setup.victory;
    let ways = [
        victory.touches.map(|touches| format!("The first side to {touches} touches wins.")),
        victory.escape.as_ref().map(|side| format!("{side} can win by reaching the exits.")),
        victory.survive.map(|rounds| {
            format!(
                "{} can win by lasting {rounds} rounds.",
                setup.sides[setup.survivors().index()]
            )
        }),
        victory.touches.is_none().then(|| "The last side standing wins.".to_owned()),
        Some(format!("After {} rounds it is a draw.", victory.round_limit)),
    ];
    ways.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn commander(ui: &mut Ui, menu: &mut Menu, side: SideId, doctrine: &str) {
    let is_person = menu.people.contains(&side);
    let current = if is_person { "A person".to_owned() } else { format!("AI: {doctrine}") };
    egui::ComboBox::from_id_salt(side.index())
        .width(150.0)
        .height(300.0)
        .selected_text(current)
        .show_ui(ui, |ui| {
            if ui.selectable_label(is_person, "A person").clicked() {
                menu.command(side, None);
            }
            for listing in menu.doctrines.clone() {
                let option = ui.selectable_label(
                    !is_person && listing.name == doctrine,
                    format!("AI: {}", listing.name),
                );
                if option.on_hover_text(&listing.summary).clicked() {
                    menu.command(side, Some(listing.name));
                }
            }
        });
}
