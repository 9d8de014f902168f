//! The hand search beside hashcat and the `md5` crate. Rates are millions of hashes a second.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::measure::{Bench, Measured, measure, median, show, typical};

const ROUNDS: usize = 3;
const PUZZLE: &str = "e5054cebdfc9b0e67be3c9515e65e033";
/// 26 bytes, like a hand.
const MASK: &str = "?dm?dm?dm?dm?dp?dp?dp?ds?ds?ds?dz?dz?dz";

struct Contender<'a> {
    name: &'a str,
    /// The contenders to compare it with.
    peers: &'a [&'a str],
    /// `None` if it does not run on this machine.
    rate: &'a dyn Fn() -> Option<f64>,
}

fn unfindable(number: usize) -> String {
    format!("{:x}", md5::compute(number.to_string()))
}

fn md5_crate() -> f64 {
    const COUNT: u32 = 5_000_000;
    let mut message = *b"1m1m1m2m3m4m5m6m7m8m9m9m9m";
    let start = Instant::now();
    for number in 0..COUNT {
        message[..4].copy_from_slice(&number.to_le_bytes());
        std::hint::black_box(md5::compute(message));
    }
    f64::from(COUNT) / start.elapsed().as_secs_f64() / 1e6
}

/// The instructions that PoCL compiles hashcat's kernels to.
#[derive(Clone, Copy, PartialEq)]
enum Instructions {
    Native,
    Avx2,
}

/// Its own last report of its speed, on one thread.
fn hashcat(bench: &Bench, file: &str, instructions: Instructions) -> Option<f64> {
    let options = "-m 0 -O -a 3 -w 3 --force --potfile-disable --quiet --status \
         --status-timer 1 --machine-readable --runtime 5";
    let arguments: Vec<&str> = options.split(' ').chain([file, MASK]).collect();
    let mut command = bench.command("hashcat", &arguments);
    command.env("POCL_MAX_PTHREAD_COUNT", "1").env("POCL_CPU_MAX_CU_COUNT", "1");
    if instructions == Instructions::Avx2 {
        if !cfg!(target_arch = "x86_64") {
            return None;
        }
        command.env("POCL_KERNELLIB_NAME", "avx2");
        // A cache of its own, so that no kernel built for wider vectors is reused.
        command.env("XDG_CACHE_HOME", bench.path("")).args(["--backend-vector-width", "8"]);
    }
    let report = measure(command)?.stdout;
    let (_, last_speed) = report.rsplit_once("SPEED\t")?;
    let hashes_a_second: f64 = last_speed.split('\t').next()?.parse().ok()?;
    Some(hashes_a_second / 1e6)
}

/// A new job from the middle of the space, timed as a whole process.
fn search(bench: &Bench, options: &str) -> Option<Measured> {
    let command =
        bench.miti_command(&format!("hand search --space all --shard 2/3 --max-seconds 4 {options}"), &[]);
    // A back end that the processor lacks is an error, with no job.
    let run = measure(command).filter(|run| !run.stdout.is_empty() && run.json()["job"].is_number())?;
    bench.miti(&format!("hand remove {}", run.json()["job"]));
    Some(run)
}

pub fn run(bench: &Bench) {
    std::fs::write(bench.path("1.txt"), unfindable(0)).unwrap();
    std::fs::write(
        bench.path("1000.txt"),
        (0..1000).map(|number| unfindable(number) + "\n").collect::<String>(),
    )
    .unwrap();
    bench.miti("db info");
    show("the puzzle, first search in a database", bench.miti(&format!("hand search {PUZZLE}")));
    show(
        "the whole ready space, one thread",
        typical(5, |run| bench.miti(&format!("hand search --threads 1 {}", unfindable(run)))),
    );
    bench.miti("hand count --space all");

    race(bench);
    checkpoint(bench);
}

/// Round by round, so that a busy spell of the machine slows miti and its peers alike.
fn race(bench: &Bench) {
    let miti = |options: &str| search(bench, options).map(|run| run.number("tested") / run.seconds / 1e6);
    let one_thread = |file: &str, backend: &str| miti(&format!("-f {file} --threads 1 --backend {backend}"));
    let contenders = [
        Contender { name: "md5 crate", peers: &[], rate: &|| Some(md5_crate()) },
        Contender { name: "hashcat", peers: &[], rate: &|| hashcat(bench, "1.txt", Instructions::Native) },
        Contender {
            name: "hashcat, 1,000 digests",
            peers: &[],
            rate: &|| hashcat(bench, "1000.txt", Instructions::Native),
        },
        Contender {
            name: "hashcat, avx2",
            peers: &[],
            rate: &|| hashcat(bench, "1.txt", Instructions::Avx2),
        },
        Contender {
            name: "hashcat, avx2, 1,000 digests",
            peers: &[],
            rate: &|| hashcat(bench, "1000.txt", Instructions::Avx2),
        },
        Contender { name: "avx512", peers: &["hashcat"], rate: &|| one_thread("1.txt", "avx512") },
        Contender {
            name: "avx512, 1,000 digests",
            peers: &["hashcat, 1,000 digests", "avx512"],
            rate: &|| one_thread("1000.txt", "avx512"),
        },
        Contender {
            name: "avx2",
            peers: &["hashcat, avx2", "avx512"],
            rate: &|| one_thread("1.txt", "avx2"),
        },
        Contender {
            name: "avx2, 1,000 digests",
            peers: &["hashcat, avx2, 1,000 digests", "avx2"],
            rate: &|| one_thread("1000.txt", "avx2"),
        },
        Contender { name: "neon", peers: &["hashcat", "portable"], rate: &|| one_thread("1.txt", "neon") },
        Contender { name: "portable", peers: &["md5 crate"], rate: &|| one_thread("1.txt", "portable") },
        Contender { name: "the fastest, two threads", peers: &[], rate: &|| miti("-f 1.txt --threads 2") },
    ];
    let mut rates: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for _ in 0..ROUNDS {
        for contender in &contenders {
            if let Some(rate) = (contender.rate)() {
                rates.entry(contender.name).or_default().push(rate);
            }
        }
    }
    let rate = |name: &str| rates.get(name).map(|rates| median(rates.clone(), |rate| *rate));
    for Contender { name, peers, .. } in contenders {
        let Some(own) = rate(name) else {
            show(name, "skipped: not on this machine");
            continue;
        };
        let ratios = peers.iter().filter_map(|peer| Some(format!("; {:.2}× {peer}", own / rate(peer)?)));
        show(name, format!("{own:.1} million a second{}", String::from_iter(ratios)));
    }
}

/// The recorded time of a one-hand job is little but its first checkpoint.
fn checkpoint(bench: &Bench) {
    let options = "--space all --contains 1112345678999m";
    let reported =
        (0..5).map(|run| bench.miti(&format!("hand search {} {options}", unfindable(run))).number("seconds"));
    show(
        "one checkpoint, made once a second, at most",
        format!("{:.2} ms", 1e3 * median(reported.collect(), |seconds| *seconds)),
    );
}

/// Every hand of 13 tiles without red fives, killed five times on the way.
pub fn exhaust(bench: &Bench) {
    // With a digest that no hand has, the search cannot stop early.
    for (name, digests) in [
        ("the puzzle's digest", PUZZLE.to_owned()),
        ("and one that no hand has", format!("{PUZZLE} {}", unfindable(0))),
    ] {
        let search = format!("hand search --space all --no-red {digests}");
        let start = Instant::now();
        for seconds in [5.3, 7.9, 3.1, 11.5, 6.7] {
            let mut child = bench.miti_command(&search, &[]).spawn().unwrap();
            std::thread::sleep(Duration::from_secs_f64(seconds));
            child.kill().unwrap();
            child.wait().unwrap();
        }
        let last_run = bench.miti(&search);
        show(
            name,
            format!(
                "{:.0} s elapsed, {:.0} MB: {}",
                start.elapsed().as_secs_f64(),
                last_run.megabytes,
                last_run.json()
            ),
        );
    }
}
