//! Paints the chart's rows.

use bevy_egui::egui::{self, Align2, Painter, Pos2, Rect, Stroke, vec2};

use super::timeline::{ChartRow, RoundCell, Timeline};
use crate::combat::{Fighter, Host, Presence};
use crate::dice::signed;

use crate::game::ui::{theme, widgets};

const NAME_WIDTH: f32 = 92.0;
const FEWEST_COLUMNS: usize = 12;
/// Rounds narrower than this are thinned out.
const NARROWEST: f32 = 2.0;

/// Where the columns fall.
#[derive(Clone, Copy)]
pub struct RoundColumns {
    left: f32,
    pub width: f32,
}

impl RoundColumns {
    pub fn new(across: egui::Rangef, rounds: usize) -> Self {
        // Room is added some rounds at a time, so that the chart does not creep as it fills.
        let room = (rounds + 1).next_multiple_of(FEWEST_COLUMNS / 2).max(FEWEST_COLUMNS);
        let width = (across.span() - NAME_WIDTH).max(1.0) / room as f32;
        Self { left: across.min + NAME_WIDTH, width }
    }

    pub fn x(self, column: f32) -> f32 {
        self.left + column * self.width
    }

    pub fn at(self, x: f32) -> f32 {
        (x - self.left) / self.width
    }

    fn stride(self, at_least: f32) -> usize {
        (at_least / self.width).ceil() as usize
    }
}

/// Shades the lulls and numbers the rounds along the top of `area`.
pub fn paint_ruler(painter: &Painter, area: Rect, columns: RoundColumns, timeline: &Timeline) {
    let numbered = columns.stride(26.0);
    for (column, round) in timeline.rounds.iter().enumerate() {
        let across = columns.x(column as f32)..=columns.x(column as f32 + 1.0);
        let band = Rect::from_x_y_ranges(across, area.y_range());
        let top = band.center_top();
        let font = theme::font(10.0);
        let lull = timeline.is_lull(column);
        if lull {
            painter.rect_filled(band, 0, theme::SELECTED.gamma_multiply(0.8));
        }
        if lull && numbered == 1 {
            painter.text(top, Align2::CENTER_TOP, "lull", font, theme::TEXT);
        } else if (column + 1).is_multiple_of(numbered) {
            painter.text(top, Align2::CENTER_TOP, round.number, font, theme::FAINT);
        }
    }
}

pub fn paint_row(
    painter: &Painter,
    area: Rect,
    columns: RoundColumns,
    timeline: &Timeline,
    index: usize,
    fighter: &Fighter,
) {
    let row = timeline.rows[index];
    let font = theme::font(area.height().min(12.0));
    let colour = theme::side(fighter.side.index());
    let mut states = timeline.rounds.iter().rev().flat_map(|round| &round.cells[index].states);
    let (name, colour) = match states
        .find_map(|(_, state)| state.indicator.as_ref())
        .filter(|_| row.indicator > 0)
    {
        Some(indicator) => (format!("  {}", indicator.title.to_lowercase()), theme::MUTED),
        None => (fighter.sheet.name.clone(), colour),
    };
    let name = widgets::truncated_text(painter, &name, font, colour, NAME_WIDTH - 6.0);
    painter.galley(area.left_center() - vec2(0.0, name.size().y / 2.0), name, theme::TEXT);

    let stride = columns.stride(NARROWEST);
    let gap = if columns.width > 8.0 { 1.5 } else { 0.0 };
    for (column, round) in timeline.rounds.iter().enumerate().step_by(stride) {
        let cell = &round.cells[index];
        if !cell.fighting {
            continue;
        }
        let across = columns.x(column as f32)..=columns.x((column + stride) as f32) - gap;
        let slot = Rect::from_x_y_ranges(across, area.top() + 1.5..=area.bottom() - 1.5);
        paint_states(painter, slot, cell, round.entries, row);
        if row.indicator == 0 {
            paint_round_symbols(painter, slot, cell);
        }
    }
}

/// A bar for each state that he was in. Each is given some width, however briefly it lasted.
fn paint_states(painter: &Painter, slot: Rect, cell: &RoundCell, entries: usize, row: ChartRow) {
    let count = cell.states.len() as f32;
    let least = (slot.width() / count).min(5.0);
    let start = |at: usize| {
        let share =
            cell.states.get(at).map_or(1.0, |(from, _)| *from as f32 / entries.max(1) as f32);
        slot.left() + least * at as f32 + (slot.width() - least * count) * share
    };
    for (at, (_, state)) in cell.states.iter().enumerate() {
        let (fullness, colour) = match &state.indicator {
            Some(indicator) => (indicator.fullness, indicator.colour()),
            None if row.indicator > 0 => continue,
            None if !state.has_rule => (state.fp.share(), theme::FAINT),
            None if state.owed > 0 => (state.fp.share(), theme::TIRED),
            None => (state.fp.share(), theme::FRESH),
        };
        let part = slot.with_min_x(start(at)).with_max_x(start(at + 1));
        let bar = part.with_min_y(slot.bottom() - (slot.height() * fullness).max(3.0));
        painter.rect_filled(bar, 1, colour.gamma_multiply(0.8));
        if state.owed > 0 && row.indicator == 0 {
            let top = [part.left_top(), part.right_top()];
            painter.extend(egui::Shape::dashed_line(
                &top,
                Stroke::new(1.5, theme::SPENT),
                3.0,
                2.0,
            ));
        }
    }
}

fn paint_round_symbols(painter: &Painter, slot: Rect, cell: &RoundCell) {
    if slot.width() < 5.0 {
        return;
    }
    if cell.lost_turn {
        paint_lost_turn_mark(painter, slot.center());
    }
    for attack in 0..cell.attacks {
        let shift = (f32::from(attack) - f32::from(cell.attacks - 1) / 2.0) * 6.0;
        paint_attack_mark(painter, slot.center() + vec2(shift, 0.0));
    }
    let corner = slot.right_center() - vec2(5.0, 0.0);
    if cell.left.is_some_and(Presence::has_fallen) {
        let beside = corner + vec2(8.0, 0.0);
        painter.text(beside, Align2::LEFT_CENTER, "×", theme::bold_font(13.0), theme::MUTED);
    }
    if cell.fp_change != 0 {
        paint_fp_mark(painter, corner, cell.fp_change);
    }
}

fn paint_lost_turn_mark(painter: &Painter, at: Pos2) {
    painter.circle_filled(at, 5.5, theme::SPENT);
    painter.text(
        at - vec2(0.0, 0.5),
        Align2::CENTER_CENTER,
        "z",
        theme::bold_font(10.0),
        theme::INSET,
    );
}

fn paint_attack_mark(painter: &Painter, at: Pos2) {
    painter.circle(at, 2.3, theme::TEXT, Stroke::new(1.2, theme::INSET));
}

/// A triangle that points the way that FP went.
fn paint_fp_mark(painter: &Painter, at: Pos2, change: i32) {
    let down = -change.signum() as f32 * 3.5;
    let corners = vec![at + vec2(-4.0, -down), at + vec2(4.0, -down), at + vec2(0.0, down)];
    painter.add(egui::Shape::convex_polygon(corners, theme::TEXT, Stroke::new(0.8, theme::INSET)));
}

pub fn show_legend(ui: &mut egui::Ui, host: Host) {
    let mut entry = |words: &str, draw: &dyn Fn(&Painter, Pos2)| {
        let (rect, _) = ui.allocate_exact_size(vec2(8.0, 12.0), egui::Sense::hover());
        draw(ui.painter(), rect.right_center());
        ui.label(theme::muted(words).size(11.0));
    };
    entry("attack", &paint_attack_mark);
    entry("turn lost", &paint_lost_turn_mark);
    if host == Host::ThreeD6 {
        entry("FP lost", &|painter, at| paint_fp_mark(painter, at, -1));
    }
}

/// One cell in words.
pub fn describe_cell(cell: &RoundCell) -> String {
    let Some((_, last)) = cell.states.last().filter(|_| cell.fighting) else {
        return "Not in the fight".to_owned();
    };
    let mut levels: Vec<_> = cell
        .states
        .iter()
        .filter_map(|(_, cell)| Some(cell.indicator.as_ref()?.label.as_str()))
        .collect();
    levels.dedup();
    let facts = [
        last.indicator
            .as_ref()
            .map(|indicator| format!("{}: {}", indicator.title, levels.join(", then "))),
        Some(format!("{} of {} FP", last.fp.left, last.fp.full)).filter(|_| last.fp.full > 0),
        cell.lost_turn.then(|| "Lost his turn".to_owned()),
        (cell.fp_change != 0).then(|| format!("{} FP this round", signed(cell.fp_change))),
        (cell.attacks == 1).then(|| "Attacked".to_owned()),
        (cell.attacks > 1).then(|| format!("Attacked {} times", cell.attacks)),
        cell.rested.then(|| "Rested".to_owned()),
        (last.owed > 0).then(|| format!("Rounds of rest owed: {}", last.owed)),
        cell.left.map(|how| if how.has_fallen() { "Fell" } else { "Left the fight" }.to_owned()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
