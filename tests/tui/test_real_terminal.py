from tests.terminal import DOWN, RIGHT, UP, Terminal, click


def test_a_whole_game(board_file):
    with Terminal("--board", board_file()) as terminal:
        terminal.wait_for("Moves: 0").send(DOWN * 3 + RIGHT * 2 + UP + "rrdd").wait_for(
            "You win", "Moves: 10"
        )
        assert terminal.send("q").exit_status() == 0


def test_keys_and_clicks_keep_their_order_at_full_speed(board_file):
    with Terminal("--board", board_file()) as terminal:
        x, y = terminal.wait_for("Moves: 0", "*").find("*")
        # Out of order, the click is not adjacent or the key hits a barrier.
        there_and_back = "d" + click(x, y + 8) + "d" + click(x + 9, y + 12) + "zzzz"
        terminal.send(there_and_back * 50 + "dddrrurrdd").wait_for("You win", "Moves: 10")
        assert b"Illegal" not in terminal.output
        assert b"Nothing to undo" not in terminal.output


def test_a_board_painted_move_by_move_looks_as_it_does_painted_whole(board_file):
    def board_part(terminal):
        rows = terminal.send("y").wait_for("Nothing to redo").screen.buffer
        return [(rows[y][x].data, rows[y][x].bg) for y in range(1, 23) for x in range(47)]

    with Terminal("--board", board_file()) as terminal:
        for moves, key in enumerate("dddrrur"):
            terminal.wait_for(f"Moves: {moves}").send(key)
        by_moves = board_part(terminal.wait_for("Moves: 7"))
    with Terminal() as terminal:
        assert board_part(terminal.wait_for("Moves: 7", "Par: 10")) == by_moves


def test_a_files_title_and_note_are_shown_as_text_and_its_boards_come_in_turn(board_file):
    with Terminal("--board", board_file("[/b]One \x1b[2Jtitle\nS.E\n\nSecond\nS#\n.E\n")) as terminal:
        terminal.wait_for("[/b]One \\x1b[2Jtitle", "Assumed:").send("rr").wait_for("Next board")
        terminal.send("\r").wait_for("Second", "Moves: 0")
        assert b"maze: " in terminal.output
