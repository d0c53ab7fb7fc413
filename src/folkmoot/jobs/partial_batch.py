"""The rows that an unfinished batch has answered, read back from the journal. No model is called."""

from pathlib import Path

from folkmoot.folders import replacing
from folkmoot.jobs.batch import batch_id, own_columns, run_names
from folkmoot.jobs.batch_result import Batch
from folkmoot.jobs.batch_weights import held_rows
from folkmoot.jobs.estimate import CostEstimator
from folkmoot.jobs.fitted_options import with_fitted_options
from folkmoot.jobs.options import Options
from folkmoot.jobs.rows import Rows
from folkmoot.store.database import open_database
from folkmoot.store.history import finished_children, result_of
from folkmoot.tables.writing import writing
from folkmoot.types.config import TeamConfig
from folkmoot.types.verdict import is_unfinished, verdict_from_json


def write_finished_rows(data: Path, out: Path, team: TeamConfig, options: Options, target: Path) -> int:
    """Write to `target` those of the batch from `data` to `out`, weighed as a whole table is. Returns how many."""
    database, job_id, options = open_database(), batch_id(data, out, team), with_fitted_options(options, data, [team])
    rows, result = Rows(data, options), Batch(CostEstimator(team, learns=True).estimate)
    own = own_columns(rows, result, team, options)
    with run_names() as name_of, held_rows(team, finished_children(database, job_id), result, in_memory=False) as held:
        for row in rows:
            stored = result_of(database, f"{job_id}.{name_of(row)}")
            if stored and (verdict := verdict_from_json(stored)).status != "failed" and not is_unfinished(verdict):
                held.add([*map(row.cells.get, own)], row, verdict)
        columns, types = [*own, *result._columns], {**rows.table.types, **result._columns}
        with writing(target, columns, types, rows.table.dialect, replacing(target)) as write:
            for cells, added in held.recounted(held.learn()):
                write(cells + added)
    return result.statuses.total()
