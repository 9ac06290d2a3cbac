//! The hand-set numbers of the forecasts. Worths are in turns of ordinary fighting.
//!
//! The corrections were trained on top of these values, so train them again after changing one. To
//! improve play, give the network an input, and add no number.

use crate::combat::Exertion;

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
/// A spell that carries less far than this needs him at the front, so it counts for less still.
pub const SHORT_RANGE: i32 = 3;
pub const TOUCH_UPKEEP: f32 = 0.1;
/// One whose place is at the front shoots if melee would do only this share of the harm.
pub const FUTILE_MELEE: f32 = 0.2;
/// An attack with a reach that his best lacks is weighed if it does this share of the harm.
pub const WORTH_WEIGHING: f32 = 0.15;
/// The shares of melee blows that are met standing, and with a retreat.
pub const MET_STANDING: f32 = 0.3;
pub const MET_RETREATING: f32 = 0.7;

// The worth of breath

/// A shortfall of this many of his own turns is plainly tired.
pub const PLAINLY_TIRED: f32 = 0.4;
/// What a round of rest that he owes sets him back, for up to so many.
pub const OWED_ROUND: f32 = 0.2;
pub const MOST_OWED: u32 = 2;
/// The breath that plainly makes a turn a rest.
pub const GOOD_REST: f32 = 0.2;
/// He looks for a way out of a melee if he is more tired than this.
pub const WORTH_BREAKING_OFF: f32 = 0.5;
/// What he undergoes for each defence that he is called on to make, in order.
pub const UNDERGONE: [(Exertion, f32); 4] = [
    (Exertion::Attacked, 1.4),
    (Exertion::Defence, 1.0),
    (Exertion::Hit, 0.4),
    (Exertion::Wounded, 0.35),
];
/// An offer of a bonus that comes less often than this, on each roll, is not planned for.
pub const RARE_OFFER: f32 = 0.01;
/// Of a large wound, he weighs soaking only so many different amounts.
pub const MOST_SOAKS_WEIGHED: usize = 20;
/// What each point of a feint's roll is worth, as a share of an attack.
pub const POINT_OF_A_FEINT: f32 = 0.15;

// Attacks

/// How much of a bonus saved for next turn he can count on using.
pub const SAVED: f32 = 0.85;
/// A lone fighter who drops his guard risks the whole bout on one reply, which costs more than the
/// mean harm says. The figure was found by play.
pub const UNGUARDED: f32 = 1.2;
/// What attacking from off a foe's line is worth, and each hex more of room to retreat than he has.
pub const OFF_LINE: f32 = 0.165;
pub const ROOM: f32 = 0.033;
/// How many foes he weighs attacking.
pub const MOST_TARGETS: usize = 5;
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

/// What doing nothing is worth to one whom it spares a roll to stay up.
pub const SPARED_A_ROLL: f32 = 0.1;
/// What doing nothing, sizing up and guarding each cost, so that none is chosen for no reason.
pub const IDLING: f32 = 0.02;
/// The most that his urge to fight counts against a Wait.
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
/// The least that a turn of readying a weapon is worth, and what changing to the right one adds.
pub const LEAST_READYING: f32 = 0.05;
pub const DRAWING: f32 = 0.5;
/// What using up a potion costs.
pub const POTION_PRICE: f32 = 0.3;

// What foes can do in reply

/// Only the nearest foes can get at him, however many there are.
pub const MOST_THREATS: usize = 7;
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
/// His urge to attack one who is running for an exit.
pub const CHASE_URGE: f32 = 1.0;
/// What it costs to break off: somebody must close again, and whoever does is struck first.
pub const CONTACT: f32 = 0.5;
/// The range that an archer or a caster likes.
pub const STAND_OFF: i32 = 6;
/// What being placed to attack next turn is worth, in attacks. It is a half because the foe, too,
/// is then placed to attack, and first.
pub const FOLLOW_UP: f32 = 0.5;
/// The same, extra, for being out of the sight of a foe who has others to watch.
pub const UNWATCHED: f32 = 0.25;
/// How many of the best far hexes, at a walk and at a run, are looked at closely.
pub const FAR_SPOTS: usize = 2;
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
/// The hexes that it is worth walking to avoid queueing behind his friends.
pub const QUEUE_LENGTH: i32 = 12;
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

// Roles and orders

/// The share of his HP that a fighter must have lost to be worth healing.
pub const MORE_THAN_A_SCRATCH: f32 = 0.3;
/// How far behind the front line one who has nothing to shoot may trail.
pub const FOLLOWING_DISTANCE: i32 = 2;
/// An archer goes back to his bow when no foe is this near.
pub const ROOM_TO_SHOOT: i32 = 3;
/// What each hex from the best place at his post costs.
pub const OFF_POST: f32 = 0.3;
/// What it costs to give ground from a door that he holds.
pub const DOOR_LEFT_OPEN: f32 = 1.5;
/// The most hexes that a room to be held may have, and the most turns that a door may be from its holder.
pub const LARGEST_ROOM: usize = 200;
pub const TURNS_TO_A_DOOR: i32 = 2;
/// A foe this near a door is trying to get through it.
pub const AT_THE_DOOR: i32 = 3;

// The pack

/// What closing with the quarry is worth, for each ally who will close with him.
pub const TOGETHER: f32 = 0.25;
/// The rounds with no attack for which a pack may wait for its stragglers.
pub const ROUNDS_TO_GATHER: u32 = 2;
/// The quarry is plainly worth tiring if each attack costs him this much breath.
pub const WORTH_TIRING: f32 = 0.1;
/// What an attack is worth from each side of a fighter, clockwise from straight ahead.
pub const OPENING: [f32; 6] = [0.0, 0.0, 1.0, 3.0, 1.0, 0.0];
/// How many allies count towards closing together.
pub const MOST_TOGETHER: usize = 4;
/// While the pack gathers, what each hex too near the quarry costs.
pub const TOO_NEAR: f32 = 0.3;
/// How much better another side of the quarry must be for him to look for a way there.
pub const WORTH_GOING_ROUND: f32 = 0.4;
/// How much of a threat a fighter is from three hexes; from further, this divided by the distance.
pub const NEARNESS_AT_THREE: f32 = 0.8;
pub const NEARNESS_AFAR: f32 = 1.6;

// Defences and dilemmas

/// Players roll even a poor defence. He lets a blow land only to save more breath than this.
pub const STANDING_TO_BE_HIT: f32 = 0.4;
/// What a defence that can be made once a turn is worth keeping, for each foe still to strike.
pub const IN_RESERVE: f32 = 0.12;
/// The share of that which a parry or a block is worth, beside a retreat.
pub const PARRY_RESERVE: f32 = 0.5;
/// The most that the attacks still to come count for.
pub const MOST_TO_COME: f32 = 3.0;
/// After a retreat: the share of a near foe's attack that he fears, in front and not; then what
/// position, being able to strike back and each open hex count for.
pub const BESET_IN_FRONT: f32 = 0.4;
pub const BESET_BEHIND: f32 = 0.9;
pub const RETREAT_POSITION: f32 = 0.5;
pub const ABLE_TO_ANSWER: f32 = 0.6;
pub const ELBOW_ROOM: f32 = 0.01;
/// How long the next fight is reckoned to last, for rest that is owed between fights.
pub const ROUNDS_OF_NEXT_FIGHT: f32 = 6.0;
/// The least that a turn of his is worth, and the share of it that idling loses in the thick of a
/// fight and out of it.
pub const LEAST_TURN: f32 = 0.3;
pub const IDLING_IN_THE_THICK: f32 = 0.7;
pub const IDLING_OUT_OF_IT: f32 = 0.4;

// Judging a position

/// The log-odds of winning for each standard deviation of lead in the race.
pub const LEAD_TO_ODDS: f32 = 0.9;
/// The turns that a stun sets a fighter back by, and each turn that he needs to stand up.
pub const STUNNED: f32 = 3.0;
pub const TURN_TO_STAND: f32 = 1.3;

// Reasons

/// A gain in breath is given as a reason only if it is worth this much.
pub const WORTH_A_MENTION: f32 = 0.02;
/// Fatigue is said to weaken a guard if it multiplies the harm that gets through by this much.
pub const GUARD_WEAKENED: f32 = 1.1;
