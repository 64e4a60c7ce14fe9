//! The DS instructions that reach LDS.

use super::memory::element;
use super::{Lowered, Lowering, narrow, register, written};
use crate::alu::Func;
use crate::isa::{Action, Addresses, Arg, DataShare, Transfer, Update};
use crate::micro::address::{Access, Addressing};
use crate::micro::operation::{Word, vector};
use crate::target::Generation;

impl Lowering<'_> {
    pub(super) fn data_share(&mut self, instruction: &DataShare) -> Lowered {
        let row = instruction.op.row();
        if let Action::Exchange(exchange) = row.action {
            return self.crossbar(instruction, exchange);
        }
        let Some(transfer) = row.transfer() else { return Self::inert(row.action) };
        let (dst, results) = (instruction.dst, instruction.dwords()[0]);
        let base = self.local_base(instruction, transfer.addresses);
        let base = self.kept_from(dst, results.saturating_sub(1), base);
        // With two addresses, the first one's results are written before the second one's data is read.
        let early = results - results / transfer.count();
        let values = instruction.data.map(|data| element(register, data, transfer, 0));
        let values = [values[0], values[1].map(|word| self.kept_from(dst, early, word))];
        for index in 0..transfer.count() {
            let offset = match transfer.addresses {
                Addresses::Two(stride) => {
                    let elements = instruction.offset.to_le_bytes()[usize::from(index)];
                    u32::from(elements) * u32::from(stride) * u32::from(transfer.bytes)
                }
                Addresses::One | Addresses::ByLane | Addresses::Counter => instruction.offset.into(),
            };
            let access = self.local_access(transfer, base, offset);
            let result = element(written, dst, transfer, index);
            match row.action {
                Action::Atomic(_, update) if transfer.addresses == Addresses::Counter => {
                    // Every lane is given the value from before the first of them counted.
                    let read = Update { func: Func::Or32, args: &[Arg::Const(0)], ..update };
                    self.atomic(access.clone(), transfer, read, values, result);
                    self.atomic(access, transfer, update, values, narrow(Word::NOWHERE));
                }
                Action::Atomic(_, update) => {
                    self.atomic(access, transfer, update, [values[usize::from(index)], values[1]], result);
                }
                Action::Load(_) => self.load(&access, transfer, dst, index * transfer.dwords()),
                _ => self.store(&access, transfer, instruction.data[usize::from(index)]),
            }
        }
        Ok(())
    }

    /// Each lane's own number.
    pub(super) fn lane_number(&mut self) -> Word {
        let [low, high] = [0, 1].map(|word| Word::Vector(vector::LANES_BELOW + word));
        let below = self.value(Func::CountOnes32, &[low]);
        self.value(Func::CountOnesAdd, &[high, below])
    }

    /// The address before the offset.
    fn local_base(&mut self, instruction: &DataShare, addresses: Addresses) -> Word {
        match addresses {
            Addresses::One | Addresses::Two(_) => register(instruction.address, 0),
            Addresses::Counter => self.field(Word::M0, 0, 16, false),
            Addresses::ByLane => {
                let (lane, start) = (self.lane_number(), self.field(Word::M0, 0, 16, false));
                self.value(Func::MadU24, &[lane, Word::Const(4), start])
            }
        }
    }

    fn local_access(&mut self, transfer: Transfer, base: Word, offset: u32) -> Access {
        let generation = self.target.generation();
        let (mut address, mut offset, mut limit) = (base, offset, Word::Const(u32::MAX));
        // These generations drop the low bits of a misaligned address, and M0 limits it.
        if generation < Generation::Gfx9 && transfer.addresses != Addresses::Counter {
            let alignment = u32::from(transfer.bytes.next_power_of_two());
            let sum = self.value(Func::Add32, &[base, Word::Const(offset)]);
            address = self.value(Func::AndNot32, &[sum, Word::Const(alignment - 1)]);
            offset = 0;
            limit = Word::M0;
            // GFX6 finds a negative base out of range, whatever the offset makes of it.
            if generation == Generation::Gfx6 {
                address = self.value(Func::AndOr, &[base, Word::Const(1 << 31), address]);
            }
        }
        let parts = [Word::ZERO, Word::ZERO, limit, Word::ZERO, Word::ZERO, address, Word::ZERO];
        Access::start(transfer, Addressing::Local, parts, offset.into())
    }
}
