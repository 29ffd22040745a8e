"""The attention picture that opens lesson 00 and the README, from models trained here and now."""

from functools import cache

from matplotlib.figure import Figure

from helpers import AttentionClassifier, Prediction, heat_map, load_reviews

SENTENCES = {
    "en": ["a warm and very funny film", "the plot is dull and predictable"],
    "zh": ["房间很干净，服务也不错", "隔音太差，再也不来了"],
}


@cache
def predictions() -> list[Prediction]:
    found: list[Prediction] = []
    for language, sentences in SENTENCES.items():
        train, validation, _ = load_reviews(language)
        model = AttentionClassifier(language, progress=False)
        model.fit(train.text, train.label, validation=(validation.text, validation.label))
        found += map(model.inspect, sentences)
    return found


def cover() -> Figure:
    results = predictions()
    rows = [f"{result.label} {result.probability:.0%}" for result in results]
    return heat_map([result.tokens for result in results], [result.weights for result in results], rows)
