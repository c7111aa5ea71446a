"""Where bodies touch each other and the walls, and the impulses that keep them apart.

Points and vectors are complex numbers, x + iy. Dividing a vector by a contact's normal gives its
part along the normal as the real number, and its part across as the imaginary one.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.complex128]
Numbers = NDArray[np.float64]
Rows = NDArray[np.intp]

SKIN = 1.0
"""px. Bodies this close count as touching, so that a resting contact does not flicker."""
SLOP = 0.5
"""px of overlap that is left alone, for the same reason."""
SOFTNESS = 0.2
"""The share of an overlap by which each body gives way in one step."""
IMPACT = 90.0
"""px/s. A slower meeting is a lean: no bounce, squash or sound."""
ROUNDS = 4
WALLS = np.array([-1, 1, -1j, 1j])
"""The outward normals of the left, right, top and floor."""


class Contacts(NamedTuple):
    """One entry a contact. The walls all have the row after the last body's."""

    first: Rows
    second: Rows
    normal: Vectors
    """From the first towards the second."""
    gap: Numbers
    """px, negative where they overlap."""
    key: Rows
    """The same number for as long as the same two things touch."""


def find(place: Vectors, radius: Numbers, clearance: Numbers) -> Contacts:
    """Every contact. `clearance` is (4, bodies): the px from each body to each of `WALLS`."""
    count = len(place)
    # Sweep from left to right, pairing each body with the later ones within reach of it.
    order = place.real.argsort()
    swept, size = place[order], radius[order]
    after = np.arange(1, count + 1)
    partners = swept.real.searchsorted(swept.real + size + (size.max() + SKIN)) - after
    left = (after - 1).repeat(partners)
    right = np.arange(len(left)) + (after + partners - partners.cumsum()).repeat(partners)
    offset = swept[right] - swept[left]
    reach = size[left] + size[right]
    near = (offset.real**2 + offset.imag**2 < (reach + SKIN) ** 2).nonzero()[0]

    left, right, offset = order[left[near]], order[right[near]], offset[near]
    first, second = np.minimum(left, right), np.maximum(left, right)
    offset *= np.sign(right - left)
    # Bodies on the very same spot part in a direction of their own.
    same = (offset == 0).nonzero()[0]
    if len(same):
        offset[same] = 1e-6 * np.exp(1j * (first[same] + 2.4 * second[same]))
    distance = np.abs(offset)

    wall, body = (clearance < SKIN).nonzero()
    first = np.concatenate([first, body])
    return Contacts(
        first,
        np.concatenate([second, np.full(len(body), count)]),
        np.concatenate([offset / distance, WALLS[wall]]),
        np.concatenate([distance - reach[near], clearance[wall, body]]),
        first * (count + 4) + np.concatenate([second, wall + count]),
    )


class Solver:
    """Solves all contacts at once, starting from the impulses that held a step ago.

    That head start is what lets a few rounds carry the weight of a deep pile.
    """

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """Call this when bodies change rows."""
        self._keys: Rows = np.array([-1])
        self._impulses: Vectors = np.zeros(1, np.complex128)

    def solve(
        self, contacts: Contacts, velocity: Vectors, friction: Numbers, bounce: float, dt: float
    ) -> tuple[Vectors, Vectors]:
        """The bodies' new velocities, and how fast each contact was closing and sliding before.

        All bodies weigh the same, so an impulse is a change of velocity.
        """
        first, second, normal, gap, key = contacts
        count = len(velocity)
        velocity = np.concatenate([velocity, [0j]])
        along = normal.conj()
        meeting = (velocity[first] - velocity[second]) * along
        hit = meeting.real > IMPACT
        allowed = np.where(hit, -bounce * meeting.real, np.maximum(gap, 0) / dt)

        # A body's contacts all push at once, so each may correct only its share.
        ends = np.concatenate([first, second])
        crowd = np.bincount(ends, minlength=count + 1)
        crowd[count] = 0
        share = 1 / (crowd[first] + crowd[second])

        known = self._keys.searchsorted(key).clip(max=len(self._keys) - 1)
        impulse = self._impulses[known] * (self._keys[known] == key)
        moved = velocity + _spread(ends, impulse * normal, count)
        for _ in range(ROUNDS):
            impulse += ((moved[first] - moved[second]) * along - allowed) * share
            push, rub = impulse.real, impulse.imag
            np.maximum(push, 0, out=push)
            grip = push * friction
            np.minimum(np.maximum(rub, -grip), grip, out=rub)
            moved = velocity + _spread(ends, impulse * normal, count)

        order = key.argsort()
        self._keys, self._impulses = key[order], (impulse * ~hit)[order]
        return moved[:count], meeting


def separation(contacts: Contacts, count: int) -> Vectors:
    """How far to move each body out of the others. Moving it adds no speed, so piles stay calm."""
    overlap = np.maximum(-SLOP - contacts.gap, 0) * (contacts.second < count)
    ends = np.concatenate([contacts.first, contacts.second])
    return _spread(ends, SOFTNESS * overlap * contacts.normal, count)[:count]


def _spread(ends: Rows, push: Vectors, count: int) -> Vectors:
    """Sum, for each body, pushes that send the first of a pair back and the second on."""
    total = np.zeros(count + 1, np.complex128)
    np.add.at(total, ends, np.concatenate([-push, push]))
    total[count] = 0
    return total
