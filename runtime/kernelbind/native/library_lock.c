#include "library_lock.h"

#ifdef Py_GIL_DISABLED
static PyMutex first_lock;
PyMutex *library_lock = &first_lock;
#endif
