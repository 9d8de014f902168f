"""Holds the server, and the page's script, to the OpenAPI description."""

import subprocess
import sys
from pathlib import Path

import schemathesis

HERE = Path(__file__).parent
TOOLS = HERE / "node_modules" / ".bin"
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]
GAME = {"history": ["一心一意"], "rule": "char"}
ROOM = {"room": "a room that nobody guesses"}
CLUE = "春风得意 2022 0000 0020 0000"
# Random bodies are nearly all refused, so these make each route answer.
EXAMPLES = {
    "/api/find": {"pattern": "马", "limit": 3},
    "/api/find/near": {"pattern": "画舌添足"},
    "/api/themes": {},
    "/api/labels": {},
    "/api/scan": {"text": "再接再励"},
    "/api/count": {"pattern": "马"},
    "/api/show": {"word": "关门闭户"},
    "/api/gloss": {"words": ["画蛇添足", "喜大普奔"]},
    "/api/export": {"format": "xlsx", "words": ["画蛇添足"]},
    "/api/solitaire/next": {"word": "喜大普奔"},
    "/api/solitaire/move": GAME,
    "/api/solitaire/check": {"history": ["一心一意", "画蛇添足"]},
    "/api/solitaire/analyze": GAME,
    "/api/solitaire/chain": {},
    "/api/solitaire/path": {"from": "画蛇添足", "to": "一心一意"},
    "/api/solitaire/longest": {"tier": 1},
    "/api/game/start": {"opening": "一心一意", "second": "friendly"},
    "/api/game/play": {"game": 1, "idiom": "意气风发"},
    "/api/game/reply": {"game": 1},
    "/api/game/hint": {"game": 1},
    "/api/game/adopt": {"game": 1},
    "/api/game/replies": {"game": 1},
    "/api/game/undo": {"game": 1},
    "/api/game/resign": {"game": 1},
    "/api/game/show": {"game": 1},
    "/api/solitaire/review": {"game": 1, "time_ms": 50},
    "/api/game/remove": {"game": 1},
    "/api/solitaire/puzzle": {"moves": 1},
    "/api/solitaire/defend": {"history": ["一心一意", "意气风发"], "moves": 2},
    "/api/paper": {"quiz": {"count": 1}},
    "/api/quiz": {"count": 6},
    "/api/quiz/answer": {**ROOM, "word": "一心一意", "kind": "blank", "correct": False},
    "/api/quiz/record": ROOM,
    "/api/crossword/make": {},
    "/api/crossword/solve": {"grid": ["画?添足"]},
    "/api/round/start": {"daily": "2027-03-01", **ROOM},
    "/api/round/guess": {"round": 1, "guess": "春风得意"},
    "/api/round/hint": {"round": 1},
    "/api/round/board": {"round": 1},
    "/api/round/resign": {"round": 1},
    "/api/round/review": {"round": 1},
    "/api/round/undo": {"round": 1},
    "/api/round/show": {"round": 1},
    "/api/round/remove": {"round": 1},
    "/api/room/say": {**ROOM, "text": "接龙"},
    "/api/room/quiz": ROOM,
    "/api/room/answer": {**ROOM, "choice": "A", "name": "甲"},
    "/api/room/show": ROOM,
    "/api/room/games": ROOM,
    "/api/room/remove": ROOM,
    "/api/hand/try": {"digest": "f" * 32, "time_ms": 10},
    "/api/wordle/next": {"clues": ["画蛇添手 0??? 1110 1110 1110"], "explain": True},
    "/api/wordle/mark": {
        "guess": "春风得意",
        "answer": "画蛇添足",
        "symbols": "zhuyin",
    },
    "/api/wordle/tiles": {"clue": CLUE},
    "/api/wordle/clue": {"guess": "春风得意", "tiles": []},
    "/api/wordle/play": {"guesses": ["春风得意"], "answer": "画蛇添足", "hints": 1},
    "/api/wordle/review": {"guesses": ["春风得意"], "answer": "画蛇添足"},
}


def test_every_route_answers_as_it_is_described(server):
    schema = schemathesis.openapi.from_url(f"{server.url}openapi.json")
    assert set(schema.raw_schema["paths"]) == {*EXAMPLES, "/api/catalogue"}
    numbers = {}
    for path, example in EXAMPLES.items():
        body = {field: numbers.get(field, value) for field, value in example.items()}
        operation = schema[path]["POST"]
        response = operation.Case(body=body, media_type="application/json").call(
            timeout=60
        )
        assert response.status_code == 200, (path, response.text)
        operation.validate_response(response)
        if path.endswith("/start"):
            field = path.split("/")[2]
            numbers[field] = response.json()[field]


def test_generated_requests_get_described_replies(small_server, tmp_path):
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{small_server.url}openapi.json",
    ]
    options = [
        "--checks",
        ",".join(CHECKS),
        "--phases",
        "fuzzing",
        "--max-examples",
        "12",
    ]
    subprocess.run([*command, *options, "--seed", "1"], cwd=tmp_path, check=True)


def test_the_pages_script_has_the_described_types(server):
    describe = [TOOLS / "openapi-typescript", f"{server.url}openapi.json"]
    options = ["--default-non-nullable=false", "--output", HERE / "api.d.ts"]
    subprocess.run([*describe, *options], check=True)
    subprocess.run([TOOLS / "tsc", "--project", HERE], check=True)
