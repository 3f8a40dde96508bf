/* What the compiled modules need of a Python without the GIL. runtime/library_lock.py explains the
   library lock. With a GIL, all of this costs nothing. */
#ifndef LIBRARY_LOCK_H
#define LIBRARY_LOCK_H

#include <Python.h>

#ifdef Py_GIL_DISABLED

#ifndef __GNUC__
#error "Without the GIL the extension needs GCC or Clang, for their cleanup attribute."
#endif

#define IS_FREE_THREADED 1

extern PyMutex *library_lock;

static inline int has_library_lock(void) {
    /* Only the innermost section is sure to be held. The lowest two bits are flags. */
    uintptr_t innermost = PyThreadState_GetUnchecked()->critical_section & ~(uintptr_t)3;
    return innermost && ((PyCriticalSection *)innermost)->_cs_mutex == library_lock;
}

static inline void take_library_lock(PyCriticalSection *section) {
    /* Once Python is ending, a daemon thread that was handed the lock never runs again. */
    if (!has_library_lock() && !Py_IsFinalizing())
        PyCriticalSection_BeginMutex(section, library_lock);
}

static inline void release_library_lock(PyCriticalSection *section) {
    if (section->_cs_mutex)
        PyCriticalSection_End(section);
}

/* Cython starts each function that handles objects with these two macros, which are meant for a
   debugging aid. build.py puts ours in their place. A function that is flagged runs detached. */
#define DECLARE_LIBRARY_LOCK                                                                       \
    __attribute__((cleanup(release_library_lock))) PyCriticalSection library_section = {0, NULL};
#define TAKE_LIBRARY_LOCK(is_detached)                                                             \
    if (!(is_detached))                                                                            \
    take_library_lock(&library_section)

static inline int c_renew_library_lock(void) {
    PyMutex *fresh = calloc(1, sizeof *fresh);
    if (!fresh) {
        PyErr_NoMemory();
        return -1;
    }
    library_lock = fresh;
    return 0;
}

static inline void c_unbias(PyObject *thing) {
    if (_Py_IsOwnedByCurrentThread(thing)) {
        /* A count that is set on an object without an owner is a shared one. */
        Py_ssize_t count = Py_REFCNT(thing);
        thing->ob_tid = 0;
        Py_SET_REFCNT(thing, count);
    }
}

/* A thread that has dropped the last reference may be waiting for the lock, to finalise `thing`. */
static inline PyObject *reference_if_alive(PyObject *thing) {
    return PyUnstable_TryIncRef(thing) ? thing : Py_NewRef(Py_None);
}

#else

#define IS_FREE_THREADED 0
#define c_renew_library_lock() 0
#define c_unbias(thing) (void)(thing)
#define reference_if_alive(thing) Py_NewRef(thing)

#endif
#endif
