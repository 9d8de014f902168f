//! Feeds the importer's readers with mutated word lists. Any error is fine; a panic or a hang is a finding.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| miti::read_word_list(bytes));
