//! What can be done with a rule or a fight. Every button and key for these asks through one event.

use bevy::prelude::*;

use crate::content::Problems;
use crate::game::workbench::{Item, WorkKind, Workbench};

#[derive(Event)]
pub struct ManageItem(pub Item, pub ItemAction);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemAction {
    Open,
    /// Opens a file in its place.
    OpenFile,
    Edit,
    Share,
    Rename,
    Copy,
    Delete,
    /// One that has never been saved is given its name first.
    Save,
    /// The same for the open fight, without the experiments made in Tuning.
    SaveEdited,
    DiscardDraft,
    Export,
    ShowEarlier,
}

/// Gives what to tell him.
pub(super) fn save(
    bench: &mut Workbench,
    item: &Item,
    action: ItemAction,
) -> Result<String, Problems> {
    let title =
        bench.shelf(item.kind).entry(&item.source).map(|entry| entry.title).unwrap_or_default();
    if action == ItemAction::Save {
        return bench.save(item.kind, &item.source).map(|()| format!("Saved “{title}”."));
    }
    bench.save_edited_fight()?;
    Ok(if bench.opened(WorkKind::Fight).0.is_draft {
        format!("Saved “{title}”, without what you have tried in Tuning. That is still a draft.")
    } else {
        format!("Saved “{title}”.")
    })
}
