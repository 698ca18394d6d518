"""The options that settle an ambiguous file."""

from dataclasses import dataclass

from proofs.language.errors import InputError

_CHOICES: dict[str, tuple[object, ...]] = {
    "header": (True, False),
    "row_labels": (True, False),
    "decimals": ("exact", "fractions"),
    "decimal_mark": ("point", "comma"),
    "dates": ("month/day", "day/month"),
    "rows": ("outcomes", "reports"),
}


@dataclass(frozen=True)
class Reading:
    """Each field is the command line's option of the same name. None leaves it to the file."""

    header: bool | None = None
    row_labels: bool | None = None
    decimals: str | None = None
    decimal_mark: str | None = None
    dates: str | None = None
    sheet: str | None = None
    rows: str | None = None

    def __post_init__(self) -> None:
        for name, allowed in _CHOICES.items():
            if (value := getattr(self, name)) not in (None, *allowed):
                option, listed = name.replace("_", "-"), " or ".join(map(str, allowed))
                raise InputError(f"--{option} must be {listed}, not {value!r}")
