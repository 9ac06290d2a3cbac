//! What is wrong with a file or a setting, where, and what to do about it.

use std::{fmt, ops::Range, sync::Arc};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, NamedSource, miette};

use super::{
    key_path::KeyPath,
    spelling::{same_name, suggest},
};
use crate::platform::{
    files::FileError,
    text::{printable, printable_lines},
};

/// The name and text of a file that a problem is in.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

/// Which part of a `key = value` to underline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Underline {
    Key,
    #[default]
    Value,
    /// The row and column of one character in a block of text, counted from 0.
    Character(u16, u16),
}

/// One thing that is wrong.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problem {
    pub(super) message: String,
    /// What would mend it, where that is known.
    pub(super) help: Option<String>,
    /// The value at fault. A document looks up its `location` from this.
    pub(super) path: KeyPath,
    pub(super) underline: Underline,
    pub(super) location: Option<(Arc<SourceFile>, Range<usize>)>,
}

impl Problem {
    /// A problem with no location in a file yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    /// Adds advice.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn at(mut self, path: &KeyPath) -> Self {
        self.path = path.clone();
        self
    }

    pub(crate) fn underlining(self, underline: Underline) -> Self {
        Self { underline, ..self }
    }

    /// The line and column, counted from 1, if the problem is in a file.
    pub fn position(&self) -> Option<(usize, usize)> {
        let (source, span) = self.location.as_ref()?;
        let before = source.text.get(..span.start)?;
        let line = before.rsplit('\n').next().unwrap_or_default();
        Some((before.matches('\n').count() + 1, line.chars().count() + 1))
    }

    /// The problem with its line quoted and the fault underlined.
    fn render(&self, colour: bool) -> String {
        /// A longer line would bury the message, so it is cited and not quoted.
        const MAX_QUOTED_LINE: usize = 400;

        let unquoted = format!("error: {self}\n");
        let (Some((source, span)), Some((line, _))) = (&self.location, self.position()) else {
            return unquoted;
        };
        let mut quoted = source.text.lines().skip(line.saturating_sub(2)).take(3);
        if source.text.is_empty() || quoted.any(|line| line.len() > MAX_QUOTED_LINE) {
            return unquoted;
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
        handler.render_report(&mut text, report.as_ref()).map_or(unquoted, |()| text)
    }
}

impl From<String> for Problem {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some((source, _)), Some((line, column))) = (&self.location, self.position()) {
            write!(f, "{}:{line}:{column}: ", printable(&source.name))?;
        }
        f.write_str(&printable(&self.message))?;
        match &self.help {
            Some(help) => write!(f, "; {}", printable(help)),
            None => Ok(()),
        }
    }
}

/// Everything that is wrong, so that a file can be mended in one go.
#[derive(Clone, Default, PartialEq)]
pub struct Problems(pub(super) Vec<Problem>);

impl Problems {
    /// The most that are shown; a file with more is probably not meant for Winded at all.
    const MAX_SHOWN: usize = 50;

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
        self.joined(|problem| problem.render(colour))
    }

    pub(super) fn joined(&self, show: impl Fn(&Problem) -> String) -> String {
        let hidden = self.0.len().saturating_sub(Self::MAX_SHOWN);
        let more = (hidden > 0).then(|| format!("and {hidden} more"));
        self.iter().take(Self::MAX_SHOWN).map(show).chain(more).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn add(&mut self, path: &KeyPath, problem: impl Into<Problem>) {
        self.0.push(problem.into().at(path));
    }

    /// Records the problems of `result`, if any, so that checking can go on and find the rest.
    pub(crate) fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|problems| self.0.extend(problems.into().0)).ok()
    }

    /// As [`Self::keep`], putting at `path` each problem that has no location in a file yet.
    pub(crate) fn keep_at<T>(
        &mut self,
        path: &KeyPath,
        result: Result<T, impl Into<Self>>,
    ) -> Option<T> {
        let blamed =
            |problem: Problem| if problem.location.is_none() { problem.at(path) } else { problem };
        result.map_err(|problems| self.0.extend(problems.into().0.into_iter().map(blamed))).ok()
    }

    /// The same problems, found in a table that is at `path` in its file.
    pub(crate) fn under(mut self, path: &KeyPath) -> Self {
        self.0.iter_mut().for_each(|problem| problem.path = path.join(&problem.path));
        self
    }

    /// The same problems, said to lie in the settings of the fighter called `name`.
    pub(crate) fn about(mut self, name: &str) -> Self {
        self.0.iter_mut().for_each(|problem| {
            problem.message = format!("with {name}'s own settings, {}", problem.message);
        });
        self
    }

    /// `value` if nothing is wrong.
    pub(crate) fn into_result<T>(self, value: T) -> Result<T, Self> {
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
        f.write_str(&self.joined(Problem::to_string))
    }
}

// The derived form would print the whole of each file.
impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Problems {}

/// The position of `name` among `names`. `what` says what they name, for the error.
pub fn index_of_name<'a>(
    what: &str,
    name: &str,
    names: impl Iterator<Item = &'a str>,
) -> Result<usize, Problem> {
    let names: Vec<&str> = names.collect();
    names.iter().position(|known| same_name(known, name)).ok_or_else(|| {
        Problem::new(format!("there is no {what} called `{name}`")).help(suggest(name, names))
    })
}
