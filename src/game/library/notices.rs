//! What he must know or decide before he goes on. It shows on every screen, whatever is folded away.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, Label, RichText, Ui};

use super::item_action::{ItemAction, ManageItem};
use crate::game::bout::{ApplyDesign, CurrentBout, DesignStatus, HumanSides, RestartBout};
use crate::game::rule_editor::WriteRule;
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, theme};
use crate::game::workbench::{WorkKind, Workbench, WorkbenchWriter};

const WIDTH: f32 = 420.0;
const MOST_LINES: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_notices);
}

struct Notice {
    text: String,
    colour: Color32,
    buttons: Vec<(&'static str, NoticeAction)>,
}

#[derive(Clone, Copy)]
enum NoticeAction {
    Dismiss,
    DismissSwap,
    /// Whether he keeps his own values, and not the file's.
    SettleConflict(WorkKind, bool),
    Save(WorkKind),
    MendRule,
    MendFight,
    GoOnUnderOpen,
    RestartWithSameDice,
    StartNextBout,
}

impl Notice {
    fn new(colour: Color32, text: String, buttons: &[(&'static str, NoticeAction)]) -> Self {
        Self { text, colour, buttons: buttons.into() }
    }
}

fn show_notices(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut bench: WorkbenchWriter,
    screen: Res<State<Screen>>,
    status: Res<DesignStatus>,
    bout: Res<CurrentBout>,
    humans: Res<HumanSides>,
) -> Result {
    let mut notices = notices_of_work(&bench, **screen, panels.layout.is_writing_rule);
    if matches!(**screen, Screen::Play | Screen::Watch) && bench.problems().is_none() {
        notices.extend(notice_of_bout(*status, &bout, &humans, &bench));
    }
    if notices.is_empty() {
        return Ok(());
    }
    let mut clicked = None;
    // A page has its buttons and its answers at the top.
    let (corner, room) = match **screen {
        Screen::Start | Screen::Lab => (Align2::CENTER_BOTTOM, panels.layout.rect(PanelSlot::Page)),
        _ => (Align2::CENTER_TOP, panels.layout.board()),
    };
    panels.show_card("notices", corner, room, |ui| {
        ui.ctx().move_to_top(ui.layer_id());
        ui.set_width(WIDTH.min(room.width() - 44.0));
        for notice in &notices {
            clicked = clicked.or(show_notice(ui, notice));
        }
    })?;
    let Some(action) = clicked else { return Ok(()) };
    match action {
        NoticeAction::Dismiss => bench.edit(|bench| bench.refusal = None),
        NoticeAction::DismissSwap => bench.edit(|bench| bench.swap_notice = None),
        NoticeAction::SettleConflict(kind, keeps_his) => {
            bench.try_edit(|bench| bench.manage(kind, |shelf| shelf.settle_conflict(keeps_his)));
        }
        NoticeAction::Save(kind) => {
            commands.trigger(ManageItem(bench.opened(kind).0.item.clone(), ItemAction::Save));
        }
        NoticeAction::MendRule => commands.trigger(WriteRule::Open),
        NoticeAction::MendFight => commands.set_state(Screen::Edit),
        NoticeAction::GoOnUnderOpen => commands.trigger(ApplyDesign),
        NoticeAction::RestartWithSameDice => {
            commands.trigger(RestartBout { design: bench.design().clone(), index: bout.index() });
        }
        NoticeAction::StartNextBout => commands.trigger(RestartBout::rematch(&bout)),
    }
    Ok(())
}

fn notices_of_work(bench: &Workbench, screen: Screen, is_writing_rule: bool) -> Vec<Notice> {
    use NoticeAction::{Dismiss, DismissSwap, MendFight, MendRule, Save, SettleConflict};

    let mut notices = Vec::new();
    if let Some(problems) = &bench.refusal {
        notices.push(Notice::new(theme::SPENT, problems.in_words(), &[("Dismiss", Dismiss)]));
    }
    if let Some(text) = &bench.swap_notice {
        notices.push(Notice::new(theme::TIRED, text.clone(), &[("Dismiss", DismissSwap)]));
    }
    if let Some(problems) = bench.write_failure() {
        let text =
            format!("Your changes are not being kept, and will go with this window.\n{problems}");
        notices.push(Notice::new(theme::SPENT, text, &[]));
    }
    let mut told = None;
    for kind in WorkKind::ALL {
        let (entry, _) = bench.opened(kind);
        // A fight's file may name the rule's, and then both have the same trouble.
        if let Some(problems) =
            entry.problems.as_ref().filter(|&problems| told.replace(problems) != Some(problems))
        {
            let text = format!(
                "The file of “{}” has a fault, so its last good values are in play.\n{problems}",
                entry.title
            );
            notices.push(Notice::new(theme::SPENT, text, &[]));
        }
        if entry.has_lost_its_file {
            let text = format!(
                "“{}” has been deleted, in another window or by another program.",
                entry.title
            );
            notices.push(Notice::new(theme::TIRED, text, &[("Save it again", Save(kind))]));
        }
        if entry.is_overruled {
            let text = format!(
                "The file of “{}” has changed something that you had changed too.",
                entry.title
            );
            let buttons = [
                ("Keep mine", SettleConflict(kind, true)),
                ("Keep the file's", SettleConflict(kind, false)),
            ];
            notices.push(Notice::new(theme::TIRED, text, &buttons));
        }
    }
    if bench.sentences().1.is_some() && !is_writing_rule && screen != Screen::Edit {
        let text = "Your latest sentences have a fault, so the rule is played without them.".into();
        notices.push(Notice::new(theme::TIRED, text, &[("Mend them", MendRule)]));
    }
    if let Some(problems) = bench.misfit() {
        let notice = Notice::new(theme::SPENT, problems.in_words(), &[("Mend the rule", MendRule)]);
        notices.extend((!is_writing_rule).then_some(notice));
    } else if let Some(problems) =
        bench.problems().filter(|_| !matches!(screen, Screen::Edit | Screen::Start))
    {
        let text = format!("This fight cannot be played yet.\n{}", problems.in_words());
        notices.push(Notice::new(theme::SPENT, text, &[("Mend it", MendFight)]));
    }
    notices
}

/// Says so if the bout is not under the open rule and fight.
fn notice_of_bout(
    status: DesignStatus,
    bout: &CurrentBout,
    humans: &HumanSides,
    bench: &Workbench,
) -> Option<Notice> {
    use NoticeAction::{GoOnUnderOpen, RestartWithSameDice, StartNextBout};

    match status {
        DesignStatus::InForce => None,
        DesignStatus::WaitsForNextBout => {
            let text = "Some of your changes wait for the next bout.".into();
            Some(Notice::new(theme::TIRED, text, &[("Start it", StartNextBout)]))
        }
        DesignStatus::NotApplied => {
            let played = bout.design();
            let open = bench.design();
            let text = if played.scenario().name != open.scenario().name {
                format!(
                    "This bout is of “{}”, and not of the fight that is open.",
                    played.scenario().name
                )
            } else if played.rules().name != open.rules().name {
                format!(
                    "This bout is under “{}”, and not the rule that is open.",
                    played.rules().name
                )
            } else {
                "This bout is under other settings than yours.".to_owned()
            };
            let buttons = [
                ("Same dice, my settings", RestartWithSameDice),
                ("Go on under mine", GoOnUnderOpen),
            ];
            let can_go_on = !humans.is_empty() && !bout.is_over();
            Some(Notice::new(theme::TIRED, text, &buttons[..=usize::from(can_go_on)]))
        }
    }
}

fn show_notice(ui: &mut Ui, notice: &Notice) -> Option<NoticeAction> {
    let mut lines: Vec<_> = notice.text.lines().take(MOST_LINES).collect();
    lines.extend(notice.text.lines().nth(MOST_LINES).map(|_| "…"));
    let text = RichText::new(lines.join("\n")).size(13.0).color(notice.colour);
    ui.add(Label::new(text).wrap());
    if notice.buttons.is_empty() {
        return None;
    }
    let is_clicked = |ui: &mut Ui, label: &str| ui.add(egui::Button::new(label).small()).clicked();
    let buttons = ui.horizontal(|ui| {
        notice
            .buttons
            .iter()
            .filter(|(label, _)| is_clicked(ui, label))
            .map(|button| button.1)
            .last()
    });
    buttons.inner
}
