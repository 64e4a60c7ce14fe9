//! No mutation of a good input makes a reader, or the run that follows, panic.

use gcn_emu::{Assembly, Error, Item, LoadOptions, Program, Source};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{FileFailurePersistence, RngSeed};

const LISTINGS: &[&str] = &[
    include_str!("../../programs/listings/sdiv_i32.gfx1010.s"),
    include_str!("../../programs/listings/packed_undef.gfx900.s"),
    ".set n, 2\n.type f,@function\nf: s_getpc_b64 s[2:3]\ns_add_u32 s2, s2, d@gotpcrel32@lo+4\n1: s_branch 1f\n\
    .long 0xbf800000, e - d\n.p2align 4\n1: s_load_dword s0, s[2:3], n*4 /* c */\n.byte 1\nx: .fill 3, 1, 0\n\
    .size f, .-f\n.data\nd: .asciz \"a\\n\\101\"\n.quad f\ne: .zero 3\n.comm c,4\n.set a, f\n.amdhsa_kernel f\n\
    .amdhsa_user_sgpr_count 2\n.end_amdhsa_kernel\n",
    "a.o: file format elf64-amdgpu\nDisassembly of section .text:\n0000000000000100 <f>:\n\
    s_getpc_b64 s[4:5] // 000000000100: BE841F00\ns_cbranch_execz L0 // 000000000104: BF880002\n\
    s_add_u32 s4, s4, lit(0x4) // 000000000108: 8004FF04 00000004\n<L0>:\n...\n0000000000000200 <g>:\n\
    ds_nop // 000000000200: D8500000 00000000\n",
    "1 ; A-LABEL: f:\n2 ; A: ; %bb.0:\n3 ; A-NEXT: ;;#ASMSTART\n4 ; A-COUNT-2: ; use v0\n5 ; A-NEXT: s_nop 0{{$}}\n",
    "v_add_f32_sdwa v0, -|v1|, v2 dst_sel:WORD_1 clamp\nv_pk_add_f16 v0, v1, 1.0 op_sel:[1,0] neg_lo:[0,1]\n\
    s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0\nbuffer_store_dword v0, v1, s[0:3], s4 offen offset:4 glc\n\
    v_mad_u64_u32 v[0:1], null, v2, s3, [v4, v5]\ns_waitcnt vmcnt(0) & lgkmcnt(1)\ns_setpc_b64 s[30:31]\n",
    "v_dual_mov_b32 v0, 1 :: v_dual_add_f32 v1, v2, v3\nv_add_f16 v0.h, v1.l, v2.h\nscratch_load_b32 v0, off, s1\n\
    s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT)\nv_cndmask_b32 v0, 0x1234, v1\ns_load_b64 s[0:1], s[2:3], 8\n",
];

const PROGRAMS: &[&str] = &[
    include_str!("../../programs/sop2_words.ron"),
    include_str!("../../programs/xorshift_loop.ron"),
    "(code: Asm(\"s_nop 0\\n\"), junk: 3, mattr: \"+wavefrontsize64\", set: {\"v1.h@3\": 1.5}, expect: {\"v0\": \"v0\"})",
];

/// What mutations put in, with `~` between.
const PIECES: &str = "\n~ ~,~:~;~\"~\\~/*~*/~//~#~(~)~[~]~<~>:~@~.~-~=~|~?~é~\u{a0}~\0~0~1~7~63~255~0x~-1~0xffffffff~\
    0x7fffffffffffffff~1e9~1.5~1b~1f~s0~v0~a0~vcc~exec~m0~null~off~s[0:7]~_e64~.text\n~.data\n~.end\n~.byte 1\n~\
    \n.p2align 3\n~\n.long .\n~\nf:\n~\n.set n, ~\n.section x\n~\n.Lfunc_end0:\n~\n<g>:\n~\ns_endpgm\n~::";

/// One of `samples` with a few of its parts removed, replaced or repeated.
fn mutated(samples: &'static [&'static str]) -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..6usize, any::<Index>(), select(PIECES.split('~').collect::<Vec<_>>()), 0..4);
    (select(samples), prop::collection::vec(edit, 1..4)).prop_map(|(sample, edits)| {
        let mut text = sample.as_bytes().to_vec();
        for (at, length, from, piece, how) in edits {
            let [at, from] = [at, from].map(|index| index.index(text.len() + 1));
            let (length, new) = match how {
                0 => (length * length, Vec::new()),
                1 => (0, text[from..].iter().take(8 * length).copied().collect()),
                2 => (0, piece.into()),
                _ => (length, piece.into()),
            };
            text.splice(at..text.len().min(at + length), new);
        }
        String::from_utf8_lossy(&text).into_owned()
    })
}

fn options() -> impl Strategy<Value = LoadOptions> {
    select(&["gfx700", "gfx900", "gfx90a", "gfx1010", "gfx1010", "gfx1100", "gfx1200"][..])
        .prop_map(|name| LoadOptions::mcpu(name).unwrap())
}

/// What running and printing says, which must be something.
fn report(program: Result<Program, Error>) -> String {
    let outcome = program.and_then(|program| program.max_steps(300).run());
    outcome.map_or_else(|error| error.to_string(), |outcome| outcome.to_string())
}

fn print(assembly: &Assembly) -> Result<String, Error> {
    let mut text = String::new();
    assembly.to_bytes()?;
    assembly.for_each(|item| {
        if let Item::Instruction(instruction, _) = item {
            text += &format!("{}\n", instruction.display(assembly.target()));
        }
        Ok::<(), Error>(())
    })?;
    Ok(text)
}

/// `PROPTEST_CASES` asks for more cases.
fn config() -> ProptestConfig {
    let usual = ProptestConfig::default();
    let failure_persistence = Some(Box::new(FileFailurePersistence::Direct("proptest-regressions/parsers.txt")) as _);
    ProptestConfig { failure_persistence, cases: 8 * usual.cases, rng_seed: RngSeed::Fixed(1), ..usual }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn listings(text in mutated(LISTINGS), options in options()) {
        let assembly = Assembly::read(&Source::new("a.s", text), &options);
        if let Err(error) = assembly.as_ref().map_err(Error::clone).and_then(print) {
            prop_assert_eq!(error.file(), Some("a.s"));
        }
        prop_assert!(!report(assembly.map(Program::from)).is_empty());
    }

    #[test]
    fn ron_programs(text in mutated(PROGRAMS), options in options()) {
        prop_assert!(!report(Program::from_source(&Source::new("a.ron", text), &options)).is_empty());
    }

    #[test]
    fn places_values_and_expressions(
        place in mutated(&["s[4:5]", "v10.h@3", "mem128[0xfffffffffffffff8]", "stack8[0xffffffff]", "ttmp[8:11]", "vcc"]),
        value in mutated(&["-128", "0x?f", "0b1_0", "1.5e3"]),
        expression in mutated(&["sdiv(s[0:1], add(v[0:1], -1))", "select(scc, mem64[8], 1)", "zext(fadd(s0, 1.5))"]),
    ) {
        let program = Program::from_asm("s_nop 0", "gfx90a").unwrap();
        for (place, value, expected) in [(&*place, "1", &*place), ("s0", &value, &value), ("s[0:1]", "1", &expression)] {
            let set = program.clone().set(place, value).unwrap_or_else(|_| program.clone());
            prop_assert!(!report(set.expect(place, expected)).is_empty());
        }
    }

    #[test]
    fn listed_words(
        text in mutated(&["0x04,0x06,0x02,0x89 # c\n4 6 2 137", "0x91069f04 81040604", "; encoding: [0x00,0x00,0x81,0xbf]"]),
        options in options(),
    ) {
        prop_assert!(!report(Assembly::disassemble(&Source::new("a", text), &options).map(Program::from)).is_empty());
    }

    #[test]
    fn raw_words(words in any::<[u32; 3]>(), options in options()) {
        let mcpu = options.mcpu.unwrap().name();
        for count in 1..=words.len() {
            prop_assert!(!report(Program::from_words(&words[..count], mcpu)).is_empty());
        }
    }
}
