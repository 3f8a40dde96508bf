#include "kitchen.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct kit_pot {
    const unsigned char *food;
    size_t size;
    kit_scale_t scale;
    void *scale_data;
    long watts;
    double salt;
    const char *label;
    kit_compare_t order;
    int minutes;
    kit_cook_t cook;
};
struct kit_spoon { kit_pot_t pot; };
struct kit_dish { const unsigned char *food; size_t size; };
struct kit_oven { int degrees; };

static char written[4096], text[4096];

static void end(void *object, const char *letter) {
    if (strlen(written) < sizeof written - 2) strcat(written, letter);
    free(object);
}

const char *kit_log(void) {
    strcpy(text, written);
    written[0] = 0;
    return text;
}

kit_status_t kit_pot_create(kit_pot_t *made) {
    *made = calloc(1, sizeof **made);
    return KIT_OK;
}

void kit_pot_discard(kit_pot_t pot) { end(pot, "D"); }

kit_status_t kit_pot_serve(kit_pot_t pot, int burn) {
    if (pot->cook.ring) pot->cook.ring(pot->cook.data);
    end(pot, "S");
    return burn ? KIT_BURNT : KIT_OK;
}

kit_status_t kit_pot_store(kit_pot_t pot, int burn) {
    if (burn) return KIT_BURNT;
    end(pot, "T");
    return KIT_OK;
}

kit_status_t kit_pot_mix(kit_pot_t pot, kit_pot_t other) {
    end(pot, "M");
    end(other, "M");
    return KIT_OK;
}

kit_status_t kit_pot_sample(kit_pot_t pot, kit_dish_t *dish) {
    *dish = malloc(sizeof **dish);
    **dish = (struct kit_dish){pot->food, pot->size};
    return KIT_OK;
}

kit_status_t kit_pot_plate(kit_pot_t pot, kit_dish_t *dish) {
    kit_pot_sample(pot, dish);
    end(pot, "P");
    return KIT_OK;
}

kit_status_t kit_pot_fill(kit_pot_t pot, const void *food, size_t size) {
    pot->food = food;
    pot->size = size;
    return KIT_OK;
}

kit_status_t kit_pot_heat(kit_pot_t pot, int burn) { return burn ? KIT_BURNT : KIT_OK; }

kit_status_t kit_pot_first(kit_pot_t pot, int *byte) {
    if (!pot->size) return KIT_NONE;
    *byte = pot->food[0];
    return KIT_OK;
}

kit_status_t kit_pot_spoon(kit_pot_t pot, kit_spoon_t *spoon) {
    *spoon = malloc(sizeof **spoon);
    (*spoon)->pot = pot;
    return KIT_OK;
}

void kit_spoon_destroy(kit_spoon_t spoon) { end(spoon, "s"); }
size_t kit_spoon_taste(kit_spoon_t spoon) { return spoon->pot->size; }
void kit_dish_destroy(kit_dish_t dish) { end(dish, "d"); }

int kit_dish_sum(kit_dish_t dish) {
    int sum = 0;
    for (size_t at = 0; at < dish->size; at++) sum += dish->food[at];
    return sum;
}

size_t kit_measure(const kit_slice_t *slice) { return slice ? slice->size : 99; }

void kit_trim(kit_slice_t *slice) {
    *(char *)slice->bytes &= ~32;
    slice->size--;
}

size_t kit_pot_size(const kit_pot_t *pot) { return (*pot)->size; }

kit_status_t kit_pot_grow(kit_pot_t *pot, int burn) {
    kit_pot_t moved = malloc(sizeof *moved);
    *moved = **pot;
    memset(*pot, 0xff, sizeof *moved);
    end(*pot, "G");
    *pot = moved;
    return burn ? KIT_BURNT : KIT_OK;
}

void kit_pot_smash(kit_pot_t *pot) {
    end(*pot, "X");
    *pot = NULL;
}

void kit_sort(void *numbers, size_t size, kit_compare_t compare) {
    qsort(numbers, size / sizeof(int), sizeof(int), compare);
}

/* Two bytes at a time. It notes what stopped it, and goes on to show that Python is not asked. */
kit_status_t kit_pot_each(kit_pot_t pot, kit_visit_t visit, void *data) {
    pot->minutes = 0;
    for (size_t at = 0; at + 2 <= pot->size; at += 2) pot->minutes += visit(data, pot->food + at, 2);
    return pot->minutes ? KIT_STOPPED : KIT_OK;
}

kit_status_t kit_pot_ladle(kit_pot_t pot, kit_row_t row, void *data, kit_dish_t *dish) {
    char *words[] = {"leek", NULL, ""};
    row(data, 3, words);
    return kit_pot_sample(pot, dish);
}

void kit_pot_set_scale(kit_pot_t pot, kit_scale_t scale, void *data) {
    pot->scale = scale;
    pot->scale_data = data;
}

double kit_pot_weigh(kit_pot_t pot) { return pot->scale(pot->size, pot->scale_data); }

kit_status_t kit_pot_setopt(kit_pot_t pot, kit_option_t option, ...) {
    va_list rest;
    va_start(rest, option);
    switch (option) {
    case KIT_WATTS: pot->watts = va_arg(rest, long); break;
    case KIT_SALT: pot->salt = va_arg(rest, double); break;
    case KIT_LABEL: pot->label = va_arg(rest, const char *); break;
    case KIT_ORDER: pot->order = va_arg(rest, kit_compare_t); break;
    case KIT_GET_WATTS: *va_arg(rest, long *) = pot->watts; break;
    case KIT_TIMES: {
        int count = va_arg(rest, int);
        const short *times = va_arg(rest, const short *);
        for (pot->minutes = 0; count--;) pot->minutes += times[count];
    }
    }
    va_end(rest);
    return pot->watts < 0 ? KIT_BURNT : KIT_OK;
}

const char *kit_pot_describe(kit_pot_t pot) {
    int one = 1, two = 2, order = pot->order ? pot->order(&one, &two) : 0;
    const char *label = pot->label ? pot->label : "-";
    snprintf(text, sizeof text, "%ld %g %s %d %d", pot->watts, pot->salt, label, order, pot->minutes);
    return text;
}

void kit_pot_hire(kit_pot_t pot, const kit_cook_t *cook) { pot->cook = *cook; }
int kit_pot_cook(kit_pot_t pot, int grams) { return pot->cook.season(pot->cook.data, grams); }

static kit_status_t oven_create(int degrees, kit_oven_t *made) {
    *made = malloc(sizeof **made);
    (*made)->degrees = degrees;
    return KIT_OK;
}

static void oven_destroy(kit_oven_t oven) { end(oven, "O"); }

static kit_status_t oven_bake(kit_oven_t oven, int minutes, int *heat) {
    *heat = oven->degrees * minutes;
    return minutes > 60 ? KIT_BURNT : KIT_OK;
}

const kit_ovens_t *kit_get_ovens(int version) {
    static const kit_ovens_t ovens = {2, oven_create, oven_destroy, oven_bake, NULL, oven_destroy};
    return version == 2 && !getenv("KIT_IS_OLD") ? &ovens : NULL;
}

static int twice(int number) { return 2 * number; }

kit_status_t kit_get_sums(kit_sums_t *sums) {
    sums->twice = twice;
    return getenv("KIT_IS_OLD") ? KIT_NONE : KIT_OK;
}
