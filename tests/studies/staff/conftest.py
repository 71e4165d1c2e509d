import pytest

from tests.studies.participant import Tab
from tests.studies.staff.staff import Fleet, Wizard


@pytest.fixture
async def cast():
    """Opens participants' tabs, wizards' pages and fleets, which are closed after the test."""
    pages, fleets = [], []

    class Cast:
        def __init__(self, lab):
            self.lab = lab

        async def visit(self, study, id, **more):
            pages.append(Tab(self.lab, study, id, **more))
            return await pages[-1].open()

        def wizard(self, study, name, **auth):
            pages.append(Wizard(self.lab, study, name, **auth))
            return pages[-1]

        def fleet(self, study, controller="Greeter", *flags):
            fleets.append(Fleet(self.lab, study, controller, *flags))
            return fleets[-1]

    yield Cast
    for fleet in fleets:
        fleet.kill()
    for page in pages:
        await page.close()
