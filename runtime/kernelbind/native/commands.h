/* Holds the host memory of commands that C has made, until they complete. Its twin is
   runtime/pending.py, which sweeps these too. */

#define PROBES 2
#define LONG_LANE 32
#define MOST_UNFILED 12
#define SMALL_LOANS 8
#define SMALL_LOAN_BYTES (256 << 10)
/* What a guard returns if it has waited for all that the call would wait for. */
#define CALL_IS_NEEDLESS 2

/* For each queue, the list of those commands' light events, the oldest first. */
static PyObject *lanes;

/* In place of True, has_unseen may hold a light of the queue's last command. It has no parent, lest
   the queue hold itself. Dropping it would let other threads run, so here it is only outdated. */
static inline void note_unseen(PyObject *queue) {
    PyObject *unseen = SLOT(queue, has_unseen);
    if (unseen == Py_False) replace(&SLOT(queue, has_unseen), Py_NewRef(Py_True));
    else if (is_light(unseen)) ((Light *)unseen)->is_outdated = 1;
}

/* Comes after the call, and before any Python can run. With no room for the record, `kept` stays for good. */
static void record(Light *event, PyObject *kept) {
    /* Allocating may start the collector, so it comes before the lane is looked up. */
    PyObject *fresh = PyList_New(0), *lane = PyDict_GetItem(lanes, event->parent);
    event->kept = Py_NewRef(kept);
    if (!lane && fresh && !PyDict_SetItem(lanes, event->parent, fresh)) lane = fresh;
    if (!lane || PyList_Append(lane, (PyObject *)event)) PyErr_Clear(), Py_INCREF((PyObject *)event);
    Py_XDECREF(fresh);
}

static int end_if_done(PyObject *lane, Py_ssize_t index) {
    Light *event = (Light *)Py_NewRef(PyList_GetItem(lane, index));
    /* In a forked child the commands are the parent's. */
    int is_done = is_current(event->process);
    PyThreadState *thread = event->is_settled ? PyEval_SaveThread() : NULL;
    is_done = is_done && event->is_done(event);
    if (thread) PyEval_RestoreThread(thread);
    if (is_done && index < Py_SIZE(lane) && PyList_GetItem(lane, index) == (PyObject *)event) {
        if (PyList_SetSlice(lane, index, index + 1, NULL)) PyErr_Clear(), is_done = 0;
        if (!Py_SIZE(lane) && PyDict_GetItem(lanes, event->parent) == lane) PyDict_DelItem(lanes, event->parent);
        replace(&event->kept, NULL);
    }
    Py_DECREF(event);
    return is_done;
}

/* Returns whether the queue has none left. */
static int sweep_lane(PyObject *queue) {
    static size_t turn;
    PyObject *lane = Py_XNewRef(PyDict_GetItem(lanes, queue));
    if (!lane) return 1;
    while (Py_SIZE(lane) && end_if_done(lane, 0)) {}
    /* On a queue that is out of order, later commands may have overtaken the first. */
    for (int i = 0; i < PROBES && Py_SIZE(lane) > LONG_LANE; i++) end_if_done(lane, turn++ % Py_SIZE(lane));
    int is_empty = !Py_SIZE(lane);
    Py_DECREF(lane);
    return is_empty;
}

/* Sweeps one queue, if given, and then others in turn until it has met a few busy ones. */
static inline void sweep(PyObject *own) {
    free_helper();
    if (!PyDict_Size(lanes)) return;
    if (own && !sweep_lane(own) && PyDict_Size(lanes) == 1) return;
    PyObject *queue, *lane;
    for (Py_ssize_t busy = 0, start = 0; busy < PROBES && busy < PyDict_Size(lanes); start = 0) {
        PyDict_Next(lanes, &start, &queue, NULL);
        Py_INCREF(queue);
        if (!sweep_lane(queue) && (busy++, lane = Py_XNewRef(PyDict_GetItem(lanes, queue)))) {
            PyDict_DelItem(lanes, queue);
            if (PyDict_SetItem(lanes, queue, lane)) PyErr_Clear();
            else Py_DECREF(lane);
        }
        Py_DECREF(queue);
    }
}

/* To ask about a running command costs a good part of giving one, so a run of small ones is swept now and then. */
static inline void note_lent(Light *event, PyObject *lease, int is_running) {
    static unsigned small_ones;
    if (is_running) record(event, lease);
    if (!is_running || ((Lease *)lease)->view.len > SMALL_LOAN_BYTES || !(++small_ones % SMALL_LOANS)) sweep(event->parent);
}

static PyObject *sweep_for_python(PyObject *module, PyObject *queue) {
    sweep(queue == Py_None ? NULL : queue);
    Py_RETURN_NONE;
}

/* Whether Python has commands on record. */
static inline int is_busy(PyObject *records) { return !records || PyDict_Size(records); }

/* What the last commands of one queue use, if a tracker has put off its record of them: a wait often comes first. */
static struct Unfiled { PyObject *queue, *things[MOST_UNFILED]; int count; } unfiled;

/* The twin of Handle.close(). */
static PyObject *close_handle(PyObject *self, PyObject *unused) {
    PyObject *trackers = SHARED("trackers");
    int takes_python = unfiled.queue != NULL;
    for (Py_ssize_t i = 0; i < Py_SIZE(trackers); i++) takes_python |= is_busy(PyList_GetItem(trackers, i));
    if (takes_python) return call_twin(self, "_twin_close", NULL, 0, NULL);
    if (SLOT(self, resource) && is_light(SLOT(self, resource)) && !is_watched(self)) replace(&closed_handle, Py_NewRef(self));
    replace(&SLOT(self, resource), Py_NewRef(Py_None));
    replace(&SLOT(self, presence), Py_NewRef(Py_None));
    sweep(NULL);
    Py_RETURN_NONE;
}
