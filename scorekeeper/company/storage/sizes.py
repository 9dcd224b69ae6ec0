"""Telling a company whose pages are long work."""

from scorekeeper.company.models import Company

# Far beyond a club's needs. With more, a page takes a good part of a second.
MANY_MONEY_LINES = 2000
MANY_NAMES = 200


def is_large(token: str) -> bool:
    company = Company.by_link(token)
    return company is not None and (company.money.count() > MANY_MONEY_LINES or company.names.count() > MANY_NAMES)
