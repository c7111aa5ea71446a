# Whirlpool: a ready force, a force of your own, and a pointer to drag them about.
party = stage.show(Confetti(gravity=0, sway=0, lifetime=9, fade=0.2, size=10))
whirl = party.forces["whirl"] = forces.vortex(1100, at=(0.5, 0.5), radius=220)


def shimmer(scraps, dt):
    scraps.vy += 500 * np.sin(scraps.x / 40 + 3 * stage.time) * dt


party.forces["shimmer"] = shimmer


@stage.on_frame
def feed(dt):
    for side, aim in (0, -15), (1, 165):
        party.burst(2, at=(side, 0.5), angle=aim, spread=30, speed=900)


@stage.on_pointer
def follow(event):
    whirl.at = event.x / stage.width, event.y / stage.height
