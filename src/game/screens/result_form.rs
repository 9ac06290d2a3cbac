//! What a player says of a finished bout: a note and, in a playtest, his answers. It is kept as he goes.

use std::time::Duration;

use bevy_egui::egui::{self, TextEdit, Ui};

use super::history::{BoutHistory, FinishedBout};
use crate::content::{Link, Problems};
use crate::game::playtest::{SendBack, show_questions};
use crate::game::storage::now_in_millis;
use crate::game::ui::{theme, widgets};

/// A note is saved this long after it changes, and not at every key.
const SAVING_DELAY: Duration = Duration::from_millis(400);
const LONGEST_NAME: usize = 40;

pub struct ResultForm {
    pub finished: FinishedBout,
    is_kept: bool,
    is_changed: bool,
    /// When that change was first seen.
    changed_at: Option<Duration>,
    /// Whether its link fits a chat message, as of the last save. Packing it takes time.
    fits_chat: Option<bool>,
    send_back: SendBack,
    pub problem: Option<Problems>,
}

impl ResultForm {
    pub fn new(finished: FinishedBout, is_kept: bool) -> Self {
        let changed_at = None;
        let fits_chat = None;
        let problem = None;
        Self {
            finished,
            is_kept,
            is_changed: false,
            changed_at,
            fits_chat,
            send_back: SendBack::default(),
            problem,
        }
    }

    pub fn is_playtest(&self) -> bool {
        self.finished.replay.answers.is_some()
    }

    pub fn save(&mut self, history: &mut BoutHistory) {
        self.problem = history.save(&self.finished).err();
        self.is_kept = self.problem.is_none();
        self.is_changed = false;
        self.changed_at = None;
        self.fits_chat = None;
    }

    pub fn save_if_changed(&mut self, history: &mut BoutHistory) {
        if self.is_changed {
            self.save(history);
        }
    }

    pub fn save_if_due(&mut self, history: &mut BoutHistory, now: Duration) {
        if self.is_changed && now > *self.changed_at.get_or_insert(now) + SAVING_DELAY {
            self.save(history);
        }
    }

    pub fn set_unsent(&mut self, is_unsent: bool) {
        self.finished.set_unsent(is_unsent);
        self.is_changed = true;
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let is_playtest = self.is_playtest();
        let replay = &mut self.finished.replay;
        let mut is_changed =
            replay.answers.as_mut().is_some_and(|answers| show_questions(ui, answers));
        let status =
            if self.is_kept { "kept in your history" } else { "write one to keep the bout" };
        widgets::row(ui, widgets::section_text("Playtest note"), theme::muted(status).size(12.0));
        let note = TextEdit::multiline(&mut replay.note).hint_text("How did the rule feel?");
        let note = note.desired_rows(2).desired_width(f32::INFINITY).char_limit(4000).margin(8);
        let scroll = egui::ScrollArea::vertical().id_salt("note").max_height(64.0);
        is_changed |= scroll.show(ui, |ui| ui.add(note)).inner.changed();
        if is_playtest {
            let name =
                TextEdit::singleline(&mut replay.player_name).hint_text("Your name, if you like");
            let margin = if widgets::is_for_phone(ui) { 11 } else { 6 };
            is_changed |= ui.add(name.char_limit(LONGEST_NAME).margin(margin)).changed();
        }
        if is_changed {
            replay.answered_at = is_playtest.then(|| now_in_millis() / 1000);
            // What he has sent no longer says what he thinks.
            self.set_unsent(is_playtest);
        }
        widgets::error_label(ui, self.problem.as_ref());
        ui.add_space(6.0);
    }

    /// `site` is the address that a link is to open.
    pub fn show_ways_to_send(&mut self, ui: &mut Ui, site: &str) {
        let result = &self.finished.replay;
        let fits = || result.link(site).is_ok_and(|link| link.len() <= Link::LONGEST_FOR_CHAT);
        let fits_chat = *self.fits_chat.get_or_insert_with(fits);
        let is_copied = self.send_back.show_buttons(ui, site, result, fits_chat);
        if self.send_back.show_dialogue(ui.ctx()) || is_copied {
            self.set_unsent(false);
        }
    }
}
