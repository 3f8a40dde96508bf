/* A library of our own with one function for each shape of call. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { SH_OK = 0, SH_EMPTY = 1, SH_BAD = -3 } sh_status_t;
typedef enum { SH_COLOUR_RED = 1, SH_COLOUR_BLUE = -2 } sh_colour_t;
typedef enum { SH_BOX_INFO_NAME = 1, SH_BOX_INFO_VOLUME, SH_BOX_INFO_SIDES } sh_box_info_t;
typedef struct box { char name[16]; uint32_t sides[3]; struct box *outer; } *sh_box_t;
typedef struct { int8_t tiny; double wide; uint16_t pair[2]; sh_colour_t colour; } sh_record_t;
typedef struct { uint32_t tag; const void *next; int32_t base; } sh_order_t;
typedef struct { uint32_t tag; const void *next; double factor; } sh_scale_t;
typedef struct { uint32_t tag; const void *next; int64_t shift; } sh_shift_t;
typedef struct { float x, y; } sh_point_t;

static int live;

int sh_live(void) { return live; }

sh_colour_t sh_opposite(sh_colour_t colour) { return -1 - colour; }

sh_status_t sh_box_create(const char *name, sh_box_t *box) {
    if (!*name) return SH_BAD;
    *box = calloc(1, sizeof **box);
    snprintf((*box)->name, sizeof (*box)->name, "%s", name);
    live++;
    return SH_OK;
}

void sh_box_destroy(sh_box_t box) { free(box); live--; }

sh_box_t sh_box_nest(sh_box_t box) {
    sh_box_t inner = NULL;
    sh_box_create("inner", &inner);
    inner->outer = box;
    return inner;
}

sh_box_t sh_box_outer(sh_box_t box) { return box->outer; }
int sh_box_holds(sh_box_t box, sh_box_t other) { return other && other->outer == box; }
const char *sh_box_label(sh_box_t box) { return box->name; }

void sh_box_resize(sh_box_t box, const uint32_t *sides) { memcpy(box->sides, sides, 12); }

sh_status_t sh_box_get_info(sh_box_t box, sh_box_info_t what, size_t size, void *value, size_t *needed) {
    uint64_t volume = (uint64_t)box->sides[0] * box->sides[1] * box->sides[2];
    const void *answers[] = {NULL, box->name, &volume, box->sides};
    size_t sizes[] = {0, strlen(box->name) + 1, sizeof volume, sizeof box->sides};
    if (value && size < sizes[what]) return SH_BAD;
    if (value) memcpy(value, answers[what], sizes[what]);
    if (needed) *needed = sizes[what];
    return SH_OK;
}

sh_status_t sh_box_list_sides(sh_box_t box, uint32_t room, uint32_t *sides, uint32_t *found) {
    if (sides) memcpy(sides, box->sides, 4 * (room < 3 ? room : 3));
    if (found) *found = 3;
    return SH_OK;
}

size_t sh_total_height(uint32_t count, const sh_box_t *boxes) {
    size_t height = 0;
    while (count--) height += boxes[count]->sides[2];
    return height;
}

void sh_reverse(void *target, const void *source, size_t size) {
    for (size_t i = 0; i < size; i++) ((char *)target)[i] = ((const char *)source)[size - 1 - i];
}

size_t sh_length(const char *text) { return text ? strlen(text) : 99; }

double sh_dot(size_t count, const float *left, const int16_t *right) {
    double sum = 0;
    while (count--) sum += left[count] * right[count];
    return sum;
}

sh_status_t sh_divide(int64_t top, int8_t bottom, int64_t *quotient, int8_t *rest, float *ratio) {
    if (!bottom) return SH_BAD;
    *quotient = top / bottom;
    *rest = top % bottom;
    *ratio = (float)top / bottom;
    return *quotient ? SH_OK : SH_EMPTY;
}

void sh_negate(const sh_record_t *given, sh_record_t *made) {
    *made = (sh_record_t){-given->tiny, -given->wide, {given->pair[1], given->pair[0]},
                          sh_opposite(given->colour)};
}

double sh_price(const sh_order_t *order) {
    double price = order->base;
    for (const sh_order_t *link = order->next; link; link = link->next) {
        if (link->tag == 8) price *= ((const sh_scale_t *)link)->factor;
        if (link->tag == 9) price += ((const sh_shift_t *)link)->shift;
    }
    return order->tag == 7 ? price : -1;
}

sh_point_t sh_point_at(float x) { return (sh_point_t){x, 2 * x}; }

int sh_box_apply(sh_box_t box, int value, void (*step)(int, void *), void *data) {
    if (step) step(value, data);
    return -value;
}
