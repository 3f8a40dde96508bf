/* The tile loop of matmul, on oneDNN's own OpenMP. Its twin is in compute/tile_loop.py, which explains it. */

typedef struct {
    void (*parallel)(void (*)(void *), void *, unsigned, unsigned);
    int (*thread_number)(void);
    int (*set_hw_context)(void *), (*release_hw_context)(void);
    int (*execute)(void *, const void *, const void *, const int64_t *, void *, void *);
    int (*execute_postops)(void *, const void *, const void *, const int64_t *, void *, void *, void *, void *);
    int (*create_params)(void **), (*destroy_params)(void *);
    int (*set_scales)(void *, const void *), (*set_operands)(void *, const void **);
    int (*transform)(void *, const void *, void *);
    void *kernels[2][2][2][2]; /* By whether it adds, and has the last chunk, the last rows and the last columns. */
    void *transforms[2][2];    /* By whether it has the last chunk, and the last columns. */
    size_t m, n, k, item_size, out_item_size, rows, depth, columns;
    size_t x_step, block_step, chunk_step, panel_step, flip, has_post_ops, scratchpad_size;
    size_t keeps_block, piece, workers, team;
} Job;

enum { X, WEIGHTS, OUT, SUMS, SCALES, BIAS, COLUMN_TERMS, ROW_TERMS, OPERANDS };

/* The units that nobody has taken yet, of those that are one worker's. Each has its own cache lines. */
typedef struct { _Alignas(128) _Atomic size_t next; size_t end; } Share;

typedef struct { const Job *job; Share *shares; char *at[OPERANDS]; _Atomic int status; } Product;

typedef struct {
    char *block, *scratchpad, *tile;
    void *params, *configured;
    size_t kept_row;
} Worker;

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

static inline size_t chunk_size(const Job *job) { return ROUND_UP(job->rows * job->block_step); }

/* A unit is one panel of one block of rows. */
static int multiply_units(const Product *product, Worker *own, size_t first, size_t end) {
    static const int64_t offsets[2];
    const Job *job = product->job;
    char *const *at = product->at;
    size_t panels = parts(job->n, job->columns), chunks = parts(job->k, job->depth);
    int status = 0, has_terms = at[COLUMN_TERMS] || at[ROW_TERMS];
    for (size_t stop; first < end && !status; first = stop) {
        size_t row = first / panels * job->rows, rows = least(job->rows, job->m - row);
        stop = least(end, (first / panels + 1) * panels);
        for (size_t chunk = 0; chunk < chunks && !status; chunk++) {
            char *x = at[X] + row * job->x_step + chunk * job->depth * job->item_size;
            char *a = job->block_step ? own->block + job->keeps_block * chunk * chunk_size(job) : x;
            if (a != x && own->kept_row != row) copy_block(job, a, x, rows, least(job->depth, job->k - chunk * job->depth) * job->item_size);
            for (size_t panel = first % panels; panel <= (stop - 1) % panels && !status; panel++) {
                size_t column = panel * job->columns, item = row * job->n + column;
                int is_last = chunk == chunks - 1;
                void *kernel = job->kernels[chunk || has_terms][is_last][rows < job->rows][job->n - column < job->columns];
                char *b = at[WEIGHTS] + chunk * job->chunk_step + panel * job->panel_step, *sums = at[SUMS] + item * 4;
                if (job->transforms[0][0]) status = pack_tile(product, chunk, panel, b = own->tile);
                if (has_terms && !chunk) start_sums(product, (uint32_t *)sums, row, rows, column);
                if (kernel != own->configured && !status) status = job->set_hw_context(own->configured = kernel);
                if (status) break;
                if (!(is_last && job->has_post_ops)) {
                    status = job->execute(kernel, a, b, offsets, sums, own->scratchpad);
                    continue;
                }
                const void *bias = at[BIAS] + column * 4;
                if (at[SCALES]) job->set_scales(own->params, at[SCALES] + column * 4);
                if (at[BIAS]) job->set_operands(own->params, &bias);
                status = job->execute_postops(kernel, a, b, offsets, sums, at[OUT] + item * job->out_item_size, own->scratchpad, own->params);
            }
        }
        if (job->keeps_block) own->kept_row = row;
    }
    return status;
}

/* Without rows a job only packs, and then a unit is one tile. */
static int pack_units(const Product *product, Worker *unused, size_t first, size_t end) {
    const Job *job = product->job;
    size_t panels = parts(job->n, job->columns), tile_size = job->depth * job->columns * job->item_size;
    int status = 0;
    for (; first < end && !status; first++) status = pack_tile(product, first / panels, first % panels, product->at[OUT] + first * tile_size);
    return status;
}

static int equip(const Job *job, Worker *own) {
    size_t block_size = chunk_size(job) * (job->keeps_block ? parts(job->k, job->depth) : 1);
    size_t scratchpad_size = ROUND_UP(job->scratchpad_size);
    size_t tile_size = job->transforms[0][0] ? ROUND_UP(job->depth * job->columns * job->item_size) : 0;
    if (!(own->block = scratch(block_size + scratchpad_size + tile_size))) return OUT_OF_MEMORY;
    own->scratchpad = own->block + block_size, own->tile = own->scratchpad + scratchpad_size;
    return job->has_post_ops ? job->create_params(&own->params) : 0;
}

/* It starts with its own share, whose weights may still be in its cache, and goes on to help the others. */
static void work(Product *product, size_t worker) {
    const Job *job = product->job;
    Worker own = {.kept_row = SIZE_MAX};
    int status = job->m ? equip(job, &own) : 0;
    for (size_t turn = 0, first; turn < job->workers; turn++) {
        Share *share = &product->shares[(worker + turn) % job->workers];
        while (!status && share->next < share->end && (first = atomic_fetch_add(&share->next, job->piece)) < share->end)
            status = (job->m ? multiply_units : pack_units)(product, &own, first, least(first + job->piece, share->end));
    }
    if (own.configured) job->release_hw_context();
    if (own.params) job->destroy_params(own.params);
    if (status) product->status = status;
}

/* Those of the team that are not needed only pass by: OpenMP ends the threads that a smaller team leaves over. */
static void work_in_team(void *product) {
    const Job *job = ((Product *)product)->job;
    size_t worker = job->thread_number();
    if (worker < job->workers) work(product, worker);
}

static void share_out(Product *product) {
    const Job *job = product->job;
    size_t units = parts(job->n, job->columns) * (job->m ? parts(job->m, job->rows) : parts(job->k, job->depth));
    Share shares[job->workers];
    for (size_t i = 0; i < job->workers; i++)
        atomic_init(&shares[i].next, units * i / job->workers), shares[i].end = units * (i + 1) / job->workers;
    product->shares = shares;
    if (job->workers > 1) job->parallel(work_in_team, product, job->team, 0);
    else work(product, 0);
}

/* The start of a NumPy array, as its ABI fixes it. The buffer protocol would show in a small product. */
typedef struct { PyObject_HEAD char *data; } NumPyArray;

/* It gets a job's bytes, and then the operands as NumPy's arrays or None. Python has checked them all. */
static PyObject *multiply_tiles(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    if (count < 1 || count > 1 + OPERANDS || !PyBytes_Check(arguments[0]) || PyBytes_Size(arguments[0]) != sizeof(Job))
        return PyErr_Format(PyExc_TypeError, "a job is %zu bytes", sizeof(Job));
    Product product = {(const Job *)PyBytes_AsString(arguments[0])};
    for (int i = 0; i < count - 1; i++)
        if (arguments[1 + i] != Py_None) product.at[i] = ((NumPyArray *)arguments[1 + i])->data;
    if (!product.at[SUMS]) product.at[SUMS] = product.at[OUT];
    Py_BEGIN_ALLOW_THREADS
    share_out(&product);
    Py_END_ALLOW_THREADS
    return PyLong_FromLong(product.status);
}
