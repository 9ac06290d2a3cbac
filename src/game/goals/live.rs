//! Plays the fights of the open rule's goals in the background, afresh after every change to it.

use bevy::prelude::*;

use crate::content::{Goal, Problems, RulesetSpec};
use crate::game::ui::{Screen, WindowLayout, in_bout};
use crate::game::{verdict::Simulation, workbench::Workbench};
use crate::lab::{GoalResult, Goals, ScoredRule};

/// Tests of the window would otherwise spend their time on goals that stay undecided.
const MOST_BOUTS: u64 = if cfg!(test) { 50 } else { 6400 };
const SEED: u64 = 1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LiveGoals>()
        .init_resource::<LiveGoalsPaused>()
        .add_systems(Update, follow_open_rule);
}

/// Set while a study in the Lab needs the cores.
#[derive(Resource, Default, PartialEq)]
pub struct LiveGoalsPaused(pub bool);

/// The results for one rule and its goals. They are dropped with those, so old ones cannot pass for new.
#[derive(Resource, Default)]
pub struct LiveGoals {
    run: Option<GoalsRun>,
    is_running: bool,
}

struct GoalsRun {
    rule: RulesetSpec,
    goals: Vec<Goal>,
    revision_of_fights: u64,
    simulation: Simulation<Result<Vec<GoalResult>, Problems>>,
}

fn follow_open_rule(
    mut live: ResMut<LiveGoals>,
    bench: Res<Workbench>,
    screen: Res<State<Screen>>,
    layout: Res<WindowLayout>,
    paused: Res<LiveGoalsPaused>,
) {
    let is_wanted = if *screen.get() == Screen::Lab {
        !paused.0
    } else {
        in_bout(screen) && layout.open.tuning
    };
    let LiveGoals { run, is_running } = &mut *live;
    run.take_if(|run| !run.is_about(&bench) || (*is_running && !is_wanted));
    if run.is_none() && is_wanted && !bench.goals().is_empty() {
        *run = Some(GoalsRun::start(&bench));
    }
    *is_running = run.as_mut().is_some_and(|run| run.simulation.poll());
}

impl GoalsRun {
    fn start(bench: &Workbench) -> Self {
        let rule = ScoredRule { spec: bench.design().rules().clone(), flags: None };
        let goals = bench.goals_and_fights();
        Self {
            rule: rule.spec.clone(),
            goals: bench.goals().to_vec(),
            revision_of_fights: bench.revision_of_fights(),
            simulation: Simulation::spawn(async move |progress, report| {
                let follow = async {
                    let goals = Goals::new(goals?, &[]);
                    goals
                        .follow(&rule, SEED, MOST_BOUTS, progress, |results| report(Ok(results)))
                        .await
                };
                if let Err(problems) = follow.await {
                    report(Err(problems));
                }
            }),
        }
    }

    fn is_about(&self, bench: &Workbench) -> bool {
        self.goals == bench.goals()
            && self.rule == *bench.design().rules()
            && self.revision_of_fights == bench.revision_of_fights()
    }
}

impl LiveGoals {
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// One for each goal of the open rule, once the first bouts have been played.
    pub fn results(&self, bench: &Workbench) -> Option<&Result<Vec<GoalResult>, Problems>> {
        self.run.as_ref().filter(|run| run.is_about(bench))?.simulation.latest()
    }
}
