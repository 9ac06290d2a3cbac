//! The tabs, the bout's name and round, and who plays each side.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, RichText, Ui};

use crate::combat::SideId;
use crate::game::board::Playback;
use crate::game::input::{Controls, Help, Input};
use crate::game::layout::{Panels, Slot};
use crate::game::orders::StandingOrders;
use crate::game::preferences::Preferences;
use crate::game::saves::Saves;
use crate::game::{Screen, Session, in_bout, theme, widgets};

const TABS: [(Screen, &str); 5] = [
    (Screen::Start, "Scenarios"),
    (Screen::Play, "Play"),
    (Screen::Watch, "Watch"),
    (Screen::Lab, "Lab"),
    (Screen::Edit, "Edit"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (tabs, bout_name.run_if(in_bout), menus).chain());
}

fn tabs(
    mut panels: Panels,
    controls: Controls,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
    mut session: ResMut<Session>,
) -> Result {
    panels.show(Slot::Top, |ui| {
        ui.horizontal_centered(|ui| {
            ui.label(theme::heading("Winded"));
            ui.add_space(6.0);
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding = egui::vec2(12.0, 6.0);
            for (number, (tab, name)) in (0..).zip(TABS) {
                let is_open = *screen.get() == tab;
                let text =
                    RichText::new(name).color(if is_open { theme::TEXT } else { theme::MUTED });
                let button = ui.add(egui::Button::selectable(is_open, text));
                if button.clicked() || controls.just_pressed(Input::Tab(number)) {
                    hand_over(&mut session, tab);
                    next.set(tab);
                    ui.ctx().request_repaint();
                }
            }
        });
    })
}

/// Play and Watch show the same bout, and differ in who has the first side.
fn hand_over(session: &mut Session, tab: Screen) {
    match tab {
        Screen::Play if session.people().is_empty() => session.set_person(SideId::FIRST, true),
        Screen::Watch => {
            for side in (0..=u8::MAX).take(session.setup().sides.len()) {
                session.set_person(SideId(side), false);
            }
        }
        _ => {}
    }
}

fn bout_name(mut panels: Panels, session: Res<Session>, playback: Res<Playback>) -> Result {
    let bar = panels.layout.rect(Slot::Top);
    let round = crate::game::status::round_shown(&session, &playback);
    // Between the tabs and the menus, centred in the window where there is room.
    let room = bar.with_min_x(470.0).with_max_x(bar.right() - 450.0);
    let painter = panels
        .context()?
        .layer_painter(egui::LayerId::new(egui::Order::Middle, "bout name".into()));
    let mut job = egui::text::LayoutJob::simple_singleline(
        format!("{} · Round {round}", session.setup().name),
        theme::font(14.0),
        theme::TEXT,
    );
    job.wrap = egui::text::TextWrapping::truncate_at_width(room.width().max(0.0));
    let text = painter.layout_job(job);
    let left = (bar.center().x - text.size().x / 2.0).max(room.left());
    painter.galley(egui::pos2(left, bar.center().y - text.size().y / 2.0), text, theme::TEXT);
    Ok(())
}

fn menus(
    mut panels: Panels,
    mut session: ResMut<Session>,
    mut help: ResMut<Help>,
    mut orders: ResMut<StandingOrders>,
    mut preferences: ResMut<Preferences>,
    mut saves: ResMut<Saves>,
) -> Result {
    let bar = panels.layout.rect(Slot::Top);
    let area = egui::Area::new("menus".into()).fade_in(false).pivot(egui::Align2::RIGHT_CENTER);
    area.fixed_pos(bar.right_center() - egui::vec2(12.0, 0.0)).show(&panels.context()?, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let quiet = &mut ui.visuals_mut().widgets.inactive;
        (quiet.weak_bg_fill, quiet.bg_stroke.color) = (theme::PANEL, theme::PANEL);
        ui.allocate_ui_with_layout(
            egui::vec2(0.0, 28.0),
            egui::Layout::left_to_right(Align::Center),
            |ui| {
                let (seed, index) = (session.playthrough().seed(), session.playthrough().index());
                ui.label(theme::muted(format!("seed {seed} · bout {index}")).color(theme::FAINT))
                    .on_hover_text("The same seed, bout and choices always give the same dice.");
                ui.add_space(8.0);
                let config = egui::containers::menu::MenuConfig::new()
                    .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
                let menu = |name| {
                    egui::containers::menu::MenuButton::new(theme::muted(name))
                        .config(config.clone())
                };
                menu("Bout").ui(ui, |ui| saves.menu(ui, &session));
                menu("Players").ui(ui, |ui| {
                    players(ui, &mut session);
                    ui.separator();
                    orders.edit(ui);
                });
                menu("Settings").ui(ui, |ui| preferences.edit(ui));
                if ui.button(theme::muted("? Keys")).clicked() {
                    *help = Help::Open;
                }
            },
        );
    });
    Ok(())
}

fn players(ui: &mut Ui, session: &mut ResMut<Session>) {
    widgets::section(ui, "Who plays");
    let sides = session.design().scenario().sides.iter();
    let sides: Vec<_> = sides.map(|side| (side.name.clone(), side.ai.clone())).collect();
    egui::Grid::new("players").show(ui, |ui| {
        for (index, (name, doctrine)) in (0..).zip(sides) {
            let side = SideId(index);
            ui.label(theme::bold(name).color(theme::side(side.index())));
            for (is_person, label) in
                [(true, "A person".to_owned()), (false, format!("AI: {doctrine}"))]
            {
                if ui.radio(session.is_person(side) == is_person, label).clicked() {
                    session.set_person(side, is_person);
                }
            }
            ui.end_row();
        }
    });
}
