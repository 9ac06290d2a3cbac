//! Who is striking whom: an arrow on the ground for each fighter's last attack, and over the
//! latest one's target, what came of each blow.

use bevy::prelude::*;

use super::geometry::{DrawLayer, centre};
use super::{
    appearance::Appearance, art::SpriteArt, figure::Figure, schedule::BoardSystems,
    text::backed_text,
};
use crate::board::Hex;
use crate::combat::d20::Act;
use crate::combat::{DefenceKind, Event, FighterId, LogEntry, Purpose, Roll, RolledWith};
use crate::dice::{SuccessRoll, signed};
use crate::game::bout::ShownBout;
use crate::game::ui::{Screen, in_bout, theme, to_bevy};

/// How far from a fighter's middle an arrow starts or ends.
const CLEARANCE: f32 = 16.0;
/// Arrows keep this far to their right, so that two foes' do not lie on each other.
const ASIDE: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (find_arrows, redraw_arrows.run_if(resource_changed::<AttackArrows>));
    app.init_resource::<AttackArrows>()
        .add_systems(Update, systems.chain().in_set(BoardSystems::Draw));
}

#[derive(Clone, Debug, PartialEq)]
struct RecentAttack {
    by: FighterId,
    on: FighterId,
    /// One for each blow that he has struck at that foe in one turn.
    outcomes: Vec<ArrowResult>,
    /// Whether it was made in the turn that is on show.
    is_latest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ArrowResult {
    Undecided,
    Missed,
    Stopped(DefenceKind),
    Soaked(i32),
    Injured(i32),
    Touched,
}

#[derive(Resource, Default, PartialEq)]
struct AttackArrows(Vec<Arrow>);

#[derive(PartialEq)]
struct Arrow {
    attack: RecentAttack,
    from: Vec2,
    to: Vec2,
    /// The height of its target.
    height: f32,
    colour: Color,
}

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
            // From where he goes to after his blow, its arrow would read as a shot.
            Event::Turn { who, .. }
            | Event::TurnBegan { who, .. }
            | Event::Act { who, act: Act::Move(_) } => {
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
                let same_turn =
                    attacks.pop_if(|last| last.is_latest && (last.by, last.on) == (who, on));
                let mut outcomes = same_turn.map(|attack| attack.outcomes).unwrap_or_default();
                outcomes.push(ArrowResult::Undecided);
                make_way_for(who, &mut attacks);
                attacks.push(RecentAttack { by: who, on, outcomes, is_latest: true });
                (on, if success { ArrowResult::Undecided } else { ArrowResult::Missed })
            }
            Event::Roll(Roll {
                who,
                using: Some(RolledWith::Defence(kind)),
                result: SuccessRoll { success: true, .. },
                ..
            }) => (who, ArrowResult::Stopped(kind)),
            Event::Damage { who, injury: 0, soaked: soaked @ 1.., .. } => {
                (who, ArrowResult::Soaked(soaked))
            }
            Event::Damage { who, injury, .. } => (who, ArrowResult::Injured(injury)),
            Event::Touch { against, .. } => (against, ArrowResult::Touched),
            _ => continue,
        };
        let latest = attacks.last_mut().filter(|attack| attack.on == on && attack.is_latest);
        let last_blow = latest.and_then(|attack| attack.outcomes.last_mut());
        if let Some(last_blow @ ArrowResult::Undecided) = last_blow {
            *last_blow = outcome;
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
    figures: Query<(&Figure, &Appearance)>,
    mut arrows: ResMut<AttackArrows>,
) {
    let figure = |who| figures.iter().find(|(figure, _)| figure.id == who);
    let arrow = |attack: RecentAttack| {
        let (by, _) = figure(attack.by)?;
        let (on, appearance) = figure(attack.on)?;
        let is_shown =
            by.side != on.side && by.is_in_play() && (on.is_in_play() || attack.is_latest);
        let faint = to_bevy(theme::side(by.side.index())).with_alpha(0.35);
        is_shown.then(|| Arrow {
            from: centre(by.pose.hex),
            to: centre(on.pose.hex),
            height: appearance.bounds().height(),
            colour: if attack.is_latest { to_bevy(theme::TEXT) } else { faint },
            attack,
        })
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
    for &Arrow { ref attack, from, to: target, height, colour } in &arrows.0 {
        let ahead = (target - from).normalize_or_zero();
        // Either may have moved since an earlier attack, and a long arrow would read as a shot.
        let longest = if attack.is_latest { f32::MAX } else { centre(Hex::X).length() };
        let aside = -ahead.perp() * ASIDE;
        let tail = from + ahead * CLEARANCE + aside;
        let tip = from.move_towards(target, longest) - ahead * (CLEARANCE + 6.0) + aside;
        let shaft = Sprite::from_color(colour, Vec2::new(tail.distance(tip), 2.2));
        for (sprite, at) in [(shaft, tail.midpoint(tip)), (art.sized("chevron", colour, 12.0), tip)]
        {
            let place =
                DrawLayer::Path.at(at).with_rotation(Quat::from_rotation_z(ahead.to_angle()));
            commands.spawn((ArrowPart, sprite, place));
        }

        let words: Vec<_> = attack.outcomes.iter().copied().filter_map(describe).collect();
        if attack.is_latest && !words.is_empty() {
            let has_hurt =
                attack.outcomes.iter().any(|outcome| matches!(outcome, ArrowResult::Injured(1..)));
            let ink =
                if has_hurt { to_bevy(theme::WOUND).lighter(0.2) } else { to_bevy(theme::TEXT) };
            commands.spawn((
                ArrowPart,
                backed_text(&words.join(", then "), 8.0, ink),
                DrawLayer::Words.at(target + Vec2::Y * (height + 5.0)),
            ));
        }
    }
}

fn describe(outcome: ArrowResult) -> Option<String> {
    let words = match outcome {
        ArrowResult::Undecided => return None,
        ArrowResult::Missed => "miss",
        ArrowResult::Stopped(DefenceKind::Dodge) => "dodged",
        ArrowResult::Stopped(DefenceKind::Parry) => "parried",
        ArrowResult::Stopped(DefenceKind::Block) => "blocked",
        ArrowResult::Soaked(points) => return Some(format!("{points} soaked")),
        ArrowResult::Injured(0) => "no harm",
        ArrowResult::Injured(hp) => return Some(format!("{} HP", signed(-hp))),
        ArrowResult::Touched => "touch",
    };
    Some(words.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::combat::{AllOut, Choice, ChosenStrike, Maneuver, Question};
    use crate::{content::Library, dice::LoadedRoll, replay::Playthrough};

    #[test]
    fn the_latest_arrow_is_the_blow_that_is_being_defended_and_then_shows_how_it_went() {
        let mut bout =
            Playthrough::new(Library::standard().scenario("champion").unwrap(), 1, 0).unwrap();
        let mut defences = 0;
        while let Some(question) = bout.engine().question().cloned() {
            let before = recent_attacks(bout.log()).pop();
            bout.step();
            let Question::Defence(blow) = question else { continue };
            let pending = before.unwrap();
            assert_eq!(
                (pending.by, pending.on, pending.is_latest),
                (blow.attacker, blow.target, true)
            );
            assert_eq!(pending.outcomes.last(), Some(&ArrowResult::Undecided));
            let is_still_pending = recent_attacks(bout.log()).contains(&pending);
            defences += usize::from(!is_still_pending);
        }
        assert!(defences > 3);
    }

    #[test]
    fn a_double_attack_shows_what_came_of_both_blows() {
        let mut bout =
            Playthrough::new(Library::standard().scenario("duel").unwrap(), 1, 0).unwrap();
        let double = |bout: &Playthrough| {
            let view = bout.engine().view();
            let Some(&Question::Maneuver(who)) = view.question else { return None };
            let foe = view.foes_of(view.fighter(who)).next()?.id;
            let attack = Maneuver::AllOutAttack(ChosenStrike::plain(foe, 0), AllOut::Double);
            Some(Choice::Act(attack.into())).filter(|choice| view.check(choice).is_ok())
        };
        while double(&bout).is_none() {
            assert!(bout.step());
        }
        for (purpose, faces) in
            [("attack", [3, 3, 3]), ("attack", [6, 5, 5]), ("defence", [1, 2, 2])]
        {
            bout.force(LoadedRoll::next(purpose, faces));
        }
        bout.answer(double(&bout).unwrap()).unwrap();
        bout.answer(Choice::Defend(Some(DefenceKind::Dodge.into()))).unwrap();
        let outcomes = recent_attacks(bout.log()).pop().unwrap().outcomes;
        assert_eq!(outcomes, [ArrowResult::Stopped(DefenceKind::Dodge), ArrowResult::Missed]);
    }
}
