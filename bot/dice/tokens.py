"""The smallest parts of a dice expression, as the patterns that the parser takes from the text one by one."""

import re
import unicodedata

_FLAGS = re.ASCII | re.IGNORECASE
_PLAIN_SIGNS = {
    **dict.fromkeys("−–—‐➖", "-"),
    **dict.fromkeys("×✕✖∗·", "*"),
    **dict.fromkeys("÷➗", "/"),
    "➕": "+",
    "\N{VARIATION SELECTOR-16}": " ",
}
SIGN_WORDS = {"plus": "+", "minus": "-", "times": "*", "x": "*", "divided by": "/"}

DIE = re.compile(r"\s*(?P<count>\d*)\s*[dw]\s*(?P<sides>\d+|%)(?P<explodes>!?)", _FLAGS)
"""`2d6`, `d20`, `d%`, the exploding `3d6!`, or the German `2w6`."""

KEEP_OR_DROP = re.compile(r"(?:\s*(?P<letters>kh|kl|k|dh|dl)|d(?=\d))(?P<count>\d*)(?![a-z])", _FLAGS)
"""The `kh3` of `4d6kh3`, or the `dl` of `4d6 dl`. A bare `d`, as in `4d6d1`, drops the lowest."""

_HIGH_OR_LOW = "highest|lowest|high|low|best|worst"
KEEP_OR_DROP_IN_WORDS = re.compile(
    r",? (?P<verb>keep|drop)(?:p?ing)?"
    rf"(?: (?:the )?(?P<end_first>{_HIGH_OR_LOW})(?: (?P<count_last>\d+))?"
    rf"|(?: the)? (?P<count_first>\d+)(?: (?:the )?(?P<end_last>{_HIGH_OR_LOW}))?)\b",
    _FLAGS,
)
"""` drop lowest`, `, keeping the best 3`, ` keep 3`, ` drop the 2 worst`."""

NUMBER = re.compile(r"\s*(\d+)", _FLAGS)
ATTRIBUTE = re.compile(r"\s*([^\W\d_]{2,32})(?![\w'’])")
"""One word, such as the `STR` of `1d10+STR`."""
ATTRIBUTE_BEFORE_A_SIGN = re.compile(rf"{ATTRIBUTE.pattern}(?= ?[+*])")
"""The start of `STR + 1d10`."""
OPENING_BRACKET = re.compile(r"\s*\(")
CLOSING_BRACKET = re.compile(r"\s*\)")

PLUS_OR_MINUS = re.compile(r"\s*([-+]|(?:plus|minus)(?![a-z]))", _FLAGS)
"""`+`, `-`, ` plus`, ` minus`."""

TIMES_OR_DIVIDE = re.compile(r"\s*(\*|/(?!/)|x(?=\s*[\d(])|divided by|times(?= \d+\b(?! ?[dw]\d)))", _FLAGS)
"""`*`, `/`, the `x` of `x2`, ` divided by`, ` times`.

`6 times 3d6` asks for six rolls, so only a plain number may follow that word.
"""

LABEL_IN_BRACKETS = re.compile(r"\s*\[(?P<label>[^\[\]]*)\]")
"""The `[fire]` of `1d6[fire]`."""

LABEL_IN_WORDS = re.compile(
    r" (?!(?:plus|minus)\b)(?P<label>\([^\d()]+\)|[^-+*/#\d()\[\]]+?)"
    r"(?=(?: ?\+| -| plus| minus) ?(?:\(* ?(?:\d|[dw][\d%]))| ?\))",
    re.IGNORECASE,
)
"""Words before another term or a closing bracket: the ` fire` of `1d6 fire + 2` or of `(1d6 fire)`."""

LABEL_BEFORE_AN_ATTRIBUTE = re.compile(r" (?P<label>[^-+*/#\d()\[\]]+?)(?= ?\+ ?[^\W\d_])")
"""The ` slashing` of `1d8 slashing + STR`."""
COMMENT_MARK = re.compile(r"#|(?<!:)//")
"""`#` or `//`, but not the slashes of `https://`."""


def in_plain_characters(typed: str) -> str:
    """The text with its signs, digits and full-width letters in ASCII: `２ｄ６×２` becomes `2d6*2`.

    It puts one character for one, so that a position means the same in both texts.
    """
    return "".join(map(_plain, typed))


def _plain(character: str) -> str:
    is_full_width = "！" <= character <= "～"
    if is_full_width:
        return unicodedata.normalize("NFKC", character)
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    return _PLAIN_SIGNS.get(character, character)
