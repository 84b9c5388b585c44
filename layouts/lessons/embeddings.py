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
UNIT = "vectors scaled to length 1"
BY_MEANING = partial(word_map, vectors="embeddings", word=FIRST_WORD)


def _for_another_word(hint: str) -> Callable[[Look], str | None]:
    return lambda look: None if picked_word(look) == FIRST_WORD else hint


def _too_few_dimensions(look: Look) -> str | None:
    return "That gets {score} right. Keep more." if look.knob("components") > 2 else None


def _metrics_method(look: Look) -> str:
    return f"KNN: k = {K}, each metric as named, {UNIT if look.knob('unit') else 'no scaling'}."


LESSON = Lesson(
    slug="embeddings",
    title="Embeddings",
    summary="Turn words into points in two ways, and see which way gives useful neighbors.",
    part="Beyond two dimensions",
    data=f"English words. {views.CREDIT}",
    method=f"KNN: k = {K}, cosine distance, no scaling.",
    steps=(
        Step(
            "Near in spelling",
            "KNN needs numbers, not words. A simple idea is to count the letters. “{word}” "
            "becomes {letters}, and 0 for the other letters.\n\n"
            "PCA draws the 26 counts of {count} words on this map. The colors show {topics} "
            "topics, and they are **mixed**.\n\n"
            "Click any point to see its neighbors by cosine distance.",
            MAP,
            views.show_spelling,
            controls=(WORD,),
            goal=Goal(
                "Find a word at distance 0 from another word. Try the names of fruits.",
                lambda look: has_twin(picked_row(look)),
                lambda _: choosing("lemon"),
                "Words with the same letters are the same point. KNN cannot use information that "
                "is not in the features.",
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
            data=f"English words, as counts of their letters. {views.LABELLED}",
        ),
        Step(
            "Near in meaning",
            "An [[embedding]] is a list of numbers from a model that was trained on a lot of "
            "text. “{word}” becomes {width} numbers: {start}, …\n\n"
            "Words with similar uses get similar numbers. The model was not given these topics, "
            "but the colors form **groups**.",
            MAP,
            views.show_meaning,
            controls=(WORD,),
            goal=Goal(
                "Find a word with most of its neighbors in other topics.",
                lambda look: on_topic(MEANING, picked_row(look)) <= K // 2,
                lambda _: choosing("organ"),
                "“{word}” has {off_topic} of its {k} neighbors outside {topic}. A word may have "
                "two meanings or fit two topics, or the model may not know it well. Which is true "
                "here?",
                _for_another_word(
                    "“{word}” has {on_topic} of its {k} neighbors in its own topic, {topic}. A "
                    "word with two meanings is still only one point. Try “mouse” or “organ”."
                ),
            ),
            question=Question(
                "Now each word's numbers come from a model that was trained on a lot of text.\n\n"
                "Which words will be nearest to “{word}”?",
                views.show_word,
            ),
            layout="both",
            tool="pick",
            axes=False,
            reshape=BY_MEANING,
        ),
        Step(
            "Compare the accuracy",
            "We hide the topic of one word at a time, and its neighbors vote. Guessing gets "
            "{chance} right. Spelling gets **{spelling}**, and the embedding gets "
            "**{meaning}**.\n\n"
            "The algorithm is the same, and no *k* removes this difference. **The features matter "
            "more than the settings.**",
            MAP,
            views.show_scores,
            controls=(Slider("Neighbors, k", knob("k"), KS[0], KS[-1]),),
            knobs={"k": K},
            question=Question(
                "We hide the topic of one word at a time, and its neighbors vote.\n\n"
                "How often are they right by spelling, and how often by embedding?",
                views.show_topics,
            ),
            layout="charts",
            reshape=BY_MEANING,
            method="KNN: k as shown, cosine distance, no scaling.",
        ),
        Step(
            "The map shows only two dimensions",
            "PCA draws this map from the two directions in which the words differ most. They hold "
            "only **{kept}** of the variance. With only these two, KNN gets {map} right.\n\n"
            "Keep more dimensions. The neighbors change, because some points only *look* close on "
            "the map.",
            MAP,
            views.show_shadow,
            controls=(WORD, Stops("Dimensions kept", knob("components"), COMPONENTS, play=True)),
            knobs={"components": 2},
            goal=Goal(
                "Keep enough dimensions to get 90% of the words right.",
                lambda look: accuracy_by_components()[look.knob("components")] >= 0.9,
                {knob("components"): 8},
                "Most topics are separate in directions that the map cannot show. Use a map for "
                "an overview, but not to find neighbors.",
                _too_few_dimensions,
            ),
            question=Question(
                "Each word is {width} numbers, and this map keeps two dimensions.\n\n"
                "How many must we keep to predict the topic of 90% of the words?",
                views.show_word,
            ),
            layout="both",
            tool="pick",
            axes=False,
            reshape=partial(word_map, vectors="embeddings", word="penguin"),
            method=f"KNN: k = {K}, Euclidean distance on principal components of {UNIT}.",
        ),
        Step(
            "Cosine or Euclidean?",
            "A vector has a direction and a length. Cosine distance compares only **directions**. "
            "Euclidean distance also uses length, so it often chooses short vectors.\n\n"
            "Both find the same {k} neighbors, in any order, for **{agreement}** of the words.\n\n"
            "Searching documents by meaning and recommending songs use this same search, on more "
            "data.",
            MAP,
            views.show_metrics,
            controls=(WORD, Toggle("Scale every vector to length 1", knob("unit"))),
            knobs={"unit": False},
            goal=Goal(
                "Make the two distances agree on every word.",
                lambda look: agreement(look) == 1,
                {knob("unit"): True},
                "At length 1, $Euclidean^2 = 2 × cosine$, so both distances give the same order. "
                "This is why many models give vectors of length 1.",
            ),
            question=Question(
                "Cosine distance compares directions only. Euclidean distance uses length "
                "too.\n\nFor what share of the words do both find the same {k} neighbors?",
                views.show_topics,
            ),
            layout="charts",
            reshape=partial(word_map, vectors="embeddings", word="ship"),
            method=_metrics_method,
        ),
    ),
)
