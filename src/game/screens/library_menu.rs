//! What the Library's page lists, and the choices made for the card that is picked.

use std::sync::Arc;

use bevy::prelude::*;
use strum::VariantArray;

use super::challenges::Challenge;
use crate::combat::{Host, Setup};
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

impl MenuCard {
    fn of_work(entry: ShelfEntry, section: &'static str, bench: &Workbench) -> Self {
        let is_fight = entry.item.kind == WorkKind::Fight;
        let fight = is_fight.then(|| bench.fight(&entry.item.source).ok()).flatten();
        Self { subject: CardSubject::Work(entry), section, setup: fight.and_then(setup_of) }
    }
}

fn setup_of(design: &Design) -> Option<Arc<Setup>> {
    design.matchup().ok().map(|matchup| matchup.setup)
}

/// What the challenges, the fights and the rules of `host` are listed under.
fn section_titles(host: Host, is_his_game: bool) -> [&'static str; 3] {
    const FIGHTS: &str = "Fights, each with a question about a rule";
    const RULES: &str = "Rules to try, or to start from";

    match (host, is_his_game) {
        (Host::ThreeD6, true) => ["Learn, then five challenges", FIGHTS, RULES],
        (Host::D20, true) => ["A challenge", FIGHTS, RULES],
        (Host::ThreeD6, false) => {
            ["3d6 lessons and challenges", "3d6 fights", "Rules that are only for 3d6"]
        }
        (Host::D20, false) => ["A d20 challenge", "d20 fights", "Rules that are only for d20"],
    }
}

/// What the details are of. Picking a rule or a fight opens it, so it is always the open one.
#[derive(Clone, Copy, PartialEq)]
pub enum Picked {
    Challenge(usize),
    Open(WorkKind),
}

#[derive(Resource)]
pub struct LibraryMenu {
    /// His own rules and fights, and then what is built in, with his game first.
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
    game: Host,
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
    /// Lists the workbench again if it has changed. What has been opened meanwhile is picked.
    pub fn follow(&mut self, bench: &Workbench, game: Host) {
        let [rule, fight] = WorkKind::ALL.map(|kind| bench.opened(kind).0.item.source.clone());
        let now = SeenWorkbench {
            revision: bench.revision(),
            game,
            rule,
            fight,
            fights_opened: bench.fights_opened(),
        };
        let is_on_a_challenge = matches!(self.picked, Picked::Challenge(_));
        match &self.seen {
            Some(seen) if *seen == now => return,
            None if is_as_installed(bench) => {
                let first = self.challenges.iter().position(|own| own.design.host() == game);
                self.pick(first.map_or(Picked::Open(WorkKind::Fight), Picked::Challenge));
            }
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
        self.list(bench, game);
        let variant = Variant::new("", bench.design().clone());
        self.open_rule_in_words =
            variant.map(|variant| variant.rules_in_words()).unwrap_or_default();
    }

    fn list(&mut self, bench: &Workbench, game: Host) {
        let own = |kind: WorkKind, section| {
            let mut entries = bench.shelf(kind).entries();
            entries.retain(|entry| entry.item.source.is_own());
            entries.sort_by_key(|entry| !bench.is_for(kind, &entry.item.source, game));
            entries.into_iter().map(move |entry| MenuCard::of_work(entry, section, bench))
        };
        self.cards =
            own(WorkKind::Rule, "My rules").chain(own(WorkKind::Fight, "My fights")).collect();
        let others = Host::VARIANTS.iter().copied().filter(|&host| host != game);
        for host in [game].into_iter().chain(others) {
            self.list_built_in(bench, host, host == game);
        }
    }

    /// A rule that fits both games is listed once, under his.
    fn list_built_in(&mut self, bench: &Workbench, host: Host, is_his_game: bool) {
        let [of_challenges, of_fights, of_rules] = section_titles(host, is_his_game);
        let challenges = self.challenges.iter().enumerate();
        for (place, challenge) in challenges.filter(|(_, own)| own.design.host() == host) {
            let subject = CardSubject::Challenge(place);
            let setup = setup_of(&challenge.design);
            self.cards.push(MenuCard { subject, section: of_challenges, setup });
        }
        let mut fights = bench.shelf(WorkKind::Fight).entries();
        fights.retain(|entry| bench.is_for(WorkKind::Fight, &entry.item.source, host));
        for (entries, section) in [(fights, of_fights), (bench.rules_for(host), of_rules)] {
            let cards = entries.into_iter().map(|entry| MenuCard::of_work(entry, section, bench));
            for card in cards {
                if self.cards.iter().all(|listed| listed.subject != card.subject) {
                    self.cards.push(card);
                }
            }
        }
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
