"""Ready forces for any particle scene.

>>> from offcut import Confetti, Stage
>>> party = Stage().show(Confetti())
>>> party.forces["whirl"] = vortex(1200, at=(0.5, 0.4))
>>> party.forces["whirl"].radius = 240
"""

from offcut.sim.forces import Attractor, Turbulence, Vortex, Wind

__all__ = ["attractor", "turbulence", "vortex", "wind"]

attractor, turbulence, vortex, wind = Attractor, Turbulence, Vortex, Wind
