"""Works out a hint: its words, what it draws, and the marks that it pencils in."""
