//! The Library's page, on which the window starts: pick a rule and a fight, and begin.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Rect, ScrollArea, Ui, UiBuilder, vec2};

use super::bout_lists::{BoutLists, UnfinishedBouts};
use super::challenges::ChallengeProgress;
use super::game_question;
use super::library_menu::{CardSubject, LibraryMenu, Picked};
use super::menu_cards::{COLUMNS, CardClick, MenuCards};
use super::{history::BoutHistory, menu_details::MenuDetails, tutorial::StartLesson};
use crate::combat::Host;
use crate::game::bout::{CurrentBout, HumanSides, LogReplaced, OpenBout, OpenedAs};
use crate::game::input::{Controls, InputAction};
use crate::game::library::{BackupRequest, ItemAction, ManageItem, ShowEarlierVersions};
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, big_button, main_button, theme, widgets};
use crate::game::{rule_editor::show_starts, storage::Preferences, workbench::Workbench};
use crate::replay::Playthrough;

const LARGEST_PAGE: egui::Vec2 = vec2(1360.0, 1000.0);
const DETAILS_WIDTH: f32 = 340.0;
const BUTTON_HEIGHT: f32 = 36.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (follow_workbench, show_library).chain().run_if(in_state(Screen::Start));
    app.init_resource::<NextBoutIndex>()
        .init_resource::<LibraryMenu>()
        .init_resource::<UnfinishedBouts>()
        .add_observer(|_: On<LogReplaced>, mut index: ResMut<NextBoutIndex>| index.0 += 1)
        .add_systems(OnExit(Screen::Start), |mut bouts: ResMut<UnfinishedBouts>| *bouts = default())
        .add_systems(EguiPrimaryContextPass, systems);
}

/// The bout that the Library will begin, so that a player never meets the same dice twice.
#[derive(Resource, Default)]
struct NextBoutIndex(u64);

fn follow_workbench(
    mut menu: ResMut<LibraryMenu>,
    bench: Res<Workbench>,
    preferences: Res<Preferences>,
) {
    menu.follow(&bench, preferences.game.unwrap_or_default());
}

#[derive(Clone, Copy, PartialEq)]
enum MenuAction {
    /// With the card's place.
    Pick(usize),
    Begin,
    Watch,
    Tutorial,
}

fn show_library(
    mut panels: PanelDrawer,
    controls: Controls,
    mut details: MenuDetails,
    mut bouts: BoutLists,
    mut preferences: ResMut<Preferences>,
    progress: Res<ChallengeProgress>,
    mut history: ResMut<BoutHistory>,
    (bout, index): (Res<CurrentBout>, Res<NextBoutIndex>),
    mut was_picked_by_key: Local<bool>,
) -> Result {
    // Enter and the arrows belong to whichever control Tab has reached.
    let keys_free = panels.context()?.memory(|memory| memory.focused().is_none());
    let mut action = keys_free.then(|| read_menu_keys(&controls, &details)).flatten();
    let scrolls = std::mem::replace(&mut *was_picked_by_key, action.is_some());
    let is_phone = panels.layout.is_phone();
    panels.show(PanelSlot::Page, |ui| {
        let page =
            Rect::from_center_size(ui.max_rect().center(), ui.max_rect().size().min(LARGEST_PAGE));
        let [list, sidebar, foot] = divide_page(page, is_phone);
        let list = &mut ui.new_child(UiBuilder::new().max_rect(list));
        if let Some(game) = show_heading(list, preferences.game) {
            preferences.game = Some(game);
            details.bench.edit(|bench| bench.turn_to(game));
        }
        list.horizontal_wrapped(|ui| {
            bouts.show_unfinished(ui);
            if is_phone {
                return;
            }
            show_library_buttons(ui, &mut details, preferences.game);
            if ui.button(format!("Bouts you have played ({})", history.len())).clicked() {
                history.open();
            }
            bouts.show_saved(ui);
        });
        let cards = MenuCards {
            menu: &details.menu,
            bench: &details.bench,
            progress: &progress,
            tutorial_key: controls.key(InputAction::Next),
            tutorial_done: preferences.tutorial_done,
            scrolls,
        };
        let click = ScrollArea::vertical().auto_shrink(false).show(list, |ui| {
            ui.set_max_width(ui.available_width() - 12.0);
            show_unreadable(ui, &details.bench);
            cards.show(ui, &mut details.commands)
        });
        action = match click.inner {
            Some(CardClick::Tutorial) => Some(MenuAction::Tutorial),
            Some(CardClick::Picked(place)) => Some(MenuAction::Pick(place)),
            Some(CardClick::Begun) => Some(MenuAction::Begin),
            None => action,
        };
        if !is_phone {
            ui.painter().add(theme::card().inner_margin(0).paint(sidebar));
            let above = sidebar.shrink(18.0).with_max_y(foot.top() - 8.0);
            details.show(&mut ui.new_child(UiBuilder::new().id_salt("details").max_rect(above)));
        }
        let foot =
            UiBuilder::new().max_rect(foot).layout(egui::Layout::left_to_right(Align::Center));
        action = show_begin_buttons(&mut ui.new_child(foot), &details.menu, &controls).or(action);
    })?;

    match action {
        Some(MenuAction::Pick(place)) => pick_card(&mut details, place),
        Some(MenuAction::Tutorial) => details.commands.trigger(StartLesson(0)),
        Some(MenuAction::Begin) => {
            let humans = details.menu.humans.clone();
            begin(&mut details, humans, bout.seed(), index.0);
        }
        Some(MenuAction::Watch) => begin(&mut details, default(), bout.seed(), index.0),
        None => {}
    }
    Ok(())
}

/// Returns the game that he has said that he plays.
fn show_heading(ui: &mut Ui, game: Option<Host>) -> Option<Host> {
    let heading = theme::heading("Fights are won on breath.");
    if widgets::is_for_phone(ui) {
        ui.label(heading.size(20.0));
        return game_question::show(ui, game);
    }
    let heading = ui.label(heading.size(28.0)).rect;
    let beside = heading.with_min_x(heading.right()).with_max_x(ui.max_rect().right());
    game_question::show(&mut ui.new_child(UiBuilder::new().max_rect(beside)), game)
}

/// The places of the cards, of the picked one in full, and of the buttons that begin it. A phone
/// has no room for the second.
fn divide_page(page: Rect, is_phone: bool) -> [Rect; 3] {
    if is_phone {
        let (list, foot) = page.split_top_bottom_at_y(page.bottom() - theme::TOUCH_HEIGHT);
        return [list.with_max_y(list.bottom() - 10.0), Rect::NOTHING, foot];
    }
    let (list, sidebar) = page.split_left_right_at_x(page.right() - DETAILS_WIDTH);
    let inside = sidebar.shrink(18.0);
    [
        list.with_max_x(list.right() - 22.0),
        sidebar,
        inside.with_min_y(inside.bottom() - BUTTON_HEIGHT),
    ]
}

fn pick_card(details: &mut MenuDetails, place: usize) {
    match details.menu.cards[place].subject.clone() {
        CardSubject::Challenge(place) => details.menu.pick(Picked::Challenge(place)),
        CardSubject::Work(entry) => {
            details.menu.pick(Picked::Open(entry.item.kind));
            details.commands.trigger(ManageItem(entry.item, ItemAction::Open));
        }
    }
}

fn begin(details: &mut MenuDetails, humans: HumanSides, seed: u64, index: u64) {
    let opened_as = match details.menu.picked {
        Picked::Challenge(_) => OpenedAs::Visit,
        Picked::Open(_) => OpenedAs::Own,
    };
    match Playthrough::new(details.design().clone(), seed, index) {
        Ok(bout) => details.commands.trigger(OpenBout::new(bout, humans, opened_as)),
        Err(problems) => _ = details.bench.try_edit(|_| Err(problems)),
    }
}

fn read_menu_keys(controls: &Controls, details: &MenuDetails) -> Option<MenuAction> {
    let menu = &details.menu;
    let row = COLUMNS.cast_signed();
    let picked = menu.cards.iter().position(|card| menu.is_picked(card, &details.bench));
    let step = |by: isize| {
        let place = picked.map_or(0, |place| place.saturating_add_signed(by));
        MenuAction::Pick(place.min(menu.cards.len() - 1))
    };
    let keys = [
        (InputAction::Left, step(-1)),
        (InputAction::Right, step(1)),
        (InputAction::Up, step(-row)),
        (InputAction::Down, step(row)),
        (InputAction::Confirm, MenuAction::Begin),
        (InputAction::Wait, MenuAction::Watch),
        (InputAction::Next, MenuAction::Tutorial),
    ];
    keys.into_iter().find(|(input, _)| controls.just_pressed(*input)).map(|(_, action)| action)
}

fn show_library_buttons(ui: &mut Ui, details: &mut MenuDetails, game: Option<Host>) {
    ui.menu_button("Write a rule", |ui| show_starts(ui, &details.bench, &mut details.commands));
    if ui.button("New fight").clicked() {
        details.bench.edit(|bench| bench.start_fight(game.unwrap_or(bench.host())));
        details.commands.set_state(Screen::Edit);
    }
    ui.menu_button("Keep and recover", |ui| {
        if ui.button("Save everything as one file…").clicked() {
            details.commands.trigger(BackupRequest::Save);
        }
        if ui.button("Bring everything back…").clicked() {
            details.commands.trigger(BackupRequest::BringBack(None));
        }
        if ui.button("Earlier and deleted…").clicked() {
            details.commands.trigger(ShowEarlierVersions(None));
        }
    });
}

fn show_unreadable(ui: &mut Ui, bench: &Workbench) {
    let all = bench.unreadable();
    if !all.is_empty() {
        let title =
            theme::muted(format!("Kept, but not readable ({})", all.len())).color(theme::SPENT);
        ui.collapsing(title, |ui| {
            for problem in all {
                widgets::error_label(ui, Some(problem));
            }
        });
    }
}

fn show_begin_buttons(ui: &mut Ui, menu: &LibraryMenu, controls: &Controls) -> Option<MenuAction> {
    let begin = ui.add(main_button(if menu.humans.is_empty() { "Watch" } else { "Fight" }));
    let begin = begin.on_hover_text(controls.key(InputAction::Confirm)).clicked();
    let watch = (!menu.humans.is_empty()).then(|| ui.add(big_button("Watch the AI play it")));
    let watch =
        watch.is_some_and(|button| button.on_hover_text(controls.key(InputAction::Wait)).clicked());
    begin.then_some(MenuAction::Begin).or(watch.then_some(MenuAction::Watch))
}
