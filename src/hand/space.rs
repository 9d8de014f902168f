//! Which hands a search covers.
//!
//! A [`Space`] judges a hand by the [`SuitClass`] of each suit and never by its tiles, which lets
//! `enumeration` take or leave millions of hands with one call of [`Space::admits`].

use std::fmt;

use serde::{Deserialize, Serialize};

use super::pattern::{MELD_TILES, PAIR_TILES, Pattern, Shape};
use super::suit::{COPIES, FIVE, HELD_TILES, MAX_TILES, SUITS, Suit};
use super::tile::Tiles;
use crate::error::{Error, Result};

/// Which hands a search tries.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::Display,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum SpaceKind {
    /// 13 tiles that one more would complete
    Ready,
    /// 14 tiles that win
    Complete,
    /// Any tiles
    All,
}

/// A way for 14 tiles to win.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::Display,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// Four melds and a pair
    Standard,
    /// Seven different pairs
    #[strum(to_string = "pairs", serialize = "seven-pairs")]
    #[serde(alias = "seven-pairs")]
    Pairs,
    /// Thirteen orphans
    #[strum(to_string = "orphans", serialize = "thirteen-orphans")]
    #[serde(alias = "thirteen-orphans")]
    Orphans,
}

impl Form {
    pub(crate) const ALL: [Self; 3] = [Self::Standard, Self::Pairs, Self::Orphans];
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Space {
    pub kind: SpaceKind,
    pub size: usize,
    /// Whether hands with red fives are included.
    pub reds: bool,
    /// Leaves out ready hands that wait only on a fifth copy.
    pub live: bool,
    pub forms: Vec<Form>,
    /// Tiles that every hand is known to hold.
    pub contains: Tiles,
}

/// All that a space needs to know of one suit's tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SuitClass {
    pub size: usize,
    pub shape: Shape,
}

impl SuitClass {
    pub fn of(pattern: Pattern, suit: Suit) -> Self {
        Self { size: pattern.size(), shape: pattern.shape(suit) }
    }
}

impl Space {
    pub fn new(kind: SpaceKind) -> Self {
        let size = if kind == SpaceKind::Complete { MAX_TILES } else { HELD_TILES };
        Self { kind, size, reds: true, live: false, forms: Form::ALL.to_vec(), contains: Tiles::default() }
    }

    pub fn complete() -> Self {
        Self::new(SpaceKind::Complete)
    }

    /// Refuses options that contradict each other.
    pub fn checked(mut self) -> Result<Self> {
        self.forms.sort();
        self.forms.dedup();
        let kind = self.kind;
        let usual_size = Self::new(kind).size;
        let (field, reason) = if kind != SpaceKind::All && self.size != usual_size {
            ("tiles", format!("a {kind} hand has {usual_size} tiles"))
        } else if self.live && kind != SpaceKind::Ready {
            ("live", "only ready hands have waits".to_owned())
        } else if kind == SpaceKind::All && self.forms != Form::ALL {
            ("forms", "the space of all hands has no forms".to_owned())
        } else if self.contains.size() > self.size {
            ("contains", format!("a hand of {} tiles cannot contain {}", self.size, self.contains.size()))
        } else if !self.reds && self.contains.0.iter().any(|pattern| pattern.has_red()) {
            ("no_red", "the known tiles have a red five".to_owned())
        } else {
            return Ok(self);
        };
        Err(Error::invalid_request(field, reason))
    }

    /// The shape of the suit in which a ready hand waits.
    fn waiting(&self) -> Shape {
        if self.live { Shape::LIVE } else { Shape::WAITING }
    }

    /// The bits of a shape that [`Self::admits`] looks at.
    pub(super) fn telling_shapes(&self) -> Shape {
        let of_form = |form: &Form| match (self.kind, form) {
            (SpaceKind::All, _) => Shape::empty(),
            (SpaceKind::Ready, Form::Standard) => Shape::COMPLETE | self.waiting(),
            (SpaceKind::Complete, Form::Standard) => Shape::COMPLETE,
            (_, Form::Pairs) => Shape::PAIRS,
            (_, Form::Orphans) => Shape::ALL_ORPHANS | Shape::ORPHANS_BUT_ONE,
        };
        self.forms.iter().map(of_form).collect()
    }

    /// Whether suits of these classes, of the right size in all, make a hand of the space.
    pub(super) fn admits(&self, suits: [SuitClass; SUITS]) -> bool {
        let has_a_form = |short| self.forms.iter().any(|form| self.has_form(*form, suits, short));
        match self.kind {
            SpaceKind::All => true,
            SpaceKind::Complete => has_a_form(None),
            SpaceKind::Ready => (0..SUITS).any(|suit| has_a_form(Some(suit))),
        }
    }

    /// Whether the suits win in this form, once the `short` one, if any, has drawn a tile.
    fn has_form(&self, form: Form, suits: [SuitClass; SUITS], short: Option<usize>) -> bool {
        let all_have = |usual: Shape, when_short: Shape| {
            let needed = |suit| if short == Some(suit) { when_short } else { usual };
            (0..SUITS).all(|suit| suits[suit].shape.intersects(needed(suit)))
        };
        let mut drawn_sizes = (0..SUITS).map(|suit| suits[suit].size + usize::from(short == Some(suit)));
        match form {
            Form::Standard => {
                let with_a_pair = drawn_sizes.filter(|size| size % MELD_TILES == PAIR_TILES);
                all_have(Shape::COMPLETE, self.waiting()) && with_a_pair.count() == 1
            }
            Form::Pairs => {
                all_have(Shape::PAIRS, Shape::PAIRS) && drawn_sizes.all(|size| size % PAIR_TILES == 0)
            }
            Form::Orphans => all_have(Shape::ALL_ORPHANS, Shape::ALL_ORPHANS | Shape::ORPHANS_BUT_ONE),
        }
    }

    /// How many hands of this size hold the known tiles, whatever their shape. It needs no tables.
    pub fn count_of_any_shape(&self) -> u64 {
        // For each size, the ways to reach it with the kinds of tile taken so far.
        let mut ways = [0; MAX_TILES + 1];
        ways[0] = 1;
        for suit in Suit::ALL {
            let known = self.contains.of(suit);
            for rank in 0..suit.ranks() {
                let least = known.count(rank);
                // One of the fives beyond the known ones may be red, unless a known one is.
                let may_be_red = self.reds && rank == FIVE && suit.has_red_five() && !known.has_red();
                let colourings = |count: usize| if may_be_red && count > least { 2 } else { 1 };
                ways = std::array::from_fn(|size| {
                    (least..=size.min(COPIES)).map(|count| colourings(count) * ways[size - count]).sum()
                });
            }
        }
        ways[self.size]
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} hands of {} tiles", if self.live { "live " } else { "" }, self.kind, self.size)?;
        if self.forms != Form::ALL {
            write!(f, " ({})", self.forms.iter().map(Form::to_string).collect::<Vec<_>>().join(", "))?;
        }
        if !self.reds {
            f.write_str(" without red fives")?;
        }
        if self.contains.size() > 0 {
            write!(f, " that hold {}", self.contains)?;
        }
        Ok(())
    }
}
