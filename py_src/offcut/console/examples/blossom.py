# Blossom tree: every branch forks in two, and sways.
class Tree(Scene):
    fork = Number(27, 0, 90, "Between a branch and its parent.", unit="°")
    breeze = Number(1, 0, 5)

    def draw(self):
        w, h, t = self.stage.width, self.stage.height, self.stage.time
        yield draw.background("#d6ecf0")
        yield draw.circle(w / 2, h + 870, 900, "#6fbf8e")
        root, branch = np.array([complex(w / 2, h - 20)]), np.array([-0.21j * min(w, h)])
        for level in range(10):
            tip = root + branch
            thick = 15 * 0.7**level
            yield draw.segments(root.real, root.imag, tip.real, tip.imag, width=thick)
            sway = self.breeze * (0.025 * np.sin(1.3 * t - level / 2) + 0.01)
            left, right = np.exp(1j * (sway + np.radians([-self.fork, 0.8 * self.fork])))
            root, branch = np.tile(tip, 2), np.append(0.76 * left * branch, 0.81 * right * branch)
        n, pinks = np.arange(len(tip)), ["#ff9fb2", "#ffd1dc", "#f2708f", "#fff4f0", "#ffb8c6"]
        yield draw.scraps(tip.real, tip.imag, pinks, shape="heart", angle=n * 47, flip=n + 60 * t)


stage.show(Tree())
