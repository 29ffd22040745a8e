"""What a header looks like."""

import re
import unicodedata
from functools import lru_cache

# Header names for each role. The first group wins over the second.
_NAMES = {
    "text": (
        "text texts 文本",
        "review sentence comment content message tweet body 评论 评论内容 评价内容 内容 句子 正文 文本内容",
    ),
    "label": (
        "label labels 标签",
        "sentiment class category target polarity 类别 分类 情感 情绪 情感倾向 情感标签 标注",
    ),
}
# Too weak to choose a column by themselves, but a sign of a header.
_HINTS = {
    "text": "reviews sentences comments messages tweets feedback 留言 评价 反馈",
    "label": "intent topic 类型",
}


def named(names: list[str], role: str, wanted: str | int | None = None) -> list[int]:
    """The columns that have the header `wanted`, or else a usual one for `role`."""
    for group in [[fold(wanted)]] if isinstance(wanted, str) else map(str.split, _NAMES[role]):
        if found := [i for i, name in enumerate(names) if len(name) < 999 and fold(name) in group]:
            return found
    return []


def hinted(names: list[str], role: str) -> list[int]:
    """The columns whose header ends in a usual one, as "Review Text" and "客户留言" do."""
    words = " ".join([*_NAMES[role], _HINTS[role]]).replace(" ", "|")
    spaced = (fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", name[:99])) for name in names)
    return [i for i, name in enumerate(spaced) if re.search(rf"(?<![a-z])({words})$", name)]


def are_names(cells: list[str], share: float = 1) -> bool:
    """Whether that share of the cells is short enough for a header, and no number or date."""
    short = (cell for cell in cells if len(cell.encode(errors="replace")) <= 24 and len(cell.split()) <= 3)
    return sum(not re.match(r"\s*-?\d", cell) for cell in short) >= share * len(cells)


def is_from_pandas(cells: list[str]) -> bool:
    """Whether the columns are called 0, 1, 2, perhaps after an index with no name."""
    names = cells[1:] if cells[:1] == [""] else cells
    return len(names) > 1 and names == list(map(str, range(len(names))))


@lru_cache(maxsize=256)  # Every row's label passes through here several times.
def fold(name: str) -> str:
    """Ignore case, spacing, full-width forms, invisible characters, and a final "." or ".0"."""
    name = re.sub(r"[\u200b\ufeff]|(?<=[^\W\d])[.。]\s*$", "", unicodedata.normalize("NFKC", name))
    return re.sub(r"^(-?\d+)\.0+$", r"\1", " ".join(name.casefold().split()))


def is_number(folded: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d+(\.\d+)?", folded))
