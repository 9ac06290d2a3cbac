//! Keeps the workbench and the running bout on the same design, whichever of them changed.

use bevy::prelude::*;

use super::Workbench;
use crate::content::Design;
use crate::game::Session;
use crate::lab::replay::Timing;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_in_step.run_if(resource_exists::<Session>));
}

/// What the two last agreed on.
#[derive(Resource)]
pub struct Link {
    /// Which of the scenarios opened so far it belongs to.
    pub opened: u32,
    design: Design,
    /// Whether some of that design is not in force until the next bout.
    pub waiting: bool,
}

impl Link {
    pub fn new(session: &Session) -> Self {
        Self { opened: session.opened(), design: session.design().clone(), waiting: false }
    }

    pub fn sync(&mut self, bench: &mut Workbench, session: &mut Session) {
        if *session.design() != self.design {
            // A rewind past an edit, or a bout from the baseline. Undo brings the tweaks back.
            bench.adopt(session.design().clone());
            self.waiting = false;
        } else if *bench.design() != self.design && !bench.in_gesture() {
            // Not until a slider is let go: the values that it passes through could kill somebody.
            match session.retune(bench.design().clone()) {
                Ok(timing) => self.waiting = timing == Timing::NextBout,
                Err(problems) => bench.refusal = Some(problems),
            }
        }
        self.design = session.design().clone();
        self.waiting &= *session.playthrough().opening() != self.design;
    }
}

fn keep_in_step(
    mut commands: Commands,
    mut session: ResMut<Session>,
    link: Option<ResMut<Link>>,
    bench: Option<ResMut<Workbench>>,
) {
    match link.zip(bench).filter(|(link, _)| link.opened == session.opened()) {
        // Other panels rebuild when the session changes, so it is left alone while the two agree.
        Some((link, bench))
            if !link.waiting && [session.design(), bench.design()] == [&link.design; 2] => {}
        Some((mut link, mut bench)) => link.sync(&mut bench, &mut session),
        None => {
            commands.insert_resource(Link::new(&session));
            commands.insert_resource(Workbench::new(session.design().clone()));
        }
    }
}
