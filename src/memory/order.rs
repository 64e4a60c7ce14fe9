//! What the IR says of an access or a fence, for other workgroups that watch memory.

bitflags::bitflags! {
    /// How an access or a fence is ordered with the others of its workitem.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Order: u16 {
        const ATOMIC = 1;
        const ACQUIRE = 1 << 1;
        const RELEASE = 1 << 2;
        /// `seq_cst`.
        const SEQUENTIAL = 1 << 3;
        /// It is the load or the store of a read-modify-write.
        const UPDATE = 1 << 4;
        /// Its scope reaches other workgroups.
        const WIDE = 1 << 5;
        /// It orders only its own address space.
        const ONE_SPACE = 1 << 6;
        /// Nothing orders it, since the IR promises that nobody else changes that memory.
        const FREE = 1 << 7;
        /// It stands for a call of a function that may use any memory.
        const CALL = 1 << 8;
        /// It is an `!invariant.load`.
        const INVARIANT = 1 << 9;
    }
}

/// An access that the IR makes or, with no bytes, a fence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub address: u64,
    pub bytes: u64,
    pub store: bool,
    pub order: Order,
}

impl Event {
    pub fn is_fence(&self) -> bool {
        self.bytes == 0
    }

    /// The address of each dword that it uses, with the bits.
    pub fn dwords(&self) -> impl Iterator<Item = (u64, u32)> + Clone + use<> {
        let (start, end) = (self.address, self.address + self.bytes);
        let bits_below = |bytes: u64| ((1u64 << (8 * bytes.min(4))) - 1) as u32;
        (start & !3..end).step_by(4).map(move |at| (at, bits_below(end - at) & !bits_below(start.saturating_sub(at))))
    }
}
