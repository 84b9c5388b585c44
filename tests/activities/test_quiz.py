"""The quiz's answers, against scikit-learn and plain counting, over many seeds."""

import json
import re
from collections import Counter

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from knn_playground.activities.built_in import built_in
from knn_playground.activities.built_in.quiz_cases import CASES, draw_quiz
from knn_playground.activities.solutions import solve
from knn_playground.state.teaching import LAST_QUIZ, QUIZ_QUESTIONS
from knn_playground.training.source import COLOR_NAMES

SEEDS = [*range(38), 31_337, LAST_QUIZ]


@pytest.fixture(scope="module")
def quizzes():
    def asked(step):
        solution = solve(step)
        found = {"answer": solution.value, "name": solution.text, "explanation": solution.reason}
        return found | {"scene": step.scene, "lesson": f"lessons/{step.see}"}

    return [[asked(step["written"]) for step in built_in(f"quiz/{n}")["steps"]] for n in SEEDS]


def ranked(scene, settings):
    """(distance, class) for every point, nearest first, without the core."""
    points, query = scene.points, scene.queries[0]
    gaps = np.column_stack([points.x, points.y]) - (query.x, query.y)
    distances = np.linalg.norm(gaps, ord=1 if settings.metric == "manhattan" else 2, axis=1)
    return sorted(zip(distances.tolist(), map(int, points.label), strict=True))


def totals(scene, settings):
    tally = Counter()
    for distance, label in ranked(scene, settings)[: settings.k]:
        tally[label] += 1 / distance if settings.weighted else 1
    return tally.most_common()  # among equals, the first counted: the closest


def test_answers_and_explanations_match_a_count_by_hand(quizzes):
    for questions in quizzes:
        assert len(questions) == QUIZ_QUESTIONS
        for case, asked in zip(CASES, questions, strict=True):
            scene = asked["scene"]
            winner, foil = totals(scene, scene.model)[0][0], totals(scene, case.foil)[0][0]
            assert asked["answer"] == winner
            assert asked["name"] == COLOR_NAMES[winner]
            assert (foil != winner) == case.flips
            named = re.findall("Red|Blue|Gold", asked["explanation"])
            assert named[-2:] == [COLOR_NAMES[winner], COLOR_NAMES[foil]]


def test_untied_answers_match_scikit_learn(quizzes):
    for questions in quizzes[:10]:
        for asked in (asked for asked in questions if "–" not in asked["explanation"]):
            scene = asked["scene"]
            points, model, query = scene.points, scene.model, scene.queries[0]
            weights = "distance" if model.weighted else "uniform"
            reference = KNeighborsClassifier(model.k, weights=weights, metric=model.metric)
            reference.fit(np.column_stack([points.x, points.y]), points.label)
            assert reference.predict([[query.x, query.y]])[0] == asked["answer"]


def test_every_case_shows_what_its_moral_says(quizzes):
    for questions in quizzes:
        scenes = [asked["scene"] for asked in questions]
        counts = [[total for _, total in totals(scene, scene.model)] for scene in scenes]
        assert (counts[1], counts[3], counts[4], counts[8]) == ([2, 1], [4, 1], [2, 2], [2, 2, 1])
        for outlier in (scenes[2], scenes[3]):
            first, *others = (label for _, label in ranked(outlier, outlier.model)[:5])
            assert first not in others
        assert scenes[9].model.k == len(scenes[9].points.x)


def test_who_votes_can_be_seen_by_eye(quizzes):
    for scene in (asked["scene"] for questions in quizzes for asked in questions):
        distances = [distance for distance, _ in ranked(scene, scene.model)] + [np.inf]
        assert distances[0] >= 1
        assert distances[scene.model.k] >= 1.2 * distances[scene.model.k - 1]


def test_no_question_can_be_passed_by_remembering_a_color(quizzes):
    for same_case in zip(*quizzes, strict=True):
        commonest = Counter(asked["answer"] for asked in same_case).most_common(1)[0][1]
        assert commonest <= 0.75 * len(SEEDS)


def test_a_seed_always_gives_the_same_questions_and_another_seed_others():
    first, again, other = ([q.scene for q in draw_quiz(seed)] for seed in (5, 5, 6))
    assert first == again
    assert all(a != b for a, b in zip(first, other, strict=True))


def test_the_page_carries_the_quiz_of_its_address(client):
    def quiz_at(path):
        text = re.search(r'<script id="start"[^>]*>(.*?)</script>', client.get(path).text)[1]
        return json.loads(text)["activity"]

    assert quiz_at("/quiz") == quiz_at("/quiz/1") != quiz_at("/quiz/2")
    assert quiz_at("/" + quiz_at(f"/quiz/{LAST_QUIZ}")["onward"][0][1]) == quiz_at("/quiz")


@pytest.mark.parametrize("path", ["quiz/x", "quiz/-1", "quiz/1000000", "quiz/²", "quiz/1/2"])
def test_other_addresses_are_not_found(client, path):
    assert client.get(f"/{path}").status_code == 404


def test_every_question_points_to_a_real_lesson(client, quizzes):
    for lesson in {asked["lesson"] for asked in quizzes[0]}:
        assert client.get(f"/{lesson}").status_code == 200
