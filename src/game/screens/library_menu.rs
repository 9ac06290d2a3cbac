//! What the Library's page lists, and the choices made for the card that is picked.

use std::sync::Arc;

use bevy::prelude::*;

use super::challenges::Challenge;
use crate::combat::Setup;
use crate::content::{Design, FIRST_SCENARIO};
use crate::game::bout::HumanSides;
use crate::game::workbench::{ShelfEntry, Source, WorkKind, Workbench};
use crate::lab::Variant;

#[derive(Clone, PartialEq)]
pub enum CardSubject {
    /// With its place in the run of challenges.
    Challenge(usize),
    Work(ShelfEntry),
}

pub struct MenuCard {
    pub subject: CardSubject,
    pub section: &'static str,
    /// What its picture shows. A rule has none, and nor has a fight that cannot be played.
    pub setup: Option<Arc<Setup>>,
}

/// What the details are of. Picking a rule or a fight opens it, so it is always the open one.
#[derive(Clone, Copy, PartialEq)]
pub enum Picked {
    Challenge(usize),
    Open(WorkKind),
}

#[derive(Resource)]
pub struct LibraryMenu {
    /// His own rules and fights, the challenges, and then the built-in ones.
    pub cards: Vec<MenuCard>,
    /// Each under the rule and the doctrines that he has chosen for it.
    pub challenges: Vec<Challenge>,
    pub picked: Picked,
    pub humans: HumanSides,
    pub open_rule_in_words: String,
    /// The workbench when it was last listed.
    seen: Option<SeenWorkbench>,
}

#[derive(PartialEq)]
struct SeenWorkbench {
    revision: u64,
    rule: Source,
    fight: Source,
    /// One visitor has the same source as another.
    fights_opened: u64,
}

impl Default for LibraryMenu {
    fn default() -> Self {
        Self {
            cards: Vec::new(),
            challenges: Challenge::all().collect(),
            picked: Picked::Open(WorkKind::Fight),
            humans: HumanSides::first_side(),
            open_rule_in_words: String::new(),
            seen: None,
        }
    }
}

impl LibraryMenu {
    pub const CHALLENGES: &str = "Learn, then five challenges";

    /// Lists the workbench again if it has changed. What has been opened meanwhile is picked.
    pub fn follow(&mut self, bench: &Workbench) {
        let [rule, fight] = WorkKind::ALL.map(|kind| bench.opened(kind).0.item.source.clone());
        let now = SeenWorkbench {
            revision: bench.revision(),
            rule,
            fight,
            fights_opened: bench.fights_opened(),
        };
        let is_on_a_challenge = matches!(self.picked, Picked::Challenge(_));
        match &self.seen {
            Some(seen) if *seen == now => return,
            None if is_as_installed(bench) => self.pick(Picked::Challenge(0)),
            Some(seen) if seen.fight != now.fight || seen.fights_opened != now.fights_opened => {
                let is_it = |challenge: &Challenge| {
                    challenge.design.scenario() == bench.design().scenario()
                };
                let challenge = self.challenges.iter().position(is_it);
                self.pick(challenge.map_or(Picked::Open(WorkKind::Fight), Picked::Challenge));
            }
            Some(seen) if seen.rule != now.rule && is_on_a_challenge => {
                self.pick(Picked::Open(WorkKind::Rule));
            }
            _ => {}
        }
        self.seen = Some(now);
        self.list(bench);
        let variant = Variant::new("", bench.design().clone());
        self.open_rule_in_words =
            variant.map(|variant| variant.rules_in_words()).unwrap_or_default();
    }

    fn list(&mut self, bench: &Workbench) {
        let setup_of = |design: &Design| design.matchup().ok().map(|matchup| matchup.setup);
        let shelved = |kind: WorkKind, is_own: bool, section| {
            let entries = bench.shelf(kind).entries().into_iter();
            entries.filter(move |entry| entry.item.source.is_own() == is_own).map(move |entry| {
                let fight = (kind == WorkKind::Fight).then(|| bench.fight(&entry.item.source).ok());
                let setup = fight.flatten().and_then(setup_of);
                MenuCard { subject: CardSubject::Work(entry), section, setup }
            })
        };
        let challenges = self.challenges.iter().enumerate().map(|(place, challenge)| MenuCard {
            subject: CardSubject::Challenge(place),
            section: Self::CHALLENGES,
            setup: setup_of(&challenge.design),
        });
        self.cards = shelved(WorkKind::Rule, true, "My rules")
            .chain(shelved(WorkKind::Fight, true, "My fights"))
            .chain(challenges)
            .chain(shelved(WorkKind::Fight, false, "Fights, each with a question about a rule"))
            .chain(shelved(WorkKind::Rule, false, "Rules to try, or to start from"))
            .collect();
    }

    pub fn pick(&mut self, picked: Picked) {
        self.picked = picked;
        self.humans = HumanSides::first_side();
    }

    pub fn is_picked(&self, card: &MenuCard, bench: &Workbench) -> bool {
        match (&card.subject, self.picked) {
            (CardSubject::Challenge(place), Picked::Challenge(picked)) => *place == picked,
            (CardSubject::Work(entry), Picked::Open(kind)) => {
                entry.item == bench.opened(kind).0.item
            }
            _ => false,
        }
    }

    /// What Fight would start.
    pub fn design<'a>(&'a self, bench: &'a Workbench) -> &'a Design {
        match self.picked {
            Picked::Challenge(place) => &self.challenges[place].design,
            Picked::Open(_) => bench.design(),
        }
    }
}

/// A newcomer is shown the first challenge, and a designer what he was working on.
fn is_as_installed(bench: &Workbench) -> bool {
    let [rule, fight] = WorkKind::ALL.map(|kind| &bench.opened(kind).0.item.source);
    !rule.is_own() && *fight == Source::BuiltIn(FIRST_SCENARIO.into())
}
