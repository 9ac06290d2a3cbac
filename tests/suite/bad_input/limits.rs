//! Just past each limit there is a refusal that names it, and at the limit the program works. Both
//! run under caps on memory and processor time, so that a refusal cannot come after the work.

use std::{fs, process::Command};

use tempfile::{TempDir, tempdir};

use super::SPAR;

const MEBIBYTE: usize = 1 << 20;

struct Capped(TempDir);

impl Capped {
    fn new() -> Self {
        let capped = Self(tempdir().unwrap());
        capped.put("spar.toml", SPAR);
        capped
    }

    fn put(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// Writes `text`, followed by blank space up to `size` bytes.
    fn pad(&self, name: &str, text: &str, size: usize) {
        self.put(name, &(text.to_owned() + &" ".repeat(size - text.len())));
    }

    /// The exit code, standard output and standard error.
    fn run(&self, line: &str, mebibytes: usize, seconds: u32) -> (Option<i32>, String, String) {
        let caps = format!("ulimit -c 0; ulimit -d {}; ulimit -t {seconds}", mebibytes * 1024);
        let output = Command::new("sh")
            .args(["-c", &format!("{caps}; exec \"$0\" {line}"), env!("CARGO_BIN_EXE_winded")])
            .current_dir(self.0.path())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code(), text(output.stdout), text(output.stderr))
    }

    #[track_caller]
    fn refuses(&self, line: &str, limit: &str) {
        let (code, _, said) = self.run(line, 100, 10);
        assert!(code == Some(1) && said.contains(limit), "{line}: {code:?} {said}");
    }

    #[track_caller]
    fn plays(&self, line: &str, words: &str) {
        let (code, printed, said) = self.run(line, 1024, 300);
        assert!(code == Some(0) && printed.contains(words), "{line}: {code:?} {said}");
    }
}

#[test]
fn a_map_may_be_128_hexes_each_way() {
    let capped = Capped::new();
    for (name, width, height) in [("full", 128, 128), ("wide", 129, 128), ("tall", 128, 129)] {
        let row = |row: usize| " ".repeat(row % 2) + &". ".repeat(width) + "\n";
        let terrain = format!("terrain = '''\n{}'''", (0..height).map(row).collect::<String>());
        capped.put(&format!("{name}.toml"), &SPAR.replace("radius = 3", &terrain));
    }
    capped.plays("bout full.toml --ai Red=duelist", "Victory");
    capped.refuses("bout wide.toml", "128 × 128");
    capped.refuses("bout tall.toml", "128 × 128");
    capped.refuses("bout spar.toml --set map.radius=2000000000", "128 × 128");
}

#[test]
fn there_may_be_200_fighters() {
    let horde = |count| {
        format!(
            "bout duel --set map.radius=12 --set victory.round_limit=2 \
             --set fighters.Sellsword.count={count}"
        )
    };
    Capped::new().plays(&horde(199), "Sellsword 199");
    Capped::new().refuses(&horde(200), "200");
    Capped::new().refuses(&horde(2_000_000_000), "200");
}

#[test]
fn a_bout_may_last_10_000_rounds() {
    let capped = Capped::new();
    capped.put("apart.toml", &SPAR.replace("[1, 0]", "[3, 0]"));
    capped.plays("bout apart.toml --set victory.round_limit=10000", "Round 10000");
    capped.refuses("bout apart.toml --set victory.round_limit=10001", "10000");
}

#[test]
fn an_expression_may_have_100_dice() {
    let blow = |dice| format!("bout duel --set 'fighters.Fi Tor.attacks.Axe.damage={dice} cut'");
    Capped::new().plays(&blow("100d"), "Victory");
    Capped::new().refuses(&blow("101d"), "100 dice");
    Capped::new().refuses(&blow("99999999999999999999d"), "100 dice");
}

#[test]
fn a_sweep_may_have_10_000_cells() {
    let sweep = |rounds| {
        format!(
            "sweep spar.toml --bouts 1 --threads 2 --csv \
             --vary fighters.Red.hp=1..100 --vary victory.round_limit=1..{rounds}"
        )
    };
    Capped::new().plays(&sweep(100), "100,100,");
    Capped::new().refuses(&sweep(101), "10,000 cells");
    Capped::new().refuses(&sweep(2_000_000_000), "10,000 cells");
}

#[test]
fn a_stat_block_may_be_64_kib_and_have_100_traits_and_actions() {
    use crate::import::stat_blocks::{REAVER, with_entries};

    let capped = Capped::new();
    capped.pad("big.txt", REAVER, 64 << 10);
    capped.plays("import big.txt", "Bog Reaver");
    capped.pad("big.txt", REAVER, (64 << 10) + 1);
    capped.refuses("import big.txt", "64 KiB");
    capped.put("long.txt", &with_entries(&"Damp. He drips.\n".repeat(100)));
    capped.plays("import long.txt", "Bog Reaver");
    capped.put("long.txt", &with_entries(&"Damp. He drips.\n".repeat(101)));
    capped.refuses("import long.txt", "at most 100");
}

#[test]
fn each_kind_of_file_may_be_as_large_as_its_limit() {
    let capped = Capped::new();
    let sheet = crate::import::guard().to_string();
    let replay = include_str!("../../samples/replays/format-1-finished.json");
    for (name, text, mebibytes, command, words) in [
        ("big.toml", SPAR, 1, "check", "ok"),
        ("big.gcs", &sheet, 32, "import", "Guard"),
        ("big.json", replay, 256, "replay --text", "Round 1"),
    ] {
        capped.pad(name, text, mebibytes * MEBIBYTE);
        capped.plays(&format!("{command} {name}"), words);
        capped.pad(name, text, mebibytes * MEBIBYTE + 1);
        capped.refuses(&format!("{command} {name}"), &format!("{mebibytes} MiB"));
    }
}
