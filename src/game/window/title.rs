//! The title says what the game is waiting for, which a task bar or a screen reader can pass on.

use bevy::prelude::*;

use crate::combat::Question;
use crate::game::{bout::ShownBout, orders::AvailableOrders, ui::Screen, workbench::Workbench};

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, update_title);
}

fn update_title(
    bout: ShownBout,
    screen: Res<State<Screen>>,
    orders: Res<AvailableOrders>,
    bench: Res<Workbench>,
    mut window: Single<&mut Window>,
) {
    let scenario = &bout.setup().name;
    let name = |who| bout.setup().name_of(who);
    let title = match screen.get() {
        Screen::Start => "Winded".to_owned(),
        Screen::Lab | Screen::Edit => {
            format!("Winded · {} · {}", bench.design().scenario().name, screen.get())
        }
        Screen::Play | Screen::Watch => {
            let waiting = match bout.human_question().filter(|_| orders.is_asking()) {
                Some(Question::Maneuver(who)) => format!(" · {} to act", name(*who)),
                Some(Question::Defence(blow)) => format!(" · {} to defend", name(blow.target)),
                Some(Question::Bonus(offer)) => format!(" · {} to pay or not", name(offer.who())),
                Some(Question::Soak(damage)) => format!(" · {} to soak or not", name(damage.who)),
                Some(Question::Reaction(offer)) => {
                    format!(" · {} to react or not", name(offer.who))
                }
                Some(Question::Dilemma(dilemma)) => format!(" · {} to choose", name(dilemma.who)),
                None if bout.is_caught_up() && bout.is_over() => " · over".to_owned(),
                None if bout.playback.paused => " · paused".to_owned(),
                None => String::new(),
            };
            format!("Winded · {scenario} · Round {}{waiting}", bout.round())
        }
    };
    let title = crate::platform::text::printable(&title);
    if window.title != title {
        window.title = title;
    }
}
