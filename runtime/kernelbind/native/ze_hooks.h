/* The C twins of Level Zero's hooks, named after them: a lane in a steady loop. See cl_hooks.h. */

#define ZE_NOT_READY 1
#define ZE_SEAL_WEIGHT 32
#define ZE_BYTES_PER_WEIGHT (2 << 20)

static struct { Py_ssize_t name, weight, sealed, question; } lane_at;

#define LANE(lane, name) MEMBER(lane, lane_at.name)

static PyObject *ze_add_lanes(PyObject *module, PyObject *cls) {
    int is_found = find_slot(cls, "name", &lane_at.name) && find_slot(cls, "weight", &lane_at.weight) &&
                   find_slot(cls, "_sealed", &lane_at.sealed) && find_slot(cls, "question", &lane_at.question);
    return is_found ? Py_NewRef(Py_None) : NULL;
}

IN_PLACE int ze_keep_object(PyObject *kept, PyObject *identity, PyObject *thing) {
    static Numbered last;
    PyObject *key = number_of(&last, identity);
    int found = key ? PyDict_Contains(kept, key) : -1;
    return !found && PyDict_SetItem(kept, key, thing) ? -1 : found;
}

static inline int ze_weigh(PyObject *lane, size_t nbytes) {
    PyObject *weight = PyLong_FromSize_t(PyLong_AsSize_t(LANE(lane, weight)) + 1 + nbytes / ZE_BYTES_PER_WEIGHT);
    if (weight) replace(&LANE(lane, weight), weight);
    return weight != NULL;
}

IN_PLACE int ze_keep(PyObject *kept, PyObject *lane, PyObject *thing) {
    if (PyDict_Contains(kept, thing) == 1) return 1;
    if (lane && SLOT(thing, last_lane) != LANE(lane, name)) {
        PyObject *origin = fact_of(thing, SHARED("ze.origin"));
        /* Python notes which lanes run a list. */
        if (is_in_state(thing, "recorded") || !ze_weigh(lane, origin ? PyLong_AsSize_t(PyTuple_GetItem(origin, 2)) : 0)) return 0;
        replace(&SLOT(thing, last_lane), Py_NewRef(LANE(lane, name)));
    }
    return !PyDict_SetItem(kept, thing, thing);
}

/* An array that is lent again is held once, since its memory can't move meanwhile. */
IN_PLACE int ze_keep_lease(PyObject *kept, PyObject *lane, Lease *lease) {
    int was_kept = lease->view.obj ? ze_keep_object(kept, lease->view.obj, (PyObject *)lease) : -1;
    return was_kept >= 0 && (was_kept || !lane || ze_weigh(lane, lease->view.len));
}

/* This may run any Python. */
static inline void ze_drop_unfiled(void) {
    struct Unfiled old = unfiled;
    unfiled.queue = NULL, unfiled.count = 0;
    for (int i = 0; i < old.count; i++) Py_DECREF(old.things[i]);
    Py_DECREF(old.queue);
}

/* Makes the record that was put off. That then holds all, so no Python runs. */
static int ze_file(void) {
    if (!unfiled.queue) return 1;
    PyObject *lane = fact_of(unfiled.queue, SHARED("ze.lane")), *kept = SLOT(unfiled.queue, kept);
    if (PyObject_SetItem(SHARED("ze.busy"), unfiled.queue, lane)) return 0;
    for (PyObject **thing = unfiled.things; thing < unfiled.things + unfiled.count; thing++)
        if (Py_TYPE(*thing) == resource_type ? PyDict_SetItem(kept, *thing, *thing) : ze_keep_object(kept, *thing, *thing) < 0) return 0;
    return ze_drop_unfiled(), 1;
}

static PyObject *ze_file_for_python(PyObject *module, PyObject *unused) { return ze_file() ? Py_NewRef(Py_None) : NULL; }

/* It takes only what the lane has had before, since that weighs nothing, and the recordings of its lists. */
IN_PLACE int ze_put_off(PyObject *lane, PyObject *thing) {
    for (int i = 0; i < unfiled.count; i++)
        if (unfiled.things[i] == thing) return 1;
    int is_known = Py_TYPE(thing) == resource_type ? SLOT(thing, last_lane) == LANE(lane, name) : PyDict_Check(thing);
    return is_known && unfiled.count < MOST_UNFILED && (unfiled.things[unfiled.count++] = Py_NewRef(thing));
}

IN_PLACE int ze_put_all_off(PyObject *holder, PyObject *lane, Frame *frame) {
    if (unfiled.queue != holder && !ze_file()) return declined();
    if (!unfiled.queue) unfiled.queue = Py_NewRef(holder);
    for (PyObject **thing = frame->held, *bound; thing < frame->held + frame->count; thing++) {
        if (*thing == holder) continue;
        if (!ze_put_off(lane, *thing)) return 0;
        for (Py_ssize_t position = 0; PyDict_Next(SLOT(*thing, slots), &position, NULL, &bound);)
            if (Py_TYPE(bound) == resource_type && !ze_put_off(lane, bound)) return 0;
        if (is_in_state(*thing, "recorded") && !ze_put_off(lane, SLOT(*thing, kept))) return 0;
    }
    return 1;
}

/* It runs no Python, and the caller takes the holder's lock straight afterwards. */
IN_PLACE int ze_work_tracker_hold(PyObject *holder, Frame *frame) {
    PyObject *lane = fact_of(holder, SHARED("ze.lane")), *busy = SHARED("ze.busy"), *kept = SLOT(holder, kept), *bound;
    if (!lane && !is_in_state(holder, "recording")) return 0;
    if (lane && (is_busy(SHARED("ze.captures")) || PyLong_AsLong(LANE(lane, weight)) >= ZE_SEAL_WEIGHT)) return 0;
    if (lane && ze_put_all_off(holder, lane, frame)) return 1;
    if (lane && PyDict_Contains(busy, holder) != 1 && PyObject_SetItem(busy, holder, lane)) return declined();
    for (int i = 0; i < frame->count; i++) {
        PyObject *thing = frame->held[i];
        if (thing == holder) continue;
        if (Py_TYPE(thing) == lease_type) {
            if (!ze_keep_lease(kept, lane, (Lease *)thing)) return declined();
            continue;
        }
        if (!ze_keep(kept, lane, thing)) return declined();
        for (Py_ssize_t position = 0; PyDict_Next(SLOT(thing, slots), &position, NULL, &bound);)
            if (Py_TYPE(bound) == resource_type && !ze_keep(kept, lane, bound)) return declined();
        /* A list may be reset while the lane is still busy. */
        if (lane && is_in_state(thing, "recorded") && ze_keep_object(kept, SLOT(thing, kept), SLOT(thing, kept)) < 0)
            return declined();
    }
    return lane ? 1 : ONLY_RECORDED;
}

/* Returns 0 if it takes Python. `waited` may be this lane, just found idle. */
static int ze_settle(PyObject *busy, PyObject *holder, PyObject *lane, Thing *waited) {
    /* Allocating may start the collector, so it comes before the answer. */
    PyObject *spare = PyDict_New(), *question = LANE(lane, question);
    Lock *lock = free_lock(SLOT(holder, lock));
    int status = -1;
    if (spare && lock && question != Py_None && !PyObject_Size(LANE(lane, sealed)) && is_current(SLOT(holder, process))) {
        lock_take(lock);
        if (waited && waited->resource == holder && waited->turns + 1 == lock->turns) status = 0;
        else {
            int (*ask)(void *, uint64_t) = PyLong_AsVoidPtr(PyTuple_GetItem(question, 0));
            void *address = PyLong_AsVoidPtr(PyTuple_GetItem(question, 1));
            Py_BEGIN_ALLOW_THREADS
            status = ask(address, 0);
            Py_END_ALLOW_THREADS
        }
        if (!status) {
            PyObject *done = SLOT(holder, kept);
            SLOT(holder, kept) = spare, spare = done;
            replace(&LANE(lane, weight), PyLong_FromLong(0));
            PyObject_DelItem(busy, holder);
        }
        lock_leave(lock);
    }
    declined();
    Py_XDECREF(spare);
    return status == 0 || status == ZE_NOT_READY;
}

static inline int ze_sweep(Thing *waited, int is_idle) {
    Lock *lock = is_idle && unfiled.queue == waited->resource ? free_lock(SLOT(waited->resource, lock)) : NULL;
    if (lock && lock->turns == waited->turns && !is_busy(SHARED("ze.viewed"))) ze_drop_unfiled();
    else if (!ze_file()) return 0;
    PyObject *busy = SHARED("ze.busy"), *holders[PROBES], *found[PROBES];
    Py_ssize_t count = PyDict_Size(busy), position = 0;
    int is_done = count <= PROBES && !is_busy(SHARED("ze.captures")) && !is_busy(SHARED("ze.viewed"));
    if (!count) return 1;
    if (is_done) {
        for (int i = 0; i < count; i++) PyDict_Next(busy, &position, &holders[i], &found[i]), Py_INCREF(holders[i]);
        for (int i = 0; i < count; i++) is_done &= ze_settle(busy, holders[i], found[i], is_idle ? waited : NULL);
        for (int i = 0; i < count; i++) Py_DECREF(holders[i]);
    }
    return is_done || call_hook("ze.sweep", PyTuple_Pack(1, waited->given));
}

static inline int ze_work_note_waited(Thing *waited, int status) { return status || ze_sweep(waited, 1); }

static inline int ze_work_note_fence(Things *lists, Thing *fence) {
    PyObject *done = PyList_New(0), *fact = SHARED("ze.done");
    int failed = !done || (fence->resource && PyDict_SetItem(SLOT(fence->resource, facts), fact, done));
    for (uint32_t i = 0; !failed && i < lists->count; i++) failed = PyDict_SetItem(SLOT(lists->resources[i], facts), fact, done);
    Py_XDECREF(done);
    return !failed;
}

static inline int ze_work_note_signalled(Thing *fence, int status) {
    PyObject *done = fact_of(fence->resource, SHARED("ze.done"));
    return status || ((!done || Py_SIZE(done) || !PyList_Append(done, Py_True)) && ze_sweep(fence, 0));
}

static inline int ze_regions_require_bytes(Thing *commands, uint64_t size) { return size != 0; }
