"""Starts the contenders, as whole processes or as workers that take turns, and times them."""

import contextlib
import functools
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

SCRIPTS = Path(__file__).resolve().parent
ROOT = SCRIPTS.parents[1]
BUILT = ROOT / "benchmarks/target/peers"

Arrays = dict[str, np.ndarray]
Command = Sequence[object]


@functools.cache
def jdk() -> dict[str, str]:
    """The properties of the JVM that ./ovdsl finds. Asking also builds the command, if it is stale."""
    asking = os.environ | {"OVDSL_JAVA_OPTS": "-XshowSettings:properties"}
    answer = subprocess.run([ROOT / "ovdsl", "--help"], env=asking, capture_output=True, text=True)
    if answer.returncode:
        sys.exit(answer.stderr)
    return dict(re.findall(r"(\S+) = (.*)", answer.stderr))


def build() -> None:
    """Builds ./ovdsl and the Java contenders, unless no source has changed."""
    environment = os.environ | {"JAVA_HOME": jdk()["java.home"]}
    stamp = BUILT / "stamp"
    sources = [ROOT / "target/launcher/stamp", ROOT / "benchmarks/pom.xml", *(ROOT / "benchmarks/src").rglob("*")]
    if not stamp.exists() or any(source.stat().st_mtime > stamp.stat().st_mtime for source in sources):
        maven = "mvn --batch-mode --quiet -Dquick -Dmaven.test.skip -Ppeers --projects benchmarks --also-make package"
        subprocess.run(maven.split(), cwd=ROOT, env=environment, stdout=sys.stderr, check=True)
        stamp.touch()


def java(main: str, *arguments: object, options: Command = ()) -> Command:
    return [
        Path(jdk()["java.home"], "bin/java"),
        *("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow", "-Djmh.ignoreLock=true"),
        *shlex.split(os.environ.get("OVDSL_JAVA_OPTS", "")),
        *options,
        *("-cp", f"{BUILT / 'classes'}{os.pathsep}{(BUILT / 'classpath').read_text()}"),
        f"dev.ovdsl.benchmarks.{main}",
        *arguments,
    ]


def python(script: str, *arguments: object) -> Command:
    return [sys.executable, SCRIPTS / f"{script}.py", *arguments]


def ovdsl(*arguments: object) -> Command:
    return [ROOT / "ovdsl", *arguments]


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise RuntimeError(complaint)


def require_close(ours: np.ndarray, peer: np.ndarray, tolerance: float = 1e-4) -> None:
    """Both sides computed the same thing, to within `tolerance` of the largest value."""
    require(ours.shape == peer.shape, f"the results have the shapes {ours.shape} and {peer.shape}")
    error = np.abs(ours - peer).max() / np.abs(peer).max()
    require(error <= tolerance, f"the results differ by {error:.2g} of the largest value")


@dataclass(frozen=True)
class Cost:
    """What a whole process took and printed."""

    seconds: float
    peak_bytes: float
    output: str


class Worker:
    """A process that speaks the protocol of Contender.java."""

    def __init__(self, process: subprocess.Popen[str], scratch: Path) -> None:
        self.process = process
        self.file = scratch / f"results-{process.pid}.safetensors"
        self.works = self._answer().split("\t")

    def time(self, work: str, seconds: float) -> float:
        """The mean time of the calls that fit in `seconds`, or of one call."""
        time.sleep(0.02)  # lets the last worker's threads stop spinning
        return float(self._ask(f"{seconds} {work}"))

    @functools.cached_property
    def results(self) -> Arrays:
        self._ask(f"save {self.file}")
        return load_file(self.file)

    def _ask(self, request: str) -> str:
        print(request, file=self.process.stdin, flush=True)
        return self._answer()

    def _answer(self) -> str:
        for line in self.process.stdout or ():
            if line.startswith("@"):
                return line[1:].rstrip("\n")
        raise RuntimeError(f"a worker ended with status {self.process.wait()}")


class Bench:
    """One row's run. `work` outlasts it; `scratch` and the workers do not."""

    def __init__(self, work: Path, row: str, quick: bool) -> None:
        self.work = work
        self.quick = quick
        self.scratch = work / "scratch" / row
        self.log = work / f"{row}.log"

    def __enter__(self) -> "Bench":
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(parents=True)
        self.log.write_text("")
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.scratch)

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    def save(self, arrays: Arrays) -> Path:
        file = self.scratch / "inputs.safetensors"
        save_file(arrays, file)
        return file

    def process(self, command: Command) -> Cost:
        report = self.scratch / "cost"
        meter = [sys.executable, "-S", SCRIPTS / "meter.py", report]
        with self._start([*meter, *command]) as started:
            output, _ = started.communicate()
        require(started.returncode == 0, f"{Path(str(command[0])).name} ended with status {started.returncode}")
        seconds, peak_bytes = map(float, report.read_text().split())
        return Cost(seconds, peak_bytes, output)

    def processes(self, *commands: Command, rounds: int) -> list[Cost]:
        """Each command's median cost, taken in turns."""
        turns = [[self.process(command) for command in commands] for _ in range(self.size(rounds, 1))]
        return [median_cost(costs) for costs in zip(*turns, strict=True)]

    @contextlib.contextmanager
    def workers(self, *commands: Command) -> Iterator[list[Worker]]:
        with contextlib.ExitStack() as stack:
            started = [stack.enter_context(self._start(command)) for command in commands]
            for process in started:
                stack.callback(process.terminate)
            yield [Worker(process, self.scratch) for process in started]

    def race(self, *entries: tuple[Worker, str], seconds: float = 0, warm: float = 0, rounds: int = 5) -> list[float]:
        """Each work's median seconds a call, over turns of `seconds` (0 is one call), after one turn to warm up."""
        if self.quick:
            return [worker.time(work, min(seconds, 0.05)) for worker, work in entries]
        for worker, work in entries:
            worker.time(work, warm)
        turns = [[worker.time(work, seconds) for worker, work in entries] for _ in range(rounds)]
        return [statistics.median(times) for times in zip(*turns, strict=True)]

    def _start(self, command: Command) -> subprocess.Popen[str]:
        pipe = subprocess.PIPE
        with self.log.open("a") as log:
            return subprocess.Popen([str(word) for word in command], stdin=pipe, stdout=pipe, stderr=log, text=True)


def median_cost(costs: Sequence[Cost]) -> Cost:
    seconds = statistics.median(cost.seconds for cost in costs)
    return Cost(seconds, statistics.median(cost.peak_bytes for cost in costs), costs[-1].output)
