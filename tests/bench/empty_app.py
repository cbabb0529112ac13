"""The yardstick for the game: a Textual app that changes one label for each key."""

from textual.app import App
from textual.widgets import Label


class EmptyApp(App):
    keys = 0

    def compose(self):
        yield Label("Moves: 0")

    def on_key(self):
        self.keys += 1
        self.query_one(Label).update(f"Moves: {self.keys}")


if __name__ == "__main__":
    EmptyApp().run()
