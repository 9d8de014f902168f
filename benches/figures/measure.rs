//! Runs whole processes in a private folder and takes their measure.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;
use wait4::Wait4;

pub const OWN_BINARY: &str = env!("CARGO_BIN_EXE_miti");

pub struct Bench(TempDir);

pub struct Measured {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub megabytes: f64,
    pub stdout: String,
}

impl Measured {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    pub fn number(&self, key: &str) -> f64 {
        self.json()[key].as_f64().unwrap()
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3} s, {:.3} CPU s, {:.0} MB", self.seconds, self.cpu_seconds, self.megabytes)
    }
}

impl Bench {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path()).env("MITI_DB", self.path("miti.db"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        command
    }

    /// For any build of miti. `words` are split at spaces, and `more` are not.
    pub fn miti_command(&self, binary: &str, words: &str, more: &[&str]) -> Command {
        self.command(binary, &[&["--json"], &words.split_whitespace().collect::<Vec<_>>()[..], more].concat())
    }

    pub fn miti(&self, words: &str) -> Measured {
        self.miti_with(words, &[])
    }

    pub fn miti_with(&self, words: &str, more: &[&str]) -> Measured {
        measure(self.miti_command(OWN_BINARY, words, more))
            .filter(|measured| !measured.stdout.is_empty())
            .unwrap_or_else(|| panic!("miti {words} failed"))
    }

    pub fn remove(&self, name: &str) {
        let _ = std::fs::remove_file(self.path(name));
    }
}

/// `None` if the program is not installed.
pub fn measure(mut command: Command) -> Option<Measured> {
    let start = Instant::now();
    let mut child = command.spawn().ok()?;
    let stdout = std::io::read_to_string(child.stdout.take()?).ok()?;
    let usage = child.wait4().ok()?.rusage;
    Some(Measured {
        seconds: start.elapsed().as_secs_f64(),
        cpu_seconds: (usage.utime + usage.stime).as_secs_f64(),
        megabytes: usage.maxrss as f64 / 1e6,
        stdout,
    })
}

pub fn median<T>(mut runs: Vec<T>, key: impl Fn(&T) -> f64) -> T {
    runs.sort_by(|a, b| key(a).total_cmp(&key(b)));
    runs.swap_remove(runs.len() / 2)
}

/// The middle one of `count` runs, by elapsed time.
pub fn typical(count: usize, run: impl FnMut(usize) -> Measured) -> Measured {
    median((0..count).map(run).collect(), |run| run.seconds)
}

pub fn show(name: &str, figure: impl fmt::Display) {
    println!("{name:<52} {figure}");
}

/// A file or folder of other people's data, or a note that it is missing.
pub fn data(name: &str) -> Option<String> {
    let folder = std::env::var_os("MITI_DATA")
        .map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data"), PathBuf::from);
    let path = folder
        .join(name)
        .canonicalize()
        .inspect_err(|_| show(name, "skipped: not found in MITI_DATA"))
        .ok()?;
    Some(path.display().to_string())
}
