//! Loads and stores whose addresses do not depend on the wave.

use super::engine::Step;
use super::state::State;
use super::value::Value;
use crate::alu::{Chunk, Func};
use crate::wave::address::{Access, Address};
use crate::wave::{Cell, Piece};

/// A batch that touches more memory than this many chunks, 32 MiB, goes to the interpreter.
const MAX_CHUNKS: usize = 1 << 17;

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
            *lanes = self.agreed_by_lane(&part, &exec)?;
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
