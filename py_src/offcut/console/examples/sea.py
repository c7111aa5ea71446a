# Paper sea: polygons for waves, and a folded boat to ride them.
hull = [(-50, -14), (50, -14), (28, 16), (-28, 16)]
left, right = [(-26, -14), (0, -62), (0, -14)], [(0, -14), (0, -62), (26, -14)]
boat = draw.Figure([(left, "#faf3e6"), (right, "#e6d9c0"), (hull, "#ef5b3f")])


class Sea(Scene):
    swell = Number(14, 0, 50, "The height of the waves.", unit="px")

    def level(self, row, x):
        t = self.stage.time * (1 + row / 4)
        wave = np.sin(x / (45 + 12 * row) + t + 2 * row) + 0.6 * np.sin(x / 130 - t)
        return self.stage.height * (0.5 + 0.1 * row) + self.swell * wave

    def draw(self):
        w, h = self.stage.width, self.stage.height
        yield draw.background("#ffe3b3")
        yield draw.circle(0.7 * w, 0.4 * h, 0.26 * h, "#ffc93c")
        x = np.linspace(0, w, 120)
        for row, color in enumerate(["#9ad8d0", "#5fc0b8", "#2fa9a0", "#238b84", "#196b66"]):
            if row == 2:
                stern, bow = self.level(row, 0.35 * w + np.array([-25, 25]))
                yield draw.figures(boat, 0.35 * w, (stern + bow) / 2 - 8, angle=bow - stern)
            crest = zip(x, self.level(row, x), strict=True)
            yield draw.polygon([(0, h), *crest, (w, h)], color)


stage.show(Sea())
