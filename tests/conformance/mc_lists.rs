//! Regenerates the lists of real mnemonics and opcodes from llvm-mc. Set `GCN_EMU_BLESS` to rewrite them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use gcn_emu::Generation::{self, *};

use crate::mc::Processor;
use crate::oracle::tool;

/// Between them, these have every instruction of their generations.
const PROCESSORS: [&str; 16] = [
    "gfx600", "gfx700", "gfx803", "gfx810", "gfx900", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1010",
    "gfx1011", "gfx1013", "gfx1030", "gfx1150", "gfx1200",
];

fn number(processor: Processor) -> u8 {
    processor.target().generation() as u8 + 6
}

fn assert_current(name: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/isa").join(name);
    if std::env::var_os("GCN_EMU_BLESS").is_some() {
        fs::write(&path, text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == text, "{name} is stale; run this test with GCN_EMU_BLESS=1");
}

/// Every mnemonic of the AMDGPU assembler. No option lists them, but LLVM's library holds them
/// in one string, each after a byte that gives its length.
fn assembler_mnemonics() -> BTreeSet<String> {
    const KNOWN: &[u8] = b"\x09s_add_u32";
    let library = fs::read(tool("llvm-config-22", &["--link-shared", "--libfiles"], "").trim()).unwrap();
    let inside = library.windows(KNOWN.len()).position(|bytes| bytes == KNOWN).unwrap();
    let mut rest = &library[library[..inside].iter().rposition(|&byte| byte == 0).unwrap() + 1..];
    let mut names = BTreeSet::new();
    while let [length @ 1..=255, tail @ ..] = rest {
        let name;
        (name, rest) = tail.split_at((*length).into());
        names.insert(str::from_utf8(name).unwrap().trim_end_matches("_e32").to_owned());
    }
    names
}

#[test]
fn the_mnemonics_are_current() {
    let names: Vec<_> = assembler_mnemonics().into_iter().collect();
    let mut generations = BTreeMap::<_, BTreeSet<_>>::new();
    for processor in PROCESSORS.map(Processor) {
        for (name, result) in names.iter().zip(processor.assemble(&names)) {
            let absent = |complaint: String| {
                complaint.contains("not supported on this GPU") || complaint.contains("invalid instruction")
            };
            if !result.is_err_and(absent) {
                generations.entry(name).or_default().insert(number(processor));
            }
        }
    }
    let line = |(name, numbers): (&String, BTreeSet<u8>)| {
        numbers.iter().fold(name.clone(), |line, number| format!("{line} {number}")) + "\n"
    };
    assert_current("mnemonics.txt", &generations.into_iter().map(line).collect::<String>());
}

/// For each format: its name, the position of its opcode, how many opcodes there are, and words to try each in.
fn formats(generation: Generation) -> Vec<(&'static str, u32, u32, Vec<[u32; 3]>)> {
    const V0: u32 = 0x100;
    let rdna = generation >= Gfx10;
    let sources = [V0 | V0 << 9 | V0 << 18, V0 | V0 << 9, V0, 0];
    let vop3 = if rdna { 0xd400_0000 } else { 0xd000_0000 };
    let vop3p = if rdna { 0xcc00_4000 } else { 0xd380_4000 };
    let mut formats = vec![
        ("vop1", 9, 256, vec![[0x7e00_0000 | V0, 0, 0], [0x7e00_0000, 0, 0]]),
        ("vop2", 25, 62, vec![[V0, 0, 0]]),
        ("vopc", 17, 256, vec![[0x7c00_0000 | V0, 0, 0]]),
        (
            "vop3",
            16,
            if rdna { 1024 } else { 896 },
            sources.iter().map(|&rest| [vop3, rest, 0]).chain([[vop3 | 126, sources[1], 0]]).collect(),
        ),
        ("vop3p", 16, 128, sources.iter().map(|&rest| [vop3p, 0x1800_0000 | rest, 0]).collect()),
    ];
    if generation >= Gfx11 {
        formats.push(("vopd", 17, 32, vec![[0xca00_0100, 0x501, 0], [0xca00_0100, 0x101, 0]]));
    }
    if generation == Gfx12 {
        // Some atomics exist only with a result, which a temporal hint asks for.
        let tries = |first, second| vec![[first, second, 0], [first, second | 1 << 20, 0]];
        formats.extend([
            ("smem", 13, 64, vec![[0xf400_0000, 0, 0]]),
            ("flat", 14, 256, tries(0xec00_007c, 0)),
            ("scratch", 14, 256, tries(0xed00_007c, 0)),
            ("global", 14, 256, tries(0xee00_007c, 0)),
            ("mubuf", 14, 256, tries(0xc400_0000, 1 << 23)),
        ]);
        return formats;
    }
    let (segment, glc, null) = match generation {
        Gfx11 => (16, 14, 124),
        Gfx10 => (14, 16, 125),
        _ => (14, 16, 0),
    };
    let flat = |first: u32, second| vec![[first, second, 0], [first | 1 << glc, second, 0]];
    formats.extend([
        ("smem", 18, 256, vec![[if rdna { 0xf400_0000 } else { 0xc000_0000 }, 0, 0]]),
        ("flat", 18, 128, flat(0xdc00_0000, null << 16)),
        ("scratch", 18, 128, flat(0xdc00_0000 | 1 << segment, 0)),
        ("global", 18, 128, flat(0xdc00_0000 | 2 << segment, 0)),
        ("mubuf", 18, if rdna { 256 } else { 128 }, [0, 1 << 14, 1 << 16].map(|bit| [0xe000_0000 | bit, 0, 0]).into()),
    ]);
    formats
}

#[test]
fn the_opcodes_are_current() {
    let mut real = BTreeMap::<_, BTreeSet<_>>::new();
    for processor in PROCESSORS.map(Processor).into_iter().filter(|&processor| number(processor) >= 8) {
        let (mut keys, mut instructions) = (Vec::new(), Vec::new());
        for (format, at, count, tries) in formats(processor.target().generation()) {
            for (opcode, [first, second, third]) in
                (0..count).flat_map(|opcode| tries.iter().map(move |&words| (opcode, words)))
            {
                keys.push((format, opcode));
                instructions.push(vec![first | opcode << at, second, third]);
            }
        }
        for ((format, opcode), text) in keys.into_iter().zip(processor.disassemble(&instructions)) {
            if text.is_some() {
                real.entry((number(processor), format)).or_default().insert(opcode);
            }
        }
    }
    let mut text = String::new();
    for ((generation, format), opcodes) in real {
        let opcodes: Vec<_> = opcodes.into_iter().collect();
        let runs = opcodes.chunk_by(|a, b| a + 1 == *b).map(|run| format!(" {}-{}", run[0], run[run.len() - 1]));
        text += &format!("{generation} {format}{}\n", runs.collect::<String>());
    }
    assert_current("opcodes.txt", &text);
}
