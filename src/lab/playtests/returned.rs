//! Reads the files that players have sent back.

use std::path::{MAIN_SEPARATOR, PathBuf};

use crate::lab::shell_line;
use crate::page::{PageBout, PageCommand};
use crate::platform::{files, tasks::let_window_draw};
use crate::replay::Replay;

/// Deep enough for a folder of unpacked archives, and an end to a link that leads back up.
const MAX_DEPTH: usize = 4;

pub struct ReturnedBout {
    pub path: PathBuf,
    /// Which of that file's bouts it is, from 0.
    place: usize,
    pub replay: Replay,
}

impl ReturnedBout {
    /// The name that its player gave, or else its file's.
    pub fn name(&self) -> String {
        if !self.replay.player_name.trim().is_empty() {
            return self.replay.player_name.trim().to_owned();
        }
        let name = self.path.file_name().unwrap_or_default().display();
        if self.place == 0 { name.to_string() } else { format!("{name}, link {}", self.place + 1) }
    }

    /// What the bouts of one player have in common. A result in format 1 has no tag, but he played
    /// all those of one sitting on one seed.
    pub(super) fn player(&self) -> u64 {
        self.replay.player.map_or(self.replay.seed, |player| player.tag.into())
    }

    /// How to watch it.
    pub(super) fn command(&self, remark: &str) -> PageCommand {
        let mut words = vec![self.path.display().to_string().replace(MAIN_SEPARATOR, "/")];
        if self.place > 0 {
            words.extend(["--link".to_owned(), (self.place + 1).to_string()]);
        }
        PageCommand {
            caption: format!("{}: {remark}", self.name()),
            line: format!("winded replay {}", shell_line(&words)),
            bout: Some(PageBout::Saved { path: self.path.clone(), place: self.place }),
        }
    }
}

#[derive(Default)]
pub struct ReturnedBouts {
    pub bouts: Vec<ReturnedBout>,
    /// How many more were copies of those.
    pub copies: usize,
    /// What is wrong with each file or link that gave no bout. Each names its file.
    pub skipped: Vec<String>,
}

impl ReturnedBouts {
    /// Each of `paths` that is a file, and all the files in each that is a folder, in order of name.
    pub fn files_in(paths: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
        paths.iter().flat_map(|path| files::files_under(path, MAX_DEPTH))
    }

    pub async fn read(paths: &[PathBuf]) -> Self {
        let mut returned = Self::default();
        for path in Self::files_in(paths) {
            for (place, replay) in Replay::load_all(&path).into_iter().enumerate() {
                match replay {
                    Ok(replay) => returned.add(ReturnedBout { path: path.clone(), place, replay }),
                    Err(problems) => returned.skipped.push(problems.to_string()),
                }
            }
            let_window_draw().await;
        }
        returned
    }

    /// Of two copies the later is kept: a player may send a bout again with other answers.
    fn add(&mut self, bout: ReturnedBout) {
        let Some(known) =
            self.bouts.iter_mut().find(|known| known.replay.is_same_bout(&bout.replay))
        else {
            return self.bouts.push(bout);
        };
        if bout.replay.corrects(&known.replay) {
            *known = bout;
        }
        self.copies += 1;
    }
}
