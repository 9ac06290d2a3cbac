//! Everything that a designer has, as one file to keep or to take to another computer.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use super::{json_file, user_folders::UserFolders};
use crate::content::Problems;
use crate::platform::{files, zlib};

/// The files that Winded reads. His library may hold anything else too.
const KEPT_EXTENSIONS: [&str; 5] = ["toml", "gcs", "json", "txt", "eml"];
const MAX_DEPTH: usize = 4;
/// Of all its files together, unpacked.
const MAX_BYTES: usize = 1 << 30;

/// Each file by its path within its folder, as a zlib stream in base64.
type PackedFiles = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Backup {
    library: PackedFiles,
    data: PackedFiles,
}

pub fn save(folders: &UserFolders, path: &Path) -> Result<(), Problems> {
    let [library, data] = [&folders.library, &folders.data].map(|folder| pack(folder, folders));
    json_file::save(path, &Backup { library, data })
}

/// Whether `path` begins as a backup does.
pub fn is_backup(path: &Path) -> bool {
    let start = String::from_utf8_lossy(&files::peek(path, 100)).into_owned();
    let quoted: Vec<_> = start.split('"').skip(1).step_by(2).take(3).collect();
    quoted == ["format", "contents", "library"]
}

/// Nothing is written over: a file that differs from one of his is put beside it. Gives how many
/// files were new.
pub fn bring_back(folders: &UserFolders, path: &Path) -> Result<usize, Problems> {
    let not_one = || Problems::new("That is not a file that “Save everything” made.");
    let backup = is_backup(path).then(|| json_file::load::<Backup>(path)).transpose()?;
    let Backup { library, data } = backup.flatten().ok_or_else(not_one)?;
    // All is unpacked first, so that a damaged backup changes nothing.
    let mut room = MAX_BYTES;
    let mut unpack_all = |packed: PackedFiles| -> Result<Vec<_>, Problems> {
        let unpack_one = |(name, text): (String, String)| {
            let bytes = unpack(&name, &text, room)?;
            room -= bytes.len();
            Ok((name, bytes))
        };
        packed.into_iter().map(unpack_one).collect()
    };
    let library = unpack_all(library)?;
    let data = unpack_all(data)?;
    let mut new = 0;
    for (name, bytes) in &library {
        new += usize::from(add_unless_there(&folders.library.join(name), bytes)?);
    }
    let is_taken = |file: &str| {
        library
            .iter()
            .any(|(name, bytes)| name == file && !holds(&folders.library.join(name), bytes))
    };
    for (name, bytes) in &data {
        let mut path = folders.data.join(name);
        // Under its own name, it would be taken for a draft of the other file.
        if file_of_draft(bytes).is_some_and(|file| is_taken(&file)) {
            path.set_extension("apart.json");
        }
        new += usize::from(add_unless_there(&path, bytes)?);
    }
    Ok(new)
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    files::peek(path, bytes.len() as u64 + 1) == bytes
}

/// Returns whether it was added.
fn add_unless_there(path: &Path, bytes: &[u8]) -> Result<bool, Problems> {
    if files::numbered_paths(path)
        .take_while(|numbered| files::exists(numbered))
        .any(|numbered| holds(&numbered, bytes))
    {
        return Ok(false);
    }
    path.parent().map_or(Ok(()), files::create_folder)?;
    files::add(path, bytes)?;
    Ok(true)
}

/// The file in the library that `bytes` are a draft of, if they are.
fn file_of_draft(bytes: &[u8]) -> Option<String> {
    let draft: serde_json::Value = serde_json::from_slice(bytes).ok()?;
    Some(draft.pointer("/contents/source/file")?.as_str()?.replace('\\', "/"))
}

fn pack(folder: &Path, folders: &UserFolders) -> PackedFiles {
    let is_kept = |path: &PathBuf| {
        files::has_extension(path, &KEPT_EXTENSIONS)
            && *path != folders.preferences
            && !is_backup(path)
    };
    let pack_one = |path: PathBuf| {
        let name = path.strip_prefix(folder).ok()?.to_string_lossy().replace('\\', "/");
        Some((name, STANDARD.encode(zlib::pack(&files::peek(&path, MAX_BYTES as u64), &[]))))
    };
    files::files_under(folder, MAX_DEPTH).into_iter().filter(is_kept).filter_map(pack_one).collect()
}

fn unpack(name: &str, text: &str, limit: usize) -> Result<Vec<u8>, Problems> {
    let path = Path::new(name);
    let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    let packed = STANDARD.decode(text).ok();
    let packed = packed.filter(|_| stays_inside && files::has_extension(path, &KEPT_EXTENSIONS));
    match packed.map(|packed| zlib::unpack(&packed, &[], limit)) {
        Some(Ok(bytes)) => Ok(bytes),
        Some(Err(zlib::UnpackError::OverLimit)) => {
            Err(Problems::new("The backup holds more than the limit of 1 GiB."))
        }
        _ => Err(Problems::new(format!("The backup is damaged at “{name}”."))),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_backup_comes_back_beside_what_is_there_and_only_once() {
        let [old, new] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [from, to] = [&old, &new].map(|home| {
            let folders = UserFolders::within(home.path(), &home.path().join("data"), home.path());
            files::create_folder(&folders.library).unwrap();
            folders
        });
        fs::write(from.library.join("wind.toml"), "# Mine\r\n").unwrap();
        fs::write(to.library.join("wind.toml"), "# Newer").unwrap();
        let backup = from.library.join("all.json");
        for _ in 0..2 {
            save(&from, &backup).unwrap();
        }
        assert_eq!([(); 2].map(|()| bring_back(&to, &backup).unwrap()), [1, 0]);
        let read = |name| fs::read_to_string(to.library.join(name)).unwrap();
        assert_eq!([read("wind.toml"), read("wind-2.toml")], ["# Newer", "# Mine\r\n"]);

        let text = fs::read_to_string(&backup).unwrap();
        fs::write(&backup, text.replace("wind.toml", "../outside.toml")).unwrap();
        assert!(bring_back(&to, &backup).unwrap_err().to_string().contains("damaged"));
        assert!(!new.path().join("outside.toml").exists());
    }
}
