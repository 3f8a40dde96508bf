"""Python's way to the C that runs on several cores. Its callers have checked every argument."""

from cpython.object cimport PyObject
from libc.string cimport memcpy

cdef extern from "copies.h" nogil:
    enum: c_MOST_COPIES "MOST_COPIES"
    bint acquire_copy_pool(int threads)
    void release_copy_pool()
    int begin_copy(char *target, const char *source, size_t nbytes, bint skips_caches)
    void end_copy(int number)

cdef extern from "tiles.h" nogil:
    enum: TILE_OPERANDS
    ctypedef struct TileJob:
        pass
    int c_multiply_tiles "multiply_tiles"(const TileJob *job, char **operands)

# The start of a NumPy array, as its ABI fixes it. The buffer protocol would show in a small product.
ctypedef struct NumPyArray:
    PyObject head
    char *data

MOST_COPIES = c_MOST_COPIES


def multiply_tiles(bytes job, *arrays):
    cdef char *operands[TILE_OPERANDS]
    cdef const TileJob *c_job = <const TileJob *><char *>job
    cdef int index, status
    if <size_t>len(job) != sizeof(TileJob) or len(arrays) > TILE_OPERANDS:
        raise TypeError(f"a job is {sizeof(TileJob)} bytes, with up to {<int>TILE_OPERANDS} arrays")
    for index in range(TILE_OPERANDS):
        array = arrays[index] if index < len(arrays) else None
        operands[index] = NULL if array is None else (<NumPyArray *><PyObject *>array).data
    with nogil:
        status = c_multiply_tiles(c_job, operands)
    return status


cdef class Copies:
    """One thread's copies. They go through the pool, unless another thread has that."""

    cdef int threads
    cdef bint has_pool

    def __init__(self, int threads):
        self.threads = threads

    def begin(self, size_t target, size_t source, size_t nbytes, bint shares, bint skips_caches):
        """Returns the number that :meth:`end` takes, or ``None`` if the copy is done."""
        if shares and not self.has_pool:
            self.has_pool = acquire_copy_pool(self.threads)
        if shares and self.has_pool:
            return begin_copy(<char *>target, <char *>source, nbytes, skips_caches)
        with nogil:
            memcpy(<char *>target, <char *>source, nbytes)

    def end(self, int number):
        with nogil:
            end_copy(number)

    def end_all(self):
        cdef int number
        if self.has_pool:
            with nogil:
                for number in range(c_MOST_COPIES):
                    end_copy(number)
            self.has_pool = False
            release_copy_pool()
