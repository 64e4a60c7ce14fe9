//! The instruction table, and the indexes that find a row by name or by opcode. All of it is built at compile time.
//!
//! A row gives its opcodes on GFX6/7, GFX8/9, GFX10, GFX11 and GFX12, in that order.

mod atomic;
mod build;
mod compare;
mod control;
mod data_share;
mod double;
mod float;
mod integer;
mod memory;
mod narrow;
mod scalar;
mod transcendental;

use super::format::Format;
use super::{Op, Row};
use crate::target::{Generation, Target};

/// In place of an opcode: these generations lack the instruction.
pub(super) const NO: u16 = u16::MAX;

/// Which of a row's opcodes is `generation`'s.
pub(super) const fn column(generation: Generation) -> usize {
    [0, 0, 1, 1, 2, 3, 4][generation as usize]
}

const PARTS: &[&[&[Row]]] = &[
    &[scalar::INTEGER, scalar::FLOAT, control::ROWS],
    compare::SCALAR,
    &[memory::SCALAR, integer::ROWS, integer::PACKED, float::ROWS, transcendental::ROWS, double::ROWS],
    narrow::ROWS,
    compare::VECTOR,
    memory::VECTOR,
    atomic::ROWS,
    data_share::ROWS,
];

/// Copies as many rows as fit into `rows`, and counts them all.
const fn gather(rows: &mut [Row]) -> usize {
    let (mut count, mut part) = (0, 0);
    while part < PARTS.len() {
        let mut family = 0;
        while family < PARTS[part].len() {
            let source = PARTS[part][family];
            if count + source.len() <= rows.len() {
                rows.split_at_mut(count).1.split_at_mut(source.len()).0.copy_from_slice(source);
            }
            count += source.len();
            family += 1;
        }
        part += 1;
    }
    count
}

pub(super) static ROWS: [Row; gather(&mut [])] = {
    let mut rows = [scalar::INTEGER[0]; gather(&mut [])];
    gather(&mut rows);
    rows
};

/// An open-addressed hash table of row numbers. It holds no keys, so a reader checks each row that it is given.
struct Index<const SLOTS: usize>([u16; SLOTS]);

impl<const SLOTS: usize> Index<SLOTS> {
    const EMPTY: u16 = u16::MAX;

    const fn new() -> Self {
        Self([Self::EMPTY; SLOTS])
    }

    const fn insert(&mut self, hash: u64, row: usize) {
        let mut slot = (hash >> 40) as usize;
        while self.0[slot % SLOTS] != Self::EMPTY {
            slot += 1;
        }
        self.0[slot % SLOTS] = row as u16;
    }

    fn candidates(&self, hash: u64) -> impl Iterator<Item = Op> {
        ((hash >> 40) as usize..).map(|slot| self.0[slot % SLOTS]).take_while(|&row| row != Self::EMPTY).map(Op)
    }
}

/// Fibonacci hashing, whose high bits are the well-mixed ones.
const fn mix(value: u64) -> u64 {
    value.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

const fn hash_name(name: &[u8]) -> u64 {
    let (mut hash, mut i) = (0u64, 0);
    while i < name.len() {
        hash = hash.rotate_left(7) ^ name[i] as u64;
        i += 1;
    }
    mix(hash ^ hash >> 32)
}

const fn hash_opcode(column: usize, format: Format, opcode: u16) -> u64 {
    mix((column as u64) << 24 | (format as u64) << 16 | opcode as u64)
}

static BY_NAME: Index<8192> = {
    let (mut index, mut row) = (Index::new(), 0);
    while row < ROWS.len() {
        let (names, mut i) = (&ROWS[row].names, 0);
        while i < names.len() && !names[i].text.is_empty() {
            index.insert(hash_name(names[i].text.as_bytes()), row);
            i += 1;
        }
        row += 1;
    }
    index
};

static BY_OPCODE: Index<32768> = {
    let (mut index, mut row) = (Index::new(), 0);
    while row < ROWS.len() {
        let mut column = 0;
        while column < ROWS[row].opcodes.len() {
            let opcode = ROWS[row].opcodes[column];
            if opcode != NO {
                index.insert(hash_opcode(column, ROWS[row].format_of(opcode), opcode), row);
            }
            if let (0, Some(dual)) = (column, ROWS[row].dual) {
                index.insert(hash_opcode(0, Format::Vopd, dual as u16), row);
            }
            column += 1;
        }
        row += 1;
    }
    index
};

/// The instruction that `target` knows by this lower-case name.
pub(super) fn by_name(name: &[u8], target: Target) -> Option<Op> {
    BY_NAME.candidates(hash_name(name)).find(|op| {
        let taken = |known: &super::Name| (known.since..=known.until).contains(&target.generation());
        op.row().names.iter().any(|known| known.text.as_bytes() == name && taken(known)) && op.exists_on(target)
    })
}

/// The instruction with this opcode. VOP3 also holds the long forms of VOP1, VOP2 and VOPC.
pub(super) fn by_opcode(format: Format, opcode: u16, target: Target) -> Option<Op> {
    let generation = target.generation();
    let find = |format, opcode| {
        let mut candidates = BY_OPCODE.candidates(hash_opcode(column(generation), format, opcode));
        candidates.find(|op| {
            op.row().opcode(target) == opcode && op.row().format_on(target) == format && op.exists_on(target)
        })
    };
    match format {
        Format::Vopd => {
            let mut candidates = BY_OPCODE.candidates(hash_opcode(0, format, opcode));
            candidates.find(|op| op.row().dual.map(u16::from) == Some(opcode) && op.exists_on(target))
        }
        Format::Vop3 => find(format, opcode).or_else(|| {
            let mut shorts = [Format::Vop1, Format::Vop2, Format::Vopc].into_iter();
            shorts
                .find_map(|short| Some((short, opcode.checked_sub(short.vop3_offset(generation))?)))
                .and_then(|(short, opcode)| find(short, opcode))
        }),
        _ => find(format, opcode),
    }
}
