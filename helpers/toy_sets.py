"""The two tiny data sets that lessons 04 and 05 train on."""

from typing import NamedTuple


class ToySet(NamedTuple):
    sentences: list[str]
    labels: list[int]
    label_names: list[str]  # label_names[label]; the two sets number their labels in opposite ways


CHINESE_SET = ToySet(
    sentences=[
        *["我 爱 你", "他 爱 我", "她 喜欢 篮球", "她 喜欢 他"],
        *["我 讨厌 你", "他 讨厌 我", "我 对不起 你"],
        *["我 很高兴", "他 很高兴", "你 很高兴"],
        *["我 不高兴", "他 不高兴", "她 不高兴"],
    ],
    labels=[1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0],
    label_names=["bad", "good"],
)

ENGLISH_SET = ToySet(
    # "fill" is the set's own typo.
    sentences=[
        "shopping is fun",
        "good luck",
        "i fill sick",
        "thank you",
        "what a bad day",
        "such a bad girl",
    ],
    labels=[0, 0, 1, 0, 1, 1],
    label_names=["good", "bad"],
)
