# Magic wand: it draws by itself until you take it.
sparkle = [(0, -5), (1, -1), (5, 0), (1, 1), (0, 5), (-1, 1), (-5, 0), (-1, -1)]
stage.show(Confetti(shapes=[sparkle, "star", "heart"], size=24, variety=0.75, flip=0))
scene.update(gravity=14, speed=36, sway=10, spin=160, lifetime=2.6, fade=0.5, volume=0)
RAINBOW = ["#ef5b3f", "#f9802a", "#ffc93c", "#58bd52", "#2fa9a0", "#5aa9d6", "#9b6bd6"]


@stage.on_frame
def sprinkle(dt):
    t = stage.time
    tips = [(p.x / stage.width, p.y / stage.height) for p in stage.pointers.values()]
    for tip in tips or [(0.5 + 0.38 * np.sin(1.5 * t), 0.45 + 0.28 * np.sin(3 * t))]:
        scene.burst(4, at=tip, scatter=8, colors=[RAINBOW[int(4 * t) % 7]])
