"""Whatever reaches the link decoder, it gives the document that was shared or a ShareError."""

import base64
import json
import re
import zlib
from contextlib import suppress

import pytest

from offcut.scenes import SCENES
from offcut.share import Document, ShareError, from_link, from_preset, to_link, to_preset

hypothesis = pytest.importorskip("hypothesis")
st, given = hypothesis.strategies, hypothesis.given
quick = hypothesis.settings(derandomize=True, deadline=None, max_examples=60, database=None)
pytestmark = pytest.mark.cpython

# An alphabet given outright spares hypothesis from building its tables of Unicode.
texts = st.text("ab \n\t\0\"'\\/*`,]}<é🎉\u2028", max_size=30) | st.just("half \ud83c")
documents = st.builds(
    lambda seed, text, gap, script: Document("word", seed, {"text": text, "gap": gap}, script),
    st.integers(0, 2**53),
    texts,
    st.floats(1, 100),
    texts,
)
junk = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.just(10**400) | texts,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["x", "y", "path", "text", "image", "color"]), inner)
    ),
    max_leaves=5,
)
parameters = st.sampled_from([(key, name) for key in SCENES for name in SCENES[key].declared])


def link_of(scene, content):
    return f"#offcut-v1.{scene}." + base64.urlsafe_b64encode(zlib.compress(content)).decode()


@quick
@given(documents)
def test_documents_come_back_whole(document):
    link = to_link(document)
    assert re.fullmatch(r"#[\w.-]+[A-Za-z0-9]", link, re.ASCII)
    assert from_link(link) == from_preset(to_preset(document)) == document


@hypothesis.settings(quick, max_examples=15)
@given(documents)
def test_a_link_cut_anywhere_says_so(document):
    link = to_link(document)
    for end in range(len("#offcut-v"), len(link)):
        try:
            assert from_link(link[:end]) == document  # only padding was lost
            assert len(link) - end <= 4
        except ShareError as error:
            assert "cut off" in str(error)


@quick
@given(documents, st.integers(1, 500), st.sampled_from("Az9-_.%é"))
def test_a_damaged_link_never_opens_as_another(document, place, sign):
    link = to_link(document)
    place %= len(link)
    with suppress(ShareError):
        assert from_link(link[:place] + sign + link[place + 1 :]) == document


@quick
@given(st.binary(max_size=40))
def test_noise_is_refused(noise):
    for link in link_of("word", noise), "#offcut-v1.word." + noise.decode("latin-1"):
        with pytest.raises(ShareError):
            from_link(link)


@hypothesis.settings(quick, max_examples=300)
@given(parameters, st.sampled_from(["params"] * 6 + ["offcut", "seed", "script"]), junk)
def test_any_value_is_validated_or_refused(parameter, field, value):
    scene, name = parameter
    data = {"offcut": 1, "scene": scene, field: {name: value} if field == "params" else value}
    try:
        document = from_link(link_of(scene, json.dumps(data).encode()))
    except ShareError:
        return
    json.dumps(document.data(), allow_nan=False)
    assert from_link(to_link(document)) == document
