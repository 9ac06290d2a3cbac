//! The bouts that people have left unfinished. Each has a file to itself, so none replaces another.

use std::path::{Path, PathBuf};

use crate::{content::Problems, game::storage::now_in_millis, platform::files, replay::Replay};

/// Winded once kept just one, whose file has no more to its name than this.
const FILE_STEM: &str = "unfinished-bout";

pub struct UnfinishedBout {
    pub file: PathBuf,
    /// Its fight and its round, or why it cannot be read.
    pub label: Result<String, Problems>,
    pub rules: String,
}

impl UnfinishedBout {
    /// The latest first.
    pub fn files_in(folder: &Path) -> Vec<PathBuf> {
        let stem =
            |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut files = files::list(folder);
        files.retain(|file| {
            stem(file).starts_with(FILE_STEM) && files::has_extension(file, &["json"])
        });
        files.sort_by_key(|file| std::cmp::Reverse(stem(file)));
        files
    }

    pub(super) fn new_file_in(folder: &Path) -> PathBuf {
        folder.join(format!("{FILE_STEM}-{}-{:08x}.json", now_in_millis(), rand::random::<u32>()))
    }

    pub fn read(file: PathBuf) -> Self {
        let replay = Replay::load(&file);
        let rules = replay.as_ref().map(latest_rules).unwrap_or_default();
        let label = replay.map(|replay| {
            let round = replay.log().last().map_or(1, |entry| entry.round.max(1));
            format!("{}, round {round}", replay.design.scenario().name)
        });
        Self { file, label, rules }
    }
}

/// The rule may have been renamed or replaced in mid-bout.
fn latest_rules(replay: &Replay) -> String {
    let reopened = replay.has_edits().then(|| replay.reopen().ok()).flatten();
    reopened.as_ref().map_or(&replay.design, |reopened| reopened.bout.design()).rules().name.clone()
}
