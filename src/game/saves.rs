//! Saving and reopening the bout on the table. One that a person leaves unfinished is kept unasked.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Screen, Session,
    board::Playback,
    in_bout,
    input::{Controls, Input},
    layout::{Panels, Slot},
    notice::Notice,
    path_prompt::{PathPrompt, file_stem},
    preferences::Home,
    theme,
};
use crate::{
    content::{Problems, write_atomically},
    narration::Transcript,
    replay::Replay,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Saves>()
        .add_systems(Update, read_keys.run_if(in_bout))
        .add_systems(
            EguiPrimaryContextPass,
            (dialogue, offer_unfinished.run_if(in_state(Screen::Start))),
        )
        .add_systems(
            OnEnter(Screen::Start),
            (keep_unfinished, find_unfinished).chain().run_if(resource_exists::<Home>),
        )
        .add_systems(
            Last,
            keep_unfinished
                .run_if(resource_exists::<Home>)
                .run_if(on_message::<AppExit>.or_else(has_moved_on))
                .after(bevy::window::ExitSystems),
        );
}

#[derive(Clone, Copy)]
enum Errand {
    Save,
    Export,
    Open,
}

#[derive(Resource, Default)]
pub struct Saves {
    prompt: Option<PathPrompt<Errand>>,
    /// The bout that was left unfinished, as the start screen offers it.
    unfinished: Option<String>,
    /// The [`Session::opened`] and the index of the bout that the unfinished file holds, if it is from this run.
    kept: Option<(u32, u64)>,
}

impl Saves {
    /// The entries of the top bar's menu.
    pub fn menu(&mut self, ui: &mut egui::Ui, session: &Session) {
        for (label, errand) in [
            ("Save the bout…", Errand::Save),
            ("Export it as Markdown…", Errand::Export),
            ("Open a saved bout…", Errand::Open),
        ] {
            if ui.button(label).clicked() {
                self.ask(errand, session);
                ui.close();
            }
        }
    }

    fn ask(&mut self, errand: Errand, session: &Session) {
        let bout = session.playthrough();
        let stem = format!("{}-{}-{}", file_stem(&session.setup().name), bout.seed(), bout.index());
        self.prompt = Some(match errand {
            Errand::Save => PathPrompt::to_write(errand, "Save the bout", stem, "json"),
            Errand::Export => {
                PathPrompt::to_write(errand, "Export the bout as Markdown", stem, "md")
            }
            Errand::Open => PathPrompt::to_read(errand, "Open a saved bout"),
        });
    }
}

/// Puts a saved bout on the table and goes to it.
#[derive(SystemParam)]
pub struct Reopener<'w> {
    pub session: ResMut<'w, Session>,
    pub screen: ResMut<'w, NextState<Screen>>,
    pub notice: ResMut<'w, Notice>,
    playback: ResMut<'w, Playback>,
}

impl Reopener<'_> {
    /// A bout that people left unfinished goes on from there. Any other is watched from its start.
    pub fn open(&mut self, path: &Path) -> Result<(), Problems> {
        let reopened = Replay::load(path)?.reopen()?;
        if reopened.divergence.is_some() {
            self.notice.warn(
                "The rules engine has changed since this was saved, so it is shown from its log.",
            );
        }
        let (bout, people) = reopened.into_bout_and_human_sides();
        if people.is_empty() {
            self.playback.seek(0);
        }
        self.screen.set(if people.is_empty() { Screen::Watch } else { Screen::Play });
        self.session.open(bout, people);
        Ok(())
    }
}

fn replay_of(session: &Session) -> Replay {
    let mut replay = session.playthrough().replay();
    replay.people = session.people().to_vec();
    replay
}

fn read_keys(controls: Controls, session: Res<Session>, mut saves: ResMut<Saves>) {
    if controls.just_pressed(Input::SaveBout) {
        saves.ask(Errand::Save, &session);
    }
}

fn dialogue(mut panels: Panels, mut saves: ResMut<Saves>, mut reopener: Reopener) -> Result {
    let Some(prompt) = saves.prompt.take() else { return Ok(()) };
    saves.prompt = prompt.show(&panels.context()?, |errand, path| match errand {
        Errand::Save => replay_of(&reopener.session).save(&path),
        Errand::Export => {
            write_atomically(&path, Transcript::of(reopener.session.playthrough()).markdown())
        }
        Errand::Open => reopener.open(&path),
    });
    Ok(())
}

fn unfinished_file(home: &Home) -> PathBuf {
    home.history.with_file_name("unfinished-bout.json")
}

/// Until a person has chosen something, a bout is no reason to give up the one that is kept.
fn is_somebodys(session: &Session) -> bool {
    !session.people().is_empty() && session.playthrough().has_human_choice()
}

/// Saving each round bounds what a crash can lose.
fn has_moved_on(session: Res<Session>, mut seen: Local<(u32, u32, bool, bool)>) -> bool {
    let now = (
        session.revision(),
        session.engine().progress().round,
        session.playthrough().is_over(),
        is_somebodys(&session),
    );
    std::mem::replace(&mut *seen, now) != now
}

fn keep_unfinished(
    session: Res<Session>,
    home: Res<Home>,
    mut saves: ResMut<Saves>,
    mut notice: ResMut<Notice>,
) {
    let (bout, file) = (session.playthrough(), unfinished_file(&home));
    if bout.is_over() {
        if saves.kept.take_if(|kept| *kept == (session.opened(), bout.index())).is_some() {
            std::fs::remove_file(file).ok();
        }
    } else if is_somebodys(&session) {
        // If the folder cannot be made, the save says why.
        file.parent().map(std::fs::create_dir_all);
        match replay_of(&session).save(&file) {
            Ok(()) => saves.kept = Some((session.opened(), bout.index())),
            Err(problems) => notice.warn(problems.to_string()),
        }
    }
}

fn find_unfinished(home: Res<Home>, mut saves: ResMut<Saves>) {
    saves.unfinished = Replay::load(&unfinished_file(&home)).ok().map(|replay| {
        let round = replay.log().last().map_or(1, |entry| entry.round);
        format!("Go on with {}, round {round}", replay.design.scenario().name)
    });
}

fn offer_unfinished(
    mut panels: Panels,
    saves: Res<Saves>,
    home: Option<Res<Home>>,
    mut reopener: Reopener,
) -> Result {
    let Some((label, home)) = saves.unfinished.as_ref().zip(home) else { return Ok(()) };
    let area =
        egui::Area::new("unfinished bout".into()).fade_in(false).pivot(egui::Align2::LEFT_CENTER);
    let button =
        egui::Button::new(theme::bold(label).color(theme::WELL)).fill(theme::ACCENT).truncate();
    let offer = area
        .fixed_pos(panels.layout.rect(Slot::Top).left_center() + egui::vec2(480.0, 0.0))
        .show(&panels.context()?, |ui| {
            ui.set_max_width(290.0);
            ui.add(button)
        });
    if offer.inner.clicked()
        && let Err(problems) = reopener.open(&unfinished_file(&home))
    {
        reopener.notice.warn(problems.to_string());
    }
    Ok(())
}
