//! Steps that stand in for what a program only names: a function of another file, or inline assembly.
//!
//! Each time that a workitem comes to one is an *event*, and takes the next record of its log in global memory. The
//! probe stores there which event it is and the values that it is passed, and loads the values that it gives back.
//! The IR's side does the same with its own values, so events are varied and compared like any other memory.

use super::address::{Access, Addressing, STACK_DESCRIPTOR};
use super::cell::{BitSlice, Cell};
use super::operation::{Alu, Micro, Word, scalar, vector};
use crate::alu::Func;
use crate::isa::BufferMode;

/// The layout of the log. A record has slots for values: the event's number, those passed, and those given back.
pub(crate) mod log {
    pub const START: u64 = 0x6000_0000_0000;
    /// The logarithms of a record's size, and of the records that a workitem has.
    pub const RECORD_BITS: u32 = 16;
    pub const EVENT_BITS: u32 = 12;
    pub const SLOT: u64 = 128;
    /// Where in a record the values start, and the room that each kind has.
    pub const PASSED: u64 = SLOT;
    pub const GIVEN: u64 = 1 << (RECORD_BITS - 1);
    pub const ROOM: u64 = GIVEN - PASSED;

    /// What the reports call the bytes at `address`, if they are in the log.
    pub fn name(address: u64) -> Option<String> {
        let record = address.checked_sub(START)? >> RECORD_BITS;
        let (workitem, event) = (record >> EVENT_BITS, record % (1 << EVENT_BITS) + 1);
        let part = match address % (1 << RECORD_BITS) {
            ..PASSED => "callee".to_owned(),
            at @ ..GIVEN => format!("argument{}", (at - PASSED) / SLOT),
            at => format!("result{}", (at - GIVEN) / SLOT),
        };
        let offset = if address.is_multiple_of(SLOT) { String::new() } else { format!("+{}", address % SLOT) };
        (workitem < crate::launch::MAX_WORKITEMS.into()).then(|| format!("call{event}.{part}{offset}@{workitem}"))
    }
}

/// The hash of its arguments that a function without effects is taken to give. Each word is XORed into the state,
/// which is then multiplied, and XORed with itself shifted right. A zero word comes before each word of the result.
pub(crate) mod hash {
    pub const FACTOR: u32 = 0x9e37_79b1;
    pub const SHIFT: u32 = 15;
}

/// The register that holds the number of each lane's next record: the last AGPR, which little code names.
pub(crate) const CURSOR: u16 = vector::COUNT as u16 - 1;

/// How a callee reaches the stack.
#[derive(Clone, Copy)]
pub(crate) enum Stack {
    Flat,
    /// Through the descriptor in `s[0:3]`.
    Passed,
    /// Through a descriptor that is taken to be right.
    Assumed,
}

const fn temporary(number: u16) -> Word {
    Word::Vector(vector::TEMPORARY + number)
}

/// The address of the record.
const RECORD: [Word; 2] = [temporary(0), temporary(1)];
const VALUE: Word = temporary(2);
const STACK_POINTER: Word = Word::Scalar(32);

/// The steps that run before an instruction's own, and after them.
pub(crate) type Probes = rustc_hash::FxHashMap<usize, [Vec<Micro>; 2]>;

/// Builds a probe. The cells of the stack that it is given count from the stack pointer.
pub(crate) struct Probe {
    pub steps: Vec<Micro>,
    stack: Stack,
}

impl Probe {
    /// Temporaries that the probe's own steps leave to whoever builds it.
    pub const SPARE: [Word; 4] = [temporary(3), temporary(4), temporary(5), temporary(6)];
    pub const CONDITION: Word = VALUE;

    pub fn new(stack: Stack) -> Self {
        Self { steps: Vec::new(), stack }
    }

    /// `dst = func(args)`, on single words. Gives `dst`.
    pub fn assign(&mut self, dst: Word, func: Func, args: &[Word]) -> Word {
        let args = [0, 1, 2].map(|arg| [args.get(arg).copied().unwrap_or(Word::ZERO), Word::ZERO]);
        self.steps.push(Micro::Alu(Alu { func, args, results: [dst, Word::NOWHERE, Word::NOWHERE] }));
        dst
    }

    /// Loads or stores a dword of global memory.
    pub fn global(&mut self, store: bool, [low, high]: [Word; 2], offset: u64, data: Word) {
        let parts = [Word::ZERO, Word::ZERO, Word::ZERO, Word::ZERO, Word::ZERO, low, high];
        let access = Access { store, addressing: Addressing::Global, parts, offset: offset as i64, bytes: 4, data };
        self.steps.push(Micro::Memory(Box::new(access)));
    }

    /// Loads or stores some bytes of the stack, past a lane's `pointer` or else past the stack pointer.
    fn private(&mut self, store: bool, pointer: Option<Word>, (offset, bytes): (u64, u8), data: Word) {
        let (wave, lane) = pointer.map_or((STACK_POINTER, Word::ZERO), |pointer| (Word::ZERO, pointer));
        let buffer = |[a, b, c, d]: [Word; 4]| (Addressing::Buffer(BufferMode::OFFEN), [a, b, c, d, wave]);
        let (addressing, [a, b, c, d, e]) = match self.stack {
            Stack::Flat => (Addressing::Scratch, [wave, Word::ZERO, Word::ZERO, Word::ZERO, Word::ZERO]),
            Stack::Passed => buffer([0, 1, 2, 3].map(Word::Scalar)),
            Stack::Assumed => buffer(STACK_DESCRIPTOR.map(Word::Const)),
        };
        let parts = [a, b, c, d, e, lane, Word::ZERO];
        self.steps.push(Micro::Memory(Box::new(Access {
            store,
            addressing,
            parts,
            offset: offset as i64,
            bytes,
            data,
        })));
    }

    /// Starts event `number`, in a new record.
    pub fn open(&mut self, number: usize) {
        self.assign(Word::Vector(CURSOR), Func::Add32, &[Word::Vector(CURSOR), Word::Const(1)]);
        self.resume();
        self.global(true, RECORD, 0, Word::Const(number as u32));
    }

    /// Goes on with the record that was opened last.
    pub fn resume(&mut self) {
        let record = self.assign(VALUE, Func::Sub32, &[Word::Vector(CURSOR), Word::Const(1)]);
        self.assign(RECORD[0], Func::Lshl32, &[record, Word::Const(log::RECORD_BITS)]);
        self.assign(RECORD[1], Func::Lshr32, &[record, Word::Const(32 - log::RECORD_BITS)]);
        self.assign(RECORD[1], Func::Add32, &[RECORD[1], Word::Const((log::START >> 32) as u32)]);
    }

    /// The bits of `slice`, with junk above them.
    pub fn read(&mut self, slice: &BitSlice) -> Word {
        let word = match slice.cell {
            Cell::Scalar(slot) => Word::Scalar(slot),
            Cell::Vector(slot) => Word::Vector(slot),
            Cell::Private(offset) => {
                self.private(false, None, (offset.into(), 4), VALUE);
                VALUE
            }
            Cell::Global(address) => {
                self.global(false, Word::pair(address), 0, VALUE);
                VALUE
            }
        };
        if slice.shift == 0 { word } else { self.assign(VALUE, Func::Lshr32, &[word, Word::Const(slice.shift)]) }
    }

    /// Stores the value that `slices` make up, in whole dwords, at `offset` among those passed.
    pub fn pass(&mut self, offset: u64, slices: &[BitSlice]) {
        for slice in slices {
            let word = self.read(slice);
            self.global(true, RECORD, log::PASSED + offset + u64::from(slice.offset / 8), word);
        }
    }

    /// Loads the registers `slices` from `offset` among the values given back. A scalar takes the first lane's.
    pub fn give(&mut self, offset: u64, slices: &[BitSlice]) {
        for slice in slices {
            self.global(false, RECORD, log::GIVEN + offset + u64::from(slice.offset / 8), VALUE);
            self.write(slice, VALUE);
        }
    }

    /// Puts a temporary's `word` in a register, from the first bit of `slice` up.
    pub fn write(&mut self, slice: &BitSlice, word: Word) {
        match slice.cell {
            Cell::Scalar(slot) => self.steps.push(Micro::ReadLane { dst: Word::Scalar(slot), src: word, lane: None }),
            Cell::Vector(slot) => {
                let dst = Word::Vector(slot);
                self.assign(VALUE, Func::Lshl32, &[word, Word::Const(slice.shift)]);
                self.assign(dst, Func::Bfi, &[Word::Const(u32::MAX << slice.shift), VALUE, dst]);
            }
            Cell::Global(_) | Cell::Private(_) => {}
        }
    }

    /// Takes the low `bits` bits of `word` into the [`hash`] that the first spare holds, and gives that spare.
    pub fn mix(&mut self, word: Word, bits: u32) -> Word {
        let [state, ..] = Self::SPARE;
        self.assign(VALUE, Func::And32, &[word, Word::Const(u32::MAX >> (32 - bits.min(32)))]);
        self.assign(state, Func::Xor32, &[state, VALUE]);
        self.assign(state, Func::Mul32, &[state, Word::Const(hash::FACTOR)]);
        self.assign(VALUE, Func::Lshr32, &[state, Word::Const(hash::SHIFT)]);
        self.assign(state, Func::Xor32, &[state, VALUE])
    }

    /// Copies `size` bytes from `offset` among the values given back to the stack, behind `pointer`.
    pub fn give_behind(&mut self, offset: u64, pointer: &BitSlice, size: u64) {
        let pointer = self.read(pointer);
        let pointer = self.assign(Self::SPARE[0], Func::Mov32, &[pointer]);
        for at in (0..size).step_by(4) {
            self.global(false, RECORD, log::GIVEN + offset + at, VALUE);
            if at + 4 <= size {
                self.private(true, Some(pointer), (at, 4), VALUE);
                continue;
            }
            for byte in at..size {
                self.private(true, Some(pointer), (byte, 1), VALUE);
                self.assign(VALUE, Func::Lshr32, &[VALUE, Word::Const(8)]);
            }
        }
    }

    /// Puts junk in a register, or in a dword of the stack.
    pub fn clobber(&mut self, cell: Cell) {
        let junk = |number: u32| Word::Const(0xdead_0001 | number << 4);
        match cell {
            Cell::Scalar(scalar::SCC) => _ = self.assign(Word::SCC, Func::Select32, &[Word::ZERO, junk(0), Word::SCC]),
            Cell::Scalar(slot) => _ = self.assign(Word::Scalar(slot), Func::Mov32, &[junk(slot.into())]),
            Cell::Vector(slot) => _ = self.assign(Word::Vector(slot), Func::Mov32, &[junk(slot.into())]),
            Cell::Private(offset) => self.private(true, None, (offset.into(), 4), junk(offset)),
            Cell::Global(_) => {}
        }
    }
}
