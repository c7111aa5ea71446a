"""What paper sounds like: a band of noise that dies away, sometimes with a tone under it."""

from offcut.sound import Between, Curve, Filter, Gain, Node, Noise, Oscillator, Sound, Wave, decay


def rustle(low: float, high: float, peak: float, seconds: float, q: float) -> Node:
    """Noise in a band centred somewhere from `low` to `high` Hz."""
    return Noise() >> Filter("bandpass", Between(low, high), q) >> Gain(decay(peak, seconds))


def tone(wave: Wave, pitch: Curve, peak: float, seconds: float) -> Node:
    return Oscillator(wave, pitch) >> Gain(decay(peak, seconds))


SOUNDS = {
    "fwip": Sound(rustle(1600, 2400, 1.1, 0.09, q=1.6)),
    "thud": Sound(
        rustle(300, 500, 1.2, 0.11, q=1.4)
        + tone("triangle", Curve(200).exponential(70, at=0.11), 0.4, 0.18)
    ),
    "boing": Sound(
        tone("sine", Curve(180).exponential(600, at=0.12), 0.4, 0.3)
        + rustle(900, 1300, 0.16, 0.05, q=1.4)
    ),
    # A party popper: the crack, a cork's falling note, and the hiss of paper after it.
    "pop": Sound(
        rustle(1000, 1400, 0.8, 0.05, q=0.9)
        + tone("sine", Curve(Between(620, 820)).exponential(140, at=0.06), 0.35, 0.11)
        + rustle(4500, 6000, 0.09, 0.32, q=1.2)
    ),
}
