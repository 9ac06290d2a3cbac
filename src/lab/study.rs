//! Everything that the lab can be asked. The commands and the window both build a [`Study`], and
//! both take its page, its JSON and its CSV from [`StudyResults`].

use std::path::PathBuf;

use serde::{Serialize, Serializer};

use super::{
    Batch, FairFight, Playtests, Report, Results, ReturnedBouts, RunProgress, Scorecard, Scores,
    Sweep, TacticsSearch, Variant,
};
use super::{sweep::SweepResults, tactics::TacticsResults};
use crate::page::{CsvFigures, Page};

/// A question, checked and ready to play.
#[derive(Clone, Debug)]
pub enum Study {
    /// How one variant goes. With `has_detail`, each fighter's figures too.
    Sim {
        variant: Box<Variant>,
        has_detail: bool,
    },
    Compare {
        variants: Vec<Variant>,
        plays_styles: bool,
        has_detail: bool,
    },
    /// With a `question`, its answer is in whole foes.
    Sweep {
        sweep: Box<Sweep>,
        plays_styles: bool,
        question: Option<FairFight>,
    },
    Tactics(Box<TacticsSearch>),
    Report(Box<Report>),
    Scorecard(Box<Scorecard>),
    /// The files or folders of results, and what was wrong with any that never got into one.
    Playtests {
        paths: Vec<PathBuf>,
        skipped: Vec<String>,
    },
}

pub enum StudyResults {
    Sim { results: Results, has_detail: bool },
    Compare { results: Results, has_detail: bool },
    Sweep { results: Box<SweepResults>, question: Option<FairFight> },
    Tactics(Box<TacticsResults>),
    Report { results: Results, page: Page },
    Scorecard(Box<Scores>),
    Playtests(Playtests),
}

impl Study {
    /// Plays it. A study that takes several steps has `preview` show its page after each, if there is
    /// anywhere to show it. If it is cancelled, the results cover the bouts that were played.
    pub async fn play(
        self,
        batch: Batch,
        progress: &RunProgress,
        preview: Option<&dyn Fn(Page)>,
    ) -> StudyResults {
        let show =
            |page: &dyn Fn() -> Page| preview.into_iter().for_each(|preview| preview(page()));
        match self {
            Self::Sim { variant, has_detail } => {
                StudyResults::Sim { results: batch.play(&[*variant], progress).await, has_detail }
            }
            Self::Compare { variants, plays_styles, has_detail } => {
                let play = async |variants: &[Variant]| batch.play(variants, progress).await;
                let mut results = play(&variants).await;
                if plays_styles {
                    results = results.with_styles(progress, play).await;
                }
                StudyResults::Compare { results, has_detail }
            }
            Self::Sweep { sweep, plays_styles, question } => {
                let mut results = sweep.play(batch, progress).await;
                if plays_styles {
                    show(&|| sweep_page(&results, question.as_ref()));
                    results = results.with_styles(progress).await;
                }
                StudyResults::Sweep { results: results.into(), question }
            }
            Self::Tactics(search) => {
                StudyResults::Tactics(search.play(batch, progress).await.into())
            }
            Self::Report(report) => {
                let (results, page) = Box::pin(report.play(batch, progress, preview)).await;
                StudyResults::Report { results, page }
            }
            Self::Scorecard(card) => {
                let scores =
                    Box::pin(card.play(batch, progress, |scores| show(&|| scores.page()))).await;
                StudyResults::Scorecard(scores.into())
            }
            Self::Playtests { paths, skipped } => {
                let mut returned = ReturnedBouts::read(&paths).await;
                returned.skipped.extend(skipped);
                let playtests = Playtests::pool(returned, batch, progress).await;
                show(&|| playtests.page());
                StudyResults::Playtests(playtests.with_ai_figures(progress).await)
            }
        }
    }
}

fn sweep_page(results: &SweepResults, question: Option<&FairFight>) -> Page {
    question.map_or_else(|| results.page(), |question| results.page_answering(question))
}

impl StudyResults {
    pub fn page(&self) -> Page {
        match self {
            Self::Sim { results, has_detail } | Self::Compare { results, has_detail } => {
                results.page(*has_detail)
            }
            Self::Sweep { results, question } => sweep_page(results, question.as_ref()),
            Self::Tactics(results) => results.page(),
            Self::Report { page, .. } => page.clone(),
            Self::Scorecard(scores) => scores.page(),
            Self::Playtests(playtests) => playtests.page(),
        }
    }

    pub fn csv(&self) -> CsvFigures {
        match self {
            Self::Sim { results, .. }
            | Self::Compare { results, .. }
            | Self::Report { results, .. } => results.csv(),
            Self::Sweep { results, .. } => results.csv(),
            Self::Tactics(results) => results.csv(),
            Self::Scorecard(scores) => scores.csv(),
            Self::Playtests(playtests) => playtests.csv(),
        }
    }
}

/// Its JSON. A sweep's is written a cell at a time, since it may be too large to build first.
impl Serialize for StudyResults {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Sim { results, .. } => results.variant_json(0).serialize(serializer),
            Self::Compare { results, .. } | Self::Report { results, .. } => {
                results.json().serialize(serializer)
            }
            Self::Sweep { results, .. } => results.json().serialize(serializer),
            Self::Tactics(results) => results.json().serialize(serializer),
            Self::Scorecard(scores) => scores.json().serialize(serializer),
            Self::Playtests(playtests) => playtests.json().serialize(serializer),
        }
    }
}
