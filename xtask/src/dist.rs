//! Packs an archive whose `chimera dev` works as unpacked.

use crate::{
    node,
    shell::{cargo, command, root, run, target},
};
use anyhow::Result;
use std::{
    env::consts::{ARCH, OS},
    fs,
};

pub fn pack() -> Result<()> {
    node::check_tools()?;
    run(&mut cargo("build --locked --release"))?;
    let name = format!("chimera-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let (dist, project) = (target().join("dist"), root());
    let folder = dist.join(&name);
    fs::create_dir_all(&folder)?;

    for (source, name) in [
        (target().join("release/chimera"), "chimera"),
        (node::build()?, "chimera-devnet"),
        (project.join("README.md"), "README.md"),
        (project.join("LICENSE-MIT"), "LICENSE-MIT"),
        (project.join("LICENSE-APACHE"), "LICENSE-APACHE"),
        (project.join("devnet/NOTICE"), "NOTICE"),
        (project.join("contracts/dist/chimera.contract"), "chimera.contract"),
    ] {
        fs::copy(source, folder.join(name))?;
    }
    run(command("cp", "-R docs").arg(&folder))?;
    let archive = dist.join(format!("{name}.tar.gz"));
    run(command("tar", "-czf").arg(&archive).arg("-C").arg(&dist).arg(&name))?;
    println!("{}", archive.display());
    Ok(())
}
