//! What the user must know or decide before tuning on.

use bevy_egui::egui::{Color32, Frame, Label, RichText, Stroke, Ui};

use super::Workbench;
use super::drafts::Drafts;
use super::workbench::Tweak;
use crate::content::value_text;
use crate::game::theme;

pub fn show(ui: &mut Ui, bench: &mut Workbench, drafts: &mut Drafts) {
    if let Some(problems) = &bench.broken_file {
        notice(
            ui,
            theme::SPENT,
            &format!("The last good values are still in use.\n{problems}"),
            &[],
        );
    }
    if let Some(problems) = &bench.refusal
        && notice(ui, theme::SPENT, &problems.to_string(), &["Dismiss"]).is_some()
    {
        bench.refusal = None;
    }
    if !bench.clashes().is_empty() {
        let text =
            format!("A file changed what you had changed. You had:\n{}", list(bench.clashes()));
        match notice(ui, theme::TIRED, &text, &["Keep mine", "Keep the file's"]) {
            Some(0) => bench.keep_mine(),
            Some(_) => bench.keep_theirs(),
            None => {}
        }
    }
    if let Some(draft) = drafts.offer() {
        let text = format!("Left unsaved last time:\n{}", list(&draft.tweaks));
        match notice(ui, theme::ACCENT, &text, &["Restore", "Discard"]) {
            Some(0) => drafts.restore(bench),
            Some(_) => drafts.discard(),
            None => {}
        }
    }
}

fn list(tweaks: &[Tweak]) -> String {
    tweaks
        .iter()
        .map(|tweak| format!("{} = {}", tweak.key, value_text(&tweak.value)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// A boxed message. Returns which of its buttons was clicked.
pub fn notice(ui: &mut Ui, colour: Color32, text: &str, buttons: &[&str]) -> Option<usize> {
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
