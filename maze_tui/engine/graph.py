"""The board as neighbour lists over bit numbers, for the searches that go square by square."""

from maze_tui.engine.edges import Edges

Graph = dict[int, list[int]]


def graph_of(edges: Edges, chosen: int) -> Graph:
    graph: Graph = {}
    for step, plane in ((1, chosen & edges.low), (edges.stride, chosen >> edges.high)):
        for square, digit in enumerate(reversed(f"{plane:b}")):
            if digit == "1":
                graph.setdefault(square, []).append(square + step)
                graph.setdefault(square + step, []).append(square)
    return graph


def distances(graph: Graph, source: int, exit: int) -> dict[int, int]:
    """Breadth-first search that never passes through the exit."""
    found, queue = {source: 0}, [source]
    for square in queue:
        if square != exit or square == source:
            further = found[square] + 1
            for neighbour in graph[square]:
                if neighbour not in found:
                    found[neighbour] = further
                    queue.append(neighbour)
    return found


def on_some_route(graph: Graph, head: int, exit: int) -> int:
    """The squares on some path from head to exit that repeats none.

    They are the biconnected block of an imagined edge between the two, found by Tarjan's method.
    """
    order, lowest = {exit: 0, head: 1}, {head: 1}
    kept = [exit, head]
    stack = [(head, iter(graph[head]), 1)]
    while stack:
        square, neighbours, kept_before = stack[-1]
        for neighbour in neighbours:
            if neighbour not in order:
                order[neighbour] = lowest[neighbour] = len(order)
                stack.append((neighbour, iter(graph[neighbour]), len(kept)))
                kept.append(neighbour)
                break
            if order[neighbour] < lowest[square]:
                lowest[square] = order[neighbour]
        else:
            stack.pop()
            if stack:
                parent = stack[-1][0]
                if lowest[square] >= order[parent]:
                    del kept[kept_before:]
                elif lowest[square] < lowest[parent]:
                    lowest[parent] = lowest[square]
    return sum(1 << square for square in kept) if lowest[head] == 0 else 0
