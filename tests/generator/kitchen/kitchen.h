/* The habits of everyday C libraries, in one small API. */
#include <stddef.h>

typedef enum { KIT_OK = 0, KIT_BURNT = 1, KIT_STOPPED = 2, KIT_NONE = 3 } kit_status_t;
typedef struct kit_pot *kit_pot_t;
typedef struct kit_spoon *kit_spoon_t;
typedef struct kit_dish *kit_dish_t;

/* Each object that ends adds a letter here. Reading empties it. */
const char *kit_log(void);

kit_status_t kit_pot_create(kit_pot_t *made);
void kit_pot_discard(kit_pot_t pot);
kit_status_t kit_pot_serve(kit_pot_t pot, int burn);
kit_status_t kit_pot_store(kit_pot_t pot, int burn);
kit_status_t kit_pot_mix(kit_pot_t pot, kit_pot_t other);
kit_status_t kit_pot_plate(kit_pot_t pot, kit_dish_t *dish);
kit_status_t kit_pot_fill(kit_pot_t pot, const void *food, size_t size);
kit_status_t kit_pot_heat(kit_pot_t pot, int burn);
kit_status_t kit_pot_first(kit_pot_t pot, int *byte);
kit_status_t kit_pot_spoon(kit_pot_t pot, kit_spoon_t *spoon);
kit_status_t kit_pot_sample(kit_pot_t pot, kit_dish_t *dish);
void kit_spoon_destroy(kit_spoon_t spoon);
size_t kit_spoon_taste(kit_spoon_t spoon);
void kit_dish_destroy(kit_dish_t dish);
int kit_dish_sum(kit_dish_t dish);

typedef struct { void *bytes; size_t size; } kit_slice_t;
size_t kit_measure(const kit_slice_t *slice);
/* It capitalises the first byte in place, and drops the last. */
void kit_trim(kit_slice_t *slice);

size_t kit_pot_size(const kit_pot_t *pot);
kit_status_t kit_pot_grow(kit_pot_t *pot, int burn);
void kit_pot_smash(kit_pot_t *pot);

typedef int (*kit_compare_t)(const void *first, const void *second);
typedef int (*kit_visit_t)(void *data, const void *chunk, size_t size);
typedef int (*kit_row_t)(void *data, int count, char **words);
typedef double (*kit_scale_t)(double amount, void *data);
void kit_sort(void *numbers, size_t size, kit_compare_t compare);
kit_status_t kit_pot_each(kit_pot_t pot, kit_visit_t visit, void *data);
kit_status_t kit_pot_ladle(kit_pot_t pot, kit_row_t row, void *data, kit_dish_t *dish);
void kit_pot_set_scale(kit_pot_t pot, kit_scale_t scale, void *data);
double kit_pot_weigh(kit_pot_t pot);

typedef enum { KIT_WATTS, KIT_SALT, KIT_LABEL, KIT_ORDER, KIT_TIMES, KIT_GET_WATTS } kit_option_t;
kit_status_t kit_pot_setopt(kit_pot_t pot, kit_option_t option, ...);
const char *kit_pot_describe(kit_pot_t pot);

typedef struct {
    void *data;
    int (*season)(void *data, int grams);
    void (*ring)(void *data);
} kit_cook_t;
void kit_pot_hire(kit_pot_t pot, const kit_cook_t *cook);
int kit_pot_cook(kit_pot_t pot, int grams);

typedef struct kit_oven *kit_oven_t;
typedef struct {
    int version;
    kit_status_t (*oven_create)(int degrees, kit_oven_t *made);
    void (*oven_destroy)(kit_oven_t oven);
    kit_status_t (*oven_bake)(kit_oven_t oven, int minutes, int *heat);
    int (*oven_steam)(kit_oven_t oven);
    void (*oven_scrap)(kit_oven_t oven);
} kit_ovens_t;
const kit_ovens_t *kit_get_ovens(int version);

typedef struct {
    int (*twice)(int number);
} kit_sums_t;
kit_status_t kit_get_sums(kit_sums_t *sums);
