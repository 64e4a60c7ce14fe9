//! Writing a program as RON that stands alone.

use super::document::{Code, Document, Entries, Text, VERSION};
use crate::convention::Ir;
use crate::judge::{Program, Value};
use crate::launch::Launch;
use crate::load::{LoadOptions, Origin, Source, words_of};
use crate::micro::lanes_of;
use crate::target::Features;

/// IR with no lines of comment, of which a test has many, and no runs of empty lines.
fn without_comments(ir: &str) -> String {
    let (mut text, mut follows_empty) = (String::new(), true);
    for line in ir.lines() {
        let is_left_out = line.is_empty() && follows_empty || line.trim_start().starts_with(';');
        if !is_left_out {
            text.extend([line, "\n"]);
        }
        follows_empty = line.is_empty();
    }
    text
}

impl Program {
    /// What has been set, as [`Program::set`] takes it: the launch where it is not `usual`, and the settings
    /// from number `first` on.
    pub(crate) fn assignments(&self, first: usize, usual: Launch) -> Vec<(String, Value)> {
        let launch = self.launch.differences(usual).into_iter();
        let mut all: Vec<_> = launch.map(|(name, value)| (name, Value::exact(ruint::Uint::from(value), 32))).collect();
        let exec = self.starting_workgroup(self.junk).waves[0].exec();
        for setting in &self.settings[first..] {
            let lanes = setting.offsets.as_ref().map(|_| lanes_of(setting.binding.place.lanes(exec)));
            for lane in lanes.map_or(vec![None], |lanes| lanes.map(Some).collect()) {
                let binding = lane.map_or(setting.binding.clone(), |lane| setting.binding.in_lane(lane));
                let name = self.argument_text(&binding).unwrap_or_else(|| binding.place.to_string());
                all.push((name, Value::exact(setting.value_for(lane.unwrap_or(0)), binding.bits)));
            }
        }
        all
    }

    /// The program as RON that needs no other file. What a closure demands is not part of it.
    pub(crate) fn to_ron(&self) -> String {
        // What is cut out may matter in a way that was not foreseen, so the short form has to prove itself.
        let kinds = |program: &Program| {
            Some(Vec::from_iter(program.run().ok()?.findings().iter().map(|it| (it.kind, it.actual))))
        };
        let short = self.document(true).to_text();
        let reread = Program::from_source(&Source::new("saved.ron", &*short), &LoadOptions::default());
        if reread.is_ok_and(|reread| kinds(&reread) == kinds(self)) { short } else { self.document(false).to_text() }
    }

    /// With `is_short`, it has only the code and the IR that a run can reach.
    fn document(&self, is_short: bool) -> Document {
        let (assembly, target, old) = (&self.image.assembly, self.target(), self.old_code());
        let duties = self.duties().filter(|_| self.spec.iter().any(|spec| spec.oracle.reference().is_some()));
        let reached = is_short.then(|| self.image.code.reachable(self.entry));
        let ir_text = |source: &Source| {
            let own = Ir::parse(source).ok().filter(|_| is_short).and_then(|ir| ir.text_of(self.function.as_deref()?));
            without_comments(own.as_deref().unwrap_or(source.text()))
        };
        let code = match &assembly.origin {
            Origin::Text(parts) => Code::Asm(assembly.excerpt(parts, reached.as_deref())),
            Origin::Words => Code::Words(words_of(&assembly.bytes).collect()),
            Origin::Elf => Code::Elf(assembly.source.bytes().to_vec()),
        };
        Document {
            version: Some(if self.duties().is_some() || self.launch != self.usual_launch { VERSION } else { 1 }),
            mcpu: Some(format!("{target}{}", if target.has(Features::XNACK_ON) { ":xnack+" } else { "" })),
            mattr: target.mattr(),
            function: self.function.clone(),
            set: Entries(
                self.assignments(0, self.usual_launch)
                    .into_iter()
                    .map(|(name, value)| (name, Text(format!("{value:#}"))))
                    .collect(),
            ),
            expect: Entries(
                self.expectations
                    .iter()
                    .map(|expectation| (expectation.place.to_string(), Text(expectation.text.clone())))
                    .collect(),
            ),
            inputs: Entries(self.input_types.clone()),
            junk: Some(self.junk.0).filter(|_| self.junk != Self::DEFAULT_JUNK),
            max_steps: self.max_steps,
            ir: duties.map(|duties| ir_text(&duties.source)),
            results: old.map(|old| old.named_results.clone()).unwrap_or_default(),
            against: old.map(|old| Box::new(old.program.document(is_short))),
            mtriple: self.duties().and(assembly.triple.clone()),
            llc_flags: duties.map(|duties| duties.flags.clone()).unwrap_or_default(),
            llvm_release: duties.and(assembly.llvm_release),
            code: Some(code),
            ..Document::default()
        }
    }
}
