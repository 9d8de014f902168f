//! `miti word`

use super::context::Context;
use super::exit::Exit;
use super::listing::ListingOptions;
use super::ui;
use crate::api::editing::SetWordRequest;
use crate::api::lookup::WordRequest;
use crate::error::Result;

/// Add, correct or remove words; your changes outlast every import
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:\n  miti word set 一个顶俩 'yi1 ge4 ding3 lia3'\n  miti word list")]
pub enum Command {
    /// Add a word, or set the reading or meaning of a listed one
    #[command(
        visible_alias = "add",
        after_help = "Examples:
  miti word set 一个顶俩 --meaning 一个人抵得上两个人
  miti word set 说一不二 'shuì yī bù èr'"
    )]
    Set {
        /// The word
        word: String,
        /// Its reading, taken unaudited; without any tones it gets the known ones [default: the present or a derived one]
        pinyin: Vec<String>,
        /// Its explanation
        #[arg(long, value_name = "TEXT")]
        meaning: Option<String>,
    },
    /// Remove a word, and keep imports from bringing it back
    #[command(after_help = "Examples:\n  miti word remove 安分守已")]
    Remove {
        /// The word
        word: String,
    },
    /// Forget your change to a word, and put it back as it was imported
    #[command(after_help = "Examples:\n  miti word reset 说一不二")]
    Reset {
        /// The word
        word: String,
    },
    /// List your changes
    #[command(after_help = "Examples:\n  miti word list")]
    List(ListingOptions),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let database = context.database()?;
        let edited = match self {
            Self::Set { word, pinyin, meaning } => {
                let pinyin = (!pinyin.is_empty()).then(|| pinyin.join(" "));
                database.word_set(&SetWordRequest { word, pinyin, meaning })?
            }
            Self::Remove { word } => database.word_remove(&WordRequest { word })?,
            Self::Reset { word } => database.word_reset(&WordRequest { word })?,
            Self::List(listing) => {
                let listing = listing.open(context)?;
                let changes = database.word_list()?;
                listing.print_records(&["word", "action", "pinyin", "meaning"], &changes, || {
                    ui::records(&["word", "action", "pinyin", "explanation"], &changes)
                })?;
                return Ok(Exit::Done);
            }
        };
        context.print(&edited, || match &edited.pinyin {
            Some(pinyin) => format!("{}  {pinyin}", edited.word),
            None => format!("{} is now not in {}", edited.word, context.dict()),
        })?;
        Ok(Exit::Done)
    }
}
