//! Runs commands side by side, and keeps their output apart.

use crate::shell::target;
use anyhow::{Context, Result, ensure};
use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fs::{self, File},
    path::Path,
    process::{Command, Stdio},
    sync::{Mutex, mpsc},
    thread,
    time::Instant,
};

pub struct Job {
    pub name: String,
    pub command: Command,
    /// Otherwise the output is shown only if the job fails.
    pub shows_output: bool,
}

impl Job {
    pub fn new(name: String, command: Command) -> Self {
        Self { name, command, shows_output: false }
    }

    /// The output goes to a file, since a pipe would stay open for as long as any stray child lives.
    fn run(&mut self, logs: &Path) -> Result<()> {
        let path = logs.join(self.name.replace(|c: char| !c.is_alphanumeric(), "_") + ".log");
        let log = File::create(&path)?;
        self.command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let status = self.command.status().context("it did not start")?;
        let output = String::from_utf8_lossy(&fs::read(path)?).into_owned();
        ensure!(status.success(), "{output}{status}");
        if self.shows_output {
            print!("{output}");
        }
        Ok(())
    }
}

/// Starts with the jobs that took longest last time, so that none is left to run alone at the end.
pub fn run_all(mut jobs: Vec<Job>, at_once: usize) -> Result<()> {
    let logs = target().join("test-logs");
    let times_file = logs.join("milliseconds.json");
    fs::create_dir_all(&logs)?;
    let last_times: BTreeMap<String, u128> =
        serde_json::from_slice(&fs::read(&times_file).unwrap_or_default()).unwrap_or_default();
    jobs.sort_by_key(|job| Reverse(last_times.get(&job.name).copied().unwrap_or(u128::MAX)));

    let (count, queue) = (jobs.len(), Mutex::new(jobs.into_iter()));
    let next = || queue.lock().ok()?.next();
    let (mut times, mut failed) = (BTreeMap::new(), Vec::new());
    thread::scope(|scope| {
        let (report, reports) = mpsc::channel();
        for report in vec![report; at_once] {
            let logs = &logs;
            scope.spawn(move || {
                while let Some(mut job) = next() {
                    let start = Instant::now();
                    let result = job.run(logs);
                    _ = report.send((job.name, start.elapsed(), result));
                }
            });
        }
        for (done, (name, time, result)) in (1..).zip(reports) {
            let verdict = if result.is_ok() { "ok" } else { "FAILED" };
            println!("{done:>3}/{count} {verdict} {:>5.1} s  {name}", time.as_secs_f32());
            if let Err(error) = result {
                println!("{error:#}\n");
                failed.push(name.clone());
            }
            times.insert(name, time.as_millis());
        }
    });
    fs::write(times_file, serde_json::to_vec(&times)?)?;
    ensure!(failed.is_empty(), "see {} for what failed:\n{}", logs.display(), failed.join("\n"));
    Ok(())
}
