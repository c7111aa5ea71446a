# Chimes: a pendulum wave with sounds of its own. Turn the sound on.
from offcut.sound import Gain, Oscillator, decay

SCALE = [262, 294, 330, 392, 440, 523, 587, 659, 784, 880, 1047, 1175]
notes = [Oscillator("sine", hertz) >> Gain(decay(0.2, 1.2)) for hertz in SCALE]


class Chimes(Scene):
    cycle = Number(60, 10, 200, "Until they all line up again.", unit="s")

    def start(self):
        self.swings = np.zeros(12)

    def step(self, dt):
        before = self.swings
        self.swings = before + dt * np.arange(24, 36) / self.cycle
        for n in np.flatnonzero(self.swings // 1 > before // 1):
            self.stage.play(notes[n])

    def draw(self):
        w, h = self.stage.width, self.stage.height
        length = np.linspace(0.9, 0.3, 12) * min(h, 0.7 * w)
        angle = 0.8 * np.cos(2 * np.pi * self.swings)
        x, y = w / 2 + length * np.sin(angle), length * np.cos(angle)
        colors = draw.blend(["#ef5b3f", "#ffc93c", "#2fa9a0", "#5aa9d6"], np.linspace(0, 1, 12))
        ring = self.swings % 1
        yield draw.background("#33261a")
        yield draw.segments(w / 2, 0, x, y, "#8b7658", width=1.5)
        yield draw.scraps(x, y, colors, shape="dot", size=26 + 130 * ring, opacity=(1 - ring) ** 6)
        yield draw.dots(x, y, colors, size=26)


stage.show(Chimes())
