"""The arena on a local Dask cluster, beside the same rounds in one process.

Run it with: uv run --with "dask[distributed]" python benchmarks/arena_on_dask.py
"""

import os
from time import perf_counter

from distributed import Client, LocalCluster

from prism_stack import Bot, arena

ROUNDS = 24


def timed_arena(executor):
    started = perf_counter()
    players = Bot("feldspar").choose, Bot("calcite").choose
    result = arena(*players, rounds=ROUNDS, seed=1, executor=executor)
    return result, perf_counter() - started


def main() -> int:
    workers = os.cpu_count()
    alone, seconds_alone = timed_arena(None)
    cluster = LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        shared, seconds_shared = timed_arena(client.get_executor())
    print(f"{ROUNDS} rounds in one process: {seconds_alone:.1f} s, wins {alone.wins}")
    print(f"on {workers} Dask workers: {seconds_shared:.1f} s, wins {shared.wins}")
    print("The results are the same." if shared == alone else "The results DIFFER.")
    return 0 if shared == alone else 1


if __name__ == "__main__":
    raise SystemExit(main())
