"""The controllers that a study names, its author's own among them."""

from pathlib import Path

from teamcollab.controllers import Registry, load_class, source_of
from teamcollab.controllers.teams import digest_of, is_code
from teamcollab.protocol import InputError, Seat


class OwnCode:
    def __init__(self, folder: Path, registry: Registry) -> None:
        self.digests: dict[str, str] = {}
        self._folder = folder
        self._registry = registry

    def check(self, seat: Seat) -> None:
        """Load the seat's controller if it is the author's, and check its options."""
        if seat.controller is None:
            raise InputError(f"name a controller, such as bayes; {seat.kind} will not do here")
        if is_code(seat.controller):
            self._load(seat.controller)
        self._registry.refuse_privileged(seat)
        self._registry.options(seat)
        controller = self._registry.get(seat.controller)
        if source_of(controller):
            self.digests[seat.controller] = digest_of(controller)

    def _load(self, reference: str) -> None:
        loaded = load_class(reference, self._folder)
        if reference not in self._registry.names():
            self._registry.add(reference, loaded)
        elif source_of(self._registry.get(reference)) != source_of(loaded):
            raise InputError(f"another study has a different {reference}; rename one of the files")
