//! `match play` and `match watch`.

use super::controls::{Controls, Order, Screen};
use crate::{
    commands::contest::view,
    failure::{self, fail, failure},
    online::Online,
    output::{self, Output},
    player::Player,
    render::span,
    service,
};
use anyhow::Result;
use chimera_client::{MatchSession, folder::seats};
use chimera_play::{
    Action, Contest,
    matches::{Phase, Plan, Route},
    view::BattleView,
};
use chimera_rules::{
    Side,
    protocol::{Address, Kind, MatchId},
};
use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;

#[derive(Args, Clone, Copy, Default)]
pub struct PlayFlags {
    /// Let the bot make every choice
    #[arg(long)]
    pub bot: bool,
    /// Send every move as a transaction, with a hurry
    #[arg(long)]
    no_relay: bool,
}

fn own_key(player: &Player<'_>, id: MatchId, contest: &Contest) -> Result<Address> {
    let me = player.own_address();
    contest.side_of(me).and_then(|side| contest.key(side)).ok_or_else(|| {
        let (name, watch) = (player.name(me), player.app.command(format!("match watch {id}")));
        failure!(
            "not_a_player",
            "{name} does not play in match {id}. Accept it, or watch it with `{watch}`."
        )
    })
}

pub async fn play(player: &Player<'_>, id: MatchId, flags: PlayFlags) -> Result<()> {
    let (out, sighting) = (player.app.out, player.game.read_match(id, u16::MAX).await?);
    if sighting.is_over() {
        return view::show(player, Kind::Match.id(id)).await;
    }
    let route = if flags.no_relay { Route::Chain } else { Route::Relay };
    let key = own_key(player, id, &sighting.contest)?;
    let mut session = player.play_match(&player.signer, id, key, route)?;
    if player.deployment.api.is_none() && !flags.no_relay {
        out.warn("This game names no API, and so no relay. Every move will be a transaction.");
    }
    let stop = service::stop_on_signal()?;
    let controls = (!flags.bot).then(|| Controls::new(out));
    let followed = stop.run_until_cancelled(follow(player, &mut session, controls)).await;
    if !followed.transpose()?.unwrap_or(false) {
        let again = player.app.own_command(format!("match play {id}"));
        fail!("interrupted", "{} Return with `{again}`.", risk_of_leaving(id));
    }
    conclude(player, &session).await
}

fn risk_of_leaving(id: MatchId) -> String {
    format!(
        "Match {id} goes on, and once you have moved you can forfeit if you stay away when hurried."
    )
}

pub async fn watch(online: &Online<'_>, id: MatchId) -> Result<()> {
    online.game.read_match(id, u16::MAX).await?;
    let mut session = MatchSession::watch(online.game.clone(), id, online.deployment.api())?;
    follow(online, &mut session, None).await?;
    conclude(online, &session).await
}

async fn conclude(online: &Online<'_>, session: &MatchSession) -> Result<()> {
    let Some(sighting) = session.client().sighting() else { return Ok(()) };
    if let Some(key) = session.client().side().and_then(|side| sighting.contest.key(side)) {
        seats::put_away(&online.folder, key)?;
    }
    view::conclude(online, &sighting.contest, online.game.settings().await?);
    Ok(())
}

/// Goes on until the match is over, or gives false if the player leaves. With no `controls`, the bot plays any seat.
async fn follow(
    online: &Online<'_>,
    session: &mut MatchSession,
    mut controls: Option<Controls>,
) -> Result<bool> {
    let out = online.app.out;
    let (mut status, mut screen) = (Status::new(out, session.id()), None::<Screen>);
    let mut shown_context = None;
    loop {
        if controls.is_none() {
            session.let_bot_play()?;
        }
        let (plan, client) = (session.plan(), session.client());
        let battle = client.fight().map(|fight| BattleView::new(fight, client.side()));
        if let (Some(battle), Some(sighting)) = (&battle, client.sighting()) {
            let context = sighting.contest.verifier(online.game.address()).map(|it| it.context);
            if std::mem::replace(&mut shown_context, context) != context && screen.take().is_some()
            {
                out.warn("A dropped block has replaced the acceptance, so the fight starts again.");
            }
            let screen = match &mut screen {
                Some(screen) => screen,
                empty => empty.insert(introduce(online, &sighting.contest).await),
            };
            screen.tell(battle);
            if let Some(Plan { phase: Phase::Choosing, side: Some(side), .. }) = plan {
                screen.ask(battle, side);
            }
        }
        let mut wants_line = false;
        if let Some(plan) = &plan {
            if plan.phase == Phase::Over {
                return Ok(true);
            }
            status.show(plan, session.is_sending());
            wants_line = plan.phase == Phase::Choosing;
        }

        let listening = controls.as_mut().filter(|controls| controls.is_live() || wants_line);
        let order = async {
            match listening {
                Some(controls) => controls.next(battle.as_ref()).await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            trouble = session.changed() => status.complain(trouble?),
            order = order => match order? {
                Order::Choose(choice) => match session.choose(battle.as_ref().map_or(0, |it| it.step), choice) {
                    Err(chimera_client::Error::Match(error)) => out.warn(error),
                    chosen => chosen?,
                },
                Order::Resign => session.resign()?,
                Order::TakeOffer => session.send_offered_action(),
                Order::Suspend => if let Some(controls) = &controls {
                    // Dropping the status line clears it from where the shell's prompt will be.
                    drop(status);
                    out.warn(format!("{} Return with `fg`.", risk_of_leaving(session.id())));
                    controls.suspend(screen.as_mut())?;
                    status = Status::new(out, session.id());
                },
                Order::Quit => return Ok(false),
            },
        }
    }
}

/// Prints both decks as the fight starts.
async fn introduce(online: &Online<'_>, contest: &Contest) -> Screen {
    online.learn_names(view::accounts(contest)).await;
    if !online.app.out.json {
        output::print(format!("\n{}\n", view::decks(online, contest)));
    }
    Screen::new(online.app.out, view::names(online, contest))
}

/// Says what the match waits for: on one line that changes in a terminal, and else when it changes.
struct Status {
    out: Output,
    id: MatchId,
    line: Option<ProgressBar>,
    said: &'static str,
    notice: Option<&'static str>,
    complaints: Vec<String>,
}

impl Status {
    fn new(out: Output, id: MatchId) -> Self {
        Self {
            out,
            id,
            line: out.is_interactive().then(|| out.status_line()),
            said: "",
            notice: None,
            complaints: Vec::new(),
        }
    }

    fn show(&mut self, plan: &Plan, is_sending: bool) {
        let is_news = std::mem::replace(&mut self.notice, plan.notice) != plan.notice;
        match plan.notice.filter(|_| is_news) {
            Some(notice) if self.out.json => {
                output::print(json!({ "type": "notice", "id": self.id, "message": notice }));
            }
            Some(notice) => self.out.warn(notice),
            None => {}
        }
        if let Some(line) = &self.line {
            return line.set_message(describe(plan, is_sending));
        }
        let is_routine =
            matches!(plan.phase, Phase::Choosing | Phase::Waiting) && plan.clock.is_none();
        if is_routine || std::mem::replace(&mut self.said, plan.message) == plan.message {
            return;
        }
        let Plan { phase, message, clock, .. } = plan;
        match self.out.json {
            true => output::print(
                json!({ "type": "phase", "id": self.id, "phase": phase, "message": message, "clock": clock }),
            ),
            false => self.out.note(message),
        }
    }

    /// Each kind of trouble is told once, though it is retried every few seconds.
    fn complain(&mut self, trouble: Option<chimera_client::Error>) {
        if let Some(error) = trouble.filter(|error| !self.complaints.contains(&error.code())) {
            self.complaints.push(error.code());
            self.out.warn(format!("{} Still trying.", failure::message(&error.into())));
        }
    }
}

fn describe(plan: &Plan, is_sending: bool) -> String {
    let mut parts = Vec::from_iter(plan.clock.map(|clock| match clock.seconds {
        0 => format!("[{} left]", output::plural(clock.blocks, "block")),
        seconds => format!("[{} left]", span(seconds)),
    }));
    parts.push(plan.message.into());
    let opponent = plan
        .side
        .map(Side::other)
        .filter(|_| matches!(plan.phase, Phase::Choosing | Phase::Waiting));
    let news = opponent.and_then(|opponent| match plan.connected {
        _ if plan.chosen[opponent.index()] => Some("They have chosen."),
        Some(connected) => (!connected[opponent.index()]).then_some("They are not connected."),
        None => None,
    });
    let prompt = match plan.offer {
        _ if is_sending => Some("A transaction is on its way."),
        Some(Action::CloseMatch { .. }) => Some("[c] Close"),
        Some(_) => Some("[h] Hurry them"),
        None => None,
    };
    parts.extend(news.into_iter().chain(prompt).map(String::from));
    parts.join(" ")
}
