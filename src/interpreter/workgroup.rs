//! A workgroup: its waves, the memory that they share, and their barriers.
//!
//! One wave runs at a time, until it ends or comes to a barrier. Which goes first is part of the fill of unset
//! state, so a race between waves shows as a result that depends on the fill. Cells that have lanes go by
//! workitem: the lanes of the first wave, then those of the second, and so on.

use ruint::aliases::U256;

use super::dispatch::Stop;
use super::observer::Observer;
use super::wave::Wave;
use crate::memory::{Junk, Pages};
use crate::micro::{BitSlice, Cell, Code};
use crate::target::Target;

#[derive(Clone)]
pub(crate) struct Workgroup {
    pub target: Target,
    pub waves: Vec<Wave>,
    pub memory: Pages,
    /// The wave that ran last.
    pub current: usize,
    /// For each wave, how it ended or that it waits.
    pub stops: Vec<Option<Stop>>,
}

impl Workgroup {
    /// `waves` waves that are about to run instruction `entry`.
    pub fn new(code: &Code, entry: usize, waves: usize, junk: Junk) -> Self {
        Self {
            target: code.target,
            waves: (0..waves).map(|number| Wave::new(code, entry, number, junk)).collect(),
            memory: Pages::new(code.constants.clone(), code.target.lanes(), junk),
            current: 0,
            stops: vec![None; waves],
        }
    }

    /// The wave that ran last.
    pub fn wave(&self) -> &Wave {
        &self.waves[self.current]
    }

    /// How many instructions its waves have run.
    pub fn executed(&self) -> u64 {
        self.waves.iter().map(|wave| wave.executed).sum()
    }

    /// Picks the wave that runs next, or says how the workgroup has ended.
    pub fn schedule(&mut self) -> Result<usize, Stop> {
        let waits = |stop: &Option<Stop>| *stop == Some(Stop::Barrier);
        if self.stops.iter().all(waits) {
            self.stops.fill(None);
            self.waves.iter_mut().for_each(|wave| wave.pc += 1);
        }
        let mut ready = (0..self.waves.len()).filter(|&wave| self.stops[wave].is_none());
        if let Some(next) = if self.memory.own_junk.reverses_waves() { ready.next_back() } else { ready.next() } {
            self.current = next;
            return Ok(next);
        }
        let ended = self.stops.iter().position(|stop| !waits(stop)).unwrap_or(0);
        self.current = self.stops.iter().position(waits).unwrap_or(ended);
        Err(match self.stops[self.current].clone() {
            Some(Stop::Barrier) | None => Stop::Fault(format!("wave {ended} ends without coming to this barrier")),
            Some(stop) => stop,
        })
    }

    /// Runs at most `budget` instructions, with an observer for each wave. Gives nothing if it can go on.
    pub fn run(&mut self, code: &Code, budget: u64, observers: &mut [impl Observer]) -> Option<Stop> {
        let limit = self.executed().saturating_add(budget);
        loop {
            let (next, left) = match self.schedule() {
                Ok(next) => (next, limit - self.executed()),
                Err(stop) => return Some(stop),
            };
            match self.waves[next].run(code, &mut self.memory, left, &mut observers[next])? {
                stop if stop == Stop::Barrier || stop.is_proper() => self.stops[next] = Some(stop),
                stop => return Some(stop),
            }
            if self.stops.iter().all(|stop| *stop == Some(Stop::Barrier)) {
                let last = observers.iter().map(Observer::arrival).max().unwrap_or(0);
                observers.iter_mut().for_each(|observer| observer.meets(last));
            }
        }
    }

    fn lane_of(&self, workitem: usize) -> (usize, usize) {
        (workitem / self.target.lanes(), workitem % self.target.lanes())
    }

    /// The value of a cell, as a workitem sees it.
    pub fn cell(&self, cell: Cell, workitem: usize) -> u32 {
        let (wave, lane) = self.lane_of(workitem);
        match cell {
            Cell::Scalar(_) | Cell::Vector(_) => self.waves[wave].register(cell, lane),
            Cell::Global(at)
                if let Some(word) = self.memory.device.as_ref().and_then(|it| it.nearest(at)?.load(at, 4)) =>
            {
                word
            }
            Cell::Global(_) | Cell::Private(_) => self.memory.get(cell, workitem).value,
        }
    }

    /// Gives the bits `mask` of a cell a value from outside the program.
    pub fn set_cell(&mut self, cell: Cell, workitem: usize, value: u32, mask: u32) {
        let (wave, lane) = self.lane_of(workitem);
        match cell {
            Cell::Scalar(_) | Cell::Vector(_) => self.waves[wave].set_register(cell, lane, value, mask),
            Cell::Global(_) | Cell::Private(_) => _ = self.memory.set(cell, workitem, value, mask),
        }
    }

    /// Whether the bits `mask` of a cell were set, or, unless it is a scalar, written.
    pub fn is_known(&self, cell: Cell, workitem: usize, mask: u32) -> bool {
        let (wave, lane) = self.lane_of(workitem);
        match cell {
            Cell::Scalar(_) | Cell::Vector(_) => self.waves[wave].is_known(cell, lane, mask),
            Cell::Global(_) | Cell::Private(_) => self.memory.is_known(cell, workitem, mask),
        }
    }

    /// The value that some slices make up for a workitem.
    pub fn read(&self, slices: &[BitSlice], workitem: usize) -> U256 {
        let part = |slice: &BitSlice| (self.cell(slice.cell, workitem) & slice.mask()) >> slice.shift;
        slices.iter().map(|slice| U256::from(part(slice)) << slice.offset).sum()
    }

    /// Spreads a value over some slices for a workitem.
    pub fn set(&mut self, slices: &[BitSlice], workitem: usize, value: U256) {
        for slice in slices {
            let word = ((value >> slice.offset).as_limbs()[0] as u32) << slice.shift;
            self.set_cell(slice.cell, workitem, word, slice.mask());
        }
    }
}
