//! What the top bar's menus hold.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Ui};

use crate::combat::SideId;
use crate::game::bout::{BoutFilePrompt, CurrentBout, HumanSides};
use crate::game::playtest::{ActivePlaytest, ShareDesign, ShowBriefing};
use crate::game::ui::{Screen, theme, widgets};
use crate::game::{orders::StandingOrders, storage::Preferences, workbench::Workbench};

#[derive(SystemParam)]
pub struct Menus<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub screen: Res<'w, State<Screen>>,
    pub preferences: ResMut<'w, Preferences>,
    bout: Res<'w, CurrentBout>,
    humans: ResMut<'w, HumanSides>,
    orders: ResMut<'w, StandingOrders>,
    file_prompt: ResMut<'w, BoutFilePrompt>,
    bench: Res<'w, Workbench>,
    playtest: Option<Res<'w, ActivePlaytest>>,
}

impl Menus<'_, '_> {
    /// Each menu's title, and what fills it.
    pub const ALL: [(&'static str, fn(&mut Self, &mut Ui)); 3] = [
        ("Bout", Self::show_bout),
        ("Players", Self::show_players),
        ("Settings", Self::show_settings),
    ];

    /// The button that shares what is open or, in a playtest, shows its rule again. Returns whether it was clicked.
    pub fn show_share_button(&mut self, ui: &mut Ui) -> bool {
        match **self.screen {
            // Each card there has a button of its own.
            Screen::Start => false,
            Screen::Play | Screen::Watch if self.playtest.is_some() => {
                let is_clicked = ui.button("The rule").clicked();
                if is_clicked {
                    self.commands.trigger(ShowBriefing);
                }
                is_clicked
            }
            _ => {
                let is_clicked = ui.button(theme::muted("Share")).clicked();
                if is_clicked {
                    self.commands.trigger(ShareDesign(self.bench.design().clone()));
                }
                is_clicked
            }
        }
    }

    fn show_bout(&mut self, ui: &mut Ui) {
        self.file_prompt.show_menu(ui, &self.bout);
    }

    fn show_players(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Who plays");
        egui::Grid::new("players").show(ui, |ui| {
            for (side, plan) in (0..).map(SideId).zip(&self.bout.design().scenario().sides) {
                ui.label(theme::bold(&plan.name).color(theme::side(side.index())));
                for (is_human, label) in [(true, "A person"), (false, &format!("AI: {}", plan.ai))]
                {
                    if ui.radio(self.humans.contains(&side) == is_human, label).clicked() {
                        self.humans.set(side, is_human);
                    }
                }
                ui.end_row();
            }
        });
        ui.separator();
        self.orders.show_controls(
            ui,
            self.bout.setup().host(),
            &mut self.preferences.asks_every_defence,
        );
    }

    fn show_settings(&mut self, ui: &mut Ui) {
        self.preferences.show_controls(ui);
    }
}
