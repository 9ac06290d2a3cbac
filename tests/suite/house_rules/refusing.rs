//! A bad rule gets its line and its cause, and a doubtful one a warning.

use winded::internals::content::{FileKind, house_rule_warnings};

use super::*;
use winded::internals::combat::Host;

const WIND: &str = "[tracks.wind]\nmax = 6\n";
const SWING: &str = "[when.swing]\non = 'attack'\ntrack = 'wind'\nlose = 1\n";

#[test]
fn each_mistake_is_refused_on_its_line_with_its_cause() {
    let levels = "[tracks.toil]\nlevels = ['fresh', 'tired']\n[while.a]\ntrack = 'toil'\n";
    let free = "[may.a]\ntrack = 'wind'\ngain = 2\ntakes = 'nothing'\n";
    let roll = "[may.a]\ntakes = 'roll'\nbonus = 1\n";
    for (text, line, words) in [
        (SWING.replace("wind", "wnid"), 5, "no track called `wnid`; did you mean `wind`?"),
        (SWING.replace("attack", "atack"), 4, "did you mean `attack`?"),
        (SWING.replace("lose = 1", "lose = 'lots'"), 6, "no number called `lots`; a sum may use"),
        (SWING.replace("lose = 1", "lose = -1"), 6, "from 0 to"),
        (SWING.replace("lose", "lsoe"), 6, "did you mean `lose`?"),
        (SWING.replace("lose = 1", ""), 5, "moves nothing"),
        (SWING.replace("on = 'attack'", ""), 3, "`on` is missing"),
        (format!("{SWING}roll = 'd20'\ncheck = 'HT'"), 8, "one test"),
        (format!("{SWING}roll = 'own'"), 7, "`wind` is not a die"),
        (format!("{SWING}fails_on = 2"), 7, "needs a `roll`"),
        (format!("{}shows = 'triple'", SWING.replace("attack", "rest")), 7, "an event with a roll"),
        (format!("{}must_pay = true", SWING.replace("attack", "hit")), 7, "an act that he chooses"),
        (
            format!("{SWING}if = {{ track = 'wind', at_most = 'tired' }}"),
            7,
            "no number called `tired`",
        ),
        (SWING.replace("= 1", "= 'wnid / 2'"), 6, "did you mean `wind`?"),
        (SWING.replace("= 1", "= '(ST / 5'"), 6, "a `(` is never closed"),
        (SWING.replace("= 1", "= 'injury'"), 6, "`injury` would always be 0"),
        (
            format!("{}must_pay = true", SWING.replace("= 1", "= 'margin'")),
            7,
            "known before he acts",
        ),
        (format!("{SWING}every = 'hexes'"), 7, "from one event to the next"),
        (format!("{SWING}every = 101"), 7, "from 1 to 100"),
        (format!("{SWING}every = '50%'"), 7, "a share is of a track's top"),
        (format!("{SWING}every = 'HT * 100000'"), 3, "limit of 100,000 states"),
        (format!("{SWING}shows = {{}}"), 7, "needs `at_least` or `at_most`"),
        (format!("{SWING}shows = {{ at_lest = 16 }}"), 7, "did you mean `at_least`?"),
        (format!("{SWING}also = [\n{{ track = 'pf', lose = 1 }}]"), 8, "no track called `pf`"),
        (format!("{SWING}also = [{{ track = 'fp' }}]"), 7, "moves nothing"),
        ("[while.a]\ntrack = 'wind'\nat_most = 'HT /'".to_owned(), 5, "missing at its end"),
        ("[while.a]\ntrack = 'hp'\nat_most = 'wind'".to_owned(), 5, "only a `when` table's sums"),
        ("[while.a]\nmove = 'halve'".to_owned(), 4, "one of half, none"),
        ("start = 7".to_owned(), 3, "above the top"),
        ("capped_by = 'wind'".to_owned(), 3, "in a circle"),
        (
            "capped_by = 'b'\n[tracks.b]\nmax = 2\ncapped_by = 'Wind'".to_owned(),
            3,
            "`wind` is capped by `b`, which is capped by `wind`",
        ),
        (format!("{roll}on = 'attack'"), 4, "for ever"),
        (format!("{roll}on = 'hit'\nuses = 1"), 6, "only for an attack, a defence"),
        (format!("{roll}on = 'attack'\nuses = 1\ngain = 1"), 8, "has no `gain`"),
        (format!("{free}uses = 1\nbonus = 1"), 8, "an option that takes a roll"),
        (format!("{levels}at_most = 'tried'"), 7, "no level `tried`; did you mean `tired`?"),
        (format!("{levels}at_most = 'tired'\nat_least = 'fresh'"), 8, "lower is worse"),
        (format!("{levels}attack = -1"), 6, "at which levels"),
        (free.to_owned(), 6, "for ever"),
        (format!("{free}pay = {{ track = 'wind', lose = 1 }}"), 6, "for ever"),
        ("die = 'd8'".to_owned(), 1, "exactly one of"),
        ("[tracks.FP]\nmax = 3".to_owned(), 3, "built in"),
        ("[tracks.Wind]\nmax = 3".to_owned(), 3, "named twice"),
        ("[tracks.guts]\nmax = 'Luck'".to_owned(), 4, "a sum may use ST, DX"),
        ("[tracks.guts]\nmax = 20000".to_owned(), 4, "limit of 100,000 states"),
        (
            "[tracks.guts]\nmax = 14000\n[when.a]\non = 'hit'\ntrack = 'guts'\nlose = '50d6'"
                .to_owned(),
            4,
            "5,000,000",
        ),
        (
            (0..8).map(|it| format!("[tracks.t{it}]\nmax = 1\n")).collect::<Vec<_>>().concat(),
            17,
            "limit of 8",
        ),
        (
            (0..65).map(|it| format!("[while.w{it}]\n")).collect::<Vec<_>>().concat(),
            67,
            "limit of 64",
        ),
    ] {
        let message = try_rule(&format!("{WIND}{text}")).map(drop).unwrap_err().to_string();
        assert!(
            message.contains(&format!("rule.toml:{line}:")) && message.contains(words),
            "{text}\n{message}"
        );
    }
}

#[test]
fn a_mistake_in_a_scenario_s_own_rule_or_a_fighter_s_own_setting_is_on_its_line_too() {
    let scenario = |rules: &str, own: &str| {
        let text = format!(
            "[[sides]]\nname = 'A'\n[[sides.fighters]]\nfrom = 'orc'\nat = [0, 0]\n{own}\n\
             [[sides]]\nname = 'B'\nfighters = [{{ from = 'goblin', at = [1, 0] }}]\n\
             [rules]\ntracks.wind.max = 6\nwhen.swing = {{ on = 'attack', lose = 1, {rules} }}"
        );
        LIBRARY.scenario_from_text(&text).map(drop).unwrap_err().to_string()
    };
    assert!(scenario("track = 'wnd'", "").starts_with("scenario:12:"));
    assert!(
        scenario("track = 'wind'", "when.swing.roll = 'own'")
            .starts_with("scenario:6:19: with Orc's own settings")
    );
    assert!(
        scenario("track = 'wind'", "stamina.drop_on = 99")
            .starts_with("scenario:6:19: `drop_on` must be")
    );
    assert!(
        scenario("track = 'wind'", "tracks.wind.max = 500000")
            .contains("gives Orc more than the limit")
    );
}

#[test]
fn what_is_legal_but_doubtful_gets_a_warning() {
    let helpless = "[while.a]\ntrack = 'wind'\nat_most = 0\ncannot = 'attack'\n";
    let rest = "[when.b]\non = 'rest'\ntrack = 'wind'\ngain = 1\n";
    let warnings = |tables: &str| {
        house_rule_warnings(&try_rule(&format!("{WIND}{tables}")).unwrap()).join("\n")
    };
    for (tables, words) in [
        (SWING.to_owned(), "nothing reads the track `wind`"),
        (helpless.to_owned(), "nothing moves the track `wind`"),
        (format!("{SWING}{helpless}{rest}who = 'elf'"), "nobody has the tag `elf`"),
        (format!("{SWING}{helpless}"), "with `wind` at 0, Fi Tor can never act again"),
        (
            format!("{SWING}{helpless}{rest}if = {{ track = 'wind', at_least = 1 }}"),
            "never act again",
        ),
        (format!("{}must_pay = true\n{rest}", SWING.replace("= 1", "= 7")), "never act again"),
        (SWING.replace("wind", "stamina"), "while that rule is off"),
        (SWING.replace("attack", "death_roll_failed"), "too late to matter"),
        (
            "start = 0\n[while.a]\ntrack = 'wind'\neach = 1\nattack = -1".to_owned(),
            "its whole penalty",
        ),
    ] {
        assert!(warnings(&tables).contains(words), "{tables}\n{}", warnings(&tables));
    }
    assert_eq!(warnings(&format!("{SWING}{helpless}{rest}")), "");
    assert_eq!(warnings(&format!("{SWING}{helpless}out = true")), "");
}

#[test]
fn no_example_and_nothing_in_the_gallery_has_a_warning() {
    let built_in =
        LIBRARY.list_for(FileKind::Ruleset, Host::ThreeD6).into_iter().map(|it| it.name.to_owned());
    for rules in built_in.chain(EXAMPLES.map(example)).chain(published_rules()) {
        let warband = LIBRARY.scenario("warband").unwrap().with_rules(&LIBRARY, &rules).unwrap();
        assert_eq!(house_rule_warnings(&warband), [""; 0], "{rules}");
    }
}
