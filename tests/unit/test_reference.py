"""The generated files are fresh, and TypeScript accepts what the declarations promise."""

import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.cpython
ROOT = Path(__file__).parents[2]

USE = """
import { confetti, preload, type WordElement } from "./offcut.js";

const stage = document.createElement("offcut-stage");
stage.gravity = 200;
stage.colors = ["red"];
await stage.burst({ count: 10, at: [0.5, 0.5] });
await stage.add("crane");
const alive: number = (await stage.stats()).alive;
(stage as unknown as WordElement).text = `${alive}`;
await preload();
const { outcome } = await confetti({ count: 200, from: stage, backColors: "red" });
console.log(outcome);
// @ts-expect-error
stage.gravity = "heavy";
// @ts-expect-error
confetti({ colours: ["red"] });
// @ts-expect-error
stage.burst({ count: "many" });
// @ts-expect-error
stage.scene = "wrod";
"""


@pytest.mark.parametrize("path", ["web/offcut.d.ts", "docs/parameters.md"])
def test_a_generated_file_is_fresh(path):
    from build_scripts.reference import GENERATED

    stale = "stale: run .venv/bin/python build_scripts/reference.py"
    assert (ROOT / path).read_text("utf-8") == GENERATED[path](), stale


def test_the_declarations_type_check_a_users_script(tmp_path):
    (tmp_path / "offcut.d.ts").write_bytes((ROOT / "web/offcut.d.ts").read_bytes())
    (tmp_path / "use.ts").write_text(USE)
    compiler = ["node", ROOT / "node_modules/typescript/bin/tsc", "--noEmit", "--strict"]
    options = ["--target", "es2022", "--module", "preserve", "use.ts"]
    ran = subprocess.run([*compiler, *options], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (0, "")
