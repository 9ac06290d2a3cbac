//! Paints the chart's rows.

use bevy_egui::egui::{self, Align2, Painter, Pos2, Rect, Stroke, pos2, vec2};

use super::timeline::{Cell, Timeline};
use crate::combat::{Fighter, Presence};
use crate::game::board::Wind;
use crate::game::theme;

const NAME_WIDTH: f32 = 92.0;
const FEWEST_COLUMNS: usize = 12;
/// Rounds narrower than this are thinned out.
const NARROWEST: f32 = 2.0;

/// Where the columns fall.
#[derive(Clone, Copy)]
pub struct Columns {
    left: f32,
    pub width: f32,
}

impl Columns {
    pub fn new(across: egui::Rangef, rounds: usize) -> Self {
        // Room is added some rounds at a time, so that the chart does not creep as it fills.
        let room = (rounds + 1).next_multiple_of(FEWEST_COLUMNS / 2).max(FEWEST_COLUMNS);
        Self {
            left: across.min + NAME_WIDTH,
            width: (across.span() - NAME_WIDTH).max(1.0) / room as f32,
        }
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
pub fn ruler(painter: &Painter, area: Rect, columns: Columns, timeline: &Timeline) {
    let numbered = columns.stride(26.0);
    for (column, round) in timeline.rounds.iter().enumerate() {
        let band = Rect::from_x_y_ranges(
            columns.x(column as f32)..=columns.x(column as f32 + 1.0),
            area.y_range(),
        );
        let lull = timeline.is_lull(column);
        if lull {
            painter.rect_filled(band, 0, theme::SELECTED.gamma_multiply(0.8));
        }
        if lull && numbered == 1 {
            painter.text(
                band.center_top(),
                Align2::CENTER_TOP,
                "lull",
                theme::font(10.0),
                theme::TEXT,
            );
        } else if (column + 1).is_multiple_of(numbered) {
            painter.text(
                band.center_top(),
                Align2::CENTER_TOP,
                round.number,
                theme::font(10.0),
                theme::FAINT,
            );
        }
    }
}

pub fn row(
    painter: &Painter,
    area: Rect,
    columns: Columns,
    timeline: &Timeline,
    fighter: &Fighter,
) {
    let mut name = egui::text::LayoutJob::simple_singleline(
        fighter.sheet.name.clone(),
        theme::font(area.height().min(12.0)),
        theme::side(fighter.side.index()),
    );
    name.wrap = egui::text::TextWrapping::truncate_at_width(NAME_WIDTH - 6.0);
    let name = painter.layout_job(name);
    painter.galley(area.left_center() - vec2(0.0, name.size().y / 2.0), name, theme::TEXT);

    let stride = columns.stride(NARROWEST);
    let gap = if columns.width > 8.0 { 1.5 } else { 0.0 };
    let mut last_label = None;
    for (column, round) in timeline.rounds.iter().enumerate().step_by(stride) {
        let cell = round.cells[fighter.id.index()];
        if !cell.fighting {
            continue;
        }
        let across = columns.x(column as f32)..=columns.x((column + stride) as f32) - gap;
        let slot = Rect::from_x_y_ranges(across, area.top() + 1.5..=area.bottom() - 1.5);
        let wind = wind_in(cell, fighter);
        let (level, colour) = match &wind {
            Some(wind) => (wind.level, wind.colour()),
            None if fighter.fatigue.statuses().is_empty() => {
                (fp_share(cell, fighter), theme::FAINT)
            }
            None if cell.owed > 0 => (fp_share(cell, fighter), theme::TIRED),
            None => (fp_share(cell, fighter), theme::FRESH),
        };
        let bar = slot.with_min_y(slot.bottom() - (slot.height() * level).max(3.0));
        painter.rect_filled(bar, 2, colour.gamma_multiply(0.8));
        let label = wind.map(|wind| wind.label);
        if label != last_label && slot.width() >= 40.0 && slot.height() >= 10.0 && level > 0.0 {
            let (ink, y) = if bar.height() >= 9.0 {
                (theme::WELL, bar.center().y)
            } else {
                (colour, slot.top() + 4.0)
            };
            painter.text(
                pos2(slot.left() + 3.0, y),
                Align2::LEFT_CENTER,
                label.as_deref().unwrap_or_default(),
                theme::bold_font(9.0),
                ink,
            );
        }
        last_label = label;
        marks(painter, slot, cell);
    }
}

fn marks(painter: &Painter, slot: Rect, cell: Cell) {
    if slot.width() < 5.0 {
        return;
    }
    for attack in 0..cell.attacks {
        let shift = (f32::from(attack) - f32::from(cell.attacks - 1) / 2.0) * 6.0;
        attack_mark(painter, slot.center() + vec2(shift, 0.0));
    }
    if cell.owed > 0 {
        painter.extend(egui::Shape::dashed_line(
            &[slot.left_top(), slot.right_top()],
            Stroke::new(1.5, theme::SPENT),
            3.0,
            2.0,
        ));
    }
    let corner = slot.right_center() - vec2(5.0, 0.0);
    if cell.left.is_some_and(Presence::has_fallen) {
        painter.text(
            corner + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            "×",
            theme::bold_font(13.0),
            theme::MUTED,
        );
    }
    if cell.fp_change != 0 {
        fp_mark(painter, corner, cell.fp_change);
    }
}

fn attack_mark(painter: &Painter, at: Pos2) {
    painter.circle(at, 2.3, theme::TEXT, Stroke::new(1.2, theme::WELL));
}

/// A triangle that points the way his FP went.
fn fp_mark(painter: &Painter, at: Pos2, change: i32) {
    let down = -change.signum() as f32 * 3.5;
    let corners = vec![at + vec2(-4.0, -down), at + vec2(4.0, -down), at + vec2(0.0, down)];
    painter.add(egui::Shape::convex_polygon(corners, theme::TEXT, Stroke::new(0.8, theme::WELL)));
}

pub fn legend(ui: &mut egui::Ui) {
    let mut entry = |words: &str, draw: &dyn Fn(&Painter, Pos2)| {
        let (rect, _) = ui.allocate_exact_size(vec2(8.0, 12.0), egui::Sense::hover());
        draw(ui.painter(), rect.right_center());
        ui.label(theme::muted(words).size(11.0));
    };
    entry("attack", &attack_mark);
    entry("FP lost", &|painter, at| fp_mark(painter, at, -1));
}

fn wind_in(cell: Cell, fighter: &Fighter) -> Option<Wind> {
    Wind::gauge_in(fighter.fatigue)
        .map(|(_, status)| Wind::at(status, cell.level.unwrap_or(usize::MAX)))
}

fn fp_share(cell: Cell, fighter: &Fighter) -> f32 {
    (1.0 - cell.fp_lost as f32 / fighter.sheet.fp.max(1) as f32).clamp(0.0, 1.0)
}

/// One cell in words.
pub fn describe(cell: Cell, fighter: &Fighter) -> String {
    let status = Wind::gauge_in(fighter.fatigue).map(|(_, status)| status.title);
    let facts = [
        status.zip(wind_in(cell, fighter)).map(|(title, wind)| format!("{title}: {}", wind.label)),
        Some(format!("{} of {} FP", fighter.sheet.fp - cell.fp_lost, fighter.sheet.fp))
            .filter(|_| fighter.sheet.fp > 0),
        (cell.fp_change != 0)
            .then(|| format!("{} FP this round", crate::dice::signed(cell.fp_change))),
        (cell.attacks == 1).then(|| "Attacked".to_owned()),
        (cell.attacks > 1).then(|| format!("Attacked {} times", cell.attacks)),
        cell.rested.then(|| "Rested".to_owned()),
        (cell.owed > 0).then(|| format!("Rounds of rest owed: {}", cell.owed)),
        cell.left.map(|how| if how.has_fallen() { "Fell" } else { "Left the fight" }.to_owned()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
