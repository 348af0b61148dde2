//! Simulated games of Tune it Up!, played by its rulebook with the shipped cards and numbers.
//!
//! The players are simple. Each values a prestige point by the cash they have left for the rest of
//! the year, Owners make one sealed bid in place of haggling, and the Customer takes the best.

use super::{Kit, Piece};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

const GAMES: u64 = 1000;

#[test]
fn a_shuffled_year_is_playable_and_fair() {
    for players in 3..=5 {
        simulate(players, shuffled_year).check(players, "shuffled");
    }
}

#[test]
fn the_steady_year_is_playable_and_never_short() {
    for players in 3..=5 {
        let tally = simulate(players, steady_year);
        tally.check(players, "steady");
        let shortest = tally.turns.iter().min().unwrap();
        assert!(*shortest >= 4 * players, "a game of {shortest} turns");
    }
}

/// Stacks the Cost deck, top card first.
type Stacking = for<'k> fn(Vec<&'k Piece>, &mut Rng) -> Vec<&'k Piece>;

fn shuffled_year<'k>(mut cards: Vec<&'k Piece>, rng: &mut Rng) -> Vec<&'k Piece> {
    rng.shuffle(&mut cards);
    cards
}

/// Deals the jobs into one heap for each Change of Season, and shuffles each heap by itself.
fn steady_year<'k>(cards: Vec<&'k Piece>, rng: &mut Rng) -> Vec<&'k Piece> {
    let (seasons, jobs): (Vec<_>, Vec<_>) = cards.into_iter().partition(|card| is_season(card));
    let mut heaps: Vec<_> = seasons.into_iter().map(|card| vec![card]).collect();
    for (job, heap) in shuffled_year(jobs, rng).into_iter().zip((0..heaps.len()).cycle()) {
        heaps[heap].push(job);
    }
    heaps.into_iter().flat_map(|heap| shuffled_year(heap, rng)).collect()
}

fn is_season(card: &Piece) -> bool {
    card.text("kind") == "season"
}

fn simulate(players: usize, stacking: Stacking) -> Tally {
    let kit = Kit::load("tune-it-up", players);
    let mut tally = Tally { wins: vec![0.0; players], ..Tally::default() };
    let cards = [kit.pieces("parts"), kit.pieces("costs")].concat();
    tally.unused = cards.iter().map(|card| card.text("name").to_owned()).collect();
    let mut notes = BTreeMap::new();
    for note in kit.pieces("money") {
        *notes.entry(note.int("value")).or_default() += 1;
    }
    for seed in 0..GAMES {
        let mut rng = Rng::with_seed(seed * 10 + players as u64);
        let costs = stacking(kit.pieces("costs"), &mut rng);
        Game::new(&kit, players, rng, &mut tally).play(&costs, &notes);
    }
    tally
}

/// What a run of games showed.
#[derive(Default)]
struct Tally {
    /// By seat, from the first Customer. A shared win is split.
    wins: Vec<f64>,
    turns: Vec<usize>,
    /// Parts never installed, and Cost deck cards that never took effect.
    unused: BTreeSet<String>,
    stock_cars: usize,
    most_cubes: usize,
    doubled_owner: usize,
    /// Seasonal, Owner and Customer points of all players, before doubling.
    points: [i64; 3],
}

impl Tally {
    fn check(&self, players: usize, year: &str) {
        let hands = (GAMES as usize * players) as f64;
        let shares: Vec<_> =
            self.wins.iter().map(|wins| wins * players as f64 / GAMES as f64).collect();
        let turns = self.turns.iter().sum::<usize>() as f64;
        let doubled_owner = self.doubled_owner as f64 / hands;
        println!(
            "{players} players, {year}: seats win {shares:.2?} of a fair share; \
             {:.1} turns ({} to {}), {:.0}% without a deal; at most {} cubes; \
             seasonal, Owner and Customer points {:.0?}; {:.0}% double Owner points",
            turns / GAMES as f64,
            self.turns.iter().min().unwrap(),
            self.turns.iter().max().unwrap(),
            100.0 * self.stock_cars as f64 / turns,
            self.most_cubes,
            self.points.map(|points| points as f64 / hands),
            100.0 * doubled_owner,
        );
        assert!(self.unused.is_empty(), "never used: {:?}", self.unused);
        let fair = shares.iter().all(|share| (0.75..=1.25).contains(share));
        assert!(fair, "seats win {shares:.2?} of a fair share");
        assert!((0.2..=0.8).contains(&doubled_owner), "one way to double is nearly always best");
    }
}

#[derive(Clone, Copy)]
struct CarPart<'k> {
    /// Prestige points.
    pp: i64,
    name: &'k str,
}

#[derive(Default)]
struct Player<'k> {
    cash: i64,
    /// Sorted, the humblest part first.
    hand: Vec<CarPart<'k>>,
    /// How freely this player spends, as a percentage of an even pace.
    boldness: i64,
    seasonal: i64,
    owner: i64,
    /// Three times the Owner points to be expected while the hoods are shut.
    owner_hope: i64,
    customer: i64,
    jobs: usize,
}

impl Player<'_> {
    /// The choice is made before any hood is opened.
    fn doubles_owner(&self) -> bool {
        self.owner_hope > 3 * self.customer
    }
}

struct Bid {
    owner: usize,
    price: i64,
    /// The points of the Owner's humblest part, if it is thrown in.
    sweetener: Option<i64>,
}

struct Game<'k> {
    kit: &'k Kit,
    rng: Rng,
    tally: &'k mut Tally,
    players: Vec<Player<'k>>,
    parts: Vec<CarPart<'k>>,
    discards: Vec<CarPart<'k>>,
    cars: Vec<&'k Piece>,
    cubes: Vec<&'k Piece>,
    cubes_drawn: usize,
    seasons_gone: i64,
}

impl<'k> Game<'k> {
    fn new(kit: &'k Kit, players: usize, mut rng: Rng, tally: &'k mut Tally) -> Self {
        let part = |card: &'k Piece| CarPart { pp: card.int("pp"), name: card.text("name") };
        let mut parts: Vec<_> = kit.pieces("parts").into_iter().map(part).collect();
        // A car is chosen before its cubes are drawn, so a random colour is as good as any.
        let mut cars = kit.pieces("cars");
        let mut cubes = kit.pieces("cubes");
        rng.shuffle(&mut parts);
        rng.shuffle(&mut cars);
        rng.shuffle(&mut cubes);
        let player = |_| Player {
            cash: kit.var("start_cash"),
            boldness: rng.i64(60..=140),
            ..Player::default()
        };
        let players = (0..players).map(player).collect();
        Game {
            kit,
            rng,
            tally,
            players,
            parts,
            discards: Vec::new(),
            cars,
            cubes,
            cubes_drawn: 0,
            seasons_gone: 0,
        }
    }

    fn play(mut self, costs: &[&Piece], notes: &BTreeMap<i64, i64>) {
        for seat in 0..self.players.len() {
            self.draw(seat, self.kit.var("start_parts"));
        }
        let mut turns = 0;
        for (drawn, card) in costs.iter().enumerate() {
            let customer = turns % self.players.len();
            if self.players[customer].hand.is_empty() {
                self.draw(customer, 1);
            }
            if is_season(card) {
                self.tally.unused.remove(card.text("name"));
                self.score_season();
                if self.seasons_gone == self.kit.var("seasons") {
                    return self.finish(turns);
                }
                self.restock();
            } else {
                self.turn(customer, card, (costs.len() - drawn) as i64);
                turns += 1;
            }
            self.check_notes(notes.clone());
        }
        panic!("the Cost deck ran out before the game ended");
    }

    fn draw(&mut self, seat: usize, count: i64) {
        for _ in 0..count {
            if self.parts.is_empty() {
                self.parts.append(&mut self.discards);
                self.rng.shuffle(&mut self.parts);
            }
            let part = self.parts.pop().expect("the parts ran out");
            self.players[seat].hand.push(part);
        }
        self.players[seat].hand.sort_by_key(|part| part.pp);
    }

    fn turn(&mut self, customer: usize, card: &Piece, cards_left: i64) {
        let sale = self.seasons_gone >= self.kit.var("sale_after");
        let cost = card.int(if sale { "sale_cost" } else { "cost" });
        let cube = card.int(if sale { "sale_cube" } else { "cube" });
        let part = self.players[customer].hand.pop().unwrap();
        let car = self.cars.pop().expect("the cars ran out");
        let Some(bid) = self.auction(customer, part, cost, cards_left) else {
            self.players[customer].customer -= self.kit.var("stock_penalty");
            self.discards.push(part);
            self.tally.stock_cars += 1;
            return;
        };
        self.tally.unused.remove(part.name);
        self.tally.unused.remove(card.text("name"));
        self.players[customer].cash -= bid.price;
        self.players[customer].customer += part.pp + bid.sweetener.unwrap_or(0);
        let owner = &mut self.players[bid.owner];
        if bid.sweetener.is_some() {
            self.tally.unused.remove(owner.hand.remove(0).name);
        }
        owner.cash += bid.price - cost;
        owner.jobs += 1;
        self.tune(bid.owner, car, cube, cards_left);
    }

    /// What a point is worth to a player in dollars. Cash scores nothing, so it cheapens as the
    /// deck runs down.
    fn dollars_a_point(&self, seat: usize, cards_left: i64) -> i64 {
        let player = &self.players[seat];
        let seats = self.players.len() as i64;
        let income =
            (self.kit.var("seasons") - 1 - self.seasons_gone) * self.kit.var("season_cash");
        let budget = (player.cash + income) * player.boldness / 100;
        budget * seats / ((cards_left + seats) * self.kit.var("car_pp"))
    }

    fn auction(
        &mut self,
        customer: usize,
        part: CarPart,
        cost: i64,
        cards_left: i64,
    ) -> Option<Bid> {
        let owners = (0..self.players.len()).filter(|&seat| seat != customer);
        let mut bids: Vec<_> = owners.map(|owner| self.bid(owner, cost, cards_left)).collect();
        // Equal bids must not favour a seat.
        self.rng.shuffle(&mut bids);
        let rate = self.dollars_a_point(customer, cards_left);
        let at_stake = part.pp + self.kit.var("stock_penalty");
        let gain = |bid: &Bid| (at_stake + bid.sweetener.unwrap_or(0)) * rate - bid.price;
        bids.retain(|bid| bid.price <= self.players[customer].cash && gain(bid) >= 0);
        bids.into_iter().max_by_key(gain)
    }

    /// An Owner's bid. It is anything from a profit to a loss as large as the car is worth, but
    /// never more of a loss than the Owner can pay.
    fn bid(&mut self, owner: usize, cost: i64, cards_left: i64) -> Bid {
        let step = self.kit.var("money_step");
        let worth = self.kit.var("car_pp") * self.dollars_a_point(owner, cards_left) / step;
        let Player { cash, hand, .. } = &self.players[owner];
        // An Owner who has a part throws it in one time in three.
        let throws_in = !hand.is_empty() && self.rng.u8(..3) == 0;
        let sweetener = throws_in.then(|| hand[0].pp);
        let extra = if throws_in { step } else { 0 };
        let price = cost + extra + step * self.rng.i64(-worth..=5);
        Bid { owner, price: price.max(cost - cash).max(0), sweetener }
    }

    fn tune(&mut self, owner: usize, car: &Piece, cube_price: i64, cards_left: i64) {
        let cube_pp = self.kit.var("cube_pp");
        let mut cubes = self.kit.var("free_cubes");
        for _ in 0..self.kit.var("max_bought_cubes") {
            // One cube in three matches, and the Owner hopes to double it.
            let worth = self.dollars_a_point(owner, cards_left) * cube_pp * 2 / 3;
            if cube_price <= worth.min(self.players[owner].cash) {
                self.players[owner].cash -= cube_price;
                cubes += 1;
            }
        }
        self.players[owner].owner += self.kit.var("car_pp");
        self.players[owner].owner_hope += 3 * self.kit.var("car_pp") + cubes * cube_pp;
        for _ in 0..cubes {
            let cube = self.cubes.pop().expect("the cubes ran out");
            self.cubes_drawn += 1;
            if cube.text("colour") == car.text("colour") {
                self.players[owner].owner += cube_pp;
            }
        }
    }

    fn score_season(&mut self) {
        self.seasons_gone += 1;
        let mut stockists: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (seat, player) in self.players.iter().enumerate() {
            for part in &player.hand {
                stockists.entry((part.pp, part.name)).or_default().insert(seat);
            }
        }
        for ((pp, _), seats) in stockists {
            if let (1, Some(&seat)) = (seats.len(), seats.first()) {
                self.players[seat].seasonal += pp;
            }
        }
    }

    fn restock(&mut self) {
        let mut held = Vec::new();
        for player in &mut self.players {
            held.push(player.hand.len() as i64);
            self.discards.append(&mut player.hand);
            player.cash += self.kit.var("season_cash");
        }
        for (seat, held) in held.into_iter().enumerate() {
            self.draw(seat, held + self.kit.var("season_parts"));
        }
    }

    /// The printed notes must make up every player's cash at once, given change from the bank.
    fn check_notes(&self, mut notes: BTreeMap<i64, i64>) {
        for player in &self.players {
            assert!(player.cash >= 0, "a player is in debt");
            let mut owed = player.cash;
            for (value, left) in notes.iter_mut().rev() {
                let taken = (owed / value).min(*left);
                *left -= taken;
                owed -= taken * value;
            }
            assert_eq!(owed, 0, "the notes ran out");
        }
    }

    fn finish(self, turns: usize) {
        let rank = |player: &Player| {
            let doubled = if player.doubles_owner() { player.owner } else { player.customer };
            let total = player.seasonal + player.owner + player.customer + doubled;
            (total, player.cash, player.jobs)
        };
        let best = self.players.iter().map(rank).max().unwrap();
        let winners = self.players.iter().filter(|player| rank(player) == best).count();
        for (seat, player) in self.players.iter().enumerate() {
            if rank(player) == best {
                self.tally.wins[seat] += 1.0 / winners as f64;
            }
            self.tally.doubled_owner += usize::from(player.doubles_owner());
            self.tally.points[0] += player.seasonal;
            self.tally.points[1] += player.owner;
            self.tally.points[2] += player.customer;
        }
        self.tally.turns.push(turns);
        self.tally.most_cubes = self.tally.most_cubes.max(self.cubes_drawn);
    }
}
