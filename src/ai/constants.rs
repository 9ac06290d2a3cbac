//! Every hand-set number of the AI. `classic` plays by these alone.
//!
//! Worths are in turns of ordinary fighting. The corrections were trained on top of these values, so
//! train them again after changing one. To improve play, give the network a feature, and add no number.

use crate::combat::Exertion;

// Choosing with a correction

/// The turns of ordinary fighting that 1 of the network's rating stands for.
pub const TURNS_PER_RATING: f32 = 0.25;
/// A candidate this far behind the best, in turns, is not put to the network.
pub const SENSIBLE_MARGIN: f32 = 2.5;
/// The turns in a row that he may spend with no attack, feint or spell before he must come to
/// fight.
pub const IDLE_TURNS: u8 = 2;

// What lives and points are worth

/// An FP is never quite free, so that none is spent for nothing.
pub const LEAST_FP_PRICE: f32 = 0.03;
/// Rounds that each later fight of a long day is reckoned to add to the life of a lost FP.
pub const ROUNDS_A_STAGE: f32 = 4.0;
/// Guards, rests and extra effort make a fight last longer than plain blows would.
pub const DRAGS_ON: f32 = 1.4;
/// No fighter is reckoned wholly harmless, or the time to beat his foe would be infinite.
pub const LEAST_RATE: f32 = 0.01;
/// However bold his doctrine, his own hit points count for this much.
pub const LEAST_CAUTION: f32 = 0.5;
/// In the price of FP: the weight of the points spent, and of those and the few after them.
pub const NEXT_FP: f32 = 0.4;
pub const LATER_FP: f32 = 0.6;
pub const LATER_FP_COUNT: i32 = 3;
/// Stands in for zero where a share of a fighter's life is divided by.
pub const LEAST_SHARE: f32 = 1e-4;
/// The most that being dangerous can multiply the worth of felling a fighter.
pub const MOST_URGENCY: f32 = 3.0;
/// Fighters this many hexes apart are a step from blows.
pub const ENGAGED: i32 = 2;
/// How many foes stand for all in rating a fighter.
pub const SAMPLED_FOES: usize = 4;
/// Skill above this goes into deception, and not into hitting more often.
pub const UNDECEPTIVE_SKILL: i32 = 12;
/// The least chance that a fighter's attack is reckoned to call for a defence.
pub const LEAST_ACCURACY: f32 = 0.3;
/// What each quarter of his Move and Dodge that low FP take costs him a round.
pub const LOW_FP_SLOWING: f32 = 0.1;

// What a blow does

/// The share of what is left of a fighter that being stunned and knocked down costs him.
pub const KNOCKDOWN: f32 = 0.6;
/// The share of an attack's worth that each point of shock takes.
pub const SHOCK: f32 = 0.14;
/// The range at which missiles and bolts are rated.
pub const TYPICAL_RANGE: i32 = 5;
/// Bolts cost FP, so a caster cannot keep up his best.
pub const BOLT_UPKEEP: f32 = 0.6;
/// Life beyond 0 HP, as a share of his HP: the least, and more for each turn that he is likely to
/// stay up, to a limit.
pub const LEAST_GRIT: f32 = 0.1;
pub const GRIT_A_TURN: f32 = 0.12;
pub const MOST_TURNS_UP: f32 = 4.0;
/// The share of that which is left at 0 HP, what each further full HP takes, and the least.
pub const GRIT_AT_ZERO: f32 = 0.8;
pub const GRIT_LOST: f32 = 0.4;
pub const LEAST_GRIT_LEFT: f32 = 0.1;
/// He fights at range if that does this share of his harm in melee.
pub const RANGE_PREFERRED: f32 = 0.7;
/// The shares of melee blows that are met standing, and with a retreat.
pub const MET_STANDING: f32 = 0.3;
pub const MET_RETREATING: f32 = 0.7;

// The worth of breath

/// The lengths of fight, in rounds still to go, for which tables are solved.
pub const HORIZONS: [f32; 6] = [1.5, 2.5, 4.0, 6.0, 9.0, 14.0];
/// The numbers of defences a round for which tables are solved.
pub const PRESSURES: [f32; 4] = [0.3, 0.75, 1.4, 2.4];
/// Turns of attack that being out of the fight is reckoned to cost, for each round of it.
pub const OUT_OF_THE_FIGHT: f32 = 3.0;
/// What he undergoes for each defence that he is called on to make, in order.
pub const UNDERGONE: [(Exertion, f32); 4] = [
    (Exertion::Attacked, 1.4),
    (Exertion::Defence, 1.0),
    (Exertion::Hit, 0.4),
    (Exertion::Wounded, 0.35),
];
/// A table is solved for this many times the rounds to go.
pub const SOLVING_ROUNDS: f32 = 3.0;

// Attacks

/// How much of a bonus saved for next turn he can count on using.
pub const SAVED: f32 = 0.85;
/// A lone fighter who drops his guard risks the whole bout on one reply, which costs more than the
/// mean harm says. The figure was found by play.
pub const UNGUARDED: f32 = 1.2;
/// What attacking from off a foe's line is worth, and each hex more of room to retreat than he has.
pub const OFF_LINE: f32 = 0.165;
pub const ROOM: f32 = 0.033;
/// What pressing the attack is worth to a lone fighter with breath to spare, beyond the exchange
/// itself:
/// it is the foe who gives ground and is kept from sizing him up. Fitted to bouts played out from
/// many positions.
pub const INITIATIVE: f32 = 0.85;
/// How many of the nearest foes he weighs attacking, and how many subjects for a spell.
pub const MOST_TARGETS: usize = 6;
pub const MOST_SUBJECTS: usize = 8;
/// How much the shock that he deals still protects him after an All-Out Attack.
pub const HINDERS_WHEN_OPEN: f32 = 0.6;
/// The most of a foe's reply that one attack is counted on to stop.
pub const MOST_HINDRANCE: f32 = 0.95;
/// How much of a second blow is wasted if the first has landed.
pub const OVERKILL: f32 = 0.25;
/// He weighs a feint if a plain attack is less likely than this to land.
pub const FEINT_BELOW: f32 = 0.4;
/// A contest's margin is taken to be its mean, or with this chance each, so many points less or
/// more.
pub const MARGIN_TAIL: f32 = 0.3;
pub const MARGIN_SPREAD: i32 = 5;
pub const MARGIN_MIDDLE: f32 = 0.4;
/// What an All-Out shot counts for, so that it does not become a habit.
pub const ALL_OUT_SHOT: f32 = 0.97;
/// If he stands to lose this much, his aim is kept with the first chance, and otherwise with the
/// second.
pub const AIM_DISTURBED: f32 = 0.3;
pub const AIM_KEPT_UNDER_THREAT: f32 = 0.5;
pub const AIM_KEPT: f32 = 0.97;
/// A shove's margin is reckoned from this roll, and a fall to cost this much more than the turns of
/// standing up.
pub const USUAL_ROLL: i32 = 9;
pub const FALL_EXTRA: f32 = 0.5;

// Turns with no attack

/// What it is worth to size up a foe who is waiting, and so gaining nothing, and not to walk on to
/// his
/// weapon. Fitted to bouts played out from many positions.
pub const OUTWAITING: f32 = 0.7;
/// What doing nothing is worth to one whom it spares a roll to stay up.
pub const SPARED_A_ROLL: f32 = 0.1;
/// What doing nothing, sizing up a distant foe and guarding each cost, so that none is chosen for
/// no reason.
pub const NOTHING_DONE: f32 = 0.01;
pub const IDLE_EVALUATION: f32 = 0.005;
pub const IDLE_GUARD: f32 = 0.02;
/// The most that his urge to fight counts against doing nothing, and against a Wait.
pub const URGE_AGAINST_NOTHING: f32 = 0.1;
pub const URGE_AGAINST_WAITING: f32 = 0.3;
/// What a turn of standing up is worth, in his attacks, and the least that one of those counts for.
pub const STANDING_UP: f32 = 1.3;
pub const LEAST_ATTACK_STANDING: f32 = 0.5;
/// The share of a guard's safety that only puts off the same choice: alone, and with allies.
pub const STALLING_ALONE: f32 = 0.95;
pub const STALLING_WITH_ALLIES: f32 = 0.6;
/// The chance that a foe walks on to a Wait: from a step away, from further, and a factor if he is
/// in no hurry.
pub const COMES_FROM_A_STEP: f32 = 0.4;
pub const COMES_FROM_AFAR: f32 = 0.1;
pub const UNHURRIED: f32 = 0.3;
/// The least that a turn of reloading is worth.
pub const LEAST_RELOAD: f32 = 0.05;
/// What using up a potion costs.
pub const POTION_PRICE: f32 = 0.3;

// What foes can do in reply

/// Only the nearest foes can get at him, however many there are.
pub const MOST_MENACES: usize = 7;
/// How much a run round him is feared while he has a guard. He has the same threat to make in
/// return, and two fighters who each feared it in full would never close.
pub const LUNGE: f32 = 0.45;
/// Each point of range penalty divides a foe's hits by this.
pub const HITS_PER_POINT: f32 = 1.15;
/// How much worse a shot is from each side of him, clockwise from straight ahead.
pub const SHOT_FROM: [f32; 6] = [1.0, 1.0, 1.3, 1.8, 1.3, 1.0];
/// How many plain blows a double All-Out Attack is worth.
pub const DOUBLE_ATTACK: f32 = 1.9;
/// How much of an All-Out Attack's risk a foe runs by a Move and Attack.
pub const CHARGER_EXPOSED: f32 = 0.3;
/// How much an ally tempts a foe: within his reach, further off, and a factor if the ally is open.
pub const ALLY_IN_REACH: f32 = 1.2;
pub const ALLY_FURTHER_OFF: f32 = 0.5;
pub const ALLY_OPEN: f32 = 1.7;
/// The most that dropping his guard is reckoned to multiply the harm that a foe takes.
pub const MOST_OPENNESS: f32 = 3.0;
/// The least of the reply that a foe must fear, however hard he hits.
pub const LEAST_REPLY: f32 = 0.15;
/// How much the worse of a foe's two targets still counts.
pub const SECOND_CHOICE: f32 = 0.25;

// Where to stand

/// What a turn of delay costs when nobody is fighting yet, and so nothing is lost but time.
pub const STROLL: f32 = 0.35;
/// What it costs when others are fighting.
pub const HURRY: f32 = 1.0;
/// What it costs when he is running for an exit.
pub const FLIGHT: f32 = 3.0;
/// What it costs when his prey is running for one.
pub const CHASE: f32 = 5.0;
/// What hurting a foe counts for when he wins by getting away.
pub const PARTING_SHOT: f32 = 0.3;
/// How much his urge to fight grows with each round past his patience.
pub const RESTLESSNESS: f32 = 0.4;
/// What it costs to break off: somebody must close again, and whoever does is struck first.
pub const CONTACT: f32 = 0.5;
/// Rounds of a fight that wear away one round of his patience.
pub const WEARING: f32 = 8.0;
/// The range that an archer or a caster likes.
pub const STAND_OFF: i32 = 6;
/// What being placed to attack next turn is worth, in attacks. It is a half because the foe, too,
/// is then placed to attack, and first.
pub const FOLLOW_UP: f32 = 0.5;
/// The same, extra, for being out of the sight of a foe who has others to watch.
pub const UNWATCHED: f32 = 0.25;
/// How many of the best far hexes, at a walk and at a run, are looked at closely.
pub const FAR_SPOTS: usize = 3;
/// His urge to attack a side that only has to last, and how much it has grown when time is up.
pub const SIEGE_URGE: f32 = 0.5;
pub const SIEGE_URGE_GROWTH: f32 = 2.0;
/// Factors on caution. In a duel nothing hurries him, while in a band others pay for his care.
pub const CAUTION_IN_A_DUEL: f32 = 1.1;
pub const CAUTION_OUTNUMBERED: f32 = 0.9;
pub const CAUTION_IN_A_BAND: f32 = 0.75;
pub const CAUTION_SURVIVING: f32 = 1.5;
/// A longer route, or none, counts as this many hexes.
pub const LONGEST_JOURNEY: i32 = 200;
/// What each open hex beside him costs for each spare foe, up to so many, and a factor if he need
/// only survive.
pub const OPEN_SIDE: f32 = 0.02;
pub const MOST_SPARE_FOES: usize = 3;
pub const OPEN_SIDE_SURVIVING: f32 = 2.0;
/// How much each hex of the way makes a foe less worth going for.
pub const FOE_FURTHER_OFF: f32 = 0.3;
/// How much each ally, up to so many, and each further quiet round add to his restlessness.
pub const RESTLESS_ALLY: f32 = 0.3;
pub const MOST_RESTLESS_ALLIES: usize = 5;
pub const RESTLESS_ROUND: f32 = 0.3;
/// The most that one of his attacks counts for in choosing where to stand.
pub const MOST_ATTACK: f32 = 1.5;
/// The chance that a climb wastes the turn.
pub const CLIMB_FAILS: f32 = 0.3;
/// What a hex moved costs, so that of two equal choices he takes the one that moves less.
pub const HEX_MOVED: f32 = 0.002;
/// In a first look at where to go: a hex waded or climbed, a point of movement, and when he is
/// pressed each hex of distance from his foes, up to so many.
pub const STRENUOUS_HEX: f32 = 0.1;
pub const MOVEMENT_POINT: f32 = 0.01;
pub const HEX_OF_DISTANCE: f32 = 0.2;
pub const MOST_DISTANCE: i32 = 5;

// The pack

/// What closing with the quarry is worth, for each ally who will close with him.
pub const TOGETHER: f32 = 0.25;
/// Extra rounds that a pack will wait for its stragglers.
pub const MUSTER_PATIENCE: f32 = 5.0;
/// What an attack is worth from each side of a fighter, clockwise from straight ahead.
pub const OPENING: [f32; 6] = [0.0, 0.0, 1.0, 3.0, 1.0, 0.0];
/// How many allies count towards closing together.
pub const MOST_TOGETHER: usize = 4;
/// While the pack gathers: what each hex too near the quarry costs, and each hex from the furthest
/// ally.
pub const TOO_NEAR: f32 = 0.3;
pub const APART: f32 = 0.05;
/// How much better another side of the quarry must be for him to look for a way there.
pub const WORTH_GOING_ROUND: f32 = 0.4;
/// How much of a threat a fighter is from three hexes; from further, this divided by the distance.
pub const NEARNESS_AT_THREE: f32 = 0.8;
pub const NEARNESS_AFAR: f32 = 1.6;

// Defences and dilemmas

/// What a defence that can be made once a turn is worth keeping, for each foe still to strike.
pub const IN_RESERVE: f32 = 0.12;
/// A gain too small to spend an option on.
pub const NEGLIGIBLE: f32 = 0.01;
/// The share of that which a parry or a block is worth, beside a retreat.
pub const PARRY_RESERVE: f32 = 0.5;
/// The most that the attacks still to come count for.
pub const MOST_TO_COME: f32 = 3.0;
/// Foes this near bear on the way that he retreats.
pub const NEAR_A_RETREAT: i32 = 4;
/// After a retreat: the share of a near foe's attack that he fears, in front and not; then what
/// ground, being able to strike back and each open hex count for.
pub const BESET_IN_FRONT: f32 = 0.4;
pub const BESET_BEHIND: f32 = 0.9;
pub const RETREAT_GROUND: f32 = 0.5;
pub const ABLE_TO_ANSWER: f32 = 0.6;
pub const ELBOW_ROOM: f32 = 0.01;
/// How long the next fight is reckoned to last, for rest that is owed between fights.
pub const ROUNDS_OF_NEXT_FIGHT: f32 = 6.0;
/// The least that a turn of his is worth, and the share of it that idling loses in the thick of a
/// fight and out of it.
pub const LEAST_TURN: f32 = 0.3;
pub const IDLING_IN_THE_THICK: f32 = 0.7;
pub const IDLING_OUT_OF_IT: f32 = 0.4;

// Looking ahead

/// Rounds of his own that a trial is played on for, before the position is judged.
pub const TRIAL_ROUNDS: u32 = 3;
/// A reaction further behind the best than this gets no trials.
pub const WORTH_A_TRIAL: f32 = 0.5;
/// How far the first look is trusted: the variance, in chance of winning, of its errors.
pub const FIRST_LOOK_VARIANCE: f32 = 0.025 * 0.025;
/// Trials that happen to agree are still reckoned to vary by this much.
pub const LEAST_VARIANCE: f32 = 0.002;
/// The chance of winning that a turn of ordinary fighting is worth.
pub const TURN_AS_CHANCE: f32 = 0.08;
/// The log-odds of winning for each standard deviation of lead in the race.
pub const LEAD_TO_ODDS: f32 = 0.9;
/// In judging a position, the turns that each of these sets a fighter back by.
pub const OWED_ROUND: f32 = 0.2;
pub const LOST_FP: f32 = 0.15;
pub const STUNNED: f32 = 3.0;
pub const TURN_TO_STAND: f32 = 1.3;
pub const POINT_OF_SHOCK: f32 = 0.14;
