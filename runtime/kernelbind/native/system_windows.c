/* Python needs Windows 10, and an older mingw would hide what Windows XP lacks. */
#define _WIN32_WINNT 0x0A00
#include "system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <malloc.h>
#include <process.h>
#include <windows.h>

/* A thread's stack has the size that python.exe asks for by default, as the main thread's has. */
Thread *start_thread(void (*body)(void *), void *data, bool needs_main_stack_size) {
    (void)needs_main_stack_size;
    uintptr_t handle = _beginthread(body, 0, data);
    return handle == (uintptr_t)-1 ? NULL : (Thread *)handle;
}

void place_thread(Thread *thread, bool is_on_our_core) {
    (void)thread;
    (void)is_on_our_core;
}

bool after_fork(void (*forget_threads)(void)) {
    (void)forget_threads;
    return true;
}

void yield_core(void) { SwitchToThread(); }

int64_t now_ns(void) {
    const int64_t second = 1000000000;
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    /* The product of all the ticks and a second would overflow within an hour. */
    return ticks.QuadPart / rate.QuadPart * second +
           ticks.QuadPart % rate.QuadPart * second / rate.QuadPart;
}

void *allocate_aligned(size_t alignment, size_t nbytes) {
    return _aligned_malloc(nbytes, alignment);
}

void free_aligned(void *memory) { _aligned_free(memory); }

static DWORD block_key;

static void WINAPI free_block(void *block) { free_aligned(block); }

static BOOL WINAPI create_block_key(INIT_ONCE *once, void *parameter, void **context) {
    (void)once;
    (void)parameter;
    (void)context;
    block_key = FlsAlloc(free_block);
    return TRUE;
}

static DWORD created_block_key(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    InitOnceExecuteOnce(&once, create_block_key, NULL, NULL);
    return block_key;
}

void *thread_block(void) { return FlsGetValue(created_block_key()); }

void set_thread_block(void *block) { FlsSetValue(created_block_key(), block); }
#endif
