//! `miti import`

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use super::ui::numbers::{count, parse_seconds};
use super::{Context, Exit, ui};
use crate::dictionary::download::{Downloader, Upstream};
use crate::dictionary::import::{self, Options};
use crate::error::{Error, Result};
use crate::solitaire::tables::refresh_labels;

const WARNINGS_SHOWN: u64 = 50;

/// Load word lists into a dictionary
///
/// Formats are recognised by content: chinese-xinhua's JSON and CSV files, the solitaire contest's
/// and the original Wordle solver's JSON, handle's lists, THUOCL, phrase-pinyin-data, plain word
/// lists, JSON Lines, and CSV or TSV with English or Chinese headers or none, in UTF-8, UTF-16 or
/// GB18030. All files load in one transaction, and importing twice changes nothing.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti import --download xinhua
  miti import chinese-xinhua/
  miti import --dict contest idiom.json
  miti import --update-only THUOCL_chengyu.txt")]
pub struct Args {
    /// Files or folders; - is standard input [default: the built-in lists]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fetch and load a project's files at a pinned commit
    #[arg(long, value_name = "PROJECT")]
    download: Option<Upstream>,
    /// A server to use in place of https://raw.githubusercontent.com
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
        let mut store = context.store()?;
        store.require_saved()?;
        let mut received = self.fetch()?;
        if self.files.iter().any(|path| path == "-") {
            received.push(("standard input", import::spool("standard input", std::io::stdin())?));
        }
        let mut warnings = 0;
        let mut warn = |error: Error| {
            warnings += 1;
            if warnings <= WARNINGS_SHOWN {
                ui::note(format!("warning: {}", crate::text::printable(&error.to_string())));
            }
        };
        let report = if self.files.is_empty() && received.is_empty() {
            import::builtin_lists(&store, &context.dict)?
        } else {
            let options = Options { strict: self.strict, update_only: self.update_only };
            import::run(&store, &context.dict, options, &mut warn, |importer| {
                received.iter().try_for_each(|(name, file)| importer.stream(name, file))?;
                self.files.iter().filter(|path| *path != "-").try_for_each(|path| importer.path(path))
            })?
        };
        refresh_labels(&mut store)?;
        if warnings > WARNINGS_SHOWN {
            ui::note(format!("and {} more warnings", count(warnings - WARNINGS_SHOWN)));
        }
        context.print(&report, || {
            let parts = [
                (report.added, "new"),
                (report.updated, "updated"),
                (report.repaired, "repaired"),
                (report.duplicates, "repeated"),
                (report.skipped, "skipped"),
            ];
            format!(
                "imported {} into {}: {}",
                count(report.imported),
                context.dict,
                ui::joined(parts.map(|(number, what)| format!("{} {what}", count(number))), ", ")
            )
        })?;
        Ok(Exit::Done)
    }

    /// Fetches every file before the first is loaded, so that the database is not locked meanwhile.
    fn fetch(&self) -> Result<Vec<(&'static str, File)>> {
        let Some(upstream) = self.download else { return Ok(Vec::new()) };
        let downloader = Downloader::new(self.mirror.as_deref(), self.timeout);
        let fetch_file = |file| {
            let download = downloader.request(file)?;
            let bar = ui::progress::download_bar(file.name, download.length);
            Ok((file.name, file.receive(bar.wrap_read(download.body))?))
        };
        upstream.files().into_iter().map(fetch_file).collect()
    }
}
