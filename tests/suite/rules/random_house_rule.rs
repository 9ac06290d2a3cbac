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
const ACTS: [&str; 6] =
    ["attack", "defence", "feint", "melee_attack", "missile_attack", "extra_effort"];
const OTHER_EVENTS: [&str; 17] = [
    "move",
    "turn_start",
    "critical_hit",
    "dropped",
    "all_out_defence",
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
        let cap = format!("capped_by = '{}'\n", TRACKS[built_in].0);
        text += self.of(&[
            "",
            "",
            "",
            "start = '50%'\n",
            "soaks = true\n",
            "soaks = true\nby_choice = true\n",
            &cap,
        ]);
        for number in 0..=self.below(4) {
            let _ =
                write!(text, "[when.w{number}]\n{}{}", self.when(&tracks), self.limits(&tracks));
        }
        for number in 0..self.below(3) {
            let (track, _, levels) = self.of(&tracks);
            let levels = [
                format!("at_most = {}", self.of(&levels)),
                format!("at_least = {}", levels[1]),
                "at_most = '50%'".into(),
                "each = 2\nfrom_bottom = true".into(),
                "each = 2".into(),
            ];
            let effect = self.of(&[
                "attack = -2",
                "defence = -1\ndamage = -3",
                "move = -2\nchecks = -1",
                "move = 3",
                "move = 'half'",
                "move = 'none'",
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
            // A gift to an ally cannot be a share, since his track may have another top.
            let gain = if extra.starts_with("ally") { "2" } else { self.amount() };
            let _ = write!(
                text,
                "[may.m]\ntakes = '{takes}'\nuses = 2\ntrack = '{track}'\ngain = {gain}\n{extra}\n{}",
                self.limits(&tracks)
            );
        }
        if self.one_in(3) {
            let paid = self.of(&tracks).0;
            let price = self.of(&["1", "'ST / 5'", "'1d2'"]);
            let after = self.one_in(2);
            let _ = write!(
                text,
                "[may.r]\ntakes = 'roll'\non = ['attack', 'defence', 'feint', 'spell']\nbonus = 2\nafter = {after}\n\
                 pay = {{ track = '{paid}', lose = {price} }}\n"
            );
        }
        text
    }

    fn amount(&mut self) -> &'static str {
        self.of(&[
            "1",
            "1",
            "2",
            "'1d4'",
            "'2d3-3'",
            "'all'",
            "'ST / 5'",
            "'50%'",
            "'1d2 + HT / 8'",
        ])
    }

    /// An amount that may also go by a track.
    fn amount_in_a_when(&mut self, tracks: &[(&str, &str, [&str; 2])]) -> String {
        if self.one_in(4) {
            format!("'1 + {} / 3'", self.of(tracks).0)
        } else {
            self.amount().into()
        }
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
            "check = 'HT'\nmodifier = 'fp - 9'",
            "roll = 'd12'\nfails_on = 'hp / 5'",
            "roll = 'd6'\nfails_on = 5\nfails_high = true",
        ]);
        let by_margin = (is_act || !test.is_empty()) && self.one_in(4);
        let [lose, gain] = ["lose", "gain"].map(|key| {
            let amount =
                if by_margin { "'margin / 2'".into() } else { self.amount_in_a_when(tracks) };
            format!("{key} = {amount}")
        });
        let of_act = self.of(&[
            "",
            if by_margin { "" } else { "must_pay = true" },
            "shows = { at_least = 12 }",
            "shows = 'no_critical_success'",
            "shows = 'double'",
            "shows = 'critical'",
            "shows = 'triple'",
        ]);
        let moves = if is_act {
            format!("{lose}\n{of_act}")
        } else {
            self.of(&[format!("{lose}\n{gain}"), lose, gain])
        };
        let also =
            format!("also = [{{ track = '{}', lose = {} }}]", self.of(tracks).0, self.amount());
        let every =
            self.of(&["", "", "every = 2", "every = 'fp / 4'", "turns_without_rest = 1", &also]);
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
