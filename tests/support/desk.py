"""An empty desk on CPython, and pointers on it."""

from offcut import Desk, Pointer, Stage

STEP = 1 / 120


def empty_desk(width=1280, height=720, *, seed=1, calm=False, **values):
    stage = Stage(width, height, seed=seed)
    stage.calm = calm
    return stage, stage.show(Desk(**{"count": 0, "idle": False} | values))


def put(desk, kind, x, y, vx=0, vy=0):
    """A full-grown toy at a place in px, with no entrance."""
    stage, calm = desk.stage, desk.stage.calm
    stage.calm = True
    toy = desk.add(kind, at=(x / stage.width, y / stage.height))
    stage.calm = calm
    toy.vx, toy.vy = vx, vy
    return toy


def settle(stage, seconds=10):
    """Run until the stage sleeps, and return how long that took."""
    began = stage.time
    while stage.awake:
        assert stage.time - began < seconds, "the desk never came to rest"
        stage.advance(0.05)
    return stage.time - began


def point(stage, phase, x, y, time=0.0, pointer=0):
    stage.pointer(Pointer(phase, x, y, id=pointer, time=time, pressed=phase in ("down", "move")))


def trace(stage, read, steps):
    """What `read` gives after each of some steps."""
    values = []
    for _ in range(steps):
        stage.advance(STEP)
        values.append(read())
    return values
