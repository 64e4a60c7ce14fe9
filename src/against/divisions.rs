//! Finding the old code's integer divisions, and the inputs that are their operands.
//!
//! A division starts with the reciprocal of its divisor as a float. What the trial runs made floats of shows which
//! bits of a word the operand is.

use std::collections::{BTreeMap, BTreeSet};

use super::study::Run;
use super::words::{WordPlace, Words};
use crate::interpreter::NodeId;
use crate::ir::{Division, Field, Origin};

/// How many nodes after a reciprocal are searched for its factors, and how many factors are enough.
const MAX_DISTANCE: usize = 2000;
const MAX_FACTORS: usize = 4;

/// An integer division, by the words of its operands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Operands {
    pub divisor: BTreeSet<usize>,
    pub dividend: BTreeSet<usize>,
}

/// For each time that an operand was made a float: the word that it came from, and the float's magnitude.
type Sightings = Vec<(u32, f32)>;

/// What the runs show of one division.
#[derive(Default)]
pub(super) struct Evidence {
    divisor: Sightings,
    dividend: Sightings,
    is_signed: bool,
}

/// What a reciprocal, however refined, is first multiplied by: the words of the dividend.
fn factors(run: &Run, reciprocal: NodeId, conversions: &[NodeId]) -> Vec<NodeId> {
    let (divisor, flow) = (run.origins[reciprocal as usize], &run.flow);
    let (mut follows, mut factors) = (BTreeSet::from([reciprocal]), Vec::new());
    for later in (reciprocal + 1..flow.nodes.len() as NodeId).take(MAX_DISTANCE) {
        if factors.len() < MAX_FACTORS && flow.sources(later).any(|source| follows.contains(&source)) {
            follows.insert(later);
            let is_other = |&source: &NodeId| {
                let has_other_origins = run.origins[source as usize] & !divisor != 0;
                let is_other_conversion = flow.is_conversion(source) && !conversions.contains(&source);
                !follows.contains(&source) && (has_other_origins || is_other_conversion)
            };
            factors.extend(flow.sources(later).filter(is_other));
        }
    }
    factors
}

impl Words<'_> {
    /// Each division, by its reciprocal's instruction and its operands.
    pub fn divisions(&self) -> BTreeMap<(u32, Operands), Evidence> {
        let mut found = BTreeMap::<_, Evidence>::new();
        for (run, id) in self.study.nodes() {
            let Some(conversions) = run.flow.divisor(id) else { continue };
            let (own, flow) = (run.origins[id as usize], &run.flow);
            let factors = factors(run, id, &conversions);
            let Some(&factor) = factors.first() else { continue };
            let wide = factors.iter().fold(0, |all, &factor| all | run.origins[factor as usize]) & !own;
            let dividend = if own.count_ones() > 1 { wide } else { run.origins[factor as usize] };
            let operands = Operands { divisor: self.positions(own), dividend: self.positions(dividend) };
            let evidence = found.entry((flow.node(id).instruction, operands)).or_default();
            // Taking the magnitude mixes the sign into every word.
            evidence.is_signed = conversions.iter().all(|&word| run.origins[word as usize] == own);
            let floats = [(&mut evidence.divisor, conversions[0]), (&mut evidence.dividend, factor)];
            for (list, float) in floats.into_iter().filter(|(_, at)| flow.is_conversion(*at)) {
                let origin = flow.slice(&[float], None, |at| run.own[at as usize].is_some());
                let origin = origin.into_iter().rfind(|&at| run.own[at as usize].is_some());
                list.extend(origin.map(|at| (flow.node(at).value, f32::from_bits(flow.node(float).value).abs())));
            }
        }
        found
    }
}

/// The narrowest field of a word that explains all its sightings: its shift, its width and whether it is signed.
fn field_of(sightings: &Sightings) -> Option<(u32, u32, bool)> {
    let widths = (1..=32).flat_map(|bits| [0, 8, 16, 24].map(|shift| (shift, bits)));
    let mut fields = widths
        .filter(|(shift, bits)| shift + bits <= 32)
        .flat_map(|(shift, bits)| [false, true].map(|signed| (shift, bits, signed)));
    fields.find(|&(shift, bits, signed)| {
        let magnitude = |word: u32| match word >> shift << (32 - bits) {
            top if signed => (top as i32 >> (32 - bits)).unsigned_abs(),
            top => top >> (32 - bits),
        };
        !sightings.is_empty() && sightings.iter().all(|&(word, float)| magnitude(word) as f32 == float)
    })
}

impl Operands {
    /// The division as a hint, if its operands are fields of inputs. `places` says where each word lies.
    pub fn hint(&self, evidence: &Evidence, places: &[WordPlace]) -> Option<Division> {
        let (divisor, dividend) = (places[*self.divisor.first()?], places[*self.dividend.first()?]);
        // A wide division has a short way for narrow operands, which is not another division.
        let [divisor, dividend] = match (divisor.input_bits, field_of(&evidence.divisor)) {
            (32, Some((shift, bits, signed))) => {
                let (own_shift, own_bits, _) = field_of(&evidence.dividend).unwrap_or((0, bits, signed));
                [divisor.field(shift, bits, signed), dividend.field(own_shift, own_bits, signed)]
            }
            (bits, _) if bits as usize == 32 * self.divisor.len() => [divisor, dividend].map(|word| Field {
                source: word.source,
                shift: 0,
                bits: word.input_bits,
                signed: evidence.is_signed,
            }),
            _ => return None,
        };
        let (signed, bits) = (divisor.signed, divisor.bits.max(dividend.bits));
        Some(Division { signed, bits, dividend: Origin::Field(dividend), divisor: Origin::Field(divisor) })
    }
}
