//! Plays paired bouts in the background, to say what the changes do.

use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::simulation::Simulation;
use crate::content::{Design, Problems};
use crate::game::{
    bout::CurrentBout,
    ui::{Screen, WindowLayout, in_bout},
    workbench::Workbench,
};
use crate::lab::{Batch, Experiment, Results, RunProgress, Variant};

/// Tests of the window would otherwise spend their time on verdicts that they never read.
const MOST_PAIRS: u64 = if cfg!(test) { 20 } else { 10_000 };
/// Few enough to be quick, and enough for an interval to mean something.
const FIRST_BATCH: u64 = 20;
/// Batches grow until they take about this long, which is how often the figures move.
const BATCH_TIME: Duration = Duration::from_millis(200);

/// Each other style plays a quarter of the bouts of the verdict, but no fewer than this.
const FEWEST_BOUTS_A_STYLE: u64 = 500;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LiveVerdict>()
        .add_systems(Update, measure_tuned_design.run_if(is_verdict_shown))
        .add_systems(Update, cancel_unfinished_verdict.run_if(not(is_verdict_shown)));
}

fn is_verdict_shown(screen: Res<State<Screen>>, layout: Res<WindowLayout>) -> bool {
    in_bout(screen) && layout.open.tuning
}

fn measure_tuned_design(
    mut verdict: ResMut<LiveVerdict>,
    bench: Res<Workbench>,
    bout: Res<CurrentBout>,
) {
    verdict.update(VerdictRequest::new(bench.baseline_design(), bench.design(), bout.seed()));
}

fn cancel_unfinished_verdict(mut verdict: ResMut<LiveVerdict>) {
    verdict.cancel_if_running();
}

/// The bouts that a verdict is to be about.
#[derive(Clone, PartialEq)]
pub struct VerdictRequest {
    pub baseline: Design,
    pub design: Design,
    pub seed: u64,
    pub bouts: u64,
}

impl VerdictRequest {
    /// Enough pairs to know a win rate within a point, or fewer if there is nothing to compare.
    pub fn new(baseline: &Design, design: &Design, seed: u64) -> Self {
        let bouts = if baseline == design { MOST_PAIRS / 10 } else { MOST_PAIRS };
        Self { baseline: baseline.clone(), design: design.clone(), seed, bouts }
    }

    fn variants(&self) -> Result<Vec<Variant>, Problems> {
        let before =
            (self.baseline != self.design).then(|| Variant::new("Before", self.baseline.clone()));
        before.into_iter().chain([Variant::new("Now", self.design.clone())]).collect()
    }

    async fn play(&self, progress: &RunProgress, report: &dyn Fn(Result<Results, Problems>)) {
        let mut experiment = match self.variants() {
            Ok(variants) => Experiment::new(variants, self.seed),
            Err(problems) => return report(Err(problems)),
        };
        let mut batch = FIRST_BATCH;
        while experiment.results().bouts() < self.bouts && !progress.is_cancelled() {
            let started = Instant::now();
            experiment
                .advance(batch.min(self.bouts - experiment.results().bouts()), progress)
                .await;
            report(Ok(experiment.results().clone()));
            if started.elapsed() < BATCH_TIME / 2 {
                batch *= 2;
            }
            // In a browser each batch waits for a frame, and a slow one would keep them all small.
            batch = batch.max(experiment.results().bouts() / 16);
        }
        let batch =
            Batch::new(self.seed, (self.bouts / 4).max(FEWEST_BOUTS_A_STYLE).min(self.bouts));
        let play = async |variants: &[Variant]| batch.play(variants, progress).await;
        report(Ok(experiment.results().clone().with_styles(progress, play).await));
    }
}

/// The figures for one request. They are dropped with it, so old ones cannot pass for new.
#[derive(Resource, Default)]
pub struct LiveVerdict {
    run: Option<(VerdictRequest, Simulation<Result<Results, Problems>>)>,
    running: bool,
}

impl LiveVerdict {
    /// Starts on `request`, unless that is already under way, and takes in the newest figures.
    pub fn update(&mut self, request: VerdictRequest) {
        self.run.take_if(|(current, _)| *current != request);
        let (_, simulation) = self.run.get_or_insert_with(|| {
            let copy = request.clone();
            (
                request,
                Simulation::spawn(async move |progress, report| copy.play(progress, report).await),
            )
        });
        self.running = simulation.poll();
    }

    /// Gives up an unfinished run, to leave the cores to other work.
    pub fn cancel_if_running(&mut self) {
        if std::mem::take(&mut self.running) {
            self.run = None;
        }
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Whether the figures have settled, and other styles of play are being tried.
    pub fn is_trying_styles(&self) -> bool {
        let has_settled = |(request, _): &(VerdictRequest, _)| matches!(self.results(), Some(Ok(results)) if results.bouts() == request.bouts);
        self.running && self.run.as_ref().is_some_and(has_settled)
    }

    pub fn results(&self) -> Option<&Result<Results, Problems>> {
        self.run.as_ref()?.1.latest()
    }
}
