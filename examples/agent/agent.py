#!/usr/bin/env python3
"""Plays one side of a Sandtable battle, in turns or in real time.

    sandtable-cli batch FILE --agent "party=python3 agent.py"

Sandtable sends one JSON message a line. Only "choose" takes an answer: the
index of one of its orders. Anything else that you print must go to stderr.
docs/agents.md describes every field.
"""
import heapq
import json
import math
import sys


def neighbours(grid, x, y):
    tiles = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    # A hex has two more, on the side that its row or column is shifted to.
    if grid.endswith("Rows"):
        lean = 1 if y % 2 == ("Odd" in grid) else -1
        tiles += [(x + lean, y - 1), (x + lean, y + 1)]
    elif grid.endswith("Columns"):
        lean = 1 if x % 2 == ("Odd" in grid) else -1
        tiles += [(x - 1, y + lean), (x + 1, y + lean)]
    return tiles


def walk_costs(layout, board, goals):
    """The cost of walking from each tile to the nearest of the goals."""
    barred = {frozenset(map(tuple, edge["between"]))
              for edge in layout.get("edges", [])
              if edge["kind"] in ("wall", "window")}
    costs = {}
    queue = [(0, tuple(goal)) for goal in sorted(goals)]
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) in costs or (x, y) not in board:
            continue
        costs[x, y] = cost
        # Damage makes a tile dear, so that a unit goes round a fire.
        cost += board[x, y]["moveCost"] + board[x, y]["damage"]
        for tile in neighbours(layout.get("grid", "square"), x, y):
            if frozenset([(x, y), tile]) not in barred:
                heapq.heappush(queue, (cost, tile))
    return costs


def choose(start, board, message):
    units = {unit["id"]: unit for unit in message["observation"]["units"]}
    me = units[message["unit"]]
    orders = message["orders"]
    foes = {name: unit for name, unit in units.items()
            if unit["side"] != me["side"] and unit["standing"]
            and not unit["prop"]}

    def offered(*kinds):
        return [order for order in orders if order["kind"] in kinds]

    # In real time, run from a blow that is on its way.
    threats = [foe["at"] for foe in foes.values()
               if foe.get("attack", {}).get("target") == me["id"]]
    if threats and offered("move"):
        return max(offered("move"), key=lambda move: min(
            math.dist(move["to"], threat) for threat in threats))

    # Strike whoever would lose the largest share of the health they have left.
    def worth(attack):
        damage = (attack["minDamage"] + attack["maxDamage"]) / 2
        left = foes[attack["target"]]["healthLeft"]
        return attack["hitChance"] * min(1, damage / left)

    attacks = [one for one in offered("attack") if one["target"] in foes]
    if attacks:
        return max(attacks, key=worth)

    # Otherwise walk towards the exit, if that wins, or the nearest foe.
    goals = (start["map"]["exits"] if start["seeksExit"]
             else [foe["at"] for foe in foes.values()])
    costs = walk_costs(start["map"], board, goals)

    def cost_from(tile):
        return costs.get(tuple(tile), float("inf"))

    move = min(offered("move"), key=lambda one: cost_from(one["to"]),
               default=None)
    if move and cost_from(move["to"]) < cost_from(me["at"]):
        return move

    # Where facing is chosen, end the turn looking at the nearest foe.
    if foes and offered("face") and not offered("flip"):
        return min(offered("face"), key=lambda face: min(
            math.dist(face["to"], foe["at"]) for foe in foes.values()))

    # One of the last two is always on offer: "end" in a turn, else "pass".
    return (offered("flip") + offered("end", "pass"))[0]


def main():
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            # One process plays many battles, so it starts afresh here.
            start = message
            terrain = start["map"]["terrain"]
            board = {(x, y): terrain[glyph]
                     for y, row in enumerate(start["map"]["rows"])
                     for x, glyph in enumerate(row)
                     if not terrain[glyph]["blocksMovement"]}
        elif message["type"] == "choose":
            order = choose(start, board, message)
            print(message["orders"].index(order), flush=True)


if __name__ == "__main__":
    main()
