import pytest


@pytest.fixture(autouse=True)
def real_pyodide(request):
    request.node.add_marker("pyodide")
