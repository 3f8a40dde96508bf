/* Lists, queues, events and fences. Each queue runs its commands later, on a thread of its own,
   and from the list's own memory, so whatever is freed too early shows. */
#include "objects.h"

/* One lock and one condition guard every flag and queue. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

struct _ze_event_handle_t { uint64_t mark; int is_unset; ze_kernel_timestamp_data_t time; };
struct _ze_fence_handle_t { uint64_t mark; int is_unset; };

struct command {
    enum { NOTHING, RESET, COPY, FILL, LAUNCH, CALL } kind;
    char *target;
    const char *source;
    size_t size[3], local[3], offset[3], target_pitch[2], source_pitch[2];
    cl_kernel kernel;
    const ze_group_count_t *indirect_count;
    ze_host_function_callback_t function;
    ze_event_handle_t signal, *waits;
    uint32_t wait_count;
    struct command *next;
};

struct job {
    struct command *commands;
    int owns_commands;
    ze_fence_handle_t fence;
    struct job *next;
};

struct _ze_command_queue_handle_t {
    uint64_t mark;
    int is_synchronous, unfinished, is_ending;
    cl_command_queue inner;
    pthread_t thread;
    struct job *first, *last;
};

struct _ze_command_list_handle_t {
    uint64_t mark;
    ze_command_queue_handle_t queue; /* Only an immediate list has one. */
    struct command *first, *last;
};

static ze_result_t wait_for_zero(const int *flag, uint64_t timeout) {
    uint64_t end = now() + (timeout < 1ull << 62 ? timeout : 1ull << 62);
    struct timespec deadline = {end / 1000000000, end % 1000000000};
    pthread_mutex_lock(&lock);
    while (*flag && timeout && !pthread_cond_timedwait(&changed, &lock, &deadline)) {}
    ze_result_t status = *flag ? ZE_RESULT_NOT_READY : OK;
    pthread_mutex_unlock(&lock);
    return status;
}

static ze_result_t set_flag(int *flag, int value) {
    pthread_mutex_lock(&lock);
    *flag = value;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
    return OK;
}

static void launch(const struct command *c, cl_command_queue queue) {
    const ze_group_count_t *count = c->indirect_count;
    size_t global[3] = {count ? count->groupCountX : c->size[0], count ? count->groupCountY : c->size[1],
                        count ? count->groupCountZ : c->size[2]};
    for (int i = 0; i < 3; i++)
        if (!(global[i] *= c->local[i])) return;
    cl_int failed = clEnqueueNDRangeKernel(queue, c->kernel, 3, c->offset, global, c->local, 0, NULL, NULL);
    if (failed || clFinish(queue)) fprintf(stderr, "test driver: a launch failed: %d\n", failed);
}

static void run(const struct command *c, cl_command_queue queue) {
    for (uint32_t i = 0; i < c->wait_count; i++) wait_for_zero(&c->waits[i]->is_unset, UINT64_MAX);
    uint64_t start = now();
    if (c->kind == COPY)
        for (size_t z = 0; z < c->size[2]; z++)
            for (size_t y = 0; y < c->size[1]; y++)
                memmove(c->target + z * c->target_pitch[1] + y * c->target_pitch[0],
                        c->source + z * c->source_pitch[1] + y * c->source_pitch[0], c->size[0]);
    if (c->kind == FILL)
        for (size_t i = 0; i < c->size[0]; i++) c->target[i] = c->source[i % c->size[1]];
    if (c->kind == LAUNCH) launch(c, queue);
    if (c->kind == CALL) c->function(c->target);
    if (c->signal) {
        c->signal->time = (ze_kernel_timestamp_data_t){start, now()};
        set_flag(&c->signal->is_unset, c->kind == RESET);
    }
}

static void free_commands(struct command *c) {
    for (struct command *next; c; c = next) {
        if (c->kernel) clReleaseKernel(c->kernel);
        next = c->next;
        free(c->waits), free(c);
    }
}

static void *serve(void *argument) {
    ze_command_queue_handle_t queue = argument;
    pthread_mutex_lock(&lock);
    while (queue->first || !queue->is_ending) {
        struct job *job = queue->first;
        if (!job) {
            pthread_cond_wait(&changed, &lock);
            continue;
        }
        queue->first = job->next;
        pthread_mutex_unlock(&lock);
        for (struct command *c = job->commands; c; c = c->next) run(c, queue->inner);
        if (job->owns_commands) free_commands(job->commands);
        pthread_mutex_lock(&lock);
        if (job->fence) job->fence->is_unset = 0;
        queue->unfinished--;
        free(job);
        pthread_cond_broadcast(&changed);
    }
    pthread_mutex_unlock(&lock);
    return NULL;
}

static ze_result_t submit(ze_command_queue_handle_t queue, struct job job) {
    struct job *queued = memcpy(malloc(sizeof job), &job, sizeof job);
    pthread_mutex_lock(&lock);
    *(queue->first ? &queue->last->next : &queue->first) = queued;
    queue->last = queued, queue->unfinished++;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
    return queue->is_synchronous ? wait_for_zero(&queue->unfinished, UINT64_MAX) : OK;
}

ze_result_t run_zeCommandQueueCreate(ze_context_handle_t context, ze_device_handle_t device,
                                     const ze_command_queue_desc_t *desc,
                                     ze_command_queue_handle_t *queue) {
    NEW(*queue, desc->mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS,
        .inner = clCreateCommandQueueWithProperties(pocl_context, pocl_device, NULL, NULL));
    pthread_create(&(*queue)->thread, NULL, serve, *queue);
    return OK;
}

ze_result_t run_zeCommandQueueSynchronize(ze_command_queue_handle_t queue, uint64_t timeout) {
    return wait_for_zero(&queue->unfinished, timeout);
}

ze_result_t run_zeCommandQueueDestroy(ze_command_queue_handle_t queue) {
    if (wait_for_zero(&queue->unfinished, 0)) return FAIL(HANDLE_OBJECT_IN_USE);
    set_flag(&queue->is_ending, 1);
    pthread_join(queue->thread, NULL);
    clReleaseCommandQueue(queue->inner);
    free(queue);
    return OK;
}

ze_result_t run_zeCommandQueueExecuteCommandLists(ze_command_queue_handle_t queue, uint32_t count,
                                                  ze_command_list_handle_t *lists,
                                                  ze_fence_handle_t fence) {
    for (uint32_t i = 0; i < count; i++) REQUIRE_OURS(lists[i]);
    for (uint32_t i = 0; i < count; i++)
        submit(queue, (struct job){lists[i]->first, .fence = i + 1 == count ? fence : NULL});
    return OK;
}

ze_result_t run_zeCommandListCreate(ze_context_handle_t context, ze_device_handle_t device,
                                    const ze_command_list_desc_t *desc,
                                    ze_command_list_handle_t *list) {
    NEW(*list);
    return OK;
}

ze_result_t run_zeCommandListCreateImmediate(ze_context_handle_t context, ze_device_handle_t device,
                                             const ze_command_queue_desc_t *desc,
                                             ze_command_list_handle_t *list) {
    NEW(*list);
    return run_zeCommandQueueCreate(context, device, desc, &(*list)->queue);
}

ze_result_t run_zeCommandListIsImmediate(ze_command_list_handle_t list, ze_bool_t *is_immediate) {
    *is_immediate = list->queue != NULL;
    return OK;
}

ze_result_t run_zeCommandListHostSynchronize(ze_command_list_handle_t list, uint64_t timeout) {
    return list->queue ? run_zeCommandQueueSynchronize(list->queue, timeout) : FAIL(INVALID_ARGUMENT);
}

ze_result_t run_zeCommandListReset(ze_command_list_handle_t list) {
    free_commands(list->first);
    list->first = NULL;
    return OK;
}

ze_result_t run_zeCommandListDestroy(ze_command_list_handle_t list) {
    ze_result_t status = list->queue ? run_zeCommandQueueDestroy(list->queue) : OK;
    if (!status) free_commands(list->first), free(list);
    return status;
}

#define EVENTS ze_event_handle_t signal, uint32_t wait_count, ze_event_handle_t *waits

static ze_result_t append(ze_command_list_handle_t list, struct command command, EVENTS) {
    command.signal = signal, command.wait_count = wait_count;
    if (wait_count)
        command.waits = memcpy(malloc(wait_count * sizeof *waits), waits, wait_count * sizeof *waits);
    struct command *kept = memcpy(malloc(sizeof command), &command, sizeof command);
    if (list->queue) return submit(list->queue, (struct job){kept, .owns_commands = 1});
    *(list->first ? &list->last->next : &list->first) = kept;
    list->last = kept;
    return OK;
}

#define APPEND(...) append(list, (struct command){__VA_ARGS__}, signal, wait_count, waits)

ze_result_t run_zeCommandListAppendBarrier(ze_command_list_handle_t list, EVENTS) {
    return APPEND(NOTHING);
}

ze_result_t run_zeCommandListAppendSignalEvent(ze_command_list_handle_t list, ze_event_handle_t event) {
    return append(list, (struct command){NOTHING}, event, 0, NULL);
}

ze_result_t run_zeCommandListAppendEventReset(ze_command_list_handle_t list, ze_event_handle_t event) {
    return append(list, (struct command){RESET}, event, 0, NULL);
}

ze_result_t run_zeCommandListAppendWaitOnEvents(ze_command_list_handle_t list, uint32_t count,
                                                ze_event_handle_t *events) {
    return append(list, (struct command){NOTHING}, NULL, count, events);
}

ze_result_t run_zeCommandListAppendMemoryCopy(ze_command_list_handle_t list, void *target,
                                              const void *source, size_t size, EVENTS) {
    return APPEND(COPY, target, source, {size, 1, 1});
}

ze_result_t run_zeCommandListAppendMemoryCopyRegion(
    ze_command_list_handle_t list, void *target, const ze_copy_region_t *to, uint32_t to_row,
    uint32_t to_plane, const void *source, const ze_copy_region_t *from, uint32_t from_row,
    uint32_t from_plane, EVENTS) {
#define CORNER(r, row, plane) ((size_t)r->originZ * plane + (size_t)r->originY * row + r->originX)
    return APPEND(COPY, (char *)target + CORNER(to, to_row, to_plane),
                  (const char *)source + CORNER(from, from_row, from_plane),
                  {to->width, to->height, to->depth ?: 1}, .target_pitch = {to_row, to_plane},
                  .source_pitch = {from_row, from_plane});
}

ze_result_t run_zeCommandListAppendMemoryFill(ze_command_list_handle_t list, void *target,
                                              const void *pattern, size_t pattern_size, size_t size,
                                              EVENTS) {
    return APPEND(FILL, target, pattern, {size, pattern_size});
}

ze_result_t run_zeCommandListAppendHostFunction(ze_command_list_handle_t list,
                                                ze_host_function_callback_t function, void *data,
                                                const void *next, EVENTS) {
    return APPEND(CALL, data, .function = function);
}

static ze_result_t append_launch(ze_command_list_handle_t list, ze_kernel_handle_t kernel,
                                 struct command command, EVENTS) {
    memcpy(command.local, kernel->group_size, sizeof command.local);
    memcpy(command.offset, kernel->offset, sizeof command.offset);
    return snapshot(kernel, &command.kernel) ?: append(list, command, signal, wait_count, waits);
}

ze_result_t run_zeCommandListAppendLaunchKernel(ze_command_list_handle_t list,
                                                ze_kernel_handle_t kernel,
                                                const ze_group_count_t *count, EVENTS) {
    struct command command = {LAUNCH, .size = {count->groupCountX, count->groupCountY, count->groupCountZ}};
    return append_launch(list, kernel, command, signal, wait_count, waits);
}

ze_result_t run_zeCommandListAppendLaunchKernelIndirect(ze_command_list_handle_t list,
                                                        ze_kernel_handle_t kernel,
                                                        const ze_group_count_t *count, EVENTS) {
    struct command command = {LAUNCH, .indirect_count = count};
    return append_launch(list, kernel, command, signal, wait_count, waits);
}

ze_result_t run_zeEventCreate(ze_event_pool_handle_t pool, const ze_event_desc_t *desc,
                              ze_event_handle_t *event) {
    NEW(*event, .is_unset = 1);
    return OK;
}

ze_result_t run_zeEventDestroy(ze_event_handle_t event) { free(event); return OK; }
ze_result_t run_zeEventHostSignal(ze_event_handle_t event) { return set_flag(&event->is_unset, 0); }
ze_result_t run_zeEventHostReset(ze_event_handle_t event) { return set_flag(&event->is_unset, 1); }
ze_result_t run_zeEventQueryStatus(ze_event_handle_t event) { return wait_for_zero(&event->is_unset, 0); }

ze_result_t run_zeEventHostSynchronize(ze_event_handle_t event, uint64_t timeout) {
    return wait_for_zero(&event->is_unset, timeout);
}

ze_result_t run_zeEventQueryKernelTimestamp(ze_event_handle_t event,
                                            ze_kernel_timestamp_result_t *result) {
    ze_result_t status = run_zeEventQueryStatus(event);
    if (!status) result->global = result->context = event->time;
    return status;
}

ze_result_t run_zeEventPoolCreate(ze_context_handle_t context, const ze_event_pool_desc_t *desc,
                                  uint32_t count, ze_device_handle_t *devices,
                                  ze_event_pool_handle_t *pool) {
    *pool = calloc(1, 64);
    return OK;
}

ze_result_t run_zeEventPoolDestroy(ze_event_pool_handle_t pool) { free(pool); return OK; }

ze_result_t run_zeFenceCreate(ze_command_queue_handle_t queue, const ze_fence_desc_t *desc,
                              ze_fence_handle_t *fence) {
    NEW(*fence, !(desc->flags & ZE_FENCE_FLAG_SIGNALED));
    return OK;
}

ze_result_t run_zeFenceDestroy(ze_fence_handle_t fence) { free(fence); return OK; }
ze_result_t run_zeFenceReset(ze_fence_handle_t fence) { return set_flag(&fence->is_unset, 1); }
ze_result_t run_zeFenceQueryStatus(ze_fence_handle_t fence) { return wait_for_zero(&fence->is_unset, 0); }

ze_result_t run_zeFenceHostSynchronize(ze_fence_handle_t fence, uint64_t timeout) {
    return wait_for_zero(&fence->is_unset, timeout);
}
