//! The dialogue that picks a file, wherever something is opened or saved.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Context, Key, Ui};

use super::{toast::Toast, user_library::UserLibrary, widgets};
use crate::platform::file_dialog::{DialogOutcome, FileDialog, FilePurpose, FileRequest};
use crate::{content::Problems, platform::files};

/// An open request for a file, and the action that the file is for.
pub struct FileChooser<Action> {
    action: Action,
    /// With no folder, it begins in the user's library.
    request: FileRequest,
    /// Why the last try failed.
    warning: Option<String>,
    dialog: Option<FileDialog>,
}

impl<Action: Copy> FileChooser<Action> {
    pub fn to_read(
        action: Action,
        title: &'static str,
        extensions: &'static [&'static str],
    ) -> Self {
        let purpose = FilePurpose::ReadOne;
        let folder = PathBuf::new();
        let name = String::new();
        let request = FileRequest { title, extensions, purpose, folder, name };
        Self { action, request, warning: None, dialog: None }
    }

    /// Offers `path`, for a file that is kept in the user's library.
    pub fn to_write(
        action: Action,
        title: &'static str,
        path: &str,
        extensions: &'static [&'static str],
    ) -> Self {
        let mut chooser = Self::to_read(action, title, extensions).with_purpose(FilePurpose::Keep);
        chooser.offer(&chooser.with_extension(path.into()));
        chooser
    }

    /// Offers `path`, for a file that is for somebody else or for another program.
    pub fn to_send(
        action: Action,
        title: &'static str,
        path: &str,
        extensions: &'static [&'static str],
    ) -> Self {
        Self::to_write(action, title, path, extensions).with_purpose(FilePurpose::Send)
    }

    pub fn with_purpose(mut self, purpose: FilePurpose) -> Self {
        self.request.purpose = purpose;
        self
    }

    /// Draws it, and calls `run` for each file that is picked. Returns itself if it stays open.
    pub fn show(
        mut self,
        context: &Context,
        mut run: impl FnMut(Action, &Path) -> Result<(), Problems>,
    ) -> Option<Self> {
        if context.input(|input| input.key_pressed(Key::Escape)) {
            context.request_repaint();
            return None;
        }
        let mut dialog = self.dialog.take().unwrap_or_else(|| self.open_dialog(context));
        let warning = self.warning.as_ref();
        let extra = warning.map(|_| |ui: &mut Ui| widgets::error_label(ui, warning));
        let DialogOutcome::Picked(paths) = dialog.show(context, extra) else {
            return Some(Self { dialog: Some(dialog), ..self });
        };
        context.request_repaint();
        let paths = match UserLibrary::folder(context) {
            Some(library) if !self.request.purpose.writes() => {
                UserLibrary::take_in(&library, paths)
            }
            _ => paths,
        };
        let done = paths.iter().try_for_each(|path| {
            if !self.request.purpose.writes() {
                return run(self.action, path);
            }
            let path = self.path_to_write(path)?;
            run(self.action, &path)?;
            Toast::good_news(dialog.deliver(&path)).show_from(context);
            Ok(())
        });
        Some(Self { warning: Some(done.err()?.to_string()), ..self })
    }

    fn path_to_write(&mut self, picked: &Path) -> Result<PathBuf, Problems> {
        let path = self.with_extension(picked.to_owned());
        self.offer(&path);
        // The dialogue has asked about replacing only the name as it was typed.
        if path != picked && files::exists(&path) {
            return Err(Problems::new(format!("There is already a {}.", path.display())));
        }
        Ok(path)
    }

    fn offer(&mut self, path: &Path) {
        self.request.folder = path.parent().map(Path::to_owned).unwrap_or_default();
        self.request.name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    }

    fn open_dialog(&self, context: &Context) -> FileDialog {
        let mut request = self.request.clone();
        if request.folder.as_os_str().is_empty() {
            request.folder = UserLibrary::folder(context).unwrap_or_else(|| ".".into());
        }
        FileDialog::open(request)
    }

    /// The extension is added and not swapped in, so that `house.v2` keeps its `v2`.
    fn with_extension(&self, path: PathBuf) -> PathBuf {
        let wanted = self.request.extensions[0];
        if files::has_extension(&path, &[wanted]) {
            path
        } else {
            path.with_added_extension(wanted)
        }
    }
}

/// A title as the stem of a file's name: "Cave lion!" gives `cave-lion`.
pub fn file_stem_for(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".to_owned() } else { words.join("-").to_lowercase() }
}
