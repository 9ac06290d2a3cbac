//! The real panel over a real bout, worked as a person would work it, with no window.

mod mid_bout;
mod panel;
mod verdict;

use bevy::ecs::system::{InMut, RunSystemOnce};
use bevy::prelude::{App, NextState, State};
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Key, Ui};
use egui_kittest::{Harness, kittest::Queryable};
use serde_json::Value;

use super::panel::TuningPanel;
use crate::combat::{Event, LogEntry, Purpose, Roll};
use crate::game::bout::{CurrentBout, RestartBout, design_changes, lifecycle};
use crate::game::tests::SPAR;
use crate::game::ui::{Screen, SettingInput, theme};
use crate::game::verdict::LiveVerdict;
use crate::game::workbench::{LIBRARY, Workbench, WorkbenchWriter};
use crate::{content::Design, replay::Playthrough};

const SEED: u64 = 7;

fn spar() -> Design {
    LIBRARY.scenario_from_text(SPAR).unwrap()
}

/// An app with the tuning panel's resources and observers, and none of its drawing.
struct Fixture(App);

impl Fixture {
    fn new(design: Design) -> Self {
        let mut app = App::new();
        app.insert_resource(CurrentBout(Playthrough::new(design.clone(), SEED, 0).unwrap()))
            .insert_resource(Workbench::new(&design, None))
            .insert_resource(State::new(Screen::Watch))
            .init_resource::<NextState<Screen>>()
            .init_resource::<LiveVerdict>()
            .init_resource::<crate::game::goals::LiveGoals>()
            .add_plugins((lifecycle::plugin, design_changes::plugin, super::plugin));
        app.update();
        Self(app)
    }

    fn bout(&self) -> &CurrentBout {
        self.0.world().resource()
    }

    fn bout_mut(&mut self) -> &mut CurrentBout {
        self.0.world_mut().resource_mut::<CurrentBout>().into_inner()
    }

    fn bench(&self) -> &Workbench {
        self.0.world().resource()
    }

    fn edit<T: 'static>(
        &mut self,
        change: impl Fn(&mut Workbench) -> T + Send + Sync + 'static,
    ) -> T {
        self.0
            .world_mut()
            .run_system_once(move |mut bench: WorkbenchWriter| bench.edit(&change))
            .unwrap()
    }

    fn trigger<'a>(&mut self, event: impl bevy::prelude::Event<Trigger<'a>: Default>) {
        self.0.world_mut().trigger(event);
        self.0.world_mut().flush();
    }

    fn set(&mut self, key: &'static str, text: &'static str) {
        self.edit(move |bench| bench.set(key, SettingInput::Text(text.to_owned())));
        assert_eq!(self.bench().refusal, None);
        self.edit(Workbench::end_gesture);
    }

    /// The setting as the running bout has it.
    fn get(&self, key: &str) -> Value {
        self.bout().design().get(key).unwrap()
    }

    /// Plays on until `found` finds something in a new log entry.
    fn play_until<T>(&mut self, found: impl Fn(&Event) -> Option<T>) -> T {
        let start = self.bout().log().len();
        loop {
            assert!(self.bout_mut().step(), "the bout ended first");
            if let Some(wanted) =
                self.bout().log()[start..].iter().find_map(|LogEntry { event, .. }| found(event))
            {
                return wanted;
            }
        }
    }

    fn next_attack_by(&mut self, name: &str) -> Roll {
        let who = self.bout().setup().fighter_named(name).unwrap();
        self.play_until(|event| match event {
            Event::Roll(roll) if roll.who == who && roll.purpose == Purpose::Attack => {
                Some(roll.clone())
            }
            _ => None,
        })
    }

    fn on_screen(self) -> Harness<'static, Self> {
        let show = |InMut(ui): InMut<Ui>, mut panel: TuningPanel| panel.show(ui);
        let draw = move |ui: &mut Ui, fixture: &mut Self| {
            fixture.0.world_mut().run_system_once_with(show, ui).unwrap();
        };
        theme::harness([360.0, 900.0], draw, self)
    }
}

fn stamina_modifier(roll: &Roll) -> i64 {
    let roll = serde_json::to_value(roll).unwrap();
    let mut modifiers = roll["modifiers"].as_array().unwrap().iter();
    modifiers
        .find(|modifier| modifier["source"] == "stamina")
        .map_or(0, |modifier| modifier["value"].as_i64().unwrap())
}

fn click(screen: &mut Harness<Fixture>, label: &str) {
    screen.get_by_label(label).click();
    screen.run();
}

/// Types into the search field, over whatever is there.
fn search(screen: &mut Harness<Fixture>, words: &str) {
    screen.get_all_by_role(Role::TextInput).next().unwrap().focus();
    screen.run();
    screen.key_press_modifiers(bevy_egui::egui::Modifiers::COMMAND, Key::A);
    screen.get_all_by_role(Role::TextInput).next().unwrap().type_text(words);
    screen.run();
}
