"""Every limit on a study's open socket. docs/study-file.md states them."""

MAX_TABS = 2000
"""For each host, as are the limits on consents."""
MAX_PARTICIPANTS = 20_000
MAX_PREVIEWS = 10
MAX_STAFF = 100
MAX_ID_CHARACTERS = 200
MAX_ANSWER_BYTES = 50_000
MAX_ANSWER_DEPTH = 20

REQUESTS_PER_SECOND = 20
REQUEST_BURST = 200
STAFF_REQUEST_BURST = 500
CONSENTS_PER_SECOND = 2
CONSENT_BURST = 500

PING_INTERVAL_WITH_HOSTS_S = 15
"""One coordinator pings every page. In a round, the seat's own socket tells sooner who has gone."""
