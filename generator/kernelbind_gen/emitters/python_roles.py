"""Writes each role's part of a Python wrapper."""

from typing import assert_never

from kernelbind_gen.emitters import python_inputs as inputs
from kernelbind_gen.emitters import python_outputs as outputs
from kernelbind_gen.emitters.python_draft import Draft
from kernelbind_gen.plans import roles


def write_role(draft: Draft, role: roles.Role) -> None:
    match role:
        case roles.Fixed():
            inputs.fixed(draft, role)
        case roles.Scalar():
            inputs.scalar(draft, role)
        case roles.Computed():
            inputs.computed(draft, role)
        case roles.Rest():
            inputs.rest(draft, role)
        case roles.Address():
            inputs.address(draft, role)
        case roles.Handle():
            inputs.handle(draft, role)
        case roles.String():
            inputs.string(draft, role)
        case roles.Memory():
            inputs.memory(draft, role)
        case roles.Freed():
            inputs.freed(draft, role)
        case roles.Struct():
            inputs.struct(draft, role)
        case roles.Converted():
            inputs.converted(draft, role)
        case roles.View():
            inputs.view(draft, role)
        case roles.Chain():
            inputs.chain(draft, role)
        case roles.Scalars():
            inputs.scalars(draft, role)
        case roles.Handles():
            inputs.handles(draft, role)
        case roles.Structs():
            inputs.structs(draft, role)
        case roles.Spans():
            inputs.spans(draft, role)
        case roles.Properties():
            inputs.properties(draft, role)
        case roles.Callback():
            inputs.callback(draft, role)
        case roles.ItemCount():
            inputs.item_count(draft, role)
        case roles.ByteCount():
            inputs.byte_count(draft, role)
        case roles.StatusOut():
            outputs.allocate(draft, role)
        case roles.Single():
            outputs.single(draft, role)
        case roles.Updated():
            outputs.updated(draft, role)
        case roles.TextOut():
            outputs.text(draft, role)
        case roles.ArrayOut():
            outputs.array(draft, role)
        case roles.Listing():
            outputs.listing(draft, role)
        case roles.Enumeration():
            outputs.enumeration(draft, role)
        case roles.Query():
            outputs.query(draft, role)
        case roles.Manual():
            outputs.manual(draft, role)
        case _:
            assert_never(role)
