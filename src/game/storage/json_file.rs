//! The small files that the window keeps for itself. Each says which version of its format it is in.

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{content::Problems, platform::files};

const FORMAT: u32 = 1;
const LARGEST_FILE: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Versioned<T> {
    format: u32,
    contents: T,
}

/// What is kept at `path`, or `None` if nothing is yet.
pub fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Problems> {
    #[derive(Deserialize)]
    struct FormatHeader {
        format: u32,
    }
    if !files::exists(path) {
        return Ok(None);
    }
    let text = files::read_text(path, LARGEST_FILE)?;
    let problem = |cause: String| Problems::new(format!("{}: {cause}", path.display()));
    let unreadable = |cause: serde_json::Error| problem(cause.to_string());
    let FormatHeader { format } = serde_json::from_str(&text).map_err(unreadable)?;
    if format > FORMAT {
        return Err(problem(format!("it is format {format}, from a newer Winded")));
    }
    let Versioned { contents, .. } = serde_json::from_str(&text).map_err(unreadable)?;
    Ok(Some(contents))
}

/// Writes `contents` whole or not at all, making the folder if need be.
pub fn save(path: &Path, contents: &impl Serialize) -> Result<(), Problems> {
    path.parent().map_or(Ok(()), files::create_folder)?;
    let stored = Versioned { format: FORMAT, contents };
    Ok(files::write_with(path, |file| Ok(serde_json::to_writer_pretty(file, &stored)?))?)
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
