//! Colours, type and spacing: the one place that decides how the window looks.

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::egui::{self, Color32, FontFamily, FontId, RichText, Stroke, TextStyle};
use bevy_egui::{EguiContext, EguiPostUpdateSet, EguiPreUpdateSet, PrimaryEguiContext};

use crate::platform::file_dialog;

pub const BACKDROP: Color32 = Color32::from_rgb(0x12, 0x15, 0x1b);
pub const PANEL: Color32 = Color32::from_rgb(0x1b, 0x1f, 0x28);
/// A surface that sits on a panel: a card, a button at rest.
pub const RAISED: Color32 = Color32::from_rgb(0x23, 0x29, 0x36);
/// A surface set into a panel: the empty part of a bar, a text field.
pub const INSET: Color32 = Color32::from_rgb(0x0f, 0x11, 0x16);
pub const LINE: Color32 = Color32::from_rgb(0x2e, 0x35, 0x44);
pub const SELECTED: Color32 = Color32::from_rgb(0x2e, 0x3b, 0x55);
pub const TEXT: Color32 = Color32::from_rgb(0xe9, 0xe7, 0xe2);
pub const MUTED: Color32 = Color32::from_rgb(0x9a, 0xa1, 0xb2);
pub const FAINT: Color32 = Color32::from_rgb(0x66, 0x6e, 0x80);
pub const ACCENT: Color32 = Color32::from_rgb(0x56, 0xa8, 0xf5);

// The three colours of fatigue.
pub const FRESH: Color32 = Color32::from_rgb(0x7b, 0xd8, 0xb4);
pub const TIRED: Color32 = Color32::from_rgb(0xf2, 0xcf, 0x5e);
pub const SPENT: Color32 = Color32::from_rgb(0xe8, 0x64, 0x8e);

/// Hit points that have been lost.
pub const WOUND: Color32 = Color32::from_rgb(0xe5, 0x3e, 0x3e);

/// Blue and orange come first because every common kind of colour blindness tells them apart.
const SIDES: [Color32; 6] = [
    ACCENT,
    Color32::from_rgb(0xf5, 0x96, 0x48),
    Color32::from_rgb(0xb9, 0x94, 0xf5),
    Color32::from_rgb(0xd9, 0xdd, 0xe3),
    Color32::from_rgb(0x4f, 0xd0, 0xdc),
    Color32::from_rgb(0xb5, 0xc9, 0x5a),
];

/// Logical pixels to a point on a phone. No text is under 12 points, so none is under 14 pixels there.
pub const PHONE_ZOOM: f32 = 14.0 / 12.0;
/// The least height of a control on a phone, in points: 44 pixels.
pub const TOUCH_HEIGHT: f32 = 38.0;

pub const CORNER: u8 = 7;
const BOLD: &str = "bold";

pub(super) fn plugin(app: &mut App) {
    let install = install_in_new_contexts.after(EguiPreUpdateSet::InitContexts);
    app.insert_resource(ClearColor(to_bevy(BACKDROP)))
        .add_systems(PreUpdate, install.before(EguiPreUpdateSet::BeginPass));
    // A letter is added to the font's texture when it is first needed. Unless Bevy hears of that in
    // the same frame, the letter is missing until the next, which in an idle window is slow to come.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

fn install_in_new_contexts(mut contexts: Query<&mut EguiContext, Added<PrimaryEguiContext>>) {
    for mut context in &mut contexts {
        install(context.get_mut());
    }
}

/// The colour of the side at this place in the scenario.
pub fn side(index: usize) -> Color32 {
    SIDES[index % SIDES.len()]
}

pub fn to_bevy(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn heading(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold_font(20.0)).color(TEXT)
}

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold_font(14.0)).color(TEXT)
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).size(13.0).color(MUTED)
}

/// The frame of anything that floats: a preview, a prompt, a dialogue.
pub fn card() -> egui::Frame {
    let color = Color32::from_black_alpha(110);
    let frame = egui::Frame::new().fill(PANEL).stroke(Stroke::new(1.0, LINE)).corner_radius(10);
    frame.inner_margin(14).shadow(egui::Shadow { offset: [0, 4], blur: 16, spread: 0, color })
}

/// Gives a context Winded's fonts and style, from its next pass on.
fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(apply_style);
    // Presses are timed by the frame, so one slow frame would otherwise swallow a click.
    context.options_mut(|options| options.input_options.max_click_duration = 10.0);
}

/// Makes every control high enough for a finger, or puts that back.
pub(super) fn size_controls(context: &egui::Context, is_for_phone: bool) {
    let usual = egui::Spacing::default().interact_size.y;
    let height = if is_for_phone { TOUCH_HEIGHT } else { usual };
    context.all_styles_mut(|style| style.spacing.interact_size.y = height);
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::empty();
    let icons = egui_phosphor::Variant::Regular.font_bytes();
    let mut fallbacks = Vec::new();
    for (name, bytes) in [(ICONS, Some(icons)), ("symbols", file_dialog::SYMBOL_FONT)] {
        let Some(bytes) = bytes else { continue };
        fonts.font_data.insert(name.into(), egui::FontData::from_static(bytes).into());
        fallbacks.push(name.to_owned());
    }
    // Inter has glyphs of its own where the icons live, so icons are asked for by family.
    for (family, name, weight) in [
        (FontFamily::Proportional, "inter", 400.0),
        (FontFamily::Monospace, "inter", 400.0),
        (FontFamily::Name(BOLD.into()), "inter-bold", 650.0),
    ] {
        let mut data = egui::FontData::from_static(ttf_inter::REGULAR);
        data.tweak.coords.push(b"wght", weight);
        fonts.font_data.insert(name.into(), data.into());
        let mut members = vec![name.to_owned()];
        members.extend(fallbacks.iter().cloned());
        fonts.families.insert(family, members);
    }
    let members = vec![ICONS.to_owned(), "inter".to_owned()];
    fonts.families.insert(FontFamily::Name(ICONS.into()), members);
    fonts
}

const ICONS: &str = "icons";

/// One of `egui_phosphor::regular`'s icons.
pub fn icon(glyph: &str) -> RichText {
    RichText::new(glyph).font(FontId::new(16.0, FontFamily::Name(ICONS.into())))
}

fn apply_style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Heading, bold_font(20.0)),
        (TextStyle::Body, font(14.0)),
        (TextStyle::Button, font(14.0)),
        (TextStyle::Small, font(12.0)),
    ]);
    style.spacing.item_spacing = egui::vec2(8.0, 6.0);
    style.spacing.button_padding = egui::vec2(10.0, 5.0);
    style.spacing.tooltip_width = 320.0;
    style.spacing.menu_margin = egui::Margin::same(10);
    style.spacing.window_margin = egui::Margin::same(16);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.15;

    let visuals = &mut style.visuals;
    // Tests draw nothing, and hinting would take most of their time.
    visuals.text_options.font_hinting = !cfg!(test);
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.window_corner_radius = 10.into();
    visuals.menu_corner_radius = CORNER.into();
    visuals.popup_shadow = card().shadow;
    visuals.window_shadow = card().shadow;
    visuals.extreme_bg_color = INSET;
    visuals.faint_bg_color = RAISED;
    visuals.weak_text_color = Some(MUTED);
    visuals.hyperlink_color = ACCENT;
    visuals.warn_fg_color = TIRED;
    visuals.error_fg_color = SPENT;
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, TEXT);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, PANEL, LINE),
        (&mut widgets.inactive, RAISED, LINE),
        (&mut widgets.hovered, SELECTED, FAINT),
        (&mut widgets.active, SELECTED, ACCENT),
        (&mut widgets.open, SELECTED, LINE),
    ] {
        // The strong fill is for check boxes and rails, which must show against a panel.
        widget.bg_fill = if fill == PANEL { fill } else { fill.lerp_to_gamma(FAINT, 0.3) };
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, outline);
        widget.fg_stroke = Stroke::new(1.0, TEXT);
        widget.corner_radius = CORNER.into();
        widget.expansion = 0.0;
    }
}

/// A panel under test, in Winded's fonts and style, which take a pass to arrive.
#[cfg(test)]
pub fn harness<State>(
    size: [f32; 2],
    mut draw: impl FnMut(&mut egui::Ui, &mut State) + 'static,
    state: State,
) -> egui_kittest::Harness<'static, State> {
    let mut is_installed = false;
    let pass = move |ui: &mut egui::Ui, state: &mut State| {
        if std::mem::replace(&mut is_installed, true) { draw(ui, state) } else { install(ui.ctx()) }
    };
    let mut harness = egui_kittest::Harness::builder()
        .with_size(size)
        .with_max_steps(20)
        .build_ui_state(pass, state);
    harness.run();
    harness
}
