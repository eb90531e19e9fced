"""What runs and studies keep once their table is deleted: settings, curves and scores."""

import json
import sqlite3
import zlib

from pydantic_core import to_json

_IS_ORPHAN = "table_id NOT IN (SELECT id FROM tables)"


def strip_orphans(db: sqlite3.Connection) -> None:
    """Scenes hold rows and the names of categories, and the positive class is one of those."""
    orphans = f"SELECT id FROM runs WHERE table_id IS NOT NULL AND {_IS_ORPHAN}"
    db.execute(f"DELETE FROM run_parts WHERE part != 'history' AND run IN ({orphans})")
    db.execute(
        "UPDATE runs SET table_id = NULL, "
        "record = json_replace(record, '$.recipe.experiment.data.positive', NULL) "
        f"WHERE id IN ({orphans})"
    )
    sql = f"SELECT id, record FROM studies WHERE table_id IS NOT NULL AND {_IS_ORPHAN}"
    for id, packed in db.execute(sql).fetchall():
        study = json.loads(zlib.decompress(packed))
        study["request"]["experiment"]["data"].pop("positive", None)
        for outcome in study["outcomes"].values():
            outcome["detail"] = None
        packed = zlib.compress(to_json(study), 1)
        db.execute("UPDATE studies SET table_id = NULL, record = ? WHERE id = ?", [packed, id])
