import pytest


@pytest.fixture
def render(linked):
    def body(text, name="index.md"):
        linked.build({name: f"# Title\n\n{text}\n", "page.md": "# Page", "map.png": b"x"})
        return linked.body().replace(' class="lead"', "")

    return body
