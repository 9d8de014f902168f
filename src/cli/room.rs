//! `miti room`

use super::context::Context;
use super::exit::Exit;
use super::ui;
use crate::api::room::ChatRequest;
use crate::error::Result;

/// Play in a group's room, as a chat bot does
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:\n  miti room say 三班 接龙\n  miti room show 三班")]
pub enum Command {
    /// Print the reply to one message of the room's chat; exit 1 if it is just talk
    #[command(after_help = "Examples:\n  miti room say 三班 测验\n  miti room say 三班 B --name 班长")]
    Say {
        /// The room's label
        room: String,
        /// What was said
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// Who said it
        #[arg(long)]
        name: Option<String>,
    },
    /// Show a room's scores, and under --json what is open in it
    #[command(after_help = "Examples:\n  miti room show 三班")]
    Show {
        /// The room's label
        room: String,
    },
    /// Forget all that was played and scored in a room
    #[command(after_help = "Examples:\n  miti room remove 三班")]
    Remove {
        /// The room's label
        room: String,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let database = context.database()?.with_language(context.language_of_output());
        match self {
            Self::Say { room, text, name } => {
                let said = database.room_say(&ChatRequest { name, ..ChatRequest::new(room, text) })?;
                context.print(&said, || said.reply.clone().unwrap_or_default())?;
                return Ok(Exit::found(said.reply.is_some()));
            }
            Self::Show { room } => {
                let standing = database.room(&room)?;
                context.print(&standing, || {
                    ui::records(&["name", "points", "idioms", "rounds", "answers"], &standing.scores)
                })?;
            }
            Self::Remove { room } => context.print(&database.room_remove(&room)?, String::new)?,
        }
        Ok(Exit::Done)
    }
}
