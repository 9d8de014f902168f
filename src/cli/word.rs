//! `miti word`

use serde_json::json;

use super::ui::rows::print_query;
use super::{Context, Exit};
use crate::error::Result;
use crate::reading::{Reading, Word};
use crate::solitaire::tables::refresh_labels;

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
        word: Word,
        /// Its reading, which is taken unaudited [default: the present or a derived one]
        pinyin: Vec<String>,
        /// Its explanation
        #[arg(long, value_name = "TEXT")]
        meaning: Option<String>,
    },
    /// Remove a word, and keep imports from bringing it back
    #[command(after_help = "Examples:\n  miti word remove 安分守已")]
    Remove {
        /// The word
        word: Word,
    },
    /// Forget your change to a word; a removed one returns with the next import
    #[command(after_help = "Examples:\n  miti word reset 说一不二")]
    Reset {
        /// The word
        word: Word,
    },
    /// List your changes
    #[command(after_help = "Examples:\n  miti word list")]
    List,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut store = context.store()?;
        let dictionary = context.dictionary(&store)?;
        let word = match self {
            Self::Set { word, pinyin, meaning } => {
                let reading =
                    (!pinyin.is_empty()).then(|| Reading::of(&word, &pinyin.join(" "))).transpose()?;
                let word = dictionary.entry(&word)?.map_or(word, |entry| entry.word);
                dictionary.set_word(&word, reading, meaning).map(|()| word)?
            }
            Self::Remove { word } => dictionary.remove_word(&word).map(|()| word)?,
            Self::Reset { word } => dictionary.reset_word(&word).map(|()| word)?,
            Self::List => {
                let query = "SELECT word, action, pinyin, explanation FROM overrides WHERE dict = ?";
                return print_query(store, query, vec![context.dict.to_string().into()], context.json)
                    .map(|()| Exit::Done);
            }
        };
        let pinyin = dictionary.entry(&word)?.filter(|entry| entry.word == word).map(|entry| entry.pinyin);
        refresh_labels(&mut store)?;
        context.print(&json!({"word": word, "pinyin": pinyin}), || match &pinyin {
            Some(pinyin) => format!("{word}  {pinyin}"),
            None => format!("{word} is now not in {}", context.dict),
        })?;
        Ok(Exit::Done)
    }
}
