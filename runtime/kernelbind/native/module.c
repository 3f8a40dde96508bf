/* The fast path: one stable-ABI extension for all APIs. It links no vendor's library. */
#define Py_LIMITED_API 0x030B0000
#include <Python.h>
#include <structmember.h>
#include <float.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "handles.h"
#include "packer.h"
#include "tiles.h"
#include "apis.h"

static int find_slot(PyObject *cls, const char *name, Py_ssize_t *offset) {
    PyMemberDef *member = PyType_GetSlot((PyTypeObject *)cls, Py_tp_members);
    for (; member && member->name; member++)
        if (!strcmp(member->name, name)) return *offset = member->offset, 1;
    return PyErr_Format(PyExc_ImportError, "%R has no slot %s", cls, name), 0;
}

static PyObject *attach(PyObject *module, PyObject *arguments) {
    PyObject *reference, *resource, *process, *finder;
    if (!PyArg_ParseTuple(arguments, "OOOO", &reference, &resource, &process, &finder) ||
        !find_slot(reference, "_address", &at.address) || !find_slot(reference, "_resource", &at.resource) ||
        !find_slot(reference, "_token", &at.token) || !find_slot(reference, "_plan", &at.plan) ||
        !find_slot(resource, "lib", &at.lib) || !find_slot(resource, "process", &at.process) ||
        !find_slot(resource, "lock", &at.lock) || !find_slot(resource, "slots", &at.slots) ||
        !find_slot(resource, "kept", &at.kept) || !find_slot(resource, "_cleared", &at.cleared) ||
        !find_slot(reference, "_inner", &at.inner) || !find_slot(resource, "has_unseen", &at.has_unseen) ||
        !find_slot(process, "is_current", &at.is_current))
        return NULL;
    resource_type = (PyTypeObject *)Py_NewRef(resource);
    address_of = Py_NewRef(finder);
    Py_RETURN_NONE;
}

static PyMethodDef *generated(const char *key) {
#define SEARCH(api) \
    for (PyMethodDef *found = api##_methods; found->ml_name; found++) \
        if (!strcmp(found->ml_name, key)) return found;
    EACH_API(SEARCH)
    return PyErr_Format(PyExc_KeyError, "%s", key), NULL;
}

/* Returns a generated method for a class, under its twin's name and docstring. */
static PyObject *method(PyObject *module, PyObject *arguments) {
    PyObject *cls;
    const char *key, *name, *doc;
    if (!PyArg_ParseTuple(arguments, "O!sss", &PyType_Type, &cls, &key, &name, &doc)) return NULL;
    PyMethodDef *found = generated(key), *copy = found ? malloc(sizeof *copy) : NULL;
    if (!copy) return found ? PyErr_NoMemory() : NULL;
    *copy = (PyMethodDef){strdup(name), found->ml_meth, found->ml_flags, strdup(doc)};
    return PyDescr_NewMethod((PyTypeObject *)cls, copy);
}

/* Returns a generated function that makes one prepared call. */
static PyObject *bound(PyObject *module, PyObject *arguments) {
    const char *key;
    PyObject *state;
    if (!PyArg_ParseTuple(arguments, "sO!", &key, &PyTuple_Type, &state)) return NULL;
    PyMethodDef *found = generated(key);
    return found ? PyCFunction_New(found, state) : NULL;
}

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_fast", NULL, -1, (PyMethodDef[]){
    {"attach", attach, METH_VARARGS}, {"method", method, METH_VARARGS}, {"bound", bound, METH_VARARGS},
    {"multiply_tiles", multiply_tiles, METH_O}, {0}}};

PyMODINIT_FUNC PyInit__fast(void) {
#define FORMAT(api) "ss"
#define PAIR(api) , #api, api##_digest
    PyObject *module = PyModule_Create(&definition);
    if (!module || !(lock_type = (PyTypeObject *)PyType_FromSpec(&lock_spec)) ||
        !(light_type = (PyTypeObject *)PyType_FromSpec(&light_spec)) ||
        !(plan_type = (PyTypeObject *)PyType_FromSpec(&plan_spec)) || PyModule_AddType(module, plan_type) ||
        PyModule_AddType(module, lock_type) || PyModule_AddType(module, light_type) ||
        PyModule_AddObject(module, "digest", PyLong_FromUnsignedLong(DIGEST)) ||
        PyModule_AddObject(module, "digests", Py_BuildValue("{" EACH_API(FORMAT) "}" EACH_API(PAIR))))
        Py_CLEAR(module);
    return module;
}
