"""Links, presets, snippets and scripts: what goes in comes out, and bad input is named."""

import ast
import base64
import json
import types
import zlib
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

from offcut import Confetti, Desk, Fortune, Number, Scene, Stage, color
from offcut.console.gallery import examples
from offcut.scenes import SCENES
from offcut.share import Document, ShareError, from_link, from_preset, to_link, to_preset
from offcut.share.exports import to_python, to_snippet
from offcut.share.remote import withhold

SAMPLES = Path(__file__).parent.parent / "samples"
NASTY = "\"'><script>alert(1)</script> &amp; \\ ''' \"\"\" {x}\n); import os #"


def preset(scene="confetti", **fields):
    return json.dumps({"offcut": 1, "scene": scene} | fields, indent=2)


def document(scene="confetti", script="", **params):
    return from_preset(preset(scene, seed=3, params=params, script=script))


def packed(content, head="#offcut-v1.confetti."):
    """A link made from the documented recipe alone."""
    return head + base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


class Markup(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


@pytest.mark.cpython
@pytest.mark.parametrize("scene", SCENES)
def test_version_1_samples_still_open(scene):
    """People have stored files and links like these. Never edit a sample; add another."""
    file = SAMPLES / f"{scene}-v1.json"
    stored = json.loads(file.read_bytes())
    for opened in from_preset(file.read_bytes()), from_link(file.with_suffix(".link").read_text()):
        stage = Stage()
        shown = opened.show(stage)
        assert type(shown) is SCENES[scene]
        assert shown.dump(shown.chosen) == stored["params"]
        assert (stage.seed, opened.script) == (stored["seed"], stored.get("script", ""))


def test_only_chosen_parameters_are_stored():
    stage = Stage(seed=9)
    stage.show(Confetti(preset="celebrate", gravity=200))
    assert json.loads(to_preset(Document.of(stage))) == {
        "offcut": 1,
        "scene": "confetti",
        "seed": 9,
        "params": {"preset": "celebrate", "gravity": 200},
    }


@pytest.mark.cpython
@pytest.mark.parametrize("name", SCENES)
def test_every_parameter_survives_every_form(name):
    kind = SCENES[name]
    stage = Stage(seed=2**53)
    scene = stage.show(kind(**{key: param.default for key, param in kind.declared.items()}))
    shared = Document.of(stage)
    assert shared.params.keys() == kind.declared.keys()
    assert from_link(to_link(shared)) == from_preset(to_preset(shared)) == shared

    names = {}
    exec(to_python(shared), names)
    assert (names["stage"].seed, names["scene"].chosen) == (2**53, scene.chosen)

    attributes = Markup(to_snippet(shared)).tags[1][1]
    assert (attributes.pop("scene"), attributes.pop("seed")) == (name, str(2**53))
    embedded = kind(**{key.replace("-", "_"): text for key, text in attributes.items()})
    assert embedded.chosen == scene.chosen


def test_a_link_replays_the_same_burst():
    stages = Stage(seed=5), Stage(seed=6)
    stages[0].show(Confetti(count=40, gravity=90))
    from_link(to_link(Document.of(stages[0]))).show(stages[1])
    for stage in stages:
        stage.scene.burst()
        stage.advance(0.5)
    first, second = (stage.scene.particles for stage in stages)
    assert len(first) == 40
    assert np.array_equal(first.y, second.y)


def test_text_stays_text_in_a_snippet_and_in_python():
    shared = document("fortune", fortunes=[NASTY, 'say "hi"'])
    markup = Markup(to_snippet(shared, 'x.js"><b>'))
    assert [tag for tag, _ in markup.tags] == ["script", "offcut-stage"]
    assert markup.tags[0][1]["src"] == 'x.js"><b>'
    assert Fortune(fortunes=markup.tags[1][1]["fortunes"]).fortunes == (NASTY, 'say "hi"')
    assert Markup(to_snippet(document("word", text=NASTY))).tags[1][1]["text"] == NASTY
    names = {}
    exec(to_python(shared), names)
    assert names["scene"].fortunes == (NASTY, 'say "hi"')


def test_a_script_cannot_end_its_tag():
    markup = Markup(to_snippet(document(script='x = "</SCRIPT><img src=x>"')))
    assert [tag for tag, _ in markup.tags] == ["script", "offcut-stage", "script"]


def test_python_uses_the_consoles_stage_and_runs_the_script():
    stage = Stage(300, 200)
    source = to_python(
        document(script="scene.burst(count=int(np.sqrt(49)))\nNumber, forces, draw", gravity=5)
    )
    exec(source, {"stage": stage})
    assert (stage.seed, stage.scene.gravity, len(stage.scene.particles)) == (3, 5, 7)


def test_sliders_of_a_users_own_scene_travel_in_the_script():
    script = "class Kite(Scene):\n    lift = Number(1, 0, 9)\nstage.show(Kite())\n"
    names = {"Scene": Scene, "Number": Number, "stage": Stage()}
    exec(script, names)
    for lift in 4, 6:
        names["stage"].scene.lift = lift
        script = from_link(to_link(Document.of(names["stage"], script))).script + "kept = True\n"
        names = {"Scene": Scene, "Number": Number, "stage": Stage()}
        exec(script, names)
        assert names["stage"].scene.lift == lift
    assert (script.count("update("), script.count("kept")) == (1, 2)


LOOP = "while True:\n    party.burst()\n    await pause()"
MAIN = "async def main():\n\tparty = stage.show(Confetti())\n\twhile True:\n\t\tawait pause()\n"


@pytest.mark.parametrize(
    "script",
    [
        f"party = stage.show(Confetti())\n{LOOP}",
        f"party = Confetti()\nstage.show(party)\nparty.gravity = 9\n# Go\n{LOOP}",
        f"def make():\n    return stage.show(Confetti())\nparty = make()\n{LOOP}",
        f"{MAIN}await main()",
        "while True:\n    stage.show(Confetti())\n    await pause()",
        "stage.show(Confetti())\nawait pause()\nstage.show(Fortune())",
        "stage.show(Fortune())\nstage.show(\n    Confetti()\n)\nfor _ in 'ab': await pause()",
    ],
)
def test_sliders_are_set_before_a_script_waits(script):
    stage = Stage()
    stage.show(Confetti(gravity=50, colors=["#102030"] * 9))
    shared = Document.of(stage, script).script
    assert Document.of(stage, shared).script == shared

    pause = types.coroutine(lambda: (yield))
    names = {"stage": Stage(), "Confetti": Confetti, "Fortune": Fortune, "pause": pause}
    running = eval(compile(shared, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    running.send(None)
    running.close()
    assert names["stage"].scene.gravity == 50


def test_an_example_is_tuned_before_its_loop_and_a_broken_script_at_its_end():
    stage = Stage()
    stage.show(type("Fireworks", (Confetti,), {})(gravity=50))
    source = next(each["source"] for each in examples() if each["name"] == "fireworks")
    assert "update(gravity=50)\n\nwhile True:" in Document.of(stage, source).script
    assert Document.of(stage, f"{source}(").script.endswith("update(gravity=50)\n")


def test_a_pasted_script_is_tuned_as_it_runs():
    stage = Stage()
    stage.show(Confetti(gravity=50))
    plain = Document.of(stage, "stage.show(Confetti())").script
    for pasted in ">>> stage.show(Confetti())\r\n", "  stage.show(Confetti())":
        assert Document.of(stage, pasted).script == plain
    with pytest.raises(ShareError, match=r"200,?000"):
        Document.of(stage, plain * 20_000)


def test_toys_of_a_users_own_do_not_spoil_a_link():
    stage = Stage()
    desk = stage.show(Desk(count=0))
    desk.define("sail", [([(0, 0), (1, 1), (0, 1)], "#f00")])
    desk.kinds = ["sail"]
    assert from_link(to_link(Document.of(stage))).show(Stage()).chosen == {"count": 0}


def test_a_pages_css_variables_are_spelt_out(monkeypatch):
    monkeypatch.setattr(color, "resolve", lambda _: (255, 0, 255, 255))
    stage = Stage()
    stage.show(Confetti(colors=["var(--brand)", "#123"]))
    assert Document.of(stage).params == {"colors": ["#ff00ff", "#123"]}


@pytest.mark.cpython
def test_a_refused_document_leaves_the_stage_alone():
    stage = Stage(seed=1)
    party = stage.show(Confetti())
    with pytest.raises(ShareError, match="image"):
        document("word", image="data:image/png;base64,AAAA").show(stage)
    assert (stage.scene, stage.seed) == (party, 1)


CLEAN = preset(seed=3, params={"gravity": 200}, script="a = '//,]'  # é").replace(r"\u00e9", "é")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        f"```json\n{CLEAN}\n```\n",
        "// mine\n" + CLEAN.replace("200", "200, /* light */"),
        CLEAN.replace('"confetti"', '" Confetti "').replace("200", '"200"'),
        CLEAN.replace("200", '200, "wind": null'),
        CLEAN.replace('"seed"', '"remarks": "for Monday", "seed"'),
    ],
)
def test_a_preset_as_people_save_it(content):
    assert from_preset(content) == Document("confetti", 3, {"gravity": 200}, "a = '//,]'  # é")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (CLEAN[:40], "cut off"),
        (CLEAN.replace("200", "200 300"), "line 6, column 20"),
        (CLEAN.encode("cp1252"), "UTF-8"),
        ('{"name": "left-pad"}', "not an Offcut preset"),
        ("[1]", "not an Offcut preset"),
        ("[" * 100_000, "nested more than 32 deep"),
        ('["]", ' * 40, "nested more than 32 deep"),
        (preset(offcut=2), r"newer Offcut \(format 2\)"),
        (preset(offcut=True), "version must be 1"),
        ('{"offcut": 1}', '"scene" is missing'),
        (preset("boat"), "scene must be one of confetti"),
        (preset(seed=-1), "seed must be a whole number"),
        (preset(parms={}), "Did you mean 'params'"),
        (preset(gravity=5), "'gravity' belongs inside \"params\""),
        (preset(params=[1]), "params must be names with values"),
        (preset(params={"gravty": 1}), "Did you mean 'gravity'"),
        (preset(params={"gravity": float("nan")}), "gravity must be between"),
        (preset(script=["x"]), "script must be text"),
        (CLEAN.replace("200", '200, "gravity": 3'), "'gravity' is given 2 times"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_preset_names_the_cause(content, cause):
    with pytest.raises(ShareError, match=cause):
        from_preset(content)


def test_an_oversized_preset_is_refused():
    with pytest.raises(ShareError, match="at most 30,000,000 bytes"):
        from_preset(b" " * 30_000_001)


def test_a_link_as_mail_and_chat_pass_it_on():
    shared = document(gravity=200)
    link = "https://example.org/?utm_source=x" + to_link(shared)
    for given in f"({link}).", f"{link[:70]}\r\n{link[70:]}", f"{link[:70]}%20{link[70:]}&x=1":
        assert from_link(given) == shared
    assert from_link(packed(CLEAN.encode())) == from_preset(CLEAN)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("https://example.org/#top", "not an Offcut link"),
        ("#offcut-v2.hologram!", "newer Offcut"),
        ("#offcut-v1.confetti." + "A" * 40_000, "at most 32,000 characters"),
        (packed(b" " * 5_000_000), "unpacks to at most 1,000,000 bytes"),
        (packed(CLEAN.encode(), "#offcut-v1.word."), "damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_names_the_cause(link, cause):
    with pytest.raises(ShareError, match=cause):
        from_link(link)


def test_a_link_may_name_its_widget():
    shared = document(gravity=200)
    assert to_link(shared, "bench") == f"{to_link(shared)}.bench"
    assert from_link(to_link(shared, "bench")) == shared
    with pytest.raises(ShareError, match="a widget's name"):
        to_link(shared, "two words")


def test_too_much_for_a_link_suggests_a_preset():
    shared = document(script=Stage().chance.randbytes(40_000).hex())
    with pytest.raises(ShareError, match="Save a preset"):
        to_link(shared)
    assert from_preset(to_preset(shared)) == shared


@pytest.mark.parametrize(
    "address", ["https://example.org/a.png", "//example.org/a", "a.png", "\x85data:x.png"]
)
def test_addresses_are_withheld(address):
    for shared, name in [
        (document("word", image=address, volume=1), "image"),
        (document(shapes=["star", {"image": address}], volume=1), "shapes"),
    ]:
        safe, withheld = withhold(shared)
        if "data:" in address and name == "shapes":  # a shape's address is trimmed
            assert safe.params["shapes"][1] == {"image": "data:x.png"}
            continue
        assert safe.params == {"volume": 1}
        assert (withheld.params, withheld.addresses) == ({name: shared.params[name]}, [address])


def test_a_bare_address_among_shapes_is_withheld_and_inline_pictures_are_not():
    assert withhold(document(shapes="star, //example.org/a"))[1].addresses == ["//example.org/a"]
    inline = document("word", image="data:image/png;base64,AAAA", text="https://example.org/")
    assert withhold(inline)[0] == inline


def test_every_free_text_parameter_is_known_to_fetch_or_not():
    """A new parameter that takes an address must be taught to `withhold` before it joins these."""
    free = {
        name
        for scene in SCENES.values()
        for name, param in scene.declared.items()
        if param.describe()["kind"] in ("text", "list", "shapes")
    }
    assert free == {"image", "shapes"} | {"text", "words", "font", "fortunes", "kinds"}
