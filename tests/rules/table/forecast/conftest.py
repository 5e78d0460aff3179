import pytest

from tests.fights import with_tracker


@pytest.fixture(scope="session")
def service(service):
    return with_tracker(service)
