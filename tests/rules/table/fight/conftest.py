import pytest

from tests.fights import FIGHTS, Table, with_tracker


@pytest.fixture(scope="session")
def service(service):
    return with_tracker(service)


@pytest.fixture(params=FIGHTS)
def table(service, request):
    """The sample fighters of each game, ready to start."""
    table = Table(service, request.param)
    table.tap("add_samples")
    return table


@pytest.fixture
def under_way(table):
    """Round 1, with the initiative rolled."""
    table.main()
    table.main()
    return table
