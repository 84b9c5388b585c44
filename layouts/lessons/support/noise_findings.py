"""What the noise steps conclude and hint, worked out from the scores of the learner's own table."""

from ...ui.wording import counted
from ..kit import Look
from ..kit.staging import percent
from .noise_scores import KEPT, NoiseScores
from .noise_targets import CLOSE, HEAVY_NOISE, compression, has_lead, lost, rescue

REMEDIES = {"cosine": "Cosine", "pca": "PCA", "best": "Select"}
FIRST_TRY = {"noise": HEAVY_NOISE, "remedy": "cosine", "kept": 3}
NO_LEAD = "On this table, KNN is little or no better than guessing, even without noise."
WEAKNESSES = {
    "cosine": "Noise changes directions as well as distances.",
    "pca": "PCA does not use the answers, so it can keep a random pattern in the noise.",
    "best": "Select tests each column alone, so it can miss two that are useful only together.",
}
STRENGTHS = {
    "cosine": "In this table, directions are more useful than distances.",
    "pca": "In this table, the directions that vary most help to predict the answer.",
    "best": "It uses the answers to choose which columns to drop.",
}


def of_noise(look: Look) -> str:
    share = lost(look)
    if not has_lead(NoiseScores(look.workspace)):
        return f"{NO_LEAD} So there is almost nothing to lose."
    if share < 0.5:
        return (
            "The score fell less than halfway to guessing. Noise does not harm every table equally."
        )
    return (
        f"The score fell {'all' if share >= 1 else percent(share)} of the way to guessing. The "
        "real features are still there, but KNN does not know which they are."
    )


def more_noise(look: Look) -> str | None:
    share = lost(look)
    return "The score is falling, but it is not halfway yet." if share >= 0.25 else None


def remedy_note(look: Look) -> str:
    remedy, (plain, now) = look.knob("remedy"), _before_and_after(look)
    effect = (
        "helps" if now > plain + CLOSE else "is worse" if now < plain - CLOSE else "does little"
    )
    return f"Here {REMEDIES[remedy]} {effect}. {WEAKNESSES[remedy]}"


def of_remedy(look: Look) -> str:
    """For a remedy that has reached the target."""
    noise_scores, remedy = NoiseScores(look.workspace), look.knob("remedy")
    plain, now = _before_and_after(look)
    if max(now, noise_scores.score(0)) - noise_scores.guessing <= CLOSE:
        return f"{NO_LEAD} So the target is low."
    if plain >= rescue(look).score:
        return f"This table reaches the target without any method: it scores {percent(plain, 1)}."
    change = f"{REMEDIES[remedy]} raises the score from {percent(plain, 1)} to {percent(now, 1)}."
    if now < noise_scores.score(0) - CLOSE:
        return f"{change} Without noise, it is {percent(noise_scores.score(0), 1)}."
    return f"{change} {STRENGTHS[remedy]}" if now - plain > CLOSE else change


def another_remedy(look: Look) -> str | None:
    if all(look.knob(name) == first for name, first in FIRST_TRY.items()):
        return None
    noise, remedy, target = look.knob("noise"), look.knob("remedy"), rescue(look)
    if noise < HEAVY_NOISE:
        return f"That is too little noise. Use {HEAVY_NOISE} columns or more."
    if any(target.is_met(noise, remedy, kept) for kept in KEPT):
        return f"{REMEDIES[remedy]} can reach the target. Change how many it keeps."
    way_on = "another method" if noise == HEAVY_NOISE else f"{HEAVY_NOISE} noise columns"
    return f"{REMEDIES[remedy]} cannot reach the target with this much noise. Try {way_on}."


def of_pca(look: Look) -> str:
    noise_scores, needed = NoiseScores(look.workspace), compression(look).kept
    if not has_lead(noise_scores):
        return NO_LEAD
    if max(noise_scores.scores_by_kept(0, "pca")) < noise_scores.score(0) - CLOSE:
        return "Every choice here scores below the whole table: PCA drops useful information."
    if needed > 2:
        return f"You need {needed} components: a direction that varies less is also useful."
    return f"This table needs only {counted(needed, 'component')}. Other tables can need more."


def other_components(look: Look) -> str | None:
    kept = look.scene.model.components
    if kept == 2:
        return None
    return f"Not yet. Try {'more' if kept < compression(look).kept else 'fewer'} components."


def _before_and_after(look: Look) -> tuple[float, float]:
    """The scores without the chosen remedy, and with it."""
    noise_scores, noise = NoiseScores(look.workspace), look.knob("noise")
    return noise_scores.score(noise), noise_scores.score(
        noise, look.knob("remedy"), look.knob("kept")
    )
