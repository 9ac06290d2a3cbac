//! At which levels of each track a fighter counts as tired, and as spent.

use super::{FatigueEffects, FatigueTable, Occasion, TrackEffect, TrackId, Transition};

impl FatigueTable {
    /// For each track that can tire him, what takes it from fresh to tired.
    pub fn transitions_that_tire(&self) -> impl Iterator<Item = Transition> {
        let tracks = self.own_tracks().filter(|(id, _)| self.tracks_that_matter().contains(id));
        tracks.filter_map(|(id, track)| {
            let tired_at = track.tired_at.max(track.spent_at).filter(|_| track.is_shown())?;
            let levels = track.height(track.start) - tired_at;
            let tiring = Transition::new("starting tired");
            let tiring =
                if track.counts_up { tiring.gain(id, levels) } else { tiring.lose(id, levels) };
            (levels > 0).then_some(tiring)
        })
    }
}

/// He is tired from the first level at which a track harms him. He is spent from the first at which
/// it stops him attacking, or else once it is at its worst and harms him.
pub(super) fn mark_tired_and_spent(table: &mut FatigueTable, index: usize) {
    if !table.tracks[index].is_shown() {
        return;
    }
    let id = TrackId::Own(index);
    let counts_up = counts_up(table, id);
    let track = &mut table.tracks[index];
    if counts_up {
        track.counts_up = true;
        track.tired_at = Some((track.top - track.start - 1) / 2);
    }
    let harmed_at = best_height_with(table, id, FatigueEffects::harm);
    let stopped_at = best_height_with(table, id, FatigueEffects::stop_attacks);
    let cannot_pay_at = highest_level_short_of_an_attack(table, id).filter(|_| !counts_up);
    let worst = table.track(id).height(0);
    let empty_at = table.effects_of(id, worst).harm().then_some(0);

    let track = &mut table.tracks[index];
    track.tired_at = track.tired_at.max(harmed_at);
    track.spent_at = track.spent_at.max(stopped_at).max(cannot_pay_at).max(empty_at);
}

/// Whether a track that starts below its top gets worse as it rises. It does if it harms him only
/// at the top, or if rests and options only ever lower it.
fn counts_up(table: &FatigueTable, id: TrackId) -> bool {
    let track = table.track(id);
    if track.start == track.top || table.effects_of(id, 0).harm() {
        return false;
    }
    let rests = table.host.rests.iter().flat_map(|rest| table.on(rest));
    let of_rests = rests.flat_map(|rest| Transition::changes(rest));
    let of_options = table.options.iter().flat_map(|option| &option.transition.on_success);
    let mut changes = of_rests.chain(of_options).filter(|change| change.track == id).peekable();
    table.effects_of(id, track.top).harm()
        || (changes.peek().is_some() && changes.all(|change| !change.is_gain))
}

/// The greatest height, short of its best, at which a track has an effect of the `wanted` kind.
fn best_height_with(
    table: &FatigueTable,
    id: TrackId,
    wanted: fn(&FatigueEffects) -> bool,
) -> Option<i32> {
    let track = table.track(id);
    let first_height_of = |effect: &TrackEffect| {
        let levels = effect.conditions.first().map_or(0..=track.top, |range| range.levels.clone());
        let steps = effect.each.map_or(1, |each| each.levels);
        let mut state = table.fresh();
        state[id] = if track.counts_up {
            (*levels.start()).max(steps)
        } else {
            (*levels.end()).min(track.top - steps)
        };
        effect.at(table, &state).map(|_| track.height(state[id]))
    };
    let effects = table.effects.iter();
    let effects = effects.filter(|effect| effect.track() == Some(id) && wanted(&effect.effects));
    effects.filter_map(first_height_of).filter(|&height| height >= 0).max()
}

/// `None` if he can always pay for an attack from this track, or never can.
fn highest_level_short_of_an_attack(table: &FatigueTable, id: TrackId) -> Option<i32> {
    let cannot_pay = |&level: &i32| {
        let mut state = table.fresh();
        state[id] = level;
        !table.pay(&mut state, table.host.attack, &Occasion::default())
    };
    let top = table.track(id).top;
    (0..top).take_while(cannot_pay).last().filter(|_| !cannot_pay(&top))
}
