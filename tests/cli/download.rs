//! Downloads from servers on loopback.
//!
//! Only the real files have the pinned blob ids. Tests without them serve an error page, and know that
//! it arrived whole because the refusal quotes its blob id.

use std::time::Duration;

use crate::loopback::{Authority, Server, redirect, reply};
use crate::sandbox::{Ran, Sandbox};

const ERROR_PAGE: &str = "<html>\n系统繁忙\n稍后再试\n</html>\n";
/// From `git hash-object`.
const ERROR_PAGE_BLOB_ID: &str = "d24ebfb512baf6920801ec45d5d88be9e57397b4";
const MEANINGS_PATH: &str = "/pwxcoo/chinese-xinhua/fe6d6c2e8baa82187f4c96bbe042e43f96c05666/data/idiom.json";
const TRUSTING: &str = "SSL_CERT_FILE=certificates/ca.pem";

fn error_page(_path: &str) -> Vec<u8> {
    reply("200 OK", ERROR_PAGE)
}

/// With the authority's certificate where [`TRUSTING`] looks for it.
fn sandbox_with(authority: &Authority) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("certificates/ca.pem", authority.pem());
    sandbox
}

fn download(sandbox: &Sandbox, variables: &str, mirror: &str) -> Ran {
    sandbox.script(&format!("{variables} miti import --download meanings --mirror {mirror}"))
}

#[track_caller]
fn assert_arrived(ran: Ran) {
    ran.exits(2).notes(&format!("its git blob id is {ERROR_PAGE_BLOB_ID}"));
}

#[test]
fn an_error_page_with_status_200_is_refused_and_nothing_is_stored() {
    let sandbox = Sandbox::new();
    let mirror = Server::http(error_page);
    for project in ["meanings", "xinhua", "handle"] {
        assert_arrived(
            sandbox.run(&format!("import --dict new --download {project} --mirror {}", mirror.url)),
        );
    }
    assert_eq!(sandbox.count("SELECT count(*) FROM dictionaries WHERE dict = 'new'"), 0);
}

#[test]
fn a_cut_stalled_missing_or_misdirected_reply_imports_nothing() {
    let sandbox = Sandbox::new();
    let refuses = |mirror: Server, options: &str, cause: &str| {
        sandbox.refuses(
            &format!("import --dict new --download handle --mirror {} {options}", mirror.url),
            cause,
        );
    };
    let cut = |_: &str| b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nshort".to_vec();
    let stalled = |_: &str| {
        std::thread::sleep(Duration::from_secs(60));
        Vec::new()
    };
    refuses(Server::http(cut), "", "cannot download idioms.txt");
    refuses(Server::http(stalled), "--timeout 0.3", "idioms.txt: timeout");
    refuses(Server::http(|_| reply("404 Not Found", "")), "", "404");
    refuses(Server::http(|_| redirect("/again")), "", "redirects more than 10 times");
    refuses(Server::http(|_| redirect("file:///idioms.txt")), "", "not to an http:// or https:// URL");
    refuses(Server::http(|_| reply("302 Found", "")), "", "cannot download idioms.txt");
    assert_eq!(sandbox.count("SELECT count(*) FROM dictionaries WHERE dict = 'new'"), 0);
}

#[test]
fn a_prefix_style_mirror_gets_the_url_unchanged() {
    let sandbox = Sandbox::new();
    let mirror = Server::http(error_page);
    let prefix = "/https://raw.githubusercontent.com";
    for ending in ["", "/"] {
        assert_arrived(download(&sandbox, "", &format!("{}{prefix}{ending}", mirror.url)));
        assert_eq!(mirror.take_requests(), [format!("{prefix}{MEANINGS_PATH}")]);
    }
    download(&sandbox, "", &mirror.address.to_string()).exits(2).notes("not an http:// or https:// URL");
}

#[test]
fn a_private_authority_is_trusted_only_when_it_is_named() {
    let authority = Authority::new();
    let sandbox = sandbox_with(&authority);
    let mirror = Server::https(&authority, error_page);
    for variables in ["", "SSL_CERT_FILE="] {
        download(&sandbox, variables, &mirror.url).exits(2).notes("UnknownIssuer").notes("set SSL_CERT_FILE");
    }
    assert!(mirror.take_requests().is_empty());
    sandbox.write("other.pem", Authority::new().pem());
    let two_folders =
        format!("SSL_CERT_DIR='{}'", std::env::join_paths(["absent", "certificates"]).unwrap().display());
    for variables in [TRUSTING, &two_folders, "SSL_CERT_FILE=other.pem SSL_CERT_DIR=certificates"] {
        assert_arrived(download(&sandbox, variables, &mirror.url));
    }
    let misnamed = Server::https_named("other.example", &authority, error_page);
    download(&sandbox, TRUSTING, &misnamed.url).exits(2).notes("not valid for name");
}

#[test]
fn a_bad_certificate_file_is_an_error_where_it_is_needed() {
    let sandbox = Sandbox::new();
    let mirror = Server::https(&Authority::new(), error_page);
    sandbox.write("empty.pem", "");
    sandbox.write("junk.pem", "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n");
    for (file, fault) in [
        ("absent.pem", "cannot be read"),
        ("empty.pem", "holds no certificate"),
        ("junk.pem", "holds no certificate"),
    ] {
        download(&sandbox, &format!("SSL_CERT_FILE={file}"), &mirror.url)
            .exits(2)
            .notes(&format!("SSL_CERT_FILE names {file}, which {fault}"));
    }
    assert_arrived(download(&sandbox, "SSL_CERT_FILE=absent.pem", &Server::http(error_page).url));
}

#[test]
fn the_contest_client_trusts_the_same_authorities() {
    let authority = Authority::new();
    let sandbox = sandbox_with(&authority);
    let server = Server::https(&authority, |_| reply("403 Forbidden", ""));
    let play = |variables: &str| {
        sandbox.script(&format!("{variables} MITI_TOKEN=abc123 miti solitaire contest {}", server.url))
    };
    play("").notes("UnknownIssuer");
    play("SSL_CERT_FILE=absent.pem").notes("SSL_CERT_FILE names absent.pem");
    assert!(server.take_requests().is_empty());
    play(TRUSTING).notes("HTTP 403");
}

#[test]
fn the_proxy_is_chosen_by_the_scheme_and_no_proxy() {
    let authority = Authority::new();
    let sandbox = sandbox_with(&authority);
    let plain = Server::http(error_page);
    let secure = Server::https(&authority, error_page);
    for (mirror, variable, is_used) in [
        (&plain, "http_proxy", true),
        // To Windows, a variable's name is the same in either case.
        (&plain, "HTTP_PROXY", cfg!(windows)),
        (&plain, "https_proxy", false),
        (&secure, "HTTPS_PROXY", true),
        (&secure, "ALL_PROXY", true),
        (&secure, "http_proxy", false),
        (&secure, "no_proxy=127.0.0.0/8 https_proxy", false),
    ] {
        let proxy = Server::proxy_to(mirror);
        assert_arrived(download(&sandbox, &format!("{TRUSTING} {variable}={}", proxy.address), &mirror.url));
        let expected = Vec::from_iter(is_used.then(|| mirror.address.to_string()));
        assert_eq!(proxy.take_requests(), expected, "{variable} for {}", mirror.url);
    }
}

#[test]
fn a_socks_proxy_carries_the_download() {
    let authority = Authority::new();
    let mirror = Server::https(&authority, error_page);
    let proxy = Server::socks_proxy_to(&mirror);
    assert_arrived(download(
        &sandbox_with(&authority),
        &format!("{TRUSTING} all_proxy={}", proxy.url),
        &mirror.url,
    ));
    assert_eq!(proxy.take_requests(), [mirror.address.to_string()]);
}

#[test]
fn the_proxy_is_chosen_again_after_a_redirect() {
    let authority = Authority::new();
    let sandbox = sandbox_with(&authority);
    let last = Server::https(&authority, |path| match path {
        "/old/file" => redirect("../new/file"),
        _ => error_page(path),
    });
    let location = format!("{}/old/file", last.url);
    let first = Server::http(move |_| redirect(&location));
    let plain_proxy = Server::proxy_to(&first);
    let secure_proxy = Server::proxy_to(&last);

    let variables = format!("{TRUSTING} http_proxy={} https_proxy={}", plain_proxy.url, secure_proxy.url);
    assert_arrived(download(&sandbox, &variables, &first.url));
    assert_eq!(last.take_requests(), ["/old/file", "/new/file"]);
    assert_eq!(plain_proxy.take_requests().len(), 1);
    assert_eq!(secure_proxy.take_requests().len(), 2);

    // Now the first host is proxied and the last is exempt.
    let by_name = format!("http://localhost:{}", first.address.port());
    assert_arrived(download(&sandbox, &format!("{variables} no_proxy=127.0.0.1"), &by_name));
    assert_eq!(plain_proxy.take_requests().len(), 1);
    assert!(secure_proxy.take_requests().is_empty());
}

#[test]
fn a_failing_proxy_is_reported_without_its_password() {
    let sandbox = Sandbox::new();
    let mirror = Server::http(error_page);
    let proxy = Server::http(|_| reply("407 Proxy Authentication Required", ""));
    for (scheme, cause) in
        [("ftp", "http_proxy is not the address of a proxy"), ("http", "through the proxy")]
    {
        let variables = format!("http_proxy={scheme}://user:secret@{}", proxy.address);
        let ran = download(&sandbox, &variables, &mirror.url).exits(2).notes(cause);
        assert!(!ran.stderr.contains("secret"), "{ran:?}");
    }
    assert!(mirror.take_requests().is_empty());
}

/// With the real files, which are read from `../shared/data` and never copied.
mod shared_data {
    use super::*;
    use crate::sandbox::in_project;

    /// Serves a folder's files by their names, whatever comes before them in the path.
    fn mirror_of(folder: &str, authority: &Authority) -> Server {
        let folder = in_project("../shared/data").join(folder);
        Server::https(authority, move |path| {
            match std::fs::read(folder.join(path.rsplit('/').next().unwrap())) {
                Ok(content) => reply("200 OK", content),
                Err(_) => reply("404 Not Found", ""),
            }
        })
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn the_meanings_come_over_tls_in_one_file() {
        let authority = Authority::new();
        let sandbox = sandbox_with(&authority);
        let mirror = mirror_of("upstream", &authority);
        let meanings = || sandbox.count("SELECT count(explanation) FROM idioms");
        let built_in = meanings();
        download(&sandbox, "", &mirror.url).exits(2).notes("UnknownIssuer");
        assert!(meanings() == built_in && built_in < 20_000);
        download(&sandbox, TRUSTING, &mirror.url).exits(0);
        assert_eq!(mirror.take_requests(), [MEANINGS_PATH]);
        assert!(meanings() > 30_800);
        assert!(sandbox.rows("SELECT explanation FROM idioms WHERE word = '画蛇添足'")[0].contains("画蛇"));
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn handles_files_are_imported_together_or_not_at_all() {
        let authority = Authority::new();
        let sandbox = sandbox_with(&authority);
        let import = |mirror: &Server| {
            sandbox.script(&format!(
                "{TRUSTING} miti import --dict handle --download handle --mirror {}",
                mirror.url
            ))
        };
        let idioms = || sandbox.count("SELECT count(*) FROM idioms WHERE dict = 'handle'");
        let first_file = std::fs::read(in_project("../shared/data/handle/idioms.txt")).unwrap();
        let half_broken = Server::https(&authority, move |path| {
            if path.ends_with("/idioms.txt") { reply("200 OK", &first_file) } else { error_page(path) }
        });
        let before = idioms();
        assert_arrived(import(&half_broken).notes("cannot download polyphones.json"));
        assert_eq!(idioms(), before);

        let mirror = mirror_of("handle", &authority);
        import(&mirror).exits(0);
        let folder = "/antfu/handle/78ea2f99959551d9370e6a415701ae39f7ed23d7/src/data";
        assert_eq!(
            mirror.take_requests(),
            [format!("{folder}/idioms.txt"), format!("{folder}/polyphones.json")]
        );
        assert_eq!(idioms(), 29_760);
    }
}
