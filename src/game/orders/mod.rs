//! Giving orders: how a person answers the engine's questions.
//!
//! Keys, buttons and clicks on the board all become an [`Order`]. The [`Desk`] holds what has
//! been said so far, and in the end gives the engine a choice. What is on offer is worked out
//! once, in [`Offers`], for the keys and the buttons alike, so the two cannot disagree.

mod bar;
mod card;
mod desk;
mod draft;
mod floating;
mod marks;
mod offers;
mod prompts;
mod standing;
#[cfg(test)]
mod tests;
mod tool;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use desk::{Desk, Order};
pub use offers::Offers;
pub use standing::StandingOrders;

use super::board::{BoardSystems, Highlights, HoveredHex, Playback};
use super::input::{Controls, Input};
use super::notice::Notice;
use super::{Screen, Session, in_bout};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Order>()
        .init_resource::<Desk>()
        .init_resource::<Offers>()
        .init_resource::<StandingOrders>()
        .add_plugins(bar::plugin)
        .add_systems(
            Update,
            (clear_desk, standing::follow, listen, obey, clear_desk, lay_out)
                .chain()
                .run_if(in_bout)
                .after(BoardSystems::Aim)
                .before(BoardSystems::Draw),
        )
        .add_systems(OnExit(Screen::Play), |mut highlights: ResMut<Highlights>| {
            *highlights = default();
        });
}

/// Each question starts with nothing said.
fn clear_desk(session: Res<Session>, mut desk: ResMut<Desk>) {
    let question = (session.revision(), session.playthrough().position());
    if desk.question != question {
        *desk = Desk { question, ..default() };
    }
}

fn listen(
    controls: Controls,
    offers: Res<Offers>,
    hovered: Res<HoveredHex>,
    mut desk: ResMut<Desk>,
    mut orders: MessageWriter<Order>,
) {
    // The pointer takes over from the keyboard's cursor as soon as it moves to another hex.
    if hovered.is_changed() && hovered.is_some() && desk.cursor.is_some() {
        desk.cursor = None;
    }
    let unlisted = [
        (Input::Click, hovered.map(Order::Click)),
        (Input::Confirm, Some(offers.confirm.clone())),
        (Input::Cancel, Some(Order::Cancel)),
        (Input::Next, Some(Order::NextTarget)),
        (Input::TurnLeft, Some(Order::Turn(-1))),
        (Input::TurnRight, Some(Order::Turn(1))),
        (Input::TakeBack, Some(Order::TakeBack)),
        (Input::Left, Some(offers.nudge(IVec2::NEG_X))),
        (Input::Right, Some(offers.nudge(IVec2::X))),
        (Input::Up, Some(offers.nudge(IVec2::NEG_Y))),
        (Input::Down, Some(offers.nudge(IVec2::Y))),
    ];
    let listed = offers.all().filter_map(|offer| Some((offer.input?, Some(offer.order()))));
    let heard = listed.chain(unlisted).find(|(input, _)| controls.just_pressed(*input));
    orders.write_batch(heard.and_then(|(_, order)| order));
}

fn obey(
    mut orders: MessageReader<Order>,
    mut desk: ResMut<Desk>,
    mut session: ResMut<Session>,
    mut playback: ResMut<Playback>,
    mut standing: ResMut<StandingOrders>,
    mut notice: ResMut<Notice>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // A second order in one frame would have been meant for the question before.
    let Some(order) = orders.read().next().cloned() else { return };
    orders.clear();
    redraw.write(RequestRedraw);
    let Some(question) = session.question_for_person().cloned() else { return };
    if playback.shown() < session.log().len() {
        // Nobody is made to wait for an animation, or to answer what he has not yet seen.
        return playback.skip();
    }
    notice.clear();
    let done = match order {
        Order::TakeBack if desk.draft.destination.is_none() => {
            session.take_back().map_err(str::to_owned)
        }
        Order::Stand => {
            standing.adopt_for(&question);
            Ok(())
        }
        Order::Delegate => {
            session.paused = false;
            session.delegate();
            Ok(())
        }
        order => {
            let heard = desk.hear(order, &session.view(), &question);
            heard
                .and_then(|choice| choice.map_or(Ok(()), |choice| session.answer(choice)))
                .map_err(|refusal| refusal.to_string())
        }
    };
    if let Err(why) = done {
        notice.warn(why);
    }
}

/// Works out the offers and the marks on the board, whenever something they show has changed.
fn lay_out(
    session: Res<Session>,
    playback: Res<Playback>,
    desk: Res<Desk>,
    hovered: Res<HoveredHex>,
    screen: Res<State<Screen>>,
    mut offers: ResMut<Offers>,
    mut highlights: ResMut<Highlights>,
) {
    let question =
        session.question_for_person().filter(|_| playback.shown() >= session.log().len());
    let is_stale =
        session.is_changed() || desk.is_changed() || hovered.is_changed() || screen.is_changed();
    if !is_stale && question.is_some() == offers.is_asking() {
        return;
    }
    let view = session.view();
    let focus = desk.cursor.or(**hovered);
    *offers = match question {
        Some(question) => Offers::new(&view, question, &desk, focus, session.can_take_back()),
        None => default(),
    };
    if offers.preview.is_none() {
        offers.preview =
            hovered.and_then(|hex| Some((hex, offers::thinking(&session, view.occupant(hex)?)?)));
    }
    highlights.set_if_neq(
        question.map(|question| marks::of(&view, question, &desk, focus)).unwrap_or_default(),
    );
}
