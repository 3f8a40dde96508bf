/* The tile loop of matmul. Its twin is _multiply() in compute/tile_loop.py, which explains it. */

typedef struct {
    size_t set_hw_context, execute, release_hw_context;
    size_t kernels[2][2][2]; /* By whether it adds, has the last rows, and has the last columns. */
    size_t x, x_step, w, out, block, block_step, scratchpad;
    size_t m, n, k, item_size, block_rows, panel_columns, chunk, chunks, flip, starts_added;
    size_t first_row, end_row, first_panel, end_panel;
} Job;

static void copy_block(const Job *job, size_t row, size_t rows, size_t chunk) {
    size_t room = job->chunk * job->item_size, start = chunk * room, end = job->k * job->item_size;
    size_t used = start >= end ? 0 : end - start < room ? end - start : room;
    for (size_t i = 0; i < rows; i++) {
        uint8_t *restrict target = (uint8_t *)job->block + i * job->block_step;
        memcpy(target, (const char *)job->x + (row + i) * job->x_step + start, used);
        memset(target + used, 0, room - used);
        /* A flipped row is of bytes, and is padded to a multiple of eight of them. */
        for (size_t j = 0; job->flip && j < room / 8; j++) ((uint64_t *)target)[j] ^= 0x8080808080808080u;
    }
}

static int multiply(const Job *job) {
    int (*set_hw_context)(size_t) = (void *)job->set_hw_context;
    int (*execute)(size_t, size_t, size_t, const int64_t *, size_t, size_t) = (void *)job->execute;
    static const int64_t offsets[2];
    size_t tile_size = job->chunk * job->panel_columns * job->item_size, configured = 0;
    size_t panels = (job->n + job->panel_columns - 1) / job->panel_columns;
    int status = 0;
    for (size_t row = job->first_row; row < job->end_row && !status; row += job->block_rows) {
        int is_short = job->m - row < job->block_rows;
        for (size_t chunk = 0; chunk < job->chunks && !status; chunk++) {
            copy_block(job, row, is_short ? job->m - row : job->block_rows, chunk);
            for (size_t panel = job->first_panel; panel < job->end_panel && !status; panel++) {
                size_t column = panel * job->panel_columns;
                size_t kernel = job->kernels[chunk || job->starts_added][is_short][job->n - column < job->panel_columns];
                if (kernel != configured) status = set_hw_context(configured = kernel);
                if (!status)
                    status = execute(kernel, job->block, job->w + (chunk * panels + panel) * tile_size, offsets,
                                     job->out + (row * job->n + column) * 4, job->scratchpad);
            }
        }
    }
    ((int (*)(void))job->release_hw_context)();
    return status;
}

static PyObject *multiply_tiles(PyObject *module, PyObject *packed) {
    Job job;
    int status;
    if (!PyBytes_Check(packed) || PyBytes_Size(packed) != sizeof job)
        return PyErr_Format(PyExc_TypeError, "a job is %zu bytes", sizeof job);
    memcpy(&job, PyBytes_AsString(packed), sizeof job);
    Py_BEGIN_ALLOW_THREADS
    status = multiply(&job);
    Py_END_ALLOW_THREADS
    return PyLong_FromLong(status);
}
