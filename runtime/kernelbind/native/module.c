/* The fast path: one stable-ABI extension for all APIs. It links no vendor's library. */
#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <structmember.h>
#include <float.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bridge.h"
#include "locks.h"
#include "handles.h"
#include "arguments.h"
#include "waits.h"
#include "commands.h"
#include "selectors.h"
#include "packer.h"
#include "launches.h"
#include "cl_hooks.h"
#include "cl_mappings.h"
#include "copies.h"
#include "cl_stages.h"
#include "cl_runs.h"
#include "cl_calls.h"
#include "cl_moves.h"
#include "ze_hooks.h"
#include "tiles.h"
#include "apis.h"

static PyObject *attach(PyObject *module, PyObject *arguments) {
    PyObject *reference, *resource, *process, *allocation, *finder;
    if (!PyArg_ParseTuple(arguments, "OOOOOk", &reference, &resource, &process, &allocation, &finder, &main_thread) ||
        !find_slot(reference, "_address", &at.address) || !find_slot(reference, "_resource", &at.resource) ||
        !find_slot(reference, "_token", &at.token) || !find_slot(reference, "_plan", &at.plan) ||
        !find_slot(reference, "_inner", &at.inner) || !find_slot(reference, "_nbytes", &at.nbytes) ||
        !find_slot(reference, "_presence", &at.presence) || !find_slot(process, "is_current", &at.is_current) ||
        !find_slot(resource, "lib", &at.lib) || !find_slot(resource, "process", &at.process) ||
        !find_slot(resource, "lock", &at.lock) || !find_slot(resource, "slots", &at.slots) ||
        !find_slot(resource, "kept", &at.kept) || !find_slot(resource, "_cleared", &at.cleared) ||
        !find_slot(resource, "_facts", &at.facts) || !find_slot(resource, "state", &at.state) ||
        !find_slot(resource, "has_unseen", &at.has_unseen) || !find_slot(resource, "last_lane", &at.last_lane))
        return NULL;
    resource_type = (PyTypeObject *)Py_NewRef(resource), allocation_type = (PyTypeObject *)Py_NewRef(allocation);
    if (!(weak_references.descriptor = PyObject_GetAttrString(reference, "__weakref__"))) return NULL;
    weak_references.get = (descrgetfunc)PyType_GetSlot(Py_TYPE(weak_references.descriptor), Py_tp_descr_get);
    address_of = Py_NewRef(finder);
    pthread_atfork(NULL, NULL, enter_child);
    pthread_atfork(NULL, NULL, forget_team);
    Py_RETURN_NONE;
}

static PyMethodDef written_methods[] = {
    {"close", close_handle, METH_NOARGS}, {"dispatch", dispatch, METH_NOARGS}, {"launch", launch, METH_NOARGS},
    {"cl_call", (PyCFunction)(void *)cl_call, METH_FASTCALL | METH_KEYWORDS}, {0}};

static PyMethodDef *find_method(const char *key) {
#define SEARCH(api) \
    for (PyMethodDef *found = api##_methods; found->ml_name; found++) \
        if (!strcmp(found->ml_name, key)) return found;
    SEARCH(written) EACH_API(SEARCH)
    return PyErr_Format(PyExc_KeyError, "%s", key), NULL;
}

/* Returns a C method for a class, or a C function for its twin, under the twin's name and docstring. */
static PyObject *method(PyObject *module, PyObject *arguments) {
    PyObject *owner;
    const char *key, *name, *doc;
    if (!PyArg_ParseTuple(arguments, "Osss", &owner, &key, &name, &doc)) return NULL;
    PyMethodDef *found = find_method(key), *copy = found ? malloc(sizeof *copy) : NULL;
    if (!copy) return found ? PyErr_NoMemory() : NULL;
    *copy = (PyMethodDef){strdup(name), found->ml_meth, found->ml_flags, strdup(doc)};
    return PyType_Check(owner) ? PyDescr_NewMethod((PyTypeObject *)owner, copy) : PyCFunction_New(copy, owner);
}

/* Returns a generated function that makes one prepared call. */
static PyObject *bound(PyObject *module, PyObject *arguments) {
    const char *key;
    PyObject *state;
    if (!PyArg_ParseTuple(arguments, "sO!", &key, &PyTuple_Type, &state)) return NULL;
    PyMethodDef *found = find_method(key);
    return found ? PyCFunction_New(found, state) : NULL;
}

/* Returns a property for each of a class's selectors, by name. */
static PyObject *getters(PyObject *module, PyObject *arguments) {
    PyObject *cls, *found;
    const char *prefix;
    if (!PyArg_ParseTuple(arguments, "Os", &cls, &prefix) || !(found = PyDict_New())) return NULL;
#define TABLE(api) api##_selectors,
    Selector *tables[] = {EACH_API(TABLE) NULL};
    for (Selector **table = tables; *table; table++)
        for (Selector *selector = *table; found && selector->key; selector++) {
            if (strncmp(selector->key, prefix, strlen(prefix))) continue;
            const char *name = selector->key + strlen(prefix);
            PyObject *property = PyObject_GetAttrString(cls, name);
            PyObject *twin = property ? PyObject_GetAttrString(property, "fget") : NULL;
            PyObject *getter = twin ? new_property(selector, cls, twin) : NULL;
            if (!getter || PyDict_SetItemString(found, name, getter)) Py_CLEAR(found);
            Py_XDECREF(getter);
            Py_XDECREF(twin);
            Py_XDECREF(property);
        }
    return found;
}

static PyObject *wait_for(PyObject *module, PyObject *event) {
    if (!is_light(event) || !((Light *)event)->is_done) return PyErr_Format(PyExc_TypeError, "not a light event");
    cl_events_wait((Light *)event);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_fast", NULL, -1, (PyMethodDef[]){
    {"attach", attach, METH_VARARGS}, {"method", method, METH_VARARGS}, {"bound", bound, METH_VARARGS},
    {"getters", getters, METH_VARARGS}, {"sweep", sweep_for_python, METH_O}, {"wait_for", wait_for, METH_O},
    {"cl_add_platform", cl_add_platform, METH_O}, {"cl_add_calls", cl_add_calls, METH_O},
    {"add_launches", add_launches, METH_VARARGS},
    {"cl_move_at_once", cl_move_at_once, METH_VARARGS}, {"cl_move_staged", cl_move_staged, METH_VARARGS},
    {"ze_add_lanes", ze_add_lanes, METH_O}, {"ze_file", ze_file_for_python, METH_NOARGS},
    {"multiply_tiles", (PyCFunction)(void *)multiply_tiles, METH_FASTCALL}, {0}}};

static int add_type(PyObject *module, PyTypeObject **type, PyType_Spec *spec) {
    return (*type = (PyTypeObject *)PyType_FromSpec(spec)) && !PyModule_AddType(module, *type);
}

PyMODINIT_FUNC PyInit__fast(void) {
#define FORMAT(api) "ss"
#define PAIR(api) , #api, api##_digest
    PyObject *module = PyModule_Create(&definition);
    if (!module || !add_type(module, &lock_type, &lock_spec) || !add_type(module, &light_type, &light_spec) ||
        !add_type(module, &lease_type, &lease_spec) || !add_type(module, &plan_type, &plan_spec) ||
        !(property_type = new_property_type()) || !add_type(module, &mapped_type, &mapped_spec) ||
        !add_type(module, &exporter_type, &exporter_spec) ||
        PyModule_AddObjectRef(module, "lanes", lanes = PyDict_New()) ||
        PyModule_AddObjectRef(module, "shared", shared = Py_BuildValue("{s[]}", "trackers")) ||
        PyModule_AddObject(module, "digest", PyLong_FromUnsignedLong(DIGEST)) ||
        PyModule_AddObject(module, "digests", Py_BuildValue("{" EACH_API(FORMAT) "}" EACH_API(PAIR))))
        Py_CLEAR(module);
    return module;
}
