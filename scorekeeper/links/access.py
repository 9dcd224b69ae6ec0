"""From the token in an address to what it opens, with the rights of that link."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, ClassVar, Generic, TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path, reverse

from scorekeeper.links.models import WithLinks

View = Callable[..., HttpResponse]
Stored = TypeVar("Stored", bound=WithLinks)


@dataclass(frozen=True)
class BaseLink(ABC, Generic[Stored]):
    """Something as seen through one of its links. Templates build addresses from `token`, never from its own."""

    model: ClassVar[type[WithLinks]]
    route_prefix: ClassVar[str] = ""  # what the names of its routes begin with

    stored: Stored
    token: str

    @property
    def keeper(self) -> bool:
        return self.token == self.stored.keep_token

    def to(self, route: str, *arguments: object) -> str:
        return reverse(self.route_prefix + route, args=[self.token, *arguments])

    @classmethod
    @abstractmethod
    def not_found(cls, request: HttpRequest) -> HttpResponse:
        """The answer to a link that opens nothing."""

    @abstractmethod
    def only_watches(self, request: HttpRequest) -> HttpResponse:
        """The answer to a watcher on a keeper's page."""

    @abstractmethod
    def deleted_page(self, request: HttpRequest) -> HttpResponse:
        """The answer while what the link opens is deleted."""

    @classmethod
    def view(cls, view: View, *, keeper: bool, deleted: bool, **required: object) -> View:
        """Turn the address's `token` into a link, the view's second argument.

        `keeper` refuses the watch link, and `deleted` lets through what was deleted. What lacks one of the `required`
        values of its fields is not found.
        """

        @wraps(view)
        def with_link(request: HttpRequest, token: str, **parts: Any) -> HttpResponse:
            stored: Any = cls.model.by_link(token)
            if stored is None or any(getattr(stored, field) != value for field, value in required.items()):
                return cls.not_found(request)
            link = cls(stored, token)
            if keeper and not link.keeper:
                return link.only_watches(request)
            if stored.deleted_at and not deleted:
                return link.deleted_page(request)
            return view(request, link, **parts)

        with_link.for_keepers = keeper  # type: ignore[attr-defined]
        return with_link


def under_link(prefix: str, routes: list[URLPattern | URLResolver]) -> URLResolver:
    """These routes under a secret. `prefix` is one of `prefixes.SECRET`."""
    return path(f"{prefix}/<slug:token>/", include(routes))
