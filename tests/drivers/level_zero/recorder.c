#include "recorder.h"
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum mode mode;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static FILE *stream;
static char *text_of_log;
static size_t size_of_log;
static const char *separator = "";
static char scripted_function[128];
static uint32_t scripted_status, shortage_status, counter;
static int is_short;
static size_t item_count = 2, later_item_count = 2;

__attribute__((constructor)) static void start(void) {
    mode = getenv("KERNELBIND_TEST_DRIVER") ? RECORD : EXECUTE;
}

EXPORT void go_idle(void) { mode = IDLE; }

/* Returns one line of JSON for each call since the last time. */
EXPORT const char *take_log(void) {
    static char *taken;
    free(taken);
    taken = NULL;
    if (stream) fclose(stream), taken = text_of_log;
    stream = NULL;
    return taken ? taken : "";
}

/* The next call of this function writes its outputs as usual, and then returns this status. */
EXPORT void script_status(const char *function, uint32_t status) {
    snprintf(scripted_function, sizeof scripted_function, "%s", function);
    scripted_status = status;
}

/* The next call that lists things has `first` of them, and those after it `later`. */
EXPORT void script_count(size_t first, size_t later) { item_count = first, later_item_count = later; }

EXPORT void script_shortage(uint32_t status) { shortage_status = status; }

static void say(const char *format, ...) {
    if (mode != RECORD) return;
    if (!stream) stream = open_memstream(&text_of_log, &size_of_log);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
}

static void separate(void) { say("%s", separator); separator = ","; }

void open_part(const char *bracket) { separate(); say("%s", bracket); separator = ""; }
void close_part(const char *bracket) { say("%s", bracket); separator = ","; }
void show_key(const char *key) { separate(); say("\"%s\":", key); separator = ""; }
void show_null(void) { separate(); say("null"); }
void show_signed(int64_t value) { separate(); say("%lld", (long long)value); }
void show_unsigned(uint64_t value) { separate(); say("%llu", (unsigned long long)value); }
void show_real(double value) { separate(); value - value == 0 ? say("%.17g", value) : say("NaN"); }

void show_text(const char *text, size_t room) {
    if (!text) return show_null();
    open_part("\"");
    for (size_t i = 0; i < room && text[i]; i++) say("\\u%04x", (unsigned char)text[i]);
    close_part("\"");
}

void show_bytes(const void *bytes, size_t count) {
    open_part("\"");
    for (size_t i = 0; i < count && mode == RECORD; i++) say("%02x", ((const uint8_t *)bytes)[i]);
    close_part("\"");
}

void begin_call(const char *function) {
    pthread_mutex_lock(&lock);
    say("{\"function\":\"%s\",\"in\":{", function);
    separator = "";
}

void begin_outputs(void) { say("},\"out\":{"); separator = ""; }

uint32_t end_call(const char *function, uint32_t status) {
    say("}}\n");
    if (!strcmp(function, scripted_function)) status = scripted_status, scripted_function[0] = 0;
    if (is_short && shortage_status) status = shortage_status;
    item_count = later_item_count, is_short = 0;
    pthread_mutex_unlock(&lock);
    return status;
}

uint32_t fresh_number(void) { return counter++ % 97 + 3; }

/* Zeroed, so that driver.c can tell that it is none of its own objects. */
void *fresh_handle(void) { return calloc(1, 64); }

void *fresh_memory(void) { return memset(aligned_alloc(4096, 4096), 0, 4096); }

size_t listed(size_t room, int of_bytes) {
    size_t available = item_count * (of_bytes ? 3 : 1);
    is_short = room && room < available;
    return is_short ? room : available;
}

void fill_text(char *text, size_t room, const char *name) { snprintf(text, room, "%s", name); }

void fill_bytes(void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) ((uint8_t *)bytes)[i] = i % 5 ? fresh_number() + 150 : 0;
}
