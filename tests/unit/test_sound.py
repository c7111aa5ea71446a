import json
from random import Random

import pytest

from offcut import Stage
from offcut.art.soundboard import MOST_AT_ONCE, Soundboard
from offcut.sound import Between, Curve, Filter, Gain, Noise, Oscillator, Pan, Sound, decay

BLIP = Oscillator("square", 880) >> Gain(decay(0.3, 0.1))


def played(name, seed=0):
    board = Soundboard(seed)
    board.play(name)
    return board.take()[0]


def ramps(graph, kind, param):
    return [node["params"][param]["ramps"] for node in graph["nodes"] if node["kind"] == kind]


def wiring(node):
    return [(n["kind"], n["inputs"]) for n in Sound(node, 1).graph(Random(0))["nodes"]]


@pytest.mark.parametrize(("name", "low", "high"), [("fwip", 1600, 2400), ("thud", 300, 500)])
def test_noise_varies_over_its_whole_band(name, low, high):
    centres = [ramps(played(name, seed), "filter", "frequency")[0][0][1] for seed in range(100)]
    margin = (high - low) / 10
    assert low <= min(centres) < low + margin
    assert high - margin < max(centres) <= high


@pytest.mark.parametrize("name", ["fwip", "thud", "boing", "pop"])
def test_every_envelope_decays_exponentially_to_a_thousandth(name):
    graph = json.loads(json.dumps(played(name)))
    ends = [curve[-1] for curve in ramps(graph, "gain", "gain") if len(curve) > 1]
    assert {(kind, value) for kind, value, _ in ends} == {("exponential", 0.001)}
    assert max(at for _, _, at in ends) == graph["seconds"]


def test_chains_and_mixes_are_wired_in_order():
    assert wiring((Noise() + Oscillator()) >> Pan(1)) == [
        ("noise", []),
        ("oscillator", []),
        ("gain", [0, 1]),
        ("pan", [2]),
    ]


def test_a_chain_without_a_source_is_fed_at_its_start_and_can_be_reused():
    muffle = Filter("lowpass") >> Gain(0.5)
    assert wiring(Noise() >> muffle) == [("noise", []), ("filter", [0]), ("gain", [1])]
    assert wiring(Oscillator() >> muffle) == [("oscillator", []), ("filter", [0]), ("gain", [1])]


def test_a_node_that_feeds_two_others_is_built_once():
    assert wiring(Noise() >> (Filter() + Filter())) == [
        ("noise", []),
        ("filter", [0]),
        ("filter", [0]),
        ("gain", [1, 2]),
    ]


def test_a_node_can_drive_a_parameter():
    vibrato = Oscillator(frequency=Curve(440).plus(Oscillator(frequency=6) >> Gain(20)))
    nodes = Sound(vibrato, seconds=1).graph(Random(0))["nodes"]
    assert [node["kind"] for node in nodes] == ["oscillator", "gain", "oscillator"]
    assert nodes[2]["params"]["frequency"] == {"ramps": [["step", 440, 0]], "inputs": [1]}


def chain(length):
    node = Noise()
    for _ in range(length - 1):
        node = node >> Gain()
    return node


def test_the_largest_sound_is_accepted():
    assert len(Sound(chain(64), 1).nodes) == 64


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Oscillator("sin"), "wave must be one of sine, triangle, square, sawtooth"),
        (lambda: Oscillator(frequency=-5), "frequency must be between 0 and 20000 Hz, got -5"),
        (lambda: Filter(frequency=Between(100, 30_000)), "frequency must be between 10 and"),
        (lambda: Gain(float("nan")), "gain must be between"),
        (lambda: Curve(1).exponential(0, at=1), "cannot touch or cross zero"),
        (lambda: Curve(1).linear(2, at=1).linear(3, at=0.5), "at must be between 1 and 30 s"),
        (lambda: Noise() >> Oscillator(), "takes no input: mix with +"),
        (lambda: Noise() >> 0.5, ">> needs a node"),
        (lambda: Sound(Gain(decay(1, 1))), "nothing feeds <Gain>"),
        (lambda: Sound(Noise()), "never ends"),
        (lambda: Sound(Noise(), 31), "seconds must be between 0.001 and 30 s"),
        (lambda: Sound(chain(65), 1), "at most 64 nodes"),
        (lambda: Stage().play("thdu"), "no sound named 'thdu'. Did you mean 'thud'"),
        (lambda: Stage().play("pop", float("inf")), "loudness must be between 0 and 10"),
        (lambda: Stage().sounds.update(ding="ding.mp3"), "built from offcut.sound"),
    ],
)
def test_mistakes_name_their_cause(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


def test_own_sounds_play_by_name_or_directly_at_the_scenes_volume():
    stage = Stage()
    stage.scene.volume = 0.5
    stage.sounds["blip"] = BLIP
    stage.play("blip", 0.4)
    stage.play(BLIP)
    graphs = stage.sounds.take()
    assert [graph["loudness"] for graph in graphs] == [0.2, 0.5]
    assert [graph["nodes"][0]["shape"] for graph in graphs] == ["square", "square"]
    assert stage.sounds.take() == []


def test_a_built_in_can_be_replaced_on_one_stage_and_restored():
    board = Soundboard(0)
    original = board["thud"]
    board["thud"] = BLIP
    assert board["thud"].seconds == 0.1
    assert Soundboard(0)["thud"] is original
    del board["thud"]
    assert board["thud"] is original


def test_only_the_loudest_of_a_crowd_are_kept():
    board = Soundboard(0)
    levels = [n / 26 for n in range(1, 27)]
    for level in Random(1).sample(levels, 26):
        board.play("thud", level)
    assert sorted(graph["loudness"] for graph in board.take()) == levels[-MOST_AT_ONCE:]


def test_silence_is_not_sent():
    stage = Stage()
    stage.scene.volume = 0
    stage.play("pop")
    assert stage.sounds.take() == []


def test_sounds_leave_the_stages_randomness_alone():
    loud, quiet = Stage(seed=3), Stage(seed=3)
    loud.play("fwip")
    loud.sounds.take()
    assert loud.chance.random() == quiet.chance.random()
