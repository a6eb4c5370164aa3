//! A short game in real transactions, so that a new chain has something to look at.
//!
//! Charlie, dave and eve play it, which leaves alice and bob to the user.

use crate::online::Online;
use anyhow::Result;
use chimera_client::{
    Game, Signer,
    beacon::DevBeacon,
    house::{self, House, Policy},
    ledger::Ledger,
    messages,
};
use chimera_play::{Ability, Collection, Rivals, ids, suggest};
use chimera_rules::{
    Card, Deck, DeckLimits, Set,
    elemental::{Elemental, Recipe},
    ladder,
    protocol::{
        Amount, CardId, ContestId, ContestStatus, Entrant, Kind, Listing, MAX_LIFETIME, MatchId,
        Mode, TOKEN, Terms,
    },
};
use futures::future::try_join_all;

/// Leaves a duel and a match open, for a user who has nobody to play.
const SPARRING_PARTNER: &str = "eve";

struct DemoPlayer {
    signer: Signer,
    cards: Collection,
}

impl DemoPlayer {
    async fn of(online: &Online<'_>, name: &str) -> Result<Self> {
        let signer = Signer::dev(name)?;
        Ok(Self { cards: Ledger::of(online, signer.address()).await?.collection(), signer })
    }

    /// `None` if no card can fight, as when the mints gave only items.
    fn deck(&self, set: Set) -> Option<Deck<CardId>> {
        suggest(&self.cards, &Rivals::Random, DeckLimits::of(set)).ok().as_ref().map(ids)
    }

    fn elementals(&self) -> Vec<(CardId, Elemental)> {
        let rolled = |entrant: &Entrant| match entrant.card {
            Card::Elemental(origin) => Some((entrant.id, origin.roll())),
            _ => None,
        };
        self.cards.cards().filter_map(rolled).collect()
    }
}

pub async fn play(online: &Online<'_>, settler: &Signer) -> Result<()> {
    let game = &online.game;
    let mints = [
        ("charlie", Set::Natomon, 6),
        ("dave", Set::Natomon, 6),
        ("eve", Set::Natomon, 6),
        ("charlie", Set::Elemental, 5),
        ("dave", Set::Elemental, 3),
        ("charlie", Set::Gabimon, 4),
        ("dave", Set::Gabimon, 4),
        ("eve", Set::Elemental, 3),
    ];
    for (name, set, count) in mints {
        game.signed_by(&Signer::dev(name)?).send(messages::mint(set, count)).await?;
    }
    settle(game, settler).await?;
    let (charlie, dave) =
        (DemoPlayer::of(online, "charlie").await?, DemoPlayer::of(online, "dave").await?);
    let eve = DemoPlayer::of(online, SPARRING_PARTNER).await?;

    for set in Set::ALL {
        let Some((first, second)) = charlie.deck(set).zip(dave.deck(set)) else { continue };
        let offer = game.contest(open(game, &charlie.signer, set, &first, TOKEN).await?).await?;
        game.signed_by(&dave.signer).send(messages::accept_contest(&offer, &second, None)).await?;
        if set == Set::Natomon {
            game.signed_by(&dave.signer).send(messages::challenge(&second)).await?;
        }
        if ladder::SETS.contains(&set) {
            let decks = [(&charlie, Some(first)), (&dave, Some(second)), (&eve, eve.deck(set))];
            try_join_all(decks.map(|(player, deck)| enter_ladder(game, player, set, deck))).await?;
        }
    }
    fuse(game, &charlie).await?;
    trade(game, &dave, &eve).await?;
    game.signed_by(&eve.signer).send(messages::sponsor(20 * TOKEN)).await?;
    if let Some(deck) = eve.deck(Set::Natomon) {
        open(game, &eve.signer, Set::Natomon, &deck, 0).await?;
    }
    house::offer(online, &eve.signer).await?;
    settle(game, settler).await
}

/// The demo waits for no round, since it knows the beacon's key.
async fn settle(game: &Game, settler: &Signer) -> Result<()> {
    let beacon = DevBeacon::new();
    while game.signed_by(settler).settle_next(&beacon).await?.is_some() {}
    Ok(())
}

/// The demo's duels have no might cap, so that whatever cards were dealt can accept them.
async fn open(
    game: &Game,
    opener: &Signer,
    set: Set,
    deck: &Deck<CardId>,
    stake: Amount,
) -> Result<ContestId> {
    let terms =
        Terms { set, stake, opponent: None, tier_cap: None, might_cap: None, mode: Mode::Duel };
    let opening = messages::open_contest(&terms, deck, MAX_LIFETIME);
    Ok(Kind::Duel.id(game.signed_by(opener).send(opening).await?.value))
}

/// The deck goes without its items, which its duel may have worn out.
async fn enter_ladder(
    game: &Game,
    player: &DemoPlayer,
    set: Set,
    deck: Option<Deck<CardId>>,
) -> Result<()> {
    let Some(mut deck) = deck else { return Ok(()) };
    deck.0.iter_mut().for_each(|slot| slot.items.clear());
    game.signed_by(&player.signer).send(messages::enter_ladder(set, &deck)).await?;
    Ok(())
}

async fn fuse(game: &Game, player: &DemoPlayer) -> Result<()> {
    let cards = player.elementals();
    let mut pairs = cards.iter().flat_map(|first| cards.iter().map(move |second| (first, second)));
    if let Some((first, second)) =
        pairs.find(|(first, second)| Recipe::fusion(&first.1, &second.1).is_some())
    {
        game.signed_by(&player.signer).send(messages::fuse([first.0, second.0])).await?;
    }
    Ok(())
}

/// Offers a card of each set, and sells the last.
async fn trade(game: &Game, seller: &DemoPlayer, buyer: &DemoPlayer) -> Result<()> {
    let price = 3 * TOKEN;
    for set in Set::ALL {
        let Some(card) = seller.cards.cards().filter(|entrant| entrant.card.set() == set).last()
        else {
            continue;
        };
        game.signed_by(&seller.signer).send(messages::offer(card.id, Some(price))).await?;
        if set == Set::Gabimon {
            game.signed_by(&buyer.signer)
                .send(messages::buy(card.id, Listing { price, wear: 0 }))
                .await?;
        }
    }
    Ok(())
}

/// The sparring partner's match that anyone may accept.
pub async fn open_match(online: &Online<'_>) -> Result<Option<MatchId>> {
    if !online.game.can(Ability::NewContests).await? {
        return Ok(None);
    }
    let partner = Signer::dev(SPARRING_PARTNER)?.address();
    let live = online.seats(|seat| seat.account == partner).await?;
    let open = live.iter().find(|live| live.contest.status() == ContestStatus::Open);
    Ok(open.map(|live| live.contest.id.number))
}

/// The bot that keeps the sparring partner's match open, and her seats on the ladders. In an older
/// game it only finishes her matches.
pub async fn house<'a>(online: &'a Online<'a>) -> Result<Option<House<'a>>> {
    let partner = Signer::dev(SPARRING_PARTNER)?;
    Ok(online.game.can(Ability::Matches).await?.then(|| House::new(online, partner, Policy::Offer)))
}
