//! A program that pays once through the outbox's machine, on a chain that misbehaves.

use chimera_play::outbox::{
    BLOCKS_TO_INCLUDE, Delivery, Duties, GREATEST_TIP, LIFETIME, Look, RESEND_MS, Record, Stage,
    Step, pause_to_sign_again,
};
use chimera_rules::protocol::Address;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

const BLOCK_MS: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Transaction {
    /// Each signing differs from the last. Another program with the same key signs as 0.
    signing: u32,
    nonce: u32,
    born: u32,
}

/// One account's view of a chain, and a node with room for one transaction.
#[derive(Default)]
struct Chain {
    /// The transaction of each block after the first, if it has one.
    blocks: Vec<Option<Transaction>>,
    finalized: u32,
    pool: Option<Transaction>,
}

impl Chain {
    fn best(&self) -> u32 {
        self.blocks.len() as u32
    }

    fn nonce_at(&self, block: u32) -> u32 {
        self.blocks[..block as usize].iter().flatten().count() as u32
    }

    fn fits(&self, transaction: &Transaction) -> bool {
        transaction.nonce == self.nonce_at(self.best()) && self.best() < transaction.born + LIFETIME
    }

    fn free_nonce(&self) -> u32 {
        self.nonce_at(self.best()) + u32::from(self.pool.is_some_and(|held| self.fits(&held)))
    }

    fn submit(&mut self, transaction: Transaction) -> bool {
        let is_taken = self.fits(&transaction) && self.free_nonce() == transaction.nonce;
        if is_taken {
            self.pool = Some(transaction);
        }
        is_taken
    }

    fn make_block(&mut self) {
        let included = self.pool.take().filter(|held| self.fits(held));
        self.blocks.push(included);
    }
}

/// A program's journal, which outlives a reload, and its memory, which does not.
#[derive(Default)]
struct Program {
    saved: Option<Transaction>,
    saved_as_sent: bool,
    signings: u32,
    is_done: bool,
    delivery: Option<Delivery>,
}

#[derive(Clone, Copy, Debug)]
enum Incident {
    Look,
    /// The node acts on what it is sent, and the program is reloaded before it hears the reply.
    LookAndLoseReply,
    /// The node never gets what it is sent, which the program can't tell from a lost reply.
    LookAndLoseRequest,
    Reload,
    Block,
    /// So many empty blocks that a transaction expires.
    LongCrowd,
    Finality,
    Fork,
    NodeForgets,
    RivalSends,
}

impl Program {
    fn look(&mut self, chain: &mut Chain, incident: Incident, now: u64) {
        if self.is_done {
            return;
        }
        let transaction = *self.saved.get_or_insert_with(|| {
            self.signings += 1;
            let born = chain.finalized.max(chain.best().saturating_sub(LIFETIME / 2));
            Transaction { signing: self.signings, nonce: chain.free_nonce(), born }
        });
        let Transaction { nonce, born, .. } = transaction;
        let delivery =
            self.delivery.get_or_insert(Delivery::new(nonce, born, self.saved_as_sent, now));

        let (best, finalized) = (chain.best(), chain.finalized);
        let mut look =
            Look { best, finalized, awaited_nonce: chain.nonce_at(best), ..Look::default() };
        if delivery.must_search(&look) {
            let place = chain.blocks.iter().position(|held| *held == Some(transaction));
            look.found_in = place.map(|place| place as u32 + 1);
            look.is_nonce_final = chain.nonce_at(finalized) > nonce;
        }
        let step = delivery.see(&look, now);
        let is_unheard = matches!(incident, Incident::LookAndLoseRequest);
        let is_refused = step != Step::Wait && !is_unheard && !chain.submit(transaction);
        if matches!(incident, Incident::LookAndLoseReply) {
            self.delivery = None;
            return;
        }
        match step {
            Step::HandOver if is_refused => delivery.refused(chain.free_nonce(), now),
            Step::HandOver => delivery.handed_over(now),
            _ => {}
        }
        match delivery.stage() {
            Stage::Final => self.is_done = true,
            Stage::Dropped => (self.saved, self.saved_as_sent, self.delivery) = (None, false, None),
            stage => self.saved_as_sent = stage != Stage::Signed,
        }
    }
}

/// Plays the incidents, lets the chain behave from then on, and gives how often the program paid.
fn payments(incidents: &[Incident]) -> usize {
    let (mut chain, mut program, mut now) = (Chain::default(), Program::default(), 0);
    // Long enough for a transaction whose nonce has a gap before it to expire.
    let calm = [Incident::Look, Incident::Block, Incident::Finality].repeat(LIFETIME as usize + 20);
    for &incident in incidents.iter().chain(&calm) {
        now += BLOCK_MS;
        match incident {
            Incident::Look | Incident::LookAndLoseReply | Incident::LookAndLoseRequest => {
                program.look(&mut chain, incident, now);
            }
            Incident::Reload => program.delivery = None,
            Incident::Block => chain.make_block(),
            Incident::LongCrowd => chain.blocks.extend([None; LIFETIME as usize]),
            Incident::Finality => chain.finalized = chain.best(),
            Incident::Fork => {
                chain.blocks[chain.finalized as usize..].fill(None);
                chain.blocks.push(None);
            }
            Incident::NodeForgets => chain.pool = None,
            Incident::RivalSends => {
                let (nonce, born) = (chain.nonce_at(chain.best()), chain.best());
                chain.pool = Some(Transaction { signing: 0, nonce, born });
            }
        }
    }
    assert!(program.is_done, "the program is still waiting");
    chain.blocks.iter().flatten().filter(|transaction| transaction.signing > 0).count()
}

fn incident() -> impl Strategy<Value = Incident> {
    use Incident::*;
    prop_oneof![
        6 => Just(Look), 3 => Just(LookAndLoseReply), 2 => Just(LookAndLoseRequest), 3 => Just(Reload),
        4 => Just(Block), 1 => Just(LongCrowd), 1 => Just(Finality), 2 => Just(Fork),
        2 => Just(NodeForgets), 2 => Just(RivalSends),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(26), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn an_action_is_paid_exactly_once_whatever_happens(incidents in vec(incident(), 0..40)) {
        prop_assert_eq!(payments(&incidents), 1);
    }
}

#[test]
fn a_reload_or_a_lost_reply_at_any_stage_pays_once() {
    use Incident::*;
    let journey = [Look, Block, Look, Fork, Look, Look, Block, Look, Finality, Look];
    for place in 0..journey.len() {
        for mishap in [Reload, LookAndLoseReply, LookAndLoseRequest] {
            let incidents = [&journey[..place], &[mishap], &journey[place..]].concat();
            assert_eq!(payments(&incidents), 1, "{incidents:?}");
        }
    }
}

fn at(best: u32, awaited_nonce: u32) -> Look {
    Look { best, awaited_nonce, ..Look::default() }
}

fn sent(nonce: u32) -> Delivery {
    let mut delivery = Delivery::new(nonce, 0, false, 0);
    assert_eq!(delivery.see(&at(0, nonce), 0), Step::HandOver);
    delivery.handed_over(0);
    delivery
}

#[test]
fn only_a_first_refusal_of_an_unused_nonce_drops_a_transaction() {
    for (free_nonce, stage) in [(7, Stage::Dropped), (8, Stage::Sent)] {
        let mut delivery = Delivery::new(7, 0, false, 0);
        delivery.refused(free_nonce, 0);
        assert_eq!(delivery.stage(), stage);
    }
    assert_eq!(Delivery::new(7, 0, true, 0).see(&at(0, 7), 0), Step::Resend);
}

#[test]
fn nothing_is_sent_to_a_node_outside_its_lifetime() {
    for may_be_sent in [false, true] {
        for best in [99, 100 + LIFETIME] {
            assert_eq!(Delivery::new(0, 100, may_be_sent, 0).see(&at(best, 0), 0), Step::Wait);
        }
    }
}

#[test]
fn a_transaction_is_stuck_only_once_both_blocks_and_time_have_passed() {
    let mut delivery = sent(3);
    assert_eq!(delivery.see(&at(0, 3), 1), Step::Wait);
    assert_eq!(delivery.clone().see(&at(100, 3), 2), Step::Wait, "an instant chain");
    assert_eq!(delivery.clone().see(&at(0, 3), 60_000), Step::Resend, "a halted chain");
    for round in 1..=u32::from(GREATEST_TIP) + 2 {
        let now = 1 + u64::from(round) * RESEND_MS;
        let tip = round.min(GREATEST_TIP.into()) as u8;
        assert_eq!(
            delivery.see(&at(round * BLOCKS_TO_INCLUDE, 3), now),
            Step::Stuck { nonce: 3, tip }
        );
    }
}

#[test]
fn an_earlier_transaction_gets_twice_as_long_before_it_is_replaced() {
    let mut delivery = sent(3);
    delivery.see(&at(0, 2), 0);
    assert_eq!(delivery.see(&at(BLOCKS_TO_INCLUDE, 2), RESEND_MS), Step::Resend);
    assert_eq!(
        delivery.see(&at(2 * BLOCKS_TO_INCLUDE, 2), RESEND_MS),
        Step::Stuck { nonce: 2, tip: 1 }
    );
}

#[test]
fn patience_lasts_two_minutes_from_the_last_finalized_block() {
    let mut delivery = sent(0);
    delivery.see(&Look { finalized: 1, ..at(1, 0) }, 100_000);
    delivery.see(&Look { finalized: 1, ..at(9, 0) }, 200_000);
    assert!(!delivery.is_out_of_patience(219_999) && delivery.is_out_of_patience(220_000));
}

#[test]
fn an_action_is_signed_ten_times_at_most() {
    assert_eq!((pause_to_sign_again(9, 200), pause_to_sign_again(10, 200)), (Some(1800), None));
}

#[test]
fn a_match_sends_again_only_after_a_look_that_could_show_the_last_transaction() {
    for (succeeded, first_useful_look) in [(true, 500), (false, 3500)] {
        let mut duties = Duties::default();
        assert!(duties.begin());
        duties.looked(400);
        assert!(!duties.begin(), "one is on its way");
        duties.ended(succeeded, 500);
        duties.looked(first_useful_look - 1);
        assert!(!duties.begin(), "the look began too early");
        duties.looked(first_useful_look);
        assert!(duties.begin());
    }
}

fn record(contract: u8, sender: u8, intent: &str, pays: bool) -> Record<()> {
    let (contract, sender) = (Address([contract; 20]), Address([sender; 20]));
    Record { contract, sender, intent: intent.into(), pays, transaction: () }
}

#[test]
fn an_interrupted_transaction_is_resumed_only_by_its_own_account_game_and_intent() {
    let mint = record(1, 1, "mint natomon", true);
    let is_resumed = |contract, sender, intent| {
        mint.is_resumed_by(Address([contract; 20]), Address([sender; 20]), intent)
    };
    assert!(is_resumed(1, 1, Some("mint natomon")) && is_resumed(1, 1, None));
    assert!(!is_resumed(1, 1, Some("mint gabimon")));
    assert!(!is_resumed(2, 1, None) && !is_resumed(1, 2, None));
}

#[test]
fn a_later_transaction_supersedes_only_its_accounts_that_paid_nothing() {
    let unsell = record(1, 1, "unsell 7", false);
    assert!(record(1, 1, "sell 7 2", false).is_superseded_by(&unsell));
    assert!(!record(1, 1, "mint natomon", true).is_superseded_by(&unsell));
    assert!(!record(1, 2, "sell 8 2", false).is_superseded_by(&unsell));
    assert!(!record(2, 1, "sell 7 2", false).is_superseded_by(&unsell));
}
