//! Keeps the workbench and the running bout on the same design, whichever of them changed.

use std::ops::DerefMut;

use bevy::prelude::*;

use super::Workbench;
use crate::content::Design;
use crate::game::Session;
use crate::replay::EditTiming;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_in_step.run_if(resource_exists::<Session>));
}

/// How each of the two stood when last seen.
#[derive(Resource)]
pub struct Link {
    /// Which of the scenarios opened so far it belongs to.
    pub opened: u32,
    in_bout: Design,
    on_bench: Design,
    /// Whether some of the tuned design is not in force until the next bout.
    pub waiting: bool,
}

impl Link {
    pub fn new(session: &Session) -> Self {
        let design = session.design().clone();
        Self { opened: session.opened(), in_bout: design.clone(), on_bench: design, waiting: false }
    }

    /// Whether the bout is being left to run under other settings than the tuned ones.
    pub fn is_apart(&self) -> bool {
        self.in_bout != self.on_bench
    }

    /// Leaves the bout under its own settings until the next tweak.
    pub fn overlook(&mut self, session: &Session) {
        self.in_bout = session.design().clone();
    }

    /// Gives the tuned settings to a bout that has been wound back to before them.
    pub fn reapply(&mut self, session: &Session) {
        *self = Self::new(session);
    }

    /// The session is taken as a smart pointer, so that it counts as changed only if it was.
    pub fn sync(&mut self, bench: &mut Workbench, mut session: impl DerefMut<Target = Session>) {
        if !same(session.design(), &self.in_bout) {
            // A rewind past an edit, or another doctrine picked. Undo brings the tweaks back.
            bench.follow(session.design().clone());
            self.reapply(&session);
        } else if !same(bench.design(), &self.on_bench) && !bench.in_gesture() {
            // Not until a slider is let go: the values that it passes through could kill somebody.
            let timing = session.retune(bench.design().clone());
            self.reapply(&session);
            match timing {
                Ok(timing) => self.waiting = timing == EditTiming::NextBout,
                Err(problems) => bench.refusal = Some(problems),
            }
        }
        self.waiting = self.waiting && *session.playthrough().initial_design() != self.on_bench;
    }
}

/// Equal designs play alike, but saving one under a new name is a change too.
fn same(one: &Design, other: &Design) -> bool {
    one == other && one.files() == other.files()
}

fn keep_in_step(
    mut commands: Commands,
    session: ResMut<Session>,
    link: Option<ResMut<Link>>,
    bench: Option<ResMut<Workbench>>,
) {
    if let Some((mut link, mut bench)) =
        link.zip(bench).filter(|(link, _)| link.opened == session.opened())
    {
        link.sync(&mut bench, session);
    } else {
        commands.insert_resource(Link::new(&session));
        commands.insert_resource(Workbench::new(session.design().clone()));
    }
}
