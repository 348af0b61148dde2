//! Plays UrbanRegeneration from the shipped data, as its rulebook describes it.
//!
//! The players are greedy: each action is the one that adds most to their own final fortune, and
//! they draw when nothing does. They never plan ahead, block, or raise a track on purpose.

use super::{Kit, Piece};
use fastrand::Rng;
use std::collections::BTreeMap;

const GAMES: u64 = 1000;
const TRACKS: [&str; 3] = ["residential", "shopping", "food"];
/// Nobody can count the pile exactly, so players guess the rounds left from this.
const CARDS_A_ROUND: i64 = 7;

#[derive(Clone, Copy, PartialEq)]
enum CardKind {
    Building,
    Fine { track: usize },
    Grant,
    Waiver,
    Festival,
    GameEnds,
}

struct Card {
    name: String,
    kind: CardKind,
    pack: i64,
    subtype: String,
    types: [bool; 3],
    cost: i64,
    rent: i64,
    amount: i64,
    adds: [i64; 3],
    requires: [i64; 3],
}

impl Card {
    fn read(piece: &Piece) -> Self {
        let target = TRACKS.iter().position(|&track| track == piece.text("target"));
        let kind = match (piece.text("kind"), piece.text("effect"), target) {
            ("building", ..) => CardKind::Building,
            ("end", ..) => CardKind::GameEnds,
            (_, "fine", Some(track)) => CardKind::Fine { track },
            (_, "grant", _) => CardKind::Grant,
            (_, "waiver", _) => CardKind::Waiver,
            (_, "festival", _) => CardKind::Festival,
            _ => panic!("the simulation cannot play {}", piece.text("name")),
        };
        Self {
            name: piece.text("name").to_owned(),
            kind,
            pack: piece.int("pack"),
            subtype: piece.text("subtype").to_owned(),
            types: TRACKS.map(|track| piece.list("types").contains(&track)),
            cost: piece.int("cost"),
            rent: piece.int("rent"),
            amount: piece.int("amount"),
            adds: TRACKS.map(|track| piece.int(&format!("adds.{track}"))),
            requires: TRACKS.map(|track| piece.int(&format!("requires.{track}"))),
        }
    }
}

/// A plot holds a building, or is still a slum.
type Plot<'a> = Option<&'a Card>;

struct Rules {
    cards: Vec<Card>,
    starting_cash: i64,
    hand: usize,
    actions: i64,
    plots_each: usize,
    slum_price: i64,
    slum_rent: i64,
    draw: i64,
    subtype_divisor: i64,
    last_rounds: i64,
    clock: i64,
    seat_bonus: Vec<i64>,
    /// The steps of custom and of ground rent, when that optional rule is in play.
    council: Option<(i64, i64)>,
}

impl Rules {
    fn read(kit: &Kit, players: usize, optional_rule: bool) -> Self {
        let count = ["two", "three", "four"][players - 2];
        let step = |name| kit.var(&format!("optional.{name}_step"));
        let cards = kit.pieces("buildings").into_iter().map(Card::read);
        Self {
            cards: cards.collect(),
            starting_cash: kit.var("starting_cash"),
            hand: kit.var("hand") as usize,
            actions: kit.var("actions"),
            plots_each: kit.var("plots_each") as usize,
            slum_price: kit.var("slum.price"),
            slum_rent: kit.var("slum.rent"),
            draw: kit.var("draw"),
            subtype_divisor: kit.var("subtype_divisor"),
            last_rounds: kit.var("last_rounds"),
            clock: kit.var(&format!("clock.{count}")),
            seat_bonus: kit.vars(&format!("seat_bonus.{count}")),
            council: optional_rule.then(|| (step("custom"), step("ground_rent"))),
        }
    }

    /// The staged shuffle of `piles.draw`, with the top card last.
    fn stack(&self, rng: &mut Rng) -> Vec<&Card> {
        // For each pack, the layer that each of its parts joins. Game Ends has no pack.
        let parts: [&[usize]; 4] = [&[4], &[0, 1], &[1, 2, 3], &[3, 4]];
        let mut layers: [Vec<&Card>; 5] = Default::default();
        for (pack, parts) in (0..).zip(parts) {
            let mut cards: Vec<_> = self.cards.iter().filter(|card| card.pack == pack).collect();
            rng.shuffle(&mut cards);
            for (card, &layer) in cards.into_iter().zip(parts.iter().cycle()) {
                layers[layer].push(card);
            }
        }
        for layer in &mut layers {
            rng.shuffle(layer);
        }
        layers.into_iter().rev().flatten().collect()
    }

    fn price(&self, card: &Card, plot: Plot) -> i64 {
        let shares_a_type = |old: &&Card| (0..3).any(|track| old.types[track] && card.types[track]);
        let Some(old) = plot.filter(shares_a_type) else {
            return card.cost;
        };
        let difference = (card.cost - old.cost).max(0);
        if old.subtype == card.subtype {
            (difference + self.subtype_divisor - 1) / self.subtype_divisor
        } else {
            difference
        }
    }

    fn rent(&self, plot: Plot) -> i64 {
        plot.map_or(self.slum_rent, |card| card.rent)
    }

    fn worth(&self, plot: Plot) -> i64 {
        plot.map_or(self.slum_price, |card| card.cost)
    }
}

struct Player<'a> {
    cash: i64,
    hand: Vec<&'a Card>,
    plots: Vec<Plot<'a>>,
    /// The least gain worth an action. It varies, so that fairness is not tuned to one style.
    fussiness: i64,
}

/// A building that a player could put up. The greatest gain sorts last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Construction {
    gain: i64,
    /// The index of the card in the hand.
    held: usize,
    /// The index of the plot.
    site: usize,
}

/// What the games of one player count add up to.
#[derive(Default)]
struct Tally<'a> {
    wins: [f64; 4],
    rounds: Vec<i64>,
    winning_fortunes: i64,
    built: BTreeMap<&'a str, u32>,
    highest_track: i64,
    most_cash: i64,
}

struct Game<'a, 't> {
    rules: &'a Rules,
    tally: &'t mut Tally<'a>,
    pile: Vec<&'a Card>,
    players: Vec<Player<'a>>,
    tracks: [i64; 3],
    round: i64,
    last_round: Option<i64>,
}

impl<'a, 't> Game<'a, 't> {
    fn set_up(rules: &'a Rules, tally: &'t mut Tally<'a>, rng: &mut Rng) -> Self {
        let mut pile = rules.stack(rng);
        let deal = |_| Player {
            cash: rules.starting_cash,
            hand: pile.split_off(pile.len() - rules.hand),
            plots: Vec::new(),
            fussiness: rng.i64(1..=6),
        };
        let players = rules.seat_bonus.iter().map(deal).collect();
        Self { rules, tally, pile, players, tracks: [0; 3], round: 0, last_round: None }
    }

    fn play(mut self) {
        while self.last_round != Some(self.round) {
            self.round += 1;
            assert!(self.round as usize <= self.rules.cards.len(), "the game never ends");
            for seat in 0..self.players.len() {
                self.take_turn(seat);
            }
            self.turn_over(self.rules.clock);
        }
        let standings: Vec<_> = (0..self.players.len()).map(|seat| self.standing(seat)).collect();
        let best = standings.iter().max().expect("somebody played");
        let winners = standings.iter().filter(|&standing| standing == best).count();
        for (wins, standing) in self.tally.wins.iter_mut().zip(&standings) {
            *wins += f64::from(standing == best) / winners as f64;
        }
        self.tally.winning_fortunes += best.0;
        self.tally.rounds.push(self.round);
    }

    /// A seat's fortune, then its rent to break ties.
    fn standing(&self, seat: usize) -> (i64, i64) {
        let Player { cash, plots, .. } = &self.players[seat];
        let property: i64 = plots.iter().map(|&plot| self.rules.worth(plot)).sum();
        let rent = plots.iter().map(|&plot| self.rules.rent(plot)).sum();
        (cash + property + self.rules.seat_bonus[seat], rent)
    }

    /// Takes cards off the pile, which closes for good when Game Ends shows.
    fn turn_over(&mut self, count: i64) -> Vec<&'a Card> {
        let mut cards = Vec::new();
        while self.last_round.is_none() && (cards.len() as i64) < count {
            match self.pile.pop().expect("the pile ran out") {
                card if card.kind != CardKind::GameEnds => cards.push(card),
                _ => self.last_round = Some(self.round + self.rules.last_rounds),
            }
        }
        cards
    }

    fn take_turn(&mut self, seat: usize) {
        let rent = self.players[seat].plots.iter().map(|&plot| self.rent_due(plot)).sum();
        self.earn(seat, rent);
        for _ in 0..self.rules.actions {
            self.play_effects(seat);
            self.act(seat);
        }
        self.play_effects(seat);
    }

    fn earn(&mut self, seat: usize, amount: i64) {
        self.players[seat].cash += amount;
        let held = self.players.iter().map(|player| player.cash).sum();
        self.tally.most_cash = self.tally.most_cash.max(held);
    }

    fn rent_due(&self, plot: Plot) -> i64 {
        let (Some(card), Some((custom, ground_rent))) = (plot, self.rules.council) else {
            return self.rules.rent(plot);
        };
        let change = self.lowest_track() / custom - self.highest_track() / ground_rent;
        (card.rent + change).max(self.rules.slum_rent)
    }

    fn lowest_track(&self) -> i64 {
        self.tracks.into_iter().fold(i64::MAX, i64::min)
    }

    fn highest_track(&self) -> i64 {
        self.tracks.into_iter().fold(0, i64::max)
    }

    fn rounds_left(&self) -> i64 {
        let guess = self.pile.len() as i64 / CARDS_A_ROUND + self.rules.last_rounds;
        self.last_round.map_or(guess, |last| last - self.round)
    }

    fn allows(&self, card: &Card) -> bool {
        (0..3).all(|track| self.tracks[track] >= card.requires[track])
    }

    /// What building on a plot adds to a final fortune, if it stands until the end.
    fn gain(&self, card: &Card, plot: Plot) -> i64 {
        let rules = self.rules;
        let rents = (card.rent - rules.rent(plot)) * self.rounds_left();
        rents + card.cost - rules.worth(plot) - rules.price(card, plot)
    }

    /// The build with the most gain that a seat can pay for.
    fn best_build(&self, seat: usize) -> Option<Construction> {
        let Player { cash, hand, plots, .. } = &self.players[seat];
        let has_waiver = hand.iter().any(|card| card.kind == CardKind::Waiver);
        let mut best = None;
        for (held, card) in hand.iter().enumerate() {
            if card.kind == CardKind::Building && (has_waiver || self.allows(card)) {
                for (site, &plot) in plots.iter().enumerate() {
                    if self.rules.price(card, plot) <= *cash {
                        best = best.max(Some(Construction {
                            gain: self.gain(card, plot),
                            held,
                            site,
                        }));
                    }
                }
            }
        }
        best
    }

    fn act(&mut self, seat: usize) {
        let rules = self.rules;
        let player = &self.players[seat];
        let can_buy = player.plots.len() < rules.plots_each && player.cash >= rules.slum_price;
        let buying = i64::from(can_buy) * rules.slum_rent * self.rounds_left();
        // With the pile closed, there is nothing else to spend an action on.
        let least = if self.last_round.is_some() { 1 } else { player.fussiness };
        match self.best_build(seat) {
            Some(Construction { gain, held, site }) if gain >= least.max(buying) => {
                self.build(seat, held, site)
            }
            _ if can_buy => {
                self.players[seat].cash -= rules.slum_price;
                self.players[seat].plots.push(None);
            }
            _ => {
                let seen = self.turn_over(rules.draw).into_iter();
                let kept = seen.max_by_key(|card| self.appeal(seat, card));
                self.players[seat].hand.extend(kept);
            }
        }
    }

    fn build(&mut self, seat: usize, held: usize, site: usize) {
        let card = self.players[seat].hand.swap_remove(held);
        let needs_waiver = !self.allows(card);
        let player = &mut self.players[seat];
        if needs_waiver {
            let waiver = player.hand.iter().position(|card| card.kind == CardKind::Waiver);
            player.hand.swap_remove(waiver.expect("a waiver is in hand"));
        }
        let old = player.plots[site].replace(card);
        player.cash -= self.rules.price(card, old);
        for (track, level) in self.tracks.iter_mut().enumerate() {
            *level += card.adds[track] - old.map_or(0, |old| old.adds[track]);
        }
        self.tally.highest_track = self.tally.highest_track.max(self.highest_track());
        *self.tally.built.entry(&card.name).or_default() += 1;
    }

    /// How much a seat wants to keep a card that it has drawn.
    fn appeal(&self, seat: usize, card: &Card) -> i64 {
        let Player { hand, plots, .. } = &self.players[seat];
        let gain = |card| plots.iter().map(|&plot| self.gain(card, plot)).max().unwrap_or(0);
        match card.kind {
            CardKind::Building if self.allows(card) => gain(card),
            CardKind::Building => gain(card) / 2,
            CardKind::Waiver => {
                let blocked = hand.iter().filter(|held| !self.allows(held));
                blocked.map(|held| gain(held) / 2).max().unwrap_or(0)
            }
            _ => (0..self.players.len()).map(|payer| self.takings(card, seat, payer)).sum(),
        }
    }

    /// What an effect that `seat` plays takes from `payer`. If they are the same, it is what the
    /// bank pays.
    fn takings(&self, card: &Card, seat: usize, payer: usize) -> i64 {
        let Player { cash, plots, .. } = &self.players[payer];
        match card.kind {
            CardKind::Fine { track } if payer != seat => {
                let fined = plots.iter().flatten().filter(|building| building.types[track]).count();
                (card.amount * fined as i64).min(*cash)
            }
            CardKind::Grant if payer == seat => card.amount,
            CardKind::Festival if payer == seat => card.amount * self.lowest_track(),
            _ => 0,
        }
    }

    /// Effects cost no action, so each is played as soon as it pays anything.
    fn play_effects(&mut self, seat: usize) {
        let seats = 0..self.players.len();
        while let Some(held) = self.players[seat].hand.iter().position(|card| {
            card.kind != CardKind::Building
                && seats.clone().any(|payer| self.takings(card, seat, payer) > 0)
        }) {
            let card = self.players[seat].hand.swap_remove(held);
            for payer in seats.clone() {
                let amount = self.takings(card, seat, payer);
                if payer != seat {
                    self.players[payer].cash -= amount;
                }
                self.earn(seat, amount);
            }
        }
    }
}

fn simulate(players: usize, optional_rule: bool) {
    let kit = Kit::load("urban-regeneration", players);
    let rules = Rules::read(&kit, players, optional_rule);
    assert_eq!(rules.seat_bonus.len(), players, "one bonus a seat");
    let mut tally = Tally::default();
    for seed in 0..GAMES {
        Game::set_up(&rules, &mut tally, &mut Rng::with_seed(seed)).play();
    }

    let fair_share = GAMES as f64 / players as f64;
    let shares: Vec<_> = tally.wins[..players].iter().map(|wins| wins / fair_share).collect();
    let buildings = rules.cards.iter().filter(|card| card.kind == CardKind::Building);
    let builds = buildings.map(|card| (tally.built.get(&*card.name).unwrap_or(&0), &card.name));
    let (&fewest, rarest) = builds.min().expect("the deck has buildings");
    let bank: i64 = kit.pieces("coins").iter().map(|coin| coin.int("value")).sum();
    let Tally { mut rounds, most_cash, highest_track, .. } = tally;
    rounds.sort_unstable();
    let [shortest, median, longest] =
        [0, rounds.len() / 2, rounds.len() - 1].map(|index| rounds[index]);
    let fortune = tally.winning_fortunes / GAMES as i64;
    println!(
        "UrbanRegeneration, {players} players, optional rule {optional_rule}, {GAMES} games:\n  \
         {shortest} to {longest} rounds, median {median}; mean winning fortune £{fortune}\n  \
         wins by seat, as a multiple of the fair share: {shares:.2?}\n  \
         most cash held £{most_cash} of £{bank}; highest track {highest_track}\n  \
         least built: {rarest}, {fewest} times"
    );

    assert!(most_cash <= bank, "the bank ran out");
    assert!(highest_track <= kit.var("track_end"), "a track ran out");
    assert!(fewest > 0, "{rarest} was never built");
    let fair = shares.iter().all(|share| (0.75..=1.25).contains(share));
    assert!(fair, "the seats are unfair: {shares:.2?}");
}

#[test]
fn every_player_count_is_playable_and_fair() {
    for players in 2..=4 {
        simulate(players, false);
    }
}

#[test]
fn ground_rent_and_custom_keep_it_so() {
    for players in 2..=4 {
        simulate(players, true);
    }
}
