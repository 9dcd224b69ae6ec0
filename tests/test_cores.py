"""Sharing a job's tasks among processes."""

import os

from scorekeeper.jobs import cores


def doubler():
    return lambda number: (2 * number, os.getpid())


def test_results_come_in_order_from_the_job_and_its_helper(monkeypatch):
    monkeypatch.setattr(cores, "allowed", True)
    monkeypatch.setattr(cores, "_cores", lambda: 8)
    with cores.shared_out(doubler, worth_it=True) as do_all:
        doubled, processes = zip(*do_all(range(500)), strict=True)
    assert doubled == tuple(range(0, 1000, 2))
    assert {*processes} - {os.getpid()}
