"""Letter keys, whatever Caps Lock and the keyboard's layout say."""

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = [
    dict(zip(letters, _LATIN, strict=True))
    for letters in ("йцукенгшщзфывапролдячсмить", ";ςερτυθιοπασδφγηξκλζχψωβνμ", "/'קראטוןםפשדגכעיחלךזסבהנמצ")
]
_PUNCTUATION = {"semicolon": ";", "slash": "/", "apostrophe": "'"}


class Keyboard:
    """Russian, Greek and Hebrew. Punctuation on a letter's key follows the layout of the last letter."""

    def __init__(self) -> None:
        self._layout: dict[str, str] = {}

    def latin(self, key: str) -> str:
        """The lower-case Latin letter on the same key, or else the key as it is."""
        *modifiers, name = key.split("+")
        if len(name) == 1 and name.isalpha():
            name = name.lower()
            self._layout = next((layout for layout in _LAYOUTS if name in layout), {})
        elif _PUNCTUATION.get(name, "") in self._layout:
            name = _PUNCTUATION[name]
        else:
            return key
        held = [modifier for modifier in modifiers if modifier not in ("shift", "caps_lock")]
        return "+".join([*held, self._layout.get(name, name)])
