//! Loads and stores whose addresses do not depend on the wave.

use super::engine::Step;
use super::state::State;
use super::value::Value;
use crate::alu::{Chunk, Func};
use crate::wave::address::{Access, Address};
use crate::wave::{Cell, Piece};

/// The pieces of an access, or nothing if only the interpreter can say what happens.
fn pieces(address: Address, access: &Access) -> Option<[Option<Piece>; 2]> {
    let two = |pieces: &mut dyn Iterator<Item = Piece>| Some([pieces.next(), pieces.next()]);
    match address {
        Address::Global(address) => two(&mut Piece::global(address, 8 * u32::from(access.bytes))),
        Address::Private(address) => two(&mut Piece::private(address, 8 * u32::from(access.bytes))),
        Address::OutOfRange => Some([None; 2]),
        Address::Fault(_) | Address::Unsupported(_) => None,
    }
}

/// Past this many dwords a batch would outgrow its memory budget.
const MAX_STORED: usize = 1 << 13;

impl State<'_> {
    pub(super) fn access(&mut self, access: &Access) -> Step {
        let (shape, target) = (self.shape, self.plan.code.target);
        let exec = if access.is_scalar() { Value::ONES } else { self.exec_flags() };
        let parts = access.parts.map(|part| self.read(part));
        if parts.iter().all(|part| matches!(part, Value::Const(_))) {
            return self.access_one(
                access,
                access.locate(parts.each_ref().map(|part| shape.word(part, 0, 0)), target),
                &exec,
            );
        }
        let mut by_lane = [Chunk::ZERO; 7];
        for (lanes, part) in by_lane.iter_mut().zip(&parts) {
            *lanes = self.agreed_by_lane(part, &exec)?;
        }
        let addresses: Vec<_> =
            (0..shape.lanes).map(|lane| access.locate(by_lane.each_ref().map(|part| part.0[lane]), target)).collect();
        if addresses.iter().all(|address| *address == addresses[0]) {
            return self.access_one(access, addresses[0], &exec);
        }
        let data = if access.store { self.read(access.data) } else { Value::ZERO };
        let mut loaded = Vec::new();
        for (lane, address) in addresses.into_iter().enumerate() {
            let on = shape.lane(&exec, lane);
            if !shape.any(&on, &self.active) {
                loaded.push(Value::ZERO);
            } else if !access.store {
                loaded.push(shape.lane(&self.load(pieces(address, access)?), lane));
            } else if let Address::Private(_) = address {
                let here = shape.by_lane(|other| if other == lane { u32::MAX } else { 0 });
                self.store(pieces(address, access)?, &data, &shape.compute(Func::And32, [&here, &exec]))?;
            } else {
                self.store(pieces(address, access)?, &shape.lane(&data, lane), &on)?;
            }
        }
        if !access.store {
            self.write(access.data, Value::Split(loaded.into()));
        }
        Some(())
    }

    /// An access for which every lane has the same address.
    fn access_one(&mut self, access: &Access, address: Address, exec: &Value) -> Step {
        let pieces = pieces(address, access)?;
        if !access.store {
            let loaded = self.load(pieces);
            self.write(access.data, loaded);
            return Some(());
        }
        let data = self.read(access.data);
        if let Address::Private(_) = address {
            return self.store(pieces, &data, exec);
        }
        // Lanes store in order, so the last one's data stays.
        let (data, on) = (self.active_lane(&data, true), self.active_lane(exec, true));
        self.store(pieces, &data, &on)
    }

    fn shifted(&self, value: Value, right: u32, left: u32) -> Value {
        match right.cmp(&left) {
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.shape.compute(Func::Lshr32, [&value, &Value::Const(right - left)]),
            std::cmp::Ordering::Less => self.shape.compute(Func::Lshl32, [&value, &Value::Const(left - right)]),
        }
    }

    fn load(&mut self, pieces: [Option<Piece>; 2]) -> Value {
        pieces.into_iter().flatten().fold(Value::ZERO, |loaded, piece| {
            let dword = self.cell(piece.cell);
            let moved = self.shifted(dword, piece.shift, piece.offset);
            let mask = Value::Const(piece.mask() >> piece.shift << piece.offset);
            if piece.bits == 32 { moved } else { self.shape.compute(Func::AndOr, [&moved, &mask, &loaded]) }
        })
    }

    fn store(&mut self, pieces: [Option<Piece>; 2], data: &Value, on: &Value) -> Step {
        for piece in pieces.into_iter().flatten() {
            let mut new =
                self.inserted(piece.cell, self.shifted(data.clone(), piece.offset, piece.shift), piece.mask());
            if !on.is(&Value::ONES) {
                new = self.shape.select(on, &new, &self.cell(piece.cell));
            }
            self.put(piece.cell, new);
            if let Cell::Global(address) = piece.cell {
                self.stored.push(address);
            }
        }
        (self.stored.len() < MAX_STORED).then_some(())
    }
}
