//! What a choice does to each of a fighter's tracks, in a line each, read from his table.

use bevy_egui::egui::Color32;

use crate::combat::{ActionCost, Fighter};
use crate::game::ui::{percent, theme};
use crate::table::{Outcomes, Scale, Track, TrackId};

#[derive(Clone, Debug, PartialEq)]
pub struct FatigueCostLine {
    /// The sides of the die that is at stake.
    pub die: Option<u8>,
    pub text: String,
    pub colour: Color32,
}

impl FatigueCostLine {
    pub fn plain(text: impl Into<String>, colour: Color32) -> Self {
        Self { die: None, text: text.into(), colour }
    }
}

pub fn fatigue_costs(me: &Fighter, cost: &ActionCost) -> Vec<FatigueCostLine> {
    costs_of(me, &me.forecast(cost), cost.fp)
}

/// The same as [`changes`], with a line to say so if there are none.
pub fn costs_of(me: &Fighter, outcomes: &Outcomes, host_fp: i32) -> Vec<FatigueCostLine> {
    let mut lines = changes(me, outcomes, host_fp);
    if lines.is_empty() && me.table.has_levels() {
        lines.push(FatigueCostLine::plain("Does not tire him", theme::FRESH));
    }
    lines
}

/// A line for each track that `outcomes` may move. The host takes `host_fp` besides.
pub fn changes(fighter: &Fighter, outcomes: &Outcomes, host_fp: i32) -> Vec<FatigueCostLine> {
    let shown = fighter.table.own_tracks().filter(|(_, track)| track.is_shown());
    let tracks = shown.filter_map(|(id, _)| track_line(fighter, id, outcomes));
    let points = [(TrackId::Fp, host_fp), (TrackId::Hp, 0)].into_iter();
    tracks.chain(points.flat_map(|(id, more)| points_lines(fighter, id, outcomes, more))).collect()
}

/// The lowest and the highest level that `outcomes` can leave on a track.
fn extremes(outcomes: &Outcomes, id: TrackId) -> Option<(i32, i32)> {
    let levels = outcomes.iter().map(|(state, _)| state[id]);
    levels.clone().min().zip(levels.max())
}

fn track_line(fighter: &Fighter, id: TrackId, outcomes: &Outcomes) -> Option<FatigueCostLine> {
    let table = fighter.table;
    let now = fighter.fatigue_state()[id];
    let track = table.track(id);
    let (lowest, highest) = extremes(outcomes, id)?;
    let effect_at = |level| {
        let effects = Some(table.effects_of(id, level))
            .filter(|effects| *effects != table.effects_of(id, now));
        effects
            .and_then(|effects| table.summary_of(&effects))
            .map(|summary| format!(" ({summary})"))
            .unwrap_or_default()
    };
    let name = track.title.to_lowercase();
    if track.counts_up {
        let may_move = (lowest, highest) != (now, now);
        return may_move.then(|| line_for_count_up(track, now, outcomes, id, &effect_at));
    }
    let falls = outcomes.chance(|state| state[id] < now);
    let mean = outcomes.mean(|state| (state[id] - now).into());
    let text = match (track.scale == Scale::Points, lowest < now) {
        _ if (lowest, highest) == (now, now) => return None,
        (true, true) if lowest == highest => {
            format!("Costs {} of his {now} {name}{}", now - lowest, effect_at(lowest))
        }
        (true, true) if highest < now => {
            format!(
                "Costs {} to {} of his {now} {name}, {:.1} on average",
                now - highest,
                now - lowest,
                -mean
            )
        }
        (true, true) => {
            format!("{} to lose up to {} of his {now} {name}", percent(falls), now - lowest)
        }
        (true, false) if lowest == highest => format!("{} up to {highest}", track.title),
        (true, false) => format!("About {mean:.1} {name} back"),
        (false, true) if lowest == highest => {
            format!("Falls to {}{}", track.label(lowest), effect_at(lowest))
        }
        (false, true) => {
            let nearest =
                outcomes.iter().map(|(state, _)| state[id]).filter(|&level| level < now).max()?;
            let or_worse = if lowest < nearest { " or worse" } else { "" };
            format!(
                "{} to fall to {}{or_worse}{}",
                percent(falls),
                track.label(nearest),
                effect_at(nearest)
            )
        }
        (false, false) if lowest == highest => format!("Back up to {}", track.label(highest)),
        (false, false) => {
            format!(
                "{} to get better, as far as {}",
                percent(outcomes.chance(|state| state[id] > now)),
                track.label(highest)
            )
        }
    };
    let colour = if lowest < now { theme::TIRED } else { theme::FRESH };
    Some(FatigueCostLine { die: track.die_at(now), text, colour })
}

/// The same for a track that gets worse as it rises. `effect_at` words what is new at a level.
fn line_for_count_up(
    track: &Track,
    now: i32,
    outcomes: &Outcomes,
    id: TrackId,
    effect_at: &dyn Fn(i32) -> String,
) -> FatigueCostLine {
    let (lowest, highest) = extremes(outcomes, id).unwrap_or((now, now));
    let (way, farthest, colour) =
        if highest > now { ("up", highest, theme::TIRED) } else { ("down", lowest, theme::FRESH) };
    let movement = format!("{way} to {}{}", track.label(farthest), effect_at(farthest));
    let text = if lowest == highest {
        format!("{} {movement}", track.title)
    } else {
        let chance =
            outcomes.chance(|state| (state[id] - now).signum() == (farthest - now).signum());
        format!("{} for {} to go {movement}", percent(chance), track.title.to_lowercase())
    };
    FatigueCostLine::plain(text, colour)
}

/// What is sure to be lost or gained of HP or FP, and what is only risked.
fn points_lines(
    fighter: &Fighter,
    id: TrackId,
    outcomes: &Outcomes,
    more: i32,
) -> Vec<FatigueCostLine> {
    let name = &fighter.table.track(id).title;
    let now = fighter.fatigue_state()[id];
    let Some((lowest, highest)) = extremes(outcomes, id) else { return Vec::new() };
    let line = FatigueCostLine::plain;
    let sure_loss = (now - highest).max(0) + more;
    let risk = outcomes.chance(|state| state[id] < highest.min(now));
    let lines = [
        (sure_loss > 0).then(|| line(format!("Costs {sure_loss} {name}"), theme::SPENT)),
        (risk > 0.0).then(|| {
            line(
                format!(
                    "{} to cost {}{name}",
                    percent(risk),
                    if sure_loss > 0 { "more " } else { "" }
                ),
                theme::MUTED,
            )
        }),
        (lowest > now)
            .then(|| line(format!("At least {} {name} back", lowest - now), theme::FRESH)),
    ];
    lines.into_iter().flatten().collect()
}
