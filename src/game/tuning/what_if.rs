//! Going back, starting again, and making a rare roll come up.

use bevy_egui::egui::{Button, ScrollArea, Ui};

use super::Workbench;
use super::link::Link;
use crate::dice::LoadedRoll;
use crate::game::{Session, theme, widgets};
use crate::narration::{LineKind, Narrator};

/// The breath chart reaches the rest.
const MOST_ACTIONS: usize = 40;

pub fn show(ui: &mut Ui, session: &mut Session, bench: &mut Workbench, link: &mut Link) {
    ui.set_width(300.0);
    widgets::section(ui, "Start again under these rules");
    let (seed, index) = (session.playthrough().seed(), session.playthrough().index());
    ui.horizontal(|ui| {
        for (label, index) in [("Same dice", index), ("New dice", index.wrapping_add(1))] {
            if ui.button(label).clicked() {
                bench.refusal = session.restart(bench.design().clone(), seed, index).err();
                ui.close();
            }
        }
    });
    ui.add_space(6.0);
    widgets::section(ui, "Force the next roll");
    ui.add_enabled_ui(!session.playthrough().is_over(), |ui| force(ui, session));
    ui.add_space(6.0);
    widgets::section(ui, "Go back to just before");
    go_back(ui, session, link);
}

fn force(ui: &mut Ui, session: &mut Session) {
    let has_die = session.design().rules().is_on("stamina");
    let mut offer = |ui: &mut Ui, label: &str, hint: &str, loaded: LoadedRoll| {
        let waiting = session.engine().still_loaded().contains(&loaded);
        if ui.add(Button::new(label).selected(waiting).small()).on_hover_text(hint).clicked()
            && !waiting
        {
            session.playthrough_mut().force(loaded);
        }
    };
    ui.spacing_mut().item_spacing.x = 4.0;
    if has_die {
        ui.horizontal(|ui| {
            offer(
                ui,
                "A 1 on the stamina die",
                "Whoever rolls it next.",
                LoadedRoll::next("stamina", [1]),
            );
        });
    }
    for (purpose, label) in
        [("attack", "A triple on an attack"), ("defence", "A triple on a defence")]
    {
        ui.label(theme::muted(label));
        ui.horizontal(|ui| {
            for face in 1..=6 {
                let hint = format!("The next {purpose} roll is {face}-{face}-{face}.");
                offer(ui, &format!("{face}s"), &hint, LoadedRoll::next(purpose, [face; 3]));
            }
        });
    }
}

fn go_back(ui: &mut Ui, session: &mut Session, link: &mut Link) {
    let narrator = Narrator::new(session.setup(), session.log());
    let actions =
        narrator.lines(0..session.log().len()).rev().filter(|line| line.role == LineKind::Heading);
    let actions: Vec<_> = actions.take(MOST_ACTIONS).collect();
    if actions.is_empty() {
        ui.label(theme::muted("Nothing has happened yet."));
    }
    ScrollArea::vertical()
        .max_height(200.0)
        .min_scrolled_height(200.0)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            for line in actions {
                let button =
                    Button::selectable(false, format!("Round {}: {}", line.round, line.text))
                        .truncate();
                if ui.add(button).clicked() {
                    rewind(session, link, line.entry);
                    ui.close();
                }
            }
        });
}

/// Stops just before log entry `entry`, under the rules as they are now tuned.
fn rewind(session: &mut Session, link: &mut Link, entry: usize) {
    session.rewrite(|bout| bout.seek(bout.position_before(entry)));
    session.paused = session.question_for_person().is_none();
    link.reapply(session);
}
