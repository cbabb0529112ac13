"""The screens. Each is given the values that it shows, and answers by a message or by `dismiss`."""
