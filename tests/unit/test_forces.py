import numpy as np
import pytest

from offcut import Confetti, Stage
from offcut.forces import attractor, turbulence, vortex, wind


def under(force, x, y):
    party = Stage(800, 600).show(Confetti(gravity=0, drag=0, sway=0, speed=0, lifetime=60))
    party.burst(len(x))
    party.particles.x, party.particles.y = x, y
    party.forces["it"] = force
    return party


def accelerations(force, x, y):
    party = under(force, x, y)
    party.stage.tick(0.001)
    assert not party.stage.events
    return np.array([party.particles.vx, party.particles.vy]).T / 0.001


def test_wind_blows_at_its_angle_and_gusts_average_out():
    assert accelerations(wind(100, angle=90, gusts=0), [0], [0])[0] == pytest.approx([0, -100])
    party = under(wind(10, gusts=1), [0], [0])
    party.stage.advance(10)
    assert party.particles.vx == pytest.approx([100], rel=0.05)


def test_an_attractor_is_strongest_at_its_radius_and_finite_at_its_centre():
    found = accelerations(
        attractor(500, at=(0.25, 0.5), radius=100), [200, 300, 200], [300, 300, 0]
    )
    assert found == pytest.approx(np.array([[0, 0], [-500, 0], [0, 300]]), abs=0.01)


def test_a_vortex_turns_clockwise_and_holds_its_orbits():
    found = accelerations(vortex(500, radius=100, pull=0.5, drag=0), [500], [300])
    assert found[0] == pytest.approx([-250, 500], abs=0.01)
    party = under(vortex(), [410, 500, 700], [300, 300, 300])
    party.stage.advance(12)
    distances = np.hypot(party.particles.x - 400, party.particles.y - 300)
    assert len(distances) == 3 and distances.min() > 90 and distances.max() < 280


def test_turbulence_stirs_without_squeezing():
    x, y = (grid.ravel() for grid in np.meshgrid(np.arange(0, 800, 4.0), np.arange(0, 600, 4.0)))
    across, down = accelerations(turbulence(400), x, y).T.reshape(2, 150, 200)
    divergence = np.gradient(across, axis=1) + np.gradient(down, axis=0)
    curl = np.gradient(down, axis=1) - np.gradient(across, axis=0)
    assert np.abs(divergence).mean() < 0.02 * np.abs(curl).mean()
    assert np.hypot(across, down).mean() == pytest.approx(400, rel=0.25)


def test_a_force_checks_its_parameters():
    with pytest.raises(ValueError, match="radius must be between 1 and"):
        vortex(radius=0)
    with pytest.raises(TypeError, match="Did you mean 'strength'"):
        wind(strenght=3)
