"""The rows of formats that have named fields: JSON in its usual layouts, and fastText."""

import io
import json
import re
from itertools import islice
from typing import Any

from helpers.messages import say

SUFFIXES = (".jsonl", ".ndjson", ".json")
_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)")


class ErrorCell(str):
    """A spreadsheet's #N/A or the like, which is neither a text nor a label."""


def as_string(value: object) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float):  # a spreadsheet shows 14.124999999999998 as 14.125
        value = float(f"{value:.15g}")
    return "" if value is None or value != value or isinstance(value, ErrorCell) else str(value)


def read_json(content: str, notes: list[str]) -> dict[int, list[Any]]:
    """Records count from 1: by line in JSON Lines, and otherwise by position."""
    start = len(content) - len(content.lstrip())
    try:
        document, end = json.JSONDecoder().raw_decode(content, start) if content[start:] else ([], start)
        is_lines = bool(content[end:].strip())
        records = _lines(content) if is_lines else _records(document)
    except json.JSONDecodeError as error:
        raise ValueError(say("files.broken_json", line=error.lineno, column=error.colno)) from error
    except RecursionError as error:
        raise ValueError(say("files.json_layout")) from error
    notes.append(say("files.json_lines" if is_lines else "files.json"))
    if all(isinstance(record, dict) for record in records):
        return _under_keys(records)
    if any(isinstance(record, dict) for record in records):
        raise ValueError(say("files.json_layout"))
    return {n: record if isinstance(record, list) else [record] for n, record in enumerate(records, 1)}


def _lines(content: str) -> list[dict]:
    records = []
    # Not splitlines(), which also breaks at U+0085 and U+2028 inside a text.
    for number, line in enumerate(io.StringIO(content.rstrip()), 1):
        try:
            records.append({**json.loads(line.strip() or "{}")})
        except (ValueError, TypeError) as error:
            raise ValueError(say("files.bad_json", line=number, start=line.strip()[:40])) from error
    return records


def _records(document: Any) -> list[Any]:
    """The layouts that `DataFrame.to_json` and R's jsonlite write, and a list under one key."""
    match document:
        case list():
            return document
        case {"columns": list(names), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            records = [dict(zip(map(str, names), row, strict=False)) for row in rows]
            index = document.get("index")
            return _indexed(dict(zip(index, records, strict=False))) if index else records
        case dict() if len(tables := [v for v in document.values() if _holds(v, list, dict)]) == 1:
            return tables[0]
        case dict() if _holds(document, dict, list) and len(set(map(len, document.values()))) == 1:
            return [dict(zip(document, row, strict=True)) for row in zip(*document.values(), strict=True)]
        case dict() if _holds(document, dict, dict):
            inner = list(dict.fromkeys(key for part in document.values() for key in part))
            if all(map(str.isdigit, document)) or (len(document) > len(inner) and not inner[0].isdigit()):
                return _indexed(document)
            return _indexed({row: {name: part.get(row) for name, part in document.items()} for row in inner})
        case dict() if not _holds(document, dict, list):
            return [document]
    raise ValueError(say("files.json_layout"))


def _holds(value: Any, kind: type, inside: type) -> bool:
    parts = value.values() if isinstance(value, dict) else value
    return isinstance(value, kind) and bool(parts) and all(isinstance(p, inside) and p for p in parts)


def _indexed(records: dict[Any, dict]) -> list[dict]:
    """The index may be the ids, so it becomes a column with no name, as in a CSV file from pandas."""
    return [{"": index} | record for index, record in records.items()]


def _flat(record: dict, start: str = "") -> dict:
    """A nested field is a column such as data.text."""
    flat: dict = {}
    for key, value in record.items():
        flat |= _flat(value, f"{start}{key}.") if isinstance(value, dict) and value else {start + key: value}
    return flat


def _under_keys(records: list[dict]) -> dict[int, list[Any]]:
    """Keys that differ only in case are one column, unless a record has both."""
    spellings: dict[str, str] = {}
    for place, record in enumerate(map(_flat, records)):
        renamed = {spellings.setdefault(key.lower(), key): value for key, value in record.items()}
        records[place] = renamed if len(renamed) == len(record) else record
    keys = list(dict.fromkeys(key for record in records for key in record))
    return {0: keys} | {n: [record.get(key) for key in keys] for n, record in enumerate(records, 1)}


def is_fasttext(content: str) -> bool:
    lines = list(islice(filter(str.strip, io.StringIO(content)), 100))
    labelled = [line for line in lines if re.search(r"^__label__[^\s,;|]+ |\S __label__\S+ *$", line)]
    return len(labelled) * 2 > len(lines)


def read_fasttext(content: str, notes: list[str]) -> dict[int, list[Any]]:
    notes.append(say("files.fasttext"))
    rows: dict[int, list[Any]] = {0: ["text", "label"]}
    for number, line in enumerate(io.StringIO(content.rstrip()), 1):
        labels, text = _FASTTEXT_LABEL.findall(line), _FASTTEXT_LABEL.sub("", line).strip()
        rows[number] = [text.removeprefix(", "), labels if len(labels) > 1 else "".join(labels)]
    return rows
