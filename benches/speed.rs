//! The figures of docs/speed.md and docs/grids.md. Each group has its native baseline, so one run gives the ratios.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use gcn_emu::{Arg, Assembly, Fuzz, Grid, Ir, Item, LoadOptions, Program, SimdLevel, Source, Verdict, isa};

fn path(name: &str) -> String {
    format!("{}/programs/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The loop of `xorshift_loop.ron`.
fn native_loop(mut state: u32, trips: u64) -> (u32, u64, i32) {
    let mut sum = 0u64;
    for _ in 0..trips {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        sum = sum.wrapping_add(state.into());
    }
    (state, sum, state as i32 >> 31)
}

fn dispatch(criterion: &mut Criterion) {
    const TRIPS: u64 = 200_000;
    let timed = Program::load(path("xorshift_loop.ron")).unwrap().set("s1", TRIPS).unwrap();
    let plain = timed.clone().timing(None);
    assert_eq!(plain.run().unwrap().get("s[4:5]").unwrap().unsigned(), Some(native_loop(1, TRIPS).1.into()));
    let mut group = criterion.benchmark_group("dispatch");
    group.throughput(Throughput::Elements(12 * TRIPS));
    group.bench_function("native", |b| b.iter(|| native_loop(black_box(1), black_box(TRIPS))));
    group.bench_function("no timing", |b| b.iter(|| plain.run().unwrap()));
    group.bench_function("timing and hazards", |b| b.iter(|| timed.run().unwrap()));
}

fn loading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("load and run");
    for name in ["sop2_words.ron", "sdiv_i32.ron", "sdiv_i64.ron"] {
        group.bench_function(name, |b| b.iter(|| Program::load_for(path(name), "gfx1010").unwrap().run().unwrap()));
    }
    let text = "s_ashr_i32 s6, s4, 31\ns_add_i32 s4, s4, s6\ns_xor_b32 s2, s4, s6";
    group.bench_function("three instructions", |b| {
        b.iter(|| Program::from_asm(text, "gfx1010")?.set("s4", -42)?.run()?.get("s2"))
    });
}

fn codecs(criterion: &mut Criterion) {
    const LINES: usize = 100_000;
    let options = LoadOptions::mcpu("gfx1010").unwrap();
    let listing = Assembly::read(&Source::read(path("listings/division.gfx1010.s")).unwrap(), &options).unwrap();
    let (target, mut lines) = (listing.target(), Vec::new());
    let collect = |item: Item| {
        if let Item::Instruction(instruction, _) = item {
            lines.push(format!("{}\n", instruction.display(target)));
        }
        Ok::<(), gcn_emu::Error>(())
    };
    listing.for_each(collect).unwrap();
    let source = Source::new("lines.s", lines.iter().cycle().take(LINES).map(String::as_str).collect::<String>());
    let bytes = Assembly::read(&source, &options).unwrap().to_bytes().unwrap();
    let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let mut group = criterion.benchmark_group("lines");
    group.throughput(Throughput::Elements(LINES as u64));
    group.bench_function("assemble", |b| b.iter(|| Assembly::read(&source, &options).unwrap().to_bytes().unwrap()));
    group.bench_function("load", |b| b.iter(|| Program::from_source(&source, &options).unwrap()));
    group.bench_function("decode", |b| {
        b.iter(|| {
            let mut rest = &words[..];
            while !rest.is_empty() {
                rest = &rest[black_box(isa::decode(rest, target).unwrap()).1..];
            }
        });
    });
}

/// The sequence that llc emits for `sdiv i32`, written by hand, on uniform random inputs.
fn scalar_sdiv_loop(cases: u64) -> u64 {
    let (mut state, mut wrong) = (black_box(0x9e37_79b9_7f4a_7c15u64), 0);
    for _ in 0..cases {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        let (a, b) = (state as i32, (state >> 32) as i32);
        let Some(expected) = a.checked_div(b) else { continue };
        let (n, d) = (a.unsigned_abs(), b.unsigned_abs());
        let high = |x: u32, y: u32| ((u64::from(x) * u64::from(y)) >> 32) as u32;
        let estimate = (1.0 / d as f32 * f32::from_bits(0x4f7f_fffe)) as u32;
        let mut quotient = high(n, estimate.wrapping_add(high(estimate, d.wrapping_neg().wrapping_mul(estimate))));
        let mut remainder = n.wrapping_sub(quotient.wrapping_mul(d));
        for _ in 0..2 {
            (quotient, remainder) = if remainder >= d { (quotient + 1, remainder - d) } else { (quotient, remainder) };
        }
        let sign = (a ^ b) >> 31;
        wrong += u64::from((quotient as i32 ^ sign).wrapping_sub(sign) != expected);
    }
    wrong
}

fn fuzzing(criterion: &mut Criterion) {
    let code = Program::load(path("listings/division.gfx1010.s")).unwrap();
    let ir = Ir::parse(&Source::read(path("ir/division.ll")).unwrap()).unwrap();
    let expecting = |function: &str, place: &str, expression: &str| {
        Fuzz::new(code.clone().function(function).unwrap().expect(place, expression).unwrap())
    };
    let from_ir = |function: &str| Fuzz::new(ir.bind(&code, function, &[]).unwrap());
    let uniform = expecting("sdiv_i32", "s0", "sdiv(s0, s1)");
    let mut searches = vec![
        ("i32".to_owned(), uniform.clone().jobs(1), 1 << 26),
        ("i32, two threads".to_owned(), uniform.clone().jobs(2), 1 << 26),
    ];
    searches.extend(
        SimdLevel::available()
            .into_iter()
            .skip(1)
            .map(|simd| (format!("i32, {}", simd.name()), uniform.clone().simd(simd).jobs(1), 1 << 25)),
    );
    let sdiv = |[a, b]: [u128; 2]| (a as i32).checked_div(b as i32).map(|quotient| quotient as u128);
    let others = [
        ("i32 from IR", from_ir("sdiv_i32"), 1 << 26),
        ("i32 from a closure", uniform.clone().against(["s0", "s1"], "s0", sdiv).unwrap(), 1 << 25),
        ("i32 kernel", Fuzz::new(Program::load_for(path("sdiv_i32.ron"), "gfx1010").unwrap()), 1 << 25),
        ("i32 in each lane", expecting("sdiv_i32_lanes", "v0", "sdiv(v0, v1)"), 1 << 25),
        ("i32 in each lane, from IR", from_ir("sdiv_i32_lanes"), 1 << 25),
        ("i32 arrays", from_ir("sdiv_i32_arrays"), 1 << 23),
        ("i64", expecting("sdiv_i64", "s[0:1]", "sdiv(s[0:1], s[2:3])"), 1 << 23),
        ("i64 in each lane", from_ir("sdiv_i64_lanes"), 1 << 23),
        ("i128 in each lane", from_ir("sdiv_i128_lanes"), 1 << 20),
    ];
    searches.extend(others.map(|(name, search, cases)| (name.to_owned(), search.jobs(1), cases)));

    let mut group = criterion.benchmark_group("sdiv cases");
    group
        .throughput(Throughput::Elements(1 << 22))
        .bench_function("scalar loop", |b| b.iter(|| assert_eq!(scalar_sdiv_loop(1 << 22), 0)));
    for (name, search, cases) in searches {
        let search = search.cases(cases);
        group
            .throughput(Throughput::Elements(cases))
            .bench_function(name, |b| b.iter(|| assert_eq!(search.run().unwrap().verdict, Verdict::Pass)));
    }
}

fn floats(criterion: &mut Criterion) {
    const CASES: u64 = 1 << 23;
    let ir = Ir::parse(&Source::read(path("ir/float.ll")).unwrap()).unwrap();
    let code = Program::load(path("listings/float.gfx1010.s")).unwrap();
    let mut group = criterion.benchmark_group("float cases");
    group.throughput(Throughput::Elements(CASES));
    for function in ir.functions() {
        let search = Fuzz::new(ir.bind(&code, function, &[]).unwrap()).jobs(1).cases(CASES);
        group.bench_function(function, |b| b.iter(|| assert_eq!(search.run().unwrap().verdict, Verdict::Pass)));
    }
}

/// Each run copies its result out, and has one thread.
fn grids(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("grid");
    for count in [1u32 << 20, 10 << 20] {
        let mut dice = fastrand::Rng::with_seed(0);
        let [a, b] = [(); 2].map(|()| (0..count).map(|_| dice.i32(..) >> dice.u32(..31) | 1).collect::<Vec<_>>());
        let (floats, bytes) = (Arg::buffer(&a.iter().map(|&a| a as f32).collect::<Vec<_>>()), 4 * count as usize);
        let kernels = [
            ("divide", 2, vec![Arg::buffer(&a), Arg::buffer(&b), Arg::zeros(bytes)]),
            ("saxpy", 2, vec![Arg::number(2f32), floats.clone(), floats, Arg::number(count)]),
            ("reduce", 1, vec![Arg::buffer(&a), Arg::zeros(bytes / 256)]),
        ];
        group.throughput(Throughput::Elements(count.into()));
        for (name, result, args) in kernels {
            let kernel = Grid::load(path("listings/grid.gfx1100.s")).unwrap().function(name).unwrap();
            let grid = kernel.workgroups([count / 256, 1, 1]).block([256, 1, 1]).args(args).jobs(1);
            let mut out = grid.run().unwrap().buffer::<u32>(result).unwrap().to_vec();
            group.bench_function(format!("{name}/{count}"), |bencher| {
                bencher.iter(|| grid.run().unwrap().copy_buffer(result, &mut out).unwrap())
            });
        }
        let mut out = vec![0; a.len()];
        group.bench_function(format!("native divide/{count}"), |bencher| {
            bencher.iter(|| black_box(&mut out).iter_mut().zip(&a).zip(&b).for_each(|((out, a), b)| *out = a / b))
        });
    }
}

fn memory(criterion: &mut Criterion) {
    const CASES: u64 = 1 << 24;
    let code = Program::load(path("listings/memory.gfx1010.s")).unwrap();
    let ir = Ir::parse(&Source::read(path("ir/memory.ll")).unwrap()).unwrap();
    let mut group = criterion.benchmark_group("memory cases");
    group.throughput(Throughput::Elements(CASES));
    for name in ir.functions() {
        let search = Fuzz::new(ir.bind(&code, name, &[]).unwrap()).jobs(1).cases(CASES);
        group.bench_function(name, |b| b.iter(|| assert_eq!(search.run().unwrap().verdict, Verdict::Pass)));
    }
}

fn main() {
    let quick = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(2500));
    let mut criterion = quick.configure_from_args();
    for group in [dispatch, loading, codecs, fuzzing, memory, floats, grids] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
