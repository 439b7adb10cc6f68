"""Playing a whole piece at a time: listing its placements, locking one, and finding its keys."""

from functools import lru_cache

from prism_stack.engine.actions import Action
from prism_stack.engine.events import Event
from prism_stack.engine.key_search import fewest_keys
from prism_stack.engine.movegen import Pose, RestingPlaces, resting_places, spawned_pose
from prism_stack.engine.placement import Placement, locate, placements_in
from prism_stack.engine.playfield import Playfield
from prism_stack.engine.search_state import SearchState

# `play` checks its argument against the list that `placements` has usually just made.
_cached_resting_places = lru_cache(maxsize=16)(resting_places)


class PlacementPlayfield(Playfield):
    """The part of `Game` that works by placements, with no buttons and no ticks."""

    __slots__ = ()

    def placements(self, hold: bool = False) -> tuple[Placement, ...]:
        """Return every way in which the active piece can come to rest, given enough time.

        Tucks and spins are included. The same cells with and without a spin are two placements.
        With `hold`, those of the piece that hold would bring in follow, without repeats.
        """
        own = placements_in(self._grid, self._kind, self._resting_places(self._pose()))
        pose = self._pose_after_hold() if hold else None
        if pose is None:
            return own
        both = own + placements_in(self._grid, pose.kind, self._resting_places(pose))
        return tuple(dict.fromkeys(both)) if pose.kind == self._kind else both

    def play(self, placement: Placement) -> tuple[Event, ...]:
        """Lock the piece there and go on to the next, with no ticks and no points for dropping.

        It holds first if the placement is not the active piece's. One that is not legal here
        raises `ValueError`.
        """
        pose_after_hold, orientation, origin = self._locate(placement)
        events: list[Event] = []
        if pose_after_hold:
            self._swap_with_hold(events)
        self._orientation, self._origin = orientation, origin
        self._mask = self._grid.masks[self._kind][orientation]
        self._lock(events, placement.spin)
        if self._phase == "clearing":
            self._finish_lock(events)
        return tuple(events)

    def keys_for(self, placement: Placement) -> tuple[Action, ...]:
        """Return the fewest actions that `tap` turns into this lock, holding as `play` would.

        They assume the rule set's own handling, and that any drop guard has passed. In Classic
        they leave the piece resting there, and time locks it.
        """
        pose_after_hold, _, _ = self._locate(placement)
        start = pose_after_hold or self._pose()
        keys = fewest_keys(self.search_state(), start, placement, self._hard_drop_locks())
        return (Action.HOLD, *keys) if pose_after_hold else keys

    def search_state(self) -> SearchState:
        """Return what a player knows, for the bot and the coach. This is not public."""
        return SearchState(
            rules=self._rules,
            goal=self._goal,
            grid=self._grid,
            board=self._board,
            pose=self._pose(),
            hold=self._hold,
            can_hold=self._can_hold,
            previews=self._queue[: self._rules.previews],
            back_to_back=self._streak.back_to_back > 0 and self._rules.scoring.pays_back_to_back,
            rubble_rows=self._rubble.on_board,
            remaining=self._remaining(),
            instant_gravity=self._gravity.ticks == 0,
            combo=self._streak.combo,
            incoming=self._garbage.incoming_rows,
            incoming_ready=self._garbage.ready_rows(self._ticks),
        )

    def resting_places_by_piece(self) -> list[tuple[str, list[RestingPlaces]]]:
        """Return the bitboards of the active piece's placements, with its letter. Not public.

        Those of the piece that hold would bring in follow, if it is of another kind.
        """
        pieces = [(self._kind, self._resting_places(self._pose()))]
        pose = self._pose_after_hold()
        if pose and pose.kind != self._kind:
            pieces.append((pose.kind, self._resting_places(pose)))
        return pieces

    def _hard_drop_locks(self) -> bool:
        return self._rules.locking is not None or self._gravity_off

    def _pose(self) -> Pose:
        return Pose(self._kind, self._orientation, self._origin, self._spin())

    def _pose_after_hold(self) -> Pose | None:
        """Return the piece that hold would bring in, if hold is allowed and that piece has room."""
        if not self._can_hold:
            return None
        kind = self._hold or self._queue[0]
        return spawned_pose(self._grid, self._board, kind, self._gravity.ticks == 0)

    def _resting_places(self, pose: Pose) -> list[RestingPlaces]:
        if self._phase != "falling":
            return []
        has_spins = self._rules.scoring.has_spins
        instant_gravity = self._gravity.ticks == 0
        return _cached_resting_places(self._grid, self._board, pose, has_spins, instant_gravity)

    def _locate(self, placement: Placement) -> tuple[Pose | None, int, int]:
        """Return the piece to bring in by hold, if any, and the orientation and origin to reach."""
        if not isinstance(placement, Placement):
            raise ValueError("placement must be a Placement; take one from placements()")
        if found := self._locate_from(self._pose(), placement):
            return None, *found
        pose = self._pose_after_hold()
        if pose and (found := self._locate_from(pose, placement)):
            return pose, *found
        raise ValueError("placement is not legal here; take one from placements()")

    def _locate_from(self, pose: Pose, placement: Placement) -> tuple[int, int] | None:
        if placement.kind != pose.kind:
            return None
        return locate(self._grid, self._resting_places(pose), placement)
