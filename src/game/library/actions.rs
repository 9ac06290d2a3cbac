//! Offers each action on a rule or a fight, and carries it out.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

use super::item_action::{ItemAction, ManageItem, save};
use super::{earlier_list::ShowEarlierVersions, name_dialogue::NameDialogue};
use crate::content::{Design, Problems};
use crate::game::playtest::ShareDesign;
use crate::game::rule_editor::{SaveOpenRule, WriteRule};
use crate::game::ui::{FileChooser, PanelDrawer, Screen, Toast, file_stem_for};
use crate::game::workbench::{Item, ShelfEntry, Source, WorkKind, Workbench, WorkbenchWriter};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FilePrompt>()
        .add_observer(manage_item)
        .add_observer(save_open_rule)
        .add_systems(EguiPrimaryContextPass, show_file_prompt);
}

/// The buttons of a card in the Library.
pub fn show_item_buttons(ui: &mut Ui, entry: &ShelfEntry, commands: &mut Commands) {
    use ItemAction::{Copy, Delete, DiscardDraft, Edit, Export, Rename, Save, Share, ShowEarlier};

    let is_own = entry.item.source.is_own();
    let has_file = entry.item.source.file().is_some();
    let buttons = [
        ("Edit", Edit, true),
        ("Share", Share, true),
        ("Rename", Rename, is_own),
        ("Copy", Copy, true),
        ("Delete", Delete, is_own),
        ("Save", Save, entry.is_draft),
        ("Discard the draft", DiscardDraft, entry.is_draft && has_file),
        ("Earlier versions", ShowEarlier, has_file),
        ("As a file…", Export, true),
    ];
    for (label, action, _) in buttons.into_iter().filter(|&(.., applies)| applies) {
        if ui.button(label).clicked() {
            commands.trigger(ManageItem(entry.item.clone(), action));
        }
    }
}

/// The dialogue that is asking for a file, if one is, and what for.
#[derive(Resource, Default)]
struct FilePrompt(Option<(FileChooser<ItemAction>, Item)>);

fn save_open_rule(_: On<SaveOpenRule>, mut commands: Commands, bench: Res<Workbench>) {
    commands.trigger(ManageItem(bench.opened(WorkKind::Rule).0.item.clone(), ItemAction::Save));
}

fn manage_item(
    request: On<ManageItem>,
    mut commands: Commands,
    mut bench: WorkbenchWriter,
    mut naming: ResMut<NameDialogue>,
    mut prompt: ResMut<FilePrompt>,
) {
    let ManageItem(item @ Item { kind, source }, action) = request.event();
    let title = bench.shelf(*kind).entry(source).map(|entry| entry.title).unwrap_or_default();
    let mut news = None;
    let is_done = bench.try_edit(|bench| {
        match action {
            ItemAction::Open => bench.manage(*kind, |shelf| shelf.open(source))?,
            ItemAction::Edit => {
                bench.manage(*kind, |shelf| shelf.open(source))?;
                match kind {
                    WorkKind::Rule => commands.trigger(WriteRule::Open),
                    WorkKind::Fight => commands.set_state(Screen::Edit),
                }
            }
            ItemAction::Share => commands.trigger(ShareDesign(design_to_share(bench, item)?)),
            ItemAction::Rename => naming.ask(item.clone(), title.clone(), *action),
            ItemAction::Copy => {
                let copy = bench.manage(*kind, |shelf| shelf.copy(source))?;
                let copy = bench.shelf(*kind).entry(&copy);
                news = copy.map(|copy| format!("The copy is called “{}”.", copy.title));
            }
            ItemAction::Delete => {
                bench.manage(*kind, |shelf| shelf.delete(source))?;
                news = Some(format!("Deleted “{title}”. The Library can bring it back."));
            }
            ItemAction::DiscardDraft => {
                bench.manage(*kind, |shelf| shelf.discard_draft(source))?;
                news = Some("Discarded the draft. The Library can bring it back.".into());
            }
            ItemAction::Save | ItemAction::SaveEdited if source.file().is_none() => {
                let source = bench.manage(*kind, |shelf| shelf.adopt(source))?;
                let entry = bench.shelf(*kind).entry(&source);
                entry.inspect(|entry| naming.ask(entry.item.clone(), entry.title.clone(), *action));
            }
            ItemAction::Save | ItemAction::SaveEdited => news = Some(save(bench, item, *action)?),
            ItemAction::Export => {
                let name = file_stem_for(&title);
                let chooser = FileChooser::to_send(*action, "Save a copy", &name, &["toml"]);
                prompt.0 = Some((chooser, item.clone()));
            }
            ItemAction::OpenFile => {
                let chooser = FileChooser::to_read(*action, "Open a file", &["toml"]);
                prompt.0 = Some((chooser, item.clone()));
            }
            ItemAction::ShowEarlier => commands.trigger(ShowEarlierVersions(Some(item.clone()))),
        }
        Ok(())
    });
    if let Some(news) = news.filter(|_| is_done) {
        commands.insert_resource(Toast::good_news(news));
    }
}

/// A rule is shared with the open fight, and a fight with the rule that he has chosen.
fn design_to_share(bench: &Workbench, item: &Item) -> Result<Design, Problems> {
    let open_fight = &bench.opened(WorkKind::Fight).0.item.source;
    let (fight, rule): (&Source, &Source) = match item.kind {
        WorkKind::Rule => (open_fight, &item.source),
        WorkKind::Fight => (&item.source, bench.chosen_rule()),
    };
    let design = bench.fight(fight)?.under(bench.rule(rule)?);
    design.rules().check_fits(design.host())?;
    Ok(design)
}

fn show_file_prompt(
    mut panels: PanelDrawer,
    mut prompt: ResMut<FilePrompt>,
    mut bench: WorkbenchWriter,
) -> Result {
    let Some((chooser, item)) = prompt.0.take() else { return Ok(()) };
    let act = |action, path: &Path| match action {
        ItemAction::Export => bench.shelf(item.kind).export(&item.source, path),
        _ => bench.edit(|bench| bench.manage(item.kind, |shelf| shelf.open_file(path))),
    };
    prompt.0 = chooser.show(&panels.context()?, act).map(|chooser| (chooser, item));
    Ok(())
}
