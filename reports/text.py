"""Users' text, made to stay text."""

import re
import unicodedata
from functools import lru_cache

from reports.formula import LETTERS, SYMBOLS

_LONG_WORD = 24
_SPECIAL = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    # In braces, these form no ligature and no optional argument.
    **{char: f"{{{char}}}" for char in "<>[]*"},
}
_TYPOGRAPHY = {"“": "{``}", "”": "{''}", "‘": "{`}", "’": "{'}", "–": "{--}", "—": "{---}"}
_TEXT_COMMANDS = (
    "ss ae AE oe OE o O l L i dh DH th TH dj DJ S P pounds texteuro copyright textdegree dag "
    "guillemotleft guillemotright quotedblbase textexclamdown textquestiondown textbullet "
    "textperiodcentered dots textonehalf textonequarter textthreequarters textmu"
)
_TYPOGRAPHY |= {
    char: f"\\{name}{{}}"
    for char, name in zip(
        "ßæÆœŒøØłŁıðÐþÞđĐ§¶£€©°†«»„¡¿•·…½¼¾µ", _TEXT_COMMANDS.split(), strict=True
    )
}
_MATH_COMMANDS = (
    "times div pm mp infty approx equiv sim propto subset supset supseteq succ prec succeq preceq "
    "wedge vee Rightarrow Leftarrow Leftrightarrow leftarrow leftrightarrow partial nabla int prod "
    "surd circ langle rangle | perp top otimes oplus star checkmark phi epsilon vartheta varsigma"
)
_MATH = {char: tex for tex, char in (SYMBOLS | LETTERS).items() if len(char) == 1} | {
    char: f"\\{name}"
    for char, name in zip(
        "×÷±∓∞≈≡∼∝⊂⊃⊇≻≺⪰⪯∧∨⇒⇐⇔←↔∂∇∫∏√∘⟨⟩‖⊥⊤⊗⊕★✓ϕϵϑς", _MATH_COMMANDS.split(), strict=True
    )
}
_MATH |= {"′": "{}'", "″": "{}''", "ℚ": r"\mathbb{Q}", "ℂ": r"\mathbb{C}", "𝔼": r"\mathbb{E}"}
_MATH |= dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328"
_ACCENTS = dict(zip(_MARKS, "`'^~=u.\"rHvdck", strict=True))
# Control characters, surrogates, and the marks that change the direction of text.
_HIDDEN = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]"
)


def _code(char: str) -> str:
    return f"[U+{ord(char):04X}]"


def visible(text: str) -> str:
    """Spell out what cannot be seen, or would reorder the text around it."""
    return _HIDDEN.sub(lambda found: _code(found[0]), text)


def _character(char: str) -> str:
    if char.isascii():
        return _SPECIAL.get(char, char)
    if char in _TYPOGRAPHY:
        return _TYPOGRAPHY[char]
    if char in _MATH:
        return rf"\ensuremath{{{_MATH[char]}}}"
    letters = unicodedata.normalize("NFD", char)
    if letters[0].isascii() and letters[0].isalpha() and letters[1:] in _ACCENTS:
        return f"\\{_ACCENTS[letters[1]]}{{{letters[0]}}}"
    form, _, code = unicodedata.decomposition(char).partition(" ")
    if form in ("<super>", "<sub>") and " " not in code:
        return rf"\text{form[1:-1]}script{{{_character(chr(int(code, 16)))}}}"
    return rf"{{\footnotesize{_code(char)}}}\allowbreak{{}}"  # pdflatex has no glyph for it


@lru_cache(maxsize=8192)
def _word(word: str) -> str:
    if word.isspace():
        return "~" if word == "\u00a0" else " "
    pieces = []
    for index, char in enumerate(word):
        pieces.append(_character(char))
        following = word[index + 1 : index + 2]
        if char in "-,'" and following == char:
            pieces.append(r"\kern0pt{}")  # or the two would join into a dash or a quotation mark
        if following and len(word) > _LONG_WORD:
            pieces.append(r"\allowbreak{}" if char in ".-_/,)" else r"\penalty900{}")
    return "".join(pieces)


@lru_cache(maxsize=8192)
def tex_text(text: str) -> str:
    """Text for one paragraph of LaTeX, in ASCII. A long word may be broken anywhere."""
    words = unicodedata.normalize("NFC", visible(text))
    # TeX reads a line at a time into a buffer of fixed size.
    escaped = re.sub(r"\S+|\s+", lambda found: _word(found[0]), words)
    if len(escaped) <= 500:
        return escaped
    return re.sub(r"(.{500,}?(?: |\{\}(?! )))", r"\1%\n", escaped)


def tex_bookmark(text: str) -> str:
    """For the outline of a PDF, which has every character but no maths."""
    line = " ".join(visible(text).split())[:100]
    return re.sub(r"[^A-Za-z0-9 .,]", lambda found: rf"\unichar{{{ord(found[0])}}}", line)


def tex_code(text: str) -> str:
    """The same for typewriter type, where lines, indentation and straight quotes are kept."""
    lines = []
    for line in text.splitlines():
        indent = min(len(line) - len(line.lstrip(" ")), 16)
        body = r"\textquotesingle{}".join(map(tex_text, line.strip().split("'")))
        lines.append(r"\mbox{}" * (indent > 0 or not body) + "~" * indent + body)
    return r"\newline ".join(lines)
