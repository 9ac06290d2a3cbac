//! Loads a design, and swaps other files into it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    import::Import,
    link::{Link, LinkKind},
    load::{Library, Loader, goals_in},
    spec::{Design, FighterSpec, FileKind, GOALS, Goal, LoadStep, RulesetSpec, check_host},
    values::{KeyPath, MAX_TOML_BYTES, Problems, TomlDocument, index_of_name},
};
use crate::{ai::Doctrine, platform::files};

impl Library {
    /// A scenario that can be played, with its ruleset and doctrines. `name` may be a link.
    pub fn scenario(&self, name: &str) -> Result<Design, Problems> {
        if let Some(link) = Link::all_in(name).next().filter(|_| !files::exists(name.as_ref())) {
            return self.shared_scenario(&Link::parse(link)?.text_of(LinkKind::Fight)?);
        }
        let mut loader = Loader::new(self);
        let document = loader.open(FileKind::Scenario, name)?;
        playable(loader.design(&document, Some(name))?, &document)
    }

    /// A scenario from TOML text. Paths in it are relative to the current folder.
    pub fn scenario_from_text(&self, text: &str) -> Result<Design, Problems> {
        let document = TomlDocument::parse("scenario", text)?;
        playable(Loader::new(self).design(&document, None)?, &document)
    }

    /// A scenario from text that has come from somebody else. It may name only what is built in.
    pub fn shared_scenario(&self, text: &str) -> Result<Design, Problems> {
        let document = TomlDocument::parse("the shared scenario", text)?;
        playable(Loader::without_files(self).design(&document, None)?, &document)
    }

    /// A scenario file for an editor to mend: it must be well formed, but need not be playable.
    pub fn scenario_draft(&self, path: &Path) -> Result<Design, Problems> {
        Loader::new(self).scenario_draft(&files::read_text(path, MAX_TOML_BYTES)?, path)
    }

    /// A ruleset, with every setting that it leaves out filled in.
    pub fn rules(&self, name: &str) -> Result<RulesetSpec, Problems> {
        Loader::new(self).rules(name)
    }

    /// The same, with every file that went into it.
    pub fn rules_and_files(&self, name: &str) -> Result<(RulesetSpec, Vec<PathBuf>), Problems> {
        let mut loader = Loader::new(self);
        Ok((loader.rules(name)?, loader.origin.files))
    }

    /// The goals in a ruleset, or in a file that has nothing else.
    pub fn goals(&self, name: &str) -> Result<Vec<Goal>, Problems> {
        goals_in(&Loader::new(self).load(FileKind::Ruleset, name)?)
    }

    /// The same, each with the fight that it names.
    pub fn goals_and_fights(&self, name: &str) -> Result<Vec<(Goal, Design)>, Problems> {
        let document = Loader::new(self).open(FileKind::Ruleset, name)?;
        let folder = document.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let mut problems = Problems::default();
        let with_fight = |(index, goal): (usize, Goal)| {
            let path = KeyPath::of(GOALS).item(index).key("scenario");
            let name = &goal.scored.scenario;
            let is_built_in = self.built_in(FileKind::Scenario, name).is_some();
            let name = if is_built_in { name.into() } else { folder.join(name) };
            Some((goal, problems.keep_at(&path, self.scenario(&name.to_string_lossy()))?))
        };
        let goals = self.goals(name)?.into_iter().enumerate().filter_map(with_fight).collect();
        document.locate(problems).into_result(goals)
    }

    /// A doctrine.
    pub fn doctrine(&self, name: &str) -> Result<Doctrine, Problems> {
        Loader::new(self).load(FileKind::Doctrine, name)
    }

    /// A fighter: built in, from a fighter file, a character sheet or a stat block.
    pub fn fighter(&self, name: &str) -> Result<FighterSpec, Problems> {
        Loader::new(self).load(FileKind::Fighter, name)
    }

    /// `design` as its files now have it. What was changed since it was loaded is not kept.
    pub fn reload(&self, design: &Design) -> Result<Design, Problems> {
        design.origin.steps.iter().try_fold(design.clone(), |design, step| match step {
            LoadStep::Scenario(name) => self.scenario(name),
            LoadStep::Rules(name) => design.with_rules(self, name),
            LoadStep::Ai { side, doctrine } => design.with_ai(self, side, doctrine),
            LoadStep::Fighter { name, file } => design.with_fighter(self, name, file),
        })
    }

    /// Which kind of file is at `path`, going by its keys and by what it extends.
    pub fn file_kind(path: &Path) -> Result<FileKind, Problems> {
        if Import::can_read(path) {
            return Ok(FileKind::Fighter);
        }
        Loader::new(&Self::standard()).file_kind(path)
    }
}

fn playable(design: Design, document: &TomlDocument) -> Result<Design, Problems> {
    let checked = design.under_each_ruleset().try_for_each(|design| design.matchup().map(drop));
    checked.map(|()| design).map_err(|problems| document.locate(problems))
}

impl Design {
    /// This design, and then the same fight under its playtest's other rules, if it has any.
    pub fn under_each_ruleset(&self) -> impl Iterator<Item = Self> + use<> {
        let other = self.playtest().and_then(|playtest| playtest.other_rules.clone());
        let other = other.map(|rules| Self { rules: rules.into(), ..self.clone() });
        [self.clone()].into_iter().chain(other)
    }

    /// The same fight under another ruleset.
    pub fn with_rules(&self, library: &Library, name: &str) -> Result<Self, Problems> {
        let mut loader = Loader::continuing(library, self);
        let rules = loader.rules(name)?.into();
        // A reload has no use for the ruleset that this one replaces.
        loader.origin.steps.retain(|step| !matches!(step, LoadStep::Rules(_)));
        loader.origin.steps.push(LoadStep::Rules(name.into()));
        Ok(loader.finish(self.scenario.clone(), rules))
    }

    /// The same fight with everyone on one side following `doctrine`.
    pub fn with_ai(&self, library: &Library, side: &str, doctrine: &str) -> Result<Self, Problems> {
        let mut loader = Loader::continuing(library, self);
        let mut scenario = self.scenario.clone();
        loader.origin.steps.push(LoadStep::Ai { side: side.into(), doctrine: doctrine.into() });
        let side = &mut Arc::make_mut(&mut scenario).sides[self.scenario.side_index(side)?];
        side.ai = loader.add_doctrine(doctrine)?;
        side.fighters.iter_mut().for_each(|fighter| fighter.ai = None);
        Ok(loader.finish(scenario, self.rules.clone()))
    }

    /// The same fight with the fighter in `file` taking the name and the place of `name`.
    pub fn with_fighter(
        &self,
        library: &Library,
        name: &str,
        file: &str,
    ) -> Result<Self, Problems> {
        let mut loader = Loader::continuing(library, self);
        let mut scenario = self.scenario.clone();
        loader.origin.steps.push(LoadStep::Fighter { name: name.into(), file: file.into() });
        let index =
            index_of_name("fighter", name, scenario.fighters().map(|fighter| &*fighter.name))?;
        let newcomer: FighterSpec = loader.load(FileKind::Fighter, file)?;
        check_host(&format!("`{file}`"), newcomer.host(), self.host())?;
        if let Some(fighter) = Arc::make_mut(&mut scenario).fighters_mut().nth(index) {
            *fighter = newcomer.in_place_of(fighter);
        }
        Ok(loader.finish(scenario, self.rules.clone()))
    }

    /// Loads each doctrine that the scenario names and the design does not hold yet.
    pub fn load_missing_doctrines(&mut self, library: &Library) -> Result<(), Problems> {
        let mut loader = Loader::continuing(library, self);
        let mut scenario = self.scenario.clone();
        for side in &mut Arc::make_mut(&mut scenario).sides {
            let of_fighters = side.fighters.iter_mut().filter_map(|fighter| fighter.ai.as_mut());
            for name in of_fighters.chain([&mut side.ai]) {
                *name = loader.add_doctrine(name)?;
            }
        }
        *self = loader.finish(scenario, self.rules.clone());
        Ok(())
    }
}
