//! Bouts played in the background, whose results the window picks up as they come.

use bevy::prelude::{Deref, DerefMut};

use crate::{lab::RunProgress, platform::tasks::BackgroundTask};

/// A background task that plays bouts. Dropping it cancels it.
#[derive(Deref, DerefMut)]
pub struct Simulation<T> {
    pub progress: RunProgress,
    #[deref]
    task: BackgroundTask<T>,
}

impl<T: Send + 'static> Simulation<T> {
    pub fn spawn(play: impl AsyncFnOnce(&RunProgress, &dyn Fn(T)) + Send + 'static) -> Self {
        let progress = RunProgress::default();
        let shared = progress.clone();
        Self {
            progress,
            task: BackgroundTask::spawn(async move |report| play(&shared, report).await),
        }
    }
}

impl<T> Drop for Simulation<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
