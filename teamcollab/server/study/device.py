"""Whether a participant's computer and connection will do."""

from teamcollab.protocol import Json
from teamcollab.protocol.words import Words
from teamcollab.studies.definition import Device


def problems(needs: Device, report: Json, words: Words) -> list[str]:
    found = []
    if report["width"] < needs.min_width or report["height"] < needs.min_height:
        least = {"min_width": needs.min_width, "min_height": needs.min_height}
        found.append(words.say("study.device.small_window", **report, **least))
    if needs.keyboard and not report["keyboard"]:
        found.append(words.say("study.device.no_keyboard"))
    if report["delay_ms"] > needs.max_delay_ms:
        delays = {"delay": round(report["delay_ms"]), "max_delay": round(needs.max_delay_ms)}
        found.append(words.say("study.device.slow", **delays))
    return found
