//! `winded play`, `winded watch`, and `winded` by itself.

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;
use std::str::FromStr;

use crate::cli::flags::{NarrationFlags, ScenarioFlags};
use crate::cli::{CommandResult, output, output_file};
use crate::combat::{MAX_ROUNDS, SideId};
use crate::content::{FIRST_SCENARIO, Problem, Problems};
use crate::narration::Transcript;
use crate::platform::files;
use crate::{dice::random_seed, replay::Playthrough};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,
    /// Begin with this bout of the seed, as `sim` numbers them
    #[arg(long, value_name = "I", default_value_t = 0)]
    index: u64,
    /// Print each event as the board shows it, one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    window: WindowFlags,
}

/// The flags of every command that opens the window.
#[derive(clap::Args)]
#[command(next_help_heading = "Window")]
pub struct WindowFlags {
    /// Draw the window, save it as a PNG, and exit
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// Open at this round, with the AI having played up to it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_ROUNDS)))]
    round: Option<u32>,
    /// The window's size [default: 1600x900, or less to fit the screen]
    #[arg(long, value_name = "WxH")]
    size: Option<WindowSize>,
}

#[derive(Clone, Copy)]
struct WindowSize([u32; 2]);

impl FromStr for WindowSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let size = text
            .split_once(['x', '×'])
            .and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
        let size = size.filter(|size| matches!(size, [360..=7680, 640..=4320]));
        size.map(Self).ok_or("it must be a size such as 1280x720, from 360x640 to 7680x4320")
    }
}

/// What the window opens on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WindowMode {
    StartScreen,
    Play,
    Watch,
    /// Watch from the first event, even if the bout has been played on from there.
    Replay,
    Edit,
}

/// Why the window did not open.
pub struct WindowUnavailable(pub String);

pub fn run(args: &Args, mode: WindowMode) -> CommandResult {
    let names_a_bout = args.scenario.seed.is_some() || args.index > 0;
    let seed = if names_a_bout {
        args.scenario.seed()
    } else {
        args.window.seed_for(mode, &args.scenario)
    };
    let bout = Playthrough::new(args.scenario.design()?, seed, args.index)?;
    let people = if mode == WindowMode::Watch { Vec::new() } else { vec![SideId::FIRST] };
    args.window.show(people, bout, mode, args.json)?.map_err(|WindowUnavailable(why)| {
        Problem::new(why)
            .help(format!("`winded bout {}` narrates a bout in the terminal", args.scenario.name))
            .into()
    })
}

/// `winded` by itself, which has something to show on any machine.
pub fn run_without_command(window: &WindowFlags) -> CommandResult {
    let scenario = ScenarioFlags::named(FIRST_SCENARIO);
    let mode = WindowMode::StartScreen;
    let bout = Playthrough::new(scenario.design()?, window.seed_for(mode, &scenario), 0)?;
    let Err(WindowUnavailable(why)) = window.show(vec![SideId::FIRST], bout, mode, false)? else {
        return Ok(());
    };
    output::notify(&format!(
        "No window: {why}.\nHere is a bout in the terminal instead; `winded --help` has more.\n"
    ));
    let mut bout = Playthrough::new(scenario.design()?, scenario.seed(), 0)?;
    bout.play_out();
    NarrationFlags::default().print(Transcript::of(&bout))?;
    keep_console_open(&why);
    Ok(())
}

/// Windows closes the console of a program that was double-clicked as soon as it ends.
fn keep_console_open(why_no_window: &str) {
    if cfg!(windows) && stdin().is_terminal() {
        output::notify(&format!("\nNo window: {why_no_window}.\nPress Enter to close."));
        stdin().read_line(&mut String::new()).ok();
    }
}

impl WindowFlags {
    /// A player should not get the same dice each time he opens the game, so his seed is random.
    fn seed_for(&self, mode: WindowMode, scenario: &ScenarioFlags) -> u64 {
        if mode == WindowMode::Watch || self.screenshot.is_some() {
            return scenario.seed();
        }
        random_seed()
    }

    /// Shows `bout`, with `people` commanding these sides, until the window is closed. Having no
    /// window is an error only if a screenshot was asked for.
    pub fn show(
        &self,
        people: Vec<SideId>,
        mut bout: Playthrough,
        mode: WindowMode,
        print_events: bool,
    ) -> CommandResult<Result<(), WindowUnavailable>> {
        if let Some(path) = &self.screenshot
            && !files::has_extension(path, &["png"])
        {
            let cause = format!("a screenshot is a PNG, so {} must end in .png", path.display());
            return Err(Problems::new(cause).into());
        }
        if self.round.is_some() || self.screenshot.is_some() {
            let round = self.round.unwrap_or(1);
            play_up_to(&mut bout, round, &people);
            if let Some(outcome) = bout.engine().outcome().filter(|outcome| outcome.rounds < round)
            {
                output::notify(&format!(
                    "warning: this bout ends in round {}, so that is shown",
                    outcome.rounds
                ));
            }
        }
        let open = || match self.open(bout, people, mode, print_events) {
            Ok(true) => Ok(Ok(())),
            Ok(false) => Err(Problems::new("the window closed with an error")),
            Err(WindowUnavailable(why)) if self.screenshot.is_some() => {
                Err(Problem::new(format!("cannot take a screenshot: {why}"))
                    .help("on a server, run it under `xvfb-run`")
                    .into())
            }
            Err(unavailable) => Ok(Err(unavailable)),
        };
        Ok(match &self.screenshot {
            Some(path) => output_file::replace_png(path, open),
            None => open(),
        }?)
    }

    #[cfg(feature = "window")]
    fn open(
        &self,
        bout: Playthrough,
        people: Vec<SideId>,
        mode: WindowMode,
        print_events: bool,
    ) -> Result<bool, WindowUnavailable> {
        use crate::game::{self, Screen, WindowOptions};
        let screen = match mode {
            WindowMode::StartScreen if self.round.is_none() => Screen::Start,
            WindowMode::StartScreen | WindowMode::Play => Screen::Play,
            WindowMode::Watch | WindowMode::Replay => Screen::Watch,
            WindowMode::Edit => Screen::Edit,
        };
        let options = WindowOptions {
            screen,
            human_sides: people,
            // A screenshot is the same size on any screen.
            size: self.size.map(|size| size.0).or(self.screenshot.as_ref().map(|_| [1600, 900])),
            screenshot: self.screenshot.clone(),
            print_events,
            link: None,
            from_the_start: mode == WindowMode::Replay && self.round.is_none(),
        };
        game::run(bout, options).map_err(|why| WindowUnavailable(why.to_string()))
    }

    #[cfg(not(feature = "window"))]
    fn open(
        &self,
        _: Playthrough,
        _: Vec<SideId>,
        _: WindowMode,
        _: bool,
    ) -> Result<bool, WindowUnavailable> {
        let size = self
            .size
            .map(|WindowSize([width, height])| format!("{width}×{height} "))
            .unwrap_or_default();
        Err(WindowUnavailable(format!(
            "this build cannot open a {size}window, since it was made without the `window` feature"
        )))
    }
}

/// Stops at the first turn of `round`, or if there are people playing, at their first turn in it.
fn play_up_to(bout: &mut Playthrough, round: u32, people: &[SideId]) {
    let has_arrived = |bout: &Playthrough| match bout.engine().question() {
        Some(crate::combat::Question::Maneuver(who)) => {
            let now = bout.engine().progress().round;
            now > round
                || (now == round
                    && (people.is_empty() || people.contains(&bout.setup().entrant(*who).side)))
        }
        _ => false,
    };
    while !has_arrived(bout) && bout.step() {}
}
