"""A field's value, whether the file has it as text or as a value of JSON."""

import json

DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)


def string(value: object) -> str:
    return str(value) if isinstance(value, str | int) else ""


def whole(value: object) -> int | None:
    text = string(value).strip().removesuffix(".0")
    return int(text) if text.isdecimal() and len(text) < 16 else None


def is_true(value: object) -> bool:
    return string(value).strip().lower() in ("true", "yes", "1")
