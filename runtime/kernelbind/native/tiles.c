/* Runs matmul's tile loop on the OpenMP threads that oneDNN uses. Nothing here calls Python. */
#include "tiles.h"

#include "system.h"
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

/* At -O2, GCC does not vectorize a loop whose length it doesn't know. */
#if defined(__GNUC__) && !defined(__clang__)
#define VECTORIZED __attribute__((optimize("O3")))
#else
#define VECTORIZED
#endif

enum { LINE_BYTES = 64 };

/* One worker's unclaimed work items. CPUs prefetch cache lines in pairs, hence the alignment. */
typedef struct {
    _Alignas(2 * LINE_BYTES) atomic_size_t next;
    size_t end;
} WorkRange;

/* What all the threads of one call share. */
typedef struct {
    const TileJob *job;
    char *const *operands;
    size_t panels, chunks;
    WorkRange *ranges;
    atomic_int status;
} Product;

typedef struct {
    char *block, *scratchpad, *tile;
    size_t kept_chunk_size; /* Zero if each chunk of x overwrites the previous one in the block. */
    size_t kept_row;        /* The first row of x that the block holds whole, or SIZE_MAX. */
    void *params;
    void *configured_kernel; /* The kernel for which this thread's hardware context is set. */
} Worker;

static size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

static size_t ceil_div(size_t a, size_t b) { return (a + b - 1) / b; }

static size_t whole_lines(size_t bytes) { return ceil_div(bytes, LINE_BYTES) * LINE_BYTES; }

static size_t tile_size(const TileJob *job) { return job->depth * job->columns * job->item_size; }

/* Each thread reuses its scratch memory, because new memory costs a fault for each page. The
 * allocation's first cache line holds its capacity. */
static char *thread_scratch(size_t bytes) {
    size_t *capacity = thread_block();
    if (!capacity || *capacity < bytes) {
        free_aligned(capacity);
        capacity = allocate_aligned(LINE_BYTES, LINE_BYTES + bytes);
        set_thread_block(capacity);
        if (!capacity)
            return NULL;
        *capacity = bytes;
    }
    return (char *)capacity + LINE_BYTES;
}

/* Copies one chunk of a block of x, and pads each row with zeros to the tile's depth. */
VECTORIZED static void copy_block(const TileJob *job, char *block, const char *x, size_t row,
                                  size_t chunk) {
    size_t rows = min_size(job->rows, job->m - row);
    size_t used = min_size(job->depth, job->k - chunk * job->depth) * job->item_size;
    size_t padded = job->depth * job->item_size;
    for (size_t i = 0; i < rows; i++) {
        char *restrict target = block + i * job->block_stride;
        memcpy(target, x + i * job->x_stride, used);
        memset(target + used, 0, padded - used);
        if (job->shifts_x)
            for (size_t j = 0; j < padded; j++)
                target[j] ^= (char)0x80;
    }
}

/* Starts a tile's sums from the compensation for operands that were shifted by 128. */
VECTORIZED static void start_sums(const Product *product, uint32_t *sums, size_t row,
                                  size_t column) {
    const uint32_t *by_column = (uint32_t *)product->operands[TILE_COLUMN_COMPENSATION];
    const uint32_t *by_row = (uint32_t *)product->operands[TILE_ROW_COMPENSATION];
    const TileJob *job = product->job;
    size_t rows = min_size(job->rows, job->m - row);
    size_t columns = min_size(job->columns, job->n - column);
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < columns; j++)
            sums[i * job->n + j] =
                (by_column ? by_column[column + j] : 0) + (by_row ? by_row[row + i] : 0);
}

static const char *find_tile(const Product *product, size_t chunk, size_t panel) {
    const TileJob *job = product->job;
    return product->operands[TILE_WEIGHTS] + chunk * job->chunk_stride + panel * job->panel_stride;
}

static int pack_tile(const Product *product, size_t chunk, size_t panel, char *target) {
    const TileJob *job = product->job;
    bool is_k_tail = job->k - chunk * job->depth < job->depth;
    bool is_n_tail = job->n - panel * job->columns < job->columns;
    if (is_k_tail || is_n_tail)
        memset(target, 0, tile_size(job));
    void *transform = job->transforms[is_k_tail][is_n_tail];
    return job->transform(transform, find_tile(product, chunk, panel), target);
}

/* Multiplies `a`, which is one chunk of a block of x, by one tile of the weights. */
static int multiply_tile(const Product *product, Worker *worker, const char *a, size_t row,
                         size_t chunk, size_t panel) {
    static const int64_t offsets[2] = {0, 0};
    const TileJob *job = product->job;
    char *const *operands = product->operands;
    const char *b = find_tile(product, chunk, panel);
    if (job->transforms[0][0]) {
        int status = pack_tile(product, chunk, panel, worker->tile);
        if (status)
            return status;
        b = worker->tile;
    }

    size_t column = panel * job->columns;
    size_t item = row * job->n + column;
    char *sums = operands[operands[TILE_SUMS] ? TILE_SUMS : TILE_OUT] + item * sizeof(uint32_t);
    bool compensates = operands[TILE_COLUMN_COMPENSATION] || operands[TILE_ROW_COMPENSATION];
    if (compensates && chunk == 0)
        start_sums(product, (uint32_t *)sums, row, column);

    bool is_last = chunk == product->chunks - 1;
    bool is_m_tail = job->m - row < job->rows;
    bool is_n_tail = job->n - column < job->columns;
    void *kernel = job->kernels[chunk > 0 || compensates][is_last][is_m_tail][is_n_tail];
    if (kernel != worker->configured_kernel) {
        worker->configured_kernel = kernel;
        int status = job->set_hw_context(kernel);
        if (status)
            return status;
    }
    if (!is_last || !job->has_post_ops)
        return job->execute(kernel, a, b, offsets, sums, worker->scratchpad);

    if (operands[TILE_SCALES])
        job->set_b_scales(worker->params, operands[TILE_SCALES] + column * sizeof(float));
    /* oneDNN keeps the address of `bias`, so the variable must last until the kernel has run. */
    const void *bias = operands[TILE_BIAS] ? operands[TILE_BIAS] + column * sizeof(float) : NULL;
    if (bias)
        job->set_post_ops_args(worker->params, &bias);
    char *out = operands[TILE_OUT] + item * job->out_item_size;
    return job->execute_postops(kernel, a, b, offsets, sums, out, worker->scratchpad,
                                worker->params);
}

/* Multiplies the block of x that starts at `row` by the panels from `first` up to `end`. */
static int multiply_block(const Product *product, Worker *worker, size_t row, size_t first,
                          size_t end) {
    const TileJob *job = product->job;
    int status = 0;
    for (size_t chunk = 0; chunk < product->chunks && !status; chunk++) {
        char *x =
            product->operands[TILE_X] + row * job->x_stride + chunk * job->depth * job->item_size;
        char *a = job->block_stride ? worker->block + chunk * worker->kept_chunk_size : x;
        if (job->block_stride && worker->kept_row != row)
            copy_block(job, a, x, row, chunk);
        for (size_t panel = first; panel < end && !status; panel++)
            status = multiply_tile(product, worker, a, row, chunk, panel);
    }
    if (job->keeps_block)
        worker->kept_row = row;
    return status;
}

/* A work item is one panel of one block of rows. In a job that only packs, it is one tile. */
static int run_items(const Product *product, Worker *worker, size_t item, size_t end) {
    const TileJob *job = product->job;
    int status = 0;
    while (item < end && !status) {
        size_t index = item / product->panels;
        size_t panel = item % product->panels;
        size_t count = job->m ? min_size(end - item, product->panels - panel) : 1;
        if (job->m)
            status = multiply_block(product, worker, index * job->rows, panel, panel + count);
        else
            status = pack_tile(product, index, panel,
                               product->operands[TILE_OUT] + item * tile_size(job));
        item += count;
    }
    return status;
}

static int set_up_worker(const Product *product, Worker *worker) {
    const TileJob *job = product->job;
    size_t block_size = whole_lines(job->rows * job->block_stride);
    if (job->keeps_block) {
        worker->kept_chunk_size = block_size;
        block_size *= product->chunks;
    }
    size_t scratchpad_size = whole_lines(job->scratchpad_size);
    size_t packed_size = job->transforms[0][0] ? whole_lines(tile_size(job)) : 0;
    worker->block = thread_scratch(block_size + scratchpad_size + packed_size);
    if (!worker->block)
        return (int)job->out_of_memory_status;
    worker->scratchpad = worker->block + block_size;
    worker->tile = worker->scratchpad + scratchpad_size;
    return job->has_post_ops ? job->create_params(&worker->params) : 0;
}

/* A worker starts with its own range, whose weights may still be in its cache. Then it steals
 * from the other workers' ranges. */
static void run_worker(Product *product, size_t index) {
    const TileJob *job = product->job;
    Worker worker = {.kept_row = SIZE_MAX};
    int status = job->m ? set_up_worker(product, &worker) : 0;
    for (size_t turn = 0; turn < job->workers; turn++) {
        WorkRange *range = &product->ranges[(index + turn) % job->workers];
        while (!status && atomic_load(&range->next) < range->end) {
            size_t first = atomic_fetch_add(&range->next, job->grain_size);
            size_t end = min_size(first + job->grain_size, range->end);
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

int multiply_tiles(const TileJob *job, char *operands[TILE_OPERANDS]) {
    Product product = {.job = job, .operands = operands};
    product.panels = ceil_div(job->n, job->columns);
    product.chunks = ceil_div(job->k, job->depth);
    size_t items = product.panels * (job->m ? ceil_div(job->m, job->rows) : product.chunks);
    if (job->workers == 1) {
        WorkRange everything = {.end = items};
        product.ranges = &everything;
        run_worker(&product, 0);
        return atomic_load(&product.status);
    }
    product.ranges = allocate_aligned(_Alignof(WorkRange), job->workers * sizeof(WorkRange));
    if (!product.ranges)
        return (int)job->out_of_memory_status;
    for (size_t i = 0; i < job->workers; i++) {
        atomic_init(&product.ranges[i].next, items * i / job->workers);
        product.ranges[i].end = items * (i + 1) / job->workers;
    }
    job->parallel(run_team_member, &product, (unsigned)job->team_size, 0);
    free_aligned(product.ranges);
    return atomic_load(&product.status);
}
