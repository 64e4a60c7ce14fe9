//! Makes small random functions, from the result backwards.
//!
//! To make a value of some type, the generator picks a [`Rule`] that gives that type and fills the rule's holes
//! with further values, until its budget is spent. What is left to fill takes an argument, a constant or an earlier
//! value, so no instruction is dead. Each function draws on a few [`Features`] and a few types only, which makes the
//! steps of a rare combination meet far more often than if all were on. Half of the functions are also built around
//! one rule that is picked without regard to its weight, so that a rare idiom is tried about as often as a common one.

mod area;
mod constants;
mod control;
mod floats;
mod integers;
mod lanes;
mod memory;
mod rule;
mod template;
mod types;

use fastrand::Rng;

pub use self::area::Area;
#[cfg(test)]
pub(crate) use self::constants::integer;
pub(crate) use self::constants::{constant, signed};
pub(crate) use self::rule::Features;
use self::rule::Rule;
use self::types::Palette;
pub(crate) use self::types::mangled;
use super::case::{Case, OWN};
use crate::ir::Type;
use crate::target::Target;

/// The most arguments that a function takes, pointers aside.
const MAX_ARGUMENTS: usize = 8;

/// The most SGPRs that its arguments take. Any more might go to VGPRs, depending on the release.
const MAX_UNIFORM_REGISTERS: u32 = 14;

/// Workgroups of a fixed size, for which llc knows more of the ids.
const WORKGROUPS: [[u32; 3]; 8] =
    [[64, 1, 1], [128, 1, 1], [32, 2, 1], [64, 2, 1], [1, 64, 1], [65, 2, 1], [8, 4, 2], [96, 1, 2]];

/// How a function is called.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Convention {
    Function,
    Shader,
    Kernel,
}

/// One of `choices`.
pub(crate) fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(..choices.len() as u32) as usize].clone()
}

/// True in `percent` of a hundred calls.
pub(crate) fn chance(rng: &mut Rng, percent: u32) -> bool {
    rng.u32(..100) < percent
}

/// What the functions of one batch have in common.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Generator {
    pub target: Target,
    /// Those from which each function draws its own.
    pub features: Features,
    /// Those of which it must draw one, if there are any.
    pub wanted: Features,
}

/// A function in the making.
struct Builder<'a> {
    rng: &'a mut Rng,
    generator: Generator,
    features: Features,
    rules: Vec<&'static Rule>,
    palette: Palette,
    convention: Convention,
    /// The share of the arguments that are uniform, in percent.
    uniform: u32,
    /// Each one's type, and its text in the signature.
    arguments: Vec<(Type, String)>,
    may_add_arguments: bool,
    uniform_registers: u32,
    /// How many of a kernel's first arguments the hardware is asked to load into SGPRs.
    preloaded: usize,
    /// The rule that the function is built around, until a leaf of that type takes it.
    focus: Option<(&'static Rule, Type)>,
    /// The values that may be used here, the latest last.
    values: Vec<(Type, String)>,
    /// Those among them that a loop carries or counts with, which want using.
    carried: Vec<(Type, String)>,
    body: String,
    /// The label of the block that is being written.
    block: String,
    attributes: Vec<String>,
    /// The helpers and variables that the function needs.
    definitions: String,
    names: u32,
}

impl Generator {
    pub fn new(target: Target, features: Features) -> Self {
        Self { target, features, wanted: Features::empty() }
    }

    /// A function with a random few of the features.
    pub fn function(self, rng: &mut Rng) -> Case {
        let mut features = self.features.sample(rng);
        while !self.wanted.is_empty() && !features.intersects(self.wanted) {
            features = self.features.sample(rng);
        }
        let convention = match rng.u32(..10) {
            _ if !self.features.contains(Features::ENTRY_POINTS) => Convention::Function,
            _ if features.contains(Features::LDS) => Convention::Kernel,
            2..=4 if features.contains(Features::IDS) => Convention::Kernel,
            0 | 1 if features.contains(Features::KERNELS) => Convention::Kernel,
            2 if !features.contains(Features::HSA) => Convention::Shader,
            _ => Convention::Function,
        };
        if convention == Convention::Shader {
            features.remove(Features::NOT_IN_SHADERS);
        }
        if features.contains(Features::BUFFERS) && chance(rng, 50) {
            features |= self.features & Features::MEMORY;
        }
        let mut size = pick(rng, &[1, 2, 2, 3, 3, 4, 4, 5, 6, 8]);
        let mut builder = Builder::new(self, rng, features, convention);
        if builder.rng.bool() {
            builder.choose_focus();
            size /= 2;
        }
        let ty = builder.focus.as_ref().map_or_else(|| builder.palette.any(builder.rng), |(_, ty)| ty.clone());
        let text = builder.finish("@f", &ty, size);
        Case::alone(builder.definitions + &text)
    }

    /// Straight code that computes a `ty` from `values`, and that result.
    pub fn expression(self, rng: &mut Rng, ty: &Type, values: Vec<(Type, String)>) -> (String, String) {
        let features = (self.features & Features::STRAIGHT).sample(rng);
        let mut builder = Builder::new(self, rng, features, Convention::Function);
        (builder.carried, builder.may_add_arguments) = (values.last().cloned().into_iter().collect(), false);
        builder.values = values;
        let value = builder.value(ty, 1);
        (builder.body, value)
    }
}

impl<'a> Builder<'a> {
    fn new(generator: Generator, rng: &'a mut Rng, features: Features, convention: Convention) -> Self {
        let tables =
            [integers::RULES, floats::RULES, control::RULES, memory::RULES, lanes::RULES].into_iter().flatten();
        let rules = tables.filter(|rule| rule.suits(features, generator.target)).collect();
        let has_sgprs = generator.features.contains(Features::ENTRY_POINTS);
        let uniform = if has_sgprs { pick(rng, &[0, 0, 0, 40, 40, 100, 100]) } else { 0 };
        let can_preload = convention == Convention::Kernel && generator.features.contains(Features::HSA);
        Self {
            preloaded: if can_preload { pick(rng, &[0, 0, 2, 4, MAX_ARGUMENTS]) } else { 0 },
            palette: Palette::new(rng, features, generator.target, convention),
            rng,
            generator,
            features,
            rules,
            convention,
            uniform,
            arguments: Vec::new(),
            may_add_arguments: true,
            uniform_registers: 0,
            focus: None,
            values: Vec::new(),
            carried: Vec::new(),
            body: String::new(),
            block: "%entry".to_owned(),
            attributes: Vec::new(),
            definitions: String::new(),
            names: 0,
        }
    }

    fn number(&mut self) -> u32 {
        self.names += 1;
        self.names
    }

    fn argument(&mut self, ty: &Type) -> String {
        if self.convention == Convention::Kernel && *ty == Type::Pointer(7) {
            let (descriptor, name) = (self.argument(&Type::Pointer(8)), format!("%fat{}", self.number()));
            self.body += &format!("  {name} = addrspacecast ptr addrspace(8) {descriptor} to {ty}\n");
            self.values.push((ty.clone(), name.clone()));
            return name;
        }
        // A descriptor in VGPRs takes a loop over the lanes, which is worth only a few tries.
        self.argument_by_chance(ty, if matches!(ty, Type::Pointer(7 | 8)) { 80 } else { self.uniform })
    }

    /// A new argument, which is uniform in `share` of a hundred cases if there is room.
    fn argument_by_chance(&mut self, ty: &Type, share: u32) -> String {
        let name = format!("%a{}", self.arguments.len());
        let registers = self.uniform_registers + ty.vector_length().unwrap_or(1) * ty.scalar().bits().div_ceil(32);
        let is_uniform = chance(self.rng, share) && registers <= MAX_UNIFORM_REGISTERS;
        self.uniform_registers = if is_uniform { registers } else { self.uniform_registers };
        let attribute = match (self.convention, ty) {
            (Convention::Kernel, _) if self.arguments.len() < self.preloaded => " inreg",
            (Convention::Kernel, Type::Pointer(0 | 1 | 4)) if chance(self.rng, 20) => " noalias",
            (Convention::Kernel, _) => "",
            _ if is_uniform => " inreg",
            (Convention::Function, Type::Int(2..32)) => pick(self.rng, &["", "", "", "", " signext", " zeroext"]),
            _ => "",
        };
        self.arguments.push((ty.clone(), format!("{ty}{attribute} {name}")));
        name
    }

    /// An argument, a constant or an earlier value.
    fn leaf(&mut self, ty: &Type, may_be_constant: bool) -> String {
        if let Some((rule, _)) = self.focus.take_if(|(_, own)| may_be_constant && own == ty) {
            let size = self.rng.u32(..3);
            if let Some(value) = self.expand(rule.text, ty, size) {
                return value;
            }
        }
        let of_type = |values: &[(Type, String)]| -> Vec<String> {
            values.iter().filter(|(known, _)| known == ty).map(|(_, name)| name.clone()).collect()
        };
        let arguments = self.arguments.iter().enumerate().filter(|(_, (known, _))| known == ty);
        let known: Vec<String> =
            arguments.map(|(index, _)| format!("%a{index}")).chain(of_type(&self.values)).collect();
        let (carried, is_pointer) = (of_type(&self.carried), ty.is_pointer());
        let is_full = !self.may_add_arguments || self.arguments.len() >= MAX_ARGUMENTS && !is_pointer;
        match self.rng.u32(..100) {
            ..50 if !carried.is_empty() => pick(self.rng, &carried),
            88.. if may_be_constant && !is_pointer => constant(self.rng, ty, "any"),
            99 if self.features.contains(Features::POISON) && !is_pointer => {
                pick(self.rng, &["undef", "poison"]).to_owned()
            }
            roll if !known.is_empty() && (roll < 35 || is_full || is_pointer && roll < 65) => pick(self.rng, &known),
            _ if is_full => constant(self.rng, ty, "any"),
            // A kernel's lanes differ only in their ids, and in what they load by those.
            _ if self.convention == Convention::Kernel && !is_pointer && !chance(self.rng, self.uniform.max(50)) => {
                self.apply("divergent", ty, 0).unwrap_or_else(|| self.argument(ty))
            }
            _ => self.argument(ty),
        }
    }

    /// Writes a rule of `group` that gives a `ty`, with up to `size` more in its holes.
    fn apply(&mut self, group: &str, ty: &Type, size: u32) -> Option<String> {
        let fitting: Vec<&Rule> =
            self.rules.iter().copied().filter(|rule| rule.group == group && (rule.gives)(ty)).collect();
        let total: u32 = fitting.iter().map(|rule| rule.weight).sum();
        // A rule may still need a type that does not exist, such as one narrower than `i1`.
        for _ in 0..4.min(total) {
            let mut roll = self.rng.u32(..total);
            let rule = fitting.iter().find(|rule| roll.checked_sub(rule.weight).map(|rest| roll = rest).is_none())?;
            if let Some(value) = self.expand(rule.text, ty, size) {
                return Some(value);
            }
        }
        None
    }

    /// A value that takes about `size` rules to compute.
    fn value(&mut self, ty: &Type, size: u32) -> String {
        let computed = size.checked_sub(1).and_then(|rest| self.apply("", ty, rest));
        computed.unwrap_or_else(|| self.leaf(ty, true))
    }

    /// Defines a helper that returns a `ty`, and gives the text of a call to it.
    fn callee(&mut self, ty: &Type, size: u32) -> String {
        let name = format!("{OWN}g{}", self.number());
        let features = self
            .features
            .difference(Features::CALLS | Features::LDS | Features::EXITS | Features::BUFFERS | Features::IDS);
        let mut inner = Builder::new(self.generator, self.rng, features, Convention::Function);
        // A value in an SGPR would have to be uniform in the caller too.
        (inner.uniform, inner.attributes) = (0, vec!["noinline".to_owned()]);
        inner.palette = self.palette.clone();
        // Its own helpers and variables need names that the caller does not use.
        inner.names = 100 * self.names;
        let text = inner.finish(&name, ty, 2);
        self.definitions += &(inner.definitions + &text);
        let arguments = inner.arguments;
        let size = size.div_ceil(arguments.len().max(1) as u32);
        let passed = arguments.iter().map(|(ty, declared)| {
            format!("{} {}", declared.rsplit_once(' ').map_or("", |(start, _)| start), self.value(ty, size))
        });
        format!("{name}({})", passed.collect::<Vec<_>>().join(", "))
    }

    /// Picks a rule of the function's rarest feature, if that has any.
    fn choose_focus(&mut self) {
        let rarity = |rule: &Rule| rule.features.share();
        let usable = || self.rules.iter().copied().filter(|rule| rule.group.is_empty());
        let rarest = usable().map(rarity).min().filter(|_| chance(self.rng, 70));
        let choices: Vec<&Rule> = usable().filter(|rule| rarest.is_none_or(|share| rarity(rule) == share)).collect();
        let rule = pick(self.rng, &choices);
        self.focus = self.palette.fitting(self.rng, rule.gives).map(|ty| (rule, ty));
    }

    /// Writes the end of a path, which gives `value` to the caller or else stores it through `out`.
    fn leave(&mut self, ty: &Type, value: &str, out: Option<&str>) {
        let Some(out) = out else { return self.body += &format!("  ret {ty} {value}\n") };
        let mut place = out.to_owned();
        if self.body.contains("workitem")
            || self.convention == Convention::Kernel && self.features.contains(Features::LANES)
        {
            let number = self.number();
            place = format!("%out{number}");
            self.body += &format!("  %id{number} = call i32 @llvm.amdgcn.workitem.id.x()\n");
            self.body += &format!("  {place} = getelementptr {ty}, ptr addrspace(1) {out}, i32 %id{number}\n");
        }
        self.body += &format!("  store {ty} {value}, ptr addrspace(1) {place}\n  ret void\n");
    }

    /// `value` and another, which may share its steps, in one struct.
    fn paired(&mut self, ty: &Type, value: &str) -> (Type, String) {
        let other = self.palette.any(self.rng);
        self.carried.clone_from(&self.values);
        let (second, pair) =
            (self.value(&other, 1), Type::Struct { fields: vec![ty.clone(), other.clone()], packed: false });
        self.body += &format!("  %first = insertvalue {pair} poison, {ty} {value}, 0\n");
        self.body += &format!("  %both = insertvalue {pair} %first, {other} {second}, 1\n");
        (pair, "%both".to_owned())
    }

    /// The words before a function's result type.
    fn prefix(&mut self, is_own: bool, ty: &Type) -> String {
        let has_flags = self.arguments.iter().any(|(ty, _)| ty.scalar().bits() == 1);
        let extension =
            if matches!(ty, Type::Int(..32)) { pick(self.rng, &["", "", "", "signext ", "zeroext "]) } else { "" };
        match self.convention {
            Convention::Function if !is_own || !self.features.contains(Features::ENTRY_POINTS) => String::new(),
            Convention::Function
                if !has_flags
                    && !self.features.intersects(Features::HSA | Features::IDS | Features::POINTERS)
                    && chance(self.rng, 8) =>
            {
                format!("amdgpu_gfx {extension}")
            }
            Convention::Function => extension.to_owned(),
            Convention::Shader => format!("amdgpu_{} ", pick(self.rng, &["cs", "cs", "ps", "ps", "vs", "gs"])),
            Convention::Kernel => "amdgpu_kernel ".to_owned(),
        }
    }

    /// The definition of a function that computes a `ty`.
    fn finish(&mut self, name: &str, ty: &Type, size: u32) -> String {
        let is_in_sgprs = matches!(ty, Type::Int(32 | 64))
            && self.uniform == 100
            && !self.features.intersects(Features::LANES | Features::ATOMICS);
        let is_returned = match self.convention {
            Convention::Function => true,
            Convention::Shader => is_in_sgprs || *ty.scalar() == Type::Float || *ty == Type::Half,
            Convention::Kernel => false,
        };
        let out = (!is_returned).then(|| {
            let attribute = if self.preloaded > 0 { " inreg" } else { "" };
            self.arguments.push((Type::Void, format!("ptr addrspace(1){attribute} %a0")));
            "%a0"
        });
        let has_exits = self.features.contains(Features::EXITS);
        let returns_early = has_exits && chance(self.rng, 25);
        if returns_early {
            let condition = self.value(&Type::Int(1), 1);
            self.body += &format!("  br i1 {condition}, label %early, label %late\nearly:\n");
            let known = self.values.len();
            self.block = "%early".to_owned();
            let value = self.value(ty, 1);
            self.leave(ty, &value, out);
            self.values.truncate(known);
            self.body += "late:\n";
            self.block = "%late".to_owned();
        }
        let value = self.value(ty, size);
        let is_paired = has_exits && !returns_early && self.convention != Convention::Shader;
        let (ty, value) = if is_paired { self.paired(ty, &value) } else { (ty.clone(), value) };
        self.leave(&ty, &value, out);
        if self.features.contains(Features::FLOATS | Features::FLOAT_MODES) {
            self.attributes.push(pick(self.rng, floats::MODES).to_owned());
        }
        if self.features.contains(Features::SMALL_CODE) {
            self.attributes.push(pick(self.rng, &["optsize", "minsize optsize"]).to_owned());
        }
        self.attributes.dedup();
        let has_size = self.attributes.iter().any(|attribute| attribute.contains("work-group-size"));
        if self.features.contains(Features::IDS)
            && self.convention == Convention::Kernel
            && !has_size
            && chance(self.rng, 60)
        {
            let [x, y, z] = pick(self.rng, &WORKGROUPS);
            let count = x * y * z;
            self.attributes.push(format!(r#""amdgpu-flat-work-group-size"="{count},{count}""#));
            self.attributes.push(format!("!reqd_work_group_size !{{i32 {x}, i32 {y}, i32 {z}}}"));
        }
        let result = if is_returned { &ty } else { &Type::Void };
        let prefix = self.prefix(name == "@f", result);
        let arguments: Vec<&str> = self.arguments.iter().map(|(_, text)| text.as_str()).collect();
        let (arguments, attributes) = (arguments.join(", "), self.attributes.join(" "));
        format!("define {prefix}{result} {name}({arguments}) {attributes} {{\nentry:\n{}}}\n", self.body)
    }
}
