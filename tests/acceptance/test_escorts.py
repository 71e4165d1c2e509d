"""How often AI escorts let down a scripted person who carries without ever waiting for them."""

import pytest

from tests.controllers.table import is_dropped

pytestmark = pytest.mark.acceptance

CARRIES = 100


@pytest.mark.parametrize("lurches", [0, 20])
@pytest.mark.parametrize(("weight", "most"), [(2, 0.02), (3, 0.03), (4, 0.04), (5, 0.04)])
def test_a_heedless_carrier_seldom_drops(weight, most, lurches):
    share = sum(is_dropped(10_000 + n, weight, lurches) for n in range(CARRIES)) / CARRIES
    print(f"weight {weight}, {lurches} lurches: {share:.0%} dropped")
    assert share <= most
