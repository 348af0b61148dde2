//! For each rule of each game, a change to the data that the rule must catch.

use toml::{Table, Value};

use crate::support::Project;

/// Each line is `rule | target | values`: setting the values in the target must break the rule. The
/// target is `FILE#CARD`, `FILE#*` for every card of a list, or the path of a table in the game
/// file.
const TUNE_IT_UP: &str = r##"
At least 18 different parts | parts.toml#* | name = "Part"
Five copies of every part | parts.toml#Fuzzy Dice | copies = 4
Every part has its own value | parts.toml#Fuzzy Dice | pp = 2
Part values leave no gaps | parts.toml#Big Bad Blower | pp = 19
One back for the Parts deck | parts.toml#Fuzzy Dice | back = "builtin/back.svg"
The Mega-Spoiler is in stock | parts.toml#Mega-Spoiler | name = "Spoiler"
The largest hands can be dealt | vars | start_parts = 20
Parts outlast Customers with empty hands | vars | start_parts = 12
Four Changes of Season | costs.toml#Petals on the Paintwork | copies = 2
Thirty jobs | costs.toml#Bolts Straight On | copies = 0
No two cost cards share a name | costs.toml#Bolts Straight On | name = "Long Lunch"
No two cost cards share a picture | costs.toml#Bolts Straight On | art = "scene-lunch"
One back for the Cost deck | costs.toml#Petals on the Paintwork | back = "builtin/back.svg"
Sale prices are lower | costs.toml#Bolts Straight On | sale_cost = 300
A cube costs less than its job | costs.toml#Bolts Straight On | cube = 300
Prices are multiples of $100 | costs.toml#Bolts Straight On | cost = 350
Starting cash pays for the dearest job | costs.toml#Bolts Straight On | cost = 5100
Prices keep to their budget | costs.toml#Bolts Straight On | cost = 400
A very short game is rare | costs.toml#Petals on the Paintwork | copies = 4
Notes are multiples of $100 | tokens.money.pieces.1 | value = 550
Every note has its own colour | tokens.money.pieces.0 | colour = "#ff3d97"
Small notes for every player | tokens.money.pieces.0 | copies = 24
The bank holds $8,000 a player | tokens.money.pieces.2 | copies = "5 * players"
The notes dealt make the starting cash | tokens.money.pieces.0 | dealt = 4
Every player can be dealt their notes | tokens.money.pieces.1 | copies = 14
Equally many cars of each colour | decks.cars.cards.0 | copies = 13
A car for every job | decks.cars.defaults | copies = 9
Equally many cubes of each colour | tokens.cubes.pieces.0 | copies = 43
One back for the cubes | tokens.cubes.pieces.0 | back = false
Cubes for the longest game | vars | max_bought_cubes = 4
A cube fits under the hood | tokens.cubes | size = "19mm"
A turn summary for every player | decks.turn_summaries.cards.0 | copies = 4
A name for every season | vars | season_names = ["Spring"]
One season track and one score sheet | decks.score_sheet.cards.0 | copies = 2
One pace car and one Customer marker | decks.markers.cards.0 | copies = 2
"##;

const URBAN_REGENERATION: &str = r##"
Enough buildings | buildings.toml#* | copies = 0
Enough buildings in pack 1 | buildings.toml#* | pack = 2
Every building is complete | buildings.toml#Council Flat | rent = 1
No two cards share a name | buildings.toml#Jeweller | name = "Townhouse"
Several effects | buildings.toml#* | name = "Card"
Hygiene Investigation fines Food buildings £1 | buildings.toml#Hygiene Investigation | target = "shopping"
One fine for each type | buildings.toml#Roadworks | target = "residential"
An effect prints its amount | buildings.toml#Hygiene Investigation | amount = 2
One Game Ends card | buildings.toml#Game Ends | copies = 2
One back for the whole pile | buildings.toml#Game Ends | back = "builtin/back.svg"
The pub and the wine bar serve alcohol | buildings.toml#Run-down Pub | subtype = "food"
The café serves food | buildings.toml#Café | subtype = "alcohol"
Student Flats and Duplex Apartments share a subtype | buildings.toml#Student Flats | subtype = "houses"
The boutique is a shop | buildings.toml#Fashion Boutique | types = ["food"]
A Townhouse outdoes a Council Flat | buildings.toml#Townhouse | adds = { residential = 1 }
The Townhouse and the Council Flat are homes | buildings.toml#Council Flat | types = ["food"]
A Greasy Spoon opens anywhere | buildings.toml#Greasy Spoon | requires = { food = 1 }
A French Restaurant needs residents | buildings.toml#French Restaurant | requires = { food = 1 }
The hotel is Residential and Food | buildings.toml#Grand Hotel | types = ["food"]
The department store is Shopping and Food | buildings.toml#Department Store | types = ["food"]
Cost rises from pack to pack | buildings.toml#* | cost = 3
Rent rises from pack to pack | buildings.toml#* | rent = 3
Quality rises from pack to pack | buildings.toml#* | adds = { food = 1 }
Every type is in every pack | buildings.toml#* | types = ["food"]
A building adds to its own types | buildings.toml#Jeweller | adds = { food = 2 }
Every requirement can be reached | buildings.toml#Jeweller | requires = { residential = 30 }
Every subtype has something to upgrade to | buildings.toml#Junk Shop | subtype = "stores"
Opening hands can build | vars | starting_cash = 1
Each pack keeps its size | buildings.toml#Heritage Grant | pack = 2
Each pack keeps to its budget of cost | buildings.toml#Jeweller | cost = 22
Each pack keeps to its budget of rent | buildings.toml#Jeweller | rent = 9
Each pack adds its share to the tracks | buildings.toml#Jeweller | adds = { shopping = 3 }
Each pack asks its share of the tracks | buildings.toml#Jeweller | requires = { residential = 6 }
The mix of subtypes | buildings.toml#Council Flat | subtype = "houses"
The mix of effects | buildings.toml#Heritage Grant | effect = "festival"
A card fits on a plot | boards.district.grid | cell = "60x91mm"
The Residential track is long enough | buildings.toml#Townhouse | adds = { residential = 30 }
The Shopping track is long enough | buildings.toml#Jeweller | adds = { shopping = 30 }
The Food track is long enough | buildings.toml#Café | adds = { food = 30 }
The printed tracks run from 0 to the end | boards.tracks.tracks.0 | to = 29
Starting cash in £1 coins | tokens.coins.pieces.0 | copies = 11
The bank lasts | tokens.coins.pieces.2 | copies = "4 * players"
Large coins for late rents | tokens.coins.pieces.2 | copies = 11
An owner marker for every plot | tokens.markers.pieces.0 | copies = 2
A marker shape for every player | tokens.markers.pieces.0 | symbol = "star"
A marker colour for every player | tokens.markers.pieces.0 | colour = "#2f5f96"
Three track markers | tokens.markers.pieces.4 | symbol = "food"
A building's figures fit its card | buildings.toml#Jeweller | requires = { residential = 1, shopping = 1, food = 1 }
No street sign repeats a word | vars.words.subtypes | food = "food"
Every card has its own picture | buildings.toml#Jeweller | art = "council-flat"
A turn summary for every player | decks.turn_summaries.cards.3 | copies = 0
A turn summary for every seat | decks.turn_summaries.cards.1 | seat = 1
A bonus for every seat | vars.seat_bonus | four = [5, 3, 0]
A street for every row of the district | boards.district.defaults | streets = []
A marker fits on a track | tokens.markers | size = "20mm"
Game Ends is in the last layer | piles.draw | stack = [["1a"], ["1b", "2a"], ["2b"], ["2c", "3a", "end"], ["3b"]]
"##;

/// Follows one segment of a dotted path, which is an index or a key.
fn step<'a>(value: &'a mut Value, key: &str) -> &'a mut Value {
    match key.parse::<usize>() {
        Ok(index) => &mut value[index],
        Err(_) => &mut value[key],
    }
}

/// The tables of a parsed file that a target names.
fn tables_of<'a>(data: &'a mut Value, target: &str) -> Vec<&'a mut Value> {
    let Some((_, name)) = target.split_once('#') else {
        return vec![target.split('.').fold(data, step)];
    };
    let cards = data["cards"].as_array_mut().unwrap().iter_mut();
    cards.filter(|card| name == "*" || card["name"].as_str() == Some(name)).collect()
}

/// Also asserts that `mutations` has a line for every rule, in order. Rules always see the whole
/// game, so checking the faces of only `small_component` just saves time.
fn each_rule_fails(game: &str, small_component: &str, mutations: &str) {
    let project = Project::shipped(game);
    let mut broken = Vec::new();
    for line in mutations.trim().lines() {
        let [rule, target, values] = line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let file = target.split_once('#').map_or("game.toml", |(file, _)| file);
        let path = format!("data/{game}/{file}");
        let original = project.read(&path);
        let mut data = Value::Table(original.parse().unwrap());
        for table in tables_of(&mut data, target) {
            table.as_table_mut().unwrap().extend(values.parse::<Table>().unwrap());
        }
        project.write(&path, toml::to_string(&data).unwrap());

        let findings = project.findings(&["--only", small_component]);
        let is_caught = findings
            .iter()
            .any(|found| found.text("code") == "rule-failed" && found.text("rule") == rule);
        assert!(is_caught, "{line}: {findings:#?}");
        project.write(&path, original);
        broken.push(rule);
    }
    let data: Table = project.read(&format!("data/{game}/game.toml")).parse().unwrap();
    let rules = data["rules"].as_array().unwrap().iter().map(|rule| rule["name"].as_str().unwrap());
    assert_eq!(broken, rules.collect::<Vec<_>>());
}

#[test]
fn every_rule_of_tune_it_up_can_fail() {
    each_rule_fails("tune-it-up", "cubes", TUNE_IT_UP);
}

#[test]
fn every_rule_of_urban_regeneration_can_fail() {
    each_rule_fails("urban-regeneration", "coins", URBAN_REGENERATION);
}
