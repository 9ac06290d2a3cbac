//! The bouts that have been played, by ruleset. Each is a replay file with a small card beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Ui};
use serde::{Deserialize, Serialize};

use super::{Door, show_problem};
use crate::content::Problems;
use crate::game::{Screen, Session, board::Playback, layout::Panels, theme, widgets};
use crate::game::{preferences::Home, stored};
use crate::narration::BoutSummary;
use crate::replay::Replay;

const CARD_SUFFIX: &str = ".card.json";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<History>()
        .add_systems(Startup, recall.run_if(resource_exists::<Home>))
        .add_systems(OnExit(Screen::Start), |mut history: ResMut<History>| history.is_open = false)
        .add_systems(EguiPrimaryContextPass, show.run_if(|history: Res<History>| history.is_open));
}

/// What the list shows of a bout, so that it need not read every replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Card {
    scenario: String,
    rules: String,
    headline: String,
    /// `None` unless a person played exactly one side.
    won: Option<bool>,
    note: String,
}

/// A finished bout, ready to be kept.
pub struct Keepsake {
    /// Milliseconds since 1970, which also name its files.
    ended: u64,
    card: Card,
    replay: Replay,
}

impl Keepsake {
    pub fn of(session: &Session, summary: &BoutSummary) -> Self {
        let winner = session.engine().outcome().and_then(|outcome| outcome.winner);
        let card = Card {
            scenario: session.setup().name.clone(),
            rules: session.design().rules().name.clone(),
            headline: summary.headline.clone(),
            won: (session.people().len() == 1)
                .then(|| winner.is_some_and(|side| session.is_person(side))),
            note: String::new(),
        };
        Self { ended: now(), card, replay: session.playthrough().replay() }
    }

    pub fn annotate(&mut self, note: &str) {
        note.clone_into(&mut self.card.note);
        note.clone_into(&mut self.replay.note);
    }
}

#[derive(Resource, Default)]
pub struct History {
    folder: Option<PathBuf>,
    cards: BTreeMap<u64, Card>,
    pub is_open: bool,
    problem: Option<String>,
}

impl History {
    fn read(folder: &Path) -> Self {
        let mut history = Self { folder: Some(folder.to_owned()), ..default() };
        for file in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            let Some(ended) = file
                .file_name()
                .to_str()
                .and_then(|name| name.strip_suffix(CARD_SUFFIX)?.parse().ok())
            else {
                continue;
            };
            match stored::load(&file.path()) {
                Ok(card) => history.cards.extend(card.map(|card| (ended, card))),
                Err(problems) => history.problem = Some(problems.to_string()),
            }
        }
        history
    }

    pub fn len(&self) -> usize {
        self.cards.len()
    }

    /// Keeping the same one again replaces it.
    pub fn keep(&mut self, keepsake: &Keepsake) -> Result<(), Problems> {
        stored::save(&self.path(keepsake.ended, CARD_SUFFIX)?, &keepsake.card)?;
        keepsake.replay.save(&self.path(keepsake.ended, ".json")?)?;
        self.cards.insert(keepsake.ended, keepsake.card.clone());
        Ok(())
    }

    fn replay(&self, ended: u64) -> Result<Replay, Problems> {
        Replay::load(&self.path(ended, ".json")?)
    }

    fn path(&self, ended: u64, suffix: &str) -> Result<PathBuf, Problems> {
        let folder = self
            .folder
            .as_ref()
            .ok_or_else(|| Problems::new("there is no home folder to keep bouts in"))?;
        Ok(folder.join(format!("{ended}{suffix}")))
    }
}

fn recall(home: Res<Home>, mut history: ResMut<History>) {
    *history = History::read(&home.history);
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

fn ago(then: u64) -> String {
    match now().saturating_sub(then) / 60_000 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

fn show(
    mut panels: Panels,
    mut history: ResMut<History>,
    mut door: Door,
    mut playback: ResMut<Playback>,
) -> Result {
    let height = panels.layout.board().height().min(520.0);
    let modal = egui::Modal::new("history".into()).frame(theme::card().inner_margin(22)).show(
        &panels.context()?,
        |ui| {
            ui.set_width(720.0);
            ui.label(theme::heading("Bouts you have played"));
            let list = egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink([false, true]);
            let picked = list.show(ui, |ui| list_by_rules(ui, &history.cards)).inner;
            show_problem(ui, history.problem.as_ref());
            ui.separator();
            if let Some(folder) = &history.folder {
                ui.add(
                    egui::Label::new(theme::muted(format!(
                        "The replays are in {}",
                        folder.display()
                    )))
                    .selectable(true),
                );
            }
            if ui.button("Close").clicked() {
                ui.close();
            }
            picked
        },
    );
    history.is_open = !modal.should_close();
    match modal.inner.map(|ended| history.replay(ended)?.reopen()) {
        Some(Ok(reopened)) => {
            let (bout, people) = reopened.into_bout_and_human_sides();
            door.enter(bout, people);
            playback.seek(0);
        }
        Some(Err(problems)) => history.problem = Some(problems.to_string()),
        None => {}
    }
    Ok(())
}

/// Returns the bout that was picked to watch.
fn list_by_rules(ui: &mut Ui, cards: &BTreeMap<u64, Card>) -> Option<u64> {
    let mut groups = BTreeMap::<&str, Vec<_>>::new();
    for (&ended, card) in cards.iter().rev() {
        groups.entry(&card.rules).or_default().push((ended, card));
    }
    if groups.is_empty() {
        ui.label(theme::muted("None yet. Every bout that you finish is kept here with your note, under the rules it was played by."));
    }
    let mut picked = None;
    for (rules, bouts) in groups {
        let won = bouts.iter().filter(|(_, card)| card.won == Some(true)).count();
        ui.separator();
        widgets::section(ui, &format!("{rules} · {} kept, {won} won", bouts.len()));
        for (ended, card) in bouts {
            ui.with_layout(egui::Layout::right_to_left(Align::Min), |ui| {
                ui.add_space(10.0);
                if ui.button("Watch").clicked() {
                    picked = Some(ended);
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    widgets::row(ui, theme::bold(&card.scenario), theme::muted(ago(ended)));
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
    use crate::{combat::SideId, content::Library, replay::Playthrough};

    #[test]
    fn a_card_in_format_1_still_loads() {
        let card: Card = stored::sample("format-1-card.json");
        assert_eq!((card.won, card.note.as_str()), (Some(true), "Resting felt safe."));
    }

    #[test]
    fn a_note_is_kept_with_its_replay_and_a_damaged_card_hides_no_other() {
        let mut bout =
            Playthrough::new(Library::standard().scenario("duel").unwrap(), 1, 0).unwrap();
        bout.play_out();
        let session = Session::new(bout, vec![SideId::FIRST]);
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("history");
        let mut history = History::read(&folder);
        let mut keepsake = Keepsake::of(&session, &BoutSummary::of(session.setup(), session.log()));
        history.keep(&keepsake).unwrap();
        keepsake.annotate("Resting felt safe.");
        history.keep(&keepsake).unwrap();
        std::fs::write(folder.join("1.card.json"), "{").unwrap();

        let later = History::read(&folder);
        assert_eq!(later.cards.values().collect::<Vec<_>>(), [&keepsake.card]);
        assert!(later.problem.as_ref().unwrap().contains("1.card.json"));
        let replay = later.replay(keepsake.ended).unwrap();
        assert_eq!((replay.note.as_str(), replay.log()), ("Resting felt safe.", session.log()));
    }
}
