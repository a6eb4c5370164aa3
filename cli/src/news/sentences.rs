//! A sentence for every type of event. The match has no default, so a new type needs its own.

use super::{Names, News};
use crate::{
    output::plural,
    render::{date, span},
};
use chimera_play::{
    address::abbreviated,
    json::Money,
    view::{EventFields, OfferFields, RequestKind},
};
use chimera_rules::{
    Set, Side,
    protocol::{Address, Time},
};

/// The sentence, without its full stop.
#[rustfmt::skip]
pub fn tell(news: &News, fields: &EventFields, names: &Names) -> String {
    use EventFields::*;
    let who = |&address: &Address| names.account(address);
    let card = |&id: &u32| names.card(id);
    let money = |&amount: &Money| names.money(amount);
    let sides = Sides([0, 1].map(|side| news.players.get(side)?.as_ref().map(who)));
    let (first, second) = (sides.name(Side::First), sides.name(Side::Second));
    match fields {
        Minted { card, owner, name, forged: false, .. } => format!("{} minted #{card} {name}", who(owner)),
        Minted { card, owner, name, forged: true, .. } => format!("{} forged #{card} {name}", who(owner)),
        Copied { card, owner, name, .. } => format!("#{card} {name} was copied from the game before, for {}", who(owner)),
        Restored { card, owner, name, .. } => format!("#{card} {name} was restored to {}", who(owner)),
        Transfer { card: id, from: Some(from), to: Some(to) } => format!("{} gave {} to {}", who(from), card(id), who(to)),
        Transfer { card: id, from: Some(from), to: None } => format!("{} burned {}", who(from), card(id)),
        Transfer { card: id, from: None, to } => format!("{} received {}", to.as_ref().map_or("Nobody".into(), who), card(id)),
        Approval { card: id, owner, operator, approved } => {
            let verb = if *approved { "lets" } else { "no longer lets" };
            format!("{} {verb} {} transfer {}", who(owner), who(operator), id.as_ref().map_or("all their cards".into(), card))
        }
        ConditionChanged { card: id, wear, levels_gained: 0 } => format!("The wear of {} is now {wear}", card(id)),
        ConditionChanged { card: id, levels_gained, .. } => format!("In all, {} has gained {}", card(id), plural(levels_gained, "level")),

        Offered { card: id, price: Some(price) } => format!("{first} offered {} for {}", card(id), money(price)),
        Offered { card: id, price: None } if news.cause.is_some() => format!("The offer of {} by {first} lapsed, as the card won a prize", card(id)),
        Offered { card: id, price: None } => format!("{first} took {} off sale", card(id)),
        Sold { card: id, seller, buyer, price, royalty } => {
            format!("{} sold {} to {}: price {}, royalty {}", who(seller), card(id), who(buyer), money(price), money(royalty))
        }

        DuelOpened { duel, set, offer } => opening(&format!("{} duel {duel}", title(*set)), offer, names),
        DuelCancelled { duel, deadline } => format!("{first} cancelled duel {duel}, which expires at {}", utc(*deadline)),
        DuelAccepted { duel, acceptance, .. } => format!("{} accepted duel {duel} against {first}", who(&acceptance.accepter)),
        DuelRevealed { duel, .. } => format!("{first} revealed their deck in duel {duel} against {second}"),
        DuelFought { duel, winner, fame, .. } => sides.result(*winner, &format!("in duel {duel}"), *fame),
        DuelClosed { duel, forfeited } => sides.closing(&format!("duel {duel}"), forfeited.then_some(Side::First)),
        DuelVoided { duel } => format!("The dice of duel {duel} never came, so {first} and {second} were refunded"),

        MatchOpened { r#match: id, offer, window, .. } => {
            format!("{}, with {} a move", opening(&format!("match {id}"), offer, names), span((*window).into()))
        }
        MatchCancelled { r#match: id, deadline } => format!("{first} cancelled match {id}, which expires at {}", utc(*deadline)),
        MatchAccepted { r#match: id, acceptance } => format!("{} accepted match {id} against {first}", who(&acceptance.accepter)),
        MatchRevealed { r#match: id, .. } => format!("{first} revealed their deck in match {id} against {second}"),
        MatchAdvanced { r#match: id, .. } => format!("The moves of {first} and {second} in match {id} were recorded"),
        MatchHurried { r#match: id, against, deadline } => {
            format!("{} must move in match {id} against {} by {}", sides.name(*against), sides.name(against.other()), utc(*deadline))
        }
        MatchLastCall { r#match: id, ends } => format!("Match {id} of {first} and {second} is in its last call, until block {ends}"),
        MatchSettled { r#match: id, winner, fame, .. } => sides.result(*winner, &format!("in match {id}"), *fame),
        MatchClosed { r#match: id, forfeited_by } => sides.closing(&format!("match {id}"), *forfeited_by),

        LadderFought { request, set, entrant, rival, winner, .. } => {
            let fight = format!("in fight {request} of the {} ladder", title(*set));
            match winner {
                Some(Side::Second) => format!("{} defended their seat against {} {fight}", who(rival), who(entrant)),
                _ => Sides([entrant, rival].map(|it| Some(who(it)))).result(*winner, &fight, 0),
            }
        }
        LadderSeated { set, entrant, .. } => format!("{} took a seat on the {} ladder, with nobody to fight yet", who(entrant), title(*set)),
        ChallengeFought { request, winner } => {
            format!("{first} {} challenge {request} against wild monsters", winner.map_or("drew", |side| ["won", "lost"][side.index()]))
        }

        TournamentDrawn { tournament, champion, prizes, .. } => {
            let champion = champion.map_or("no champion".into(), |number| format!("Gabimon number {number} as champion"));
            let won = news.prize.map(|prize| format!(". This card won {}", money(&prize))).unwrap_or_default();
            format!("Tournament {tournament} ended with {} and {champion}{won}", plural(prizes.len(), "prize"))
        }
        PrizeClaimed { card: id, owner, amount } => format!("{} got {} in prize money for {}", who(owner), money(amount), card(id)),
        Sponsored { sponsor, amount } => format!("{} added {} to the tournament's pot", who(sponsor), money(amount)),
        PotChanged { pot } => format!("The tournament's pot is now {}", money(pot)),

        Credited { account, amount } => format!("{} was credited {}", who(account), money(amount)),
        Withdrawn { account, amount } => format!("{} withdrew {}", who(account), money(amount)),
        PaidTo { account, to, amount } => format!("The {} that {} withdrew went to {}", money(amount), who(account), who(to)),
        Named { account, name: Some(name) } => format!("{} took the name {name}", abbreviated(*account)),
        Named { account, name: None } => format!("{} removed their name", abbreviated(*account)),

        Requested { request, kind, account, .. } => format!("{} made request {request}, for {}", who(account), work(*kind)),
        RoundVerified { round, .. } => format!("Round {round} of the beacon was verified"),
        Settled { request, settler, .. } => format!("{} settled request {request}", who(settler)),
        QueueVoided { through } => format!("The queue was voided, up to request {through}"),
        Refunded { request } => format!("The dice of request {request} never came, so it was refunded"),

        Deployed { owner } => format!("{} deployed the game", who(owner)),
        Configured { version, .. } => format!("The game began, on protocol {version}"),
        PredecessorNamed { predecessor, cards } => {
            format!("The game succeeds that at {}, which had {}", abbreviated(*predecessor), plural(cards, "card"))
        }
        CopiedThrough { newest } => format!("The cards up to #{newest} have been copied from the game before"),
        BeaconProposed { effective_at } => format!("The owner proposed another beacon, from {}", utc(*effective_at)),
        BeaconAdopted { round } => format!("The game took another beacon, at its round {round}"),
    }
}

/// The names of a fight's sides. The second is missing until someone accepts.
struct Sides([Option<String>; 2]);

impl Sides {
    fn name(&self, side: Side) -> &str {
        self.0[side.index()].as_deref().unwrap_or("someone")
    }

    fn result(&self, winner: Option<Side>, place: &str, fame: u32) -> String {
        let Some(side) = winner else {
            return format!(
                "{} drew with {} {place}",
                self.name(Side::First),
                self.name(Side::Second)
            );
        };
        let gain = if fame > 0 { format!(", for {fame} fame") } else { String::new() };
        format!("{} beat {} {place}{gain}", self.name(side), self.name(side.other()))
    }

    fn closing(&self, contest: &str, forfeited_by: Option<Side>) -> String {
        let opener = self.name(Side::First);
        match (forfeited_by, &self.0[1]) {
            (Some(late), _) => {
                format!("{} forfeited {contest} to {}", self.name(late), self.name(late.other()))
            }
            (None, Some(accepter)) => {
                format!("{opener} and {accepter} were refunded, as {contest} never began")
            }
            (None, None) => format!("Nobody accepted {contest}, so {opener} was refunded"),
        }
    }
}

fn opening(contest: &str, offer: &OfferFields, names: &Names) -> String {
    let opener = names.account(offer.opener);
    let stake = match offer.stake {
        Money(0) => "no stake".into(),
        stake => format!("{} a side", names.money(stake)),
    };
    match offer.opponent {
        Some(invited) => {
            format!("{opener} invited {} to {contest}, for {stake}", names.account(invited))
        }
        None => format!("{opener} opened {contest}, for {stake}"),
    }
}

fn title(set: Set) -> &'static str {
    match set {
        Set::Natomon => "Natomon",
        Set::Elemental => "Elemental",
        Set::Gabimon => "Gabimon",
    }
}

fn work(kind: RequestKind) -> &'static str {
    match kind {
        RequestKind::Mint => "a mint",
        RequestKind::Fuse => "a fusion",
        RequestKind::Evolve => "an evolution",
        RequestKind::Duel => "a duel",
        RequestKind::Challenge => "a challenge",
        RequestKind::Draw => "the tournament's draw",
        RequestKind::Ladder => "a ladder fight",
    }
}

fn utc(time: Time) -> String {
    format!("{} UTC", date(time))
}
