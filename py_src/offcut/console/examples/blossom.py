# Blossom tree: every branch forks in two, and sways.
class Tree(Scene):
    fork = Number(27, 0, 90, "Between a branch and its parent.", unit="°")
    breeze = Number(1, 0, 5)

    def draw(self):
        w, h, t = self.stage.width, self.stage.height, self.stage.time
        yield draw.background("#d6ecf0")
        yield draw.circle(w / 2, h + 870, 900, "#6fbf8e")
        tip, twig = np.array([complex(w / 2, h - 20)]), np.array([-0.22j * min(0.8 * w, h)])
        branches = []  # places are complex numbers, x + iy, so multiplying turns them
        for level in range(9):
            branches.append((tip, tip + twig, np.full(len(tip), 15 * 0.72**level)))
            sway = self.breeze * (0.025 * np.sin(1.3 * t - level / 2) + 0.01)
            left, right = np.exp(1j * (sway + np.radians([-self.fork, 0.8 * self.fork])))
            tip, twig = np.tile(tip + twig, 2), np.append(0.74 * left * twig, 0.82 * right * twig)
        start, end, thick = map(np.concatenate, zip(*branches, strict=True))
        yield draw.segments(start.real, start.imag, end.real, end.imag, width=thick)
        n, pinks = np.arange(len(tip)), ["#ff9fb2", "#ffd1dc", "#f2708f", "#fff4f0", "#ffb8c6"]
        bloom = tip + 9 * np.exp(2.4j * n)
        yield draw.scraps(bloom.real, bloom.imag, pinks, shape="heart", size=14, angle=n * 47)


stage.show(Tree())
