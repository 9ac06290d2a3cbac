//! `winded scorecard`.

use std::path::{Path, PathBuf};

use enum_map::EnumMap;
use strum::VariantArray;

use crate::cli::flags::{
    Assignment, BatchFlags, DEFAULT_SEED, FormatFlags, HeadingFlags, ScenarioFlags,
};
use crate::cli::posting::{command_to_reproduce, for_posting};
use crate::cli::{CommandResult, interrupt, output, output_file};
use crate::combat::Host;
use crate::content::{Design, FileKind, Goal, Library, Problem, Problems};
use crate::lab::{
    FightRole, NamedFight, Scorecard, ScoredRule, Scores, Study, StudyResults, VariedSetting,
};
use crate::platform::files;

const DEFAULT_BOUTS: u64 = 1000;

/// Score a rule over a standard set of fights, check its goals, and find numbers that meet them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winded scorecard stamina-die
  winded scorecard house-pool --host d20 --title \"My pool\" -o pool.html
  winded scorecard stamina-die --set stamina.drop_on=2 --fight outnumbered=bridge --quick
  winded scorecard stamina-die --goals GOALS.toml --fit stamina.drop_on=1..3 --save fitted.toml")]
pub struct Args {
    /// A built-in ruleset (see `winded list`) or a file
    #[arg(value_name = "RULES")]
    rules: String,
    /// Change one of its settings, such as `stamina.drop_on=2`; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Assignment>,
    /// The game whose standard fights are played [default: that of your own fights or goals, or else 3d6 if the rule suits it]
    #[arg(long, value_parser = parse_host)]
    host: Option<Host>,
    /// Play your own fight as the duel, outnumbered, armoured, party, chase or day; may be repeated
    #[arg(long, value_name = "ROLE=SCENARIO")]
    fight: Vec<Assignment>,
    /// Check the goals in this file [default: those in the ruleset]
    #[arg(long, value_name = "FILE")]
    goals: Option<String>,
    /// Search these values of a setting for the best at meeting the goals, given as for `sweep --vary`; may be repeated
    #[arg(long, value_name = "KEY=RANGE")]
    fit: Vec<String>,
    /// Save the ruleset that was scored, with its goals, to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Also write a page to post, as HTML, to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    heading: HeadingFlags,
    /// Leave out the built-in rules and the other styles of play, which take most of the time
    #[arg(long)]
    quick: bool,
    /// Seed the dice
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    format: FormatFlags,
}

fn parse_host(name: &str) -> Result<Host, &'static str> {
    let mut hosts = Host::VARIANTS.iter().copied();
    hosts.find(|host| host.to_string().eq_ignore_ascii_case(name)).ok_or("it must be 3d6 or d20")
}

pub fn run(args: &Args) -> CommandResult {
    let study = Study::Scorecard(plan_scorecard(args)?.into());
    args.save.iter().chain(&args.output).try_for_each(|file| output_file::check_writable(file))?;
    let results = args.batch.play(study, args.seed, DEFAULT_BOUTS)?;
    let page = args.heading.put_on(results.page());
    // Each file is written even if the other fails, or the pipe is closed.
    let saved = match (&args.save, &results) {
        (Some(file), StudyResults::Scorecard(scores)) => save_rule(scores, args, file),
        _ => Ok(()),
    };
    let written = args.output.iter().try_for_each(|file| {
        output_file::write_html(file, &for_posting(&page).html()).map(|()| announce(file))
    });
    let printed = args.format.print(page, &[], || &results, || results.csv());
    // Ctrl-C writes no file, and that is no error.
    if !interrupt::is_interrupted() {
        saved.and(written)?;
    }
    printed
}

fn announce(file: &Path) {
    output::notify(&format!("Wrote {}", file.display()));
}

fn plan_scorecard(args: &Args) -> CommandResult<Scorecard> {
    let library = Library::standard();
    let fit = args.fit.iter().map(|text| VariedSetting::parse(text)).collect::<Result<_, _>>()?;
    let goals = library.goals_and_fights(args.goals_file())?;
    if goals.is_empty() && args.goals.is_some() {
        return Err(Problem::new(format!("there are no goals in {}", args.goals_file()))
            .help("begin each with a line `[[goals]]`")
            .into());
    }
    let fights = fights(args, &goals)?;
    let host = fights[FightRole::Duel].design.host();
    let spec = ScenarioFlags::rules_alone(&args.rules, &args.set, host)?.design.rules().clone();

    let settings = args.set.iter().flat_map(|setting| ["--set".into(), setting.to_string()]);
    let flags = ["--rules".into(), args.rules.clone()].into_iter().chain(settings).collect();
    let mut card = Scorecard::new(ScoredRule { spec, flags: Some(flags) }, &fights, goals, fit)?;
    card.plays_built_in_rules = !args.quick;
    card.plays_styles = !args.quick;
    card.command = Some(command_to_reproduce());
    Ok(card)
}

impl Args {
    fn goals_file(&self) -> &str {
        self.goals.as_ref().unwrap_or(&self.rules)
    }
}

/// His own fights, and for each other role the usual one of his game.
fn fights(
    args: &Args,
    goals: &[(Goal, Design)],
) -> Result<EnumMap<FightRole, NamedFight>, Problems> {
    let library = Library::standard();
    let load = |name: &str| {
        Ok::<_, Problems>(NamedFight { name: name.into(), design: library.scenario(name)? })
    };
    let mut own = EnumMap::<FightRole, Option<NamedFight>>::default();
    for Assignment { name, value } in &args.fight {
        let role: FightRole = name.parse().map_err(|_| {
            let roles: Vec<_> = FightRole::VARIANTS.iter().map(FightRole::to_string).collect();
            Problem::new(format!("a scorecard has no fight called `{name}`"))
                .help(format!("use one of {}", roles.join(", ")))
        })?;
        own[role] = Some(load(value)?);
    }
    let named = own.values().flatten().map(|fight| &fight.design);
    let of_his_fights = named.chain(goals.iter().map(|(_, fight)| fight)).next().map(Design::host);
    let host =
        args.host.or(of_his_fights).unwrap_or_else(|| ScenarioFlags::usual_host(&args.rules));
    Ok(own.map(|role, fight| fight.unwrap_or_else(|| NamedFight::usual(role, host))))
}

/// It goes by its file's name, since what was said of the rule may not be true of its new numbers.
fn save_rule(scores: &Scores, args: &Args, file: &Path) -> Result<(), Problems> {
    let mut rule = scores.rule().spec.clone();
    rule.name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    rule.description.clear();

    let folder_of =
        |file: &Path| files::absolute(file).parent().map(Path::to_owned).unwrap_or_default();
    let mut goals = scores.goals();
    for name in goals.iter_mut().map(|goal| &mut goal.scored.scenario) {
        if Library::standard().built_in(FileKind::Scenario, name).is_none() {
            let path = folder_of(args.goals_file().as_ref()).join(&*name);
            *name =
                path.strip_prefix(folder_of(file)).unwrap_or(&path).to_string_lossy().into_owned();
        }
    }
    output_file::write_editable(file, &rule.to_toml(&goals)).map(|()| announce(file))
}
