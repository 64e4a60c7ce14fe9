//! The notation for places that the command line, RON and the library share.

use std::fmt;
use std::str::FromStr;

use super::cell::{BitSlice, Cell};
use super::operation::{scalar, vector};
use crate::error::{Error, Result, suggestion};
use crate::isa::Sgpr;
use crate::target::{Features, Generation, Target};

/// What a [`Place`] names, lanes aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Storage {
    /// Slots of the scalar file.
    Scalars {
        first: u8,
        count: u8,
    },
    /// VCC or EXEC, as wide as the wave.
    Mask(u8),
    /// Slots of the vector file.
    Vectors {
        first: u16,
        count: u8,
    },
    Half {
        slot: u16,
        high: bool,
    },
    Memory {
        address: u64,
        bits: u32,
    },
    Stack {
        address: u32,
        bits: u32,
    },
}

/// A register, a run of registers, or some bytes of memory.
///
/// It is written `s4`, `s[4:5]`, `v0`, `v[0:1]`, `v0.l`, `v0.h`, `vcc`, `exec`, `m0`, `scc`,
/// `mode`, `trapsts`, `mem32[0x1000]`, `lds32[0x40]` or `stack32[0x1000]` (also 8, 16, 64, 128 and 256).
/// A VGPR or stack place means every lane that was active at the start; `v0@5` is lane 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub(crate) storage: Storage,
    pub(crate) lane: Option<u8>,
}

const MAX_REGISTERS: u64 = 8;

const NAMED: &[(&str, Storage)] = {
    const fn one(first: u8) -> Storage {
        Storage::Scalars { first, count: 1 }
    }
    &[
        ("vcc", Storage::Mask(scalar::VCC)),
        ("vcc_lo", one(scalar::VCC)),
        ("vcc_hi", one(scalar::VCC + 1)),
        ("exec", Storage::Mask(scalar::EXEC)),
        ("exec_lo", one(scalar::EXEC)),
        ("exec_hi", one(scalar::EXEC + 1)),
        ("m0", one(scalar::M0)),
        ("scc", one(scalar::SCC)),
        ("mode", one(scalar::MODE)),
        ("trapsts", one(scalar::EXCEPTIONS)),
        ("excp_flag_user", one(scalar::EXCEPTIONS)),
        ("priority", one(scalar::PRIORITY)),
        ("hw_id", one(scalar::HW_ID)),
        ("hw_id1", one(scalar::HW_ID)),
        ("hw_id2", one(scalar::HW_ID2)),
        ("gpr_alloc", one(scalar::GPR_ALLOC)),
        ("lds_alloc", one(scalar::LDS_ALLOC)),
        ("ib_sts", one(scalar::IB_STS)),
        ("doorbell", one(scalar::DOORBELL)),
        ("flat_scratch_lo", one(Sgpr::FLAT_SCRATCH.0)),
        ("flat_scratch_hi", one(Sgpr::FLAT_SCRATCH.0 + 1)),
        ("xnack_mask_lo", one(Sgpr::XNACK_MASK.0)),
        ("xnack_mask_hi", one(Sgpr::XNACK_MASK.0 + 1)),
    ]
};

impl From<Storage> for Place {
    fn from(storage: Storage) -> Self {
        Self { storage, lane: None }
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::from(match cell {
            Cell::Scalar(first) => Storage::Scalars { first, count: 1 },
            Cell::Vector(first) => Storage::Vectors { first, count: 1 },
            Cell::Global(address) => Storage::Memory { address, bits: 32 },
            Cell::Private(address) => Storage::Stack { address, bits: 32 },
        })
    }
}

impl Place {
    pub(crate) const EXEC: Self = Self { storage: Storage::Mask(scalar::EXEC), lane: None };

    /// The width in bits on `target`.
    pub fn bits(self, target: Target) -> u32 {
        match self.storage {
            Storage::Scalars { first: scalar::SCC, .. } => 1,
            Storage::Scalars { count, .. } | Storage::Vectors { count, .. } => 32 * u32::from(count),
            Storage::Mask(_) => target.lanes() as u32,
            Storage::Half { .. } => 16,
            Storage::Memory { bits, .. } | Storage::Stack { bits, .. } => bits,
        }
    }

    /// Whether each lane has its own.
    pub(crate) fn has_lanes(self) -> bool {
        matches!(self.storage, Storage::Vectors { .. } | Storage::Half { .. } | Storage::Stack { .. })
    }

    /// The same place in one lane, if it has lanes.
    pub(crate) fn in_lane(self, lane: usize) -> Self {
        Self { lane: self.has_lanes().then_some(lane as u8), ..self }
    }

    /// The lanes meant, given those active at the start. A place without lanes has lane 0.
    pub(crate) fn lanes(self, active: u64) -> u64 {
        self.lane.map_or(if self.has_lanes() { active } else { 1 }, |lane| 1 << lane)
    }

    pub(crate) fn slices(self, target: Target) -> Vec<BitSlice> {
        let bits = self.bits(target);
        match self.storage {
            // All of SCC's word counts, though it holds one bit.
            Storage::Scalars { first, .. } | Storage::Mask(first) => {
                BitSlice::span(0, bits.max(32), |i| Cell::Scalar(first + i as u8)).collect()
            }
            Storage::Vectors { first, .. } => BitSlice::span(0, bits, |i| Cell::Vector(first + i as u16)).collect(),
            Storage::Half { slot, high } => {
                BitSlice::span(16 * u32::from(high), bits, |_| Cell::Vector(slot)).collect()
            }
            Storage::Memory { address, .. } => BitSlice::global(address, bits).collect(),
            Storage::Stack { address, .. } => BitSlice::private(address, bits).collect(),
        }
    }

    /// Fails if `target` has no such register or lane.
    pub(crate) fn check(self, target: Target) -> Result<Self> {
        match (self.storage, self.lane) {
            (Storage::Scalars { first, count }, _) if first < scalar::VCC && first + count > target.sgprs() => {
                Err(Error::input(format!("`{self}` is not on {target}, which has {} SGPRs", target.sgprs())))
            }
            (Storage::Scalars { first, count }, _)
                if (Sgpr::TTMP..Sgpr::M0).contains(&Sgpr(first))
                    && first + count > Sgpr::TTMP.0 + 12
                    && target.generation() < Generation::Gfx9 =>
            {
                Err(Error::input(format!("`{self}` is not on {target}, which has 12 TTMPs")))
            }
            (Storage::Vectors { first: slot, .. } | Storage::Half { slot, .. }, _)
                if slot >= vector::AGPR && !target.has(Features::AGPRS) =>
            {
                Err(Error::input(format!("`{self}` is not on {target}, which has no AGPRs")))
            }
            (_, Some(lane)) if usize::from(lane) >= target.lanes() => {
                Err(Error::input(format!("`{self}` names no lane: the wave has {}", target.lanes())))
            }
            _ => Ok(self),
        }
    }
}

fn number(text: &str) -> Option<u64> {
    let text = text.trim();
    let (digits, radix) = text.strip_prefix("0x").map_or((text, 10), |hex| (hex, 16));
    u64::from_str_radix(&digits.replace('_', ""), radix).ok().filter(|_| !digits.starts_with(['+', '_']))
}

/// The first register and the count of `4`, `[4]` or `[4:5]`.
fn registers(name: &str, range: &str, available: u64) -> Option<Result<(u8, u8)>> {
    let inner = range.strip_prefix('[').map_or(Some(range), |rest| rest.strip_suffix(']'))?;
    let (first, last) = inner.split_once(':').filter(|_| inner != range).unwrap_or((inner, inner));
    let (first, last) = (number(first)?, number(last)?);
    Some(if last >= available {
        Err(Error::input(format!("`{name}` does not exist: the last such register is number {}", available - 1)))
    } else if first > last || last - first >= MAX_REGISTERS {
        Err(Error::input(format!("`{name}` must run upward over at most {MAX_REGISTERS} registers")))
    } else {
        Ok((first as u8, (last - first + 1) as u8))
    })
}

fn storage(name: &str) -> Option<Result<Storage>> {
    if let Some(&(_, storage)) = NAMED.iter().find(|(known, _)| *known == name) {
        return Some(Ok(storage));
    }
    let (kind, rest) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
    let scalars = |base: u8, available| {
        Some(registers(name, rest, available)?.map(|(first, count)| Storage::Scalars { first: base + first, count }))
    };
    match kind {
        "s" => scalars(0, scalar::VCC.into()),
        "ttmp" => scalars(Sgpr::TTMP.0, 16),
        "v" | "a" => {
            let base = if kind == "v" { vector::VGPR } else { vector::AGPR };
            let (range, half) = rest.split_once('.').map_or((rest, None), |(range, half)| (range, Some(half)));
            let (first, count) = match registers(name, range, 256)? {
                Ok((first, count)) => (base + u16::from(first), count),
                Err(error) => return Some(Err(error)),
            };
            match (half, count) {
                (None, _) => Some(Ok(Storage::Vectors { first, count })),
                (Some(half @ ("l" | "h")), 1) => Some(Ok(Storage::Half { slot: first, high: half == "h" })),
                _ => None,
            }
        }
        "mem" | "lds" | "stack" => {
            let (bits, address) = rest.strip_suffix(']')?.split_once('[')?;
            let bits = bits.parse().ok().filter(|bits| [8, 16, 32, 64, 128, 256].contains(bits))?;
            let address = number(address)?;
            Some(Ok(if kind == "mem" {
                Storage::Memory { address, bits }
            } else if kind == "lds" {
                Storage::Memory { address: super::address::local(address.try_into().ok()?), bits }
            } else {
                Storage::Stack { address: address.try_into().ok()?, bits }
            }))
        }
        _ => None,
    }
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_ascii_lowercase();
        let (name, lane) = lower.split_once('@').map_or((&*lower, None), |(name, lane)| (name, Some(lane)));
        let place = Self::from(storage(name).unwrap_or_else(|| {
            let hint = suggestion(name, NAMED.iter().map(|(name, _)| *name));
            let hint = if hint.is_empty() { ", such as s4, s[4:5], v0, v0.l, vcc or mem32[0x1000]" } else { &hint };
            Err(Error::input(format!("`{}` is not a place{hint}", text.trim())))
        })?);
        match lane.map(number) {
            None => Ok(place),
            Some(Some(lane @ 0..64)) if place.has_lanes() => Ok(place.in_lane(lane as usize)),
            Some(_) => Err(Error::input(format!("in `{text}`, `@` must follow a VGPR and name a lane from 0 to 63"))),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |kind: &str, first: u16, count: u8| match count {
            1 => format!("{kind}{first}"),
            _ => format!("{kind}[{first}:{}]", first + u16::from(count) - 1),
        };
        let vectors = |slot: u16, count| match slot.checked_sub(vector::AGPR) {
            Some(first) => range("a", first, count),
            None => range("v", slot - vector::VGPR, count),
        };
        let mut text = match (NAMED.iter().find(|(_, storage)| *storage == self.storage), self.storage) {
            (Some((name, _)), _) => name.to_string(),
            (_, Storage::Scalars { first, count }) if first >= Sgpr::TTMP.0 => {
                range("ttmp", (first - Sgpr::TTMP.0).into(), count)
            }
            (_, Storage::Scalars { first, count }) => range("s", first.into(), count),
            (_, Storage::Mask(first)) => range("s", first.into(), 2),
            (_, Storage::Vectors { first, count }) => vectors(first, count),
            (_, Storage::Half { slot, high }) => vectors(slot, 1) + if high { ".h" } else { ".l" },
            (_, Storage::Memory { address, bits }) if address == super::address::local(address as u32) => {
                format!("lds{bits}[{:#x}]", address as u32)
            }
            (_, Storage::Memory { address, bits }) => format!("mem{bits}[{address:#x}]"),
            (_, Storage::Stack { address, bits }) => format!("stack{bits}[{address:#x}]"),
        };
        if let Some(lane) = self.lane {
            text += &format!("@{lane}");
        }
        f.pad(&text)
    }
}
