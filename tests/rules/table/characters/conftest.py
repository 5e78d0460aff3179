import pytest

from tests.device import Device
from tests.fights import BUNDLED_FIGHTS


@pytest.fixture(params=BUNDLED_FIGHTS)
def device(service, request):
    return Device(service, request.param)


@pytest.fixture
def magus(service):
    return Device(service, "magus")


@pytest.fixture
def adnd(service):
    return Device(service, "adnd")
