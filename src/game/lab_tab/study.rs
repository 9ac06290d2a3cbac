//! What the Lab tab can be asked, and the command line that asks the same.

use std::path::{Path, PathBuf};

use crate::content::{Design, Problems, is_house_rule_key, value_text};
use crate::game::design::{LIBRARY, TunedDesign};
use crate::lab::{
    Batch, FairFight, Playtests, Report, Results, ReturnedBouts, RunProgress, Sweep, Variant,
    VariedSetting, shell_line, tell_namesakes_apart,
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
    /// With its question in words.
    FairFight(Box<Sweep>, String),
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
    let folders = Vec::from_iter(folder.filter(|it| files::is_folder(it)).map(PathBuf::from));
    ReturnedBouts::files_in(&folders).collect()
}

impl Study {
    /// The tuned design against the pinned baseline.
    pub fn changes(tuned: &TunedDesign, size: StudySize) -> Result<Self, Problems> {
        let now = variant("Now", tuned.saved(), tuned.design())?;
        if tuned.baseline() == tuned.design() {
            let words = now.arguments.clone();
            return Ok(Self::new(StudyPlan::compare(vec![now]), "sim", words, size));
        }
        // With nothing but `--set` to tell them apart, `compare` plays without it and with it.
        let words =
            if tuned.baseline() == tuned.saved() { now.arguments.clone() } else { Vec::new() };
        let before = variant("Before", tuned.baseline(), tuned.baseline())?;
        let commands = [&before, &now].map(|variant| variant.command("sim", &size.flags()));
        let mut study = Self::new(StudyPlan::compare(vec![before, now]), "compare", words, size);
        if let (None, [Some(before), Some(now)]) = (&study.command, commands) {
            study.command = Some(format!("{before}; {now}"));
        }
        Ok(study)
    }

    /// The same bouts under each ruleset. As on the command line, tweaks apply to all of them.
    pub fn rulesets(
        tuned: &TunedDesign,
        names: &[String],
        size: StudySize,
    ) -> Result<Self, Problems> {
        if names.len() < 2 {
            return Err(Problems::new("Tick at least two rulesets."));
        }
        let under = |name: &String| {
            let saved = tuned.saved().with_rules(&LIBRARY, name)?;
            let mut design = saved.clone();
            // A change to a house rule is for the ruleset that has that rule.
            let is_own = tuned.saved().rules() == saved.rules();
            let applies =
                |key: &str| is_own || (!is_house_rule_key(key) && saved.setting(key).is_ok());
            for change in tuned.changes().iter().filter(|change| applies(&change.key)) {
                design.set_value(&change.key, change.to.clone())?;
            }
            variant(&design.rules().title(), &saved, &design)
        };
        let mut variants = names.iter().map(under).collect::<Result<Vec<_>, _>>()?;
        tell_namesakes_apart(&mut variants);
        let under_first = tuned.saved().with_rules(&LIBRARY, &names[0])?;
        let mut words = arguments(&under_first, tuned.saved(), tuned.design());
        if let Some(flag) = words.iter().position(|word| word == "--rules") {
            words[flag + 1] = names.join(",");
        }
        if tuned.changes().iter().any(|change| is_house_rule_key(&change.key)) {
            // No one command line gives that change to just one of the rulesets.
            words.clear();
        }
        Ok(Self::new(StudyPlan::compare(variants), "compare", words, size))
    }

    /// The tuned design with one or two settings varied, each given as `KEY=VALUES`.
    pub fn sweep(tuned: &TunedDesign, axes: &[String], size: StudySize) -> Result<Self, Problems> {
        let base = variant(&tuned.design().rules().title(), tuned.saved(), tuned.design())?;
        let varied =
            axes.iter().map(|axis| VariedSetting::parse(axis)).collect::<Result<_, _>>()?;
        let sweep = Sweep::new(std::slice::from_ref(&base), varied)?;
        let mut words = base.arguments;
        if !words.is_empty() {
            words.extend(axes.iter().flat_map(|axis| ["--vary".to_owned(), axis.clone()]));
        }
        Ok(Self::new(StudyPlan::Sweep(Box::new(sweep)), "sweep", words, size))
    }

    /// Answers `question` with no fatigue, and under the rules of `design`, which was loaded as `saved`.
    pub fn fair_fight(
        saved: &Design,
        design: &Design,
        question: &FairFight,
        size: StudySize,
    ) -> Result<Self, Problems> {
        let own = variant(&design.rules().title(), saved, design)?;
        let without = Variant::new("none", design.with_rules(&LIBRARY, "none")?)?;
        // `--set` would change the rules of both.
        let mut words =
            if saved.rules() == design.rules() { own.arguments.clone() } else { Vec::new() };
        let bases =
            if without.design.rules() == design.rules() { vec![own] } else { vec![without, own] };
        let rulesets = bases.iter().map(|base| base.label.clone()).collect::<Vec<_>>().join(",");
        let sweep = question.sweep(bases)?;
        match words.iter().position(|word| word == "--rules") {
            Some(flag) if sweep.bases.len() > 1 => words[flag + 1].insert_str(0, "none,"),
            None if design.rules().is_built_in() && !words.is_empty() => {
                words.extend(["--rules".into(), rulesets]);
            }
            None => words.clear(),
            Some(_) => {}
        }
        if !words.is_empty() {
            let (measure, target) = question.measure_and_target();
            let varied = format!("{}={}", sweep.across.key, sweep.across.values.join(","));
            words.extend(
                ["--vary", &varied, "--measure", measure.key(), "--target", &target.to_string()]
                    .map(String::from),
            );
        }
        Ok(Self::new(StudyPlan::FairFight(sweep.into(), question.question()), "sweep", words, size))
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

    /// Gives a comparison its author's title and note.
    pub fn with_heading(mut self, title: &str, note: &str) -> Self {
        if let StudyPlan::Compare(report) = &mut self.plan {
            (report.title, report.note) = (title.into(), note.into());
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
            StudyPlan::FairFight(sweep, title) => {
                let results = sweep.play(batch, progress).await;
                report(with_command(Page { title: title.clone(), ..results.page() }));
                with_command(Page { title, ..results.with_styles(progress).await.page() })
            }
        });
    }
}

impl StudySize {
    fn flags(self) -> String {
        format!("--seed {} --bouts {}", self.seed, self.bouts)
    }
}

fn variant(label: &str, origin: &Design, design: &Design) -> Result<Variant, Problems> {
    let on_disk = LIBRARY.reload(origin).ok().filter(|_| !origin.cli_arguments().is_empty());
    let words = on_disk.map(|on_disk| arguments(&on_disk, &on_disk, design)).unwrap_or_default();
    Ok(Variant::new(label, design.clone())?.with_arguments(words))
}

/// What loads `origin`, then a `--set` for each way in which `design` differs from `saved`.
/// Empty if that would not give the design.
fn arguments(origin: &Design, saved: &Design, design: &Design) -> Vec<String> {
    let (mut words, Ok(mut rebuilt)) = (origin.cli_arguments(), LIBRARY.reload(saved)) else {
        return Vec::new();
    };
    let loads = !words.is_empty();
    for change in saved.differences(design) {
        let text = value_text(&change.to);
        if rebuilt.set(&change.key, &text).is_ok() {
            words.extend(["--set".to_owned(), format!("{}={text}", change.key)]);
        }
    }
    if loads && rebuilt == *design { words } else { Vec::new() }
}
