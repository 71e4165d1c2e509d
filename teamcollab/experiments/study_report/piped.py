"""A report for a server: `python -m ... STUDY RECORDINGS SCRATCH`. It is piped as an export is."""

import sys
from pathlib import Path

from sqlalchemy import Engine

from teamcollab.experiments.reports.files import REPORT
from teamcollab.experiments.study_report.page import live_report, write_page
from teamcollab.studies.export.piped import pipe


def main(study: str, recordings: str, scratch: str) -> None:
    def write(engine: Engine) -> Path:
        out = Path(scratch, REPORT)
        write_page(live_report(engine, study, Path(recordings), Path(scratch)), out)
        return out

    pipe(scratch, write)


if __name__ == "__main__":
    main(*sys.argv[1:])
