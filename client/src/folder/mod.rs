//! The folder that holds a deployment's settings, and its user's keys and unfinished business.

pub mod files;
pub mod journal;
pub mod keys;
pub mod outbox;
mod previous;
pub mod seats;
pub mod secrets;
mod turn;

use crate::{Deployment, Error, Result};
use nix::unistd::geteuid;
use std::{
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(dir: PathBuf) -> Self {
        Self(dir)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn deployment_file(&self) -> PathBuf {
        self.0.join("deployment.json")
    }

    /// A deployment that was sent, and whose fate is not yet known.
    pub fn draft_file(&self) -> PathBuf {
        self.0.join("deploying.json")
    }

    fn accounts(&self) -> PathBuf {
        self.0.join("accounts")
    }

    fn duel_secrets(&self) -> PathBuf {
        self.0.join("duels")
    }

    fn seats(&self) -> PathBuf {
        self.0.join("matches")
    }

    fn journal(&self) -> PathBuf {
        self.0.join("pending")
    }

    fn turns(&self) -> PathBuf {
        self.0.join("turns")
    }

    pub(crate) fn watches(&self) -> PathBuf {
        self.0.join("watches")
    }

    pub fn database(&self) -> String {
        self.0.join("index.sqlite").to_string_lossy().into()
    }

    pub fn faucet(&self) -> PathBuf {
        self.0.join("faucet")
    }

    pub fn dev_build_log(&self) -> PathBuf {
        self.0.join("build.log")
    }

    pub fn dev_chain(&self) -> PathBuf {
        self.0.join("chain")
    }

    pub fn dev_log(&self) -> PathBuf {
        self.0.join("node.log")
    }

    /// The deployment that this folder is for, once there is one.
    pub fn deployment(&self) -> Result<Option<Deployment>> {
        let path = &self.deployment_file();
        let Ok(file) = path.metadata() else { return Ok(None) };
        // A private file that root made in a service's folder would lock the service out.
        if file.uid() == geteuid().as_raw()
            && let Err(error) = Deployment::migrate(path)
        {
            // A read-only folder still works, and its private URLs are still told to nobody.
            tracing::debug!(%error, "the deployment file stays as it is");
        }
        let unusable =
            |cause| Error::BadDeployment(format!("Can't use {}: {cause}", path.display()));
        Deployment::load(path).map(Some).map_err(unusable)
    }

    pub fn save_deployment(&self, deployment: &Deployment) -> Result<()> {
        files::create_private_dir(&self.0)?;
        deployment.save(&self.deployment_file())
    }
}
