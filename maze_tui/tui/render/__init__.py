"""A position turned into lines of coloured text. There is no widget here."""
