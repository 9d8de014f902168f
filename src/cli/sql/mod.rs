//! `miti sql`

mod shell;

use std::io::IsTerminal;
use std::path::PathBuf;

use rusqlite::types::Value;
use serde_json::json;

use super::ui::rows::{Format, RowPrinter};
use super::{Context, Exit, ui};
use crate::dictionary::derived;
use crate::error::{Error, Result, quoted};
use crate::solitaire::tables::refresh_labels;
use crate::store::Store;
use crate::store::cookbook::{RECIPES, Recipe};
use crate::store::query::{self, MAX_SCRIPT_BYTES, Parameters, Permission};

/// Run SQL or a named query, or open a shell
///
/// The views idioms, syllables, edges and jobs are the place to start. `:dict` is bound to --dict.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti sql \"SELECT word, pinyin FROM idioms WHERE word LIKE '%马%' ORDER BY frequency DESC LIMIT 5\"
  miti sql 'SELECT word FROM edges WHERE rule = ? AND head = ?' char 龙 --csv
  miti sql --list
  miti sql rhymes --param word=画蛇添足")]
pub struct Args {
    /// SQL, or the name of a query from --list [default: standard input, or a shell on a terminal]
    #[arg(allow_hyphen_values = true)]
    query: Option<String>,
    /// Values for the query's ? parameters, or for those of a named query
    #[arg(value_name = "VALUE", allow_negative_numbers = true)]
    values: Vec<String>,
    /// Read the SQL from a file; - is standard input
    #[arg(short, long)]
    file: Option<PathBuf>,
    /// A value for :NAME; plain numbers are bound as numbers
    #[arg(short, long = "param", value_name = "NAME=VALUE")]
    params: Vec<String>,
    /// How to print the rows
    #[arg(long, default_value = "table")]
    format: Format,
    /// Short for --format csv
    #[arg(long, conflicts_with = "format")]
    csv: bool,
    /// Allow statements that change the database
    #[arg(long)]
    write: bool,
    /// List the named queries
    #[arg(long, conflicts_with_all = ["query", "file"])]
    list: bool,
}

/// What stays the same for every statement of a run or a shell.
struct Session<'a> {
    store: &'a mut Store,
    parameters: Parameters,
    permission: Permission,
    format: Format,
}

impl Args {
    pub fn run(mut self, context: &Context) -> Result<Exit> {
        if self.list {
            return list_recipes(context.json).map(|()| Exit::Done);
        }
        let script = self.script()?;
        let mut store = context.store()?;
        if script.as_ref().is_some_and(|script| script.contains(":dict") || Recipe::named(script).is_some()) {
            context.dictionary(&store)?;
        }
        let named = self.params.iter().map(|pair| parse_parameter(pair)).collect::<Result<Vec<_>>>()?;
        let mut session = Session {
            store: &mut store,
            parameters: Parameters {
                named: [("dict".to_owned(), context.dict.to_string().into())]
                    .into_iter()
                    .chain(named)
                    .collect(),
                positional: self.values.iter().map(|text| value_of(text)).collect(),
            },
            permission: if self.write { Permission::Write } else { Permission::Read },
            format: match () {
                () if context.json => Format::Json,
                () if self.csv => Format::Csv,
                () => self.format,
            },
        };
        match script {
            Some(script) if script.starts_with('.') => {
                ui::listed_lines(&script).try_for_each(|(_, line)| shell::run_line(&mut session, line))?
            }
            Some(script) => session.run(&script)?,
            None => shell::run(session)?,
        }
        if !store.is_autocommit() {
            return Err(Error::input("a transaction was left open, and has been rolled back")
                .with_hint("end it with COMMIT"));
        }
        Ok(Exit::Done)
    }

    /// `None` asks for the shell.
    fn script(&mut self) -> Result<Option<String>> {
        let read = |path: &std::path::Path| ui::read_file(path, MAX_SCRIPT_BYTES as u64).map(Some);
        match (&self.file, self.query.take()) {
            (Some(file), first_value) => {
                self.values.splice(..0, first_value);
                read(file)
            }
            (None, None) if std::io::stdin().is_terminal() => Ok(None),
            (None, Some(flag)) if flag.len() > 1 && flag.starts_with('-') && !flag.contains('\n') => {
                Err(Error::input(format!("there is no option {}", quoted(&flag)))
                    .with_hint("see `miti sql --help`"))
            }
            (None, Some(query)) if query != "-" => Ok(Some(query)),
            (None, _) => read("-".as_ref()),
        }
    }
}

impl Session<'_> {
    fn run(&mut self, script: &str) -> Result<()> {
        let recipe = Recipe::named(script.trim().trim_end_matches(';'));
        let mut parameters = self.parameters.clone();
        let mut defaults =
            recipe.iter().flat_map(Recipe::defaults).map(parse_parameter).collect::<Result<Vec<_>>>()?;
        if parameters.positional.len() > defaults.len() && !script.contains('?') {
            return Err(Error::input("there are more values than the query has parameters")
                .with_hint("put the whole query in quotes"));
        }
        defaults
            .iter_mut()
            .zip(&parameters.positional)
            .for_each(|(default, given)| default.1 = given.clone());
        parameters.named.splice(..0, defaults);
        let mut printer = RowPrinter::new(self.format);
        let sql = recipe.map_or(script, |recipe| recipe.sql);
        let changed = query::run(self.store, sql, &parameters, self.permission, &mut printer)
            .inspect_err(|_| printer.abandon())?;
        if changed > 0 {
            ui::note(format!("rows changed: {changed}"));
            derived::refresh(self.store)?;
            refresh_labels(self.store)?;
        }
        printer.finish()
    }
}

fn list_recipes(as_json: bool) -> Result<()> {
    if as_json {
        let describe = |recipe: &Recipe| {
            json!({
                "name": recipe.name,
                "description": recipe.description(),
                "sql": recipe.sql,
            })
        };
        return ui::say_json(&RECIPES.iter().map(describe).collect::<Vec<_>>());
    }
    let rows = RECIPES.iter().map(|recipe| {
        [recipe.name.to_owned(), ui::joined(recipe.defaults(), " "), recipe.description().to_owned()]
    });
    ui::say(ui::table(&["query", "--param", "finds"], rows))
}

fn parse_parameter(pair: &str) -> Result<(String, Value)> {
    let (name, text) = pair
        .split_once('=')
        .ok_or_else(|| Error::input(format!("--param {} is not NAME=VALUE", quoted(pair))))?;
    Ok((name.trim_start_matches([':', '@', '$']).to_owned(), value_of(text)))
}

/// A number only if it is written just as it would print, so that `007` stays text.
fn value_of(text: &str) -> Value {
    match (text.parse::<i64>(), text.parse::<f64>()) {
        (Ok(integer), _) if integer.to_string() == text => integer.into(),
        (_, Ok(real)) if real.is_finite() && format!("{real:?}") == text => real.into(),
        _ => text.to_owned().into(),
    }
}
