//! The spellings to try when the puzzle's is not known.
//!
//! A job numbers its hands through this list, so the list and its order are part of the numbering.

use super::letters::{SuitLetters, SuitOrder};
use super::{Glyphs, Notation, RedPlace, Spelling};
use crate::hand::space::Space;
use crate::hand::suit::{MAX_TILES, Suit};

/// 万, 条, 筒, as Chinese players sort them.
const BAMBOO_SECOND: SuitOrder = SuitOrder([Suit::Man, Suit::Sou, Suit::Pin, Suit::Honours]);

/// Every mixture of the common choices, those nearest to `known` first. Whatever `known` has
/// otherwise than the usual spelling is kept in all.
pub(in crate::hand) fn common_spellings(known: &Spelling, space: &Space) -> Vec<Spelling> {
    let mut list = Variants(vec![(0, known.clone())]);
    list.vary(|spelling| &mut spelling.notation, &[Notation::Compact]);
    list.vary(|spelling| &mut spelling.suffix, &["\n".into()]);
    if known.glyphs == Glyphs::Digits {
        list.vary(|spelling| &mut spelling.letters, &[SuitLetters::CAPITALS]);
    }
    list.vary(|spelling| &mut spelling.separator, &[" ".into(), ",".into()]);
    if space.reds {
        list.vary(|spelling| &mut spelling.red, &[RedPlace::Last, RedPlace::Zero]);
    }
    list.vary(|spelling| &mut spelling.order, &[BAMBOO_SECOND]);
    if space.size == MAX_TILES {
        list.vary(|spelling| &mut spelling.winning_last, &[true]);
    }
    list.0.sort_by_key(|(changes, _)| *changes);
    list.0.into_iter().map(|(_, spelling)| spelling).collect()
}

/// Spellings, each with the number of changes that it has from the first.
struct Variants(Vec<(usize, Spelling)>);

impl Variants {
    /// Adds each spelling so far with each of these other values, unless the field is known.
    fn vary<T: Clone + Default + PartialEq>(&mut self, field: fn(&mut Spelling) -> &mut T, others: &[T]) {
        if *field(&mut self.0[0].1) != T::default() {
            return;
        }
        let so_far = self.0.clone();
        for value in others {
            for (changes, mut spelling) in so_far.clone() {
                *field(&mut spelling) = value.clone();
                self.0.push((changes + 1, spelling));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hand::space::SpaceKind;

    /// If this fails, saved checkpoints would be misread: restore the list or raise the version.
    #[test]
    fn the_list_is_fixed() {
        let list = |space| common_spellings(&Spelling::default(), &space);
        assert_eq!(list(Space::new(SpaceKind::Ready)).len(), 144);
        let of_fourteen = list(Space::complete());
        assert_eq!(of_fourteen.len(), 288);
        assert_eq!(
            crate::store::digest(of_fourteen.iter().map(Spelling::to_string)),
            4_507_341_502_360_723_953
        );
    }

    #[test]
    fn what_is_known_is_kept() {
        let known = Spelling { separator: "-".into(), prefix: "h=".into(), ..Spelling::default() };
        let list = common_spellings(&known, &Space { reds: false, ..Space::new(SpaceKind::Ready) });
        assert_eq!((list.len(), &list[0]), (16, &known));
        assert!(list.iter().all(|spelling| spelling.separator == "-" && spelling.prefix == "h="));
    }
}
