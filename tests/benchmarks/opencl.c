/* The work of the first table, done from C. Each function gets its handles and sizes from Python. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { READ_WRITE = 1, USE_HOST_PTR = 8, COPY_HOST_PTR = 32, MAP_READ = 1, MAP_WRITE = 2, COMPUTE_UNITS = 0x1002 };

typedef int (*Transfer)(void *, void *, uint32_t, size_t, size_t, void *, uint32_t, void **, void **);

/* In the order of FUNCTIONS in from_c.py. */
static struct {
    int (*set)(void *, uint32_t, size_t, const void *);
    int (*launch)(void *, void *, uint32_t, size_t *, size_t *, size_t *, uint32_t, void **, void **);
    void *(*create)(void *, uint64_t, size_t, void *, int *);
    Transfer write, read;
    void *(*map)(void *, void *, uint32_t, uint64_t, size_t, size_t, uint32_t, void **, void **, int *);
    int (*unmap)(void *, void *, void *, uint32_t, void **, void **);
    int (*mark)(void *, void **), (*wait)(uint32_t, void **), (*flush)(void *), (*finish)(void *);
    int (*release_event)(void *), (*release_buffer)(void *);
    int (*ask)(void *, uint32_t, size_t, void *, size_t *);
    int (*lend)(void *, uint32_t, void *);
    void *(*slice)(void *, uint64_t, uint32_t, const size_t *, int *);
} cl;

void use_functions(void **functions) { memcpy(&cl, functions, sizeof cl); }

/* Unlike | it keeps the order of the calls. */
#define TRY(call) if (call) return 1

/* queue, kernel, whether to have an event, three buffers. Every argument differs from the one before. */
int five(long count, void **p) {
    size_t size = 64;
    for (void *event; count--;) {
        int turn = count & 1, n = 64 - turn;
        float a = 2 + turn;
        TRY(cl.set(p[1], 0, 8, p + 3 + turn) || cl.set(p[1], 1, 8, p + 4 + turn) || cl.set(p[1], 2, 8, p + (turn ? 3 : 5)) ||
            cl.set(p[1], 3, 4, &a) || cl.set(p[1], 4, 4, &n));
        TRY(cl.launch(p[0], p[1], 1, NULL, &size, &size, 0, NULL, p[2] ? &event : NULL));
        TRY(p[2] && cl.release_event(event));
    }
    return 0;
}

/* queue, kernel, whether to have events, a slice's bytes, the count of steps, the steps of launchers.py */
int launches(long count, void **p) {
    enum { BYTES, SVM, SLICE, LAUNCH, REGION = 0x1220, MOST_SLICES = 16 };
    const struct { size_t what, index, size; void *address; } *steps = p[5], *step;
    void *slices[MOST_SLICES], *event;
    for (int made = 0; count--;)
        for (step = steps; step < steps + (size_t)p[4]; step++) {
            if (step->what == BYTES) {
                TRY(cl.set(p[1], step->index, step->size, step->address));
            } else if (step->what == SVM) {
                TRY(cl.lend(p[1], step->index, step->address));
            } else if (step->what == SLICE) {
                slices[made] = cl.slice(step->address, 0, REGION, (size_t[]){step->size, (size_t)p[3]}, NULL);
                TRY(!slices[made] || cl.set(p[1], step->index, sizeof *slices, slices + made++));
            } else {
                TRY(cl.launch(p[0], p[1], step->index, NULL, (size_t *)step->size, step->address, 0, NULL, p[2] ? &event : NULL));
                TRY(p[2] && cl.release_event(event));
                while (made) TRY(cl.release_buffer(slices[--made]));
            }
        }
    return 0;
}

static int saxpy(void *queue, void *kernel, void *x, void *y, size_t items) {
    float a = 2;
    return cl.set(kernel, 0, 8, &x) || cl.set(kernel, 1, 8, &y) || cl.set(kernel, 2, 4, &a) ||
           cl.launch(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}

/* queue, kernel, items, two buffers */
int on_buffers(long count, void **p) {
    while (count--) TRY(saxpy(p[0], p[1], p[3], p[4], (size_t)p[2]) || cl.finish(p[0]));
    return 0;
}

/* queue, kernel, items, two arrays, two buffers */
int reused(long count, void **p) {
    for (size_t nbytes = 4 * (size_t)p[2]; count--;)
        TRY(cl.write(p[0], p[5], 0, 0, nbytes, p[3], 0, NULL, NULL) || cl.write(p[0], p[6], 0, 0, nbytes, p[4], 0, NULL, NULL) ||
            saxpy(p[0], p[1], p[5], p[6], (size_t)p[2]) || cl.read(p[0], p[6], 1, 0, nbytes, p[4], 0, NULL, NULL));
    return 0;
}

/* queue, kernel, items, two arrays, context */
int in_place(long count, void **p) {
    for (size_t nbytes = 4 * (size_t)p[2]; count--;) {
        void *x = cl.create(p[5], READ_WRITE | USE_HOST_PTR, nbytes, p[3], NULL), *mapped;
        void *y = cl.create(p[5], READ_WRITE | USE_HOST_PTR, nbytes, p[4], NULL);
        TRY(saxpy(p[0], p[1], x, y, (size_t)p[2]) || !(mapped = cl.map(p[0], y, 1, MAP_READ, 0, nbytes, 0, NULL, NULL, NULL)) ||
            cl.unmap(p[0], y, mapped, 0, NULL, NULL) || cl.release_buffer(x) || cl.release_buffer(y));
    }
    return 0;
}

/* queue, kernel, items, two arrays. It is for a device that reaches all of the host's memory. */
int lent(long count, void **p) {
    size_t items = (size_t)p[2];
    for (float a = 2; count--;)
        TRY(cl.lend(p[1], 0, p[3]) || cl.lend(p[1], 1, p[4]) || cl.set(p[1], 2, 4, &a) ||
            cl.launch(p[0], p[1], 1, NULL, &items, NULL, 0, NULL, NULL) || cl.finish(p[0]));
    return 0;
}

/* context */
int create(long count, void **p) {
    while (count--) TRY(cl.release_buffer(cl.create(p[0], READ_WRITE, 4096, NULL, NULL)));
    return 0;
}

/* device */
int ask(long count, void **p) {
    for (uint32_t units; count--;) TRY(cl.ask(p[0], COMPUTE_UNITS, sizeof units, &units, NULL));
    return 0;
}

/* queue */
int marker(long count, void **p) {
    for (void *event; count--;) TRY(cl.mark(p[0], &event) || cl.wait(1, &event) || cl.release_event(event));
    return 0;
}

/* queue, buffer, array */
int write_4_kb(long count, void **p) {
    while (count--) TRY(cl.write(p[0], p[1], 1, 0, 4096, p[2], 0, NULL, NULL));
    return 0;
}

/* queue, buffer */
int map_4_kb(long count, void **p) {
    for (float *mapped; count--;) {
        TRY(!(mapped = cl.map(p[0], p[1], 1, MAP_WRITE, 0, 4096, 0, NULL, NULL, NULL)));
        for (int i = 0; i < 1024; i++) mapped[i] = 1;
        TRY(cl.unmap(p[0], p[1], mapped, 0, NULL, NULL));
    }
    return 0;
}

/* queue, kernel, cells, steps, context, the first state, the result */
int solver(long count, void **p) {
    size_t size = (size_t)p[2], steps = (size_t)p[3];
    for (int cells = size; count--;) {
        void *states[] = {cl.create(p[4], READ_WRITE | COPY_HOST_PTR, 4 * size, p[5], NULL),
                          cl.create(p[4], READ_WRITE, 4 * size, NULL, NULL)};
        for (size_t step = 0; step < steps; step++)
            TRY(cl.set(p[1], 0, 8, states + step % 2) || cl.set(p[1], 1, 8, states + 1 - step % 2) || cl.set(p[1], 2, 4, &cells) ||
                cl.launch(p[0], p[1], 1, NULL, &size, NULL, 0, NULL, NULL));
        TRY(cl.read(p[0], states[steps % 2], 1, 0, 4 * size, p[6], 0, NULL, NULL) || cl.release_buffer(states[0]) ||
            cl.release_buffer(states[1]));
    }
    return 0;
}

/* two queues, kernel, items, chunks, two stages, the total, zeros, the chunks' data, the result */
int pipeline(long count, void **p) {
    size_t items = (size_t)p[3], nbytes = 4 * items;
    for (float a = 1; count--;) {
        void *used[2] = {0}, *sent;
        TRY(cl.write(p[1], p[7], 1, 0, nbytes, p[8], 0, NULL, NULL) || cl.set(p[2], 1, 8, p + 7) || cl.set(p[2], 2, 4, &a));
        for (size_t turn = 0; turn < (size_t)p[4]; turn++) {
            void **stage = p + 5 + turn % 2, **last = used + turn % 2;
            TRY(cl.write(p[0], *stage, 0, 0, nbytes, (char *)p[9] + turn * nbytes, !!*last, *last ? last : NULL, &sent) ||
                cl.flush(p[0]) || (*last && cl.release_event(*last)) || cl.set(p[2], 0, 8, stage) ||
                cl.launch(p[1], p[2], 1, NULL, &items, NULL, 1, &sent, last) || cl.flush(p[1]) || cl.release_event(sent));
        }
        TRY(cl.read(p[1], p[7], 1, 0, nbytes, p[10], 0, NULL, NULL) || cl.release_event(used[0]) || cl.release_event(used[1]));
    }
    return 0;
}
