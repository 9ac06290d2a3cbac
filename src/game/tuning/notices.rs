//! What the user must know or decide before tuning on.

use bevy::prelude::ResMut;
use bevy_egui::egui::{Color32, Frame, Label, RichText, Stroke, Ui};

use super::tweak_drafts::TweakDrafts;

use crate::game::bout::{CurrentBout, DesignStatus, RestartBout};
use crate::game::design::{DesignWriter, TunedDesign, Tweak};
use crate::game::ui::theme;

pub fn show(ui: &mut Ui, tuned: &mut DesignWriter, drafts: &mut ResMut<TweakDrafts>) {
    if let Some(problems) = &tuned.file_problems {
        let text = format!("The last good values are still in use.\n{problems}");
        notice(ui, theme::SPENT, &text, &[]);
    }
    if let Some(problems) = &tuned.refusal
        && notice(ui, theme::SPENT, &problems.to_string(), &["Dismiss"]).is_some()
    {
        tuned.edit(|tuned| tuned.refusal = None);
    }
    if !tuned.conflicts().is_empty() {
        let mine = list_tweaks(tuned.conflicts());
        let text = format!("A file changed what you had changed. You had:\n{mine}");
        match notice(ui, theme::TIRED, &text, &["Keep mine", "Keep the file's"]) {
            Some(0) => tuned.edit(TunedDesign::keep_mine),
            Some(_) => tuned.edit(TunedDesign::keep_theirs),
            None => {}
        }
    }
    if let Some(draft) = drafts.store.set_aside.last() {
        let text = format!("Left unsaved last time:\n{}", list_tweaks(&draft.tweaks));
        if let Some(button) = notice(ui, theme::ACCENT, &text, &["Restore", "Discard"])
            && let (Some(draft), 0) = (drafts.store.set_aside.pop(), button)
        {
            tuned.edit(|tuned| draft.restore(tuned));
        }
    }
}

/// Says if the bout is not under the tuned design. Returns the restart that would put that right.
pub fn show_design_status(
    ui: &mut Ui,
    status: DesignStatus,
    bout: &CurrentBout,
    tuned: &TunedDesign,
) -> Option<RestartBout> {
    match status {
        DesignStatus::InForce => None,
        DesignStatus::WaitsForNextBout => {
            notice(ui, theme::TIRED, "Some of this waits for the next bout.", &["Start it"])?;
            Some(RestartBout::rematch(bout))
        }
        DesignStatus::NotApplied => {
            let text = "This bout is under the settings from before.";
            notice(ui, theme::ACCENT, text, &["Same dice, my settings"])?;
            Some(RestartBout { design: tuned.design().clone(), index: bout.index() })
        }
    }
}

fn list_tweaks(tweaks: &[Tweak]) -> String {
    tweaks.iter().map(Tweak::to_string).collect::<Vec<_>>().join("\n")
}

/// A boxed message. Returns which of its buttons was clicked.
fn notice(ui: &mut Ui, colour: Color32, text: &str, buttons: &[&str]) -> Option<usize> {
    const MOST_LINES: usize = 4;

    let mut lines: Vec<_> = text.lines().take(MOST_LINES).collect();
    lines.extend(text.lines().nth(MOST_LINES).map(|_| "…"));
    let frame = Frame::new()
        .fill(theme::RAISED)
        .stroke(Stroke::new(1.0, colour))
        .corner_radius(theme::CORNER)
        .inner_margin(8);
    let mut clicked = None;
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(lines.join("\n")).size(12.5)).wrap()).on_hover_text(text);
        if !buttons.is_empty() {
            ui.horizontal(|ui| {
                for (index, &button) in buttons.iter().enumerate() {
                    if ui.small_button(button).clicked() {
                        clicked = Some(index);
                    }
                }
            });
        }
    });
    clicked
}
