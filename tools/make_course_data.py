"""Play the matches that lesson 12 reads: `python -m tools.make_course_data [switch ...]`.

Run it after any change to the moves that the classic engine chooses. The games are limited by
nodes, so an unchanged engine writes the same files again.
"""

import argparse
from pathlib import Path

import belzebub as bz
from belzebub.course import recorded

FOLDER = Path(recorded.__file__).parent / "data"


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the matches that lesson 12 reads.")
    parser.add_argument("switches", nargs="*", help="which matches to play (default: all)")
    parser.add_argument("--processes", type=int, help="games at once (default: one a core)")
    arguments = parser.parse_args()
    if unknown := sorted(set(arguments.switches) - set(recorded.CHALLENGERS)):
        parser.error(f"no match for {unknown[0]}: choose from {', '.join(recorded.CHALLENGERS)}")

    for switch in arguments.switches or recorded.CHALLENGERS:
        result = bz.match(
            recorded.CHALLENGERS[switch],
            bz.Options(),
            recorded.GAMES,
            nodes=recorded.NODES,
            adjudicate=True,
            processes=arguments.processes,
            progress=False,
        )
        if result.forfeits or result.interrupted:
            raise SystemExit(f"{result}\nThe file of this match is left as it was.")
        file = FOLDER / f"{switch}.json"
        file.write_text(recorded.as_text(result), encoding="utf-8", newline="\n")
        print(repr(result), flush=True)


if __name__ == "__main__":
    main()
