//! `miti import`

use std::path::PathBuf;
use std::time::Duration;

use super::context::Context;
use super::exit::Exit;
use super::ui;
use super::ui::numbers::{count, parse_seconds};
use crate::api::editing::ImportSource;
use crate::dictionary::download::{Downloader, Upstream};
use crate::dictionary::import::{ImportReport, Options};
use crate::dictionary::spool::spool;
use crate::error::{Error, Problem, Result};

/// Load word lists into a dictionary
///
/// Formats are recognised by content: chinese-xinhua's JSON and CSV files, the solitaire contest's
/// and the original Wordle solver's JSON, handle's lists, THUOCL, phrase-pinyin-data, plain word
/// lists, JSON Lines, and CSV or TSV with English or Chinese headers or none, in UTF-8, UTF-16 or
/// GB18030. All files load in one transaction, and importing twice changes nothing.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti import --download meanings
  miti import --download xinhua --mirror https://proxy.example/https://raw.githubusercontent.com
  miti import chinese-xinhua/
  miti import --dict contest idiom.json
  miti import --update-only THUOCL_chengyu.txt")]
pub struct Args {
    /// Files or folders; - is standard input [default: the built-in lists]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fetch and load a project's files at a pinned commit
    ///
    /// Each file is checked against its git blob id. The proxy is chosen as curl chooses it, from
    /// https_proxy, http_proxy, all_proxy and no_proxy. The system's certificates are trusted, and
    /// those in SSL_CERT_FILE and SSL_CERT_DIR.
    #[arg(long, value_name = "PROJECT")]
    download: Option<Upstream>,
    /// What to put in place of https://raw.githubusercontent.com: another server, or a prefix
    /// followed by that address
    #[arg(long, value_name = "URL", requires = "download")]
    mirror: Option<String>,
    /// Give up a download that stays silent this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    timeout: Duration,
    /// Fail on a bad record instead of skipping it
    #[arg(long)]
    strict: bool,
    /// Add no idioms; only update those that the dictionary has
    #[arg(long)]
    update_only: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let loads_built_in = self.download.is_none() && self.files.is_empty();
        let database = if loads_built_in { context.database_without_news() } else { context.database() }?;
        database.require_writable()?;
        let sources = self.sources()?;
        let report = if loads_built_in {
            database.import_built_in()?
        } else {
            let options = Options { strict: self.strict, update_only: self.update_only };
            database.import_all(&sources, options).map_err(hint_at_strict)?
        };
        context.print(&report, || {
            format!("imported {} into {}: {}", count(report.imported), context.dict, details(&report))
        })?;
        Ok(Exit::Done)
    }

    /// Receives every download and pipe before the first is loaded, so that the database is not locked meanwhile.
    fn sources(&self) -> Result<Vec<ImportSource>> {
        let mut sources = Vec::new();
        if let Some(upstream) = self.download {
            let downloader = Downloader::new(self.mirror.as_deref(), self.timeout);
            for &pinned in upstream.files() {
                let download = downloader.request(pinned)?;
                let bar = ui::progress::download_bar(pinned.name, download.length);
                let file = pinned.receive(bar.wrap_read(download.body))?;
                sources.push(ImportSource::Received { name: pinned.name.to_owned(), file });
            }
        }
        if self.files.iter().any(|path| path == "-") {
            let name = "standard input";
            sources
                .push(ImportSource::Received { name: name.to_owned(), file: spool(name, std::io::stdin())? });
        }
        for path in self.files.iter().filter(|path| *path != "-") {
            sources.push(ImportSource::at(path)?);
        }
        Ok(sources)
    }
}

/// A fault of one record fails only a strict import.
fn hint_at_strict(error: Error) -> Error {
    match error.problem() {
        Problem::MiscountedPinyin { .. } => {
            error.with_hint("fix the line, or drop --strict to derive the reading")
        }
        Problem::BadRecord { .. } | Problem::InvalidWord { .. } | Problem::InvalidPinyin { .. } => {
            error.with_hint("fix the line, or drop --strict to skip it")
        }
        _ => error,
    }
}

fn details(report: &ImportReport) -> String {
    let parts = [
        (report.added, "new"),
        (report.updated, "updated"),
        (report.repaired, "repaired"),
        (report.restored, "restored"),
        (report.duplicates, "repeated"),
        (report.skipped, "skipped"),
    ];
    ui::joined(parts.map(|(number, what)| format!("{} {what}", count(number))), ", ")
}
