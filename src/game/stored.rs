//! The small files that the window keeps for itself. Each says which version of its format it is in.

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::content::{Problems, read_text, write_atomically};

const FORMAT: u32 = 1;
const LARGEST_FILE: u64 = 32 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<T> {
    format: u32,
    contents: T,
}

/// What is kept at `path`, or `None` if nothing is yet.
pub fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Problems> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    if !path.exists() {
        return Ok(None);
    }
    let text = read_text(path, LARGEST_FILE)?;
    let problem = |cause: String| Problems::new(format!("{}: {cause}", path.display()));
    let unreadable = |cause: serde_json::Error| problem(cause.to_string());
    let Header { format } = serde_json::from_str(&text).map_err(unreadable)?;
    if format > FORMAT {
        return Err(problem(format!("it is format {format}, from a newer Winded")));
    }
    let Stored { contents, .. } = serde_json::from_str(&text).map_err(unreadable)?;
    Ok(Some(contents))
}

/// Writes `contents` whole or not at all, making the folder if need be.
pub fn save(path: &Path, contents: &impl Serialize) -> Result<(), Problems> {
    let problem = |cause: &dyn std::error::Error| {
        Problems::new(format!("cannot write {}: {cause}", path.display()))
    };
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|cause| problem(&cause))?;
    }
    let text = serde_json::to_vec_pretty(&Stored { format: FORMAT, contents });
    write_atomically(path, text.map_err(|cause| problem(&cause))?)
}

/// A file that an earlier version wrote, and that every later one must read.
#[cfg(test)]
pub fn sample<T: DeserializeOwned>(name: &str) -> T {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/window");
    load(&folder.join(name)).unwrap().unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_format_is_refused_by_name_whatever_it_holds() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, r#"{ "format": 2, "anything": [] }"#).unwrap();
        let problem = load::<u8>(file.path()).unwrap_err().to_string();
        assert!(problem.contains("format 2, from a newer Winded"), "{problem}");
    }
}
