//! The deployment's own row: its settings, its beacon and its totals.

use super::{Batch, Scale, column};
use crate::Error;
use chimera_rules::protocol::{Address, Amount, Beacon, Settings};
use sqlx::Row;

impl Batch<'_> {
    pub(super) async fn deploy(
        &mut self,
        owner: Address,
        settings: &Settings,
        beacon: &Beacon,
        reveal_window: Option<u32>,
    ) -> Result<(), Error> {
        self.accounts.insert(owner);
        self.run(sql!(
            "INSERT INTO game (id, owner, settings, beacon, pot, volume, next_draw_at,
                               deployed_block, deployed_at, reveal_window)
             VALUES (1, $1, $2, $3, $4, $4, 0, $5, $6, $7)",
            owner,
            Scale(settings),
            Scale(beacon),
            Amount::MIN,
            self.block,
            self.time,
            reveal_window,
        ))
        .await?;
        self.start_tournament_period().await
    }

    pub(super) async fn start_tournament_period(&mut self) -> Result<(), Error> {
        let game = self.row("deployment", sql!("SELECT settings FROM game")).await?;
        let settings: Settings = column::decode(game.try_get(0)?)?;
        let next_draw_at = self.time + u64::from(settings.tournament_period);
        self.totals.pot = Some(0);
        self.run(sql!("UPDATE game SET next_draw_at = $1", next_draw_at)).await
    }

    pub(super) async fn adopt_beacon(&mut self, beacon: &Beacon, round: u64) -> Result<(), Error> {
        self.totals.proposal = Some(None);
        self.run(sql!("UPDATE game SET beacon = $1", Scale(beacon))).await?;
        self.write_held().await?;
        self.run(sql!("UPDATE requests SET round = $1 WHERE ended_block IS NULL", round)).await
    }
}
