"""What a request costs: its time, the server's memory, and the wait of another table's saves."""

import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from statistics import median

from benchmarks.server.club import Club, evening, served
from benchmarks.server.phone import Answer, Phone

MOST_RATIO = 2
MOST_MB = 400
PATIENCE = 600  # seconds
FEWEST_SAVES = 7
QUICK = 0.1  # seconds; a request that is over so soon has no saves beside it to measure


def patient(club: Club, link: str = "/data/") -> Phone:
    phone = club.phone()
    phone.connection.timeout = PATIENCE
    served(phone.open(link))
    return phone


def upload(phone: Phone, content: bytes) -> Answer:
    head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="games.json"\r\n\r\n'
    return phone.send("/data/", head + content + b"\r\n--edge--\r\n", "multipart/form-data; boundary=edge")


def peak_mb(pid: int) -> float:
    """Of the server or of a process for its jobs, whichever has had more."""
    children = [child for file in Path(f"/proc/{pid}/task").glob("*/children") for child in _read(file).split()]
    statuses = "".join(_read(Path(f"/proc/{one}/status")) for one in (pid, *children))
    return max(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) * 1024 / 1e6


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:  # the thread or the process has just ended
        return ""


def beside_saves(club: Club, name: str, request: Callable[[], Answer], status: int = 200) -> Iterator[bool]:
    table = club.phone(club.start(evening(20))[0])

    def save() -> float:
        time.sleep(0.2)
        return served(table.save(table.next_deal())).seconds

    alone, meanwhile, memory = [save() for _turn in range(10)], [], 0.0
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(request)
        while not job.done():
            memory = max(memory, peak_mb(club.pids[0]))  # now, since the worker ends after a heavy job
            meanwhile.append(save())
    alone += [save() for _turn in range(10)]
    answer = served(job.result(), status)
    print(f"{name}: {answer.headers['Content-Type']} in {answer.seconds:.1f} s; slowest save {max(meanwhile):.2f} s")
    yield within_memory(name, max(memory, peak_mb(club.pids[0])))
    yield compared(f"a save during {name}", median(meanwhile), median(alone))


def beside_quick_saves(club: Club, name: str, request: Callable[[], Answer], status: int = 200) -> Iterator[bool]:
    """For a request of a second or so. It is repeated until enough saves have begun while it was being served."""
    table = club.phone(club.start(evening(20))[0])
    alone, meanwhile, answers = list[float](), list[float](), list[float]()
    with ThreadPoolExecutor(1) as thread:
        while len(meanwhile) < FEWEST_SAVES:
            for _turn in range(3):
                time.sleep(QUICK / 2)
                alone.append(served(table.save(table.next_deal())).seconds)
            job = thread.submit(request)
            while not wait([job], QUICK / 2).done:
                meanwhile.append(served(table.save(table.next_deal())).seconds)
            answers.append(served(job.result(), status).seconds)
            if min(answers) < QUICK:
                print(f"{name}: over in {min(answers) * 1000:.0f} ms", flush=True)
                return
    print(f"{name}: {median(answers):.2f} s; slowest save {max(meanwhile):.2f} s")
    yield compared(f"a save during {name}", median(meanwhile), median(alone))


def compared(name: str, seconds: float, ordinary: float) -> bool:
    print(f"{name}: {seconds * 1000:.0f} ms ÷ {ordinary * 1000:.0f} ms = {seconds / ordinary:.2f}", flush=True)
    return seconds <= MOST_RATIO * ordinary


def within_memory(name: str, megabytes: float) -> bool:
    print(f"{name}: {megabytes:.0f} MB", flush=True)
    return megabytes <= MOST_MB
