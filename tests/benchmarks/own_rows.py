"""The calls that own_package.py times, each typed and raw. The raw one checks not even the status.

Where both statements set ``answer``, the two answers must be equal.
"""

from typing import NamedTuple


class Table(NamedTuple):
    setup: str
    rows: dict[str, tuple[str, str]]


SHELF = Table(
    """
rack = shelf.Shelf()
jar = rack.get_jar(2)
c_rack, c_jar = cast('shelf_t', int(rack)), cast('shelf_jar_t', int(jar))
green, data, text, values = shelf.Colour.GREEN, bytearray(range(64)), 'cinnamon', list(range(8))
""",
    {
        "numbers": ("answer = shelf.add(2, 3)", "answer = shelf_add(2, 3)"),
        "floats": ("answer = shelf.scale(1.5, 2.0)", "answer = shelf_scale(1.5, 2.0)"),
        "enums": ("answer = shelf.next_colour(green)", "answer = shelf_next_colour(1)"),
        "handles_in": ("answer = rack.weigh(jar)", "answer = shelf_weigh(c_rack, c_jar)"),
        "handle_out": (
            "rack.get_jar(1)",
            "out = new('shelf_jar_t *'); shelf_get_jar(c_rack, 1, out); out[0]",
        ),
        "create_and_close": (
            "shelf.Shelf().close()",
            "out = new('shelf_t *'); shelf_create(out); shelf_destroy(out[0])",
        ),
        "buffer": (
            "answer = shelf.last_byte(data)",
            "answer = shelf_last_byte(from_buffer(data), len(data))",
        ),
        "string_in": (
            "answer = shelf.count_letters(text)",
            "answer = shelf_count_letters(text.encode())",
        ),
        "string_out": (
            "answer = rack.get_label()",
            "answer = string(shelf_get_label(c_rack)).decode()",
        ),
        "array": ("answer = shelf.total(values)", "answer = shelf_total(len(values), values)"),
        "outputs": (
            "answer = shelf.divide(7, 2)",
            "a, b = new('int32_t *'), new('int32_t *'); shelf_divide(7, 2, a, b)\n"
            "answer = a[0], b[0]",
        ),
        "struct_in": (
            "answer = shelf.load(shelf.Size(width=2, height=3, weight=1.5))",
            "answer = shelf_load(new('shelf_size_t *', (2, 3, 1.5)))",
        ),
        "struct_out": (
            "size = rack.get_size(); answer = size.width, size.height, size.weight",
            "size = new('shelf_size_t *'); shelf_get_size(c_rack, size)\n"
            "answer = size.width, size.height, size.weight",
        ),
        "chain": (
            "answer = shelf.price(shelf.Order(count=4, next=[shelf.Wrapping(layers=3)]))",
            "wrapping = new('shelf_wrapping_t *', (2, NULL, 3))\n"
            "answer = shelf_price(new('shelf_order_t *', (1, wrapping, 4)))",
        ),
        "listing": (
            "answer = rack.list_weights()",
            "found = new('uint32_t *'); shelf_list_weights(c_rack, 0, NULL, found)\n"
            "count = found[0]; weights = new('int32_t[]', count)\n"
            "shelf_list_weights(c_rack, count, weights, NULL); answer = unpack(weights, count)",
        ),
        "guard": ("answer = rack.grams_at(3)", "answer = shelf_grams_at(c_rack, 3)"),
    },
)

# SQLite binds only to a statement that is not running, and reads columns only from one that is.
LITE = Table(
    """
db, sql, text, memory = lite.Database(':memory:'), 'select ?', 'kettle', ':memory:'
db.exec("create table pots (name text, litres real); insert into pots values ('wok', 4.5)")
unbound, on_row = db.prepare(sql), db.prepare('select name, length(name), litres from pots')
on_row.step()
query = db.prepare('select name, length(?) from pots')
c_db, copy = cast('sqlite3 *', int(db)), cast('void (*)(void *)', -1)
c_unbound, c_on_row, c_query = (cast('sqlite3_stmt *', int(s)) for s in (unbound, on_row, query))
""",
    {
        "open_and_close": (
            "lite.Database(memory).close()",
            "out = new('sqlite3 **'); sqlite3_open(memory.encode(), out); sqlite3_close(out[0])",
        ),
        "exec": ("db.exec(sql)", "sqlite3_exec(c_db, sql.encode(), NULL, NULL, NULL)"),
        "prepare_and_close": (
            "db.prepare(sql).close()",
            "out = new('sqlite3_stmt **'); sqlite3_prepare_v2(c_db, sql.encode(), -1, out, NULL)\n"
            "sqlite3_finalize(out[0])",
        ),
        "bind_int64": ("unbound.bind_int64(1, 7)", "sqlite3_bind_int64(c_unbound, 1, 7)"),
        "bind_text": (
            "unbound.bind_text(1, text)",
            "sqlite3_bind_text(c_unbound, 1, text.encode(), -1, copy)",
        ),
        "step_and_reset": (
            "answer = query.step(); query.reset()",
            "answer = sqlite3_step(c_query) == 100; sqlite3_reset(c_query)",
        ),
        "column_int": ("answer = on_row.column_int(1)", "answer = sqlite3_column_int(c_on_row, 1)"),
        "column_double": (
            "answer = on_row.column_double(2)",
            "answer = sqlite3_column_double(c_on_row, 2)",
        ),
        "column_text": (
            "answer = on_row.column_text(0)",
            "answer = string(sqlite3_column_text(c_on_row, 0)).decode()",
        ),
        "query": (
            "query.bind_text(1, text)\n"
            "while query.step(): answer = query.column_text(0), query.column_int(1)\n"
            "query.reset()",
            "sqlite3_bind_text(c_query, 1, text.encode(), -1, copy)\n"
            "while sqlite3_step(c_query) == 100:\n"
            "    name = string(sqlite3_column_text(c_query, 0)).decode()\n"
            "    answer = name, sqlite3_column_int(c_query, 1)\n"
            "sqlite3_reset(c_query)",
        ),
    },
)
