//! The dialogue that packs a design for other people to play, as a link or a file.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, TextEdit, Ui};

use super::send_back::copy_link;
use crate::content::{Design, FileKind, Link, LinkKind, Playtest, Problems};
use crate::game::design::{LIBRARY, TunedDesign};
use crate::game::storage::Preferences;
use crate::game::ui::{
    FileChooser, PanelDrawer, Toast, UserLibrary, file_stem_for, theme, widgets,
};
use crate::platform::{files, window::site_address};
use crate::stats::thousands;

/// The longest message that some chat programs take.
const SHORT_LINK: usize = 2000;

pub fn plugin(app: &mut App) {
    app.add_observer(open_share_dialogue).add_systems(
        EguiPrimaryContextPass,
        show_share_dialogue.run_if(resource_exists::<ShareDialogue>),
    );
}

#[derive(Event)]
pub struct ShareDesign(pub Design);

/// It outlasts its closing, so that a note is not lost to a stray click.
#[derive(Resource)]
struct ShareDialogue {
    is_open: bool,
    design: Design,
    playtest: Playtest,
    /// The shared file, made again whenever the playtest changes.
    link: Result<Link, Problems>,
    /// The link at the site, kept until either changes, because packing it takes time.
    address: Option<Result<String, Problems>>,
    chooser: Option<FileChooser<()>>,
}

fn open_share_dialogue(
    share: On<ShareDesign>,
    mut commands: Commands,
    last: Option<Res<ShareDialogue>>,
) {
    let design = share.0.clone();
    let last = last.filter(|it| it.design.scenario().name == design.scenario().name);
    let playtest =
        last.map(|it| it.playtest.clone()).or(design.playtest().cloned()).unwrap_or_default();
    let link = pack(&design, &playtest);
    commands.insert_resource(ShareDialogue {
        is_open: true,
        design,
        playtest,
        link,
        address: None,
        chooser: None,
    });
}

fn pack(design: &Design, playtest: &Playtest) -> Result<Link, Problems> {
    design.shared_toml(playtest).map(|text| Link { kind: LinkKind::Fight, text })
}

fn show_share_dialogue(
    mut panels: PanelDrawer,
    mut dialogue: ResMut<ShareDialogue>,
    mut preferences: ResMut<Preferences>,
    tuned: Res<TunedDesign>,
) -> Result {
    let (context, dialogue) = (panels.context()?, &mut *dialogue);
    if let (Some(chooser), Ok(link)) = (dialogue.chooser.take(), &dialogue.link) {
        dialogue.chooser = chooser.show(&context, |(), path| Ok(files::write(path, &link.text)?));
    } else if dialogue.is_open {
        let modal = egui::Modal::new("share".into()).frame(theme::card().inner_margin(24));
        let shown = modal.show(&context, |ui| {
            ui.set_width(560.0);
            dialogue.show_form(ui, tuned.baseline());
            dialogue.show_ways_to_send(ui, &mut preferences);
        });
        dialogue.is_open = !shown.should_close();
    }
    Ok(())
}

impl ShareDialogue {
    fn show_form(&mut self, ui: &mut Ui, baseline: &Design) {
        let before = self.playtest.clone();
        ui.label(theme::heading("Share for a playtest"));
        ui.label(format!(
            "Your players will fight “{}” under {}, just as you have it now, and send back what happened.",
            self.design.scenario().name,
            self.design.rules().name
        ));
        ui.add_space(4.0);
        widgets::section(ui, "Your note");
        let note = TextEdit::multiline(&mut self.playtest.note)
            .hint_text("What should they try, or look out for?");
        egui::ScrollArea::vertical().max_height(120.0).show(ui, |ui| {
            ui.add(note.desired_rows(3).desired_width(f32::INFINITY).char_limit(4000).margin(8));
        });
        ui.add_space(4.0);
        widgets::section(ui, "A second ruleset (players get the two in random order)");
        let other = &mut self.playtest.other_rules;
        let current = other.as_ref().map_or("No second ruleset".into(), |it| it.name.clone());
        widgets::drop_down("other rules", &current, 300.0).height(300.0).show_ui(ui, |ui| {
            ui.selectable_value(other, None, "No second ruleset");
            if baseline.rules() != self.design.rules()
                && ui.selectable_label(false, "The rules before my changes").clicked()
            {
                let before = other.insert(baseline.rules().clone());
                if before.name == self.design.rules().name {
                    before.name += ", unchanged";
                }
            }
            match UserLibrary::pick(ui, FileKind::Ruleset, &current).map(|it| LIBRARY.rules(&it)) {
                Some(Ok(rules)) => *other = Some(rules),
                Some(Err(problems)) => Toast::new(problems).show_from(ui.ctx()),
                None => {}
            }
        });
        if self.playtest != before {
            (self.link, self.address) = (pack(&self.design, &self.playtest), None);
        }
        ui.add_space(4.0);
    }

    fn show_ways_to_send(&mut self, ui: &mut Ui, preferences: &mut Preferences) {
        if site_address().is_none() {
            widgets::section(ui, "The address of your Winded site, for a link");
            let field = TextEdit::singleline(&mut preferences.site).hint_text("https://…");
            if ui.add(field.desired_width(f32::INFINITY).margin(6)).changed() {
                self.address = None;
            }
        }
        let site = preferences.site_address();
        let at_site = || self.link.as_ref().map_err(Problems::clone)?.address(&site);
        let address = self.address.get_or_insert_with(at_site).clone();
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui
                .add_enabled(
                    address.is_ok() && !site.is_empty(),
                    widgets::main_button("Copy the link"),
                )
                .clicked()
            {
                copy_link(ui.ctx(), address.clone());
            }
            if ui.add_enabled(self.link.is_ok(), widgets::big_button("Save it as a file")).clicked()
            {
                let name = format!("{}-playtest", file_stem_for(&self.design.scenario().name));
                self.chooser =
                    Some(FileChooser::to_send((), "Save the playtest", &name, &["toml"]));
            }
            if widgets::right_aligned(ui, |ui| ui.add(widgets::big_button("Close"))).clicked() {
                ui.close();
            }
        });
        widgets::error_label(ui, address.as_ref().err());
        if let Some(length) = address.ok().map(|it| it.len()).filter(|_| !site.is_empty()) {
            let caution = if length > SHORT_LINK {
                " Some chat programs cut it short: send it by mail, or send the file."
            } else {
                ""
            };
            ui.label(theme::muted(format!(
                "The link has {} characters.{caution}",
                thousands(length as u64)
            )));
        }
    }
}
