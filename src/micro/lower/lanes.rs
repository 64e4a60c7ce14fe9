//! Instructions in which lanes read each other: DPP, the permlanes, and the DS swizzle and permutes.

use super::{Lowered, Lowering, NOT_MODELLED, narrow, register};
use crate::alu::Func;
use crate::isa::{DataShare, Dpp, Exchange, Swizzle, Type, Vector};
use crate::micro::operation::{Micro, Pair, Word};
use crate::micro::permute::{NO_LANE, Permute, Route};
use crate::target::{Generation, WaveSize};

const TRUE: Word = Word::Const(u32::MAX);

/// What a lane does about a source that is off.
#[derive(Clone, Copy)]
struct Controls {
    /// Reads it all the same.
    fetch_inactive: bool,
    /// Takes zero, as it does where it has no source. Otherwise it is not written.
    bound_ctrl: bool,
}

impl Lowering<'_> {
    fn fixed(&self, source: impl Fn(u8) -> Option<u8>) -> Route {
        let lanes = self.target.lanes() as u8;
        Route::Fixed(std::array::from_fn(|lane| source(lane as u8 % lanes).unwrap_or(NO_LANE)))
    }

    fn permuted(&mut self, src: Word, route: Route, reads_inactive: bool) -> Word {
        let dst = self.temporary(true);
        self.steps.push(Micro::Permute(Box::new(Permute { dst, src, route, reads_inactive })));
        dst
    }

    /// A flag for the lanes that are written: those that `enables` picks, if they have a source or need none.
    fn written_lanes(&mut self, route: &Route, controls: Controls, enables: impl Fn(u8) -> bool) -> Word {
        let route = match route {
            _ if controls.bound_ctrl => self.fixed(|lane| enables(lane).then_some(lane)),
            Route::Fixed(sources) => self.fixed(|lane| enables(lane).then_some(sources[usize::from(lane)])),
            Route::From(_) | Route::To(_) => route.clone(),
        };
        let ignores_exec = controls.bound_ctrl || controls.fetch_inactive;
        match route {
            Route::Fixed(sources) if ignores_exec && !sources.contains(&NO_LANE) => TRUE,
            route => self.permuted(TRUE, route, ignores_exec),
        }
    }

    /// Runs the instruction on the crossed source, and then undoes it in the lanes that are not to be written.
    pub(super) fn dpp(&mut self, instruction: &Vector, dpp: Dpp) -> Lowered {
        let (row, index) = (instruction.op.row(), instruction.crossed_source(self.target));
        let route = self.fixed(|lane| dpp.pattern.source(lane, self.target));
        let mut crossed = self.source(instruction.src[index], row.src[index], 0)?;
        for word in &mut crossed[..row.src[index].dwords(self.target).into()] {
            *word = self.permuted(*word, route.clone(), dpp.fetch_inactive);
        }
        self.crossed = Some((index, crossed));
        let controls = Controls { fetch_inactive: dpp.fetch_inactive, bound_ctrl: dpp.bound_ctrl };
        let written = self.written_lanes(&route, controls, |lane| dpp.enables(lane));
        if written == TRUE {
            return self.vector(instruction);
        }

        let results = self.destination(instruction.dst, row.dst).into_iter().filter(|word| word.is_vector());
        let kept: Vec<_> = results.map(|word| (word, self.value(Func::Mov32, &[word]))).collect();
        let mut masks = vec![self.destination(instruction.mask_dst, Type::Mask)];
        if row.flags_exec() {
            masks.push(self.mask(Word::EXEC));
        }
        masks.retain(|mask| mask[0] != Word::NOWHERE);
        let allowed = [self.temporary(false), self.temporary(false)];
        if !masks.is_empty() {
            self.steps.push(Micro::Pack { dst: self.mask(allowed), flag: written });
        }
        // A carry may go to EXEC, which the results are still to be written under.
        if !kept.is_empty() && masks.iter().any(|mask| mask[0] == Word::EXEC[0]) {
            return Err("a carry to EXEC is not modelled with DPP".into());
        }
        self.vector(instruction)?;
        for (word, old) in kept {
            self.assign(word, Func::Select32, &[word, old, written]);
        }
        for (word, allowed) in masks.into_iter().flat_map(|mask| mask.into_iter().zip(allowed)) {
            if word != Word::NOWHERE {
                self.assign(word, Func::And32, &[word, allowed]);
            }
        }
        Ok(())
    }

    /// What `dst` becomes when the lanes that `enables` picks read `src`.
    fn moved(&mut self, dst: Word, src: Word, route: Route, controls: Controls, enables: impl Fn(u8) -> bool) -> Word {
        let written = self.written_lanes(&route, controls, enables);
        let value = self.permuted(src, route, controls.fetch_inactive);
        if written == TRUE { value } else { self.value(Func::Select32, &[value, dst, written]) }
    }

    pub(super) fn permlane(
        &mut self,
        instruction: &Vector,
        exchange: Exchange,
        [src, low, high]: [Word; 3],
    ) -> Lowered {
        let (dst, bits) = (register(instruction.dst, 0), instruction.modifiers.op_sel);
        let controls = Controls { fetch_inactive: bits & 1 != 0, bound_ctrl: bits & 2 != 0 };
        let value = match exchange {
            Exchange::Row { across } => {
                let route = self.within_row(across, [low, high]);
                self.moved(dst, src, route, controls, |_| true)
            }
            // In wave32 it does nothing.
            Exchange::Halves if self.target.wave_size() == WaveSize::Wave32 => dst,
            Exchange::Halves => self.permuted(src, self.fixed(|lane| Some(lane ^ 32)), true),
            Exchange::Swap(group) => {
                let route = self.fixed(|lane| Some(lane ^ group));
                let for_src = self.moved(src, dst, route.clone(), controls, |lane| lane & group == 0);
                let for_dst = self.moved(dst, src, route, controls, |lane| lane & group != 0);
                if src == dst {
                    return Err("a swap of a register with itself is not modelled".into());
                }
                self.copy(src, for_src);
                for_dst
            }
            Exchange::Swizzle | Exchange::Send | Exchange::Fetch { .. } => return Err(NOT_MODELLED.into()),
        };
        self.copy(dst, value);
        Ok(())
    }

    /// The route of `v_permlane16_b32` and its kin, whose choices are a VGPR or four bits for each lane of a row.
    fn within_row(&mut self, across: bool, choices: Pair) -> Route {
        let other_row = 16 * u8::from(across);
        if let [Word::Const(low), Word::Const(high)] = choices {
            let choices = u64::from(high) << 32 | u64::from(low);
            return self.fixed(|lane| Some((lane & !15 ^ other_row) | (choices >> (4 * (lane & 15))) as u8 & 15));
        }
        let (lane, mut choice) = (self.lane_number(), choices[0]);
        if !choice.is_vector() {
            let count = self.value(Func::Lshl32, &[lane, Word::Const(2)]);
            choice = self.temporary(true);
            self.call(Func::Lshr64, &[choices, narrow(count)], [choice, Word::NOWHERE, Word::NOWHERE]);
        }
        let row = self.value(Func::Xor32, &[lane, Word::Const(other_row.into())]);
        Route::From(self.value(Func::Bfi, &[Word::Const(15), choice, row]))
    }

    pub(super) fn crossbar(&mut self, instruction: &DataShare, exchange: Exchange) -> Lowered {
        let (address, data) = (register(instruction.address, 0), register(instruction.data[0], 0));
        let value = match exchange {
            Exchange::Swizzle => {
                let swizzle = Swizzle::from_offset(instruction.offset, self.target);
                let swizzle = swizzle.ok_or("its offset is no pattern that the manuals describe")?;
                self.permuted(address, self.fixed(|lane| Some(swizzle.source(lane))), false)
            }
            Exchange::Send => {
                let lane = self.addressed_lane(address, instruction.offset);
                self.permuted(data, Route::To(lane), false)
            }
            Exchange::Fetch { inactive } => {
                let lane = self.addressed_lane(address, instruction.offset);
                self.permuted(data, Route::From(lane), inactive)
            }
            Exchange::Row { .. } | Exchange::Halves | Exchange::Swap(_) => return Err(NOT_MODELLED.into()),
        };
        self.copy(register(instruction.dst, 0), value);
        Ok(())
    }

    /// The lane that a byte address names. GFX10 and GFX11 keep each half of a wave64 to itself.
    fn addressed_lane(&mut self, address: Word, offset: u16) -> Word {
        let sum = self.value(Func::Add32, &[address, Word::Const(offset.into())]);
        let lane = self.value(Func::Lshr32, &[sum, Word::Const(2)]);
        let by_halves = matches!(self.target.generation(), Generation::Gfx10 | Generation::Gfx11);
        if !by_halves || self.target.wave_size() == WaveSize::Wave32 {
            return lane;
        }
        let own = self.lane_number();
        self.value(Func::Bfi, &[Word::Const(31), lane, own])
    }
}
