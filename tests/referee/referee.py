"""A small stand-in for the contest's server, on loopback.

Usage: referee.py IDIOM_JSON PORT TOKEN

It resigns at its third turn, and drops a client whose pings lapse for three seconds.
"""

import json
import sys
from collections import defaultdict

from flask import Flask, request
from flask_socketio import SocketIO, emit

path, port, token = sys.argv[1:]
with open(path, encoding="utf-8") as file:
    idioms = json.load(file)
starting = defaultdict(list)
for word, ends in idioms.items():
    starting[ends["first"]].append(word)
dead_ends = {w for w, ends in idioms.items() if not starting.get(ends["last"])}
doomed = {idioms[w]["first"] for w in dead_ends}

app = Flask(__name__)
socketio = SocketIO(app, async_mode="eventlet", ping_interval=1, ping_timeout=2)
matches = {}


def reply(text):
    emit("reply", {"data": text})


def play(match, word):
    match["played"].append(word)
    reply(word)


def deal(match, opening):
    match["played"] = []
    reply("服务器给你发送了一个接龙红包:")
    play(match, opening)


def blunder(words):
    return min(words, key=lambda w: (idioms[w]["last"] not in doomed, w in dead_ends))


@socketio.on("connect")
def connect():
    if request.cookies.get("token") != token:
        emit("error", {"data": "Invalid token"})
        return
    matches[request.sid] = {"wins": 0}
    deal(matches[request.sid], "画蛇添足")


@socketio.on("go")
def go(message):
    match, word = matches[request.sid], message["data"]
    if word not in idioms:
        return reply("未识别的成语!")
    if idioms[word]["first"] != idioms[match["played"][-1]]["last"]:
        return reply("错误的拼音!")
    if word in match["played"]:
        return reply("已经使用过的成语!")
    match["played"].append(word)
    left = [w for w in starting[idioms[word]["last"]] if w not in match["played"]]
    if left and len(match["played"]) < 4:
        return play(match, blunder(left))
    match["wins"] += 1
    reply(f"成功领取红包! 你已收集 flag 碎片 {match['wins']}/4")
    if match["wins"] < 4:
        return deal(match, blunder(idioms))
    reply("恭喜你, 你成功获得 flag 红包奖励~")
    reply("flag{loopback}")


socketio.run(app, host="127.0.0.1", port=int(port))
