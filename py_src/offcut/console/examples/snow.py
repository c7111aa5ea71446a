# Snow: ready-made forces blow it about.
class Winter(Confetti):
    def draw(self):
        w, h = self.stage.width, self.stage.height
        yield draw.background("#22385c")
        yield draw.circle(0.8 * w, 0.26 * h, 0.12 * h, "#ffe9a8")
        x = np.linspace(0, w, 60)
        for n, color in enumerate(["#4c6f9c", "#9dbbdb", "#f4f8fc"]):
            y = h * (0.62 + 0.13 * n + 0.07 * np.sin(x / (90 + 50 * n) + 2 * n))
            yield draw.polygon([(0, h), *zip(x, y, strict=True), (w, h)], color)
        yield from super().draw()


stage.show(Winter(mode="rain", rate=110, shapes=["dot", "dot", "star"], size=9))
scene.update(colors=["#ffffff", "#dcecfb"], variety=0.75, flip=0, spin=90)
scene.update(gravity=150, fall_drag=2, drag=1, lifetime=14, fade=0.1)
scene.forces["gusts"] = forces.turbulence(120)
