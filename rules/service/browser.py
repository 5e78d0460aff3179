"""The two functions that the browser's worker calls. Both speak JSON text."""

import json
from typing import TYPE_CHECKING, cast

from rules.service import Service
from rules.setup import Setup

if TYPE_CHECKING:
    from rules.service.exchange import TableRequest

_service: Service


def start(setup_json: str) -> None:
    global _service
    _service = Service(Setup.from_json(setup_json))


def handle(request_json: str) -> str:
    request = json.loads(request_json)
    if _service.setup.modules:
        # Imported here, as most sites have no code of their own.
        from rules.house.watchdog import watch

        watch()
    if isinstance(request, dict) and "kind" in request:
        # Imported here, so that a page of calculators never waits for it.
        from rules.service.dispatch import answer_table

        return json.dumps(answer_table(_service, cast("TableRequest", request)))
    return json.dumps(_service.answer(request))
