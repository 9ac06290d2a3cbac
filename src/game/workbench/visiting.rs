//! Opening the rule and the fight that came with a bout, a link or a command line. Looking at them
//! changes nothing of his.

use std::path::Path;

use super::document::{Document, Source};
use super::work::{LIBRARY, Work};
use super::{bench::Workbench, shelf::Shelf, shelving::Shelving};
use crate::content::{Design, Problems};

impl Workbench {
    /// Opens the rule and the fight of `design`. Each is the one in his library, if he has it.
    pub fn visit(&mut self, design: &Design) {
        self.while_visiting(None, |bench| {
            bench.rules.open_part_of(design);
            bench.fights.open_part_of(design);
        });
    }

    /// Opens those of a playtest, which no change to his library must reach.
    pub fn visit_playtest(&mut self, design: &Design) {
        self.while_visiting(None, |bench| {
            bench.rules.open_document(Document::unchanged(Source::Visitor, Work::part_of(design)));
            bench.fights.open_document(Document::unchanged(Source::Visitor, Work::part_of(design)));
        });
    }

    /// Opens the rule that a fight's file came with, and leaves the open fight alone.
    pub fn open_rule_of(&mut self, fight: &Design) {
        self.reshelve(|bench| bench.rules.open_loaded(fight, fight, fight.rules_file()));
    }

    /// Opens what a command line has loaded. A file is opened with its draft, if it has one. Anything
    /// that a flag has changed is a visitor, and its files are still live.
    pub(super) fn open_loaded(&mut self, design: &Design) {
        let on_disk = LIBRARY.reload(design).unwrap_or_else(|_| design.clone());
        self.while_visiting(Some(on_disk.clone()), |bench| {
            bench.rules.open_loaded(design, &on_disk, design.rules_file());
            bench.fights.open_loaded(design, &on_disk, design.scenario_file());
        });
    }

    fn while_visiting(&mut self, on_disk: Option<Design>, open: impl FnOnce(&mut Self)) {
        let chosen = self.chosen_rule().clone();
        self.rule_to_return_to = None;
        self.visited = on_disk.filter(|design| !design.files().is_empty());
        self.refusal = None;
        self.reshelve(open);
        self.rule_to_return_to = Some(chosen).filter(|rule| *rule != Source::Visitor);
    }

    pub(super) fn reload_visitors(&mut self) {
        let Some(visited) = self.visited.clone() else { return };
        let reloaded = LIBRARY.reload(&visited);
        self.rules.reload_visitor(&visited, reloaded.as_ref());
        self.fights.reload_visitor(&visited, reloaded.as_ref());
        self.visited = Some(reloaded.unwrap_or(visited));
    }
}

impl<T: Work> Shelf<T> {
    fn open_part_of(&mut self, design: &Design) {
        let part = T::part_of(design);
        let is_it = |known: &&Document<T>| known.work.is_same_as(&part);
        let known = [&self.open].into_iter().chain(self.all()).find(is_it).cloned();
        self.open_document(known.unwrap_or_else(|| Document::unchanged(Source::Visitor, part)));
    }

    pub(super) fn open_loaded(&mut self, design: &Design, on_disk: &Design, file: Option<&Path>) {
        let part = T::part_of(design);
        let of_file = file.and_then(|file| self.add_file(file).ok());
        let is_it = |known: &&Document<T>| {
            known.base.is_same_as(&part)
                && of_file.as_ref().map_or(!known.source.is_own(), |file| *file == known.source)
        };
        let known = self.all().find(is_it).map(|known| known.source.clone());
        match known {
            Some(source) if source != self.open.source => _ = self.open(&source),
            Some(_) => self.open_document(self.open.clone()),
            None => {
                let visitor = Document::unchanged(Source::Visitor, T::part_of(on_disk));
                self.open_document(Document { work: part, ..visitor });
            }
        }
    }

    fn reload_visitor(&mut self, visited: &Design, reloaded: Result<&Design, &Problems>) {
        if self.open.source != Source::Visitor || self.open.base != T::part_of(visited) {
            return;
        }
        if let Ok(design) = reloaded {
            self.open = self.open.over(&T::part_of(design));
        }
        self.open.problems = reloaded.err().cloned();
    }
}
