//! The verdict: a sentence, who wins, and how long it takes. Any bar can be clicked to see a bout.

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Label, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, lerp,
    pos2, vec2,
};

use super::live::LiveVerdict;
use crate::combat::{Host, SideId};
use crate::game::bout::OpenBout;
use crate::game::ui::{request_slow_frames, theme, widgets};
use crate::lab::{ExampleBout, Measure, Pair, Results, Standing, Variant, VariantStats};
use crate::replay::Playthrough;
use crate::stats::{Unit, thousands};

/// Each figure is the sum of its measures.
const FIGURES: [(&str, &[Measure]); 3] = [
    ("Rounds", &[Measure::Rounds]),
    ("Own lulls", &[Measure::OwnLulls]),
    ("Rests each", &[Measure::ChosenRests, Measure::ForcedRests]),
];
/// In a party fight this takes the place of the rounds, which the histogram shows too.
const PARTY_FIGURE: (&str, &[Measure]) = ("Any down", &[Measure::AnyoneDown]);
/// A d20 fight is over too soon for lulls, and what its game master fears is a death.
const D20_FIGURES: [(&str, &[Measure]); 3] =
    [("Any dead", &[Measure::AnyoneDead]), PARTY_FIGURE, ("Rounds", &[Measure::Rounds])];
const MOST_BARS: u32 = 30;

/// Draws the verdict, and returns the bout that a click asked for.
pub fn show_verdict(ui: &mut Ui, verdict: &LiveVerdict) -> Option<OpenBout> {
    if verdict.is_running() {
        request_slow_frames(ui.ctx());
    }
    let results = match verdict.results() {
        Some(Ok(results)) => results,
        Some(Err(problems)) => {
            ui.colored_label(theme::SPENT, problems.in_words());
            return None;
        }
        None => {
            widgets::section(ui, "The verdict");
            ui.label(theme::muted("Playing the first bouts…"));
            return None;
        }
    };
    let now = results.variants().len() - 1;
    let [rules_before, rules_now] =
        [0, now].map(|place| &results.variants()[place].design.rules().name);
    let (title, bouts) = match now {
        0 => ("Fresh AI bouts".to_owned(), "bouts"),
        _ if rules_before == rules_now => ("What your changes do".to_owned(), "pairs"),
        _ => (format!("Against {}", results.variants()[0].setup().rules.name), "pairs"),
    };
    let is_playing = verdict.is_running() && !verdict.is_trying_styles();
    let more = if is_playing { "…" } else { "" };
    let count = theme::muted(format!("{} {bouts}{more}", thousands(results.bouts()))).size(12.0);
    let last = results.bouts().saturating_sub(1);
    let seed = results.seed;
    widgets::row(ui, widgets::section_text(&title), count)
        .on_hover_text(format!("These are not the bout on the board. The AI plays bouts 0 to {last} of seed {seed} from their start."));

    let mut sentences = results.verdict(now);
    // "No detectable difference" would be taken for the answer, when more bouts may yet find one.
    if is_playing && now > 0 && !has_anything_moved(results, now) {
        sentences.insert(0, "It is too early to tell. More bouts are being played.".to_owned());
    }
    // Two lines are kept for it, so that the bars hold still while its wording changes.
    ui.allocate_ui(vec2(ui.available_width(), 36.0), |ui| {
        ui.set_min_height(36.0);
        ui.label(theme::bold(sentences.first().map_or("", String::as_str)))
            .on_hover_text(sentences.join("\n"));
    });
    show_standing(ui, results, Pair::with_first(now), verdict.is_trying_styles());
    if let Some(ruling) = results.variants()[now].defence_ruling() {
        ui.add(Label::new(theme::muted(ruling).size(12.0)).truncate());
    }
    let mut picked = None;
    for (index, (variant, stats)) in results.iter().enumerate() {
        let colour = if now > 0 && index == now { theme::TIRED } else { theme::MUTED };
        picked = picked.or(win_bar(ui, variant, stats, colour).map(|bout| (variant, bout)));
    }
    show_measures(ui, results, now);
    picked =
        picked.or(length_histogram(ui, results, now).map(|bout| (&results.variants()[now], bout)));
    let (variant, bout) = picked?;
    Playthrough::new(variant.design.clone(), results.seed, bout.index).ok().map(OpenBout::example)
}

/// Whether the verdict depends on how people play, in one line.
fn show_standing(ui: &mut Ui, results: &Results, pair: Pair, is_trying_styles: bool) {
    let (text, colour) = match results.standing(pair) {
        Some(Standing::Holds) => ("It holds for all styles of play.", theme::FRESH),
        Some(Standing::Unclear) => ("Cannot tell if the style of play matters.", theme::MUTED),
        Some(Standing::Varies) => ("Its size varies with the style of play.", theme::TIRED),
        Some(Standing::Flips) => ("It flips with the style of play.", theme::SPENT),
        None if is_trying_styles => ("Trying other styles of play…", theme::MUTED),
        None => ("So far, in one style of play.", theme::FAINT),
    };
    let detail = results.describe_standing(pair).map(|standing| format!("This {standing}."));
    let styles = "The AI plays the bouts again in four other styles, to see whether the answer is its own doing.";
    ui.label(theme::muted(text).size(12.0).color(colour))
        .on_hover_text(detail.as_deref().unwrap_or(styles));
}

/// The first side's wins from the left, then draws, then the other sides'.
fn win_bar(
    ui: &mut Ui,
    variant: &Variant,
    stats: &VariantStats,
    label: Color32,
) -> Option<ExampleBout> {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    let bar = Rect::from_min_max(row.min + vec2(52.0, 2.0), row.max - vec2(68.0, 2.0));
    let x = |share: f64| lerp(bar.x_range(), share as f32);
    let rate = stats.win_rate(SideId::FIRST);
    let painter = ui.painter().clone();
    painter.text(row.left_center(), Align2::LEFT_CENTER, &variant.label, theme::font(13.0), label);
    let figure = widgets::percent(rate.value) + " won";
    let font = theme::bold_font(13.0);
    painter.text(row.right_center(), Align2::RIGHT_CENTER, figure, font, theme::TEXT);

    let mut from = 0.0;
    let mut picked = None;
    for winner in [Some(SideId::FIRST), None].into_iter().chain(stats.sides().skip(1).map(Some)) {
        let (share, colour, name) = match winner {
            Some(side) => (
                stats.win_rate(side),
                theme::side(side.index()),
                format!("Won by {}", variant.setup().sides[side.index()]),
            ),
            None => (stats.get(Measure::Draws), theme::FAINT, "Drawn".to_owned()),
        };
        let part = Rect::from_x_y_ranges(x(from)..=x(from + share.value), bar.y_range());
        from += share.value;
        let name = format!("{}: {name}", variant.label);
        let response = clickable_bar(ui, part, &name, &Unit::Share.show(share));
        let bright = winner == Some(SideId::FIRST) || response.hovered();
        painter.rect_filled(part, 2, if bright { colour } else { colour.gamma_multiply(0.6) });
        if response.clicked() {
            let median = stats.lengths().quantile(0.5);
            let bouts = stats.examples().filter(|bout| bout.winner == winner);
            picked = bouts.min_by_key(|bout| bout.rounds.abs_diff(median));
        }
    }
    let interval = Rect::from_x_y_ranges(x(rate.low) - 1.0..=x(rate.high) + 1.0, row.y_range());
    painter.rect_filled(interval, 2, theme::TEXT.gamma_multiply(0.6));
    picked
}

fn figures_for(variant: &Variant) -> [(&'static str, &'static [Measure]); 3] {
    let mut shown = FIGURES;
    if variant.design.host() == Host::D20 {
        shown = D20_FIGURES;
    } else if variant.has_party() {
        shown[0] = PARTY_FIGURE;
    }
    shown
}

/// Whether there is a detectable change in who wins, or in any figure that is shown.
fn has_anything_moved(results: &Results, now: usize) -> bool {
    let shown = figures_for(&results.variants()[now]);
    let mut measures = shown.iter().flat_map(|(_, measures)| *measures).chain(&[Measure::Wins]);
    measures.any(|&measure| results.difference(now, measure).is_detectable())
}

fn show_measures(ui: &mut Ui, results: &Results, now: usize) {
    let shown = figures_for(&results.variants()[now]);
    ui.columns(shown.len(), |columns| {
        for (ui, (name, measures)) in columns.iter_mut().zip(shown) {
            let unit = measures[0].unit();
            let sum = |stats: &VariantStats| {
                measures.iter().map(|&measure| stats.get(measure).value).sum()
            };
            let figures: Vec<_> =
                results.stats().iter().map(|stats| unit.plain(sum(stats))).collect();
            let moved =
                measures.iter().any(|&measure| results.difference(now, measure).is_detectable());
            let colour = if moved { theme::TIRED } else { theme::TEXT };
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(theme::muted(name).size(12.0));
            let figures = theme::muted(figures.join(" → ")).size(12.0).color(colour);
            ui.add(Label::new(figures).extend()).on_hover_ui(|ui| {
                for &measure in measures {
                    let figure = unit.show(results.stats()[now].get(measure));
                    ui.label(format!("{}: {figure}", measure.title()));
                    if now > 0 {
                        let change = unit.signed(results.difference(now, measure));
                        ui.label(format!("Change: {change}"));
                    }
                    ui.label(theme::muted(measure.meaning()));
                }
            });
        }
    });
}

/// How long bouts last: the baseline in grey, behind the present.
fn length_histogram(ui: &mut Ui, results: &Results, now: usize) -> Option<ExampleBout> {
    let longest = results.stats().iter().map(|stats| stats.lengths().quantile(0.98)).max()?.max(6);
    let span = longest.div_ceil(MOST_BARS);
    let bins: Vec<_> =
        (1..=longest).step_by(span as usize).map(|first| first..=first + span - 1).collect();
    let count = |stats: &VariantStats, bin: usize| {
        bins[bin].clone().map(|rounds| stats.lengths().count(rounds)).sum::<u64>()
    };
    let tallest_in = |stats| (0..bins.len()).map(|bin| count(stats, bin)).max();
    let tallest = results.stats().iter().filter_map(tallest_in).max()?.max(1);

    let size = vec2(ui.available_width(), ui.available_height().clamp(40.0, 200.0));
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let plot = rect.with_max_y(rect.bottom() - 16.0);
    let pitch = plot.width() / bins.len() as f32;
    let painter = ui.painter().clone();
    let label =
        |at, align, text: &str| painter.text(at, align, text, theme::font(11.0), theme::MUTED);
    label(rect.right_bottom(), Align2::RIGHT_BOTTOM, "rounds");
    let mut picked = None;
    for (bin, rounds) in bins.iter().enumerate() {
        let left = plot.left() + pitch * bin as f32;
        let column = plot.with_min_x(left).with_max_x(left + pitch);
        let name = if span == 1 {
            format!("Over in round {}", rounds.start())
        } else {
            format!("Over in rounds {} to {}", rounds.start(), rounds.end())
        };
        let share = count(&results.stats()[now], bin) as f64 / results.bouts().max(1) as f64;
        let response = clickable_bar(ui, column, &name, &widgets::percent(share));
        for (index, stats) in results.stats().iter().enumerate() {
            let (width, colour) = match (index == now, response.hovered()) {
                (false, _) => (0.9, theme::FAINT.gamma_multiply(0.7)),
                (true, false) => (0.55, theme::TIRED),
                (true, true) => (0.55, theme::TEXT),
            };
            let top = plot.bottom() - plot.height() * count(stats, bin) as f32 / tallest as f32;
            let bar = column.scale_from_center2(vec2(width, 1.0)).with_min_y(top);
            painter.rect_filled(bar, 1, colour);
        }
        if bin % bins.len().div_ceil(6) == 0 && column.center().x < plot.right() - 50.0 {
            let foot = pos2(column.center().x, rect.bottom());
            label(foot, Align2::CENTER_BOTTOM, &rounds.start().to_string());
        }
        if response.clicked() {
            let bouts = results.stats()[now].examples();
            picked =
                bouts.filter(|bout| rounds.contains(&bout.rounds)).min_by_key(|bout| bout.index);
        }
    }
    picked
}

fn clickable_bar(ui: &Ui, rect: Rect, name: &str, figure: &str) -> Response {
    let response = ui.interact(rect, ui.id().with(name), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    response
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text(format!("{name}: {figure}\nClick to watch one of those bouts."))
}
