"""Checks that one table names only what another has."""

from collections.abc import Collection, Iterable

from model.errors import quoted, suggestion


def check_known(names: Iterable[str], known: Collection[str], where: str) -> None:
    """For validators: every one of `names` must be among `known`."""
    for name in names:
        if name not in known:
            raise ValueError(f"{where}: {quoted(name)} is unknown.{suggestion(name, known)}")


def check_row(row: Collection[str], columns: Collection[str], where: str) -> None:
    """For validators: a row must have just these columns."""
    check_known(row, columns, where)
    if missing := [column for column in columns if column not in row]:
        raise ValueError(f"{where}: {missing[0]} is missing")
