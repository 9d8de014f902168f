//! Remedies in terms of this command's options, which the library knows nothing of.

use crate::error::{Error, Problem};

/// Gives the error the command's own hint, where there is one.
pub fn with_hint(error: Error) -> Error {
    match hint(error.problem()) {
        Some(hint) => error.with_hint(hint),
        None => error,
    }
}

pub fn hint(problem: &Problem) -> Option<String> {
    let hint = match problem {
        Problem::UnknownJob { kind, .. } if *kind == "hand" => "`miti hand jobs` lists them",
        Problem::UnknownJob { .. } => "`miti solitaire jobs` lists them",
        Problem::MissingParameter { parameter } if !parameter.starts_with('?') => {
            return Some(format!("give --param {}=VALUE", &parameter[1..]));
        }
        Problem::MissingParameter { .. } => "give its value after the query",
        Problem::InvalidRequest { field, .. } => hint_for_field(field)?,
        Problem::UnknownDictionary { .. } => {
            "`miti dict list` shows those there are, and `miti import` makes one"
        }
        Problem::SetPhrase { .. } => "a game with --phrases takes set phrases, from both sides",
        Problem::NoMeanings { .. } => "`miti import --download meanings` adds them",
        Problem::WouldLose { .. } => "nothing was removed; --yes removes them with it",
        Problem::UnchangedWord { .. } => "`miti word list` shows your changes",
        Problem::NotAWordList { .. } => {
            "--columns says which column has the words, and `miti import --help` lists the formats"
        }
        Problem::UnknownEncoding { .. } => "nothing was imported; name its encoding with --encoding",
        Problem::UnsureColumns { .. } => {
            "nothing was imported; say what each column is, as in --columns word,pinyin,-,meaning"
        }
        Problem::UnsureTable { .. } => "nothing was imported; choose one with --table",
        Problem::MostlyBad { .. } => {
            "nothing was imported; correct that with --columns or --encoding, or take the rest with --skip-bad"
        }
        Problem::LinksIgnored { .. } => "--dict contest keeps them",
        Problem::NotIdioms { .. } => {
            "to leave such words out, run `miti import --undo`, and then add --update-only or --dict NAME"
        }
        Problem::UnknownImport { .. } | Problem::NoImport => "`miti import --list` shows those there are",
        Problem::UnknownGame { .. } | Problem::NoUnfinishedGame | Problem::GameOver { .. } => {
            "`miti solitaire games` lists them"
        }
        Problem::InUse { what } if what.starts_with("job") => {
            "watch it with: miti sql \"SELECT * FROM jobs\""
        }
        Problem::NoShards => "name the databases that ran with --shard",
        Problem::NeedsWrite => "add --write to allow it",
        Problem::NotADatabase | Problem::ForeignDatabase => "choose another path with --db",
        Problem::NewerDatabase { .. } => "upgrade miti, or choose another database with --db",
        Problem::CannotOpen => "check the path and its permissions, or choose another with --db",
        Problem::ReadOnly => "make it writable, or choose another with --db",
        Problem::DamagedData { .. } => {
            "`miti db check --repair` derives the data again; a corrupt file needs a backup or `sqlite3 FILE .recover`"
        }
        Problem::DownloadFailed { .. } => {
            "nothing was imported; try again, set HTTPS_PROXY, or use --mirror URL or a longer --timeout"
        }
        Problem::ServerRefused { .. } => "check the token: --token, or MITI_TOKEN",
        Problem::ServerSilent { .. } => "try again, or raise --timeout",
        Problem::ServerDisagrees { .. } => {
            "import the contest's own list with `miti import --dict contest idiom.json`, and play with --dict contest"
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

fn hint_for_field(field: &str) -> Option<&'static str> {
    Some(match field {
        "pattern" => "write ? for a character, and add --initial or --final",
        "theme" => "`miti themes` lists them, and --about takes any words",
        "symbols" => "drop --symbols or --rules",
        "port" => "check --host, or choose another --port; 0 picks a free one",
        "length" => "drop --length",
        "columns" => "check --columns; --dry-run without it shows the file's columns",
        "table" => "check --table",
        "memory_mb" => "lower --memory-mb",
        "values" => "put the whole query in quotes",
        "tiles" => "drop --tiles, or use --space all",
        "live" => "drop --live",
        "forms" => "drop --forms",
        "contains" => "check --contains",
        "suit_order" => "the order names the suits m, p, s and z; --letters says what is written for them",
        "no_red" => "drop --no-red",
        "backend" => "drop --backend to use the fastest that it has",
        _ => return None,
    })
}
