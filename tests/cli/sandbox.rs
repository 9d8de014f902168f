//! A private directory with its own database, and the means to run miti in it.

use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs};

use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

/// `MITI_TEST_BINARY` points the tests at an installed copy.
pub fn binary() -> PathBuf {
    env::var_os("MITI_TEST_BINARY").map_or_else(|| env!("CARGO_BIN_EXE_miti").into(), PathBuf::from)
}

/// xinhua's and the supplement's.
pub const BUILT_IN_IDIOMS: u64 = 30_883 + 3_028;

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A new database, built once and copied for each test.
static TEMPLATE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let sandbox = Sandbox::empty();
    sandbox.ok("db info");
    fs::read(sandbox.database()).unwrap()
});

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let stderr = text(output.stderr);
        // A test that looks only at what was printed must not pass on a crash.
        assert!(
            output.status.code().is_some_and(|status| status <= 3) && !stderr.contains("panicked"),
            "{}: {stderr}",
            output.status
        );
        Self { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:?}");
        self
    }

    #[track_caller]
    pub fn notes(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:?}");
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in {self:?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}

impl Sandbox {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a dictionary `common` of 1,500 idioms too, whose openers are quick to rank.
    pub fn with_common_idioms() -> Self {
        let sandbox = Self::new();
        let query = "SELECT word, frequency FROM idioms WHERE dict = :dict AND length = 4 \
                     ORDER BY frequency DESC, word LIMIT 1500";
        sandbox.script(&format!("miti sql --csv '{query}' | miti import --dict common -")).exits(0);
        sandbox
    }

    pub fn new() -> Self {
        let sandbox = Self::empty();
        fs::write(sandbox.database(), &*TEMPLATE).unwrap();
        sandbox
    }

    /// With the small database that the release of this format made.
    pub fn of_format(format: u32) -> Self {
        let sandbox = Self::empty();
        let dump = fs::read_to_string(in_project(&format!("tests/fixtures/format-{format}.sql"))).unwrap();
        sandbox.shell_connection().execute_batch(&dump).unwrap();
        sandbox
    }

    /// Another program's connection, set up as the sqlite3 shell's is.
    pub fn shell_connection(&self) -> Connection {
        let connection = Connection::open(self.database()).unwrap();
        connection.pragma_update(None, "foreign_keys", false).unwrap();
        connection
    }

    /// The library on the same file, for many calls in a row.
    pub fn library(&self) -> miti::Database {
        miti::Database::open(self.database()).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn database(&self) -> PathBuf {
        self.path("miti.db")
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// A program that finds miti on its path, and no proxy or other setting of the user's.
    fn isolated(&self, program: impl AsRef<OsStr>) -> Command {
        /// Without these, Windows has no sockets and no temporary folder.
        const NEEDED_BY_WINDOWS: [&str; 3] = ["SYSTEMROOT", "TEMP", "TMP"];
        let mut folders = vec![binary().parent().unwrap().to_owned()];
        folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_clear();
        command
            .envs(NEEDED_BY_WINDOWS.iter().filter_map(|name| Some((name, env::var_os(name)?))))
            .env("PATH", env::join_paths(folders).unwrap())
            .env("HOME", self.0.path())
            .env("MITI_DB", self.database())
            .env("LANG", "C.UTF-8");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn shell(&self, script: &str) -> Command {
        let mut command = self.isolated("sh");
        command.args(["-c", script]);
        command
    }

    /// miti as a direct child, so that a kill reaches it. Windows has no `exec`, so there the
    /// arguments are only split and unquoted; whatever else a shell does belongs in a [`Self::script`].
    pub fn miti(&self, arguments: &str) -> Command {
        if cfg!(unix) {
            return self.shell(&format!("exec miti {arguments}"));
        }
        let mut command = self.isolated(binary());
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn script(&self, script: &str) -> Ran {
        self.shell(script).output().unwrap().into()
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.miti(arguments).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        finish(self.spawn(arguments))
    }

    pub fn typing(&self, arguments: &str, input: &str) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
        self.miti(arguments).stdin(file).output().unwrap().into()
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        self.run(arguments).exits(0).stdout
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        self.run(&format!("--json {arguments}")).exits(0).json()
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, cause: &str) {
        self.run(arguments).exits(2).notes(cause);
    }

    /// The rows of a query, as CSV without its header.
    #[track_caller]
    pub fn rows(&self, query: &str) -> Vec<String> {
        self.typing("sql --csv", query).exits(0).stdout.lines().skip(1).map(str::to_owned).collect()
    }

    #[track_caller]
    pub fn count(&self, query: &str) -> u64 {
        self.rows(query)[0].parse().unwrap()
    }
}

pub fn finish(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

/// A test that calls this is to be ignored on Windows.
pub fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
    );
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "the condition never came true");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn strings(array: &Value) -> Vec<&str> {
    array.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}
