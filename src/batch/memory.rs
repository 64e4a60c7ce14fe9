//! Loads and stores. A store whose address depends on the wave is left to the interpreter.

use super::engine::Step;
use super::state::State;
use super::value::{Column, Value, charge};
use crate::alu::{CHUNK, Chunk, Func};
use crate::wave::address::{Access, Address};
use crate::wave::{Cell, Piece};

/// A batch that touches more memory than this many chunks, 64 MiB, goes to the interpreter.
const MAX_CHUNKS: usize = 1 << 18;

/// What one element of a gather costs besides its cell, in the units of [`work`](super::work).
const GATHER_WORK: u64 = 5;

impl State<'_> {
    pub(super) fn access(&mut self, access: &Access) -> Step {
        let (shape, target) = (self.shape, self.plan.code.target);
        let exec = if access.is_scalar() { Value::ONES } else { self.exec_flags() };
        if let Some(parts) = self.constants(&access.parts) {
            return self.access_one(access, access.locate(parts, target), &exec);
        }
        let mut by_lane = [Chunk::ZERO; 7];
        for (lanes, part) in by_lane.iter_mut().zip(access.parts) {
            let part = self.read(part);
            let Some(agreed) = self.agreed_by_lane(&part, &exec) else {
                return if access.store { None } else { self.gather(access, &exec) };
            };
            *lanes = agreed;
        }
        let locate = |lane: usize| access.locate(by_lane.each_ref().map(|part| part.0[lane]), target);
        let addresses: Vec<Address> = (0..shape.lanes).map(locate).collect();
        if addresses.iter().all(|address| *address == addresses[0]) {
            return self.access_one(access, addresses[0], &exec);
        }
        let data = if access.store { self.read(access.data) } else { Value::ZERO };
        let mut loaded = vec![Value::ZERO; shape.lanes];
        for (lane, address) in addresses.into_iter().enumerate() {
            let on = shape.lane(&exec, lane);
            match address {
                _ if !on.is(&Value::ONES) && !shape.any(&on, &self.active) => {}
                _ if !access.store => loaded[lane] = shape.lane(&self.load(access, address)?, lane),
                Address::Private(_) => {
                    let here = shape.by_lane(|other| if other == lane { u32::MAX } else { 0 });
                    self.store(access, address, data.clone(), &shape.compute(Func::And32, [&here, &exec]))?;
                }
                _ => self.store(access, address, shape.lane(&data, lane), &on)?,
            }
        }
        if !access.store {
            self.write(access.data, Value::Split(loaded.into()));
        }
        Some(())
    }

    /// A load from an address of each wave's or each lane's own, as from a table.
    fn gather(&mut self, access: &Access, exec: &Value) -> Step {
        let (shape, parts) = (self.shape, access.parts.map(|part| self.read(part)));
        let by_lane =
            exec.has_lanes() || parts.iter().any(Value::has_lanes) || !access.is_scalar() && self.has_lanes_in_memory();
        let lanes = if by_lane { shape.lanes } else { 1 };
        let on = shape.column(&shape.compute(Func::And32, [exec, &self.active]), by_lane);
        let parts = parts.each_ref().map(|part| shape.column(part, by_lane));
        let at = |column: &Column, element: usize| column.words()[element & (column.words().len() - 1)];
        let mut loaded = Column::new((shape.waves * lanes).div_ceil(CHUNK));
        for element in (0..shape.waves * lanes).filter(|&element| at(&on, element) != 0) {
            let address = access.locate(parts.each_ref().map(|part| at(part, element)), self.plan.code.target);
            loaded.words_mut()[element] = self.with_pieces(access, address, |state, pieces| {
                let part = |piece: &Piece| {
                    (state.word(piece.cell, element / lanes, element % lanes) & piece.mask()) >> piece.shift
                        << piece.offset
                };
                pieces.iter().map(part).sum()
            })?;
        }
        charge(GATHER_WORK * (shape.waves * lanes) as u64);
        self.write(access.data, if by_lane { Value::Lanes(loaded) } else { Value::Waves(loaded) });
        Some(())
    }

    /// An access for which every lane has the same address.
    fn access_one(&mut self, access: &Access, address: Address, exec: &Value) -> Step {
        if !access.store {
            return self.load(access, address).map(|loaded| self.write(access.data, loaded));
        }
        let data = self.read(access.data);
        if let Address::Private(_) = address {
            return self.store(access, address, data, exec);
        }
        // Lanes store in order, so the last one's data stays.
        let (data, on) = (self.active_lane(&data, true), self.active_lane(exec, true));
        self.store(access, address, data, &on)
    }

    /// Hands `work` the pieces of an access, unless only the interpreter can say what happens.
    fn with_pieces<R>(
        &mut self,
        access: &Access,
        address: Address,
        work: impl FnOnce(&mut Self, &[Piece]) -> R,
    ) -> Option<R> {
        let two = |pieces: &mut dyn Iterator<Item = Piece>| (pieces.next(), pieces.next());
        let pieces = match address {
            _ if self.cells() * self.shape.wave_chunks() > MAX_CHUNKS => return None,
            Address::Global(address) => two(&mut Piece::global(address, 8 * u32::from(access.bytes))),
            Address::Private(address) => two(&mut Piece::private(address, 8 * u32::from(access.bytes))),
            Address::OutOfRange => (None, None),
            Address::Fault(_) | Address::Unsupported(_) => return None,
        };
        if [pieces.0, pieces.1].iter().flatten().any(|piece| self.plan.code.constants.obstacle(piece.cell).is_some()) {
            return None;
        }
        Some(match pieces {
            (Some(first), Some(second)) => work(self, &[first, second]),
            (only, _) => work(self, only.as_slice()),
        })
    }

    fn load(&mut self, access: &Access, address: Address) -> Option<Value> {
        self.with_pieces(access, address, |state, pieces| state.read_pieces(pieces, 0))
    }

    fn store(&mut self, access: &Access, address: Address, data: Value, on: &Value) -> Step {
        self.with_pieces(access, address, |state, pieces| {
            state.write_pieces(pieces, &[data], on);
            state.stored.extend(pieces.iter().map(|piece| piece.cell).filter(|cell| matches!(cell, Cell::Global(_))));
        })
    }
}
