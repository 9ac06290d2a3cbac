//! The bouts that have been played, by ruleset. Each is a replay file with a small summary beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Ui};
use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::game::bout::{CurrentBout, HumanSides, OpenBout};
use crate::game::playtest::SendBack;
use crate::game::storage::{UserFolders, json_file};
use crate::game::ui::{PanelDrawer, Screen, theme, widgets};
use crate::platform::window::HAS_TERMINAL;
use crate::{content::Problems, narration::BoutSummary, platform::files, replay::Replay};

const CARD_SUFFIX: &str = ".card.json";

pub(super) fn plugin(app: &mut App) {
    let close = |mut history: ResMut<BoutHistory>| history.is_open = false;
    let is_open = |history: Res<BoutHistory>| history.is_open;
    app.init_resource::<BoutHistory>()
        .add_systems(Startup, load_history.run_if(resource_exists::<UserFolders>))
        .add_systems(OnExit(Screen::Start), close)
        .add_systems(EguiPrimaryContextPass, show_history.run_if(is_open));
}

/// What the list shows of a bout, so that it need not read every replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedBoutSummary {
    scenario: String,
    rules: String,
    headline: String,
    /// `None` unless a person played exactly one side.
    won: Option<bool>,
    note: String,
}

/// A finished bout, ready to be kept.
pub struct FinishedBout {
    /// Milliseconds since 1970, which also name its files.
    ended: u64,
    card: SavedBoutSummary,
    pub replay: Replay,
}

impl FinishedBout {
    pub fn of(bout: &CurrentBout, humans: &HumanSides, summary: &BoutSummary) -> Self {
        let card = SavedBoutSummary {
            scenario: bout.setup().name.clone(),
            rules: bout.design().rules().title(),
            headline: summary.headline.clone(),
            won: (humans.len() == 1).then(|| bout.winner() == Some(humans[0])),
            note: String::new(),
        };
        let people = if bout.has_human_choice() { &humans[..] } else { &[] };
        Self { ended: now_in_millis(), card, replay: bout.replay_with(people) }
    }

    pub fn set_note(&mut self, note: &str) {
        note.clone_into(&mut self.card.note);
        note.clone_into(&mut self.replay.note);
    }
}

#[derive(Resource, Default)]
pub struct BoutHistory {
    folder: Option<PathBuf>,
    cards: BTreeMap<u64, SavedBoutSummary>,
    pub is_open: bool,
    problem: Option<String>,
    send_back: SendBack,
}

impl BoutHistory {
    fn load(folder: &Path) -> Self {
        let mut history = Self { folder: Some(folder.to_owned()), ..default() };
        for file in files::list(folder) {
            let name = file.file_name().and_then(|name| name.to_str()?.strip_suffix(CARD_SUFFIX));
            let Some(Ok(ended)) = name.map(str::parse) else { continue };
            match json_file::load(&file) {
                Ok(card) => history.cards.extend(card.map(|card| (ended, card))),
                Err(problems) => history.problem = Some(problems.to_string()),
            }
        }
        history
    }

    pub fn len(&self) -> usize {
        self.cards.len()
    }

    /// Saving the same bout again replaces it.
    pub fn save(&mut self, finished: &FinishedBout) -> Result<(), Problems> {
        json_file::save(&self.path(finished.ended, CARD_SUFFIX)?, &finished.card)?;
        finished.replay.save(&self.path(finished.ended, ".json")?)?;
        self.cards.insert(finished.ended, finished.card.clone());
        Ok(())
    }

    fn replay(&self, ended: u64) -> Result<Replay, Problems> {
        Replay::load(&self.path(ended, ".json")?)
    }

    fn path(&self, ended: u64, suffix: &str) -> Result<PathBuf, Problems> {
        let no_folder = || Problems::new("there is no home folder to keep bouts in");
        let folder = self.folder.as_ref().ok_or_else(no_folder)?;
        Ok(folder.join(format!("{ended}{suffix}")))
    }
}

fn load_history(folders: Res<UserFolders>, mut history: ResMut<BoutHistory>) {
    *history = BoutHistory::load(&folders.history);
}

fn now_in_millis() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

fn time_since(then: u64) -> String {
    match now_in_millis().saturating_sub(then) / 60_000 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

#[derive(Clone, Copy)]
enum HistoryAction {
    Watch,
    /// Save it as a file for the rule's designer.
    Send,
}

fn show_history(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut history: ResMut<BoutHistory>,
) -> Result {
    history.send_back.show_dialogue(&panels.context()?);
    if history.send_back.is_asking() {
        return Ok(());
    }
    let height = panels.layout.board().height().min(520.0);
    let modal = egui::Modal::new("history".into()).frame(theme::card().inner_margin(22));
    let modal = modal.show(&panels.context()?, |ui| {
        ui.set_width(720.0);
        ui.label(theme::heading("Bouts you have played"));
        let list = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let picked =
            list.auto_shrink([false, true]).show(ui, |ui| list_by_rules(ui, &history.cards));
        widgets::error_label(ui, history.problem.as_ref());
        ui.separator();
        if let Some(folder) = history.folder.as_ref().filter(|_| HAS_TERMINAL) {
            let place = theme::muted(format!("The replays are in {}", folder.display()));
            ui.add(egui::Label::new(place).selectable(true));
        }
        if ui.button("Close").clicked() {
            ui.close();
        }
        picked.inner
    });
    history.is_open = !modal.should_close();
    let Some((ended, action)) = modal.inner else { return Ok(()) };
    let done = history.replay(ended).and_then(|replay| {
        match action {
            HistoryAction::Send => history.send_back.save(replay),
            HistoryAction::Watch => {
                let open =
                    OpenBout::new(replay.reopen()?.into_bout_to_watch(), HumanSides::default());
                commands.trigger(OpenBout { from_the_start: true, ..open });
            }
        }
        Ok(())
    });
    history.problem = done.err().map(|problems| problems.to_string());
    Ok(())
}

/// Returns the bout that was picked, and what for.
fn list_by_rules(
    ui: &mut Ui,
    cards: &BTreeMap<u64, SavedBoutSummary>,
) -> Option<(u64, HistoryAction)> {
    let mut groups = BTreeMap::<&str, Vec<_>>::new();
    for (&ended, card) in cards.iter().rev() {
        groups.entry(&card.rules).or_default().push((ended, card));
    }
    if groups.is_empty() {
        ui.label(theme::muted(
            "None yet. Every bout that you finish is kept here with your note, \
             under the rules it was played by.",
        ));
    }
    let mut picked = None;
    for (rules, bouts) in groups {
        let won = bouts.iter().filter(|(_, card)| card.won == Some(true)).count();
        ui.separator();
        widgets::section(ui, &format!("{rules} · {} kept, {won} won", bouts.len()));
        for (ended, card) in bouts {
            ui.with_layout(egui::Layout::right_to_left(Align::Min), |ui| {
                ui.add_space(10.0);
                for (label, action) in
                    [("Watch", HistoryAction::Watch), ("Send", HistoryAction::Send)]
                {
                    if ui.button(label).clicked() {
                        picked = Some((ended, action));
                    }
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    widgets::row(ui, theme::bold(&card.scenario), theme::muted(time_since(ended)));
                    ui.label(theme::muted(&card.headline));
                    if !card.note.is_empty() {
                        ui.label(format!("“{}”", card.note));
                    }
                });
            });
        }
    }
    picked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;
    use crate::replay::Playthrough;

    #[test]
    fn a_card_in_format_1_still_loads() {
        let card: SavedBoutSummary = json_file::sample("format-1-card.json");
        assert_eq!((card.won, card.note.as_str()), (Some(true), "Resting felt safe."));
    }

    #[test]
    fn a_note_is_kept_with_its_replay_and_a_damaged_card_hides_no_other() {
        let mut bout =
            Playthrough::new(Library::standard().scenario("duel").unwrap(), 1, 0).unwrap();
        bout.play_out();
        let bout = CurrentBout(bout);
        let folders = tempfile::tempdir().unwrap();
        let folder = folders.path().join("history");
        let mut history = BoutHistory::load(&folder);
        let summary = BoutSummary::of(&bout);
        let mut finished = FinishedBout::of(&bout, &HumanSides::first_side(), &summary);
        history.save(&finished).unwrap();
        finished.set_note("Resting felt safe.");
        history.save(&finished).unwrap();
        std::fs::write(folder.join("1.card.json"), "{").unwrap();

        let later = BoutHistory::load(&folder);
        assert_eq!(later.cards.values().collect::<Vec<_>>(), [&finished.card]);
        assert!(later.problem.as_ref().unwrap().contains("1.card.json"));
        let replay = later.replay(finished.ended).unwrap();
        assert_eq!((replay.note.as_str(), replay.log()), ("Resting felt safe.", bout.log()));
    }
}
