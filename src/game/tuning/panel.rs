//! The right-hand panel: ruleset and settings above, verdict below.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{
    self, Align, Button, ComboBox, Layout, PopupCloseBehavior, ScrollArea, TextEdit, Ui, UiBuilder,
};
use egui_phosphor::regular as icons;

use super::drafts::Drafts;
use super::link::Link;
use super::saving::{self, SaveAs};
use super::verdict::Verdict;
use super::verdict_view::{self, Sample};
use super::{LIBRARY, Workbench, knob_list, notices, what_if};
use crate::content::{FileKind, value_text};
use crate::game::input::{Controls, Input};
use crate::game::lab_tab::Lab;
use crate::game::layout::{Panels, Slot};
use crate::game::{Screen, Session, in_bout, theme};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Panel>()
        .add_systems(Update, shortcuts.run_if(in_bout).run_if(resource_exists::<Workbench>))
        .add_systems(
            EguiPrimaryContextPass,
            draw.run_if(in_bout).run_if(resource_exists::<Workbench>),
        );
}

/// What the panel remembers between frames.
#[derive(Resource, Default)]
pub struct Panel {
    search: String,
    path: String,
    save_as: Option<SaveAs>,
}

/// What the panel shows and changes.
pub struct Subject<'a> {
    pub bench: &'a mut Workbench,
    pub session: &'a mut Session,
    pub drafts: &'a mut Drafts,
    pub verdict: &'a Verdict,
    pub link: &'a mut Link,
}

/// Somewhere else that a click asked to go.
pub enum Errand {
    Watch(Sample),
    Report,
}

fn shortcuts(controls: Controls, mut panel: ResMut<Panel>, mut bench: ResMut<Workbench>) {
    if controls.just_pressed(Input::Undo) {
        bench.undo();
    } else if controls.just_pressed(Input::Redo) {
        bench.redo();
    } else if controls.just_pressed(Input::Save) {
        panel.save(&mut bench);
    }
}

fn draw(
    mut panels: Panels,
    mut panel: ResMut<Panel>,
    mut session: ResMut<Session>,
    (mut bench, mut drafts, verdict, mut link): (
        ResMut<Workbench>,
        ResMut<Drafts>,
        Res<Verdict>,
        ResMut<Link>,
    ),
    mut lab: ResMut<Lab>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let mut errand = None;
    // The board redraws whenever the session changes, which merely being shown must not count as.
    let moment = |session: &Session| (session.revision(), session.playthrough().position());
    let before = moment(&session);
    panels.show(Slot::Right, |ui| {
        let subject = Subject {
            bench: &mut bench,
            session: session.bypass_change_detection(),
            drafts: &mut drafts,
            verdict: &verdict,
            link: &mut link,
        };
        errand = panel.show(ui, subject);
    })?;
    if moment(&session) != before {
        session.set_changed();
    }
    match errand {
        Some(Errand::Watch(sample)) => {
            bench.refusal = sample.watch(&mut session, &mut link).err();
            screen.set(Screen::Watch);
        }
        Some(Errand::Report) => {
            lab.report_on_changes(&bench, session.playthrough().seed());
            screen.set(Screen::Lab);
        }
        None => {}
    }
    Ok(())
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, subject: Subject) -> Option<Errand> {
        let Subject { bench, session, drafts, verdict, link } = subject;
        let whole = ui.available_rect_before_wrap();
        let (above, below) = whole
            .split_top_bottom_at_y(whole.bottom() - (whole.height() * 0.42).clamp(276.0, 350.0));

        let top = &mut ui.new_child(UiBuilder::new().id_salt("settings").max_rect(above));
        self.header(top, bench);
        self.ruleset_picker(top, bench);
        top.with_layout(Layout::right_to_left(Align::Min), |ui| {
            menu("What if…").ui(ui, |ui| what_if::show(ui, session, bench, link));
            let search = TextEdit::singleline(&mut self.search)
                .hint_text("Find a setting")
                .margin(egui::vec2(8.0, 5.0));
            ui.add(search.desired_width(f32::INFINITY));
        });
        notices::show(top, bench, drafts);
        if link.waiting
            && notices::notice(
                top,
                theme::TIRED,
                "Some of this waits for the next bout.",
                &["Start it"],
            )
            .is_some()
        {
            bench.refusal = session.rematch().err();
        }
        if link.is_apart()
            && notices::notice(
                top,
                theme::ACCENT,
                "This bout is under the settings from before.",
                &["Same dice, my settings"],
            )
            .is_some()
        {
            let bout = session.playthrough();
            bench.refusal =
                session.restart(bench.design().clone(), bout.seed(), bout.index()).err();
        }
        top.spacing_mut().scroll.floating_allocated_width = 8.0;
        top.spacing_mut().scroll.bar_width = 6.0;
        // Always in view, to show that there is more below.
        top.spacing_mut().scroll.dormant_handle_opacity = 0.6;
        top.spacing_mut().scroll.floating_width = 4.0;
        // The id is fixed so that a notice appearing above does not interrupt a drag.
        top.scope_builder(UiBuilder::new().id(egui::Id::new("knobs")), |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .show(ui, |ui| knob_list::show(ui, bench, &self.search));
        });
        self.save_as.take_if(|dialogue| !dialogue.show(ui, bench));

        lower_half(
            &mut ui.new_child(UiBuilder::new().id_salt("verdict").max_rect(below)),
            bench,
            verdict,
        )
    }

    fn header(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.horizontal(|ui| {
            ui.label(theme::heading("Tuning"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let changes = bench.changes().len();
                ui.spacing_mut().item_spacing.x = 7.0;
                if icon_button(ui, icons::FLOPPY_DISK, "Save as…", true) {
                    self.save_as = Some(SaveAs::new(bench));
                }
                if icon_button(ui, icons::ARROW_U_UP_RIGHT, "Redo", bench.can_redo()) {
                    bench.redo();
                }
                if icon_button(ui, icons::ARROW_U_UP_LEFT, "Undo", bench.can_undo()) {
                    bench.undo();
                }
                if changes > 0 {
                    let count =
                        format!("{changes} {}", if changes == 1 { "change" } else { "changes" });
                    let button = Button::new(theme::muted(count).color(theme::TIRED)).small();
                    MenuButton::from_button(button).ui(ui, |ui| self.changes(ui, bench));
                }
            });
        });
    }

    fn changes(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.set_max_width(420.0);
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for change in bench.changes() {
                ui.label(theme::muted(format!(
                    "{}: {} → {}",
                    change.key,
                    value_text(&change.from),
                    value_text(&change.to)
                )));
            }
        });
        ui.separator();
        if ui.button("Save").clicked() {
            self.save(bench);
        }
        if ui.button("Reset them all").clicked() {
            bench.reset();
        }
    }

    fn save(&mut self, bench: &mut Workbench) {
        bench.refusal = saving::save(bench).err();
        if bench.refusal.is_none() && !bench.changes().is_empty() {
            self.save_as = Some(SaveAs::new(bench));
        }
    }

    fn ruleset_picker(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let rules = bench.design().rules().clone();
        let picker = ComboBox::from_id_salt("ruleset")
            .selected_text(&rules.name)
            .width(ui.available_width())
            .height(400.0)
            .truncate();
        let picker =
            picker.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
                for listing in LIBRARY.list(FileKind::Ruleset) {
                    if ui
                        .selectable_label(listing.name == rules.name, listing.name)
                        .on_hover_text(listing.summary)
                        .clicked()
                    {
                        bench.choose_ruleset(listing.name);
                        ui.close();
                    }
                }
                let field = ui.add(
                    TextEdit::singleline(&mut self.path)
                        .hint_text("or a file's path, then Enter")
                        .margin(5),
                );
                if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                    bench.choose_ruleset(self.path.trim());
                    ui.close();
                }
            });
        if !rules.description.is_empty() {
            picker.response.on_hover_text(rules.description);
        }
    }
}

fn lower_half(ui: &mut Ui, bench: &mut Workbench, verdict: &Verdict) -> Option<Errand> {
    if verdict.is_running() {
        crate::game::sleep::keep_ticking(ui.ctx());
    }
    let whole = ui.max_rect();
    let (figures, footer) = whole.split_top_bottom_at_y(whole.bottom() - 28.0);
    let body =
        &mut ui.new_child(UiBuilder::new().max_rect(figures.with_max_y(figures.bottom() - 8.0)));
    body.separator();
    let mut errand = verdict_view::show(body, verdict).map(Errand::Watch);

    let footer = &mut ui
        .new_child(UiBuilder::new().max_rect(footer).layout(Layout::left_to_right(Align::Center)));
    let pin = footer.add_enabled(bench.baseline() != bench.design(), Button::new("Pin as before"));
    if pin.on_hover_text("Measure further changes from the settings as they are now.").clicked() {
        bench.pin_baseline();
    }
    if footer
        .add_sized(
            footer.available_size(),
            Button::new("Open the full report").fill(theme::SELECTED),
        )
        .clicked()
    {
        errand = Some(Errand::Report);
    }
    errand
}

fn menu(label: &str) -> MenuButton<'_> {
    let config = MenuConfig::new()
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .style(egui::style::StyleModifier::default());
    MenuButton::new(label).config(config)
}

fn icon_button(ui: &mut Ui, icon: &str, name: &str, enabled: bool) -> bool {
    let response = ui.add_enabled(enabled, Button::new(theme::icon(icon).size(18.0)).frame(false));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, enabled, name));
    response.on_hover_text(name).clicked()
}
