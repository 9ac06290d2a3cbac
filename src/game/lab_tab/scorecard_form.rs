//! The controls of a scorecard: the goals, the numbers that a search may move, and the fights.

use std::collections::BTreeMap;

use bevy_egui::egui::{
    Align, Checkbox, CollapsingHeader, Layout, TextEdit, TextWrapMode, Ui, vec2,
};
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::settings_to_vary::{is_of_own_rule, own_numbers_first, values_to_try};
use crate::combat::Host;
use crate::content::{Problems, Setting, SettingKind};
use crate::game::goals::{LiveGoals, edit_goals};
use crate::game::ui::{theme, widgets};
use crate::game::workbench::{Source, WorkKind, Workbench, WorkbenchWriter};
use crate::lab::{FightRole, MAX_FITTED_SETTINGS, NamedFight, VariedSetting, scorecard_lines};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ScorecardForm {
    /// The fights that he has put in place of the usual ones, in each game.
    own_fights: EnumMap<Host, EnumMap<FightRole, Option<Source>>>,
    /// The key of each setting that may move, and the values to try, as he typed them.
    ranges: BTreeMap<String, String>,
}

impl ScorecardForm {
    /// The fight that plays `role`. If his own has gone from the library, it is the usual one.
    pub fn source(&self, role: FightRole, bench: &Workbench) -> Source {
        let host = bench.host();
        let own = self.own_fights[host][role].clone();
        let own = own.filter(|source| bench.is_for(WorkKind::Fight, source, host));
        own.unwrap_or_else(|| Source::BuiltIn(role.usual_fight(host).into()))
    }

    pub fn fights(&self, bench: &Workbench) -> EnumMap<FightRole, NamedFight> {
        EnumMap::from_fn(|role| {
            let source = self.source(role, bench);
            let design = bench.fight(&source).expect("it is in the library").clone();
            NamedFight { name: bench.name_for_goal(&source).unwrap_or_default(), design }
        })
    }

    /// The open rule's settings that are ticked. Those of another rule are kept for when it is open.
    pub fn to_fit(&self, bench: &Workbench) -> Result<Vec<VariedSetting>, Problems> {
        let varied = |setting: &Setting| {
            let range = self.ranges.get(&setting.key)?;
            let not_understood =
                |cause| Problems::new(format!("“{range}” is not a range or a list: {cause}."));
            Some(VariedSetting::with_values(&setting.key, range).map_err(not_understood))
        };
        let ticked: Vec<_> =
            settings_to_offer(bench).iter().filter_map(varied).collect::<Result<_, _>>()?;
        if bench.goals().is_empty() {
            Err(Problems::new("Add a goal first, for the numbers to meet."))
        } else if ticked.is_empty() {
            Err(Problems::new("Tick the numbers that may move."))
        } else {
            Ok(ticked)
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut WorkbenchWriter, live: &LiveGoals) {
        ui.label(format!(
            "Scores “{}” against no rule, in six fights.",
            bench.design().rules().name
        ));
        widgets::section(ui, "Goals");
        let lines = scorecard_lines(&self.fights(bench));
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 22.0;
            ui.spacing_mut().item_spacing.y = 3.0;
            edit_goals(ui, bench, live, &lines);
        });
        if !bench.goals().is_empty() {
            widgets::section(ui, &format!("Numbers that may move, up to {MAX_FITTED_SETTINGS}"));
            ui.scope(|ui| self.show_settings(ui, bench));
        }
        CollapsingHeader::new("The fights").show_unindented(ui, |ui| self.show_fights(ui, bench));
    }

    fn show_settings(&mut self, ui: &mut Ui, bench: &Workbench) {
        widgets::square_checkboxes(ui);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().item_spacing.y = 3.0;
        let settings = settings_to_offer(bench);
        let ticked =
            settings.iter().filter(|setting| self.ranges.contains_key(&setting.key)).count();
        let (numbers, others): (Vec<_>, Vec<_>) =
            settings.iter().partition(|setting| setting.is_number());
        let mut show_all = |ui: &mut Ui, settings: Vec<&Setting>| {
            for setting in settings {
                self.show_setting(ui, setting, ticked < MAX_FITTED_SETTINGS);
            }
        };
        if settings.is_empty() {
            ui.label(theme::muted("This rule has none."));
        }
        show_all(ui, numbers);
        if !others.is_empty() {
            CollapsingHeader::new("Switches and choices")
                .show_unindented(ui, |ui| show_all(ui, others));
        }
    }

    /// One row whether it is ticked or not, so that a tick does not move the rows below.
    fn show_setting(&mut self, ui: &mut Ui, setting: &Setting, has_room: bool) {
        const RANGE_WIDTH: f32 = 84.0;

        let mut is_ticked = self.ranges.contains_key(&setting.key);
        let words = format!("{} (now {})", setting.title, setting.text().replace('_', " "));
        let row = vec2(ui.available_width(), ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            if let Some(range) = self.ranges.get_mut(&setting.key) {
                let field = TextEdit::singleline(range).id_salt(&setting.key).margin(vec2(4.0, 0.0));
                let field = ui.add(field.desired_width(RANGE_WIDTH));
                field.on_hover_text(format!("It tries {range}. Type a range such as “1 to 5”, or a list such as “d4, d6, d8”."));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
                let can_change = is_ticked || has_room;
                let label = if is_ticked { &setting.title } else { &words };
                let checkbox = ui.add_enabled(can_change, Checkbox::new(&mut is_ticked, label));
                checkbox.on_hover_text(format!("{words}\n{}", setting.doc));
            });
        });
        if is_ticked {
            self.ranges.entry(setting.key.clone()).or_insert_with(|| values_to_try(setting));
        } else {
            self.ranges.remove(&setting.key);
        }
    }

    fn show_fights(&mut self, ui: &mut Ui, bench: &Workbench) {
        let host = bench.host();
        let mut entries = bench.shelf(WorkKind::Fight).entries();
        entries.retain(|entry| {
            entry.item.source.argument().is_some()
                && bench.is_for(WorkKind::Fight, &entry.item.source, host)
        });
        entries.sort_by_key(|entry| !entry.item.source.is_own());
        for &role in FightRole::VARIANTS {
            let current = self.source(role, bench);
            let title = entries
                .iter()
                .find(|entry| entry.item.source == current)
                .map_or("", |entry| &entry.title);
            let caption = ui.label(theme::muted(role.title())).id;
            let list =
                widgets::drop_down(role.title(), title, ui.available_width()).show_ui(ui, |ui| {
                    for entry in &entries {
                        if ui.selectable_label(entry.item.source == current, &entry.title).clicked()
                        {
                            self.own_fights[host][role] = Some(entry.item.source.clone());
                        }
                    }
                });
            list.response.labelled_by(caption);
        }
        ui.label(
            theme::muted(
                "The figures are the first side's. Your own fights are listed once they are saved.",
            )
            .size(12.0),
        );
    }
}

/// The settings of the fatigue rule itself. Names and lists have no range of values.
fn settings_to_offer(bench: &Workbench) -> Vec<Setting> {
    let mut settings = own_numbers_first(bench.settings());
    settings.retain(|setting| {
        let is_choice = matches!(setting.kind, SettingKind::Flag | SettingKind::Choice(_));
        is_of_own_rule(setting, bench.settings())
            && !setting.key.ends_with(".enabled")
            && (setting.is_number() || is_choice)
    });
    settings
}
