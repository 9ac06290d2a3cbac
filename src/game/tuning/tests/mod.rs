//! The real panel over a real bout, worked as a person would work it, with no window.

mod files;
mod mid_bout;
mod panel;
mod verdict;

use bevy_egui::egui::{Key, Ui, accesskit::Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use serde_json::Value;

use super::drafts::Drafts;
use super::link::Link;
use super::panel::{Errand, Panel, Subject};
use super::verdict::Verdict;
use super::{LIBRARY, Workbench};
use crate::combat::{Event, LogEntry, Purpose, Roll};
use crate::content::Design;
use crate::game::{Session, theme};
use crate::replay::Playthrough;

const SEED: u64 = 7;

/// Red (d4) and Blue (d8) trade blows on the spot until one has five touches.
fn spar() -> Design {
    LIBRARY.scenario_from_text(SPAR).unwrap()
}

const SPAR: &str = include_str!("spar.toml");

struct Table {
    panel: Panel,
    bench: Workbench,
    session: Session,
    drafts: Drafts,
    verdict: Verdict,
    link: Link,
}

impl Table {
    fn new(design: Design) -> Self {
        let session = Session::new(Playthrough::new(design.clone(), SEED, 0).unwrap(), Vec::new());
        let (bench, link) = (Workbench::new(design), Link::new(&session));
        Self {
            panel: Panel::default(),
            bench,
            session,
            drafts: Drafts::default(),
            verdict: Verdict::default(),
            link,
        }
    }

    fn sync(&mut self) {
        self.link.sync(&mut self.bench, &mut self.session);
    }

    fn set(&mut self, key: &str, text: &str) {
        self.bench.set_text(key, text);
        assert_eq!(self.bench.refusal, None);
        self.bench.end_gesture();
        self.sync();
    }

    /// The setting as the running bout has it.
    fn get(&self, key: &str) -> Value {
        self.session.design().get(key).unwrap()
    }

    /// Plays on until `found` finds something in a new log entry.
    fn play_until<T>(&mut self, found: impl Fn(&Event) -> Option<T>) -> T {
        let start = self.session.log().len();
        loop {
            assert!(self.session.playthrough_mut().step(), "the bout ended first");
            if let Some(it) =
                self.session.log()[start..].iter().find_map(|LogEntry { event, .. }| found(event))
            {
                return it;
            }
        }
    }

    fn next_attack_by(&mut self, name: &str) -> Roll {
        let who = self.session.setup().fighter_named(name).unwrap();
        self.play_until(|event| match event {
            Event::Roll(roll) if roll.who == who && roll.purpose == Purpose::Attack => {
                Some(roll.clone())
            }
            _ => None,
        })
    }

    fn draw(&mut self, ui: &mut Ui) {
        let Self { panel, bench, session, drafts, verdict, link } = self;
        if let Some(Errand::Watch(sample)) =
            panel.show(ui, Subject { bench, session, drafts, verdict, link })
        {
            sample.watch(session, link).unwrap();
        }
        self.sync();
    }

    fn on_screen(self) -> Harness<'static, Self> {
        theme::harness([330.0, 900.0], |ui, table: &mut Self| table.draw(ui), self)
    }
}

fn stamina_modifier(roll: &Roll) -> i64 {
    let roll = serde_json::to_value(roll).unwrap();
    let mut modifiers = roll["modifiers"].as_array().unwrap().iter();
    modifiers
        .find(|modifier| modifier["source"] == "stamina")
        .map_or(0, |modifier| modifier["value"].as_i64().unwrap())
}

fn click(screen: &mut Harness<Table>, label: &str) {
    screen.get_by_label(label).click();
    screen.run();
}

/// Types into the search field, over whatever is there.
fn search(screen: &mut Harness<Table>, words: &str) {
    screen.get_all_by_role(Role::TextInput).next().unwrap().focus();
    screen.run();
    screen.key_press_modifiers(bevy_egui::egui::Modifiers::COMMAND, Key::A);
    screen.get_all_by_role(Role::TextInput).next().unwrap().type_text(words);
    screen.run();
}
