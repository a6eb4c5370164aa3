//! Finishing an older game's duel, whose opener sealed their deck and must reveal it.

use crate::{
    app::App,
    failure::{self, fail, failure, refused},
    online::Online,
    player::Player,
};
use anyhow::Result;
use chimera_client::{
    Error,
    folder::{outbox::Paid, secrets},
    ledger::Ledger,
    messages,
};
use chimera_play::{
    Ability, Action, Contest, Fault, Refusal,
    older::{OlderRefusal, Secret},
};
use chimera_rules::protocol::{ContestId, ContestStatus};
use serde_json::json;
use std::path::Path;

pub async fn reveal(player: &Player<'_>, id: ContestId) -> Result<Paid> {
    let intent = &format!("duel reveal {}", id.number);
    let preparing = async {
        let duel = accepted_for_good(player, id).await?;
        let secret = secret_of(player, &duel)?;
        let (deck, salt) = (secret.deck.clone(), secret.salt);
        let action = Action::RevealDuel { duel: id.number, deck, salt };
        let error = match player.prepare_action(intent, action).await {
            Ok(prepared) => return Ok(prepared),
            Err(error) => error,
        };
        let fault = fault_behind(player, &error, &duel, &secret).await;
        Err(fault.map_or(error, |fault| failure::unrevealable(&fault)))
    };
    player.send_prepared(intent, preparing).await
}

/// Even a dry run shows the deck to a node, and a dropped block could still change the accepter. So
/// only a final acceptance will do.
async fn accepted_for_good(player: &Player<'_>, id: ContestId) -> Result<Contest> {
    let finalized = player.game.chain().finalized_hash().await?;
    let duel = player.game.contest_at(finalized, id).await?;
    match duel.status() {
        ContestStatus::Accepted => Ok(duel),
        ContestStatus::Open if player.game.contest(id).await?.awaits_reveal() => {
            let watch = player.app.own_command("duel watch --until-done");
            fail!(
                "not_accepted",
                "The acceptance of {id} is not final yet, so your deck must stay secret. This \
                 reveals it as soon as it is: `{watch}`."
            )
        }
        ContestStatus::Open => Err(refused(Refusal::Older(OlderRefusal::NotAccepted))),
        ContestStatus::Revealed | ContestStatus::Fought => {
            let show = player.app.command(format!("duel show {}", id.number));
            fail!("already_revealed", "Your deck is already revealed in {id}. See `{show}`.")
        }
        _ => Err(refused(Refusal::AlreadyClosed)),
    }
}

fn secret_of(online: &Online<'_>, duel: &Contest) -> Result<Secret> {
    let found = duel.seal.map(|seal| secrets::find(&online.folder, seal.commitment)).transpose()?;
    found.flatten().ok_or_else(|| {
        let (opener, import) =
            (online.name(duel.opener.account), online.app.command("duel import FILE"));
        failure!(
            "no_secret",
            "This folder has no secret for {}, which {opener} opened. If you have it, run \
             `{import}`.",
            duel.id
        )
    })
}

/// The cards at fault, if `error` is the contract's refusal of the deck and they can be read.
async fn fault_behind(
    online: &Online<'_>,
    error: &anyhow::Error,
    duel: &Contest,
    secret: &Secret,
) -> Option<Fault> {
    match error.downcast_ref::<Error>()?.refusal()? {
        Refusal::IllegalDeck(_) => {
            let cards = Ledger::of(online, secret.opener).await.ok()?.collection();
            cards.lineup(&secret.deck, duel.terms.limits()).err()
        }
        refusal @ (Refusal::NotOwner(_)
        | Refusal::NoSuchCard(_)
        | Refusal::Older(OlderRefusal::CardTooNew(_))) => Some(refusal.clone().into()),
        _ => None,
    }
}

pub async fn import(app: &App, file: &Path) -> Result<()> {
    // A deck that is only a little too large may be a real duel's, which `reveal` then explains.
    const MOST_CARDS: usize = 32;
    let mut secret = secrets::read(file)?;
    let count = secret.deck.cards().count();
    if count > MOST_CARDS {
        fail!("bad_secret", "That secret names {count} cards, and a deck has at most 4.");
    }
    let online = Online::connect(app).await?;
    let checked = secret.check_game(online.game.address());
    checked.map_err(|error| failure!("wrong_contract", "That secret {error} Use --dir."))?;
    online.game.require(Ability::RevealingDecks).await?;
    let opened = messages::older::duel_of(secret.opener, secret.commitment());
    let id = online.game.read_best(opened).await?;
    if id.is_none() && secret.duel.is_some() {
        return Err(refused(Refusal::Older(OlderRefusal::WrongSecret)));
    }
    secret.duel = id;
    let path = secrets::save(&online.folder, &secret)?.display().to_string();
    let deck = secret.deck.to_string();
    let json = json!({ "id": id, "opener": secret.opener, "deck": deck, "secret_file": path });
    app.out.result(json, || match id {
        Some(id) => format!("Saved the secret of duel {id}."),
        None => "Saved the secret, though no duel has been opened with it so far.".into(),
    });
    let watch = app.own_command("duel watch --all");
    app.out.hint(format!("Reveal it as soon as it is accepted with: {watch}"));
    Ok(())
}
