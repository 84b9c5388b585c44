"""Words as points: neighbors by spelling, neighbors by meaning, and what the map leaves out."""

from collections.abc import Callable
from functools import partial

from ..state.scene import Scene
from ..state.sources import Drawn
from .kit import Goal, Lesson, Look, Menu, Question, Slider, Step, Stops, Toggle, knob
from .kit.staging import picked_row
from .support import word_views as views
from .support.word_spaces import (
    COMPONENTS,
    KS,
    MEANING,
    K,
    WordMenu,
    accuracy_by_components,
    agreement,
    choosing,
    has_twin,
    on_topic,
    picked_word,
    word_map,
)

TOPICS = ("Animals", "Body", "Clothes", "Feelings", "Food", "Music", "Transport", "Weather")
MAP = Scene(
    data=Drawn(axes=("Component 1", "Component 2"), same_unit=False, classes=TOPICS),
    concealed=True,
)
WORD = Menu("Word", "selected.row", WordMenu())
FIRST_WORD = "bear"
BY_MEANING = partial(word_map, vectors="embeddings", word=FIRST_WORD)


def _for_another_word(hint: str) -> Callable[[Look], str | None]:
    return lambda look: None if picked_word(look) == FIRST_WORD else hint


def _too_few_dimensions(look: Look) -> str | None:
    return "That gets {score} right. Keep more." if look.knob("components") > 2 else None


LESSON = Lesson(
    slug="embeddings",
    title="Embeddings",
    summary="Turn words into points in two ways, and see which one has sensible neighbors.",
    part="Beyond two dimensions",
    steps=(
        Step(
            "Near in spelling",
            "KNN needs numbers, and a word is not one. A first idea: count its letters. “{word}” "
            "becomes {letters}, and the rest are 0.\n\n"
            "Here are {count} words in {topics} topics, flattened by PCA from 26 counts onto a "
            "map. The colors are **all mixed up**. Click any point for its neighbors, by cosine "
            "distance.",
            MAP,
            views.show_spelling,
            controls=(WORD,),
            goal=Goal(
                "Find a word at distance 0 from another. Try the fruit.",
                lambda look: has_twin(picked_row(look)),
                lambda _: choosing("lemon"),
                "The same letters make the same point. Whatever your numbers leave out, KNN "
                "can never see.",
                _for_another_word(
                    "No other word has exactly the letters of “{word}”. Look for one whose "
                    "letters, in another order, make a second word."
                ),
            ),
            question=Question(
                "We turn each of {count} words into numbers by counting its letters.\n\n"
                "Which words will be nearest to “{word}”?",
                views.show_word,
            ),
            layout="both",
            tool="pick",
            axes=False,
            reshape=partial(word_map, vectors="letters", word=FIRST_WORD),
        ),
        Step(
            "Near in meaning",
            "An **embedding** is a list of numbers from a model that has read a great deal of "
            "text. “{word}” becomes {start}, … and so on, {width} in all.\n\n"
            "Words that are used alike get similar numbers. The model was never told these "
            "topics, yet the colors **gather**.",
            MAP,
            views.show_meaning,
            controls=(WORD,),
            goal=Goal(
                "Find a word with most of its neighbors in other topics.",
                lambda look: on_topic(MEANING, picked_row(look)) <= K // 2,
                lambda _: choosing("organ"),
                "“{word}” has {off_topic} of its {k} neighbors outside {topic}. That can happen "
                "when a word has a second meaning, belongs with two topics, or is one that the "
                "model knows poorly. Which is it here?",
                _for_another_word(
                    "“{word}” has {on_topic} of its {k} neighbors in its own topic, {topic}. Even "
                    "a word with two meanings gets just one point, so one meaning can hide the "
                    "other. Try “mouse” or “organ”."
                ),
            ),
            question=Question(
                "Now each word's numbers come from a model that has read a great deal of "
                "text.\n\nWhich words will be nearest to “{word}”?",
                views.show_word,
            ),
            layout="both",
            tool="pick",
            axes=False,
            reshape=BY_MEANING,
        ),
        Step(
            "Keep score",
            "Hide each word's topic in turn, and let its neighbors vote. Guessing would get "
            "{chance}. Spelling gets **{spelling}**, and the embedding **{meaning}**.\n\n"
            "The algorithm is the same, and no *k* makes up for it. **The features matter more "
            "than the settings.**",
            MAP,
            views.show_scores,
            controls=(Slider("Neighbors, k", knob("k"), KS[0], KS[-1]),),
            knobs={"k": K},
            question=Question(
                "We hide each word's topic in turn, and its neighbors vote on it.\n\n"
                "How often are they right by spelling, and how often by embedding?",
                views.show_topics,
            ),
            layout="charts",
            reshape=BY_MEANING,
        ),
        Step(
            "The map is a shadow",
            "PCA draws this map from the two directions in which the words differ most. They "
            "hold only **{kept}** of the variance, and KNN on the map alone gets {map}.\n\n"
            "Give it more directions, and watch the lines skip points that only *look* close.",
            MAP,
            views.show_shadow,
            controls=(WORD, Stops("Dimensions kept", knob("components"), COMPONENTS, play=True)),
            knobs={"components": 2},
            goal=Goal(
                "Keep enough dimensions to get 9 words in 10 right.",
                lambda look: accuracy_by_components()[look.knob("components")] >= 0.9,
                {knob("components"): 8},
                "Most topics were apart all along, in directions that a page cannot show. Use a "
                "map for an overview, and never to find neighbors.",
                _too_few_dimensions,
            ),
            question=Question(
                "Each word is {width} numbers, and this map keeps two dimensions.\n\n"
                "How many must we keep to give 9 words in 10 their own topic?",
                views.show_word,
            ),
            layout="both",
            tool="pick",
            axes=False,
            reshape=partial(word_map, vectors="embeddings", word="penguin"),
        ),
        Step(
            "Cosine or Euclidean?",
            "A vector has a direction and a length. Cosine compares **directions** only. "
            "Euclidean distance uses length too: when lengths differ, it favors short vectors. "
            "The two find the same {k} neighbors, in any order, for **{agreement}** of the "
            "words.\n\n"
            "Search by meaning, from finding documents to recommending songs, is this lookup on "
            "a larger table.",
            MAP,
            views.show_metrics,
            controls=(WORD, Toggle("Scale every vector to length 1", knob("unit"))),
            knobs={"unit": False},
            goal=Goal(
                "Make the two distances agree on every word.",
                lambda look: agreement(look) == 1,
                {knob("unit"): True},
                "At length 1, Euclidean² = 2 × cosine distance, so they rank alike. That is why "
                "many models deliver their vectors that way.",
            ),
            question=Question(
                "Cosine distance compares directions only. Euclidean distance uses length "
                "too.\n\nFor what share of the words do both find the same {k} neighbors?",
                views.show_topics,
            ),
            layout="charts",
            reshape=partial(word_map, vectors="embeddings", word="ship"),
        ),
    ),
)
