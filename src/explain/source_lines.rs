//! The lines of the source that a listing's `.loc` directives name.

use rustc_hash::FxHashMap;

use crate::judge::Program;

/// Each `.loc` by its own line in the listing, with the place that it names.
pub(super) struct SourceLines(Vec<(usize, Option<String>)>);

impl SourceLines {
    pub fn of(program: &Program) -> Self {
        let (mut files, mut places) = (FxHashMap::default(), Vec::new());
        for (number, line) in (1..).zip(program.image.assembly.source.text().lines()) {
            match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
                // The folder may come first, and a checksum and the source itself after the name.
                [".file", id, _] => {
                    let names = line.split(" md5 ").next().unwrap_or(line).split('"').skip(1).step_by(2).take(2);
                    files.extend(names.last().map(|name| (id, name)));
                }
                [".loc", id, line] => {
                    places.push((number, files.get(id).filter(|_| line != "0").map(|name| format!("{name}:{line}"))))
                }
                [".cfi_endproc", ..] | [".size", ..] => places.push((number, None)),
                _ => {}
            }
        }
        Self(places)
    }

    /// The place in the source, as `kernel.cl:12`, of a line of the listing.
    pub fn at(&self, line: usize) -> Option<String> {
        self.0[..self.0.partition_point(|(own, _)| *own <= line)].last()?.1.clone()
    }
}
