//! What a side does with its turns, and how one way of playing differs from another.

use std::collections::BTreeMap;

use crate::ai::Ai;
use crate::combat::{Engine, Event, FighterId, Host, Setup, SideId, d20::Act};
use crate::lab::{Batch, RunProgress, Variant};
use crate::stats::Unit;

/// Enough for a share of turns to be known to about a point.
const MOST_BOUTS: u64 = 400;
/// A smaller change in a share is not worth a sentence.
const LEAST_CHANGE: f64 = 0.04;
const MOST_TOLD: usize = 3;

/// How often a side did each thing, in words that follow "It".
#[derive(Default)]
struct PlayCounts {
    maneuvers: BTreeMap<String, u64>,
    targets: BTreeMap<String, u64>,
}

/// A sentence for each of the largest changes in how `side` plays, from `before` to `after`.
pub(super) fn describe_changes(
    [before, after]: [&Variant; 2],
    side: SideId,
    batch: Batch,
    progress: &RunProgress,
) -> Vec<String> {
    let whole = match before.setup().host() {
        Host::ThreeD6 => "turns",
        Host::D20 => "acts",
    };
    let habits = |variant| PlayCounts::of(variant, side, batch, progress);
    let (before, after) = rayon::join(|| habits(before), || habits(after));
    let mut changes = changes_in(&before.maneuvers, &after.maneuvers, whole);
    changes.extend(changes_in(&before.targets, &after.targets, "attacks"));
    changes.sort_by(|a, b| b.0.total_cmp(&a.0));
    if changes.is_empty() {
        return vec!["It makes much the same maneuvers, so it gains by when it makes them and where it stands.".into()];
    }
    changes.into_iter().take(MOST_TOLD).map(|(_, sentence)| sentence).collect()
}

fn changes_in(
    before: &BTreeMap<String, u64>,
    after: &BTreeMap<String, u64>,
    whole: &str,
) -> Vec<(f64, String)> {
    let share = |counts: &BTreeMap<String, u64>, habit| {
        counts.get(habit).map_or(0.0, |&count| count as f64 / counts.values().sum::<u64>() as f64)
    };
    let habits = before.keys().chain(after.keys().filter(|&habit| !before.contains_key(habit)));
    let described = habits.map(|habit| {
        let was = share(before, habit);
        let now = share(after, habit);
        let (how, way) = if now > was { ("more", "up") } else { ("less", "down") };
        let [from, to] = [was, now].map(|share| Unit::Share.plain(share));
        ((now - was).abs(), format!("It {habit} {how}: {to} of its {whole}, {way} from {from}."))
    });
    described.filter(|&(size, _)| size >= LEAST_CHANGE).collect()
}

impl PlayCounts {
    fn of(variant: &Variant, side: SideId, batch: Batch, progress: &RunProgress) -> Self {
        let setup = &variant.matchup.setup;
        let mut habits = Self::default();
        let mut engine = Engine::new(setup.clone());
        let mut ai = Ai::new(&variant.matchup);
        for index in
            (0..batch.expected_bouts().min(MOST_BOUTS)).take_while(|_| !progress.is_cancelled())
        {
            engine.start(batch.seed, batch.first + index);
            ai.play_until(&mut engine, || progress.is_cancelled());
            for entry in engine.log() {
                let Some((who, what, target)) = habit_in(&entry.event, setup) else { continue };
                if setup.entrant(who).side == side {
                    *habits.maneuvers.entry(format!("uses {what}")).or_default() += 1;
                    if let Some(target) = target {
                        *habits
                            .targets
                            .entry(format!("goes for {}", setup.name_of(target)))
                            .or_default() += 1;
                    }
                }
            }
        }
        habits
    }
}

/// Who has chosen to do what, and whom he attacks with it, if `event` is such a choice.
fn habit_in(event: &Event, setup: &Setup) -> Option<(FighterId, String, Option<FighterId>)> {
    match *event {
        Event::Turn { who, maneuver, forced: false, .. } => Some((
            who,
            maneuver.kind().title().to_owned(),
            maneuver.strike().map(|strike| strike.target),
        )),
        Event::Act { who, ref act } => {
            let sheet = &setup.entrant(who).sheet;
            match *act {
                Act::Attack { attack, target } => {
                    Some((who, sheet.attack_name(attack)?.to_owned(), Some(target)))
                }
                Act::Use { feature, .. } => {
                    Some((who, sheet.spell_name(feature)?.to_owned(), None))
                }
                Act::Basic(action) => Some((who, action.to_string(), None)),
                _ => None,
            }
        }
        _ => None,
    }
}
