"""The `arena` subcommand, which plays rounds between two bots unseen and prints the totals."""

import json
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from multiprocessing import active_children
from pathlib import Path

from prism_stack.bot.bot import Bot
from prism_stack.commands.output import print_error, print_output
from prism_stack.players.arena import ArenaResult, ArenaRound, ArenaTally, play_rounds
from prism_stack.players.player import OutsidePlayer, name_of, opened
from prism_stack.players.program import kill_all_programs
from prism_stack.replay.recorder import new_id_and_date
from prism_stack.replay.replay import Replay


def run(
    bots: Sequence[str | OutsidePlayer],
    rounds: int,
    seed: int | None,
    jobs: int,
    folder: Path | None,
    as_json: bool,
) -> int:
    """Return the exit status. A bot that cannot even start raises `Forfeit`."""
    players = [Bot(bot) if isinstance(bot, str) else bot for bot in bots]
    for player in players:
        with opened(player):  # A bot gives its name, or shows a fault, before any round is played.
            pass
    names = [name_of(player) for player in players]
    if names[0] == names[1]:
        names = [f"{name} {seat}" for seat, name in enumerate(names, 1)]
    if folder:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            print_error(f"{folder}: {error.strerror}. Give --save a folder that you can write to.")
            return 1
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed
    tally, forfeits = ArenaTally(seed), 0
    with _workers(min(jobs, rounds)) as executor:
        for played in play_rounds(players, rounds, seed, executor):
            tally.add(played)
            if played.forfeit:
                forfeits += 1
                print_error(f"round {played.number + 1} is forfeited: {played.forfeit}")
            print(_progress(played, tally.result(), rounds, names), file=sys.stderr, flush=True)
            if folder:
                _save(played, folder, rounds)
    result = tally.result()
    if as_json:
        return print_output(json.dumps(asdict(result)))
    forfeits_line = f"\nRounds that were forfeited: {forfeits:,}." if forfeits else ""
    return print_output(_table(result, names) + forfeits_line)


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    with ProcessPoolExecutor(jobs, initializer=_prepare_worker) as executor:
        try:
            yield executor
        except BaseException:  # or else Ctrl+C would wait for the rounds that are under way
            for worker in active_children():
                worker.terminate()
            raise


def _prepare_worker() -> None:
    """Leave Ctrl+C to the main process, and take any bots along when that ends this one."""

    def stop(*_: object) -> None:
        kill_all_programs()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, stop)


def _save(played: ArenaRound, folder: Path, rounds: int) -> None:
    """The name ends with the replay's id, so that a second run replaces nothing."""
    game_id, date = new_id_and_date()
    name = f"round-{played.number + 1:0{len(str(rounds))}}-{game_id[:8]}.prism"
    Replay.of_match(played.match, game_id, date).save(folder / name)


def _progress(played: ArenaRound, so_far: ArenaResult, rounds: int, names: Sequence[str]) -> str:
    winner = played.match.winner
    outcome = "drawn" if winner is None else f"won by {names[winner]}"
    pieces = max(played.match.totals(seat).pieces for seat in (0, 1))
    first, second = so_far.wins
    return (
        f"[{so_far.rounds:{len(str(rounds))}}/{rounds}] {first}-{second}  "
        f"Round {played.number + 1} was {outcome} at piece {pieces:,}."
    )


def _table(result: ArenaResult, names: Sequence[str]) -> str:
    width = max(map(len, names))
    lines = [f"{'':{width}}    wins  attack a piece  thinking a piece"]
    for seat, name in enumerate(names):
        lines.append(
            f"{name:{width}}  {result.wins[seat]:6,}  {result.attack_per_piece[seat]:14.2f}"
            f"  {result.think_ms[seat]:13,.1f} ms"
        )
    lines.append(f"Rounds: {result.rounds:,}. Drawn: {result.draws:,}. Seed: {result.seed}.")
    if decided := sum(result.wins):
        low, high = result.interval
        lines.append(
            f"{names[0]} won {result.wins[0] / decided:.0%} of the decided rounds "
            f"(95% confidence interval: {low:.0%} to {high:.0%})."
        )
    return "\n".join(lines)
