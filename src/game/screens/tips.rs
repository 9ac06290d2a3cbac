//! Teaches what decides fights: one tip at a time, each when it first matters to a player.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Align2;

use super::tutorial::is_being_taught;
use crate::board::AttackArc;
use crate::combat::{
    BoutView, Event, Exertion, FatigueEvent, Fighter, Host, LogEntry, Presence, Question, RestKind,
    d20::DefenceRuling,
};
use crate::game::ui::{
    PanelDrawer, SIDE_CARD_WIDTH, Screen, TIP_CARD, has_bout_controls, theme, widgets,
};
use crate::game::{bout::ShownBout, storage::Preferences};

pub(super) fn plugin(app: &mut App) {
    let is_wanted =
        in_state(Screen::Play).and_then(has_bout_controls).and_then(not(is_being_taught));
    app.add_systems(EguiPrimaryContextPass, show_tip.run_if(is_wanted));
}

struct Tip {
    /// It is also what the tip is remembered by.
    title: &'static str,
    text: &'static str,
    comes_up: fn(&BoutView, &Question, &[LogEntry]) -> bool,
}

const READING_A_FIGHTER: Tip = Tip {
    title: "Reading a fighter",
    text: "A tired fighter stoops and pants, and a spent one is down on his knee. The plate at his feet has his breath and his health.",
    comes_up: |view, _, _| view.fighting().any(Fighter::is_tired),
};

static D20_TIPS: [Tip; 6] = [
    Tip {
        title: "Your turn",
        text: "Pick a foe to walk up and make all your attacks. Pick a hex to move, before or after. The turn goes on until you end it.",
        comes_up: |_, question, _| matches!(question, Question::Maneuver(_)),
    },
    Tip {
        title: "Dying",
        text: "At 0 HP a character makes a death save each turn, which the dots under his name count. Pick him with a healer to bring him round.",
        comes_up: |view, _, _| view.fighters.iter().any(|own| own.body.presence == Presence::Dying),
    },
    Tip {
        title: "Resting",
        text: "A turn with no attack and no Dash is a rest. You may still walk, cast and Dodge in it. Point at a button to see what it does to your breath.",
        comes_up: |view, question, _| matches!(question, &Question::Maneuver(who) if view.fighter(who).gains_from(RestKind::AllOutDefence)),
    },
    READING_A_FIGHTER,
    Tip {
        title: "Opportunity attacks",
        text: "Going to a hatched hex lets a foe strike at you, unless you Disengage first. Your own opportunity attacks are made for you.",
        comes_up: |view, question, _| {
            let me = view.fighter(question.who());
            matches!(question, Question::Maneuver(_))
                && view.foes_of(me).any(|foe| me.distance_to(foe) <= 1)
        },
    },
    Tip {
        title: "Being attacked tires",
        text: "Under this rule, a foe who attacks you in melee can tire you even if he misses. Several can wear you down, so keep them from surrounding you.",
        comes_up: |view, question, _| {
            let me = view.fighter(question.who());
            matches!(me.rules.d20.defence, DefenceRuling::ForEachFoe | DefenceRuling::ForEverySwing)
                && me.table.on(FatigueEvent::from(Exertion::Defence)).next().is_some()
                && view.foes_of(me).filter(|foe| me.distance_to(foe) <= 1).count() > 1
        },
    },
];

static THREE_D6_TIPS: [Tip; 8] = [
    Tip {
        title: "Obvious defences",
        text: "After the first, a defence is made for you unless there is something to weigh. To be asked every time, look under Players.",
        comes_up: |view, question, log| {
            let side = view.fighter(question.who()).side;
            let defenders = log.iter().filter_map(|entry| entry.event.defender());
            defenders.filter(|&who| view.fighter(who).side == side).count() > 1
        },
    },
    Tip {
        title: "Fighting on below 0 HP",
        text: "At 0 HP a fighter is not out. He rolls each turn to stay conscious, and may last a good while. An empty bar and a stain on the ground show who is that far gone.",
        comes_up: |view, _, _| view.fighting().any(|fighter| fighter.hp() <= 0),
    },
    Tip {
        title: "Giving ground",
        text: "Stepping back as you defend makes it much likelier, a dodge most of all. You can do it once a turn, if there is room. Choose a marked hex to pick the way.",
        comes_up: |view, question, _| matches!(question, Question::Defence(blow) if view.retreats(blow).next().is_some()),
    },
    Tip {
        title: "Facing",
        text: "The arc on the ground is where he faces. A blow from the side is harder to stop, and one from behind cannot be. Keep your foes in front, and get behind them.",
        comes_up: |view, question, _| match question {
            Question::Defence(blow) => blow.approach != AttackArc::Front,
            _ => {
                view.foes_of(view.fighter(question.who())).count() > 1
                    && view.progress.last_attack > 1
            }
        },
    },
    Tip {
        title: "Shock",
        text: "The HP that you lose come off your attack on your next turn, up to −4. It then passes, so the turn after a wound is a good one to rest.",
        comes_up: |view, question, _| matches!(question, &Question::Maneuver(who) if view.fighter(who).body.shock < 0),
    },
    Tip {
        title: "Armour",
        text: "Armour (DR) comes off every hit, so a light blow may do nothing. Against a light blow, taking it can be better than tiring yourself.",
        comes_up: |_, _, log| {
            log.iter().any(|entry| matches!(entry.event, Event::Damage { dr: 1.., .. }))
        },
    },
    READING_A_FIGHTER,
    Tip {
        title: "Deceptive attacks",
        text: "A skilled fighter can give up some of his chance to hit, to make the blow harder to stop. The game picks the amount that is likeliest to land.",
        comes_up: |view, question, _| {
            matches!(question, Question::Maneuver(_)) && view.progress.last_attack > 3
        },
    },
];

/// A tip stays until it is dismissed, or to the end of the next round.
fn show_tip(
    mut panels: PanelDrawer,
    bout: ShownBout,
    mut preferences: ResMut<Preferences>,
    mut current: Local<Option<(&'static Tip, u32)>>,
) -> Result {
    if let Some(question) = bout.human_question() {
        current.take_if(|(_, round)| !(*round..=*round + 1).contains(&bout.round()));
        let is_new = |tip: &&Tip| preferences.tips_seen.iter().all(|seen| seen != tip.title);
        let tips: &[Tip] = match bout.setup().host() {
            Host::ThreeD6 => &THREE_D6_TIPS,
            Host::D20 => &D20_TIPS,
        };
        current.take_if(|(shown, _)| tips.iter().all(|tip| tip.title != shown.title));
        if current.is_none()
            && let Some(tip) = tips
                .iter()
                .filter(is_new)
                .find(|tip| (tip.comes_up)(&bout.view(), question, bout.log()))
        {
            preferences.tips_seen.push(tip.title.into());
            *current = Some((tip, bout.round()));
        }
    }
    let Some((tip, _)) = current.filter(|_| !bout.is_over()) else { return Ok(()) };
    let board = panels.layout.board();
    let (corner, room, width) = if panels.layout.is_phone() {
        // It covers the order of play, and as little of the fight as it can.
        (Align2::CENTER_TOP, board.with_min_y(board.top() - 38.0), board.width() - 44.0)
    } else {
        let room = board.with_max_y(panels.layout.clear_of_cards().bottom() + 4.0);
        (Align2::LEFT_BOTTOM, room, SIDE_CARD_WIDTH)
    };
    panels.show_card(TIP_CARD, corner, room, |ui| {
        ui.set_width(width);
        ui.spacing_mut().button_padding.y = 1.0;
        ui.horizontal(|ui| {
            ui.label(theme::bold(tip.title).color(theme::FRESH));
            if widgets::right_aligned(ui, |ui| ui.button("OK")).clicked() {
                *current = None;
            }
        });
        ui.label(theme::muted(tip.text).color(theme::TEXT));
    })?;
    Ok(())
}
