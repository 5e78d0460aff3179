import re

import pytest


@pytest.fixture
def render(linked):
    def body(text, name="index.md"):
        linked.build({name: f"# Title\n\n{text}\n", "page.md": "# Page", "map.png": b"x"})
        # Dice and the anchors of tables have tests of their own.
        html = re.sub(r"<span [^>]*data-dice[^>]*>([^<]*)</span>", r"\1", linked.body())
        return re.sub(r' id="table:[^"]*"', "", html).replace(' class="lead"', "")

    return body
