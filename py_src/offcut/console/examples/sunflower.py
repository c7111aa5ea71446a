# Sunflower: a whole scene in a dozen lines. Try scene.turn = 137.3
class Sunflower(Scene):
    turn = Number(137.508, 130, 145, "From one seed to the next.", unit="°")
    seeds = Integer(600, 10, 3000)
    colors = Colors(["#33261a", "#a93420", "#ef5b3f", "#ffc93c"])

    def draw(self):
        w, h, t = self.stage.width, self.stage.height, self.stage.time
        n = np.arange(self.seeds, 0, -1)
        out, angle = np.sqrt(n / self.seeds), n * self.turn + 8 * t
        reach = 0.46 * min(w, h)
        x = w / 2 + reach * out * np.cos(np.radians(angle))
        y = h / 2 + reach * out * np.sin(np.radians(angle))
        size = reach / self.seeds**0.5 * (1.8 + 0.8 * out + 0.45 * np.sin(9 * out - 3 * t))
        petal = "M-5 0Q0 -6 5 0Q0 6 -5 0Z"
        yield draw.background("#bfe3f2")
        yield draw.scraps(x, y, draw.blend(self.colors, out), size=size, shape=petal, angle=angle)


stage.show(Sunflower())
