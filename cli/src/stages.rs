//! Telling the user how far a transaction has come, and how long the rest should take.

use crate::{output::Output, render::span, service};
use chimera_client::{
    Pace, Progress,
    folder::{journal::HOW_TO_PICK_UP, outbox::News},
};
use indicatif::ProgressBar;
use std::time::Duration;

pub struct Stages {
    out: Output,
    /// The block that was last said to hold the transaction, and the line that says so.
    shown: Option<(Option<u32>, ProgressBar)>,
}

impl Stages {
    pub fn new(out: Output) -> Self {
        Self { out, shown: None }
    }

    pub fn tell(&mut self, intent: &str, news: News<'_>) {
        let out = self.out;
        if !matches!(news, News::Progress(..) | News::Saved) {
            self.shown = None;
        }
        match news {
            News::Resuming => out.note(format!("Picking up the interrupted `{intent}`.")),
            News::TookEffect { block } => {
                out.note(format!("It took effect in block {block}, so nothing more is paid."));
            }
            News::NeverTookEffect => out.note("It never took effect."),
            News::Saved => service::exit_on_interrupt(out, HOW_TO_PICK_UP),
            News::Progress(progress, pace) => self.show(intent, progress, pace),
        }
    }

    fn show(&mut self, intent: &str, progress: &Progress, pace: Pace) {
        let (block, text) = match progress {
            Progress::Sent => {
                let wait = about(pace.inclusion);
                (None, format!("`{intent}` is sent. Waiting for a block{wait}"))
            }
            Progress::Included(inclusion) => {
                let (number, wait) = (inclusion.block.number, about(pace.finality));
                let but = if inclusion.outcome.is_ok() { "" } else { ", but failed there" };
                let text = format!("`{intent}` is included in block {number}{but}");
                (Some(number), format!("{text}. Waiting for finality{wait}"))
            }
            Progress::Final(inclusion) => {
                self.shown = None;
                let number = inclusion.block.number;
                return self.out.note(format!("`{intent}` is final, in block {number}."));
            }
            Progress::Dropped(_) => {
                self.shown = None;
                return;
            }
        };
        match self.shown.as_ref().map(|(shown, _)| *shown) {
            Some(shown) if shown == block => return,
            Some(Some(old)) => self.out.note(format!("Block {old} was dropped. Nothing is lost.")),
            _ => {}
        }
        self.shown = Some((block, self.out.waiting(text)));
    }
}

/// The end of a sentence about a wait, such as `, about 30s`. A wait under a second gets none.
pub fn about(wait: Duration) -> String {
    match wait.as_secs() {
        0 => String::new(),
        seconds => format!(", about {}", span(seconds)),
    }
}
