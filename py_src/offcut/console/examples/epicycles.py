# Epicycles: np.fft turns an outline into circles upon circles.
corners = np.tile([1, 0.45], 6)[:11] * np.exp(2j * np.pi * (np.arange(11) / 10 - 0.25))
outline = np.interp(np.arange(200) / 20, np.arange(11), corners)  # a star
arms, rates = np.fft.fft(outline) / 200, np.fft.fftfreq(200, 1 / 200)
longest = np.argsort(-abs(arms))


class Epicycles(Scene):
    circles = Integer(8, 1, 20, "More circles make sharper corners.")

    def draw(self):
        w, h, used = self.stage.width, self.stage.height, longest[: self.circles]
        size, times = 0.44 * min(w, h), self.stage.time - np.linspace(0, 6, 500)
        spokes = size * arms[used] * np.exp(1j * np.outer(times, rates[used]))
        joints = complex(w / 2, 0.53 * h) + spokes.cumsum(1)
        pen, ends, hubs = joints[:, -1], joints[0], joints[0] - spokes[0]
        yield draw.background("#1f3a5f")
        yield draw.polygon(np.column_stack([pen.real, pen.imag]), "#2b4d7a")
        for hub, spoke in zip(hubs, spokes[0], strict=True):
            yield draw.circle(hub.real, hub.imag, abs(spoke), None, edge="#5aa9d6", opacity=0.6)
        yield draw.segments(hubs.real, hubs.imag, ends.real, ends.imag, "#faf3e6")
        ink = draw.blend(["#ffc93c", "#ef5b3f", "#ef5b3f20"], np.linspace(0, 1, 500))
        yield draw.dots(pen.real, pen.imag, ink, size=6)


stage.show(Epicycles())
