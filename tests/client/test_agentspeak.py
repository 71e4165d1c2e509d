import subprocess

import pytest

from teamcollab.recording import verify
from tests.serving import PATIENCE_S, TEAMCOLLAB, Server, clean_environment

PROGRAM = """
!greet.
+!greet : not heard <- .broadcast(tell, ping); .wait(500); !greet.
+!greet.
+ping[source(Who)] <- .send(Who, tell, heard).
+heard <- .wait(1000); finish(true).
"""


@pytest.mark.acceptance
def test_a_served_program_and_a_fleets_talk_to_each_other(tmp_path):
    path = tmp_path / "ping.asl"
    path.write_text(PROGRAM)
    server = Server(tmp_path / "data", "--controller", "pinger=ping.asl")
    try:
        refused = server.http.post(
            "/api/sessions", json={"scenario": "paper", "seats": [str(path)] * 5}
        )
        assert "no controller is called" in refused.text
        session = server.create(["pinger", "remote"], set={"communication_radius": None})
        fleet = subprocess.run(
            [TEAMCOLLAB, "fleet", "--url", server.url, "--team", str(path), "--no-webrtc"],
            env=clean_environment(TEAMCOLLAB_ADMIN_TOKEN=server.admin_token, TEAMCOLLAB_TRACE="b"),
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
        )
        assert fleet.stdout.startswith("The session ended (vote)"), fleet.stderr
        assert "belief +heard[source(a)]" in fleet.stderr
        assert verify(server.recording(session)).outcome == "match"
    finally:
        server.stop()
