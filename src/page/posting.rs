//! Makes a page fit to post: the path to a folder has its owner's name in it.

use std::path::{Component, Path, PathBuf};

use super::{Block, Page, PageBout, PageCommand};

impl Page {
    /// This page with no path through any of `folders`, or to the files of the bouts that it offers.
    /// A path down from the current folder says nothing of its author, and is kept.
    pub fn without_folders(&self, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        let of_bouts = self.files_of_bouts().filter_map(Path::parent).map(Path::to_owned);
        let private = folders.into_iter().chain(of_bouts).filter(|folder| is_private(folder));
        let prefixes = private.map(|folder| folder.join("").display().to_string());
        let mut prefixes: Vec<_> =
            prefixes.flat_map(|prefix| [prefix.replace('\\', "/"), prefix]).collect();
        prefixes.sort_by_key(|prefix| std::cmp::Reverse(prefix.len()));

        let mut page = self.clone();
        let mut is_changed = false;
        for text in page.blocks.iter_mut().flat_map(Block::texts_with_paths) {
            for prefix in &prefixes {
                is_changed |= text.contains(prefix);
                *text = text.replace(prefix, "");
            }
        }
        if is_changed {
            page.note("The author's files are named here without their folders.");
        }
        page
    }

    fn files_of_bouts(&self) -> impl Iterator<Item = &Path> {
        let commands = self.blocks.iter().flat_map(|block| match block {
            Block::Commands(commands) => &commands[..],
            _ => &[],
        });
        let files = commands.flat_map(|command| match &command.bout {
            Some(PageBout::Numbered { design, .. }) => design.files(),
            Some(PageBout::Saved { path, .. }) => std::slice::from_ref(path),
            None => &[],
        });
        files.map(PathBuf::as_path)
    }
}

impl Block {
    fn texts_with_paths(&mut self) -> Vec<&mut String> {
        match self {
            Self::Verdict(lines) | Self::List(lines) => lines.iter_mut().collect(),
            Self::Table(table) => {
                table.rows.iter_mut().chain([&mut table.header]).flatten().collect()
            }
            Self::Commands(commands) => {
                commands.iter_mut().map(|PageCommand { line, .. }| line).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Whether it is a named folder that is reached from the root, or by going up.
fn is_private(folder: &Path) -> bool {
    folder.file_name().is_some()
        && (folder.has_root() || folder.components().any(|part| part == Component::ParentDir))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_for_posting_names_no_folder_but_those_below_the_current_one() {
        let mut page = Page::new("Duel");
        let line = "winded sim fights/ford.toml --rules /ann/rules/grit.toml --ai A=/ann/bold.toml";
        page.commands([PageCommand::new("Again", line)]);
        let html = page.without_folders(["/ann", "/ann/rules", "fights"].map(Into::into)).html();
        assert!(html.contains("sim fights/ford.toml --rules grit.toml --ai A=bold.toml"), "{html}");
        assert!(html.contains("without their folders"));
    }
}
