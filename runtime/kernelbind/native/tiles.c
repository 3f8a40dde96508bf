/* Runs matmul's tile loop on the OpenMP threads that oneDNN uses. Nothing here calls Python. */
#include "vectors.h"

#include "avx2_kernels.h"
#include "system.h"
#include "tile_formats.h"
#include "tiles.h"
#include <stdatomic.h>
#include <stdbool.h>

/* CPUs prefetch cache lines in pairs, so what two threads write is kept this far apart. */
enum { APART = 128, SUM_SIZE = 4 };

/* One worker's work items. Those from `next` on are unclaimed. */
typedef struct {
    _Alignas(APART) atomic_size_t next;
    size_t first, end;
} WorkRange;

/* The sizes of a worker's buffers, in the order in which they lie in its scratch memory. */
typedef struct {
    size_t block, scratchpad, packed, widened, row_sums;
} Buffers;

/* What all the threads of one call share. */
typedef struct {
    const TileJob *job;
    char *const *operands;
    size_t blocks, panels, chunks, parts;
    Buffers sizes;
    WorkRange *ranges;
    atomic_size_t *finished_parts; /* One count for each panel of each block. */
    char *partial_sums;            /* An (M, N) matrix for each part but the first. */
    atomic_int status;
} Product;

typedef struct {
    char *block, *scratchpad, *packed, *widened;
    uint32_t *row_sums;
    size_t last_strip; /* The strip on which it worked last, or SIZE_MAX. */
    WorkRange *range;  /* The range that it has started, and so must see to the end. */
    void *params;
    void *configured_kernel; /* The kernel for which this thread's hardware context is set. */
} Worker;

/* One panel of one block of the result. */
typedef struct {
    size_t block, panel, row, column, rows, columns;
} Patch;

static const int64_t no_offsets[2];

static size_t ceil_div(size_t a, size_t b) { return (a + b - 1) / b; }

static size_t padded(size_t bytes) { return ceil_div(bytes, APART) * APART; }

/* Each thread reuses its scratch memory, because new memory costs a fault for each page. The
 * allocation starts with its capacity. */
static char *thread_scratch(size_t bytes) {
    size_t *capacity = thread_block();
    if (!capacity || *capacity < bytes) {
        free_aligned(capacity);
        capacity = allocate_aligned(APART, APART + bytes);
        set_thread_block(capacity);
        if (!capacity)
            return NULL;
        *capacity = bytes;
    }
    return (char *)capacity + APART;
}

static bool has_integer_sums(const TileJob *job) { return item_size(job->x_type) == 1; }

static bool compensates_rows(const TileJob *job) {
    return has_integer_sums(job) && job->weights_type == ITEM_U8;
}

static size_t chunk_depth(const TileJob *job, size_t chunk) {
    return min_size(job->depth, job->padded_k - chunk * job->depth);
}

/* Returns how many of a chunk's items are not padding. */
static size_t chunk_items(const TileJob *job, size_t chunk) {
    return min_size(job->depth, job->k - chunk * job->depth);
}

static const char *find_tile(const Product *product, size_t chunk, size_t panel) {
    const TileJob *job = product->job;
    return product->operands[TILE_WEIGHTS] + (ptrdiff_t)(chunk * job->depth) * job->row_stride +
           (ptrdiff_t)panel * job->panel_stride;
}

static void pack(const Product *product, char *target, size_t chunk, size_t panel) {
    const TileJob *job = product->job;
    pack_tile(job, target, find_tile(product, chunk, panel), chunk_items(job, chunk),
              min_size(job->columns, job->n - panel * job->columns), chunk_depth(job, chunk));
}

static char *find_sums(const Product *product, const Patch *patch, size_t part) {
    const TileJob *job = product->job;
    char *whole = product->operands[product->operands[TILE_SUMS] ? TILE_SUMS : TILE_OUT];
    if (part)
        whole = product->partial_sums + (part - 1) * padded(job->m * job->n * SUM_SIZE);
    return whole + (patch->row * job->n + patch->column) * SUM_SIZE;
}

static char *find_out(const Product *product, const Patch *patch) {
    const TileJob *job = product->job;
    return product->operands[TILE_OUT] +
           (patch->row * job->n + patch->column) * item_size(job->out_type);
}

/* Starts a patch's sums from the compensation for operands that were shifted by 128. */
WITH_AVX2 static void start_sums(const Product *product, const Worker *worker, const Patch *patch) {
    const uint32_t *by_column = (uint32_t *)product->operands[TILE_COLUMN_COMPENSATION];
    uint32_t *sums = (uint32_t *)find_sums(product, patch, 0);
    for (size_t i = 0; i < patch->rows; i++, sums += product->job->n) {
        uint32_t by_row = compensates_rows(product->job) ? 128 * worker->row_sums[i] : 0;
        for (size_t j = 0; j < patch->columns; j++)
            sums[j] = by_row + (by_column ? by_column[patch->column + j] : 0);
    }
}

/* Adds the other parts to the first, in one order whichever thread does it. */
WITH_AVX2 static void add_parts(const Product *product, const Patch *patch) {
    for (size_t part = 1; part < product->parts; part++) {
        char *restrict sums = find_sums(product, patch, 0);
        const char *restrict more = find_sums(product, patch, part);
        for (size_t i = 0, n = product->job->n; i < patch->rows; i++)
            if (has_integer_sums(product->job))
                for (size_t at = i * n; at < i * n + patch->columns; at++)
                    ((uint32_t *)sums)[at] += ((const uint32_t *)more)[at];
            else
                for (size_t at = i * n; at < i * n + patch->columns; at++)
                    ((float *)sums)[at] += ((const float *)more)[at];
    }
}

WITH_AVX2 static void convert_sums_to_floats(const Product *product, const Patch *patch) {
    union {
        int32_t integer;
        float real;
    } *sums = (void *)find_sums(product, patch, 0);
    for (size_t i = 0; i < patch->rows; i++, sums += product->job->n)
        for (size_t j = 0; j < patch->columns; j++)
            sums[j].real = (float)sums[j].integer;
}

static int run_kernel(const Product *product, Worker *worker, const Patch *patch, void *kernel,
                      const void *a, const void *b, char *sums, bool applies_post_ops) {
    const TileJob *job = product->job;
    if (kernel != worker->configured_kernel) {
        worker->configured_kernel = kernel;
        int status = job->set_hw_context(kernel);
        if (status)
            return status;
    }
    if (!applies_post_ops)
        return job->execute(kernel, a, b, no_offsets, sums, worker->scratchpad);

    const char *scales = product->operands[TILE_SCALES], *biases = product->operands[TILE_BIAS];
    if (scales)
        job->set_b_scales(worker->params, scales + patch->column * sizeof(float));
    /* oneDNN keeps the address of `bias`, so the variable must last until the kernel has run. */
    const void *bias = biases ? biases + patch->column * sizeof(float) : NULL;
    if (bias)
        job->set_post_ops_args(worker->params, &bias);
    char *d = job->d_type == job->out_type ? find_out(product, patch) : sums;
    return job->execute_postops(kernel, a, b, no_offsets, sums, d, worker->scratchpad,
                                worker->params);
}

/* Follows the last chunk of a part. The thread that ends a patch's last part writes its result. */
static int finish_part(const Product *product, Worker *worker, const Patch *patch) {
    static const float zeros[MOST_ROWS + MOST_COLUMNS];
    const TileJob *job = product->job;
    if (product->parts > 1) {
        size_t index = patch->block * product->panels + patch->panel;
        if (atomic_fetch_add(&product->finished_parts[index], 1) < product->parts - 1)
            return 0;
        add_parts(product, patch);
    }
    char *sums = find_sums(product, patch, 0);
    void *finisher = job->finishers[patch->rows < job->rows][patch->columns < job->columns];
    int status = 0;
    if (finisher) {
        if (has_integer_sums(job))
            convert_sums_to_floats(product, patch);
        status = run_kernel(product, worker, patch, finisher, zeros, zeros, sums, true);
    }
    for (size_t i = 0; job->d_type != job->out_type && i < patch->rows; i++)
        narrow_row(job, find_out(product, patch) + i * job->n * item_size(job->out_type),
                   sums + i * job->n * SUM_SIZE, patch->columns);
    return status;
}

/* Multiplies `a`, which is one chunk of a block of x, by one tile of the weights. */
static int multiply_tile(const Product *product, Worker *worker, const Patch *patch, const char *a,
                         size_t part, size_t chunk) {
    const TileJob *job = product->job;
    const char *b = find_tile(product, chunk, patch->panel);
    size_t depth = chunk_depth(job, chunk);
    if (job->packs) {
        pack(product, worker->packed, chunk, patch->panel);
        b = worker->packed;
    }
    if (product->sizes.widened) {
        widen_tile(job, worker->widened, b, depth);
        b = worker->widened;
    }
    bool compensates = product->operands[TILE_COLUMN_COMPENSATION] || compensates_rows(job);
    if (compensates && chunk == 0)
        start_sums(product, worker, patch);

    char *sums = find_sums(product, patch, part);
    bool accumulates = chunk > part * job->part_chunks || (compensates && chunk == 0);
    if (job->has_own_kernel) {
        multiply_with_avx2(job, a, b, sums, patch->rows, depth, patch->columns, accumulates);
        return 0;
    }
    bool is_last = chunk == product->chunks - 1;
    void *kernel =
        job->kernels[accumulates][is_last][patch->rows < job->rows][patch->columns < job->columns];
    bool applies_post_ops = is_last && job->has_post_ops && !job->finishers[0][0];
    return run_kernel(product, worker, patch, kernel, a, b, sums, applies_post_ops);
}

/* Multiplies one strip of x by the panels from `first` up to `end`. */
static int multiply_strip(const Product *product, Worker *worker, size_t strip, size_t first,
                          size_t end) {
    const TileJob *job = product->job;
    size_t part = strip / product->blocks;
    Patch patch = {.block = strip % product->blocks};
    patch.row = patch.block * job->rows;
    patch.rows = min_size(job->rows, job->m - patch.row);
    const char *x = product->operands[TILE_X] + (ptrdiff_t)patch.row * job->x_stride;
    bool is_new = worker->last_strip != strip;
    worker->last_strip = strip;
    for (size_t i = 0; is_new && part == 0 && compensates_rows(job) && i < patch.rows; i++)
        worker->row_sums[i] = sum_row(job, x + (ptrdiff_t)i * job->x_stride);

    size_t first_chunk = part * job->part_chunks;
    size_t end_chunk = min_size(first_chunk + job->part_chunks, product->chunks);
    int status = 0;
    for (size_t chunk = first_chunk; chunk < end_chunk && !status; chunk++) {
        const char *a = x + chunk * job->depth * item_size(job->x_type);
        if (job->block_stride) {
            size_t kept_chunks = job->keeps_block ? chunk - first_chunk : 0;
            char *block = worker->block + kept_chunks * job->rows * job->block_stride;
            for (size_t i = 0; (is_new || !job->keeps_block) && i < patch.rows; i++)
                convert_row(job, block + i * job->block_stride, a + (ptrdiff_t)i * job->x_stride,
                            chunk_items(job, chunk), chunk_depth(job, chunk));
            a = block;
        }
        for (patch.panel = first; patch.panel < end && !status; patch.panel++) {
            patch.column = patch.panel * job->columns;
            patch.columns = min_size(job->columns, job->n - patch.column);
            status = multiply_tile(product, worker, &patch, a, part, chunk);
            if (!status && chunk == end_chunk - 1)
                status = finish_part(product, worker, &patch);
        }
    }
    return status;
}

/* A work item is one panel for one strip. In a job that only packs, it is one tile. */
static int run_items(const Product *product, Worker *worker, size_t item, size_t end) {
    const TileJob *job = product->job;
    int status = 0;
    while (item < end && !status) {
        size_t index = item / product->panels;
        size_t panel = item % product->panels;
        size_t count = job->m ? min_size(end - item, product->panels - panel) : 1;
        if (job->m) {
            status = multiply_strip(product, worker, index, panel, panel + count);
        } else {
            size_t row = panel * job->padded_k + index * job->depth;
            size_t offset = row * job->columns * item_size(job->weights_type);
            pack(product, product->operands[TILE_OUT] + offset, index, panel);
        }
        item += count;
    }
    return status;
}

static Buffers buffer_sizes(const TileJob *job) {
    size_t tile_items = job->m ? job->depth * job->columns : 0;
    size_t stored_size = item_size(job->weights_type), b_size = item_size(job->b_type);
    return (Buffers){
        .block = padded(job->rows * job->block_stride * (job->keeps_block ? job->part_chunks : 1)),
        .scratchpad = padded(job->scratchpad_size),
        .packed = job->packs ? padded(tile_items * stored_size) : 0,
        .widened = b_size > stored_size ? padded(tile_items * b_size) : 0,
        .row_sums = padded(job->rows * SUM_SIZE),
    };
}

static size_t total_size(const Buffers *sizes) {
    return sizes->block + sizes->scratchpad + sizes->packed + sizes->widened + sizes->row_sums;
}

static int set_up_worker(const Product *product, Worker *worker) {
    const TileJob *job = product->job;
    worker->block = thread_scratch(total_size(&product->sizes));
    if (!worker->block)
        return (int)job->out_of_memory_status;
    worker->scratchpad = worker->block + product->sizes.block;
    worker->packed = worker->scratchpad + product->sizes.scratchpad;
    worker->widened = worker->packed + product->sizes.packed;
    worker->row_sums = (uint32_t *)(worker->widened + product->sizes.widened);
    return job->has_post_ops ? job->create_params(&worker->params) : 0;
}

/* A thief first has to fetch another strip of x, so a range's last few items are left to the worker
 * that has started the range. */
static bool is_worth_claiming(const Product *product, const Worker *worker, WorkRange *range) {
    size_t next = atomic_load(&range->next);
    return next < range->end && (next == range->first || worker->range == range ||
                                 next / product->panels == worker->last_strip ||
                                 range->end - next >= product->job->least_theft);
}

/* A worker starts with its own range, whose weights may still be in its cache. Then it steals
 * from the other workers' ranges. */
static void run_worker(Product *product, size_t index) {
    const TileJob *job = product->job;
    Worker worker = {.last_strip = SIZE_MAX};
    int status = set_up_worker(product, &worker);
    for (size_t turn = 0; turn < job->workers; turn++) {
        WorkRange *range = &product->ranges[(index + turn) % job->workers];
        while (!status && is_worth_claiming(product, &worker, range)) {
            size_t first = atomic_fetch_add(&range->next, job->grain_size);
            size_t end = min_size(first + job->grain_size, range->end);
            if (first == range->first)
                worker.range = range;
            status = run_items(product, &worker, first, end);
        }
    }
    if (worker.configured_kernel)
        job->release_hw_context();
    if (worker.params)
        job->destroy_params(worker.params);
    if (status)
        atomic_store(&product->status, status);
}

/* The team may have more threads than workers, because OpenMP ends the threads that a smaller
 * team leaves out, and would have to start them again. */
static void run_team_member(void *data) {
    Product *product = data;
    size_t index = (size_t)product->job->thread_number();
    if (index < product->job->workers)
        run_worker(product, index);
}

/* What the workers share lies in the caller's scratch memory, behind the caller's own buffers. */
static bool share_out(Product *product) {
    const TileJob *job = product->job;
    size_t patches = product->blocks * product->panels, counts = product->parts > 1 ? patches : 0;
    size_t ranges_at = total_size(&product->sizes);
    size_t counts_at = ranges_at + job->workers * sizeof(WorkRange);
    size_t sums_at = counts_at + padded(counts * sizeof(atomic_size_t));
    char *memory =
        thread_scratch(sums_at + (product->parts - 1) * padded(job->m * job->n * SUM_SIZE));
    if (!memory)
        return false;
    product->ranges = (WorkRange *)(memory + ranges_at);
    product->finished_parts = (atomic_size_t *)(memory + counts_at);
    product->partial_sums = memory + sums_at;
    for (size_t i = 0; i < counts; i++)
        atomic_init(&product->finished_parts[i], 0);
    size_t items = job->m ? patches * product->parts : product->panels * product->chunks;
    for (size_t i = 0; i < job->workers; i++) {
        WorkRange *range = &product->ranges[i];
        range->first = items * i / job->workers;
        range->end = items * (i + 1) / job->workers;
        atomic_init(&range->next, range->first);
    }
    return true;
}

int multiply_tiles(const TileJob *job, char *operands[TILE_OPERANDS]) {
    Product product = {.job = job, .operands = operands, .sizes = buffer_sizes(job)};
    product.blocks = ceil_div(job->m, job->rows);
    product.panels = ceil_div(job->n, job->columns);
    product.chunks = ceil_div(job->padded_k, job->depth);
    product.parts = ceil_div(product.chunks, job->part_chunks);
    if (!share_out(&product))
        return (int)job->out_of_memory_status;
    if (job->workers == 1)
        run_worker(&product, 0);
    else
        job->parallel(run_team_member, &product, (unsigned)job->team_size, 0);
    return atomic_load(&product.status);
}
