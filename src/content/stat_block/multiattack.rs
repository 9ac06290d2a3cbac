//! The sets of attacks that a Multiattack allows.

use super::{
    pattern::{pattern, text_in},
    terms::{mentions, quoted, sentences, stems},
};
use crate::combat::d20::Attack;
use crate::content::import_notes::ImportNotes;

const LONGEST_ROUTINE: usize = 12;
const MOST_ROUTINES: usize = 12;
const COUNTS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// Stems that change nothing in the meaning.
const FILLERS: &str = "a also alternatively an and any attack can combination each either he her hi \
    in it make of she the their then to use using weapon with";
/// The Armor Class against which routines are compared.
const USUAL_AC: i32 = 14;

/// Indices of attacks, in the order in which they are made.
type Routine = Vec<usize>;

/// The names in each routine. The first is the strongest that can be made in melee.
pub fn read(text: &str, attacks: &[Attack], notes: &mut ImportNotes) -> Vec<Vec<String>> {
    let mut reader = Reader { attacks, is_exact: true };
    let mut routines = Vec::new();
    for sentence in sentences(text) {
        let more = reader.routines_in(sentence, &routines);
        routines.extend(more);
        routines = distinct(routines);
    }
    reader.is_exact &= routines.iter().all(|routine| routine.len() <= LONGEST_ROUTINE);
    routines.retain(|routine| (2..=LONGEST_ROUTINE).contains(&routine.len()));
    let is_melee =
        |routine: &Routine| routine.iter().all(|&index| attacks[index].melee_reach() > 0);
    let worth =
        |routine: &Routine| routine.iter().map(|&index| worth(&attacks[index])).sum::<f32>();
    routines.sort_by(|one, other| {
        is_melee(other).cmp(&is_melee(one)).then(worth(other).total_cmp(&worth(one)))
    });
    let names =
        |routine: &Routine| routine.iter().map(|&index| attacks[index].name.clone()).collect();
    let routines: Vec<Vec<String>> = routines.iter().map(names).collect();
    match routines.first() {
        None => notes.add(format!("Multiattack: {} is left out", quoted(text))),
        Some(_) if reader.is_exact => {}
        Some(_) => {
            let all: Vec<_> = routines.iter().map(|names| names.join(" + ")).collect();
            notes.add(format!("Multiattack is played only as {}", all.join(", or ")));
        }
    }
    routines
}

fn is_filler(stem: &str) -> bool {
    FILLERS.split(' ').any(|filler| filler == stem)
}

/// Its mean damage, misses included.
fn worth(attack: &Attack) -> f32 {
    let faces_that_hit = (21 + attack.to_hit.unwrap_or(0) - USUAL_AC).clamp(1, 19);
    attack.damage.mean() * faces_that_hit as f32 / 20.0
}

/// The first few of `routines` that differ in more than order.
fn distinct(routines: impl IntoIterator<Item = Routine>) -> Vec<Routine> {
    let mut seen = Vec::new();
    let is_new = |routine: &Routine| {
        let mut sorted = routine.clone();
        sorted.sort_unstable();
        let is_new = !seen.contains(&sorted);
        seen.push(sorted);
        is_new
    };
    routines.into_iter().filter(is_new).take(MOST_ROUTINES).collect()
}

/// Each of `starts` followed by each of `ends`.
fn joined(starts: &[Routine], ends: &[Routine]) -> Vec<Routine> {
    let all =
        starts.iter().flat_map(|start| ends.iter().map(move |end| [&start[..], end].concat()));
    distinct(all)
}

/// A number and the words up to the next, as in "two with its claws or spear".
#[derive(Default)]
struct Group {
    count: usize,
    named: Vec<usize>,
    /// It has "melee" or "ranged".
    is_melee: Option<bool>,
    follows_or: bool,
    has_unknown_word: bool,
}

struct Reader<'a> {
    attacks: &'a [Attack],
    /// Every word so far has been understood.
    is_exact: bool,
}

impl Reader<'_> {
    fn routines_in(&mut self, sentence: &str, earlier: &[Routine]) -> Vec<Routine> {
        let is_conditional = pattern!(r"^(?:If|While|When|In)\b").is_match(sentence);
        self.is_exact &= !is_conditional;
        if let Some((new, old)) = substitution(sentence).filter(|_| !earlier.is_empty()) {
            return if is_conditional { Vec::new() } else { self.substituted(new, old, earlier) };
        }
        let Some(verb) = pattern!(r"\b(?:makes?|uses?|attacks)").find(sentence) else {
            self.is_exact &= !pattern!("attack").is_match(sentence);
            return Vec::new();
        };
        let (subject, rest) = sentence.split_at(verb.start());
        let mut parts = pattern!("only one of which").splitn(rest, 2);
        let routines = parts.next().unwrap_or_default();
        let only_once = parts.next().and_then(|text| self.first_named(text));
        let mut routines = self.routines_of(routines, only_once.is_some());
        routines.retain(|routine| {
            routine.iter().filter(|&&index| Some(index) == only_once).count() < 2
        });
        let adds = pattern!(r"\balso\b|\bthen\b|^If [\w\s]* hits?,").is_match(subject);
        if adds && !earlier.is_empty() { joined(earlier, &routines) } else { routines }
    }

    fn first_named(&self, text: &str) -> Option<usize> {
        self.attacks.iter().position(|attack| mentions(text, &attack.name))
    }

    /// `earlier`, each with one attack that `old` names, or with its weakest, changed for `new`.
    fn substituted(&mut self, new: &str, old: &str, earlier: &[Routine]) -> Vec<Routine> {
        let (new, only) = (self.first_named(new), self.first_named(old));
        self.is_exact &= new.is_some() && pattern!(r"^ one\b").is_match(old);
        let substitute = |routine: &Routine| {
            let places =
                (0..routine.len()).filter(|&place| only.is_none_or(|only| routine[place] == only));
            let worth_at = |place: &usize| worth(&self.attacks[routine[*place]]);
            let place = places.min_by(|one, other| worth_at(one).total_cmp(&worth_at(other)))?;
            let mut routine = routine.clone();
            routine[place] = new?;
            Some(routine)
        };
        earlier.iter().filter_map(substitute).collect()
    }

    fn routines_of(&mut self, text: &str, may_mix: bool) -> Vec<Routine> {
        let all_differ = pattern!("different").is_match(text);
        let may_mix = may_mix || all_differ || pattern!("combination").is_match(text);
        let text = pattern!(r"each (?:one )?with a different weapon").replace(text, "");
        let text =
            pattern!(r"(?:uses?|attacks with) ([\w\s]+?) twice").replace_all(&text, "two $1");
        let text = pattern!(r"(?:one|a) use of").replace_all(&text, "using");
        let text = pattern!("attacks twice").replace_all(&text, "two attacks");
        let groups = self.groups(&text);
        let mut finished = Vec::new();
        let mut current = vec![Routine::new()];
        for (index, group) in groups.iter().enumerate() {
            if group.follows_or {
                finished.append(&mut current);
                current.push(Routine::new());
            }
            if !is_total(group, &groups[index + 1..]) {
                current = joined(&current, &self.choices(group, may_mix, all_differ));
            }
        }
        finished.append(&mut current);
        finished
    }

    fn groups(&mut self, text: &str) -> Vec<Group> {
        let words = stems(text);
        let mut groups: Vec<Group> = Vec::new();
        let mut rest = &words[..];
        let mut follows_or = false;
        while let [word, after @ ..] = rest {
            let is_article = matches!(word.as_str(), "a" | "an") && self.attack_at(after).is_some();
            let count = COUNTS.iter().position(|count| count == word).map(|index| index + 1);
            let count = count.or(word.parse().ok()).or(is_article.then_some(1));
            let attack = self.attack_at(rest);
            rest = &rest[attack.map_or(1, |(_, length)| length)..];
            let is_filler = word == "or" || is_filler(word);
            match (attack, count, groups.last_mut()) {
                (Some((index, _)), _, Some(group)) => group.named.push(index),
                (None, Some(count), _) => {
                    groups.push(Group { count, follows_or, ..Group::default() });
                }
                (None, _, _) if is_filler => {}
                (None, _, Some(group)) if word == "melee" || word == "ranged" => {
                    group.is_melee = Some(word == "melee");
                }
                (_, _, group) => {
                    self.is_exact = false;
                    if let Some(group) = group {
                        group.has_unknown_word = true;
                    }
                }
            }
            follows_or = word == "or" || (follows_or && is_filler && count.is_none());
        }
        groups
    }

    /// The attack whose name `words` begin with, and how many of them that takes.
    fn attack_at(&self, words: &[String]) -> Option<(usize, usize)> {
        let first = words.first()?;
        let names = || self.attacks.iter().map(|attack| stems(&attack.name)).enumerate();
        // An attack that is called just "Attack" must not be found in every sentence.
        let is_telling = |name: &[String]| !name.iter().all(|word| is_filler(word));
        let whole = names().filter(|(_, name)| is_telling(name) && words.starts_with(name));
        let longest =
            whole.map(|(index, name)| (index, name.len())).max_by_key(|&(_, length)| length);
        // A Heavy Crossbow may be called just a crossbow.
        let by_last_word = || {
            let found = names().find(|(_, name)| name.last() == Some(first) && !is_filler(first));
            found.map(|(index, _)| (index, 1))
        };
        longest.or_else(by_last_word)
    }

    /// Each way to make the attacks of `group`.
    fn choices(&mut self, group: &Group, may_mix: bool, all_differ: bool) -> Vec<Routine> {
        let mut allowed = group.named.clone();
        if allowed.is_empty() && !group.has_unknown_word {
            let fits = |attack: &Attack| match group.is_melee {
                Some(true) => attack.melee_reach() > 0,
                Some(false) => attack.range.is_some(),
                None => true,
            };
            allowed.extend((0..self.attacks.len()).filter(|&index| fits(&self.attacks[index])));
        }
        if allowed.is_empty() || group.count > LONGEST_ROUTINE {
            self.is_exact = false;
            return vec![Routine::new()];
        }
        let unmixed = allowed.iter().map(|&index| vec![index; group.count]);
        if !may_mix {
            return distinct(unmixed);
        }
        let singles: Vec<_> = allowed.iter().map(|&index| vec![index]).collect();
        let mixed =
            (0..group.count).fold(vec![Routine::new()], |so_far, _| joined(&so_far, &singles));
        let has_repeat = |routine: &Routine| {
            (1..routine.len()).any(|end| routine[..end].contains(&routine[end]))
        };
        distinct(unmixed.chain(mixed).filter(|routine| !(all_differ && has_repeat(routine))))
    }
}

/// Whether `group` only sums up those that follow, as in "three attacks: one bite and two claws".
fn is_total(group: &Group, later: &[Group]) -> bool {
    let parts = later.iter().take_while(|part| !part.follows_or);
    let sum = parts.fold(0_usize, |sum, part| sum.saturating_add(part.count));
    let has_parts = sum > 0 && (group.is_melee.is_none() || sum == group.count);
    group.named.is_empty() && has_parts && later.iter().any(|part| !part.named.is_empty())
}

/// The words for what may be used instead, and for what it replaces.
fn substitution(sentence: &str) -> Option<(&str, &str)> {
    let (new, old) = if pattern!("replace").is_match(sentence) {
        (pattern!(r"replace .*? with (.*)"), pattern!(r"replace (.*?) with"))
    } else {
        (pattern!(r"(.*)(?:in place|instead) of"), pattern!(r"(?:in place|instead) of(.*)"))
    };
    text_in(new, sentence).zip(text_in(old, sentence))
}
