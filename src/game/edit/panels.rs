//! The panels to the left of and under the board: tools, map size, verdict, orders and problems.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, ComboBox, DragValue, ScrollArea, Ui},
};

use super::{
    Draft,
    files::{Errand, Files},
    ground::Outline,
    tools::{Tool, Toolbox},
};
use crate::{
    board::MAX_MAP_SIDE,
    combat::SideId,
    content::{Design, FileKind, Problems},
    game::{
        Screen, Session,
        input::{Controls, Input},
        layout::{Panels, Slot},
        notice::Notice,
        theme,
        tuning::{LIBRARY, Trial, Verdict, verdict_view},
        widgets::{key_button, section},
    },
    replay::Playthrough,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fairness>()
        .add_systems(
            EguiPrimaryContextPass,
            (toolbox_panel, orders, problems).run_if(in_state(Screen::Edit)),
        )
        .add_systems(OnExit(Screen::Edit), |mut fairness: ResMut<Fairness>| fairness.stand_down());
}

/// How the draft goes when the doctrines play it.
#[derive(Resource, Default, Deref, DerefMut)]
struct Fairness(Verdict);

/// Puts a bout on the table and turns to it.
#[derive(bevy::ecs::system::SystemParam)]
struct Table<'w> {
    session: ResMut<'w, Session>,
    screen: ResMut<'w, NextState<Screen>>,
    notice: ResMut<'w, Notice>,
}

impl Table<'_> {
    fn start(&mut self, design: Design, seed: u64, index: u64, screen: Screen) {
        match Playthrough::new(design, seed, index) {
            Ok(bout) => {
                self.session.open(
                    bout,
                    (screen == Screen::Play).then_some(SideId::FIRST).into_iter().collect(),
                );
                self.screen.set(screen);
            }
            Err(problems) => self.notice.warn(problems.to_string()),
        }
    }
}

fn toolbox_panel(
    mut panels: Panels,
    controls: Controls,
    mut toolbox: ResMut<Toolbox>,
    mut draft: ResMut<Draft>,
    mut fairness: ResMut<Fairness>,
    mut files: ResMut<Files>,
    mut table: Table,
) -> Result {
    panels.show(Slot::Left, |ui| {
        ScrollArea::vertical().show(ui, |ui| {
            ui.columns_const(|columns: &mut [Ui; 2]| {
                for (number, (tool, name, _)) in (0..).zip(Tool::ALL) {
                    let ui = &mut columns[usize::from(number % 2)];
                    if key_button(
                        ui,
                        &controls.key(Input::Option(number)),
                        name,
                        toolbox.tool == tool,
                        true,
                    )
                    .clicked()
                    {
                        toolbox.tool = tool;
                    }
                }
            });
            ui.add_space(6.0);
            if toolbox.tool == Tool::Enlist {
                recruit(ui, &mut toolbox, &draft, &mut files);
            } else {
                map_size(ui, &mut draft);
            }
            ui.separator();
            if draft.problems().is_some() {
                *fairness = default();
                section(ui, "The verdict");
                ui.label(theme::muted("Waits until the problems are mended."));
            } else {
                fairness.follow(Trial::new(
                    draft.design(),
                    draft.design(),
                    table.session.playthrough().seed(),
                ));
                if let Some(sample) = verdict_view::show(ui, &fairness) {
                    table.start(sample.design, sample.seed, sample.index, Screen::Watch);
                }
                if fairness.is_running() {
                    crate::game::sleep::keep_ticking(ui.ctx());
                }
            }
        });
    })
}

fn recruit(ui: &mut Ui, toolbox: &mut Toolbox, draft: &Draft, files: &mut Files) {
    section(ui, "Whom to add");
    ui.horizontal(|ui| {
        ComboBox::from_id_salt("recruit")
            .width(110.0)
            .truncate()
            .selected_text(&toolbox.recruit.name)
            .show_ui(ui, |ui| {
                for listing in LIBRARY.list(FileKind::Fighter) {
                    if ui
                        .selectable_label(false, listing.name)
                        .on_hover_text(listing.summary)
                        .clicked()
                    {
                        toolbox.recruit = LIBRARY.fighter(listing.name).unwrap_or_default();
                    }
                }
            });
        if ui
            .button("From a file…")
            .on_hover_text("A fighter file or a GCS sheet. Dropping one on the window works too.")
            .clicked()
        {
            files.ask(Errand::AddFighter, draft);
        }
    });
    ui.horizontal_wrapped(|ui| {
        let chosen = toolbox.side_in(draft);
        for (index, side) in draft.scenario().sides.iter().enumerate() {
            if ui
                .selectable_label(
                    index == chosen,
                    egui::RichText::new(&side.name).color(theme::side(index)),
                )
                .clicked()
            {
                toolbox.side = index;
            }
        }
    });
}

fn map_size(ui: &mut Ui, draft: &mut Draft) {
    let Some(map) = draft.map() else { return };
    let (mut radius, (mut columns, mut rows)) = (Outline::radius_of(map), Outline::size_of(map));
    section(ui, "Size the map");
    egui::Grid::new("map size").show(ui, |ui| {
        ui.label("Hexagon");
        if ui.add(length(&mut radius, (MAX_MAP_SIDE - 1) / 2).prefix("radius ")).changed() {
            draft.resize(Outline::Hexagon { radius });
        }
        ui.end_row();
        ui.label("Rectangle");
        ui.horizontal(|ui| {
            let wide = ui.add(length(&mut columns, MAX_MAP_SIDE).suffix(" wide"));
            let high = ui.add(length(&mut rows, MAX_MAP_SIDE).suffix(" high"));
            if wide.changed() || high.changed() {
                draft.resize(Outline::Rectangle { columns, rows });
            }
        });
    });
}

/// It waits for Enter, or a half-typed number would crop the map on the way to the one that is meant.
fn length(hexes: &mut impl egui::emath::Numeric, most: usize) -> DragValue<'_> {
    DragValue::new(hexes)
        .range(1..=most)
        .clamp_existing_to_range(false)
        .speed(0.05)
        .update_while_editing(false)
}

fn orders(
    mut panels: Panels,
    controls: Controls,
    toolbox: Res<Toolbox>,
    mut draft: ResMut<Draft>,
    mut files: ResMut<Files>,
    mut table: Table,
) -> Result {
    panels.show(Slot::Order, |ui| {
        let hint =
            Tool::ALL.iter().find(|(tool, ..)| *tool == toolbox.tool).map_or("", |(.., hint)| hint);
        ui.centered_and_justified(|ui| ui.label(theme::muted(hint)));
    })?;
    panels.show(Slot::Actions, |ui| {
        ui.horizontal_centered(|ui| {
            let mut button = |input, label, enabled| {
                key_button(ui, &controls.key(input), label, false, enabled).clicked() && enabled
            };
            let play = button(Input::Confirm, "Play", draft.problems().is_none());
            let save = button(Input::Save, "Save", draft.problems().is_none());
            if button(Input::Undo, "Undo", draft.history().can_undo()) {
                draft.undo();
            }
            if button(Input::Redo, "Redo", draft.history().can_redo()) {
                draft.redo();
            }
            let pressed = |input| controls.just_pressed(input) && !files.is_asking();
            let (play, save) = (play || pressed(Input::Confirm), save || pressed(Input::Save));
            if play {
                let seed = table.session.playthrough().seed();
                table.start(draft.design().clone(), seed, 0, Screen::Play);
            } else if save {
                files.save(&mut draft);
            }
        });
    })
}

fn problems(
    mut panels: Panels,
    mut draft: ResMut<Draft>,
    mut files: ResMut<Files>,
    mut recovery: ResMut<super::recovery::Recovery>,
    session: Res<Session>,
) -> Result {
    panels.show(Slot::Bottom, |ui| {
        ui.horizontal(|ui| super::files::menu(ui, &mut files, &mut draft, session.design()));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            recovery.offer(ui, &mut draft);
            if draft.problems().is_none() {
                ui.colored_label(theme::FRESH, "Ready to play.");
            }
            for problem in draft.problems().into_iter().flat_map(Problems::iter) {
                ui.colored_label(theme::SPENT, format!("Problem: {problem}"));
            }
            for remark in &files.remarks {
                ui.colored_label(theme::TIRED, remark);
            }
        });
    })
}
