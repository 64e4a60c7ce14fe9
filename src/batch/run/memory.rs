//! Loads, stores and atomics: finding each element's address, and the region that holds it.

use super::engine::Step;
use super::state::State;
use crate::alu::{CHUNK, Func};
use crate::batch::cells::Cells;
use crate::batch::value::{Column, Value, charge};
use crate::isa::BufferMode;
use crate::memory::{Accesses, Addresses, Regions, any_on, hull};
use crate::micro::address::{self, Access, Address, Addressing};
use crate::micro::{Atomic, BitSlice, Cell};
use crate::target::Target;

/// What one element of an atomic costs, in the units of [`work`](crate::batch::work).
const ATOMIC_WORK: u64 = 20;

/// The first address VGPR, among the parts of an access.
const OFFSET_PART: usize = 5;

/// In place of a flat address: outside a buffer, and something that only the interpreter can judge.
const DROPPED: u64 = u64::MAX - 1;
const TROUBLE: u64 = u64::MAX;

/// Where a lane's own stack is, among flat addresses. No region is there.
pub(super) const STACK: u64 = 1 << 63;

bitflags::bitflags! {
    /// Who holds what an access reaches.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Holders: u32 {
        const SHARED = 1;
        const STACK = 1 << 1;
        /// The dispatch packet, the arguments and named memory.
        const PROVIDED = 1 << 2;
        const CONSTANTS = 1 << 3;
        const NOBODY = 1 << 4;
        const TROUBLE = 1 << 5;
    }
}

#[inline(always)]
fn holder(regions: &Regions, flat: u64) -> u32 {
    let when = |holders: Holders, condition: bool| if condition { holders.bits() } else { 0 };
    let special = when(Holders::STACK, flat >> 32 == STACK >> 32)
        | when(Holders::PROVIDED, regions.provided.contains(&flat) | regions.named.contains(&flat))
        | when(Holders::CONSTANTS, (address::RESERVED..address::END).contains(&flat))
        | when(Holders::NOBODY, flat == DROPPED)
        | when(Holders::TROUBLE, flat == TROUBLE);
    special | when(Holders::SHARED, special == 0)
}

/// Whether [`holder`] gives the same for all addresses from `low` to `high`.
fn has_one_holder(regions: &Regions, low: u64, high: u64) -> bool {
    let (provided, named, stack_end) = (&regions.provided, &regions.named, STACK + (1 << 32));
    let edges = [
        provided.start,
        provided.end,
        named.start,
        named.end,
        address::RESERVED,
        address::END,
        STACK,
        stack_end,
        DROPPED,
        TROUBLE,
    ];
    edges.into_iter().all(|edge| edge <= low || high < edge)
}

#[inline(always)]
fn flatten(regions: &Regions, address: Address, bytes: u8, workitem: Option<usize>) -> u64 {
    match address {
        Address::Global(at) if at < address::END => at,
        Address::Local(at) => address::local(at),
        Address::Private(at) if at < regions.frame => workitem.map_or(TROUBLE, |item| Regions::in_frame(at, item)),
        Address::Private(at) if at.saturating_add(bytes.into()) <= regions.stack_limit => STACK | u64::from(at),
        Address::OutOfRange => DROPPED,
        Address::Global(_) | Address::Private(_) | Address::Fault(_) | Address::Unsupported(_) => TROUBLE,
    }
}

/// Fills in each element's flat address, and gives the holders of those that are on.
#[inline(always)]
fn locate_each(
    (bytes, regions): (u8, &Regions),
    locate: impl Fn([u32; 7]) -> Address,
    workitems: Option<usize>,
    parts: &[Column; 7],
    on: &[u32],
    flats: &mut [u64],
) -> u32 {
    for (number, (flats, on)) in flats.as_chunks_mut::<CHUNK>().0.iter_mut().zip(on.as_chunks::<CHUNK>().0).enumerate()
    {
        if on.iter().fold(0, |any, on| any | on) == 0 {
            flats.fill(0);
            continue;
        }
        let chunk = |part: usize| &parts[part].chunks()[number & (parts[part].chunks().len() - 1)].0;
        let (a, b, c, d, e, f, g) = (chunk(0), chunk(1), chunk(2), chunk(3), chunk(4), chunk(5), chunk(6));
        for at in 0..CHUNK {
            let address = locate([a[at], b[at], c[at], d[at], e[at], f[at], g[at]]);
            let workitem = workitems.map(|count| (number * CHUNK + at) & (count - 1));
            flats[at] = flatten(regions, address, bytes, workitem);
        }
    }
    let (low, high) = hull(flats, on);
    if low > high {
        return 0;
    } else if has_one_holder(regions, low, high) {
        return holder(regions, low);
    }
    let mut holders = 0;
    for (&flat, &on) in flats.iter().zip(on) {
        holders |= if on != 0 { holder(regions, flat) } else { 0 };
    }
    holders
}

/// Where an access through the stack's descriptor goes if its offset in a VGPR, which alone varies, is zero.
fn stack_base(access: &Access, parts: &[Value; 7], target: Target) -> Option<u32> {
    let mut words = [0; 7];
    for (word, part) in words.iter_mut().zip(parts).take(OFFSET_PART) {
        *word = if let Value::Const(word) = part { *word } else { return None };
    }
    if let Address::Private(base) = access.locate(words, target) { Some(base) } else { None }
}

/// The lowest and the highest flat address of an access, each of which is `base` and an offset in a VGPR.
#[derive(Clone, Copy)]
struct Span {
    base: u64,
    low: u64,
    high: u64,
}

impl Span {
    fn same(self) -> Option<u64> {
        (self.low == self.high).then_some(self.low)
    }

    fn is_shared(self, regions: &Regions) -> bool {
        holder(regions, self.low) == Holders::SHARED.bits()
            && self.low <= self.high
            && has_one_holder(regions, self.low, self.high)
    }
}

/// What [`Addresses`] borrows.
#[derive(Clone)]
enum Flats {
    Same(u64),
    Near(u64, Column),
    /// Pairs of words.
    Each(Column),
}

/// An access whose addresses have been worked out.
pub(super) struct Located {
    /// Whether an element is a lane, or else a wave.
    pub by_lane: bool,
    pub count: usize,
    pub on: Column,
    flats: Flats,
    holders: Holders,
    bytes: u32,
    group_shift: u32,
}

impl Located {
    pub fn accesses(&self) -> Accesses<'_> {
        let addresses = match &self.flats {
            Flats::Same(flat) => Addresses::Same(*flat),
            Flats::Near(base, offsets) => Addresses::Near(*base, &offsets.words()[..self.count]),
            Flats::Each(pairs) => {
                Addresses::Each(&bytemuck::cast_slice(pairs.chunks())[..self.count.min(pairs.words().len() / 2)])
            }
        };
        Accesses { addresses, on: &self.on.words()[..self.count], bytes: self.bytes, group_shift: self.group_shift }
    }

    /// The part of it that goes to each holder.
    fn parts<'a>(&'a self, regions: &'a Regions) -> impl Iterator<Item = Self> {
        self.holders.iter().map(move |holders| {
            let (all, mut on) = (self.accesses(), self.on.clone());
            if holders != self.holders {
                on = Column::build(on.chunks().len(), |words| {
                    for (element, word) in words[..self.count].iter_mut().enumerate() {
                        *word =
                            if holder(regions, all.address(element)) == holders.bits() { all.on[element] } else { 0 };
                    }
                });
            }
            Self { on, flats: self.flats.clone(), holders, ..*self }
        })
    }

    pub fn value(&self, column: Column) -> Value {
        if self.by_lane { Value::Lanes(column) } else { Value::Waves(column) }
    }
}

impl State<'_> {
    /// The addresses of an access, if at most its first address VGPR varies and they follow that one for one.
    fn span(&mut self, access: &Access, on: &Value) -> Option<Span> {
        let (mut parts, mut offsets) = ([0; 7], [0; 2]);
        for (index, part) in access.parts.into_iter().enumerate() {
            let part = self.read(part);
            match index {
                OFFSET_PART => offsets = self.range_among(&part, on),
                _ => parts[index] = self.agreed_among(&part, on)?,
            }
        }
        // Between two addresses as far apart as their offsets, no sum wraps and no range ends.
        let [low, high] = offsets.map(|offset| {
            parts[OFFSET_PART] = offset;
            flatten(self.regions, access.locate(parts, self.plan.code.target), access.bytes, None)
        });
        let [base, again] = [low.wrapping_sub(offsets[0].into()), high.wrapping_sub(offsets[1].into())];
        (base == again && high != TROUBLE).then_some(Span { base, low, high })
    }

    fn locate(&mut self, access: &Access, on: &Value, span: Option<Span>, needs_lanes: bool) -> Option<Located> {
        let same = span.and_then(Span::same);
        let (size, regions, target) = (self.size, self.regions, self.plan.code.target);
        let parts = access.parts.map(|part| self.read(part));
        let by_lane = needs_lanes || same.is_none() && (on.has_lanes() || parts.iter().any(Value::has_lanes));
        let on_column = match by_lane {
            true => size.whole(on, true),
            false => size.whole(&size.any_lane(on), false),
        };
        let count = if by_lane { size.waves * size.lanes } else { size.waves };
        let group_shift = size.group_shift + if by_lane { size.lanes.ilog2() } else { 0 };
        // Often the addresses depend on the lane alone, and one chunk of them stands for all.
        let repeats = 1 << group_shift <= CHUNK && parts.iter().all(|part| size.is_one_chunk(part, by_lane));
        let (flats, holders);
        if let Some(flat) = same {
            (flats, holders) = (Flats::Same(flat), holder(regions, flat));
        } else if let Some(Span { base, .. }) = span.filter(|span| !repeats && span.is_shared(regions)) {
            (flats, holders) = (Flats::Near(base, size.whole(&parts[OFFSET_PART], by_lane)), Holders::SHARED.bits());
        } else {
            let (columns, workitems) =
                (parts.each_ref().map(|part| size.column(part, by_lane)), by_lane.then_some(1 << group_shift));
            let on = any_on(size.simd, on_column.words(), if repeats { CHUNK } else { on_column.words().len() });
            let mut each = Column::new(2 * on.len() / CHUNK);
            let (out, words) = (bytemuck::cast_slice_mut(each.chunks_mut()), &*on);
            // With its addressing a constant, the loop has no branch and vectorises.
            // What the loop reads is copied first, since its stores might overwrite anything behind a reference.
            macro_rules! each {
                ($addressing:expr) => { each!(own = (Access { addressing: $addressing, ..*access }, target), parts => own.0.locate(parts, own.1)) };
                ($own:ident = $value:expr, $parts:ident => $address:expr) => {
                    size.simd.vectorize(#[inline(always)] || {
                        let ($own, limits) = ($value, (access.bytes, &regions.clone()));
                        locate_each(limits, #[inline(always)] move |$parts| $address, workitems, &columns, words, out)
                    })
                };
            }
            holders = match access.addressing {
                Addressing::Scalar => each!(Addressing::Scalar),
                Addressing::Global => each!(Addressing::Global),
                Addressing::Flat => each!(Addressing::Flat),
                Addressing::Scratch => each!(Addressing::Scratch),
                Addressing::Local => each!(Addressing::Local),
                Addressing::Buffer(mode) if mode.contains(BufferMode::ADDR64) => {
                    each!(Addressing::Buffer(BufferMode::ADDR64))
                }
                Addressing::Buffer(_) if let Some(base) = stack_base(access, &parts, target) => {
                    each!(base = base, parts => Address::Private(base.wrapping_add(parts[OFFSET_PART])))
                }
                Addressing::ScalarBuffer | Addressing::Buffer(_) => {
                    charge(8 * words.len() as u64);
                    locate_each(
                        (access.bytes, regions),
                        |parts| access.locate(parts, target),
                        workitems,
                        &columns,
                        words,
                        out,
                    )
                }
            };
            charge(words.len() as u64 / 2);
            flats = Flats::Each(each);
        }
        let holders = Holders::from_bits_retain(holders);
        // Each lane has a stack of its own, even where their addresses agree.
        let is_private =
            holders.contains(Holders::TROUBLE) || holders.contains(Holders::STACK) && self.has_lanes_on_stack();
        match () {
            () if is_private && !by_lane && !access.is_scalar() => self.locate(access, on, span, true),
            () if holders.contains(Holders::TROUBLE) => None,
            () => {
                Some(Located { by_lane, count, on: on_column, flats, holders, bytes: access.bytes.into(), group_shift })
            }
        }
    }

    /// All ones for each element that takes part.
    pub(super) fn taking_part(&mut self, is_scalar: bool) -> (Value, Value) {
        let exec = if is_scalar { Value::ONES } else { self.exec_flags() };
        let on = if exec.is(&Value::ONES) {
            self.active.clone()
        } else {
            self.size.compute(Func::And32, [&exec, &self.active])
        };
        (exec, on)
    }

    pub(super) fn access(&mut self, access: &Access) -> Step {
        let (size, regions, (exec, on)) = (self.size, self.regions, self.taking_part(access.is_scalar()));
        self.memory.borrow_mut().comes_to(access, &|| size.any(&on, &Value::ONES));
        let (span, bits) = (self.span(access, &on), 8 * u32::from(access.bytes));
        let mut data = if access.store { self.read(access.data) } else { Value::ZERO };
        match span.and_then(Span::same).map(|flat| (flat, Holders::from_bits_retain(holder(regions, flat)))) {
            Some((flat, Holders::STACK)) => {
                return self.access_cells(access, BitSlice::private(flat as u32, bits), data, &exec);
            }
            Some((flat, Holders::PROVIDED | Holders::CONSTANTS)) if !access.store => {
                return self.access_cells(access, BitSlice::global(flat, bits), data, &exec);
            }
            // Lanes store in order, so the last one's data stays.
            Some((flat, Holders::PROVIDED))
                if regions.named.start <= flat && flat + u64::from(access.bytes) <= regions.named.end =>
            {
                let data = self.active_lane(&data, true);
                return self.access_cells(access, BitSlice::global(flat, bits), data, &size.any_lane(&exec));
            }
            Some(_) if access.store => data = self.active_lane(&data, true),
            _ => {}
        }
        let located = self.locate(access, &on, span, data.has_lanes())?;
        let values = if access.store { size.whole(&data, located.by_lane) } else { Column::default() };
        for part in located.parts(regions) {
            let mut out = if access.store { Column::default() } else { Column::new(located.on.chunks().len()) };
            match (part.holders, access.store) {
                (Holders::SHARED, true) => self.memory.borrow_mut().store(part.accesses(), values.words())?,
                (Holders::SHARED, false) => self.memory.borrow_mut().load(part.accesses(), out.words_mut())?,
                (Holders::STACK, true) => self.scatter(&part, values.words())?,
                (Holders::STACK | Holders::PROVIDED, false) => self.gather(&part, out.words_mut())?,
                (Holders::CONSTANTS, false) => self.gather_constants(&part, out.words_mut())?,
                (Holders::NOBODY, _) => continue,
                _ => return None,
            }
            if !access.store {
                let loaded = part.value(out);
                data = if data.is(&Value::ZERO) { loaded } else { size.compute(Func::Or32, [&data, &loaded]) };
            }
        }
        if !access.store {
            self.write(access.data, data);
        }
        Some(())
    }

    /// An access to cells that are held like registers, at one address.
    fn access_cells(
        &mut self,
        access: &Access,
        slices: impl Iterator<Item = BitSlice>,
        data: Value,
        exec: &Value,
    ) -> Step {
        let mut both = [BitSlice::whole(Cell::Private(0)); 2];
        let count = both.iter_mut().zip(slices).map(|(slot, slice)| *slot = slice).count();
        let slices = &both[..count];
        if self.is_full() || slices.iter().any(|slice| self.plan.code.constants.obstacle(slice.cell).is_some()) {
            return None;
        } else if access.store {
            self.write_slices(slices, &[data], exec);
        } else {
            let loaded = self.read_slices(slices, 0);
            self.write(access.data, loaded);
        }
        Some(())
    }

    pub(super) fn atomic(&mut self, atomic: &Atomic) -> Step {
        let (size, access, (_, on)) = (self.size, &atomic.access, self.taking_part(atomic.access.is_scalar()));
        self.memory.borrow_mut().comes_to(access, &|| size.any(&on, &Value::ONES));
        let located = self.locate(access, &on, None, !access.is_scalar())?;
        let operands = atomic.operands.map(|pair| pair.map(|word| size.whole(&self.read(word), located.by_lane)));
        let mut old = [(); 2].map(|()| Column::build(located.on.chunks().len(), |words| words.fill(0)));
        let (mut env, [low, high]) = (self.float_env()?, old.each_mut().map(Column::words_mut));
        for part in located.parts(self.regions).filter(|part| part.holders != Holders::NOBODY) {
            let all = part.accesses();
            if part.holders != Holders::SHARED || all.elements().any(|element| all.address(element) % 4 != 0) {
                return None;
            }
            self.memory.borrow_mut().modify(all, &mut |element, value| {
                (low[element], high[element]) = (value as u32, (value >> 32) as u32);
                let [a, b] = operands.each_ref().map(|pair| pair.each_ref().map(|column| column.words()[element]));
                let new = atomic.func.evaluate(&[[low[element], high[element]], a, b], &mut env).words;
                u64::from(new[1]) << 32 | u64::from(new[0])
            })?;
        }
        charge(ATOMIC_WORK * located.count as u64);
        atomic.result.into_iter().zip(old).for_each(|(dst, column)| self.write(dst, located.value(column)));
        Some(())
    }

    /// Waves run side by side, so a barrier only needs each workgroup to be here whole.
    pub(super) fn barrier(&mut self) -> Step {
        let columns = [&self.active, &self.started].map(|waves| self.size.whole(waves, false));
        let [here, all] =
            columns.each_ref().map(|column| column.words()[..self.size.waves].chunks(1 << self.size.group_shift));
        here.zip(all).all(|(here, all)| here == all || here.iter().all(|&wave| wave == 0)).then_some(())
    }
}
