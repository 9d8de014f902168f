//! Lemmas packed up, to be saved and then used by the search of a later position.
//!
//! They hold in any game that has only edges of the core that they were proven on. Nodes go by the
//! hashes of their names, so that game may be of another tier or a changed dictionary.

use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::{FxHashMap, FxHashSet};

use super::condition::{Bound, Condition, Lemma};
use super::store::Lemmas;
use crate::solitaire::board::{Board, Step};
use crate::solitaire::network::NodeId;
use crate::solitaire::verdict::Verdict;

/// A step of a core, as the hashes of its head and tail and its count.
type Stroke = [u64; 3];
/// Each lemma starts with a step from its node, its flags, its size and how many
/// conditions follow.
const HEADER_WORDS: usize = 4;
const IS_WIN: u32 = 1;
const IS_PRIZED: u32 = 2;

/// The steps of a core, in their order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outline(Vec<Stroke>);

impl Outline {
    pub(in crate::solitaire) fn of(core: &Board<'_>) -> Self {
        let hash = |node| core.network().node_key(node).low();
        let stroke = |step| [hash(core.head(step)), hash(core.tail(step)), core.count(step).into()];
        Self(core.all_steps().map(stroke).collect())
    }

    pub fn steps(&self) -> usize {
        self.0.len()
    }

    pub fn covers(&self, later: &Self) -> bool {
        self.places_of(later).is_some()
    }

    /// Where each step of a later core is in this one; `None` if that has an edge that this lacks.
    fn places_of(&self, later: &Self) -> Option<Vec<usize>> {
        let mut rest = self.0.iter().enumerate();
        let place_of = |[head, tail, count]: &Stroke| {
            let (place, [.., most]) = rest.find(|(_, stroke)| stroke[..2] == [*head, *tail])?;
            (count <= most).then_some(place)
        };
        later.0.iter().map(place_of).collect()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.as_flattened().iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (words, _) = bytes.as_chunks();
        let (strokes, _) = words.as_chunks();
        Self(strokes.iter().map(|stroke| stroke.map(u64::from_le_bytes)).collect())
    }
}

/// What has become of an earlier core's step.
#[derive(Clone, Copy)]
enum Fate {
    /// Its head is no longer open, so play cannot come to it.
    OutOfReach,
    /// It counts as played so many times already, and is `step` now if any of it is left.
    Played { plays: u32, step: Option<Step> },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LemmaSet {
    pub outline: Outline,
    /// In little-endian words of 32 bits, the worthiest first.
    pub lemmas: Vec<u8>,
}

impl LemmaSet {
    /// The worthiest lemmas, as many as fit.
    pub(in crate::solitaire) fn of(lemmas: &Lemmas, core: &Board<'_>, most_bytes: usize) -> Self {
        let mut ranked = Vec::from_iter(lemmas.all().into_iter().map(|lemma| (lemma.worth(), lemma)));
        ranked.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        let mut packed = Vec::new();
        for (_, lemma) in ranked {
            let flags = u32::from(lemma.verdict == Verdict::Win) * IS_WIN
                + u32::from(lemma.is_prized.load(Relaxed)) * IS_PRIZED;
            let first_step = core.outgoing(lemma.node).next().map_or(0, |step| step.0);
            let header: [u32; HEADER_WORDS] =
                [first_step, flags, lemma.size.to_bits(), lemma.conditions.len() as u32];
            if packed.len() + size_of_val(&header) + size_of_val(&*lemma.conditions) > most_bytes {
                break;
            }
            let words = header.into_iter().chain(lemma.conditions.iter().map(|condition| condition.0));
            packed.extend(words.flat_map(u32::to_le_bytes));
        }
        Self { outline: Outline::of(core), lemmas: packed }
    }

    /// Adds those of the wanted nodes that can still hold on a later core, while it `wants_more` than so many.
    pub(in crate::solitaire) fn add_to(
        &self,
        lemmas: &Lemmas,
        core: &Board<'_>,
        is_wanted: impl Fn(NodeId) -> bool,
        wants_more: impl Fn(u64) -> bool,
    ) {
        let Some(fates) = self.fates_on(core) else { return };
        let hash = |node: NodeId| core.network().node_key(node).low();
        let nodes: FxHashMap<u64, NodeId> =
            core.open_nodes().filter(|node| is_wanted(*node)).map(|node| (hash(node), node)).collect();
        let (mut words, _) = self.lemmas.as_chunks();
        let mut added = 0;
        while let Some((header, rest)) = words.split_first_chunk::<HEADER_WORDS>()
            && let [first_step, flags, size, length] = header.map(u32::from_le_bytes)
            && let Some((conditions, rest)) = rest.split_at_checked(length as usize)
            && wants_more(added)
        {
            words = rest;
            let node = self.outline.0.get(first_step as usize).and_then(|[head, ..]| nodes.get(head));
            let conditions = conditions.iter().map(|word| Condition(u32::from_le_bytes(*word)));
            if let Some(&node) = node
                && let Some(conditions) = restated(conditions, &fates)
            {
                let verdict = if flags & IS_WIN == 0 { Verdict::Loss } else { Verdict::Win };
                let lemma = Lemma::new(node, verdict, f32::from_bits(size), conditions);
                lemma.is_prized.store(flags & IS_PRIZED != 0, Relaxed);
                lemmas.inherit(lemma);
                added += 1;
            }
        }
    }

    fn fates_on(&self, core: &Board<'_>) -> Option<Vec<Fate>> {
        let later = Outline::of(core);
        let open: FxHashSet<u64> = later.0.iter().map(|[head, ..]| *head).collect();
        let gone = |[head, _, count]: &Stroke| match open.contains(head) {
            true => Fate::Played { plays: *count as u32, step: None },
            false => Fate::OutOfReach,
        };
        let mut fates: Vec<Fate> = self.outline.0.iter().map(gone).collect();
        for (step, place) in core.all_steps().zip(self.outline.places_of(&later)?) {
            let [.., count] = self.outline.0[place];
            fates[place] =
                Fate::Played { plays: (count - u64::from(core.count(step))) as u32, step: Some(step) };
        }
        Some(fates)
    }
}

/// The conditions as counted from the later core; `None` if they can no longer hold.
fn restated(conditions: impl Iterator<Item = Condition>, fates: &[Fate]) -> Option<Box<[Condition]>> {
    let mut restated = Vec::new();
    for condition in conditions {
        let Fate::Played { plays, step } = *fates.get(condition.step().index())? else { continue };
        let further = match condition.bound() {
            Bound::AtLeast if plays >= condition.plays() => continue,
            _ => condition.plays().checked_sub(plays)?,
        };
        restated.push(Condition::new(step?, condition.bound(), further)?);
    }
    Some(restated.into())
}
