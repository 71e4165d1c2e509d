"""Play and whole studies in a stock Firefox: Chromium's tests, with the other browser."""

# ruff: noqa: F401

import pytest

from tests.browser.firefox import firefox
from tests.browser.test_play_first_person import (
    test_keys_steer_by_the_nose_after_switching_and_a_still_scene_is_not_redrawn,
)
from tests.browser.test_play_link import (
    test_a_seat_comes_back_with_its_chat_and_readings,
    test_play_goes_on_when_the_data_channel_is_cut_mid_carry,
)
from tests.browser.test_play_mission import (
    test_a_person_carries_a_heavy_object_with_an_ai_escort_and_sees_the_score,
    test_a_person_leads_ai_followers_by_clicking,
)
from tests.browser.test_study_example import test_a_newcomer_gets_through_the_trust_study
from tests.browser.test_study_identity import test_another_browser_needs_the_return_code_once
from tests.browser.test_study_path import (
    test_a_condition_takes_the_aids_away_and_a_probe_releases_the_keys,
    test_two_people_reach_their_codes_and_the_export_holds_everything_once,
)

pytestmark = pytest.mark.acceptance


@pytest.fixture(scope="module")
def browser():
    with firefox() as launched:
        yield launched
