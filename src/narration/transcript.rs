//! A whole bout formatted for a terminal or a forum.

use std::{collections::BTreeMap, sync::Arc};

use super::{BoardTracker, BoutSummary, LineKind, NarrationLine, Narrator};
use crate::{
    ai::PackPart,
    combat::{Choice, Event, LogEntry, Purpose, Roll, Setup, Tone, d20::Act},
    page::{BOLD, DIM, Page, TextTable, code_block, escape_markdown, styled},
    platform::text::printable,
    replay::Playthrough,
};

/// A bout's narration, with its title above and its summary below.
#[derive(Debug, Clone)]
pub struct Transcript<'a> {
    pub setup: &'a Setup,
    /// Each setup that was in force, as [`Playthrough::setups`] gives them.
    pub setups: &'a [(usize, Arc<Setup>)],
    pub log: &'a [LogEntry],
    /// What else is needed to see this bout again, such as its seed.
    pub caption: String,
    /// The AI's reasons for each choice, by the index of the log entry that carries it out.
    pub reasons: BTreeMap<usize, Vec<String>>,
    /// Whether the board is shown after each round.
    pub shows_board: bool,
}

/// A piece of the transcript, in reading order.
enum TranscriptItem {
    Round(u32),
    Line(NarrationLine),
    Reason(String),
    Board(Vec<String>),
}

/// Each side's terminal style.
const SIDE_STYLES: [&str; 4] = ["1;34", "1;38;5;208", "1;36", "1;37"];
const GREEN: &str = "32";
const YELLOW: &str = "33";
const BOLD_MAGENTA: &str = "1;35";

impl<'a> Transcript<'a> {
    /// The bout as far as it has been played.
    pub fn of(bout: &'a Playthrough) -> Self {
        let caption = format!("Seed {}, bout {}", bout.seed(), bout.index());
        Self {
            setup: bout.setup(),
            setups: bout.setups(),
            log: bout.log(),
            caption,
            reasons: BTreeMap::new(),
            shows_board: false,
        }
    }

    /// Adds the AI's reason for each of its choices, and the choices that it weighed against it.
    pub fn explain(&mut self, bout: &Playthrough) {
        self.caption += ". Choices are scored in turns: an average attack is worth about 1 turn";
        let mut plans = BTreeMap::new();
        for (next_entry, decision) in bout.decisions() {
            let Some(entry) = self.entry_carrying_out(&decision.choice, next_entry) else {
                continue;
            };
            // The reason for waiting says as much already.
            let part = decision.part.filter(|&part| part != PackPart::Muster);
            let part = part.map(|part| format!(" ({})", part.label())).unwrap_or_default();
            let others: Vec<_> = decision.runners_up.iter().map(ToString::to_string).collect();
            let reasons = self.reasons.entry(entry).or_default();
            if let (Some(plan), Event::Turn { who, .. } | Event::Act { who, .. }) =
                (&decision.plan, &bout.log()[entry].event)
            {
                let side = bout.setup().entrant(*who).side;
                if plans.insert(side, plan) != Some(plan) {
                    reasons
                        .push(format!("the plan of {}: {plan}", bout.setup().sides[side.index()]));
                }
            }
            reasons.push(format!("{}{part}", decision.reason));
            reasons
                .extend((!others.is_empty()).then(|| format!("rather than {}", others.join(", "))));
        }
    }

    /// The first entry from `next_entry` on that shows `choice`. A defence may have to wait for a
    /// roll to stay conscious, and is never made if that fails.
    fn entry_carrying_out(&self, choice: &Choice, next_entry: usize) -> Option<usize> {
        // These have no line of their own.
        if matches!(choice, Choice::React(false) | Choice::Do(Act::EndTurn)) {
            return None;
        }
        let is_defence = matches!(choice, Choice::Defend(_));
        for (at, LogEntry { event, .. }) in self.log.iter().enumerate().skip(next_entry) {
            match event {
                Event::Roll(Roll { purpose: Purpose::Defence, .. }) | Event::Undefended { .. } => {
                    return Some(at);
                }
                Event::Out { .. } | Event::Turn { .. } if is_defence => return None,
                // It has no line of its own.
                Event::LevelChanged { .. } | Event::TurnBegan { .. } => {}
                _ if is_defence => {}
                _ => return Some(at),
            }
        }
        None
    }

    /// Plain or coloured text, a line at a time. Colour only repeats what the words say.
    pub fn terminal_lines(&self, coloured: bool) -> impl Iterator<Item = String> {
        let paint = move |style: Option<&str>, text: &str| {
            styled(style.filter(|_| coloured), &printable(text))
        };
        let title = [paint(Some(BOLD), &self.title()), paint(Some(DIM), &self.caption)];
        let lines = self.items().map(move |item| match item {
            TranscriptItem::Round(round) => {
                format!("\n{}", paint(Some(BOLD), &format!("Round {round}")))
            }
            TranscriptItem::Reason(reason) => {
                format!("      {}", paint(Some(DIM), &format!("> {reason}")))
            }
            TranscriptItem::Board(lines) => format!("\n{}", code_block(&lines)),
            TranscriptItem::Line(line) => match line.role {
                LineKind::Banner => format!("\n{}", paint(Some(BOLD), &line.text)),
                LineKind::Heading => format!("  {}", paint(self.line_style(&line), &line.text)),
                LineKind::Detail => {
                    let dice = line.faces.as_text().map(|dice| dice + " ").unwrap_or_default();
                    let text = paint(self.line_style(&line), &(dice + &line.text));
                    let modifiers =
                        line.modifiers.map(|sum| paint(Some(DIM), &format!(" ({sum})")));
                    format!("      {text}{}", modifiers.unwrap_or_default())
                }
            },
        });
        let summary = format!("\n{}", self.summary_page().terminal(coloured));
        title.into_iter().chain(lines).map(|line| line + "\n").chain([summary])
    }

    /// Markdown for a forum post.
    pub fn markdown_lines(&self) -> impl Iterator<Item = String> {
        let [title, caption] = [&self.title(), &self.caption].map(|text| escape_markdown(text));
        let lines = self.items().map(|item| match item {
            TranscriptItem::Round(round) => format!("\n### Round {round}\n"),
            TranscriptItem::Reason(reason) => format!("  - *{}*", escape_markdown(&reason)),
            // Without a paragraph before it, it would be taken for part of the list above.
            TranscriptItem::Board(lines) => format!("\nThe board:\n\n{}", code_block(&lines)),
            TranscriptItem::Line(line) => {
                let text = escape_markdown(&line.text);
                match line.role {
                    LineKind::Banner => format!("\n**{text}**\n"),
                    LineKind::Heading => format!("- **{text}**"),
                    LineKind::Detail => {
                        let dice = line.faces.as_text().map(|dice| format!("`{dice}` "));
                        let modifiers =
                            line.modifiers.map(|sum| format!(" ({})", escape_markdown(&sum)));
                        let [dice, modifiers] = [dice, modifiers].map(Option::unwrap_or_default);
                        let emphasis = if line.tone == Tone::Quiet { "" } else { "*" };
                        format!("  - {dice}{emphasis}{text}{emphasis}{modifiers}")
                    }
                }
            }
        });
        // The summary's title goes one level down, to be a section of this post.
        let summary = format!("\n#{}", self.summary_page().markdown(None));
        let lines = [format!("# {title}\n\n{caption}")].into_iter().chain(lines);
        lines.map(|line| line + "\n").chain([summary])
    }

    pub fn markdown(&self) -> String {
        self.markdown_lines().collect()
    }

    fn title(&self) -> String {
        format!("{}, under {}", self.setup.name, self.setup.rules.name)
    }

    fn items(&self) -> impl Iterator<Item = TranscriptItem> {
        let mut reasons = self.reasons.iter().peekable();
        let mut round = 0;
        let mut reasons_before = move |end: usize| -> Vec<_> {
            let due = std::iter::from_fn(|| reasons.next_if(|(at, _)| **at < end));
            due.flat_map(|(_, texts)| texts).cloned().map(TranscriptItem::Reason).collect()
        };
        let mut board = self.shows_board.then(|| BoardTracker::new(self.setup, self.log));
        let last_board =
            self.shows_board.then(|| BoardTracker::new(self.setup, self.log).after_round(u32::MAX));
        let lines = Narrator::new(self.setup, self.log).all().flat_map(move |line| {
            // The reason for an entry that has no line belongs with the line before, not the next.
            let mut items = reasons_before(line.entry);
            if line.round > round && line.role != LineKind::Banner {
                items.extend(
                    board
                        .as_mut()
                        .map(|board| TranscriptItem::Board(board.after_round(round).text())),
                );
                round = line.round;
                items.push(TranscriptItem::Round(round));
            }
            let own_reasons = reasons_before(line.entry + 1);
            items.push(TranscriptItem::Line(line));
            items.into_iter().chain(own_reasons)
        });
        lines.chain(last_board.map(|board| TranscriptItem::Board(board.text())))
    }

    fn line_style(&self, line: &NarrationLine) -> Option<&'static str> {
        match (line.tone, line.role) {
            (Tone::Good, _) => Some(GREEN),
            (Tone::Tiring, _) => Some(YELLOW),
            (Tone::Dire, _) => Some(BOLD_MAGENTA),
            (Tone::Quiet, LineKind::Heading) => {
                Some(SIDE_STYLES[self.setup.entrant(line.who?).side.index() % SIDE_STYLES.len()])
            }
            (Tone::Quiet, _) => line.faces.is_triple().then_some(YELLOW),
        }
    }

    fn summary_page(&self) -> Page {
        let BoutSummary { headline, deciding_blow, mut sentences, fighters } =
            BoutSummary::of_log(self.setups, self.log);
        sentences.extend(deciding_blow);
        let titles =
            ["Attacks", "On target", "Rests", "Turns lost", "Rolls spoilt", "FP lost", "HP lost"];
        let is_shown = |title: &str| title != "FP lost" || self.setup.host().has_fp();
        let mut table =
            TextTable::new("Fighter", titles.into_iter().filter(|title| is_shown(title)));
        for id in self.setup.ids_by_side() {
            let tally = &fighters[id.index()];
            let [fp, hp] = [tally.fp_lost, tally.hp_lost];
            let counts = [
                tally.attacks,
                tally.hits,
                tally.rests,
                tally.turns_lost,
                tally.spoilt_rolls,
                fp,
                hp,
            ];
            table.row(self.setup.name_of(id), {
                let shown = titles.into_iter().zip(counts).filter(|(title, _)| is_shown(title));
                shown.map(|(_, count)| count.to_string())
            });
        }
        let mut page = Page::new("How it went");
        page.verdict([headline].into_iter().chain(sentences));
        page.table(table);
        page
    }
}
