/* A thread that makes a driver's uninterruptible wait, so that the main thread can hear Ctrl-C.
   Only the main thread calls these functions. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The waiter is not free while a wait that Ctrl-C has cut short goes on. */
bool waiter_is_free(void);

/* Has it call `function(first, second)`. With `lingers` it spins for a while afterwards. */
void waiter_start(size_t function, size_t first, size_t second, bool lingers);

/* Spins and then sleeps, and tells whether the call has ended. A signal ends the sleep. */
bool waiter_await(int64_t spin_ns, int64_t sleep_ns);
