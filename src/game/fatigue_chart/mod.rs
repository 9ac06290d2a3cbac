//! The chart under the board: everyone's fatigue, round by round. Dragging it looks back.

mod plot;
mod timeline;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Sense, Stroke, vec2};

use crate::combat::{Event, LogEntry};
use crate::game::board::BoardSystems;
use crate::game::bout::{
    CurrentBout, HumanSides, LogReplaced, Playback, RewindBout, ShownBout, reset_on,
};
use crate::game::input::{Controls, InputAction};
use crate::game::ui::{PanelDrawer, PanelSlot, in_bout, theme, widgets};
use plot::RoundColumns;
use timeline::Timeline;

const RULER_HEIGHT: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (extend_timeline, read_rewind_keys).chain().after(BoardSystems::PlayLog);
    app.init_resource::<Timeline>()
        .add_observer(reset_on::<LogReplaced, Timeline>)
        .add_systems(Update, systems.run_if(in_bout))
        .add_systems(EguiPrimaryContextPass, show_fatigue_chart.run_if(in_bout));
}

/// Moves the board back and forth through what has been shown.
#[derive(SystemParam)]
struct ChartScrubber<'w, 's> {
    timeline: Res<'w, Timeline>,
    bout: Res<'w, CurrentBout>,
    humans: Res<'w, HumanSides>,
    playback: ResMut<'w, Playback>,
    commands: Commands<'w, 's>,
}

impl ChartScrubber<'_, '_> {
    fn is_looking_back(&self) -> bool {
        self.playback.shown < self.timeline.entries_read()
    }

    fn look_at(&mut self, entries: usize) {
        // Before the entries that bring the fighters on there is only an empty board.
        let is_opening =
            |entry: &&LogEntry| matches!(entry.event, Event::Stage { .. } | Event::Entered { .. });
        let opening = self.bout.log().iter().take_while(is_opening).count();
        let entries = entries.max(opening).min(self.timeline.entries_read());
        let stays_paused = self.playback.paused && self.humans.is_empty();
        self.playback.paused = entries < self.timeline.entries_read() || stays_paused;
        self.playback.seek(entries);
    }

    fn show_buttons(&mut self, ui: &mut egui::Ui, controls: &Controls) {
        if ui.button("Back to now").clicked() {
            self.look_at(usize::MAX);
        }
        let hint = format!(
            "Forgets what came after, so that it can go another way ({})",
            controls.key(InputAction::PlayOn)
        );
        if ui.button("Play on from here").on_hover_text(hint).clicked() {
            self.play_on();
        }
    }

    /// The key that looks back works while the chart is folded away, so its buttons must still be had.
    fn show_way_back(&mut self, panels: &mut PanelDrawer, controls: &Controls) -> Result {
        if self.is_looking_back() && self.playback.paused {
            let room = panels.layout.clear_of_cards();
            panels.show_card("way back", egui::Align2::CENTER_BOTTOM, room, |ui| {
                _ = ui.horizontal(|ui| self.show_buttons(ui, controls));
            })?;
        }
        Ok(())
    }

    /// Throws away what came after the moment on show, so that it can go another way.
    fn play_on(&mut self) {
        self.commands.trigger(RewindBout { entry: self.playback.shown, play_on: true });
    }
}

fn extend_timeline(bout: ShownBout, mut timeline: ResMut<Timeline>) {
    timeline.extend(&bout, bout.playback.shown);
}

fn read_rewind_keys(controls: Controls, mut scrubber: ChartScrubber) {
    if controls.just_pressed(InputAction::Back) {
        let column = scrubber.timeline.column_of(scrubber.playback.shown).ceil() - 1.0;
        scrubber.look_at(scrubber.timeline.entries_at(column));
    } else if controls.just_pressed(InputAction::PlayOn) && scrubber.is_looking_back() {
        scrubber.play_on();
    }
}

fn show_fatigue_chart(
    mut panels: PanelDrawer,
    controls: Controls,
    mut scrubber: ChartScrubber,
) -> Result {
    const HELP: &str = "A bar is how much breath a fighter had as a round went on: full and green \
        when fresh, lower and yellow when tired, a pink sliver when spent. A dashed top means rest \
        is owed. A lull is a round in which nobody attacked.";
    if !panels.layout.open.chart {
        return scrubber.show_way_back(&mut panels, &controls);
    }
    panels.show(PanelSlot::Bottom, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.y = 1.0;
        ui.horizontal(|ui| {
            widgets::section(ui, "Breath chart").on_hover_text(HELP);
            plot::show_legend(ui, scrubber.bout.setup().host());
            widgets::right_aligned(ui, |ui| {
                if scrubber.is_looking_back() {
                    scrubber.show_buttons(ui, &controls);
                } else {
                    ui.label(theme::muted("drag to rewind").size(12.0));
                }
            });
        });
        let ChartScrubber { timeline, bout, playback, .. } = &scrubber;
        if let Some(entries) = show_rows(ui, timeline, bout, playback.shown) {
            scrubber.look_at(entries);
            ui.ctx().request_repaint();
        }
    })
}

/// Returns where in the log the user has dragged to, if anywhere.
fn show_rows(
    ui: &mut egui::Ui,
    timeline: &Timeline,
    bout: &CurrentBout,
    shown: usize,
) -> Option<usize> {
    let view = bout.view();
    let has_entered = |&row: &usize| timeline.rounds.iter().any(|round| round.cells[row].fighting);
    // For one frame after a change of scenario, the rows are the old ones.
    let is_current = |&row: &usize| timeline.rows[row].who.index() < view.fighters.len();
    let mut shown_rows: Vec<_> =
        (0..timeline.rows.len()).filter(is_current).filter(has_entered).collect();
    shown_rows.sort_by_key(|&row| view.fighter(timeline.rows[row].who).side);

    let area = ui.available_rect_before_wrap();
    let columns = RoundColumns::new(area.x_range(), timeline.rounds.len());
    plot::paint_ruler(ui.painter(), area, columns, timeline);
    ui.add_space(RULER_HEIGHT);
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = (ui.available_height() / shown_rows.len().max(1) as f32).floor().clamp(11.0, 26.0);
    // The scroll bar is always drawn, to show that some rows do not fit.
    ui.spacing_mut().scroll =
        egui::style::ScrollStyle { foreground_color: true, ..egui::style::ScrollStyle::solid() };
    let mut dragged_to = None;
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
        ui,
        height,
        shown_rows.len(),
        |ui, rows| {
            for &index in &shown_rows[rows] {
                let fighter = view.fighter(timeline.rows[index].who);
                let size = vec2(ui.available_width(), height);
                let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
                plot::paint_row(ui.painter(), rect, columns, timeline, index, fighter);
                let pointed = response.hover_pos().map(|pointer| columns.at(pointer.x));
                let pointed = pointed.filter(|column| *column >= 0.0);
                if let Some(pointer) = response.interact_pointer_pos() {
                    dragged_to = Some(timeline.entries_at(columns.at(pointer.x)));
                } else if let Some(round) =
                    pointed.and_then(|column| timeline.rounds.get(column as usize))
                {
                    response
                        .on_hover_cursor(egui::CursorIcon::ResizeHorizontal)
                        .on_hover_ui_at_pointer(|ui| {
                            let name = &fighter.sheet.name;
                            let number = round.number;
                            ui.label(theme::bold(format!("{name}, round {number}")));
                            ui.label(plot::describe_cell(&round.cells[index]));
                        });
                }
            }
        },
    );

    let now = columns.x(timeline.column_of(shown));
    let end = columns.x(timeline.rounds.len() as f32);
    if shown < timeline.entries_read() {
        let future = area.with_min_x(now).with_max_x(end);
        ui.painter().rect_filled(future, 0, theme::PANEL.gamma_multiply(0.65));
    }
    ui.painter().vline(now, area.y_range(), Stroke::new(2.0, theme::TEXT));
    dragged_to
}
