# Whirlpool: a ready force, a force of your own, and a pointer to drag them about.
party = stage.show(Confetti(gravity=0, sway=0, size=10, speed=25, lifetime=3, volume=0))
whirl = party.forces["whirl"] = forces.vortex(600, at=(0.5, 0.5), radius=200, pull=1.7)


def shimmer(scraps, dt):
    scraps.vy += 150 * np.sin(scraps.x / 20 + 3 * stage.time) * dt


party.forces["shimmer"] = shimmer


@stage.on_frame
def pour(dt):
    for n, color in enumerate(party.colors):
        turn = n * np.pi / 2 - 0.5 * stage.time
        x = whirl.at[0] + 240 * np.cos(turn) / stage.width
        y = whirl.at[1] + 170 * np.sin(turn) / stage.height
        party.burst(round(120 * dt), at=(x, y), scatter=14, colors=[color])


@stage.on_pointer
def follow(event):
    whirl.at = event.x / stage.width, event.y / stage.height
