//! Results that players have sent back. Each is copied into one folder of the library, to be pooled.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::game::storage::UserFolders;
use crate::game::ui::{Toast, file_stem_for};
use crate::{content::Problems, lab::ReturnedBouts, platform::files, replay::Replay};

pub fn plugin(app: &mut App) {
    app.add_observer(add_results);
}

#[derive(Event)]
pub enum AddResults {
    /// Files, and folders of them.
    Files(Vec<PathBuf>),
    /// Text that has result links in it.
    Links(String),
}

/// The folder of results has been added to, or was to be.
#[derive(Event)]
pub struct ResultsAdded {
    /// What is wrong with each file or link that gave no bout.
    pub skipped: Vec<String>,
}

fn add_results(add: On<AddResults>, mut commands: Commands, folders: Option<Res<UserFolders>>) {
    let Some(folders) = folders else {
        return commands.insert_resource(Toast::new("There is no home folder to keep results in."));
    };
    let read = |path: PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Replay::load_all(&path).into_iter().map(move |replay| (Some(name.clone()), replay))
    };
    let bouts: Vec<_> = match &*add {
        AddResults::Files(paths) => ReturnedBouts::files_in(paths).flat_map(read).collect(),
        AddResults::Links(text) => Replay::parse_all("the pasted text", text)
            .into_iter()
            .map(|replay| (None, replay))
            .collect(),
    };
    let kept =
        bouts.into_iter().map(|(name, replay)| keep(&replay?, name, &folders.playtest_results));
    commands.trigger(ResultsAdded {
        skipped: kept.filter_map(|kept| Some(kept.err()?.to_string())).collect(),
    });
}

/// A file keeps its name, which may say who sent it. Nothing in the folder is replaced, except the
/// same bout with earlier answers.
fn keep(replay: &Replay, name: Option<String>, folder: &Path) -> Result<(), Problems> {
    // Reading every result in full would be slow, and the same bout has the same seed.
    let seed_line = format!("\"seed\": {},", replay.seed);
    let has_its_seed =
        |file: &PathBuf| String::from_utf8_lossy(&files::peek(file, 1 << 16)).contains(&seed_line);
    let mut known = files::list_visible(folder).into_iter().filter(has_its_seed);
    let same = known.find_map(|file| {
        Replay::load(&file)
            .ok()
            .filter(|stored| stored.is_same_bout(replay))
            .map(|stored| (file, stored))
    });
    match same {
        Some((file, earlier)) if replay.corrects(&earlier) => replay.save(&file),
        Some(_) => Ok(()),
        None => {
            let name = name.unwrap_or_else(|| result_name(replay));
            files::create_folder(folder)?;
            files::add(&folder.join(format!("{name}.json")), replay.to_json()?.as_bytes())?;
            Ok(())
        }
    }
}

pub fn result_name(replay: &Replay) -> String {
    let scenario = &replay.design.scenario().name;
    let rules = &replay.design.rules().name;
    let title: String =
        format!("{} {scenario} {rules}", replay.player_name).chars().take(50).collect();
    format!("{}-{}-{}", file_stem_for(&title), replay.seed, replay.index)
}
