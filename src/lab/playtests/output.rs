//! Pooled playtests in sentences and tables.

use strum::VariantArray;

use super::{FEWEST_FOR_VERDICT, PlaytestGroup, Playtests, returned::ReturnedBout};
use crate::combat::{Event, LogEntry};
use crate::lab::{Measure, MeasureScope, VariantStats};
use crate::page::{Page, TextTable};
use crate::replay::{PlayerAnswer, PlaytestQuestion};
use crate::stats::{Estimate, Unit, thousands};
use crate::table::count_with_noun;

const MEASURES: [Measure; 5] =
    [Measure::Wins, Measure::Rounds, Measure::ChosenRests, Measure::ForcedRests, Measure::FpSpent];

impl Playtests {
    pub fn page(&self) -> Page {
        let mut page = Page::new("Playtests");
        page.verdict(self.verdict());
        page.note("Brackets hold 95% intervals, which allow for one player's bouts being alike.");
        for group in &self.groups {
            group.add_section(&mut page);
        }
        let mut styles = TextTable::new("Style", ["Chose as the players did"]);
        for (name, share) in self.likeness.agreement() {
            styles.row(name, [with_interval(Unit::Share, share)]);
        }
        if self.likeness.bouts() >= FEWEST_FOR_VERDICT {
            page.heading("Which AI the players are like");
            page.note("Each style was put in the players' place, at every turn that they took.");
            page.table(styles);
        }
        if !self.set_apart.is_empty() {
            page.heading("Set apart");
            page.note("These bouts are in none of the figures.");
            page.list(self.set_apart.iter().filter_map(|(bout, _)| quoted_note(bout)));
            page.commands(self.set_apart.iter().map(|(bout, why)| bout.command(&why.to_string())));
        }
        if !self.skipped.is_empty() {
            page.heading("Skipped");
            page.list(self.skipped.iter().cloned());
        }
        page
    }

    pub(super) fn verdict(&self) -> Vec<String> {
        let played: Vec<_> = self.groups.iter().filter(|group| !group.people.is_empty()).collect();
        let mut sentences = vec![self.describe_what_was_read()];
        sentences.extend(played.iter().map(|group| group.verdict()));
        for fight in played.chunk_by(|a, b| a.scenario() == b.scenario()) {
            sentences.extend(fight[1..].iter().filter_map(|other| other.compare_with(fight[0])));
        }
        sentences.extend(self.describe_likeness());
        sentences
    }

    fn describe_what_was_read(&self) -> String {
        let by_ai = self
            .groups
            .iter()
            .filter(|group| group.people.is_empty())
            .map(|group| group.bouts.len())
            .sum();
        let others = [
            (by_ai, "played by AIs alone"),
            (self.set_apart.len(), "set apart"),
            (self.copies, "sent again"),
            (self.skipped.len(), "unreadable"),
            (self.bouts_not_sent() as usize, "finished but not sent"),
        ];
        let others = others.iter().filter(|(count, _)| *count > 0);
        let others: Vec<_> = others.map(|(count, what)| format!("{count} {what}")).collect();
        let others = if others.is_empty() {
            String::new()
        } else {
            format!(" Not counted: {}.", others.join(", "))
        };
        let players = count_with_noun(self.likeness.players() as i64, "person", "people");
        format!("{players} played {}.{others}", bouts(self.likeness.bouts()))
    }

    fn describe_likeness(&self) -> Option<String> {
        let nearest = self.likeness.nearest();
        let (_, share) =
            self.likeness.agreement().find(|(name, _)| nearest.first() == Some(name))?;
        Some(match self.nearest_style() {
            Some(style) => format!(
                "The players are most like the “{style}” style, which chose as they did in {} of their \
                 turns. Its figures below are for their side played in that style, against the foes that they met.",
                with_interval(Unit::Share, share)
            ),
            None if self.likeness.bouts() < FEWEST_FOR_VERDICT => {
                format!(
                    "It takes {FEWEST_FOR_VERDICT} bouts to say which style of AI the players are most like."
                )
            }
            None => format!(
                "These bouts cannot tell which of these styles the players are most like: {}.",
                nearest.join(", ")
            ),
        })
    }
}

impl PlaytestGroup {
    fn title(&self) -> String {
        format!("{}, under {}", self.scenario(), self.variant.label)
    }

    fn verdict(&self) -> String {
        let side = self.side();
        let played = self.stats.bouts();
        let who = match (self.people.len(), self.players.len()) {
            (1, 1) => "the one player",
            (1, _) => "the players",
            _ => self.people_by_name()[0],
        };
        let count =
            format!("{}: {who} won {} of {}", self.title(), self.stats.wins(side), bouts(played));
        if played < FEWEST_FOR_VERDICT {
            return format!(
                "{count}. That is too few for a verdict, which takes {FEWEST_FOR_VERDICT}."
            );
        }
        let rate = self.stats.win_rate(side);
        let Some(ai) = self.ai.first().map(|(_, stats)| stats.win_rate(side)) else {
            return format!("{count}.");
        };
        let how = match rate.minus(ai) {
            gap if !gap.is_detectable() => "cannot be told from",
            gap if gap.value > 0.0 => "is more than",
            _ => "is less than",
        };
        format!(
            "{count}, or {}. That {how} the AI's {}.",
            with_interval(Unit::Share, rate),
            Unit::Share.plain(ai.value)
        )
    }

    /// What differs from the same fight under other rules, if both have been played enough.
    fn compare_with(&self, base: &Self) -> Option<String> {
        let is_same_fight = self.people == base.people
            && self.variant.design.scenario() == base.variant.design.scenario();
        if !is_same_fight || self.stats.bouts().min(base.stats.bouts()) < FEWEST_FOR_VERDICT {
            return None;
        }
        let answers = PlaytestQuestion::VARIANTS.iter().filter_map(|&question| {
            let [(answered, yes), (base_answered, base_yes)] =
                [self, base].map(|group| group.share_of_yes(question));
            let is_enough = answered.min(base_answered) >= FEWEST_FOR_VERDICT;
            is_enough.then(|| (format!("yes to “{question}”"), yes.minus(base_yes)))
        });
        let [wins, base_wins] = [self, base].map(|group| group.stats.win_rate(group.side()));
        let gaps: Vec<_> =
            [("wins".to_owned(), wins.minus(base_wins))].into_iter().chain(answers).collect();
        let found: Vec<_> = gaps
            .iter()
            .filter(|(_, gap)| gap.picked_from(gaps.len()).is_detectable())
            .map(|(what, gap)| format!("{what} {} points", Unit::Share.signed(*gap)))
            .collect();
        let found = if found.is_empty() {
            "no difference in wins or answers can be told yet".to_owned()
        } else {
            found.join("; ")
        };
        Some(format!("{}, against {}: {found}.", self.title(), base.variant.label))
    }

    fn add_section(&self, page: &mut Page) {
        let people = self.people_by_name().join(" and ");
        page.heading(if people.is_empty() {
            format!("{}, played by AIs alone", self.title())
        } else {
            format!("{}, with people as {people}", self.title())
        });
        page.table(self.figures());
        let answers = PlayerAnswer::VARIANTS.iter().map(ToString::to_string);
        let mut table = TextTable::new("Question", answers.chain(["Share who said yes".into()]));
        for &question in PlaytestQuestion::VARIANTS {
            let counts = PlayerAnswer::VARIANTS
                .iter()
                .map(|&answer| self.count_answer(question, answer).to_string());
            if let (1.., yes) = self.share_of_yes(question) {
                table.row(&question.to_string(), counts.chain([with_interval(Unit::Share, yes)]));
            }
        }
        page.table(table);
        page.list(self.bouts.iter().filter_map(quoted_note));
        // One that is known only by its tally cannot be watched.
        let with_logs = self.bouts.iter().filter(|bout| !bout.replay.log().is_empty());
        page.commands(with_logs.map(|bout| bout.command(&self.describe_ending(bout))));
    }

    fn figures(&self) -> TextTable {
        let own = if self.people.is_empty() { "These bouts" } else { "The players" };
        let ais = self.ai.iter().map(|(style, stats)| (format!("AI, {style} style"), stats));
        let columns: Vec<_> = [(own.to_owned(), &self.stats)].into_iter().chain(ais).collect();
        let side = &self.variant.setup().sides[self.side().index()];
        let mut table = TextTable::new(side, columns.iter().map(|(title, _)| title));
        table.row("Bouts", columns.iter().map(|(_, stats)| thousands(stats.bouts())));
        for measure in MEASURES {
            let side = MeasureScope::Side(self.side());
            let scope = if measure.applies_to(side) { side } else { MeasureScope::Everyone };
            let cell = |stats: &VariantStats| match stats.of(scope).get(measure) {
                // One bout says nothing about how far the next would differ.
                Some(figure) if stats.bouts() == 1 && measure.unit() == Unit::Number => {
                    format!("{:.1}", figure.value)
                }
                figure => with_interval(measure.unit(), figure.unwrap_or_default()),
            };
            table.row(measure.title(), columns.iter().map(|(_, stats)| cell(stats)));
        }
        table
    }

    fn describe_ending(&self, bout: &ReturnedBout) -> String {
        let ending = bout.replay.log().iter().find_map(|LogEntry { round, event }| match event {
            Event::End { winner, .. } => Some((*winner, round)),
            _ => None,
        });
        match ending {
            Some((Some(side), round)) => {
                format!("won by {} in round {round}", self.variant.setup().sides[side.index()])
            }
            Some((None, round)) => format!("drawn in round {round}"),
            None => "not finished".to_owned(),
        }
    }
}

fn quoted_note(bout: &ReturnedBout) -> Option<String> {
    let note = bout.replay.note.trim();
    (!note.is_empty()).then(|| format!("“{note}” ({})", bout.name()))
}

/// Both ends are given, since an interval from a few bouts is far from even.
fn with_interval(unit: Unit, Estimate { value, low, high }: Estimate) -> String {
    match unit {
        Unit::Share => format!("{:.0}% ({:.0}–{:.0})", value * 100.0, low * 100.0, high * 100.0),
        Unit::Number => format!("{value:.1} ({low:.1}–{high:.1})"),
    }
}

fn bouts(count: u64) -> String {
    format!("{} bout{}", thousands(count), if count == 1 { "" } else { "s" })
}
