//! `miti solitaire certify`

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::options::{GameSoFar, House};
use crate::api::jobs::JobKind;
use crate::api::solitaire::{Certificate, CertificateRequest};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::jobs::TimeLimit;
use crate::cli::output_file::OutputFile;
use crate::cli::ui;
use crate::cli::ui::numbers::count;
use crate::error::Result;

/// Write out proofs, for the manual's check_proof.py to check
///
/// It proves the nodes named, or else the position after the idioms, or else every node. The idioms count as played.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire certify --tier 2 --output everyday.proof
  miti solitaire certify --tier 3 --rule tone --node ma3 --output ma.proof")]
pub struct Args {
    #[command(flatten)]
    game: GameSoFar,
    /// A syllable or character from which play starts; may be repeated
    #[arg(long = "node", value_name = "NODE")]
    nodes: Vec<String>,
    #[command(flatten)]
    house: House,
    /// The most memory for the search, besides the proofs themselves
    #[arg(long, value_name = "N", default_value_t = CertificateRequest::default().memory_mb)]
    memory_mb: u32,
    #[command(flatten)]
    limit: TimeLimit,
    /// Write them to this file, unless nothing is proved
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let database = context.database_for_job(JobKind::Solve)?;
        let file = self.output.map(|path| OutputFile::new(&path, &database)).transpose()?;
        let certificate = database.solitaire_certify(&CertificateRequest {
            history: self.game.history()?,
            nodes: self.nodes,
            rule: self.game.linking.rule,
            house: self.house.rules(),
            memory_mb: self.memory_mb,
            max_seconds: self.limit.seconds(),
        })?;
        let Certificate { proof, proved, open } = &certificate;
        match file {
            None => context.print(&certificate, || proof.trim_end().to_owned())?,
            Some(file) => {
                // An earlier proof may have taken hours.
                if *proved > 0 {
                    file.replace(|mut file| Ok(file.write_all(proof.as_bytes())?))?;
                }
                context.print(&json!({"proved": proved, "open": open}), String::new)?;
            }
        }
        ui::note(format!("{} proved, {} open", count(*proved), count(*open)));
        Ok(if *open == 0 { Exit::Done } else { Exit::Paused })
    }
}
