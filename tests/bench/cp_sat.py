"""The yardstick for the solver: the same problem, given to OR-Tools CP-SAT as a circuit."""

from ortools.sat.python import cp_model

from maze_tui.rules.grid import Direction, Edge

STATUSES = {cp_model.OPTIMAL: "solved", cp_model.INFEASIBLE: "unsolvable"}


def cp_sat(puzzle, seconds=60):
    """Status, par, and the seconds that CP-SAT took, building the model aside."""
    nodes = {square: n for n, square in enumerate(s for s in puzzle.squares() if s not in puzzle.barriers)}
    model = cp_model.CpModel()
    moves = [
        (nodes[square], nodes[square.step(way)], model.new_bool_var(""))
        for square in nodes
        for way in Direction
        if puzzle.has_edge(Edge.leaving(square, way))
        if square != puzzle.exit and square.step(way) != puzzle.start
    ]
    optional = nodes.keys() - puzzle.required - {puzzle.start, puzzle.exit}
    skips = [(nodes[square], nodes[square], model.new_bool_var("")) for square in sorted(optional)]
    # A required square with no edge at all would otherwise be no part of the model.
    stays = [(nodes[square], nodes[square], False) for square in sorted(puzzle.required)]
    model.add_circuit([*moves, *skips, *stays, (nodes[puzzle.exit], nodes[puzzle.start], True)])
    if puzzle.numbers:
        keep_order(model, [puzzle.number_at.get(square) for square in nodes], moves)
    if optional:
        model.minimize(sum(used for _, _, used in moves))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    status = solver.solve(model)
    par = sum(solver.value(used) for _, _, used in moves) if status == cp_model.OPTIMAL else None
    return STATUSES.get(status, "unknown"), par, solver.wall_time


def keep_order(model, numbers, moves):
    """Give each square a variable, the last number passed. `numbers` has each square's own, or `None`."""
    highest = max(filter(None, numbers))
    passed = [model.new_int_var(number or 1, number or highest - 1, "") for number in numbers]
    for source, target, used in moves:
        model.add(passed[target] == passed[source] + bool(numbers[target])).only_enforce_if(used)
