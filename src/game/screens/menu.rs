//! The scenarios on offer, and the choices made for the one that is picked.

use bevy::prelude::*;

use crate::ai::Matchup;
use crate::combat::SideId;
use crate::content::{BuiltInSummary, Design, FileKind, Library, Problems};

/// A scenario that is known to be playable.
#[derive(Clone)]
pub struct Offer {
    pub design: Design,
    pub matchup: Matchup,
}

impl Offer {
    fn new(design: Design) -> Result<Self, Problems> {
        Ok(Self { matchup: design.matchup()?, design })
    }
}

#[derive(Resource)]
pub struct Menu {
    library: Library,
    pub offers: Vec<Offer>,
    pub rulesets: Vec<BuiltInSummary>,
    pub doctrines: Vec<BuiltInSummary>,
    pub picked: usize,
    pub people: Vec<SideId>,
    pub problem: Option<String>,
}

impl Menu {
    pub fn load() -> Result<Self, Problems> {
        let library = Library::standard();
        let offer = |listing: BuiltInSummary| Offer::new(library.scenario(listing.name)?);
        Ok(Self {
            offers: library
                .list(FileKind::Scenario)
                .into_iter()
                .map(offer)
                .collect::<Result<_, _>>()?,
            rulesets: library.list(FileKind::Ruleset),
            doctrines: library.list(FileKind::Doctrine),
            picked: 0,
            people: vec![SideId::FIRST],
            problem: None,
            library,
        })
    }

    pub fn offer(&self) -> &Offer {
        &self.offers[self.picked]
    }

    pub fn pick(&mut self, offer: usize) {
        (self.picked, self.people, self.problem) =
            (offer.min(self.offers.len() - 1), vec![SideId::FIRST], None);
    }

    pub fn use_rules(&mut self, ruleset: &str) {
        self.change(self.offer().design.with_rules(&self.library, ruleset));
    }

    /// Gives a side to a doctrine, or with `None` to a person.
    pub fn command(&mut self, side: SideId, doctrine: Option<&str>) {
        self.people.retain(|&other| other != side);
        match doctrine {
            Some(doctrine) => {
                let Offer { design, matchup } = self.offer();
                self.change(design.with_ai(
                    &self.library,
                    &matchup.setup.sides[side.index()],
                    doctrine,
                ));
            }
            None => self.people.push(side),
        }
    }

    fn change(&mut self, design: Result<Design, Problems>) {
        match design.and_then(Offer::new) {
            Ok(offer) => (self.offers[self.picked], self.problem) = (offer, None),
            Err(problems) => self.problem = Some(problems.to_string()),
        }
    }
}
