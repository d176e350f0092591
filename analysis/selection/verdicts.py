"""What a rule concludes about each block."""

from dataclasses import dataclass

from pqwh.analysis.selection.arrays import Floats

CONFIRMED, REJECTED, UNDECIDED = "confirmed", "rejected", "undecided"


@dataclass(frozen=True)
class Selection:
    verdicts: list[str]
    statistics: dict[str, Floats]  # One value per block under each name.

    def statistics_of(self, block: int) -> dict[str, float]:
        return {name: float(values[block]) for name, values in self.statistics.items()}
