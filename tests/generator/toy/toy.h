/* A small API of our own, for the generator's tests. */
#include <stddef.h>
#include <stdint.h>

#define TOY_LIMIT 4

typedef enum { TOY_OK = 0, TOY_FULL = 1, TOY_BAD = -1 } toy_status_t;
typedef struct toy_jar_s *toy_jar_t;
typedef struct { int32_t count; int32_t spare; double total; } toy_tally_t;
typedef struct { uint8_t bytes[8]; } toy_label_t;

toy_status_t toy_jar_create(const char *name, toy_jar_t *jar);
void toy_jar_destroy(toy_jar_t jar);
toy_status_t toy_jar_add(toy_jar_t jar, size_t count, const double *values, uint32_t *taken);
toy_status_t toy_jar_tally(toy_jar_t jar, toy_tally_t *tally);
int toy_live_jars(void);
void toy_scribble(void *memory);
