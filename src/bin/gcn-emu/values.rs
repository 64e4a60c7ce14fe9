//! Reading the values of options.

use std::path::PathBuf;
use std::time::Duration;

use gcn_emu::SimdLevel;

/// The lanes that a trace shows.
#[derive(Clone, Copy)]
pub enum Lanes {
    Failing,
    All,
    /// Those of later waves are counted on.
    One(usize),
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    // An argument's name may hold `=`, and no value does.
    text.rsplit_once('=')
        .map(|(place, value)| (place.to_owned(), value.to_owned()))
        .ok_or("expected a place, `=` and a value, as in s0=5")
}

pub fn typed(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.rsplit_once(':').filter(|(_, ty)| !ty.ends_with(']'));
    parts.map(|(place, ty)| (place.to_owned(), ty.to_owned())).ok_or("expected a place, `:` and a type, as in s0:i24")
}

pub fn count(text: &str) -> Result<u64, &'static str> {
    let text = text.replace('_', "");
    let scientific = || {
        text.parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && (0.0..1e19).contains(number))
            .map(|number| number as u64)
    };
    let whole = text.strip_prefix("0x").map_or(text.parse(), |hex| u64::from_str_radix(hex, 16));
    whole.ok().or_else(scientific).ok_or("expected a whole number, such as 5000 or 1e9")
}

pub fn lanes(text: &str) -> Result<Lanes, &'static str> {
    match text {
        "failing" => Ok(Lanes::Failing),
        "all" => Ok(Lanes::All),
        _ => text.parse().map(Lanes::One).map_err(|_| "expected a lane's number, or `all`"),
    }
}

pub fn axes(text: &str) -> Result<[u32; 3], &'static str> {
    let sizes: Option<Vec<u32>> = text.split(',').map(|size| count(size.trim()).ok()?.try_into().ok()).collect();
    sizes.and_then(|sizes| gcn_emu::Grid::axes(&sizes).ok()).ok_or("expected one to three sizes, such as 256 or 16,16")
}

pub fn dump(text: &str) -> Result<(usize, PathBuf), &'static str> {
    let parts = text.split_once('=').filter(|(_, file)| !file.is_empty());
    let dump = parts.and_then(|(number, file)| Some((number.parse().ok()?, file.into())));
    dump.ok_or("expected an argument's number, `=` and a file, as in 1=out.bin")
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds =
        units.into_iter().find_map(|(unit, scale)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * scale));
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a time, such as 30, 500ms, 5m or 1h")
}

pub fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let parts = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    parts
        .filter(|&(index, count)| count > 0 && index <= count)
        .ok_or("expected a part and the number of parts, as in 2/8")
}

pub fn simd(text: &str) -> Result<SimdLevel, String> {
    let levels = SimdLevel::available();
    let names = || levels.iter().map(|level| level.name()).collect::<Vec<_>>().join(", ");
    levels.iter().copied().find(|level| level.name() == text).ok_or_else(|| format!("this machine has {}", names()))
}
