"""Checks a proof from `miti solitaire certify`. It searches nothing, and shares no code with miti.

The file has these lines, in this order:

    miti proof 1
    game TEXT                   which game the idioms are said to be of
    idiom WORD HEAD TAIL        an idiom that is still to be played
    win NODE N                  a claim: the mover wins, by going to the node of claim N, which is a loss
    loss NODE N N ...           a claim: each move leads to the node of one of these wins, or is used up
    verdict NODE win|loss [N]   what is proved, by claim N, or else by the reductions alone

Claims are numbered from 0. Each holds only while certain moves are left and certain others are used up. The checker
works those conditions out, and a verdict stands if the whole game meets them. It prints each verdict and exits 0, or
names the first line that does not follow and exits 1. A file that it cannot read as UTF-8 gives 2.
"""

import argparse
import sys
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

Moves = dict[str, dict[str, int]]


def cancelled(idioms: Counter[tuple[str, str]]) -> Moves:
    """Whoever is winning can answer a move with its opposite, so those cancel in pairs, and so do loops."""
    moves: Moves = defaultdict(dict)
    for (head, tail), count in idioms.items():
        left = count % 2 if head == tail else count - idioms[tail, head]
        if left > 0:
            moves[head][tail] = left
    return moves


def labels(moves: Moves, nodes: set[str]) -> dict[str, str]:
    """Works back from the dead ends. These verdicts use no move of an unlabelled node, so they hold all game long."""
    known: dict[str, str] = {}
    while True:
        before = len(known)
        for node in nodes - known.keys():
            exits = {known.get(tail) for tail in moves[node] if tail != node}
            if "loss" in exits:
                known[node] = "win"
            elif None not in exits:
                known[node] = "win" if node in moves[node] else "loss"
        if len(known) == before:
            return known


class Claim(NamedTuple):
    node: str
    verdict: str
    true: int
    false: int


class Game:
    """A move that can be made c times has c bits, of which the k-th says that at least k are left.

    A claim needs the bits of its `true` to be true, and those of its `false` to be false.
    """

    def __init__(self, idioms: Counter[tuple[str, str]], nodes: set[str]) -> None:
        moves = cancelled(idioms)
        self.labels = labels(moves, nodes)
        self.bits: Moves = {node: {} for node in nodes - self.labels.keys()}
        start = 0
        for head, bits in self.bits.items():
            # The other moves lead to a win for the opponent.
            for tail in moves[head].keys() - self.labels.keys():
                bits[tail] = (2 ** moves[head][tail] - 1) << start
                start += moves[head][tail]

    def claim(self, node: str, verdict: str, premises: list[Claim]) -> Claim:
        moves = self.bits[node]
        true = false = 0
        require(verdict == "loss" or len(premises) == 1, "a win has one move")
        for after in premises:
            require(after.verdict != verdict, "it rests on the wrong verdict")
            bits = moves[after.node]
            # Before a move, one more of it was left than after.
            true |= after.true & ~bits | (after.true & bits) << 1
            false |= after.false & ~bits | (after.false & bits) << 1 & bits
            require((after.true & bits) << 1 & ~bits == 0, "it needs a move too often")
            if verdict == "win":
                true |= bits & -bits
        if verdict == "loss":
            for tail in moves.keys() - {after.node for after in premises}:
                false |= moves[tail] & -moves[tail]
        return Claim(node, verdict, true, false)


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


def check(lines: list[list[str]]) -> list[str]:
    if (
        lines[:1] != [["miti", "proof", "1"]]
        or not lines[1:]
        or lines[1][:1] != ["game"]
    ):
        sys.exit("line 1: this is no proof of miti's")
    idioms = list(
        takewhile(lambda line: len(line) == 4 and line[0] == "idiom", lines[2:])
    )
    ends = {word: (head, tail) for _, word, head, tail in idioms}
    if len(ends) < len(idioms):
        sys.exit("an idiom is listed twice")
    print(f"{len(ends)} idioms, said to be {' '.join(lines[1][1:])!r}", file=sys.stderr)
    starts = {line[1] for line in lines if line[:1] == ["verdict"] and line[1:]}
    nodes = {node for pair in ends.values() for node in pair}
    game = Game(Counter(ends.values()), nodes | starts)
    claims: dict[str, Claim] = {}
    proved = []
    for number, line in enumerate(lines[2 + len(idioms) :], 3 + len(idioms)):
        try:
            match line:
                case []:
                    pass
                case ["win" | "loss" as verdict, node, *after]:
                    premises = [claims[name] for name in after]
                    claims[str(len(claims))] = game.claim(node, verdict, premises)
                case ["verdict", node, verdict]:
                    require(game.labels.get(node) == verdict, "the reductions differ")
                    remark = "" if node in nodes else " (no idiom starts or ends there)"
                    proved.append(f"{node} {verdict}{remark}")
                case ["verdict", node, verdict, name]:
                    require(claims[name][:2] == (node, verdict), "its claim differs")
                    require(claims[name].false == 0, "its claim needs a move used up")
                    proved.append(f"{node} {verdict}")
                case _:
                    raise ValueError("it is no claim or verdict")
        except KeyError as missing:
            sys.exit(f"line {number}: there is no such claim or move: {missing}")
        except ValueError as complaint:
            sys.exit(f"line {number}: {complaint}")
    return proved


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("file", type=Path)
    try:
        text = parser.parse_args().file.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        parser.error(str(error))
    verdicts = check([line.split() for line in text.split("\n")])
    if not verdicts:
        sys.exit("the file proves nothing")
    print("\n".join(verdicts))
