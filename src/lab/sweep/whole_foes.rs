//! The answer to a game master's question, in foes that he can put on the table.

use super::{SweepCell, SweepResults, varied_setting::parse_number};
use crate::lab::comparison::TOO_FEW_BOUTS;
use crate::lab::{BadOutcome, FairFight, FoeStrength};
use crate::page::{Block, Page};
use crate::stats::{Estimate, Unit};

/// One head count or skill, as it was played.
struct PlayedFoes {
    strength: u32,
    /// How often the bad outcome came about.
    danger: Estimate,
}

impl SweepResults {
    /// The page of a sweep that was made to answer `question`.
    pub fn page_answering(&self, question: &FairFight) -> Page {
        let mut page = Page { title: question.question(), ..self.page() };
        for block in &mut page.blocks {
            if let Block::Verdict(sentences) = block {
                *sentences = self.answer(question);
            }
        }
        page
    }

    /// A paragraph for each ruleset. The last is the user's own, so it comes first.
    fn answer(&self, question: &FairFight) -> Vec<String> {
        if !self.has_enough_bouts() {
            return vec![TOO_FEW_BOUTS.into()];
        }
        let answer_under = |(at, row): (usize, &[SweepCell])| {
            let played = row.iter().chain(&self.extra_cells[at]);
            let mut played: Vec<_> =
                played.filter_map(|cell| self.played_foes(cell, question)).collect();
            played.sort_by_key(|tried| tried.strength);
            let rules = &self.sweep.bases[row[0].base].label;
            let standing = self
                .describe_standing(at)
                .map(|standing| format!(" {standing}"))
                .unwrap_or_default();
            format!("Under {rules}, {}{standing}", describe_limit(&played, question))
        };
        let mut paragraphs: Vec<_> = self.rows().enumerate().map(answer_under).collect();
        paragraphs.reverse();
        paragraphs
    }

    fn played_foes(&self, cell: &SweepCell, question: &FairFight) -> Option<PlayedFoes> {
        let figure = cell.stats.get(self.sweep.measure());
        let danger = match question.outcome {
            BadOutcome::NoWin => Estimate::exact(1.0).minus(figure),
            BadOutcome::Down | BadOutcome::Death => figure,
        };
        Some(PlayedFoes { strength: parse_number(&cell.values[0])? as u32, danger })
    }
}

/// `played` run from the feeblest foes to the strongest, and there is at least one.
fn describe_limit(played: &[PlayedFoes], question: &FairFight) -> String {
    let FairFight { foe, strength, outcome, one_time_in } = question;
    let limit = f64::from(*one_time_in).recip();
    let foes = |tried: &PlayedFoes| match (strength, tried.strength) {
        (FoeStrength::Count, 1) => format!("one {foe}"),
        (FoeStrength::Count, count) => format!("{count} {}", FairFight::plural(foe)),
        (FoeStrength::Skill, skill) => format!("skill {skill}"),
    };
    let how_often = |tried: &PlayedFoes| Unit::Share.plain(tried.danger.value);
    let too_much = if *strength == FoeStrength::Count { "too many" } else { "too much" };
    let (safe, unsafe_) = played.split_at(
        played.iter().take_while(|played_fight| played_fight.danger.value <= limit).count(),
    );
    let finding = match (safe.last(), unsafe_.first()) {
        (Some(most), Some(next)) => format!(
            "the limit is {}: {outcome} in {} of bouts. With {} it is {}.",
            foes(most),
            how_often(most),
            foes(next),
            how_often(next)
        ),
        (None, Some(least)) => {
            format!(
                "even {} is {too_much}: {outcome} in {} of bouts.",
                foes(least),
                how_often(least)
            )
        }
        (Some(most), None) => format!(
            "nothing that was tried is {too_much}: with {}, {outcome} in {} of bouts.",
            foes(most),
            how_often(most)
        ),
        (None, None) => "nothing was played.".to_owned(),
    };
    let mut nearest = safe.last().into_iter().chain(unsafe_.first());
    match nearest.find(|tried| tried.danger.covers(limit)) {
        Some(close) => format!("{finding} The figure for {} is too close to call.", foes(close)),
        None => finding,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_at(percents: &[u64]) -> String {
        let tried =
            |(strength, &hits)| PlayedFoes { strength, danger: Estimate::share(10 * hits, 1000) };
        let question = FairFight {
            foe: "Wolf".into(),
            strength: FoeStrength::Count,
            outcome: BadOutcome::Down,
            one_time_in: 4,
        };
        describe_limit(&(1..).zip(percents).map(tried).collect::<Vec<_>>(), &question)
    }

    #[test]
    fn the_answer_is_the_most_whole_foes_that_stay_within_the_odds() {
        assert_eq!(
            limit_at(&[2, 18, 41]),
            "the limit is 2 Wolves: someone goes down in 18.0% of bouts. With 3 Wolves it is 41.0%."
        );
        assert!(limit_at(&[2, 24, 41]).ends_with("The figure for 2 Wolves is too close to call."));
        assert!(limit_at(&[60, 90]).starts_with("even one Wolf is too many"));
        assert!(limit_at(&[1, 3]).starts_with("nothing that was tried is too many: with 2 Wolves"));
    }
}
