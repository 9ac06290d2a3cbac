//! A fighter's fatigue reduced to what a badge or a chart can show, whatever the rules.

use bevy_egui::egui::Color32;

use crate::game::ui::theme;
use crate::table::{Label, Scale, Track};

#[derive(Clone, Debug, PartialEq)]
pub struct FatigueIndicator {
    /// The track's place in the fighter's table.
    pub track: usize,
    pub title: Label,
    pub level: i32,
    /// The level's name: "d6", "spent", "7".
    pub label: String,
    /// Whether that name is a word, and so too long for a badge.
    pub is_named: bool,
    /// What stands for that name on a badge.
    pub number_for_name: i32,
    /// The sides of its die.
    pub die: Option<u8>,
    /// From 0 at the worst level to 1 at the best.
    pub fullness: f32,
    pub is_tired: bool,
    pub is_spent: bool,
}

impl FatigueIndicator {
    /// A level past either end counts as that end.
    pub fn at((index, track): (usize, &Track), level: i32) -> Self {
        let level = level.clamp(0, track.top);
        let label = track.label(level);
        Self {
            track: index,
            title: track.title.clone(),
            level,
            is_named: track.scale != Scale::Points
                && !track.is_die()
                && label.parse::<i32>().is_err(),
            number_for_name: number_for_name(track, level),
            label,
            die: track.die_at(level),
            fullness: track.height(level) as f32 / track.top.max(1) as f32,
            is_tired: track.is_tired(level),
            is_spent: track.is_spent(level),
        }
    }

    /// The number on its badge, if it has one.
    pub(super) fn number(&self) -> Option<String> {
        match self.die {
            Some(sides) => Some(sides.to_string()),
            None if self.is_spent && self.level == 0 => None,
            None if self.is_named => Some(self.number_for_name.to_string()),
            None => Some(self.label.clone()),
        }
    }

    pub fn colour(&self) -> Color32 {
        match (self.is_spent, self.is_tired) {
            (true, _) => theme::SPENT,
            (false, true) => theme::TIRED,
            (false, false) => theme::FRESH,
        }
    }

    pub(super) fn picture(&self) -> &'static str {
        match self.die {
            Some(4) => "d4",
            Some(6) => "d6",
            Some(8) => "d8",
            Some(10) => "d10",
            Some(12) => "d12",
            _ if self.number().is_none() => "spent",
            _ => "pool",
        }
    }
}

/// Where the names count, as in "none", "level 1" and "level 2", it is their count.
/// Otherwise it is how many steps he has left.
fn number_for_name(track: &Track, level: i32) -> i32 {
    let count_at = |level| track.label(level).split(' ').find_map(|word| word.parse().ok());
    match count_at(0) {
        Some(_) => count_at(level).unwrap_or(0),
        None => level,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    #[test]
    fn a_badge_counts_exhaustion_up_from_0_as_the_table_does() {
        let setup = Library::standard().scenario("d20-day").unwrap().matchup().unwrap().setup;
        let table = setup.rules.fatigue_table(&setup.entrants[0].sheet);
        let (_, track) = table.own_tracks().next().unwrap();
        let badge = |lost| FatigueIndicator::at((0, track), track.top - lost).number().unwrap();
        assert_eq!([0, 1, 5].map(badge), ["0", "1", "5"]);
    }
}
