//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::dictionary::{DictName, Dictionary, change};
use crate::import::files::Gatherer;
use crate::import::importer;
use crate::import::report::ImportOptions;
use crate::store::{Store, migrate};
use crate::watch::Watch;

/// A seeded run of `count` cases. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` turn it into a fuzzer.
pub fn cases(count: u32) -> ProptestConfig {
    let is_set = |name| std::env::var_os(name).is_some();
    let from_environment = ProptestConfig::default();
    ProptestConfig {
        cases: if is_set("PROPTEST_CASES") { from_environment.cases } else { count },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { from_environment.rng_seed } else { RngSeed::Fixed(1) },
        failure_persistence: None,
        ..from_environment
    }
}

/// Text made mostly of a parser's own tokens, with any other character now and then.
pub fn noise(tokens: &'static [&'static str]) -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        12 => proptest::sample::select(tokens).prop_map(str::to_owned),
        1 => any::<char>().prop_map(String::from),
    ];
    proptest::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

/// Runs `test` on a new database that holds just this word list.
pub fn with_dictionary(list: &str, test: impl FnOnce(&Dictionary<'_>)) {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(&folder.path().join("miti.db"), &Watch::default()).unwrap();
    migrate::upgrade(&mut store).unwrap();
    let name = DictName::xinhua();
    let strict = ImportOptions::default().strict(true);
    let mut gatherer = Gatherer { options: &strict, watch: &Watch::default(), lists: Vec::new() };
    gatherer.stream("list", list.as_bytes()).unwrap();
    change::apply(&store, |_| Ok(()), |change| importer::import(change, &name, gatherer.lists, &strict))
        .unwrap();
    test(&Dictionary::open(&store, &name).unwrap());
}
