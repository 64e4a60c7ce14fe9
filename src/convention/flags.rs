//! Reading llc's flags.

/// The values of `-name=value`, `--name=value` and `-name value`.
pub(crate) fn option<'a>(words: &'a [String], name: &'a str) -> impl Iterator<Item = &'a str> {
    words.iter().enumerate().filter_map(move |(index, word)| {
        match word.strip_prefix('-')?.trim_start_matches('-').strip_prefix(name)? {
            "" => words.get(index + 1).map(String::as_str),
            rest => rest.strip_prefix('='),
        }
    })
}

/// The function attributes that llc's float flags stand for. `-fp-contract` has none, and goes by its own name.
pub(super) fn float_attributes(words: &[String]) -> Vec<(String, String)> {
    let switches = words.iter().filter_map(|word| {
        let switch = word.strip_prefix('-')?.trim_start_matches('-').strip_prefix("enable-")?;
        let (name, value) = switch.split_once('=').unwrap_or((switch, "1"));
        let is_on = value == "1" || value.eq_ignore_ascii_case("true");
        name.ends_with("-fp-math").then(|| (name.to_owned(), is_on.to_string()))
    });
    let values = |name| option(words, name).map(move |value| (name.to_owned(), value.to_owned()));
    switches.chain(["denormal-fp-math", "denormal-fp-math-f32", "fp-contract"].into_iter().flat_map(values)).collect()
}

pub(crate) fn asks_for_global_isel(words: &[String]) -> bool {
    words
        .iter()
        .any(|word| ["global-isel", "global-isel=1", "global-isel=true"].contains(&word.trim_start_matches('-')))
}
