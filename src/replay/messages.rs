//! Finds results in whatever a player sent them in: a chat message, a saved mail, or an address that
//! a mail filter has wrapped in one of its own.

use std::borrow::Cow;

use mail_parser::{Message, MessageParser, MimeHeaders};
use percent_encoding::percent_decode_str;

use super::Replay;
use crate::content::{Link, LinkKind, Problem, Problems};

/// In one file.
const MAX_LINKS: usize = 200;
/// A mail that was forwarded has been through a filter at each end.
const MAX_WRAPPINGS: usize = 3;

impl Replay {
    /// As [`Self::load_all`], for text. There is at least one bout or problem.
    pub fn parse_all(name: &str, text: &str) -> Vec<Result<Self, Problems>> {
        let is_mail = |mail: &Message| mail.from().is_some() && mail.content_type().is_some();
        let found = match MessageParser::new().parse(text).filter(is_mail) {
            _ if is_replay(text) => Vec::new(),
            Some(mail) => results_in_mail(name, &mail),
            None => linked_results(name, text),
        };
        if found.is_empty() { vec![Self::parse(name, text)] } else { found }
    }
}

/// A replay's own note may quote a link.
fn is_replay(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

fn results_in_mail(name: &str, mail: &Message) -> Vec<Result<Replay, Problems>> {
    let in_bodies = |bodies: &mut dyn Iterator<Item = &mail_parser::MessagePart>| -> Vec<_> {
        bodies
            .filter_map(|body| body.text_contents())
            .flat_map(|text| linked_results(name, text))
            .collect()
    };
    // Most mail says everything twice, as text and as HTML.
    let mut found = in_bodies(&mut mail.text_bodies());
    if found.is_empty() {
        found = in_bodies(&mut mail.html_bodies());
    }
    let attached = mail.attachments().filter_map(|file| file.text_contents());
    found.extend(attached.filter(|text| is_replay(text)).map(|text| Replay::parse(name, text)));
    if found.is_empty() {
        found.push(Err(Problems::new(format!("{name} is a mail with no result in it"))));
    }
    found
}

fn linked_results(name: &str, text: &str) -> Vec<Result<Replay, Problems>> {
    let text = (0..MAX_WRAPPINGS).fold(Cow::from(text), |text, _| {
        percent_decode_str(&text).decode_utf8_lossy().into_owned().into()
    });
    let links: Vec<_> = Link::all_in(&text).take(MAX_LINKS + 1).collect();
    let unpack = |(at, link)| {
        let name = if links.len() > 1 { format!("{name}, link {}", at + 1) } else { name.into() };
        let text = Link::parse(link).and_then(|link| link.text_of(LinkKind::Result));
        Replay::parse(&name, &text.map_err(|cause| Problems::new(format!("{name}: {cause}")))?)
    };
    let mut found: Vec<_> = links.iter().copied().take(MAX_LINKS).enumerate().map(unpack).collect();
    if links.len() > MAX_LINKS {
        let message = format!("{name} has more links than the limit of {MAX_LINKS}");
        found.push(Err(Problems::new(message)));
    }
    if has_rewritten_link(&text) {
        let message = format!("{name} has a link that a mail filter has rewritten past reading");
        found.push(Err(Problem::new(message)
            .help("open it in a browser, or ask for the file")
            .into()));
    }
    found
}

/// Whether a long word has a result's name and version in it, without the `#` that begins a link.
fn has_rewritten_link(text: &str) -> bool {
    const SHORTEST_LINK: usize = 200;

    let is_rewritten = |word: &str| {
        let mut after_names = word.split("result").skip(1);
        Link::all_in(word).next().is_none()
            && after_names.any(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()))
    };
    text.split_whitespace().any(|word| word.len() >= SHORTEST_LINK && is_rewritten(word))
}
