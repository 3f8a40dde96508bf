cimport cython

from kernelbind.hooks.cl.events cimport CommandQueueTracker, tracker_of
from kernelbind.hooks.cl.mem cimport Facts, facts
from kernelbind.runtime.handles cimport use
from kernelbind.runtime.memory cimport allocation_of, mapping_of
from kernelbind.runtime.primitives cimport Block, Function, new_block
from kernelbind.runtime.references cimport resource
from kernelbind.runtime.resources cimport Resource, new_resource
from kernelbind.runtime.spans cimport Span, span_at
from kernelbind.runtime.tracker cimport Submission


@cython.final
@cython.no_gc
cdef class _Record:
    cdef size_t address, brief_at
    cdef bint is_open
    cdef object pitches, unmap
    cdef Resource pending_unmap(self)
    cpdef bint is_in_driver(self) except -1


@cython.final
@cython.no_gc_clear
cdef class _Mapped:
    cdef size_t address, nbytes
    cdef Resource source, queue, event
    cdef CommandQueueTracker tracker
    cdef bint is_mapped, is_written, lasts, is_svm, is_ready, is_guest
    cdef _Record record
    cdef Span copy
    cdef Function enqueue
    cdef object function, event_class, api, transfer
    cdef Span _new_copy(self)
    cdef fetch_copy(self, transfer)
    cdef _transfer(self, copy, bint is_read)
    cdef bint has_run(self) except -1
    cdef bint release(self) except -1
    cdef await_writers(self)
    cdef note_unmap(self, Submission command, CommandQueueTracker tracker, bint waits)
    cdef end(self)
    @cython.locals(command=Submission, status=int, count=size_t, waits=size_t, written=size_t)
    cdef enqueue_unmap(self, bint wants_event)


cdef CommandQueueTracker _tracker_of_event(Resource event)
cdef Function _function(Resource queue, name)
cdef tuple _place(CommandQueueTracker tracker, memory, start)
cdef _Record _record_at(CommandQueueTracker tracker, memory, start)
@cython.locals(record=_Record, event=Resource)
cpdef await_unmap(queue, memory, start, blocking)
@cython.locals(record=_Record)
cpdef map_as_guest(Submission command, queue, memory, start, flags, waited)
cdef _mark(Submission command, queue, waited)
cdef _mapping(_Mapped mapped, memory, start, pitches)
cdef _prune(dict records)
cdef _Record _hosts_record(queue, memory, start)
cdef _Mapped _state(mapping)
cdef _surrender(mapping, queue, waited)
cdef _Mapped _surrendered(Span span)
@cython.locals(mapped=_Mapped, tracker=CommandQueueTracker)
cpdef unmap_as_guest(Submission command, queue, Span surrendered, waited)
