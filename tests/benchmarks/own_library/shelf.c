/* A library with one function for each shape of call. Each does so little that the binding's time is what is measured. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { OK, NO_MEMORY };
enum { TAG_ORDER = 1, TAG_WRAPPING };
enum { JAR_COUNT = 4 };

struct jar { int32_t grams; };
struct shelf { struct jar jars[JAR_COUNT]; char label[32]; };
struct size { uint32_t width, height; double weight; };
struct order { uint32_t tag; const void *next; uint32_t count; };
struct wrapping { uint32_t tag; const void *next; uint32_t layers; };

int32_t shelf_add(int32_t a, int32_t b) { return a + b; }

double shelf_scale(double value, float factor) { return value * factor; }

int shelf_next_colour(int colour) { return (colour + 1) % 3; }

int shelf_create(struct shelf **shelf) {
    *shelf = calloc(1, sizeof **shelf);
    if (!*shelf) return NO_MEMORY;
    for (int i = 0; i < JAR_COUNT; i++) (*shelf)->jars[i].grams = 10 * i;
    strcpy((*shelf)->label, "spices");
    return OK;
}

void shelf_destroy(struct shelf *shelf) { free(shelf); }

int32_t shelf_weigh(struct shelf *shelf, struct jar *jar) { return shelf->jars[1].grams + jar->grams; }

int shelf_get_jar(struct shelf *shelf, uint32_t index, struct jar **jar) {
    *jar = &shelf->jars[index % JAR_COUNT];
    return OK;
}

size_t shelf_last_byte(const void *data, size_t size) { return size ? ((const uint8_t *)data)[size - 1] : 0; }

size_t shelf_count_letters(const char *text) { return strlen(text); }

const char *shelf_get_label(struct shelf *shelf) { return shelf->label; }

int32_t shelf_total(uint32_t count, const int32_t *values) {
    int32_t total = 0;
    for (uint32_t i = 0; i < count; i++) total += values[i];
    return total;
}

int shelf_divide(int32_t a, int32_t b, int32_t *quotient, int32_t *remainder) {
    *quotient = a / b;
    *remainder = a % b;
    return OK;
}

double shelf_load(const struct size *size) { return size->width * size->height * size->weight; }

int shelf_get_size(struct shelf *shelf, struct size *size) {
    *size = (struct size){JAR_COUNT, shelf->jars[1].grams, 2.5};
    return OK;
}

uint32_t shelf_price(const struct order *order) {
    const struct wrapping *wrapping = order->next;
    return order->count + (wrapping && wrapping->tag == TAG_WRAPPING ? wrapping->layers : 0);
}

int shelf_list_weights(struct shelf *shelf, uint32_t room, int32_t *weights, uint32_t *found) {
    if (found) *found = JAR_COUNT;
    for (uint32_t i = 0; i < room && i < JAR_COUNT; i++) weights[i] = shelf->jars[i].grams;
    return OK;
}

int32_t shelf_grams_at(struct shelf *shelf, uint32_t index) { return shelf->jars[index].grams; }
