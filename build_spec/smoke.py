"""Check an installed or frozen Discern from outside: it trains, scores and opens its window."""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

WINDOW_SECONDS = 8


def main(program: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        draw = random.Random(0)
        points = [(draw.random(), draw.random()) for _ in range(400)]
        with Path(folder, "table.csv").open("w", newline="", encoding="cp1252") as file:
            rows = [(x, y, "über" if x > y else "unter") for x, y in points]
            csv.writer(file).writerows([("x", "y", "side"), *rows])

        def ask(*arguments: str) -> dict[str, float]:
            done = subprocess.run([program, *arguments, "--json"], cwd=folder, capture_output=True)
            if done.returncode:
                sys.exit(f"{arguments[0]} failed: {done.stderr.decode(errors='replace')}")
            answer: dict[str, float] = json.loads(done.stdout)
            return answer

        trained = ask("train", "table.csv", "--target=side", "--out=m.dmodel", "--seconds=2")
        scored = ask("predict", "m.dmodel", "table.csv", "--out=scored.xlsx")
        if (
            min(trained["accuracy"], scored["accuracy"]) < 0.95
            or ask("inspect", "scored.xlsx")["rows"] != 400
        ):
            sys.exit(f"Wrong results: {trained}, {scored}")

        window = subprocess.Popen(
            [program, "table.csv"],
            cwd=folder,
            stderr=subprocess.PIPE,
            env={**os.environ, "XDG_CONFIG_HOME": folder},
        )
        try:
            _, complaint = window.communicate(timeout=WINDOW_SECONDS)
            sys.exit(f"The window closed by itself: {complaint.decode(errors='replace')}")
        except subprocess.TimeoutExpired:
            window.kill()
        if b"Discern hit" in (complaint := window.communicate()[1]):
            sys.exit(complaint.decode(errors="replace"))
    print(f"{program.name} trains, scores and keeps its window open.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
