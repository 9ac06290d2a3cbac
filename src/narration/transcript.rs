//! A whole bout set in type, for a terminal or a forum.

use std::collections::BTreeMap;

use super::{Line, Narrator, Role, Summary};
use crate::{
    combat::{LogEntry, Setup, Tone},
    lab::{
        page::{Page, Table, escape_markdown},
        replay::Playthrough,
    },
    platform::text::printable,
};

/// A bout's narration, with its title above and its summary below.
#[derive(Debug, Clone)]
pub struct Transcript<'a> {
    /// Who fought, and under what rules.
    pub setup: &'a Setup,
    /// What happened.
    pub log: &'a [LogEntry],
    /// What else is needed to see this bout again, such as its seed.
    pub caption: String,
    /// Remarks to print under the heading at or after each index of the log: the AI's reasons.
    pub asides: BTreeMap<usize, Vec<String>>,
}

/// A piece of the transcript, in reading order.
enum Passage {
    Round(u32),
    Line(Line),
    Aside(String),
}

/// The terminal's select-graphic-rendition codes.
mod ink {
    pub const BOLD: &str = "1";
    pub const FAINT: &str = "2";
    pub const GOOD: &str = "32";
    pub const TIRING: &str = "33";
    pub const DIRE: &str = "1;35";
    pub const SIDES: [&str; 4] = ["1;34", "1;38;5;208", "1;36", "1;37"];
}

impl<'a> Transcript<'a> {
    /// The bout as far as it has been played.
    pub fn of(bout: &'a Playthrough) -> Self {
        let caption = format!("Seed {}, bout {}", bout.seed(), bout.index());
        Self { setup: bout.setup(), log: bout.log(), caption, asides: BTreeMap::new() }
    }

    /// Adds the AI's reason for each of its choices, and the choices that it weighed against it.
    pub fn explain(&mut self, bout: &Playthrough) {
        for (entry, decision) in bout.decisions() {
            let role = decision.role.map(|role| format!(" ({})", role.label())).unwrap_or_default();
            let others: Vec<_> = decision
                .runners_up
                .iter()
                .map(|it| format!("{} (−{:.2})", it.label, it.behind))
                .collect();
            let remarks = self.asides.entry(entry).or_default();
            remarks.push(format!("{}{role}", decision.reason));
            remarks
                .extend((!others.is_empty()).then(|| format!("rather than {}", others.join(", "))));
        }
    }

    /// Plain or coloured text. Colour only repeats what the words say.
    pub fn terminal(&self, coloured: bool) -> String {
        let paint = |code: Option<&str>, text: &str| match code {
            Some(code) if coloured => format!("\u{1b}[{code}m{}\u{1b}[0m", printable(text)),
            _ => printable(text),
        };
        let mut lines =
            vec![paint(Some(ink::BOLD), &self.title()), paint(Some(ink::FAINT), &self.caption)];
        lines.extend(self.passages().into_iter().map(|passage| match passage {
            Passage::Round(round) => {
                format!("\n{}", paint(Some(ink::BOLD), &format!("Round {round}")))
            }
            Passage::Aside(aside) => {
                format!("      {}", paint(Some(ink::FAINT), &format!("> {aside}")))
            }
            Passage::Line(line) => match line.role {
                Role::Banner => format!("\n{}", paint(Some(ink::BOLD), &line.text)),
                Role::Heading => format!("  {}", paint(self.ink(&line), &line.text)),
                Role::Detail => {
                    let workings = line
                        .workings
                        .as_ref()
                        .map(|sum| paint(Some(ink::FAINT), &format!(" ({sum})")));
                    format!(
                        "      {}{}",
                        paint(self.ink(&line), &with_dice(&line)),
                        workings.unwrap_or_default()
                    )
                }
            },
        }));
        format!("{}\n\n{}", lines.join("\n"), self.summary().terminal(coloured))
    }

    /// Markdown for a forum post.
    pub fn markdown(&self) -> String {
        let mut lines = vec![format!(
            "# {}\n\n{}",
            escape_markdown(&self.title()),
            escape_markdown(&self.caption)
        )];
        lines.extend(self.passages().into_iter().map(|passage| match passage {
            Passage::Round(round) => format!("\n### Round {round}\n"),
            Passage::Aside(aside) => format!("  - *{}*", escape_markdown(&aside)),
            Passage::Line(line) => {
                let text = escape_markdown(&line.text);
                match line.role {
                    Role::Banner => format!("\n**{text}**\n"),
                    Role::Heading => format!("- **{text}**"),
                    Role::Detail => {
                        let dice = line
                            .faces
                            .written()
                            .map(|dice| format!("`{dice}` "))
                            .unwrap_or_default();
                        let workings = line
                            .workings
                            .map(|sum| format!(" ({})", escape_markdown(&sum)))
                            .unwrap_or_default();
                        let stress = if line.tone == Tone::Quiet { "" } else { "*" };
                        format!("  - {dice}{stress}{text}{stress}{workings}")
                    }
                }
            }
        }));
        // The summary's title goes one level down, to be a section of this post.
        format!("{}\n\n#{}", lines.join("\n").trim_end(), self.summary().markdown(None))
    }

    fn title(&self) -> String {
        format!("{}, under {}", self.setup.name, self.setup.rules.name)
    }

    fn passages(&self) -> Vec<Passage> {
        let (mut passages, mut round) = (Vec::new(), 0);
        let mut asides = self.asides.iter().peekable();
        for line in Narrator::new(self.setup, self.log).all() {
            if line.round > round && line.role != Role::Banner {
                round = line.round;
                passages.push(Passage::Round(round));
            }
            let entry = line.entry;
            passages.push(Passage::Line(line));
            while let Some((_, remarks)) = asides.next_if(|(at, _)| **at <= entry) {
                passages.extend(remarks.iter().cloned().map(Passage::Aside));
            }
        }
        passages
    }

    fn ink(&self, line: &Line) -> Option<&'static str> {
        match (line.tone, line.role) {
            (Tone::Good, _) => Some(ink::GOOD),
            (Tone::Tiring, _) => Some(ink::TIRING),
            (Tone::Dire, _) => Some(ink::DIRE),
            (Tone::Quiet, Role::Heading) => {
                Some(ink::SIDES[self.setup.entrant(line.who?).side.index() % ink::SIDES.len()])
            }
            (Tone::Quiet, _) => line.faces.is_triple().then_some(ink::TIRING),
        }
    }

    fn summary(&self) -> Page {
        let Summary { headline, sentences, accounts } = Summary::of(self.setup, self.log);
        let mut table = Table::new(
            "Fighter",
            ["Attacks", "On target", "Rests", "Turns lost", "Rolls spoilt", "FP lost", "HP lost"],
        );
        for (id, it) in self.setup.ids().zip(accounts) {
            let counts = [
                it.attacks,
                it.hits,
                it.rests,
                it.turns_lost,
                it.spoilt_rolls,
                it.fp_lost.unsigned_abs(),
                it.injury.unsigned_abs(),
            ];
            table.row(self.setup.name_of(id), counts.map(|count| count.to_string()));
        }
        let mut page = Page::new("How it went");
        page.verdict([headline].into_iter().chain(sentences));
        page.table(table);
        page
    }
}

fn with_dice(line: &Line) -> String {
    line.faces.written().map_or_else(|| line.text.clone(), |dice| format!("{dice} {}", line.text))
}
