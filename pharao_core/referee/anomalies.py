"""What about the board the players should look at, and which of it is new to them."""

from dataclasses import dataclass

from pharao_core.rules.board import Cell


@dataclass(frozen=True)
class Anomalies:
    """All that is out of the ordinary on the board. At most one of the first six is set."""

    pending: Cell | None = None  # the hole seems to have gone here; that waits to be sure
    did_it_slide: Cell | None = None  # the players are asked about the pyramid from here
    which: tuple[Cell, ...] = ()  # they are asked where the hole is; likeliest first
    turned_round: Cell | None = None  # they are asked if the board was, since the hole shows here
    lifted: bool = False  # most cells read empty
    which_way: bool = False  # with `which`: the hole has gone on, through one of those cells
    doubted: tuple[Cell, ...] = ()  # these read empty, and should not
    weak: tuple[Cell, ...] = ()  # those of them where the pyramid's magnet is at fault
    failed: tuple[Cell, ...] = ()  # sensors that have proved dead or stuck

    @property
    def is_asking(self) -> bool:
        return bool(self.which) or self.did_it_slide is not None or self.turned_round is not None


NONE = Anomalies()


class AttentionFilter:
    """Picks out the cells for `attention` events, so that each anomaly is pointed at once."""

    def __init__(self) -> None:
        self.anomalies = NONE
        self._pointed_at: set[Cell] = set()

    def news(self, anomalies: Anomalies, hole: Cell) -> tuple[Cell, ...]:
        if anomalies is self.anomalies and not self._pointed_at:
            return ()
        before, self.anomalies = self.anomalies, anomalies
        cells = set(anomalies.doubted) - self._pointed_at | set(anomalies.weak) - set(before.weak)
        # A doubted cell is pointed at once, however often the hole passes over it.
        passing = anomalies.is_asking or anomalies.pending is not None or anomalies.lifted
        self._pointed_at = self._pointed_at if passing else self._pointed_at & {hole}
        self._pointed_at.update(anomalies.doubted)
        if not set(anomalies.which) <= set(before.which):
            cells.update(set(anomalies.which) - {hole} or {hole})
        for asked, asked_before in (
            (anomalies.did_it_slide, before.did_it_slide),
            (anomalies.turned_round, before.turned_round),
        ):
            if asked is not None and asked != asked_before:
                cells.update((asked, hole))
        if anomalies.lifted and not before.lifted:
            cells.add(hole)
        return tuple(sorted(cells))
