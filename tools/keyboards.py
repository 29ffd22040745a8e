"""Train the two stored keyboards with lesson Q's own cells: python -m tools.keyboards"""

from collections import Counter, defaultdict
from pathlib import Path

from attention_lessons.keyboards.stored import FILE, Keyboards, save

from .lessons import running

STEPS, RATE, SEED = 3000, 0.008, 0  # three times the lesson's steps
SETTINGS = {"one_vector": (128, False), "attention": (64, True)}  # the rival is twice as wide


def make(steps: int = STEPS, file: Path = FILE) -> None:
    with running("Q", "keyboard") as names:
        models = {
            kind: names["trained_keyboard"](hidden_dim, looks_back, steps, RATE, SEED)
            for kind, (hidden_dim, looks_back) in SETTINGS.items()
        }
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for clause in names["train_clauses"]:
        for character, sound in zip(clause, names["syllables"][clause], strict=True):
            counts[character][sound] += 1
    known = [character for character in names["vocab"] if character in counts]
    sounds = {character: [sound for sound, _ in counts[character].most_common()] for character in known}
    save(Keyboards(models["one_vector"], models["attention"], names["vocab"], sounds), file)


if __name__ == "__main__":
    make()
    print(f"Wrote {FILE.name}. Now refresh lessons 03 and Q, and draw the pictures.")
