"""KNN and its rivals, scored on the same split."""

import math
from dataclasses import dataclass

from ..state.settings import Settings
from ..training.rivals import KNN, rival_answers, rivals_for
from ..ui.wording import number
from .answers import answer_batch
from .plan import Plan
from .scoring import loss, prepare


@dataclass(frozen=True, eq=False)
class Comparison:
    """A model's loss is a sum over steps: rows for KNN, and folds for a rival."""

    plan: Plan
    settings: Settings

    @property
    def rivals(self) -> list[str]:
        return [*rivals_for(regression=self.plan.training.is_regression)]

    def steps(self, name: str) -> int:
        if name == KNN:
            return len(self.plan.tested.y)
        return 1 if self.plan.test else self.plan.n_folds

    def loss(self, name: str, run: range) -> float:
        """The wrong rows, or the squared error, in these steps."""
        if name != KNN:
            return sum(self._fold_loss(name, fold) for fold in run)
        job, tested = prepare(self.plan, self.settings, None), self.plan.tested
        positions = job.positions(job.scored, run)
        found = answer_batch(self.plan, self.settings, job.scored, positions, (self.settings.k,))
        return float(loss(tested, tested.y[positions], found.predicted[0]).sum())

    def score(self, total_loss: float) -> float:
        """The rows that are right, or the RMSE."""
        count = len(self.plan.tested.y)
        if self.plan.training.is_regression:
            return math.sqrt(total_loss / count)
        return count - round(total_loss)

    def rival_scores(self) -> dict[str, float]:
        """All the rivals' work at once."""
        return {name: self.score(self.loss(name, range(self.steps(name)))) for name in self.rivals}

    def _fold_loss(self, name: str, fold: int) -> float:
        plan, training, tested = self.plan, self.plan.training, self.plan.tested
        learns = slice(None) if plan.test else plan.folds != fold
        answers = slice(None) if plan.test else plan.folds == fold
        model = rivals_for(regression=training.is_regression)[name]()
        X = training.X if plan.test else plan.features_in(fold)
        model.fit(X[learns], training.y[learns])
        queries = tested.X if plan.test else X[answers]
        predicted = rival_answers(model, queries, self.settings, training.classes)
        return float(loss(tested, tested.y[answers], predicted).sum())


def score_text(plan: Plan, score: float) -> str:
    """Such as "141 of 252 (56.0%)"."""
    count = len(plan.tested.y)
    if plan.training.is_regression:
        return f"RMSE {number(score, 6)}"
    return f"{score:,} of {count:,} ({score / count:.1%})"
