"""Fit a mixed model to a study's export, print it, and draw the means.

    python analyse.py repair-export               # trust ~ condition * phase
    python analyse.py blocks-export elapsed_s     # or workload, quality, measure_points...

It needs `pip install statsmodels`. Copy it, and make it your own study's analysis.
"""

import argparse
import json
import sys
import warnings
from pathlib import Path

import pandas as pd
import statsmodels.formula.api as smf
from matplotlib.figure import Figure
from scipy import stats

LEAST_GROUPS = 3
"""In each condition and phase."""
CONTROL = "none"
"""The condition that the others are set against. Without it, that is the first in the alphabet."""


def table(export: Path, name: str) -> pd.DataFrame:
    text = dict.fromkeys(["condition", "phase", "survey", "question", "name", "value"], str)
    return pd.read_csv(export / f"{name}.csv", dtype=text, keep_default_na=False, na_values=[""])


def counted_rounds(export: Path) -> pd.DataFrame:
    """Finished, not for practice, and with nobody who was excluded or withdrew."""
    rounds, people = table(export, "sessions"), table(export, "participants")
    spoilt = people.group_id[people.withdrawn | people.excluded.notna()]
    counts = rounds.status.eq("finished") & ~rounds.practice & ~rounds.group_id.isin(spoilt)
    return rounds[counts].fillna({"phase": "all"})


def survey_scores(export: Path, survey: str) -> pd.Series:
    """The mean of a survey's ratings after each round, with `_reversed` items turned round."""
    items = table(export, "questions").query("source == 'survey' and type == 'rating'")
    items = items[items.name == survey].drop_duplicates("question", keep="last")
    options = [json.loads(each) for each in items.options.fillna("{}")]
    items["ends"] = [each.get("rateMin", 1) + each.get("rateMax", 5) for each in options]
    answers = table(export, "survey_answers")
    answers = answers[(answers.survey == survey) & (answers.stage != "before_phase")]
    if len(answers) and answers.session_id.isna().all():
        sys.exit(f"The survey {survey} follows no round, so it has no phase. Choose another.")
    answers = answers.merge(items[["question", "ends"]])
    given = pd.to_numeric(answers.value)
    answers["score"] = given.mask(answers.question.str.endswith("_reversed"), answers.ends - given)
    forms = answers.groupby(["session_id", "participant_id"]).score.agg(["mean", "count"])
    return forms["mean"][forms["count"] >= 0.75 * len(items)].groupby("session_id").mean()


def load(export: Path, outcome: str) -> pd.DataFrame:
    """One row for each group in each condition and phase. Here, a group is one participant."""
    rounds, asked = counted_rounds(export), table(export, "questions")
    surveys = list(asked.name[(asked.source == "survey") & (asked.type == "rating")].unique())
    figures = list(rounds.select_dtypes("number").dropna(axis=1, how="all"))
    if rounds.empty:
        sys.exit("Too little data: no round that counts has finished yet.")
    if outcome in surveys:
        rounds[outcome] = rounds.session_id.map(survey_scores(export, outcome))
    elif outcome not in figures:
        sys.exit(f"There is no outcome {outcome!r}. Choose from: {', '.join(surveys + figures)}.")
    phases = list(rounds.groupby("phase")["round"].mean().sort_values().index)
    conditions = sorted(set(rounds.condition), key=lambda name: (name != CONTROL, name))
    data = rounds.groupby(["group_id", "condition", "phase"], as_index=False)[outcome].mean()
    data["condition"] = pd.Categorical(data.condition, conditions)
    data["phase"] = pd.Categorical(data.phase, phases)
    return data.dropna()


def fit(data: pd.DataFrame, outcome: str) -> str:
    """The fitted model, as a table."""
    sizes = data.groupby(["condition", "phase"], observed=False).size()
    if sizes.min() < LEAST_GROUPS:
        sys.exit(f"Too little data: each needs {LEAST_GROUPS} groups.\n{sizes.to_string()}")
    if data.groupby(["condition", "phase"], observed=True)[outcome].std().max() < 1e-9:
        sys.exit(f"Nothing to fit: {outcome} does not vary within any condition and phase.")
    terms = [name for name in ("condition", "phase") if data[name].nunique() > 1]
    left = outcome if outcome.isidentifier() else f"Q({outcome!r})"
    formula = f"{left} ~ {' * '.join(terms) or '1'}"
    if data.group_id.is_unique:
        print(f"{formula}, by least squares, as each group has one value")
        with warnings.catch_warnings(action="ignore"):  # Of a test that the slim table leaves out.
            return str(smf.ols(formula, data).fit().summary(slim=True))
    with warnings.catch_warnings(action="ignore"):  # What they would say is checked below.
        mixed = smf.mixedlm(formula, data, groups="group_id").fit(method="powell")
        summary, errors = str(mixed.summary()), mixed.bse_fe
    if not mixed.converged or errors.isna().any():
        sys.exit("The mixed model did not converge. It may need more data.")
    print(f"{formula}, with a random intercept for each group")
    if mixed.cov_re.iloc[0, 0] < 0.001 * mixed.scale:
        print("That intercept's variance is 0: the groups differ no more than by chance.")
    return summary


def draw(data: pd.DataFrame, outcome: str, title: str, out: Path) -> None:
    figure = Figure((6, 4), layout="constrained")
    axes = figure.subplots()
    across = "phase" if data.phase.nunique() > 1 else "condition"
    lines = data.groupby("condition", observed=True) if across == "phase" else [(None, data)]
    for index, (name, rows) in enumerate(lines):
        cells = rows.groupby(across, observed=True)[outcome].agg(["mean", "sem", "count"])
        margin = stats.t.ppf(0.975, cells["count"] - 1) * cells["sem"]
        places = cells.index.codes + 0.06 * (index - (len(lines) - 1) / 2)
        axes.errorbar(places, cells["mean"], margin, fmt="o-" if name else "o", label=name)
    axes.set_xticks(range(len(cells)), cells.index)
    axes.set(title=title, xlabel=across, ylabel=f"{outcome} (mean and 95% interval)")
    axes.set_xlim(-0.5, len(cells) - 0.5)
    if across == "phase":
        figure.legend(loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(out, dpi=150)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit a mixed model to a study's export.")
    parser.add_argument("export", type=Path, help="the export's folder")
    parser.add_argument("outcome", nargs="?", default="trust", help="a survey, or a column")
    parser.add_argument("--out", type=Path, help="the figure; by default OUTCOME.png")
    given = parser.parse_args()
    export, outcome, out = given.export, given.outcome, given.out or Path(f"{given.outcome}.png")
    if not (export / "study.json").is_file():
        sys.exit(f"{export} is not the folder of a study's export. Unpack a zip file first.")
    if "phase" not in table(export, "sessions"):
        sys.exit(f"{export} is from an older TeamCollab. Export the study again.")
    is_simulated = json.loads((export / "export.json").read_bytes()).get("simulated")
    title = "SIMULATED: no person took part, and answers are random" if is_simulated else ""
    data = load(export, outcome)
    print(f"{title}\n{data.group_id.nunique()} groups".strip())
    print(fit(data, outcome))
    draw(data, outcome, title, out)
    print(f"Wrote {out}.")


if __name__ == "__main__":
    main()
