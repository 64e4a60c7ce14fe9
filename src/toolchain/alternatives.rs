//! Other code for a program's IR, which shows what the values within one of its instructions should be.

use super::llc::Llc;
use crate::convention::{Ir, asks_for_global_isel};
use crate::error::Result;
use crate::explain::Explanation;
use crate::judge::Program;
use crate::load::{LoadOptions, Source};

impl Llc {
    /// Like [`Program::explain_beside`]. If none of `others` is right on the input, it compiles the program's IR in
    /// other ways until it has code that is: with this llc, other releases, the other selector and -O0.
    pub fn explain(&self, program: &Program, others: &[Program]) -> Result<Option<Explanation>> {
        let given = others.iter().map(|other| (other.code_file(), other.clone()));
        program.explain_among(given.chain(self.alternatives(program).into_iter().flatten()))
    }

    /// Each is compiled only when it is asked for. Those most like the program's own come first.
    fn alternatives(&self, program: &Program) -> Option<impl Iterator<Item = (String, Program)>> {
        let (duties, function) =
            (program.duties().filter(|_| program.old_code().is_none())?, program.function.clone()?);
        let text = Ir::parse(&duties.source).ok()?.text_of(&function)?;
        let ir = Ir::parse(&Source::new(duties.source.path(), text)).ok()?;
        let (mcpu, mattr) = (Some(program.target()), program.target().mattr());
        let options = LoadOptions { mcpu, mattr, mtriple: program.image.assembly.triple.clone(), ..Default::default() };

        // The program's flags may be a RUN line's or a saved file's, so llc is only ever given these.
        let level = ["-O0", "-O1", "-O3"].into_iter().find(|level| duties.flags.iter().any(|flag| flag == level));
        let is_global = asks_for_global_isel(&duties.flags);
        let releases = Self::installed().into_iter().filter(|path| *path != self.path);
        let alike = [self.path.clone()].into_iter().chain(releases).map(move |path| (path, is_global, level));
        let unlike = [(!is_global, level), (is_global, Some("-O0")), (!is_global, Some("-O0"))];
        let ways = alike.chain(unlike.map(|(is_global, level)| (self.path.clone(), is_global, level)));
        Some(ways.filter_map(move |(path, is_global, level)| {
            let flags = is_global.then_some("-global-isel").into_iter().chain(level).map(str::to_owned).collect();
            let llc = Self { path, flags, passes: None, ..self.clone() };
            let name = [vec![llc.path.file_name()?.display().to_string()], llc.flags.clone()].concat().join(" ");
            let code = llc.compile_each(&ir, &options).ok()?.bind(&function).ok()?;
            Some((format!("the code of {name}"), code))
        }))
    }
}
