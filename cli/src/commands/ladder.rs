//! `ladder`: entering a ladder, listing its seats, and printing what came of an entry.

use super::{
    deck,
    results::{self, Wait},
};
use crate::{
    app::App,
    failure::refused,
    help::examples,
    input,
    online::Online,
    output::merged,
    player::Player,
    render::{fight, table_or},
    rivals::Opposition,
};
use anyhow::Result;
use chimera_client::messages;
use chimera_play::{
    Ability, Action, Against, DeckChoice, Event, Intent, ids, ladder::Seated, view::LadderEntry,
};
use chimera_rules::{DeckLimits, Seed, Set, Sha2, Side, ladder};
use clap::Args;
use console::style;
use serde_json::json;

#[derive(Args)]
#[command(after_help = examples![
    "ladder natomon auto",
    "ladder elemental 4,5,6 --no-wait",
    "ladder natomon                     # who has a seat",
])]
pub struct Ladder {
    /// natomon or elemental [default: list the seats of both]
    #[arg(value_parser = input::set(), hide_possible_values = true)]
    set: Option<Set>,
    /// Your cards by id, as MONSTER+ITEM:TACTIC,MONSTER, or auto for your best against the seats [default: list the seats]
    deck: Option<DeckChoice>,
    /// Print the request's id, and don't wait for the dice
    #[arg(long, requires = "deck")]
    no_wait: bool,
}

impl Ladder {
    pub async fn run(self, app: &App) -> Result<()> {
        let limits = self.set.map(ladder::limits).transpose().map_err(refused)?;
        let Some((limits, deck)) = limits.zip(self.deck) else { return list(app, self.set).await };
        let player = Player::connect(app).await?;
        let intent = Intent::Ladder { set: limits.set, deck: deck.clone() };
        let paid = player.send_chosen(intent, choose(&player, &deck, limits)).await?;
        results::follow(&player, paid, Wait { no_wait: self.no_wait }).await
    }
}

/// Whether this game has a ladder for the set.
pub async fn is_open(online: &Online<'_>, set: Set) -> bool {
    ladder::SETS.contains(&set) && online.game.can(Ability::Ladders).await == Ok(true)
}

/// Tells the player which deck they are about to enter, and whom it may meet.
async fn choose(player: &Player<'_>, choice: &DeckChoice, limits: DeckLimits) -> Result<Action> {
    let (own, opposition) = tokio::try_join!(
        deck::own_cards(player),
        Opposition::read(player, Against::Ladder, limits)
    )?;
    let lineup = deck::lineup(player, &own, choice, &opposition, limits).await?;
    let outlook = match opposition.odds_if_met(&lineup, None) {
        Some(odds) => format!("It {}", odds.sentence),
        None => "The ladder has nobody to meet, so the deck only takes a seat.".into(),
    };
    player.app.out.note(format!("Your deck is {}. {outlook}", deck::with_might(&lineup)));
    Ok(Action::EnterLadder { set: limits.set, deck: ids(&lineup) })
}

/// Lists the seats of one ladder or of all, newest first.
async fn list(app: &App, only: Option<Set>) -> Result<()> {
    let online = &Online::connect(app).await?;
    let mut seats = Vec::new();
    for set in ladder::SETS.into_iter().filter(|&set| only.is_none_or(|only| only == set)) {
        seats.extend(
            online.game.read_best(messages::ladder(set)).await?.into_iter().map(|seat| (set, seat)),
        );
    }
    online.learn_names(seats.iter().map(|(_, seat)| seat.account)).await;
    let json = |(set, seat): &(Set, Seated)| {
        json!({
            "id": seat.id,
            "set": set,
            "account": seat.account,
            "name": online.chosen_name(seat.account),
            "deck": ids(&seat.lineup).to_string(),
            "might": seat.lineup.might::<Sha2>(),
        })
    };
    let row = |(set, seat): &(Set, Seated)| {
        let might = seat.lineup.might::<Sha2>().map(|it| it.to_string()).unwrap_or_default();
        let deck = ids(&seat.lineup).to_string();
        [seat.id.to_string(), set.to_string(), online.name(seat.account), might, deck]
    };
    let headings = ["Seat", "Set", "Player", "Might", "Deck"];
    app.out.list(&seats, json, || table_or("No seat is taken.", headings, seats.iter().map(row)));
    let enter = app.own_command(format!("ladder {} auto", only.unwrap_or(Set::Natomon)));
    app.out.hint(format!("Enter with: {enter}"));
    Ok(())
}

/// Prints a settled entry: its fight blow by blow, or only the seat that it took.
pub async fn show(online: &Online<'_>, event: &Event, seed: Seed) {
    let (Event::LadderEntered { entrant, defence, .. }, Some(entry)) =
        (event, LadderEntry::of(event, seed))
    else {
        return;
    };
    let as_fought = defence
        .as_ref()
        .map(|it| ladder::as_fought::<Sha2, _>([&entrant.lineup, &it.rival.lineup], seed));
    let (out, id, set, entrant) = (online.app.out, entry.id, entry.set, entry.entrant);
    let rival = entry.fight.as_ref().map(|fought| fought.summary.rival);
    online.learn_names(rival.into_iter().chain([entrant])).await;
    let fields = json!({
        "id": id,
        "request": id,
        "set": set,
        "entrant": entrant,
        "entrant_name": online.chosen_name(entrant),
    });
    let seated = format!("{}'s deck took seat {id} on the {set} ladder.", online.name(entrant));
    let (Some(fought), Some(decks)) = (&entry.fight, as_fought) else {
        let json = merged(fields, json!({ "status": "seated" }));
        return out.result(json, || format!("There was nobody to meet. {seated}"));
    };
    let (players, replay) = ([entrant, fought.summary.rival], &fought.replay);
    let outcome = json!({
        "status": "fought",
        "rival_name": online.chosen_name(fought.summary.rival),
        "winner_address": replay.winner.map(|side| players[side.index()]),
    });
    let json = [json!(replay), json!(fought), outcome].into_iter().fold(fields, merged);
    out.result(json, || {
        let names = players.map(|player| online.name(player));
        let heading = style(format!("Ladder fight {id}: {set}")).bold();
        let decks =
            Side::BOTH.map(|side| fight::lineup(side, &names[side.index()], &decks[side.index()]));
        let story = fight::story([&names[0], &names[1]], replay);
        format!("{heading}\n{}\n\n{story}\n{seated}", decks.join("\n"))
    });
    if online.deployment.api.is_some() {
        let standings = online.app.command(format!("leaderboard --by ladder --set {set}"));
        out.hint(format!("See the season's standings with: {standings}"));
    }
}
