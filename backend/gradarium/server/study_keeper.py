"""Every study, whether it is in memory or only on disk."""

import time

from gradarium.runs.study import LiveStudy
from gradarium.scheduling.scheduler import Scheduler
from gradarium.server.refusals import not_found
from gradarium.server.run_keeper import IDLE_SECONDS, save_each
from gradarium.store.database import Database
from gradarium.store.studies import load_study, save_study


class StudyKeeper:
    def __init__(self, database: Database, scheduler: Scheduler) -> None:
        self._database, self._scheduler = database, scheduler
        self.in_memory: dict[str, LiveStudy] = {}
        self._saved: dict[str, object] = {}

    async def get(self, id: str) -> LiveStudy:
        """A study that a restart cut short goes on when it is next asked for."""
        stored = None if id in self.in_memory else await load_study(self._database, id)
        if stored and id not in self.in_memory:
            study = self.in_memory[id] = LiveStudy(id, *stored, self._scheduler)
            self._saved[id] = _version(study)
        if id not in self.in_memory:
            raise not_found("study")
        self.in_memory[id].touched = time.monotonic()
        return self.in_memory[id]

    async def save(self, study: LiveStudy) -> None:
        if study.id in self.in_memory and self._saved.get(study.id) != (version := _version(study)):
            await save_study(self._database, study.id, study.visitor, study.record())
            self._saved[study.id] = version

    async def delete(self, study: LiveStudy) -> None:
        study.cancel()
        self._release(study)
        await self._database.delete("studies", study.id)

    async def put_away(self, study: LiveStudy) -> None:
        """It stops where it is and leaves memory."""
        study.cancel()
        await self.save(study)
        self._release(study)

    async def save_all(self) -> None:
        await save_each(self.save, self.in_memory.values())

    async def tidy(self) -> None:
        for study in list(self.in_memory.values()):
            is_idle = not study.is_running and time.monotonic() - study.touched > IDLE_SECONDS
            if is_idle and self._saved.get(study.id) == _version(study):
                self._release(study)

    def _release(self, study: LiveStudy) -> None:
        self.in_memory.pop(study.id, None)
        self._saved.pop(study.id, None)


def _version(study: LiveStudy) -> object:
    return len(study.outcomes), study.name, study.is_running
