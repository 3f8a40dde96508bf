cimport cython

from kernelbind.compute.devices.events cimport Event
from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource


@cython.locals(event=Event, held=Resource, handles=list)
cpdef list awaited(backend, wait_for)
