//! From keys and clicks to orders, from orders to the engine, and back to what is shown.

use bevy::{prelude::*, window::RequestRedraw};

use super::d20_orders::apply_to_d20_turn;
use super::d20_rest_of_turn::{RestOfTurn, go_on_with_turn};
use super::maneuver_option::ManeuverOption;
use super::standing::{StandingOrders, follow_standing_orders};
use super::state::{Order, OrderState};
use super::{available::AvailableOrders, highlights::highlights_for, preview_card::PreviewCard};
use crate::combat::{BoutView, FighterId, Host, Question, Refusal};
use crate::game::board::{BoardSystems, Figure, Highlights, HoveredHex, TappedHex};
use crate::game::bout::{
    CurrentBout, HumanSides, LogReplaced, MoveHistory, Playback, ShownBout, reset_on,
};
use crate::game::input::{Controls, InputAction, KeyListHost};
use crate::game::ui::{Screen, Toast, WindowLayout, in_bout, wording};

pub(super) fn plugin(app: &mut App) {
    let take_orders =
        (follow_standing_orders, read_order_input, apply_order, go_on_with_turn).chain();
    let systems =
        (reset_for_new_question, take_orders, reset_for_new_question, update_available_orders);
    let systems = systems.chain().after(BoardSystems::MoveCamera).before(BoardSystems::Draw);
    app.add_message::<Order>()
        .init_resource::<OrderState>()
        .init_resource::<AvailableOrders>()
        .init_resource::<StandingOrders>()
        .init_resource::<RestOfTurn>()
        .add_observer(reset_on::<LogReplaced, OrderState>)
        .add_observer(reset_on::<LogReplaced, RestOfTurn>)
        .add_systems(Update, name_keys_for_host)
        .add_systems(Update, systems.run_if(in_bout))
        .add_systems(OnExit(Screen::Play), |mut highlights: ResMut<Highlights>| {
            *highlights = default();
        });
}

fn name_keys_for_host(bout: Res<CurrentBout>, mut host: ResMut<KeyListHost>) {
    host.0 = bout.setup().host();
}

fn reset_for_new_question(
    bout: Res<CurrentBout>,
    layout: Res<WindowLayout>,
    mut state: ResMut<OrderState>,
) {
    if state.position != bout.position() {
        *state = OrderState { position: bout.position(), ..default() };
    }
    if state.is_on_phone != layout.is_phone() {
        state.is_on_phone = layout.is_phone();
    }
}

fn read_order_input(
    controls: Controls,
    available: Res<AvailableOrders>,
    hovered: Res<HoveredHex>,
    tapped: Res<TappedHex>,
    mut state: ResMut<OrderState>,
    mut orders: MessageWriter<Order>,
) {
    if tapped.is_new {
        orders.write_batch(hovered.map(Order::Tap));
        return;
    }
    // The pointer takes over from the keyboard's cursor as soon as it moves to another hex.
    if hovered.is_changed() && hovered.is_some() && state.cursor.is_some() {
        state.cursor = None;
    }
    let without_buttons = [
        (InputAction::Click, hovered.map(Order::Click)),
        (InputAction::Confirm, Some(available.confirm.clone())),
        (InputAction::Defend, Some(Order::Pick(ManeuverOption::Defend(None)))),
        (InputAction::Cancel, Some(Order::Cancel)),
        (InputAction::Next, Some(Order::NextTarget)),
        (InputAction::TurnLeft, Some(Order::Turn(-1))),
        (InputAction::TurnRight, Some(Order::Turn(1))),
        (InputAction::TakeBack, Some(Order::TakeBack)),
        (InputAction::Left, Some(available.arrow_order(IVec2::NEG_X))),
        (InputAction::Right, Some(available.arrow_order(IVec2::X))),
        (InputAction::Up, Some(available.arrow_order(IVec2::NEG_Y))),
        (InputAction::Down, Some(available.arrow_order(IVec2::Y))),
    ];
    let buttons = available.all().filter_map(|button| Some((button.input?, Some(button.order()))));
    let pressed = buttons.chain(without_buttons).find(|(input, _)| controls.just_pressed(*input));
    orders.write_batch(pressed.and_then(|(_, order)| order));
}

fn apply_order(
    mut commands: Commands,
    mut orders: MessageReader<Order>,
    mut state: ResMut<OrderState>,
    mut bout: ResMut<CurrentBout>,
    humans: Res<HumanSides>,
    mut moves: ResMut<MoveHistory>,
    mut playback: ResMut<Playback>,
    mut standing: ResMut<StandingOrders>,
    mut rest: ResMut<RestOfTurn>,
    mut tapped: ResMut<TappedHex>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // A second order in one frame would have been meant for the question before.
    let Some(order) = orders.read().next().cloned() else { return };
    orders.clear();
    redraw.write(RequestRedraw);
    let Some(question) = humans.question(&bout).filter(|_| !playback.is_delegated(&bout)).cloned()
    else {
        return;
    };
    if !playback.is_at_end(&bout) {
        // Nobody is made to wait for an animation, or to answer a question that is not yet shown.
        return playback.skip_to_end();
    }
    commands.remove_resource::<Toast>();
    let position = bout.position();
    match order {
        Order::TakeBack if state.draft.destination.is_none() => match moves.take_back(&mut bout) {
            Ok(()) => commands.trigger(LogReplaced),
            Err(why) => commands.insert_resource(Toast::new(why)),
        },
        Order::StopAsking => standing.adopt_for(&question),
        Order::Delegate => {
            playback.delegate(&mut bout);
            playback.paused = false;
            if bout.setup().host() == Host::D20 {
                *rest = RestOfTurn::left_to_ai(&bout);
            }
        }
        order if let (Host::D20, Question::Maneuver(who)) = (bout.setup().host(), &question) => {
            match give_d20_order(order, *who, &mut state, &mut bout, &mut moves) {
                Ok(planned) => *rest = planned,
                Err(refusal) => commands.insert_resource(Toast::new(refusal)),
            }
        }
        order => {
            let defenders = bout.defenders(&humans);
            let view = BoutView { defenders: Some(&defenders), ..bout.view() };
            let choice = state.apply(order, &view, &question).transpose();
            if let Some(Err(refusal)) = choice.map(|choice| moves.answer(&mut bout, choice?)) {
                commands.insert_resource(Toast::new(refusal));
            }
        }
    }
    if bout.position() > position {
        playback.paused = false;
        tapped.hex = None;
    }
}

/// Gives the bout the first choice that `order` comes to, and returns the others.
fn give_d20_order(
    order: Order,
    who: FighterId,
    state: &mut OrderState,
    bout: &mut ResMut<CurrentBout>,
    moves: &mut MoveHistory,
) -> Result<RestOfTurn, Refusal> {
    let view = bout.view();
    let planner = state.act_planner(&view, who);
    let mut choices = apply_to_d20_turn(state, order, planner)?.into_iter();
    let Some(first) = choices.next() else { return Ok(default()) };
    let rest = RestOfTurn::planned(bout, choices.collect());
    moves.answer(bout, first)?;
    Ok(rest)
}

/// Works out the buttons and the board's highlights, whenever something they show has changed.
fn update_available_orders(
    bout: ShownBout,
    moves: Res<MoveHistory>,
    state: Res<OrderState>,
    hovered: Res<HoveredHex>,
    mut available: ResMut<AvailableOrders>,
    mut highlights: ResMut<Highlights>,
    screen: Res<State<Screen>>,
    figures: Query<&Figure>,
    mut last_shown: Local<usize>,
) {
    let question = bout.human_question();
    let is_stale = std::mem::replace(&mut *last_shown, bout.playback.shown) != bout.playback.shown
        || bout.current.is_changed()
        || bout.humans.is_changed()
        || state.is_changed()
        || hovered.is_changed()
        || screen.is_changed();
    if !is_stale && question.is_some() == available.is_asking() {
        return;
    }
    let defenders = bout.defenders(&bout.humans);
    let view = BoutView { defenders: Some(&defenders), ..bout.view() };
    let focus = state.cursor.or(**hovered);
    *available = question.map_or_else(default, |question| {
        AvailableOrders::new(&view, question, &state, focus, moves.can_take_back(&bout))
    });
    // A card would cover the result, or the choice of a defence.
    let shows_the_end = bout.is_over() && bout.playback.is_at_end(&bout);
    if available.preview.is_none() && !shows_the_end && !available.is_prompt {
        available.preview = hovered.and_then(|hex| {
            Some((hex, ai_reason_card(&bout, Figure::fighter_at(hex, figures, bout.setup())?)?))
        });
    }
    let marks = question.map(|question| highlights_for(&view, question, &state, focus));
    highlights.set_if_neq(marks.unwrap_or_default());
}

/// Why the AI chose as it did on the last of this fighter's turns that has been shown.
fn ai_reason_card(bout: &ShownBout, fighter: FighterId) -> Option<PreviewCard> {
    let (_, decision) = bout.shown_ai_turns().find(|&(who, _)| who == fighter)?;
    Some(PreviewCard::plain(bout.setup().name_of(fighter), wording::explain_decision(decision)))
}
