//! The chart under the board: everyone's breath, round by round. Dragging it looks back.

mod plot;
mod timeline;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Sense, Stroke, vec2};

use self::{plot::Columns, timeline::Timeline};
use super::board::{BoardSystems, Playback, Wind};
use super::input::{Controls, Input};
use super::layout::{Panels, Slot};
use super::tuning::Link;
use super::{Session, in_bout, theme, widgets};
use crate::combat::{Event, Fighter};

const RULER_HEIGHT: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chart>()
        .add_systems(
            Update,
            (follow, rewind_by_keys).chain().after(BoardSystems::Follow).run_if(in_bout),
        )
        .add_systems(EguiPrimaryContextPass, show.run_if(in_bout));
}

#[derive(Resource, Default)]
struct Chart {
    timeline: Timeline,
    revision: u32,
}

impl Chart {
    fn is_looking_back(&self, playback: &Playback) -> bool {
        playback.shown() < self.timeline.read()
    }

    fn look_at(&self, entries: usize, session: &mut Session, playback: &mut Playback) {
        // The entries that bring the fighters on are not worth going behind.
        let opening = session
            .log()
            .iter()
            .take_while(|entry| matches!(entry.event, Event::Stage { .. } | Event::Entered { .. }));
        let entries = entries.max(opening.count()).min(self.timeline.read());
        playback.seek(entries);
        session.paused =
            entries < self.timeline.read() || (session.paused && session.people().is_empty());
    }
}

fn follow(session: Res<Session>, playback: Res<Playback>, mut chart: ResMut<Chart>) {
    let view = session.view();
    let statuses: Vec<_> = session
        .setup()
        .ids()
        .map(|id| Wind::gauge_in(view.fighter(id).fatigue).map(|(index, _)| index))
        .collect();
    if chart.revision != session.revision() || !chart.timeline.charts(&statuses) {
        *chart = Chart { timeline: Timeline::new(statuses), revision: session.revision() };
    }
    chart.timeline.extend(&session.log()[..playback.shown().min(session.log().len())]);
}

fn rewind_by_keys(
    controls: Controls,
    chart: Res<Chart>,
    mut session: ResMut<Session>,
    mut playback: ResMut<Playback>,
    link: Option<ResMut<Link>>,
) {
    if controls.just_pressed(Input::Back) {
        let column = chart.timeline.column_of(playback.shown()).ceil() - 1.0;
        chart.look_at(chart.timeline.entries_at(column), &mut session, &mut playback);
    } else if controls.just_pressed(Input::PlayOn) && chart.is_looking_back(&playback) {
        play_on(&mut session, &playback, link);
    }
}

/// Throws away what came after the moment on show, so that it can go another way under the rules as
/// they are now tuned.
fn play_on(session: &mut Session, playback: &Playback, link: Option<ResMut<Link>>) {
    session.rewrite(|playthrough| {
        playthrough.seek(playthrough.position_before(playback.shown()));
        playthrough.drop_inputs_ahead();
    });
    session.paused = false;
    if let Some(mut link) = link {
        link.reapply(session);
    }
}

fn show(
    mut panels: Panels,
    controls: Controls,
    chart: Res<Chart>,
    mut session: ResMut<Session>,
    mut playback: ResMut<Playback>,
    link: Option<ResMut<Link>>,
) -> Result {
    panels.show(Slot::Bottom, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.y = 1.0;
        ui.horizontal(|ui| {
            widgets::section(ui, "Breath chart").on_hover_text(
                "A bar is how much breath a fighter had at the end of a round: full and green when fresh, \
                 lower and yellow when tired, a pink sliver when spent. A dashed top means rest is owed. \
                 A lull is a round in which nobody attacked.",
            );
            plot::legend(ui);
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                if !chart.is_looking_back(&playback) {
                    ui.label(theme::muted("drag to rewind").size(12.0));
                    return;
                }
                if ui.button("Back to now").clicked() {
                    chart.look_at(usize::MAX, &mut session, &mut playback);
                }
                let hint = format!("Forgets what came after, so that it can go another way ({})", controls.key(Input::PlayOn));
                if ui.button("Play on from here").on_hover_text(hint).clicked() { play_on(&mut session, &playback, link);
                }
            });
        });
        if chart.revision == session.revision()
            && let Some(entries) = draw(ui, &chart.timeline, &session, playback.shown())
        {
            chart.look_at(entries, &mut session, &mut playback);
            ui.ctx().request_repaint();
        }
    })
}

/// Returns where in the log the user has dragged to, if he has.
fn draw(ui: &mut egui::Ui, timeline: &Timeline, session: &Session, shown: usize) -> Option<usize> {
    let view = session.view();
    let has_entered = |fighter: &Fighter| {
        timeline
            .rounds
            .iter()
            .any(|round| round.cells.get(fighter.id.index()).is_some_and(|cell| cell.fighting))
    };
    let mut fighters: Vec<_> =
        session.setup().ids().map(|id| *view.fighter(id)).filter(has_entered).collect();
    fighters.sort_by_key(|fighter| fighter.side.index());

    let area = ui.available_rect_before_wrap();
    let columns = Columns::new(area.x_range(), timeline.rounds.len());
    plot::ruler(ui.painter(), area, columns, timeline);
    ui.add_space(RULER_HEIGHT);
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = (ui.available_height() / fighters.len().max(1) as f32).floor().clamp(11.0, 26.0);
    // A bar that is always drawn tells of the rows that do not fit.
    ui.spacing_mut().scroll =
        egui::style::ScrollStyle { foreground_color: true, ..egui::style::ScrollStyle::solid() };
    let mut dragged_to = None;
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
        ui,
        height,
        fighters.len(),
        |ui, rows| {
            for fighter in &fighters[rows] {
                let (rect, response) = ui.allocate_exact_size(
                    vec2(ui.available_width(), height),
                    Sense::CLICK | Sense::DRAG,
                );
                plot::row(ui.painter(), rect, columns, timeline, fighter);
                let pointed = response
                    .hover_pos()
                    .map(|pointer| columns.at(pointer.x))
                    .filter(|column| *column >= 0.0);
                if let Some(pointer) = response.interact_pointer_pos() {
                    dragged_to = Some(timeline.entries_at(columns.at(pointer.x)));
                } else if let Some(round) =
                    pointed.and_then(|column| timeline.rounds.get(column as usize))
                {
                    let cell = round.cells[fighter.id.index()];
                    response
                        .on_hover_cursor(egui::CursorIcon::ResizeHorizontal)
                        .on_hover_ui_at_pointer(|ui| {
                            ui.label(theme::bold(format!(
                                "{}, round {}",
                                fighter.sheet.name, round.number
                            )));
                            ui.label(if cell.fighting {
                                plot::describe(cell, fighter)
                            } else {
                                "Not in the fight".to_owned()
                            });
                        });
                }
            }
        },
    );

    let (now, end) =
        (columns.x(timeline.column_of(shown)), columns.x(timeline.rounds.len() as f32));
    if shown < timeline.read() {
        ui.painter().rect_filled(
            area.with_min_x(now).with_max_x(end),
            0,
            theme::PANEL.gamma_multiply(0.65),
        );
    }
    ui.painter().vline(now, area.y_range(), Stroke::new(2.0, theme::TEXT));
    dragged_to
}
