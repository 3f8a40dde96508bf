/* oneDNN's calls, made from C. Python gives the functions and the handles. */

/* set_hw_context, execute, kernel, a, b, offsets, c, scratchpad */
int brgemm(long count, void **p) {
    int (*execute)(void *, void *, void *, void *, void *, void *) = p[1];
    int failed = ((int (*)(void *))p[0])(p[2]);
    while (count--) failed |= execute(p[2], p[3], p[4], p[5], p[6], p[7]);
    return failed;
}
