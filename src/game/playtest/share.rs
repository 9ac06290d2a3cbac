//! The dialogue that packs a design for other people to play, as a link or a file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, TextEdit, Ui};

use super::{links::OpenLink, send_back::copy_link};
use crate::combat::SideId;
use crate::content::{Design, Link, LinkKind, Playtest, Problems};
use crate::game::storage::{Preferences, UserFolders, json_file};
use crate::game::ui::{FileChooser, PanelDrawer, Toast, file_stem_for, theme, widgets};
use crate::game::workbench::{Workbench, picker};
use crate::platform::{files, window::site_address};
use crate::stats::thousands;

pub fn plugin(app: &mut App) {
    app.add_observer(open_share_dialogue).add_systems(
        EguiPrimaryContextPass,
        show_share_dialogue.run_if(resource_exists::<ShareDialogue>),
    );
}

#[derive(Event)]
pub struct ShareDesign(pub Design);

#[derive(Resource)]
struct ShareDialogue {
    design: Design,
    playtest: Playtest,
    /// The shared file, made again whenever the playtest changes.
    link: Result<Link, Problems>,
    /// The link at the site, kept until either changes, because packing it takes time.
    address: Option<Result<String, Problems>>,
    chooser: Option<FileChooser<()>>,
}

/// What he last wrote in the dialogue for each fight, by its name.
type SharedPlaytests = BTreeMap<String, Playtest>;

fn playtests_file(folders: &UserFolders) -> PathBuf {
    folders.data.join("playtest-notes.json")
}

/// A file that cannot be read is not written over.
fn remember(folders: &UserFolders, design: &Design, playtest: &Playtest) -> Result<(), Problems> {
    let mut all: SharedPlaytests = json_file::load(&playtests_file(folders))?.unwrap_or_default();
    all.insert(design.scenario().name.clone(), playtest.clone());
    json_file::save(&playtests_file(folders), &all)
}

fn open_share_dialogue(
    share: On<ShareDesign>,
    mut commands: Commands,
    folders: Option<Res<UserFolders>>,
    bench: Res<Workbench>,
) {
    let design = share.0.clone();
    let all = folders
        .and_then(|folders| json_file::load::<SharedPlaytests>(&playtests_file(&folders)).ok()?);
    let mut playtest =
        all.and_then(|mut all| all.remove(&design.scenario().name)).unwrap_or_default();
    // The second rule is sent as it is now, since he knows it only by its name.
    playtest.other_rules = playtest.other_rules.and_then(|other| {
        let mut rules = bench.rules_for(design.host()).into_iter();
        bench.rule(&rules.find(|entry| entry.title == other.name)?.item.source).ok()
    });
    if playtest.side.index() >= design.scenario().sides.len() {
        playtest.side = SideId::FIRST;
    }
    let link = pack(&design, &playtest);
    commands.insert_resource(ShareDialogue {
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
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut dialogue: ResMut<ShareDialogue>,
    mut preferences: ResMut<Preferences>,
    folders: Option<Res<UserFolders>>,
    bench: Res<Workbench>,
) -> Result {
    let context = panels.context()?;
    let dialogue = &mut *dialogue;
    if let (Some(chooser), Ok(link)) = (dialogue.chooser.take(), &dialogue.link) {
        dialogue.chooser = chooser.show(&context, |(), path| Ok(files::write(path, &link.text)?));
        return Ok(());
    }
    let before = dialogue.playtest.clone();
    let shown = widgets::dialogue(&context, "share", 600.0, |ui| {
        dialogue.show_form(ui, &bench);
        dialogue.show_ways_to_send(ui, &mut preferences, &mut commands);
    });
    if dialogue.playtest != before {
        dialogue.link = pack(&dialogue.design, &dialogue.playtest);
        dialogue.address = None;
        let kept = folders.map(|folders| remember(&folders, &dialogue.design, &dialogue.playtest));
        if let Some(Err(problems)) = kept {
            commands.insert_resource(Toast::new(problems));
        }
    }
    if shown.should_close() {
        commands.remove_resource::<ShareDialogue>();
    }
    Ok(())
}

impl ShareDialogue {
    fn show_form(&mut self, ui: &mut Ui, bench: &Workbench) {
        ui.label(theme::heading("Share for a playtest"));
        ui.label(format!(
            "Your players will fight “{}” under “{}”, just as you have them now, and send back what happened.",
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
        widgets::section(ui, "They command");
        ui.horizontal_wrapped(|ui| {
            for (id, side) in (0..).map(SideId).zip(&self.design.scenario().sides) {
                ui.radio_value(&mut self.playtest.side, id, &side.name);
            }
        });
        ui.add_space(4.0);
        widgets::section(ui, "A second rule (players get the two in random order)");
        let other = &mut self.playtest.other_rules;
        let current = other.as_ref().map_or("No second rule".into(), |rules| rules.name.clone());
        widgets::drop_down("other rules", &current, 300.0).height(300.0).show_ui(ui, |ui| {
            ui.selectable_value(other, None, "No second rule");
            let baseline = bench.baseline_design().rules();
            let is_another = baseline != self.design.rules() && baseline != bench.design().rules();
            if is_another && bench.host() == self.design.host() {
                ui.selectable_value(other, Some(baseline.clone()), &baseline.name);
            }
            if let Some(source) = picker::rule_rows(ui, bench, self.design.host(), None) {
                *other = bench.rule(&source).ok();
            }
        });
        ui.add_space(4.0);
    }

    fn show_ways_to_send(
        &mut self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        commands: &mut Commands,
    ) {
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
            let preview =
                ui.add_enabled(address.is_ok(), widgets::big_button("See what they will see"));
            if let (true, Ok(address)) = (preview.clicked(), &address) {
                commands.trigger(OpenLink(address.clone()));
                ui.close();
            }
            if widgets::right_aligned(ui, |ui| ui.add(widgets::big_button("Close"))).clicked() {
                ui.close();
            }
        });
        widgets::error_label(ui, address.as_ref().err());
        if let Some(length) = address.ok().map(|address| address.len()).filter(|_| !site.is_empty())
        {
            let caution = if length > Link::LONGEST_FOR_CHAT {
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
