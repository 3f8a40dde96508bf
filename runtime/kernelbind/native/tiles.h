/* The tile loop of matmul, on oneDNN's own OpenMP. Its twin is in compute/tile_loop.py, which explains it. */

typedef struct {
    void (*parallel)(void (*)(void *), void *, unsigned, unsigned);
    int (*thread_number)(void), (*team_size)(void);
    int (*set_hw_context)(void *), (*release_hw_context)(void);
    int (*execute)(void *, const void *, const void *, const int64_t *, void *, void *);
    int (*execute_postops)(void *, const void *, const void *, const int64_t *, void *, void *, void *, void *);
    int (*create_params)(void **), (*destroy_params)(void *);
    int (*set_scales)(void *, const void *), (*set_operands)(void *, const void **);
    int (*transform)(void *, const void *, void *);
    void *kernels[2][2][2][2]; /* By whether it adds, and has the last chunk, the last rows and the last columns. */
    void *transforms[2][2];    /* By whether it has the last chunk, and the last columns. */
    size_t m, n, k, item_size, out_item_size, rows, depth, columns;
    size_t x_step, block_step, chunk_step, panel_step, flip, has_post_ops, scratchpad_size, workers, team;
} Job;

enum { X, WEIGHTS, OUT, SUMS, SCALES, BIAS, COLUMN_TERMS, ROW_TERMS, OPERANDS };

typedef struct { const Job *job; char *at[OPERANDS]; _Atomic int status; } Product;

#define OUT_OF_MEMORY 1
#define ROUND_UP(bytes) (((bytes) + 63) & ~(size_t)63)

static pthread_key_t scratch_key;

static void create_scratch_key(void) { pthread_key_create(&scratch_key, free); }

/* Each thread keeps its own, since new memory costs a fault for each page. Its size stands first. */
static char *scratch(size_t bytes) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_scratch_key);
    size_t *found = pthread_getspecific(scratch_key);
    if (!found || *found < bytes) {
        free(found);
        if ((found = aligned_alloc(64, 64 + bytes))) *found = bytes;
        pthread_setspecific(scratch_key, found);
    }
    return found ? (char *)found + 64 : NULL;
}

static inline size_t least(size_t a, size_t b) { return a < b ? a : b; }

static inline size_t parts(size_t whole, size_t each) { return (whole + each - 1) / each; }

__attribute__((optimize("O3"))) static void copy_block(const Job *job, char *block, const char *x, size_t rows, size_t used) {
    size_t room = job->depth * job->item_size;
    for (size_t i = 0; i < rows; i++) {
        char *restrict target = block + i * job->block_step;
        memcpy(target, x + i * job->x_step, used);
        memset(target + used, 0, room - used);
        if (job->flip)
            for (size_t j = 0; j < room; j++) target[j] ^= (char)0x80;
    }
}

__attribute__((optimize("O3"))) static void start_sums(const Product *product, uint32_t *sums, size_t row, size_t rows, size_t column) {
    const uint32_t *of_columns = (uint32_t *)product->at[COLUMN_TERMS], *of_rows = (uint32_t *)product->at[ROW_TERMS];
    size_t n = product->job->n, columns = least(product->job->columns, n - column);
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < columns; j++) sums[i * n + j] = (of_columns ? of_columns[column + j] : 0) + (of_rows ? of_rows[row + i] : 0);
}

static int pack_tile(const Product *product, size_t chunk, size_t panel, char *tile) {
    const Job *job = product->job;
    int is_shallow = job->k - chunk * job->depth < job->depth, is_narrow = job->n - panel * job->columns < job->columns;
    if (is_shallow || is_narrow) memset(tile, 0, job->depth * job->columns * job->item_size);
    const char *source = product->at[WEIGHTS] + chunk * job->chunk_step + panel * job->panel_step;
    return job->transform(job->transforms[is_shallow][is_narrow], source, tile);
}

/* A unit is one panel of one block of rows. */
static int multiply_units(const Product *product, size_t first, size_t end, void *params) {
    static const int64_t offsets[2];
    const Job *job = product->job;
    char *const *at = product->at;
    size_t panels = parts(job->n, job->columns), chunks = parts(job->k, job->depth);
    size_t block_size = ROUND_UP(job->rows * job->block_step), scratchpad_size = ROUND_UP(job->scratchpad_size);
    size_t tile_size = job->transforms[0][0] ? ROUND_UP(job->depth * job->columns * job->item_size) : 0;
    char *block = scratch(block_size + scratchpad_size + tile_size), *scratchpad = block + block_size;
    int status = block ? 0 : OUT_OF_MEMORY, has_terms = at[COLUMN_TERMS] || at[ROW_TERMS];
    void *configured = NULL;
    for (size_t stop; first < end && !status; first = stop) {
        size_t row = first / panels * job->rows, rows = least(job->rows, job->m - row);
        stop = least(end, (first / panels + 1) * panels);
        for (size_t chunk = 0; chunk < chunks && !status; chunk++) {
            const char *a = at[X] + row * job->x_step + chunk * job->depth * job->item_size;
            if (job->block_step) copy_block(job, block, a, rows, least(job->depth, job->k - chunk * job->depth) * job->item_size), a = block;
            for (size_t panel = first % panels; panel <= (stop - 1) % panels && !status; panel++) {
                size_t column = panel * job->columns, item = row * job->n + column;
                int is_last = chunk == chunks - 1;
                void *kernel = job->kernels[chunk || has_terms][is_last][rows < job->rows][job->n - column < job->columns];
                char *b = at[WEIGHTS] + chunk * job->chunk_step + panel * job->panel_step, *sums = at[SUMS] + item * 4;
                if (tile_size) status = pack_tile(product, chunk, panel, b = scratchpad + scratchpad_size);
                if (has_terms && !chunk) start_sums(product, (uint32_t *)sums, row, rows, column);
                if (kernel != configured && !status) status = job->set_hw_context(configured = kernel);
                if (status) break;
                if (!(is_last && job->has_post_ops)) {
                    status = job->execute(kernel, a, b, offsets, sums, scratchpad);
                    continue;
                }
                const void *bias = at[BIAS] + column * 4;
                if (at[SCALES]) job->set_scales(params, at[SCALES] + column * 4);
                if (at[BIAS]) job->set_operands(params, &bias);
                status = job->execute_postops(kernel, a, b, offsets, sums, at[OUT] + item * job->out_item_size, scratchpad, params);
            }
        }
    }
    job->release_hw_context();
    return status;
}

/* Without rows it only packs, and then a unit is one tile. */
static void take_share(Product *product, size_t worker, size_t workers) {
    const Job *job = product->job;
    size_t panels = parts(job->n, job->columns), units = panels * (job->m ? parts(job->m, job->rows) : parts(job->k, job->depth));
    size_t first = units * worker / workers, end = units * (worker + 1) / workers;
    void *params = NULL;
    int status = job->has_post_ops ? job->create_params(&params) : 0;
    if (job->m && !status) status = multiply_units(product, first, end, params);
    for (; !job->m && first < end && !status; first++)
        status = pack_tile(product, first / panels, first % panels, product->at[OUT] + first * job->depth * job->columns * job->item_size);
    if (params) job->destroy_params(params);
    if (status) product->status = status;
}

/* Those of the team that are not needed only pass by: OpenMP ends the threads that a smaller team leaves over. */
static void work_in_team(void *product) {
    const Job *job = ((Product *)product)->job;
    size_t worker = job->thread_number(), workers = least(job->workers, job->team_size());
    if (worker < workers) take_share(product, worker, workers);
}

/* It gets a job's bytes, and then the operands as arrays or None. Python has checked them all. */
static PyObject *multiply_tiles(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    if (count < 1 || count > 1 + OPERANDS || !PyBytes_Check(arguments[0]) || PyBytes_Size(arguments[0]) != sizeof(Job))
        return PyErr_Format(PyExc_TypeError, "a job is %zu bytes", sizeof(Job));
    Product product = {(const Job *)PyBytes_AsString(arguments[0])};
    Py_buffer views[OPERANDS];
    int held = 0;
    for (int i = 0; i < count - 1 && !PyErr_Occurred(); i++)
        if (arguments[1 + i] != Py_None && !PyObject_GetBuffer(arguments[1 + i], &views[held], PyBUF_STRIDES))
            product.at[i] = views[held++].buf;
    if (!PyErr_Occurred()) {
        if (!product.at[SUMS]) product.at[SUMS] = product.at[OUT];
        Py_BEGIN_ALLOW_THREADS
        if (product.job->workers > 1) product.job->parallel(work_in_team, &product, product.job->team, 0);
        else take_share(&product, 0, 1);
        Py_END_ALLOW_THREADS
    }
    while (held) PyBuffer_Release(&views[--held]);
    return PyErr_Occurred() ? NULL : PyLong_FromLong(product.status);
}
