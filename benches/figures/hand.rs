//! The hand search beside hashcat and the `md5` crate. Rates are millions of hashes a second.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};

use crate::measure::{Bench, OWN_BINARY, measure, median, show, typical};

/// Each round searches another part of the space, since the parts differ in how many steps they need.
const ROUNDS: usize = 15;
/// hashcat takes many seconds to start.
const ROUNDS_PER_HASHCAT: usize = 3;
const PUZZLE: &str = "e5054cebdfc9b0e67be3c9515e65e033";
/// 26 bytes, like a hand. hashcat is at its best when the first bytes vary most; a hand's shape would halve its speed.
const MASK: &str = "?d?l?d?l?d?l?d?lm5m6m7m7m7m8m9m9m9";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hash {
    Md5,
    Sha1,
    Sha256,
}

impl Hash {
    fn unfindable(self, number: usize) -> String {
        let digits = [32, 40, 64][self as usize];
        HEXLOWER.encode(&Sha256::digest(number.to_string()))[..digits].to_owned()
    }

    fn hashcat_mode(self) -> &'static str {
        ["0", "100", "1400"][self as usize]
    }
}

fn unfindable(number: usize) -> String {
    Hash::Md5.unfindable(number)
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
fn hashcat(bench: &Bench, hash: Hash, file: &str, instructions: Instructions) -> Option<f64> {
    let options = "-O -a 3 -w 3 --force --potfile-disable --quiet --status \
         --status-timer 1 --machine-readable --runtime 5";
    let arguments: Vec<&str> = options.split(' ').chain(["-m", hash.hashcat_mode(), file, MASK]).collect();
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

/// A new job's own report of its speed, from the start of the round's part of the space.
fn search(bench: &Bench, binary: &str, round: usize, options: &str) -> Option<f64> {
    let database = if binary == OWN_BINARY { "miti.db" } else { "rival.db" };
    let run = |words: String| measure(bench.miti_command(binary, &words, &["--db", database]));
    if round == 1 {
        run("hand count --space all".to_owned());
    }
    // A back end that the processor lacks is an error, with no job.
    let searched =
        run(format!("hand search --space all --shard {round}/{ROUNDS} --max-seconds 1.5 {options}"))
            .filter(|run| !run.stdout.is_empty() && run.json()["job"].is_number())?;
    run(format!("hand remove {}", searched.json()["job"]));
    Some(searched.number("tested") / searched.number("seconds") / 1e6)
}

pub fn run(bench: &Bench) {
    bench.miti("db info");
    show("the puzzle, first search in a database", bench.miti(&format!("hand search {PUZZLE}")));
    show(
        "the whole ready space, one thread",
        typical(5, |run| bench.miti(&format!("hand search --threads 1 {}", unfindable(run)))),
    );
    race(bench, Hash::Md5, &[1, 1000]);
    race(bench, Hash::Sha1, &[1]);
    race(bench, Hash::Sha256, &[1]);
    checkpoint(bench);
}

/// A runner's rate in each round that it ran in.
type Rates = BTreeMap<usize, f64>;

/// The median over the rounds in which both ran.
fn ratio(own: &Rates, peer: &Rates) -> f64 {
    let ratios = peer.iter().filter_map(|(round, rate)| Some(own.get(round)? / rate));
    median(ratios.collect(), |ratio| *ratio)
}

/// Round by round, so that a busy spell of the machine slows miti and its peers alike.
fn race(bench: &Bench, hash: Hash, digest_counts: &[usize]) {
    const PEERS: [&str; 4] = ["hashcat", "hashcat on avx2", "MITI_RIVAL on avx2", "md5 crate"];
    let rival = std::env::var("MITI_RIVAL").ok().filter(|_| hash == Hash::Md5);
    let file = |digests: usize| format!("{digests}.txt");
    for &digests in digest_counts {
        let lines = String::from_iter((0..digests).map(|number| hash.unfindable(number) + "\n"));
        std::fs::write(bench.path(&file(digests)), lines).unwrap();
    }
    let mut rates: BTreeMap<(usize, &str), Rates> = BTreeMap::new();
    for round in 1..=ROUNDS {
        // Tells whether it ran.
        let mut run = |name, rate_for: &dyn Fn(&str) -> Option<f64>| {
            let mut note = |digests| {
                Some(rates.entry((digests, name)).or_default().insert(round, rate_for(&file(digests))?))
            };
            digest_counts.iter().all(|digests| note(*digests).is_some())
        };
        let on = |binary: &str, backend: &str, file: &str| {
            search(bench, binary, round, &format!("-f {file} --threads 1 --backend {backend}"))
        };
        run("portable", &|file| on(OWN_BINARY, "portable", file));
        run("MITI_RIVAL on avx2", &|file| on(rival.as_deref()?, "avx2", file));
        let [_, _, has_avx512] =
            ["neon", "avx2", "avx512"].map(|backend| run(backend, &|file| on(OWN_BINARY, backend, file)));
        if round.is_multiple_of(ROUNDS_PER_HASHCAT) {
            run("hashcat", &|file| hashcat(bench, hash, file, Instructions::Native));
            run("hashcat on avx2", &|file| {
                has_avx512.then(|| hashcat(bench, hash, file, Instructions::Avx2))?
            });
        }
        if hash == Hash::Md5 {
            let two_threads = search(bench, OWN_BINARY, round, &format!("-f {} --threads 2", file(1)));
            rates.entry((1, "two threads")).or_default().extend(two_threads.map(|rate| (round, rate)));
            rates.entry((1, "md5 crate")).or_default().insert(round, md5_crate());
        }
    }
    rates.retain(|_, rates| !rates.is_empty());
    for (&(digests, name), own) in &rates {
        let mut figure = format!("{:.1} million a second", median(own.values().collect(), |rate| **rate));
        for peer in PEERS.into_iter().filter(|_| !PEERS.contains(&name)) {
            figure.extend(
                rates.get(&(digests, peer)).map(|rates| format!("; {:.2}× {peer}", ratio(own, rates))),
            );
        }
        if digests > 1 {
            figure += &format!("; {:.2} of one digest's", ratio(own, &rates[&(1, name)]));
        }
        show(&format!("{hash:?}, {digests} digests, {name}"), figure);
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
            let mut child = bench.miti_command(OWN_BINARY, &search, &[]).spawn().unwrap();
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
