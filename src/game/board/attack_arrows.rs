//! Who is striking whom: a bold arrow for the latest attack with its outcome, and a slighter one for each other fighter's last.

use bevy::{prelude::*, text::TextBackgroundColor};

use super::geometry::{DrawLayer, centre};
use super::{art::SpriteArt, figure::Figure, schedule::BoardSystems, text::shadowed_text};
use crate::board::Hex;
use crate::combat::{DefenceKind, Event, FighterId, LogEntry, Purpose, Roll, RolledWith};
use crate::dice::{SuccessRoll, signed};
use crate::game::bout::ShownBout;
use crate::game::ui::{Screen, in_bout, theme, to_bevy};

/// How far from a fighter's middle an arrow starts or ends.
const CLEARANCE: f32 = 15.0;
/// Arrows keep this far to their right, so that two foes' do not lie on each other.
const ASIDE: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (find_arrows, redraw_arrows.run_if(resource_changed::<AttackArrows>));
    app.init_resource::<AttackArrows>()
        .add_systems(Update, systems.chain().in_set(BoardSystems::Draw));
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct RecentAttack {
    by: FighterId,
    on: FighterId,
    outcome: ArrowResult,
    /// Whether it was made in the turn that is on show.
    is_latest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ArrowResult {
    Undecided,
    Missed,
    Stopped(DefenceKind),
    Injured(i32),
    Touched,
}

#[derive(Resource, Default, PartialEq)]
struct AttackArrows(Vec<(RecentAttack, [Vec2; 2], Color)>);

#[derive(Component)]
struct ArrowPart;

/// Each fighter's last attack, unless he has begun another turn since. The latest comes last.
fn recent_attacks(log: &[LogEntry]) -> Vec<RecentAttack> {
    let round = log.last().map_or(0, |entry| entry.round);
    let mut attacks: Vec<RecentAttack> = Vec::new();
    for entry in &log[log.partition_point(|entry| entry.round + 1 < round)..] {
        let (on, outcome) = match entry.event {
            Event::Stage { .. } => {
                attacks.clear();
                continue;
            }
            Event::Turn { who, .. } => {
                make_way_for(who, &mut attacks);
                continue;
            }
            Event::Roll(Roll {
                who,
                purpose: Purpose::Attack | Purpose::Cast,
                against: Some(on),
                result: SuccessRoll { success, .. },
                ..
            }) => {
                make_way_for(who, &mut attacks);
                attacks.push(RecentAttack {
                    by: who,
                    on,
                    outcome: ArrowResult::Undecided,
                    is_latest: true,
                });
                (on, if success { ArrowResult::Undecided } else { ArrowResult::Missed })
            }
            Event::Roll(Roll {
                who,
                using: Some(RolledWith::Defence(kind)),
                result: SuccessRoll { success: true, .. },
                ..
            }) => (who, ArrowResult::Stopped(kind)),
            Event::Damage { who, injury, .. } => (who, ArrowResult::Injured(injury)),
            Event::Touch { against, .. } => (against, ArrowResult::Touched),
            _ => continue,
        };
        if let Some(attack) =
            attacks.last_mut().filter(|attack| attack.on == on && attack.is_latest)
        {
            attack.outcome = outcome;
        }
    }
    attacks
}

/// Drops the last attack of one who acts again. No other is the latest any more.
fn make_way_for(who: FighterId, attacks: &mut Vec<RecentAttack>) {
    attacks.retain(|attack| attack.by != who);
    for attack in attacks {
        attack.is_latest = false;
    }
}

fn find_arrows(
    bout: ShownBout,
    screen: Res<State<Screen>>,
    figures: Query<&Figure>,
    mut arrows: ResMut<AttackArrows>,
) {
    let figure = |who| figures.iter().find(|figure| figure.id == who);
    let arrow = |attack: RecentAttack| {
        let by = figure(attack.by)?;
        let on = figure(attack.on)?;
        let is_shown =
            by.side != on.side && by.is_in_play() && (on.is_in_play() || attack.is_latest);
        let colour = if attack.is_latest { theme::TEXT } else { theme::side(by.side.index()) };
        is_shown.then(|| (attack, [by, on].map(|figure| centre(figure.pose.hex)), to_bevy(colour)))
    };
    let log = if in_bout(screen) { bout.shown_log() } else { &[] };
    arrows.set_if_neq(AttackArrows(recent_attacks(log).into_iter().filter_map(arrow).collect()));
}

fn redraw_arrows(
    mut commands: Commands,
    mut art: SpriteArt,
    arrows: Res<AttackArrows>,
    old: Query<Entity, With<ArrowPart>>,
) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    for &(attack, [from, to], colour) in &arrows.0 {
        let ahead = (to - from).normalize_or_zero();
        let width = if attack.is_latest { 6.0 } else { 3.5 };
        // Either may have moved since an earlier attack, and a long arrow would read as a shot.
        let to = if attack.is_latest { to } else { from + ahead * centre(Hex::X).length() };
        let aside = -ahead.perp() * ASIDE;
        let head = width * 2.0 + 12.0;
        let [from, to] =
            [from + ahead * CLEARANCE + aside, to - ahead * (CLEARANCE + head * 0.4) + aside];
        let shaft = |width, colour| Sprite::from_color(colour, Vec2::new(from.distance(to), width));
        let parts = [
            (shaft(width + 3.0, to_bevy(theme::BACKDROP)), from.midpoint(to)),
            (art.sized("arrowhead", colour, head), to),
            (shaft(width, colour), from.midpoint(to)),
        ];
        for (depth, (sprite, at)) in (0_u8..).zip(parts) {
            // Over the rings of health, but under the dice and numbers.
            let z = DrawLayer::Badges.z()
                + 1.2
                + 0.1 * f32::from(depth + 3 * u8::from(attack.is_latest));
            let place = Transform::from_translation(at.extend(z))
                .with_rotation(Quat::from_rotation_z(ahead.to_angle()));
            commands.spawn((ArrowPart, sprite, place));
        }
        if let Some((words, colour)) = describe(attack.outcome).filter(|_| attack.is_latest) {
            let place = DrawLayer::Words.at(to - ahead * 13.0 + aside * 2.6);
            commands.spawn((
                ArrowPart,
                shadowed_text(format!(" {words} "), 13.0, colour),
                TextBackgroundColor(to_bevy(theme::INSET)),
                place,
            ));
        }
    }
}

fn describe(outcome: ArrowResult) -> Option<(String, Color)> {
    let plain = |words: &str| (words.to_owned(), to_bevy(theme::TEXT));
    Some(match outcome {
        ArrowResult::Undecided => return None,
        ArrowResult::Missed => plain("miss"),
        ArrowResult::Stopped(DefenceKind::Dodge) => plain("dodged"),
        ArrowResult::Stopped(DefenceKind::Parry) => plain("parried"),
        ArrowResult::Stopped(DefenceKind::Block) => plain("blocked"),
        ArrowResult::Injured(0) => plain("no harm"),
        ArrowResult::Injured(hp) => {
            (format!("{} HP", signed(-hp)), to_bevy(theme::WOUND).lighter(0.15))
        }
        ArrowResult::Touched => plain("touch"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{combat::Question, content::Library, replay::Playthrough};

    #[test]
    fn the_latest_arrow_is_the_blow_that_is_being_defended_and_then_shows_how_it_went() {
        let mut bout =
            Playthrough::new(Library::standard().scenario("champion").unwrap(), 1, 0).unwrap();
        let mut defences = 0;
        while let Some(question) = bout.engine().question().cloned() {
            let before = recent_attacks(bout.log()).pop();
            bout.step();
            let Question::Defence(blow) = question else { continue };
            let pending = RecentAttack {
                by: blow.attacker,
                on: blow.target,
                outcome: ArrowResult::Undecided,
                is_latest: true,
            };
            assert_eq!(before, Some(pending));
            let is_still_pending = recent_attacks(bout.log()).contains(&pending);
            defences += usize::from(!is_still_pending);
        }
        assert!(defences > 3);
    }
}
