//! Kernels over whole grids, against plain Rust. The listings are llc's, from `programs/ir/grid.ll`.

use gcn_emu::{Arg, ErrorKind, FindingKind, Grid, GridOutcome, LoadOptions, Source, Verdict};

const MCPUS: [&str; 4] = ["gfx803", "gfx942", "gfx1100", "gfx1200"];

pub fn listing(mcpu: &str) -> String {
    format!("{}/programs/listings/grid.{mcpu}.s", env!("CARGO_MANIFEST_DIR"))
}

fn kernel(mcpu: &str, name: &str, workgroups: u32, block: u32) -> Grid {
    let grid = Grid::load(listing(mcpu)).unwrap().function(name).unwrap();
    grid.workgroups([workgroups, 1, 1]).block([block, 1, 1]).jobs(3)
}

/// A run that passes with no help from the interpreter.
#[track_caller]
fn batched(grid: Grid) -> GridOutcome {
    let outcome = grid.run().unwrap();
    outcome.assert_pass();
    assert_eq!(outcome.interpreted(), 0, "{outcome}");
    outcome
}

fn random(count: u32) -> Vec<i32> {
    let mut dice = fastrand::Rng::with_seed(count.into());
    (0..count).map(|_| dice.i32(..) >> dice.u32(..31)).collect()
}

fn bytes(count: u32) -> Vec<u8> {
    random(count).iter().map(|&word| word as u8).collect()
}

/// A gfx900 kernel of one buffer, whose address is in s[0:1], with 64 bytes of LDS.
fn by_hand(code: &str) -> Grid {
    let text = format!(
        "k:\n s_load_dwordx2 s[0:1], s[0:1], 0\n s_waitcnt lgkmcnt(0)\n{code}\n s_endpgm
        .amdhsa_kernel k\n .amdhsa_user_sgpr_kernarg_segment_ptr 1\n .amdhsa_group_segment_fixed_size 64
        .end_amdhsa_kernel\n.amdgpu_metadata
amdhsa.kernels:
  - .symbol: k.kd
    .args:
      - {{ .offset: 0, .size: 8, .value_kind: global_buffer }}
      - {{ .offset: 8, .size: 8, .value_kind: hidden_hostcall_buffer }}
.end_amdgpu_metadata"
    );
    Grid::from_source(&Source::new("k.s", text), &LoadOptions::mcpu("gfx900").unwrap()).unwrap()
}

#[test]
fn saxpy_is_right_for_any_workgroup_size() {
    const COUNT: u32 = 20_001;
    let x: Vec<f32> = random(COUNT).iter().map(|&word| word as f32 / 7.0).collect();
    let y: Vec<f32> = x.iter().rev().copied().collect();
    let expected: Vec<f32> = x.iter().zip(&y).map(|(x, y)| 3f32.mul_add(*x, *y)).collect();
    let args = [Arg::number(3f32), Arg::buffer(&x), Arg::buffer(&y), Arg::number(COUNT)];
    for (mcpu, block) in MCPUS.into_iter().flat_map(|mcpu| [7, 64, 160, 1024].map(|block| (mcpu, block))) {
        let outcome = batched(kernel(mcpu, "saxpy", COUNT.div_ceil(block), block).args(args.clone()));
        assert!(outcome.buffer::<f32>(2).unwrap() == expected, "{mcpu}, {block}");
        assert!(outcome.buffer::<f32>(1).unwrap() == x);
    }
}

#[test]
fn divisions_are_right() {
    let a = random(100 * 256);
    let b: Vec<i32> = a.iter().rev().map(|&word| if word == 0 { 3 } else { word }).collect();
    let expected: Vec<i32> = a.iter().zip(&b).map(|(a, b)| a / b).collect();
    for mcpu in MCPUS {
        let grid = Grid::load(listing(mcpu)).unwrap().function("divide").unwrap().workgroups([100, 1, 1]);
        let outcome = batched(grid.args([Arg::buffer(&a), Arg::buffer(&b), Arg::zeros(4 * a.len())]));
        assert!(outcome.buffer::<i32>(2).unwrap() == expected, "{mcpu}");
    }
}

#[test]
fn each_workgroup_has_its_own_lds_and_barriers() {
    for (mcpu, block) in MCPUS.into_iter().flat_map(|mcpu| [16, 256].map(|block| (mcpu, block))) {
        let input = random(77 * block);
        let sums = input.chunks(block as usize).map(|own| own.iter().copied().fold(0, i32::wrapping_add));
        let outcome = batched(kernel(mcpu, "reduce", 77, block).args([Arg::buffer(&input), Arg::zeros(4 * 77)]));
        assert_eq!(outcome.buffer::<i32>(1).unwrap(), sums.collect::<Vec<_>>(), "{mcpu}");
    }
}

#[test]
fn dynamic_lds_is_allotted_and_bounded() {
    let input = bytes(50 * 201);
    let expected: Vec<u8> = input.chunks(201).flat_map(|own| own.iter().rev().copied()).collect();
    for mcpu in MCPUS {
        let reverse = |local| kernel(mcpu, "reverse", 50, 201).dynamic_lds(201).args([Arg::buffer(&input), local]);
        for local in [Arg::lds(201), Arg::zeros(201)] {
            assert!(batched(reverse(local)).buffer::<u8>(0).unwrap() == expected, "{mcpu}");
        }
        let report = reverse(Arg::lds(200)).run().unwrap().to_string();
        assert!(report.contains("workitem (200, 0, 0) stores to byte 401 of LDS, which has 401 bytes"), "{report}");
    }
}

#[test]
fn ids_and_the_dispatch_packet_have_three_axes() {
    const BASE: u64 = 0xabcd << 32;
    let (grid, block) = ([3, 5, 4], [9, 2, 6]);
    let mut expected = Vec::new();
    for z in 0..grid[2] * block[2] {
        for y in 0..grid[1] * block[1] {
            for x in 0..grid[0] * block[0] {
                let fields = (0..3).map(|axis| {
                    let place = [x, y, z][axis];
                    ((place / block[axis]) << 12 | (place % block[axis])) << (4 * axis)
                });
                expected.push(BASE + u64::from(fields.sum::<u32>()));
            }
        }
    }
    assert!(std::fs::read_to_string(listing("gfx942")).unwrap().contains("kernarg_preload_length 4"));
    for mcpu in MCPUS {
        let ids = kernel(mcpu, "ids", 1, 1).workgroups(grid).block(block);
        let outcome = batched(ids.args([Arg::zeros(8 * expected.len()), Arg::number(BASE)]));
        assert!(outcome.buffer::<u64>(0).unwrap() == expected, "{mcpu}");
    }
}

#[test]
fn no_atomic_is_lost_or_made_twice_when_the_interpreter_takes_over() {
    let input = bytes(200 * 64);
    let counts: Vec<u32> = (0..=255).map(|value| input.iter().filter(|&&byte| byte == value).count() as u32).collect();
    for (mcpu, first) in MCPUS.into_iter().flat_map(|mcpu| [0, 150, 200].map(|first| (mcpu, first))) {
        let args = [Arg::buffer(&input), Arg::zeros(4 * 512), Arg::number(first)];
        let outcome = kernel(mcpu, "histogram", 200, 64).args(args).run().unwrap();
        outcome.assert_pass();
        // Only the interpreter stores to the program's own data, of which all workgroups see one copy.
        assert!((200 - first..200 - first + 64).contains(&outcome.interpreted()), "{outcome}");
        let (own, emptied) = outcome.buffer::<u32>(1).unwrap().split_at(256);
        assert_eq!((own, emptied.iter().sum::<u32>()), (&counts[..], if first < 200 { 100 } else { 0 }), "{mcpu}");
    }
}

#[test]
fn wide_atomics_carry() {
    let sum = |odd: u64| (odd..100 * 96).step_by(2).map(|index| index * 4_000_000_007).sum::<u64>();
    for mcpu in MCPUS {
        let outcome = batched(kernel(mcpu, "total", 100, 96).args([Arg::zeros(16)]));
        assert_eq!(outcome.buffer::<u64>(0).unwrap(), [sum(0), sum(1)]);
    }
}

#[test]
fn the_first_access_outside_a_buffer_is_a_fault_that_names_it() {
    for (mcpu, length) in MCPUS.into_iter().flat_map(|mcpu| [5, 9000].map(|length| (mcpu, length))) {
        let args = [Arg::number(1f32), Arg::zeros(80_000), Arg::zeros(4 * length), Arg::number(20_000)];
        let outcome = kernel(mcpu, "saxpy", 200, 100).args(args).run().unwrap();
        let [finding] = outcome.findings() else { panic!("{outcome}") };
        let (group, item, size) = (length / 100, length % 100, 4 * length);
        let cause =
            format!("workitem ({item}, 0, 0) loads from byte {size} of argument 2 (`y`), which has {size} bytes");
        assert!(finding.message.starts_with(&format!("in workgroup ({group}, 0, 0), ")), "{outcome}");
        assert!(finding.message.ends_with(&cause) && finding.sites[0].text.contains("load"), "{outcome}");
        assert!(finding.kind == FindingKind::Fault && outcome.buffer::<u8>(2).is_err());
    }
}

#[test]
fn each_kind_of_stray_access_is_told_apart() {
    let cases = [
        ("v_mov_b32 v1, 0\n global_store_dword v1, v0, s[0:1] offset:-4", "stores to byte -4 of argument 0"),
        ("v_mov_b32 v1, 0\n global_store_dword v1, v0, s[0:1] offset:10", "stores to byte 10 of argument 0"),
        ("v_mov_b32 v1, 0\n global_atomic_add v1, v0, s[0:1] offset:12", "updates byte 12 of argument 0"),
        ("v_mov_b32 v1, 0\n global_atomic_add v1, v0, s[0:1] offset:2", "misaligned atomic"),
        ("v_mov_b32 v1, 0\n global_load_dword v1, v[0:1], off", "loads from 0x0, which is in no buffer"),
        ("s_load_dword s4, s[0:1], 12", "the wave of workitem (0, 0, 0) loads from byte 12"),
        ("v_mov_b32 v0, 0x1000\n v_mov_b32 v1, 0\n global_store_dword v[0:1], v0, off", "read-only"),
        ("v_lshlrev_b32 v0, 2, v0\n ds_read_b32 v1, v0", "workitem (16, 0, 0) loads from byte 64 of LDS"),
    ];
    for (code, cause) in cases {
        let outcome = by_hand(code).args([Arg::zeros(12)]).run().unwrap();
        assert!(outcome.verdict() == Verdict::Fail && outcome.to_string().contains(cause), "{code}: {outcome}");
    }
    // As llc widens a load of three dwords.
    by_hand("s_load_dwordx4 s[4:7], s[0:1], 0").args([Arg::zeros(12)]).run().unwrap().assert_pass();
    let service = "s_movk_i32 s4, 0x1008\n s_mov_b32 s5, 0\n s_load_dwordx2 s[6:7], s[4:5], 0\n s_waitcnt lgkmcnt(0)
        s_load_dword s8, s[6:7], 0";
    assert_eq!(by_hand(service).args([Arg::zeros(4)]).run().unwrap().verdict(), Verdict::Unsupported);
}

#[test]
fn unaligned_dwords_are_moved_whole_across_pages() {
    const WORKGROUPS: u32 = 300;
    let code = "v_lshl_add_u32 v0, s2, 6, v0\n v_lshlrev_b32 v0, 2, v0\n global_load_dword v1, v0, s[0:1] offset:1
        s_waitcnt vmcnt(0)\n v_not_b32 v1, v1\n global_store_dword v0, v1, s[0:1] offset:1";
    let input = bytes(WORKGROUPS * 256 + 2);
    let mut expected = input.clone();
    expected[1..input.len() - 1].iter_mut().for_each(|byte| *byte = !*byte);
    let outcome = batched(by_hand(code).workgroups([WORKGROUPS, 1, 1]).args([Arg::buffer(&input)]));
    let mut copy = vec![0u8; input.len() + 1];
    assert!(outcome.copy_buffer(0, &mut copy).is_err());
    outcome.copy_buffer(0, &mut copy[1..]).unwrap();
    assert!(outcome.buffer::<u8>(0).unwrap() == expected && copy[1..] == expected);
}

#[test]
fn lanes_with_gaps_between_them_gather_through_a_descriptor_that_ends_among_them() {
    const WORKGROUPS: u32 = 300;
    const COUNT: u32 = 64 * WORKGROUPS;
    // Each lane but every fourth loads a short of the first half, backwards, and stores it in the second.
    let code = format!(
        "v_lshl_add_u32 v0, s2, 6, v0\n s_mov_b32 exec_lo, 0x77777777\n s_mov_b32 exec_hi, exec_lo
        s_mov_b32 s2, {}\n s_mov_b32 s3, 0\n v_sub_u32 v1, {}, v0\n v_lshlrev_b32 v1, 1, v1
        buffer_load_ushort v1, v1, s[0:3], 0 offen\n v_lshl_add_u32 v0, v0, 1, s2\n s_waitcnt vmcnt(0)
        global_store_short v0, v1, s[0:1] offset:200",
        2 * (COUNT - 100),
        COUNT - 1
    );
    let input: Vec<u16> = random(2 * COUNT).iter().map(|&word| word as u16 | 1).collect();
    let (mut expected, count) = (input.clone(), COUNT as usize);
    for lane in (0..count).filter(|lane| lane % 4 != 3) {
        expected[count + lane] = if lane < 100 { 0 } else { input[count - 1 - lane] };
    }
    let outcome = batched(by_hand(&code).workgroups([WORKGROUPS, 1, 1]).args([Arg::buffer(&input)]));
    assert!(outcome.buffer::<u16>(0).unwrap() == expected);
}

#[test]
fn gfx950_alone_has_160_kib_of_lds() {
    let (input, text) = (bytes(201), std::fs::read_to_string(listing("gfx942")).unwrap());
    let reverse = |mcpu: &str| {
        let source = Source::new("grid.s", text.replace("gfx942", mcpu));
        let grid = Grid::from_source(&source, &LoadOptions::default()).unwrap().function("reverse").unwrap();
        grid.block([201, 1, 1]).dynamic_lds(159 << 10).args([Arg::buffer(&input), Arg::lds(201)])
    };
    assert!(batched(reverse("gfx950")).buffer::<u8>(0).unwrap().iter().eq(input.iter().rev()));
    assert_eq!(reverse("gfx942").run().unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn workgroups_may_wait_for_earlier_ones_but_not_for_ever() {
    let chain = |turn: &str| {
        let code = format!(
            "v_mov_b32 v0, 0\n wait: global_load_dword v1, v0, s[0:1] glc\n s_waitcnt vmcnt(0)
            v_cmp_ne_u32 vcc, {turn}, v1\n s_cbranch_vccnz wait\n v_add_u32 v1, 1, v1\n global_store_dword v0, v1, s[0:1]"
        );
        let grid = by_hand(&code).with_program(|program| Ok(program.max_steps(2000))).unwrap();
        grid.workgroups([100, 1, 1]).jobs(1).args([Arg::zeros(4)]).run().unwrap()
    };
    assert_eq!(chain("s2").buffer::<u32>(0).unwrap(), [100]);
    let stuck = chain("0");
    assert_eq!(stuck.findings()[0].kind, FindingKind::StepLimit);
    assert!(stuck.first_workgroup().verdict() == Verdict::Pass && !stuck.is_complete(), "{stuck}");
}

#[test]
fn a_hazard_fails_the_grid_and_leaves_its_results() {
    let code = "v_mov_b32 v0, 0\n global_load_dword v1, v0, s[0:1]\n global_store_dword v0, v1, s[0:1] offset:4";
    let outcome = by_hand(code).args([Arg::buffer(&[7, 0])]).run().unwrap();
    assert_eq!((outcome.verdict(), outcome.findings()[0].kind), (Verdict::Fail, FindingKind::Hazard));
    assert_eq!(outcome.buffer::<i32>(0).unwrap(), [7, 7]);
}

#[test]
fn a_launch_that_does_not_fit_its_kernel_is_bad_input() {
    let saxpy = |change: fn(&mut Vec<Arg>)| {
        let mut args = vec![Arg::number(1f32), Arg::zeros(4), Arg::zeros(4), Arg::number(1)];
        change(&mut args);
        kernel("gfx1200", "saxpy", 1, 64).args(args)
    };
    let cases = [
        (saxpy(|args| args.truncate(3)), "takes 4 arguments, not 3: 4 bytes for `a`, a buffer for `x`"),
        (saxpy(|args| args[1] = Arg::number(5)), "argument 1 (`x`): it takes a buffer"),
        (saxpy(|args| args[3] = Arg::zeros(8)), "it takes 4 bytes by value, not a buffer of 8"),
        (saxpy(|args| args[3] = Arg::number(1u64 << 32)), "does not fit in 32 bits"),
        (saxpy(|args| args[1] = Arg::zeros(usize::MAX)), "at most 4 GiB"),
        (saxpy(|_| {}).block([1025, 1, 1]), "1 to 1024 workitems"),
        (saxpy(|_| {}).workgroups([1, 0, 1]), "at least one workgroup"),
        (saxpy(|_| {}).workgroups([1 << 26, 1, 1]), "fewer than 2^32 workitems"),
        (saxpy(|_| {}).workgroups([1, 1 << 17, 1]), "at most 65536 workgroups"),
        (saxpy(|_| {}).dynamic_lds(u32::MAX), "bytes of LDS"),
        (kernel("gfx803", "divide", 1, 64), "requires workgroups of 256, not 64"),
        (kernel("gfx803", "reduce", 1, 512), "at most 256 workitems"),
        (by_hand("inner:").function("inner").unwrap(), "`inner` is no kernel; the file has k"),
        (Grid::new(gcn_emu::Program::from_asm("s_endpgm", "gfx900").unwrap()), "descriptor and metadata"),
    ];
    for (grid, cause) in cases {
        let error = grid.run().unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.message().contains(cause), "{error}");
    }
}
