//! Picks a short bout in which the rule is at work, and tells it.

use super::fight_test::{FightTest, Wanted};
use crate::combat::{Event, RestKind};
use crate::content::FighterSpec;
use crate::lab::Results;
use crate::narration::{is_tiring, tell_story};
use crate::page::Page;
use crate::{platform::tasks::let_window_draw, replay::Playthrough};

const MOST_BOUTS_TRIED: usize = 12;

/// The shortest bout of the duel in which someone tires and someone rests, or else the nearest to that.
pub(super) async fn tell(
    (test, results): &(FightTest, Results),
    as_written: &Wanted,
) -> Option<Page> {
    let (_, place) = test.places_of(&as_written.scored, 0)?;
    let variant = &test.variants[place];
    let stats = &results.stats()[place];
    // The very shortest are over before anyone can tire.
    let fewest_rounds = stats.lengths().quantile(0.1);
    let examples = stats.examples().filter(|example| example.rounds >= fewest_rounds);
    let mut best: Option<(usize, Playthrough)> = None;
    for example in examples.take(MOST_BOUTS_TRIED) {
        let mut bout =
            Playthrough::new(variant.design.clone(), results.seed, example.index).ok()?;
        while bout.step() {
            let_window_draw().await;
        }
        let events = || bout.log().iter().map(|entry| &entry.event);
        let mut after_tiring =
            events().skip_while(|event| !is_tiring(bout.setup(), event)).peekable();
        let tires = after_tiring.peek().is_some();
        let rests = after_tiring.any(
            |event| matches!(event, Event::Rested { pause, .. } if *pause != RestKind::Stunned),
        );
        let merit = usize::from(tires) + usize::from(rests);
        if best.as_ref().is_none_or(|(known, _)| merit > *known) {
            best = Some((merit, bout));
        }
        if rests {
            break;
        }
    }
    let mut page = Page::new(format!("One short bout of “{}”", variant.setup().name));
    let sides = variant.design.scenario().sides.iter().map(|side| {
        let fighters: Vec<_> = side.fighters.iter().flat_map(FighterSpec::names).collect();
        let fighters = fighters.join(", ");
        if fighters == side.name { fighters } else { format!("{} ({fighters})", side.name) }
    });
    page.text(format!(
        "These are the turning points of {}.",
        sides.collect::<Vec<_>>().join(" against ")
    ));
    tell_story(&mut page, &best?.1);
    Some(page)
}
