//! What other workgroups could see of one workitem: whole atomics, and accesses that keep their side of an acquire or
//! a release.
//!
//! Nobody else runs, so values cannot show these faults. The order of the IR's accesses is set beside that of the
//! code's instead. A compiler may drop, merge, widen and repeat accesses, so each rule is for where none of that could
//! explain what the code does:
//!
//! - The IR's *first* use of some bytes follows an acquire, and the code makes it before that acquire.
//! - The IR's *last* use precedes a release, and the code makes it after. That is the first rule, read backwards.
//! - An atomic's bytes are moved in pieces.
//!
//! A call of a function that may use any memory counts as an acquire and a release.
//!
//! The code's *n*th access of an atomic's bytes is the earliest that can stand for the IR's *n*th atomic there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::breaches::Breach;
use crate::memory::{Event, Order, Transfer, bytes_of};
use crate::micro::address;

/// One execution of an instruction, as it uses one dword.
#[derive(Clone, Copy)]
struct Use {
    /// How many executions of the workitem's have used memory before it.
    time: i64,
    bits: u32,
    instruction: usize,
}

/// Which way the run is read: forwards for acquires, and backwards for releases.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forwards,
    Backwards,
}

impl Direction {
    /// `list`, which is in the order of the run, read this way.
    fn read<T>(self, list: &[T]) -> impl Iterator<Item = &T> {
        (0..list.len()).map(move |number| self.nth(list, number))
    }

    fn nth<T>(self, list: &[T], number: usize) -> &T {
        &list[if self == Self::Forwards { number } else { list.len() - 1 - number }]
    }

    fn time(self, used: &Use) -> i64 {
        if self == Self::Forwards { used.time } else { -used.time }
    }

    /// The ordering that holds back what is read later.
    fn ordering(self) -> Order {
        if self == Self::Forwards { Order::ACQUIRE } else { Order::RELEASE }
    }

    /// Whether an atomic can take that ordering.
    fn suits(self, atomic: &Event) -> bool {
        match self {
            Self::Forwards => !atomic.store || atomic.order.intersects(Order::UPDATE | Order::CALL),
            Self::Backwards => atomic.store,
        }
    }
}

/// An atomic that nothing may pass, for accesses to global memory and for those to LDS.
#[derive(Clone, Copy, Default)]
struct Bounds([Option<Use>; 2]);

fn space(event: &Event) -> usize {
    usize::from(event.address >= address::END)
}

impl Bounds {
    fn raise(&mut self, space: usize, atomic: Option<Use>, direction: Direction) {
        self.0[space] = self.0[space].into_iter().chain(atomic).max_by_key(|used| direction.time(used));
    }

    /// Lets `ordering` put the `atomics` of each space before what follows.
    fn order(&mut self, atomics: Self, ordering: Order, direction: Direction) {
        for (own, atomic) in atomics.0.into_iter().enumerate() {
            self.raise(own, atomic, direction);
            self.raise(1 - own, atomic.filter(|_| !ordering.contains(Order::ONE_SPACE)), direction);
        }
    }
}

/// The instructions that other workgroups rely on in global memory, every time that they run.
#[derive(Default)]
pub(super) struct Synchronising {
    pub acquires: FxHashSet<usize>,
    pub releases: FxHashSet<usize>,
    /// All the atomics that reach those workgroups.
    pub wide: FxHashSet<usize>,
}

/// The accesses of one workitem, in the IR and in the code.
pub(super) struct Accesses<'a> {
    events: &'a [Event],
    /// For each dword, the code's loads and, with `true`, its stores.
    uses: FxHashMap<(u64, bool), Vec<Use>>,
    /// How many of those the IR has.
    counts: FxHashMap<(u64, bool), usize>,
}

impl<'a> Accesses<'a> {
    pub fn new(events: &'a [Event], transfers: &[Transfer]) -> Self {
        let (mut uses, mut counts) = (FxHashMap::<_, Vec<Use>>::default(), FxHashMap::default());
        for (time, execution) in (0..).zip(transfers.chunk_by(|a, b| a.origin == b.origin)) {
            for &Transfer { address, bits, store, origin } in execution {
                uses.entry((address, store)).or_default().push(Use { time, bits, instruction: origin });
            }
        }
        for event in events {
            event.dwords().for_each(|(address, _)| *counts.entry((address, event.store)).or_default() += 1);
        }
        Self { events, uses, counts }
    }

    fn uses_of(&self, address: u64, store: bool) -> &[Use] {
        self.uses.get(&(address, store)).map_or(&[], |uses| uses)
    }

    /// The code's uses of the bytes of `event`, each with its dword and the bits.
    fn overlapping(&self, event: &Event) -> impl Iterator<Item = (Use, u64, u32)> {
        event.dwords().flat_map(move |(address, bits)| {
            let uses = self.uses_of(address, event.store).iter().filter(move |used| used.bits & bits != 0);
            uses.map(move |used| (*used, address, used.bits & bits))
        })
    }

    /// Each event in `direction`. An atomic has the soonest use that can stand for it, unless the code has too few.
    fn matched(&self, direction: Direction) -> impl Iterator<Item = (&Event, Option<Use>)> {
        let mut seen = FxHashMap::<_, usize>::default();
        direction.read(self.events).map(move |event| {
            if event.is_fence() || !event.order.intersects(Order::ATOMIC | Order::CALL) {
                return (event, None);
            }
            let key = (event.address & !3, event.store);
            let (uses, number) = (self.uses_of(key.0, key.1), *seen.entry(key).and_modify(|n| *n += 1).or_default());
            (event, (uses.len() >= self.counts[&key]).then(|| *direction.nth(uses, number)))
        })
    }

    /// The first fault, if there is one. Others may use the addresses that `is_watched`, and `name` names a dword.
    pub fn breach(&self, is_watched: impl Fn(u64) -> bool, name: impl Fn(u64) -> String) -> Option<Breach> {
        let verb = |event: &Event| if event.store { "store to" } else { "load from" };
        if let Some((event, piece)) = self.torn(&is_watched) {
            let cause = format!("it makes only a part of the IR's atomic {} {}", verb(event), name(event.address & !3));
            return Some((Some(piece.instruction), cause));
        }
        let sides = [
            (Direction::Forwards, "before an atomic or a call that the IR puts first"),
            (Direction::Backwards, "after a release or a call that the IR puts last"),
        ];
        sides.into_iter().find_map(|(direction, side)| {
            let (event, made) = self.misplaced(direction, &is_watched)?;
            Some((Some(made.instruction), format!("this {} {} comes {side}", verb(event), name(event.address & !3))))
        })
    }

    /// An access that the code makes on the wrong side of an atomic.
    fn misplaced(&self, direction: Direction, is_watched: impl Fn(u64) -> bool) -> Option<(&Event, Use)> {
        // What holds back any access, an atomic, and a `seq_cst` one; and the atomics that a fence would add.
        let [mut for_all, mut for_atomics, mut for_sequential, mut suitable, mut atomics] = [Bounds::default(); 5];
        let mut touched = FxHashSet::default();
        for (event, used) in self.matched(direction) {
            let (order, space) = (event.order, space(event));
            if event.is_fence() {
                if order.contains(direction.ordering()) {
                    for_all.order(suitable, order, direction);
                }
                if order.contains(Order::SEQUENTIAL) && direction == Direction::Forwards {
                    for_atomics.order(atomics, order, direction);
                }
                continue;
            }
            let is_first = event.dwords().filter(|(address, _)| !touched.insert(*address)).count() == 0;
            if is_first && !order.contains(Order::FREE) && is_watched(event.address) {
                let bounds =
                    [(for_all, Order::empty()), (for_atomics, Order::ATOMIC), (for_sequential, Order::SEQUENTIAL)];
                let bounds = bounds.into_iter().filter(|(_, needs)| order.contains(*needs));
                let bound = bounds.filter_map(|(bounds, _)| bounds.0[space]).map(|used| direction.time(&used)).max();
                let is_early = |(used, ..): &(Use, u64, u32)| Some(direction.time(used)) < bound;
                // An early load does no harm if it is made again.
                if let Some((early, ..)) = self.overlapping(event).find(is_early)
                    && (event.store || self.overlapping(event).all(|used| is_early(&used)))
                {
                    return Some((event, early));
                }
            }
            let mut own = Bounds::default();
            own.0[space] = used.filter(|_| order.contains(Order::CALL) || is_watched(event.address));
            atomics.order(own, Order::ONE_SPACE, direction);
            if order.contains(Order::SEQUENTIAL) && direction == Direction::Forwards {
                for_sequential.order(own, order, direction);
            }
            if direction.suits(event) {
                suitable.order(own, Order::ONE_SPACE, direction);
                if order.contains(direction.ordering()) {
                    for_all.order(own, order, direction);
                }
            }
        }
        None
    }

    /// An atomic that the code makes in pieces, and one of those.
    fn torn(&self, is_watched: impl Fn(u64) -> bool) -> Option<(&Event, Use)> {
        let mut alike = indexmap::IndexMap::<_, (&Event, usize)>::new();
        // An update shows only the bytes that it changes, so its load stands for it.
        let shows = |event: &&Event| !(event.is_fence() || event.store && event.order.contains(Order::UPDATE));
        for event in self.events.iter().filter(|event| event.order.contains(Order::ATOMIC)).filter(shows) {
            alike.entry((event.address, event.bytes, event.store)).or_insert((event, 0)).1 += 1;
        }
        alike.into_values().filter(|(event, _)| is_watched(event.address)).find_map(|(event, count)| {
            // Otherwise the pieces may be other accesses.
            if event.dwords().any(|(address, _)| self.counts[&(address, event.store)] != count) {
                return None;
            }
            let mut executions = indexmap::IndexMap::<i64, (Use, u64)>::new();
            for (used, address, bits) in self.overlapping(event) {
                let bytes = u64::from(bytes_of(bits)) << ((address - (event.address & !3)) % 64);
                executions.entry(used.time).or_insert((used, 0)).1 |= bytes;
            }
            let (whole, pieces): (Vec<_>, Vec<_>) =
                executions.into_values().partition(|(_, bytes)| u64::from(bytes.count_ones()) >= event.bytes.min(64));
            // One piece alone is a load that has been narrowed to what is used.
            let is_split = pieces.iter().any(|(_, bytes)| *bytes != pieces[0].1);
            (whole.len() < count && is_split).then(|| (event, pieces[0].0))
        })
    }

    pub fn synchronising(&self) -> Synchronising {
        let ordered = |direction: Direction| {
            let orders = |event: &Event| event.order.contains(direction.ordering() | Order::WIDE);
            self.always(direction, |event, next| {
                let is_ordered = orders(event) || next.is_some_and(|next| next.is_fence() && orders(next));
                direction.suits(event).then_some(is_ordered)
            })
        };
        let is_wide = |event: &Event| event.order & (Order::WIDE | Order::FREE) == Order::WIDE;
        Synchronising {
            acquires: ordered(Direction::Forwards),
            releases: ordered(Direction::Backwards),
            wide: self.always(Direction::Forwards, |event, _| Some(is_wide(event))),
        }
    }

    /// The instructions that only ever stand for atomics in global memory for which `holds`. That is given an atomic and
    /// the next event in `direction`, and gives nothing for one that is of no account.
    fn always(&self, direction: Direction, holds: impl Fn(&Event, Option<&Event>) -> Option<bool>) -> FxHashSet<usize> {
        let plain = self.events.iter().filter(|event| !event.order.contains(Order::ATOMIC));
        let plain: FxHashSet<_> = plain.flat_map(|event| event.dwords().map(|(at, _)| (at, event.store))).collect();
        let (mut always, matched): (FxHashMap<usize, bool>, Vec<_>) =
            (Default::default(), self.matched(direction).collect());
        for (number, &(event, used)) in matched.iter().enumerate() {
            // An update is two events.
            let mut beyond = matched[number + 1..].iter().map(|(event, _)| *event);
            let next = beyond.find(|next| {
                !(next.order.contains(Order::UPDATE) && next.store != event.store && next.address == event.address)
            });
            let (Some(used), Some(holds)) = (used, holds(event, next)) else { continue };
            let key = (event.address & !3, event.store);
            // Only where the code's accesses are the IR's, one for one, is it known which this is.
            let is_exact = self.uses[&key].len() == self.counts[&key] && !plain.contains(&key);
            *always.entry(used.instruction).or_insert(true) &= is_exact && holds && space(event) == 0;
        }
        always.into_iter().filter_map(|(instruction, always)| always.then_some(instruction)).collect()
    }
}
