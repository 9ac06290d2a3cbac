//! The shared fight that is being played: which of its rulesets comes next, and where it is kept.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::combat::SideId;
use crate::content::{Design, Playtest, Problems};
use crate::game::bout::{
    CurrentBout, GoOnWith, HumanSides, OpenBout, OpenedAs, PlaytestFolder, ScenarioOpened,
    UnfinishedBout,
};
use crate::game::storage::{UserFolders, json_file};
use crate::game::ui::Toast;
use crate::{
    platform::{files, window::forget_link},
    replay::{Playtester, Playthrough, Replay},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, begin_playtest_if_shared).add_observer(
        |opened: On<ScenarioOpened>,
         mut commands: Commands,
         active: Option<Res<ActivePlaytest>>| {
            if active.is_some() && !opened.is_playtest {
                commands.remove_resource::<ActivePlaytest>();
                commands.remove_resource::<PlaytestFolder>();
                forget_link();
            }
            commands.run_system_cached(begin_playtest_if_shared);
        },
    );
}

/// Present from the opening of a shared fight until another scenario is opened.
#[derive(Resource)]
pub struct ActivePlaytest {
    /// The file that it was shared as.
    pub text: String,
    pub note: String,
    /// The side that he commands.
    pub side: SideId,
    /// The fight under each ruleset.
    designs: Vec<Design>,
    /// How many bouts he has finished under each.
    finished: Vec<u32>,
    /// The seed, index and length of the bout that was counted last. He may watch its end again.
    last_counted: Option<(u64, u64, usize)>,
    /// What tells his results from other players'.
    tag: u32,
    /// Which of them he gets first.
    first: usize,
    /// Its own folder, so that it replaces nothing else of the user's.
    folder: Option<PathBuf>,
}

impl ActivePlaytest {
    /// A bout under settings that the player went on to change is not one of its own.
    fn has_bout_in(&self, file: &Path) -> bool {
        Replay::load(file)
            .is_ok_and(|saved| self.designs.contains(&saved.design) && !saved.has_edits())
    }

    fn new(
        shared: &Design,
        playtest: &Playtest,
        seed: u64,
        folders: Option<&UserFolders>,
    ) -> Result<Self, Problems> {
        let text = shared.shared_toml(playtest)?;
        let name = blake3::hash(text.as_bytes()).to_hex();
        let folder = folders.map(|folders| folders.shared_fights.join(&name[..32]));
        let designs: Vec<_> =
            shared.under_each_ruleset().map(|design| design.without_origin()).collect();
        let mut active = Self {
            text,
            note: playtest.note.clone(),
            side: playtest.side,
            finished: vec![0; designs.len()],
            last_counted: None,
            tag: rand::random(),
            first: (seed % designs.len() as u64) as usize,
            designs,
            folder,
        };
        active.read_what_is_stored();
        Ok(active)
    }

    /// He may have played it before, or be playing it in another tab too.
    fn read_what_is_stored(&mut self) {
        let Some(folder) = &self.folder else { return };
        if let Ok(Some(finished)) = json_file::load(&folder.join(FINISHED_FILE)) {
            self.finished = finished;
            self.finished.resize(self.designs.len(), 0);
        }
        if let Ok(Some(tag)) = json_file::load(&folder.join(TAG_FILE)) {
            self.tag = tag;
        }
    }

    pub fn has_two_rulesets(&self) -> bool {
        self.designs.len() > 1
    }

    /// Whether there is a ruleset that he has not finished a bout under.
    pub fn has_unplayed_rules(&self) -> bool {
        self.finished.contains(&0)
    }

    pub fn bouts_finished(&self) -> u32 {
        self.finished.iter().fold(0, |sum, &more| sum.saturating_add(more))
    }

    /// A bout under the ruleset that he has played least.
    pub fn next_bout(&self, seed: u64, index: u64) -> Result<OpenBout, Problems> {
        let in_his_order = (0..self.designs.len()).map(|at| (at + self.first) % self.designs.len());
        let next = in_his_order.min_by_key(|&at| self.finished[at]).unwrap_or_default();
        let bout = Playthrough::new(self.designs[next].clone(), seed, index)?;
        Ok(OpenBout::new(bout, HumanSides(vec![self.side]), OpenedAs::Playtest))
    }

    pub fn count_finished_bout(&mut self, bout: &Playthrough) -> Result<(), Problems> {
        let this_bout = (bout.seed(), bout.index(), bout.position());
        if self.last_counted.replace(this_bout) == Some(this_bout) {
            return Ok(());
        }
        self.read_what_is_stored();
        let design = bout.initial_design();
        for (finished, _) in
            self.finished.iter_mut().zip(&self.designs).filter(|(_, known)| *known == design)
        {
            *finished = finished.saturating_add(1);
        }
        let Some(folder) = &self.folder else { return Ok(()) };
        json_file::save(&folder.join(TAG_FILE), &self.tag)?;
        json_file::save(&folder.join(FINISHED_FILE), &self.finished)
    }

    pub fn playtester(&self) -> Playtester {
        Playtester { tag: self.tag, bouts_finished: self.bouts_finished() }
    }
}

/// The shared fight that the unfinished bout in `file` is a playtest of, if it is one.
pub fn shared_fight_of(file: &Path) -> Option<String> {
    files::read_text(&file.with_file_name(SHARED_FILE), LARGEST_SHARED_FILE).ok()
}

const SHARED_FILE: &str = "shared.toml";
/// Past the limit of any fight.
const LARGEST_SHARED_FILE: u64 = 8 << 20;
const FINISHED_FILE: &str = "bouts-finished.json";
const TAG_FILE: &str = "player-tag.json";

fn begin_playtest_if_shared(
    mut commands: Commands,
    bout: Res<CurrentBout>,
    humans: Res<HumanSides>,
    folders: Option<Res<UserFolders>>,
) {
    let design = bout.initial_design();
    let Some(playtest) = design.playtest().filter(|_| !humans.is_empty() && bout.position() == 0)
    else {
        return;
    };
    let begun =
        ActivePlaytest::new(design, playtest, bout.seed(), folders.as_deref()).and_then(|active| {
            let first_bout = active.next_bout(bout.seed(), bout.index())?;
            let unfinished =
                active.folder.iter().flat_map(|folder| UnfinishedBout::files_in(folder));
            let unfinished = unfinished.into_iter().find(|file| active.has_bout_in(file));
            if let Some(folder) = active.folder.clone() {
                // If this fails, only the link can take him back to the playtest, and not the Library.
                let kept = files::create_folder(&folder);
                kept.and_then(|()| files::write(&folder.join(SHARED_FILE), &active.text)).ok();
                commands.insert_resource(PlaytestFolder(folder));
            }
            commands.insert_resource(active);
            match unfinished {
                Some(file) => commands.trigger(GoOnWith(file, OpenedAs::Playtest)),
                None => commands.trigger(first_bout),
            }
            Ok(())
        });
    if let Err(problems) = begun {
        commands.insert_resource(Toast::new(problems));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    fn opened(seed: u64, folders: &UserFolders) -> ActivePlaytest {
        let library = Library::standard();
        let playtest = Playtest { other_rules: library.rules("triples").ok(), ..default() };
        let text = library.scenario("duel").unwrap().shared_toml(&playtest).unwrap();
        ActivePlaytest::new(
            &library.shared_scenario(&text).unwrap(),
            &playtest,
            seed,
            Some(folders),
        )
        .unwrap()
    }

    fn next_design(playtest: &ActivePlaytest) -> Design {
        playtest.next_bout(1, 0).unwrap().playthrough.design().clone()
    }

    #[test]
    fn a_saved_bout_is_resumed_only_if_it_is_the_fight_that_was_shared() {
        let home = tempfile::tempdir().unwrap();
        let (home, file) = (home.path(), home.path().join("bout.json"));
        let playtest = opened(1, &UserFolders::within(home, home, home));
        let shared = next_design(&playtest);
        let mut tuned = next_design(&playtest);
        tuned.set("victory.round_limit", "7").unwrap();
        for (design, is_resumed) in [(shared, true), (tuned, false)] {
            Playthrough::new(design, 1, 0).unwrap().replay().save(&file).unwrap();
            assert_eq!(playtest.has_bout_in(&file), is_resumed);
        }
    }

    #[test]
    fn the_seed_picks_the_first_ruleset_and_the_other_comes_next_even_after_a_restart() {
        let home = tempfile::tempdir().unwrap();
        let folders = UserFolders::within(home.path(), home.path(), home.path());
        let [even, odd] = [2, 3].map(|seed| next_design(&opened(seed, &folders)));
        assert_eq!([&*even.rules().name, &*odd.rules().name], ["stamina-die", "triples"]);

        let mut earlier = opened(3, &folders);
        let bout = |design: &Design| Playthrough::new(design.clone(), 1, 0).unwrap();
        for _ in 0..2 {
            earlier.count_finished_bout(&bout(&odd)).unwrap();
        }
        let mut later = opened(3, &folders);
        assert_eq!(later.playtester(), earlier.playtester());
        assert!(next_design(&later) == even && later.has_unplayed_rules());
        later.count_finished_bout(&bout(&even)).unwrap();
        assert!(!later.has_unplayed_rules());
        assert_eq!(later.finished, json_file::sample::<Vec<u32>>("format-1-bouts-finished.json"));
    }
}
