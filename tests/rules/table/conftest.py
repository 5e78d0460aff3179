import pytest

from tests.fights import BUNDLED_FIGHTS
from tests.rules.table.gm import Gm


@pytest.fixture(params=BUNDLED_FIGHTS)
def gm(service, request):
    return Gm(service, request.param)


@pytest.fixture
def device(gm):
    return gm.device


@pytest.fixture
def party(device):
    """The uids of four characters, who are not yet in the fight."""
    return [*device.enrol_samples().values()]


@pytest.fixture
def hero(gm, party):
    """The first of them, in round 1 against two orcs, with the initiative rolled."""
    gm.main()
    gm.take("sample-orc", 2)
    gm.main()
    gm.main()
    return party[0]
