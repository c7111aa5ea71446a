# Galaxy: each star keeps to its own ellipse, and the arms appear.
class Galaxy(Scene):
    twist = Number(7, 0, 15, "How tightly the arms wind.")
    tilt = Number(0.5, 0.1, 1, "1 is face on.")

    def start(self):
        far, self.phase, *self.blur = self.stage.chance.array(4, 14_000)
        self.far = far**1.4
        self.color = draw.blend(["#fff6d8", "#ffc93c", "#ef5b3f", "#b07cf0", "#5ac8f0"], far)

    def draw(self):
        w, h, far = self.stage.width, self.stage.height, self.far
        orbit = 6.283 * self.phase + self.stage.time * 0.16 / (far + 0.15)
        star = far * (np.cos(orbit) + 0.66j * np.sin(orbit)) * np.exp(1j * self.twist * far)
        star += 0.06 * (self.blur[0] - 0.5 + 1j * (self.blur[1] - 0.5))
        star = (star.real + 1j * self.tilt * star.imag) * np.exp(-0.2j) * min(0.55 * w, h)
        yield draw.background("#12132b")
        yield draw.dots(w / 2 + star.real, h / 2 + star.imag, self.color, size=1.5)


stage.show(Galaxy())
