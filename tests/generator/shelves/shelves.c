/* Adds rooms to the toy library, and shelves that go on using the jar that they were made from. */
#include "toy.c"

typedef struct room { char unused; } *toy_room_t;
typedef struct shelf { toy_room_t room; toy_jar_t jar; } *toy_shelf_t;
typedef struct { toy_jar_t jar; const void *note; size_t size; } toy_tray_t;
typedef struct { toy_tray_t inner; const toy_tray_t *beside; size_t count; const toy_jar_t *jars; } toy_crate_t;
typedef struct { uint32_t tag; const void *next; toy_jar_t jar; } toy_extra_t;
typedef struct { uint32_t tag; const toy_extra_t *next; } toy_order_t;

toy_room_t toy_room_create(void *lamp, const void *door, const intptr_t *keys) { return malloc(1); }
void toy_room_destroy(toy_room_t room) { free(room); }
void toy_shelf_destroy(toy_shelf_t shelf) { free(shelf); }
double toy_shelf_total(toy_shelf_t shelf) { return shelf->jar ? shelf->jar->tally.total : 0; }
size_t toy_shelf_room_address(toy_shelf_t shelf) { return (size_t)shelf->room; }
int toy_shelf_touches(toy_shelf_t shelf, toy_shelf_t other) { return shelf->room == other->room; }
int toy_shelf_sees(toy_shelf_t shelf, toy_shelf_t other) { return shelf->room == other->room; }

toy_shelf_t toy_room_put(toy_room_t room, toy_jar_t jar) {
    toy_shelf_t shelf = malloc(sizeof *shelf);
    *shelf = (struct shelf){room, jar};
    return shelf;
}

#define PUT(name, jar, ...) \
    toy_shelf_t toy_room_##name(toy_room_t room, __VA_ARGS__) { return toy_room_put(room, jar); }

PUT(put_all, jars[0], size_t count, const toy_jar_t *jars)
PUT(put_tray, tray ? tray->jar : NULL, const toy_tray_t *tray)
PUT(keep_tray, tray->jar, const toy_tray_t *tray)
PUT(put_value, tray.jar, toy_tray_t tray)
PUT(put_trays, trays[0].jar, size_t count, const toy_tray_t *trays)
PUT(put_crate, c->count ? c->jars[0] : c->beside ? c->beside->jar : c->inner.jar, const toy_crate_t *c)
PUT(put_order, order->next->jar, const toy_order_t *order)
PUT(put_chain, extra->jar, const toy_extra_t *extra)
PUT(put_keys, keys ? (toy_jar_t)keys[1] : NULL, const intptr_t *keys)
PUT(put_lists, (toy_jar_t)keys[1], const intptr_t *keys)
PUT(copy, NULL, toy_jar_t source, const toy_tray_t *tray, const intptr_t *keys)

#define THING(name) \
    void *toy_room_make_##name(toy_room_t room) { return malloc(1); } \
    int toy_room_try_##name(toy_room_t room, void *thing) { return thing != NULL; } \
    void toy_##name##_destroy(void *thing) { free(thing); }

THING(lamp)
THING(key)
THING(mat)
