"""Plans what C goes on using after a call, and until when."""

from collections.abc import Iterator

from kernelbind_gen.plans import roles
from kernelbind_gen.plans.call import ByHandle, CallbackLife, InSlot, Keep, UntilComplete
from kernelbind_gen.plans.callbacks import has_callbacks
from kernelbind_gen.plans.resolver import NoTypedForm
from kernelbind_gen.plans.site import Site


def plan_keeps(site: Site) -> Iterator[Keep]:
    params, holder = site.params, site.function.holds
    yield from _callbacks(site)
    lent = tuple(name for name in params if _is_lent(site, name))
    for name in lent:
        if slot := params[name].slot:
            if site.anchor is None:
                raise NoTypedForm(f"it takes no handle of its own package that could keep {name}")
            yield InSlot(name, slot)
    if holder == "completion":
        yield _until_complete(site, lent)
    elif holder and site.handles:
        keeper = (site.anchor or site.handles[0]) if holder == "self" else holder
        yield ByHandle(keeper, tuple(name for name in lent if name != keeper))


def _is_lent(site: Site, name: str) -> bool:
    role, param = site.chosen.get(name), site.params[name]
    if isinstance(role, roles.Callback):
        return bool(site.function.holds or param.slot) and param.callback.until == "closed"
    return isinstance(role, roles.Lent) and name != site.anchor and param.keep != "call"


def _callbacks(site: Site) -> Iterator[CallbackLife]:
    for name, role in site.chosen.items():
        param = site.params[name]
        if isinstance(role, (roles.Struct, roles.Structs, roles.Chain)):
            host = site.c_name if isinstance(role, roles.Chain) else site.type_of(name).base
            is_said = param.keep or param.slot or site.function.holds
            if not is_said and has_callbacks(site.resolver.api, host):
                raise NoTypedForm(f"nothing says how long C keeps the callbacks in {name}")
        if not isinstance(role, roles.Callback) or param.callback.until == "returned":
            continue
        if param.callback.until == "closed" and (_is_lent(site, name) or param.keep == "result"):
            continue
        if param.callback.until == "closed" and site.owner is None:
            raise NoTypedForm(f"nothing says how long C keeps {name}")
        yield CallbackLife(name, param.callback.until)


def _until_complete(site: Site, lent: tuple[str, ...]) -> UntilComplete:
    completion, use = site.resolver.api.manifest.completion, site.queue_use
    cls = site.resolver.reference(site.type_of(site.queue).base) if site.queue else ""
    if use:
        lent = tuple(name for name in (site.anchor, *lent) if name and name != site.queue)
    if use.event is None if use else completion and completion.tracker and site.anchor:
        return UntilComplete(lent, None, None, queue=site.queue, other_api=cls)
    event = next((name for name, param in site.params.items() if param.role == "event"), None)
    role = site.chosen.get(event or "")
    if not (event and isinstance(getattr(role, "answer", None), roles.Owned)):
        raise NoTypedForm("it is asynchronous, and no event tells when it completes")
    if site.type_of(event).base != use.event if use else not site.anchor or site.is_others(event):
        raise NoTypedForm("it is asynchronous, and takes no queue that suits its event")
    blocking = next((name for name, param in site.params.items() if param.role == "blocking"), None)
    function = site.function
    hooks = [*function.after, *function.failed, *filter(None, [function.result.hook])]
    is_wanted = not site.params[str(event)].hidden or any(event in hook.arguments for hook in hooks)
    return UntilComplete(lent, event, blocking, is_wanted, site.queue, cls)
