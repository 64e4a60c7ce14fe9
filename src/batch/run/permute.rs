//! Lanes that read each other's words.

use super::state::State;
use crate::batch::value::{Column, Extent, Value};
use crate::micro::Permute;

/// The words of one wave, in a column that may have one chunk for all.
fn wave_of(column: &Column, wave: usize, lanes: usize) -> &[u32] {
    &column.words()[(wave * lanes) & (column.words().len() - 1)..][..lanes]
}

impl State<'_> {
    pub(super) fn permute(&mut self, permute: &Permute) {
        let (size, lanes) = (self.size, self.size.lanes);
        let values = [self.read(permute.src), self.read(permute.selector()), self.exec_flags()];
        let is_shared = |value: &Value| Extent::LANES.contains(value.extent());
        let [words, selectors, exec] = values.each_ref().map(|value| size.column(value, true));
        let route = |wave| {
            let flags = wave_of(&exec, wave, lanes).iter().enumerate();
            let exec = flags.fold(0, |mask, (lane, &flag)| mask | u64::from(flag != 0) << lane);
            permute.sources(wave_of(&selectors, wave, lanes), exec)
        };
        let word = |wave, source: u8| wave_of(&words, wave, lanes).get(usize::from(source)).copied().unwrap_or(0);
        // Mostly the waves differ only in their data, and share one route.
        let shared = values[1..].iter().all(is_shared).then(|| route(0));
        let result = match shared {
            Some(sources) if is_shared(&values[0]) => size.by_lane(|lane| word(0, sources[lane])),
            _ => Value::Lanes(Column::build(size.lane_chunks(), |results| {
                for (wave, results) in results.chunks_exact_mut(lanes).enumerate() {
                    let sources = shared.unwrap_or_else(|| route(wave));
                    results.iter_mut().zip(sources).for_each(|(result, source)| *result = word(wave, source));
                }
            })),
        };
        self.write(permute.dst, result);
    }
}
