//! Divides a stat block into its name, its labelled fields, and its traits and actions.

use super::{
    error::{MAX_ENTRIES, StatBlockError},
    pattern::{pattern, text_in},
};

/// Armor Class and Hit Points are at most this many lines apart.
const NEAR: usize = 5;
const LONGEST_NAME: usize = 60;

/// What a line near the top may begin with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    ArmourClass,
    HitPoints,
    Speed,
    Initiative,
    Abilities,
    Saves,
    Resistances,
    Vulnerabilities,
    Immunities,
    Gear,
    /// One that has no bearing on a bout, such as Languages.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    /// Legendary, mythic and lair actions.
    Legendary,
    Lore,
}

/// A trait or an action.
#[derive(Debug, Clone)]
pub struct Entry {
    pub section: Section,
    pub name: String,
    /// What is in brackets after its name, such as `Recharge 5-6`.
    pub limit: String,
    pub text: String,
}

#[derive(Debug, Default)]
pub struct StatBlock {
    /// Empty if it has none.
    pub name: String,
    /// The line of its size and type, if it has one.
    pub kind: String,
    /// There are attacks above its name, which must be another monster's.
    pub follows_other_attacks: bool,
    fields: Vec<(Label, String)>,
    pub entries: Vec<Entry>,
    /// Lines of rules that belong to no trait or action.
    pub stray_lines: Vec<String>,
}

impl StatBlock {
    pub fn parse(lines: &[String]) -> Result<Self, StatBlockError> {
        let lines: Vec<_> = lines.iter().flat_map(|line| parts_of(line)).collect();
        let labels: Vec<_> = lines.iter().map(|line| Some(field(line)?.0)).collect();
        let starts = starts(&labels);
        if starts.len() > 1 {
            let names = starts.iter().take(3).map(|&start| title(&lines[..start]).0);
            let names = names.filter(|name| !name.is_empty()).collect::<Vec<_>>().join(", ");
            let more = if starts.len() > 3 { "…" } else { "" };
            let list = if names.is_empty() { names } else { format!(" ({names}{more})") };
            return Err(StatBlockError::Several(list));
        }
        let first_vital = || labels.iter().position(|&label| is_vital(label));
        let start = starts.first().copied().or_else(first_vital);
        let start = start.ok_or(StatBlockError::NoStatBlock)?;
        let first_field = start - labels[..start].iter().rev().map_while(|&label| label).count();
        let (above, body) = lines.split_at(first_field);
        let (name, kind) = title(above);
        let follows_other_attacks = above.iter().any(|line| has_attack_roll(line));
        let mut block = Self { name, kind, follows_other_attacks, ..Self::default() };
        block.read_body(body)?;
        Ok(block)
    }

    /// The text of every field with this label.
    pub fn field(&self, label: Label) -> String {
        let fields = self.fields.iter().filter(|(own, _)| *own == label);
        fields.map(|(_, text)| text.trim()).collect::<Vec<_>>().join("; ")
    }

    fn read_body(&mut self, lines: &[&str]) -> Result<(), StatBlockError> {
        let mut section = Section::Traits;
        let mut has_had_actions = false;
        let mut is_in_entry = false;
        let mut previous = "";
        for &line in lines {
            let is_mid_sentence = is_in_entry && !ends_sentence(previous);
            let may_be_field = |&(label, _): &(Label, &str)| {
                !is_mid_sentence && (label != Label::Abilities || self.entries.is_empty())
            };
            if let Some(next) = heading(line) {
                if next == Section::Actions && std::mem::replace(&mut has_had_actions, true) {
                    return Err(StatBlockError::Several(String::new()));
                }
                section = next;
                is_in_entry = false;
                self.fields.push((Label::Other, String::new()));
            } else if is_kind_with_alignment(line) && !self.entries.is_empty() {
                return Err(StatBlockError::Several(String::new()));
            } else if let Some((label, text)) = field(line).filter(may_be_field) {
                self.fields.push((label, text.to_owned()));
                is_in_entry = false;
            } else if let Some(entry) = entry(line, section, is_mid_sentence.then_some(previous)) {
                self.entries.push(entry);
                is_in_entry = true;
            } else if let Some(entry) = self.entries.last_mut().filter(|_| is_in_entry) {
                let is_another_attack =
                    !is_mid_sentence && has_attack_roll(line) && !entry.text.is_empty();
                if is_another_attack {
                    self.stray_lines.push(line.to_owned());
                    is_in_entry = false;
                } else {
                    entry.text.extend([" ", line]);
                }
            } else if has_attack_roll(line) || is_stray_rule(line, section) {
                self.stray_lines.push(line.to_owned());
            } else if let Some((_, text)) = self.fields.last_mut() {
                text.extend([" ", line]);
            }
            if self.entries.len() > MAX_ENTRIES {
                return Err(StatBlockError::TooManyEntries);
            }
            previous = line;
        }
        Ok(())
    }
}

/// Whether `lines` have two of Armor Class, Hit Points and ability scores.
pub fn has_stat_block(lines: &[String]) -> bool {
    let parts = lines.iter().flat_map(|line| parts_of(line));
    let labels: Vec<_> = parts.filter_map(|line| Some(field(line)?.0)).collect();
    let signs = [Label::ArmourClass, Label::HitPoints, Label::Abilities];
    signs.iter().filter(|sign| labels.contains(sign)).count() >= 2
}

/// The fields, or the attacks, that share a line.
fn parts_of(line: &str) -> Vec<&str> {
    let next_part = if pattern!(r"^(?:Armou?r Class|AC|Hit Points|HP):? \d").is_match(line) {
        pattern!(r"[\d\s)]((?:Armou?r Class|AC|Initiative|Hit Points|HP|Speed):? [-+\d])")
    } else {
        pattern!(r"(?-i)[a-z)]\. ((?:[A-Z][a-z']+ ){1,3}(?:\([^()]*\))?\. (?:Melee|Ranged))")
    };
    let mut parts = Vec::new();
    let mut start = 0;
    for next in next_part.captures_iter(line).filter_map(|found| found.get(1)) {
        parts.push(line[start..next.start()].trim());
        start = next.start();
    }
    parts.push(&line[start..]);
    parts
}

fn is_vital(label: Option<Label>) -> bool {
    matches!(label, Some(Label::ArmourClass | Label::HitPoints))
}

/// The index of each Armor Class that has Hit Points near it, or of those if they come first.
fn starts(labels: &[Option<Label>]) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut vitals = (0..labels.len()).filter(|&index| is_vital(labels[index])).peekable();
    while let Some(first) = vitals.next() {
        let is_its_pair = |&next: &usize| next - first <= NEAR && labels[next] != labels[first];
        starts.extend(vitals.next_if(is_its_pair).map(|_| first));
    }
    starts
}

/// The name, and the line of size and type, at the end of the lines `above` a block's fields.
fn title(above: &[&str]) -> (String, String) {
    let size = pattern!(r"^(?:Tiny|Small|Medium|Large|Huge|Gargantuan)\b");
    let kind_index = (0..above.len()).rev().take(3).find(|&index| size.is_match(above[index]));
    let name = above[..kind_index.unwrap_or(above.len())].last().copied().unwrap_or_default();
    let is_name = name.len() <= LONGEST_NAME && !name.ends_with('.');
    let kind = kind_index.map(|index| above[index..].join(" "));
    (if is_name { name.to_owned() } else { String::new() }, kind.unwrap_or_default())
}

fn is_kind_with_alignment(line: &str) -> bool {
    pattern!(
        r"^(?:Tiny|Small|Medium|Large|Huge|Gargantuan)\s[^.]*, (?:typically )?(?:lawful|neutral|chaotic|unaligned|any)[^.]*$"
    )
    .is_match(line)
}

/// The label that `line` begins with, and what follows it.
fn field(line: &str) -> Option<(Label, &str)> {
    let labels = [
        (Label::ArmourClass, pattern!(r"^(?:Armou?r Class|AC) :? (\d.*|$)")),
        (Label::HitPoints, pattern!(r"^(?:Hit Points|HP) :? (\d.*|$)")),
        (Label::Speed, pattern!(r"^Speed :? ((?:\d|walk|fly|swim).*|$)")),
        (Label::Initiative, pattern!(r"^Initiative :? ([-+\d].*|$)")),
        (
            Label::Abilities,
            pattern!(r"^((?:(?:MOD|SAVE) )*S TR(?:ength)? :? (?:$|\d|DEX|[-+]).*|STR$)"),
        ),
        (Label::Abilities, pattern!(r"^((?:(?:STAT|ABILITY|SCORE|MOD|SAVE) )+)$")),
        (Label::Saves, pattern!(r"^(?:Saving Throws|Saves) :? (.*)")),
        (Label::Resistances, pattern!(r"^(?:Damage Resistances?|Resistances) :? (.*)")),
        (Label::Vulnerabilities, pattern!(r"^(?:Damage )?Vulnerabilit(?:ies|y) :? (.*)")),
        (
            Label::Immunities,
            pattern!(r"^(?:(?:Damage|Condition) Immunit(?:ies|y)|Immunities) :? (.*)"),
        ),
        (Label::Gear, pattern!(r"^Gear\b :? (.*)")),
        (
            Label::Other,
            pattern!(r"^(?:Skills|Senses|Languages|Challenge|CR\b|CR\d|Proficiency Bonus)(.*)"),
        ),
    ];
    // A trait may begin with a label's word, as "Challenge the Weak." does.
    if pattern!(r"^[a-z'\s]+\. [a-z]+\s").is_match(line) {
        return None;
    }
    labels.into_iter().find_map(|(label, pattern)| Some((label, text_in(pattern, line)?)))
}

fn heading(line: &str) -> Option<Section> {
    let headings = [
        (Section::Traits, pattern!(r"^(?:Special )?Traits:?$")),
        (Section::Actions, pattern!(r"^A ctions:?$")),
        (Section::BonusActions, pattern!(r"^Bonus Actions:?$")),
        (Section::Reactions, pattern!(r"^R eactions:?$")),
        (Section::Legendary, pattern!(r"^(?:Legendary|Mythic|Lair|Villain) Actions:?$")),
        (Section::Lore, pattern!(r"^(?:Description|Regional Effects):?$")),
    ];
    let found = headings.into_iter().find(|(_, pattern)| pattern.is_match(line));
    found.map(|(section, _)| section)
}

pub fn has_attack_roll(text: &str) -> bool {
    pattern!(r"(?:Melee|Ranged) (?:Weapon|Spell)? Attack(?: Roll)? [:.]? [-+]|[-+] \d+ to hit(?:$|\S|\s[^w])")
        .is_match(text)
}

/// Legendary actions open with a paragraph that has no name, and so does lore.
fn is_stray_rule(line: &str, section: Section) -> bool {
    !matches!(section, Section::Legendary | Section::Lore)
        && pattern!(r"\b(?:has|makes?|takes?|deals?|regains|must|can)\s.*(?:attack|damage|advantage|hit point|action|sav)").is_match(line)
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches([')', '"', '”']).ends_with(['.', '!', '?'])
}

/// The entry that `line` begins. The line before is given if it stopped short of a full stop.
fn entry(line: &str, section: Section, unfinished: Option<&str>) -> Option<Entry> {
    let found = pattern!(r"^([^.:()]{2,50}?) (?:\(([^()]*)\))? [.:] (.*)").captures(line)?;
    let (name, text) = (found[1].trim(), &found[3]);
    let is_part_of_entry = pattern!(
        r"^(?:Hit|Miss|Hit or Miss|Trigger|Response|At Will|(?:\w+ )?Failure.*|Success|Cantrips|.*Saving Throw|(?:Melee|Ranged|Weapon|Spell|Attack|Roll|or|\s)+)$"
    );
    let is_attack = pattern!(r"^(?:Melee|Ranged) (?:or|Weapon|Spell|Attack|$)").is_match(text);
    let is_save = pattern!(r"^\w+ Saving Throw :").is_match(text);
    // The newer layout capitalises terms, so a wrapped line may begin with one and a full stop.
    let runs_on = unfinished.is_some_and(|previous| {
        let needs_more = pattern!(
            r"(?:,|\b(?:an?|the|its?|is|be|has|of|or|and|to|in|on|for|by|with|hit|long|short|bonus|foot|\d+))$"
        );
        let opens_entry = is_save || pattern!(r"^(?:The|If|While|When|As|At)\s").is_match(text);
        needs_more.is_match(previous) || !opens_entry
    });
    let is_name =
        is_title(name) || (is_short_phrase(name) && unfinished.is_none() && !text.is_empty());
    let is_named_attack = name == "Attack" && text.starts_with("The");
    if !(is_attack || is_named_attack || (is_name && !runs_on && !is_part_of_entry.is_match(name)))
    {
        return None;
    }
    let limit = found.get(2).map_or("", |limit| limit.as_str()).to_owned();
    // A multiattack is written with " + " between its names.
    Some(Entry { section, name: name.replace(" + ", " +"), limit, text: text.to_owned() })
}

/// A name as people type one, such as "Pack tactics", and not a short sentence or a list of spells.
fn is_short_phrase(name: &str) -> bool {
    let is_sentence =
        pattern!(r"^(?:The|An?|It|Its|He|She|They|This|That|If|On|Each|Half|While|Otherwise)\b");
    pattern!(r"(?-i)^[A-Z][a-z'-]+(?:\s[a-z'-]+){1,2}$").is_match(name)
        && !is_sentence.is_match(name)
}

fn is_title(name: &str) -> bool {
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    let is_minor = pattern!(r"^(?:an?|the|of|or|and|to|in|on|for|from|with|by|[-+&/]\d*)$");
    is_capitalised(name)
        && name.split(' ').all(|word| is_capitalised(word) || is_minor.is_match(word))
}
