//! `miti serve`

use serde_json::json;

use super::context::Context;
use super::exit::Exit;
use super::ui;
use crate::error::Result;
use crate::language::phrase;
use crate::web::{Origin, Server};

/// Serve the web page and the HTTP interface
///
/// The first line of output is the page's address, and /openapi.json describes the interface. On any
/// host but loopback the address has a random token, which every request needs.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti serve
  miti serve --host 0.0.0.0 --port 8080
  miti serve --origin https://school.example/miti/")]
pub struct Args {
    /// The address to listen on; 0.0.0.0 lets in other devices, such as a phone
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8642)]
    port: u16,
    /// The public address under which a proxy serves it, such as https://school.example/miti/
    #[arg(long, value_name = "URL")]
    origin: Option<Origin>,
    /// Open the page in the browser, on another port if this one is taken
    #[arg(long)]
    open: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let bind = |port| Server::bind(&self.host, port, self.origin.clone());
        let server = bind(self.port).or_else(|taken| if self.open { bind(0) } else { Err(taken) })?;
        // Nobody watches this terminal for the progress of a request.
        let database = context.database()?.with_listener(|_| {});
        database.require_dictionary()?;
        let stop = ui::signals::catch_termination()?;
        let urls = server.urls();
        context.print(&json!({"url": urls[0], "urls": urls}), || urls.join("\n"))?;
        context.note(if self.open { phrase!("serve.opening") } else { phrase!("serve.listening") });
        if self.open {
            // A launcher may not return until the browser closes. If there is none, the address is on the screen.
            std::thread::spawn(move || open::that(&urls[0]));
        }
        server.run(database, &stop)?;
        Ok(Exit::Done)
    }
}
