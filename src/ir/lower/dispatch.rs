//! What a workitem can learn of its dispatch.

use super::Lowering;
use super::scalar::Scalar;
use crate::ir::types::Type::{self, Int, Pointer};
use crate::ir::{Needs, Query, space};
use crate::micro::address::{DISPATCH_PACKET, KERNARG, PRIVATE_APERTURE, SHARED_APERTURE};
use crate::term::{Column, Given, Op, Sign};

impl<'g> Lowering<'g> {
    fn workitem_id(&mut self, axis: usize) -> Column<'g> {
        self.facts.needs |= Needs::WORKITEM_ID | Needs::LANES;
        self.facts.workitem_axes[axis] = true;
        self.graph.node(Op::Workitem(Some(axis)), 32, &[])
    }

    fn workgroup_id(&mut self, axis: usize) -> Column<'g> {
        self.facts.needs |= Needs::WORKGROUP_ID;
        self.facts.workgroup_axes[axis] = true;
        self.graph.node(Op::Given(Given::WorkgroupId(axis)), 32, &[])
    }

    /// What a workitem function of the device libraries gives for `axis`. A grid has no offset.
    pub(super) fn query(&mut self, query: Query, axis: Scalar<'g>) -> Scalar<'g> {
        let is_size = matches!(query, Query::Block | Query::LocalSize | Query::GlobalSize | Query::Groups);
        let mut answer = self.graph.constant(32, is_size);
        for number in 0..3 {
            let (local, group) = (self.workitem_id(number), self.workgroup_id(number));
            let given = |given: fn(usize) -> Given| self.graph.node(Op::Given(given(number)), 32, &[]);
            let (block, extent, one) = (given(Given::Block), given(Given::Extent), local.like(1u8));
            let own = match query {
                Query::LocalId => local,
                Query::GroupId => group,
                Query::GlobalId => group * block + local,
                Query::GlobalOffset => local.zero(),
                Query::Block => block,
                Query::LocalSize => given(Given::WorkgroupSize),
                Query::GlobalSize => extent,
                Query::Groups => (extent - one).divide(Sign::Unsigned, block) + one,
            };
            answer = axis.value.equals(local.like(number as u32)).select(own, answer);
        }
        Scalar::mixing(&[axis], answer.resize(64))
    }

    /// A call of `llvm.amdgcn.NAME`, if it is one of these.
    pub(super) fn dispatch_intrinsic(
        &mut self,
        name: &str,
        types: &[&Type],
        operands: &[Scalar<'g>],
        result: &Type,
    ) -> Option<Vec<Scalar<'g>>> {
        let (stem, axis) = name.rsplit_once('.').map_or((name, None), |(stem, last)| (stem, "xyz".find(last)));
        if matches!(name, "s.barrier" | "s.barrier.signal") && !self.has_released {
            self.facts.needs |= Needs::BARE_BARRIER;
        }
        let value = match (name, types, result) {
            (_, [], Int(32)) if let ("workitem.id", Some(axis)) = (stem, axis) => self.workitem_id(axis),
            (_, [], Int(32)) if let ("workgroup.id", Some(axis)) = (stem, axis) => self.workgroup_id(axis),
            ("dispatch.ptr", [], Pointer(space::CONSTANT)) => {
                self.facts.needs |= Needs::DISPATCH_PACKET;
                self.graph.constant(64, DISPATCH_PACKET)
            }
            ("kernarg.segment.ptr", [], Pointer(space::CONSTANT)) if self.callers.len() == 1 => {
                self.facts.needs |= Needs::KERNARG;
                self.graph.constant(64, KERNARG)
            }
            ("implicitarg.ptr", [], Pointer(space::CONSTANT)) => {
                self.facts.needs |= Needs::IMPLICIT_ARGUMENTS;
                self.graph.node(Op::Given(Given::ImplicitArguments), 64, &[])
            }
            ("is.shared" | "is.private", [Pointer(space::FLAT)], Int(1)) => {
                let aperture = if name == "is.shared" { SHARED_APERTURE } else { PRIVATE_APERTURE };
                return Some(vec![self.is_in_aperture(operands[0], aperture)]);
            }
            ("s.barrier", [], Type::Void) | ("s.barrier.wait", [_], Type::Void) => {
                self.barrier();
                return Some(Vec::new());
            }
            ("s.barrier.signal", [_], Type::Void) => return Some(Vec::new()),
            _ => return None,
        };
        Some(vec![value.into()])
    }
}
