from kernelbind.hooks.ze.queues cimport CommandQueueTracker, queue_synchronize
from kernelbind.runtime.references cimport if_open, resource
from kernelbind.runtime.resources cimport Resource
from kernelbind.runtime.tracker cimport Tracker

cpdef note_waited(waited_for, status)
