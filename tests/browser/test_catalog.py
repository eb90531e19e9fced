"""The page reads the catalog's conditions as the server does."""

from gradarium.spec.applicability import applies
from gradarium.spec.catalog import build_catalog
from gradarium.spec.experiment import Experiment

POINTS = [[0.0, 0.0, 0.0], [1.0, 0.0, 1.0], [0.0, 1.0, 1.0]]


def test_the_page_and_the_server_agree_on_what_applies(app):
    catalog = build_catalog()
    built_in = [name for name, source in catalog.sources.items() if source.origin != "user"]
    changes = [{"data.source": name} for name in built_in]
    changes += [{"data.points": [*POINTS, [1.0, 1.0, label]]} for label in (0.0, 2.0)]
    changes += [{"data.table": "t", "data.target": "y", "data.classes": n} for n in (None, 2, 3)]
    changes += [{"model.kind": kind, "model.penalty": "none"} for kind in ("svm", "logistic")]
    changes += [{"model.hidden": []}, {"model.ensemble": 2}, {"training.patience": 5}]
    experiments = [Experiment().with_settings(change) for change in changes]

    app.open_blank()
    on_the_page = app.page.evaluate(
        """async ([catalog, experiments]) => {
            const { applies } = await import(pageFile('catalog.js'));
            const { flatten } = await import(pageFile('state/settings.js'));
            const fields = Object.keys(catalog.settings);
            return experiments.map((each) =>
                fields.filter((field) => applies(catalog, flatten(each), field)));
        }""",
        [catalog.model_dump(mode="json"), [each.model_dump() for each in experiments]],
    )
    assert on_the_page == [
        [field for field in catalog.settings if applies(each, field)] for each in experiments
    ]
