//! What each batch of a hunt is: its processor, its flags and its programs.

use std::path::PathBuf;

use fastrand::Rng;

use super::Hunt;
use super::case::Case;
use super::generate::{Area, Features, Generator, chance, pick};
use super::mutate::mutant;
use super::trial::{Setup, is_level, is_selector_flag};
use crate::convention::{Ir, option};
use crate::error::{Error, Result};
use crate::ir::Outline;
use crate::load::{LoadOptions, Source};
use crate::target::{Generation, Target};
use crate::toolchain::ir_files;

/// One of each family that differs much from the others, and the newer ones twice.
const PROCESSORS: [&str; 16] = [
    "gfx600", "gfx700", "gfx803", "gfx900", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx950", "gfx1010",
    "gfx1030", "gfx1100", "gfx1150", "gfx1200", "gfx1200",
];

/// The share of generated functions that are then mutated, in percent.
const MUTATED: u32 = 15;

/// What a hunt draws its batches from.
pub(super) struct Plan {
    base: Setup,
    targets: Vec<Target>,
    release: Option<u32>,
    areas: Vec<Area>,
    /// The functions to mutate. If there are none, functions are generated.
    originals: Vec<(Case, Outline)>,
}

/// The source of one batch's programs.
pub(super) struct Batch<'a> {
    pub setup: Setup,
    pub rng: Rng,
    generator: Generator,
    original: Option<&'a (Case, Outline)>,
}

/// `text` without the attributes that fix a function's processor.
fn for_any_processor(text: &str) -> String {
    ["\"target-cpu\"=\"", "\"target-features\"=\""].iter().fold(text.to_owned(), |text, attribute| {
        let mut parts = text.split(attribute);
        let first = parts.next();
        first.into_iter().chain(parts.map(|part| part.split_once('"').map_or(part, |(_, rest)| rest))).collect()
    })
}

/// Each function of these files and folders that can be edited.
fn originals(paths: &[PathBuf]) -> Result<Vec<(Case, Outline)>> {
    let mut found = Vec::new();
    for path in ir_files(paths)? {
        let ir = match Ir::parse(&Source::read(&path)?) {
            // A folder of tests has some that are malformed on purpose.
            Err(_) if !paths.contains(&path) => continue,
            ir => ir?,
        };
        for (number, name) in ir.functions().enumerate() {
            let own = for_any_processor(&ir.module.text_of(&ir.module.with_callees(number)));
            found.extend(Case::cut_out(&own, name).and_then(|case| Ok((case.clone(), case.outline()?))));
        }
    }
    match paths.first() {
        Some(path) if found.is_empty() => Err(Error::input("there is no function to mutate").in_file(path.display())),
        _ => Ok(found),
    }
}

impl Plan {
    /// Fails if llc cannot be run as it is given.
    pub fn new(hunt: &Hunt) -> Result<Self> {
        let base = Setup { llc: hunt.llc.clone(), options: hunt.options.clone() }.impatient(10);
        let flagged = option(&base.llc.flags, "mcpu").last().map(str::parse).transpose()?;
        let given: Vec<Target> = hunt.targets.iter().copied().chain(base.options.mcpu).chain(flagged).collect();
        let usual = PROCESSORS.iter().map(|name| name.parse()).collect::<Result<Vec<Target>>>()?;
        let probe = Ir::parse(&Source::new("<probe>", "define void @f() {\n  ret void\n}\n"))?;
        let compiles = |target: &Target| {
            let options = LoadOptions { mcpu: Some(*target), ..base.options.clone() };
            base.llc.compile(&probe, &options).map(drop).map_err(|error| Error::input(error.message()))
        };
        given.iter().try_for_each(compiles)?;
        // An older llc lacks some of the usual processors, and a feature such as wave32 rules others out.
        let targets = if given.is_empty() {
            usual.iter().copied().filter(|target| compiles(target).is_ok()).collect()
        } else {
            given
        };
        if targets.is_empty() {
            compiles(&usual[0])?;
        }
        let (release, areas) = (base.llc.release(), hunt.areas.clone());
        Ok(Self { originals: originals(&hunt.originals)?, base, targets, release, areas })
    }

    /// The batch of this number. Whatever the user has not fixed is drawn at random.
    pub fn batch(&self, seed: u64, number: u64) -> Batch<'_> {
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let (mut setup, target) = (self.base.clone(), pick(&mut rng, &self.targets));
        let Setup { llc, options } = &mut setup;
        let original =
            (!self.originals.is_empty()).then(|| &self.originals[rng.u32(..self.originals.len() as u32) as usize]);
        options.mcpu = Some(target);
        let has_wave_size = llc.flags.iter().chain([&options.mattr]).any(|text| text.contains("wavefrontsize"));
        if target.generation() >= Generation::Gfx10 && !has_wave_size && chance(&mut rng, 30) {
            options.mattr += ",+wavefrontsize64";
        }
        let has_scratch = llc.flags.iter().chain([&options.mattr]).any(|text| text.contains("flat-scratch"));
        let may_choose = target.generation() >= Generation::Gfx9 && !target.has_architected_stack();
        if may_choose && !has_scratch && chance(&mut rng, 10) {
            options.mattr += ",+enable-flat-scratch";
        }
        if original.is_none()
            && options.mtriple.is_none()
            && target.generation() > Generation::Gfx6
            && chance(&mut rng, 25)
        {
            options.mtriple = Some("amdgcn-amd-amdhsa".to_owned());
        }
        if !llc.flags.iter().any(|flag| is_level(flag)) {
            llc.flags.push(pick(&mut rng, &["-O0", "-O1", "-O2", "-O2", "-O2", "-O2", "-O3"]).to_owned());
        }
        if !llc.flags.iter().any(|flag| is_selector_flag(flag)) && chance(&mut rng, 35) {
            llc.flags.push("-global-isel".to_owned());
            llc.flags
                .extend((self.release >= Some(21) && chance(&mut rng, 25)).then(|| "-new-reg-bank-select".to_owned()));
        }
        // What GlobalISel cannot yet select is no news, and each abort would cost a call of llc.
        if setup.uses_global_isel() && option(&setup.llc.flags, "global-isel-abort").next().is_none() {
            setup.llc.flags.push("-global-isel-abort=0".to_owned());
        }
        let triple = option(&setup.llc.flags, "mtriple").last().or(setup.options.mtriple.as_deref());
        let mut features = Features::all();
        features.set(Features::HSA, triple.is_some_and(|triple| triple.contains("amdhsa")));
        // The two selectors pass them differently there, and nothing shows which of them was used.
        features.set(Features::HALVES, target.generation() >= Generation::Gfx8 || !setup.uses_global_isel());
        let attributes = option(&setup.llc.flags, "mattr").chain([setup.options.mattr.as_str()]);
        let target = attributes.fold(target, |target, list| target.with_attributes(list).unwrap_or(target));
        let mut generator = Generator::new(target, features);
        if !self.areas.is_empty() {
            generator.features &= self.areas.iter().map(|area| area.allowed()).collect();
            generator.wanted = self.areas.iter().map(|area| area.wanted()).collect();
        }
        Batch { setup, rng, generator, original }
    }
}

impl Batch<'_> {
    pub fn program(&mut self) -> Case {
        if let Some((case, function)) = self.original {
            return mutant(case, function, &mut self.rng, self.generator);
        }
        let case = self.generator.function(&mut self.rng);
        let is_mutated =
            chance(&mut self.rng, MUTATED) && case.text.starts_with("define") && !case.text.contains(super::case::OWN);
        match is_mutated.then(|| case.outline()) {
            Some(Ok(function)) => mutant(&case, &function, &mut self.rng, self.generator),
            _ => case,
        }
    }
}
