//! Characters in formats that cannot be imported, and what their owner can do about it.

use std::path::Path;

use serde_json::Value;

use crate::platform::files;

const ENTER_HIM_AGAIN: &str = "enter the character in a current GCS, or write a fighter file like \
    those that `winded init` saves";

#[derive(Debug, thiserror::Error)]
pub enum OtherFormat {
    #[error(
        "this is a version 1 GCS sheet, which holds no calculated values, and a current GCS cannot \
         open it: save it with an earlier GCS that can, or {ENTER_HIM_AGAIN}"
    )]
    GcsVersion1,
    #[error(
        "this is an XML sheet from GCS, which holds no calculated values, and a current GCS cannot \
         open it: use the converter on GCS's website, or {ENTER_HIM_AGAIN}"
    )]
    GcsXml,
    #[error(
        "this is a GURPS Character Assistant (GCA) file, which neither Winded nor GCS reads: {ENTER_HIM_AGAIN}"
    )]
    Gca,
    #[error(
        "this is a file for Foundry VTT, which neither Winded nor GCS reads: import the .gcs sheet \
         that it was made from, or {ENTER_HIM_AGAIN}"
    )]
    Foundry,
    #[error("this is an XML file, which Winded does not read: {ENTER_HIM_AGAIN}")]
    Xml,
}

impl OtherFormat {
    /// The format that the name of a file shows. A GCA file may not be text at all.
    pub fn of_name(path: &Path) -> Option<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if files::has_extension(path, &["gca4", "gca5"]) {
            Some(Self::Gca)
        } else {
            (name.starts_with("fvtt-Actor") && files::has_extension(path, &["json"]))
                .then_some(Self::Foundry)
        }
    }

    pub fn of_text(text: &str) -> Option<Self> {
        if text.trim_start().starts_with('<') {
            let roots = [
                ("<gca5", Self::Gca),
                ("release=\"Foundry\"", Self::Foundry),
                ("<character id=", Self::GcsXml),
                ("<character version=", Self::GcsXml),
            ];
            let known = roots.into_iter().find(|(mark, _)| text.contains(mark));
            return Some(known.map_or(Self::Xml, |(_, format)| format));
        }
        let top: Value = serde_json::from_str(text).ok()?;
        let has = |key| top.get(key).is_some();
        (!has("version") && has("items") && (has("system") || has("data"))).then_some(Self::Foundry)
    }
}
