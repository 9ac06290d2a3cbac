//! A file's text, packed into the `#` fragment of an address, which a browser sends to no server.
//!
//! A link is `SITE#fight1=DATA` or `SITE#result2=DATA`. The digit is the format's version, and DATA
//! is the text as a zlib stream in URL-safe base64.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use strum::VariantArray;

use super::values::{MAX_TOML_BYTES, Problem, Problems};
use crate::platform::zlib::{self, UnpackError};

/// Text that most results have in them, which a link therefore need not spell out. It is part of
/// format 2: if it changed, no link that has been sent could be read.
const RESULT_DICTIONARY: &[u8] = include_bytes!("../../assets/result-link-dictionary.txt");
const MAX_RESULT_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum LinkKind {
    /// A scenario file that stands alone.
    Fight,
    /// A replay, whole or in brief.
    Result,
}

impl LinkKind {
    /// The newest version of its format, and the one that is written.
    fn format(self) -> u32 {
        match self {
            Self::Fight => 1,
            Self::Result => 2,
        }
    }

    fn dictionary(self) -> &'static [u8] {
        match self {
            Self::Fight => &[],
            Self::Result => RESULT_DICTIONARY,
        }
    }

    /// The most bytes that it may unpack to.
    fn limit(self) -> usize {
        match self {
            Self::Fight => MAX_TOML_BYTES as usize,
            Self::Result => MAX_RESULT_BYTES,
        }
    }

    fn over_limit(self) -> Problems {
        let limit = self.limit() >> 20;
        Problems::new(format!("the link holds more than the limit of {limit} MiB"))
    }

    /// The kind that `fragment` begins with, and the rest of it.
    fn of(fragment: &str) -> Option<(Self, &str)> {
        let strip = |&kind: &Self| Some((kind, fragment.strip_prefix(<&str>::from(kind))?));
        Self::VARIANTS.iter().find_map(strip)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub kind: LinkKind,
    pub text: String,
}

impl Link {
    /// The most characters that a message holds in some chat programs.
    pub const LONGEST_FOR_CHAT: usize = 2000;

    /// The address that opens it on `site`.
    pub fn address(&self, site: &str) -> Result<String, Problems> {
        if self.text.len() > self.kind.limit() {
            return Err(self.kind.over_limit());
        }
        let mut data = zlib::pack(self.text.as_bytes(), self.kind.dictionary());
        // Zeros make the link end in a letter: a chat program would leave off a last `-` or `_`.
        data.resize((data.len() + 1).next_multiple_of(3), 0);
        let site = site.split('#').next().unwrap_or_default();
        let kind = <&str>::from(self.kind);
        let format = self.kind.format();
        Ok(format!("{}#{kind}{format}={}", site.trim(), URL_SAFE_NO_PAD.encode(data)))
    }

    /// Each link in `text`, from its `#` on, to be given to [`Self::parse`].
    pub fn all_in(text: &str) -> impl Iterator<Item = &str> {
        let has_version =
            |(_, rest): (_, &str)| rest.starts_with(|letter: char| letter.is_ascii_digit());
        let fragments = text.match_indices('#').map(|(at, _)| &text[at..]);
        fragments.filter(move |fragment| LinkKind::of(&fragment[1..]).is_some_and(has_version))
    }

    /// Unpacks the link that `address` ends in. Line breaks and quote marks that mail has put into
    /// it are passed over, and so is whatever follows it.
    pub fn parse(address: &str) -> Result<Self, Problems> {
        let cut_short = || {
            let help = "ask for it again, or for the file, since some programs shorten a long link";
            Problem::new("the link has been cut short").help(help)
        };
        let damaged =
            || Problem::new("the link is damaged").help("ask for it again, or for the file");
        let fragment = address.split('#').nth(1).unwrap_or_default();
        let Some((kind, rest)) = LinkKind::of(fragment) else {
            let begins = |&kind: &LinkKind| <&str>::from(kind).starts_with(fragment);
            let is_begun = LinkKind::VARIANTS.iter().any(begins);
            return Err(if is_begun {
                cut_short()
            } else {
                Problem::new("that is not a link to a fight or a result")
            }
            .into());
        };
        let (format, data) = rest.split_once('=').ok_or_else(cut_short)?;
        let format: u32 = format.parse().map_err(|_| damaged())?;
        let newest = kind.format();
        if !(1..=newest).contains(&format) {
            let message = format!(
                "the link is in format {format}, and this Winded reads up to format {newest}"
            );
            return Err(Problem::new(message).help("it needs a newer Winded").into());
        }
        let is_data = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
        // Data that does not compress still takes less than twice its size.
        let mut data: Vec<u8> = data.bytes().filter(is_data).take(2 * kind.limit()).collect();
        data.truncate(data.len() / 4 * 4);
        let data = URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?;
        match zlib::unpack(&data, kind.dictionary(), kind.limit()) {
            Ok(bytes) => Ok(Self { kind, text: String::from_utf8(bytes).map_err(|_| damaged())? }),
            Err(UnpackError::OverLimit) => Err(kind.over_limit()),
            Err(UnpackError::CutShort) => Err(cut_short().into()),
            Err(UnpackError::Damaged) => Err(damaged().into()),
        }
    }

    /// Its text, if it is of the kind that is `wanted`.
    pub fn text_of(self, wanted: LinkKind) -> Result<String, Problems> {
        let [kind, needed] = [self.kind, wanted].map(<&str>::from);
        let refusal = format!("the link holds a {kind}, and a {needed} is needed here");
        (self.kind == wanted).then_some(self.text).ok_or_else(|| Problems::new(refusal))
    }
}
