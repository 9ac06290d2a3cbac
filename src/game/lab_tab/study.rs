//! Builds each [`Study`] from what is open, with the command line that would give the same.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::command_line::{arguments_for, arguments_for_each};
use super::scorecard_form::ScorecardForm;
use crate::content::{Design, Goal, Problems, RulesetSpec};
use crate::game::workbench::{Source, WorkKind, Workbench};
use crate::lab::{
    Batch, FairFight, FightRole, Measure, Report, Results, ReturnedBouts, RunProgress, Scorecard,
    ScoredRule, Study, StudyResults, Sweep, Variant, VariedSetting, shell_line,
};
use crate::page::{Page, PageCommand};
use crate::platform::files;

/// A question for the lab, checked and ready to play.
pub struct PlannedStudy {
    pub study: Study,
    pub batch: Batch,
    /// Absent if something about the design is in no file and no flag.
    pub command: Option<String>,
    pub(super) scored: Option<ScoredWork>,
}

/// The goals and fights of a scorecard, as they were when it was planned.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ScoredWork {
    pub goals: Vec<Goal>,
    pub fights: Vec<(Source, Design)>,
    pub searches: bool,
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

impl PlannedStudy {
    /// The open rule and fight against what the verdict measures from.
    pub fn changes(bench: &Workbench, size: StudySize) -> Result<Self, Problems> {
        let now = open_variant(bench)?;
        let rule = open_rule(bench);
        if bench.baseline_design() == bench.design() {
            let words = now.arguments.clone();
            return Ok(Self::new(report_on(vec![now]), "sim", words, size));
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
        let mut study = Self::new(report_on(vec![before, now]), "compare", words, size);
        if let (None, [Some(before), Some(now)]) = (&study.command, commands) {
            study = study.with_command(Some(format!("{before}; {now}")));
        }
        Ok(study)
    }

    /// The same bouts of the open fight under each rule, as it now is.
    pub fn rules(bench: &Workbench, rules: &[Source], size: StudySize) -> Result<Self, Problems> {
        if rules.len() < 2 {
            return Err(Problems::new("Tick a rule to compare the open one with."));
        }
        let variants = variants_under(bench, rules)?;
        Ok(Self::new(report_on(variants), "compare", arguments_for_each(bench, rules), size))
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
        Ok(Self::new(
            Study::Sweep { sweep: sweep.into(), plays_styles: false, question: None },
            "sweep",
            words,
            size,
        ))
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
        Ok(Self::new(
            Study::Sweep {
                sweep: sweep.into(),
                plays_styles: true,
                question: Some(question.clone()),
            },
            "sweep",
            words,
            size,
        ))
    }

    /// Pools the results in `folder`.
    pub fn playtests(
        folder: Option<&Path>,
        skipped: &[String],
        size: StudySize,
    ) -> Result<Self, Problems> {
        let folder = folder.filter(|_| !results_in(folder).is_empty());
        let folder = folder.ok_or_else(|| Problems::new("There are no results yet."))?;
        let plan = Study::Playtests { paths: vec![folder.into()], skipped: skipped.into() };
        Ok(Self::new(plan, "playtests", [folder.display().to_string()], size))
    }

    /// The open rule's scorecard. If it `searches`, that of the best numbers that are found.
    pub fn scorecard(
        bench: &Workbench,
        form: &ScorecardForm,
        searches: bool,
        size: StudySize,
    ) -> Result<Self, Problems> {
        let fit = if searches { form.to_fit(bench)? } else { Vec::new() };
        let words = scorecard_arguments(bench, form, &fit).unwrap_or_default();
        let flags = words.first().map(|name| vec!["--rules".to_owned(), name.clone()]);
        let rule = ScoredRule { spec: bench.design().rules().clone(), flags };
        let card = Scorecard::new(rule, &form.fights(bench), bench.goals_and_fights()?, fit)?;

        let of_roles = FightRole::VARIANTS.iter().map(|&role| form.source(role, bench));
        let of_goals =
            bench.goals().iter().map(|goal| bench.source_of_fight(&goal.scored.scenario));
        let with_fight =
            |source: Source| Some((source.clone(), bench.fight(&source).ok()?.clone()));
        let fights = of_roles.chain(of_goals).filter_map(with_fight).collect();
        Ok(Self {
            scored: Some(ScoredWork { goals: bench.goals().to_vec(), fights, searches }),
            ..Self::new(Study::Scorecard(card.into()), "scorecard", words, size)
        })
    }

    /// Saves a comparison from playing the bouts that have given these `results` already.
    pub fn start_from(&mut self, results: Results) {
        if let Study::Report(report) = &mut self.study {
            report.known = Some(results);
        }
    }

    /// The rules that it sets against one another.
    pub fn compared_rules(&self) -> Vec<RulesetSpec> {
        let Study::Report(report) = &self.study else { return Vec::new() };
        report.variants.iter().map(|variant| variant.design.rules().clone()).collect()
    }

    fn new(study: Study, verb: &str, words: impl AsRef<[String]>, size: StudySize) -> Self {
        let words = words.as_ref();
        let has_styles_flag =
            verb == "compare" || matches!(study, Study::Sweep { plays_styles: true, .. });
        let styles = if has_styles_flag { " --styles" } else { "" };
        let command = (!words.is_empty())
            .then(|| format!("winded {verb} {} {}{styles}", shell_line(words), size.flags()));
        Self { study, batch: Batch::new(size.seed, size.bouts), command: None, scored: None }
            .with_command(command)
    }

    fn with_command(mut self, command: Option<String>) -> Self {
        match &mut self.study {
            Study::Report(report) => report.command.clone_from(&command),
            Study::Scorecard(card) => card.command.clone_from(&command),
            _ => {}
        }
        Self { command, ..self }
    }

    /// Reports each page as it comes, and the last with its results. If it is cancelled, they cover
    /// the bouts that were played.
    pub async fn play(self, progress: &RunProgress, report: &dyn Fn(Page, Option<StudyResults>)) {
        // A sweep's page has no place of its own for the command.
        let command = self.command.filter(|_| matches!(self.study, Study::Sweep { .. }));
        let with_command = |mut page: Page| {
            page.commands(command.iter().map(|line| PageCommand::new("To repeat this", line)));
            page
        };
        let preview = |page| report(with_command(page), None);
        let results = self.study.play(self.batch, progress, Some(&preview)).await;
        report(with_command(results.page()), Some(results));
    }
}

fn report_on(variants: Vec<Variant>) -> Study {
    Study::Report(Report::new(variants).into())
}

/// `None` unless the rule and every fight are just as their files have them.
fn scorecard_arguments(
    bench: &Workbench,
    form: &ScorecardForm,
    fit: &[VariedSetting],
) -> Option<Vec<String>> {
    let saved = |kind, source: &Source| {
        let is_draft = bench.shelf(kind).entry(source).is_some_and(|entry| entry.is_draft);
        source.argument().filter(|_| !is_draft)
    };
    let mut words =
        vec![saved(WorkKind::Rule, open_rule(bench))?, "--host".into(), bench.host().to_string()];
    for &role in FightRole::VARIANTS {
        let fight = saved(WorkKind::Fight, &form.source(role, bench))?;
        if fight != role.usual_fight(bench.host()) {
            words.extend(["--fight".into(), format!("{role}={fight}")]);
        }
    }
    for goal in bench.goals() {
        saved(WorkKind::Fight, &bench.source_of_fight(&goal.scored.scenario))?;
    }
    words.extend(fit.iter().flat_map(|varied| flag_with_values("--fit", varied)));
    Some(words)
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
    flag_with_values("--vary", varied)
}

fn flag_with_values(flag: &str, varied: &VariedSetting) -> [String; 2] {
    [flag.to_owned(), format!("{}={}", varied.key, varied.values.join(","))]
}
