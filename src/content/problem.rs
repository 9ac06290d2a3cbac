//! What is wrong with a file or a setting, where, and what to do about it.

use std::{fmt, ops::Range, sync::Arc};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, NamedSource, miette};

use super::trail::Trail;
use crate::platform::{
    files::FileError,
    text::{printable, printable_lines},
};

/// A text that problems can point into.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Source {
    pub name: String,
    pub text: String,
}

/// Which part of a `key = value` to underline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Blame {
    Key,
    Value,
    /// One character of a block of text, counted from 0.
    Character {
        row: u16,
        column: u16,
    },
}

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The cause.
    pub message: String,
    /// What would mend it, where that is known.
    pub help: Option<String>,
    /// The value at fault, by which a document finds the line.
    pub(super) trail: Trail,
    pub(super) blame: Blame,
    pub(super) place: Option<(Arc<Source>, Range<usize>)>,
}

impl Problem {
    /// A problem that points nowhere yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: None,
            trail: Trail::default(),
            blame: Blame::Value,
            place: None,
        }
    }

    /// Adds advice.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(super) fn at(mut self, trail: &Trail) -> Self {
        self.trail = trail.clone();
        self
    }

    pub(super) fn at_key(self, trail: &Trail) -> Self {
        Self { blame: Blame::Key, ..self.at(trail) }
    }

    /// The line and column, counted from 1, if the problem is in a file.
    pub fn position(&self) -> Option<(usize, usize)> {
        let (source, span) = self.place.as_ref()?;
        let before = source.text.get(..span.start)?;
        let line = before.rsplit('\n').next().unwrap_or_default();
        Some((before.matches('\n').count() + 1, line.chars().count() + 1))
    }

    /// The problem with its line quoted and the fault underlined.
    fn render(&self, colour: bool) -> String {
        /// A longer line would bury the message, so it is cited and not quoted.
        const LONGEST_QUOTE: usize = 400;

        let Some((source, span)) = &self.place else {
            return format!("error: {self}\n");
        };
        let line = self.position().map_or(1, |(line, _)| line);
        let mut quoted = source.text.lines().skip(line.saturating_sub(2)).take(3);
        if source.text.is_empty() || quoted.any(|line| line.len() > LONGEST_QUOTE) {
            return format!("error: {self}\n");
        }
        let printed_offset =
            |at| source.text.get(..at).map_or(0, |text| printable_lines(text).len());
        let labels =
            vec![LabeledSpan::underline(printed_offset(span.start)..printed_offset(span.end))];
        let message = printable(&self.message);
        let report = match self.help.as_deref().map(printable) {
            Some(help) => miette!(labels = labels, help = help, "{message}"),
            None => miette!(labels = labels, "{message}"),
        }
        .with_source_code(NamedSource::new(printable(&source.name), printable_lines(&source.text)));
        let theme =
            if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler =
            GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_context_lines(1);
        let mut text = String::new();
        match handler.render_report(&mut text, report.as_ref()) {
            Ok(()) => text,
            Err(fmt::Error) => format!("error: {self}\n"),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some((source, _)), Some((line, column))) = (&self.place, self.position()) {
            write!(f, "{}:{line}:{column}: ", printable(&source.name))?;
        }
        f.write_str(&printable(&self.message))?;
        match &self.help {
            Some(help) => write!(f, "; {}", printable(help)),
            None => Ok(()),
        }
    }
}

/// Everything that is wrong, so that one reading is enough to mend a file.
#[derive(Clone, Default, PartialEq)]
pub struct Problems(pub(super) Vec<Problem>);

impl Problems {
    /// The most that are shown; a file with more is probably not meant for Winded at all.
    const SHOWN: usize = 50;

    /// Just one problem.
    pub fn new(message: impl Into<String>) -> Self {
        Problem::new(message).into()
    }

    /// Each problem, in the order of the file.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Problem> {
        self.0.iter()
    }

    /// The problems for a terminal, each with its line quoted.
    pub fn render(&self, colour: bool) -> String {
        let shown = self.iter().take(Self::SHOWN).map(|problem| problem.render(colour));
        shown.chain(self.unshown()).collect::<Vec<_>>().join("\n")
    }

    fn unshown(&self) -> Option<String> {
        (self.0.len() > Self::SHOWN).then(|| format!("and {} more", self.0.len() - Self::SHOWN))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn push(&mut self, problem: Problem) {
        self.0.push(problem);
    }

    /// Keeps a failure for later, so that the work can go on and find the rest.
    pub(super) fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|problems| self.0.extend(problems.into().0)).ok()
    }

    /// Blames `trail` for each problem that does not yet point into a file.
    pub(super) fn at(mut self, trail: &Trail) -> Self {
        for problem in self.0.iter_mut().filter(|problem| problem.place.is_none()) {
            problem.trail = trail.clone();
        }
        self
    }

    /// `value` if nothing is wrong.
    pub(super) fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl FromIterator<Self> for Problems {
    fn from_iter<I: IntoIterator<Item = Self>>(each: I) -> Self {
        Self(each.into_iter().flat_map(|problems| problems.0).collect())
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<FileError> for Problems {
    fn from(error: FileError) -> Self {
        Self::new(error.to_string())
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.iter().take(Self::SHOWN).map(Problem::to_string);
        f.write_str(&shown.chain(self.unshown()).collect::<Vec<_>>().join("\n"))
    }
}

// The derived form would print the whole of each file.
impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Problems {}
