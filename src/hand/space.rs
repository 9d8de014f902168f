//! Which hands a search covers.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::pattern::{FIVE, MAX_TILES, Pattern, Shape};
use super::tile::{Suit, Tiles};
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
    pub reds: bool,
    /// Leaves out ready hands that wait only on a fifth copy.
    pub live: bool,
    pub forms: Vec<Form>,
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
        let size = if kind == SpaceKind::Complete { 14 } else { 13 };
        Self { kind, size, reds: true, live: false, forms: Form::ALL.to_vec(), contains: Tiles::default() }
    }

    pub fn complete() -> Self {
        Self::new(SpaceKind::Complete)
    }

    /// Refuses options that contradict each other.
    pub fn checked(mut self) -> Result<Self> {
        self.forms.sort();
        self.forms.dedup();
        let (kind, usual_size) = (self.kind, Self::new(self.kind).size);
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
    pub(super) fn admits(&self, suits: [SuitClass; 4]) -> bool {
        // A ready hand is short of one tile in one suit; a complete one in none.
        let fits = |form: &Form, short: Option<usize>| {
            let filled_sizes = (0..4).map(|suit| suits[suit].size + usize::from(short == Some(suit)));
            let all_have = |usual: Shape, when_short: Shape| {
                (0..4).all(|suit| {
                    suits[suit].shape.intersects(if short == Some(suit) { when_short } else { usual })
                })
            };
            match form {
                Form::Standard => {
                    all_have(Shape::COMPLETE, self.waiting())
                        && filled_sizes.filter(|size| size % 3 == 2).count() == 1
                }
                Form::Pairs => {
                    all_have(Shape::PAIRS, Shape::PAIRS) && filled_sizes.into_iter().all(|size| size % 2 == 0)
                }
                Form::Orphans => all_have(Shape::ALL_ORPHANS, Shape::ALL_ORPHANS | Shape::ORPHANS_BUT_ONE),
            }
        };
        match self.kind {
            SpaceKind::All => true,
            SpaceKind::Complete => self.forms.iter().any(|form| fits(form, None)),
            SpaceKind::Ready => self.forms.iter().any(|form| (0..4).any(|suit| fits(form, Some(suit)))),
        }
    }

    /// How many hands of this size hold the known tiles, whatever their shape. It needs no tables.
    pub fn count_of_any_shape(&self) -> u64 {
        let mut ways = [0; MAX_TILES + 1];
        ways[0] = 1;
        for suit in Suit::ALL {
            let known = self.contains.of(suit);
            for rank in 0..suit.ranks() {
                let least = known.count(rank);
                let colourings = |count: usize| match (
                    self.reds && rank == FIVE && suit != Suit::Honours,
                    known.has_red(),
                ) {
                    (true, false) if count > least => 2,
                    _ => 1,
                };
                ways = std::array::from_fn(|size| {
                    (least..=size.min(4)).map(|count| colourings(count) * ways[size - count]).sum()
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
