//! The Library's right-hand pane: the picked card in full, and who is to command each side.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align, ScrollArea, Sense, Ui, vec2};

use super::library_menu::{LibraryMenu, Picked};
use super::{challenges::Challenge, thumbnail};
use crate::combat::SideId;
use crate::content::{Design, FileKind, Problems};
use crate::game::library::show_item_buttons;
use crate::game::ui::{UserLibrary, theme, widgets};
use crate::game::workbench::{LIBRARY, WorkKind, WorkbenchWriter, picker};
use crate::narration::describe_endings;

#[derive(SystemParam)]
pub struct MenuDetails<'w, 's> {
    pub menu: ResMut<'w, LibraryMenu>,
    pub bench: WorkbenchWriter<'w, 's>,
    pub commands: Commands<'w, 's>,
}

impl MenuDetails<'_, '_> {
    pub fn design(&self) -> &Design {
        self.menu.design(&self.bench)
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let picture_height = (ui.available_height() - 400.0).clamp(60.0, 260.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.menu.picked {
            Picked::Open(WorkKind::Rule) => self.show_rule(ui),
            _ => self.show_fight(ui, picture_height),
        });
    }

    fn show_rule(&mut self, ui: &mut Ui) {
        self.show_title_and_buttons(ui, WorkKind::Rule);
        for paragraph in self.menu.open_rule_in_words.lines() {
            ui.label(paragraph);
        }
        ui.add_space(4.0);
        ui.label(theme::muted(format!(
            "Try it in the open fight, “{}”.",
            self.design().scenario().name
        )));
    }

    fn show_title_and_buttons(&mut self, ui: &mut Ui, kind: WorkKind) {
        let (entry, _) = self.bench.opened(kind);
        ui.label(theme::heading(&entry.title));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = vec2(7.0, 3.0);
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            show_item_buttons(ui, entry, &mut self.commands);
        });
        ui.add_space(4.0);
    }

    fn show_fight(&mut self, ui: &mut Ui, picture_height: f32) {
        match self.menu.picked {
            Picked::Challenge(_) => _ = ui.label(theme::heading(&self.design().scenario().name)),
            Picked::Open(kind) => self.show_title_and_buttons(ui, kind),
        }
        let setup = match self.design().matchup() {
            Ok(matchup) => matchup.setup,
            Err(problems) => return widgets::error_label(ui, Some(&problems.in_words())),
        };
        let (picture, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), picture_height), Sense::hover());
        thumbnail::paint(ui.painter(), picture, &setup);
        ui.label(theme::muted(match setup.stages.len() {
            0 | 1 => format!("A {} fight.", setup.host()),
            stages => format!("A {} day in {stages} stages.", setup.host()),
        }));
        ui.add_space(4.0);

        let title = widgets::section(ui, "Fatigue rule");
        match self.menu.picked {
            Picked::Challenge(place) => self.pick_rule_of_challenge(ui, place, title.id),
            Picked::Open(_) => self.show_open_rule(ui),
        }
        ui.label(theme::muted(&self.design().rules().description));
        ui.add_space(4.0);

        widgets::section(ui, "Who commands");
        for (side, name) in (0..).map(SideId).zip(&setup.sides) {
            let fighters = setup.entrants.iter().filter(|entrant| entrant.side == side).count();
            let row = vec2(ui.available_width(), 27.0);
            ui.allocate_ui_with_layout(row, egui::Layout::left_to_right(Align::Center), |ui| {
                ui.label(theme::bold(name).color(theme::side(side.index())));
                if fighters > 1 {
                    ui.label(theme::muted(format!("× {fighters}")));
                }
                widgets::right_aligned(ui, |ui| self.pick_commander(ui, side, name));
            });
        }
        ui.add_space(4.0);
        widgets::section(ui, "How it ends");
        ui.label(theme::muted(describe_endings(&setup)));
    }

    /// Opening a fight leaves the open rule alone, so the one in its file is offered.
    fn show_open_rule(&mut self, ui: &mut Ui) {
        ui.label(theme::bold(&self.design().rules().name));
        let Ok(fight) = self.bench.fight(&self.bench.opened(WorkKind::Fight).0.item.source) else {
            return;
        };
        let is_same = fight.plays_like(self.design());
        let name = &fight.rules().name;
        if !is_same && ui.button(format!("Use “{name}”, which it came with")).clicked() {
            let fight = fight.clone();
            self.bench.edit(|bench| bench.open_rule_of(&fight));
        }
    }

    fn pick_rule_of_challenge(&mut self, ui: &mut Ui, place: usize, label: egui::Id) {
        let list = widgets::drop_down("rules", &self.design().rules().name, ui.available_width());
        let list = list.height(340.0).show_ui(ui, |ui| {
            let is_reset = ui.selectable_label(false, "The challenge’s own").clicked();
            let own = is_reset.then(|| Challenge::all().nth(place)).flatten();
            let picked = picker::rule_rows(ui, &self.bench, self.design().host(), None);
            let picked = picked.and_then(|source| self.bench.rule(&source).ok());
            if let Some(rules) = picked.or(own.map(|own| own.design.rules().clone())) {
                self.change_design(|design| Ok(design.under(rules)));
            }
        });
        list.response.labelled_by(label);
    }

    fn pick_commander(&mut self, ui: &mut Ui, side: SideId, name: &str) {
        let is_human = self.menu.humans.contains(&side);
        let doctrine = self.design().scenario().sides[side.index()].ai.clone();
        let current = if is_human { "A person".to_owned() } else { format!("AI: {doctrine}") };
        let list = widgets::drop_down(&format!("side {}", side.index()), current, 150.0);
        list.height(300.0).show_ui(ui, |ui| {
            if ui.selectable_label(is_human, "A person").clicked() {
                self.menu.humans.set(side, true);
            }
            widgets::section(ui, "The AI, as");
            let current = if is_human { "" } else { &doctrine };
            let host = self.design().host();
            if let Some(source) = UserLibrary::pick(ui, FileKind::Doctrine, host, current) {
                self.menu.humans.set(side, false);
                self.change_design(|design| design.with_ai(&LIBRARY, name, &source));
            }
        });
    }

    /// A change to a challenge lasts as long as the window. One to the open fight is a draft.
    fn change_design(&mut self, change: impl FnOnce(&Design) -> Result<Design, Problems>) {
        let changed = change(self.design()).and_then(|design| design.matchup().map(|_| design));
        self.bench.try_edit(|bench| {
            match self.menu.picked {
                Picked::Challenge(place) => self.menu.challenges[place].design = changed?,
                Picked::Open(_) => {
                    bench.tune("commander", |design| changed.map(|changed| *design = changed))?;
                }
            }
            bench.end_gesture();
            Ok(())
        });
    }
}
