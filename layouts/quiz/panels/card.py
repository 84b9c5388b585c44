"""The quiz's card. assets/modules/quiz/quiz.mjs fills it from what came with the page."""

from dash import html
from dash.development.base_component import Component

from ...ui.controls import aria, bind, button, group


def quiz_card() -> Component:
    asking = group(
        html.P(**bind(text="ui.quiz.rule")),
        html.Div(id="quiz-choices", role="group", **aria(label="Your guess")),
        html.Details(
            [
                html.Summary("The points in words"),
                html.P(className="hint", **bind(text="ui.quiz.points")),
            ]
        ),
        when="!ui.quiz.outcome",
    )
    feedback = html.Div(
        [
            html.B(**bind(text="ui.quiz.outcome")),
            " ",
            html.Span(**bind(text="ui.quiz.explanation")),
        ],
        id="quiz-feedback",
        tabIndex=-1,
    )
    answered = group(
        feedback,
        html.P(id="quiz-result", **bind(text="ui.quiz.result", when="ui.quiz.result")),
        button("Next question", "primary", command="nextQuestion", when="!ui.quiz.result"),
        group(
            html.A("Ten new questions", className="button primary", **bind(href="ui.quiz.another")),
            button("Start again", command="restartQuiz"),
            className="inline",
            when="ui.quiz.result",
        ),
        html.A(
            "The lesson on this (new tab)",
            target="_blank",
            className="hint",
            **bind(href="ui.quiz.lesson"),
        ),
        when="ui.quiz.outcome",
    )
    heading = [
        html.H2("Quiz", id="quiz-heading", tabIndex=-1, **bind(text="ui.quiz.heading")),
        html.Span(id="quiz-score", className="hint", **bind(text="ui.quiz.score")),
    ]
    return group(
        html.Header(heading),
        html.Div(id="quiz-progress", **aria(hidden="true")),
        asking,
        answered,
        button(
            "Start again", "quiet", command="restartQuiz", when="ui.quizResumed&!ui.quiz.result"
        ),
        className="card stack quiz",
        swaps=True,
        when="ui.quiz",
    )
