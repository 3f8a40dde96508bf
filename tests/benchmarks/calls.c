/* Level Zero's and oneDNN's calls, made from C. Each gets its functions and handles from Python. */
#include <stddef.h>
#include <stdint.h>

typedef int (*Setter)(void *, uint32_t, size_t, const void *);

/* Every argument differs from that of the launch before. */
static int set_all(Setter set, void *kernel, void **memory, int turn) {
    float a = 2 + turn;
    int n = 64 - turn;
    return set(kernel, 0, 8, &memory[turn]) | set(kernel, 1, 8, &memory[1 + turn]) |
           set(kernel, 2, 8, &memory[turn ? 0 : 2]) | set(kernel, 3, 4, &a) | set(kernel, 4, 4, &n);
}

/* set, append, list, kernel, three allocations */
int level_zero(long count, void **p) {
    int (*append)(void *, void *, uint32_t *, void *, uint32_t, void *) = p[1], failed = 0;
    uint32_t groups[3] = {1, 1, 1};
    while (count--) failed |= set_all(p[0], p[3], p + 4, count & 1) | append(p[2], p[3], groups, NULL, 0, NULL);
    return failed;
}

/* set_hw_context, execute, kernel, a, b, offsets, c, scratchpad */
int brgemm(long count, void **p) {
    int (*execute)(void *, void *, void *, void *, void *, void *) = p[1];
    int failed = ((int (*)(void *))p[0])(p[2]);
    while (count--) failed |= execute(p[2], p[3], p[4], p[5], p[6], p[7]);
    return failed;
}

static int until_ready(void **c) {
    int (*call)(void *, void *, void *, void *, void *, void *, void *, void *) = *c, status;
    while ((status = call(c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8])) == 1) {}
    return status;
}

/* Calls of up to eight integers and pointers: each is its function and eight words, until a null. */
int each(long count, void **p) {
    int failed = 0;
    while (count--)
        for (void **c = p; *c; c += 9)
            failed |= until_ready(c);
    return failed;
}
