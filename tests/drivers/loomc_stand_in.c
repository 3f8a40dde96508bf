/* A stand-in for libloomc. It compiles nothing: it gives back what a test has put in the
   variables below, and counts what the binding creates and frees. */
#include "loomc.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int live_objects, live_statuses, live_blocks, overlaps;
int next_failure;         /* The code of the next call that can fail. */
int parse_fails;          /* Parsing gives a failed result with one diagnostic. */
char printed_module[512]; /* What any module prints as. */
uint32_t config_values[11];
uint64_t argument_bits[16];

typedef struct { int references; char *bytes, *name; size_t size; } object;

static void *create(const void *bytes, size_t size, loomc_string_view_t name) {
    object *made = malloc(sizeof *made);
    *made = (object){1, memcpy(malloc(size + 1), bytes ?: "", size), strndup(name.data ?: "", name.size), size};
    __atomic_add_fetch(&live_objects, 1, __ATOMIC_SEQ_CST);
    return made;
}

static void release(object *gone) {
    if (!gone || __atomic_sub_fetch(&gone->references, 1, __ATOMIC_SEQ_CST)) return;
    memset(gone->bytes, '?', gone->size);
    free(gone->bytes), free(gone->name), free(gone);
    __atomic_sub_fetch(&live_objects, 1, __ATOMIC_SEQ_CST);
}

#define NOTHING create(NULL, 0, (loomc_string_view_t){0})
#define COUNTED(type) \
    void loomc_##type##_retain(object *o) { __atomic_add_fetch(&o->references, 1, __ATOMIC_SEQ_CST); } \
    void loomc_##type##_release(object *o) { release(o); }
COUNTED(context) COUNTED(workspace) COUNTED(source) COUNTED(module) COUNTED(result)
COUNTED(byte_sequence) COUNTED(launch_config_program)

/* Odd codes get a record with a message, and even ones are bare. */
static loomc_status_t outcome(void) {
    uintptr_t code = next_failure;
    next_failure = 0;
    if (!(code & 1)) return (loomc_status_t)code;
    live_statuses++;
    return (loomc_status_t)((uintptr_t)strcpy(aligned_alloc(32, 32), "scripted, and then junk") | code);
}

static char *record(loomc_status_t status) { return (char *)((uintptr_t)status & ~(uintptr_t)31); }

loomc_string_view_t loomc_status_message(loomc_status_t status) {
    return (loomc_string_view_t){record(status), record(status) ? strlen("scripted") : 0};
}

void loomc_status_free(loomc_status_t status) {
    if (record(status)) free(memset(record(status), '?', 32)), live_statuses--;
}

#define MAY_FAIL for (loomc_status_t failure = outcome(); failure;) return failure

static loomc_status_t control(void *self, uint32_t command, const void *params, void **memory) {
    return NULL;
}

loomc_allocator_t loomc_allocator_system(void) { return (loomc_allocator_t){&live_blocks, control}; }

void loomc_allocator_free(loomc_allocator_t allocator, void *memory) {
    free(memory), --*(int *)allocator.self;
}

loomc_status_t loomc_context_create(const void *options, loomc_allocator_t allocator, void **out) {
    *out = (void *)8; /* Junk, which a binding must not release. */
    MAY_FAIL;
    return *out = NOTHING, NULL;
}

loomc_status_t loomc_workspace_create(const void *options, loomc_allocator_t allocator, void **out) {
    return *out = NOTHING, NULL;
}

loomc_status_t loomc_source_create(const loomc_source_options_t *options,
                                   loomc_allocator_t allocator, void **out) {
    if (options->type != LOOMC_STRUCTURE_TYPE_SOURCE_OPTIONS || options->structure_size != 88 ||
        options->storage != LOOMC_SOURCE_STORAGE_COPY || allocator.ctl != control)
        return (loomc_status_t)LOOMC_STATUS_INTERNAL;
    return *out = create(options->contents.data, options->contents.data_length, options->identifier), NULL;
}

loomc_string_view_t loomc_source_identifier(object *o) {
    return (loomc_string_view_t){o->name, strlen(o->name)};
}

loomc_byte_span_t loomc_source_contents(object *o) { return (loomc_byte_span_t){(void *)o->bytes, o->size}; }

loomc_status_t loomc_module_deserialize_from_source(void *context, void *workspace, object *source,
                                                    const void *options, loomc_allocator_t allocator,
                                                    void **module, void **result) {
    static const loomc_diagnostic_related_location_t related = {{"herexx", 4}, {.start_line = 9}};
    loomc_diagnostic_t diagnostic = {
        LOOMC_DIAGNOSTIC_SEVERITY_ERROR, {"X/1xx", 3}, {"brokenxx", 6}, {0},
        {(void *)source, 4, 5, 2, 3, 2, 4}, &related, 1};
    *module = parse_fails ? NULL : NOTHING;
    return *result = create(&diagnostic, parse_fails * sizeof diagnostic, (loomc_string_view_t){0}), NULL;
}

bool loomc_result_succeeded(object *result) { return !result->size; }
loomc_result_state_t loomc_result_state(object *result) { return result->size != 0; }
size_t loomc_result_diagnostic_count(object *result) { return result->size != 0; }
void *loomc_result_diagnostic_at(object *result, size_t i) { return result->size && !i ? result->bytes : NULL; }

loomc_status_t loomc_module_serialize_to_source(void *module, const void *options,
                                                loomc_allocator_t allocator, void **out) {
    return *out = create(printed_module, strlen(printed_module), (loomc_string_view_t){0}), NULL;
}

loomc_status_t loomc_byte_sequence_create_copy(loomc_byte_span_t span, loomc_allocator_t allocator,
                                               void **out) {
    return *out = create(span.data, span.data_length, (loomc_string_view_t){0}), NULL;
}

loomc_status_t loomc_byte_sequence_clone(object *o, loomc_allocator_t allocator, loomc_byte_span_t *out) {
    *out = (loomc_byte_span_t){o->size ? memcpy(malloc(o->size), o->bytes, o->size) : NULL, o->size};
    *(int *)allocator.self += o->size != 0;
    return NULL;
}

loomc_status_t loomc_launch_config_program_load(const loomc_artifact_t *artifact,
                                                loomc_allocator_t allocator, void **out) {
    return *out = NOTHING, NULL;
}

loomc_status_t loomc_launch_config_program_lookup_function(void *program, loomc_string_view_t name,
                                                           loomc_launch_config_function_t *out) {
    return out->value = name.size, NULL;
}

#ifdef OLDER_GENERATION
loomc_status_t loomc_module_evaluate_launch_config(void) { return NULL; }
#else
loomc_status_t loomc_launch_config_program_invoke(void *program, loomc_launch_config_function_t function,
                                                  const uint64_t *bits, size_t count,
                                                  loomc_launch_config_t *config) {
    static int inside;
    if (config->type != 34 || config->structure_size != 72 || config->next || count > 15)
        return (loomc_status_t)LOOMC_STATUS_INTERNAL;
    MAY_FAIL;
    overlaps += __atomic_add_fetch(&inside, 1, __ATOMIC_SEQ_CST) > 1;
    argument_bits[0] = function.value;
    if (count) memcpy(argument_bits + 1, bits, count * sizeof *bits);
    /* By offset, as upstream documents them, and not through the spec's own struct. */
    memcpy((char *)config + 24, config_values, 10 * sizeof(uint32_t));
    *(uint64_t *)((char *)config + 64) = (uint64_t)config_values[10] << 16;
    usleep(100);
    __atomic_sub_fetch(&inside, 1, __ATOMIC_SEQ_CST);
    return NULL;
}
#endif
