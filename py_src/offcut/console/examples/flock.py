# Flocking: three rules, and paper planes that dodge your pointer.
class Flock(Scene):
    sight = Number(70, 10, 200, "How far a plane sees.", unit="px")
    speed = Number(150, 20, 500, unit="px/s")

    def start(self):
        x, y, turn = self.stage.chance.array(3, 140)
        self.at = x * self.stage.width + 1j * y * self.stage.height  # x + iy
        self.heading = np.exp(6.283j * turn)

    def step(self, dt):
        gap = self.at[None, :] - self.at[:, None]
        far = abs(gap) + 1
        near = (far < self.sight) / (far < self.sight).sum(1, keepdims=True)
        steer = 2 * (near * self.heading).sum(1)  # fly as the neighbours do
        steer += 0.04 * (near * gap).sum(1)  # stay with them
        steer -= 40 * ((far < 26) * gap / far**2).sum(1)  # but keep some room
        w, h = self.stage.width, self.stage.height
        inside = self.at.real.clip(70, w - 70) + 1j * self.at.imag.clip(70, h - 70)
        steer += 0.15 * (inside - self.at)
        for pointer in self.stage.pointers.values():
            away = self.at - complex(pointer.x, pointer.y)
            steer += 0.3 * away * (abs(away) < 100)
        self.heading = np.exp(1j * np.angle(self.heading + steer * dt))
        self.at += self.heading * self.speed * dt

    def draw(self):
        x, y, angle = self.at.real, self.at.imag, np.angle(self.heading, deg=True)
        dart = "M10 0L-10 7L-5 0L-10 -7Z"
        yield draw.background("#bfe3f2")
        yield draw.scraps(x + 5, y + 9, "#9ccbe0", size=22, shape=dart, angle=angle)
        yield draw.scraps(x, y, ["#faf3e6", "#ef5b3f", "#306d96"], size=22, shape=dart, angle=angle)


stage.show(Flock())
