//! A Socket.IO connection over a websocket, in Engine.IO 3 or 4.
//!
//! No thread reads in the background. The connection lives only while [`Socket::poll`] is called, which
//! sends and answers pings and queues what else arrives.

use std::collections::VecDeque;
use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use tungstenite::client::IntoClientRequest;
use tungstenite::http::{StatusCode, Uri};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Connector, HandshakeError, Message, WebSocket};

use super::frame::{self, Frame};
use crate::error::{Error, Problem, Result};

/// The pause after a look at the socket that found nothing.
const POLL: Duration = Duration::from_millis(2);
/// A socket refuses a timeout of zero.
const LEAST_PATIENCE: Duration = Duration::from_millis(10);
const HTTP_PORT: u16 = 80;
const HTTPS_PORT: u16 = 443;
const MAX_MESSAGE_BYTES: usize = 64 << 10;
const MAX_WAITING_EVENTS: usize = 1000;

/// Where the contest is, and who is calling. It has no `Debug`, so the token cannot be printed.
pub(crate) struct Server {
    is_secure: bool,
    host: String,
    port: u16,
    path: String,
    token: Option<String>,
    patience: Duration,
}

/// In version 3 the client pings; in 4 the server does, and the client must ask to join.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EngineIo {
    Three = 3,
    Four = 4,
}

impl Server {
    /// The URL is not repeated in errors, since people paste ones with the token in them.
    pub fn new(url: &str, token: Option<String>, patience: Duration) -> Result<Self> {
        let bad_url = || Error::invalid_request("url", "the URL is not of the form http://HOST:PORT/");
        let uri: Uri = url.parse().map_err(|_| bad_url())?;
        let is_secure = match uri.scheme_str() {
            Some("http" | "ws") => false,
            Some("https" | "wss") => true,
            _ => return Err(bad_url()),
        };
        let token = token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty());
        if token.as_deref().is_some_and(|token| !fits_in_a_cookie(token)) {
            return Err(Error::invalid_request(
                "token",
                "the token has a character that a cookie cannot carry",
            )
            .with_hint("copy it again, without spaces"));
        }
        let path = uri.path().trim_end_matches('/').trim_end_matches("/socket.io").to_owned();
        let port = uri.port_u16().unwrap_or(if is_secure { HTTPS_PORT } else { HTTP_PORT });
        Ok(Self {
            is_secure,
            host: uri.host().ok_or_else(bad_url)?.to_owned(),
            port,
            path,
            token,
            patience: patience.max(LEAST_PATIENCE),
        })
    }

    /// A server's text, with the token blanked out in case it is echoed.
    pub(super) fn redacted(&self, text: &str) -> String {
        self.token.as_ref().map_or_else(|| text.to_owned(), |token| text.replace(token, "<token>"))
    }

    /// Old servers accept a request for version 4 and then misbehave, so 3 is asked for first.
    pub(super) fn connect(&self) -> Result<Socket<'_>> {
        let tls = self.is_secure.then(crate::tls::client_config).transpose()?;
        let connector = || tls.clone().map_or(Connector::Plain, Connector::Rustls);
        let connected = match self.handshake(EngineIo::Three, connector()) {
            Err(tungstenite::Error::Http(reply)) if reply.status() == StatusCode::BAD_REQUEST => {
                self.handshake(EngineIo::Four, connector())
            }
            other => other,
        };
        connected.map_err(|error| match error {
            tungstenite::Error::Http(reply)
                if [StatusCode::UNAUTHORIZED, StatusCode::FORBIDDEN].contains(&reply.status()) =>
            {
                self.refusal(&format!("HTTP {}", reply.status()))
            }
            other => Error::connection_failed(format!(
                "cannot connect to {}:{}: {}",
                self.host,
                self.port,
                self.redacted(&other.to_string())
            )),
        })
    }

    fn handshake(&self, version: EngineIo, connector: Connector) -> Result<Socket<'_>, tungstenite::Error> {
        let Self { host, port, path, .. } = self;
        let scheme = if self.is_secure { "wss" } else { "ws" };
        let mut request =
            format!("{scheme}://{host}:{port}{path}/socket.io/?EIO={}&transport=websocket", version as u8)
                .into_client_request()?;
        if let Some(token) = &self.token {
            request.headers_mut().insert("Cookie", format!("token={token}").parse()?);
        }
        let stream = self.open_stream()?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(self.patience))?;
        stream.set_write_timeout(Some(self.patience))?;
        let config = WebSocketConfig::default()
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let upgraded = tungstenite::client_tls_with_config(request, stream, Some(config), Some(connector));
        let websocket = match upgraded {
            Ok((websocket, _response)) => websocket,
            Err(HandshakeError::Failure(error)) => return Err(error),
            Err(HandshakeError::Interrupted(_)) => {
                return Err(io::Error::from(io::ErrorKind::TimedOut).into());
            }
        };
        Ok(Socket {
            server: self,
            websocket,
            version,
            ping_interval: None,
            pinged_at: Instant::now(),
            events: VecDeque::new(),
        })
    }

    /// Tries each of the host's addresses in turn.
    fn open_stream(&self) -> io::Result<TcpStream> {
        let mut last_error = io::ErrorKind::AddrNotAvailable.into();
        for address in format!("{}:{}", self.host, self.port).to_socket_addrs()? {
            match TcpStream::connect_timeout(&address, self.patience) {
                Ok(stream) => return Ok(stream),
                Err(error) => last_error = error,
            }
        }
        Err(last_error)
    }

    fn refusal(&self, reason: &str) -> Error {
        Problem::ServerRefused { reason: self.redacted(reason) }.into()
    }
}

fn fits_in_a_cookie(token: &str) -> bool {
    token.bytes().all(|byte| byte.is_ascii_graphic() && byte != b';')
}

pub(super) struct Socket<'a> {
    server: &'a Server,
    websocket: WebSocket<MaybeTlsStream<TcpStream>>,
    version: EngineIo,
    ping_interval: Option<Duration>,
    pinged_at: Instant,
    events: VecDeque<Result<String>>,
}

impl Socket<'_> {
    pub fn go(&mut self, idiom: &str) -> Result<()> {
        self.send(&frame::go(idiom))
    }

    /// The server's next reply, if it comes before the deadline.
    pub fn reply(&mut self, deadline: Instant) -> Result<Option<String>> {
        while self.events.is_empty() && Instant::now() < deadline {
            self.poll()?;
        }
        self.events.pop_front().transpose()
    }

    pub fn patience(&self) -> Duration {
        self.server.patience
    }

    /// Keeps the connection alive for a moment, and notes what arrives.
    pub fn poll(&mut self) -> Result<()> {
        if self.is_time_to_ping() {
            self.pinged_at = Instant::now();
            self.send(frame::PING)?;
        }
        let text = match self.read_without_waiting() {
            Ok(Message::Text(text)) => text,
            Ok(Message::Close(_)) => return Err(dropped("the server closed it")),
            Ok(_) => return Ok(()),
            Err(tungstenite::Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => {
                std::thread::sleep(POLL);
                return Ok(());
            }
            Err(error) => return Err(dropped(error)),
        };
        match frame::parse(&text) {
            Frame::Open { ping_interval } => {
                self.ping_interval = Some(ping_interval);
                if self.version == EngineIo::Four {
                    self.send(frame::JOIN)?;
                }
            }
            Frame::Ping => self.send(frame::PONG)?,
            Frame::Close => return Err(dropped("the server closed it")),
            Frame::Refused(reason) | Frame::Error(reason) => {
                self.events.push_back(Err(self.server.refusal(&reason)))
            }
            Frame::Reply(text) => self.events.push_back(Ok(text)),
            Frame::Other => {}
        }
        if self.events.len() > MAX_WAITING_EVENTS {
            Err(dropped("the server is flooding it"))
        } else {
            Ok(())
        }
    }

    /// A short timeout would not do: on Windows a read that times out leaves the socket in an
    /// undefined state. Writes still block, so that a move is sent whole.
    fn read_without_waiting(&mut self) -> Result<Message, tungstenite::Error> {
        self.stream().set_nonblocking(true)?;
        let message = self.websocket.read();
        self.stream().set_nonblocking(false)?;
        message
    }

    /// The very handle that is read. Windows does not share settings with a clone.
    fn stream(&self) -> &TcpStream {
        match self.websocket.get_ref() {
            MaybeTlsStream::Plain(stream) => stream,
            MaybeTlsStream::Rustls(secured) => secured.get_ref(),
            _ => unreachable!("`Server::connect` uses no other connector"),
        }
    }

    /// Twice as often as the server asks, so that a late poll is still in time.
    fn is_time_to_ping(&self) -> bool {
        self.version == EngineIo::Three
            && self.ping_interval.is_some_and(|interval| self.pinged_at.elapsed() >= interval / 2)
    }

    fn send(&mut self, text: &str) -> Result<()> {
        self.websocket.send(Message::text(text)).map_err(dropped)
    }
}

fn dropped(cause: impl std::fmt::Display) -> Error {
    Error::connection_failed(format!("the connection was dropped: {cause}"))
        .with_hint("if that was before the first game, check the token; otherwise try again")
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_poll_does_not_wait_out_the_timeout_and_loses_no_part_of_a_message() {
        const PATIENCE: Duration = Duration::from_secs(60);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server =
            Server::new(&format!("http://{}", listener.local_addr().unwrap()), None, PATIENCE).unwrap();
        let accepting =
            std::thread::spawn(move || tungstenite::accept(listener.accept().unwrap().0).unwrap());
        let mut socket = server.connect().unwrap();
        let mut referee = accepting.join().unwrap();

        const FINAL_TEXT_FRAME: u8 = 0x81;
        let event = r#"42["reply",{"data":"一心一意"}]"#;
        let deadline = Instant::now() + PATIENCE;
        for byte in [FINAL_TEXT_FRAME, event.len() as u8].into_iter().chain(event.bytes()) {
            socket.poll().unwrap();
            assert!(Instant::now() < deadline);
            io::Write::write_all(referee.get_mut(), &[byte]).unwrap();
        }
        assert_eq!(socket.reply(deadline).unwrap().as_deref(), Some("一心一意"));
    }
}
