"""`demonstrations`: recordings in, and a `.demos` file out."""

import io
import os
import weakref
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import mkstemp
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from teamcollab.learning import spaces
from teamcollab.learning.features import Features, features_for
from teamcollab.learning.fit import Numbering
from teamcollab.learning.imitation import store
from teamcollab.learning.imitation.selection import Cast, Selection, cast_of
from teamcollab.learning.imitation.sources import Found, find
from teamcollab.learning.imitation.steps import Cause, Step
from teamcollab.learning.imitation.store import Demonstrations, EpisodeInfo, Index
from teamcollab.learning.imitation.symmetry import symmetries_of
from teamcollab.learning.imitation.watching import Tenure, watch
from teamcollab.learning.interface import Interface, read_interface
from teamcollab.learning.rewards import Reward
from teamcollab.protocol import InputError, Seat
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.recording.reader import DamagedError, NotARecordingError, read_lines
from teamcollab.recording.recorder import PLATFORM, PYMUNK_VERSION
from teamcollab.recording.replay import Replay
from teamcollab.world import World

Source = str | Path


def demonstrations(
    sources: Source | Sequence[Source],
    interface: Interface | Mapping[str, object] | None = None,
    *,
    out: Source | None = None,
    reward: str | Reward = "team",
    database: str | None = None,
    skip_damaged: bool = False,
    **options: object,
) -> Demonstrations:
    """Recorded play as an environment would have shown it. docs/cloning.md has the arguments.

    Without `out`, they are kept in a temporary file for as long as the result is.
    """
    given = [sources] if isinstance(sources, str | os.PathLike) else sources
    paths = [Path(each).expanduser() for each in given]
    changes = {key: options.pop(key) for key in Interface.model_fields if key in options}
    gatherer = _Gatherer(
        read_interface({"interface": interface, **changes}, "interface"),
        Selection.checked(options, "demonstrations"),
        reward,
        skip_damaged,
    )
    target = None if out is None else Path(out)
    if target and target.suffix.lower() != store.SUFFIX:
        raise InputError(f"{target.name}: end the name in {store.SUFFIX}")
    with ExitStack() as files:
        found = find(paths, database, files, gatherer.warnings)
        if not found:
            cause = f"there is no recording in {', '.join(map(str, paths)) or 'nothing'}"
            raise InputError("; ".join([cause, *gatherer.warnings[:1]]))
        try:
            if target:
                target.parent.mkdir(parents=True, exist_ok=True)
            descriptor, name = mkstemp(".part", ".demos-", target and target.parent)
            draft = Path(name)
            discard = weakref.finalize(gatherer, draft.unlink, missing_ok=True)
            files.callback(discard)
            with (
                os.fdopen(descriptor, "wb") as file,
                ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
            ):
                gatherer.gather(found, archive)
            if target:
                return Demonstrations(draft.replace(target))
        except OSError as error:
            raise InputError(f"cannot write {target or 'them'}: {error.strerror}") from None
        discard.detach()
    kept = Demonstrations(draft, "the demonstrations")
    weakref.finalize(kept, draft.unlink, missing_ok=True)
    return kept


class _Gatherer:
    def __init__(
        self, interface: Interface, selection: Selection, reward: str | Reward, skip_damaged: bool
    ) -> None:
        self._interface = interface
        self._selection = selection
        self._reward = reward
        self._skip_damaged = skip_damaged
        self._first: tuple[Found, Numbering, dict[str, tuple[int, ...]]] | None = None
        self._episodes: list[EpisodeInfo] = []
        self._symmetries = set(range(8))
        self._actions = 0
        self._unmapped: dict[Cause, Counter[str]] = defaultdict(Counter)
        self._left_out: Counter[str] = Counter()
        self.warnings: list[str] = []
        self._met: dict[str, set[str]] = defaultdict(set)
        """What there was to choose from, for each key of the selection."""

    def gather(self, found: Sequence[Found], archive: ZipFile) -> None:
        for each in found:
            try:
                with each.on_disk() as path, ExitStack() as files:
                    self._add(each, path, archive, files)
            except InputError as error:
                self._pass_over(each, error)
        self._require_choices()
        assert self._first
        index = Index(
            numbering=self._first[1],
            shapes=self._first[2],
            symmetries=sorted(self._symmetries),
            reward=self._reward if isinstance(self._reward, str) else "a function",
            episodes=self._episodes,
            recorded_actions=self._actions,
            unmapped={cause: dict(names) for cause, names in self._unmapped.items()},
            left_out=self._left_out,
            warnings=self.warnings,
        )
        archive.writestr(store.INDEX, index.model_dump_json())

    def _pass_over(self, found: Found, error: InputError) -> None:
        cause = f"{found.path}: {str(error).removeprefix(f'{found.path.name} ')}"
        is_damaged = isinstance(error, DamagedError | NotARecordingError)
        if isinstance(error, NotARecordingError) and not (found.is_named or found.origin.study):
            self._left_out["files that are no recordings"] += 1
        elif is_damaged and self._skip_damaged:
            self._left_out["damaged recordings"] += 1
        else:
            raise InputError(cause + "; --skip-damaged leaves it out" * is_damaged) from None
        self.warnings.append(f"Left out {cause}")

    def _add(self, found: Found, path: Path, archive: ZipFile, files: ExitStack) -> None:
        cast = cast_of(path)
        if not found.origin.condition:
            found.origin = replace(found.origin, condition=cast.header.condition)
        if not (wanted := self._wanted(found, cast)):
            return
        features = features_for(self._interface, cast.header.scenario)
        numbering, shapes = self._require_fit(found, features, cast)
        replay = Replay(read_lines(path), keep=lambda record: None)
        try:
            tenures = watch(replay, features, self._reward, lambda *at: at in wanted, files)
        except DamagedError as error:
            header = cast.header
            if (header.pymunk, header.platform) == (PYMUNK_VERSION, PLATFORM):
                raise
            raise DamagedError(
                f"{error}; it was recorded with pymunk {header.pymunk} on {header.platform}, "
                "so try there"
            ) from None
        world = replay.recorder.world
        if world.failure:
            self._left_out["sessions whose task failed"] += 1
            return
        if not world.ended_by:
            self.warnings.append(f"{found.path} has no end, and counts as far as it got")
        self._first = self._first or (found, numbering, shapes)
        self._symmetries &= symmetries_of(world.scenario)
        for tenure in tenures:
            for file in tenure.views.values():
                file.seek(0)
            for steps in filter(None, tenure.spans):
                self._write(archive, store.layouts(numbering, shapes), tenure, steps)
                self._episodes.append(_info(found, world, tenure, steps))

    def _wanted(self, found: Found, cast: Cast) -> list[tuple[str, Seat]]:
        selection, origin = self._selection, found.origin
        for key, value in selection.offers(origin, cast).items():
            self._met[key] |= {value} - {""}
        self._met["robots"] |= set(cast.header.seats)
        for _, seat in cast.holders:
            self._met["who"].add("people" if seat.kind == "human" else seat.holder)
        if why := selection.passes_over(origin, cast):
            self._left_out[why] += 1
            return []
        chosen = [each for each in cast.holders if selection.chooses(*each)]
        bars = [selection.bars(*each, origin, cast) for each in chosen]
        barred = {robot: why for (robot, _), why in zip(chosen, bars, strict=True) if why}
        self._left_out.update(barred.values())
        return [each for each, why in zip(chosen, bars, strict=True) if not why]

    def _require_fit(
        self, found: Found, features: Features, cast: Cast
    ) -> tuple[Numbering, dict[str, tuple[int, ...]]]:
        rules = cast.header.scenario
        shapes = spaces.view_shapes(features, rules.public(()))
        if self._first is None:
            return Numbering.of(features), shapes
        first, numbering, expected = self._first
        misfit = numbering.difference(Numbering.of(features))
        if not misfit and shapes != expected:
            misfit = "on a map of another size, which changes the occupancy view"
        if misfit:
            raise InputError(
                f"its scenario, {rules.name}, does not go with that of {first.path}, which was "
                f"played {misfit}; choose one with --scenario or --condition"
            )
        return numbering, shapes

    def _write(
        self, archive: ZipFile, layout: store.Layouts, tenure: Tenure, steps: list[Step]
    ) -> None:
        actions: list[object] = [step.label for step in steps]
        if self._interface.movement == "continuous":
            scores = 2 * np.eye(len(steps[0].mask)) - 1
            actions = [(*step.velocity, *scores[step.label]) for step in steps]
        columns = {
            "masks": [step.mask for step in steps],
            "actions": actions,
            "rewards": [step.reward for step in steps],
            "ticks": [step.tick for step in steps],
            "mapped": [not (step.unmapped or step.is_astray) for step in steps],
        }
        made = {
            n: io.BytesIO(np.array(rows, layout[n][0]).tobytes()) for n, rows in columns.items()
        }
        for name, source in (tenure.views | made).items():
            store.write_array(archive, len(self._episodes), name, layout, len(steps), source)
        for step in steps:
            self._actions += step.actions
            for cause, name in step.unmapped:
                self._unmapped[cause][name] += 1

    def _require_choices(self) -> None:
        """A misspelled name must not pass because another one was found."""
        for key, met in self._met.items():
            known = {name for each in met for name in (each, each.lower(), Path(each).name.lower())}
            if key == "who":
                known |= {"everyone", *["human"] * ("people" in met)}
            for name in getattr(self._selection, key):
                if name not in known:
                    hint = did_you_mean(name, sorted(met)) if met else "they belong to no study"
                    raise InputError(f"{key}: these sessions have no {quote(name)}: {hint}")
        if not self._episodes:
            counts = ", ".join(f"{why} ({count})" for why, count in self._left_out.items())
            raise InputError("no play was found" + f"; left out: {counts}" * bool(counts))


def _info(found: Found, world: World, tenure: Tenure, steps: list[Step]) -> EpisodeInfo:
    origin, seat = found.origin, tenure.seat
    person = origin.people.get(tenure.robot) if seat.kind == "human" else None
    return EpisodeInfo(
        session=found.session,
        scenario=world.scenario.name,
        seed=world.seed,
        robot=tenure.robot,
        holder=seat.holder,
        participant=person.id if person else None,
        condition=origin.condition,
        phase=origin.phase,
        steps=len(steps),
        ended_by=world.ended_by if steps[-1].tick + steps[-1].ticks == world.tick else None,
    )
