//! Follows a log, to picture the board at any point of it.

use crate::board::Pose;
use crate::combat::{Event, FighterId, LogEntry, Presence, Setup};
use crate::page::chart::{BoardPicture, Token};
use crate::table::{FatigueState, FatigueTable, Scale};

/// How many hexes are shown around the fighters.
const MARGIN: i32 = 2;

pub struct BoardTracker<'a> {
    setup: &'a Setup,
    /// The part of the log that has not been followed yet.
    ahead: &'a [LogEntry],
    fighters: Vec<FighterOnBoard>,
}

struct FighterOnBoard {
    pose: Pose,
    presence: Presence,
    table: FatigueTable,
    state: FatigueState,
}

impl<'a> BoardTracker<'a> {
    /// The board before anything has happened.
    pub fn new(setup: &'a Setup, log: &'a [LogEntry]) -> Self {
        let fighter = |who| {
            let entrant = setup.entrant(who);
            let table = setup.fatigue_table(who);
            let presence = if entrant.stage == 0 { Presence::Fighting } else { Presence::Offstage };
            FighterOnBoard { pose: entrant.pose, presence, state: table.fresh(), table }
        };
        Self { setup, ahead: log, fighters: setup.ids().map(fighter).collect() }
    }

    /// The part of the board that the fighters are on, at the end of `round`. It cannot go back.
    pub fn after_round(&mut self, round: u32) -> BoardPicture {
        self.after_entries(self.ahead.partition_point(|entry| entry.round <= round))
    }

    /// The same, after the next `count` entries of the log.
    pub fn after_entries(&mut self, count: usize) -> BoardPicture {
        let (passed, ahead) = self.ahead.split_at(count);
        self.ahead = ahead;
        for entry in passed {
            self.follow(&entry.event);
        }
        self.picture().cropped(MARGIN)
    }

    /// The whole board as it now stands.
    pub fn picture(&self) -> BoardPicture {
        let on_board = self.setup.ids().zip(&self.fighters).zip(marks(self.setup));
        let on_board = on_board.filter(|((_, fighter), _)| {
            fighter.presence == Presence::Fighting || fighter.presence.has_fallen()
        });
        let token = |((who, fighter), mark): ((FighterId, &FighterOnBoard), _)| Token {
            pose: fighter.pose,
            side: self.setup.entrant(who).side.index(),
            is_down: fighter.presence.has_fallen(),
            mark,
            label: format!("{}: {}", self.setup.name_of(who), fighter.condition()),
        };
        let mut tokens: Vec<_> = on_board.map(token).collect();
        tokens.sort_by_key(|token| token.side);
        BoardPicture::new(&self.setup.map, tokens)
    }

    fn follow(&mut self, event: &Event) {
        let fighters = &mut self.fighters;
        match *event {
            Event::Entered { who, pose } => {
                let fighter = &mut fighters[who.index()];
                fighter.pose = pose;
                fighter.presence = Presence::Fighting;
            }
            Event::Moved { who, pose, .. } => fighters[who.index()].pose = pose,
            Event::Out { who, presence } => fighters[who.index()].presence = presence,
            Event::Revived { who } => fighters[who.index()].presence = Presence::Fighting,
            Event::Hp { who, now, .. } => fighters[who.index()].state.hp = now,
            Event::Fp { who, now, .. } => fighters[who.index()].state.fp = now,
            Event::LevelChanged { who, track, level, .. } => {
                // The rules may have been changed since, so the track may be gone.
                if let Some(known) = fighters[who.index()].state.levels.get_mut(track) {
                    *known = level;
                }
            }
            _ => {}
        }
    }
}

impl FighterOnBoard {
    /// "9 HP, d4", with his FP once he has lost some.
    fn condition(&self) -> String {
        if self.presence.has_fallen() {
            return format!("{:?}", self.presence).to_lowercase();
        }
        let FatigueState { hp, fp, .. } = self.state;
        let levels = self.table.own_tracks().filter_map(|(id, track)| match track.scale {
            Scale::Levels(_) => Some(track.label(self.state[id])),
            Scale::Points => Some(format!("{} {}", self.state[id], track.title.to_lowercase())),
            Scale::Count | Scale::Debt => None,
        });
        let fp = (fp < self.table.fresh().fp).then(|| format!("{fp} FP"));
        let parts: Vec<_> = [format!("{hp} HP")].into_iter().chain(fp).chain(levels).collect();
        parts.join(", ").replace('-', "−")
    }
}

/// A mark for each fighter: "Fi" for Fi Tor, and "O2" for Orc 2. One that is taken, or that a name
/// gives no letters for, is his place in the roster.
fn marks(setup: &Setup) -> Vec<String> {
    let mut marks = Vec::new();
    for who in setup.ids() {
        let name = setup.name_of(who);
        let number = name.rsplit(' ').next().filter(|word| word.parse::<u8>().is_ok());
        let letters = name.chars().filter(char::is_ascii_alphabetic);
        let mut mark: String = letters.take(if number.is_some() { 1 } else { 2 }).collect();
        let has_letters = !mark.is_empty();
        mark += number.unwrap_or_default();
        let is_usable = has_letters && mark.len() <= 3 && !marks.contains(&mark);
        marks.push(if is_usable { mark } else { (who.index() + 1).to_string() });
    }
    marks
}
