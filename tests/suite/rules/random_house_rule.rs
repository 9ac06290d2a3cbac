//! Seeded random house rules, as the text of a file. Each is legal.

use std::fmt::Write;

use super::random::Random;

/// A track's name, its table, and some of its levels.
const TRACKS: [(&str, &str, [&str; 2]); 7] = [
    ("wind", "max = 5", ["0", "3"]),
    ("toil", "levels = ['fresh', 'tired', 'done']", ["'done'", "'tired'"]),
    ("vigour", "die = 'd8'", ["'spent'", "'d6'"]),
    ("stamina", "", ["'spent'", "'d4'"]),
    ("action_points", "", ["0", "4"]),
    ("fp", "", ["0", "8"]),
    ("hp", "", ["-2", "7"]),
];
const ACTS: [&str; 3] = ["attack", "defence", "feint"];
const OTHER_EVENTS: [&str; 12] = [
    "rest",
    "rest",
    "turn_end",
    "round_end",
    "run",
    "retreat",
    "hit",
    "wounded",
    "attacked",
    "fight_start",
    "fight_end",
    "between_fights",
];

impl Random {
    pub fn house_rule(&mut self) -> String {
        let own = self.below(3);
        let mut text = format!("[tracks.{}]\n{}\n", TRACKS[own].0, TRACKS[own].1);
        let built_in = 3 + self.below(4);
        let tracks = [TRACKS[own], TRACKS[own], TRACKS[built_in]];
        for number in 0..=self.below(4) {
            let _ =
                write!(text, "[when.w{number}]\n{}{}", self.when(&tracks), self.limits(&tracks));
        }
        for number in 0..self.below(3) {
            let (track, _, levels) = self.of(&tracks);
            let levels = [
                format!("at_most = {}", self.of(&levels)),
                format!("at_least = {}", levels[1]),
                "each = 2".into(),
            ];
            let effect = self.of(&[
                "attack = -2",
                "defence = -1\ndamage = -3",
                "move = -2\nchecks = -1",
                "move = 3",
                "must_rest = true",
                "cannot = ['attack', 'run']",
                "cannot = ['defence', 'retreat']",
                "out = true",
            ]);
            let _ = write!(
                text,
                "[while.e{number}]\ntrack = '{track}'\n{}\n{effect}\n{}",
                self.of(&levels),
                self.limits(&tracks)
            );
        }
        if self.one_in(2) {
            let track = self.of(&tracks).0;
            let paid = self.of(&tracks).0;
            let extra = self.of(&[
                String::new(),
                "ally_within = 3".into(),
                format!("pay = {{ track = '{paid}', lose = 1 }}"),
            ]);
            let takes = self.of(&["turn", "nothing"]);
            let gain = self.amount();
            let _ = write!(
                text,
                "[may.m]\ntakes = '{takes}'\nuses = 2\ntrack = '{track}'\ngain = {gain}\n{extra}\n{}",
                self.limits(&tracks)
            );
        }
        text
    }

    fn amount(&mut self) -> &'static str {
        self.of(&["1", "1", "2", "'1d4'", "'2d3-3'", "'all'"])
    }

    fn when(&mut self, tracks: &[(&str, &str, [&str; 2])]) -> String {
        let track = self.of(tracks).0;
        let is_act = self.one_in(2);
        let first = self.of(if is_act { &ACTS } else { &OTHER_EVENTS });
        let second = self.of(&OTHER_EVENTS);
        let own =
            if matches!(track, "vigour" | "stamina") { "roll = 'own'\nfails_on = 2" } else { "" };
        let test = self.of(&[
            "",
            own,
            "roll = 'd20'\nfails_on = 7",
            "roll = '2d6'\nfails_on = 6",
            "check = 'HT'\nmodifier = -1",
        ]);
        let lose = format!("lose = {}", self.amount());
        let gain = format!("gain = {}", self.amount());
        let of_act = self.of(&[
            "",
            "must_pay = true",
            "shows = 'double'",
            "shows = 'critical'",
            "shows = 'triple'",
        ]);
        let moves = if is_act {
            format!("{lose}\n{of_act}")
        } else {
            self.of(&[format!("{lose}\n{gain}"), lose, gain])
        };
        let every = self.of(&["", "", "every = 2"]);
        format!("on = ['{first}', '{second}']\ntrack = '{track}'\n{test}\n{moves}\n{every}\n")
    }

    fn limits(&mut self, tracks: &[(&str, &str, [&str; 2])]) -> String {
        let (track, _, levels) = self.of(tracks);
        let end = self.of(&["at_most", "at_least"]);
        match self.below(5) {
            0 => "who = 'heavy'\n".into(),
            1 => format!("if = {{ track = '{track}', {end} = {} }}\n", levels[1]),
            _ => String::new(),
        }
    }
}
