"""Settings side by side: their scores, their differences, and what can be concluded."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from fourfold.display.exhibits import Exhibit, Table
from fourfold.experiments.plan import is_validating
from fourfold.experiments.results import Setting, unfinished
from fourfold.experiments.statistics import Difference, Scores, are_equal, contrast, over_seeds
from fourfold.model.measure import Score
from fourfold.scenario.differences import differences, value_text

ALL_PAIRS_UP_TO = 6  # with more settings than this, each is compared only with the leader
MOST_NAMED = 5  # settings in one sentence
FEW_SEEDS = "too few seeds"
OPPOSITE = {"better": "worse", "worse": "better"}


class Contrast(NamedTuple):
    """How one setting differs from another on one measure."""

    measure: str
    setting: Setting
    against: Setting
    difference: Difference
    verdict: str  # better, worse, not separated, or too few seeds


@dataclass
class Comparison:
    """What `sweep` and `compare` found."""

    name: str
    description: str
    settings: list[Setting]
    folder: Path | None = None  # where its report is
    choose: bool = True  # whether to name a leader
    by: str | None = None
    tested: Setting | None = None  # the best setting, on the test set
    exhibits: list[Exhibit] = field(default_factory=list)  # what components and plugins add to the report
    notes: list[str] = field(default_factory=list)

    @cached_property
    def scores(self) -> dict[str, dict[int, Scores]]:
        """For each measure, the scores of each setting that has any, by the setting's number."""
        measures = dict.fromkeys(
            name for one in self.settings for trial in one.trials for name in trial.scores
        )
        return {
            measure: {i: found for i, one in enumerate(self.settings) if (found := one.scores(measure))}
            for measure in measures
        }

    @property
    def best(self) -> Setting | None:
        """The setting that leads on the measure to choose by, if there is a choice."""
        measure = self.by or next(iter(self.scores), "")
        if not self.choose or len(self.settings) < 2 or not self.scores.get(measure):
            return None
        return self.settings[self._leader(measure)]

    def _leader(self, measure: str) -> int:
        """The best setting that always finished, if any did. The others show only their lucky seeds."""
        scores = self.scores[measure]
        candidates = [i for i in scores if not unfinished(self.settings[i])] or scores
        merits = {i: self._merit(measure, i) for i in candidates}
        top = max(merits.values())
        return next(i for i, merit in merits.items() if are_equal([merit, top]))

    def _merit(self, measure: str, number: int) -> float:
        return self._sign(measure) * float(self.scores[measure][number].sample_values().mean())

    def _sign(self, measure: str) -> int:
        return -1 if next(iter(self.scores[measure].values())).lower_is_better else 1

    @cached_property
    def contrasts(self) -> list[Contrast]:
        """The differences, corrected together for every measure and every pair that could be made."""
        pairs = [(measure, *pair) for measure in self.scores for pair in self._pairs(measure)]
        family = sum(math.comb(len(scores), 2) for scores in self.scores.values())
        found = contrast([(self.scores[name][a], self.scores[name][b]) for name, a, b in pairs], family)
        return [
            Contrast(name, self.settings[a], self.settings[b], one, _verdict(one, self._sign(name)))
            for (name, a, b), one in zip(pairs, found, strict=True)
        ]

    def _pairs(self, measure: str) -> list[tuple[int, int]]:
        scores = self.scores[measure]
        if len(scores) <= ALL_PAIRS_UP_TO:
            return [(b, a) for a, b in itertools.combinations(scores, 2)]
        leader = self._leader(measure)
        return [(i, leader) for i in scores if i != leader]

    def score_table(self) -> Table:
        """Each setting's mean on each measure."""
        named = [
            (name, self.settings[i].label, one)
            for name in self.scores
            for i, one in self.scores[name].items()
        ]
        if self.tested and self.best:
            label = f"{self.best.label}, on the test set"
            named += [(name, label, one) for name in self.scores if (one := self.tested.scores(name))]
        rows = []
        for measure, label, scores in named:
            mean = over_seeds(scores)
            rows.append([measure, label or self.name, mean.value, mean.low, mean.high, len(scores)])
        note = "Intervals are 95%, over seeds."
        if any(any(scores.shared) for *_, scores in named):
            note += " They count the luck of the data that the seeds share, which more seeds cannot remove."
        if any(len(scores.samples) == 1 for *_, scores in named):
            note += " With one seed the interval is the measure's own, and leaves out the luck of training."
        return Table("Scores", ("measure", "setting", "mean", "low", "high", "seeds"), rows, note)

    def difference_table(self) -> Table:
        """Each difference, with its verdict."""
        rows = [
            [one.measure, one.setting.label, one.against.label, *one.difference[:4], one.verdict]
            for one in self.contrasts
        ]
        columns = ("measure", "setting", "against", "difference", "low", "high", "p", "verdict")
        note = "Intervals and p are corrected for multiple comparisons (Holm)."
        return Table("Differences", columns, rows, " ".join([note, *self._unfinished()]))

    def option_table(self) -> Table:
        """The keys on which the scenarios differ."""
        rows = [[key, *map(value_text, values)] for key, values in self._differing.items()]
        if len(self.settings) <= ALL_PAIRS_UP_TO:
            return Table("What differs", ["key", *(one.label for one in self.settings)], rows)
        keys, *each = zip(*rows, strict=True) if rows else [()]
        turned = [[one.label, *values] for one, values in zip(self.settings, each, strict=False)]
        return Table("What differs", ["setting", *keys], turned)

    @cached_property
    def _differing(self) -> dict[str, list[Any]]:
        return differences([setting.options for setting in self.settings])

    def trouble_table(self) -> Table:
        """The trials that diverged or failed, with the first message of each setting."""
        rows = []
        for setting in (*self.settings, *filter(None, [self.tested])):
            for status, count in Counter(trial.status for trial in setting.trials).items():
                error = next(trial.error for trial in setting.trials if trial.status == status)
                if status != "ok":
                    rows.append(
                        [setting.label or self.name, status, f"{count} of {len(setting.trials)}", error]
                    )
        note = (
            "Scores leave these out, which flatters their settings. `sweep --retry` runs failed ones again."
        )
        return Table("Trials that did not finish", ("setting", "status", "trials", "message"), rows, note)

    def conclusions(self) -> list[str]:
        """What the evidence supports, in sentences."""
        found = [
            f"On the measure '{measure}', {finding}."
            for measure, scores in self.scores.items()
            if len(scores) > 1
            for finding in (*self._passed_over(measure), self._conclusion(measure))
        ]
        return [*found, *self._unfinished(), *self._cautions(), *self.notes]

    def _verdicts_against_leader(self, measure: str) -> dict[str, str]:
        """By label, whether each other setting is better or worse than the leader, or neither."""
        leader, verdicts = self.settings[self._leader(measure)], {}
        for one in self.contrasts:
            if one.measure == measure and one.against is leader:
                verdicts[one.setting.label] = one.verdict
            elif one.measure == measure and one.setting is leader:
                verdicts[one.against.label] = OPPOSITE.get(one.verdict, one.verdict)
        return verdicts

    def _passed_over(self, measure: str) -> list[str]:
        """The settings that would lead, had all their trials finished."""
        leader, verdicts = self._leader(measure), self._verdicts_against_leader(measure)
        top, found = self._merit(measure, leader), []
        outcome = f", so '{self.settings[leader].label}' is preferred" if self.choose else ""
        for i in sorted(self.scores[measure], key=lambda i: -self._merit(measure, i))[:MOST_NAMED]:
            setting, merit = self.settings[i], self._merit(measure, i)
            if merit > top and not are_equal([merit, top]):
                lead = "scores better" if verdicts[setting.label] == "better" else "has a better mean"
                found.append(f"'{setting.label}' {lead}, but {unfinished(setting)}{outcome}")
        return found

    def _conclusion(self, measure: str) -> str:
        made = [one for one in self.contrasts if one.measure == measure]
        if all(one.verdict == FEW_SEEDS for one in made):
            return "there are too few seeds to separate these settings. Try `fourfold sweep`"
        if not (separated := sum(one.difference.separated for one in made)):
            return "the evidence does not separate these settings"
        if not self.choose:
            return f"the evidence separates {separated} of the {len(made)} pairs compared"
        leader, verdicts = self.settings[self._leader(measure)], self._verdicts_against_leader(measure)
        score = Score.text(over_seeds(leader.scores(measure)).value)
        among = " that always finished" if self._passed_over(measure) else ""
        if rivals := [f"'{label}'" for label, verdict in verdicts.items() if verdict not in OPPOSITE]:
            more = f" and {len(rivals) - MOST_NAMED} more" if len(rivals) > MOST_NAMED else ""
            lead = f"'{leader.label}' leads{among and ' the settings'}{among} with {score}"
            return (
                f"{lead}, but the evidence does not separate it from {', '.join(rivals[:MOST_NAMED])}{more}"
            )
        if "worse" not in verdicts.values():
            return f"'{leader.label}' is the only setting that always finished, with {score}"
        return f"'{leader.label}' is better than every other setting{among}, with {score}"

    def _unfinished(self) -> list[str]:
        stopped = [(one.label or self.name, how) for one in self.settings if (how := unfinished(one))]
        return [f"'{label}' {how}, which its scores leave out." for label, how in stopped[:MOST_NAMED]]

    def _cautions(self) -> Iterator[str]:
        validating = {is_validating(setting.options) for setting in self.settings}
        if validating == {True}:
            yield "These scores are from validation, on part of the training data."
        elif True in validating:
            yield "Some of these scores are from validation and some from the test set: they are not alike."
        elif self.best and any("task.validation" in one.options for one in self.settings):
            yield "These scores are from the test set: to choose a setting, let `fourfold sweep` validate."
        if self.tested and self.best:
            scores = [
                f"{name} {over_seeds(one)}" for name in self.scores if (one := self.tested.scores(name))
            ]
            outcome = ", ".join(scores) or "it failed"
            yield f"Chosen by validation: '{self.best.label}'. On the test set: {outcome}."
        if missing := sum(setting.missing for setting in self.settings):
            yield f"{missing:,} planned trials have not run yet: give their `fourfold sweep` command again."
        for measure, numbers in self.scores.items():
            options = [self.settings[i].options for i in numbers]
            keys = [key for key in differences(options) if key.split(".")[:2] == ["measures", measure]]
            if keys := [key for key in keys if not key.endswith(".points")]:
                yield f"The measure '{measure}' differs between the settings, in {', '.join(keys)}."


def _verdict(difference: Difference, sign: int) -> str:
    if not difference.separated:
        return FEW_SEEDS if math.isnan(difference.p) else "not separated"
    return "better" if sign * difference.value > 0 else "worse"
