"""Bending edges, so that none passes through a state that it does not join."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from graphs.common.containers import Array

MOST_STATES, MOST_EDGES = 400, 4_000
_BULGES = (0.45, 0.7, 0.25, 1, 1.3, 1.7, 2.2, 2.8, 3.6, 4.6, 6)
"""What to try, in turn, as multiples of a state's room or of a share of the edge's length."""
_SLOPE, _MOST_SLOPE = 0.16, 0.4
_MOST_BENT = 60
_JUMP = 0.3
"""The bulge of a jump on a large board, in cells."""


class Curves:
    """The way of each edge among some ``points``: straight, or a parabola with some bulge.

    ``scale`` turns the data's units into points of the page, in which bulges are measured.
    """

    def __init__(self, ax: Axes, points: Array, scale: Array) -> None:
        self._points, self._scale = points * scale, scale
        self._limits = np.sort(np.transpose([ax.get_xlim(), ax.get_ylim()]) * scale, axis=0)
        self._bulges: dict[tuple[int, int], float] = {}

    @classmethod
    def on(cls, ax: Axes, points: Array) -> "Curves":
        ax.apply_aspect()
        origin, unit = ax.transData.transform([(0, 0), (1, 1)]) * 72 / ax.figure.dpi
        return cls(ax, points, unit - origin)

    def bend_around(
        self,
        edges: Array,
        halves: Array,
        among: Sequence[int] | None = None,
        *,
        unless_crowded: bool = False,
    ) -> None:
        """Bend these edges as little as will clear the states, or only those ``among`` them.

        ``halves`` has half the width and the height of each state. A bend to the outside is tried
        first, and where nothing clears all the states, the bend that meets the fewest is taken.
        None leaves the Axes. In a crowd, where many edges would have to bend, bends only add to it.
        """
        links = np.unique(np.sort(edges[edges[:, 0] != edges[:, 1]], axis=1), axis=0)
        nodes = np.arange(len(self._points)) if among is None else np.array(among, int)
        tails, heads = self._points[links.T]
        lengths = np.maximum(np.linalg.norm(heads - tails, axis=1), 1e-9)[:, None]
        ways = (heads - tails) / lengths
        normals, offsets = _normals(ways), self._points[nodes] - tails[:, None]
        along, aside = (np.einsum("enk,ek->en", offsets, axis) for axis in (ways, normals))
        reach, room = (np.abs(axis) @ halves[nodes].T for axis in (ways, normals))
        is_between = (along > 0) & (along < lengths) & (links[:, :, None] != nodes).all(axis=1)
        is_blocked = (is_between & (np.abs(aside) < room)).any(axis=1)
        if unless_crowded and is_blocked.sum() > _MOST_BENT:
            return
        outward = np.where(((tails - self._points.mean(axis=0)) * normals).sum(axis=1) < 0, -1, 1)
        for k in np.flatnonzero(is_blocked):
            # Longer edges bulge more, which parts those that lie on one line.
            near = is_between[k]
            unit = max(room[k, near].max(), _SLOPE * lengths[k, 0])
            bulges = np.outer(_BULGES, (unit * outward[k], -unit * outward[k])).ravel()
            tops = (tails[k] + heads[k]) / 2 + np.outer(bulges, normals[k])
            is_inside = self.is_inside(tops)
            bulges = np.append(
                0, bulges[is_inside & (np.abs(bulges) <= _MOST_SLOPE * lengths[k, 0])]
            )
            shares = (along[k, near] + np.outer((-1, 0, 1), reach[k, near])) / lengths[k]
            gaps = bulges[:, None, None] * _arch(shares.clip(0, 1)) - aside[k, near]
            is_met = (gaps.min(axis=1) < room[k, near]) & (gaps.max(axis=1) > -room[k, near])
            self._bulges[tuple(links[k].tolist())] = float(bulges[is_met.sum(axis=1).argmin()])

    def bend_jumps(self, edges: Array) -> None:
        """On a board with a state to a cell, bend each edge that passes the middle of a cell."""
        steps = (self._points[edges[:, 1]] - self._points[edges[:, 0]]) / self._scale
        is_jump = np.gcd(*np.abs(steps).round().astype(int).T) > 1
        for tail, head in edges[is_jump].tolist():
            bulge = _JUMP * abs(self._scale[0])
            self._bulges[min(tail, head), max(tail, head)] = bulge if tail < head else -bulge

    def is_inside(self, points: Array) -> Array:
        """Say which of some points of the page lie within the Axes."""
        return np.asarray(((self._limits[0] <= points) & (points <= self._limits[1])).all(axis=1))

    @property
    def is_any_bent(self) -> bool:
        return any(self._bulges.values())

    def bulges_of(self, edges: Array) -> Array:
        if not self._bulges:
            return np.zeros(len(edges))
        find = self._bulges.get
        return np.array([find((u, v), 0) or -find((v, u), 0) for u, v in edges.tolist()], float)

    def paths(self, edges: Array, count: int = 17) -> Array:
        """Return so many points along each edge, in the data's units."""
        tails, heads = self._points[edges.T]
        shares = np.tile(np.linspace(0, 1, count), (len(edges), 1))
        return np.asarray(bent(tails, heads, self.bulges_of(edges), shares) / self._scale)


def bent(tails: Array, heads: Array, bulges: Array, shares: Array) -> Array:
    """Return the points at some shares of the way along each of these curves."""
    steps = heads - tails
    ways = steps / np.maximum(np.linalg.norm(steps, axis=1, keepdims=True), 1e-9)
    aside = (bulges[:, None] * _arch(shares))[..., None] * _normals(ways)[:, None]
    return np.asarray(tails[:, None] + shares[..., None] * steps[:, None] + aside)


def _arch(shares: Array) -> Array:
    return np.asarray(4 * shares * (1 - shares))


def _normals(ways: Array) -> Array:
    return np.asarray(ways[:, ::-1] * (1, -1))
