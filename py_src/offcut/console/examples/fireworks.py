# Fireworks: click the sky to set off your own.
class Fireworks(Confetti):
    def draw(self):
        yield draw.background("#171a33")
        p = self.particles
        glow = 1 - (p.age / p.life) ** 2
        tail_x, tail_y = p.x - 0.2 * p.vx, p.y - 0.2 * p.vy
        yield draw.segments(tail_x, tail_y, p.x, p.y, p.front, opacity=glow)
        yield draw.dots(p.x, p.y, "#fff6d8", size=3, opacity=glow)


stage.show(Fireworks(gravity=70, drag=1.8, fall_drag=1.8, sway=0, lifetime=2.2))
inks = ["#ff7a5c", "#ffc93c", "#4fe0d0", "#7cc4ff", "#ff8ad4"]

while True:
    place = stage.chance.uniform(0.1, 0.9), stage.chance.uniform(0.2, 0.55)
    scene.burst(130, at=place, colors=stage.chance.sample(inks, 2), speed=300)
    await asyncio.sleep(stage.chance.uniform(0.2, 0.6))
