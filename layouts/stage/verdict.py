"""The sentence that says why, and the remarks that go with it."""

import re

import numpy as np

from knn_core import VoteExplanation

from ..state.scene import Scene
from ..training.training_set import NO_POINTS, TrainingSet
from ..ui.wording import counted, distinct, listed, number, shortened
from .explained import ExplainedAnswer

INVITATION = "Click anywhere to add a point. Its nearest neighbors will vote."
DRAWING_TOOLS = {
    "add": "Click anywhere to add a training point.",
    "spray": "Drag to add many training points.",
    "pen": "Draw here.",
}
EDITING_TOOLS = {
    "pan": "Drag to move the view.",
    "erase": "Click or drag over points to erase them.",
    "relabel": "Click or drag over points to change their label.",
}
LOOKING_TOOLS = {
    "move": "Choose any point to see its neighbors.",
    "pick": "Choose any point to see its neighbors.",
    "look": "",
}
LISTED_TOTALS = 4
LONGEST_NAME = 24
SHUFFLED_RULE = "in this table, a fixed random order decides"


def verdict(scene: Scene, training_set: TrainingSet, explained: ExplainedAnswer | None) -> str:
    if explained is None:
        return _invitation(scene, training_set)
    explanation = explained.explanation
    if isinstance(explanation, VoteExplanation):
        reason = _vote(scene, explained, explanation)
    else:
        reason = _mean(scene, explained)
    if explained.known_label is None:
        is_new = explained.row_number is not None and explained.used is None
        return f"New row {explained.row_number:,}: {reason}" if is_new else reason
    known = label_text(training_set, explained.known_label)
    known = _spoken(known) if training_set.source.classes else known
    if explained.row_number is not None:
        return f"Row {explained.row_number:,} is {known}. Its neighbors predict: {reason}"
    if explained.known_label != explained.label:
        return f"This point was added as {known}. The points before it now predict: {reason}"
    return reason


def invitations(scene: Scene, training_set: TrainingSet) -> dict[str, str]:
    """With no point to explain: what a press does with each tool that does not start a vote."""
    if not len(training_set):
        return DRAWING_TOOLS
    return DRAWING_TOOLS | EDITING_TOOLS | ({} if scene.concealed else LOOKING_TOOLS)


def remarks(
    scene: Scene, training_set: TrainingSet, explained: ExplainedAnswer | None
) -> list[str]:
    found = []
    voters = len(explained.fitted.rows) if explained else len(training_set)
    if scene.model.k > voters > 0:
        found.append(f"With only {counted(voters, 'point')} that can vote, k is {voters:,}.")
    name, least = scene.model.positive, scene.model.threshold
    if len(training_set.class_ids) == 1:
        found.append("There is only one class, so it always wins.")
    # An answer names the threshold itself, and the headline has no room to say it twice.
    elif least is not None and name in training_set.source.classes and not explained:
        who, share = shortened(_spoken(name), LONGEST_NAME), f"{100 * least:g}% of the vote"
        found.append(f"{who} wins with at least {share}: see Evaluate, Threshold.")
    if explained and explained.explanation.equal_at_cutoff:
        k = len(explained.rows)
        rule = SHUFFLED_RULE if explained.fitted.is_shuffled else "the earlier row is used"
        found.append(f"Neighbors {k:,} and {k + 1:,} are equally far: {rule}.")
    return found


def label_text(training_set: TrainingSet, label: float) -> str:
    classes = training_set.source.classes
    return classes[int(label)] if classes else number(label, 4)


def _spoken(name: str) -> str:
    """A class called "2" would read as a count of votes."""
    return f"Class {name}" if re.fullmatch(r"[-+−]?[\d.,]+", name) else name


def _invitation(scene: Scene, training_set: TrainingSet) -> str:
    if not len(training_set) and scene.lesson:
        return ""  # the stage is a picture or a pad, and the step has its own words
    if not len(training_set):
        return NO_POINTS
    if scene.concealed:
        return (
            "What will KNN predict for the grey point?"
            if scene.queries
            else "Click anywhere, then guess."
        )
    if len(training_set) == 1 and scene.selected:
        return "A single training point has no neighbors: add another."
    if scene.queries:
        return "Click anywhere for a new point, or on a clicked point to see its neighbors."
    if not training_set.source.classes:
        return "Click anywhere to add a point. The prediction is the mean of its nearest neighbors."
    return INVITATION


def _vote(scene: Scene, explained: ExplainedAnswer, vote: VoteExplanation) -> str:
    names = [
        _spoken(explained.training_set.source.classes[class_id])
        for class_id in explained.fitted.class_ids
    ]
    winner = names[vote.winner]
    if vote.threshold:
        return _at_threshold(vote, names, *vote.threshold)
    totals = np.sort(vote.tally[vote.tally > 0])[::-1].tolist()
    plain = not (scene.model.weighted or scene.model.balanced)
    if vote.tie_rule:
        score = "–".join(number(total) for total in totals)
        if vote.tie_rule == "lowest":
            return f"{score}, so the first label in sorted order wins: {winner}."
        if len(vote.tied) < len(totals):
            tied = listed([names[i] for i in vote.tied])
            return f"{score}, so the closest neighbor among {tied} decides: {winner}."
        return f"{score}, so the closest neighbor decides: {winner}."
    if vote.exact_match:
        touching = np.count_nonzero(vote.weights)
        takers = "neighbor" if touching == 1 else f"{touching:,} neighbors"
        return f"{winner}: the whole vote goes to the {takers} at distance 0."
    if len(vote.indices) == 1:
        return f"{winner}, like its nearest neighbor."
    top, *others = totals if len(totals) > 1 else [*totals, 0]
    first, second = distinct(top, others[0])
    shown = LISTED_TOTALS - 1 if len(totals) > LISTED_TOTALS + 1 else len(others)
    rest, unlisted = " to ".join([second, *map(number, others[1:shown])]), others[shown:]
    more = f", with {number(sum(unlisted))} for {len(unlisted)} other classes" if unlisted else ""
    winner += " wins" * winner[-1:].isdigit()  # or two numbers would stand side by side
    if plain:
        return f"{winner}, {counted(int(top), 'vote')} to {rest}{more}."
    how = "weight" if scene.model.weighted else "balanced votes"
    return f"{winner}, {first} to {rest} by {how}{more}."


def _at_threshold(vote: VoteExplanation, names: list[str], positive: int, least: float) -> str:
    winner, share = names[vote.winner], float(vote.tally[positive] / vote.tally.sum())
    if vote.winner == positive:
        has, needs = distinct(round(100 * share, 10), round(100 * least, 10))
        return f"{winner}: it has {has}% of the vote, and needs {needs}%."
    has, needs = distinct(100 * share, 100 * least)
    reason = f"{winner} wins. {names[positive]} has {has}% of the vote, and needs {needs}%."
    return reason + " The tie rule decides among the others." * bool(vote.tie_rule)


def _mean(scene: Scene, explained: ExplainedAnswer) -> str:
    value, k = number(explained.label, 4), len(explained.rows)
    target = explained.training_set.source.target
    if explained.explanation.exact_match:
        return f"{value}: neighbors at distance 0 get all the weight."
    if k == 1:
        return f"{value}, the {target} of the nearest neighbor."
    mean = "weighted mean" if scene.model.weighted else "mean"
    return f"{value}, the {mean} {target} of the {k:,} nearest neighbors."
