"""Which Python types the pages get, and in which file."""

from typing import Any

from pydantic.json_schema import JsonSchemaMode

from teamcollab import cnl, protocol
from teamcollab.protocol.scenario import MAX_UTTERANCE_CHARACTERS
from teamcollab.protocol.seats import SESSION_ID, STAFF_SOCKET_PATH
from teamcollab.recording import records
from teamcollab.server.payloads import http, sockets, staff, study, study_console
from teamcollab.server.study.limits import MAX_ANSWER_BYTES
from teamcollab.studies.definition import Outcome
from teamcollab.studies.surveys.form import PLACE

Export = tuple[str, Any, JsonSchemaMode]


def _sent(*classes: type, **aliases: Any) -> list[Export]:
    named = {kind.__name__: kind for kind in classes} | aliases
    return [(name, kind, "serialization") for name, kind in named.items()]


def _received(*classes: type, **aliases: Any) -> list[Export]:
    return [(name, kind, "validation") for name, kind, _ in _sent(*classes, **aliases)]


MODULES: dict[str, list[Export]] = {
    "messages": _sent(Message=cnl.Message, Verdict=cnl.Verdict),
    "catalogue": _sent(http.Catalogue),
    "scenario": _sent(protocol.PublicScenario, protocol.Seat, Role=protocol.Role),
    "protocol": _sent(
        protocol.State,
        protocol.Ended,
        protocol.Result,
        Event=protocol.Event,
        Action=protocol.Action,
        SessionStatus=protocol.SessionStatus,
        ObjectStatus=protocol.ObjectStatus,
    ),
    "sockets": _sent(
        sockets.ConnectRefusal,
        sockets.SeatWelcome,
        sockets.SeatState,
        sockets.Lobby,
        sockets.Replaced,
        sockets.Sequenced,
        sockets.Composed,
        sockets.Rendered,
        sockets.Answered,
        sockets.Accepted,
        sockets.Rejected,
    )
    + _received(
        sockets.Auth, sockets.Numbered, sockets.Draft, sockets.Offer, ActionInput=protocol.Action
    ),
    "recording": _sent(RecordingLine=records.Record),
    "http": _sent(
        http.Problem,
        http.ServerInfo,
        http.Hosts,
        http.Scenarios,
        http.Controllers,
        http.Sessions,
        Presence=http.Presence,
        Transport=http.Transport,
    )
    + _received(http.NewSession, http.Announcement, http.Fill),
    "staff": _sent(staff.StaffView, staff.StaffRefusal, staff.StaffDetail)
    + _received(staff.StaffAuth, staff.AboutPost, staff.Rest),
    "study": _sent(
        study.StudyView, study.StudyRefusal, study.StudyAck, Step=study.Step, Outcome=Outcome
    )
    + _received(
        study.StudyAuth,
        study.AtStep,
        study.DeviceReport,
        study.SurveyAnswer,
        study.Readiness,
        study.ProbeReply,
        study.AttentionReport,
    )
    + _sent(
        study_console.StudyList,
        study_console.StudyBrief,
        study_console.ParticipantList,
        study_console.GroupList,
        study_console.Preview,
    )
    + _received(
        study_console.StudyChange,
        study_console.NewGroup,
        study_console.Exclusion,
        study_console.NewPreview,
    ),
}
CONSTANTS = {
    "PROTOCOL_VERSION": protocol.PROTOCOL_VERSION,
    "RECORDING_FORMAT": records.RECORDING_FORMAT,
    "TICKS_PER_SECOND": protocol.TICKS_PER_SECOND,
    "SEAT_TOKEN": f"/^({SESSION_ID.pattern})_/",
    "STUDY_SOCKET_PATH": f'"{study.STUDY_SOCKET_PATH}"',
    "STAFF_SOCKET_PATH": f'"{STAFF_SOCKET_PATH}"',
    "MAX_ANSWER_BYTES": MAX_ANSWER_BYTES,
    "SURVEY_PLACE": f'"{PLACE}"',
    "MAX_UTTERANCE_CHARACTERS": MAX_UTTERANCE_CHARACTERS,
}
