"""Cuts a product into pieces that suit its shape, the caches and the number of threads.

Each way to cut it gets an estimate of its time, and the quickest is taken. Threads that split M
all read the weights, those that split N all read x, and those that split K must add up their sums.
tests/benchmarks/blocking.py measures how far the choice is from the best.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from kernelbind.compute.matmul.strategies import Strategy, Unit, converts_in_loop
from kernelbind.compute.matmul.ukernels import round_up


class Core(NamedTuple):
    """What one core multiplies in a microsecond, and the sizes that suit its kernels and caches."""

    multiplied_bytes: int
    row_step: int
    most_rows: int
    tile_bytes: int
    kept_bytes: int
    """A strip of x up to this size stays in the cache while the weights stream past."""


CORES = {
    Unit.AVX2: Core(190_000, 12, 144, 128 << 10, 1 << 20),
    Unit.AVX512: Core(250_000, 6, 192, 256 << 10, 1 << 20),
    Unit.AMX: Core(600_000, 32, 256, 128 << 10, 1 << 20),
}
# The bytes that a core gets through in a microsecond. They were fitted to timings on a Xeon.
_WEIGHTS_READ, _WEIGHTS_WIDENED, _X_READ, _SUMS_EXCHANGED = 50_000, 8_000, 20_000, 3_500
# A chunk's depth is a multiple of this, and so of every kernel's step.
DEPTH_STEP = 64
# With few rows, a tile that was just widened or fetched should stay in the first-level cache.
_FEW_ROWS, _WIDENED_TILE_BYTES, _FETCHED_TILE_BYTES = 16, 16 << 10, 32 << 10
# The least work that is worth a team, and then a further thread.
_TEAM_MICROSECONDS, _THREAD_MICROSECONDS = 11, 1.5
_GRAINS_PER_WORKER, _MOST_PARTS, _LEAST_PART, _MOST_PARTIAL_BYTES = 4, 16, 128, 8 << 20
# Rows that lie a multiple of this apart evict each other from the cache.
_ALIASING = 1024
# A result with more items than this is worth aligning to a cache line.
SMALL_RESULT = 1 << 14


class Problem(NamedTuple):
    strategy: Strategy
    m: int
    k: int
    n: int
    columns: int
    stored_size: int
    """The bytes of one weight, as it is stored."""
    x_stride: int | None
    """``None`` if the kernel can't read x in place."""
    packs: bool
    """Whether each tile is packed as it is needed."""
    most_depth: int

    @property
    def core(self) -> Core:
        return CORES[self.strategy.unit]

    @property
    def panels(self) -> int:
        return -(-self.n // self.columns)

    @property
    def widens(self) -> bool:
        return self.strategy.b.itemsize > self.stored_size

    def panel_microseconds(self, rows: int, k: int) -> float:
        """Returns the time that ``rows`` by ``k`` of x take with one panel."""
        strategy = self.strategy
        rows = round_up(rows, 16) if strategy.unit is Unit.AMX else rows
        multiplying = rows * strategy.a.itemsize / self.core.multiplied_bytes
        converting = (self.packs + self.widens) / _WEIGHTS_WIDENED
        return k * self.columns * (multiplying + self.stored_size / _WEIGHTS_READ + converting)

    @property
    def microseconds(self) -> float:
        """The time that one thread would take."""
        moved = self.m * (4 * self.n + self.strategy.a.itemsize * self.k)
        return self.panels * self.panel_microseconds(self.m, self.k) + moved / _WEIGHTS_READ

    @property
    def is_small(self) -> bool:
        return self.microseconds < _TEAM_MICROSECONDS


class Blocking(NamedTuple):
    """TileJob in tile_loop.py documents the fields."""

    rows: int
    depth: int
    part_chunks: int
    copies_x: bool
    keeps_block: bool
    grain_size: int
    least_theft: int
    workers: int


def blocking_for(problem: Problem, threads: int) -> Blocking:
    return ranked_blockings(problem, threads)[0]


def ranked_blockings(problem: Problem, threads: int) -> list[Blocking]:
    useful = 1 if problem.is_small else int(problem.microseconds / _THREAD_MICROSECONDS)
    workers = min(threads, useful)
    ways = [
        cut(problem, rows, parts, workers)
        for rows in _heights(problem, workers)
        for parts in _part_counts(problem, workers)
    ]
    return sorted(ways, key=lambda way: estimate(problem, way))


def _heights(problem: Problem, workers: int) -> list[int]:
    """Blocks are about equally high, so that the last is no sliver."""
    m, core = problem.m, problem.core
    # oneDNN addresses a block of the result with 32 bits.
    most = max(min(core.most_rows, (2**29 - 1) // problem.n), 1)
    fewest = -(-m // most)
    more = {fewest + 1, round_up(fewest, workers), *(fewest * each for each in (2, 3, 4, 6, 8))}
    counts = [fewest, *(count for count in more if count > fewest and not problem.packs)]
    return sorted({min(round_up(-(-m // count), core.row_step), m, most) for count in counts})


def _part_counts(problem: Problem, workers: int) -> list[int]:
    fitting = 1 + _MOST_PARTIAL_BYTES // (4 * problem.m * problem.n)
    most = min(workers, _MOST_PARTS, fitting, max(problem.k // _LEAST_PART, 1))
    most = most if converts_in_loop() else 1
    return [1 << power for power in range(most.bit_length())]


def cut(problem: Problem, rows: int, parts: int, workers: int, tile_bytes: int = 0) -> Blocking:
    """Works out the rest, once the height of a block and the number of parts of K are given."""
    core, strategy, panels = problem.core, problem.strategy, problem.panels
    if problem.widens and rows <= _FEW_ROWS:
        tile_bytes = tile_bytes or _WIDENED_TILE_BYTES
    elif strategy.is_own and strategy.a.kind == "f" and rows > 2:
        tile_bytes = tile_bytes or _FETCHED_TILE_BYTES
    tile_bytes = tile_bytes or core.tile_bytes
    deepest = min(tile_bytes // (problem.columns * strategy.b.itemsize), problem.most_depth)
    part_chunks = -(-problem.k // (parts * deepest))
    depth = round_up(-(-problem.k // (parts * part_chunks)), DEPTH_STEP)
    items = _strips(problem, rows, depth * part_chunks) * panels
    workers = min(workers, items)

    # A copy that is read often pays if it keeps the rows of x from evicting each other.
    stride, is_read_often = problem.x_stride, rows > 4 and min(panels, items / workers) > 1
    copies_x = (
        stride is None or stride * rows >= 2**31 or (is_read_often and not stride % _ALIASING)
    )
    strip_bytes = rows * depth * part_chunks * strategy.a.itemsize
    keeps_block = strip_bytes <= core.kept_bytes
    # Unless the strip is kept, each claim reads x again. Unpacked weights are read in long runs.
    is_fine = keeps_block and not problem.packs
    item_time = problem.panel_microseconds(rows, depth * part_chunks)
    least_theft = math.ceil(strip_bytes / _X_READ / item_time + 0.5)
    share = items if workers == 1 else -(-items // (workers * _GRAINS_PER_WORKER))
    grain_size = 1 if is_fine else max(share, 4 * least_theft)
    return Blocking(
        rows, depth, part_chunks, copies_x, keeps_block, grain_size, least_theft, workers
    )


def _strips(problem: Problem, rows: int, part_depth: int) -> int:
    return -(-problem.m // rows) * -(-problem.k // part_depth)


def estimate(problem: Problem, way: Blocking) -> float:
    """Returns the microseconds of the worker that has the most to do."""
    panels, part_depth = problem.panels, min(way.depth * way.part_chunks, problem.k)
    items = -(-_strips(problem, way.rows, part_depth) * panels // way.workers)
    fetches = -(-items // (panels if way.keeps_block else min(panels, way.grain_size)))
    x_bytes = fetches * way.rows * part_depth * problem.strategy.a.itemsize
    # Each part's sums go to another core, and the last worker adds up a whole patch alone.
    parts = -(-problem.k // part_depth)
    sums_bytes = (items + parts - 1) * way.rows * problem.columns * 4 if parts > 1 else 0
    # The last block may be lower, and the team waits for about one claim of its slowest member.
    rows = (way.rows + problem.m / -(-problem.m // way.rows)) / 2
    waited = 0.7 * min(way.grain_size, items) if way.workers > 1 else 0
    multiplying = (items + waited) * problem.panel_microseconds(round(rows), part_depth)
    return multiplying + x_bytes / _X_READ + sums_bytes / _SUMS_EXCHANGED
