/* Drives the C that runs without Python, for the sanitizers, and checks its results.
   A sanitizer can't see into OpenMP or into oneDNN's generated code, so plain threads and loops
   stand in for those. Usage: threads_driver waiter|copies|tiles */
#include "spinning.h"

#include "copies.h"
#include "tiles.h"
#include "waiter.h"
#include <assert.h>
#include <pthread.h>
#include <unistd.h>

enum { MOST_THREADS = 4, GROUP = 4 };

typedef struct {
    void (*body)(void *);
    void *data;
    int number;
} Member;

static _Thread_local int own_number;

static int thread_number(void) { return own_number; }

static void *run_member(void *given) {
    Member *member = given;
    own_number = member->number;
    member->body(member->data);
    return NULL;
}

static void parallel(void (*body)(void *), void *data, unsigned count, unsigned Py_UNUSED(flags)) {
    pthread_t threads[MOST_THREADS];
    Member members[MOST_THREADS];
    for (unsigned i = 0; i < count; i++) {
        members[i] = (Member){body, data, (int)i};
        pthread_create(&threads[i], NULL, run_member, &members[i]);
    }
    for (unsigned i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

static size_t below(size_t limit) {
    static _Thread_local unsigned seed = 1;
    return (size_t)rand_r(&seed) % limit;
}

/* The pauses lie on both sides of the time after which a thread stops spinning. */
static size_t some_microseconds(void) { return below(4) ? 0 : below(2 * LINGER_NS / 1000); }

static void pause_for(size_t microseconds) {
    if (microseconds)
        usleep((useconds_t)microseconds);
}

static int count_after_pause(size_t counter, size_t microseconds) {
    pause_for(microseconds);
    ++*(int *)counter;
    return 0;
}

static void drive_waiter(void) {
    int count = 0, abandoned = 0;
    for (int round = 0; round < 3000; round++) {
        while (!waiter_is_free())
            sched_yield();
        assert(count == round);
        pause_for(some_microseconds());
        /* Windows lets a timed wait last a tick of its clock, which only a long call outlasts. */
        bool is_long = round % 500 == 0;
        size_t microseconds = is_long ? 100000 : some_microseconds();
        waiter_start((size_t)count_after_pause, (size_t)&count, microseconds, below(2));
        /* After Ctrl-C the main thread leaves the call to itself. */
        bool is_interrupted = is_long || !below(4), has_ended;
        do
            has_ended = waiter_await(below(2) ? 50000 : 0, 100000);
        while (!has_ended && !is_interrupted);
        abandoned += !has_ended;
        assert(!has_ended || count == round + 1);
    }
    while (!waiter_is_free())
        sched_yield();
    assert(abandoned);
}

/* Each caller keeps the whole ring of copies under way, while the other one wants the pool. */
static void copy_in_rounds(void *Py_UNUSED(data)) {
    for (int round = 0; round < 6; round++) {
        char *sources[MOST_COPIES], *targets[MOST_COPIES];
        size_t sizes[MOST_COPIES];
        int numbers[MOST_COPIES];
        while (!acquire_copy_pool(2 + round % 3))
            usleep(100);
        for (int turn = 0; turn < 4 * MOST_COPIES; turn++) {
            int i = turn % MOST_COPIES;
            if (turn >= MOST_COPIES) {
                end_copy(numbers[i]);
                assert(!memcmp(targets[i], sources[i], sizes[i]));
                free(sources[i]);
                free(targets[i]);
            }
            if (turn >= 3 * MOST_COPIES)
                continue;
            sizes[i] = 1 + below(600000);
            sources[i] = memset(malloc(sizes[i]), 1 + turn, sizes[i]);
            targets[i] = calloc(sizes[i], 1);
            numbers[i] = begin_copy(targets[i], sources[i], sizes[i], below(2));
            pause_for(some_microseconds());
        }
        release_copy_pool();
    }
}

/* This stands for a kernel of uint8 by int8. With a depth of 0 it only applies post-ops to floats.
 */
typedef struct {
    const TileJob *job;
    size_t rows, columns, depth;
    bool accumulates;
} Kernel;

typedef struct {
    const float *scales, *const *bias;
} Params;

static _Thread_local void *configured_kernel;

static int set_hw_context(void *kernel) {
    configured_kernel = kernel;
    return 0;
}

static int release_hw_context(void) { return set_hw_context(NULL); }

static int execute(void *given, const void *a, const void *b, const int64_t *Py_UNUSED(offsets),
                   void *c, void *scratchpad) {
    const Kernel *kernel = given;
    const TileJob *job = kernel->job;
    assert(given == configured_kernel);
    memset(scratchpad, 0, job->scratchpad_size);
    for (size_t i = 0; i < kernel->rows; i++)
        for (size_t j = 0; j < kernel->columns; j++) {
            int32_t *sum = (int32_t *)c + i * job->n + j;
            *sum = kernel->accumulates ? *sum : 0;
            for (size_t k = 0; k < kernel->depth; k++)
                *sum += ((uint8_t *)a)[i * job->block_stride + k] *
                        ((int8_t *)b)[(k / GROUP * job->columns + j) * GROUP + k % GROUP];
        }
    /* Even on one core, the workers then take turns. */
    return sched_yield();
}

static int execute_postops(void *given, const void *a, const void *b, const int64_t *offsets,
                           void *c, void *d, void *scratchpad, void *given_params) {
    const Kernel *kernel = given;
    const Params *params = given_params;
    int status = execute(given, a, b, offsets, c, scratchpad);
    for (size_t i = 0; i < kernel->rows; i++)
        for (size_t j = 0, at = i * kernel->job->n; j < kernel->columns; j++, at++) {
            float sum = kernel->depth ? (float)((int32_t *)c)[at] : ((float *)c)[at];
            ((float *)d)[at] = sum * params->scales[j] + (*params->bias)[j];
        }
    return status;
}

static int create_params(void **params) { return !(*params = malloc(sizeof(Params))); }

static int destroy_params(void *params) {
    free(params);
    return 0;
}

static int set_b_scales(void *params, const void *scales) {
    ((Params *)params)->scales = scales;
    return 0;
}

static int set_post_ops_args(void *params, const void **args) {
    ((Params *)params)->bias = (const float *const *)args;
    return 0;
}

static void *filled(size_t nbytes) {
    char *bytes = malloc(nbytes);
    for (size_t i = 0; i < nbytes; i++)
        bytes[i] = (char)below(256);
    return bytes;
}

static float *small_numbers(size_t count) {
    float *numbers = malloc(count * sizeof(float));
    for (size_t i = 0; i < count; i++)
        numbers[i] = (float)below(5);
    return numbers;
}

/* Packs the weights with a job of their own, and then has `job` read them as they are. */
static char *pack_first(TileJob *job, char *weights) {
    TileJob packing = *job;
    packing.m = 0;
    job->packs = false;
    job->row_stride = (ptrdiff_t)job->columns;
    job->panel_stride = (ptrdiff_t)(job->padded_k * job->columns);
    char *packed = malloc(job->padded_k * (job->n + job->columns));
    char *operands[TILE_OPERANDS] = {[TILE_WEIGHTS] = weights, [TILE_OUT] = packed};
    assert(!multiply_tiles(&packing, operands));
    return packed;
}

static void multiply_once(void) {
    size_t m = 1 + below(30), n = 1 + below(90), k = 1 + below(60);
    TileJob job = {.parallel = parallel,
                   .thread_number = thread_number,
                   .set_hw_context = set_hw_context,
                   .release_hw_context = release_hw_context,
                   .execute = execute,
                   .execute_postops = execute_postops,
                   .create_params = create_params,
                   .destroy_params = destroy_params,
                   .set_b_scales = set_b_scales,
                   .set_post_ops_args = set_post_ops_args};
    bool is_transposed = below(2), has_signed_x = below(2), has_signed_weights = below(2);
    job.m = m, job.n = n, job.k = k, job.padded_k = (k + GROUP - 1) / GROUP * GROUP;
    job.rows = 7, job.depth = 16, job.columns = 32, job.group = GROUP, job.packs = true;
    job.x_stride = (ptrdiff_t)k, job.block_stride = 64, job.has_own_kernel = below(2);
    job.row_stride = (ptrdiff_t)(is_transposed ? 1 : n);
    job.column_stride = (ptrdiff_t)(is_transposed ? k : 1);
    job.panel_stride = 32 * job.column_stride;
    job.x_type = has_signed_x ? ITEM_S8 : ITEM_U8;
    job.a_type = job.has_own_kernel ? ITEM_S16 : ITEM_U8;
    job.weights_type = has_signed_weights ? ITEM_S8 : ITEM_U8, job.b_type = ITEM_S8;
    job.has_post_ops = below(2), job.keeps_block = below(2), job.part_chunks = 1 + below(4);
    job.scratchpad_size = below(200), job.grain_size = 1 + below(3), job.least_theft = below(4);
    job.workers = 1 + below(MOST_THREADS), job.team_size = MOST_THREADS;
    bool has_finishers = job.has_post_ops && (job.has_own_kernel || k > 16 * job.part_chunks);
    Kernel kernels[16], finishers[4];
    for (int i = 0; i < 16; i++) {
        size_t rows = i & 2 ? m % job.rows : job.rows;
        size_t columns = i & 1 ? n % job.columns : job.columns;
        size_t depth = i & 4 ? (job.padded_k - 1) % job.depth + 1 : job.depth;
        kernels[i] = (Kernel){&job, rows, columns, depth, i & 8};
        finishers[i & 3] = (Kernel){&job, rows, columns, 0, true};
        job.kernels[i >> 3][i >> 2 & 1][i >> 1 & 1][i & 1] = &kernels[i];
        job.finishers[i >> 1 & 1][i & 1] = has_finishers ? &finishers[i & 3] : NULL;
    }

    uint8_t *x = filled(m * k), *weights = filled(k * n);
    int32_t *sums = filled(m * n * sizeof(int32_t)), *compensation = calloc(n, sizeof(int32_t));
    float *out = filled(m * n * sizeof(float)), *scales = small_numbers(n),
          *bias = small_numbers(n);
    for (size_t i = 0; i < k * n; i++)
        compensation[is_transposed ? i / k : i % n] -=
            128 * (has_signed_weights ? (int8_t)weights[i] : weights[i] - 128);
    bool shifts_x = has_signed_x && !job.has_own_kernel;
    char *packed = below(2) ? pack_first(&job, (char *)weights) : NULL;
    char *operands[TILE_OPERANDS] = {
        [TILE_X] = (char *)x,
        [TILE_WEIGHTS] = packed ? packed : (char *)weights,
        [TILE_OUT] = (char *)out,
        [TILE_SUMS] = (char *)sums,
        [TILE_SCALES] = (char *)scales,
        [TILE_BIAS] = (char *)bias,
        [TILE_COLUMN_COMPENSATION] = shifts_x ? (char *)compensation : NULL,
    };
    assert(!multiply_tiles(&job, operands));

    for (size_t at = 0; at < m * n; at++) {
        int32_t sum = 0;
        for (size_t i = 0; i < k; i++) {
            uint8_t item = x[at / n * k + i];
            uint8_t weight = weights[is_transposed ? at % n * k + i : i * n + at % n];
            sum += (has_signed_x ? (int8_t)item : item) *
                   (has_signed_weights ? (int8_t)weight : weight);
        }
        assert(has_finishers || sums[at] == sum);
        assert(!job.has_post_ops || out[at] == (float)sum * scales[at % n] + bias[at % n]);
    }
    void *blocks[] = {x, weights, sums, compensation, out, scales, bias, packed};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        free(blocks[i]);
}

static void multiply_in_rounds(void *Py_UNUSED(data)) {
    for (int round = 0; round < 60; round++)
        multiply_once();
}

int main(int count, char **arguments) {
    assert(count == 2);
    if (!strcmp(arguments[1], "waiter"))
        drive_waiter();
    else
        parallel(strcmp(arguments[1], "copies") ? multiply_in_rounds : copy_in_rounds, NULL, 2, 0);
    return 0;
}
