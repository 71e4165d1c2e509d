from pathlib import Path

from teamcollab.server.typescript.generator import generate

GENERATED = Path(__file__).parents[2] / "web" / "src" / "generated"


def test_the_pages_types_match_the_models():
    committed = {
        path.relative_to(GENERATED).as_posix(): path.read_text(encoding="utf-8")
        for path in GENERATED.rglob("*.ts")
    }
    assert committed == generate(), "run: python -m teamcollab.server.typescript web/src/generated"
