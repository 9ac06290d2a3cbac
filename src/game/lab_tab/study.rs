//! What the Lab tab can be asked, and how each question is played.

use std::path::{Path, PathBuf};

use super::command_line::{arguments_for, arguments_for_each};
use crate::content::{Design, Problems, RulesetSpec};
use crate::game::workbench::{Source, WorkKind, Workbench};
use crate::lab::{
    Batch, FairFight, Measure, Playtests, Report, Results, ReturnedBouts, RunProgress, Sweep,
    Variant, VariedSetting, shell_line,
};
use crate::page::{Page, PageCommand};
use crate::platform::files;

/// A question for the lab, checked and ready to play.
pub struct Study {
    plan: StudyPlan,
    batch: Batch,
    /// The results of a comparison, if its bouts have been played already.
    pub known: Option<Results>,
    /// Absent if something about the design is in no file and no flag.
    pub command: Option<String>,
}

enum StudyPlan {
    Compare(Box<Report>),
    Sweep(Box<Sweep>),
    FairFight(Box<Sweep>, FairFight),
    /// A folder of results, and what was wrong with those that could not be put in it.
    Playtests(PathBuf, Vec<String>),
}

impl StudyPlan {
    fn compare(variants: Vec<Variant>) -> Self {
        Self::Compare(Report::new(variants).into())
    }
}

/// How many bouts, of which seed.
#[derive(Clone, Copy)]
pub struct StudySize {
    pub seed: u64,
    pub bouts: u64,
}

/// The files that pooling `folder` would read.
pub fn results_in(folder: Option<&Path>) -> Vec<PathBuf> {
    let folders =
        Vec::from_iter(folder.filter(|folder| files::is_folder(folder)).map(PathBuf::from));
    ReturnedBouts::files_in(&folders).collect()
}

impl Study {
    /// The open rule and fight against what the verdict measures from.
    pub fn changes(bench: &Workbench, size: StudySize) -> Result<Self, Problems> {
        let now = open_variant(bench)?;
        let rule = open_rule(bench);
        if bench.baseline_design() == bench.design() {
            let words = now.arguments.clone();
            return Ok(Self::new(StudyPlan::compare(vec![now]), "sim", words, size));
        }
        let mut before = variant(bench, rule, bench.baseline_design())?;
        let now = if before.label == now.label {
            before = before.with_label("Before");
            now.with_label("Now")
        } else {
            now
        };
        // With nothing but `--set` to tell them apart, `compare` plays without it and with it.
        let is_as_saved =
            !before.arguments.is_empty() && !before.arguments.contains(&"--set".into());
        let words = if is_as_saved { now.arguments.clone() } else { Vec::new() };
        let commands = [&before, &now].map(|variant| variant.command("sim", &size.flags()));
        let mut study = Self::new(StudyPlan::compare(vec![before, now]), "compare", words, size);
        if let (None, [Some(before), Some(now)]) = (&study.command, commands) {
            study.command = Some(format!("{before}; {now}"));
        }
        Ok(study)
    }

    /// The same bouts of the open fight under each rule, as it now is.
    pub fn rules(bench: &Workbench, rules: &[Source], size: StudySize) -> Result<Self, Problems> {
        if rules.len() < 2 {
            return Err(Problems::new("Tick a rule to compare the open one with."));
        }
        let variants = variants_under(bench, rules)?;
        Ok(Self::new(
            StudyPlan::compare(variants),
            "compare",
            arguments_for_each(bench, rules),
            size,
        ))
    }

    /// The open rule and fight with one or two settings varied. With no `measure`, it is the fight's own.
    pub fn sweep(
        bench: &Workbench,
        varied: Vec<VariedSetting>,
        measure: Option<Measure>,
        size: StudySize,
    ) -> Result<Self, Problems> {
        let mut base = open_variant(bench)?;
        base.headline_measure = measure.unwrap_or(base.headline_measure);
        let sweep = Sweep::new(std::slice::from_ref(&base), varied)?;
        let mut words = base.arguments;
        if !words.is_empty() {
            words.extend(sweep.settings().flat_map(vary_flag));
            words.extend(
                measure.iter().flat_map(|measure| ["--measure", measure.key()].map(String::from)),
            );
        }
        Ok(Self::new(StudyPlan::Sweep(Box::new(sweep)), "sweep", words, size))
    }

    /// Answers `question` about the open fight with no fatigue, and under the open rule.
    pub fn fair_fight(
        bench: &Workbench,
        question: &FairFight,
        size: StudySize,
    ) -> Result<Self, Problems> {
        let mut rules = vec![Source::BuiltIn("none".into()), open_rule(bench).clone()];
        rules.dedup();
        let sweep = question.sweep(variants_under(bench, &rules)?)?;
        let mut words = arguments_for_each(bench, &rules);
        if !words.is_empty() {
            let (measure, target) = question.measure_and_target();
            words.extend(vary_flag(&sweep.across));
            words.extend(
                ["--measure", measure.key(), "--target", &target.to_string()].map(String::from),
            );
        }
        Ok(Self::new(StudyPlan::FairFight(sweep.into(), question.clone()), "sweep", words, size))
    }

    /// Pools the results in `folder`.
    pub fn playtests(
        folder: Option<&Path>,
        skipped: &[String],
        size: StudySize,
    ) -> Result<Self, Problems> {
        let folder = folder.filter(|_| !results_in(folder).is_empty());
        let folder = folder.ok_or_else(|| Problems::new("There are no results yet."))?;
        let plan = StudyPlan::Playtests(folder.into(), skipped.into());
        Ok(Self::new(plan, "playtests", [folder.display().to_string()], size))
    }

    /// Whether its results would differ under another design.
    pub fn is_about_design(&self) -> bool {
        !matches!(self.plan, StudyPlan::Playtests(..))
    }

    /// The rules that it sets against one another.
    pub fn compared_rules(&self) -> Vec<RulesetSpec> {
        let StudyPlan::Compare(report) = &self.plan else { return Vec::new() };
        report.variants.iter().map(|variant| variant.design.rules().clone()).collect()
    }

    /// Gives a comparison its author's title and note.
    pub fn with_heading(mut self, title: &str, note: &str) -> Self {
        if let StudyPlan::Compare(report) = &mut self.plan {
            report.title = title.into();
            report.note = note.into();
        }
        self
    }

    fn new(plan: StudyPlan, verb: &str, words: impl AsRef<[String]>, size: StudySize) -> Self {
        let words = words.as_ref();
        let styles =
            if verb == "sim" || matches!(plan, StudyPlan::Sweep(_) | StudyPlan::Playtests(..)) {
                ""
            } else {
                " --styles"
            };
        let command = (!words.is_empty())
            .then(|| format!("winded {verb} {} {}{styles}", shell_line(words), size.flags()));
        Self { plan, batch: Batch::new(size.seed, size.bouts), known: None, command }
    }

    /// Reports the page, and again once the other styles have been played. If it is cancelled, the
    /// page covers the bouts that were played.
    pub async fn play(self, progress: &RunProgress, report: &dyn Fn(Page)) {
        let Self { plan, batch, known, command } = self;
        let with_command = |mut page: Page| {
            page.commands(command.iter().map(|line| PageCommand::new("To repeat this", line)));
            page
        };
        report(match plan {
            StudyPlan::Compare(plan) => {
                let results = match known {
                    Some(known) => known,
                    None => batch.play(&plan.variants, progress).await,
                };
                Report { command, ..*plan }.play_on(results, batch, progress, report).await
            }
            StudyPlan::Sweep(sweep) => with_command(sweep.play(batch, progress).await.page()),
            StudyPlan::Playtests(folder, skipped) => {
                let mut returned = ReturnedBouts::read(&[folder]).await;
                returned.skipped.extend(skipped);
                let playtests = Playtests::pool(returned, batch, progress).await;
                report(playtests.page());
                playtests.with_ai_figures(progress).await.page()
            }
            StudyPlan::FairFight(sweep, question) => {
                let results = sweep.play(batch, progress).await;
                report(with_command(results.page_answering(&question)));
                with_command(results.with_styles(progress).await.page_answering(&question))
            }
        });
    }
}

impl StudySize {
    fn flags(self) -> String {
        format!("--seed {} --bouts {}", self.seed, self.bouts)
    }
}

fn open_rule(bench: &Workbench) -> &Source {
    &bench.opened(WorkKind::Rule).0.item.source
}

fn open_variant(bench: &Workbench) -> Result<Variant, Problems> {
    variant(bench, open_rule(bench), bench.design())
}

fn variants_under(bench: &Workbench, rules: &[Source]) -> Result<Vec<Variant>, Problems> {
    let under = |rule| variant(bench, rule, &bench.design().under(bench.rule(rule)?));
    rules.iter().map(under).collect()
}

/// `design`, which was made from the open fight and `rule`, under the title of its rule.
fn variant(bench: &Workbench, rule: &Source, design: &Design) -> Result<Variant, Problems> {
    let variant = Variant::new(&design.rules().name, design.clone())?;
    Ok(variant.with_arguments(arguments_for(bench, rule, design)))
}

fn vary_flag(varied: &VariedSetting) -> [String; 2] {
    ["--vary".to_owned(), format!("{}={}", varied.key, varied.values.join(","))]
}
