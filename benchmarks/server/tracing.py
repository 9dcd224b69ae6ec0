"""Middleware that tells what a request costs, from the top of the stack down."""

import tracemalloc
from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.test.utils import CaptureQueriesContext

PREFIX = "/traced"


def traced(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """An address behind `PREFIX` is served as usual, with its peak of memory and its number of queries as headers."""

    def answer(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(PREFIX):
            return get_response(request)
        request.path = request.path_info = request.path_info.removeprefix(PREFIX)
        tracemalloc.start()
        try:
            with CaptureQueriesContext(connection) as queries:
                response = get_response(request)
            response["X-Memory"], response["X-Queries"] = tracemalloc.get_traced_memory()[1], len(queries)
        finally:
            tracemalloc.stop()
        return response

    return answer
