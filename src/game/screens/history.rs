//! The bouts that have been played, by ruleset. Each is a replay file with a small summary beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Ui};
use serde::{Deserialize, Serialize};

use crate::game::bout::{CurrentBout, HumanSides, OpenBout};
use crate::game::playtest::SendBack;
use crate::game::storage::{UserFolders, json_file, now_in_millis, time_since};
use crate::game::ui::{PanelDrawer, Screen, theme, widgets};
use crate::platform::window::HAS_TERMINAL;
use crate::{content::Problems, narration::BoutSummary, platform::files, replay::Replay};

const CARD_SUFFIX: &str = ".card.json";

pub(super) fn plugin(app: &mut App) {
    let close = |mut history: ResMut<BoutHistory>| history.is_open = false;
    let is_open = |history: Res<BoutHistory>| history.is_open;
    app.init_resource::<BoutHistory>()
        .add_systems(Startup, load_history.run_if(resource_exists::<UserFolders>))
        .add_systems(OnEnter(Screen::Start), |mut history: ResMut<BoutHistory>| history.reload())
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
    /// Whether it is a playtest's result that has yet to go to the designer as it now is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_unsent: bool,
}

/// A finished bout, ready to be kept.
pub struct FinishedBout {
    /// Milliseconds since 1970, which also name its files.
    pub ended: u64,
    card: SavedBoutSummary,
    pub replay: Replay,
}

impl FinishedBout {
    pub fn of(bout: &CurrentBout, humans: &HumanSides, summary: &BoutSummary) -> Self {
        let card = SavedBoutSummary {
            scenario: bout.setup().name.clone(),
            rules: bout.design().rules().name.clone(),
            headline: summary.headline.clone(),
            won: (humans.len() == 1).then(|| bout.winner() == Some(humans[0])),
            note: String::new(),
            is_unsent: false,
        };
        let people = if bout.has_human_choice() { &humans[..] } else { &[] };
        Self { ended: now_in_millis(), card, replay: bout.replay_with(people) }
    }

    /// "Duel, under triples".
    pub fn title(&self) -> String {
        format!("{}, under {}", self.card.scenario, self.card.rules)
    }

    pub fn is_unsent(&self) -> bool {
        self.card.is_unsent
    }

    pub fn set_unsent(&mut self, is_unsent: bool) {
        self.card.is_unsent = is_unsent;
    }
}

#[derive(Resource, Default)]
pub struct BoutHistory {
    folder: Option<PathBuf>,
    cards: BTreeMap<u64, SavedBoutSummary>,
    is_open: bool,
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

    /// Takes in what another window has played or sent.
    pub fn reload(&mut self) {
        if let Some(folder) = &self.folder {
            *self = Self::load(folder);
        }
    }

    /// Brings up the list.
    pub fn open(&mut self) {
        self.reload();
        self.is_open = true;
    }

    /// When each result that has yet to be sent ended, the latest first.
    pub fn unsent(&self) -> impl Iterator<Item = u64> {
        self.cards.iter().rev().filter(|(_, card)| card.is_unsent).map(|(&ended, _)| ended)
    }

    /// Saving the same bout again replaces it.
    pub fn save(&mut self, finished: &FinishedBout) -> Result<(), Problems> {
        let card = SavedBoutSummary { note: finished.replay.note.clone(), ..finished.card.clone() };
        json_file::save(&self.path(finished.ended, CARD_SUFFIX)?, &card)?;
        finished.replay.save(&self.path(finished.ended, ".json")?)?;
        self.cards.insert(finished.ended, card);
        Ok(())
    }

    /// What the player called himself in his last bout, so that he need not type it again.
    pub fn last_player_name(&self) -> String {
        let last = self.cards.keys().next_back().and_then(|&ended| self.replay(ended).ok());
        last.map(|replay| replay.player_name).unwrap_or_default()
    }

    pub fn finished_bout(&self, ended: u64) -> Result<FinishedBout, Problems> {
        let gone = || Problems::new("That bout is no longer in your history.");
        let card = self.cards.get(&ended).ok_or_else(gone)?.clone();
        Ok(FinishedBout { ended, card, replay: self.replay(ended)? })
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
                commands.trigger(OpenBout::example(replay.reopen()?.into_bout_to_watch()));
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
        finished.replay.note = "Resting felt safe.".into();
        history.save(&finished).unwrap();
        std::fs::write(folder.join("1.card.json"), "{").unwrap();

        let later = BoutHistory::load(&folder);
        assert_eq!(
            later.cards.values().map(|card| &card.note).collect::<Vec<_>>(),
            [&finished.replay.note]
        );
        assert!(later.problem.as_ref().unwrap().contains("1.card.json"));
        let replay = later.replay(finished.ended).unwrap();
        assert_eq!((replay.note.as_str(), replay.log()), ("Resting felt safe.", bout.log()));
    }
}
