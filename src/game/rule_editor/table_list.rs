//! The tables of a house rule, a row each, and the buttons that add more.

use bevy_egui::egui::{Align, Button, Layout, TextWrapMode, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icons;

use super::clauses::low_level;
use super::controls::menu;
use super::open_rule::OpenRule;
use super::sentence::Sentence;
use crate::combat::Host;
use crate::game::ui::{theme, widgets};
use crate::rulebook::house::{
    HouseEvent, HouseRule, MaySpec, NamedTables, NumberOr, Takes, TrackSpec, WhenSpec, WhileSpec,
};
use crate::table::key_as_words;

const NAME_WIDTH: f32 = 116.0;
const BUTTONS_WIDTH: f32 = 112.0;

pub fn show(ui: &mut Ui, rule: &mut HouseRule, host: Host) {
    let before = OpenRule { rule: rule.clone(), host };
    if rule.is_empty() {
        ui.label("Begin with a track: something that each fighter keeps count of, such as wind. Then say when it moves, and what it does to him.");
    }
    show_tables(ui, "Tracks: what he keeps count of", &mut rule.tracks, &before);
    show_tables(ui, "When: what moves a track, in this order", &mut rule.when, &before);
    show_tables(
        ui,
        "While: what a track does to him. All that apply add up",
        &mut rule.while_,
        &before,
    );
    show_tables(ui, "May: what he may choose to do", &mut rule.may, &before);

    let names =
        |rule: &HouseRule| rule.tracks.0.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
    let old = names(&before);
    let new = names(rule);
    let renamed = old.iter().zip(&new).find(|(was, now)| !new.contains(was) && !old.contains(now));
    if let Some((was, now)) = renamed.filter(|_| old.len() == new.len()) {
        rule.rename_track(was, now);
    }
}

fn show_tables<T: Sentence>(
    ui: &mut Ui,
    title: &str,
    tables: &mut NamedTables<T>,
    rule: &OpenRule,
) {
    if tables.0.is_empty() {
        return;
    }
    ui.add_space(4.0);
    widgets::section(ui, title);
    let mut removed = None;
    let mut raised = None;
    let names: Vec<_> = tables.0.iter().map(|(name, _)| name.clone()).collect();
    for (at, (name, spec)) in tables.0.iter_mut().enumerate() {
        let row = |ui: &mut Ui| {
            ui.spacing_mut().button_padding = vec2(6.0, 3.0);
            ui.spacing_mut().interact_size.y = 24.0;
            // Two tables of one name would be one table in the file.
            let typed = widgets::name_field(ui, &key_as_words(name), NAME_WIDTH)
                .map(|level| level.trim().replace(' ', "_"));
            if let Some(typed) = typed.filter(|typed| !typed.is_empty() && !names.contains(typed)) {
                *name = typed;
            }
            let size = vec2(ui.available_width() - BUTTONS_WIDTH, 24.0);
            ui.allocate_ui_with_layout(
                size,
                Layout::left_to_right(Align::Center).with_main_wrap(true),
                |ui| {
                    ui.set_min_width(size.x);
                    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
                    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
                    spec.show(ui, rule);
                },
            );
            ui.spacing_mut().item_spacing.x = 6.0;
            let name = key_as_words(name);
            let more = menu(ui, "More", |ui| spec.show_parts(ui, rule));
            widgets::name_control(&more, &format!("More for {name}"));
            raised =
                raised.or(icon_button(ui, icons::ARROW_UP, &format!("Move {name} up"), at > 0)
                    .then_some(at));
            removed = removed
                .or(icon_button(ui, icons::X, &format!("Remove {name}"), true).then_some(at));
        };
        ui.push_id((title, at), |ui| ui.with_layout(Layout::left_to_right(Align::Min), row));
    }
    if let Some(at) = raised {
        tables.0.swap(at - 1, at);
    } else if let Some(at) = removed {
        tables.0.remove(at);
    }
}

fn icon_button(ui: &mut Ui, icon: &str, name: &str, is_enabled: bool) -> bool {
    let button = Button::new(theme::icon(icon).size(14.0).color(theme::MUTED)).frame(false);
    let response = ui.add_enabled_ui(is_enabled, |ui| ui.add_sized([16.0, 24.0], button)).inner;
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_enabled, name));
    response.on_hover_text(name).clicked()
}

pub fn show_add_buttons(ui: &mut Ui, rule: &mut HouseRule) {
    let last = rule.tracks.0.last().map(|(name, _)| name.clone());
    let track = last.unwrap_or_else(|| HouseRule::BUILT_IN_TRACKS[0].to_owned());
    if ui
        .button("Add a track")
        .on_hover_text("Something to keep count of, such as wind, or points that stop damage.")
        .clicked()
    {
        add(
            &mut rule.tracks,
            "energy",
            TrackSpec { max: Some(NumberOr::Number(10)), ..TrackSpec::default() },
        );
    }
    if ui.button("Add a “when”").on_hover_text("Something that moves a track.").clicked() {
        let on = vec![HouseEvent::Attack];
        let lose = Some(NumberOr::Number(1));
        let track = track.clone();
        add(&mut rule.when, "effort", WhenSpec { on, track, lose, ..WhenSpec::default() });
    }
    if ui.button("Add a “while”").on_hover_text("What a track does to him.").clicked() {
        let at_most = Some(low_level(rule, &track));
        let track = Some(track.clone());
        add(
            &mut rule.while_,
            "tired",
            WhileSpec { track, at_most, attack: Some(-1), ..WhileSpec::default() },
        );
    }
    if ui
        .button("Add a “may”")
        .on_hover_text(
            "Something that he may choose to do, such as take a breather or pay for a better roll.",
        )
        .clicked()
    {
        let spec = MaySpec {
            takes: Takes::Nothing,
            uses: Some(1),
            track: Some(track),
            gain: Some(NumberOr::Number(2)),
            ..MaySpec::default()
        };
        add(&mut rule.may, "dig_deep", spec);
    }
}

/// Adds a table under `name`, with a number after it if that is taken.
fn add<T>(tables: &mut NamedTables<T>, name: &str, spec: T) {
    let numbered = (2..=tables.0.len() + 2).map(|number| format!("{name}_{number}"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    let free = names.find(|name| tables.0.iter().all(|(taken, _)| taken != name));
    tables.0.push((free.unwrap_or_default(), spec));
}
