//! Web servers and proxies on loopback, which note what they are asked for.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

/// A certificate authority that no platform knows.
pub struct Authority(CertifiedIssuer<'static, KeyPair>);

impl Authority {
    pub fn new() -> Self {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.distinguished_name.push(DnType::CommonName, "Test authority");
        Self(CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap())
    }

    pub fn pem(&self) -> String {
        self.0.pem()
    }

    #[allow(deprecated, reason = "ring is the provider that miti is built with")]
    fn server_config(&self, name: &str) -> Arc<ServerConfig> {
        let key = KeyPair::generate().unwrap();
        let certificate =
            CertificateParams::new([name.to_owned()]).unwrap().signed_by(&key, &self.0).unwrap();
        let config = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![certificate.into()], PrivateKeyDer::Pkcs8(key.serialize_der().into()));
        Arc::new(config.unwrap())
    }
}

/// A whole reply. `head` is the status, and any headers after it.
pub fn reply(head: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let body = body.as_ref();
    let head = format!("HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}

pub fn redirect(location: &str) -> Vec<u8> {
    reply(&format!("302 Found\r\nLocation: {location}"), "")
}

type Log = Mutex<Vec<String>>;

pub struct Server {
    pub url: String,
    pub address: SocketAddr,
    log: Arc<Log>,
}

impl Server {
    /// `answer` turns a path into the bytes to send.
    pub fn http(answer: impl Fn(&str) -> Vec<u8> + Send + 'static) -> Self {
        Self::start("http", move |stream, log| respond(stream, log, &answer))
    }

    pub fn https(authority: &Authority, answer: impl Fn(&str) -> Vec<u8> + Send + 'static) -> Self {
        Self::https_named("127.0.0.1", authority, answer)
    }

    /// With a certificate for `name`.
    pub fn https_named(
        name: &str,
        authority: &Authority,
        answer: impl Fn(&str) -> Vec<u8> + Send + 'static,
    ) -> Self {
        let config = authority.server_config(name);
        Self::start("https", move |stream, log| {
            let connection = ServerConnection::new(config.clone()).unwrap();
            respond(StreamOwned::new(connection, stream), log, &answer)
        })
    }

    /// An HTTP proxy, which tunnels to `server` whatever it is asked for.
    pub fn proxy_to(server: &Server) -> Self {
        let address = server.address;
        Self::start("http", move |mut client, log| {
            let target = read_target(&mut client)?;
            log.lock().unwrap().push(target);
            client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
            relay(client, address)
        })
    }

    /// The same in SOCKS 5 (RFC 1928), for a client that asks for an IPv4 address.
    pub fn socks_proxy_to(server: &Server) -> Self {
        const NO_AUTHENTICATION: [u8; 2] = [5, 0];
        const CONNECTED: [u8; 10] = [5, 0, 0, 1, 0, 0, 0, 0, 0, 0];
        let address = server.address;
        Self::start("socks5", move |mut client, log| {
            let [_version, method_count] = read_bytes(&mut client)?;
            client.read_exact(&mut vec![0; method_count.into()])?;
            client.write_all(&NO_AUTHENTICATION)?;
            let [_version, _command, _reserved, _address_kind] = read_bytes(&mut client)?;
            let host = Ipv4Addr::from(read_bytes::<4>(&mut client)?);
            let port = u16::from_be_bytes(read_bytes(&mut client)?);
            log.lock().unwrap().push(format!("{host}:{port}"));
            client.write_all(&CONNECTED)?;
            relay(client, address)
        })
    }

    /// What was asked for since the last call: paths, or for a proxy `host:port`.
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.log.lock().unwrap())
    }

    fn start(scheme: &str, serve: impl Fn(TcpStream, &Log) -> io::Result<()> + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let server = Self { url: format!("{scheme}://{address}"), address, log: Arc::default() };
        let log = server.log.clone();
        thread::spawn(move || {
            for stream in listener.incoming().map_while(Result::ok) {
                // A client that refuses the certificate hangs up, which is no fault of the server's.
                let _ = serve(stream, &log);
            }
        });
        server
    }
}

fn respond(mut stream: impl Read + Write, log: &Log, answer: impl Fn(&str) -> Vec<u8>) -> io::Result<()> {
    let path = read_target(&mut stream)?;
    log.lock().unwrap().push(path.clone());
    stream.write_all(&answer(&path))?;
    stream.flush()
}

/// Reads a request's head, and gives the second word of its first line.
fn read_target(stream: impl Read) -> io::Result<String> {
    let mut lines = BufReader::new(stream).lines();
    let first = lines.next().ok_or(io::ErrorKind::UnexpectedEof)??;
    lines.map_while(Result::ok).find(String::is_empty);
    Ok(first.split(' ').nth(1).unwrap_or_default().to_owned())
}

fn read_bytes<const N: usize>(stream: &mut TcpStream) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn relay(client: TcpStream, address: SocketAddr) -> io::Result<()> {
    let server = TcpStream::connect(address)?;
    let copy = |mut from: &TcpStream, mut to: &TcpStream| {
        let _ = io::copy(&mut from, &mut to);
        let _ = to.shutdown(Shutdown::Write);
    };
    thread::scope(|scope| {
        scope.spawn(|| copy(&client, &server));
        copy(&server, &client);
    });
    Ok(())
}
