//! Works out every credit and every change of the pot, and compares them with the logged ones.

use super::{Audit, Report};
use chimera_play::{Ability, Contest};
use chimera_rules::{
    Set, Side,
    protocol::{Address, Amount, CardId, Request, Work, share},
};
use std::{collections::BTreeMap, mem};

const RULES: &str = "the rulebook";

/// Sums saturate, since a damaged log may hold any amount.
#[derive(Default)]
pub(super) struct Books {
    /// What each account was credited in this block, and what it should have been.
    credits: BTreeMap<Address, (Amount, Amount)>,
    pot: Amount,
    pub logged_pot: Amount,
}

impl Books {
    pub fn note_credit(&mut self, account: Address, amount: Amount) {
        let (logged, _) = self.credits.entry(account).or_default();
        *logged = logged.saturating_add(amount);
    }

    pub fn owe(&mut self, account: Address, amount: Amount) {
        let (_, owed) = self.credits.entry(account).or_default();
        *owed = owed.saturating_add(amount);
    }

    pub fn add_to_pot(&mut self, amount: Amount) {
        self.pot = self.pot.saturating_add(amount);
    }

    /// Ends a block. The next starts from the logged pot, so that a difference is reported once.
    pub fn balance(&mut self, block: u32, report: &mut Report) {
        for (account, (logged, owed)) in mem::take(&mut self.credits) {
            report.credits += u64::from(logged > 0);
            let subject = format_args!("what {account} was credited in block {block}");
            report.compare(subject, logged, RULES, owed);
        }
        let pot = mem::replace(&mut self.pot, self.logged_pot);
        report.compare(format_args!("the pot after block {block}"), self.logged_pot, RULES, pot);
    }
}

impl Audit {
    pub(super) fn book_request(&mut self, request: &Request, report: &mut Report) {
        match request.work {
            // A game that can't refund a mint has no reason to hold its price.
            Work::Mint { set, count } if !self.can(Ability::Voiding) => self.book_price(set, count),
            Work::Draw { tournament, pot, .. } => {
                let (taken, held) =
                    (pot.saturating_add(request.fee), mem::take(&mut self.books.pot));
                let subject = format_args!("tournament {tournament}'s pot and fee");
                report.compare(subject, taken, RULES, held);
            }
            _ => {}
        }
    }

    pub(super) fn book_settlement(&mut self, request: &Request, settler: Address) {
        self.books.owe(settler, request.fee);
        if let Work::Mint { set, count } = request.work
            && self.can(Ability::Voiding)
        {
            self.book_price(set, count);
        }
    }

    pub(super) fn book_refund(&mut self, &Request { by, fee, ref work, .. }: &Request) {
        match *work {
            Work::Mint { set, count } => {
                self.books.owe(by, fee.saturating_add(self.settings.price(set, count)));
            }
            Work::Craft { .. } | Work::Challenge { .. } | Work::Ladder { .. } => {
                self.books.owe(by, fee)
            }
            Work::Draw { pot, .. } => self.books.add_to_pot(pot.saturating_add(fee)),
            // A duel's fee is part of its opener's payout.
            Work::Duel { .. } => {}
        }
    }

    pub(super) fn book_payouts(&mut self, contest: &Contest) {
        for (side, payout) in Side::BOTH.into_iter().zip(contest.payouts(&self.settings)) {
            if let Some(account) = contest.account(side) {
                self.books.owe(account, payout);
            }
        }
    }

    pub(super) fn book_sale(
        &mut self,
        id: CardId,
        seller: Address,
        price: Amount,
        logged_royalty: Amount,
        report: &mut Report,
    ) {
        let royalty = share(price, self.settings.royalty);
        let subject = format_args!("the royalty on card {id} in block {}", self.now.block);
        report.compare(subject, logged_royalty, RULES, royalty);
        self.books.owe(seller, price - royalty);
        if self.gabimon.contains_key(&id) {
            self.books.add_to_pot(royalty);
        } else {
            self.books.owe(self.owner, royalty);
        }
    }

    fn book_price(&mut self, set: Set, count: u8) {
        let price = self.settings.price(set, count);
        let for_pot = if set == Set::Gabimon { share(price, self.settings.pot_share) } else { 0 };
        self.books.add_to_pot(for_pot);
        self.books.owe(self.owner, price - for_pot);
    }
}
