//! Telling the user how far a transaction has come, and how long the rest should take.

use crate::{output::Output, render::span};
use chimera_client::{Pace, Progress};
use indicatif::ProgressBar;
use std::time::Duration;

pub struct Stages<'a> {
    out: Output,
    intent: &'a str,
    pace: Pace,
    /// The block that was last said to hold it, and the line that says so.
    shown: Option<(Option<u32>, ProgressBar)>,
}

impl<'a> Stages<'a> {
    pub fn new(out: Output, intent: &'a str, pace: Pace) -> Self {
        Self { out, intent, pace, shown: None }
    }

    pub fn show(&mut self, progress: &Progress) {
        let intent = self.intent;
        let (block, text) = match progress {
            Progress::Sent => {
                let wait = about(self.pace.inclusion);
                (None, format!("`{intent}` is sent. Waiting for a block{wait}"))
            }
            Progress::Included(inclusion) => {
                let (number, wait) = (inclusion.block.number, about(self.pace.finality));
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

/// Such as `, about 30s`, or nothing for what takes no time.
pub fn about(wait: Duration) -> String {
    match wait.as_secs() {
        0 => String::new(),
        seconds => format!(", about {}", span(seconds)),
    }
}
