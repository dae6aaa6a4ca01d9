"""One line of the table: two figures, their ratio and its target."""

from dataclasses import dataclass

UNITS = {
    "s": [(1, "s"), (1e-3, "ms"), (1e-6, "µs")],
    "B": [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")],
}


@dataclass(frozen=True)
class Line:
    work: str
    ours: str
    peer: str
    ratio: float
    target: float | None  # none for a figure that is only there for scale
    at_most: bool = False
    suffix: str = "x"

    @property
    def margin(self) -> float | None:
        """1 on the target, and more when ahead of it."""
        if self.target is None:
            return None
        return self.target / self.ratio if self.at_most else self.ratio / self.target

    def cells(self) -> list[str]:
        ratio = (f"{self.ratio:,.2f}" if self.suffix else f"{self.ratio:.4f}") + self.suffix
        if self.margin is None:
            return [self.work, self.ours, self.peer, ratio, "", ""]
        target = f"{'≤' if self.at_most else '≥'} {self.target:g}{self.suffix}"
        return [self.work, self.ours, self.peer, ratio, target, "yes" if self.margin >= 1 else "**no**"]


def show(value: float, unit: str) -> str:
    scales = UNITS.get(unit, [(1, unit)])
    scale, name = next((pair for pair in scales if value >= pair[0]), scales[-1])
    scaled = value / scale
    return f"{scaled:,.0f} {name}" if scaled >= 100 else f"{scaled:.3g} {name}"


def ahead(work: str, ours: float, peer_name: str, peer: float, target: float | None, unit: str = "s") -> Line:
    """How many times better ours is: more of a rate, and less of anything else."""
    ratio = ours / peer if unit.endswith("/s") else peer / ours
    return Line(work, show(ours, unit), f"{peer_name}: {show(peer, unit)}", ratio, target)


def within(work: str, ours: float, limit_name: str, limit: float, target: float, unit: str = "s") -> Line:
    """How many times a limit, or a smaller job, ours costs."""
    return Line(work, show(ours, unit), f"{limit_name}: {show(limit, unit)}", ours / limit, target, at_most=True)
