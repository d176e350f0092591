"""Everything that the audit computes for one task, as one plan."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, NamedTuple

import pandas as pd

from pqwh.analysis.arrays import Flags
from pqwh.analysis.audit.classifiers import ENSEMBLES, SCORECARD, make_classifier
from pqwh.analysis.audit.drivers import driver_tables, driver_terms
from pqwh.analysis.audit.gaps import gap_tables
from pqwh.analysis.audit.landscape import Landscape, survey
from pqwh.analysis.audit.options import ALONE, CAREER_AGE, Options
from pqwh.analysis.audit.seniority import beyond_seniority
from pqwh.analysis.audit.setting import Setting
from pqwh.analysis.execution.plans import Plan, jobs, together
from pqwh.analysis.selection.question import Question
from pqwh.analysis.selection.verdicts import CONFIRMED, Selection, consensus
from pqwh.analysis.stats.sample import Sample
from pqwh.analysis.stats.scoring import Scores, predict_held_out, scores_of
from pqwh.analysis.trees.forest import Forest

_BLOCKS_SCORED_ALONE = 6
_MAX_STEPS = 8
# The rule's forest only proposes shapes for a test, which needs fewer trees than a score does.
RULE_TREES = 200


@dataclass
class TaskResult:
    selections: dict[str, dict[str, Selection]]  # By rule, then model.
    scores: dict[str, dict[str, Scores]]  # By what was scored, then model.
    steps: dict[int, dict[str, Scores]] = field(default_factory=dict)  # By number of drivers.
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    landscape: Landscape | None = None


class _Scoring(NamedTuple):
    models: Sequence[str]
    by_fold: Sequence[list[str] | None]  # Each fold's criteria. None stands for all.


def select(
    setting: Setting, question: Question, models: Iterable[str]
) -> Plan[dict[str, Selection]]:
    rule = setting.rule
    estimators = {rule.name: Forest(RULE_TREES)}
    if rule.is_a_vote:
        estimators = {name: make_classifier(name) for name in models if name in ENSEMBLES}
    return rule.select(question, estimators, setting.folds[1])


class TaskStudy:
    """The first setting is the leading rule's. The others only select."""

    def __init__(self, settings: Sequence[Setting], options: Options) -> None:
        self.settings, self.setting, self.models = settings, settings[0], options.models
        self.names = list(self.setting.design.criteria)
        self.tests, self.seed = self.setting.folds

    def plan(self) -> Plan[TaskResult]:
        setting, result = self.setting, TaskResult({}, {})
        steps: dict[str, Plan[Any]] = {
            "lead": self._lead(result),
            "others": together(
                {s.rule.name: select(s, s.question, self.models) for s in self.settings[1:]}
            ),
            "baselines": self._baselines(),
            "beyond": jobs(
                [partial(beyond_seniority, setting.question, setting.design, self.seed)]
            ),
        }
        done = yield from together(steps)
        result.selections |= done["others"]
        result.scores = done["baselines"] | result.scores
        [result.tables["beyond_seniority"]] = done["beyond"]
        return result

    def _baselines(self) -> Plan[dict[str, dict[str, Scores]]]:
        plans = [self._score({"all": self._everywhere(self.models, None)}, self.tests)]
        if (later := self.setting.later) is not None:
            plans.append(self._score({"later cycles": _Scoring(self.models, [None])}, [later]))
        if CAREER_AGE in self.names:
            # Trees overfit a lone column, which would make this baseline look too easy to beat.
            age = self._everywhere(["logreg"], [CAREER_AGE])
            plans.append(self._score({"career age": age}, self.tests))
        done = yield from together(dict(enumerate(plans)))
        return {name: scores for each in done.values() for name, scores in each.items()}

    def _lead(self, result: TaskResult) -> Plan[None]:
        """The leading rule's selection, and all that follows from it."""
        setting, questions = self.setting, [self.setting.question]
        if setting.rule.is_conditional:
            brief = replace(setting.question, wants_grounds=False)
            questions += [brief.rows(~test) for test in self.tests]
        found = yield from together(
            {at: select(setting, each, self.models) for at, each in enumerate(questions)}
        )
        selections, *in_folds = found.values()
        result.selections[setting.rule.name] = selections
        steps: dict[str, Plan[Any]] = {}
        wanted: dict[str | int, _Scoring] = {}
        if criteria := self._selected(selections):
            selected = setting.sample.columns(setting.design.columns_of(criteria))
            steps["landscape"] = jobs([partial(survey, selected, self.seed)])
            wanted["selected"] = self._everywhere(self.models, criteria)
        if setting.rule.is_conditional:
            [selection] = selections.values()
            traits, terms = setting.cohort.traits[setting.rows], driver_terms(setting, selection)
            steps["tables"] = jobs(
                [
                    partial(gap_tables, traits, setting.sample, terms),
                    partial(driver_tables, setting, selection),
                ]
            )
            wanted |= self._selected_in_folds(in_folds)
        if criteria:
            wanted |= self._alone(selections)
        done = yield from together(steps | {"scores": self._score(wanted, self.tests)})
        for tables in done.get("tables", []):
            result.tables |= tables
        [result.landscape] = done.get("landscape", [None])
        result.scores = {key: each for key, each in done["scores"].items() if isinstance(key, str)}
        result.steps = {key: each for key, each in done["scores"].items() if isinstance(key, int)}

    def _selected_blocks(self, selections: dict[str, Selection]) -> list[int]:
        """The confirmed ones, and for a driver with alternatives elsewhere, its own."""
        verdicts = consensus(selections.values())
        drivers = {driver.criterion for each in selections.values() for driver in each.drivers}
        return [
            at
            for at, (verdict, block) in enumerate(
                zip(verdicts, self.setting.question.blocks, strict=False)
            )
            if verdict == CONFIRMED or drivers.intersection(block)
        ]

    def _selected(self, selections: dict[str, Selection]) -> list[str]:
        blocks = list(self.setting.design.blocks.values())
        return [name for at in self._selected_blocks(selections) for name in blocks[at]]

    def _everywhere(self, models: Sequence[str], criteria: list[str] | None) -> _Scoring:
        return _Scoring(models, [criteria] * len(self.tests))

    def _alone(self, selections: dict[str, Selection]) -> dict[str | int, _Scoring]:
        """The strongest selected blocks, each by itself, with an ensemble and a linear model."""
        models = [*[name for name in self.models if name in ENSEMBLES][:1], "logreg"]
        statistics = next(iter(selections.values())).statistics
        strength = statistics["auc_alone" if "auc_alone" in statistics else "hit_rate"]
        order = sorted(self._selected_blocks(selections), key=lambda at: -strength[at])
        blocks = list(self.setting.design.blocks.items())
        strongest = (blocks[at] for at in order[:_BLOCKS_SCORED_ALONE])
        return {ALONE + name: self._everywhere(models, criteria) for name, criteria in strongest}

    def _selected_in_folds(self, found: list[dict[str, Selection]]) -> dict[str | int, _Scoring]:
        """The honest scores: no test row has a say in which blocks or drivers are used."""
        drivers = [
            [self.names[driver.criterion] for each in own.values() for driver in each.drivers]
            for own in found
        ]
        most = max(map(len, drivers))
        # The forest shows what the scorecard, being linear, misses of a bend or a joint effect.
        models = [SCORECARD, *({"rf"} & set(self.models))]
        wanted: dict[str | int, _Scoring] = {
            "selected in folds": _Scoring(self.models, [self._selected(each) for each in found]),
            "drivers in folds": _Scoring(models, drivers),
        }
        for count in range(1, most + 1):
            if count <= _MAX_STEPS or count == most:
                wanted[count] = _Scoring(models, [own[:count] for own in drivers])
        return wanted

    def _score(
        self, wanted: Mapping[Any, _Scoring], tests: Sequence[Flags]
    ) -> Plan[dict[Any, dict[str, Scores]]]:
        """A fit that several scores share is made once."""

        def fits(model: str, scoring: _Scoring) -> list[tuple[str, tuple[str, ...] | None, int]]:
            return [
                (model, None if criteria is None else tuple(criteria), fold)
                for fold, criteria in enumerate(scoring.by_fold)
            ]

        @cache
        def features(model: str, criteria: tuple[str, ...] | None) -> Sample:
            return self.setting.features(model, None if criteria is None else list(criteria))

        distinct = dict.fromkeys(
            fit for each in wanted.values() for model in each.models for fit in fits(model, each)
        )
        results = yield from jobs(
            partial(
                predict_held_out,
                make_classifier(model),
                features(model, criteria),
                tests[fold],
                self.seed,
            )
            for model, criteria, fold in distinct
        )
        predicted, sample = dict(zip(distinct, results, strict=True)), self.setting.sample
        return {
            key: {
                model: scores_of(sample, tests, [predicted[fit] for fit in fits(model, each)])
                for model in each.models
            }
            for key, each in wanted.items()
        }
