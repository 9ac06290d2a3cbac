//! Answers the questions that are not for a person. The AI thinks on another thread, so that it never
//! holds up a frame. A browser has no other thread, and sends only slow decisions to a worker.

use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use bevy::{prelude::*, window::RequestRedraw};

use super::current::{CurrentBout, LogReplaced, reset_on};
use super::{design_status::CompareDesigns, human_sides::HumanSides, playback::Playback};
use crate::platform::tasks::{BackgroundTask, web_workers};
use crate::{ai::Decision, replay::Adviser};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<AiPlayer>().add_observer(reset_on::<LogReplaced, AiPlayer>);
}

#[derive(Resource, Default)]
pub struct AiPlayer {
    /// Set while the user is not waiting for the animation.
    pub skip: Option<Skip>,
    /// The position that is being thought about.
    thinking: Option<(usize, Thinking)>,
    /// Kept from one question to the next, since making one is slow.
    idle: Option<Adviser>,
}

enum Thinking {
    OnTaskPool(Task<(Adviser, Decision)>),
    InWorker(BackgroundTask<Decision>),
}

#[derive(Clone, Copy)]
pub enum Skip {
    ToEndOfTurn,
    /// As far as a person's next question, or this many answers.
    Answers(usize),
}

impl AiPlayer {
    fn start_thinking(&mut self, bout: &CurrentBout) {
        if self.thinking.as_ref().is_none_or(|(position, _)| *position != bout.position()) {
            let thinking = think_in_worker(bout).unwrap_or_else(|| {
                let mut adviser = Adviser::on(bout, self.idle.take());
                Thinking::OnTaskPool(AsyncComputeTaskPool::get().spawn(async move {
                    let decision = adviser.decide();
                    (adviser, decision)
                }))
            });
            self.thinking = Some((bout.position(), thinking));
        }
    }

    fn take_decision(&mut self, bout: &CurrentBout) -> Option<Decision> {
        self.start_thinking(bout);
        let decision = match &mut self.thinking.as_mut()?.1 {
            Thinking::OnTaskPool(task) => {
                let (adviser, decision) = check_ready(task)?;
                self.idle = Some(adviser);
                decision
            }
            Thinking::InWorker(task) => {
                let is_running = task.poll();
                let Some(decision) = task.latest().cloned() else {
                    // If the worker has failed, the next frame thinks again without one.
                    self.thinking.take_if(|_| !is_running);
                    return None;
                };
                decision
            }
        };
        self.thinking = None;
        Some(decision)
    }
}

fn think_in_worker(bout: &CurrentBout) -> Option<Thinking> {
    let workers = web_workers()?;
    let request = Adviser::request_for_worker(bout)?;
    Some(Thinking::InWorker(BackgroundTask::spawn(async move |report| {
        let answer = (workers.ask)(request).await;
        if let Some(decision) = answer.and_then(|json| serde_json::from_slice(&json).ok()) {
            report(decision);
        }
    })))
}

pub fn let_ai_choose(
    mut commands: Commands,
    mut ai: ResMut<AiPlayer>,
    mut bout: ResMut<CurrentBout>,
    humans: Res<HumanSides>,
    mut playback: ResMut<Playback>,
    mut redraw: MessageWriter<RequestRedraw>,
) -> Result {
    let is_for_ai = |bout: &CurrentBout| !bout.is_over() && humans.question(bout).is_none();
    let is_due = ai.skip.is_some() || (playback.is_caught_up(&bout) && playback.is_running());
    if playback.is_delegated(&bout) || (is_due && is_for_ai(&bout)) {
        redraw.write(RequestRedraw);
        if bout.has_inputs_ahead() {
            // A bout that has been wound back goes as it did before.
            let before = bout.design().clone();
            bout.step();
            if *bout.design() != before {
                commands.trigger(CompareDesigns);
            }
        } else if let Some(decision) = ai.take_decision(&bout) {
            bout.follow(decision)?;
        } else {
            return Ok(());
        }
    }
    if let Some(skip) = ai.skip.take() {
        let is_new_turn = bout.is_between_turns();
        let rest = match skip {
            Skip::ToEndOfTurn => (!is_new_turn).then_some(skip),
            Skip::Answers(left) => left.checked_sub(1).map(Skip::Answers),
        };
        ai.skip = rest.filter(|_| is_for_ai(&bout));
        playback.skip_to_end();
    }
    // It thinks while the board is still showing what led up to the question.
    if is_for_ai(&bout) && !bout.has_inputs_ahead() {
        ai.start_thinking(&bout);
    }
    Ok(())
}
