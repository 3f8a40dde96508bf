#include "toy.h"
#include <stdlib.h>

struct toy_jar_s { toy_tally_t tally; };
static int live;

toy_status_t toy_jar_create(const char *name, toy_jar_t *jar) {
    *jar = (toy_jar_t)1; /* Junk, which a binding must not destroy. */
    if (!*name) return TOY_BAD;
    *jar = calloc(1, sizeof **jar);
    live++;
    return TOY_OK;
}

void toy_jar_destroy(toy_jar_t jar) { free(jar); live--; }

toy_status_t toy_jar_add(toy_jar_t jar, size_t count, const double *values, uint32_t *taken) {
    for (*taken = 0; *taken < count; jar->tally.count++) {
        if (jar->tally.count == TOY_LIMIT) return TOY_FULL;
        jar->tally.total += values[(*taken)++];
    }
    return TOY_OK;
}

toy_status_t toy_jar_tally(toy_jar_t jar, toy_tally_t *tally) { *tally = jar->tally; return TOY_OK; }
int toy_live_jars(void) { return live; }
void toy_scribble(void *memory) { *(char *)memory = 1; }
