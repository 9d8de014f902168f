//! Kernels for a processor's SHA instructions, which take one message four words at a time: a *quad*.

use super::batch::LANES;
use super::block::{Addends, BLOCK_WORDS, State};
use super::kernel::Task;
use super::plan::{Plan, Row};

pub(super) const QUAD_WORDS: usize = 4;
const BLOCK_QUADS: usize = BLOCK_WORDS / QUAD_WORDS;
pub(super) type Words = [u32; QUAD_WORDS];

/// One hash on one kind of processor.
pub(super) trait ShaUnit {
    /// How many quads the steps of a block read.
    const QUADS: usize;
    type Quad: Copy;
    type State: Copy;

    fn load(state: &State) -> Self::State;
    fn add(state: Self::State, chaining: Self::State) -> Self::State;
    fn message_quad(base: &Words, difference: &Words) -> Self::Quad;
    /// From the four before it, the oldest first.
    fn next_quad(earlier: [Self::Quad; BLOCK_QUADS]) -> Self::Quad;
    /// The steps that read the quad with this number.
    fn four_steps(state: Self::State, quad: Self::Quad, number: usize) -> Self::State;
    /// The probe, if one of those steps writes it.
    fn probe(state: Self::State, quad: Self::Quad, number: usize) -> u32;
    /// The word of a chaining value that a probe takes.
    fn probe_word(chaining: Self::State) -> u32;
}

type Differences<const N: usize> = [[Words; BLOCK_QUADS]; N];

/// Hashes `N` messages at a time.
#[inline(always)]
pub(super) fn hash<U: ShaUnit, const N: usize>(task: &Task<'_>) -> Vec<usize> {
    const { assert!(LANES.is_multiple_of(N)) };
    let mut suspects = Vec::new();
    let mut differences = vec![[[[0; QUAD_WORDS]; BLOCK_QUADS]; N]; task.plan.stages.len()];
    for start in (0..task.batch.width).step_by(N) {
        for (stage, messages) in differences.iter_mut().enumerate() {
            for word in 0..BLOCK_WORDS {
                for (message, lane) in
                    messages.iter_mut().zip(task.differences(stage, word, start).unwrap_or(&[]))
                {
                    message.as_flattened_mut()[word] = *lane;
                }
            }
        }
        for (number, (row, addends)) in task.plan.rows().enumerate() {
            let probes = probes_of::<U, N>(task.plan, row, addends, &differences);
            if task.sieve.map_or_else(|| probes.contains(&0), |sieve| sieve.mesh().may_have_any(&probes)) {
                task.add_suspects(number, start, &probes, &mut suspects);
            }
        }
    }
    suspects
}

#[inline(always)]
fn probes_of<U: ShaUnit, const N: usize>(
    plan: &Plan,
    row: &Row,
    addends: &[Addends],
    differences: &[Differences<N>],
) -> [u32; N] {
    let mut chaining = [U::load(&row.chaining); N];
    for ((stage, addends), differences) in plan.stages.iter().zip(addends).zip(differences) {
        let (base, _) = addends.as_chunks();
        let mut quads = [[U::message_quad(&base[0], &base[0]); BLOCK_QUADS]; N];
        for message in 0..N {
            for quad in 0..BLOCK_QUADS {
                quads[message][quad] = U::message_quad(&base[quad], &differences[message][quad]);
            }
        }
        let last_quad = stage.last_step.map_or(U::QUADS, |step| step / QUAD_WORDS);
        let mut states = chaining;
        // A macro, so that the quads stay in registers.
        macro_rules! quads {
            ($($number:literal)+) => {$(
                if $number >= BLOCK_QUADS && $number < U::QUADS {
                    for ring in &mut quads {
                        let earlier = [ring[$number % 4], ring[($number + 1) % 4], ring[($number + 2) % 4], ring[($number + 3) % 4]];
                        ring[$number % 4] = U::next_quad(earlier);
                    }
                }
                if $number + 2 >= U::QUADS && $number < U::QUADS && $number == last_quad {
                    let mut probes = [row.probe_addend; N];
                    for message in 0..N {
                        let written = U::probe(states[message], quads[message][$number % 4], $number);
                        let chained = if plan.probe_chaining().is_some() { U::probe_word(chaining[message]) } else { 0 };
                        probes[message] = probes[message].wrapping_add(written).wrapping_add(chained);
                    }
                    return probes;
                }
                for message in 0..if $number < U::QUADS { N } else { 0 } {
                    states[message] = U::four_steps(states[message], quads[message][$number % 4], $number);
                }
            )+};
        }
        quads!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
        for message in 0..N {
            chaining[message] = U::add(states[message], chaining[message]);
        }
    }
    unreachable!("the last stage has a last step")
}
