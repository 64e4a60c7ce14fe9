//! Arguments that a wait is not needed on a path. They work on the text of the instructions and
//! share nothing with the hazard checker. In doubt, they count any mention of a register as a use.

use gcn_emu::{Features, Generation, Target};

/// `('s', 4)`. VCC is `'c'` and EXEC `'e'`.
type Register = (char, u32);

/// One executed instruction.
pub struct Line<'a> {
    text: &'a str,
    mnemonic: &'a str,
    results: Vec<Register>,
    sources: Vec<Register>,
}

fn registers(operand: &str) -> Vec<Register> {
    let words = operand.split(|c: char| !(c.is_alphanumeric() || "_[:".contains(c)));
    let named = |word: &str| -> Option<Vec<Register>> {
        let (file, numbers) = match word {
            "vcc" => ('c', "0:1"),
            "vcc_lo" => ('c', "0"),
            "vcc_hi" => ('c', "1"),
            "exec" => ('e', "0:1"),
            "exec_lo" => ('e', "0"),
            "exec_hi" => ('e', "1"),
            "m0" => ('m', "0"),
            _ => (word.chars().next().filter(|file| "sva".contains(*file))?, word[1..].trim_start_matches('[')),
        };
        let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
        Some((first.parse().ok()?..=last.parse().ok()?).map(|number| (file, number)).collect())
    };
    words.filter_map(named).flatten().collect()
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Self {
        let mnemonic = text.split(' ').next().unwrap();
        let mut line = Self { text, mnemonic, results: Vec::new(), sources: Vec::new() };
        let carries =
            line.has(&["_co_", "v_addc", "v_subb", "_u64_u32", "_i64_i32", "v_div_scale"]) || text.contains(", vcc, ");
        let results = match () {
            _ if line.has(&["store", "s_cmp", "s_bitcmp", "s_setpc", "s_setreg", "ds_write"]) => 0,
            _ if line.has(&["_atomic"]) => usize::from([" glc", " sc0", "RETURN"].iter().any(|bit| text.contains(bit))),
            _ if line.is_valu() && carries => 2,
            _ => 1,
        };
        for half in text.split("::") {
            for (position, operand) in half.split(',').enumerate() {
                if position < results { &mut line.results } else { &mut line.sources }.extend(registers(operand));
            }
        }
        if line.has(&["mac_", "s_bitset", "s_addk", "s_mulk"]) {
            line.sources.extend(&line.results);
        }
        if line.has(&["cbranch_vcc", "dual_cndmask", "v_div_fmas"]) || text.contains(":: v_dual_cndmask") {
            line.sources.extend(registers("vcc"));
        }
        line
    }

    fn has(&self, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.mnemonic.contains(part))
    }

    fn is_valu(&self) -> bool {
        self.mnemonic.starts_with("v_")
    }

    fn is_smem(&self) -> bool {
        self.has(&["s_load", "s_buffer_load"])
    }

    fn is_vmem(&self) -> bool {
        !self.mnemonic.starts_with("s_") && !self.is_ds() && self.has(&["_load", "_store", "_atomic"])
    }

    fn is_ds(&self) -> bool {
        self.mnemonic.starts_with("ds_")
    }

    fn is_transcendental(&self) -> bool {
        self.has(&["v_rcp", "v_rsq", "v_sqrt", "v_exp", "v_log"])
    }

    fn invalidates(&self) -> bool {
        self.has(&["_inv", "wbinv"])
    }

    /// The counter of an access by vector memory.
    fn counter(&self, generation: Generation) -> &'static str {
        if self.results.is_empty() && generation >= Generation::Gfx10 { "vscnt" } else { "vmcnt" }
    }

    fn operand(&self, position: usize) -> Vec<Register> {
        registers(self.text.split(',').nth(position).unwrap_or_default())
    }

    fn last_operand(&self) -> Vec<Register> {
        registers(self.text.rsplit(',').next().unwrap())
    }

    /// What a store writes to memory.
    fn data(&self) -> Vec<Register> {
        self.operand(usize::from(!self.has(&["buffer_"])))
    }

    fn overwrites(&self, registers: &[Register]) -> bool {
        self.results.iter().any(|register| registers.contains(register))
    }

    /// This, without the SGPRs that it writes on the VALU and that the SALU rewrites in `later`.
    fn outlasting(&self, later: &[&Line]) -> Self {
        let by_salu = || later.iter().filter(|line| line.mnemonic.starts_with("s_") && !line.is_smem());
        let is_rewritten =
            |r: &Register| self.is_valu() && r.0 == 's' && by_salu().any(|line| line.results.contains(r));
        let results = self.results.iter().copied().filter(|r| !is_rewritten(r)).collect();
        Self { results, sources: self.sources.clone(), ..*self }
    }

    fn mentions(&self, register: &Register) -> bool {
        self.results.contains(register) || self.sources.contains(register)
    }

    /// The count that it waits for, given the counter's name in `s_waitcnt` or `s_wait_alu`.
    fn waits(&self, counter: &str) -> Option<usize> {
        if let Some((_, rest)) = self.text.split_once(&format!("{counter}(")) {
            return rest.split(')').next()?.parse().ok();
        }
        let imm = usize::from_str_radix(self.text.rsplit_once("0x")?.1, 16).ok();
        match (self.mnemonic, counter) {
            ("s_wait_loadcnt_dscnt", "vmcnt") | ("s_wait_storecnt_dscnt", "vscnt") => Some(imm? >> 8),
            ("s_wait_loadcnt_dscnt" | "s_wait_storecnt_dscnt", "dscnt") => Some(imm? & 63),
            ("s_wait_loadcnt", "vmcnt") | ("s_wait_kmcnt", "lgkmcnt") | ("s_wait_dscnt", "dscnt") => imm,
            ("s_waitcnt_vscnt" | "s_wait_storecnt", "vscnt") => imm,
            _ => None,
        }
    }
}

/// Why `wait` is not needed. `path` lacks it, and `gaps` are the positions that it ran before.
pub fn why(wait: &Line, path: &[&Line], gaps: &[usize], target: Target) -> Option<&'static str> {
    let each =
        |argument: &dyn Fn(&[&Line], &[&Line]) -> bool| gaps.iter().all(|&at| argument(&path[..at], &path[at..]));
    let generation = target.generation();
    let no_wait_state = |before: &[&Line], after: &[&Line]| nothing_recent_is_used(before, after, target);
    if gaps.is_empty() {
        Some("it never runs")
    } else if wait.mnemonic == "s_nop" && each(&splits_a_clause) {
        let harmless = !target.has(Features::XNACK_ON) || each(&replay_is_harmless);
        harmless.then_some("it splits a clause that is never replayed, or can be")
    } else if generation < Generation::Gfx10 && !each(&no_wait_state) {
        None
    } else if wait.mnemonic == "s_nop" {
        each(&no_wait_state).then_some("no recent result is used after it")
    } else if !wait.has(&["depctr", "s_wait_alu"]) {
        let needless = loads_are_waited_for(path, generation) && fences_hold(path, target);
        let may_release =
            !each(&|_, after| after.iter().find(|line| line.is_vmem()).is_none_or(|line| !line.has(&["_atomic"])));
        let reason = if may_release {
            "at most it is a release, which the code does not show"
        } else {
            "another wait covers every load that is used"
        };
        needless.then_some(reason)
    } else if generation == Generation::Gfx10 {
        let needless = wait.waits("vm_vsrc").is_some() && each(&|before, _| memory_has_its_sources(before));
        needless.then_some("vector memory has read its sources")
    } else {
        let needless = |before: &[&Line], after: &[&Line]| {
            let sgprs = ["sa_sdst", "va_sdst", "va_vcc"].into_iter().filter(|field| wait.waits(field).is_some());
            let vgprs = wait.waits("va_vdst").is_none() || nothing_is_forwarded(before, after);
            vgprs && sgprs.into_iter().all(|field| no_rewrite_is_read(field, before, after, generation))
        };
        each(&needless).then_some("nothing that it guards is read before another wait")
    }
}

fn splits_a_clause(before: &[&Line], after: &[&Line]) -> bool {
    let pair = before.last().zip(after.first());
    pair.is_some_and(|(a, b)| (a.is_smem() && b.is_smem()) || (a.is_vmem() && b.is_vmem()))
}

/// Whether the clause around the gap overwrites none of its sources.
fn replay_is_harmless(before: &[&Line], after: &[&Line]) -> bool {
    let in_clause = |line: &&&Line| if after[0].is_smem() { line.is_smem() } else { line.is_vmem() };
    let start = before.len() - before.iter().rev().take_while(in_clause).count();
    let clause = before[start..].iter().chain(after.iter().take_while(in_clause));
    let clause: Vec<_> = clause.skip_while(|line| line.results.is_empty()).collect();
    clause.len() < 2 || !clause.iter().any(|line| clause.iter().any(|other| line.overwrites(&other.sources)))
}

/// No rule spans more than five wait states.
fn nothing_recent_is_used(before: &[&Line], after: &[&Line], target: Target) -> bool {
    let conflict = |first: &Line, second: &Line, between: usize| {
        let uses = |files: &str| first.results.iter().any(|r| files.contains(r.0) && second.mentions(r));
        let is_carry_in = |r: &Register| second.has(&["v_addc", "v_subb"]) && second.last_operand().contains(r);
        let partial = first.has(&["sdwa"]) || (first.text.contains("op_sel:") && !first.has(&["v_pk_"]));
        let states = match () {
            _ if first.has(&["s_setreg"]) && second.has(&["s_setreg", "s_getreg"]) => 2,
            _ if first.has(&["_store"]) && second.has(&["s_sendmsg"]) => 1,
            _ if first.has(&["_store"])
                && first.data().len() > 2
                && second.is_valu()
                && second.overwrites(&first.data()) =>
            {
                1 + usize::from(target.has(Features::GFX940))
            }
            _ if uses("m") => 1,
            _ if !first.is_valu() => usize::from(second.has(&["s_buffer_load"]) && uses("s")) * 4,
            _ if uses("sce") && (second.is_vmem() || second.is_smem()) => 5,
            _ if second.has(&["readlane", "writelane"]) && first.overwrites(&second.last_operand()) => 4,
            _ if second.has(&["v_div_fmas"]) && uses("c") => 4,
            _ if second.has(&["_dpp"]) && first.overwrites(&second.operand(1)) => 2,
            _ if !target.has(Features::GFX90A) => 0,
            _ if uses("v") && first.has(&["v_dot"]) => 3,
            _ if !target.has(Features::GFX940) || !second.is_valu() => 0,
            _ if first.results.iter().any(|r| r.0 != 'v' && second.sources.contains(r) && !is_carry_in(r)) => 2,
            _ if first.is_transcendental() && !second.is_transcendental() && first.overwrites(&second.sources) => 1,
            _ if uses("v") && (partial || second.has(&["v_read"])) => 1,
            _ => 0,
        };
        between < states
    };
    let (before, after) = (&before[before.len().saturating_sub(5)..], &after[..after.len().min(5)]);
    let near = [before, after].concat();
    !(0..before.len()).any(|first| {
        (before.len()..near.len()).any(|second| {
            let between = &near[first + 1..second];
            conflict(&near[first].outlasting(between), near[second], between.len())
        })
    })
}

/// Whether nothing names the registers of a load, or overwrites a GFX6 store's, until a wait covers it.
fn loads_are_waited_for(path: &[&Line], generation: Generation) -> bool {
    let in_vmcnt =
        |line: &Line| (line.is_vmem() && line.counter(generation) == "vmcnt") || line.mnemonic == "global_inv";
    let vmcnt_limit = if generation < Generation::Gfx9 { 15 } else { 63 };
    let covered = |access: &Line, later: &[&Line], counter: &str| {
        let mut newer = 0;
        for line in later {
            // A counter cannot pass its limit, so the oldest access is then complete.
            let full = newer >= if counter == "expcnt" { 7 } else { vmcnt_limit };
            let done = |counter| line.waits(counter).is_some_and(|count| count <= newer);
            if full || done(counter) || (counter == "expcnt" && done("vmcnt")) || line.mnemonic == "s_endpgm" {
                return true;
            }
            let (a, b) = (access.text, line.text);
            let other_half = a.contains("d16") && b.contains("d16") && a.contains("_hi") != b.contains("_hi");
            let queued = other_half
                || (access.is_ds() && line.is_ds())
                || (counter == "vmcnt" && line.is_vmem() && generation < Generation::Gfx12);
            let clashes = |r| line.sources.contains(r) || (line.results.contains(r) && !queued);
            if access.results.iter().any(clashes) || (counter == "expcnt" && line.overwrites(&access.data())) {
                return false;
            }
            newer += usize::from(match counter {
                "vmcnt" => in_vmcnt(line),
                "expcnt" => line.has(&["_store"]),
                _ => !access.is_smem() && (line.is_ds() || (line.has(&["flat_"]) && generation >= Generation::Gfx9)),
            });
        }
        counter == "expcnt"
    };
    path.iter().enumerate().all(|(at, access)| {
        let counters: &[&str] = match (!access.results.is_empty(), access.has(&["flat_"]), generation) {
            _ if access.is_smem() => &["lgkmcnt"],
            (true, _, Generation::Gfx12) if access.is_ds() => &["dscnt"],
            (true, ..) if access.is_ds() => &["lgkmcnt"],
            (true, true, Generation::Gfx12) => &["vmcnt", "dscnt"],
            (true, true, _) if generation >= Generation::Gfx9 => &["vmcnt", "lgkmcnt"],
            (true, ..) if access.is_vmem() => &["vmcnt"],
            (false, _, Generation::Gfx6) if access.is_vmem() => &["expcnt"],
            _ => &[],
        };
        counters.iter().all(|counter| covered(access, &path[at + 1..], counter))
    })
}

/// Whether LDS is idle at each barrier, stores are done at one that an invalidation follows, an atomic is done
/// at an invalidation that follows it, and RDNA 1 never changes between LDS and other memory across a branch.
fn fences_hold(path: &[&Line], target: Target) -> bool {
    let generation = target.generation();
    let lds = if generation == Generation::Gfx12 { "dscnt" } else { "lgkmcnt" };
    let is_rdna1 = generation == Generation::Gfx10 && !target.has(Features::GFX10_3);
    let is_access = |line: &&&Line| line.is_ds() || line.is_vmem() || line.invalidates();
    path.iter().enumerate().all(|(at, access)| {
        let later = &path[at + 1..];
        let unwaited = |counter| later.iter().take_while(move |line| line.waits(counter) != Some(0));
        let own = access.counter(generation);
        let is_barrier = |line: &&Line| line.has(&["s_barrier"]);
        let acquires = || {
            let barrier = later.iter().position(is_barrier).unwrap_or(later.len());
            later[barrier..].iter().find(is_access).is_some_and(|line| line.invalidates())
        };
        let crosses = || {
            let is_one_path = |line: &Line| is_access(&&line) && !line.has(&["flat_"]);
            let next = unwaited("vscnt").position(|line| is_one_path(line)).filter(|_| is_one_path(access));
            next.is_some_and(|next| {
                later[next].is_ds() != access.is_ds() && later[..next].iter().any(|line| line.has(&["branch"]))
            })
        };
        let is_early = match () {
            _ if access.is_ds() => unwaited(lds).any(is_barrier),
            _ if access.has(&["_atomic"]) => unwaited(own).find(is_access).is_some_and(|line| line.invalidates()),
            _ if access.is_vmem() && access.results.is_empty() => unwaited(own).any(is_barrier) && acquires(),
            _ => false,
        };
        !is_early && !(is_rdna1 && crosses())
    })
}

/// Whether every vector memory instruction since the last VALU one is complete.
fn memory_has_its_sources(before: &[&Line]) -> bool {
    let recent =
        &before[before.iter().rposition(|line| line.is_valu() || line.waits("vm_vsrc").is_some()).unwrap_or(0)..];
    recent.iter().enumerate().filter(|(_, line)| line.is_vmem() || line.is_ds()).all(|(at, access)| {
        let counter = if access.is_ds() { "lgkmcnt" } else { access.counter(Generation::Gfx10) };
        recent[at..].iter().any(|line| line.waits(counter) == Some(0))
    })
}

/// Whether the next VALU instruction reads no recent transcendental, nor two results that are close
/// together around a write of EXEC.
fn nothing_is_forwarded(before: &[&Line], after: &[&Line]) -> bool {
    let Some(reader) = after.iter().find(|line| line.is_valu()) else { return true };
    let (mut valus, mut exec_writes) = (0, 0);
    let mut writers = Vec::new();
    for line in
        before.iter().rev().take_while(|line| !line.is_vmem() && !line.is_ds() && line.waits("va_vdst").is_none())
    {
        valus += usize::from(line.is_valu());
        exec_writes += usize::from(line.has(&["saveexec"]) || line.overwrites(&registers("exec")));
        if line.is_valu() && valus <= 8 && line.results.iter().any(|r| r.0 == 'v' && reader.mentions(r)) {
            writers.push((*line, valus, exec_writes));
        }
    }
    let straddle = |pair: &[(&Line, usize, usize)]| pair[0].2 != pair[1].2 && pair[1].1 - pair[0].1 <= 3;
    !writers.iter().any(|(line, ..)| line.is_transcendental()) && !writers.windows(2).any(straddle)
}

/// Whether no SGPR that the VALU has read is rewritten before the gap and read after it, with no other wait.
fn no_rewrite_is_read(field: &str, before: &[&Line], after: &[&Line], generation: Generation) -> bool {
    let by_salu = field == "sa_sdst";
    let files = match field {
        "va_vcc" => "c",
        "va_sdst" => "s",
        _ => "sc",
    };
    // The hardware makes these wait by itself.
    let waits = |line: &Line| {
        let scalar_read =
            !by_salu && line.mnemonic.starts_with("s_") && line.sources.iter().any(|r| files.contains(r.0));
        line.waits(field).is_some() || line.is_smem() || line.has(&["buffer_"]) || scalar_read
    };
    let read_first = |at: usize, &(file, number): &Register| {
        if generation == Generation::Gfx12 {
            let in_pair = |&(f, n): &Register| (f, n / 2) == (file, number / 2);
            return before[..=at].iter().any(|line| line.is_valu() && line.sources.iter().any(in_pair));
        }
        let as_mask = |line: &Line| line.has(&["cndmask", "_co_ci_"]) && line.last_operand().contains(&(file, number));
        before[..at]
            .iter()
            .rfind(|line| as_mask(line) || line.results.contains(&(file, number)))
            .is_some_and(|line| as_mask(line))
    };
    let start = before.iter().rposition(|line| waits(line)).map_or(0, |at| at + 1);
    (start..before.len()).filter(|&at| before[at].is_valu() != by_salu).all(|at| {
        let at_risk = |r: &&Register| files.contains(r.0) && read_first(at, r);
        before[at].results.iter().filter(at_risk).all(|register| {
            let overwritten = before[at + 1..].iter().any(|line| line.results.contains(register));
            let reads = |line: &Line| line.sources.contains(register) && !line.is_vmem() && (by_salu || line.is_valu());
            let next = after.iter().find(|line| waits(line) || reads(line) || line.results.contains(register));
            overwritten || next.is_none_or(|line| waits(line) || !reads(line))
        })
    })
}
