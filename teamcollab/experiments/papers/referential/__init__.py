"""The referential game on sentences: the paper's Tables 1 to 3 and Figures 2 to 4."""

import json
import sys

import numpy as np

from teamcollab.experiments.conditions import count_seeds, json_seed
from teamcollab.experiments.console import aligned, printable
from teamcollab.experiments.papers import Reproduction, Request
from teamcollab.experiments.papers.referential.corpus import read_corpus
from teamcollab.experiments.papers.referential.figure import draw_figure
from teamcollab.experiments.papers.referential.measures import Exam
from teamcollab.experiments.papers.referential.pairs import Pool, make_pools
from teamcollab.experiments.papers.referential.settings import PUBLISHED, Experiment
from teamcollab.experiments.reports.files import REPORT, claim_folder, to_csv, to_html, write_file
from teamcollab.experiments.reports.plots import data_url
from teamcollab.learning.codes import require_torch
from teamcollab.protocol import InputError, Json
from teamcollab.world.chance import stream

FORMAT = 1
_FIGURE, _FAILURES, _DATA = "figures.svg", "failed-pairs.csv", "results.json"
_TITLES = {
    "soft": "Soft messages",
    "gumbel": "One symbol, Gumbel-softmax",
    "reinforce": "One symbol, REINFORCE",
}


def reproduce(request: Request) -> Reproduction:
    experiment = Experiment.checked(request.settings, "--set")
    if request.corpus is None:
        raise InputError("give --corpus PATH: NLTK's brown.zip, a folder or a text file")
    if request.sessions or request.execution.record or request.execution.ray:
        raise InputError("this paper plays no sessions; drop --sessions, --record and --ray")
    (seed,) = count_seeds(request.seed, 1)
    require_torch()
    sentences = read_corpus(request.corpus)
    training, held_out, words = make_pools(sentences, experiment.held_out, experiment.words)
    claim_folder(request.out, (REPORT, _FIGURE, _FAILURES, _DATA)).touch()

    chance = np.random.default_rng(stream(seed, "exam").getrandbits(63))
    exam = Exam(held_out, *held_out.draw(experiment.test_pairs, chance))
    data: Json = {
        "format": FORMAT,
        "paper": "referential",
        "seed": json_seed(seed),
        "settings": experiment.model_dump(mode="json"),
        "corpus": {
            "name": request.corpus.name,
            "sentences": len(sentences),
            "categories": len({sentence.category for sentence in sentences}),
            "training": len(training.sentences),
            "held_out": len(held_out.sentences),
        },
        "published": PUBLISHED,
        "length_only": exam.length_only(),
        **_play(experiment, training, exam, words, stream(seed, "agents").getrandbits(63)),
    }
    figure, table = draw_figure(data["games"]), _table(data)
    failures = [{"method": g["method"], **row} for g in data["games"] for row in g["failures"]]
    write_file(request.out / _FIGURE, figure)
    write_file(request.out / _FAILURES, to_csv(failures))
    write_file(request.out / _DATA, json.dumps(data))
    page = to_html("referential.html", **data, table=table, figure=data_url(figure))
    write_file(request.out / REPORT, page)
    heading = (
        f"{experiment.test_pairs:,} pairs of {len(held_out.sentences):,} held-out sentences of "
        f"{request.corpus.name}, with {experiment.symbols} symbols"
    )
    return Reproduction(f"{printable(heading)}\n{aligned(table)}", data)


def _play(experiment: Experiment, training: Pool, exam: Exam, words: int, seed: int) -> Json:
    from teamcollab.experiments.papers.referential.agents import AgentPair

    games = []
    for method in dict.fromkeys(experiment.methods):
        print(f"Training on {experiment.pairs:,} pairs: {_TITLES[method]}", file=sys.stderr)
        agents = AgentPair(words, experiment.symbols, seed)
        loss = agents.train(training, method, experiment.pairs)
        exchanges = agents.play(exam, soft=method == "soft")
        games.append(
            {
                "method": method,
                "title": _TITLES[method],
                **exam.scores(exchanges),
                "as_one_symbol": exam.scores(agents.play(exam)) if method == "soft" else None,
                "loss": loss,
                "usage": exam.usage(exchanges),
                "errors_by_difference": exam.errors_by_difference(exchanges),
                "failures": exam.failures(exchanges),
            }
        )
    untrained = AgentPair(words, experiment.symbols, seed).play(exam)
    return {"untrained": exam.scores(untrained), "games": games}


def _table(data: Json) -> list[list[str]]:
    rows = []
    for game in data["games"]:
        rows.append((game["title"], game))
        if game["as_one_symbol"]:
            rows.append(("Soft messages, cut to their strongest symbol", game["as_one_symbol"]))
    rows += [
        ("The paper, on Brown (soft)", data["published"]),
        ('Only "longer" or "shorter"', data["length_only"]),
        ("Untrained", data["untrained"]),
    ]
    columns = {
        "Accuracy": ("accuracy", ".2%"),
        "At equal length": ("equal_length_accuracy", ".2%"),
        "Mean error": ("mean_error", ".4f"),
        "Symbols used": ("symbols_used", "d"),
    }

    def cells(row: Json) -> list[str]:
        return ["-" if row.get(key) is None else f"{row[key]:{s}}" for key, s in columns.values()]

    return [["Agents", *columns], *([title, *cells(row)] for title, row in rows)]
