//! Plays paired bouts in the background, to say what the changes do.

use std::io::Write;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::Workbench;
use super::job::{Job, Mailbox};
use crate::content::{Design, Problems};
use crate::game::status::Printed;
use crate::game::{Session, in_bout};
use crate::lab::{Experiment, Results, RunProgress, Variant};

/// Few enough to be quick, and enough for an interval to mean something.
const FIRST_BATCH: u64 = 20;
/// Batches grow until they take about this long, which is how often the figures move.
const PACE: Duration = Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Verdict>().add_systems(
        Update,
        (
            (measure, print.run_if(resource_exists::<Printed>))
                .chain()
                .run_if(in_bout)
                .run_if(resource_exists::<Workbench>),
            (|mut verdict: ResMut<Verdict>| verdict.stand_down()).run_if(not(in_bout)),
        ),
    );
}

fn measure(mut verdict: ResMut<Verdict>, bench: Res<Workbench>, session: Res<Session>) {
    verdict.follow(Trial::new(bench.baseline(), bench.design(), session.playthrough().seed()));
}

/// With `--json`, each new set of figures is printed as `winded compare --json` would print it.
fn print(verdict: Res<Verdict>, mut printed: Local<serde_json::Value>) {
    let Some(Ok(results)) = verdict.results() else { return };
    let mut line = results.json();
    line["event"] = "verdict".into();
    if line != *printed {
        let _ = writeln!(std::io::stdout(), "{line}");
        *printed = line;
    }
}

/// What is being measured.
#[derive(Clone, PartialEq)]
pub struct Trial {
    pub baseline: Design,
    pub design: Design,
    pub seed: u64,
    pub bouts: u64,
}

impl Trial {
    /// Pairs enough to know a win rate to a point. With nothing to compare, a rougher figure will do.
    pub fn new(baseline: &Design, design: &Design, seed: u64) -> Self {
        let bouts = if baseline == design { 1_000 } else { 10_000 };
        Self { baseline: baseline.clone(), design: design.clone(), seed, bouts }
    }

    fn variants(&self) -> Result<Vec<Variant>, Problems> {
        let before =
            (self.baseline != self.design).then(|| Variant::new("Before", self.baseline.clone()));
        before.into_iter().chain([Variant::new("Now", self.design.clone())]).collect()
    }

    fn play(&self, progress: &RunProgress, mailbox: &Mailbox<Result<Results, Problems>>) {
        let mut experiment = match self.variants() {
            Ok(variants) => Experiment::new(variants, self.seed),
            Err(problems) => return mailbox.post(Err(problems)),
        };
        let mut batch = FIRST_BATCH;
        while experiment.results().bouts() < self.bouts && !progress.is_cancelled() {
            let started = Instant::now();
            experiment.advance(batch.min(self.bouts - experiment.results().bouts()), progress);
            mailbox.post(Ok(experiment.results().clone()));
            if started.elapsed() < PACE / 2 {
                batch *= 2;
            }
        }
    }
}

/// The figures for one trial. They go when it does, so old ones cannot pass for new.
#[derive(Resource, Default)]
pub struct Verdict {
    run: Option<(Trial, Job<Result<Results, Problems>>)>,
    running: bool,
}

impl Verdict {
    /// Starts on `trial`, unless that is already under way, and takes in the newest figures.
    pub fn follow(&mut self, trial: Trial) {
        self.run.take_if(|(current, _)| *current != trial);
        let (_, job) = self.run.get_or_insert_with(|| {
            (trial.clone(), Job::spawn(move |progress, mailbox| trial.play(progress, mailbox)))
        });
        self.running = job.poll();
    }

    /// Gives up an unfinished trial, to leave the cores to other work.
    pub fn stand_down(&mut self) {
        if std::mem::take(&mut self.running) {
            self.run = None;
        }
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn results(&self) -> Option<&Result<Results, Problems>> {
        self.run.as_ref()?.1.latest()
    }
}
